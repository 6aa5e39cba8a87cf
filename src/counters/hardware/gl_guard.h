// Calls that a driver may refuse however right they are, and that tell of it only by a GL error.
// Between `enter` and `leave`, errors reach neither glGetError nor the debug callback.
#pragma once

#include <GL/gl.h>
#include <GL/glext.h>

#include "counters/source.h"

struct gl_guard {
    GLenum (*glGetError)(void);
    GLboolean (*glIsEnabled)(GLenum);
    void (*glEnable)(GLenum), (*glDisable)(GLenum);
    void (*glLineWidth)(GLfloat);
    void (*glUniform1i)(GLint, GLint);
    bool has_debug_output, has_no_errors;

    bool is_muted;
    GLenum program_error;
};

// For a list of X(type, name): they declare, and look up into `gl`, counting the `missing`.
#define GL_DECLARE(type, name) type name;
#define GL_LOOK_UP(type, name) missing += !(gl->name = (type)device->get_function(device, #name));

// False if the driver lacks a function.
bool gl_guard_open(struct gl_guard *guard, const struct source_device *device);
void gl_guard_enter(struct gl_guard *guard);
// Returns the first error since `enter`, and gives the program back any that it had pending.
GLenum gl_guard_leave(struct gl_guard *guard);
