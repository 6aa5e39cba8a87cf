#include "analysis/shading/rasterizer.h"

#include <math.h>
#include <string.h>

#include "analysis/shading/ports.h"

enum {
    DISTANCE_LIMIT = 8,
    SIDE_PLANES = 5, // the viewport's sides, and one just before the eye
    VIEW_PLANES = SIDE_PLANES + 2,
    SUBPIXELS = 256,
};

// Beyond the viewport's sides by this factor, a triangle is cut only to keep its numbers small.
static const double GUARD_BAND = 4;
static const double LEAST_W = 1e-30, PLACE_LIMIT = 1e9;

// A vertex of a clipped primitive, as a blend of the primitive's own.
struct blend {
    double weights[3];
};

struct setup {
    const struct rasterizer *rasterizer;
    const struct shading_viewport *viewport;
    bool clips_depth;
    double clip[3][4];
};

void rasterizer_init(struct rasterizer *rasterizer, const struct shading_raster *raster,
                     const struct mesh_table *table)
{
    *rasterizer = (struct rasterizer){raster,
                                      table,
                                      ports_column(table, "gl_PointSize"),
                                      ports_column(table, "gl_ClipDistance"),
                                      ports_column(table, "gl_CullDistance"),
                                      ports_column(table, "gl_Layer"),
                                      ports_column(table, "gl_ViewportIndex"),
                                      ports_column(table, "gl_PrimitiveID")};
}

static uint32_t integer_at(const struct mesh_values *column, uint32_t row)
{
    return column && mesh_has(column, row) ? (uint32_t)mesh_value(column, row, 0).u : 0;
}

static void read_position(const struct rasterizer *rasterizer, uint32_t row, double clip[4])
{
    const struct mesh_values *column = &rasterizer->table->roles[MESH_POSITION];
    float stored[4] = {NAN, NAN, NAN, NAN};
    if (mesh_has(column, row))
        memcpy(stored, column->values + row * sizeof(stored), sizeof(stored));
    for (size_t i = 0; i < 4; i++)
        clip[i] = stored[i];
}

// A window coordinate times w.
static double scaled(const struct shading_viewport *viewport, const double clip[4], size_t axis)
{
    double start = axis ? viewport->y : viewport->x;
    double half = (axis ? viewport->height : viewport->width) / 2.0;
    return clip[axis] * half + clip[3] * (start + half);
}

bool rasterizer_may_reach(const struct rasterizer *rasterizer, size_t primitive, double x, double y)
{
    const struct shading_raster *raster = rasterizer->raster;
    const uint32_t *words = rasterizer->table->primitives.items[primitive];
    if (words[0] != 3 || rasterizer->viewport || raster->polygon_modes[0] ||
        raster->polygon_modes[1])
        return true;
    unsigned sides = 15; // on which all of its vertices lie
    for (uint32_t i = 1; i <= 3; i++) {
        double clip[4];
        read_position(rasterizer, words[i], clip);
        double across = scaled(raster->viewports, clip, 0), up = scaled(raster->viewports, clip, 1);
        sides &= (unsigned)((across < (x - 2) * clip[3]) | (across > (x + 2) * clip[3]) << 1 |
                            (up < (y - 2) * clip[3]) << 2 | (up > (y + 2) * clip[3]) << 3);
    }
    return !sides;
}

static uint32_t plane_count(const struct setup *setup)
{
    const struct mesh_values *distances = setup->rasterizer->clip_distances;
    return !setup->clips_depth
               ? SIDE_PLANES
               : VIEW_PLANES +
                     (distances ? MINIMUM(distances->about->components, DISTANCE_LIMIT) : 0);
}

