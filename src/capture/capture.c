#include "capture/capture.h"

#include <string.h>
#include <sys/mman.h>

#include "calls/codec.h"
#include "capture/file.h"
#include "capture/index.h"

static bool data_is_valid(const struct capture_file *file, const struct parameter *parameter,
                          const struct argument *argument)
{
    if (argument->form != FORM_CONTENT)
        return argument->size < FORMAT_CONTENT_THRESHOLD;
    if (argument->value.u >= file->contents.count)
        return false;
    const struct content *content = &file->contents.items[argument->value.u];
    return content->size == argument->size &&
           (parameter->type != VALUE_TEXTS || content->ends_in_nul);
}

static bool call_belongs(const struct capture_file *file, const struct call *call,
                         enum format_stream stream)
{
    for (unsigned i = 0; i < call->signature->parameter_count; i++)
        if (!data_is_valid(file, &call->signature->parameters[i], &call->arguments[i]))
            return false;
    bool in_prologue = call->flags & CALL_PROLOGUE;
    return in_prologue == (stream == STREAM_PROLOGUE) && format_call_is_valid(call);
}

// `left` is what the index promises and has not been seen yet, which bounds the memory taken.
static bool take_calls(struct capture *capture, struct reader *reader, enum format_stream stream,
                       struct format_totals *left)
{
    struct argument arguments[CALL_ARGUMENT_LIMIT];
    struct call call = {.arguments = arguments};
    while (reader->left) {
        if (!call_decode(reader, capture->signatures.items, capture->signatures.count, &call) ||
            !call_belongs(capture->file, &call, stream) || !left->calls ||
            left->arguments < call.signature->parameter_count)
            return false;
        left->calls--;
        left->arguments -= call.signature->parameter_count;

        struct call copy = call_copy(&call, &capture->file->arena);
        if (!(call.flags & CALL_HIDDEN))
            VECTOR_PUSH(&capture->events, capture->calls.count);
        if (stream == STREAM_PROLOGUE)
            VECTOR_PUSH(&capture->prologue, copy);
        else
            VECTOR_PUSH(&capture->calls, copy);
    }
    return true;
}

static bool read_calls(struct capture *capture, uint8_t *buffer, struct error *error)
{
    struct capture_file *file = capture->file;
    struct format_totals left = file->totals;
    VECTOR_EACH(chunk, &file->call_chunks) {
        if (!file_read_chunk(file, chunk, buffer, error))
            return false;
        struct reader reader = {.next = buffer, .left = chunk->size};
        if (!take_calls(capture, &reader, chunk->stream, &left))
            return file_damaged(file, "a call is malformed", error);
    }
    return (!left.calls && !left.arguments) || file_damaged(file, "calls are missing", error);
}

// A few kilobytes can decompress to as many calls as the limits allow. If those cannot fit, that is
// found here, and not by filling all the memory that there is.
static bool check_room(const struct capture_file *file, struct error *error)
{
    const struct format_totals *totals = &file->totals;
    uint64_t least = MAXIMUM(totals->call_bytes, totals->calls * sizeof(struct call) +
                                                     totals->arguments * sizeof(struct argument));
    void *trial = mmap(NULL, least + 1, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return trial != MAP_FAILED ? !munmap(trial, least + 1) : file_lacks_memory(file, least, error);
}

static bool read_chunks(struct capture *capture, struct error *error)
{
    if (!check_room(capture->file, error))
        return false;
    VECTOR_EACH(chunk, &capture->file->content_chunks)
        if (!file_check_chunk(capture->file, chunk, error))
            return false;
    size_t largest = 0;
    VECTOR_EACH(chunk, &capture->file->call_chunks)
        largest = MAXIMUM(largest, chunk->size);
    uint8_t *buffer = memory_resize(NULL, largest);
    bool read = read_calls(capture, buffer, error);
    free(buffer);
    return read;
}

struct capture *capture_open(int descriptor, const char *name, struct error *error)
{
    struct capture *capture = memory_allocate(sizeof(*capture));
    capture->file = file_open(descriptor, name, error);
    if (capture->file && index_read(capture, error) && read_chunks(capture, error))
        return capture;
    capture_close(capture);
    return NULL;
}

void capture_close(struct capture *capture)
{
    if (!capture)
        return;
    VECTOR_RELEASE(&capture->signatures);
    VECTOR_RELEASE(&capture->prologue);
    VECTOR_RELEASE(&capture->calls);
    VECTOR_RELEASE(&capture->events);
    VECTOR_RELEASE(&capture->properties);
    VECTOR_RELEASE(&capture->incomplete);
    stacks_release(&capture->stacks);
    file_close(capture->file);
    free(capture);
}

const char *capture_property(const struct capture *capture, const char *key)
{
    VECTOR_EACH(property, &capture->properties)
        if (!strcmp(property->key, key))
            return property->value;
    return "";
}

const void *capture_data(struct capture *capture, const struct argument *argument,
                         struct error *error)
{
    struct capture_file *file = capture->file;
    if (argument->form == FORM_DATA)
        return argument->value.data;
    if (argument->form == FORM_CONTENT && argument->value.u < file->contents.count)
        return file_load_content(file, &file->contents.items[argument->value.u], error);
    file_damaged(file, "a call lacks its data", error);
    return NULL;
}

void capture_keep_contents(struct capture *capture, uint64_t budget)
{
    file_keep_contents(capture->file, budget);
}

void capture_release_contents(struct capture *capture)
{
    file_release_contents(capture->file);
}

void capture_release_cache(struct capture *capture)
{
    file_release_cache(capture->file);
}
