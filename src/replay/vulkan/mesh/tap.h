// Runs a draw's vertex stages with transform feedback, in a command buffer and an empty render pass
// of our own. The replay stands just before the draw.
#pragma once

#include "replay/feedback/patch.h"
#include "replay/vulkan/pipeline/merged.h"

struct tap {
    const struct merged *state;
    const struct mesh_draw *draw;
    uint32_t stage; // the last to run. If that is the vertex shader, each vertex is a point.
    struct batch batch;
    uint32_t instances; // the most of each part
    uint64_t room;      // in vertices
};

// Replaces `rows` with as many as the driver wrote.
bool tap_run(struct replay *replay, const struct tap *tap, struct bytes *rows);
