// The window system's libraries, which the hooks do not link to.
#pragma once

#include <stdbool.h>

// Fills a structure of pointers from `names`, which has one for each and then NULL. The library
// stays loaded. False, with a line in the log, if it or a name is missing.
bool library_load(const char *file, const char *const *names, void *pointers);
