// capture/capture.h for the Windows program. The worker reads the file and has checked it, and
// decompresses each content when it is asked for.
#include <stdio.h>
#include <string.h>

#include "base/map.h"
#include "calls/codec.h"
#include "replay/d3d/link/connection.h"

enum {
    // Contents are dear to fetch, and each replay of a frame wants the same ones again.
    KEPT_BYTES = 128 << 20
};

struct capture_file {
    struct arena arena;
    struct map kept, loaded; // by number: contents that stay, and that go at the next release
    uint64_t kept_bytes;
};

static bool receive_block(struct bytes *block, struct reader *reader)
{
    uint64_t size;
    connection_receive(&size, sizeof(size));
    block->size = 0;
    connection_receive(bytes_extend(block, size + 1), size);
    *reader = (struct reader){.next = block->data, .left = size};
    return size;
}

static const char *take_text(struct reader *reader, struct arena *arena)
{
    uint64_t size = reader_number(reader);
    return arena_copy(arena, reader_take(reader, size), size);
}

static struct signature take_signature(struct reader *reader, struct arena *arena)
{
    struct signature signature = {.name = take_text(reader, arena)};
    signature.role = (uint8_t)reader_number(reader);
    signature.parameter_count = (uint8_t)reader_number(reader);
    struct parameter *parameters =
        arena_allocate(arena, signature.parameter_count * sizeof(*parameters));
    for (unsigned i = 0; i < signature.parameter_count; i++) {
        parameters[i].name = take_text(reader, arena);
        parameters[i].group = take_text(reader, arena);
        parameters[i].type = (uint8_t)reader_number(reader);
        parameters[i].flags = (uint8_t)reader_number(reader);
    }
    signature.parameters = parameters;
    return signature;
}

static void take_tables(struct reader *reader, struct capture *capture)
{
    struct arena *arena = &capture->file->arena;
    for (uint64_t left = reader_number(reader); left; left--)
        VECTOR_PUSH(&capture->signatures, take_signature(reader, arena));
    for (uint64_t left = reader_number(reader); left; left--) {
        struct capture_property property = {.key = take_text(reader, arena)};
        property.value = take_text(reader, arena);
        VECTOR_PUSH(&capture->properties, property);
    }
    for (uint64_t left = reader_number(reader); left; left--)
        VECTOR_PUSH(&capture->incomplete, take_text(reader, arena));
}

static void take_calls(struct reader *reader, struct capture *capture)
{
    struct argument arguments[CALL_ARGUMENT_LIMIT];
    struct call call = {.arguments = arguments};
    while (reader->left &&
           call_decode(reader, capture->signatures.items, capture->signatures.count, &call)) {
        struct call copy = call_copy(&call, &capture->file->arena);
        if (!(call.flags & CALL_HIDDEN))
            VECTOR_PUSH(&capture->events, capture->calls.count);
        if (call.flags & CALL_PROLOGUE)
            VECTOR_PUSH(&capture->prologue, copy);
        else
            VECTOR_PUSH(&capture->calls, copy);
    }
}

struct capture *connection_receive_capture(void)
{
    struct capture *capture = memory_allocate(sizeof(*capture));
    capture->file = memory_allocate(sizeof(*capture->file));
    struct bytes block = {0};
    struct reader reader;
    receive_block(&block, &reader);
    take_tables(&reader, capture);
    while (receive_block(&block, &reader))
        take_calls(&reader, capture);
    bytes_release(&block);
    return capture;
}

const char *capture_property(const struct capture *capture, const char *key)
{
    VECTOR_EACH(property, &capture->properties)
        if (!strcmp(property->key, key))
            return property->value;
    return "";
}

static bool fetch(uint64_t content, void *data, size_t size, struct error *error)
{
    connection_send(&(struct link_note){LINK_CONTENT, content}, sizeof(struct link_note));
    uint64_t failure;
    connection_receive(&failure, sizeof(failure));
    if (failure)
        connection_receive(error, sizeof(*error));
    else
        connection_receive(data, size);
    return !failure;
}

const void *capture_data(struct capture *capture, const struct argument *argument,
                         struct error *error)
{
    if (argument->form == FORM_DATA)
        return argument->value.data;
    if (argument->form != FORM_CONTENT) {
        error_set(error, ERROR_CAPTURE_DAMAGED,
                  "The capture is damaged or has been altered: a call lacks its data. Copy it "
                  "again, or make a new capture.");
        return NULL;
    }
    struct capture_file *file = capture->file;
    uint64_t content = argument->value.u, size = argument->size;
    char *data = map_get(&file->kept, content) ?: map_get(&file->loaded, content);
    if (data)
        return data;
    data = memory_try_large(size);
    if (!data)
        error_set(error, ERROR_LIMIT, "There is not enough memory to read the capture's data.");
    if (!data || !fetch(content, data, size, error)) {
        free(data);
        return NULL;
    }
    data[size] = 0;
    bool stays = size <= KEPT_BYTES - file->kept_bytes;
    file->kept_bytes += stays ? size : 0;
    map_set(stays ? &file->kept : &file->loaded, content, data);
    return data;
}

void capture_release_contents(struct capture *capture)
{
    MAP_EACH(entry, &capture->file->loaded)
        free(entry->value);
    map_release(&capture->file->loaded);
}
