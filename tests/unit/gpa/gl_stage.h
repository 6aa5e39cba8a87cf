#pragma once

#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <GL/gl.h>
#include <GL/glext.h>

#include "stage.h"

// Makes it current. `api` is EGL_OPENGL_API or EGL_OPENGL_ES_API.
EGLContext stage_create_context_of(EGLenum api);
void stage_make_current(EGLContext context);
