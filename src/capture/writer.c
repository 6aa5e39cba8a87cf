#include "capture/writer.h"

#include <string.h>
#include <unistd.h>
#include <xxhash.h>
#include <zstd.h>

#include "base/map.h"
#include "base/vector.h"
#include "calls/codec.h"
#include "capture/disk.h"
#include "capture/format.h"

enum {
    // The program waits whenever compression falls behind, so speed counts for most.
    COMPRESSION_LEVEL = 1
};

struct stored_content {
    XXH128_hash_t hash;
    uint64_t number;
};

struct stored_property {
    char *key, *value;
};

struct writer {
    int descriptor;
    const char *name;
    ZSTD_CCtx *compressor;
    struct bytes compressed;
    struct bytes streams[STREAM_COUNT]; // what is not yet in a chunk

    struct map signature_numbers; // by the signature's address
    struct map contents;          // by the low half of the hash
    struct arena arena;
    VECTOR(struct stored_property) properties;
    VECTOR(char *) incomplete;
    // The index's tables, already encoded.
    struct bytes signature_table, content_table, chunk_table;
    struct stacks_builder stacks;

    struct format_totals totals;
    struct writer_summary summary;
};

struct writer *writer_create(int descriptor, const char *name)
{
    struct writer *writer = memory_allocate(sizeof(*writer));
    writer->descriptor = descriptor;
    writer->name = name;
    writer->compressor = ZSTD_createCCtx();
    writer->summary.bytes = sizeof(struct format_header);
    return writer;
}

void writer_destroy(struct writer *writer)
{
    if (!writer)
        return;
    ZSTD_freeCCtx(writer->compressor);
    bytes_release(&writer->compressed);
    ARRAY_EACH(stream, writer->streams)
        bytes_release(stream);
    map_release(&writer->signature_numbers);
    map_release(&writer->contents);
    arena_release(&writer->arena);
    VECTOR_EACH(property, &writer->properties)
        free(property->value);
    VECTOR_RELEASE(&writer->properties);
    VECTOR_RELEASE(&writer->incomplete);
    bytes_release(&writer->signature_table);
    bytes_release(&writer->content_table);
    bytes_release(&writer->chunk_table);
    stacks_release_builder(&writer->stacks);
    free(writer);
}

static bool write_at(struct writer *writer, uint64_t offset, const void *data, size_t size,
                     struct error *error)
{
    return (lseek(writer->descriptor, (off_t)offset, SEEK_SET) >= 0 &&
            disk_write(writer->descriptor, data, size)) ||
           disk_write_failed(writer->name, error);
}

// Appends one zstd frame to the file, and leaves it in `writer->compressed`.
static bool write_compressed(struct writer *writer, const struct bytes *plain, struct error *error)
{
    struct bytes *out = &writer->compressed;
    size_t room = ZSTD_compressBound(plain->size);
    out->size = 0;
    size_t size = 0;
    if (writer->compressor)
        size = ZSTD_compressCCtx(writer->compressor, bytes_extend(out, room), room, plain->data,
                                 plain->size, COMPRESSION_LEVEL);
    if (!size || ZSTD_isError(size))
        return FAIL(error, ERROR_LIMIT, "There is not enough memory to compress %s.", writer->name);
    out->size = size;
    writer->summary.bytes += size;
    return write_at(writer, writer->summary.bytes - size, out->data, size, error);
}

static bool write_chunk(struct writer *writer, enum format_stream stream, struct error *error)
{
    struct bytes *plain = &writer->streams[stream];
    if (!plain->size)
        return true;
    if (!write_compressed(writer, plain, error))
        return false;
    uint64_t checksum = XXH3_64bits(writer->compressed.data, writer->compressed.size);
    bytes_append_number(&writer->chunk_table, stream);
    bytes_append_number(&writer->chunk_table, writer->compressed.size);
    bytes_append_number(&writer->chunk_table, plain->size);
    bytes_append(&writer->chunk_table, &checksum, sizeof(checksum));
    writer->totals.chunks++;
    plain->size = 0;
    return true;
}

