#include "replay/gl/probe/variant.h"

#include <stdio.h>
#include <string.h>

#include "base/hash.h"
#include "replay/gl/glsl.h"
#include "replay/gl/names.h"
#include "replay/gl/reflection.h"

enum {
    NAME_SIZE = 1024,
    // The first versions in which a fragment shader knows its primitive.
    DESKTOP_VERSION = 150,
    ES_VERSION = 320,
};

// A uniform's element or a block, here and in the program that runs a stage.
struct pair {
    size_t stage;
    GLenum interface;
    GLint theirs, ours;
    const struct uniform_type *type;
};

// One block of memory, for the group to free.
struct variant {
    GLuint program; // 0 if none could be linked
    size_t count;
    struct pair pairs[];
};

typedef VECTOR(struct pair) pair_list;

static const char edges[] = "#version 320 es\n"
                            "layout(triangles) in;\n"
                            "layout(line_strip, max_vertices = 4) out;\n"
                            "void main() {\n"
                            "    for (int i = 0; i < 4; i++) {\n"
                            "        gl_Position = gl_in[i % 3].gl_Position;\n"
                            "        gl_PrimitiveID = gl_PrimitiveIDIn;\n"
                            "        EmitVertex();\n"
                            "    }\n"
                            "}\n";

static const char words_of_es2[] = "#define attribute in\n"
                                   "#define varying out\n"
                                   "#define texture2D texture\n"
                                   "#define texture2DLod textureLod\n"
                                   "#define texture2DProj textureProj\n"
                                   "#define texture2DProjLod textureProjLod\n"
                                   "#define textureCube texture\n"
                                   "#define textureCubeLod textureLod\n";

static void attach(struct context *context, GLuint program, GLenum stage, const char *source)
{
    GLuint shader = names_compile(context, stage, source);
    driver.glAttachShader(program, shader);
    driver.glDeleteShader(shader);
}

static void attach_fragment(struct context *context, GLuint program, long version, bool numbers)
{
    bool es = context->features.es, is_old = version < (es ? 300 : 130);
    char text[512];
    (void)snprintf(
        text, sizeof(text),
        "#version %ld%s\n%s%s"
        "void main() { %s = vec4(%s, gl_FragCoord.z, gl_FrontFacing ? 0.0 : 1.0, 1.0); }\n",
        version, es && !is_old ? " es" : "", es ? "precision highp float;\n" : "",
        is_old ? "" : "out vec4 drawscope_color;\n", is_old ? "gl_FragColor" : "drawscope_color",
        numbers ? "float(gl_PrimitiveID + 1)" : "0.0");
    attach(context, program, GL_FRAGMENT_SHADER, text);
}

static void bind_input(const char *name, GLuint location, void *program)
{
    driver.glBindAttribLocation(*(GLuint *)program, location, name);
}

// On softpipe, a fragment shader that asks for it draws nothing.
static bool knows_primitive(const struct running *running)
{
    return running->programs[STAGE_GEOMETRY]
               ? running->traits[STAGE_GEOMETRY] & GLSL_NAMES_PRIMITIVE
               : !strstr((const char *)driver.glGetString(GL_RENDERER), "softpipe");
}

// ES links only shaders of one version, so with `is_modern` the program's are raised to ours.
static GLuint link_program(struct context *context, const struct running *running,
                           enum variant_kind kind, bool is_modern)
{
    bool es = context->features.es;
    GLuint program = names_create_program(context);
    long version = is_modern ? es ? ES_VERSION : DESKTOP_VERSION : es ? 100 : 110;
    for (size_t i = 0; i < STAGE_FRAGMENT; i++) {
        if (!running->programs[i])
            continue;
        VECTOR_EACH(shader, &running->programs[i]->linkage->shaders) {
            if (shader->stage != shader_stages[i].stage)
                continue;
            const char *rest, *source = shader->whole ?: shader->source ?: "";
            long own = glsl_version(source, es, &rest);
            struct bytes text = {0};
            if (es && is_modern)
                bytes_print(&text, "#version 320 es\n%s%s", own == 100 ? words_of_es2 : "", rest);
            else if (es)
                version = own;
            attach(context, program, shader->stage, text.data ? (const char *)text.data : source);
            bytes_release(&text);
        }
    }
    if (kind == VARIANT_WIRED)
        attach(context, program, GL_GEOMETRY_SHADER, edges);
    attach_fragment(context, program, version, is_modern && knows_primitive(running));
    if (running->programs[0])
        program_each_input(running->programs[0]->real, bind_input, &program);
    driver.glLinkProgram(program);
    if (gl_of_program(program, GL_LINK_STATUS))
        return program;
    driver.glDeleteProgram(program);
    return 0;
}

static void add_pair(const struct running *running, GLuint program, struct pair pair,
                     const char *name, pair_list *pairs)
{
    pair.ours = program_number_of(program, pair.interface, name);
    for (pair.stage = 0; pair.ours >= 0 && pair.stage < STAGE_FRAGMENT; pair.stage++) {
        const struct object *origin = running->programs[pair.stage];
        if (origin && (pair.theirs = program_number_of(origin->real, pair.interface, name)) >= 0) {
            VECTOR_PUSH(pairs, pair);
            return;
        }
    }
}

