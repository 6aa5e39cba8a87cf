// The commands of docs/live.md.
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "app/live/await.h"
#include "app/live/history.h"
#include "app/live/pace.h"
#include "app/live/report.h"

#define DEFAULT_TIMEOUT 30.0
#define DEFAULT_STEP_MS (1000.0 / 60)

enum {
    DEFAULT_FRAME_LIMIT = 1000,
    WORD_LIMIT = 3, // for one command, besides `pid`
};

struct question {
    struct session *session;
    const json_t *words;
    pid_t pid;                          // 0 if none was given
    VECTOR(struct process *) processes; // those that it concerns
    struct process *main;               // of those, the one that presented last, or NULL
    struct bytes *body;
    int *capture;
    struct error *error;
};

static const char *word(const struct question *question, const char *name)
{
    return json_string_value(json_object_get(question->words, name));
}

// `*number` keeps its default if there is no such word.
static bool read_number(const struct question *question, const char *name, bool is_whole,
                        double least, double most, double *number)
{
    const char *text = word(question, name);
    if (!text)
        return true;
    char *end;
    *number = strtod(text, &end);
    size_t digits = strspn(text, is_whole ? "0123456789" : "0123456789.");
    return (digits && !text[digits] && !*end && *number >= least && *number <= most) ||
           FAIL(question->error, ERROR_USAGE,
                "`%s` takes a %snumber from %g to %.0f, not \"%.80s\".", name,
                is_whole ? "whole " : "", least, most, text);
}

static bool require(const struct question *question, const char *name)
{
    return word(question, name) ||
           FAIL(question->error, ERROR_USAGE, "Give a value for `%s`.", name);
}

static json_t *answer_status(struct question *question)
{
    json_t *status = report_session(question->session);
    VECTOR_EACH(process, &question->processes)
        json_array_append_new(json_object_get(status, "processes"), report_process(*process));
    return status;
}

static bool read_span(const struct question *question, double limit, struct history_span *span)
{
    double since = 0;
    if (!read_number(question, "since", true, 0, 1e15, &since) ||
        !read_number(question, "limit", true, 1, 1e15, &limit))
        return false;
    *span = (struct history_span){(uint64_t)since, (uint64_t)limit, question->session->began_at};
    return true;
}

static json_t *answer_frames(struct question *question)
{
    struct history_span span;
    return read_span(question, DEFAULT_FRAME_LIMIT, &span)
               ? history_frames_json(question->main, span)
               : NULL;
}

static json_t *answer_csv(struct question *question)
{
    struct history_span span;
    if (!read_span(question, HISTORY_LIMIT, &span))
        return NULL;
    size_t count = history_write_csv(question->main, span, question->body);
    return JSON_OBJECT_OF({"pid", json_integer(question->main->id)},
                          {"frames", json_from_unsigned(count)});
}

static json_t *answer_preview(struct question *question)
{
    struct history_span span;
    return read_span(question, 1, &span)
               ? history_preview(question->main, span.since, question->body)
               : NULL;
}

// Of the processes that a question concerns, those that have ended are passed over.
static bool pause_all(struct question *question, enum board_pause pause)
{
    if (!pace_check(question->main, question->error))
        return false;
    VECTOR_EACH(process, &question->processes)
        if (pace_check(*process, &(struct error){0}))
            pace_pause(*process, pause && *process != question->main ? BOARD_PAUSED_CLOCK : pause);
    return true;
}

static bool begin_await(struct question *question, struct await *await)
{
    double timeout = DEFAULT_TIMEOUT;
    if (!read_number(question, "timeout", false, 0.1, 1e6, &timeout))
        return false;
    *await = (struct await){question->session, question->main, (uint64_t)(timeout * 1e9), 0};
    return await_begin(await, question->error);
}

