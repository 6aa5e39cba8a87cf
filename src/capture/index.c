#include "capture/index.h"

#include <string.h>

#include "capture/file.h"

struct parser {
    struct reader reader;
    struct capture *capture;
    struct capture_file *file;
    struct error *error;
    bool is_past_limit; // the error then names it
};

static uint8_t take_code(struct reader *reader, uint8_t last)
{
    uint64_t number = reader_number(reader);
    reader->failed |= number > last;
    return reader->failed ? 0 : (uint8_t)number;
}

static uint64_t within(struct parser *parser, uint64_t count, uint64_t limit, const char *what)
{
    if (!format_check_limit(count, limit, what, parser->file->name, parser->error))
        parser->is_past_limit = parser->reader.failed = true;
    return parser->reader.failed ? 0 : count;
}

static uint64_t take_count(struct parser *parser, uint64_t limit, const char *what)
{
    return within(parser, reader_number(&parser->reader), limit, what);
}

static const char *take_string(struct parser *parser, size_t size)
{
    struct reader *reader = &parser->reader;
    const char *text = reader_take(reader, size);
    reader->failed |= text && memchr(text, 0, size);
    return reader->failed ? "" : arena_copy(&parser->file->arena, text, size);
}

static const char *take_name(struct parser *parser)
{
    return take_string(parser, take_count(parser, FORMAT_NAME_LIMIT, "bytes in a name"));
}

static const char *take_text(struct parser *parser)
{
    return take_string(parser, take_count(parser, FORMAT_TEXT_LIMIT, "bytes in a text"));
}

// Returns the size of the content stream.
static uint64_t take_chunks(struct parser *parser)
{
    struct reader *reader = &parser->reader;
    struct capture_file *file = parser->file;
    uint64_t offset = sizeof(file->header), content_bytes = 0;
    for (uint64_t i = 0; i < file->totals.chunks && !reader->failed; i++) {
        struct chunk chunk = {.offset = offset, .stream = take_code(reader, STREAM_COUNT - 1)};
        bool is_content = chunk.stream == STREAM_CONTENTS;
        chunk.stored_size =
            (uint32_t)take_count(parser, FORMAT_CHUNK_SIZE_LIMIT, "bytes in a chunk");
        chunk.size = (uint32_t)take_count(
            parser, is_content ? FORMAT_CHUNK_SIZE : FORMAT_CHUNK_SIZE_LIMIT, "bytes in a chunk");
        const void *checksum = reader_take(reader, sizeof(chunk.checksum));
        if (checksum)
            memcpy(&chunk.checksum, checksum, sizeof(chunk.checksum));
        offset += chunk.stored_size;
        reader->failed |= !chunk.stored_size || !chunk.size;
        if (is_content) {
            // Contents are found by division, so only the last chunk may be short.
            reader->failed |= content_bytes % FORMAT_CHUNK_SIZE != 0;
            content_bytes += chunk.size;
            VECTOR_PUSH(&file->content_chunks, chunk);
        } else {
            file->totals.call_bytes += chunk.size;
            VECTOR_PUSH(&file->call_chunks, chunk);
        }
    }
    // With no gaps, the checksums cover every byte.
    reader->failed |= offset != file->header.index_offset;
    return content_bytes;
}

static void take_contents(struct parser *parser, uint64_t stream_size)
{
    struct reader *reader = &parser->reader;
    uint64_t offset = 0;
    for (uint64_t i = 0; i < parser->file->totals.contents && !reader->failed; i++) {
        uint64_t entry = reader_number(reader);
        uint64_t size = within(parser, entry >> 1, FORMAT_BYTES_LIMIT, "bytes in a block of data");
        VECTOR_PUSH(&parser->file->contents,
                    (struct content){offset, size, .ends_in_nul = entry & 1});
        offset += size;
        reader->failed |= size < FORMAT_CONTENT_THRESHOLD || offset > stream_size;
    }
    reader->failed |= offset != stream_size;
}

static struct signature take_signature(struct parser *parser)
{
    struct signature signature = {.name = take_name(parser)};
    signature.role = take_code(&parser->reader, UINT8_MAX);
    signature.parameter_count =
        (uint8_t)take_count(parser, CALL_ARGUMENT_LIMIT, "arguments in a call");
    struct parameter *parameters =
        arena_allocate(&parser->file->arena, signature.parameter_count * sizeof(*parameters));
    for (unsigned i = 0; i < signature.parameter_count; i++) {
        parameters[i].name = take_name(parser);
        parameters[i].group = take_name(parser);
        parameters[i].type = take_code(&parser->reader, UINT8_MAX);
        parameters[i].flags = take_code(&parser->reader, UINT8_MAX);
    }
    signature.parameters = parameters;
    parser->reader.failed |= !format_signature_is_valid(&signature);
    return signature;
}

static void take_notes(struct parser *parser)
{
    for (uint64_t left = take_count(parser, FORMAT_NOTE_LIMIT, "properties"); left; left--) {
        struct capture_property property = {.key = take_text(parser)};
        property.value = take_text(parser);
        VECTOR_PUSH(&parser->capture->properties, property);
    }
    for (uint64_t left = take_count(parser, FORMAT_NOTE_LIMIT, "reasons for being incomplete");
         left; left--)
        VECTOR_PUSH(&parser->capture->incomplete, take_text(parser));
}

static bool take_index(struct parser *parser)
{
    struct reader *reader = &parser->reader;
    struct capture_file *file = parser->file;
    file->totals.calls = reader_number(reader);
    file->totals.arguments = reader_number(reader);
    file->totals.chunks = reader_number(reader);
    if (!format_check_totals(&file->totals, file->name, parser->error))
        return false;
    uint64_t content_bytes = take_chunks(parser);
    file->totals.contents = reader_number(reader);
    if (!format_check_totals(&file->totals, file->name, parser->error))
        return false;
    take_contents(parser, content_bytes);
    for (uint64_t left = take_count(parser, FORMAT_SIGNATURE_LIMIT, "signatures");
         left && !reader->failed; left--)
        VECTOR_PUSH(&parser->capture->signatures, take_signature(parser));
    take_notes(parser);
    if (!reader->failed &&
        within(parser, reader->left, FORMAT_STACKS_SIZE_LIMIT, "bytes of call stacks"))
        stacks_read(&parser->capture->stacks, reader, &file->arena);
    return !parser->is_past_limit && ((!reader->failed && !reader->left) ||
                                      file_damaged(file, "its index is malformed", parser->error));
}

bool index_read(struct capture *capture, struct error *error)
{
    struct capture_file *file = capture->file;
    const struct format_header *header = &file->header;
    if (header->index_offset >= header->file_size)
        return file_damaged(file, "its index lies outside it", error);
    uint64_t stored_size = header->file_size - header->index_offset;
    if (MAXIMUM(stored_size, header->index_size) > FORMAT_INDEX_SIZE_LIMIT)
        return FAIL(error, ERROR_LIMIT,
                    "%s has an index of more than %d MiB, which no capture needs. Make a new "
                    "capture.",
                    file->name, FORMAT_INDEX_SIZE_LIMIT >> 20);

    struct chunk chunk = {
        .offset = header->index_offset,
        .checksum = header->index_checksum,
        .stored_size = (uint32_t)stored_size,
        .size = header->index_size,
    };
    uint8_t *index = malloc(chunk.size + 1);
    struct parser parser = {{index, chunk.size, false}, capture, file, error, false};
    bool read = index ? file_read_chunk(file, &chunk, index, error) && take_index(&parser)
                      : file_lacks_memory(file, chunk.size, error);
    free(index);
    return read;
}
