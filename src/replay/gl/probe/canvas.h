// The images that a framebuffer of the current context draws to.
#pragma once

#include "replay/gl/state.h"

enum {
    CANVAS_COLOR_LIMIT = 16
};

struct canvas_image {
    struct object *object; // NULL if there is none
    GLenum point;
    GLint level, layer, layers; // the first, as `struct picture_place` counts, and how many
    struct picture picture;
};

struct canvas {
    GLuint framebuffer;
    struct surface *surface; // if it is a window, which then has no images
    bool draws_to_window;    // to its colour
    uint32_t window_layers;  // see front.h
    GLuint color_count;
    struct canvas_image colors[CANVAS_COLOR_LIMIT]; // by draw buffer
    struct canvas_image depth, stencil;

    GLint width, height, layers, samples; // `layers` is 0 unless it is layered
    bool is_upside_down, has_fixed_locations;
};

// Of the framebuffer that is bound for drawing.
void canvas_read(struct context *context, struct canvas *canvas);
// Whether it has a place, and then as which colour output, and as which of its own layers. `bits`
// are those of glClear, and choose among its images.
bool canvas_holds(const struct canvas *canvas, struct picture_place place, GLbitfield bits,
                  uint32_t *attachment, uint32_t *layer);
// Its depth or stencil image; and its first colour image, or else that.
struct picture_place canvas_tested_place(const struct canvas *canvas);
struct picture_place canvas_place(const struct canvas *canvas);
// The format of its depth and stencil, or NULL. It must still be bound.
const struct format *canvas_depth_format(const struct canvas *canvas);

// One level of an image, whose `depth` counts a cube's faces. False if there is none.
bool canvas_picture(const struct context *context, const struct object *object, GLint level,
                    struct picture *picture);