static bool write_content(struct writer *writer, const uint8_t *data, uint64_t size,
                          struct error *error)
{
    struct bytes *stream = &writer->streams[STREAM_CONTENTS];
    bytes_append_number(&writer->content_table, size << 1 | !data[size - 1]);
    for (uint64_t done = 0; done < size;) {
        size_t piece = MINIMUM(size - done, FORMAT_CHUNK_SIZE - stream->size);
        bytes_append(stream, data + done, piece);
        done += piece;
        if (stream->size == FORMAT_CHUNK_SIZE && !write_chunk(writer, STREAM_CONTENTS, error))
            return false;
    }
    return true;
}

// Turns a FORM_DATA argument into FORM_CONTENT.
static bool store_apart(struct writer *writer, struct argument *argument, struct error *error)
{
    if (argument->size > FORMAT_BYTES_LIMIT)
        return FAIL(error, ERROR_LIMIT,
                    "The program passed more than 4 GiB of data in one piece, the most that a "
                    "capture can hold.");
    XXH128_hash_t hash = XXH3_128bits(argument->value.data, argument->size);
    struct stored_content *content = map_get(&writer->contents, hash.low64);
    if (!content || !XXH128_isEqual(content->hash, hash)) {
        content = arena_allocate(&writer->arena, sizeof(*content));
        *content = (struct stored_content){hash, writer->totals.contents++};
        map_set(&writer->contents, hash.low64, content);
        if (!write_content(writer, argument->value.data, argument->size, error))
            return false;
    }
    argument->form = FORM_CONTENT;
    argument->value.u = content->number;
    return true;
}

static void append_text(struct bytes *out, const char *text)
{
    bytes_append_number(out, strlen(text));
    bytes_append(out, text, strlen(text));
}

static bool number_signature(struct writer *writer, const struct signature *signature,
                             uint32_t *number)
{
    void *known = map_get(&writer->signature_numbers, (uintptr_t)signature);
    *number = (uint32_t)(known ? map_number_of(known) : writer->signature_numbers.count);
    if (known)
        return true;
    if (!format_signature_is_valid(signature) || *number == FORMAT_SIGNATURE_LIMIT)
        return false;
    map_set(&writer->signature_numbers, (uintptr_t)signature, map_number(*number));

    struct bytes *table = &writer->signature_table;
    append_text(table, signature->name);
    bytes_append_number(table, signature->role);
    bytes_append_number(table, signature->parameter_count);
    for (unsigned i = 0; i < signature->parameter_count; i++) {
        append_text(table, signature->parameters[i].name);
        append_text(table, signature->parameters[i].group);
        bytes_append_number(table, signature->parameters[i].type);
        bytes_append_number(table, signature->parameters[i].flags);
    }
    return true;
}

static bool refuse(const struct call *call, struct error *error)
{
    return FAIL(error, ERROR_CAPTURE_DAMAGED,
                "The record of a call to %s is malformed. The program may have written over "
                "Drawscope's memory; if it is sound, please report this.",
                call->signature->name);
}

bool writer_add_call(struct writer *writer, const struct call *call, struct error *error)
{
    struct argument arguments[CALL_ARGUMENT_LIMIT];
    struct call stored = *call;
    if (stored.flags & CALL_PROLOGUE)
        stored.flags |= CALL_HIDDEN;
    uint32_t signature;
    if (!number_signature(writer, call->signature, &signature) || !format_call_is_valid(&stored))
        return refuse(call, error);

    stored.arguments = arguments;
    for (unsigned i = 0; i < call->signature->parameter_count; i++) {
        arguments[i] = call->arguments[i];
        if (arguments[i].form == FORM_CONTENT)
            return refuse(call, error);
        if (arguments[i].form == FORM_DATA && arguments[i].size >= FORMAT_CONTENT_THRESHOLD &&
            !store_apart(writer, &arguments[i], error))
            return false;
    }

    enum format_stream stream = stored.flags & CALL_PROLOGUE ? STREAM_PROLOGUE : STREAM_FRAMES;
    struct bytes *out = &writer->streams[stream];
    size_t before = out->size;
    call_encode(&stored, signature, out);
    writer->totals.calls++;
    writer->totals.arguments += call->signature->parameter_count;
    writer->totals.call_bytes += out->size - before;
    if (!(stored.flags & CALL_HIDDEN)) {
        writer->summary.events++;
        writer->summary.actions[stored.action]++;
    }
    return out->size < FORMAT_CHUNK_SIZE ||
           (write_chunk(writer, stream, error) &&
            format_check_totals(&writer->totals, writer->name, error));
}

