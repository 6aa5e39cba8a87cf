// Filters within one level: wrapping, borders, comparison, and the weights of texels.
#pragma once

#include "shader/sampling/cube.h"

// One request, while it is served.
struct filter {
    struct sampling_texture *texture;
    const struct sampling_sampler *sampler;
    const struct sampling_request *request;
    struct error *error;
    bool has_failed;

    uint32_t axes; // a cube's face has two
    struct footprint footprint;
    uint32_t layer, face; // a cube's layer is that of its first face

    const struct image *picture; // the last that was read
    struct sampling_slice slice;

    // What has been added so far.
    double sums[4], weight;
    union sampling_texel last;
    uint32_t count;
};

struct filter filter_begin(struct sampling_texture *texture, const struct sampling_sampler *sampler,
                           const struct sampling_request *request, struct error *error);
// The texels that a coordinate of 1 stands for.
float filter_scale(const struct filter *filter, uint32_t axis, uint32_t level);
// Adds the texels about a place. The level must exist.
void filter_add(struct filter *filter, enum sampling_filter kind, uint32_t level, const float at[3],
                double weight);
// The result of all that was added, swizzled.
union sampling_texel filter_end(const struct filter *filter);
// The four texels of a linear filter at the base level, lower row first, swizzled.
void filter_gather(struct filter *filter, const int32_t offset[2], union sampling_texel texels[4]);
