#include "app/launch/recording.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "base/memory.h"
#include "calls/channel.h"
#include "calls/codec.h"
#include "capture/disk.h"

// A call is held whole while it is stored, and may have a few pieces of the largest size.
#define MESSAGE_SIZE_LIMIT (UINT64_C(8) << 30)

struct recording *recording_create(const char *name)
{
    struct recording *recording = memory_allocate(sizeof(*recording));
    recording->name = name;
    recording->unnamed = -1;
    return recording;
}

void recording_destroy(struct recording *recording)
{
    if (!recording)
        return;
    writer_destroy(recording->writer);
    output_destroy(recording->output);
    if (recording->unnamed >= 0)
        close(recording->unnamed);
    bytes_release(&recording->pending);
    resolver_release(&recording->resolver);
    free(recording);
}

bool recording_garbled(struct error *error)
{
    return FAIL(error, ERROR_CAPTURE_DAMAGED,
                "The record that came from the program is garbled. The program may have written "
                "over Drawscope's memory; if it is sound, please report this.");
}

static bool take_call(struct writer *writer, struct reader *payload, struct error *error)
{
    struct argument arguments[CALL_ARGUMENT_LIMIT];
    struct call call = {.arguments = arguments};
    if (!call_decode(payload, channel_signatures, channel_signature_count, &call) || payload->left)
        return recording_garbled(error);
    return writer_add_call(writer, &call, error);
}

static bool take_text(struct writer *writer, enum message_kind kind, const struct reader *payload,
                      struct error *error)
{
    char *text = memory_copy(payload->next, payload->left);
    size_t first_size = strlen(text);
    bool taken = true;
    if (kind == MESSAGE_INCOMPLETE)
        writer_add_incomplete(writer, text);
    else if (first_size < payload->left)
        writer_set_property(writer, text, text + first_size + 1);
    else
        taken = recording_garbled(error);
    free(text);
    return taken;
}

static bool begin_file(struct recording *recording, struct error *error)
{
    if (!recording->name && (recording->unnamed = output_create_unnamed(error)) >= 0)
        recording->writer = writer_create(recording->unnamed, "a capture in the temporary folder");
    if (recording->name && (recording->output = output_create(recording->name, error)))
        recording->writer = writer_create(recording->output->descriptor, recording->name);
    return recording->writer;
}

static bool take_message(struct recording *recording, enum message_kind kind,
                         struct reader *payload, struct error *error)
{
    if (!recording->writer && !begin_file(recording, error))
        return false;
    recording->has_ended = kind == MESSAGE_END;
    if (kind == MESSAGE_CALL)
        return take_call(recording->writer, payload, error);
    if (kind == MESSAGE_STACK)
        return resolver_take(&recording->resolver, payload, writer_stacks(recording->writer),
                             writer_summary(recording->writer)->events + 1) ||
               recording_garbled(error);
    return recording->has_ended || take_text(recording->writer, kind, payload, error);
}

bool recording_feed(struct recording *recording, const uint8_t *data, size_t size,
                    struct error *error)
{
    struct bytes *pending = &recording->pending;
    bytes_append(pending, data, size);
    size_t taken = 0;
    while (taken < pending->size && !recording->has_ended) {
        uint8_t kind = pending->data[taken];
        struct reader reader = {.next = pending->data + taken + 1,
                                .left = pending->size - taken - 1};
        bool size_is_whole = reader.left >= BYTES_NUMBER_LIMIT;
        struct reader payload = {.left = reader_number(&reader)};
        if (kind > MESSAGE_END || (reader.failed && size_is_whole) ||
            payload.left > MESSAGE_SIZE_LIMIT)
            return recording_garbled(error);
        payload.next = reader_take(&reader, payload.left);
        if (reader.failed)
            break;
        if (!take_message(recording, kind, &payload, error))
            return false;
        taken = pending->size - reader.left;
    }
    if (taken) {
        pending->size -= taken;
        memmove(pending->data, pending->data + taken, pending->size);
    }
    return true;
}

bool recording_save(struct recording *recording, const char *program, struct error *error)
{
    char created[32];
    time_t now = time(NULL);
    struct tm fields;
    (void)strftime(created, sizeof(created), "%FT%TZ", gmtime_r(&now, &fields));
    writer_set_property(recording->writer, "program", program);
    writer_set_property(recording->writer, "created", created);
    writer_set_property(recording->writer, "drawscope", DRAWSCOPE_VERSION);
    if (!recording->name)
        return writer_finish(recording->writer, error);
    // Some file systems admit to being full only when asked to sync.
    return writer_finish(recording->writer, error) &&
           (!fdatasync(recording->output->descriptor) ||
            disk_write_failed(recording->name, error)) &&
           output_commit(recording->output, error);
}

uint64_t recording_first_frame(const struct recording *recording)
{
    return strtoull(writer_property(recording->writer, "first_frame"), NULL, 10) ?: 1;
}

uint64_t recording_actions(const struct recording *recording)
{
    const struct writer_summary *summary = writer_summary(recording->writer);
    return summary->events - summary->actions[ACTION_NONE];
}

bool recording_has_more_work(const struct recording *recording, const struct recording *other)
{
    if (!other)
        return true;
    return recording_actions(recording) != recording_actions(other)
               ? recording_actions(recording) > recording_actions(other)
               : writer_summary(recording->writer)->events >= writer_summary(other->writer)->events;
}
