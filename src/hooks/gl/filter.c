#include "hooks/gl/filter.h"

#include <string.h>

#include "hooks/gl/dispatch.h"
#include "hooks/gl/live/counters.h"
#include "hooks/gl/quick.h"

static void store(const struct call *call, GLint value)
{
    void *out = (void *)call->arguments[1].value.data;
    enum value_type type = call->signature->parameters[1].type;
    union value converted = {.i = type == VALUE_BOOL ? value != 0 : value};
    if (type == VALUE_F32)
        converted.f = (float)value;
    if (type == VALUE_F64)
        converted.d = value;
    memcpy(out, &converted, value_size(type));
}

static void get_value(struct context *context, struct call *call)
{
    GLenum name = (GLenum)call->arguments[0].value.u;
    if (name == GL_PROGRAM_BINARY_FORMATS)
        return; // the program made room for none
    bool is_disjoint;
    if (name == GL_GPU_DISJOINT_EXT && call->arguments[1].value.data &&
        counters_take_disjoint(context, &is_disjoint)) {
        store(call, is_disjoint);
        return;
    }
    command_execute(command_id_of(call), call->arguments);
    if (quick_unfiltered(name) || !call->arguments[1].value.data)
        return;
    if (name == GL_NUM_EXTENSIONS && context->features.version >= 30)
        store(call, (GLint)context->extensions.shown.count);
    if (name == GL_NUM_PROGRAM_BINARY_FORMATS)
        store(call, 0);
    if (name == GL_CONTEXT_FLAGS && context->no_error)
        store(call, gl_integer(name) | GL_CONTEXT_FLAG_NO_ERROR_BIT);
}

static const void *get_string(const struct context *context, GLenum name)
{
    const char *text = (const char *)driver.glGetString(name);
    // We record nothing of ES 1 in full, so hiding its extensions would gain nothing.
    if (text && name == GL_EXTENSIONS && !features_are_es1(&context->features)) {
        dispatch_lock();
        text = extensions_filter(text);
        dispatch_unlock();
    }
    return text;
}

static const void *get_indexed_string(const struct context *context, GLenum name, GLuint index)
{
    if (name == GL_EXTENSIONS)
        index = index < context->extensions.shown.count ? context->extensions.shown.items[index]
                                                        : UINT32_MAX;
    return driver.glGetStringi(name, index);
}

static GLenum get_error(struct context *context)
{
    GLenum error = driver.glGetError();
    // Inside a primitive GL answers 0, so the last glBegin was refused.
    if (error)
        context->began = false;
    if (context->held_error && !context->began) {
        error = context->held_error;
        context->held_error = 0;
    }
    return context->no_error && error != GL_OUT_OF_MEMORY ? GL_NO_ERROR : error;
}

void filter_execute(struct context *context, struct call *call)
{
    struct argument *arguments = call->arguments;
    switch (command_of(call)->base) {
    case COMMAND_glGetError:
        arguments[0].value.u = get_error(context);
        break;
    case COMMAND_glGetString:
        arguments[1].value.data = get_string(context, (GLenum)arguments[0].value.u);
        break;
    case COMMAND_glGetStringi:
        arguments[2].value.data =
            get_indexed_string(context, (GLenum)arguments[0].value.u, (GLuint)arguments[1].value.u);
        break;
    case COMMAND_glGetBooleanv:
    case COMMAND_glGetIntegerv:
    case COMMAND_glGetInteger64v:
    case COMMAND_glGetFloatv:
    case COMMAND_glGetDoublev:
        get_value(context, call);
        break;
    case COMMAND_glProgramBinary: {
        // A binary has no source for us to keep. Any driver may refuse one, as it does these zeros,
        // and the program then compiles.
        static const uint8_t zeros[64];
        driver.glProgramBinary((GLuint)arguments[0].value.u, (GLenum)arguments[1].value.u, zeros,
                               (GLsizei)MINIMUM(arguments[3].value.i, (int64_t)sizeof(zeros)));
        break;
    }
    default:
        command_execute(command_id_of(call), arguments);
    }
}
