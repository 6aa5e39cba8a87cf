// The parts of a shading answer.
#pragma once

#include "replay/shading.h"
#include "replay/vulkan/pipeline/merged.h"

// raster.c. The replay stands just before the draw.
void raster_describe(const struct replay *replay, const struct merged *merged,
                     struct shading_raster *raster);

// views.c. The binding has its numbers. The first takes an image view or a buffer view.
void views_add_view(const struct object *view, struct shading_binding binding,
                    struct answer *answer);
void views_add_sampler(const struct object *sampler, struct shading_binding binding,
                       struct answer *answer);
