// Draws the HUD into a window, and puts back what it covered. But for the first, these need the
// window's studio current.
#pragma once

#include "gl/commands.h"
#include "hooks/live/live.h"

struct window;

struct overlay {
    GLuint picture;
    uint64_t serial;
    uint8_t corner[2][4]; // its first two pixels down the diagonal
    GLint extent[2];      // the most that any HUD has covered
    // A window has several buffers in turn, so it is tended for a few frames after its last HUD.
    int presents_left;

    // What the HUD covered: in a texture, or in a framebuffer that keeps each sample.
    GLuint covered, framebuffer, renderbuffer;
    GLint box[4], window_height;
    bool keeps_samples;
    bool stains_back, stains_front;
};

// `hud` is zeroed if none is wanted.
bool overlay_is_due(const struct window *window, const struct live_hud *hud);
void overlay_draw(struct window *window, const struct live_hud *hud);
void overlay_remove(struct window *window, bool from_front_too);
