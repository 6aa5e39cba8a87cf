// Goes through a draw's quads, a primitive at a time. A sample takes those on a lattice, which is
// moved at random for each shape, so that every quad is as likely to be taken.
#include <math.h>
#include <string.h>

#include "analysis/pixels/texel.h"
#include "analysis/shading/fragment.h"
#include "analysis/state/summary.h"
#include "analysis/texels/read.h"
#include "base/hash.h"

enum {
    STRIDE_LIMIT = 1 << 14
};

static int32_t bounded(double value, double least, double most)
{
    return (int32_t)fmin(fmax(value, least), most);
}

void scan_bounds(const struct shading_raster *raster, const struct shape *shape, bool has_scissor,
                 int32_t box[4])
{
    const struct shading_viewport *viewport = &raster->viewports[shape->viewport];
    const double starts[] = {viewport->x, viewport->y},
                 sizes[] = {viewport->width, viewport->height};
    const double limits[] = {raster->width, raster->height};
    for (size_t axis = 0; axis < 2; axis++) {
        double least = floor(shape->least[axis]), most = ceil(shape->most[axis]);
        double end = starts[axis] + sizes[axis];
        // A point or a line may reach out of the viewport.
        double spare = shape->count == 3 ? 0 : fmax(shape->size, raster->line_width) / 2;
        least = fmax(least, ceil(fmin(starts[axis], end) - spare - 0.5));
        most = fmin(most, ceil(fmax(starts[axis], end) + spare - 0.5));
        if (has_scissor) {
            least = fmax(least, viewport->scissor[axis]);
            most = fmin(most, (double)viewport->scissor[axis] + viewport->scissor[2 + axis]);
        }
        box[axis] = bounded(least, 0, limits[axis]);
        box[2 + axis] = bounded(most, box[axis], limits[axis]);
    }
}

// The part of a shape's area that lies within its bounds, from a few of its rows.
static double area_within(const struct shape *shape, const int32_t box[4])
{
    enum {
        ROWS = 16
    };
    if (shape->least[0] >= box[0] && shape->least[1] >= box[1] && shape->most[0] <= box[2] &&
        shape->most[1] <= box[3])
        return shape_area(shape);
    double height = (double)(box[3] - box[1]) / ROWS, area = 0, span[2];
    for (size_t i = 0; height > 0 && i < ROWS; i++) {
        double y = box[1] + ((double)i + 0.5) * height;
        if (shape_span(shape, y, y, span))
            area += height * fmax(fmin(span[1], box[2]) - fmax(span[0], box[0]), 0);
    }
    return area;
}

// `lanes` counts the helpers too.
static void measure(const struct fragments *fragments, double *pixels, double *lanes)
{
    const struct rasterizer *rasterizer = &fragments->rasterizer;
    struct shape shapes[SHAPE_PIECE_LIMIT];
    for (size_t primitive = 0; primitive < rasterizer->table->primitives.count; primitive++)
        for (uint32_t i = rasterizer_shapes(rasterizer, primitive, true, shapes); i--;) {
            int32_t box[4];
            scan_bounds(rasterizer->raster, &shapes[i], true, box);
            double area = shapes[i].is_culled ? 0 : area_within(&shapes[i], box);
            *pixels += area;
            *lanes += fmin(4 * area, area + 2 * (box[2] - box[0] + box[3] - box[1]));
        }
}

static bool read_depths(struct shading_run *run, struct error *error)
{
    struct scan *scan = &((struct fragments *)run->state)->scan;
    struct pipeline_summary summary;
    if (module_has_mode(run->module, SpvExecutionModeDepthReplacing, NULL))
        return true;
    if (!state_read_summary(run->shading->worker, run->event, 0, &summary, error))
        return false;
    struct image_question question = {{.event = run->event},
                                      .place = summary.depth_target,
                                      .insists = INSIST_ON_LEVEL | INSIST_ON_LAYER,
                                      .aspect = ASPECT_DEPTH};
    scan->depth_compare = summary.depth_compare;
    return !summary.tests_depth || !question.place.resource ||
           texels_read_image(run->shading->worker, &question, &scan->depths, NULL, error);
}

bool scan_start(struct shading_run *run, const struct shading_sample *sample,
                struct shading_extent *extent, struct error *error)
{
    struct fragments *fragments = run->state;
    const struct shading_raster *raster = fragments->rasterizer.raster;
    struct scan *scan = &fragments->scan;
    double pixels = 0, lanes = 0, each = fragments->shades_samples ? raster->samples : 1;
    free(scan->depths.pixels);
    *scan = (struct scan){.seed = sample->seed};
    if (raster->discards_primitives)
        scan->next_primitive = SIZE_MAX;
    else
        measure(fragments, &pixels, &lanes);
    double share = sample->threads ? lanes * each / (double)sample->threads : 1;
    scan->stride[0] = (uint32_t)bounded(round(sqrt(share)), 1, STRIDE_LIMIT);
    scan->stride[1] = (uint32_t)bounded(ceil(share / scan->stride[0]), 1, STRIDE_LIMIT);
    extent->threads = (uint64_t)fmin(round(pixels * each * extent->scale), 0x1p63);
    extent->scale *= scan->stride[0] * scan->stride[1];
    extent->width = raster->width;
    extent->height = raster->height;
    return !sample->only_visible || read_depths(run, error);
}

