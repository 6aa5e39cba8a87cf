#include "rig.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

static struct rig *present;
static uint8_t *marks;

uint32_t *rig_load(const char *name, size_t *count)
{
    enum {
        MOST_WORDS = 1 << 17
    };
    char path[4096];
    (void)snprintf(path, sizeof(path), "%s/%s.spv", SHADER_FOLDER, name);
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    uint32_t *words = memory_resize(NULL, MOST_WORDS * sizeof(*words));
    *count = fread(words, sizeof(*words), MOST_WORDS, file);
    (void)fclose(file);
    return memory_resize(words, *count * sizeof(*words));
}

SpvExecutionModel rig_stage(const char *name)
{
    static const char *const endings[] = {".vert", ".tesc", ".tese", ".geom", ".frag"};
    SpvExecutionModel stage = 0;
    while (stage < ARRAY_COUNT(endings) && !strstr(name, endings[stage]))
        stage++;
    return stage;
}

static bool give_buffer(void *context, const struct machine_binding *binding,
                        struct machine_buffer *buffer, struct error *error)
{
    struct rig *rig = context;
    uint32_t index = binding->variable->storage == SpvStorageClassPushConstant
                         ? RIG_BINDINGS - 1
                         : binding->variable->binding + binding->element;
    if (index >= RIG_BINDINGS)
        return FAIL(error, ERROR_NO_SUCH_RESOURCE, "no buffer for %s", binding->name);
    *buffer = (struct machine_buffer){
        (uint8_t *)&rig->buffers[index],
        rig->sizes[index] ? rig->sizes[index] : sizeof(rig->buffers[index]),
    };
    return true;
}

static bool give_image(void *context, const struct machine_binding *binding,
                       struct machine_image *image, struct error *error)
{
    struct rig *rig = context;
    *image = rig->images[(binding->variable->binding + binding->element) % RIG_BINDINGS];
    (void)error;
    return true;
}

static bool give_range(void *context, uint64_t address, struct machine_buffer *buffer,
                       uint64_t *start, struct error *error)
{
    struct rig *rig = context;
    uint64_t size = sizeof(rig->buffers[0]), index = (address - RIG_ADDRESS) / size;
    if (index < RIG_BINDINGS) {
        *buffer = (struct machine_buffer){(uint8_t *)&rig->buffers[index], size};
        *start = RIG_ADDRESS + index * size;
    }
    (void)error;
    return true;
}

struct machine_host rig_host(struct rig *rig)
{
    struct machine_host host = rig->options.host;
    host.context = rig;
    host.buffer = give_buffer;
    host.image = give_image;
    host.address = give_range;
    return host;
}

static struct image *fetch(void *context, struct sampling_slice slice, struct error *error)
{
    (void)slice, (void)error;
    return context;
}

struct sampling_texture rig_texture(struct image *picture)
{
    struct sampling_texture texture = {
        .width = picture->width,
        .height = picture->height,
        .depth = 1,
        .layers = 1,
        .levels = 1,
        .samples = 1,
        .encoding = picture->storage == IMAGE_BYTES ? SAMPLING_UNORM
                    : image_is_integer(picture)     ? SAMPLING_UNSIGNED
                                                    : SAMPLING_FLOAT,
        .fetch = fetch,
        .context = picture,
    };
    memset(texture.bits, picture->storage == IMAGE_BYTES ? 8 : 32, picture->channels);
    return texture;
}

int rig_close(void **state)
{
    (void)state;
    if (present) {
        machine_destroy(present->machine);
        module_destroy(present->module);
    }
    free(present);
    free(marks);
    present = NULL;
    marks = NULL;
    return 0;
}

struct rig *rig_fresh(void)
{
    rig_close(NULL);
    return present = memory_allocate(sizeof(*present));
}

void rig_open(struct rig *rig, const char *name)
{
    struct module_options decoding = rig->decoding;
    uint32_t *words = rig_load(name, &decoding.count);
    struct module_specialization variant = {0, rig->variant};
    decoding.words = words;
    decoding.stage = rig_stage(name);
    if (!decoding.specializations) {
        decoding.specializations = &variant;
        decoding.specialization_count = 1;
    }
    rig->module = module_create(&decoding, &rig->error);
    free(words);
    rig->options.host = rig_host(rig);
    if (rig->module)
        rig->machine = machine_create(rig->module, &rig->options, &rig->error);
    if (!rig->machine)
        fail_msg("%s: %s", name, rig->error.message);
}

void rig_finish(struct rig *rig)
{
    if (machine_run(rig->machine, NULL, &rig->error) != MACHINE_FINISHED)
        fail_msg("%s", rig->error.message);
}

void rig_dispatch(struct rig *rig, uint32_t groups)
{
    for (uint32_t x = 0; x < groups; x++) {
        machine_begin(rig->machine, &(struct machine_group){.id = {x}, .count = {groups, 1, 1}});
        rig_finish(rig);
    }
}

const struct module_variable *rig_variable(const struct rig *rig, const char *name)
{
    for (uint32_t i = 0; i < rig->module->variable_count; i++) {
        const struct module_variable *variable = &rig->module->variables[i];
        if (!strcmp(variable->name, name) || !strcmp(variable->type->name, name))
            return variable;
    }
    fail_msg("no variable %s", name);
    abort();
}

void rig_write(struct rig *rig, uint32_t thread, const char *name, const void *cells)
{
    const struct module_variable *variable = rig_variable(rig, name);
    machine_write(rig->machine, thread, variable, 0, variable->type->cells, cells);
}

float rig_float(const struct rig *rig, uint32_t thread, const char *name, uint32_t cell)
{
    float value;
    assert_true(
        machine_read(rig->machine, thread, rig_variable(rig, name), cell, 1, (uint32_t *)&value));
    return value;
}

uint32_t rig_label(const struct rig *rig, const char *label)
{
    struct spirv_instruction each = {0};
    while (spirv_next(&rig->module->spirv, &each) && each.opcode != SpvOpSource)
        continue;
    char comment[64];
    (void)snprintf(comment, sizeof(comment), "// %s\n", label);
    const char *source = strstr((const char *)(each.words + 4), "#version");
    const char *found = source ? strstr(source, comment) : NULL;
    assert_non_null(found);
    uint32_t line = 1;
    while (source < found)
        line += *source++ == '\n';
    return line;
}

uint32_t rig_line(const struct rig *rig, uint32_t instruction)
{
    const struct spirv *spirv = &rig->module->spirv;
    const uint32_t *end = spirv->words + rig->module->instructions[instruction].word;
    uint32_t line = 0;
    for (struct spirv_instruction each = {0}; spirv_next(spirv, &each) && each.words < end;)
        if (each.opcode == SpvOpLine)
            line = each.words[2];
    return line;
}

const uint8_t *rig_marks(const struct rig *rig, const char *label)
{
    uint32_t line = rig_label(rig, label), first = 0;
    while (first < rig->module->instruction_count && rig_line(rig, first) != line)
        first++;
    assert_true(first < rig->module->instruction_count);
    free(marks);
    marks = memory_allocate(rig->module->instruction_count);
    marks[first] = true;
    return marks;
}
