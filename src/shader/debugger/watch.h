// A GLSL expression that is parsed once, and worked out wherever a thread stands. It has no effect
// on the machine.
#pragma once

#include "shader/debugger/scope.h"

enum {
    WATCH_LENGTH_LIMIT = 1024,
    WATCH_DEPTH_LIMIT = 64,
};

// The map gives the macros; it may be NULL, to check only the form. Fails with ERROR_USAGE.
struct watch *watch_create(const char *text, const struct source_map *map, struct error *error);
void watch_destroy(struct watch *watch);
const char *watch_text(const struct watch *watch);

// The datum holds until the watch is next worked out, or the machine moves.
bool watch_evaluate(struct watch *watch, const struct vantage *vantage, struct datum *datum,
                    struct error *error);
// Whether a condition holds. It fails if that is not one known number.
bool watch_test(struct watch *watch, const struct vantage *vantage, bool *holds,
                struct error *error);
// Works out a variable's `expression`. The datum may point into the arena.
bool watch_constant(const struct vantage *vantage, const struct source_variable *constant,
                    struct arena *arena, struct datum *datum);
