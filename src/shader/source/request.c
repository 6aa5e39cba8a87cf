#include "shader/source/request.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/arena.h"

static void put_text(struct bytes *out, const char *text)
{
    size_t size = text ? strlen(text) + 1 : 0;
    bytes_append_number(out, size);
    if (text)
        bytes_append(out, text, size);
}

static const char *take_text(struct reader *reader)
{
    uint64_t size = reader_number(reader);
    return size ? reader_take(reader, size) : NULL;
}

static void encode_translation(const struct translation_request *request, struct bytes *out)
{
    const struct translation_hlsl *hlsl = &request->hlsl;
    bytes_append_number(out, request->size);
    bytes_append(out, request->bytecode, request->size);
    put_text(out, request->disassembly);
    put_text(out, hlsl->entry);
    put_text(out, hlsl->defines);
    bytes_append_number(out, hlsl->is_row_major);
    bytes_append_number(out, hlsl->file_count);
    for (size_t i = 0; i < hlsl->file_count; i++) {
        put_text(out, hlsl->files[i].name);
        put_text(out, hlsl->files[i].text);
    }
}

static void decode_translation(struct reader *reader, struct arena *arena,
                               struct translation_request *request)
{
    struct translation_hlsl *hlsl = &request->hlsl;
    request->size = reader_number(reader);
    const void *unaligned = reader_take(reader, request->size);
    request->bytecode = unaligned ? arena_copy(arena, unaligned, request->size) : NULL;
    request->disassembly = take_text(reader);
    hlsl->entry = take_text(reader);
    hlsl->defines = take_text(reader);
    hlsl->is_row_major = reader_number(reader);
    hlsl->file_count = reader_number(reader);
    reader->failed |= hlsl->file_count > TRANSLATION_FILE_LIMIT;
    struct translation_file *files = arena_allocate(arena, TRANSLATION_FILE_LIMIT * sizeof(*files));
    for (size_t i = 0; !reader->failed && i < hlsl->file_count; i++) {
        files[i].name = take_text(reader);
        files[i].text = take_text(reader);
    }
    hlsl->files = files;
}

void request_encode(const struct source_request *request, struct bytes *out)
{
    bytes_append_number(out, request->stage);
    bytes_append_number(out, request->is_es);
    bytes_append_number(out, request->shader_count);
    bytes_append_number(out, request->constant_count);
    put_text(out, request->extensions);
    for (size_t i = 0; i < request->shader_count; i++)
        put_text(out, request->shaders[i]);
    for (size_t i = 0; i < request->constant_count; i++) {
        put_text(out, request->constants[i].name);
        bytes_append_number(out, (uint32_t)request->constants[i].value);
    }
    if (request->direct3d.bytecode)
        encode_translation(&request->direct3d, out);
}

bool request_decode(const struct bytes *bytes, struct arena *arena, struct source_request *request)
{
    struct reader reader = {bytes->data, bytes->size, false};
    request->stage = (SpvExecutionModel)reader_number(&reader);
    request->is_es = reader_number(&reader);
    request->shader_count = reader_number(&reader);
    request->constant_count = reader_number(&reader);
    request->extensions = take_text(&reader);
    if (request->shader_count > SOURCE_SHADER_LIMIT || request->constant_count > reader.left)
        return false;
    const char **shaders = arena_allocate(arena, request->shader_count * sizeof(*shaders));
    for (size_t i = 0; i < request->shader_count; i++)
        shaders[i] = take_text(&reader);
    struct source_constant *constants =
        arena_allocate(arena, request->constant_count * sizeof(*constants));
    for (size_t i = 0; i < request->constant_count; i++) {
        constants[i].name = take_text(&reader);
        constants[i].value = (int32_t)reader_number(&reader);
    }
    request->shaders = shaders;
    request->constants = constants;
    request->direct3d = (struct translation_request){0};
    if (reader.left)
        decode_translation(&reader, arena, &request->direct3d);
    return !reader.failed;
}

static bool send_all(int socket, const uint8_t *data, size_t size)
{
    for (ssize_t sent; size; data += sent, size -= (size_t)sent)
        if ((sent = TEMP_FAILURE_RETRY(send(socket, data, size, MSG_NOSIGNAL))) <= 0)
            return false;
    return true;
}

bool message_send(int socket, const struct bytes *message)
{
    uint32_t size = (uint32_t)message->size;
    return send_all(socket, (const uint8_t *)&size, sizeof(size)) &&
           send_all(socket, message->data, size);
}

static bool read_all(int socket, bool (*wait)(void *), void *context, uint8_t *data, size_t size)
{
    for (ssize_t got; size; data += got, size -= (size_t)got)
        if ((wait && !wait(context)) || (got = TEMP_FAILURE_RETRY(read(socket, data, size))) <= 0)
            return false;
    return true;
}

bool message_receive(int socket, bool (*wait)(void *context), void *context, struct bytes *message)
{
    uint32_t size;
    return read_all(socket, wait, context, (uint8_t *)&size, sizeof(size)) &&
           size >= sizeof(uint32_t) && size <= MESSAGE_SIZE_LIMIT &&
           read_all(socket, wait, context, bytes_extend(message, size), size);
}
