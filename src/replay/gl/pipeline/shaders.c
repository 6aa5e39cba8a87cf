// The shaders of each stage, with the uniforms and the resources that they use.
#include <stdio.h>
#include <string.h>

#include "gl/buffer.h"
#include "gl/uniform.h"
#include "replay/gl/layout.h"
#include "replay/gl/linkage.h"
#include "replay/gl/pipeline/sections.h"
#include "replay/gl/pipeline/units.h"
#include "replay/gl/reflection.h"

// In the order of `shader_stages`.
static const char *const stage_names[SHADER_STAGE_COUNT] = {
    "vertex", "tess_control", "tess_evaluation", "geometry", "fragment", "compute"};

struct shader {
    const struct sections *sections;
    GLuint program;
    size_t stage;
    struct object *object;
    reflected_uniforms uniforms; // the stage's share, with borrowed names
};

static void list_uniforms(struct shader *shader)
{
    const struct features *features = shader->sections->features;
    VECTOR_EACH(uniform, reflection_uniforms(features, shader->object))
        if (!features->has[FEATURE_PROGRAM_INTERFACES] || uniform->stages >> shader->stage & 1)
            VECTOR_PUSH(&shader->uniforms, *uniform);
}

struct name {
    char text[256];
};

static struct name name_of(const struct reflected_uniform *uniform)
{
    struct name name;
    if (*uniform->name)
        (void)snprintf(name.text, sizeof(name.text), "%s", uniform->name);
    else
        (void)snprintf(name.text, sizeof(name.text), "location_%d", uniform->location);
    return name;
}

static GLint location_of(const struct shader *shader, const struct reflected_uniform *uniform,
                         GLint element)
{
    if (!element)
        return uniform->location;
    char name[sizeof(struct name) + 16];
    (void)snprintf(name, sizeof(name), "%s[%d]", name_of(uniform).text, element);
    GLint named = driver.glGetUniformLocation(shader->program, name);
    return named >= 0 ? named : uniform->location + element;
}

static void write_uniform(const struct shader *shader, const struct reflected_uniform *uniform)
{
    const struct uniform_type *type = uniform_type_find(uniform->type);
    size_t numbers = (size_t)type->rows * type->columns;
    struct bytes values = {0};
    for (GLint i = 0; i < uniform->count; i++) {
        uint64_t element[16] = {0};
        command_execute(type->get, (struct argument[]){{.value.u = shader->program},
                                                       {.value.i = location_of(shader, uniform, i)},
                                                       {.value.data = element}});
        for (size_t j = 0; type->type == VALUE_BOOL && j < numbers; j++)
            *bytes_extend(&values, 1) = value_at(VALUE_U32, element, j).u != 0;
        if (type->type != VALUE_BOOL)
            bytes_append(&values, element, numbers * value_size(type->type));
    }
    tree_numbers(shader->sections->tree, name_of(uniform).text, 0,
                 (struct tree_numbers){type->type, type->rows, type->columns,
                                       .count = uniform->is_array ? (uint32_t)uniform->count : 0},
                 values.data);
    bytes_release(&values);
}

static void write_handles(const struct shader *shader, const char *title, bool images)
{
    struct tree *tree = shader->sections->tree;
    tree_open(tree, "%s", title);
    VECTOR_EACH(uniform, &shader->uniforms) {
        GLenum target = sampling_target(uniform->type);
        for (GLint i = 0; (images ? reflection_is_image(uniform) : target) && i < uniform->count;
             i++) {
            GLint unit = 0;
            driver.glGetUniformiv(shader->program, location_of(shader, uniform, i), &unit);
            if (uniform->is_array)
                tree_open(tree, "%s[%d]", name_of(uniform).text, i);
            else
                tree_open(tree, "%s", name_of(uniform).text);
            if (images)
                sections_image(shader->sections, (GLuint)unit);
            else
                sections_texture(shader->sections, (GLuint)unit, target);
            tree_close(tree);
        }
    }
    tree_close(tree);
}

struct block {
    GLenum interface;
    GLint index, binding, size;
    char name[128];
    struct buffer_range range;
};

