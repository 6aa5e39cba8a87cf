/* Loads GL through waffle: waffle glx, or waffle egl for GLES. */

#define WAFFLE_API_VERSION 0x0106

#include "options.h"
#include "picture.h"
#include "require.h"

#include <string.h>
#include <waffle.h>

static struct waffle_window *window;
static bool gles;

static void *look_up(const char *name)
{
    return gles ? waffle_dl_sym(WAFFLE_DL_OPENGL_ES2, name) : waffle_get_proc_address(name);
}

static void swap(void)
{
    REQUIRE(waffle_window_swap_buffers(window));
}

int main(int argc, char **argv)
{
    options_parse(argc, argv);
    gles = options.subject && strcmp(options.subject, "egl") == 0;
    REQUIRE(waffle_init(
        (int32_t[]){WAFFLE_PLATFORM, gles ? WAFFLE_PLATFORM_X11_EGL : WAFFLE_PLATFORM_GLX, 0}));
    struct waffle_display *display = waffle_display_connect(NULL);
    REQUIRE(display);
    int32_t api = gles ? WAFFLE_CONTEXT_OPENGL_ES2 : WAFFLE_CONTEXT_OPENGL;
    struct waffle_config *config = waffle_config_choose(
        display, (int32_t[]){WAFFLE_CONTEXT_API, api, WAFFLE_ALPHA_SIZE, 8, 0});
    REQUIRE(config);
    REQUIRE(window = waffle_window_create(config, PICTURE_SIZE, PICTURE_SIZE));
    REQUIRE(waffle_make_current(display, window, waffle_context_create(config, NULL)));
    picture_run(look_up, swap);
    return 0;
}
