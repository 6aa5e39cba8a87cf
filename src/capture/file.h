// The bytes of an open capture file: its header, chunks and contents. Private to this folder.
#pragma once

#include <zstd.h>

#include "base/arena.h"
#include "base/bytes.h"
#include "base/vector.h"
#include "capture/format.h"

enum {
    // Contents share chunks, and neighbours are mostly read one after another.
    FILE_CACHED_CHUNKS = 16
};

struct chunk {
    uint64_t offset, checksum;
    uint32_t stored_size, size;
    enum format_stream stream;
};

struct content {
    uint64_t offset, size; // in the content stream
    bool ends_in_nul;
    uint8_t *data; // while it is loaded
};

struct capture_file {
    int descriptor;
    const char *name;
    struct arena arena; // all that lives as long as the capture
    struct format_header header;
    struct format_totals totals;
    VECTOR(struct chunk) call_chunks, content_chunks;
    VECTOR(struct content) contents;
    VECTOR(struct content *) loaded; // first those that are kept
    size_t kept_count;
    uint64_t kept_bytes;

    ZSTD_DCtx *decompressor;
    struct bytes stored;
    struct cached_chunk {
        const struct chunk *chunk;
        uint8_t *data;
    } cache[FILE_CACHED_CHUNKS];
};

// Reads and checks the header.
struct capture_file *file_open(int descriptor, const char *name, struct error *error);
void file_close(struct capture_file *file);

// These make the error for a file that breaks the format or does not fit, and return false.
bool file_damaged(const struct capture_file *file, const char *fault, struct error *error);
bool file_lacks_memory(const struct capture_file *file, uint64_t size, struct error *error);

bool file_check_chunk(struct capture_file *file, const struct chunk *chunk, struct error *error);
// Checks a chunk and decompresses it. `out` has room for `chunk->size`.
bool file_read_chunk(struct capture_file *file, const struct chunk *chunk, void *out,
                     struct error *error);

const void *file_load_content(struct capture_file *file, struct content *content,
                              struct error *error);
void file_keep_contents(struct capture_file *file, uint64_t budget);
void file_release_contents(struct capture_file *file);
void file_release_cache(struct capture_file *file);
