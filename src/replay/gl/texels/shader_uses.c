#include "replay/gl/texels/shader_uses.h"

#include "gl/buffer.h"
#include "gl/uniform.h"
#include "replay/gl/pipeline/units.h"
#include "replay/gl/reflection.h"

enum {
    SHADER_LIMIT = 64
};

static const struct block_kind {
    GLenum interface, target;
    enum feature feature;
    enum use_role role;
    unsigned access; // GL does not say whether a shader writes to its storage
} block_kinds[] = {
    {GL_UNIFORM_BLOCK, GL_UNIFORM_BUFFER, FEATURE_UNIFORM_BUFFERS, USE_UNIFORM_BLOCK, USE_READS},
    {GL_SHADER_STORAGE_BLOCK, GL_SHADER_STORAGE_BUFFER, FEATURE_STORAGE_BUFFERS, USE_STORAGE_BLOCK,
     USE_BOTH},
    {GL_ATOMIC_COUNTER_BUFFER, GL_ATOMIC_COUNTER_BUFFER, FEATURE_ATOMIC_COUNTERS,
     USE_ATOMIC_COUNTERS, USE_BOTH},
};

struct slot {
    const struct block_kind *kind; // NULL for an image
    GLint index;                   // of a block, or an image's location
    uint32_t stages;
};

// What stays the same until a program is linked again.
struct interface {
    VECTOR(struct slot) slots;
    object_list shaders;
};

static void list_images(const struct features *features, struct object *program,
                        struct interface *interface)
{
    VECTOR_EACH(uniform, reflection_uniforms(features, program))
        for (GLint element = uniform->count; reflection_is_image(uniform) && element-- > 0;)
            VECTOR_PUSH(&interface->slots,
                        (struct slot){NULL, uniform->location + element, uniform->stages});
}

static const struct interface *interface_of(struct census *census, struct object *program)
{
    struct interface *interface = map_get(&census->programs, (uintptr_t)program);
    if (interface)
        return interface;
    interface = memory_allocate(sizeof(*interface));
    map_set(&census->programs, (uintptr_t)program, interface);
    const struct features *features = &census->context->features;
    bool has_interfaces = features->has[FEATURE_PROGRAM_INTERFACES];
    ARRAY_EACH(kind, block_kinds) {
        GLint count = 0;
        if (features->has[kind->feature] && kind->interface == GL_UNIFORM_BLOCK)
            count = gl_of_program(program->real, GL_ACTIVE_UNIFORM_BLOCKS);
        else if (features->has[kind->feature] && has_interfaces)
            driver.glGetProgramInterfaceiv(program->real, kind->interface, GL_ACTIVE_RESOURCES,
                                           &count);
        for (GLint i = 0; i < count; i++) {
            // A block whose layout is fixed stays active although no shader reads it.
            uint32_t stages = reflection_stages(features, program->real, kind->interface, i);
            if (stages || !has_interfaces)
                VECTOR_PUSH(&interface->slots, (struct slot){kind, i, stages});
        }
    }
    if (features->has[FEATURE_IMAGES] && has_interfaces)
        list_images(features, program, interface);
    GLuint shaders[SHADER_LIMIT];
    GLsizei count = 0;
    driver.glGetAttachedShaders(program->real, SHADER_LIMIT, &count, shaders);
    for (GLsizei i = 0; i < count; i++)
        VECTOR_PUSH(&interface->shaders, census_real(census, OBJECT_GLSL, shaders[i]));
    return interface;
}

static void add_slot(struct census *census, GLuint program, const struct slot *slot)
{
    const struct block_kind *kind = slot->kind;
    GLint binding = 0;
    if (!kind) {
        driver.glGetUniformiv(program, slot->index, &binding);
        GLint access = gl_indexed(GL_IMAGE_BINDING_ACCESS, (GLuint)binding);
        census_add(census,
                   census_real(census, OBJECT_TEXTURE,
                               (GLuint)gl_indexed(GL_IMAGE_BINDING_NAME, (GLuint)binding)),
                   USE_STORAGE_IMAGE,
                   (access != GL_WRITE_ONLY ? USE_READS : 0) |
                       (access != GL_READ_ONLY ? USE_WRITES : 0),
                   slot->stages);
        return;
    }
    if (kind->interface == GL_UNIFORM_BLOCK)
        driver.glGetActiveUniformBlockiv(program, (GLuint)slot->index, GL_UNIFORM_BLOCK_BINDING,
                                         &binding);
    else
        binding = gl_of_resource(program, kind->interface, slot->index, GL_BUFFER_BINDING);
    GLuint buffer = (GLuint)gl_indexed(buffer_target_find(kind->target)->binding, (GLuint)binding);
    census_add(census, census_real(census, OBJECT_BUFFER, buffer), kind->role, kind->access,
               slot->stages);
}

