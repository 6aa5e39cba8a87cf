#include "hooks/gl/program.h"

#include <string.h>

#include "hooks/gl/emit.h"
#include "hooks/gl/measure.h"

// A name's record, if it is of a shader (or else of a program).
static struct object *find(const struct context *context, GLuint name, bool shader)
{
    struct object *object = object_find(context, OBJECT_GLSL, name);
    return object && (object->target != 0) == shader ? object : NULL;
}

static void create(struct context *context, const struct call *call)
{
    GLuint name = (GLuint)command_number(call, "result", 0);
    object_forget(context, OBJECT_GLSL, name);
    map_remove(&context->group->doomed, name);
    struct object *object = object_note(context, OBJECT_GLSL, name);
    enum command_id base = command_of(call)->base;
    if (object && base == COMMAND_glCreateShader)
        object->target = (GLenum)call->arguments[0].value.u;
    else if (object && base != COMMAND_glCreateProgram)
        log_append(&object->glsl.creation, call);
}

static bool forget_if_gone(struct context *context, GLuint name)
{
    if (driver.glIsShader(name) || driver.glIsProgram(name))
        return false;
    object_forget(context, OBJECT_GLSL, name);
    map_remove(&context->group->doomed, name);
    return true;
}

// A deleted shader or program lives on while it is attached or current. Rather than follow each way
// in which that can end, we look again whenever such objects have doubled in number.
static void delete (struct context *context, GLuint name)
{
    struct group *group = context->group;
    if (!object_find(context, OBJECT_GLSL, name) || forget_if_gone(context, name))
        return;
    map_set(&group->doomed, name, group);
    size_t count = group->doomed.count;
    if (count < 2 * group->doomed_after_sweep + 16)
        return;
    struct map_entry *entries = map_sorted(&group->doomed);
    for (size_t i = 0; i < count; i++)
        forget_if_gone(context, (GLuint)entries[i].key);
    free(entries);
    group->doomed_after_sweep = group->doomed.count;
}

static void add_step(struct object *shader, const struct call *call, bool compiles)
{
    if (!shader)
        return;
    struct recipe *recipe = memory_allocate(sizeof(*recipe));
    *recipe = (struct recipe){1, shader->target,
                              .before = compiles ? recipe_retain(shader->glsl.source) : NULL};
    log_append(&recipe->log, call);
    struct recipe **place = compiles ? &shader->glsl.compiled : &shader->glsl.source;
    recipe_release(*place);
    *place = recipe;
}

static void load_binary(struct context *context, struct call *call)
{
    size_t count = command_name_count(call, 1);
    const GLuint *names = call->arguments[1].value.data;
    call->arguments[0].value.i = 1;
    call->arguments[1].size = sizeof(GLuint);
    for (size_t i = 0; i < count; i++)
        add_step(find(context, names[i], true), call, false);
}

static void link_program(const struct context *context, struct object *program)
{
    GLint count = 0;
    driver.glGetProgramiv(program->name, GL_ATTACHED_SHADERS, &count);
    GLuint *names = memory_allocate((size_t)count * sizeof(*names));
    driver.glGetAttachedShaders(program->name, count, NULL, names);

    object_release_linkage(program);
    for (GLint i = 0; i < count; i++) {
        const struct object *shader = find(context, names[i], true);
        if (shader && shader->glsl.compiled)
            VECTOR_PUSH(&program->glsl.linked, recipe_retain(shader->glsl.compiled));
    }
    free(names);
    bytes_append(&program->glsl.linked_settings, program->glsl.settings.data,
                 program->glsl.settings.size);
    program->glsl.was_linked = true;
}

struct replacement {
    const struct call *call;
    struct bytes kept;
};

static void keep_unless_replaced(struct call *old, void *data)
{
    struct replacement *replacement = data;
    const struct call *call = replacement->call;
    const struct argument *a = command_argument(old, "name"), *b = command_argument(call, "name");
    bool same =
        command_of(old)->base == command_of(call)->base &&
        command_number(old, "pname", 0) == command_number(call, "pname", 0) &&
        (!a || !b ||
         (a->size == b->size && (!a->size || !memcmp(a->value.data, b->value.data, a->size))));
    if (!same)
        log_append(&replacement->kept, old);
}

static void add_setting(struct object *program, const struct call *call)
{
    struct replacement replacement = {.call = call};
    log_each(&program->glsl.settings, keep_unless_replaced, &replacement);
    log_append(&replacement.kept, call);
    bytes_release(&program->glsl.settings);
    program->glsl.settings = replacement.kept;
}

static void set_named_string(struct group *group, const struct call *call)
{
    const struct argument *name = command_argument(call, "name");
    uint64_t hash = 0;
    for (size_t i = 0; i < name->size; i++)
        hash = (hash + ((const uint8_t *)name->value.data)[i]) * 0x9e3779b97f4a7c15U;
    logs_remove(&group->named_strings, hash);
    if (command_id_of(call) == COMMAND_glNamedStringARB)
        log_append(logs_get(&group->named_strings, hash), call);
}

static void track_measured(struct context *context, struct call *call)
{
    GLuint first = (GLuint)call->arguments[0].value.u;
    struct object *program = find(context, first, false);
    switch (command_of(call)->base) {
    case COMMAND_glShaderSource:
        add_step(find(context, first, true), call, false);
        break;
    case COMMAND_glCompileShader:
    case COMMAND_glCompileShaderIncludeARB:
    case COMMAND_glSpecializeShader:
        add_step(find(context, first, true), call, true);
        break;
    case COMMAND_glShaderBinary:
        load_binary(context, call);
        break;
    case COMMAND_glLinkProgram:
        if (program)
            link_program(context, program);
        break;
    case COMMAND_glProgramBinary: // which we made fail
        if (program)
            object_release_linkage(program);
        break;
    case COMMAND_glNamedStringARB:
    case COMMAND_glDeleteNamedStringARB:
        set_named_string(context->group, call);
        break;
    default:
        if (command_of(call)->flags & COMMAND_CREATES)
            create(context, call);
        else if (command_of(call)->flags & COMMAND_DELETES)
            delete (context, first);
        else if (program)
            add_setting(program, call);
    }
}

bool program_track(struct context *context, const struct call *call)
{
    enum command_id id = command_id_of(call);
    bool concerned = id == COMMAND_glNamedStringARB || id == COMMAND_glDeleteNamedStringARB;
    for (unsigned i = 0; i < call->signature->parameter_count; i++)
        concerned |= command_of(call)->parameters[i].object == OBJECT_GLSL;
    if (!concerned)
        return false;
    struct measured measured;
    measure_call(&measured, call, &context->features, MEASURE_KEEP_OFFSETS);
    track_measured(context, &measured.call);
    measure_release(&measured);
    return true;
}