static json_t *end_await(struct question *question, struct await *await, bool worked,
                         bool has_capture)
{
    await_end(await);
    const struct outcome *outcome = &question->main->outcome;
    if (worked && has_capture && question->capture &&
        (*question->capture = fcntl(outcome->descriptor, F_DUPFD_CLOEXEC, 0)) < 0)
        worked =
            FAIL(question->error, ERROR_LIMIT, "Cannot open the capture: %s.", strerror(errno));
    if (!worked)
        return NULL;
    json_t *answer = answer_status(question);
    double advanced = (double)await->advanced / 1e6;
    if (has_capture)
        json_object_set_new(answer, "capture", json_deep_copy(outcome->summary));
    json_object_set_new(answer, "advanced_ms", json_from_real(advanced));
    if (await->advanced)
        json_object_set_new(
            answer, "note",
            json_sprintf("The program draws nothing while its clock stands still, so "
                         "the clock was advanced by %g ms to get a frame.",
                         advanced));
    return answer;
}

// The frame that a program is held after has been captured already.
static bool capture_frame(struct question *question, struct await *await, const char *cause)
{
    const struct process *process = question->main;
    if (process->outcome.is_current)
        return true;
    if (process->has_ended && process_frames(question->main))
        return FAIL(question->error, ERROR_FRAME_NEVER_CAME,
                    "Process %d has ended. The page has the captures that were taken of it.",
                    process->id);
    return await_capture(await, cause, question->error);
}

static json_t *answer_pause(struct question *question)
{
    const char *mode = word(question, "mode") ?: "clock";
    if (!strcmp(mode, "clock"))
        return pause_all(question, BOARD_PAUSED_CLOCK) ? answer_status(question) : NULL;
    if (strcmp(mode, "replay")) {
        error_set(question->error, ERROR_USAGE, "The mode is clock or replay, not \"%.80s\".",
                  mode);
        return NULL;
    }
    struct await await;
    if (!begin_await(question, &await))
        return NULL;
    struct process *process = question->main;
    bool worked = pace_check(process, question->error);
    if (worked) {
        pace_hold(process);
        worked = capture_frame(question, &await, "pause");
        // Another command may have resumed it meanwhile.
        if (process->pause == BOARD_PAUSED_REPLAY && !process->has_ended)
            worked &= pause_all(question, BOARD_PAUSED_REPLAY);
    }
    return end_await(question, &await, worked, true);
}

static json_t *answer_resume(struct question *question)
{
    return pause_all(question, BOARD_RUNNING) ? answer_status(question) : NULL;
}

static json_t *answer_step(struct question *question)
{
    struct process *process = question->main;
    struct await await;
    double milliseconds = DEFAULT_STEP_MS;
    if (!read_number(question, "ms", false, 0, 3.6e6, &milliseconds) ||
        !begin_await(question, &await))
        return NULL;
    bool captures = process->pause == BOARD_PAUSED_REPLAY;
    bool worked = pause_all(question, captures ? BOARD_PAUSED_REPLAY : BOARD_PAUSED_CLOCK);
    if (worked) {
        await_want_previews(&await);
        VECTOR_EACH(other, &question->processes)
            if ((*other)->pause && !(*other)->has_ended)
                pace_advance(*other, (uint64_t)(milliseconds * 1e6));
        worked = captures ? await_capture(&await, "pause", question->error)
                          : await_frame(&await, question->error);
    }
    return end_await(question, &await, worked, captures);
}

static json_t *answer_speed(struct question *question)
{
    double speed = 1;
    if (!require(question, "speed") || !read_number(question, "speed", false, 0.01, 100, &speed) ||
        !pace_check(question->main, question->error))
        return NULL;
    VECTOR_EACH(process, &question->processes)
        if (pace_check(*process, &(struct error){0}))
            pace_set_speed(*process, speed);
    return answer_status(question);
}

// The user has those in files, so a script that captures all day need not fill the disk twice.
static void note_handed(struct session *session, uint64_t number)
{
    uint64_t *handed = session->handed, oldest = handed[SESSION_HANDED_LIMIT - 1];
    if (number == *handed)
        return;
    memmove(handed + 1, handed, sizeof(session->handed) - sizeof(*handed));
    *handed = number;
    // The listener may be gone once the session is closing.
    if (!oldest || session->is_closing)
        return;
    session->listener.dropped(session->listener.context, oldest);
    for (size_t i = json_array_size(session->captures); i--;)
        if (report_capture_number(json_array_get(session->captures, i)) == oldest)
            json_array_remove(session->captures, i);
}

