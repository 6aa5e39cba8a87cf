// Filtered reads: the level of detail, and which levels and filters follow from it.
#include "shader/sampling/sampling.h"

#include <math.h>

#include "base/memory.h"
#include "shader/sampling/anisotropy.h"
#include "shader/sampling/texel.h"

// No driver of either API allows more.
static const float BIAS_LIMIT = 16, ANISOTROPY_LIMIT = 16;

struct detail {
    float unclamped, lod;
    uint32_t probes;   // of an anisotropic filter; otherwise 1
    const float *step; // the derivatives of the footprint's longer side
};

static float squared_length(const struct filter *filter, const float derivatives[3])
{
    float sum = 0;
    for (uint32_t axis = 0; axis < filter->axes; axis++) {
        float texels = derivatives[axis] * filter_scale(filter, axis, 0);
        sum += texels * texels;
    }
    return sum;
}

// llvmpipe's logarithm is a straight line from one power of two to the next.
static float half_logarithm(float square, enum sampling_style style)
{
    if (style != SAMPLING_LIKE_LLVMPIPE || !isnormal(square))
        return log2f(square) / 2;
    int exponent;
    float fraction = frexpf(square, &exponent);
    return ((float)exponent - 2 + 2 * fraction) / 2;
}

static bool is_anisotropic(const struct filter *filter)
{
    return filter->sampler->anisotropy > 1 && filter->axes > 1 &&
           !texel_is_integer(filter->texture);
}

static struct detail detail_of(const struct filter *filter, enum sampling_style style)
{
    const struct sampling_sampler *sampler = filter->sampler;
    const struct sampling_request *request = filter->request;
    const struct footprint *footprint = &filter->footprint;
    struct detail detail = {request->lod, .probes = 1, .step = footprint->dx};
    if (!request->has_lod) {
        float across = squared_length(filter, footprint->dx);
        float down = squared_length(filter, footprint->dy);
        float longer = fmaxf(across, down), shorter = fminf(across, down), square = longer;
        if (is_anisotropic(filter) && style == SAMPLING_LIKE_LLVMPIPE) {
            square = shorter;
        } else if (is_anisotropic(filter) && longer > 1) {
            // A footprint is taken to be at least a texel wide.
            float ratio = fminf(sqrtf(longer / fmaxf(shorter, 1)),
                                fminf(sampler->anisotropy, ANISOTROPY_LIMIT));
            detail.probes = (uint32_t)ceilf(ratio);
            detail.step = across > down ? footprint->dx : footprint->dy;
            square = longer / (ratio * ratio);
        }
        detail.unclamped = half_logarithm(square, style);
    }
    detail.unclamped += fminf(fmaxf(sampler->bias + request->bias, -BIAS_LIMIT), BIAS_LIMIT);
    float least =
        request->has_min_lod ? fmaxf(sampler->min_lod, request->min_lod) : sampler->min_lod;
    detail.lod = fminf(fmaxf(detail.unclamped, least), sampler->max_lod);
    return detail;
}

// With a fraction, if two levels are blended.
static float level_of(const struct filter *filter, float lod)
{
    const struct sampling_sampler *sampler = filter->sampler;
    uint32_t last = sampler->has_levels ? MINIMUM(filter->texture->levels - 1, 31) : 0;
    return fminf(fmaxf(lod, 0), (float)last);
}

static float nearest_level(float level, enum sampling_style style)
{
    return style == SAMPLING_LIKE_LLVMPIPE ? rintf(level) : ceilf(level + 0.5F) - 1;
}

static void add_levels(struct filter *filter, enum sampling_style style)
{
    const struct sampling_sampler *sampler = filter->sampler;
    struct detail detail = detail_of(filter, style);
    bool blends = !texel_is_integer(filter->texture);
    enum sampling_filter kind = !blends                               ? SAMPLING_NEAREST
                                : detail.lod > 0 || detail.probes > 1 ? sampler->minify
                                                                      : sampler->magnify;
    float level = level_of(filter, detail.lod);
    if (!blends || sampler->between_levels == SAMPLING_NEAREST)
        level = nearest_level(level, style);
    uint32_t first = (uint32_t)level;
    double beyond = level - (float)first;
    anisotropy_add_row(filter, kind, first, detail.step, detail.probes, 1 - beyond);
    if (beyond > 0)
        anisotropy_add_row(filter, kind, first + 1, detail.step, detail.probes, beyond);
}

static bool is_filterable(const struct sampling_texture *texture, struct error *error)
{
    return texture->shape != SAMPLING_CUBE || texture->layers >= 6 ||
           FAIL(error, ERROR_UNSUPPORTED, "A cube texture has fewer than six faces.");
}

bool sampling_sample(struct sampling_texture *texture, const struct sampling_sampler *sampler,
                     const struct sampling_request *request, union sampling_texel *texel,
                     struct error *error)
{
    if (!is_filterable(texture, error))
        return false;
    struct filter filter = filter_begin(texture, sampler, request, error);
    if (!is_anisotropic(&filter) || sampler->style != SAMPLING_LIKE_LLVMPIPE)
        add_levels(&filter, sampler->style);
    else if (!anisotropy_add_ellipse(
                 &filter, (uint32_t)level_of(&filter, detail_of(&filter, sampler->style).lod)))
        add_levels(&filter, SAMPLING_BY_SPECIFICATION);
    *texel = filter_end(&filter);
    return !filter.has_failed;
}

bool sampling_gather(struct sampling_texture *texture, const struct sampling_sampler *sampler,
                     const struct sampling_request *request, union sampling_texel *texel,
                     struct error *error)
{
    static const uint8_t order[4] = {2, 3, 1, 0};
    if (!is_filterable(texture, error))
        return false;
    struct filter filter = filter_begin(texture, sampler, request, error);
    union sampling_texel square[4];
    uint32_t component = request->has_reference ? 0 : request->component % 4;
    for (size_t i = 0; i < 4; i++) {
        if (!i || request->has_offsets)
            filter_gather(&filter, request->has_offsets ? request->offsets[i] : request->offset,
                          square);
        texel->words[i] = square[request->has_offsets ? 0 : order[i]].words[component];
    }
    return !filter.has_failed;
}

void sampling_query_lod(const struct sampling_texture *texture,
                        const struct sampling_sampler *sampler,
                        const struct sampling_request *request, float lod[2])
{
    // No texel is read, so the texture stays as it is.
    struct filter filter = filter_begin((struct sampling_texture *)texture, sampler, request, NULL);
    struct detail detail = detail_of(&filter, sampler->style);
    lod[0] = level_of(&filter, detail.lod);
    if (sampler->between_levels == SAMPLING_NEAREST)
        lod[0] = nearest_level(lod[0], sampler->style);
    lod[1] = detail.unclamped;
}
