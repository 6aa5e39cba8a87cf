// The capture file, and all that the tool and the replay make of one before a driver sees it. The
// first byte of an input says how the rest becomes a file.
#include <string.h>
#include <unistd.h>

#include "app/query.h"
#include "calls/record.h"
#include "capture/writer.h"
#include "forge.h"
#include "target.h"

enum form {
    FORM_RAW,
    FORM_RESEALED,
    FORM_PLAIN,
    FORM_MENDED, // and all after it
};

enum {
    SEED_CALLS = 12,
    SEED_DATA_LIMIT = 6000,
    // Larger arrays are as slow to print as they are long, and reach nothing new.
    PRINTED_LIMIT = 8192,
};

static void check_text(const char *text, size_t size)
{
    for (size_t i = 0; i < size; i++)
        REQUIRE(text[i] == '\n' || (uint8_t)text[i] >= ' ');
}

static void render(const struct query *query, void *result)
{
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    query_print_json(query, result, out);
    (void)fflush(out);
    json_decref(target_parse_json(text, size));
    size_t start = size;
    if (!query->picture)
        query->print(result, &(struct terminal){out, .width = 80});
    (void)fclose(out);
    check_text(text + start, size - start);
    free(text);
    struct bytes data = {0};
    if (query->binary)
        json_decref(query->binary(result, (struct query_page){1, 8}, &data));
    bytes_release(&data);
}

static void ask(struct document *document, const char *name, const struct options *options)
{
    const struct query *query = query_find(name);
    struct error error = {0};
    void *result = memory_allocate(query->result_size);
    if (query->run(document, options, result, &error))
        render(query, result);
    else
        target_check_error(&error);
    if (query->release)
        query->release(result);
    free(result);
}

// A structure whose one member is an array of others.
struct holder {
    void *items;
    uint64_t count;
};

static uint64_t count_held(const void *holder)
{
    return ((const struct holder *)holder)->count;
}

static struct shape holder_of(const struct shape *shape, struct member *member)
{
    static const uint8_t places[] = {0, SHAPE_END};
    *member = (struct member){{"items", shape->name, VALUE_RECORDS, PARAMETER_ARRAY},
                              shape,
                              count_held,
                              .size = shape->size,
                              .form = MEMBER_POINTER,
                              .origin = ORIGIN_PACKED};
    return (struct shape){"holder", member, places, places, 1, .size = sizeof(struct holder)};
}

static uint64_t keep_handle(struct copier *copier, const struct member *member, uint64_t value)
{
    (void)copier, (void)member;
    return value;
}

static void pass_handle(void *context, const struct member *member, uint64_t value)
{
    (void)context, (void)member, (void)value;
}

// What the decoder takes must be safe to walk, and must be taken again once it is encoded.
static void use_records(const struct shape *shape, const struct argument *argument)
{
    struct arena arena = {0};
    struct member member;
    struct shape holder = holder_of(shape, &member);
    const void *decoded = record_from_arguments(&holder, argument, &arena);
    if (decoded) {
        struct argument again;
        void *copy = shape_copy(&holder, decoded, &(struct copier){&arena, .convert = keep_handle});
        shape_visit(&holder, copy, pass_handle, NULL);
        record_to_arguments(&holder, copy, &again, &arena);
        REQUIRE(record_from_arguments(&holder, &again, &arena));
    }
    arena_release(&arena);
}

// Returns the size of its largest array that has a type.
static uint64_t use_call(struct capture *capture, const struct call *call)
{
    uint64_t largest = 0;
    for (unsigned i = 0; i < call->signature->parameter_count; i++) {
        const struct parameter *parameter = &call->signature->parameters[i];
        struct argument loaded = call->arguments[i];
        struct error error = {0};
        if (loaded.form < FORM_DATA)
            continue;
        largest = MAXIMUM(largest, parameter->type == VALUE_BYTES ? 0 : (uint64_t)loaded.size);
        if (!(loaded.value.data = capture_data(capture, &loaded, &error))) {
            target_check_error(&error);
            continue;
        }
        loaded.form = FORM_DATA;
        REQUIRE(!((const char *)loaded.value.data)[loaded.size]);
        const struct shape *shape =
            parameter->type == VALUE_RECORDS ? shape_named(parameter->group) : NULL;
        // Direct3D's have no layout here, and are only printed.
        if (shape && shape->size)
            use_records(shape, &loaded);
    }
    return largest;
}

