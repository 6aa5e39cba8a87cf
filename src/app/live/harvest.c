#include "app/live/harvest.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>

#include "app/live/report.h"
#include "app/terminal.h"

enum {
    LISTED_CAPTURES = 64
};

static void tell_of(const struct recording *recording, const char *name)
{
    const struct writer_summary *summary = writer_summary(recording->writer);
    struct terminal terminal = terminal_of(stderr);
    terminal_print(&terminal, STYLE_PLAIN, "drawscope: captured %s (%s, %s, %s)\n", name,
                   terminal_counted(summary->events, "call").text,
                   terminal_counted(summary->actions[ACTION_DRAW], "draw").text,
                   terminal_size(summary->bytes).text);
}

// Saves the capture and gives it to the listener, without the lock. The recording keeps its file.
static json_t *hand_on(struct session *session, struct recording *recording,
                       const struct process *process, const char *cause, struct error *error)
{
    char name[sizeof(process->name) + 32];
    if (!strcmp(cause, "whole_run"))
        (void)snprintf(name, sizeof(name), "%s whole run", process->name);
    else
        (void)snprintf(name, sizeof(name), "%s frame %" PRIu64, process->name,
                       recording_first_frame(recording));

    pthread_mutex_unlock(&session->lock);
    json_t *summary = NULL;
    if (recording_save(recording, session->host.program.name, error)) {
        int copy = fcntl(recording->unnamed, F_DUPFD_CLOEXEC, 0);
        if (copy < 0) {
            error_set(error, ERROR_LIMIT, "Cannot keep another capture open: %s.", strerror(errno));
        } else {
            uint64_t id = session->listener.captured(session->listener.context, copy, name, cause);
            summary = report_capture(recording, process->id, name, cause);
            json_object_set_new(summary, "id", json_from_unsigned(id));
            tell_of(recording, name);
        }
    }
    pthread_mutex_lock(&session->lock);

    if (summary)
        json_array_append(session->captures, summary);
    if (json_array_size(session->captures) > LISTED_CAPTURES)
        json_array_remove(session->captures, 0);
    return summary;
}

// `is_awaited`: it becomes the process's outcome.
static void deliver(struct session *session, struct process *process, struct recording *recording,
                    const char *cause, bool is_awaited)
{
    struct outcome outcome = {.descriptor = -1};
    outcome.summary = hand_on(session, recording, process, cause, &outcome.error);
    if (!outcome.summary)
        process_log(process, outcome.error.message);
    if (!is_awaited) {
        json_decref(outcome.summary);
        return;
    }
    process_clear_outcome(process);
    outcome.descriptor = recording->unnamed;
    outcome.is_current = outcome.summary && process->pause == BOARD_PAUSED_REPLAY;
    recording->unnamed = -1;
    process->outcome = outcome;
}

static void stand_by(struct link *link)
{
    recording_destroy(connection_cancel(link->connection));
    connection_stand_by(link->connection);
    link->is_from_start = false;
    link->claim = NULL;
}

static bool is_wanted(const struct process *process, const struct recording *recording)
{
    return recording->writer &&
           (!process->wanted_api ||
            !strcmp(writer_property(recording->writer, "api"), process->wanted_api));
}

// NULL if nobody wants the capture.
static const char *cause_of(const struct link *link)
{
    static const char *const causes[] = {[BOARD_CAUSE_KEY] = "key", [BOARD_CAUSE_SPIKE] = "spike"};
    uint32_t cause = link_board(link)->cause;
    if (link->is_from_start)
        return link_channel(link)->frame_end == FRAME_END_REQUEST ? "request" : NULL;
    return link->claim ?: cause < ARRAY_COUNT(causes) ? causes[cause] : NULL;
}

static void take_finished(struct session *session, struct process *process, struct link *link)
{
    struct recording *recording = link->connection->recording;
    const char *cause = cause_of(link);
    session->has_frames = true;
    if (cause && !strcmp(cause, "spike") && process->spikes_left && !--process->spikes_left)
        process_log(process, "No more spikes are captured, until the time is set again.");
    process_publish(process);
    if (cause && is_wanted(process, recording))
        deliver(session, process, recording, cause, link->claim);
    stand_by(link);

    // A process that presents has no whole run, in any API.
    for (size_t i = 0; process_wants(process, link) && i < process->link_count; i++) {
        struct link *other = &process->links[i];
        if (other->is_from_start && !other->is_over && !link_channel(other)->frames)
            stand_by(other);
    }
}

static void take_failure(struct process *process, struct link *link, const struct error *error)
{
    process_log(process, error->message);
    if (link->claim) {
        process_clear_outcome(process);
        process->outcome.error = *error;
    }
    stand_by(link);
}

static void take_last(struct session *session, struct process *process, struct link *link)
{
    struct recording *recording = connection_cancel(link->connection);
    const char *cut = connection_note_cut(link->connection, recording);
    if (cut)
        process_log(process, cut);
    host_forget(&session->host, link->connection);
    connection_retire(link->connection);

    bool is_whole_run = link->is_from_start && is_wanted(process, recording);
    if (is_whole_run && recording_actions(recording)) {
        deliver(session, process, recording, "whole_run", true);
    } else if (is_whole_run && recording_has_more_work(recording, session->idle_run)) {
        struct recording *beaten = session->idle_run;
        session->idle_run = recording;
        session->idle_process = process;
        recording = beaten;
    }
    recording_destroy(recording);

    link->is_over = true;
    process->has_ended = true;
    for (size_t i = 0; i < process->link_count; i++)
        process->has_ended &= process->links[i].is_over;
}

void harvest_serve(struct session *session, struct process *process, struct link *link)
{
    struct connection *connection = link->connection;
    struct error error;
    pthread_mutex_unlock(&session->lock);
    bool served = connection_serve(connection, &error);
    pthread_mutex_lock(&session->lock);
    if (!served)
        take_failure(process, link, &error);
    else if (connection->recording->has_ended)
        take_finished(session, process, link);
    if (connection_is_over(connection))
        take_last(session, process, link);
}

void harvest_conclude(struct session *session)
{
    if (session->idle_run && !session->has_frames && !json_array_size(session->captures))
        deliver(session, session->idle_process, session->idle_run, "whole_run", true);
    recording_destroy(session->idle_run);
    session->idle_run = NULL;
    session->idle_process = NULL;
}
