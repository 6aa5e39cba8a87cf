#include "app/live/session.h"

#include <sys/resource.h>
#include <unistd.h>

#include "app/installation.h"
#include "app/live/control.h"
#include "app/live/harvest.h"
#include "app/terminal.h"
#include "base/clock.h"

// The hooks do not say when they have written to the board.
#define LOOK_INTERVAL UINT64_C(100000000)

enum {
    ENDED_PROCESS_LIMIT = 32,
    DESCRIPTOR_LIMIT = 65536,
};

struct session *session_create(char *const *arguments, const struct options *options,
                               struct error *error)
{
    struct settings settings;
    if (!settings_read(&settings, options, true, error))
        return NULL;
    struct session *session = memory_allocate(sizeof(*session));
    *session = (struct session){
        .options = options,
        .heard = {&session->host.program, options},
        .began_at = clock_now(),
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .changed = PTHREAD_COND_INITIALIZER,
        .settings = settings,
        .captures = json_array(),
    };
    // Its first call is not for several threads at once.
    installation_worker();
    int trial = -1;
    if (!host_prepare(&session->host, arguments, options, error) ||
        (trial = output_create_unnamed(error)) < 0 ||
        !(session->control = control_create(session, error))) {
        session_destroy(session);
        session = NULL;
    }
    if (trial >= 0)
        close(trial);
    return session;
}

void session_destroy(struct session *session)
{
    if (!session)
        return;
    control_destroy(session->control);
    VECTOR_EACH(process, &session->processes)
        process_destroy(*process);
    VECTOR_RELEASE(&session->processes);
    recording_destroy(session->idle_run);
    json_decref(session->captures);
    host_release(&session->host);
    free(session);
}

static void warn(const char *sentence)
{
    struct terminal terminal = terminal_of(stderr);
    terminal_print(&terminal, STYLE_WARNING, "drawscope: %s\n", sentence);
}

// After an exec the same id is a new process, though the old one's ring may not be empty yet.
static bool can_take(const struct process *process, const struct connection *connection)
{
    return process->id == connection->process && process->link_count < PROCESS_LINK_LIMIT &&
           !process->links[0].connection->has_hung_up;
}

static void accept_process(struct session *session)
{
    struct error error = {0};
    struct connection *connection = host_accept(&session->host, 1, &session->settings, &error);
    if (!connection && error.code) {
        // It would stay in the queue and wait for ever, as would any later one.
        warn(error.message);
        host_stop_listening(&session->host);
    }
    if (!connection)
        return;
    session->has_connected = true;
    session->has_ended = false;
    session->shortfall.code = ERROR_NONE;
    struct process *found = NULL;
    VECTOR_EACH(process, &session->processes)
        found = can_take(*process, connection) ? *process : found;
    if (!found) {
        found = process_create(connection->process, &session->settings, session->options->api);
        VECTOR_PUSH(&session->processes, found);
    }
    process_add_link(found, connection);
}

// The oldest go first.
static void forget_ended(struct session *session)
{
    size_t ended = 0, kept = 0;
    VECTOR_EACH(process, &session->processes)
        ended += (*process)->has_ended;
    VECTOR_EACH(item, &session->processes) {
        struct process *process = *item;
        if (ended > ENDED_PROCESS_LIMIT && process->has_ended && !process->askers &&
            process != session->idle_process) {
            process_destroy(process);
            ended--;
        } else {
            session->processes.items[kept++] = process;
        }
    }
    session->processes.count = kept;
}

// Passes on to the terminal what the hooks have said since.
static void relay(struct process *process)
{
    const struct board *board = link_board(process_main_link(process));
    if (!process->is_introduced && *board->api && !process->has_ended) {
        struct terminal terminal = terminal_of(stderr);
        terminal_print(&terminal, STYLE_PLAIN, "drawscope: process %d (%s) uses %s on %s\n",
                       process->id, process->name, BOARD_TEXT(board->api),
                       BOARD_TEXT(board->driver));
        process->is_introduced = true;
    }
    for (struct link *link = process->links; link < process->links + process->link_count; link++)
        for (; link->log_told < board_count(link_board(link)->log_count, BOARD_LOG_LIMIT);
             link->log_told++)
            warn(BOARD_TEXT(link_board(link)->log[link->log_told]));
    while (process->log_told < json_array_size(process->log))
        warn(json_string_value(json_array_get(process->log, process->log_told++)));
}

