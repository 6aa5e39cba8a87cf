/* Finds GL with RTLD_NEXT, and is linked to a library that wraps a C function the same way. */

#include "options.h"
#include "picture.h"
#include "require.h"

#include <dlfcn.h>
#include <unistd.h>

extern int wrapper_calls;

static void *look_up(const char *name)
{
    return dlsym(RTLD_NEXT, name);
}

int main(int argc, char **argv)
{
    options_parse(argc, argv);
    int calls_before = wrapper_calls;
    REQUIRE(getpgrp() == getpgid(0) && wrapper_calls == calls_before + 1);
    picture_run_with_glx(look_up);
    return 0;
}
