#include "options.h"
#include "picture.h"
#include "require.h"
#include "x11_window.h"

#include <EGL/egl.h>
#include <stdbool.h>
#include <string.h>

static struct {
    PICTURE_EGL_FUNCTIONS(PICTURE_MEMBER)
} functions;

static EGLDisplay display;
static EGLSurface surface;

static void swap(void)
{
    REQUIRE(functions.eglSwapBuffers(display, surface));
}

void picture_run_with_egl(picture_look_up *look_up)
{
    PICTURE_EGL_FUNCTIONS(PICTURE_LOOK_UP)
    bool desktop = options.api && strcmp(options.api, "legacy") == 0;
    Display *x11_display = x11_window_connect();
    display = functions.eglGetDisplay(x11_display);
    REQUIRE(functions.eglInitialize(display, NULL, NULL));
    REQUIRE(functions.eglBindAPI(desktop ? EGL_OPENGL_API : EGL_OPENGL_ES_API));

    const EGLint wanted[] = {EGL_RENDERABLE_TYPE, desktop ? EGL_OPENGL_BIT : EGL_OPENGL_ES2_BIT,
                             EGL_ALPHA_SIZE, 8, EGL_NONE};
    EGLConfig config;
    EGLint count, visual;
    REQUIRE(functions.eglChooseConfig(display, wanted, &config, 1, &count) && count == 1);
    functions.eglGetConfigAttrib(display, config, EGL_NATIVE_VISUAL_ID, &visual);
    Window window = x11_window_create(x11_display, visual, PICTURE_SIZE, PICTURE_SIZE);
    surface = functions.eglCreateWindowSurface(display, config, window, NULL);

    const EGLint version[] = {EGL_CONTEXT_CLIENT_VERSION, 2, EGL_NONE};
    EGLContext context =
        functions.eglCreateContext(display, config, EGL_NO_CONTEXT, desktop ? NULL : version);
    REQUIRE(functions.eglMakeCurrent(display, surface, surface, context));
    picture_run(look_up, swap);
}
