#include "counters/hardware/gl_guard.h"

enum {
    // GL has a flag for each kind of error, and a lost context never runs out of them.
    FLAG_LIMIT = 8
};

#define FUNCTIONS(X) \
    X(glGetError) X(glIsEnabled) X(glEnable) X(glDisable) X(glLineWidth) X(glUniform1i)

bool gl_guard_open(struct gl_guard *guard, const struct source_device *device)
{
    unsigned missing = 0;
#define X(name) missing += !(guard->name = device->get_function(device, #name));
    FUNCTIONS(X)
#undef X
    guard->has_debug_output = device->gl.version >= (device->gl.is_es ? 32 : 43) ||
                              device->has_extension(device, "GL_KHR_debug");
    void (*get)(GLenum, GLint *) = device->get_function(device, "glGetIntegerv");
    GLint flags = 0;
    if (get && device->gl.version >= (device->gl.is_es ? 32 : 30))
        get(GL_CONTEXT_FLAGS, &flags);
    guard->has_no_errors = flags & GL_CONTEXT_FLAG_NO_ERROR_BIT;
    return !missing;
}

static GLenum take_errors(const struct gl_guard *guard)
{
    GLenum first = guard->glGetError();
    for (int i = 0; first && i < FLAG_LIMIT && guard->glGetError(); i++)
        continue;
    return first;
}

void gl_guard_enter(struct gl_guard *guard)
{
    guard->program_error = take_errors(guard);
    guard->is_muted = guard->has_debug_output && guard->glIsEnabled(GL_DEBUG_OUTPUT);
    if (guard->is_muted)
        guard->glDisable(GL_DEBUG_OUTPUT);
}

// GL cannot look at an error and leave it, nor set one, so we make a harmless mistake of the same
// kind. The kinds that no harmless call can raise come back as GL_INVALID_OPERATION.
static void raise_again(const struct gl_guard *guard, GLenum error)
{
    if (error == GL_INVALID_ENUM)
        guard->glEnable(GL_NONE);
    else if (error == GL_INVALID_VALUE)
        guard->glLineWidth(-1);
    else if (error && !guard->has_no_errors) // where a mistake may end the program
        guard->glUniform1i(INT32_MAX, 0);
}

GLenum gl_guard_leave(struct gl_guard *guard)
{
    GLenum ours = take_errors(guard);
    raise_again(guard, guard->program_error);
    if (guard->is_muted)
        guard->glEnable(GL_DEBUG_OUTPUT);
    return ours;
}
