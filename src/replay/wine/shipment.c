#include "replay/wine/shipment.h"

#include <string.h>

#include "calls/codec.h"
#include "capture/file.h"
#include "replay/d3d/link/link.h"
#include "replay/protocol.h"

enum {
    BLOCK_SIZE = 256 << 10
};

static void put_text(struct bytes *block, const char *text)
{
    bytes_append_number(block, strlen(text));
    bytes_append(block, text, strlen(text));
}

static void put_signature(struct bytes *block, const struct signature *signature)
{
    put_text(block, signature->name);
    bytes_append_number(block, signature->role);
    bytes_append_number(block, signature->parameter_count);
    for (unsigned i = 0; i < signature->parameter_count; i++) {
        put_text(block, signature->parameters[i].name);
        put_text(block, signature->parameters[i].group);
        bytes_append_number(block, signature->parameters[i].type);
        bytes_append_number(block, signature->parameters[i].flags);
    }
}

static void put_tables(struct bytes *block, const struct capture *capture)
{
    bytes_append_number(block, capture->signatures.count);
    VECTOR_EACH(signature, &capture->signatures)
        put_signature(block, signature);
    bytes_append_number(block, capture->properties.count);
    VECTOR_EACH(property, &capture->properties) {
        put_text(block, property->key);
        put_text(block, property->value);
    }
    bytes_append_number(block, capture->incomplete.count);
    VECTOR_EACH(reason, &capture->incomplete)
        put_text(block, *reason);
}

// Empties the block.
static bool send_block(int connection, struct bytes *block)
{
    uint64_t size = block->size;
    block->size = 0;
    return protocol_send(connection, &size, sizeof(size)) &&
           protocol_send(connection, block->data, size);
}

static bool send_calls(int connection, const struct capture *capture, const struct call *calls,
                       size_t count, struct bytes *block)
{
    for (size_t i = 0; i < count; i++) {
        call_encode(&calls[i], (uint32_t)(calls[i].signature - capture->signatures.items), block);
        if ((block->size >= BLOCK_SIZE || i + 1 == count) && !send_block(connection, block))
            return false;
    }
    return true;
}

bool shipment_send_opening(int connection, const struct capture *capture)
{
    struct link_opening opening = {.has_capture = capture != NULL};
    bool sent = protocol_send(connection, &opening, sizeof(opening));
    if (!sent || !capture)
        return sent;
    struct bytes block = {0};
    put_tables(&block, capture);
    sent =
        send_block(connection, &block) &&
        send_calls(connection, capture, capture->prologue.items, capture->prologue.count, &block) &&
        send_calls(connection, capture, capture->calls.items, capture->calls.count, &block) &&
        send_block(connection, &block);
    bytes_release(&block);
    return sent;
}

bool shipment_send_content(int connection, struct capture *capture, uint64_t content)
{
    if (!capture || content >= capture->file->contents.count)
        return false;
    struct argument argument = {.value.u = content, .form = FORM_CONTENT};
    struct error error = {0};
    const void *data = capture_data(capture, &argument, &error);
    bool sent = protocol_send(connection, &(uint64_t){error.code}, sizeof(uint64_t)) &&
                (data ? protocol_send(connection, data, capture->file->contents.items[content].size)
                      : protocol_send(connection, &error, sizeof(error)));
    capture_release_contents(capture);
    return sent;
}