// Not negative on the side that is kept.
static double distance_from(const struct setup *setup, const struct shape *shape, uint32_t vertex,
                            uint32_t plane)
{
    const struct shading_raster *raster = setup->rasterizer->raster;
    const double *clip = setup->clip[vertex];
    if (!plane)
        return clip[3] - LEAST_W;
    if (plane < SIDE_PLANES)
        return GUARD_BAND * clip[3] + (plane % 2 ? 1 : -1) * clip[(plane - 1) / 2];
    if (plane < VIEW_PLANES)
        return raster->clamps_depth  ? 0
               : plane > SIDE_PLANES ? clip[3] - clip[2]
                                     : clip[2] + (raster->depth_starts_at_zero ? 0 : clip[3]);
    return raster->clip_distances >> (plane - VIEW_PLANES) & 1
               ? mesh_number(setup->rasterizer->clip_distances, shape->rows[vertex],
                             plane - VIEW_PLANES)
               : 0;
}

static double blended(const struct blend *blend, const double values[3])
{
    return blend->weights[0] * values[0] + blend->weights[1] * values[1] +
           blend->weights[2] * values[2];
}

static uint32_t cut(struct blend *blends, uint32_t count, const double distances[3])
{
    struct blend kept[SHAPE_CORNER_LIMIT];
    uint32_t left = 0;
    for (uint32_t i = 0; i < count && left + 2 <= SHAPE_CORNER_LIMIT; i++) {
        const struct blend *from = &blends[i], *to = &blends[(i + 1) % count];
        double here = blended(from, distances), there = blended(to, distances);
        if (here >= 0)
            kept[left++] = *from;
        // A line has no edge that leads back.
        if ((here >= 0) == (there >= 0) || (count == 2 && i))
            continue;
        for (size_t k = 0; k < 3; k++)
            kept[left].weights[k] =
                from->weights[k] + (to->weights[k] - from->weights[k]) * here / (here - there);
        left++;
    }
    memcpy(blends, kept, left * sizeof(*kept));
    return left;
}

static uint32_t clip_shape(const struct setup *setup, struct shape *shape, struct blend *blends)
{
    uint32_t count = shape->count;
    for (uint32_t i = 0; i < count; i++)
        blends[i] = (struct blend){{i == 0, i == 1, i == 2}};
    for (uint32_t plane = 0, planes = plane_count(setup); count && plane < planes; plane++) {
        double distances[3] = {0};
        bool is_within = true;
        for (uint32_t i = 0; i < shape->count; i++)
            is_within &= (distances[i] = distance_from(setup, shape, i, plane)) >= 0;
        shape->is_cut |= !is_within;
        count = is_within ? count : cut(blends, count, distances);
        count = count < shape->count ? 0 : count;
    }
    return count;
}

// Returns the blend's w.
static double project(const struct setup *setup, const struct blend *blend, double place[2])
{
    double clip[4];
    for (size_t i = 0; i < 4; i++)
        clip[i] =
            blended(blend, (double[]){setup->clip[0][i], setup->clip[1][i], setup->clip[2][i]});
    for (size_t axis = 0; axis < 2; axis++)
        place[axis] = scaled(setup->viewport, clip, axis) / clip[3];
    return clip[3];
}

// Returns whether anything is left of it.
static bool finish_outline(struct shape *shape)
{
    for (size_t axis = 0; axis < 2; axis++) {
        shape->least[axis] = INFINITY;
        shape->most[axis] = -INFINITY;
        for (uint32_t i = 0; i < shape->corner_count; i++) {
            double *value = &shape->corners[i][axis];
            if (!(fabs(*value) < PLACE_LIMIT))
                return false;
            *value = rint(*value * SUBPIXELS) / SUBPIXELS;
            shape->least[axis] = MINIMUM(shape->least[axis], *value);
            shape->most[axis] = MAXIMUM(shape->most[axis], *value);
        }
    }
    double area = shape_area(shape), swapped[2];
    for (uint32_t i = 0, k = shape->corner_count - 1; area < 0 && i < k; i++, k--) {
        memcpy(swapped, shape->corners[i], sizeof(swapped));
        memcpy(shape->corners[i], shape->corners[k], sizeof(swapped));
        memcpy(shape->corners[k], swapped, sizeof(swapped));
    }
    return area != 0;
}

