/* The shader programs, built from the sources in shaders/. */
#pragma once

#include "opengl.h"

typedef enum {
    PROGRAM_DEPTH,
    PROGRAM_OBJECT,
    PROGRAM_SKY,
    PROGRAM_LAKE,
    PROGRAM_LIGHT_SHAFTS,
    PROGRAM_BLOOM_DOWN,
    PROGRAM_BLOOM_UP,
    PROGRAM_TONE_MAP,
    PROGRAM_COUNT,
} ProgramKind;

/* The units of the samplers `shadow_map`, `source` and `bloom`, in every program that has them. */
typedef enum {
    UNIT_SHADOW_MAP,
    UNIT_SOURCE,
    UNIT_BLOOM
} TextureUnit;

/* If the driver rejects a shader, prints its log and exits. */
GLuint program_create(ProgramKind kind);
