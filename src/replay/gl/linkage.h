// What each program was last linked from, which GL forgets once its shaders change or go.
#pragma once

#include "gl/uniform.h"
#include "replay/gl/state.h"

struct linked_shader {
    GLenum stage;
    char *source;        // NULL for SPIR-V
    char *whole;         // with what it includes, or NULL; see includes.h
    unsigned traits;     // enum glsl_trait; of a source, once `is_studied`
    struct bytes module; // of SPIR-V
    // Likewise, as glSpecializeShader gave them: the constants' ids, and then their values.
    char *entry;
    struct bytes constants;
};

typedef VECTOR(struct linked_shader) linked_shaders;

// A shader's has the one that was last compiled.
struct linkage {
    linked_shaders shaders;
    uint64_t event; // that made it; 0 in the prologue
    bool is_studied;
    uint64_t hash; // of the sources and the inputs' locations, once `is_studied`
};

// After each call that has gone to the driver, once its names are ours. Returns the program that it
// has linked, if any.
struct object *linkage_follow(struct replay *replay, const struct call *call);
// After a link of our own.
void linkage_note(struct replay *replay, struct object *program);
// Accepts NULL.
void linkage_release(struct linkage *linkage);

// The programs that the next draw or dispatch would run, by their place in `shader_stages`. One is
// NULL where the stage is absent or fixed. Their linkages have been studied.
struct running {
    struct object *programs[SHADER_STAGE_COUNT];
    unsigned traits[SHADER_STAGE_COUNT];
};

enum {
    STAGE_EVALUATION = 2,
    STAGE_GEOMETRY,
    STAGE_FRAGMENT,
    STAGE_COMPUTE,
};

struct running linkage_running(struct context *context);
// Of the stages before this one.
unsigned linkage_traits_before(const struct running *running, size_t stage);