static struct stored_property *find_property(const struct writer *writer, const char *key)
{
    VECTOR_EACH(property, &writer->properties)
        if (!strncmp(property->key, key, FORMAT_TEXT_LIMIT))
            return property;
    return NULL;
}

static char *keep_text(struct writer *writer, const char *text)
{
    return arena_copy(&writer->arena, text, strnlen(text, FORMAT_TEXT_LIMIT));
}

void writer_set_property(struct writer *writer, const char *key, const char *value)
{
    if (!find_property(writer, key) && writer->properties.count < FORMAT_NOTE_LIMIT)
        VECTOR_PUSH(&writer->properties, (struct stored_property){keep_text(writer, key), NULL});
    struct stored_property *property = find_property(writer, key);
    if (property) {
        free(property->value);
        property->value = memory_copy(value, strnlen(value, FORMAT_TEXT_LIMIT));
    }
}

const char *writer_property(const struct writer *writer, const char *key)
{
    const struct stored_property *property = find_property(writer, key);
    return property ? property->value : "";
}

void writer_add_incomplete(struct writer *writer, const char *sentence)
{
    if (writer->incomplete.count == FORMAT_NOTE_LIMIT)
        return;
    VECTOR_EACH(known, &writer->incomplete)
        if (!strncmp(*known, sentence, FORMAT_TEXT_LIMIT))
            return;
    if (writer->incomplete.count == FORMAT_NOTE_LIMIT - 1)
        sentence = "More could not be recorded than can be listed here.";
    VECTOR_PUSH(&writer->incomplete, keep_text(writer, sentence));
    writer->summary.incomplete++;
}

struct stacks_builder *writer_stacks(struct writer *writer)
{
    return &writer->stacks;
}

static void append_table(struct bytes *index, uint64_t count, const struct bytes *table)
{
    bytes_append_number(index, count);
    bytes_append(index, table->data, table->size);
}

static bool encode_index(const struct writer *writer, struct bytes *index, struct error *error)
{
    bytes_append_number(index, writer->totals.calls);
    bytes_append_number(index, writer->totals.arguments);
    append_table(index, writer->totals.chunks, &writer->chunk_table);
    append_table(index, writer->totals.contents, &writer->content_table);
    append_table(index, writer->signature_numbers.count, &writer->signature_table);
    bytes_append_number(index, writer->properties.count);
    VECTOR_EACH(property, &writer->properties) {
        append_text(index, property->key);
        append_text(index, property->value);
    }
    bytes_append_number(index, writer->incomplete.count);
    VECTOR_EACH(sentence, &writer->incomplete)
        append_text(index, *sentence);
    size_t before = index->size;
    stacks_write(&writer->stacks, index);
    return format_check_limit(index->size - before, FORMAT_STACKS_SIZE_LIMIT,
                              "bytes of call stacks", writer->name, error) &&
           format_check_limit(index->size, FORMAT_INDEX_SIZE_LIMIT, "bytes of index", writer->name,
                              error);
}

bool writer_finish(struct writer *writer, struct error *error)
{
    for (enum format_stream stream = 0; stream < STREAM_COUNT; stream++)
        if (!write_chunk(writer, stream, error))
            return false;
    if (!format_check_totals(&writer->totals, writer->name, error))
        return false;

    struct bytes index = {0};
    if (!encode_index(writer, &index, error)) {
        bytes_release(&index);
        return false;
    }
    struct format_header header = {
        .magic = FORMAT_MAGIC,
        .version = FORMAT_VERSION,
        .index_size = (uint32_t)index.size,
        .index_offset = writer->summary.bytes,
    };
    bool written = write_compressed(writer, &index, error);
    bytes_release(&index);
    if (!written)
        return false;
    header.file_size = writer->summary.bytes;
    header.index_checksum = XXH3_64bits(writer->compressed.data, writer->compressed.size);
    header.checksum = format_header_checksum(&header);
    return write_at(writer, 0, &header, sizeof(header), error);
}

const struct writer_summary *writer_summary(const struct writer *writer)
{
    return &writer->summary;
}
