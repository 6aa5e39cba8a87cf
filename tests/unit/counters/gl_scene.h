// The scene in a surfaceless GL context of the compatibility profile, with a debug callback.
#pragma once

#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <GL/gl.h>

#include "scene.h"

extern struct gl_scene {
    EGLDisplay display;
    EGLContext gl;
    GLuint program;
    unsigned errors; // that the debug callback has heard of
} gl_scene;

// Makes a context current. In desktop GL the profile is a bit of EGL_CONTEXT_OPENGL_PROFILE_MASK.
EGLContext scene_make_context(EGLenum api, int version, int profile);
void scene_make_current(EGLContext context);
// Pairs of a shader's type and its source, ended by 0. The program is put in use.
GLuint scene_program(GLenum type, ...);
