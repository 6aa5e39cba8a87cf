#include "app/launch/connection.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include "base/memory.h"

#define MEMORY_NAME "drawscope-channel"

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

// The limit on file sizes also binds a memfd, which is not what anyone sets it for.
static bool resize(int memory, off_t size)
{
    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){limit.rlim_max, limit.rlim_max});
    bool resized = !ftruncate(memory, size);
    setrlimit(RLIMIT_FSIZE, &limit);
    return resized;
}

// Returns the memfd, or -1.
static int create_channel(struct channel **channel, struct error *error)
{
    int memory = memfd_create(MEMORY_NAME, MFD_CLOEXEC | MFD_ALLOW_SEALING);
    // Unsealed, the program could shrink it and so make us fault.
    if (memory >= 0 && resize(memory, sizeof(**channel)) &&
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

struct connection *connection_accept(int listener, struct channel_request request,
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
    channel->request = 1;
    channel->first_frame = request.first_frame;
    channel->frame_count = request.frame_count;
    channel->frame_end = request.frame_end;
    channel->all_buffers = request.all_buffers;
    channel->callstacks = request.callstacks;
    send_descriptor(socket, memory);
    struct stat status = {0};
    fstat(memory, &status);
    close(memory);

    struct connection *connection = memory_allocate(sizeof(*connection));
    *connection = (struct connection){
        .socket = socket,
        .process = peer.pid,
        .channel = channel,
        .memory_inode = status.st_ino,
        .recording = recording_create(output),
    };
    return connection;
}

struct recording *connection_cancel(struct connection *connection)
{
    struct recording *recording = connection->recording;
    connection->recording = NULL;
    connection->is_behind = false;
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
    connection->has_hung_up |= !count || (count < 0 && errno != EAGAIN && errno != EINTR);
    size_t blocked = 0;
    for (ssize_t i = 0; i < count; i++)
        blocked += wakes[i] == CHANNEL_FULL;
    return blocked;
}

static bool read_piece(struct connection *connection, struct error *error)
{
    struct channel *channel = connection->channel;
    uint64_t waiting = channel->produced - connection->consumed;
    if (waiting > CHANNEL_RING_SIZE)
        return recording_garbled(error);
    size_t start = connection->consumed % CHANNEL_RING_SIZE;
    size_t size = MINIMUM(waiting, PIECE_SIZE - start % PIECE_SIZE);
    bool fed = recording_feed(connection->recording, channel->ring + start, size, error);
    connection->consumed += size;
    channel->consumed = connection->consumed;
    connection->is_behind = size < waiting;
    return fed;
}

bool connection_serve(struct connection *connection, struct error *error)
{
    // The socket is read first, so that all that was produced before a wake-up is seen below.
    size_t blocked = read_wakes(connection);
    bool served = !connection->recording || read_piece(connection, error);
    for (; blocked; blocked--)
        send(connection->socket, "", 1, MSG_NOSIGNAL);
    return served;
}

bool connection_is_over(const struct connection *connection)
{
    return connection->has_hung_up && !connection->is_behind;
}

// Both exit and exec drop a process's mappings before its descriptors.
bool connection_was_cut(const struct connection *connection)
{
    char path[32], inode[32], line[256];
    (void)snprintf(path, sizeof(path), "/proc/%d/maps", connection->process);
    (void)snprintf(inode, sizeof(inode), " %ju ", (uintmax_t)connection->memory_inode);
    FILE *maps = fopen(path, "re");
    bool is_mapped = false;
    while (maps && !is_mapped && fgets(line, sizeof(line), maps))
        is_mapped = strstr(line, MEMORY_NAME) && strstr(line, inode);
    if (maps)
        (void)fclose(maps);
    return is_mapped;
}
