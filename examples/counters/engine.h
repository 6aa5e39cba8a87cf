/* The part of these examples that stands for your engine: it draws into an image, with no window.
 * There is one for each API. Any failure ends the program. */
#pragma once

#include <drawscope/counters.h>

enum {
    ENGINE_IMAGE_SIZE = 64
};

/* Returns the EGLContext, the VkDevice or the ID3D11Device. */
void *engine_open(void);
void engine_close(void);
enum drawscope_status engine_create_counters(drawscope_context *context);

/* Returns the frame's VkCommandBuffer, or NULL in any other API. */
void *engine_begin_frame(void);
/* Up to four squares, each of 6 vertices and 256 pixels. */
void engine_draw(unsigned squares);
/* It sends the frame off, and does not wait for it. */
void engine_end_frame(void);
void engine_wait_until_idle(void);
