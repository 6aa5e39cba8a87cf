// The points at which a patch is divided. The APIs leave the fractional spacings partly open, and
// drivers follow Direct3D 11's rules for them, as this does.
#pragma once

#include <spirv/unified1/spirv.h>

#include "base/vector.h"

struct tessellation {
    SpvExecutionMode domain;  // triangles, quads or isolines
    SpvExecutionMode spacing; // equal, fractional even or fractional odd
    float outer[4], inner[2];
};

struct domain_point {
    double coordinates[3];
};

typedef VECTOR(struct domain_point) domain_points;

// Replaces the list's contents: each point once, the outer edges first. A patch that is dropped
// has none.
void tessellator_divide(const struct tessellation *tessellation, domain_points *points);