static void add_stage(struct census *census, unsigned stage)
{
    struct object *program = census_real(
        census, OBJECT_GLSL, sampling_program(census->context, shader_stages[stage].stage));
    if (!program)
        return;
    const struct interface *interface = interface_of(census, program);
    VECTOR_EACH(shader, &interface->shaders)
        if (*shader && (*shader)->target == shader_stages[stage].stage)
            census_add(census, *shader, USE_SHADER, USE_READS, 1U << stage);
    VECTOR_EACH(slot, &interface->slots)
        if (slot->stages ? slot->stages >> stage & 1 : stage == USE_STAGE_VERTEX)
            add_slot(census, program->real,
                     &(struct slot){slot->kind, slot->index, slot->stages & 1U << stage});
}

static void add_textures(struct census *census, bool computes)
{
    const struct features *features = &census->context->features;
    GLenum active = (GLenum)gl_integer(GL_ACTIVE_TEXTURE);
    units_find(census->context, computes, &census->samplings);
    VECTOR_EACH(read, &census->samplings) {
        uint32_t stages = read->stages ?: (uint32_t)read->only_by_fragments << USE_STAGE_FRAGMENT;
        census_add(census, census_real(census, OBJECT_TEXTURE, read->texture), USE_TEXTURE,
                   USE_READS, stages);
        if (!features->has[FEATURE_SAMPLERS])
            continue;
        driver.glActiveTexture(GL_TEXTURE0 + read->unit);
        census_add(census,
                   census_real(census, OBJECT_SAMPLER, (GLuint)gl_integer(GL_SAMPLER_BINDING)),
                   USE_SAMPLER, USE_READS, stages);
    }
    driver.glActiveTexture(active);
}

static void add_assembly(struct census *census, GLenum target, enum use_stage stage)
{
    GLint real = 0;
    if (!sampling_program(census->context, shader_stages[stage].stage) &&
        driver.glIsEnabled(target))
        driver.glGetProgramivARB(target, GL_PROGRAM_BINDING_ARB, &real);
    census_add(census, census_real(census, OBJECT_ASSEMBLY, (GLuint)real), USE_PROGRAM, USE_READS,
               1U << stage);
}

void shader_uses_add(struct census *census, bool computes)
{
    const struct features *features = &census->context->features;
    GLuint last = 0;
    for (unsigned stage = 0; features->has[FEATURE_SHADERS] && stage < SHADER_STAGE_COUNT;
         stage++) {
        if (!features->has[shader_stages[stage].feature] ||
            (stage == USE_STAGE_COMPUTE) != computes)
            continue;
        GLuint program = sampling_program(census->context, shader_stages[stage].stage);
        if (program && program != last)
            census_add(census, census_real(census, OBJECT_GLSL, last = program), USE_PROGRAM,
                       USE_READS, 0);
        add_stage(census, stage);
    }
    if (features->has[FEATURE_PIPELINES] && !gl_current_program())
        census_add(
            census,
            census_real(census, OBJECT_PIPELINE, (GLuint)gl_integer(GL_PROGRAM_PIPELINE_BINDING)),
            USE_PIPELINE, USE_READS, 0);
    if (!computes && features->has[FEATURE_ASSEMBLY] && features->has[FEATURE_LEGACY]) {
        add_assembly(census, GL_VERTEX_PROGRAM_ARB, USE_STAGE_VERTEX);
        add_assembly(census, GL_FRAGMENT_PROGRAM_ARB, USE_STAGE_FRAGMENT);
    }
    add_textures(census, computes);
}

static void free_interface(struct interface *interface)
{
    if (!interface)
        return;
    VECTOR_RELEASE(&interface->slots);
    VECTOR_RELEASE(&interface->shaders);
    free(interface);
}

void shader_uses_relink(struct census *census, struct object *program)
{
    if (!program)
        return;
    free_interface(map_get(&census->programs, (uintptr_t)program));
    map_remove(&census->programs, (uintptr_t)program);
    // Its shaders are often detached before it is used.
    interface_of(census, program);
}

void shader_uses_release(struct census *census)
{
    MAP_EACH(entry, &census->programs)
        free_interface(entry->value);
    map_release(&census->programs);
}
