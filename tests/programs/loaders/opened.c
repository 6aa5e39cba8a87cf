/* Links to no GL library: opened LIBRARY[,LIBRARY][:GETTER] opens them and looks functions up. */

#include "options.h"
#include "picture.h"
#include "require.h"

#include <dlfcn.h>
#include <string.h>

static void *libraries[2];
static int library_count;
static picture_look_up *getter;

static void *look_up(const char *name)
{
    if (getter)
        return getter(name);
    void *function = NULL;
    for (int i = 0; i < library_count && !function; i++)
        function = dlsym(libraries[i], name);
    return function;
}

int main(int argc, char **argv)
{
    options_parse(argc, argv);
    REQUIRE(options.subject);
    char *getter_name = strdupa(options.subject);
    char *names = strsep(&getter_name, ":");
    while (names && library_count < COUNT(libraries))
        REQUIRE(libraries[library_count++] = dlopen(strsep(&names, ","), RTLD_LAZY | RTLD_LOCAL));
    if (getter_name)
        REQUIRE(getter = look_up(getter_name));

    if (strstr(options.subject, "libEGL"))
        picture_run_with_egl(look_up);
    else
        picture_run_with_glx(look_up);
    return 0;
}
