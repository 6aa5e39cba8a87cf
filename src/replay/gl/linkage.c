#include "replay/gl/linkage.h"

#include <string.h>

#include "base/hash.h"
#include "replay/gl/glsl.h"
#include "replay/gl/includes.h"
#include "replay/gl/names.h"
#include "replay/gl/reflection.h"
#include "replay/gl/sampling.h"

void linkage_release(struct linkage *linkage)
{
    if (!linkage)
        return;
    VECTOR_EACH(shader, &linkage->shaders) {
        free(shader->source);
        free(shader->whole);
        bytes_release(&shader->module);
        free(shader->entry);
        bytes_release(&shader->constants);
    }
    VECTOR_RELEASE(&linkage->shaders);
    free(linkage);
}

static linked_shaders *renew(struct replay *replay, struct object *object)
{
    linkage_release(object->linkage);
    object->linkage = memory_allocate(sizeof(*object->linkage));
    object->linkage->event = replay->event;
    return &object->linkage->shaders;
}

static struct linked_shader ask_driver(GLuint shader)
{
    GLint stage = 0, size = 0;
    driver.glGetShaderiv(shader, GL_SHADER_TYPE, &stage);
    driver.glGetShaderiv(shader, GL_SHADER_SOURCE_LENGTH, &size);
    char *source = memory_allocate((size_t)size + 1);
    driver.glGetShaderSource(shader, size, NULL, source);
    return (struct linked_shader){(GLenum)stage, .source = source};
}

void linkage_note(struct replay *replay, struct object *program)
{
    reflection_forget(program);
    // After a failure, a program that is in use goes on as it was.
    if (!gl_of_program(program->real, GL_LINK_STATUS))
        return;
    GLint count = gl_of_program(program->real, GL_ATTACHED_SHADERS);
    GLuint *names = memory_allocate((size_t)count * sizeof(*names));
    driver.glGetAttachedShaders(program->real, count, NULL, names);
    linked_shaders *linked = renew(replay, program);
    for (GLint i = 0; i < count; i++) {
        const struct object *shader = names_find_real(replay->context, OBJECT_GLSL, names[i]);
        bool is_known = shader && shader->linkage && shader->linkage->shaders.count;
        struct linked_shader copy =
            is_known ? shader->linkage->shaders.items[0] : ask_driver(names[i]);
        if (is_known && copy.source)
            copy.source = memory_copy(copy.source, strlen(copy.source));
        if (copy.whole)
            copy.whole = memory_copy(copy.whole, strlen(copy.whole));
        if (copy.module.data)
            copy.module.data = memory_copy(copy.module.data, copy.module.size);
        if (copy.entry) {
            copy.entry = memory_copy(copy.entry, strlen(copy.entry));
            copy.constants.data = memory_copy(copy.constants.data, copy.constants.size);
        }
        VECTOR_PUSH(linked, copy);
    }
    free(names);
}

static struct object *note_creation(struct replay *replay, const struct call *call)
{
    const struct argument *given = call->arguments;
    bool is_single = command_id_of(call) == COMMAND_glCreateShaderProgramEXT;
    struct object *program =
        names_find_real(replay->context, OBJECT_GLSL, (GLuint)command_number(call, "result", 0));
    const char *const *pieces =
        is_single ? (const char *const *)&given[1].value.data : given[2].value.data;
    if (!program || !pieces || !gl_of_program(program->real, GL_LINK_STATUS))
        return NULL;
    struct bytes whole = {0};
    bytes_print(&whole, "%s", "");
    for (int64_t i = 0; i < (is_single ? 1 : given[1].value.i); i++)
        bytes_print(&whole, "%s", pieces[i]);
    VECTOR_PUSH(renew(replay, program),
                (struct linked_shader){(GLenum)given[0].value.u, .source = (char *)whole.data});
    return program;
}

static void note_binary(struct replay *replay, const struct call *call)
{
    const struct argument *module = &call->arguments[3];
    for (size_t i = 0; module->form == FORM_DATA && i < command_name_count(call, 1); i++) {
        struct object *shader =
            names_find_real(replay->context, OBJECT_GLSL, command_name(call, 1, i));
        if (shader)
            VECTOR_PUSH(renew(replay, shader),
                        (struct linked_shader){
                            shader->target,
                            .traits = glsl_traits_of_binary(module->value.data, module->size),
                            .module = {memory_copy(module->value.data, module->size), module->size,
                                       module->size}});
    }
}

