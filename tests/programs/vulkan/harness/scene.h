#pragma once

/*
 * A scene sets state up once and then draws frames whose picture depends on that state and on the
 * frame number. It avoids setting state again, so a capture that loses any of it looks different.
 */

#include "buffer.h"
#include "canvas.h"
#include "commands.h"
#include "descriptor.h"
#include "draw.h"
#include "frame.h"
#include "painter.h"
#include "pattern.h"
#include "report.h"
#include "window.h"

/* Frames count from 1. The harness calls the hooks in the order in which they stand here. */
struct scene {
    const char *name;
    unsigned needs;
    void (*set_up)(void);
    void (*before_acquire)(int frame);
    /* Must leave the window's image drawn and in its resting layout. */
    void (*draw)(int frame);
    /* After the last frame, for a scene that leaves work running from one frame to the next. */
    void (*finish)(void);

    int variant;  /* tells apart the scenes that share their hooks */
    bool special; /* has tests of its own, and is left out of --list */
};

extern const struct scene *running_scene;
