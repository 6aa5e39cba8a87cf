#include "replay/gl/mesh/tap.h"

#include <stdio.h>
#include <string.h>

#include "gl/buffer.h"
#include "replay/gl/glsl.h"
#include "replay/gl/mesh/binary.h"
#include "replay/gl/names.h"
#include "replay/gl/pipeline/words.h"
#include "replay/gl/probe/variant.h"

struct linker {
    struct replay *replay;
    const struct recipe *recipe;
    VECTOR(GLuint) shaders;
    // A separable program keeps the outputs that no later stage is there to read.
    bool is_separable;
    VECTOR(struct varying) varyings;
    char log[400];
};

static void bind_input(const char *name, GLuint location, void *program)
{
    driver.glBindAttribLocation(*(GLuint *)program, location, name);
}

// 0 if the driver refuses.
static GLuint link_with(struct linker *linker, const struct varying *varyings, size_t count)
{
    const struct recipe *recipe = linker->recipe;
    GLuint program = names_create_program(linker->replay->context);
    VECTOR_EACH(shader, &linker->shaders)
        driver.glAttachShader(program, *shader);
    if (linker->is_separable)
        driver.glProgramParameteri(program, GL_PROGRAM_SEPARABLE, true);
    if (recipe->running)
        program_each_input(recipe->running->programs[0]->real, bind_input, &program);
    for (size_t i = 0; i < recipe->locations.count; i++) {
        char name[32];
        (void)snprintf(name, sizeof(name), "a%zu", i);
        bind_input(name, (GLuint)recipe->locations.items[i], &program);
    }
    const char **names = (const char **)memory_allocate((count + 1) * sizeof(*names));
    for (size_t i = 0; i < count; i++)
        names[i] = varyings[i].glsl;
    driver.glTransformFeedbackVaryings(program, (GLsizei)count, names, GL_INTERLEAVED_ATTRIBS);
    free((void *)names);
    driver.glLinkProgram(program);
    linker->replay->progress->steps++;
    if (gl_of_program(program, GL_LINK_STATUS))
        return program;
    driver.glGetProgramInfoLog(program, sizeof(linker->log), NULL, linker->log);
    driver.glDeleteProgram(program);
    return 0;
}

// ES links no whole program without one, of the same version.
static void add_fragment_shader(struct linker *linker)
{
    struct context *context = linker->replay->context;
    long version = glsl_version(linker->recipe->shaders.items[0].source, true, NULL);
    char source[64];
    (void)snprintf(source, sizeof(source), "#version %ld%s\nvoid main() {}\n", version,
                   version >= 300 ? " es" : "");
    VECTOR_PUSH(&linker->shaders, names_compile(context, GL_FRAGMENT_SHADER, source));
}

static void add_varying(struct linker *linker, const char *name, GLenum glsl_type, GLint elements,
                        uint32_t place)
{
    const struct uniform_type *type = uniform_type_find(glsl_type);
    struct varying varying = {.field = {.type = type->type == VALUE_BOOL ? VALUE_I32 : type->type,
                                        .components = (uint32_t)type->rows * type->columns *
                                                      (uint32_t)MAXIMUM(elements, 1),
                                        .place = place}};
    (void)snprintf(varying.glsl, sizeof(varying.glsl), "%s", name);
    (void)snprintf(varying.field.name, sizeof(varying.field.name), "%s", name);
    if (!strcmp(name, "gl_Position"))
        varying.field.role = MESH_POSITION;
    if (varying.field.components <= MESH_COMPONENT_LIMIT)
        VECTOR_PUSH(&linker->varyings, varying);
}

// The members so far of the structure that is being listed.
struct structure {
    char name[256];
    uint32_t words;
    bool is_askew;
};

