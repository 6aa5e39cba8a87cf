#pragma once

/*
 * A scene sets state up once and then draws frames whose picture depends on that state and on the
 * frame number. It avoids setting state again, so a capture that loses any of it looks different.
 */

#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>
#include <GL/glext.h>

#include "report.h"
#include "require.h"

#include <stdbool.h>

#define WINDOW_SIZE 128

enum api {
    API_LEGACY = 1 << 0,        /* desktop GL, from a context made without attributes */
    API_COMPATIBILITY = 1 << 1, /* 4.5 */
    API_CORE = 1 << 2,          /* 4.5, with one vertex array object bound by the harness */
    API_GLES = 1 << 3,          /* 3.2 */
    API_GLES2 = 1 << 4,
    API_MODERN = API_CORE | API_GLES,
};

/* Frames count from 1. The harness calls the hooks in the order in which they stand here. */
struct scene {
    const char *name;
    unsigned apis;
    void (*set_up)(void);
    void (*draw)(int frame);
    /* For a scene whose state would bend a plain glReadPixels of the window. */
    void (*read_back)(int frame);
    /* Runs after the harness's last GL call of the frame: what it leaves, the swap meets. */
    void (*before_swap)(int frame);
    void (*after_swap)(int frame);

    int variant; /* tells apart the scenes that share their hooks */
    int samples;
    int size;         /* of the window, if not WINDOW_SIZE */
    bool srgb_window; /* with EGL */
    bool accumulation_buffer;
    bool debug_context;
    bool special; /* has tests of its own, and is left out of --list */
};

/* What is running now. */
extern struct stage {
    const struct scene *scene;
    const struct platform *platform;
    struct context *context;
    enum api api;
    int width, height;
} stage;

static inline bool stage_is_gles(void)
{
    return stage.api & (API_GLES | API_GLES2);
}

/* Reads the window and reports it as NAME-NUMBER, unless read-backs are off. */
void stage_read_back(const char *name, int number);