// Steps to the next that the stage uses, or from an index of -1 to the first.
static bool next_block(const struct shader *shader, struct block *block)
{
    GLenum interface = block->interface;
    const reflected_blocks *all =
        reflection_blocks(shader->sections->features, shader->object, interface);
    const struct reflected_block *known;
    // Mesa may say that no stage uses a block which is active. It is then shown with every stage.
    do {
        if ((size_t)++block->index >= all->count)
            return false;
        known = &all->items[block->index];
    } while (known->stages && !(known->stages >> shader->stage & 1));
    block->size = known->size;
    block->binding = gl_of_resource(shader->program, interface, block->index, GL_BUFFER_BINDING);
    (void)snprintf(block->name, sizeof(block->name), "%s", known->name);
    if (!*block->name)
        (void)snprintf(block->name, sizeof(block->name), "binding_%d", block->binding);
    GLenum target = interface == GL_UNIFORM_BLOCK          ? GL_UNIFORM_BUFFER
                    : interface == GL_SHADER_STORAGE_BLOCK ? GL_SHADER_STORAGE_BUFFER
                                                           : GL_ATOMIC_COUNTER_BUFFER;
    block->range = buffer_bound_at(buffer_target_find(target), (GLuint)block->binding);
    return true;
}

static void write_members(const struct shader *shader, const struct block *block)
{
    bool is_uniform = block->interface == GL_UNIFORM_BLOCK;
    struct buffer_range range = block->range;
    struct bytes contents = {0};
    field_list fields = {0};
    range.size =
        (int64_t)sections_read(shader->sections, range.name, range.start, range.size,
                               is_uniform ? (uint64_t)block->size : TREE_BLOCK_BYTES, &contents);
    char prefix[sizeof(block->name) + 1];
    (void)snprintf(prefix, sizeof(prefix), "%s.", block->name);
    struct tree *tree = shader->sections->tree;
    if (!tree_abridge_block(tree, block->name, &contents)) {
        layout_list_block(shader->object, block->interface, block->index, range, &fields);
        tree_fields(tree, is_uniform ? prefix : "", &fields, &contents,
                    is_uniform ? UINT32_MAX : TREE_STORAGE_ELEMENTS);
    }
    VECTOR_RELEASE(&fields);
    bytes_release(&contents);
}

static void write_blocks(const struct shader *shader, const char *title, GLenum interface)
{
    struct tree *tree = shader->sections->tree;
    enum pipeline_detail detail = tree->detail;
    tree_open(tree, "%s", title);
    for (struct block block = {interface, .index = -1}; next_block(shader, &block);) {
        tree_open(tree, "%s", block.name);
        tree_integer(tree, "binding", TREE_INCIDENTAL, block.binding);
        // A uniform block's members say all that matters of its contents.
        if (interface == GL_UNIFORM_BLOCK)
            tree->detail = DETAIL_SHOWN;
        sections_buffer(shader->sections, block.range.name, block.range.start, block.range.size,
                        interface == GL_UNIFORM_BLOCK ? 0 : TREE_WRITTEN);
        tree->detail = detail;
        if (interface == GL_SHADER_STORAGE_BLOCK && !pipeline_is_brief(detail)) {
            tree_open(tree, "values");
            write_members(shader, &block);
            tree_close(tree);
        }
        tree_close(tree);
    }
    tree_close(tree);
}

static void write_subroutines(const struct shader *shader)
{
    GLenum stage = shader_stages[shader->stage].stage;
    GLint count = 0;
    if (shader->sections->features->has[FEATURE_SUBROUTINES])
        driver.glGetProgramStageiv(shader->program, stage, GL_ACTIVE_SUBROUTINE_UNIFORMS, &count);
    for (GLuint i = 0; i < (GLuint)count; i++) {
        char name[256] = "", chosen[256] = "";
        GLuint index = 0;
        driver.glGetActiveSubroutineUniformName(shader->program, stage, i, sizeof(name), NULL,
                                                name);
        driver.glGetUniformSubroutineuiv(
            stage, driver.glGetSubroutineUniformLocation(shader->program, stage, name), &index);
        driver.glGetActiveSubroutineName(shader->program, stage, index, sizeof(chosen), NULL,
                                         chosen);
        tree_words(shader->sections->tree, name, 0, "%s", chosen);
    }
}

static void open_stage(struct tree *tree, size_t stage)
{
    tree_open(tree, "%s", stage_names[stage]);
    tree_words(tree, "stage", TREE_USUAL, "%s", stage_names[stage]);
}

// On desktop GL a stage may be linked from several shaders, which are shown one after another.
static void write_sources(struct tree *tree, const struct linkage *linkage, GLenum stage)
{
    struct bytes text = {0};
    int64_t count = 0;
    VECTOR_EACH(shader, &linkage->shaders) {
        if (shader->stage == stage && shader->source)
            bytes_print(&text, "%s%s", count++ ? "\n" : "", shader->source);
        else if (shader->stage == stage)
            tree_code(tree, TREE_SPIRV, shader->module.data, shader->module.size);
    }
    if (count > 1)
        tree_integer(tree, "shaders_linked", 0, count);
    if (count)
        tree_code(tree, TREE_SOURCE, text.data, text.size);
    bytes_release(&text);
}

