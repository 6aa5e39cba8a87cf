// Turns a mesh's primitives into *shapes*, which say where their fragments are and how much each
// vertex weighs there. All is in the window's coordinates.
#pragma once

#include "analysis/shading/assembly.h"
#include "replay/shading.h"

enum {
    SHAPE_CORNER_LIMIT = 20, // of a triangle that every plane has cut
    SHAPE_PIECE_LIMIT = 3,
};

struct rasterizer {
    const struct shading_raster *raster;
    const struct mesh_table *table;
    // Each may be NULL.
    const struct mesh_values *point_size, *clip_distances, *cull_distances, *layer, *viewport;
    const struct mesh_values *primitive_id;
};

// A filled triangle, a line or a point.
struct shape {
    size_t primitive;
    uint32_t rows[3], count; // of its vertices
    uint32_t provoking_row, layer, viewport;
    bool is_back, is_culled;
    bool is_cut; // by clipping, and drivers round the corners which that makes in their own ways
    // Each vertex's weight over the fragment's w, as a * x + b * y + c.
    double planes[3][3];
    double w[3], z[3]; // in clip space
    double depth_bias, depth_slope;
    double center[2], size; // of a point
    // What it covers: a convex outline, anticlockwise where y rises.
    double corners[SHAPE_CORNER_LIMIT][2];
    uint32_t corner_count;
    double least[2], most[2];
};

void rasterizer_init(struct rasterizer *rasterizer, const struct shading_raster *raster,
                     const struct mesh_table *table);
// False if the primitive is certainly far from a place. It is quick.
bool rasterizer_may_reach(const struct rasterizer *rasterizer, size_t primitive, double x,
                          double y);
// Gives those of a primitive that clipping leaves: one, or in another polygon mode up to three.
// Without `clips_depth`, only the viewport's sides cut it.
uint32_t rasterizer_shapes(const struct rasterizer *rasterizer, size_t primitive, bool clips_depth,
                           struct shape shapes[SHAPE_PIECE_LIMIT]);

// A bit for each of a pixel's samples that lies within the outline.
uint32_t shape_coverage(const struct shape *shape, const struct shading_raster *raster, int32_t x,
                        int32_t y);
// How far a place is within the outline, in pixels; negative outside.
double shape_margin(const struct shape *shape, double x, double y);
// Whether every rasteriser agrees with ours on a pixel whose centre has that margin.
bool shape_is_certain(const struct shape *shape, const struct shading_raster *raster,
                      double margin);
// The least and the greatest x of the outline between two heights. False if it is not there.
bool shape_span(const struct shape *shape, double low, double high, double span[2]);
double shape_area(const struct shape *shape);

struct weights {
    double perspective[3], linear[3];
    double depth, inverse_w;
};

struct weights shape_weights(const struct shape *shape, const struct shading_raster *raster,
                             double x, double y);