// Mesa's feedback takes from the wrong components the elements of an array that starts within a
// location, and all of a packed structure from a member of 64 bits that is not aligned.
static bool is_misread(GLuint program, GLint output, const char *name, struct structure *structure)
{
    if (!strstr((const char *)driver.glGetString(GL_VERSION), "Mesa"))
        return false;
    GLint elements = gl_of_resource(program, GL_PROGRAM_OUTPUT, output, GL_ARRAY_SIZE);
    if (elements > 1 &&
        gl_of_resource(program, GL_PROGRAM_OUTPUT, output, GL_LOCATION_COMPONENT) > 0)
        return true;
    if (!strchr(name, '.') || gl_of_resource(program, GL_PROGRAM_OUTPUT, output, GL_LOCATION) >= 0)
        return false;
    size_t length = strcspn(name, ".[");
    if (strncmp(structure->name, name, length) != 0 || structure->name[length]) {
        *structure = (struct structure){0};
        memcpy(structure->name, name, length);
    }
    const struct uniform_type *type =
        uniform_type_find((GLenum)gl_of_resource(program, GL_PROGRAM_OUTPUT, output, GL_TYPE));
    if (value_size(type->type) == 8)
        structure->is_askew |= structure->words % 2;
    else
        structure->words += (uint32_t)(type->rows * type->columns * MAXIMUM(elements, 1));
    return structure->is_askew;
}

static void list_outputs(struct linker *linker, GLuint program)
{
    GLint count = 0;
    struct structure structure = {0};
    add_varying(linker, "gl_Position", GL_FLOAT_VEC4, 1, 0);
    if (linker->replay->context->features.has[FEATURE_PROGRAM_INTERFACES])
        driver.glGetProgramInterfaceiv(program, GL_PROGRAM_OUTPUT, GL_ACTIVE_RESOURCES, &count);
    bool has_position = !linker->replay->context->features.has[FEATURE_PROGRAM_INTERFACES];
    for (GLint i = 0; i < count; i++) {
        char name[256] = "";
        GLsizei length = 0;
        driver.glGetProgramResourceName(program, GL_PROGRAM_OUTPUT, (GLuint)i, sizeof(name),
                                        &length, name);
        if (length > 3 && !strcmp(name + length - 3, "[0]"))
            name[length - 3] = 0;
        // Mesa splits that array up, and lists its parts by names of its own.
        if (!strncmp(name, "gl_out_TexCoord", 15))
            (void)snprintf(name, sizeof(name), "gl_TexCoord[%ld]", strtol(name + 15, NULL, 10));
        if (!strcmp(name, "gl_Position"))
            has_position = true;
        else if ((!linker->recipe->only_positions || (!has_position && i == count - 1)) &&
                 !is_misread(program, i, name, &structure))
            add_varying(
                linker, name, (GLenum)gl_of_resource(program, GL_PROGRAM_OUTPUT, i, GL_TYPE),
                gl_of_resource(program, GL_PROGRAM_OUTPUT, i, GL_ARRAY_SIZE),
                mesh_place(gl_of_resource(program, GL_PROGRAM_OUTPUT, i, GL_LOCATION),
                           gl_of_resource(program, GL_PROGRAM_OUTPUT, i, GL_LOCATION_COMPONENT)));
    }
    if (!has_position && linker->varyings.items)
        memmove(linker->varyings.items, linker->varyings.items + 1,
                --linker->varyings.count * sizeof(struct varying));
}

// Separable stages can be joined only if they redeclare gl_PerVertex, and one alone need not.
static GLuint link_last_stage(const struct linker *linker)
{
    const struct recipe *recipe = linker->recipe;
    size_t first = recipe->shaders.count - 1;
    while (first && recipe->shaders.items[first - 1].stage == recipe->shaders.items[first].stage)
        first--;
    struct linker last = *linker;
    last.shaders.items += first;
    last.shaders.count -= first;
    return link_with(&last, NULL, 0);
}

