/* Prints which look-ups find a function, then draws so that there is a frame to capture. */

#include "options.h"
#include "picture.h"
#include "report.h"
#include "require.h"

#include <dlfcn.h>

static const char *const names[] = {
    "glClear",          "glBegin",           "glGenFragmentShadersATI",
    "glNoSuchFunction", "glXSwapBuffers",    "glXNoSuchFunction",
    "eglSwapBuffers",   "eglNoSuchFunction", "eglCreateImageKHR",
    "strlen",
};

static void *desktop_library;

static void probe_library(const char *title, void *library)
{
    for (int i = 0; i < COUNT(names); i++) {
        dlerror();
        bool found = dlsym(library, names[i]);
        report_line("%s %s: %s, %s", title, names[i], found ? "found" : "NULL",
                    dlerror() ? "an error" : "no error");
    }
}

static void *open_and_probe(const char *name)
{
    void *library = dlopen(name, RTLD_LAZY | RTLD_LOCAL);
    REQUIRE(library);
    probe_library(name, library);
    return library;
}

static void probe_getter(void *library, const char *title)
{
    picture_look_up *getter = dlsym(library, title);
    REQUIRE(getter);
    for (int i = 0; i < COUNT(names); i++)
        report_line("%s %s: %s", title, names[i], getter(names[i]) ? "found" : "NULL");
}

static void *look_up(const char *name)
{
    return dlsym(desktop_library, name);
}

int main(int argc, char **argv)
{
    options_parse(argc, argv);
    probe_library("RTLD_DEFAULT", RTLD_DEFAULT);
    open_and_probe("libm.so.6");
    open_and_probe("libGLESv2.so.2");
    probe_getter(open_and_probe("libEGL.so.1"), "eglGetProcAddress");
    desktop_library = open_and_probe("libGL.so.1");
    probe_getter(desktop_library, "glXGetProcAddress");
    picture_run_with_glx(look_up);
    return 0;
}
