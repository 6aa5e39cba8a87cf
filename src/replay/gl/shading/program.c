// The uniforms, blocks, subroutines and outputs of a stage's program.
#include <stdio.h>
#include <string.h>

#include "gl/buffer.h"
#include "gl/uniform.h"
#include "replay/gl/names.h"
#include "replay/gl/sampling.h"
#include "replay/gl/shading/parts.h"

enum {
    NAME_SIZE = 1024,
    INDEX_ROOM = 16,
};

struct describer {
    struct context *context;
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

static bool is_image(GLenum type)
{
    return type >= GL_IMAGE_1D && type <= GL_UNSIGNED_INT_IMAGE_2D_MULTISAMPLE_ARRAY;
}

static void add_element(const struct describer *describer, const char *name, GLenum glsl_type,
                        GLint location)
{
    const struct uniform_type *type = uniform_type_find(glsl_type);
    struct shading_binding binding = {SHADING_VALUE, .number = (uint32_t)location};
    uint64_t numbers[16] = {0};
    command_execute(type->get, (struct argument[]){{.value.u = describer->program},
                                                   {.value.i = location},
                                                   {.value.data = numbers}});
    GLuint unit = (GLuint)value_at(VALUE_U32, numbers, 0).u;
    // SPIR-V names a texture or an image by its unit, unless it gives it a location.
    struct shading_binding handle = {.number = unit};
    if (sampling_target(glsl_type))
        views_add_texture(describer->context, unit, sampling_target(glsl_type), handle, name,
                          describer->answer);
    else if (is_image(glsl_type))
        views_add_image(describer->context, unit,
                        (struct shading_binding){.set = 1, .number = unit}, name,
                        describer->answer);
    else
        shading_add(describer->answer, binding, name, numbers,
                    MAXIMUM(value_size(type->type), 4) * type->rows * type->columns);
}

static void add_uniforms(const struct describer *describer)
{
    GLuint program = describer->program;
    for (GLint i = 0, total = gl_of_program(program, GL_ACTIVE_UNIFORMS); i < total; i++) {
        char name[NAME_SIZE + INDEX_ROOM] = "";
        GLint count = 0;
        GLenum type = 0;
        driver.glGetActiveUniform(program, (GLuint)i, NAME_SIZE, NULL, &count, &type, name);
        GLint first = *name ? driver.glGetUniformLocation(program, name)
                            : gl_of_resource(program, GL_UNIFORM, i, GL_LOCATION);
        bool is_array = strip_index(name) || count > 1;
        size_t length = strlen(name);
        for (GLint element = 0; first >= 0 && element < count; element++) {
            if (is_array && length)
                (void)snprintf(name + length, INDEX_ROOM, "[%d]", element);
            GLint named = element && length ? driver.glGetUniformLocation(program, name) : -1;
            add_element(describer, name, type, named >= 0 ? named : first + element);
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

static void add_placement(const struct describer *describer, const char *block, bool is_storage,
                          GLint index)
{
    GLuint program = describer->program;
    GLenum interface = is_storage ? GL_BUFFER_VARIABLE : GL_UNIFORM;
    char member[NAME_SIZE] = "", name[2 * NAME_SIZE];
    driver.glGetProgramResourceName(program, interface, (GLuint)index, sizeof(member), NULL,
                                    member);
    // GL puts the block's name first only if the block has an instance name.
    int length = (int)strcspn(block, "[");
    bool has_prefix = !strncmp(member, block, (size_t)length) && member[length] == '.';
    (void)snprintf(name, sizeof(name), "%.*s.%s", length, block,
                   member + (has_prefix ? length + 1 : 0));
    struct module_placement placement = {
        (uint32_t)gl_of_resource(program, interface, index, GL_OFFSET),
        (uint32_t)gl_of_resource(program, interface, index, GL_ARRAY_STRIDE),
        (uint32_t)gl_of_resource(program, interface, index, GL_MATRIX_STRIDE),
        is_storage ? (uint32_t)gl_of_resource(program, interface, index, GL_TOP_LEVEL_ARRAY_STRIDE)
                   : 0};
    shading_add(describer->answer, (struct shading_binding){SHADING_PLACEMENT, .set = is_storage},
                name, &placement, sizeof(placement));
}

static GLint count_of(GLuint program, GLenum interface)
{
    GLint count = 0;
    driver.glGetProgramInterfaceiv(program, interface, GL_ACTIVE_RESOURCES, &count);
    return count;
}

static void add_blocks(const struct describer *describer, bool is_storage)
{
    GLuint program = describer->program;
    GLenum interface = is_storage ? GL_SHADER_STORAGE_BLOCK : GL_UNIFORM_BLOCK;
    for (GLint i = 0, total = count_of(program, interface); i < total; i++) {
        char name[NAME_SIZE] = "";
        driver.glGetProgramResourceName(program, interface, (GLuint)i, sizeof(name), NULL, name);
        add_buffer(describer, is_storage ? SHADING_STORAGE_BLOCK : SHADING_UNIFORM_BLOCK,
                   is_storage ? GL_SHADER_STORAGE_BUFFER : GL_UNIFORM_BUFFER,
                   gl_of_resource(program, interface, i, GL_BUFFER_BINDING), name);
        GLint count = MAXIMUM(gl_of_resource(program, interface, i, GL_NUM_ACTIVE_VARIABLES), 0);
        GLint *members = memory_allocate((size_t)count * sizeof(*members));
        driver.glGetProgramResourceiv(program, interface, (GLuint)i, 1,
                                      &(GLenum){GL_ACTIVE_VARIABLES}, count, NULL, members);
        for (GLint member = 0; *name && member < count; member++)
            add_placement(describer, name, is_storage, members[member]);
        free(members);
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

static void add_counters(const struct describer *describer)
{
    GLenum interface = GL_ATOMIC_COUNTER_BUFFER;
    for (GLint i = 0, total = count_of(describer->program, interface); i < total; i++)
        add_buffer(describer, SHADING_COUNTERS, interface,
                   gl_of_resource(describer->program, interface, i, GL_BUFFER_BINDING), NULL);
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

void program_describe(struct context *context, GLuint program, size_t stage, struct answer *answer)
{
    const struct describer describer = {context, program, answer};
    const bool *has = context->features.has;
    add_uniforms(&describer);
    if (has[FEATURE_SUBROUTINES])
        add_subroutines(&describer, shader_stages[stage].stage);
    if (!has[FEATURE_PROGRAM_INTERFACES]) {
        if (has[FEATURE_UNIFORM_BUFFERS])
            add_old_blocks(&describer);
        return;
    }
    add_blocks(&describer, false);
    if (has[FEATURE_STORAGE_BUFFERS])
        add_blocks(&describer, true);
    if (has[FEATURE_ATOMIC_COUNTERS])
        add_counters(&describer);
    if (stage == EDIT_STAGE_FRAGMENT)
        add_outputs(&describer);
}