static void hear_news(struct session *session)
{
    for (struct knock knock; lobby_take_news(&session->host.lobby, &knock);) {
        if (!shortfall_hear(&session->heard, &knock, host_knows(&session->host, knock.process)))
            continue;
        shortfall_explain_knock(&session->heard, &knock, &session->shortfall);
        warn(session->shortfall.message);
    }
}

static bool was_paused(const struct session *session)
{
    VECTOR_EACH(process, &session->processes)
        if ((*process)->pause == BOARD_PAUSED_CLOCK)
            return true;
    return false;
}

static void conclude(struct session *session)
{
    harvest_conclude(session);
    family_status(&session->host.family, session->first_process, &session->wait_status);
    session->has_ended = true;
    session->heard.status = session->wait_status;
    if (!session->has_connected) {
        shortfall_explain(&session->heard, &session->shortfall);
        warn(session->shortfall.message);
    }
    struct bytes ending = {0};
    shortfall_describe_ending(&ending, &session->heard);
    struct terminal terminal = terminal_of(stderr);
    terminal_print(&terminal, STYLE_PLAIN, "drawscope: %s %s. The page stays until Ctrl-C.\n",
                   session->host.program.name, (const char *)ending.data);
    bytes_release(&ending);
    if (session->wait_status && was_paused(session))
        warn("It failed while its clock stood still. Some programs cannot bear a frame that takes "
             "no time: use `pause --mode replay`, or `speed 0.01`.");
}

static void handle_events(struct session *session)
{
    struct host *host = &session->host;
    host_wait(host, host->connections.count ? clock_now() + LOOK_INTERVAL : HOST_NEVER);
    if (host->is_interrupted)
        return;
    pthread_mutex_lock(&session->lock);
    hear_news(session);
    VECTOR_EACH(item, &session->processes) {
        struct process *process = *item;
        for (size_t i = 0; i < process->link_count; i++)
            if (!process->links[i].is_over && process->links[i].connection->is_ready)
                harvest_serve(session, process, &process->links[i]);
        relay(process);
        // Which link is the main one may have changed.
        if (!process->has_ended)
            process_publish(process);
    }
    if (host->has_caller)
        accept_process(session);
    if (!session->has_ended && !host_is_running(host))
        conclude(session);
    forget_ended(session);
    pthread_cond_broadcast(&session->changed);
    pthread_mutex_unlock(&session->lock);
}

// Each capture that the page has is an open file. The program has the user's own limit by now.
static void allow_many_captures(void)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) || limit.rlim_cur >= DESCRIPTOR_LIMIT)
        return;
    limit.rlim_cur = MINIMUM(limit.rlim_max, DESCRIPTOR_LIMIT);
    setrlimit(RLIMIT_NOFILE, &limit);
}

bool session_run(struct session *session, struct session_listener listener, struct error *error)
{
    session->listener = listener;
    pthread_mutex_lock(&session->lock);
    bool has_started = host_start(&session->host, true, error);
    session->first_process = session->host.first_process;
    allow_many_captures();
    pthread_mutex_unlock(&session->lock);
    while (has_started && !session->host.is_interrupted)
        handle_events(session);

    pthread_mutex_lock(&session->lock);
    session->is_closing = true;
    // A program that is held, or waits for its clock or for room in the ring, could not end tidily.
    host_stop_listening(&session->host);
    VECTOR_EACH(connection, &session->host.connections)
        connection_retire(*connection);
    pthread_cond_broadcast(&session->changed);
    pthread_mutex_unlock(&session->lock);
    family_end(&session->host.family);
    return has_started;
}