static json_t *answer_capture(struct question *question)
{
    struct await await;
    if (!begin_await(question, &await))
        return NULL;
    bool worked = capture_frame(question, &await, "request");
    if (worked && question->capture)
        note_handed(question->session, report_capture_number(question->main->outcome.summary));
    return end_await(question, &await, worked, true);
}

// Gives one field of `chosen` to the processes concerned, and with no `pid` to those yet to come.
static json_t *change_setting(struct question *question, const struct settings *chosen,
                              size_t offset, size_t size)
{
    if (!question->pid)
        memcpy((char *)&question->session->settings + offset, (const char *)chosen + offset, size);
    VECTOR_EACH(process, &question->processes)
        if (!(*process)->has_ended) {
            memcpy((char *)&(*process)->settings + offset, (const char *)chosen + offset, size);
            process_publish(*process);
        }
    return answer_status(question);
}
#define CHANGE_SETTING(question, chosen, field) \
    change_setting(question, chosen, offsetof(struct settings, field), sizeof((chosen)->field))

static json_t *answer_spike(struct question *question)
{
    struct settings chosen = {0};
    if (!require(question, "ms") || !read_number(question, "ms", false, 0, 1e6, &chosen.spike_ms))
        return NULL;
    VECTOR_EACH(process, &question->processes)
        (*process)->spikes_left = PROCESS_SPIKE_LIMIT;
    return CHANGE_SETTING(question, &chosen, spike_ms);
}

// Puts the name as the device spells it. Before there is a device, any name may be right.
static bool find_offer(const struct question *question, char name[BOARD_NAME_SIZE])
{
    bool has_offers = false;
    VECTOR_EACH(process, &question->processes) {
        const struct board *board = link_board(process_main_link(*process));
        for (size_t i = 0; i < board_count(board->offer_count, BOARD_OFFER_LIMIT); i++) {
            has_offers = true;
            if (!strncasecmp(board->offers[i].name, name, BOARD_NAME_SIZE)) {
                memcpy(name, board->offers[i].name, strlen(name));
                return true;
            }
        }
    }
    return !has_offers ||
           FAIL(question->error, ERROR_NO_SUCH_COUNTER,
                "There is no live counter \"%s\" on this device. `drawscope live PID "
                "counters` lists those that there are.",
                name);
}

static json_t *answer_counters(struct question *question)
{
    struct settings chosen = {0};
    if (!settings_choose_counters(&chosen, word(question, "counters") ?: "", question->error))
        return NULL;
    for (size_t i = 0; i < settings_counter_count(&chosen); i++)
        if (!find_offer(question, chosen.counters[i]))
            return NULL;
    return CHANGE_SETTING(question, &chosen, counters);
}

static json_t *answer_hud(struct question *question)
{
    const char *text = word(question, "hud") ?: "";
    struct settings chosen = {.shows_hud = !strcmp(text, "on")};
    if (chosen.shows_hud || !strcmp(text, "off"))
        return CHANGE_SETTING(question, &chosen, shows_hud);
    error_set(question->error, ERROR_USAGE, "The HUD is on or off, not \"%.80s\".", text);
    return NULL;
}

static const struct command {
    const char *name;
    json_t *(*answer)(struct question *question);
    bool needs_process;
    const char *words[WORD_LIMIT];
} commands[] = {
    {"status", answer_status, false, {0}},
    {"frames", answer_frames, true, {"since", "limit"}},
    {"csv", answer_csv, true, {"since", "limit"}},
    {"preview", answer_preview, true, {"since"}},
    {"pause", answer_pause, true, {"mode", "timeout"}},
    {"resume", answer_resume, true, {0}},
    {"step", answer_step, true, {"ms", "timeout"}},
    {"speed", answer_speed, true, {"speed"}},
    {"capture", answer_capture, true, {"timeout"}},
    {"spike", answer_spike, false, {"ms"}},
    {"counters", answer_counters, false, {"counters"}},
    {"hud", answer_hud, false, {"hud"}},
};

