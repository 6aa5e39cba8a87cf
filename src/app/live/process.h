// One process of the program's that uses a graphics API. It has a connection for each, and one
// clock. Callers hold the session's lock.
#pragma once

#include "app/json.h"
#include "app/launch/connection.h"
#include "app/launch/family.h"

enum {
    PROCESS_LINK_LIMIT = 4,  // OpenGL, Vulkan, Direct3D, and a Windows program's clock
    PROCESS_SPIKE_LIMIT = 8, // captures, for each time that the user asks for them
};

struct link {
    struct connection *connection; // of which other threads may use only the channel
    bool is_over;
    bool is_from_start; // it is recording frame 1, in case there is no other
    const char *claim;  // the cause of the capture that a command has asked for
    uint32_t log_told;
};

struct process {
    pid_t id;
    char name[NAME_MAX + 1];
    const char *wanted_api; // what --api named, or NULL
    struct link links[PROCESS_LINK_LIMIT];
    size_t link_count;
    bool has_ended, is_introduced;
    json_t *log; // our own sentences, beside those of the hooks
    size_t log_told;

    struct settings settings;
    unsigned spikes_left;
    enum board_pause pause;
    double speed; // when it is not paused
    struct timeline timeline;
    uint64_t frames_at_rest; // how many had ended when its clock last moved

    int askers;   // it is kept while any waits on it
    bool is_busy; // one of them is waiting for a frame
    // What the last claim came to, or else the whole run: a capture, or an error.
    struct outcome {
        json_t *summary;
        int descriptor;
        bool is_current; // the program has done nothing since
        struct error error;
    } outcome;
};

struct process *process_create(pid_t id, const struct settings *settings, const char *wanted_api);
void process_destroy(struct process *process);
void process_add_link(struct process *process, struct connection *connection);

static inline struct channel *link_channel(const struct link *link)
{
    return link->connection->channel;
}

static inline struct board *link_board(const struct link *link)
{
    return &link->connection->channel->board;
}

// A copy of a text on the board, which may lack its end.
struct board_text {
    char text[BOARD_TEXT_SIZE];
};
struct board_text board_text_of(const char *text, size_t size);
#define BOARD_TEXT(array) board_text_of(array, sizeof(array)).text

// When it last ended a frame, or 0.
uint64_t link_presented_at(const struct link *link);
// False if --api rules it out.
bool process_wants(const struct process *process, const struct link *link);
// The link that stands for the process: of those that are wanted, the one that presented last.
struct link *process_main_link(struct process *process);
uint64_t process_frames(struct process *process);

// Tells the hooks of the settings and the pause.
void process_publish(struct process *process);
void process_clear_outcome(struct process *process);
// Repeats are dropped.
void process_log(struct process *process, const char *sentence);
// The names of the chosen counters.
json_t *process_counters_json(const struct process *process);