static void use_document(struct document *document)
{
    struct capture *capture = document->capture;
    uint64_t largest = 0;
    VECTOR_EACH(call, &capture->prologue)
        use_call(capture, call);
    VECTOR_EACH(call, &capture->calls) {
        uint64_t size = use_call(capture, call);
        largest = MAXIMUM(largest, size);
    }
    capture_release_contents(capture);
    ask(document, "info", &(struct options){0});
    ask(document, "events", &(struct options){0});
    ask(document, "stack", &(struct options){.given[OPTION_EVENT] = true, .event = 1});
    ask(document, "image", &(struct options){.given[OPTION_STORED] = true, .output = "out.png"});
    if (largest <= PRINTED_LIMIT)
        ask(document, "trace", &(struct options){.grep = "("});
}

static bool capture_run(const uint8_t *data, size_t size)
{
    if (!size)
        return false;
    int descriptor = *data == FORM_RAW ? forge_file(data + 1, size - 1)
                     : *data == FORM_RESEALED
                         ? forge_reseal(data + 1, size - 1)
                         : forge_pack(data + 1, size - 1, *data >= FORM_MENDED);
    struct error error = {0};
    struct document *document =
        document_adopt(descriptor, "input", &(struct options){0}, false, NULL, &error);
    if (!document) {
        target_check_error(&error);
        return false;
    }
    use_document(document);
    document_close(document);
    return true;
}

struct seed {
    int descriptor;
    struct writer *writer;
};

static struct seed begin_seed(void)
{
    int descriptor = forge_file("", 0);
    return (struct seed){descriptor, writer_create(descriptor, "seed")};
}

static void end_seed(struct seed seed, enum form form, input_list *seeds)
{
    REQUIRE(writer_finish(seed.writer, &(struct error){0}));
    writer_destroy(seed.writer);
    struct bytes input = {0};
    *bytes_extend(&input, 1) = form;
    if (form >= FORM_PLAIN)
        forge_unpack(seed.descriptor, &input);
    struct bytes file = target_read(seed.descriptor);
    bytes_append(&input, file.data, form >= FORM_PLAIN ? 0 : file.size);
    bytes_release(&file);
    VECTOR_PUSH(seeds, input);
}

// A presented image is cut down to its first row, and other large data is left out.
static void copy_call(struct writer *writer, struct capture *capture, struct call call)
{
    struct error error;
    struct argument arguments[CALL_ARGUMENT_LIMIT];
    bool is_image = call.signature->role == ROLE_PRESENTED;
    for (unsigned i = 0; i < call.signature->parameter_count; i++) {
        arguments[i] = call.arguments[i];
        if (arguments[i].size > SEED_DATA_LIMIT && !is_image)
            return;
        if (arguments[i].form == FORM_CONTENT)
            arguments[i] = (struct argument){{.data = capture_data(capture, &arguments[i], &error)},
                                             arguments[i].size,
                                             FORM_DATA};
    }
    if (is_image) {
        arguments[PRESENTED_PIXELS].size =
            call.arguments[PRESENTED_PIXELS].size / call.arguments[PRESENTED_HEIGHT].value.u;
        arguments[PRESENTED_HEIGHT].value.u = 1;
    }
    call.arguments = arguments;
    REQUIRE(writer_add_call(writer, &call, &error));
}

