#include "hooks/stream.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include "base/memory.h"
#include "calls/channel.h"
#include "calls/codec.h"

// Programs count on getting the lowest descriptors, and some on `select` being able to take ours.
enum {
    LOWEST_DESCRIPTOR = 500
};

static struct sockaddr_un address = {.sun_family = AF_UNIX};

static bool wants_vulkan;
static unsigned serial;

static struct {
    bool tried, open;
    struct tether tether;
    struct channel *_Atomic channel;
    uint32_t request;
    uint64_t produced, woken_at;
    uint64_t frames, frames_before, frames_left;
} stream;

// Early, since a program may clear its environment before it draws.
__attribute__((constructor)) static void read_address(void)
{
    const char *name = getenv(CHANNEL_VARIABLE), *api = getenv(CHANNEL_API_VARIABLE);
    wants_vulkan = api && !strcmp(api, "vulkan");
    if (name)
        (void)snprintf(address.sun_path + 1, sizeof(address.sun_path) - 1, "%s", name);
}

static struct channel *receive_channel(int socket)
{
    char byte;
    union {
        struct cmsghdr header;
        char space[CMSG_SPACE(sizeof(int))];
    } control = {0};
    struct msghdr message = {
        .msg_iov = &(struct iovec){&byte, 1},
        .msg_iovlen = 1,
        .msg_control = &control,
        .msg_controllen = sizeof(control),
    };
    if (TEMP_FAILURE_RETRY(recvmsg(socket, &message, MSG_CMSG_CLOEXEC)) != 1 ||
        control.header.cmsg_type != SCM_RIGHTS)
        return NULL;
    int memory;
    memcpy(&memory, CMSG_DATA(&control.header), sizeof(memory));
    void *mapped =
        mmap(NULL, sizeof(struct channel), PROT_READ | PROT_WRITE, MAP_SHARED, memory, 0);
    close(memory);
    return mapped == MAP_FAILED ? NULL : mapped;
}

void stream_connect(bool program_asks)
{
    if (stream.tried)
        return;
    stream.tried = true;
    if (!address.sun_path[1])
        read_address(); // another library's constructor may draw before ours has run
    size_t name_length = strlen(address.sun_path + 1);
    int low = name_length ? socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0) : -1;
    if (low < 0)
        return;

    struct channel *channel;
    struct ucred peer;
    struct stat status;
    socklen_t peer_size = sizeof(peer);
    socklen_t size = (socklen_t)(offsetof(struct sockaddr_un, sun_path) + 1 + name_length);
    if (TEMP_FAILURE_RETRY(connect(low, (struct sockaddr *)&address, size)) != 0 ||
        getsockopt(low, SOL_SOCKET, SO_PEERCRED, &peer, &peer_size) != 0 || peer.uid != geteuid() ||
        fstat(low, &status) != 0 || !(channel = receive_channel(low))) {
        close(low);
        return;
    }
    if (channel->build == channel_build && channel->frame_end == FRAME_END_UNCHOSEN)
        channel->frame_end = program_asks ? FRAME_END_REQUEST : FRAME_END_PRESENT;
    int high = fcntl(low, F_DUPFD_CLOEXEC, LOWEST_DESCRIPTOR);
    if (high >= 0)
        close(low);
    stream.tether = (struct tether){high < 0 ? low : high, status.st_ino};
    stream.channel = channel;
}

struct channel *stream_channel(void)
{
    struct channel *channel = stream.channel;
    return channel && channel->build == channel_build ? channel : NULL;
}

struct tether stream_tether(void)
{
    return stream.tether;
}

enum frame_end stream_frame_end(void)
{
    return stream.channel ? stream.channel->frame_end : FRAME_END_PRESENT;
}

void stream_forget(void)
{
    if (stream.channel) {
        munmap(stream.channel, sizeof(*stream.channel));
        if (tether_is_ours(stream.tether))
            close(stream.tether.socket);
    }
    memset(&stream, 0, sizeof(stream));
}

bool stream_wants_vulkan(void)
{
    return wants_vulkan;
}

bool stream_wants_all_buffers(void)
{
    return stream.channel && stream.channel->all_buffers;
}

bool stream_wants_stacks(void)
{
    return stream_channel() && stream.channel->callstacks;
}

unsigned stream_serial(void)
{
    return serial;
}