static bool outline_around(struct shape *shape, const double from[2], const double to[2], double x,
                           double y)
{
    const double corners[][2] = {{from[0] - x, from[1] - y},
                                 {to[0] - x, to[1] - y},
                                 {to[0] + x, to[1] + y},
                                 {from[0] + x, from[1] + y}};
    memcpy(shape->corners, corners, sizeof(corners));
    shape->corner_count = 4;
    return finish_outline(shape);
}

static bool set_up_point(const struct setup *setup, struct shape *shape, const struct blend *blend)
{
    const struct rasterizer *rasterizer = setup->rasterizer;
    const struct shading_raster *raster = rasterizer->raster;
    double size = raster->shader_sizes_points && rasterizer->point_size
                      ? mesh_number(rasterizer->point_size, shape->rows[0], 0)
                      : raster->point_size;
    shape->size = fmin(fmax(size, fmax(raster->point_size_range[0], 1)),
                       fmax(raster->point_size_range[1], 1));
    shape->planes[0][2] = 1 / project(setup, blend, shape->center);
    double half = shape->size / 2, x = shape->center[0], y = shape->center[1];
    return outline_around(shape, (double[]){x - half, y}, (double[]){x + half, y}, 0, half);
}

// A place belongs to the point of the line that is nearest to it.
static bool set_up_line(const struct setup *setup, struct shape *shape, const struct blend *ends)
{
    const struct shading_raster *raster = setup->rasterizer->raster;
    double from[2], to[2];
    double from_w = project(setup, &ends[0], from), to_w = project(setup, &ends[1], to);
    double x = to[0] - from[0], y = to[1] - from[1], square = x * x + y * y;
    const double along[] = {x / square, y / square, -(from[0] * x + from[1] * y) / square};
    for (size_t i = 0; i < 2; i++) {
        double first = ends[0].weights[i] / from_w, last = ends[1].weights[i] / to_w;
        for (size_t k = 0; k < 3; k++)
            shape->planes[i][k] = (last - first) * along[k] + (k == 2 ? first : 0);
    }
    double half = fmax(raster->line_width, 1) / 2;
    if (raster->samples > 1)
        return outline_around(shape, from, to, -y * half / sqrt(square), x * half / sqrt(square));
    half = round(2 * half) / 2;
    return outline_around(shape, from, to, fabs(x) >= fabs(y) ? 0 : half,
                          fabs(x) >= fabs(y) ? half : 0);
}

// The weights are the inverse of the matrix of the vertices, which holds whatever the signs of w.
static bool set_up_planes(const struct setup *setup, struct shape *shape)
{
    const struct shading_raster *raster = setup->rasterizer->raster;
    double columns[3][3], determinant = 0, slopes[2] = {0};
    for (size_t i = 0; i < 3; i++) {
        columns[i][0] = scaled(setup->viewport, setup->clip[i], 0);
        columns[i][1] = scaled(setup->viewport, setup->clip[i], 1);
        columns[i][2] = setup->clip[i][3];
    }
    for (size_t i = 0; i < 3; i++) {
        const double *a = columns[(i + 1) % 3], *b = columns[(i + 2) % 3];
        for (size_t k = 0; k < 3; k++)
            shape->planes[i][k] = a[(k + 1) % 3] * b[(k + 2) % 3] - a[(k + 2) % 3] * b[(k + 1) % 3];
        determinant += shape->planes[i][2] * columns[i][2];
    }
    shape->is_back = (determinant < 0) != (raster->front_area_is_negative != 0);
    shape->is_culled = raster->cull & (shape->is_back ? CULL_BACK : CULL_FRONT);
    if (determinant == 0)
        return false;
    for (size_t i = 0; i < 9; i++)
        shape->planes[i / 3][i % 3] /= determinant;
    for (size_t i = 0; i < 6; i++)
        slopes[i % 2] += shape->planes[i / 2][i % 2] * setup->clip[i / 2][2];
    shape->depth_slope = fmax(fabs(slopes[0]), fabs(slopes[1])) *
                         fabsf(setup->viewport->far - setup->viewport->near) *
                         (raster->depth_starts_at_zero ? 1 : 0.5);
    double bias = raster->bias[0] + raster->bias[1] * shape->depth_slope, limit = raster->bias[2];
    if (raster->biased_modes >> raster->polygon_modes[shape->is_back] & 1)
        shape->depth_bias = limit > 0 ? fmin(bias, limit) : limit < 0 ? fmax(bias, limit) : bias;
    return true;
}