static void add_notes(struct writer *writer, const struct capture *capture)
{
    VECTOR_EACH(property, &capture->properties)
        writer_set_property(writer, property->key,
                            strlen(property->value) < 80 ? property->value : "GL_A GL_B");
    writer_set_property(writer, "callstacks", "kept");
    writer_add_incomplete(writer, "Something.");
    struct stacks_builder *stacks = writer_stacks(writer);
    uint64_t frames[] = {
        stacks_add_frame(stacks, &(struct stack_frame){"draw", "a.c", "a", 7, 90, true}),
        stacks_add_frame(stacks, &(struct stack_frame){"", "", "b.so", 0, 4, false})};
    stacks_add_use(stacks, (struct event_stack){1, stacks_add_stack(stacks, frames, 2)});
}

static const struct call *call_at(const struct capture *capture, size_t index)
{
    size_t before = capture->prologue.count;
    return index < before ? &capture->prologue.items[index] : &capture->calls.items[index - before];
}

// Small inputs are quick, so each has only a stretch of the calls, which ends in a new kind of
// call.
static void add_stretches(struct capture *capture, input_list *seeds)
{
    size_t count = capture->prologue.count + capture->calls.count;
    bool *is_seen = memory_allocate(capture->signatures.count);
    for (size_t end = count; end; end--) {
        if (is_seen[call_at(capture, end - 1)->signature - capture->signatures.items])
            continue;
        struct seed seed = begin_seed();
        if (end == count)
            add_notes(seed.writer, capture);
        for (size_t i = end - MINIMUM(end, SEED_CALLS); i < end; i++) {
            is_seen[call_at(capture, i)->signature - capture->signatures.items] = true;
            copy_call(seed.writer, capture, *call_at(capture, i));
        }
        end_seed(seed, end == count ? FORM_MENDED : MINIMUM(seeds->count % 8, FORM_MENDED), seeds);
    }
    free(is_seen);
}

// One zeroed structure of each shape that has a layout.
static void add_shapes(input_list *seeds)
{
    for (size_t first = 0; first < shapes_by_name_count; first += SEED_CALLS) {
        struct seed seed = begin_seed();
        struct arena arena = {0};
        for (size_t i = first; i < MINIMUM(first + SEED_CALLS, shapes_by_name_count); i++) {
            if (!shapes_by_name[i]->size)
                continue;
            struct member *member = arena_allocate(&arena, sizeof(*member));
            struct shape holder = holder_of(shapes_by_name[i], member);
            struct signature signature = {"take", &member->parameter, 1, i % ROLE_PRESENTED};
            struct argument argument;
            record_to_arguments(&holder, &(struct holder){arena_allocate(&arena, member->size), 1},
                                &argument, &arena);
            struct call call = {arena_copy(&arena, &signature, sizeof(signature)), &argument,
                                .action = ACTION_DRAW};
            REQUIRE(writer_add_call(seed.writer, &call, &(struct error){0}));
        }
        end_seed(seed, FORM_MENDED, seeds);
        arena_release(&arena);
    }
}

static void capture_add_seeds(input_list *seeds)
{
    input_list files = {0};
    REQUIRE(target_add_files(&files, FUZZ_FOLDER "/../blackbox/captures", "*.dscap"));
    VECTOR_EACH(file, &files) {
        int descriptor = forge_file(file->data, file->size);
        struct capture *capture = capture_open(descriptor, "seed", &(struct error){0});
        close(descriptor);
        REQUIRE(capture);
        add_stretches(capture, seeds);
        capture_close(capture);
    }
    target_release_inputs(&files);
    add_shapes(seeds);
}

const struct target capture_target = {
    "capture",
    capture_add_seeds,
    capture_run,
    // NOLINTNEXTLINE(misc-misleading-bidirectional): the override is one of the words.
    .words = FORGE_SEPARATOR
    " pname ByPname InternalFormat EGLAttributes GLXAttributes ErrorCode frames first_frame "
    "VkWriteDescriptorSet VkSubmitInfo \x80\x40 \xff\xff\xff\xff\x0f "
    "\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01 \x1b[2J \xe2\x80\xae",
    .size_limit = 16 << 10,
    .short_runs = 1500,
};
