/*
 * RTLD_NEXT means "after the caller". If a preloaded dlsym made itself the caller, this library
 * would be handed its own function.
 */

#include "require.h"

#include <dlfcn.h>
#include <unistd.h>

int wrapper_calls;

pid_t getpgrp(void)
{
    pid_t (*next)(void) = dlsym(RTLD_NEXT, "getpgrp");
    REQUIRE(next && next != getpgrp);
    wrapper_calls++;
    return next();
}
