// What the files that feed a fragment shader share.
#pragma once

#include "analysis/pixels/fragments.h"
#include "analysis/shading/judge.h"
#include "analysis/shading/rasterizer.h"

enum {
    QUAD_LIMIT = RUN_BATCH / 4
};

struct quad {
    struct shape shape;
    int32_t x, y;         // of its first pixel, in the window
    int32_t sample;       // SHADING_ANY unless samples are shaded one by one
    uint32_t coverage[4]; // 0 for a helper
    uint32_t primitive_id;
};

// How the chosen fragment stands among the draw's others at its pixel, in the order of drawing.
// Those that are culled or clipped count only if it is.
struct standing {
    uint32_t index, count;
    uint32_t at_its_depth; // how many lie there, itself included
    bool is_drawn;         // it is neither clipped, culled nor scissored
    bool is_clipped;
    int32_t first_sample; // that it covers
};

// Goes through the quads of a draw; see scan.c.
struct scan {
    uint32_t stride[2]; // in quads
    uint64_t seed;
    size_t next_primitive;
    struct shape shapes[SHAPE_PIECE_LIMIT];
    uint32_t shape_count, shape;
    int32_t box[4]; // the least x and y of the present shape's pixels, and past the greatest
    int32_t x, y, row_end, x_phase;
    uint32_t sample;
    struct image depths; // with pixels, a fragment must be no farther than these
    uint32_t depth_compare;
};

struct fragments {
    struct rasterizer rasterizer;
    struct primitive_name *names;
    port_list back_inputs; // as the run's, from a face that is turned away
    bool shades_samples;
    bool moves_to_samples; // its inputs do; a framebuffer fetch alone leaves them at the centre
    struct quad quads[QUAD_LIMIT]; // of the present group
    struct standing standing;
    struct scan scan;
    struct map targets; // the pictures that target.c has read
};

// A window's y as a row from the top of the target as it is shown, and back.
static inline int32_t fragment_turn(const struct shading_raster *raster, int32_t y)
{
    return raster->rows_rise ? (int32_t)raster->height - 1 - y : y;
}

// How far our depth of a fragment may be from the driver's.
static inline double fragment_depth_doubt(const struct shading_raster *raster,
                                          const struct shape *shape)
{
    return 4e-5 + shape->depth_slope / (raster->samples > 1 ? 1 : 64) +
           (shape->count < 3 ? 1e-2 : 0);
}

// As far as the mesh tells it: after tessellation it is the driver's to say.
uint32_t fragment_primitive_id(const struct fragments *fragments, const struct shape *shape);

// Whether it may be clipped by legacy planes, which the mesh has no distances from.
bool fragment_lacks_planes(const struct shading_run *run);

// varyings.c: the inputs of the present group's threads.
void varyings_connect(struct shading_run *run);
void varyings_write(struct shading_run *run, uint32_t quad);
void varyings_interpolate(struct shading_run *run, const struct machine_interpolation *request,
                          uint32_t *cells);
// Where a thread is shaded, in the window.
void varyings_place(const struct shading_run *run, uint32_t thread, double place[2]);

// pixel.c: finds the subject's fragment, and fills in the first quad and the standing.
bool pixel_find(struct shading_run *run, const struct shading_subject *subject, uint32_t *thread,
                struct error *error);
// target.c: the inputs that stand for a framebuffer fetch.
bool target_is_read(const struct shading_run *run);
bool target_write(struct shading_run *run, uint32_t quad, struct error *error);
void target_release(struct fragments *fragments);

// colors.c
// Of an output; -1 for the second source of a blend, or for what is no colour.
int32_t colors_location(const struct shading_run *run, const struct port *port);
bool colors_compare(struct shading_run *run, struct judge *judge, struct error *error);

// scan.c
bool scan_start(struct shading_run *run, const struct shading_sample *sample,
                struct shading_extent *extent, struct error *error);
// False after the last.
bool scan_next(struct shading_run *run, struct quad *quad);
// The pixels to which the viewport and the scissor hold a shape, as in `struct scan`.
void scan_bounds(const struct shading_raster *raster, const struct shape *shape, bool has_scissor,
                 int32_t box[4]);
