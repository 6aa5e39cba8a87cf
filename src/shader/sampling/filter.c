#include "shader/sampling/filter.h"

#include <math.h>

#include "base/memory.h"
#include "shader/sampling/texel.h"

enum {
    BORDER = INT32_MIN
};

// The one or two texels that a filter takes along an axis.
struct span {
    int32_t texels[2];
    double weights[2];
};

struct filter filter_begin(struct sampling_texture *texture, const struct sampling_sampler *sampler,
                           const struct sampling_request *request, struct error *error)
{
    enum sampling_shape shape = texture->shape;
    struct filter filter = {texture, sampler, request, error,
                            .axes = shape == SAMPLING_3D                               ? 3
                                    : shape == SAMPLING_1D || shape == SAMPLING_BUFFER ? 1
                                                                                       : 2};
    for (size_t i = 0; i < 3; i++) {
        filter.footprint.at[i] = request->coordinates[i];
        filter.footprint.dx[i] = request->dx[i];
        filter.footprint.dy[i] = request->dy[i];
    }
    uint32_t faces = shape == SAMPLING_CUBE ? 6 : 1, length = MAXIMUM(texture->layers / faces, 1);
    if (texture->is_arrayed)
        filter.layer =
            faces * (uint32_t)fminf(fmaxf(rintf(request->layer), 0), (float)(length - 1));
    if (shape == SAMPLING_CUBE)
        filter.face = cube_project(&filter.footprint);
    return filter;
}

static int32_t size_of(const struct filter *filter, uint32_t axis, uint32_t level)
{
    const struct sampling_texture *texture = filter->texture;
    uint32_t size = axis == 0 || texture->shape == SAMPLING_CUBE ? texture->width
                    : axis == 1                                  ? texture->height
                                                                 : texture->depth;
    return (int32_t)texel_shrink(size, level);
}

float filter_scale(const struct filter *filter, uint32_t axis, uint32_t level)
{
    return filter->sampler->is_unnormalized || filter->texture->shape == SAMPLING_RECTANGLE
               ? 1
               : (float)size_of(filter, axis, level);
}

static bool is_seamless(const struct filter *filter)
{
    return filter->texture->shape == SAMPLING_CUBE && filter->sampler->is_seamless;
}

static int64_t mirror(int64_t texel)
{
    return texel < 0 ? -1 - texel : texel;
}

static int32_t wrap(enum sampling_wrap mode, enum sampling_filter kind, int64_t texel, int64_t size)
{
    if (texel >= 0 && texel < size)
        return (int32_t)texel;
    if (mode == SAMPLING_REPEAT)
        return (int32_t)((texel % size + size) % size);
    if (mode == SAMPLING_MIRRORED_REPEAT)
        return (int32_t)(size - 1 - mirror(mirror(texel) % (2 * size) - size));
    if (mode == SAMPLING_MIRROR_CLAMP_TO_EDGE || mode == SAMPLING_MIRROR_CLAMP ||
        mode == SAMPLING_MIRROR_CLAMP_TO_BORDER)
        texel = mirror(texel);
    int64_t inside = MINIMUM(MAXIMUM(texel, 0), size - 1);
    bool has_border =
        mode == SAMPLING_CLAMP || mode == SAMPLING_MIRROR_CLAMP
            ? kind == SAMPLING_LINEAR
            : mode == SAMPLING_CLAMP_TO_BORDER || mode == SAMPLING_MIRROR_CLAMP_TO_BORDER;
    return has_border && inside != texel ? BORDER : (int32_t)inside;
}

// A seamless linear filter's texels may lie one beyond the face.
static struct span span_of(const struct filter *filter, enum sampling_filter kind, uint32_t axis,
                           uint32_t level, float coordinate, int32_t offset)
{
    enum sampling_wrap mode = is_seamless(filter) ? SAMPLING_CLAMP : filter->sampler->wrap[axis];
    int32_t size = size_of(filter, axis, level);
    // The product is a float, as on a GPU: 0.7f of 10 texels is the start of the eighth.
    float scaled = coordinate * filter_scale(filter, axis, level);
    double least = mode == SAMPLING_CLAMP ? 0 : mode == SAMPLING_MIRROR_CLAMP ? -size : -0x1p52;
    double most = mode == SAMPLING_CLAMP || mode == SAMPLING_MIRROR_CLAMP ? size : 0x1p52;
    double place = isnan(scaled) ? 0 : (double)scaled + offset;
    place = MINIMUM(MAXIMUM(place, least), most) - (kind == SAMPLING_LINEAR ? 0.5 : 0);
    double first = floor(place), beyond = kind == SAMPLING_LINEAR ? place - first : 0;
    struct span span = {.weights = {1 - beyond, beyond}};
    for (int32_t i = 0; i < 2; i++)
        span.texels[i] = is_seamless(filter) && kind == SAMPLING_LINEAR
                             ? (int32_t)first + i
                             : wrap(mode, kind, (int64_t)first + i, size);
    return span;
}

static bool passes(const struct filter *filter, float depth)
{
    float reference = filter->request->reference;
    if (filter->texture->encoding == SAMPLING_UNORM)
        reference = fminf(fmaxf(reference, 0), 1);
    // The bits of a comparison stand for less, equal and greater.
    enum sampling_comparison comparison = filter->sampler->comparison;
    if (isunordered(reference, depth))
        return comparison == SAMPLING_NOT_EQUAL || comparison == SAMPLING_ALWAYS;
    return comparison & (reference < depth    ? SAMPLING_LESS
                         : reference == depth ? SAMPLING_EQUAL
                                              : SAMPLING_GREATER);
}