static bool find_varyings(struct linker *linker)
{
    const struct features *features = &linker->replay->context->features;
    linker->is_separable = linker->recipe->running && features->has[FEATURE_PIPELINES];
    GLuint program = linker->is_separable ? link_with(linker, NULL, 0) : 0;
    if (!program) {
        program = linker->is_separable ? link_last_stage(linker) : 0;
        linker->is_separable = false;
        if (features->es)
            add_fragment_shader(linker);
    }
    VECTOR_EACH(varying, &linker->recipe->varyings)
        VECTOR_PUSH(&linker->varyings, *varying);
    if (!linker->recipe->running)
        return true;
    program = program ?: link_with(linker, NULL, 0);
    if (!program)
        return FAIL(linker->replay->error, ERROR_UNSUPPORTED,
                    "The driver does not link the draw's vertex stages by themselves: %s",
                    linker->log);
    // Qualifiers in the source hold over the varyings that a link is told to take.
    bool has_own = gl_of_program(program, GL_TRANSFORM_FEEDBACK_VARYINGS);
    list_outputs(linker, program);
    driver.glDeleteProgram(program);
    return !has_own ||
           FAIL(linker->replay->error, ERROR_UNSUPPORTED,
                "The outputs of a shader that has xfb_offset qualifiers cannot be read.");
}

static uint32_t size_of(const struct varying *varying)
{
    return (uint32_t)value_size(varying->field.type) * varying->field.components;
}

static bool add_batch(struct linker *linker, const struct varying *varyings, size_t count,
                      struct tap *tap)
{
    struct batch batch = {.program = link_with(linker, varyings, count)};
    for (size_t i = 0; batch.program && i < count; i++) {
        VECTOR_PUSH(&batch.fields, varyings[i].field);
        batch.fields.items[i].offset = batch.stride;
        batch.stride += size_of(&varyings[i]);
    }
    if (batch.program)
        VECTOR_PUSH(&tap->batches, batch);
    return batch.program;
}

// Values of 64 bits go by themselves, and so are aligned.
static bool add_batches(struct linker *linker, struct tap *tap)
{
    const struct varying *all = linker->varyings.items;
    GLint limit = gl_integer(GL_MAX_TRANSFORM_FEEDBACK_INTERLEAVED_COMPONENTS);
    for (size_t first = 0, end; first < linker->varyings.count; first = end) {
        uint32_t size = size_of(&all[first]);
        for (end = first + 1; end < linker->varyings.count; end++)
            if ((size += size_of(&all[end])) > 4 * (uint32_t)limit ||
                value_size(all[end].field.type) != value_size(all[first].field.type))
                break;
        // What fails alone is in another of a geometry shader's streams, or is too large.
        if (!add_batch(linker, all + first, end - first, tap))
            for (size_t i = first; end > first + 1 && i < end; i++)
                add_batch(linker, all + i, 1, tap);
    }
    return tap->batches.count || !linker->varyings.count ||
           FAIL(linker->replay->error, ERROR_UNSUPPORTED,
                "The driver does not link the shaders with transform feedback: %s", linker->log);
}

// 0 if the driver refuses.
static GLuint link_binaries(struct replay *replay, const struct recipe *recipe,
                            const struct bytes *last_code)
{
    GLuint program = names_create_program(replay->context);
    VECTOR_EACH(shader, &recipe->shaders) {
        bool is_last = shader == &recipe->shaders.items[recipe->shaders.count - 1];
        GLuint name =
            binary_compile(replay->context, shader, is_last ? last_code : &shader->module);
        driver.glAttachShader(program, name);
        driver.glDeleteShader(name);
    }
    driver.glLinkProgram(program);
    replay->progress->steps++;
    if (gl_of_program(program, GL_LINK_STATUS))
        return program;
    driver.glDeleteProgram(program);
    return 0;
}

