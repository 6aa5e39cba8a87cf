// The queries that can be active in a context.
#pragma once

#include "gl/feature.h"

// Calls `visit` for each one that is. Leaves no GL error.
void query_each_active(const struct features *features,
                       void (*visit)(GLenum target, GLuint index, GLuint query));

// Waits for it. The query must have ended.
uint64_t query_result(const struct features *features, GLuint query);