static void note_specialization(struct replay *replay, const struct call *call)
{
    const struct argument *given = call->arguments;
    struct object *object = names_find_real(replay->context, OBJECT_GLSL, (GLuint)given[0].value.u);
    struct linked_shader *shader =
        object && object->linkage ? object->linkage->shaders.items : NULL;
    if (!shader || shader->source || shader->entry || given[1].form != FORM_DATA)
        return;
    size_t size =
        given[3].form == FORM_DATA && given[4].form == FORM_DATA
            ? MINIMUM(given[2].value.u * sizeof(GLuint), MINIMUM(given[3].size, given[4].size))
            : 0;
    shader->entry = memory_copy(given[1].value.data, given[1].size);
    shader->constants = (struct bytes){memory_allocate(2 * size), 2 * size, 2 * size};
    for (size_t i = 0; size && i < 2; i++)
        memcpy(shader->constants.data + i * size, given[3 + i].value.data, size);
}

static void note_compilation(struct replay *replay, struct object *object, const struct call *call)
{
    struct linked_shader shader = ask_driver(object->real);
    shader.whole = includes_expand(shader.source, call);
    VECTOR_PUSH(renew(replay, object), shader);
}

struct object *linkage_follow(struct replay *replay, const struct call *call)
{
    enum command_id base = command_of(call)->base;
    bool compiles = base == COMMAND_glCompileShader || base == COMMAND_glCompileShaderIncludeARB;
    struct object *object =
        compiles || base == COMMAND_glLinkProgram
            ? names_find_real(replay->context, OBJECT_GLSL, (GLuint)call->arguments[0].value.u)
            : NULL;
    if (object && compiles)
        note_compilation(replay, object, call);
    else if (object)
        linkage_note(replay, object);
    else if (base == COMMAND_glShaderBinary)
        note_binary(replay, call);
    else if (base == COMMAND_glSpecializeShader)
        note_specialization(replay, call);
    else if (base == COMMAND_glCreateShaderProgramv || base == COMMAND_glCreateShaderProgramEXT)
        return note_creation(replay, call);
    return object && !compiles && gl_of_program(object->real, GL_LINK_STATUS) ? object : NULL;
}

static void print_input(const char *name, GLuint location, void *text)
{
    bytes_print(text, "%s %u\n", name, location);
}

static void study(struct object *program)
{
    struct linkage *linkage = program->linkage;
    struct bytes text = {0};
    VECTOR_EACH(shader, &linkage->shaders) {
        if (shader->source)
            shader->traits = glsl_traits(shader->whole ?: shader->source);
        bytes_print(&text, "%u\n%s\n", shader->stage, shader->whole ?: shader->source ?: shader->entry ?: "");
        if (shader->entry) {
            bytes_append(&text, shader->module.data, shader->module.size);
            bytes_append(&text, shader->constants.data, shader->constants.size);
        }
    }
    program_each_input(program->real, print_input, &text);
    linkage->hash = hash_bytes(text.data, text.size);
    linkage->is_studied = true;
    bytes_release(&text);
}

struct running linkage_running(struct context *context)
{
    struct running running = {0};
    GLuint current = context->features.has[FEATURE_SHADERS] ? gl_current_program() : 0;
    for (size_t i = 0; i < SHADER_STAGE_COUNT; i++) {
        if (!context->features.has[shader_stages[i].feature])
            continue;
        struct object *program = names_find_real(
            context, OBJECT_GLSL, current ?: sampling_program(context, shader_stages[i].stage));
        if (!program || !program->linkage)
            continue;
        if (!program->linkage->is_studied)
            study(program);
        VECTOR_EACH(shader, &program->linkage->shaders) {
            if (shader->stage == shader_stages[i].stage) {
                running.programs[i] = program;
                running.traits[i] |= shader->traits;
            }
        }
    }
    return running;
}

unsigned linkage_traits_before(const struct running *running, size_t stage)
{
    unsigned traits = 0;
    for (size_t i = 0; i < stage; i++)
        traits |= running->traits[i];
    return traits;
}