static bool link_binary_tap(struct replay *replay, const struct recipe *recipe, struct tap *tap)
{
    const struct linked_shader *last = &recipe->shaders.items[recipe->shaders.count - 1];
    uint32_t stage = 0;
    while (stage < STAGE_GEOMETRY && shader_stages[stage].stage != last->stage)
        stage++;
    binary_parts parts = {0};
    bool worked = binary_rewrite(last, stage, recipe->only_positions, &parts);
    VECTOR_EACH(part, &parts) {
        struct batch batch = {worked ? link_binaries(replay, recipe, &part->code) : 0, part->fields,
                              part->stride};
        worked = batch.program;
        VECTOR_PUSH(&tap->batches, batch);
        bytes_release(&part->code);
    }
    VECTOR_RELEASE(&parts);
    return worked || FAIL(replay->error, ERROR_UNSUPPORTED,
                          "The driver does not link the draw's SPIR-V with transform feedback.");
}

// Blocks and structures go by rules of their own, and are passed over.
static bool is_fed(GLuint earlier, GLuint program, GLuint input, char name[256])
{
    driver.glGetProgramResourceName(program, GL_PROGRAM_INPUT, input, 256, NULL, name);
    if (!*name || strchr(name, '.') || !strncmp(name, "gl_", 3) ||
        gl_of_resource(program, GL_PROGRAM_INPUT, (GLint)input, GL_LOCATION) >= 0)
        return true;
    name[strcspn(name, "[")] = 0;
    char output[256];
    GLint count = 0;
    driver.glGetProgramInterfaceiv(earlier, GL_PROGRAM_OUTPUT, GL_ACTIVE_RESOURCES, &count);
    for (GLuint i = 0; i < (GLuint)count; i++) {
        driver.glGetProgramResourceName(earlier, GL_PROGRAM_OUTPUT, i, 256, NULL, output);
        output[strcspn(output, "[")] = 0;
        if (!strcmp(output, name))
            return true;
    }
    return false;
}

// Separate programs run even if one reads what the one before does not write. What it then gets is
// undefined, and would be something else once they are joined.
static bool programs_fit(struct replay *replay, const struct recipe *recipe)
{
    GLenum last = recipe->shaders.items[recipe->shaders.count - 1].stage;
    if (!recipe->running || !replay->context->features.has[FEATURE_PROGRAM_INTERFACES])
        return true;
    const struct object *earlier = recipe->running->programs[0];
    for (size_t stage = 1; stage < STAGE_FRAGMENT && shader_stages[stage - 1].stage != last;
         stage++) {
        const struct object *program = recipe->running->programs[stage];
        GLint count = 0;
        char name[256] = "";
        if (program && earlier && program != earlier)
            driver.glGetProgramInterfaceiv(program->real, GL_PROGRAM_INPUT, GL_ACTIVE_RESOURCES,
                                           &count);
        for (GLuint i = 0; i < (GLuint)count; i++)
            if (!is_fed(earlier->real, program->real, i, name))
                return FAIL(replay->error, ERROR_UNSUPPORTED,
                            "The pipeline's outputs are undefined: one of its programs reads %s, "
                            "which the one before does not write.",
                            name);
        earlier = program ?: earlier;
    }
    return true;
}

static bool link_tap(struct replay *replay, const struct recipe *recipe, struct tap *tap)
{
    struct linker linker = {replay, .recipe = recipe};
    size_t binaries = 0;
    VECTOR_EACH(shader, &recipe->shaders)
        binaries += !shader->source;
    if (binaries)
        return binaries == recipe->shaders.count
                   ? link_binary_tap(replay, recipe, tap)
                   : FAIL(replay->error, ERROR_UNSUPPORTED,
                          "The outputs of a pipeline that mixes GLSL and SPIR-V cannot be read.");
    VECTOR_EACH(shader, &recipe->shaders)
        VECTOR_PUSH(&linker.shaders,
                    names_compile(replay->context, shader->stage, shader->whole ?: shader->source));
    bool worked =
        programs_fit(replay, recipe) && find_varyings(&linker) && add_batches(&linker, tap);
    VECTOR_EACH(shader, &linker.shaders)
        driver.glDeleteShader(*shader);
    VECTOR_RELEASE(&linker.shaders);
    VECTOR_RELEASE(&linker.varyings);
    return worked;
}

