/* EGL surfaces that come and go, so that a new one gets the handle of an old one. */

#include "draw.h"
#include "platform.h"

#include <EGL/egl.h>

enum {
    SURFACES = 12
};

/* The harness's own surfaces have a depth buffer, and these have none. */
static void use_passing_surfaces(EGLSurface surfaces[SURFACES])
{
    const EGLint wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                             EGL_OPENGL_BIT,   EGL_ALPHA_SIZE,  8,
                             EGL_NONE};
    const EGLint size[] = {EGL_WIDTH, WINDOW_SIZE, EGL_HEIGHT, WINDOW_SIZE, EGL_NONE};
    EGLDisplay display = eglGetCurrentDisplay();
    EGLConfig config;
    EGLint count;
    REQUIRE(eglChooseConfig(display, wanted, &config, 1, &count) && count == 1);
    EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT, NULL);
    for (int i = 0; i < SURFACES; i++) {
        surfaces[i] = eglCreatePbufferSurface(display, config, size);
        REQUIRE(eglMakeCurrent(display, surfaces[i], surfaces[i], context));
    }
    stage.platform->make_current(NULL);
    for (int i = 0; i < SURFACES; i++)
        eglDestroySurface(display, surfaces[i]);
}

/* Which handle comes back is up to the allocator, so it takes some tries. */
static void set_up_reused_handle(void)
{
    EGLSurface destroyed[SURFACES];
    use_passing_surfaces(destroyed);
    bool reused = false;
    for (int attempt = 0; attempt < 50 && !reused; attempt++) {
        stage.context = stage.platform->create_context(NULL);
        stage.platform->make_current(stage.context);
        for (int i = 0; i < SURFACES; i++)
            reused |= eglGetCurrentSurface(EGL_DRAW) == destroyed[i];
    }
    glEnable(GL_DEPTH_TEST);
}

/* Only a depth buffer keeps the second square from covering the first. */
static void draw_hidden_square(int frame)
{
    draw_background(frame);
    draw_select_tile(0, 1);
    glColor3f(1, 0, 0);
    draw_immediate_square();
    glColor3f(0, 1, 0);
    draw_immediate_square();
}

const struct scene surfaces_scenes[] = {
    {"reused_surface_handle", API_LEGACY, set_up_reused_handle, .draw = draw_hidden_square,
     .special = true},
    {0},
};