static void pair_uniforms(const struct features *features, const struct running *running,
                          size_t stage, GLuint program, pair_list *pairs)
{
    const reflected_uniforms *uniforms = reflection_uniforms(features, running->programs[stage]);
    VECTOR_EACH(uniform, uniforms) {
        struct pair pair = {stage, GL_UNIFORM, .type = uniform_type_find(uniform->type)};
        for (GLint element = 0; element < uniform->count; element++) {
            char name[NAME_SIZE + 16];
            (void)snprintf(name, sizeof(name), uniform->is_array ? "%s[%d]" : "%s", uniform->name,
                           element);
            pair.theirs = pair.ours = uniform->location + element;
            if (*uniform->name)
                add_pair(running, program, pair, name, pairs);
            else // SPIR-V gives it the same location in every program
                VECTOR_PUSH(pairs, pair);
        }
    }
}

static void find_pairs(const struct features *features, const struct running *running,
                       GLuint program, pair_list *pairs)
{
    char name[NAME_SIZE];
    for (size_t i = 0; i < STAGE_FRAGMENT; i++)
        if (running->programs[i] && (!i || running->programs[i] != running->programs[0]))
            pair_uniforms(features, running, i, program, pairs);
    for (GLint i = 0, count = gl_of_program(program, GL_ACTIVE_UNIFORM_BLOCKS); i < count; i++) {
        driver.glGetActiveUniformBlockName(program, (GLuint)i, NAME_SIZE, NULL, name);
        add_pair(running, program, (struct pair){.interface = GL_UNIFORM_BLOCK}, name, pairs);
    }
    GLint count = 0;
    // ES cannot change a storage block's binding.
    if (features->has[FEATURE_STORAGE_BUFFERS] && !features->es)
        driver.glGetProgramInterfaceiv(program, GL_SHADER_STORAGE_BLOCK, GL_ACTIVE_RESOURCES,
                                       &count);
    for (GLint i = 0; i < count; i++) {
        driver.glGetProgramResourceName(program, GL_SHADER_STORAGE_BLOCK, (GLuint)i, NAME_SIZE,
                                        NULL, name);
        add_pair(running, program, (struct pair){.interface = GL_SHADER_STORAGE_BLOCK}, name,
                 pairs);
    }
}

static struct variant *make(struct context *context, const struct running *running,
                            enum variant_kind kind)
{
    GLuint program =
        link_program(context, running, kind, true) ?: link_program(context, running, kind, false);
    pair_list pairs = {0};
    if (program)
        find_pairs(&context->features, running, program, &pairs);
    struct variant *variant = memory_allocate(sizeof(*variant) + pairs.count * sizeof(struct pair));
    variant->program = program;
    VECTOR_EACH(pair, &pairs)
        variant->pairs[variant->count++] = *pair;
    VECTOR_RELEASE(&pairs);
    return variant;
}

static void copy(GLuint from, GLuint to, const struct pair *pair)
{
    GLint binding = 0;
    if (pair->interface == GL_UNIFORM_BLOCK) {
        driver.glGetActiveUniformBlockiv(from, (GLuint)pair->theirs, GL_UNIFORM_BLOCK_BINDING,
                                         &binding);
        driver.glUniformBlockBinding(to, (GLuint)pair->ours, (GLuint)binding);
    } else if (pair->interface == GL_SHADER_STORAGE_BLOCK) {
        binding = gl_of_resource(from, pair->interface, pair->theirs, GL_BUFFER_BINDING);
        driver.glShaderStorageBlockBinding(to, (GLuint)pair->ours, (GLuint)binding);
    } else {
        double values[16] = {0};
        command_execute(pair->type->get, (struct argument[]){{.value.u = from},
                                                             {.value.i = pair->theirs},
                                                             {.value.data = values}});
        struct argument arguments[4] = {{.value.i = pair->ours}, {.value.i = 1}};
        arguments[channel_signatures[pair->type->set].parameter_count - 1].value.data = values;
        command_execute(pair->type->set, arguments);
    }
}

bool variant_use(struct replay *replay, const struct running *running, enum variant_kind kind,
                 struct overrides *overrides)
{
    struct context *context = replay->context;
    uint64_t parts[STAGE_FRAGMENT + 1] = {[STAGE_FRAGMENT] = kind};
    bool is_binary = false;
    for (size_t i = 0; i < STAGE_FRAGMENT; i++) {
        const struct linkage *linkage = running->programs[i] ? running->programs[i]->linkage : NULL;
        parts[i] = linkage ? linkage->hash : 0;
        is_binary |= linkage && !linkage->shaders.items[0].source;
    }
    uint64_t key = hash_bytes(parts, sizeof(parts));
    struct variant *variant = map_get(&context->group->variants, key);
    if (!variant)
        map_set(&context->group->variants, key, variant = make(context, running, kind));
    if (!variant->program)
        return FAIL(replay->error, ERROR_UNSUPPORTED,
                    "The shaders of this draw cannot be linked with %s, since %s.",
                    kind == VARIANT_WIRED ? "the geometry shader that draws edges on GLES"
                                          : "a plain fragment shader",
                    is_binary ? "they are SPIR-V" : "the driver refuses that");
    override_program(overrides, variant->program);
    for (const struct pair *pair = variant->pairs; pair < variant->pairs + variant->count; pair++)
        copy(running->programs[pair->stage]->real, variant->program, pair);
    return true;
}

void variant_copy_uniforms(const struct features *features, const struct running *running,
                           GLuint program)
{
    pair_list pairs = {0};
    find_pairs(features, running, program, &pairs);
    VECTOR_EACH(pair, &pairs)
        copy(running->programs[pair->stage]->real, program, pair);
    VECTOR_RELEASE(&pairs);
}
