#pragma once

#include "scene.h"

/* Each of these makes a GL object and leaves it bound. */

GLuint object_buffer(GLenum target, GLsizeiptr size, const void *data);

/* An array buffer that holds `draw_make_triangle(seed)`. */
GLuint object_triangle_buffer(unsigned seed);

/* With no storage yet, and with nearest filters where the target has filters. */
GLuint object_texture(GLenum target);

/* A square RGBA8 2D texture of one level, filled with `pattern_bytes(seed)`. */
GLuint object_noise_texture(int size, unsigned seed);

GLuint object_vertex_array(void);
GLuint object_framebuffer(void);

/* Of the window's size, and attached to the bound framebuffer. */
GLuint object_renderbuffer(GLenum attachment, GLenum format, int samples);

/* Gives the bound 2D texture the image and the filters of `object_noise_texture`. */
void object_fill_texture(int size, unsigned seed);
