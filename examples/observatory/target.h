/* Framebuffers to render into. Their images are labelled, for tools to show. */
#pragma once

#include "opengl.h"

typedef struct {
    const char *name;
    int width, height;
    /* Zero for no such image. */
    GLenum color_format, depth_format;
    /* Zero for textures that shaders can read. Otherwise the images are renderbuffers. */
    int samples;
} TargetDescription;

typedef struct {
    GLuint framebuffer, color, depth;
    int width, height;
} Target;

Target target_create(TargetDescription description);

/* Sets the viewport too. */
void target_bind(const Target *target);
