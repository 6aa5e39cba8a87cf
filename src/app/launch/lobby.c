#include "app/launch/lobby.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    SEAT_LIMIT = 64,
    KNOCKS_AT_ONCE = 64,
};

static struct door_file describe(int descriptor)
{
    struct stat status = {0};
    fstat(descriptor, &status);
    return (struct door_file){(uint64_t)descriptor, status.st_ino};
}

static bool make_pipe(int ends[2], struct error *error)
{
    return !pipe2(ends, O_NONBLOCK | O_CLOEXEC) ||
           FAIL(error, ERROR_LIMIT, "Cannot make a pipe for the program: %s.", strerror(errno));
}

static void close_pipe(const int ends[2])
{
    close(ends[0]);
    close(ends[1]);
}

bool lobby_open(struct lobby *lobby, bool is_live, struct error *error)
{
    if (!make_pipe(lobby->knocks, error))
        return false;
    if (!make_pipe(lobby->offers, error)) {
        close_pipe(lobby->knocks);
        return false;
    }
    struct door_file knocks = describe(lobby->knocks[0]), offers = describe(lobby->offers[0]);
    (void)snprintf(lobby->address, sizeof(lobby->address),
                   "%d %" PRIu64 " %" PRIu64 " %" PRIu64 " %" PRIu64 " %d", getpid(),
                   knocks.descriptor, knocks.inode, offers.descriptor, offers.inode, is_live);
    return lobby->is_open = true;
}

static struct connection *vacate(struct lobby *lobby, struct seat *seat)
{
    struct connection *connection = seat->connection;
    close(seat->memory);
    close(seat->write_end);
    VECTOR_SWAP_REMOVE(&lobby->seats, seat);
    return connection;
}

void lobby_close(struct lobby *lobby)
{
    if (!lobby->is_open)
        return;
    lobby->is_open = false;
    close_pipe(lobby->knocks);
    close_pipe(lobby->offers);
    while (lobby->seats.count)
        connection_destroy(vacate(lobby, lobby->seats.items));
    VECTOR_RELEASE(&lobby->seats);
    VECTOR_RELEASE(&lobby->news);
    lobby->failure.code = ERROR_NONE;
}

static void offer_seat(struct lobby *lobby)
{
    int ends[2];
    if (lobby->seats.count == SEAT_LIMIT) {
        error_set(&lobby->failure, ERROR_LIMIT,
                  "Cannot follow more than %d Windows processes that start at once.", SEAT_LIMIT);
        return;
    }
    if (!make_pipe(ends, &lobby->failure))
        return;
    struct seat seat = {.write_end = ends[1]};
    seat.connection = connection_create(ends[0], &seat.memory, &lobby->failure);
    if (!seat.connection) {
        close_pipe(ends);
        return;
    }
    VECTOR_PUSH(&lobby->seats, seat);
    struct door_offer offer = {describe(seat.memory), describe(ends[0])};
    (void)!write(lobby->offers[1], &offer, sizeof(offer));
}

static void answer(struct lobby *lobby, struct knock *knock)
{
    lobby->has_wine = true;
    knock->program[sizeof(knock->program) - 1] = 0;
    if (knock->kind == KNOCK_ENTER)
        offer_seat(lobby);
    else if (knock->kind == KNOCK_SEATED)
        VECTOR_EACH(seat, &lobby->seats)
            seat->is_taken |= seat->connection->memory_inode == knock->seat;
    else if (knock->kind <= KNOCK_PRESENTED)
        VECTOR_PUSH(&lobby->news, *knock);
}

void lobby_serve(struct lobby *lobby)
{
    struct knock knocks[KNOCKS_AT_ONCE];
    ssize_t size = lobby->is_open ? read(lobby->knocks[0], knocks, sizeof(knocks)) : 0;
    for (ssize_t i = 0; i < size / (ssize_t)sizeof(*knocks); i++)
        answer(lobby, &knocks[i]);
}

static struct seat *find_taken(const struct lobby *lobby)
{
    VECTOR_EACH(seat, &lobby->seats)
        if (seat->is_taken)
            return seat;
    return NULL;
}

bool lobby_has_caller(const struct lobby *lobby)
{
    return lobby->failure.code || find_taken(lobby);
}

struct connection *lobby_accept(struct lobby *lobby, struct error *error)
{
    struct seat *seat = find_taken(lobby);
    if (!seat && lobby->failure.code)
        *error = lobby->failure;
    return seat ? vacate(lobby, seat) : NULL;
}

bool lobby_take_news(struct lobby *lobby, struct knock *knock)
{
    if (!lobby->news.count)
        return false;
    *knock = *lobby->news.items;
    memmove(lobby->news.items, lobby->news.items + 1, --lobby->news.count * sizeof(*knock));
    return true;
}
