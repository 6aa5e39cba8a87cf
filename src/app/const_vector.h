// Lets VECTOR_EACH walk a vector that is reached through a const pointer: `&*` keeps the const off
// the loop's variable. The build includes this first in each of the tool's files.
#pragma once

#include "base/vector.h"

#undef VECTOR_EACH
// NOLINTBEGIN(bugprone-macro-parentheses)
#define VECTOR_EACH(item, vector)                              \
    for (__typeof__(&*(vector)->items) item = (vector)->items; \
         item && item < (vector)->items + (vector)->count; item++)
// NOLINTEND(bugprone-macro-parentheses)