static bool check_words(const struct command *command, const json_t *words, struct error *error)
{
    const char *name;
    json_t *value;
    json_object_foreach((json_t *)words, name, value)
    {
        bool is_known = !strcmp(name, "pid");
        ARRAY_EACH(known, command->words)
            is_known |= *known && !strcmp(name, *known);
        if (!is_known || !json_is_string(value))
            return FAIL(error, ERROR_USAGE, "`%s` takes no \"%.80s\"%s.", command->name, name,
                        is_known ? " but text" : "");
    }
    return true;
}

static bool is_livelier(struct process *process, struct process *other)
{
    if (!other || process->has_ended != other->has_ended)
        return !other || other->has_ended;
    // One that is held has not presented lately, and yet is the one that the user is looking at.
    if ((process->pause == BOARD_PAUSED_REPLAY) != (other->pause == BOARD_PAUSED_REPLAY))
        return process->pause == BOARD_PAUSED_REPLAY;
    return link_presented_at(process_main_link(process)) >=
           link_presented_at(process_main_link(other));
}

// A `pid` is a process's own, or else that of one which started it, such as a script or ourselves.
static bool choose_processes(struct question *question)
{
    struct session *session = question->session;
    pid_t pid = question->pid;
    struct process *own = NULL;
    VECTOR_EACH(process, &session->processes)
        if ((*process)->id == pid && is_livelier(*process, own))
            own = *process;
    bool is_all = !pid || pid == getpid() || pid == session->first_process;
    if (!own && !is_all && !family_descends(pid, getpid()))
        return FAIL(question->error, ERROR_PROGRAM_MISSING,
                    "Process %d was not started by this `drawscope run`.", pid);
    VECTOR_EACH(process, &session->processes) {
        if (own && !own->has_ended
                ? *process != own
                : !is_all && *process != own && !family_descends((*process)->id, pid))
            continue;
        VECTOR_PUSH(&question->processes, *process);
        question->main = is_livelier(*process, question->main) ? *process : question->main;
    }
    return true;
}

static bool has_process(const struct question *question)
{
    const struct session *session = question->session;
    if (!question->main && session->shortfall.code)
        *question->error = session->shortfall;
    else if (!question->main)
        error_set(question->error, ERROR_NO_GRAPHICS,
                  "The program has not made an OpenGL context or a Vulkan instance yet. Try again "
                  "when it has.");
    return question->main;
}

static void count_askers(const struct question *question, int change)
{
    for (size_t i = 0; i < question->processes.count; i++)
        question->processes.items[i]->askers += change;
}

static json_t *answer(const struct command *command, struct question *question)
{
    double pid = 0;
    if (!read_number(question, "pid", true, 1, INT32_MAX, &pid))
        return NULL;
    question->pid = (pid_t)pid;
    if (!choose_processes(question) || (command->needs_process && !has_process(question)))
        return NULL;
    count_askers(question, 1);
    json_t *result = command->answer(question);
    count_askers(question, -1);
    return result;
}

// NOLINTNEXTLINE(readability-non-const-parameter): it is written through the question
json_t *session_answer(struct session *session, const char *command, const json_t *words,
                       struct bytes *body, int *capture, struct error *error)
{
    ARRAY_EACH(known, commands) {
        if (strcmp(known->name, command))
            continue;
        if (!check_words(known, words, error))
            return NULL;
        struct question question = {session, words, .body = body, .capture = capture,
                                    .error = error};
        pthread_mutex_lock(&session->lock);
        json_t *result = answer(known, &question);
        pthread_mutex_unlock(&session->lock);
        VECTOR_RELEASE(&question.processes);
        return result;
    }
    error_set(error, ERROR_USAGE, "There is no live command \"%.80s\".", command);
    return NULL;
}

json_t *session_ask(struct session *session, const char *command, const json_t *words,
                    struct bytes *body, struct error *error)
{
    return session_answer(session, command, words, body, NULL, error);
}
