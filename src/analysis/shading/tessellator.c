#include "analysis/shading/tessellator.h"

#include <math.h>
#include <stdbool.h>

enum {
    LEVEL_LIMIT = 64
};

// The rules work in fixed point, with this step.
static const double STEP = 0x1p-16;

// An edge is divided as a blend of the whole divisions just below and above its level. Those have
// two segments less and more, which appear about one point of each half.
struct division {
    unsigned segments, lower_segments;
    unsigned split;
    double blend;
};

static double snap(double value)
{
    return round(value / STEP) * STEP;
}

static unsigned without_top_bit(unsigned value)
{
    return value ? value ^ 1U << (31 - __builtin_clz(value)) : 0;
}

// With `is_inside`, a level of 1 counts as a little more.
static struct division divide_edge(SpvExecutionMode spacing, double level, bool is_inside)
{
    bool is_odd = spacing == SpvExecutionModeSpacingFractionalOdd;
    double least = spacing == SpvExecutionModeSpacingFractionalEven ? 2 : is_inside ? 1 + STEP : 1;
    level = snap(fmin(fmax(level, least), LEVEL_LIMIT - is_odd));
    if (spacing == SpvExecutionModeSpacingEqual)
        return (struct division){(unsigned)ceil(level), (unsigned)ceil(level), LEVEL_LIMIT, 0};
    double half = ceil(level / 2 / STEP) * STEP + (is_odd ? 0.5 : 0);
    unsigned lower = (unsigned)floor(half), upper = (unsigned)ceil(half);
    unsigned split = lower == upper         ? LEVEL_LIMIT
                     : is_odd && lower == 1 ? 0
                                            : 2 * without_top_bit(lower - is_odd) + 1;
    return (struct division){2 * upper - is_odd, 2 * lower - is_odd, split, half - lower};
}

static double place(const struct division *division, unsigned point)
{
    if (2 * point == division->segments)
        return 0.5;
    bool is_mirrored = 2 * point > division->segments;
    point = is_mirrored ? division->segments - point : point;
    double lower = (point - (point > division->split)) * snap(1.0 / division->lower_segments);
    double upper = point * snap(1.0 / division->segments);
    double along = snap(lower + (upper - lower) * division->blend);
    return is_mirrored ? 1 - along : along;
}

static void add(domain_points *points, double u, double v, double w)
{
    VECTOR_PUSH(points, (struct domain_point){{u, v, w}});
}

// A point of the side that lies opposite a corner, or at some depth within it.
static void add_on_side(domain_points *points, unsigned side, double depth, double along)
{
    struct domain_point point;
    point.coordinates[side] = depth;
    point.coordinates[(side + 1) % 3] = along;
    point.coordinates[(side + 2) % 3] = 1 - depth - along;
    VECTOR_PUSH(points, point);
}

static bool is_divided(const struct tessellation *tessellation, unsigned outer, unsigned inner)
{
    bool is_divided = tessellation->spacing == SpvExecutionModeSpacingFractionalEven;
    for (unsigned i = 0; i < outer; i++)
        is_divided |= tessellation->outer[i] > 1 || (i < inner && tessellation->inner[i] > 1);
    return is_divided;
}

static void divide_triangle(const struct tessellation *tessellation, domain_points *points)
{
    for (unsigned side = 0; side < 3; side++) {
        struct division edge = divide_edge(tessellation->spacing, tessellation->outer[side], false);
        for (unsigned i = 0; i < edge.segments; i++)
            add_on_side(points, side, 0, place(&edge, i));
    }
    if (!is_divided(tessellation, 3, 1))
        return;
    struct division inside = divide_edge(tessellation->spacing, tessellation->inner[0], true);
    for (unsigned ring = 1; 2 * ring < inside.segments; ring++) {
        double depth = snap(place(&inside, ring) * 2 / 3);
        for (unsigned side = 0; side < 3; side++)
            for (unsigned i = ring; i < inside.segments - ring; i++)
                add_on_side(points, side, depth, place(&inside, i) - snap(depth / 2));
    }
    if (inside.segments % 2 == 0)
        add_on_side(points, 0, snap(1.0 / 3), snap(1.0 / 3));
}

static void divide_quad(const struct tessellation *tessellation, domain_points *points)
{
    for (unsigned side = 0; side < 4; side++) {
        struct division edge = divide_edge(tessellation->spacing, tessellation->outer[side], false);
        for (unsigned i = 0; i < edge.segments; i++) {
            double along = place(&edge, side == 1 || side == 2 ? i : edge.segments - i);
            add(points, side % 2 ? along : side == 2, side % 2 ? side == 3 : along, 0);
        }
    }
    if (!is_divided(tessellation, 4, 2))
        return;
    struct division across = divide_edge(tessellation->spacing, tessellation->inner[0], true);
    struct division down = divide_edge(tessellation->spacing, tessellation->inner[1], true);
    for (unsigned v = 1; v < down.segments; v++)
        for (unsigned u = 1; u < across.segments; u++)
            add(points, place(&across, u), place(&down, v), 0);
}

static void divide_lines(const struct tessellation *tessellation, domain_points *points)
{
    struct division lines =
        divide_edge(SpvExecutionModeSpacingEqual, tessellation->outer[0], false);
    struct division along = divide_edge(tessellation->spacing, tessellation->outer[1], false);
    for (unsigned v = 0; v < lines.segments; v++)
        for (unsigned u = 0; u <= along.segments; u++)
            add(points, place(&along, u), place(&lines, v), 0);
}

void tessellator_divide(const struct tessellation *tessellation, domain_points *points)
{
    unsigned edges = tessellation->domain == SpvExecutionModeQuads      ? 4
                     : tessellation->domain == SpvExecutionModeIsolines ? 2
                                                                        : 3;
    points->count = 0;
    for (unsigned i = 0; i < edges; i++)
        if (!(tessellation->outer[i] > 0))
            return;
    (edges == 4 ? divide_quad : edges == 2 ? divide_lines : divide_triangle)(tessellation, points);
}
