// Filters for a footprint that is longer than it is wide.
#pragma once

#include "shader/sampling/filter.h"

// Adds isotropic samples in a row along the footprint, as "Texel Anisotropic Filtering" in the
// Vulkan specification suggests. `step` is the derivative of the longer side.
void anisotropy_add_row(struct filter *filter, enum sampling_filter kind, uint32_t level,
                        const float step[3], uint32_t count, double weight);
// Adds Heckbert's elliptical weighted average of one level, which is llvmpipe's filter. False,
// with nothing added, if the ellipse has too many texels.
bool anisotropy_add_ellipse(struct filter *filter, uint32_t level);
