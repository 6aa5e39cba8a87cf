// Each line of an input is a packet on the control socket of a session. That has one mock process,
// which makes a frame whenever the session waits for one.
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "app/launch/local.h"
#include "app/live/control.h"
#include "app/live/state.h"
#include "forge.h"
#include "target.h"

enum {
    PROCESS_ID = INT32_MAX - 1, // which no real process has
    FIRST_FRAMES = 5,
};

static struct session session;
static struct connection *connection;

static void end_frame(void)
{
    struct board *board = &connection->channel->board;
    uint64_t number = ++connection->channel->frames;
    board->frames[board->frame_count++ % BOARD_FRAME_LIMIT] =
        (struct board_frame){number,
                             number * 16000000,
                             16000000,
                             .has_actions = true,
                             .width = 2,
                             .height = 2,
                             .counters_serial = board->counters_serial};
}

MOCK(pthread_cond_clockwait)
int __wrap_pthread_cond_clockwait(pthread_cond_t *condition, pthread_mutex_t *lock, clockid_t clock,
                                  const struct timespec *until)
{
    (void)condition, (void)lock, (void)clock, (void)until;
    struct process *process = session.processes.items[0];
    end_frame();
    if (process->links->claim) {
        process->links->claim = NULL;
        process->outcome = (struct outcome){json_object(), forge_file("capture", 7),
                                            .is_current = process->pause == BOARD_PAUSED_REPLAY};
        connection->channel->first_frame = CHANNEL_STANDING_BY;
    }
    return 0;
}

// So that no answer depends on what else the machine runs.
MOCK(family_descends)
bool __wrap_family_descends(pid_t process, pid_t ancestor)
{
    return process == 7 || ancestor == 7;
}

static void begin_session(void)
{
    static const struct options options;
    int memory;
    if (!connection) {
        REQUIRE(connection = connection_create(-1, &memory, &(struct error){0}));
        close(memory);
    }
    struct board *board = &connection->channel->board;
    memset(board, 0, offsetof(struct board, offers));
    strcpy(board->api, "opengl");
    board->offers[board->offer_count++] = (struct board_offer){"GPUTime", "ms", "The time."};
    board->offers[board->offer_count++] = (struct board_offer){"Odd,\"\xff", "", ""};
    board->previews[1].frame = board->previews[1].width = board->previews[1].height = 2;
    board->preview_serial = 1;
    connection->channel->first_frame = CHANNEL_STANDING_BY;
    for (connection->channel->frames = 0; connection->channel->frames < FIRST_FRAMES;)
        end_frame();
    session = (struct session){&options,
                               .host.program.name = "mock",
                               .lock = PTHREAD_MUTEX_INITIALIZER,
                               .changed = PTHREAD_COND_INITIALIZER,
                               .settings.is_live = true,
                               .captures = json_array()};
    VECTOR_PUSH(&session.processes, process_create(PROCESS_ID, &session.settings, NULL));
    process_add_link(session.processes.items[0], connection);
}

static void end_session(void)
{
    session.processes.items[0]->link_count = 0;
    process_destroy(session.processes.items[0]);
    VECTOR_RELEASE(&session.processes);
    json_decref(session.captures);
}

// Whether it was answered, and not refused.
static bool send_packet(const uint8_t *data, size_t size)
{
    int sockets[2], descriptors[LOCAL_DESCRIPTOR_LIMIT];
    REQUIRE(!socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_NONBLOCK | SOCK_CLOEXEC, 0, sockets));
    REQUIRE(send(sockets[0], data, size, 0) == (ssize_t)size);
    json_t *question = control_read_question(sockets[1]);
    if (question)
        control_answer(&session, sockets[1], question);
    REQUIRE(local_receive(sockets[0], descriptors));
    struct bytes text = target_read(descriptors[0]);
    json_t *reply = target_parse_json(text.data, text.size),
           *error = json_object_get(reply, "error");
    bool is_answered = json_is_object(json_object_get(reply, "answer"));
    REQUIRE(is_answered || json_string_length(json_object_get(error, "message")));
    REQUIRE(!session.processes.items[0]->is_busy && !session.processes.items[0]->askers);
    json_decref(reply);
    bytes_release(&text);
    if (descriptors[1] >= 0)
        close(descriptors[1]);
    close(sockets[0]);
    return is_answered;
}

static bool control_run(const uint8_t *data, size_t size)
{
    bool were_answered = true;
    begin_session();
    for (size_t at = 0, length, left = 12; at < size && left; at += length + 1, left--) {
        const uint8_t *end = memchr(data + at, '\n', size - at);
        length = (end ?: data + size) - (data + at);
        were_answered &= send_packet(data + at, length);
    }
    end_session();
    return were_answered;
}

#define ASK(command, ...) "{\"command\":\"" #command "\",\"words\":{" #__VA_ARGS__ "}}\n"

static void control_add_seeds(input_list *seeds)
{
    // clang-format off
    static const char *const texts[] = {
        ASK(status, "pid": "2147483646") ASK(hud, "hud": "on") ASK(spike, "ms": "2.5"),
        ASK(counters, "counters": "gputime, GPUTime") ASK(step) ASK(csv, "since": "2"),
        ASK(frames, "since": "1", "limit": "3") ASK(preview, "since": "0", "pid": "7"),
        ASK(pause, "mode": "replay") ASK(step, "ms": "5", "timeout": "1000") ASK(resume),
        ASK(speed, "speed": "0.25") ASK(pause, "mode": "clock") ASK(capture),
    };
    // clang-format on
    ARRAY_EACH(text, texts)
        target_add_input(seeds, *text, strlen(*text));
}

static bool control_mutate(struct bytes *input)
{
    return mutate_json(input, control_target.words);
}

const struct target control_target = {
    "control",
    control_add_seeds,
    control_run,
    control_mutate,
    .words = "status frames csv preview pause resume step speed capture spike counters hud command "
             "words pid since "
             "limit mode timeout ms clock replay on off GPUTime , ; # . 0 100 3600000 "
             "1000000000000000 \u00e9 \\u0000",
    .size_limit = CONTROL_QUESTION_LIMIT + 100,
    .short_runs = 500,
};
