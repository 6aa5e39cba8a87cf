#include "capture/file.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#include "capture/disk.h"

enum {
    // What compresses this well is mostly one value, and comes back about as fast as a copy.
    PLAIN_RATIO = 16
};

bool file_damaged(const struct capture_file *file, const char *fault, struct error *error)
{
    return FAIL(error, ERROR_CAPTURE_DAMAGED,
                "%s is damaged or has been altered: %s. Copy it again, or make a new capture.",
                file->name, fault);
}

static bool cut_short(const struct capture_file *file, uint64_t size, uint64_t wanted,
                      struct error *error)
{
    return FAIL(error, ERROR_CAPTURE_TRUNCATED,
                "%s is cut short: it ends after %" PRIu64
                " bytes, and should have at least %" PRIu64
                ". Copy it again, or make a new capture.",
                file->name, size, wanted);
}

static bool read_failed(const struct capture_file *file, struct error *error)
{
    return FAIL(error, ERROR_IO, "Cannot read %s: %s.", file->name,
                errno ? strerror(errno) : "it shrank while it was open");
}

static bool not_a_capture(const struct capture_file *file, const char *why, struct error *error)
{
    return FAIL(error, ERROR_NOT_A_CAPTURE,
                "%s is not a Drawscope capture%s. Make one with `drawscope capture`.", file->name,
                why);
}

static bool read_header(struct capture_file *file, struct error *error)
{
    struct format_header *header = &file->header;
    struct stat status;
    if (file->descriptor < 0 || fstat(file->descriptor, &status))
        return read_failed(file, error);
    if (!S_ISREG(status.st_mode))
        return not_a_capture(
            file, S_ISDIR(status.st_mode) ? ": it is a folder" : ": it is not a plain file", error);
    uint64_t size = (uint64_t)status.st_size;
    if (!size)
        return not_a_capture(file, ": it is empty", error);
    if (!disk_read(file->descriptor, header, MINIMUM(size, sizeof(*header)), 0))
        return read_failed(file, error);
    if (memcmp(header->magic, FORMAT_MAGIC, MINIMUM(size, sizeof(header->magic))) != 0)
        return not_a_capture(file, "", error);
    // Only the magic and the version are sure to mean the same in a newer format.
    if (header->version > FORMAT_VERSION)
        return FAIL(error, ERROR_CAPTURE_TOO_NEW,
                    "%s has format version %" PRIu32 ", and this Drawscope reads up to version %d. "
                    "Open it with a newer Drawscope.",
                    file->name, header->version, FORMAT_VERSION);
    if (size < sizeof(*header))
        return cut_short(file, size, sizeof(*header), error);
    if (header->checksum != format_header_checksum(header) || !header->version)
        return file_damaged(file, "its header's checksum is wrong", error);
    if (size < header->file_size)
        return cut_short(file, size, header->file_size, error);
    return size == header->file_size || file_damaged(file, "there is data after its end", error);
}

struct capture_file *file_open(int descriptor, const char *name, struct error *error)
{
    struct capture_file *file = memory_allocate(sizeof(*file));
    file->name = arena_copy(&file->arena, name, strlen(name));
    file->decompressor = ZSTD_createDCtx();
    // Reads, unlike a mapping, fail gently if someone shortens the file.
    file->descriptor = fcntl(descriptor, F_DUPFD_CLOEXEC, 3);
    if (read_header(file, error))
        return file;
    file_close(file);
    return NULL;
}

void file_close(struct capture_file *file)
{
    if (!file)
        return;
    file->kept_count = 0;
    file_release_contents(file);
    file_release_cache(file);
    bytes_release(&file->stored);
    ZSTD_freeDCtx(file->decompressor);
    VECTOR_RELEASE(&file->loaded);
    VECTOR_RELEASE(&file->contents);
    VECTOR_RELEASE(&file->call_chunks);
    VECTOR_RELEASE(&file->content_chunks);
    arena_release(&file->arena);
    if (file->descriptor >= 0)
        close(file->descriptor);
    free(file);
}

bool file_check_chunk(struct capture_file *file, const struct chunk *chunk, struct error *error)
{
    file->stored.size = 0;
    uint8_t *stored = bytes_extend(&file->stored, chunk->stored_size);
    if (!disk_read(file->descriptor, stored, chunk->stored_size, chunk->offset))
        return read_failed(file, error);
    return XXH3_64bits(stored, chunk->stored_size) == chunk->checksum ||
           file_damaged(file, "a checksum is wrong", error);
}

