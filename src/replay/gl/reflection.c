#include "replay/gl/reflection.h"

#include <stdio.h>
#include <string.h>

#include "gl/uniform.h"

struct reflection {
    bool knows_uniforms;
    reflected_uniforms uniforms;
    struct known_blocks {
        bool are_known;
        reflected_blocks all;
    } blocks[3]; // see `blocks_of`
};

// In the order of `properties`.
struct member {
    GLint type, offset, matrix_stride, is_row_major, size, stride;
    GLint top_size, top_stride; // only in a storage block
};

static const GLenum properties[] = {
    GL_TYPE,       GL_OFFSET,       GL_MATRIX_STRIDE,        GL_IS_ROW_MAJOR,
    GL_ARRAY_SIZE, GL_ARRAY_STRIDE, GL_TOP_LEVEL_ARRAY_SIZE, GL_TOP_LEVEL_ARRAY_STRIDE};

static struct reflection *reflection_of(struct object *program)
{
    if (!program->reflection)
        program->reflection = memory_allocate(sizeof(*program->reflection));
    return program->reflection;
}

void reflection_forget(struct object *program)
{
    struct reflection *reflection = program->reflection;
    if (!reflection)
        return;
    VECTOR_EACH(uniform, &reflection->uniforms)
        free(uniform->name);
    VECTOR_RELEASE(&reflection->uniforms);
    ARRAY_EACH(blocks, reflection->blocks) {
        VECTOR_EACH(block, &blocks->all)
            VECTOR_RELEASE(&block->fields);
        VECTOR_RELEASE(&blocks->all);
    }
    free(reflection);
    program->reflection = NULL;
}

uint32_t reflection_stages(const struct features *features, GLuint program, GLenum interface,
                           GLint index)
{
    static const GLenum references[SHADER_STAGE_COUNT] = {
        GL_REFERENCED_BY_VERTEX_SHADER,          GL_REFERENCED_BY_TESS_CONTROL_SHADER,
        GL_REFERENCED_BY_TESS_EVALUATION_SHADER, GL_REFERENCED_BY_GEOMETRY_SHADER,
        GL_REFERENCED_BY_FRAGMENT_SHADER,        GL_REFERENCED_BY_COMPUTE_SHADER,
    };
    uint32_t stages = 0;
    for (size_t i = 0; features->has[FEATURE_PROGRAM_INTERFACES] && i < SHADER_STAGE_COUNT; i++)
        if (features->has[shader_stages[i].feature] &&
            gl_of_resource(program, interface, index, references[i]) > 0)
            stages |= 1U << i;
    return stages;
}

static void add_uniform(const struct features *features, GLuint program, GLint index,
                        reflected_uniforms *uniforms)
{
    bool has_interfaces = features->has[FEATURE_PROGRAM_INTERFACES];
    struct reflected_uniform uniform = {
        .location = has_interfaces ? gl_of_resource(program, GL_UNIFORM, index, GL_LOCATION) : 0};
    if (uniform.location < 0)
        return;
    char name[1024] = "";
    driver.glGetActiveUniform(program, (GLuint)index, sizeof(name), NULL, &uniform.count,
                              &uniform.type, name);
    if (!has_interfaces)
        uniform.location = driver.glGetUniformLocation(program, name);
    if (uniform.location < 0 || uniform.count <= 0)
        return;
    size_t length = strlen(name);
    bool has_index = length > 3 && !strcmp(name + length - 3, "[0]");
    uniform.name = memory_copy(name, length - (has_index ? 3 : 0));
    uniform.is_array = has_index || uniform.count > 1;
    uniform.stages = reflection_stages(features, program, GL_UNIFORM, index);
    VECTOR_PUSH(uniforms, uniform);
}

const reflected_uniforms *reflection_uniforms(const struct features *features,
                                              struct object *program)
{
    struct reflection *reflection = reflection_of(program);
    GLint count = reflection->knows_uniforms ? 0 : gl_of_program(program->real, GL_ACTIVE_UNIFORMS);
    for (GLint i = 0; i < count; i++)
        add_uniform(features, program->real, i, &reflection->uniforms);
    reflection->knows_uniforms = true;
    return &reflection->uniforms;
}

static struct known_blocks *blocks_of(struct object *program, GLenum interface)
{
    return &reflection_of(program)->blocks[interface == GL_UNIFORM_BLOCK          ? 0
                                           : interface == GL_SHADER_STORAGE_BLOCK ? 1
                                                                                  : 2];
}

