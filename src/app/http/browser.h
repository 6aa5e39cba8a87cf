// Opens an address in the user's browser.
#pragma once

#include <stdbool.h>

// False if there is no desktop, or nothing to open it with.
bool browser_open(const char *address);
