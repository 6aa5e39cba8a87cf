#pragma once

#include "draw.h"
#include "pass.h"

/* An offscreen target. The window's pipelines can draw into it, and its material shows it. */
struct canvas {
    struct image image;
    struct pass pass;
    struct material material;
};

struct image canvas_describe_image(void);

/* Its pass clears it. */
struct canvas canvas_create(void);
struct canvas canvas_create_of(struct image image);

/* The whole of the canvas's pass, with one tile, in the frame's command buffer. */
void canvas_draw(const struct canvas *canvas, const struct material *material, int frame);