const reflected_blocks *reflection_blocks(const struct features *features, struct object *program,
                                          GLenum interface)
{
    struct known_blocks *blocks = blocks_of(program, interface);
    GLuint real = program->real;
    GLint count = 0;
    if (!blocks->are_known && features->has[FEATURE_PROGRAM_INTERFACES])
        driver.glGetProgramInterfaceiv(real, interface, GL_ACTIVE_RESOURCES, &count);
    for (GLint i = 0; i < count; i++) {
        struct reflected_block block = {.size =
                                            gl_of_resource(real, interface, i, GL_BUFFER_DATA_SIZE),
                                        .stages = reflection_stages(features, real, interface, i)};
        if (interface != GL_ATOMIC_COUNTER_BUFFER)
            driver.glGetProgramResourceName(real, interface, (GLuint)i, sizeof(block.name), NULL,
                                            block.name);
        VECTOR_PUSH(&blocks->all, block);
    }
    blocks->are_known = true;
    return &blocks->all;
}

// Turns "[0]" at this place into "[]".
static void open_index(char *bracket)
{
    memmove(bracket + 1, bracket + 2, strlen(bracket + 2) + 1);
}

// GL lists the first element alone of a block's outermost arrays, and of arrays of plain values.
static void describe_arrays(const struct member *member, bool is_storage, struct field *field)
{
    char *name = field->name, *first = name + strcspn(name, ".["), *last = strrchr(name, '[');
    struct field_dimension *next = field->dimensions;
    bool inner = last && strcmp(last, "[0]") == 0;
    if (inner)
        open_index(last);
    if (is_storage && strncmp(first, "[0]", 3) == 0) {
        open_index(first);
        *next++ =
            (struct field_dimension){(uint64_t)member->top_size, (uint64_t)member->top_stride};
    }
    if (inner)
        *next = (struct field_dimension){(uint64_t)member->size, (uint64_t)member->stride};
}

static void add_field(GLuint program, bool is_storage, GLuint index, struct field field,
                      field_list *fields)
{
    GLenum interface = is_storage ? GL_BUFFER_VARIABLE : GL_UNIFORM;
    GLsizei count = (GLsizei)ARRAY_COUNT(properties) - (is_storage ? 0 : 2);
    struct member member = {0};
    driver.glGetProgramResourceiv(program, interface, index, count, properties, count, NULL,
                                  (GLint *)&member);
    const struct uniform_type *type = uniform_type_find((GLenum)member.type);
    uint64_t between = (uint64_t)member.matrix_stride;
    bool row_major = type->columns > 1 && member.is_row_major;
    field.offset = (uint64_t)member.offset;
    field.type = (uint8_t)type->type;
    field.rows = type->rows;
    field.columns = type->columns;
    field.row_stride =
        row_major ? between : value_size(type->type == VALUE_BOOL ? VALUE_U32 : type->type);
    field.column_stride = row_major ? value_size(type->type) : between;

    driver.glGetProgramResourceName(program, interface, index, sizeof(field.name), NULL,
                                    field.name);
    size_t prefix = strcspn(field.block, "[");
    if (strncmp(field.name, field.block, prefix) == 0 && field.name[prefix] == '.')
        memmove(field.name, field.name + prefix + 1, strlen(field.name + prefix));
    if (!*field.name) // SPIR-V need not name it
        (void)snprintf(field.name, sizeof(field.name), "at_%d%s", member.offset,
                       member.stride ? "[0]" : "");
    describe_arrays(&member, is_storage, &field);
    VECTOR_PUSH(fields, field);
}

const field_list *reflection_fields(struct object *program, GLenum interface, GLint block)
{
    struct reflected_block *known = &blocks_of(program, interface)->all.items[block];
    field_list *fields = &known->fields;
    if (known->knows_fields)
        return fields;
    known->knows_fields = true;
    GLuint real = program->real;
    struct field field = {.end = UINT64_MAX};
    (void)snprintf(field.block, sizeof(field.block), "%s", known->name);
    GLint count = gl_of_resource(real, interface, block, GL_NUM_ACTIVE_VARIABLES);
    GLint *indices = memory_allocate((size_t)MAXIMUM(count, 0) * sizeof(*indices));
    driver.glGetProgramResourceiv(real, interface, (GLuint)block, 1, &(GLenum){GL_ACTIVE_VARIABLES},
                                  count, NULL, indices);
    for (GLint i = 0; i < count; i++)
        add_field(real, interface == GL_SHADER_STORAGE_BLOCK, (GLuint)indices[i], field, fields);
    free(indices);
    return fields;
}
