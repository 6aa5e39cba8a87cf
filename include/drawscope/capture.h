/*
 * Lets a program choose what `drawscope capture` records:
 *
 *     #include <drawscope/capture.h>
 *
 *     drawscope_capture_begin();
 *     ... the work to capture ...
 *     drawscope_capture_end();
 *
 * There is nothing to link. When the program is not running under Drawscope, both calls do nothing.
 * They may be made from any thread, before or after the program has a context.
 *
 * A program that includes this header is captured between its first pair of calls, unless the user
 * chooses frames on the command line. With `--frame-end request`, each pair counts as a frame.
 *
 * Microsoft's compiler has no way to say that the header is there, so a program that it builds
 * needs
 * `--frame-end request`.
 *
 * This header is C89 and C++, under the MIT licence.
 */
#ifndef DRAWSCOPE_CAPTURE_H
#define DRAWSCOPE_CAPTURE_H

#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#endif

/* The requests that the hooks answer. Their numbers never change. */
enum drawscope_request {
    DRAWSCOPE_REQUEST_ANNOUNCE,
    DRAWSCOPE_REQUEST_BEGIN,
    DRAWSCOPE_REQUEST_END
};

#ifndef DRAWSCOPE_REQUESTS_ONLY

static __inline int drawscope_ask(enum drawscope_request request)
{
    int (*hook)(int);
#ifdef _WIN32
    HMODULE hooks = GetModuleHandleA("drawscope-d3d.dll");
    *(FARPROC *)&hook = hooks ? GetProcAddress(hooks, "drawscope_request") : 0;
#else
    /* A null handle is RTLD_DEFAULT, which <dlfcn.h> may not declare. */
    *(void **)&hook = dlsym((void *)0, "drawscope_request");
    if (!hook)
        (void)dlerror();
#endif
    return hook ? hook((int)request) : 0;
}

#ifdef __GNUC__
__attribute__((constructor)) static void drawscope_announce(void)
{
    drawscope_ask(DRAWSCOPE_REQUEST_ANNOUNCE);
}
#endif

/* Returns nonzero if the calls that follow are being recorded. */
static __inline int drawscope_capture_begin(void)
{
    return drawscope_ask(DRAWSCOPE_REQUEST_BEGIN);
}

/* Unless `--keep-running` was given, the program is ended soon after its capture is. */
static __inline void drawscope_capture_end(void)
{
    drawscope_ask(DRAWSCOPE_REQUEST_END);
}

#endif
#endif