static void write_program(const struct sections *sections, struct object *program, size_t stage)
{
    struct tree *tree = sections->tree;
    struct shader shader = {sections, program->real, stage, .object = program};
    open_stage(tree, stage);
    sections_object(sections, "program", 0, OBJECT_GLSL, program->real);
    write_sources(tree, program->linkage, shader_stages[stage].stage);
    list_uniforms(&shader);
    tree_open(tree, "uniforms");
    VECTOR_EACH(uniform, &shader.uniforms)
        if (uniform_type_find(uniform->type)->name == uniform->type)
            write_uniform(&shader, uniform);
    for (struct block block = {GL_UNIFORM_BLOCK, .index = -1}; next_block(&shader, &block);)
        write_members(&shader, &block);
    write_subroutines(&shader);
    tree_close(tree);
    write_blocks(&shader, "blocks", GL_UNIFORM_BLOCK);
    write_handles(&shader, "textures", false);
    write_blocks(&shader, "storage", GL_SHADER_STORAGE_BLOCK);
    write_blocks(&shader, "counters", GL_ATOMIC_COUNTER_BUFFER);
    write_handles(&shader, "images", true);
    tree_close(tree);
    VECTOR_RELEASE(&shader.uniforms);
}

// There may be thousands, so they end at the last that the text names.
static void write_parameters(struct tree *tree, GLenum target, const char *text, bool local)
{
    const char *word = local ? "program.local" : "program.env";
    GLint limit = 0;
    unsigned long count = 0;
    driver.glGetProgramivARB(
        target, local ? GL_MAX_PROGRAM_LOCAL_PARAMETERS_ARB : GL_MAX_PROGRAM_ENV_PARAMETERS_ARB,
        &limit);
    for (const char *at = text; (at = strstr(at, word)); at++) {
        const char *last = at + strcspn(at, "]");
        while (last > at && strchr("0123456789 ", last[-1]))
            last--;
        count = MAXIMUM(count, strtoul(last, NULL, 10) + 1);
    }
    for (GLuint i = 0; i < MINIMUM(count, (unsigned long)limit); i++) {
        float value[4] = {0};
        char name[32];
        (local ? driver.glGetProgramLocalParameterfvARB
               : driver.glGetProgramEnvParameterfvARB)(target, i, value);
        (void)snprintf(name, sizeof(name), "%s[%u]", word, i);
        tree_floats(tree, name,
                    tree_usual(value[0] == 0 && value[1] == 0 && value[2] == 0 && value[3] == 0),
                    value, 4);
    }
}

static void write_assembly(const struct sections *sections, size_t stage, GLenum target)
{
    struct tree *tree = sections->tree;
    char *text = units_assembly(sections->context, target);
    if (!text)
        return;
    GLint real = 0;
    driver.glGetProgramivARB(target, GL_PROGRAM_BINDING_ARB, &real);
    open_stage(tree, stage);
    sections_object(sections, "program", 0, OBJECT_ASSEMBLY, (GLuint)real);
    tree_words(tree, "language", 0, "ARB assembly");
    tree_code(tree, TREE_SOURCE, text, strlen(text));
    tree_open(tree, "uniforms");
    write_parameters(tree, target, text, true);
    write_parameters(tree, target, text, false);
    tree_close(tree);
    sampling_list reads = {0};
    if (target == GL_FRAGMENT_PROGRAM_ARB)
        units_find(sections->context, false, &reads);
    tree_open(tree, "textures");
    VECTOR_EACH(read, &reads) {
        const struct sampling *first = reads.items;
        while (first->unit != read->unit)
            first++;
        if (first != read)
            continue;
        tree_open(tree, "texture[%u]", read->unit);
        sections_texture(sections, read->unit, read->target);
        tree_close(tree);
    }
    tree_close(tree);
    tree_close(tree);
    VECTOR_RELEASE(&reads);
    free(text);
}

void sections_shaders(const struct sections *sections)
{
    enum action action = sections->call.action;
    struct running running = linkage_running(sections->context);
    tree_open_list(sections->tree, "shaders");
    for (size_t i = 0; i < SHADER_STAGE_COUNT; i++) {
        GLenum stage = shader_stages[i].stage;
        if (!sections->features->has[shader_stages[i].feature] ||
            (action && (stage == GL_COMPUTE_SHADER) != (action == ACTION_DISPATCH)))
            continue;
        if (running.programs[i])
            write_program(sections, running.programs[i], i);
        else if (stage == GL_VERTEX_SHADER || stage == GL_FRAGMENT_SHADER)
            write_assembly(sections, i,
                           stage == GL_VERTEX_SHADER ? GL_VERTEX_PROGRAM_ARB
                                                     : GL_FRAGMENT_PROGRAM_ARB);
    }
    tree_close(sections->tree);
}
