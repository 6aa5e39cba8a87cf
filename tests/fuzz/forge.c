#include "forge.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
#include <xxhash.h>

#include "calls/codec.h"
#include "capture/disk.h"
#include "capture/file.h"
#include "capture/index.h"
#include "target.h"

enum {
    CONTENTS_LIMIT = 2 * FORMAT_CHUNK_SIZE + FORMAT_CHUNK_SIZE / 2,
    KEPT_CONTENTS = 256,
};

struct forgery {
    struct reader parts[FORGE_PART_COUNT];
    struct format_totals totals;
    struct bytes file, chunks;
};

int forge_file(const void *data, size_t size)
{
    int descriptor = memfd_create("forged", MFD_CLOEXEC);
    REQUIRE(descriptor >= 0 && disk_write(descriptor, data, size));
    return descriptor;
}

int forge_reseal(const void *data, size_t size)
{
    struct format_header *header = memory_copy(data, size);
    if (size >= sizeof(*header)) {
        size_t start = MINIMUM(header->index_offset, size);
        header->file_size = size;
        header->index_checksum = XXH3_64bits((const char *)header + start, size - start);
        header->checksum = format_header_checksum(header);
    }
    int descriptor = forge_file(header, size);
    free(header);
    return descriptor;
}

// Returns the size that it takes in the file.
static size_t store(struct bytes *file, const void *data, size_t size)
{
    static ZSTD_CCtx *compressor;
    compressor = compressor ?: ZSTD_createCCtx();
    size_t room = ZSTD_compressBound(size);
    size_t stored = ZSTD_compressCCtx(compressor, bytes_extend(file, room), room, data, size, -5);
    REQUIRE(!ZSTD_isError(stored));
    file->size -= room - stored;
    return stored;
}

static void add_chunk(struct forgery *forgery, enum format_stream stream, const void *data,
                      size_t size)
{
    if (!size)
        return;
    size_t stored = store(&forgery->file, data, size);
    uint64_t checksum = XXH3_64bits(forgery->file.data + forgery->file.size - stored, stored);
    bytes_append_number(&forgery->chunks, stream);
    bytes_append_number(&forgery->chunks, stored);
    bytes_append_number(&forgery->chunks, size);
    bytes_append(&forgery->chunks, &checksum, sizeof(checksum));
    forgery->totals.chunks++;
}

static void add_contents(struct forgery *forgery)
{
    struct reader table = forgery->parts[FORGE_TABLES], pattern = forgery->parts[FORGE_CONTENTS];
    struct bytes stream = {0};
    for (uint64_t left = reader_number(&table); left && !table.failed; left--) {
        uint64_t size = reader_number(&table) >> 1;
        if (size > CONTENTS_LIMIT - stream.size)
            break;
        uint8_t *content = memset(bytes_extend(&stream, size), 0, size);
        for (size_t at = 0; pattern.left && at < MINIMUM(size, 2 * FORMAT_CONTENT_THRESHOLD);
             at += pattern.left)
            memcpy(content + at, pattern.next, MINIMUM(pattern.left, size - at));
    }
    for (size_t at = 0; at < stream.size; at += FORMAT_CHUNK_SIZE)
        add_chunk(forgery, STREAM_CONTENTS, stream.data + at,
                  MINIMUM(stream.size - at, FORMAT_CHUNK_SIZE));
    bytes_release(&stream);
}

// A file of the chunks so far, to which more can still be added.
static int seal(struct forgery *forgery, struct reader noise)
{
    struct bytes index = {0}, *file = &forgery->file;
    bytes_append_number(&index, forgery->totals.calls);
    bytes_append_number(&index, forgery->totals.arguments);
    bytes_append_number(&index, forgery->totals.chunks);
    bytes_append(&index, forgery->chunks.data, forgery->chunks.size);
    for (size_t i = 0; i < MINIMUM(noise.left, index.size); i++)
        index.data[i] ^= noise.next[i];
    bytes_append(&index, forgery->parts[FORGE_TABLES].next, forgery->parts[FORGE_TABLES].left);
    struct format_header header = {FORMAT_MAGIC, FORMAT_VERSION, index.size,
                                   .index_offset = file->size};
    memcpy(file->data, &header, sizeof(header));
    store(file, index.data, index.size);
    int descriptor = forge_reseal(file->data, file->size);
    file->size = header.index_offset;
    bytes_release(&index);
    return descriptor;
}