static bool read_vertices(struct setup *setup, struct shape *shape)
{
    memset(setup->clip, 0, sizeof(setup->clip));
    for (uint32_t i = 0; i < shape->count; i++) {
        double *clip = setup->clip[i];
        read_position(setup->rasterizer, shape->rows[i], clip);
        shape->z[i] = clip[2];
        shape->w[i] = clip[3];
        if (!isfinite(clip[0] + clip[1] + clip[2] + clip[3]))
            return false;
    }
    return true;
}

static bool outline(const struct setup *setup, struct shape *shape)
{
    struct blend blends[SHAPE_CORNER_LIMIT];
    uint32_t count = clip_shape(setup, shape, blends);
    if (!count || shape->count < 3)
        return count && (shape->count == 1 ? set_up_point : set_up_line)(setup, shape, blends);
    for (uint32_t i = 0; i < count; i++)
        project(setup, &blends[i], shape->corners[i]);
    shape->corner_count = count;
    return finish_outline(shape);
}

static bool is_culled_by_distance(const struct rasterizer *rasterizer, const struct shape *shape)
{
    const struct mesh_values *column = rasterizer->cull_distances;
    for (uint32_t plane = 0; column && plane < column->about->components; plane++) {
        bool is_outside = true;
        for (uint32_t i = 0; i < shape->count; i++)
            is_outside &= mesh_number(column, shape->rows[i], plane) < 0;
        if (is_outside)
            return true;
    }
    return false;
}

// A triangle's edges or corners.
static uint32_t take_apart(struct setup *setup, uint32_t size, struct shape *shapes)
{
    const struct shape whole = *shapes;
    uint32_t count = 0;
    for (uint32_t i = 0; i < 3; i++) {
        struct shape *piece = &shapes[count];
        *piece = whole;
        memset(piece->planes, 0, sizeof(piece->planes));
        piece->count = size;
        piece->rows[0] = whole.rows[i];
        piece->rows[1] = whole.rows[(i + 1) % 3];
        count += read_vertices(setup, piece) && outline(setup, piece);
    }
    return count;
}

uint32_t rasterizer_shapes(const struct rasterizer *rasterizer, size_t primitive, bool clips_depth,
                           struct shape shapes[SHAPE_PIECE_LIMIT])
{
    const struct shading_raster *raster = rasterizer->raster;
    const uint32_t *words = rasterizer->table->primitives.items[primitive];
    if (words[0] > 3 || rasterizer->table->topology == MESH_PATCHES)
        return 0;
    uint32_t provoking =
        assembly_provoking_row(rasterizer->table, primitive, raster->provokes_last);
    uint32_t viewport = integer_at(rasterizer->viewport, provoking);
    struct shape *shape = shapes;
    memset(shape, 0, offsetof(struct shape, corners));
    shape->primitive = primitive;
    shape->count = words[0];
    shape->provoking_row = provoking;
    shape->layer = integer_at(rasterizer->layer, provoking);
    if (raster->clamps_layer)
        shape->layer = MINIMUM(shape->layer, raster->last_layer);
    shape->viewport = viewport < SHADING_VIEWPORT_LIMIT ? viewport : 0;
    memcpy(shape->rows, words + 1, words[0] * sizeof(*words));
    struct setup setup = {rasterizer, &raster->viewports[shape->viewport],
                          .clips_depth = clips_depth};
    if (!read_vertices(&setup, shape) || (clips_depth && is_culled_by_distance(rasterizer, shape)))
        return 0;
    if (shape->count < 3)
        return outline(&setup, shape);
    bool has_area = set_up_planes(&setup, shape);
    uint32_t mode = raster->polygon_modes[shape->is_back];
    return mode ? take_apart(&setup, mode == POLYGON_LINE ? 2 : 1, shapes)
                : has_area && outline(&setup, shape);
}
