#include "metronome.h"
#include "require.h"
#include "x11_window.h"

#include <GL/glx.h>

static Display *display;
static Window window;

void window_gl_open(void)
{
    display = x11_window_connect();
    XVisualInfo *visual =
        glXChooseVisual(display, DefaultScreen(display),
                        (int[]){GLX_RGBA, GLX_DOUBLEBUFFER, GLX_RED_SIZE, 8, None});
    REQUIRE(visual);
    window = x11_window_create(display, visual->visualid, SIDE, SIDE);
    REQUIRE(glXMakeCurrent(display, window, glXCreateContext(display, visual, NULL, True)));
    XFree(visual);
}

void window_gl_present(const float color[4])
{
    glClearColor(color[0], color[1], color[2], color[3]);
    glClear(GL_COLOR_BUFFER_BIT);
    glXSwapBuffers(display, window);
}

void window_gl_grab_server(bool grabs)
{
    (grabs ? XGrabServer : XUngrabServer)(display);
    XSync(display, False);
}
