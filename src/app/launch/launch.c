#include "app/launch/launch.h"

#include <stdio.h>
#include <string.h>
#include <sys/wait.h>

#include "app/launch/host.h"
#include "app/launch/shortfall.h"
#include "base/clock.h"

#define SECOND UINT64_C(1000000000)

struct launch {
    const struct launch_request *request;
    const struct options *options;
    struct launch_result *result;
    struct error *error;
    struct host host;

    uint64_t first_frame; // what a process that connects now is asked for
    uint64_t after_deadline;
    bool is_settled; // the capture is saved, or has failed

    // Of the processes that ended early: the one that got furthest, and its recording if that is a
    // whole run with no present.
    pid_t furthest_process;
    struct recording *whole_run;
    struct shortfall shortfall;
};

// Processes stay connected, so that their ends can be seen.
static void settle(struct launch *launch)
{
    launch->is_settled = true;
    launch->after_deadline = HOST_NEVER;
    VECTOR_EACH(connection, &launch->host.connections)
        recording_destroy(connection_cancel(*connection));
    host_stop_listening(&launch->host);
}

static void fail(struct launch *launch)
{
    settle(launch);
    if (launch->options->given[OPTION_KEEP_RUNNING])
        launch->request->warn("The capture has failed. The program runs on.");
}

static void save(struct launch *launch, struct recording *recording)
{
    settle(launch);
    if (!recording_save(recording, launch->host.program.name, launch->error))
        return;
    struct launch_result *result = launch->result;
    result->summary = *writer_summary(recording->writer);
    result->first_frame = recording_first_frame(recording);
    result->frames = strtoull(writer_property(recording->writer, "frames"), NULL, 10) ?: 1;
    (void)snprintf(result->api, sizeof(result->api), "%s",
                   writer_property(recording->writer, "api"));
    launch->request->saved(launch->request, result);
}

static bool accept_api(struct launch *launch, const struct recording *recording)
{
    const char *api = writer_property(recording->writer, "api");
    if (!launch->options->api || !strcmp(api, launch->options->api))
        return true;
    (void)snprintf(launch->shortfall.other_api, sizeof(launch->shortfall.other_api), "%s", api);
    return false;
}

// Whether the same process is connected for another API too.
static bool has_sibling(const struct launch *launch, const struct connection *connection)
{
    VECTOR_EACH(other, &launch->host.connections)
        if ((*other)->process == connection->process && (*other)->recording)
            return true;
    return false;
}

// Whether it is the one that the user named, and not just one that a script or a launcher runs.
static bool is_the_program(const struct host *host, pid_t process)
{
    return process == host->first_process || (family_is_starter(host->first_process) &&
                                              !family_has_windows_program(&host->family, process));
}

static void take_finished(struct launch *launch, struct connection *connection)
{
    struct recording *recording = connection_cancel(connection);
    const char *api = writer_property(recording->writer, "api"), *wanted = launch->options->api;
    bool is_unwanted = wanted ? strcmp(api, wanted) : !writer_summary(recording->writer)->events;
    if (is_unwanted && has_sibling(launch, connection)) {
        // The other one has the work.
    } else if (accept_api(launch, recording)) {
        save(launch, recording);
    } else if (is_the_program(&launch->host, connection->process)) {
        shortfall_explain(&launch->shortfall, launch->error);
        fail(launch);
    } else {
        launch->request->warn("A process uses another API than --api names. Waiting for another.");
    }
    recording_destroy(recording);
}

// Notes how far a process got that ended before its capture did.
static void take_unfinished(struct launch *launch, struct connection *connection)
{
    struct shortfall *shortfall = &launch->shortfall;
    struct recording *recording = connection_cancel(connection);
    uint64_t frames = connection->channel->frames;
    bool began = recording->writer && accept_api(launch, recording);
    shortfall->began |= began;
    shortfall->frame_end = connection->channel->frame_end;
    const char *cut = connection_note_cut(connection, recording);
    if (cut)
        launch->request->warn(cut);
    if (frames > shortfall->frames || (frames == shortfall->frames && !launch->whole_run))
        launch->furthest_process = connection->process;
    shortfall->frames = MAXIMUM(shortfall->frames, frames);

    if (began && launch->first_frame == 1 && !shortfall->frames &&
        recording_has_more_work(recording, launch->whole_run)) {
        struct recording *beaten = launch->whole_run;
        launch->whole_run = recording;
        launch->furthest_process = connection->process;
        recording = beaten;
    }
    recording_destroy(recording);
}

static void serve(struct launch *launch, struct connection *connection)
{
    if (!connection_serve(connection, launch->error))
        fail(launch);
    else if (connection->recording && connection->recording->has_ended)
        take_finished(launch, connection);
    else if (connection->recording && connection_is_over(connection))
        take_unfinished(launch, connection);
}

static void accept_process(struct launch *launch)
{
    if (host_accept(&launch->host, launch->first_frame, launch->request->settings, launch->error))
        launch->shortfall.connected = true;
    else if (launch->error->code)
        fail(launch);
}

// What the HUD and its counters could not do.
static void part_with(struct launch *launch, struct connection *connection)
{
    const struct board *board = &connection->channel->board;
    for (size_t i = 0; i < board_count(board->log_count, BOARD_LOG_LIMIT); i++) {
        char *sentence = memory_copy(board->log[i], BOARD_TEXT_SIZE);
        launch->request->warn(sentence);
        free(sentence);
    }
    host_forget(&launch->host, connection);
    connection_destroy(connection);
}

