#include "hooks/stream.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "calls/channel.h"
#include "calls/codec.h"

static unsigned serial;

static struct {
    bool tried, open;
    struct tether tether;
    struct channel *_Atomic channel;
    uint32_t request;
    uint64_t produced, woken_at;
    uint64_t frames, frames_before, frames_left;
} stream;

void stream_connect(bool program_asks)
{
    if (stream.tried)
        return;
    stream.tried = true;
    struct channel *channel = tether_connect(&stream.tether);
    if (channel && channel->build == channel_build && channel->frame_end == FRAME_END_UNCHOSEN)
        channel->frame_end = program_asks ? FRAME_END_REQUEST : FRAME_END_PRESENT;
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
    if (stream.channel)
        tether_release(stream.tether, stream.channel);
    memset(&stream, 0, sizeof(stream));
}

bool stream_wants_vulkan(void)
{
    return !strcmp(tether_wanted_api(), "vulkan");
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

static bool wake_tool(void)
{
    stream.woken_at = stream.produced;
    return tether_wake(stream.tether);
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
    stream.open = wake_tool();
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
    stream.channel->produced = stream.woken_at = stream.produced;
    stream.open = tether_report_full(stream.tether, stream.channel);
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
        stream.open = wake_tool();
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
        wake_tool();
    stream.open = false;
}
