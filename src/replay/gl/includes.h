// ARB_shading_language_include, for those who must read a shader whole.
#pragma once

#include "calls/call.h"

// Just after a call that compiled the source: its text with the named strings in the place of the
// lines that include them, for the caller to free. NULL if it cannot include any. A line stays if
// its string is not there, since a condition may leave it out.
char *includes_expand(const char *source, const struct call *compilation);
