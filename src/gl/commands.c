#include "gl/commands.h"

#include <stdlib.h>
#include <string.h>

union gl_functions driver;

#define GENERATED(plural) COMMAND_glGen##plural, COMMAND_glDelete##plural

const struct object_kind_facts object_kinds[OBJECT_KIND_COUNT] = {
    [OBJECT_NONE] = {"surface", 0, 0},
    [OBJECT_BUFFER] = {"buffer", GENERATED(Buffers)},
    [OBJECT_TEXTURE] = {"texture", GENERATED(Textures)},
    [OBJECT_RENDERBUFFER] = {"renderbuffer", GENERATED(Renderbuffers)},
    [OBJECT_SAMPLER] = {"sampler", GENERATED(Samplers)},
    [OBJECT_GLSL] = {"program", 0, 0},
    [OBJECT_ASSEMBLY] = {"assembly program", GENERATED(ProgramsARB)},
    [OBJECT_LIST] = {"display list", 0, 0},
    [OBJECT_FRAMEBUFFER] = {"framebuffer", GENERATED(Framebuffers)},
    [OBJECT_VERTEX_ARRAY] = {"vertex array", GENERATED(VertexArrays)},
    [OBJECT_QUERY] = {"query", GENERATED(Queries)},
    [OBJECT_FEEDBACK] = {"transform feedback", GENERATED(TransformFeedbacks)},
    [OBJECT_PIPELINE] = {"program pipeline", GENERATED(ProgramPipelines)},
};

static int compare_name(const void *name, const void *signature)
{
    return strcmp(name, ((const struct signature *)signature)->name);
}

enum command_id command_find(const char *name)
{
    const struct signature *found =
        bsearch(name, channel_signatures, COMMAND_COUNT, sizeof(*found), compare_name);
    return found ? (enum command_id)(found - channel_signatures) : COMMAND_COUNT;
}

struct argument *command_argument(const struct call *call, const char *name)
{
    const struct signature *base = &channel_signatures[command_of(call)->base];
    for (unsigned i = 0; i < base->parameter_count; i++)
        if (base->parameters[i].name[0] == name[0] && strcmp(base->parameters[i].name, name) == 0)
            return &call->arguments[i];
    return NULL;
}

int64_t command_number(const struct call *call, const char *name, int64_t absent)
{
    const struct argument *argument = command_argument(call, name);
    return argument ? argument->value.i : absent;
}

static enum object_kind kind_named_by(uint64_t identifier)
{
    switch (identifier) {
    case GL_BUFFER:
    case GL_BUFFER_OBJECT_EXT:
        return OBJECT_BUFFER;
    case GL_RENDERBUFFER:
        return OBJECT_RENDERBUFFER;
    case GL_SAMPLER:
        return OBJECT_SAMPLER;
    case GL_SHADER:
    case GL_PROGRAM:
    case GL_SHADER_OBJECT_EXT:
    case GL_PROGRAM_OBJECT_EXT:
        return OBJECT_GLSL;
    case GL_DISPLAY_LIST:
        return OBJECT_LIST;
    case GL_FRAMEBUFFER:
        return OBJECT_FRAMEBUFFER;
    case GL_VERTEX_ARRAY:
    case GL_VERTEX_ARRAY_OBJECT_EXT:
        return OBJECT_VERTEX_ARRAY;
    case GL_QUERY:
    case GL_QUERY_OBJECT_EXT:
        return OBJECT_QUERY;
    case GL_TRANSFORM_FEEDBACK:
        return OBJECT_FEEDBACK;
    case GL_PROGRAM_PIPELINE:
    case GL_PROGRAM_PIPELINE_OBJECT_EXT:
        return OBJECT_PIPELINE;
    default: // GL_TEXTURE, or one of the many texture targets
        return OBJECT_TEXTURE;
    }
}

enum object_kind command_object_kind(const struct call *call, unsigned index)
{
    enum object_kind kind = command_of(call)->parameters[index].object;
    if (kind == OBJECT_BY_NEXT || kind == OBJECT_BY_PREVIOUS)
        return kind_named_by(
            call->arguments[kind == OBJECT_BY_NEXT ? index + 1 : index - 1].value.u);
    return kind < OBJECT_KIND_COUNT ? kind : OBJECT_NONE;
}

size_t command_name_count(const struct call *call, unsigned index)
{
    if (!(call->signature->parameters[index].flags & PARAMETER_ARRAY))
        return 1;
    const struct argument *argument = &call->arguments[index];
    return argument->form == FORM_DATA ? argument->size / sizeof(GLuint) : 0;
}

GLuint command_name(const struct call *call, unsigned index, size_t element)
{
    const struct argument *argument = &call->arguments[index];
    if (argument->form == FORM_DATA)
        return (GLuint)value_at(VALUE_U32, argument->value.data, element).u;
    return (GLuint)argument->value.u;
}

int command_with_rule(const struct call *call, enum length_rule rule)
{
    for (int i = 0; i < call->signature->parameter_count; i++)
        if (command_of(call)->parameters[i].rule == rule)
            return i;
    return -1;
}

bool command_unpacks(const struct call *call)
{
    return command_with_rule(call, LENGTH_PIXELS) >= 0 ||
           command_with_rule(call, LENGTH_COMPRESSED) >= 0;
}
