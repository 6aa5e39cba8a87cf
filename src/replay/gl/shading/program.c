// The uniforms, blocks, subroutines and outputs of a stage's program.
#include <stdio.h>
#include <string.h>

#include "gl/buffer.h"
#include "gl/uniform.h"
#include "replay/gl/names.h"
#include "replay/gl/reflection.h"
#include "replay/gl/sampling.h"
#include "replay/gl/shading/parts.h"
#include "shader/machine/module.h"

enum {
    NAME_SIZE = 1024,
    INDEX_ROOM = 16,
};

struct describer {
    struct context *context;
    struct object *object;
    GLuint program;
    struct answer *answer;
};

// Takes "[0]" off the end of a name, and says whether it was there.
static bool strip_index(char *name)
{
    size_t length = strlen(name);
    bool has_index = length > 3 && !strcmp(name + length - 3, "[0]");
    if (has_index)
        name[length - 3] = 0;
    return has_index;
}

static void add_element(const struct describer *describer, const struct reflected_uniform *uniform,
                        const char *name, GLint location)
{
    const struct uniform_type *type = uniform_type_find(uniform->type);
    struct shading_binding binding = {SHADING_VALUE, .number = (uint32_t)location};
    uint64_t numbers[16] = {0};
    command_execute(type->get, (struct argument[]){{.value.u = describer->program},
                                                   {.value.i = location},
                                                   {.value.data = numbers}});
    GLuint unit = (GLuint)value_at(VALUE_U32, numbers, 0).u;
    // SPIR-V finds a texture or an image by its unit, which may be the value at a location.
    struct shading_binding handle = {.number = unit};
    if (sampling_target(uniform->type))
        views_add_texture(describer->context, unit, sampling_target(uniform->type), handle, name,
                          describer->answer);
    else if (reflection_is_image(uniform))
        views_add_image(describer->context, unit,
                        (struct shading_binding){.set = 1, .number = unit}, name,
                        describer->answer);
    shading_add(describer->answer, binding, name, numbers,
                MAXIMUM(value_size(type->type), 4) * type->rows * type->columns);
}

static void add_uniforms(const struct describer *describer, size_t stage)
{
    const reflected_uniforms *all =
        reflection_uniforms(&describer->context->features, describer->object);
    VECTOR_EACH(uniform, all) {
        if (uniform->stages && !(uniform->stages >> stage & 1))
            continue;
        for (GLint element = 0; element < uniform->count; element++) {
            char name[NAME_SIZE + INDEX_ROOM];
            bool has_index = uniform->is_array && *uniform->name;
            (void)snprintf(name, sizeof(name), has_index ? "%s[%d]" : "%s", uniform->name, element);
            GLint named =
                element && has_index ? driver.glGetUniformLocation(describer->program, name) : -1;
            add_element(describer, uniform, name, named >= 0 ? named : uniform->location + element);
        }
    }
}

static void add_buffer(const struct describer *describer, enum shading_kind kind, GLenum target,
                       GLint point, const char *name)
{
    struct context *context = describer->context;
    struct buffer_range range = buffer_bound_at(buffer_target_find(target), (GLuint)point);
    const struct object *object = names_find_real(context, OBJECT_BUFFER, range.name);
    if (!object || range.start < 0)
        return;
    GLuint before = buffer_bound_to(GL_ARRAY_BUFFER);
    driver.glBindBuffer(GL_ARRAY_BUFFER, range.name);
    int64_t whole = buffer_parameter(&context->features, GL_ARRAY_BUFFER, GL_BUFFER_SIZE);
    driver.glBindBuffer(GL_ARRAY_BUFFER, before);
    int64_t rest = whole - range.start;
    struct shading_buffer buffer = {object->id, (uint64_t)whole, (uint64_t)range.start,
                                    .size = (uint64_t)MINIMUM(range.size ?: rest, rest)};
    if (rest > 0)
        shading_add(describer->answer, (struct shading_binding){kind, .number = (uint32_t)point},
                    name, &buffer, sizeof(buffer));
}

// A field has "[]" where GL names an array's first element.
static void add_placement(struct answer *answer, bool is_storage, const struct field *field)
{
    struct bytes name = {0};
    size_t dimensions = 0;
    bytes_print(&name, "%.*s.", (int)strcspn(field->block, "["), field->block);
    for (const char *at = field->name; *at; at++) {
        bool is_open = at[0] == '[' && at[1] == ']';
        bytes_print(&name, is_open ? "%c0" : "%c", *at);
        dimensions += is_open;
    }
    bool is_array = dimensions && name.data[name.size - 1] == ']';
    struct module_placement placement = {
        (uint32_t)field->offset, is_array ? (uint32_t)field->dimensions[dimensions > 1].stride : 0,
        field->columns > 1 ? (uint32_t)MAXIMUM(field->row_stride, field->column_stride) : 0,
        dimensions > is_array ? (uint32_t)field->dimensions[0].stride : 0};
    shading_add(answer, (struct shading_binding){SHADING_PLACEMENT, .set = is_storage},
                (const char *)name.data, &placement, sizeof(placement));
    bytes_release(&name);
}

static GLint count_of(GLuint program, GLenum interface)
{
    GLint count = 0;
    driver.glGetProgramInterfaceiv(program, interface, GL_ACTIVE_RESOURCES, &count);
    return count;
}

static void add_blocks(const struct describer *describer, enum shading_kind kind, GLenum interface,
                       GLenum target)
{
    const reflected_blocks *blocks =
        reflection_blocks(&describer->context->features, describer->object, interface);
    for (GLint i = 0; i < (GLint)blocks->count; i++)
        add_buffer(describer, kind, target,
                   gl_of_resource(describer->program, interface, i, GL_BUFFER_BINDING),
                   blocks->items[i].name);
}

