// Reading a capture file. The file is untrusted; docs/capture-format.md describes it.
// A capture belongs to one thread at a time.
#pragma once

#include "base/error.h"
#include "base/vector.h"
#include "calls/call.h"
#include "capture/stacks.h"

struct capture_property {
    const char *key, *value;
};

// All is read-only, and lives until `capture_close`. FORM_DATA arguments are aligned and followed
// by a NUL, and VALUE_TEXTS data ends in one. Large data is FORM_CONTENT.
struct capture {
    VECTOR(struct signature) signatures; // those that the calls use
    VECTOR(struct call) prologue;
    VECTOR(struct call) calls; // the frames, hidden calls included
    VECTOR(size_t) events;     // for event id N, item N - 1 is its index in `calls`
    VECTOR(struct capture_property) properties;
    VECTOR(const char *) incomplete; // what could not be recorded, each sentence once
    struct capture_file *file;
    struct stacks stacks;
};

// Checks every checksum, and decodes the calls but not the contents. The descriptor stays the
// caller's, and may be closed at once. `name` is for messages.
struct capture *capture_open(int descriptor, const char *name, struct error *error);
void capture_close(struct capture *capture);

// "" if there is no such property.
const char *capture_property(const struct capture *capture, const char *key);

// The bytes of a FORM_DATA or FORM_CONTENT argument, aligned and followed by a NUL. Content is
// decompressed on first use and kept until `capture_release_contents`. NULL on failure.
const void *capture_data(struct capture *capture, const struct argument *argument,
                         struct error *error);
// Takes time in proportion to what it frees.
void capture_release_contents(struct capture *capture);
// The same for contents that will be wanted again: those that are slow to load stay until the
// capture is closed, while all such take no more than `budget` bytes, and each a quarter of that.
void capture_keep_contents(struct capture *capture, uint64_t budget);
// Frees what is kept to read neighbouring contents quickly, once many have been read.
void capture_release_cache(struct capture *capture);
