// The captures that the server has open. Any thread may use it.
#pragma once

#include <pthread.h>
#include <sys/stat.h>

#include "app/http/answered.h"

// A lane answers one question at a time, from a document of its own. So the trace can be read while
// an image is replayed, and a profile can be cancelled without the images' replay losing its place.
enum lane_kind {
    LANE_READING,
    LANE_REPLAYING,
    LANE_LENGTHY,
    LANE_COUNT,
};

struct lane {
    pthread_mutex_t turn; // held by the request that uses what follows
    atomic_bool cancel;
    struct document *document; // NULL until it is needed
    answered_list answered;
    uint64_t used_at; // under the shelf's lock; 0 while it is closed
};

struct shelved {
    uint64_t number;
    char *name;
    const char *cause; // static
    int descriptor;
    struct stat first; // the file's status when it was added
    struct lane lanes[LANE_COUNT];
    unsigned users; // the shelf is one
};

struct shelf {
    pthread_mutex_t lock;
    VECTOR(struct shelved *) all;
    uint64_t last_number;
    const struct options *options;
};

void shelf_release(struct shelf *shelf);

// Takes the descriptor, and returns the capture's number. The file is not read yet.
uint64_t shelf_add(struct shelf *shelf, int descriptor, const char *name, const char *cause);
// The same if the file is a capture. If not, it returns 0.
uint64_t shelf_add_checked(struct shelf *shelf, int descriptor, const char *name, const char *cause,
                           struct error *error);
void shelf_remove(struct shelf *shelf, uint64_t number);
json_t *shelf_json(struct shelf *shelf);

// NULL if there is none. It lasts until it is given back, even if it is removed.
struct shelved *shelf_take(struct shelf *shelf, uint64_t number, struct error *error);
void shelf_give_back(struct shelf *shelf, struct shelved *shelved);

// Fails if the file has been written over since it was added.
bool shelf_check(const struct shelved *shelved, struct error *error);
// Another descriptor of the file, or -1.
int shelf_duplicate(const struct shelved *shelved, struct error *error);
// A new document of the capture, which must not outlast it. NULL on failure.
struct document *shelf_open(struct shelf *shelf, const struct shelved *shelved, bool will_replay,
                            const atomic_bool *cancel, struct error *error);
// Opens a lane's document if need be, and closes those of captures that have long been unused. The
// caller holds its turn.
bool shelf_prepare_lane(struct shelf *shelf, struct shelved *shelved, enum lane_kind kind,
                        struct error *error);
