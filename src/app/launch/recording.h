// The messages of one process, on their way into a capture file. They are untrusted.
#pragma once

#include "app/launch/resolver.h"
#include "app/output.h"
#include "base/bytes.h"
#include "capture/writer.h"

struct recording {
    const char *name; // of the file
    struct output *output;
    int unnamed;           // the file instead, if there is no name
    struct writer *writer; // NULL until the first message
    struct bytes pending;  // the start of a message
    struct resolver resolver;
    bool has_ended; // MESSAGE_END came
};

// The name must outlive the recording. With NULL, the file is a temporary one that never has any.
struct recording *recording_create(const char *name);
// Leaves no file, unless it was saved.
void recording_destroy(struct recording *recording);

// Takes the next bytes of the stream, which may stop anywhere. It reads them only once, to copy.
bool recording_feed(struct recording *recording, const uint8_t *data, size_t size,
                    struct error *error);
// Puts the file in place, without any message that is not yet whole. There must be a writer.
bool recording_save(struct recording *recording, const char *program, struct error *error);

// These need a writer too. `other` may be NULL.
uint64_t recording_first_frame(const struct recording *recording);
uint64_t recording_actions(const struct recording *recording);
bool recording_has_more_work(const struct recording *recording, const struct recording *other);

// Makes the error for a stream that breaks the rules of calls/channel.h, and returns false.
bool recording_garbled(struct error *error);
