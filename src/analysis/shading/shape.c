// What a shape covers, and the weights of its vertices there.
#include <math.h>

#include "analysis/shading/rasterizer.h"

static const double *after(const struct shape *shape, uint32_t corner)
{
    return shape->corners[corner + 1 < shape->corner_count ? corner + 1 : 0];
}

// Positive within. The corners and the samples lie on a grid, so it is exact.
static double side_of(const double from[2], const double to[2], double x, double y)
{
    return (to[0] - from[0]) * (y - from[1]) - (to[1] - from[1]) * (x - from[0]);
}

// A place on an edge belongs to the shape that lies towards greater x, or else greater y.
static bool holds(const struct shape *shape, double x, double y)
{
    for (uint32_t i = 0; i < shape->corner_count; i++) {
        const double *from = shape->corners[i], *to = after(shape, i);
        double side = side_of(from, to, x, y);
        if (side < 0 || (side == 0 && (to[1] > from[1] || (to[1] == from[1] && to[0] < from[0]))))
            return false;
    }
    return true;
}

uint32_t shape_coverage(const struct shape *shape, const struct shading_raster *raster, int32_t x,
                        int32_t y)
{
    uint32_t coverage = 0;
    for (uint32_t i = 0; i < raster->samples; i++)
        coverage |= (uint32_t)holds(shape, (double)x + raster->sample_positions[i][0],
                                    (double)y + raster->sample_positions[i][1])
                    << i;
    return coverage;
}

double shape_margin(const struct shape *shape, double x, double y)
{
    double margin = fmin(fmin(x - shape->least[0], shape->most[0] - x),
                         fmin(y - shape->least[1], shape->most[1] - y));
    for (uint32_t i = 0; i < shape->corner_count; i++) {
        const double *from = shape->corners[i], *to = after(shape, i);
        double length = hypot(to[0] - from[0], to[1] - from[1]);
        margin = length > 0 ? fmin(margin, side_of(from, to, x, y) / length) : margin;
    }
    return margin;
}

bool shape_is_certain(const struct shape *shape, const struct shading_raster *raster, double margin)
{
    return shape->count == 3 && !shape->is_cut &&
           fabs(margin) >= (raster->samples > 1 ? 1 : 1.0 / 32);
}

bool shape_span(const struct shape *shape, double low, double high, double span[2])
{
    span[0] = INFINITY;
    span[1] = -INFINITY;
    for (uint32_t i = 0; i < shape->corner_count; i++) {
        const double *from = shape->corners[i], *to = after(shape, i);
        if (MAXIMUM(from[1], to[1]) < low || MINIMUM(from[1], to[1]) > high)
            continue;
        for (size_t end = 0; end < 2; end++) {
            const double *own = end ? to : from;
            double y = MINIMUM(MAXIMUM(own[1], low), high);
            double x = y == own[1]
                           ? own[0]
                           : from[0] + (to[0] - from[0]) * (y - from[1]) / (to[1] - from[1]);
            span[0] = MINIMUM(span[0], x);
            span[1] = MAXIMUM(span[1], x);
        }
    }
    return span[0] <= span[1];
}

double shape_area(const struct shape *shape)
{
    double twice = 0;
    for (uint32_t i = 1; i + 1 < shape->corner_count; i++)
        twice += side_of(shape->corners[0], shape->corners[i], shape->corners[i + 1][0],
                         shape->corners[i + 1][1]);
    return twice / 2;
}

struct weights shape_weights(const struct shape *shape, const struct shading_raster *raster,
                             double x, double y)
{
    const struct shading_viewport *viewport = &raster->viewports[shape->viewport];
    struct weights weights = {0};
    double z = 0;
    for (uint32_t i = 0; i < shape->count; i++) {
        double weight = shape->planes[i][0] * x + shape->planes[i][1] * y + shape->planes[i][2];
        weights.perspective[i] = weight;
        weights.linear[i] = weight * shape->w[i];
        weights.inverse_w += weight;
        z += weight * shape->z[i];
    }
    for (uint32_t i = 0; i < shape->count; i++)
        weights.perspective[i] /= weights.inverse_w;
    z = raster->depth_starts_at_zero ? z : (z + 1) / 2;
    weights.depth = viewport->near + z * (viewport->far - viewport->near) + shape->depth_bias;
    return weights;
}
