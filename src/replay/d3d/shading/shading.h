// What a shader runs with, for the interpreter.
#pragma once

#include "replay/d3d/state.h"

#include "replay/shading.h"

inquiry_function shading_answer;

// Private to this folder. The replay stands just before the action.
void shading_read_raster(struct replay *replay, struct shading_raster *raster);
void shading_add_slots(struct replay *replay, const struct object *shader, struct answer *answer);