static bool signal_tool(char byte)
{
    stream.woken_at = stream.produced;
    return tether_is_ours(stream.tether) &&
           TEMP_FAILURE_RETRY(send(stream.tether.socket, &byte, 1, MSG_NOSIGNAL)) == 1;
}

static void set_number(const char *key, uint64_t number)
{
    char text[24];
    (void)snprintf(text, sizeof(text), "%" PRIu64, number);
    stream_property(key, text);
}

bool stream_open(void)
{
    struct channel *channel = stream_channel();
    if (!channel)
        return false;
    uint64_t first = channel->first_frame;
    if (!first || first > stream.frames + 1 ||
        !atomic_compare_exchange_strong(&channel->first_frame, &first, 0))
        return false;
    uint32_t request = channel->request;
    if (request == stream.request)
        return false;
    // A cancelled capture may have left half a message behind.
    channel->start = channel->produced = stream.produced;
    channel->opened = stream.request = request;
    serial++;
    stream.open = signal_tool(CHANNEL_WAKE);
    stream.frames_before = stream.frames;
    stream.frames_left = channel->frame_count;
    set_number("first_frame", stream.frames + 1);
    stream_property("gaps", "program");
    if (channel->callstacks)
        stream_property("callstacks", "kept");
    return stream_is_open();
}

bool stream_is_open(void)
{
    return stream.channel && stream.open && stream.channel->cancelled < stream.request;
}

static void wait_for_room(void)
{
    char byte;
    stream.channel->produced = stream.produced;
    stream.open = signal_tool(CHANNEL_FULL) &&
                  TEMP_FAILURE_RETRY(recv(stream.tether.socket, &byte, 1, 0)) == 1;
}

static void put(const void *data, uint64_t size)
{
    while (size && stream_is_open()) {
        uint64_t room = CHANNEL_RING_SIZE - (stream.produced - stream.channel->consumed);
        uint64_t at = stream.produced % CHANNEL_RING_SIZE;
        uint64_t piece = MINIMUM(MINIMUM(size, room), CHANNEL_RING_SIZE - at);
        if (!piece) {
            wait_for_room();
            continue;
        }
        memcpy(stream.channel->ring + at, data, piece);
        stream.produced += piece;
        data = (const char *)data + piece;
        size -= piece;
    }
}

static void begin_message(enum message_kind kind, uint64_t size)
{
    uint8_t header[1 + BYTES_NUMBER_LIMIT] = {kind};
    put(header, (uint64_t)(bytes_put_number(header + 1, size) - header));
}

static void publish(void)
{
    if (!stream_is_open())
        return;
    atomic_store_explicit(&stream.channel->produced, stream.produced, memory_order_release);
    if (stream.produced - stream.woken_at >= CHANNEL_RING_SIZE / 2)
        stream.open = signal_tool(CHANNEL_WAKE);
}

void stream_call(const struct call *call)
{
    struct call_head head;
    call_encode_head(call, (uint32_t)(call->signature - channel_signatures), &head);
    begin_message(MESSAGE_CALL, head.size + head.data_size);
    put(head.bytes, head.size);
    for (unsigned i = 0; i < call->signature->parameter_count; i++)
        if (call->arguments[i].form == FORM_DATA)
            put(call->arguments[i].value.data, call->arguments[i].size);
    publish();
}

void stream_stack(uint32_t number, const void *places, size_t size)
{
    uint8_t head[BYTES_NUMBER_LIMIT];
    size_t head_size = (size_t)(bytes_put_number(head, number) - head);
    begin_message(MESSAGE_STACK, head_size + size);
    put(head, head_size);
    put(places, size);
}

void stream_property(const char *key, const char *value)
{
    value = value ? value : "";
    begin_message(MESSAGE_PROPERTY, strlen(key) + 1 + strlen(value));
    put(key, strlen(key) + 1);
    put(value, strlen(value));
    publish();
}

void stream_incomplete(const char *format, ...)
{
    char sentence[256];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(sentence, sizeof(sentence), format, arguments);
    va_end(arguments);
    begin_message(MESSAGE_INCOMPLETE, strlen(sentence));
    put(sentence, strlen(sentence));
    publish();
}

void stream_end_frame(void)
{
    stream.frames++;
    if (stream.channel)
        stream.channel->frames = stream.frames;
    if (!stream.open || --stream.frames_left)
        return;
    set_number("frames", stream.frames - stream.frames_before);
    begin_message(MESSAGE_END, 0);
    publish();
    if (stream_is_open())
        signal_tool(CHANNEL_WAKE);
    stream.open = false;
}