void program_place_members(const struct features *features, struct object *program,
                           struct answer *answer)
{
    for (size_t is_storage = 0; is_storage <= features->has[FEATURE_STORAGE_BUFFERS];
         is_storage++) {
        GLenum interface = is_storage ? GL_SHADER_STORAGE_BLOCK : GL_UNIFORM_BLOCK;
        GLint count = (GLint)reflection_blocks(features, program, interface)->count;
        for (GLint i = 0; i < count; i++) {
            const field_list *fields = reflection_fields(program, interface, i);
            VECTOR_EACH(field, fields)
                add_placement(answer, is_storage, field);
        }
    }
}

// Before ES 3.1 there are only the older queries.
static void add_old_blocks(const struct describer *describer)
{
    GLuint program = describer->program;
    for (GLint i = 0, total = gl_of_program(program, GL_ACTIVE_UNIFORM_BLOCKS); i < total; i++) {
        char name[NAME_SIZE] = "";
        GLint point = 0;
        driver.glGetActiveUniformBlockName(program, (GLuint)i, sizeof(name), NULL, name);
        driver.glGetActiveUniformBlockiv(program, (GLuint)i, GL_UNIFORM_BLOCK_BINDING, &point);
        add_buffer(describer, SHADING_UNIFORM_BLOCK, GL_UNIFORM_BUFFER, point, name);
    }
}

static void add_outputs(const struct describer *describer)
{
    GLuint program = describer->program;
    for (GLint i = 0, total = count_of(program, GL_PROGRAM_OUTPUT); i < total; i++) {
        char name[NAME_SIZE] = "";
        driver.glGetProgramResourceName(program, GL_PROGRAM_OUTPUT, (GLuint)i, sizeof(name), NULL,
                                        name);
        strip_index(name);
        GLint location = gl_of_resource(program, GL_PROGRAM_OUTPUT, i, GL_LOCATION);
        GLint index = gl_of_resource(program, GL_PROGRAM_OUTPUT, i, GL_LOCATION_INDEX);
        if (location >= 0)
            shading_add(describer->answer,
                        (struct shading_binding){SHADING_OUTPUT, .number = (uint32_t)location,
                                                 .element = index > 0},
                        name, NULL, 0);
    }
}

static void add_subroutine_uniform(const struct describer *describer, GLenum stage, GLuint index)
{
    GLuint program = describer->program;
    char name[NAME_SIZE + INDEX_ROOM] = "";
    GLint count = 0;
    driver.glGetActiveSubroutineUniformName(program, stage, index, NAME_SIZE, NULL, name);
    driver.glGetActiveSubroutineUniformiv(program, stage, index, GL_UNIFORM_SIZE, &count);
    GLint first = driver.glGetSubroutineUniformLocation(program, stage, name);
    bool is_array = strip_index(name) || count > 1;
    size_t length = strlen(name);
    for (GLint element = 0; first >= 0 && element < count; element++) {
        GLuint chosen = 0;
        if (is_array)
            (void)snprintf(name + length, INDEX_ROOM, "[%d]", element);
        driver.glGetUniformSubroutineuiv(stage, first + element, &chosen);
        shading_add(describer->answer, (struct shading_binding){SHADING_VALUE, .set = 1}, name,
                    &chosen, sizeof(chosen));
    }
}

static void add_subroutines(const struct describer *describer, GLenum stage)
{
    GLuint program = describer->program;
    GLint uniforms = 0, functions = 0;
    driver.glGetProgramStageiv(program, stage, GL_ACTIVE_SUBROUTINE_UNIFORMS, &uniforms);
    driver.glGetProgramStageiv(program, stage, GL_ACTIVE_SUBROUTINES, &functions);
    for (GLint i = 0; i < uniforms; i++)
        add_subroutine_uniform(describer, stage, (GLuint)i);
    for (GLint i = 0; i < functions; i++) {
        char name[NAME_SIZE] = "";
        driver.glGetActiveSubroutineName(program, stage, (GLuint)i, sizeof(name), NULL, name);
        GLuint index = driver.glGetSubroutineIndex(program, stage, name);
        shading_add(describer->answer, (struct shading_binding){.kind = SHADING_CONSTANT}, name,
                    &index, sizeof(index));
    }
}

void program_describe(struct context *context, struct object *program, size_t stage,
                      struct answer *answer)
{
    const struct describer describer = {context, program, program->real, answer};
    const bool *has = context->features.has;
    add_uniforms(&describer, stage);
    if (has[FEATURE_SUBROUTINES])
        add_subroutines(&describer, shader_stages[stage].stage);
    if (!has[FEATURE_PROGRAM_INTERFACES]) {
        if (has[FEATURE_UNIFORM_BUFFERS])
            add_old_blocks(&describer);
        return;
    }
    add_blocks(&describer, SHADING_UNIFORM_BLOCK, GL_UNIFORM_BLOCK, GL_UNIFORM_BUFFER);
    if (has[FEATURE_STORAGE_BUFFERS])
        add_blocks(&describer, SHADING_STORAGE_BLOCK, GL_SHADER_STORAGE_BLOCK,
                   GL_SHADER_STORAGE_BUFFER);
    if (has[FEATURE_ATOMIC_COUNTERS])
        add_blocks(&describer, SHADING_COUNTERS, GL_ATOMIC_COUNTER_BUFFER,
                   GL_ATOMIC_COUNTER_BUFFER);
    if (stage == EDIT_STAGE_FRAGMENT)
        add_outputs(&describer);
}
