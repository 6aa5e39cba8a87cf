/*
 * Listens for keys as a toolkit does: on a window above the one that GL draws to. It has a second
 * top-level window too, for the focus to go to. Each line of input makes it report the keys that it
 * has had, and draw a frame.
 */

#include "report.h"
#include "require.h"
#include "x11_window.h"

#include <GL/glx.h>
#include <unistd.h>

int main(void)
{
    Display *display = x11_window_connect();
    XVisualInfo *visual =
        glXChooseVisual(display, DefaultScreen(display), (int[]){GLX_RGBA, GLX_DOUBLEBUFFER, None});
    REQUIRE(visual);
    Window other = x11_window_create(display, visual->visualid, 32, 32);
    Window top = x11_window_create(display, visual->visualid, 64, 64);
    Window canvas = XCreateSimpleWindow(display, top, 0, 0, 64, 64, 0, 0, 0);
    XMapWindow(display, canvas);
    XSelectInput(display, top, KeyPressMask);
    REQUIRE(glXMakeCurrent(display, canvas, glXCreateContext(display, visual, NULL, True)));
    XFree(visual);
    XSync(display, False);
    report_line("%d %lu %lu", getpid(), top, other);

    char line[80];
    while (fgets(line, sizeof line, stdin)) {
        if (line[0] == 'g')
            XGrabKeyboard(display, top, True, GrabModeAsync, GrabModeAsync, CurrentTime);
        int presses = 0;
        XSync(display, False);
        for (XEvent event; XCheckMaskEvent(display, KeyPressMask, &event);)
            presses++;
        glClear(GL_COLOR_BUFFER_BIT);
        glXSwapBuffers(display, canvas);
        report_line("%d", presses);
    }
    XCloseDisplay(display);
    return 0;
}
