// What the writer and the reader of capture files agree on. See docs/capture-format.md.
#pragma once

#include "base/error.h"
#include "calls/call.h"

#define FORMAT_MAGIC "\211DSC\r\n\032\n"

enum {
    FORMAT_VERSION = 3, // each version only adds to the one before
    // Data of this size or more is kept apart from its call, and stored once.
    FORMAT_CONTENT_THRESHOLD = 4 << 10,
    // The content stream is cut at exactly this size, and call streams at the first call to pass
    // it.
    FORMAT_CHUNK_SIZE = 1 << 20,
};

enum format_limit {
    FORMAT_CHUNK_SIZE_LIMIT = 2 << 20,
    FORMAT_INDEX_SIZE_LIMIT = 128 << 20,
    FORMAT_CHUNK_LIMIT = 1 << 20,
    FORMAT_CALL_LIMIT = 20000000,
    FORMAT_ARGUMENT_LIMIT = 100000000,
    FORMAT_CONTENT_LIMIT = 10000000,
    FORMAT_SIGNATURE_LIMIT = 1 << 16,
    FORMAT_NOTE_LIMIT = 256, // properties, and apart from them the reasons for being incomplete
    FORMAT_TEXT_LIMIT = 64 << 10,
    FORMAT_NAME_LIMIT = 255,
    FORMAT_IMAGE_SIDE_LIMIT = 1 << 16,
    FORMAT_STACKS_SIZE_LIMIT = 32 << 20, // of the index; they take up to 16 times as much once read
};

// For one content, and for the two call streams together.
#define FORMAT_BYTES_LIMIT (UINT64_C(4) << 30)

// The start of the file. Every machine that we run on is little-endian, as the file is.
struct format_header {
    char magic[8];
    uint32_t version;
    uint32_t index_size; // once decompressed
    uint64_t index_offset;
    uint64_t file_size;
    uint64_t index_checksum;
    uint64_t checksum; // of the fields above
};
_Static_assert(sizeof(struct format_header) == 48, "the header has no padding");
_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "capture files are little-endian");

enum format_stream {
    STREAM_PROLOGUE,
    STREAM_FRAMES,
    STREAM_CONTENTS,
    STREAM_COUNT,
};

// How much a file's calls will take to hold in memory.
struct format_totals {
    uint64_t calls, arguments, call_bytes, contents, chunks;
};

uint64_t format_header_checksum(const struct format_header *header);

// Both fail with ERROR_LIMIT, naming the limit. `name` is for the message.
bool format_check_limit(uint64_t count, uint64_t limit, const char *what, const char *name,
                        struct error *error);
bool format_check_totals(const struct format_totals *totals, const char *name, struct error *error);

bool format_signature_is_valid(const struct signature *signature);
// Checks what the codec cannot know: flags, the end of a list of strings, and presented images.
bool format_call_is_valid(const struct call *call);
