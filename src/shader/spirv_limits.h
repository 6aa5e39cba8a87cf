// What the interpreter and the source map refuse of a module before they read it.
#pragma once

#include "base/error.h"
#include "shader/spirv.h"

enum {
    SPIRV_SIZE_LIMIT = 64 << 20 // bytes
};

// Fails with ERROR_LIMIT.
bool spirv_check_limits(const uint32_t *words, size_t count, struct error *error);
