// The HLSL that a user gives with --hlsl.
#pragma once

#include "app/json.h"
#include "app/options.h"
#include "base/arena.h"
#include "shader/source/translation.h"

// For a front that may read paths: sets `hlsl_texts`, which is the caller's to release, to the file
// and those that it includes. Without --hlsl it does nothing.
bool hlsl_read(struct options *options, struct error *error);
// The result points into the options and the arena.
bool hlsl_find(const struct options *options, struct arena *arena, struct translation_hlsl *hlsl,
               struct error *error);
// Of all that was given; 0 without --hlsl.
uint64_t hlsl_hash(const struct options *options);