// A script may go on to run other programs, after one that is 32-bit.
static bool is_hopeless(const struct launch *launch, const struct knock *knock)
{
    if (knock->kind == KNOCK_PRESENTED)
        return !launch->shortfall.connected || is_the_program(&launch->host, knock->process);
    return !launch->shortfall.connected && family_is_starter(launch->host.first_process);
}

static void hear_news(struct launch *launch)
{
    for (struct knock knock; lobby_take_news(&launch->host.lobby, &knock);) {
        if (!shortfall_hear(&launch->shortfall, &knock, host_knows(&launch->host, knock.process)))
            continue;
        struct error error;
        shortfall_explain_knock(&launch->shortfall, &knock, &error);
        if (is_hopeless(launch, &knock)) {
            *launch->error = error;
            fail(launch);
        } else if (!family_status(&launch->host.family, launch->host.first_process, &(int){0})) {
            launch->request->warn(error.message);
        }
    }
}

static void end_delay(struct launch *launch)
{
    VECTOR_EACH(connection, &launch->host.connections)
        (*connection)->channel->first_frame = 1;
    // Frame 1 would be a later process's start-up, not a frame like those that it goes on to draw.
    launch->first_frame = 2;
    launch->after_deadline = HOST_NEVER;
}

static void handle_events(struct launch *launch)
{
    struct host *host = &launch->host;
    host_wait(host, launch->after_deadline);
    if (clock_now() >= launch->after_deadline)
        end_delay(launch);
    hear_news(launch);
    VECTOR_EACH(connection, &host->connections)
        if ((*connection)->is_ready && !host->is_interrupted)
            serve(launch, *connection);
    for (size_t i = host->connections.count; i--;)
        if (connection_is_over(host->connections.items[i]))
            part_with(launch, host->connections.items[i]);
    if (host->has_caller && !launch->is_settled)
        accept_process(launch);
}

static bool should_wait(struct launch *launch)
{
    if (launch->host.is_interrupted ||
        (launch->is_settled && !launch->options->given[OPTION_KEEP_RUNNING]))
        return false;
    return host_is_running(&launch->host);
}

// The wait status of the process that got furthest, as near as we can know it.
static int furthest_status(const struct launch *launch)
{
    int status = 0;
    if (family_status(&launch->host.family, launch->furthest_process, &status))
        return status;
    // Its parent reaped it. A shell script passes a crash on as 128 plus the signal.
    family_status(&launch->host.family, launch->host.first_process, &status);
    static const int crashes[] = {SIGSEGV, SIGABRT, SIGBUS, SIGILL, SIGFPE};
    ARRAY_EACH(crash, crashes)
        if (launch->furthest_process && status == W_EXITCODE(128 + *crash, 0))
            return W_EXITCODE(0, *crash);
    return status;
}

// The program is over, and no process said that its capture was complete.
static void conclude(struct launch *launch)
{
    struct shortfall *shortfall = &launch->shortfall;
    shortfall->status = furthest_status(launch);
    if (!launch->whole_run || shortfall->frames) {
        shortfall_explain(shortfall, launch->error);
        return;
    }
    launch->result->is_whole_run = true;
    launch->result->crash_signal = WIFSIGNALED(shortfall->status) ? WTERMSIG(shortfall->status) : 0;
    launch->result->crash_exception = shortfall->exception;
    save(launch, launch->whole_run);
}

static void supervise(struct launch *launch)
{
    while (should_wait(launch))
        handle_events(launch);
    // Ctrl-C reaches the program too, and its end may be seen first.
    host_read_signals(&launch->host);
    VECTOR_EACH(connection, &launch->host.connections)
        while (!launch->host.is_interrupted && (*connection)->recording) {
            (*connection)->has_hung_up = true;
            serve(launch, *connection);
        }
    if (!launch->is_settled && launch->host.is_interrupted)
        error_set(launch->error, ERROR_INTERRUPTED,
                  "Interrupted before the capture was complete. No file was written.");
    else if (!launch->is_settled)
        conclude(launch);
    settle(launch);

    while (launch->host.connections.count)
        part_with(launch, launch->host.connections.items[0]);
    bool keeps_running = launch->options->given[OPTION_KEEP_RUNNING];
    if (launch->host.is_interrupted || !keeps_running)
        family_end(&launch->host.family);
    int status;
    if (keeps_running && family_status(&launch->host.family, launch->host.first_process, &status))
        launch->result->exit_status =
            WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

static bool start(struct launch *launch)
{
    struct error *error = launch->error;
    if (!host_prepare(&launch->host, launch->request->arguments, launch->options, error))
        return false;
    struct output *trial = output_create(launch->options->output, error);
    if (!trial)
        return false;
    output_destroy(trial);

    if (launch->options->given[OPTION_AFTER]) {
        launch->first_frame = 0;
        launch->after_deadline = clock_now() + (uint64_t)(launch->options->after * SECOND);
    }
    return host_start(&launch->host, false, error);
}

bool launch_capture(const struct launch_request *request, struct launch_result *result,
                    struct error *error)
{
    struct launch launch = {
        .request = request,
        .options = request->options,
        .result = result,
        .error = error,
        .first_frame = MAXIMUM(request->options->frame, 1),
        .after_deadline = HOST_NEVER,
        .shortfall = {.program = &launch.host.program, .options = request->options},
    };
    *result = (struct launch_result){0};
    error->code = ERROR_NONE;
    if (start(&launch))
        supervise(&launch);

    recording_destroy(launch.whole_run);
    host_release(&launch.host);
    return !error->code;
}
