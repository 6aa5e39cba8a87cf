#include "app/launch/connection.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "base/memory.h"

enum {
    // The ring is freed in pieces, so that the program refills it while we compress.
    PIECE_SIZE = 1 << 20,
    WAKE_LIMIT = 4096,
};

int connection_listen(char name[CONNECTION_NAME_SIZE], struct error *error)
{
    uint64_t salt = 0;
    (void)!getrandom(&salt, sizeof(salt), GRND_NONBLOCK);
    int size = snprintf(name, CONNECTION_NAME_SIZE, "drawscope-%d-%" PRIx64, getpid(), salt);
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    memcpy(address.sun_path + 1, name, (size_t)size);
    socklen_t address_size = offsetof(struct sockaddr_un, sun_path) + 1 + (socklen_t)size;

    int listener = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (listener >= 0 && !bind(listener, (struct sockaddr *)&address, address_size) &&
        !listen(listener, SOMAXCONN))
        return listener;
    error_set(error, ERROR_IO, "Cannot make a socket for the program to report to: %s.",
              strerror(errno));
    if (listener >= 0)
        close(listener);
    return -1;
}

// Returns the memfd, or -1.
static int create_channel(struct channel **channel, struct error *error)
{
    int memory = memfd_create("drawscope-channel", MFD_CLOEXEC | MFD_ALLOW_SEALING);
    // Unsealed, the program could shrink it and so make us fault.
    if (memory >= 0 && !ftruncate(memory, sizeof(**channel)) &&
        !fcntl(memory, F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_SEAL)) {
        *channel = mmap(NULL, sizeof(**channel), PROT_READ | PROT_WRITE, MAP_SHARED, memory, 0);
        if (*channel != MAP_FAILED)
            return memory;
    }
    if (errno == EFBIG)
        error_set(error, ERROR_DISK_FULL,
                  "There is no space to record in: the limit on file sizes must be above %d MiB. "
                  "Raise it with `ulimit -f`.",
                  CHANNEL_RING_SIZE >> 20);
    else
        error_set(error, ERROR_LIMIT, "Cannot share memory with the program: %s.", strerror(errno));
    if (memory >= 0)
        close(memory);
    return -1;
}

// If the process has gone, the next read says so.
static void send_descriptor(int socket, int descriptor)
{
    union {
        struct cmsghdr header;
        char space[CMSG_SPACE(sizeof(int))];
    } control;
    memset(&control, 0, sizeof(control));
    control.header.cmsg_len = CMSG_LEN(sizeof(int));
    control.header.cmsg_level = SOL_SOCKET;
    control.header.cmsg_type = SCM_RIGHTS;
    memcpy(CMSG_DATA(&control.header), &descriptor, sizeof(descriptor));
    struct msghdr message = {
        .msg_iov = &(struct iovec){.iov_base = (char[]){0}, .iov_len = 1},
        .msg_iovlen = 1,
        .msg_control = &control,
        .msg_controllen = sizeof(control),
    };
    sendmsg(socket, &message, MSG_NOSIGNAL);
}

struct connection *connection_accept(int listener, uint64_t first_frame, uint64_t frame_count,
                                     const char *output, struct error *error)
{
    int socket = accept4(listener, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC);
    if (socket < 0) {
        if (errno != EAGAIN && errno != EINTR && errno != ECONNABORTED)
            error_set(error, ERROR_LIMIT, "Cannot follow another of the program's processes: %s.",
                      strerror(errno));
        return NULL;
    }
    struct ucred peer;
    struct channel *channel;
    int memory = -1;
    if (!getsockopt(socket, SOL_SOCKET, SO_PEERCRED, &peer, &(socklen_t){sizeof(peer)}) &&
        peer.uid == geteuid())
        memory = create_channel(&channel, error);
    if (memory < 0) {
        close(socket);
        return NULL;
    }
    channel->build = channel_build;
    channel->first_frame = first_frame;
    channel->frame_count = frame_count;
    send_descriptor(socket, memory);
    close(memory);

    struct connection *connection = memory_allocate(sizeof(*connection));
    *connection = (struct connection){
        .socket = socket,
        .process = peer.pid,
        .channel = channel,
        .recording = recording_create(output),
    };
    return connection;
}

struct recording *connection_cancel(struct connection *connection)
{
    struct recording *recording = connection->recording;
    connection->recording = NULL;
    connection->channel->first_frame = 0;
    connection->channel->cancelled = 1;
    return recording;
}

void connection_destroy(struct connection *connection)
{
    recording_destroy(connection_cancel(connection));
    munmap(connection->channel, sizeof(*connection->channel));
    close(connection->socket);
    free(connection);
}

// Returns how many times the hooks said that they are blocked.
static size_t read_wakes(struct connection *connection)
{
    char wakes[WAKE_LIMIT];
    ssize_t count = recv(connection->socket, wakes, sizeof(wakes), 0);
    connection->has_closed |= !count || (count < 0 && errno != EAGAIN && errno != EINTR);
    size_t blocked = 0;
    for (ssize_t i = 0; i < count; i++)
        blocked += wakes[i] == CHANNEL_FULL;
    return blocked;
}

static void unblock(const struct connection *connection, size_t *blocked)
{
    for (; *blocked; --*blocked)
        send(connection->socket, "", 1, MSG_NOSIGNAL);
}

bool connection_serve(struct connection *connection, struct error *error)
{
    // The socket is read first, so that all that was produced before a wake-up is seen below.
    size_t blocked = read_wakes(connection);
    struct channel *channel = connection->channel;
    uint64_t produced = connection->recording ? channel->produced : connection->consumed;
    bool served = produced - connection->consumed <= CHANNEL_RING_SIZE || recording_garbled(error);
    while (served && connection->consumed != produced) {
        size_t start = connection->consumed % CHANNEL_RING_SIZE;
        size_t size = MINIMUM(produced - connection->consumed, PIECE_SIZE - start % PIECE_SIZE);
        served = recording_feed(connection->recording, channel->ring + start, size, error);
        connection->consumed += size;
        channel->consumed = connection->consumed;
        unblock(connection, &blocked);
    }
    unblock(connection, &blocked);
    return served;
}