// It has only what the index holds.
static struct capture *read_index(struct forgery *forgery)
{
    struct error error;
    int descriptor = seal(forgery, (struct reader){0});
    struct capture *capture = memory_allocate(sizeof(*capture));
    REQUIRE(capture->file = file_open(descriptor, "index", &error));
    close(descriptor);
    if (!index_read(capture, &error))
        capture->signatures.count = 0;
    return capture;
}

static void add_calls(struct forgery *forgery, const struct capture *index,
                      enum format_stream stream, bool mends)
{
    struct reader whole = forgery->parts[FORGE_PROLOGUE + stream], rest = whole;
    struct argument arguments[CALL_ARGUMENT_LIMIT];
    struct call call = {.arguments = arguments};
    struct bytes kept = {0};
    for (const uint8_t *start = rest.next;
         rest.left && call_decode(&rest, index->signatures.items, index->signatures.count, &call);
         start = rest.next) {
        if (mends && (!format_call_is_valid(&call) ||
                      !(call.flags & CALL_PROLOGUE) == (stream == STREAM_PROLOGUE)))
            continue;
        bytes_append(&kept, start, rest.next - start);
        forgery->totals.calls++;
        forgery->totals.arguments += call.signature->parameter_count;
    }
    add_chunk(forgery, stream, mends ? kept.data : whole.next, mends ? kept.size : whole.left);
    bytes_release(&kept);
}

int forge_pack(const uint8_t *plain, size_t size, bool mends)
{
    struct forgery forgery = {0};
    const uint8_t *end = plain + size;
    ARRAY_EACH(part, forgery.parts) {
        const uint8_t *cut = memmem(plain, end - plain, FORGE_SEPARATOR, strlen(FORGE_SEPARATOR));
        *part = (struct reader){plain, (cut ?: end) - plain, false};
        plain = cut ? cut + strlen(FORGE_SEPARATOR) : end;
    }
    bytes_extend(&forgery.file, sizeof(struct format_header));
    add_contents(&forgery);
    struct capture *index = read_index(&forgery);
    add_calls(&forgery, index, STREAM_PROLOGUE, mends);
    add_calls(&forgery, index, STREAM_FRAMES, mends);
    capture_close(index);
    int descriptor = seal(&forgery, forgery.parts[FORGE_NOISE]);
    bytes_release(&forgery.file);
    bytes_release(&forgery.chunks);
    return descriptor;
}

static void append_tables(struct capture_file *file, struct bytes *plain)
{
    const struct format_header *header = &file->header;
    struct chunk chunk = {header->index_offset, header->index_checksum,
                          header->file_size - header->index_offset, .size = header->index_size};
    uint8_t *index = memory_allocate(chunk.size);
    REQUIRE(file_read_chunk(file, &chunk, index, &(struct error){0}));
    struct reader reader = {index, chunk.size, false};
    // The totals, and then each chunk, begin with three numbers.
    for (uint64_t i = 0; i <= file->totals.chunks; i++) {
        for (int number = 0; number < 3; number++)
            reader_number(&reader);
        reader_take(&reader, i ? sizeof(chunk.checksum) : 0);
    }
    bytes_append(plain, reader.next, reader.left);
    free(index);
}

void forge_unpack(int descriptor, struct bytes *plain)
{
    struct error error;
    struct capture *capture = capture_open(descriptor, "seed", &error);
    REQUIRE(capture);
    struct capture_file *file = capture->file;
    append_tables(file, plain);
    for (enum format_stream stream = STREAM_PROLOGUE; stream <= STREAM_FRAMES; stream++) {
        bytes_print(plain, FORGE_SEPARATOR);
        VECTOR_EACH(chunk, &file->call_chunks)
            if (chunk->stream == stream)
                REQUIRE(file_read_chunk(file, chunk, bytes_extend(plain, chunk->size), &error));
    }
    bytes_print(plain, FORGE_SEPARATOR);
    if (file->contents.count)
        bytes_append(plain, file_load_content(file, file->contents.items, &error), KEPT_CONTENTS);
    bytes_print(plain, FORGE_SEPARATOR);
    capture_close(capture);
}
