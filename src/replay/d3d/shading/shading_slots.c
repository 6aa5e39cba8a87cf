// The buffers, views and samplers in the slots that a shader declares.
#include <float.h>
#include <string.h>

#include "counters/d3d/adapter.h"
#include "d3d/dxgi_format.h"
#include "replay/d3d/bound.h"
#include "replay/d3d/shading/shading.h"
#include "replay/texels.h"
#include "shader/source/translation.h"

static void add_buffer(struct answer *answer, struct shading_binding binding,
                       const struct object *buffer, uint64_t offset, uint64_t size)
{
    uint64_t whole = buffer->storage.width;
    offset = MINIMUM(offset, whole);
    struct shading_buffer bound = {buffer->id, whole, offset,
                                   .size = MINIMUM(size, whole - offset)};
    shading_add(answer, binding, NULL, &bound, sizeof(bound));
}

static struct shading_format describe_format(const struct dxgi_format *format)
{
    static const uint8_t encodings[] = {
        [DXGI_NUMBER_TYPELESS] = SAMPLING_UNSIGNED, [DXGI_NUMBER_UNORM] = SAMPLING_UNORM,
        [DXGI_NUMBER_SRGB] = SAMPLING_UNORM,        [DXGI_NUMBER_SNORM] = SAMPLING_SNORM,
        [DXGI_NUMBER_UINT] = SAMPLING_UNSIGNED,     [DXGI_NUMBER_SINT] = SAMPLING_SIGNED,
        [DXGI_NUMBER_FLOAT] = SAMPLING_FLOAT,
    };
    struct shading_format described = {.encoding = encodings[format->number]};
    bool is_plain = format->channels[format->channel_count - 1].bits;
    for (size_t i = 0; i < format->channel_count; i++)
        described.bits[i] = is_plain                              ? format->channels[i].bits
                            : format->number == DXGI_NUMBER_FLOAT ? 16
                                                                  : 8;
    return described;
}

static struct shading_view shape_of(const struct dxbc_slot *slot)
{
    static const uint8_t shapes[DXBC_RAW_BUFFER] = {
        [DXBC_BUFFER] = SAMPLING_BUFFER,       [DXBC_TEXTURE_1D] = SAMPLING_1D,
        [DXBC_TEXTURE_1D_ARRAY] = SAMPLING_1D, [DXBC_TEXTURE_3D] = SAMPLING_3D,
        [DXBC_TEXTURE_CUBE] = SAMPLING_CUBE,   [DXBC_TEXTURE_CUBE_ARRAY] = SAMPLING_CUBE,
    };
    return (struct shading_view){.shape = shapes[slot->dimension],
                                 .is_arrayed = slot->dimension >= DXBC_TEXTURE_1D_ARRAY,
                                 .width = 1,
                                 .height = 1,
                                 .depth = 1,
                                 .layers = shapes[slot->dimension] == SAMPLING_CUBE ? 6 : 1,
                                 .levels = 1,
                                 .samples = 1,
                                 .format.encoding = slot->type == VALUE_I32   ? SAMPLING_SIGNED
                                                    : slot->type == VALUE_U32 ? SAMPLING_UNSIGNED
                                                                              : SAMPLING_FLOAT,
                                 .swizzle[3] = SAMPLING_ZERO};
}

static void describe_texture(const struct object *object, struct shading_view *view)
{
    const struct object_view *seen = &object->view;
    const struct resource_shape *shape = &seen->resource->storage;
    struct dxgi_depth_views depth = dxgi_format_depth_views(shape->format);
    view->width = object_side(shape->width, seen->first_level);
    view->height = object_side(shape->height, seen->first_level);
    *(view->shape == SAMPLING_3D ? &view->depth : &view->layers) = seen->layers;
    view->levels = seen->levels;
    view->samples = shape->samples;
    // Where it can, it names the texture itself, so that two views see each other's writes.
    if (seen->format == shape->format)
        view->first = object_view_place(object);
    if (!resource_shape_is_depth(shape) ||
        (seen->format != depth.depth && seen->format != depth.stencil))
        return;
    view->first = object_view_place(object);
    view->aspect = seen->format == depth.depth ? ASPECT_DEPTH : ASPECT_STENCIL;
    view->is_depth = view->aspect == ASPECT_DEPTH;
    if (view->is_depth)
        return;
    view->format = (struct shading_format){SAMPLING_UNSIGNED, {8}};
    view->swizzle[0] = SAMPLING_ZERO;
    view->swizzle[1] = SAMPLING_RED;
}

// An empty slot reads as zeros, alpha too.
static void add_typed(struct answer *answer, struct shading_binding binding,
                      const struct dxbc_slot *slot, const struct object *object)
{
    static const char refusal[] = "its view's format cannot be read";
    struct shading_view view = shape_of(slot);
    const struct dxgi_format *format = object ? dxgi_format_get(object->view.format) : NULL;
    if (object && !format) {
        binding.kind = SHADING_REFUSAL;
        shading_add(answer, binding, NULL, refusal, strlen(refusal));
        return;
    }
    bool is_buffer = object && object->view.resource->kind == OBJECT_BUFFER;
    if (object && is_buffer == (view.shape == SAMPLING_BUFFER) &&
        (!is_buffer || object->view.size >= format->block_size)) {
        view.first.resource = object->id;
        view.format = describe_format(format);
        view.is_srgb = format->number == DXGI_NUMBER_SRGB;
        view.swizzle[3] = SAMPLING_IDENTITY;
        if (is_buffer)
            view.width = (uint32_t)MINIMUM(object->view.size / format->block_size, INT32_MAX);
        else
            describe_texture(object, &view);
    }
    view.stored = view.format;
    binding.kind = SHADING_VIEW;
    shading_add(answer, binding, NULL, &view, sizeof(view));
}

