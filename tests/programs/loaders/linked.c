/*
 * Takes its functions from the libraries that it is linked to. The build chooses those, and says
 * with WITH_EGL and WITH_EPOXY which headers go with them.
 */

#ifdef WITH_EPOXY
#include <epoxy/egl.h>
#include <epoxy/glx.h>
#else
#include <EGL/egl.h>
#define GL_GLEXT_PROTOTYPES
#include <GL/glx.h>
#endif

#include "options.h"
#include "picture.h"

#include <string.h>

#define MATCH(function)               \
    if (strcmp(name, #function) == 0) \
        return function;

static void *look_up(const char *name)
{
    PICTURE_GL_FUNCTIONS(MATCH)
#ifdef WITH_EGL
    PICTURE_EGL_FUNCTIONS(MATCH)
#else
    PICTURE_GLX_FUNCTIONS(MATCH)
#endif
    return NULL;
}

/* The plug-in is this file too, with `main` renamed by the build. */
int main(int argc, char **argv)
{
    options_parse(argc, argv);
#ifdef WITH_EGL
    picture_run_with_egl(look_up);
#else
    picture_run_with_glx(look_up);
#endif
    return 0;
}
