#include "app/launch/connection.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "app/launch/local.h"
#include "base/memory.h"

#define MEMORY_NAME "drawscope-channel"

enum {
    // The ring is freed in pieces, so that the program refills it while we compress.
    PIECE_SIZE = 1 << 20,
    WAKE_LIMIT = 4096,
};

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
        error_set(error, ERROR_NO_SPACE,
                  "There is no space to record in: the limit on file sizes must be above %d MiB. "
                  "Raise it with `ulimit -f`.",
                  CHANNEL_RING_SIZE >> 20);
    else
        error_set(error, ERROR_LIMIT, "Cannot share memory with the program: %s.", strerror(errno));
    if (memory >= 0)
        close(memory);
    return -1;
}

struct connection *connection_create(int socket, int *memory, struct error *error)
{
    struct channel *channel;
    if ((*memory = create_channel(&channel, error)) < 0)
        return NULL;
    struct stat status = {0};
    fstat(*memory, &status);
    struct connection *connection = memory_allocate(sizeof(*connection));
    *connection = (struct connection){
        .socket = socket, .channel = channel, .request = 1, .memory_inode = status.st_ino};
    return connection;
}

void connection_ask(struct connection *connection, struct channel_request request,
                    const struct settings *settings, const char *output)
{
    struct channel *channel = connection->channel;
    channel->build = channel_build;
    channel->request = 1;
    channel->first_frame = request.first_frame;
    channel->frame_count = request.frame_count;
    channel->frame_end = request.frame_end;
    channel->all_buffers = request.all_buffers;
    channel->callstacks = request.callstacks;
    settings_write(settings, &channel->board);
    connection->recording = recording_create(output);
    channel->answers++;
}

struct connection *connection_accept(int listener, struct channel_request request,
                                     const struct settings *settings, const char *output,
                                     struct error *error)
{
    int socket = accept4(listener, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC);
    if (socket < 0) {
        if (errno != EAGAIN && errno != EINTR && errno != ECONNABORTED)
            error_set(error, ERROR_LIMIT, "Cannot follow another of the program's processes: %s.",
                      strerror(errno));
        return NULL;
    }
    pid_t peer = local_peer(socket);
    int memory;
    struct connection *connection = peer < 0 ? NULL : connection_create(socket, &memory, error);
    if (!connection) {
        close(socket);
        return NULL;
    }
    connection->process = peer;
    connection_ask(connection, request, settings, output);
    // If the process has gone, the next read says so.
    local_send(socket, "", 1, &memory, 1);
    close(memory);
    return connection;
}

struct recording *connection_cancel(struct connection *connection)
{
    struct recording *recording = connection->recording;
    connection->recording = NULL;
    connection->is_behind = false;
    connection->channel->first_frame = 0;
    connection->channel->cancelled = connection->request;
    return recording;
}

// Its pages count against both processes until then.
static void empty_ring(const struct connection *connection)
{
    size_t page = (size_t)getpagesize();
    madvise((char *)connection->channel + page, CHANNEL_RING_SIZE - page, MADV_REMOVE);
}

void connection_stand_by(struct connection *connection)
{
    empty_ring(connection);
    connection->recording = recording_create(NULL);
    connection->is_open = false;
    connection->channel->request = ++connection->request;
    connection->channel->board.cause = BOARD_CAUSE_NONE;
    connection->channel->first_frame = CHANNEL_STANDING_BY;
}

void connection_retire(struct connection *connection)
{
    recording_destroy(connection_cancel(connection));
    close(connection->socket);
    connection->socket = -1;
    empty_ring(connection);
}

void connection_destroy(struct connection *connection)
{
    recording_destroy(connection_cancel(connection));
    munmap(connection->channel, sizeof(*connection->channel));
    if (connection->socket >= 0)
        close(connection->socket);
    free(connection);
}

// Returns how many times the hooks said that they are blocked.
static size_t read_wakes(struct connection *connection)
{
    char wakes[WAKE_LIMIT];
    ssize_t count = read(connection->socket, wakes, sizeof(wakes));
    connection->has_hung_up |= !count || (count < 0 && errno != EAGAIN && errno != EINTR);
    size_t blocked = 0;
    for (ssize_t i = 0; i < count; i++)
        blocked += wakes[i] == CHANNEL_FULL;
    return blocked;
}

static bool read_piece(struct connection *connection, struct error *error)
{
    struct channel *channel = connection->channel;
    if (!connection->is_open) {
        if (channel->opened != connection->request)
            return true;
        channel->consumed = connection->consumed = channel->start;
        connection->is_open = true;
    }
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
    // A pipe takes no answer, and its process watches the count instead.
    for (; blocked; blocked--) {
        connection->channel->answers++;
        send(connection->socket, "", 1, MSG_NOSIGNAL);
    }
    return served;
}

bool connection_is_over(const struct connection *connection)
{
    return connection->has_hung_up && !connection->is_behind;
}

bool connection_is_mapped_in(const struct connection *connection, pid_t process)
{
    char path[32], inode[32], line[256];
    (void)snprintf(path, sizeof(path), "/proc/%d/maps", process);
    (void)snprintf(inode, sizeof(inode), " %ju ", (uintmax_t)connection->memory_inode);
    FILE *maps = fopen(path, "re");
    bool is_mapped = false;
    while (maps && !is_mapped && fgets(line, sizeof(line), maps))
        is_mapped = strstr(line, MEMORY_NAME) && strstr(line, inode);
    if (maps)
        (void)fclose(maps);
    return is_mapped;
}

const char *connection_note_cut(const struct connection *connection, struct recording *recording)
{
    static const char cut[] =
        "The program closed Drawscope's socket, so its later calls could not be recorded.";
    // Both exit and exec drop a process's mappings before its descriptors.
    if (!connection_is_mapped_in(connection, connection->process))
        return NULL;
    if (recording && recording->writer)
        writer_add_incomplete(recording->writer, cut);
    return cut;
}