static void add_view(struct answer *answer, enum translation_class class, uint32_t number,
                     const struct dxbc_slot *slot, const struct object *view)
{
    struct shading_binding binding = {SHADING_STORAGE_BLOCK, class, .number = number};
    if (slot->dimension < DXBC_RAW_BUFFER)
        add_typed(answer, binding, slot, view);
    else if (view && view->view.resource->kind == OBJECT_BUFFER)
        add_buffer(answer, binding, view->view.resource, view->view.offset, view->view.size);
    if (!view || !slot->uses_counter || !object_has_counter(view))
        return;
    // INQUIRY_BYTES gives a view's counter as if that were its contents.
    struct shading_buffer counter = {view->id, sizeof(uint32_t), .size = sizeof(uint32_t)};
    binding.set = TRANSLATION_COUNTERS;
    shading_add(answer, binding, NULL, &counter, sizeof(counter));
}

static enum sampling_wrap wrap_of(D3D11_TEXTURE_ADDRESS_MODE mode)
{
    return mode - 1U < SAMPLING_CLAMP ? (enum sampling_wrap)(mode - 1) : SAMPLING_CLAMP_TO_EDGE;
}

// Direct3D numbers its address modes and comparisons as the interpreter does, but from 1.
static void add_sampler(struct answer *answer, uint32_t number, const struct object *object,
                        enum sampling_style style)
{
    D3D11_SAMPLER_DESC given = {
        .Filter = D3D11_FILTER_MIN_MAG_MIP_LINEAR, .MinLOD = -FLT_MAX, .MaxLOD = FLT_MAX};
    if (object && object->made)
        ID3D11SamplerState_GetDesc((ID3D11SamplerState *)object->made, &given);
    uint32_t reduction = given.Filter >> 7 & 3; // standard, comparison, minimum or maximum
    struct sampling_sampler sampler = {
        .magnify = D3D11_DECODE_MAG_FILTER(given.Filter) ? SAMPLING_LINEAR : SAMPLING_NEAREST,
        .minify = D3D11_DECODE_MIN_FILTER(given.Filter) ? SAMPLING_LINEAR : SAMPLING_NEAREST,
        .between_levels =
            D3D11_DECODE_MIP_FILTER(given.Filter) ? SAMPLING_LINEAR : SAMPLING_NEAREST,
        .has_levels = true,
        .wrap = {wrap_of(given.AddressU), wrap_of(given.AddressV), wrap_of(given.AddressW)},
        .bias = given.MipLODBias,
        .min_lod = given.MinLOD,
        .max_lod = given.MaxLOD,
        .anisotropy =
            given.Filter & D3D11_ANISOTROPIC_FILTERING_BIT ? (float)given.MaxAnisotropy : 1,
        .compares = reduction == 1,
        .comparison = (enum sampling_comparison)((given.ComparisonFunc - 1) & 7),
        .is_seamless = true,
        .reduction = reduction > 1 ? (enum sampling_reduction)(reduction - 1) : SAMPLING_AVERAGE,
        .style = style,
    };
    memcpy(sampler.border.floats, given.BorderColor, sizeof(given.BorderColor));
    shading_add(answer,
                (struct shading_binding){SHADING_SAMPLER, TRANSLATION_SAMPLERS, .number = number},
                NULL, &sampler, sizeof(sampler));
}

static enum sampling_style style_of(ID3D11Device *device)
{
    return strstr(d3d_adapter_of(device).renderer, "llvmpipe") ? SAMPLING_LIKE_LLVMPIPE
                                                               : SAMPLING_BY_SPECIFICATION;
}

void shading_add_slots(struct replay *replay, const struct object *shader, struct answer *answer)
{
    const struct dxbc_declarations *all = shader->shader.declarations;
    uint32_t stage = shader->shader.stage;
    for (uint32_t i = 0; i < D3D11_COMMONSHADER_CONSTANT_BUFFER_API_SLOT_COUNT; i++) {
        struct bound_range bound = all->constant_buffers[i].is_declared
                                       ? bound_constants(replay, stage, i)
                                       : (struct bound_range){0};
        if (bound.buffer)
            add_buffer(
                answer,
                (struct shading_binding){SHADING_UNIFORM_BLOCK, TRANSLATION_CONSTANTS, .number = i},
                bound.buffer, bound.offset, bound.size);
    }
    for (uint32_t i = 0; i < ARRAY_COUNT(all->resources); i++)
        if (all->resources[i].is_declared)
            add_view(answer, TRANSLATION_READ, i, &all->resources[i],
                     bound_shader_view(replay, stage, i));
    for (uint32_t i = 0; i < ARRAY_COUNT(all->unordered_views); i++)
        if (all->unordered_views[i].is_declared)
            add_view(answer, TRANSLATION_UNORDERED, i, &all->unordered_views[i],
                     bound_unordered_view(replay, stage, i));
    for (uint32_t i = 0; i < ARRAY_COUNT(all->samplers); i++)
        if (all->samplers[i].is_declared)
            add_sampler(answer, i, bound_sampler(replay, stage, i), style_of(replay->device));
}