static union sampling_texel stored_at(struct filter *filter, struct sampling_slice slice, int32_t x,
                                      int32_t y)
{
    if (!filter->has_failed && (!filter->picture || slice.level != filter->slice.level ||
                                slice.layer != filter->slice.layer)) {
        filter->slice = slice;
        filter->picture = texel_picture(filter->texture, slice, filter->error);
        filter->has_failed = !filter->picture;
    }
    const struct image *picture = filter->picture;
    if (!picture || (uint32_t)x >= picture->width || (uint32_t)y >= picture->height)
        return (union sampling_texel){0};
    return texel_decode(filter->texture, picture, (size_t)y * picture->width + x);
}

// `z` is a slice in 3D, or a cube's face.
static union sampling_texel texel_at(struct filter *filter, uint32_t level, int32_t x, int32_t y,
                                     int32_t z)
{
    union sampling_texel texel =
        x == BORDER || y == BORDER || z == BORDER
            ? texel_clamp(filter->texture, filter->sampler->border)
            : stored_at(filter, (struct sampling_slice){level, filter->layer + z, 0}, x, y);
    if (filter->request->has_reference && filter->sampler->compares)
        texel.floats[0] = passes(filter, texel.floats[0]);
    return texel;
}

static union sampling_texel texel_over_edge(struct filter *filter, uint32_t level, int32_t x,
                                            int32_t y)
{
    struct cube_texel next =
        cube_cross_edge((struct cube_texel){filter->face, x, y}, size_of(filter, 0, level));
    return texel_at(filter, level, next.x, next.y, (int32_t)next.face);
}

// Beyond a corner is the mean of the three texels that meet there.
static union sampling_texel texel_of_cube(struct filter *filter, uint32_t level, int32_t x,
                                          int32_t y)
{
    int32_t last = size_of(filter, 0, level) - 1;
    int32_t inner_x = MINIMUM(MAXIMUM(x, 0), last), inner_y = MINIMUM(MAXIMUM(y, 0), last);
    if ((x == inner_x) != (y == inner_y))
        return texel_over_edge(filter, level, x, y);
    union sampling_texel texel = texel_at(filter, level, inner_x, inner_y, (int32_t)filter->face);
    if (x == inner_x || texel_is_integer(filter->texture))
        return texel;
    union sampling_texel across = texel_over_edge(filter, level, x, inner_y);
    union sampling_texel down = texel_over_edge(filter, level, inner_x, y);
    for (size_t i = 0; i < 4; i++)
        texel.floats[i] =
            (float)(((double)texel.floats[i] + across.floats[i] + down.floats[i]) / 3);
    return texel;
}

static union sampling_texel texel_of(struct filter *filter, uint32_t level, int32_t x, int32_t y,
                                     int32_t z)
{
    return is_seamless(filter) ? texel_of_cube(filter, level, x, y)
                               : texel_at(filter, level, x, y, z);
}

static void accumulate(struct filter *filter, union sampling_texel texel, double weight)
{
    enum sampling_reduction reduction = filter->sampler->reduction;
    for (size_t i = 0; i < 4; i++) {
        double value = texel.floats[i], *sum = &filter->sums[i];
        *sum = reduction == SAMPLING_AVERAGE   ? *sum + weight * value
               : !filter->count                ? value
               : reduction == SAMPLING_MINIMUM ? fmin(*sum, value)
                                               : fmax(*sum, value);
    }
    filter->weight += weight;
    filter->last = texel;
    filter->count++;
}

void filter_add(struct filter *filter, enum sampling_filter kind, uint32_t level, const float at[3],
                double weight)
{
    struct span spans[3] = {{{0}, {1}}, {{0}, {1}}, {{(int32_t)filter->face}, {1}}};
    for (uint32_t axis = 0; axis < filter->axes; axis++)
        spans[axis] = span_of(filter, kind, axis, level, at[axis], filter->request->offset[axis]);
    for (uint32_t corner = 0; corner < (kind == SAMPLING_LINEAR ? 1U << filter->axes : 1);
         corner++) {
        uint32_t x = corner & 1, y = corner >> 1 & 1, z = corner >> 2 & 1;
        double share = weight * spans[0].weights[x] * spans[1].weights[y] * spans[2].weights[z];
        if (share > 0)
            accumulate(
                filter,
                texel_of(filter, level, spans[0].texels[x], spans[1].texels[y], spans[2].texels[z]),
                share);
    }
}

// A single texel keeps its bits, which may be those of integers.
union sampling_texel filter_end(const struct filter *filter)
{
    union sampling_texel texel = filter->last;
    double weight = filter->sampler->reduction == SAMPLING_AVERAGE ? filter->weight : 1;
    for (size_t i = 0; filter->count > 1 && i < 4; i++)
        texel.floats[i] = (float)(filter->sums[i] / weight);
    return texel_swizzle(filter->texture, texel);
}

void filter_gather(struct filter *filter, const int32_t offset[2], union sampling_texel texels[4])
{
    struct span x = span_of(filter, SAMPLING_LINEAR, 0, 0, filter->footprint.at[0], offset[0]);
    struct span y = span_of(filter, SAMPLING_LINEAR, 1, 0, filter->footprint.at[1], offset[1]);
    for (size_t i = 0; i < 4; i++)
        texels[i] =
            texel_swizzle(filter->texture, texel_of(filter, 0, x.texels[i % 2], y.texels[i / 2],
                                                    (int32_t)filter->face));
}
