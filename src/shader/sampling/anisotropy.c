#include "shader/sampling/anisotropy.h"

#include <math.h>

enum {
    ELLIPSE_TEXEL_LIMIT = 1 << 16,
    WEIGHT_STEPS = 1023, // llvmpipe takes its weights from a table
};

void anisotropy_add_row(struct filter *filter, enum sampling_filter kind, uint32_t level,
                        const float step[3], uint32_t count, double weight)
{
    for (uint32_t i = 1; i <= count; i++) {
        float at[3], shift = (float)i / (float)(count + 1) - 0.5F;
        for (size_t axis = 0; axis < 3; axis++)
            at[axis] = filter->footprint.at[axis] + (count > 1 ? shift * step[axis] : 0);
        filter_add(filter, kind, level, at, weight / count);
    }
}

bool anisotropy_add_ellipse(struct filter *filter, uint32_t level)
{
    const struct footprint *footprint = &filter->footprint;
    double width = ldexp(filter_scale(filter, 0, 0), -(int)level);
    double height = ldexp(filter_scale(filter, 1, 0), -(int)level);
    double ux = footprint->dx[0] * width, uy = footprint->dy[0] * width,
           u = footprint->at[0] * width;
    double vx = footprint->dx[1] * height, vy = footprint->dy[1] * height;
    double v = footprint->at[1] * height;
    // The ellipse is a u² + b u v + c v² = f, which reaches √c along u and √a along v.
    double a = vx * vx + vy * vy + 1, b = -2 * (ux * vx + uy * vy), c = ux * ux + uy * uy + 1;
    double f = a * c - b * b / 4;
    double left = floor(u - 0.5 - sqrt(c)), top = floor(v - 0.5 - sqrt(a));
    double columns = ceil(2 * sqrt(c)) + 2, rows = ceil(2 * sqrt(a)) + 2;
    if (!(columns * rows <= ELLIPSE_TEXEL_LIMIT))
        return false;
    for (int row = 0; row < (int)rows; row++)
        for (int column = 0; column < (int)columns; column++) {
            double du = left + column + 0.5 - u, dv = top + row + 0.5 - v;
            double step = floor((a * du * du + b * du * dv + c * dv * dv) / f * WEIGHT_STEPS);
            float at[3] = {(float)(left + column) / filter_scale(filter, 0, level),
                           (float)(top + row) / filter_scale(filter, 1, level), footprint->at[2]};
            if (step <= WEIGHT_STEPS)
                filter_add(filter, SAMPLING_NEAREST, level, at, exp(-2 * step / WEIGHT_STEPS));
        }
    return filter->count > 0;
}