bool file_lacks_memory(const struct capture_file *file, uint64_t size, struct error *error)
{
    return FAIL(error, ERROR_LIMIT,
                "There is not enough memory to read %s, which needs at least %" PRIu64
                " MiB more. Raise any limit on memory (`ulimit -v`), or capture fewer frames.",
                file->name, MAXIMUM(size >> 20, 1));
}

bool file_read_chunk(struct capture_file *file, const struct chunk *chunk, void *out,
                     struct error *error)
{
    if (!file->decompressor)
        return file_lacks_memory(file, 0, error);
    if (!file_check_chunk(file, chunk, error))
        return false;
    size_t size = ZSTD_decompressDCtx(file->decompressor, out, chunk->size, file->stored.data,
                                      file->stored.size);
    return size == chunk->size ||
           file_damaged(file, "a chunk does not decompress to its stated size", error);
}

static const uint8_t *cached_chunk(struct capture_file *file, size_t number, struct error *error)
{
    const struct chunk *chunk = &file->content_chunks.items[number];
    struct cached_chunk *cached = &file->cache[number % FILE_CACHED_CHUNKS];
    if (cached->chunk != chunk) {
        cached->data = memory_resize(cached->data, chunk->size);
        cached->chunk = file_read_chunk(file, chunk, cached->data, error) ? chunk : NULL;
    }
    return cached->chunk ? cached->data : NULL;
}

static bool read_content(struct capture_file *file, const struct content *content, uint8_t *out,
                         struct error *error)
{
    uint64_t done = 0;
    do {
        size_t number = (content->offset + done) / FORMAT_CHUNK_SIZE;
        size_t start = (content->offset + done) % FORMAT_CHUNK_SIZE;
        const struct chunk *chunk = &file->content_chunks.items[number];
        size_t piece = MINIMUM(content->size - done, chunk->size - start);
        if (piece == chunk->size) {
            if (!file_read_chunk(file, chunk, out + done, error))
                return false;
        } else {
            const uint8_t *whole = cached_chunk(file, number, error);
            if (!whole)
                return false;
            memcpy(out + done, whole + start, piece);
        }
        done += piece;
    } while (done < content->size);
    out[content->size] = 0;
    return content->ends_in_nul == !out[content->size - 1] ||
           file_damaged(file, "some data does not end as the index says", error);
}

const void *file_load_content(struct capture_file *file, struct content *content,
                              struct error *error)
{
    if (content->data)
        return content->data;
    uint8_t *data = malloc(content->size + 1);
    if (!(data ? read_content(file, content, data, error)
               : file_lacks_memory(file, content->size, error))) {
        free(data);
        return NULL;
    }
    content->data = data;
    VECTOR_PUSH(&file->loaded, content);
    return data;
}

static bool is_quick_to_load(const struct capture_file *file, const struct content *content)
{
    // A smaller one would have the rest of its chunk decompressed with it.
    if (content->size < FORMAT_CHUNK_SIZE)
        return false;
    uint64_t stored = 0, size = 0;
    size_t last = (content->offset + content->size - 1) / FORMAT_CHUNK_SIZE;
    for (size_t i = content->offset / FORMAT_CHUNK_SIZE; i <= last; i++) {
        stored += file->content_chunks.items[i].stored_size;
        size += file->content_chunks.items[i].size;
    }
    return stored < size / PLAIN_RATIO;
}

void file_keep_contents(struct capture_file *file, uint64_t budget)
{
    for (size_t i = file->kept_count; i < file->loaded.count; i++) {
        struct content *content = file->loaded.items[i];
        if (content->size > budget / 4 || file->kept_bytes + content->size > budget ||
            is_quick_to_load(file, content))
            continue;
        file->kept_bytes += content->size;
        file->loaded.items[i] = file->loaded.items[file->kept_count];
        file->loaded.items[file->kept_count++] = content;
    }
    file_release_contents(file);
}

void file_release_contents(struct capture_file *file)
{
    while (file->loaded.count > file->kept_count) {
        struct content *content = file->loaded.items[--file->loaded.count];
        free(content->data);
        content->data = NULL;
    }
}

void file_release_cache(struct capture_file *file)
{
    ARRAY_EACH(cached, file->cache) {
        free(cached->data);
        *cached = (struct cached_chunk){0};
    }
}