// The first place of the lattice whose quad reaches `least`.
static int32_t first_on_lattice(int32_t least, int32_t phase, uint32_t stride)
{
    int32_t step = 2 * (int32_t)stride, past = (least - 1 - phase) % step;
    return least - 1 + (past > 0 ? step - past : -past);
}

static bool next_shape(struct fragments *fragments)
{
    const struct rasterizer *rasterizer = &fragments->rasterizer;
    struct scan *scan = &fragments->scan;
    for (scan->shape++; scan->shape >= scan->shape_count || scan->shapes->is_culled;
         scan->shape = 0) {
        if (scan->next_primitive >= rasterizer->table->primitives.count)
            return false;
        scan->shape_count =
            rasterizer_shapes(rasterizer, scan->next_primitive++, true, scan->shapes);
    }
    uint64_t random = hash_bytes((uint64_t[]){scan->seed, scan->next_primitive, scan->shape},
                                 3 * sizeof(uint64_t));
    scan_bounds(rasterizer->raster, &scan->shapes[scan->shape], true, scan->box);
    scan->x_phase = 2 * (int32_t)(random % scan->stride[0]);
    int32_t y_phase =
        (int32_t)(2 * ((random >> 32) % scan->stride[1]) + rasterizer->raster->first_quad_row);
    scan->y =
        first_on_lattice(scan->box[1], y_phase, scan->stride[1]) - 2 * (int32_t)scan->stride[1];
    return true;
}

static bool next_row(struct fragments *fragments)
{
    struct scan *scan = &fragments->scan;
    double span[2];
    for (;;) {
        scan->y += 2 * (int32_t)scan->stride[1];
        if (scan->y >= scan->box[3] || scan->box[0] == scan->box[2]) {
            scan->box[3] = scan->y = 0;
            if (!next_shape(fragments))
                return false;
        } else if (shape_span(&scan->shapes[scan->shape], scan->y, scan->y + 2, span)) {
            break;
        }
    }
    scan->x = first_on_lattice(bounded(floor(span[0]), scan->box[0], scan->box[2]), scan->x_phase,
                               scan->stride[0]);
    scan->row_end = bounded(ceil(span[1]), scan->box[0], scan->box[2]);
    return true;
}

static bool is_hidden(const struct fragments *fragments, const struct shape *shape, int32_t x,
                      int32_t y)
{
    const struct shading_raster *raster = fragments->rasterizer.raster;
    const struct image *depths = &fragments->scan.depths;
    uint32_t row = (uint32_t)fragment_turn(raster, y);
    if (!depths->pixels || (uint32_t)x >= depths->width || row >= depths->height || shape->layer)
        return false;
    double stored = image_value(depths, 4 * ((size_t)row * depths->width + (size_t)x));
    double ours = fmin(fmax(shape_weights(shape, raster, x + 0.5, y + 0.5).depth, 0), 1);
    double doubt = (texel_depth_steps(depths->format) == UINT16_MAX ? 2e-5 : 1e-6) +
                   shape->depth_slope / (raster->samples > 1 ? 1 : 64);
    return fabs(ours - stored) > doubt &&
           !(fragments->scan.depth_compare & (ours < stored ? COMPARE_LESS : COMPARE_GREATER));
}

static bool cover(const struct fragments *fragments, struct quad *quad)
{
    const struct shading_raster *raster = fragments->rasterizer.raster;
    const struct scan *scan = &fragments->scan;
    const struct shape *shape = &scan->shapes[scan->shape];
    uint32_t wanted = raster->sample_mask & (quad->sample >= 0 ? 1U << quad->sample : UINT32_MAX);
    uint32_t any = 0;
    for (int32_t lane = 0; lane < 4; lane++) {
        int32_t x = quad->x + lane % 2, y = quad->y + lane / 2;
        bool is_within =
            x >= scan->box[0] && x < scan->box[2] && y >= scan->box[1] && y < scan->box[3];
        uint32_t coverage = is_within ? shape_coverage(shape, raster, x, y) & wanted : 0;
        any |= quad->coverage[lane] = coverage && !is_hidden(fragments, shape, x, y) ? coverage : 0;
    }
    if (any) {
        quad->shape = *shape;
        quad->primitive_id = fragment_primitive_id(fragments, shape);
    }
    return any;
}

bool scan_next(struct shading_run *run, struct quad *quad)
{
    struct fragments *fragments = run->state;
    struct scan *scan = &fragments->scan;
    do {
        while (scan->x >= scan->row_end)
            if (!next_row(fragments))
                return false;
        quad->x = scan->x;
        quad->y = scan->y;
        quad->sample = fragments->shades_samples ? (int32_t)scan->sample : SHADING_ANY;
        if (!fragments->shades_samples || ++scan->sample == fragments->rasterizer.raster->samples) {
            scan->sample = 0;
            scan->x += 2 * (int32_t)scan->stride[0];
        }
    } while (!cover(fragments, quad));
    return true;
}