// As one block of memory, for the group to free.
static struct tap *pack(const struct tap *tap)
{
    size_t size = sizeof(*tap) + tap->batches.count * sizeof(struct batch);
    VECTOR_EACH(batch, &tap->batches)
        size += batch->fields.count * sizeof(struct mesh_field);
    struct tap *packed = memory_allocate(size);
    packed->batches.items = (struct batch *)(packed + 1);
    struct mesh_field *fields = (struct mesh_field *)(packed->batches.items + tap->batches.count);
    VECTOR_EACH(batch, &tap->batches) {
        struct batch *copy = &packed->batches.items[packed->batches.count++];
        *copy = *batch;
        copy->fields.items =
            memcpy(fields, batch->fields.items, batch->fields.count * sizeof(*fields));
        fields += batch->fields.count;
    }
    return packed;
}

const struct tap *tap_find(struct replay *replay, const struct recipe *recipe, uint64_t key)
{
    struct map *kept = &replay->context->group->variants;
    struct tap linked = {0};
    if (!map_get(kept, key) && link_tap(replay, recipe, &linked))
        map_set(kept, key, pack(&linked));
    VECTOR_EACH(batch, &linked.batches)
        VECTOR_RELEASE(&batch->fields);
    VECTOR_RELEASE(&linked.batches);
    return map_get(kept, key);
}

void recipe_release(struct recipe *recipe)
{
    VECTOR_RELEASE(&recipe->shaders);
    VECTOR_RELEASE(&recipe->varyings);
    VECTOR_RELEASE(&recipe->locations);
}

bool tap_run(struct replay *replay, const struct batch *batch, const struct tap_run *run,
             struct bytes *rows)
{
    static const GLenum kinds[] = {GL_POINTS, GL_POINTS, GL_LINES, GL_TRIANGLES};
    struct context *context = replay->context;
    struct overrides overrides = {.features = &context->features};
    GLuint buffer = names_generate(context, OBJECT_BUFFER);
    GLuint query = names_generate(context, OBJECT_QUERY), primitives = 0;
    size_t size = run->room * batch->stride;
    override_program(&overrides, batch->program);
    if (run->running)
        variant_copy_uniforms(&context->features, run->running, batch->program);
    gl_clear_errors();
    // What a shader leaves unwritten must not depend on what the memory held.
    rows->size = 0;
    memset(bytes_extend(rows, size), 0, size);
    driver.glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, buffer);
    driver.glBufferData(GL_TRANSFORM_FEEDBACK_BUFFER, (intptr_t)size, rows->data, GL_STREAM_READ);
    driver.glBeginQuery(GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN, query);
    driver.glBeginTransformFeedback(kinds[run->corners]);
    bool worked = drawing_issue(replay, run->drawing, run->corners ? run->drawing->mode : GL_POINTS,
                                run->instances, false);
    driver.glEndTransformFeedback();
    driver.glEndQuery(GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN);
    driver.glGetQueryObjectuiv(query, GL_QUERY_RESULT, &primitives);
    rows->size =
        MINIMUM((uint64_t)primitives * MAXIMUM(run->corners, 1), run->room) * batch->stride;
    bool is_read =
        buffer_read(&context->features, GL_TRANSFORM_FEEDBACK_BUFFER, 0, rows->size, rows->data);
    GLenum raised = driver.glGetError();
    driver.glDeleteQueries(1, &query);
    driver.glDeleteBuffers(1, &buffer);
    overrides_undo(&overrides);
    return worked && ((is_read && !raised) ||
                      FAIL(replay->error, ERROR_UNSUPPORTED,
                           "The driver refuses to make this draw with transform feedback (%s).",
                           words_of("ErrorCode", raised)));
}
