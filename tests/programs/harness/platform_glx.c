#include "platform.h"
#include "x11_window.h"

#include <GL/glx.h>

struct context {
    GLXContext handle;
    GLXDrawable drawable;
};

static Display *display;
static GLXFBConfig config;
static Window window;

static struct context *wrap(GLXContext handle, GLXDrawable drawable)
{
    struct context *context = malloc(sizeof *context);
    REQUIRE(handle && context);
    *context = (struct context){handle, drawable};
    return context;
}

/* Only GLX 1.0, as the oldest programs use it. */
static struct context *open_legacy(void)
{
    // clang-format off
    int attributes[] = {
        GLX_RGBA, GLX_DOUBLEBUFFER,
        GLX_RED_SIZE, 8, GLX_DEPTH_SIZE, 24, GLX_STENCIL_SIZE, 8,
        GLX_ACCUM_RED_SIZE, stage.scene->accumulation_buffer ? 16 : 0,
        GLX_SAMPLES, stage.scene->samples,
        None,
    };
    // clang-format on
    XVisualInfo *visual = glXChooseVisual(display, DefaultScreen(display), attributes);
    REQUIRE(visual);
    window = x11_window_create(display, visual->visualid, stage.width, stage.height);
    struct context *context = wrap(glXCreateContext(display, visual, NULL, True), window);
    XFree(visual);
    return context;
}

static GLXContext create_with_attributes(GLXContext share)
{
    int profile = stage_is_gles()         ? GLX_CONTEXT_ES2_PROFILE_BIT_EXT
                  : stage.api == API_CORE ? GLX_CONTEXT_CORE_PROFILE_BIT_ARB
                                          : GLX_CONTEXT_COMPATIBILITY_PROFILE_BIT_ARB;
    // clang-format off
    const int attributes[] = {
        GLX_CONTEXT_MAJOR_VERSION_ARB, stage_is_gles() ? 3 : 4,
        GLX_CONTEXT_MINOR_VERSION_ARB, stage_is_gles() ? 2 : 5,
        GLX_CONTEXT_PROFILE_MASK_ARB, profile,
        GLX_CONTEXT_FLAGS_ARB, stage.scene->debug_context ? GLX_CONTEXT_DEBUG_BIT_ARB : 0,
        None,
    };
    // clang-format on
    PFNGLXCREATECONTEXTATTRIBSARBPROC create =
        (PFNGLXCREATECONTEXTATTRIBSARBPROC)glXGetProcAddressARB(
            (const GLubyte *)"glXCreateContextAttribsARB");
    return create(display, config, share, True, attributes);
}

static struct context *open_window(void)
{
    display = x11_window_connect();
    if (stage.api == API_LEGACY)
        return open_legacy();

    // clang-format off
    const int attributes[] = {
        GLX_DRAWABLE_TYPE, GLX_WINDOW_BIT | GLX_PBUFFER_BIT, GLX_DOUBLEBUFFER, True,
        GLX_RED_SIZE, 8, GLX_ALPHA_SIZE, 8, GLX_DEPTH_SIZE, 24, GLX_STENCIL_SIZE, 8,
        GLX_SAMPLES, stage.scene->samples,
        None,
    };
    // clang-format on
    int count, visual;
    GLXFBConfig *configs = glXChooseFBConfig(display, DefaultScreen(display), attributes, &count);
    REQUIRE(configs && count > 0);
    config = configs[0];
    XFree(configs);
    glXGetFBConfigAttrib(display, config, GLX_VISUAL_ID, &visual);
    window = x11_window_create(display, visual, stage.width, stage.height);
    return wrap(create_with_attributes(NULL), glXCreateWindow(display, config, window, NULL));
}

static struct context *create_context(struct context *share)
{
    REQUIRE(stage.api != API_LEGACY);
    const int size[] = {GLX_PBUFFER_WIDTH, WINDOW_SIZE, GLX_PBUFFER_HEIGHT, WINDOW_SIZE, None};
    return wrap(create_with_attributes(share ? share->handle : NULL),
                glXCreatePbuffer(display, config, size));
}

static void destroy_context(struct context *context)
{
    glXDestroyContext(display, context->handle);
    glXDestroyPbuffer(display, context->drawable);
    free(context);
}

static void make_current(struct context *context)
{
    if (!context)
        REQUIRE(glXMakeCurrent(display, None, NULL));
    else if (stage.api == API_LEGACY)
        REQUIRE(glXMakeCurrent(display, context->drawable, context->handle));
    else
        REQUIRE(
            glXMakeContextCurrent(display, context->drawable, context->drawable, context->handle));
}

static void swap(void)
{
    glXSwapBuffers(display, stage.context->drawable);
}

static void resize(int width, int height)
{
    x11_window_resize(display, window, width, height);
}

const struct platform platform_glx = {
    "glx", open_window, create_context, destroy_context, make_current, swap, resize,
};
