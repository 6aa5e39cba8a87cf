#include "picture.h"
#include "require.h"
#include "x11_window.h"

#include <GL/glx.h>

static struct {
    PICTURE_GLX_FUNCTIONS(PICTURE_MEMBER)
} functions;

static Display *display;
static Window window;

static void swap(void)
{
    functions.glXSwapBuffers(display, window);
}

void picture_run_with_glx(picture_look_up *look_up)
{
    PICTURE_GLX_FUNCTIONS(PICTURE_LOOK_UP)
    display = x11_window_connect();
    XVisualInfo *visual =
        functions.glXChooseVisual(display, DefaultScreen(display),
                                  (int[]){GLX_RGBA, GLX_DOUBLEBUFFER, GLX_RED_SIZE, 8, None});
    REQUIRE(visual);
    window = x11_window_create(display, visual->visualid, PICTURE_SIZE, PICTURE_SIZE);
    GLXContext context = functions.glXCreateContext(display, visual, NULL, True);
    REQUIRE(functions.glXMakeCurrent(display, window, context));
    picture_run(look_up, swap);

    REQUIRE(functions.glXMakeCurrent(display, None, NULL));
    functions.glXDestroyContext(display, context);
    XFree(visual);
    XCloseDisplay(display);
}
