#include "app/http/shelf.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/clock.h"

enum {
    // How many captures keep a lane of each kind open. A replay can take a gigabyte.
    OPEN_LANE_LIMIT = 2
};

static void close_lane(struct lane *lane)
{
    VECTOR_EACH(question, &lane->answered)
        question_destroy(*question);
    VECTOR_RELEASE(&lane->answered);
    document_close(lane->document);
    lane->document = NULL;
}

static void destroy_shelved(struct shelved *shelved)
{
    ARRAY_EACH(lane, shelved->lanes)
        close_lane(lane);
    close(shelved->descriptor);
    free(shelved->name);
    free(shelved);
}

void shelf_release(struct shelf *shelf)
{
    VECTOR_EACH(shelved, &shelf->all)
        destroy_shelved(*shelved);
    VECTOR_RELEASE(&shelf->all);
}

static struct shelved *create_shelved(int descriptor, const char *name, const char *cause)
{
    struct shelved *shelved = memory_allocate(sizeof(*shelved));
    *shelved = (struct shelved){.name = memory_copy(name, strlen(name)),
                                .cause = cause,
                                .descriptor = descriptor,
                                .users = 1};
    ARRAY_EACH(lane, shelved->lanes)
        pthread_mutex_init(&lane->turn, NULL);
    return shelved;
}

static uint64_t put(struct shelf *shelf, struct shelved *shelved)
{
    pthread_mutex_lock(&shelf->lock);
    uint64_t number = shelved->number = ++shelf->last_number;
    VECTOR_PUSH(&shelf->all, shelved);
    pthread_mutex_unlock(&shelf->lock);
    return number;
}

uint64_t shelf_add(struct shelf *shelf, int descriptor, const char *name, const char *cause)
{
    return put(shelf, create_shelved(descriptor, name, cause));
}

uint64_t shelf_add_checked(struct shelf *shelf, int descriptor, const char *name, const char *cause,
                           struct error *error)
{
    struct shelved *shelved = create_shelved(descriptor, name, cause);
    if (shelf_prepare_lane(shelf, shelved, LANE_READING, error))
        return put(shelf, shelved);
    destroy_shelved(shelved);
    return 0;
}

// Needs the lock.
static struct shelved **find(struct shelf *shelf, uint64_t number)
{
    VECTOR_EACH(shelved, &shelf->all)
        if ((*shelved)->number == number)
            return shelved;
    return NULL;
}

void shelf_remove(struct shelf *shelf, uint64_t number)
{
    pthread_mutex_lock(&shelf->lock);
    struct shelved **place = find(shelf, number), *shelved = place ? *place : NULL;
    if (place)
        VECTOR_SWAP_REMOVE(&shelf->all, place);
    pthread_mutex_unlock(&shelf->lock);
    shelf_give_back(shelf, shelved);
}

json_t *shelf_json(struct shelf *shelf)
{
    json_t *list = json_array();
    pthread_mutex_lock(&shelf->lock);
    VECTOR_EACH(place, &shelf->all) {
        const struct shelved *shelved = *place;
        struct stat status = {0};
        fstat(shelved->descriptor, &status);
        json_array_append_new(list, JSON_OBJECT_OF({"number", json_from_unsigned(shelved->number)},
                                                   {"name", json_from_text(shelved->name)},
                                                   {"cause", json_string(shelved->cause)},
                                                   {"bytes", json_integer(status.st_size)}));
    }
    pthread_mutex_unlock(&shelf->lock);
    return list;
}

struct shelved *shelf_take(struct shelf *shelf, uint64_t number, struct error *error)
{
    pthread_mutex_lock(&shelf->lock);
    struct shelved **place = find(shelf, number), *shelved = place ? *place : NULL;
    if (shelved)
        shelved->users++;
    else
        error_set(error, ERROR_NO_SUCH_RESOURCE,
                  "Capture %" PRIu64 " is not open. Choose another from the list.", number);
    pthread_mutex_unlock(&shelf->lock);
    return shelved;
}

void shelf_give_back(struct shelf *shelf, struct shelved *shelved)
{
    pthread_mutex_lock(&shelf->lock);
    bool is_last = shelved && !--shelved->users;
    pthread_mutex_unlock(&shelf->lock);
    if (is_last)
        destroy_shelved(shelved);
}

struct document *shelf_open(struct shelf *shelf, const struct shelved *shelved, bool will_replay,
                            const atomic_bool *cancel, struct error *error)
{
    int descriptor = fcntl(shelved->descriptor, F_DUPFD_CLOEXEC, 0);
    if (descriptor >= 0)
        return document_adopt(descriptor, shelved->name, shelf->options, will_replay, cancel,
                              error);
    error_set(error, ERROR_LIMIT, "Cannot open %s: %s. Close some captures.", shelved->name,
              strerror(errno));
    return NULL;
}

// Returns the capture whose lane is to be closed, taken and with that lane's turn held, or NULL.
static struct shelved *take_stalest(struct shelf *shelf, enum lane_kind kind)
{
    struct shelved *stalest = NULL;
    size_t open = 0;
    pthread_mutex_lock(&shelf->lock);
    VECTOR_EACH(shelved, &shelf->all) {
        uint64_t used_at = (*shelved)->lanes[kind].used_at;
        open += used_at != 0;
        if (used_at && (!stalest || used_at < stalest->lanes[kind].used_at))
            stalest = *shelved;
    }
    if (open <= OPEN_LANE_LIMIT || pthread_mutex_trylock(&stalest->lanes[kind].turn))
        stalest = NULL;
    if (stalest) {
        stalest->users++;
        stalest->lanes[kind].used_at = 0;
    }
    pthread_mutex_unlock(&shelf->lock);
    return stalest;
}

bool shelf_prepare_lane(struct shelf *shelf, struct shelved *shelved, enum lane_kind kind,
                        struct error *error)
{
    struct lane *lane = &shelved->lanes[kind];
    pthread_mutex_lock(&shelf->lock);
    lane->used_at = clock_now();
    pthread_mutex_unlock(&shelf->lock);
    if (lane->document)
        return true;
    for (struct shelved *stale; (stale = take_stalest(shelf, kind));) {
        close_lane(&stale->lanes[kind]);
        pthread_mutex_unlock(&stale->lanes[kind].turn);
        shelf_give_back(shelf, stale);
    }
    lane->document = shelf_open(shelf, shelved, kind != LANE_READING, &lane->cancel, error);
    if (lane->document && kind == LANE_REPLAYING)
        worker_remember_answers(lane->document->worker);
    return lane->document;
}
