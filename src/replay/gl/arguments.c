#include "replay/gl/arguments.h"

#include <string.h>

#include "gl/buffer.h"
#include "gl/length.h"
#include "replay/gl/names.h"

enum {
    RETAINED_LIMIT = 1 << 28
};

static bool split_texts(struct replay *replay, struct argument *argument, int64_t count)
{
    const char *next = argument->value.data, *end = next + argument->size;
    if (count <= 0)
        return true;
    if (argument->form != FORM_DATA || (uint64_t)count > argument->size)
        return false;
    const char **strings = arena_allocate(&replay->scratch, (size_t)count * sizeof(*strings));
    for (int64_t i = 0; i < count; next += strlen(next) + 1) {
        if (next >= end)
            return false;
        strings[i++] = next;
    }
    argument->value.data = strings;
    return true;
}

static bool give_retained(struct context *context, struct call *call, unsigned index, int64_t count)
{
    if (count < 0 || count > RETAINED_LIMIT)
        return false;
    void **buffer = &context->retained[command_id_of(call) == COMMAND_glFeedbackBuffer];
    free(*buffer);
    call->arguments[index].value.data = *buffer = memory_allocate((size_t)count * sizeof(float));
    return true;
}

// Uploads take NULL for "no data", labels for "none", and the calls that bind many for "unbind".
static bool takes_null(const struct call *call, unsigned index)
{
    const struct command *command = command_of(call);
    enum length_rule rule = command->parameters[index].rule;
    if (rule == LENGTH_COUNT)
        return command->flags & COMMAND_SURVIVES_ERROR
                   ? !(command->flags & COMMAND_DRAWS_ARRAYS)
                   : command_argument(call, "usage") || command_argument(call, "flags");
    if (rule == LENGTH_TEXT)
        return command_argument(call, "label");
    return rule == LENGTH_PIXELS || rule == LENGTH_COMPRESSED || rule == LENGTH_TEXEL;
}

// The size of a texture's level is asked of our driver, by our name for it.
static struct length length_here(struct context *context, const struct call *call, unsigned index)
{
    struct argument *texture =
        command_of(call)->flags & COMMAND_READS_BACK ? command_argument(call, "texture") : NULL;
    if (!texture)
        return length_of(call, index, &context->features);
    union value captured = texture->value;
    const struct object *object = names_find(context, OBJECT_TEXTURE, (GLuint)captured.u);
    texture->value.u = object ? object->real : 0;
    struct length length = length_of(call, index, &context->features);
    texture->value = captured;
    return length;
}

static bool check_array(struct replay *replay, struct call *call, unsigned index)
{
    const struct command_parameter *how = &command_of(call)->parameters[index];
    struct argument *argument = &call->arguments[index];
    int64_t source = how->source < 0 ? 0 : call->arguments[how->source].value.i;
    bool has_data = argument->form == FORM_DATA;
    if (how->rule == LENGTH_TEXTS)
        return split_texts(replay, argument, source);
    if (how->rule == LENGTH_RETAINED)
        return give_retained(replay->context, call, index, source);
    if (how->rule == LENGTH_ADDRESS && argument->value.u && !has_data)
        replay->context->points_at_memory |=
            !(command_of(call)->flags & COMMAND_GETTER) && !buffer_bound_to(GL_ARRAY_BUFFER);
    if (how->rule == LENGTH_TEXT_LENGTHS)
        argument->value.data = NULL;
    if (how->rule == LENGTH_TEXT && !has_data && argument->value.u)
        return false;

    struct length length = length_here(replay->context, call, index);
    if (length.place == PLACE_NOWHERE || length.place == PLACE_BUFFER)
        return !has_data;
    if (!has_data)
        return (length.place == PLACE_MEMORY && !length.size) ||
               (!argument->value.u && takes_null(call, index));
    if (call->signature->parameters[index].flags & PARAMETER_OUTPUT)
        argument->value.data = arena_copy(&replay->scratch, argument->value.data, argument->size);
    return length.place == PLACE_MEMORY && length.size <= argument->size;
}

bool arguments_check(struct replay *replay, struct call *call)
{
    for (unsigned i = 0; i < call->signature->parameter_count; i++) {
        const struct parameter *parameter = &call->signature->parameters[i];
        if (parameter->flags & PARAMETER_ARRAY && !check_array(replay, call, i)) {
            replay_problem(replay, "%s was left out, since the capture lacks data for its `%s`",
                           call->signature->name, parameter->name);
            return false;
        }
    }
    return true;
}

static GLuint real_name(struct replay *replay, const struct call *call, enum object_kind kind,
                        GLuint name)
{
    struct object *object = names_resolve(replay, kind, name);
    if (object && kind == OBJECT_TEXTURE && !object->target &&
        !command_argument(call, "attachment")) {
        const struct texture_target *target =
            texture_target_find((GLenum)command_number(call, "target", 0));
        object->target = target ? target->target : 0;
    }

    // No shader or program has the highest name, so the driver refuses it as it did the program's.
    return object ? object->real : name ? UINT32_MAX : 0;
}

// The program that a location or block index belongs to, once the call's names are ours.
static const struct object *program_of(struct replay *replay, const struct call *call)
{
    struct context *context = replay->context;
    GLint real = (GLint)command_number(call, "program", 0);
    if (!command_argument(call, "program") && !context->in_primitive) {
        real = gl_current_program();
        if (!real && context->features.has[FEATURE_PIPELINES])
            driver.glGetProgramPipelineiv((GLuint)gl_integer(GL_PROGRAM_PIPELINE_BINDING),
                                          GL_ACTIVE_PROGRAM, &real);
    }
    return names_find_real(context, OBJECT_GLSL, (GLuint)real);
}

static void renumber(struct replay *replay, struct call *call, unsigned index,
                     enum object_kind kind)
{
    GLenum interface = kind == OBJECT_LOCATION        ? GL_UNIFORM
                       : kind == OBJECT_UNIFORM_BLOCK ? GL_UNIFORM_BLOCK
                                                      : GL_SHADER_STORAGE_BLOCK;
    union value *value = &call->arguments[index].value;
    value->i = names_number(program_of(replay, call), interface, (GLint)value->i);
}

void arguments_rename(struct replay *replay, struct call *call)
{
    for (unsigned i = 0; i < call->signature->parameter_count; i++) {
        struct argument *argument = &call->arguments[i];
        enum object_kind declared = command_of(call)->parameters[i].object;
        uint8_t flags = call->signature->parameters[i].flags;
        if (declared >= OBJECT_LOCATION && replay->renumbers)
            renumber(replay, call, i, declared);
        enum object_kind kind = declared ? command_object_kind(call, i) : OBJECT_NONE;
        if (!kind || flags & (PARAMETER_OUTPUT | PARAMETER_RESULT) ||
            command_id_of(call) == COMMAND_glCallList)
            continue;
        if (!(flags & PARAMETER_ARRAY)) {
            argument->value.u = real_name(replay, call, kind, (GLuint)argument->value.u);
        } else if (argument->form == FORM_DATA) {
            GLuint *names = arena_allocate(&replay->scratch, argument->size);
            for (size_t n = 0; n < command_name_count(call, i); n++)
                names[n] = real_name(replay, call, kind, command_name(call, i, n));
            argument->value.data = names;
        }
    }
}
