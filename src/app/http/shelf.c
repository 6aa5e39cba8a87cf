#include "app/http/shelf.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"

enum {
    // How many captures keep a lane of each kind open. A replay can take a gigabyte.
    OPEN_LANE_LIMIT = 2
};

static void close_lane(struct lane *lane)
{
    answered_release(&lane->answered);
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
    fstat(descriptor, &shelved->first);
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
        memmove(place, place + 1,
                (--shelf->all.count - (size_t)(place - shelf->all.items)) *
                    sizeof(struct shelved *));
    pthread_mutex_unlock(&shelf->lock);
    shelf_give_back(shelf, shelved);
}

json_t *shelf_json(struct shelf *shelf)
{
    json_t *list = json_array();
    pthread_mutex_lock(&shelf->lock);
    VECTOR_EACH(place, &shelf->all) {
        const struct shelved *shelved = *place;
        json_array_append_new(list,
                              JSON_OBJECT_OF({"number", json_from_unsigned(shelved->number)},
                                             {"name", json_from_text(shelved->name)},
                                             {"cause", json_string(shelved->cause)},
                                             {"bytes", json_integer(shelved->first.st_size)}));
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

bool shelf_check(const struct shelved *shelved, struct error *error)
{
    struct stat now = shelved->first;
    fstat(shelved->descriptor, &now);
    return (now.st_size == shelved->first.st_size &&
            !memcmp(&now.st_mtim, &shelved->first.st_mtim, sizeof(now.st_mtim))) ||
           FAIL(error, ERROR_IO, "%s has been written over since it was opened. Open it again.",
                shelved->name);
}

int shelf_duplicate(const struct shelved *shelved, struct error *error)
{
    if (!shelf_check(shelved, error))
        return -1;
    int descriptor = fcntl(shelved->descriptor, F_DUPFD_CLOEXEC, 0);
    if (descriptor < 0)
        error_set(error, ERROR_LIMIT, "Cannot open %s: %s. Close some captures.", shelved->name,
                  strerror(errno));
    return descriptor;
}

struct document *shelf_open(struct shelf *shelf, const struct shelved *shelved, bool will_replay,
                            const atomic_bool *cancel, struct error *error)
{
    int descriptor = shelf_duplicate(shelved, error);
    return descriptor < 0 ? NULL
                          : document_adopt(descriptor, shelved->name, shelf->options, will_replay,
                                           cancel, error);
}

// Needs the lock. How many lanes of this kind have been used later.
static size_t count_fresher(const struct shelf *shelf, enum lane_kind kind, uint64_t used_at)
{
    size_t count = 0;
    VECTOR_EACH(shelved, &shelf->all)
        count += (*shelved)->lanes[kind].used_at > used_at;
    return count;
}

// Returns a capture whose lane is to be closed, taken and with that lane's turn held, or NULL. One
// that is busy is left for a later request to close.
static struct shelved *take_stale(struct shelf *shelf, enum lane_kind kind)
{
    struct shelved *stale = NULL;
    pthread_mutex_lock(&shelf->lock);
    VECTOR_EACH(shelved, &shelf->all) {
        struct lane *lane = &(*shelved)->lanes[kind];
        if (!stale && lane->used_at &&
            count_fresher(shelf, kind, lane->used_at) >= OPEN_LANE_LIMIT &&
            !pthread_mutex_trylock(&lane->turn))
            stale = *shelved;
    }
    if (stale) {
        stale->users++;
        stale->lanes[kind].used_at = 0;
    }
    pthread_mutex_unlock(&shelf->lock);
    return stale;
}

// The other lane that replays, with its turn held, if it is idle and its worker is worth keeping.
static struct lane *take_donor(struct shelved *shelved, enum lane_kind kind)
{
    struct lane *other = &shelved->lanes[kind == LANE_LENGTHY ? LANE_REPLAYING : LANE_LENGTHY];
    if (kind == LANE_READING || pthread_mutex_trylock(&other->turn))
        return NULL;
    if (other->document && worker_is_worth_keeping(other->document->worker))
        return other;
    pthread_mutex_unlock(&other->turn);
    return NULL;
}

bool shelf_prepare_lane(struct shelf *shelf, struct shelved *shelved, enum lane_kind kind,
                        struct error *error)
{
    struct lane *lane = &shelved->lanes[kind];
    pthread_mutex_lock(&shelf->lock);
    lane->used_at = clock_now();
    pthread_mutex_unlock(&shelf->lock);
    for (struct shelved *stale; (stale = take_stale(shelf, kind));) {
        close_lane(&stale->lanes[kind]);
        pthread_mutex_unlock(&stale->lanes[kind].turn);
        shelf_give_back(shelf, stale);
    }
    struct lane *donor = take_donor(shelved, kind);
    if (!lane->document) {
        lane->document =
            shelf_open(shelf, shelved, kind != LANE_READING && !donor, &lane->cancel, error);
        if (lane->document && kind == LANE_REPLAYING)
            worker_remember_answers(lane->document->worker);
    }
    if (donor && lane->document)
        worker_take_process(lane->document->worker, donor->document->worker);
    if (donor)
        pthread_mutex_unlock(&donor->turn);
    return lane->document;
}
