#include "d3d/samples.h"

#include <math.h>
#include <string.h>

#include "base/vector.h"
#include "d3d/context_state.h"
#include "d3d/dxbc.h"

extern const uint32_t samples_cover[], samples_fetch_floats[], samples_fetch_integers[],
    samples_store_floats[], samples_store_integers[], samples_store_depth[],
    samples_store_stencil[];

// After a failure nothing more is made or drawn, so one check can follow many steps.
struct job {
    struct transfer *transfer;
    ID3D11DeviceContext *context;
    ID3D11Device *device;
    struct error *error;
    bool has_failed;
    VECTOR(IUnknown *) made;

    struct resource_shape shape;
    const struct dxgi_format *format; // the family's own, or its depth-stencil format
    size_t area, sample_size;
    // A copy of the one layer, which can be both read and drawn to; or else the texture itself.
    ID3D11Resource *copy;
    bool is_direct;
    void *scratch; // four bytes a pixel, for depth and stencil
    struct context_state saved, drawing;
};

// A texture with one sample, and the shader that draws to it or from it.
struct plain {
    ID3D11Resource *texture;
    ID3D11RenderTargetView *target;
    ID3D11ShaderResourceView *source; // of the copy when fetching, and its own when storing
    ID3D11PixelShader *shader;
};

static void keep(struct job *job, HRESULT result, const void *made)
{
    if (SUCCEEDED(result))
        VECTOR_PUSH(&job->made, *(IUnknown *const *)made);
    else
        job->has_failed = !FAIL(job->error, ERROR_UNSUPPORTED,
                                "this device cannot copy the samples of a %s texture (0x%08x)",
                                dxgi_format_get(job->shape.format)->name, (UINT)result);
}

#define MAKE(job, made, method, ...)                                                            \
    ((job)->has_failed                                                                          \
         ? (void)0                                                                              \
         : keep(job, (job)->device->lpVtbl->method((job)->device, __VA_ARGS__, (void *)(made)), \
                (const void *)(made)))

static ID3D11Resource *make_texture(struct job *job, DXGI_FORMAT format, bool has_samples,
                                    D3D11_BIND_FLAG target)
{
    D3D11_TEXTURE2D_DESC description = {job->shape.width,
                                        job->shape.height,
                                        1,
                                        1,
                                        format,
                                        {1, 0},
                                        .BindFlags = D3D11_BIND_SHADER_RESOURCE | target};
    if (has_samples)
        description.SampleDesc = (DXGI_SAMPLE_DESC){job->shape.samples, job->shape.quality};
    ID3D11Resource *texture = NULL;
    MAKE(job, &texture, CreateTexture2D, &description, NULL);
    return texture;
}

static struct plain make_plain(struct job *job, DXGI_FORMAT format, const uint32_t *code)
{
    struct plain plain = {.texture = make_texture(job, format, false, D3D11_BIND_RENDER_TARGET)};
    MAKE(job, &plain.shader, CreatePixelShader, code, dxbc_size(code), NULL);
    return plain;
}

static struct plain prepare_fetching(struct job *job, DXGI_FORMAT from, DXGI_FORMAT to)
{
    bool is_integer = dxgi_format_is_integer(dxgi_format_get(to));
    struct plain plain =
        make_plain(job, to, is_integer ? samples_fetch_integers : samples_fetch_floats);
    D3D11_SHADER_RESOURCE_VIEW_DESC view = {from, .ViewDimension = D3D11_SRV_DIMENSION_TEXTURE2DMS};
    MAKE(job, &plain.source, CreateShaderResourceView, job->copy, &view);
    MAKE(job, &plain.target, CreateRenderTargetView, plain.texture, NULL);
    return plain;
}

static struct plain prepare_storing(struct job *job, DXGI_FORMAT format, const uint32_t *code)
{
    struct plain plain = make_plain(job, format, code);
    MAKE(job, &plain.source, CreateShaderResourceView, plain.texture, NULL);
    return plain;
}

static void draw(struct job *job, const struct plain *plain, uint32_t constant)
{
    if (job->has_failed)
        return;
    struct stage_state *stage = &job->drawing.stages[CONTEXT_STAGE_PIXEL];
    stage->shader = (ID3D11DeviceChild *)plain->shader;
    stage->views[0] = plain->source;
    job->drawing.targets[0] = plain->target;
    context_state_put(&job->drawing, job->context);
    ID3D11DeviceContext_UpdateSubresource(job->context, (ID3D11Resource *)stage->constants[0], 0,
                                          NULL, (uint32_t[4]){constant}, 0, 0);
    ID3D11DeviceContext_Draw(job->context, 3, 0);
}

static bool fetch(struct job *job, const struct plain *plain, uint32_t sample, void *out)
{
    job->drawing.depth_target = NULL;
    job->drawing.sample_mask = UINT32_MAX;
    draw(job, plain, sample);
    job->has_failed =
        job->has_failed || !transfer_read(job->transfer, plain->texture, 0, out, job->error);
    return !job->has_failed;
}

// The draws that follow reach only this sample.
static void fill(struct job *job, const struct plain *plain, uint32_t sample, const void *data)
{
    job->drawing.sample_mask = 1U << sample;
    job->has_failed =
        job->has_failed || !transfer_write(job->transfer, plain->texture, 0, data, job->error);
}

// Integers keep every bit. A family with none has only fractions and small floats, which do too.
static DXGI_FORMAT colour_format(DXGI_FORMAT format)
{
    DXGI_FORMAT integers = dxgi_format_relative(format, DXGI_NUMBER_UINT);
    return integers ? integers : dxgi_format_typed(dxgi_format_get(format)->family);
}

DXGI_FORMAT samples_twin_format(const struct resource_shape *shape)
{
    const struct dxgi_format *format = dxgi_format_get(shape->format);
    if (!format)
        return DXGI_FORMAT_UNKNOWN;
    if (format->family != shape->format || resource_shape_is_depth(shape))
        return format->family;
    return format->number == DXGI_NUMBER_TYPELESS ? colour_format(shape->format)
                                                  : DXGI_FORMAT_UNKNOWN;
}

static void read_colour(struct job *job, uint8_t *out)
{
    DXGI_FORMAT format = colour_format(job->shape.format);
    struct plain plain = prepare_fetching(job, format, format);
    for (uint32_t sample = 0; sample < job->shape.samples; sample++)
        fetch(job, &plain, sample, out + sample * job->sample_size);
}

static void write_colour(struct job *job, const uint8_t *data)
{
    DXGI_FORMAT format = colour_format(job->shape.format);
    bool is_integer = dxgi_format_is_integer(dxgi_format_get(format));
    struct plain plain =
        prepare_storing(job, format, is_integer ? samples_store_integers : samples_store_floats);
    D3D11_RENDER_TARGET_VIEW_DESC view = {format, .ViewDimension = D3D11_RTV_DIMENSION_TEXTURE2DMS};
    MAKE(job, &plain.target, CreateRenderTargetView, job->copy, &view);
    for (uint32_t sample = 0; sample < job->shape.samples; sample++) {
        fill(job, &plain, sample, data + sample * job->sample_size);
        draw(job, &plain, 0);
    }
}

// With the stencil cleared, if there is any.
static ID3D11DepthStencilView *make_depth_target(struct job *job)
{
    D3D11_DEPTH_STENCIL_VIEW_DESC description = {job->format->format,
                                                 .ViewDimension = D3D11_DSV_DIMENSION_TEXTURE2DMS};
    ID3D11DepthStencilView *view = NULL;
    MAKE(job, &view, CreateDepthStencilView, job->copy, &description);
    if (view && job->format->channel_count > 1)
        ID3D11DeviceContext_ClearDepthStencilView(job->context, view, D3D11_CLEAR_STENCIL, 0, 0);
    return view;
}

// What passes replaces these bits of the stencil.
static void set_tests(struct job *job, D3D11_COMPARISON_FUNC depth, bool writes_depth, uint8_t bits)
{
    D3D11_DEPTH_STENCILOP_DESC face = {D3D11_STENCIL_OP_KEEP, D3D11_STENCIL_OP_KEEP,
                                       D3D11_STENCIL_OP_REPLACE, D3D11_COMPARISON_ALWAYS};
    D3D11_DEPTH_STENCIL_DESC description = {
        TRUE,  writes_depth ? D3D11_DEPTH_WRITE_MASK_ALL : D3D11_DEPTH_WRITE_MASK_ZERO,
        depth, bits != 0,
        0,     bits,
        face,  face};
    MAKE(job, &job->drawing.depth_stencil, CreateDepthStencilState, &description);
    job->drawing.stencil_reference = UINT8_MAX;
}

static void draw_depth(struct job *job, const struct plain *plain, uint32_t sample,
                       const uint8_t *data)
{
    struct dxgi_channel channel = job->format->channels[0];
    double largest = ldexp(1, channel.bits) - 1;
    data += sample * job->sample_size;
    for (size_t i = 0; i < job->area; i++, data += job->format->block_size) {
        if (channel.bits == 32)
            memcpy((float *)job->scratch + i, data, sizeof(float));
        else
            ((float *)job->scratch)[i] = (float)(dxgi_channel_bits(channel, data) / largest);
    }
    fill(job, plain, sample, job->scratch);
    draw(job, plain, 0);
}

// A float has no bit to spare for 24 of depth, so what a shader reads may be one step out. The
// depth test says which way, and leaves its answer in the copy's stencil.
static void correct_depth(struct job *job, const struct plain *stencil, uint8_t *out)
{
    enum {
        IS_ABOVE = 1,
        IS_BELOW = 2,
    };
    struct plain plain = prepare_storing(job, DXGI_FORMAT_R32_FLOAT, samples_store_depth);
    job->drawing.depth_target = make_depth_target(job);
    for (uint32_t sample = 0; sample < job->shape.samples; sample++) {
        set_tests(job, D3D11_COMPARISON_LESS, false, IS_ABOVE);
        draw_depth(job, &plain, sample, out);
        set_tests(job, D3D11_COMPARISON_GREATER, false, IS_BELOW);
        draw(job, &plain, 0);
    }
    for (uint32_t sample = 0; sample < job->shape.samples; sample++) {
        if (!fetch(job, stencil, sample, job->scratch))
            return;
        for (size_t i = 0; i < job->area; i++, out += sizeof(uint32_t)) {
            uint8_t answer = ((uint8_t *)job->scratch)[2 * i + 1];
            uint32_t texel;
            memcpy(&texel, out, sizeof(texel));
            texel = texel + (answer == IS_ABOVE) - (answer == IS_BELOW);
            memcpy(out, &texel, sizeof(texel));
        }
    }
}

static void read_depth(struct job *job, uint8_t *out)
{
    struct dxgi_depth_views views = dxgi_format_depth_views(job->shape.format);
    struct plain depth = prepare_fetching(job, views.depth, DXGI_FORMAT_R32_FLOAT), stencil = {0};
    if (views.stencil)
        stencil = prepare_fetching(job, views.stencil, DXGI_FORMAT_R8G8_UINT);
    size_t bytes = job->format->channels[0].bits / 8U, size = job->format->block_size;
    double largest = ldexp(1, job->format->channels[0].bits) - 1;
    memset(out, 0, job->sample_size * job->shape.samples);
    for (uint32_t sample = 0; sample < job->shape.samples; sample++) {
        uint8_t *texels = out + sample * job->sample_size;
        if (!fetch(job, &depth, sample, job->scratch))
            return;
        for (size_t i = 0; i < job->area; i++) {
            const float *value = (float *)job->scratch + i;
            uint32_t steps =
                bytes < sizeof(float) ? (uint32_t)(fmin(*value, 1) * largest + 0.5) : 0;
            memcpy(texels + i * size, bytes < sizeof(float) ? (void *)&steps : value, bytes);
        }
        if (views.stencil && fetch(job, &stencil, sample, job->scratch))
            for (size_t i = 0; i < job->area; i++)
                texels[i * size + bytes] = ((uint8_t *)job->scratch)[2 * i + 1];
    }
    if (views.target == DXGI_FORMAT_D24_UNORM_S8_UINT)
        correct_depth(job, &stencil, out);
}

// A shader cannot give a stencil value, so each bit is a draw that discards where it is not set.
static void write_stencil(struct job *job, const uint8_t *data)
{
    struct plain plain = prepare_storing(job, DXGI_FORMAT_R8_UINT, samples_store_stencil);
    data += job->format->channels[1].offset / 8;
    for (uint32_t sample = 0; sample < job->shape.samples; sample++) {
        unsigned used = 0;
        for (size_t i = 0; i < job->area; i++, data += job->format->block_size)
            used |= ((uint8_t *)job->scratch)[i] = *data;
        fill(job, &plain, sample, job->scratch);
        for (; used; used &= used - 1) {
            set_tests(job, D3D11_COMPARISON_ALWAYS, false, (uint8_t)(used & -used));
            draw(job, &plain, used & -used);
        }
    }
}

static void write_depth(struct job *job, const uint8_t *data)
{
    struct plain plain = prepare_storing(job, DXGI_FORMAT_R32_FLOAT, samples_store_depth);
    job->drawing.depth_target = make_depth_target(job);
    set_tests(job, D3D11_COMPARISON_ALWAYS, true, 0);
    for (uint32_t sample = 0; sample < job->shape.samples; sample++)
        draw_depth(job, &plain, sample, data);
    if (job->format->channel_count > 1)
        write_stencil(job, data);
}

// Stream output stays bound, since to bind it again could lose its place.
static void prepare_drawing(struct job *job)
{
    struct context_state *drawing = &job->drawing;
    struct stage_state *pixel = &drawing->stages[CONTEXT_STAGE_PIXEL];
    memcpy((void *)drawing->streams, (void *)job->saved.streams, sizeof(drawing->streams));
    drawing->topology = D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST;
    drawing->viewports[0] =
        (D3D11_VIEWPORT){0, 0, (float)job->shape.width, (float)job->shape.height, 0, 1};
    drawing->viewport_count = 1;
    pixel->constant_counts[0] = CONTEXT_ALL_CONSTANTS;
    D3D11_BUFFER_DESC constants = {16, .BindFlags = D3D11_BIND_CONSTANT_BUFFER};
    MAKE(job, &pixel->constants[0], CreateBuffer, &constants, NULL);
    MAKE(job, &drawing->stages[CONTEXT_STAGE_VERTEX].shader, CreateVertexShader, samples_cover,
         dxbc_size(samples_cover), NULL);
    context_state_put(drawing, job->context);
}

static struct job *begin(struct transfer *transfer, ID3D11DeviceContext *context,
                         ID3D11Resource *texture, D3D11_BIND_FLAG use, struct error *error)
{
    struct job *job = memory_allocate(sizeof(*job));
    job->transfer = transfer;
    job->context = context;
    job->error = error;
    ID3D11DeviceContext_GetDevice(context, &job->device);
    job->shape = resource_shape_of(texture);
    DXGI_FORMAT family = dxgi_format_get(job->shape.format)->family;
    bool is_depth = resource_shape_is_depth(&job->shape);
    job->format = dxgi_format_get(is_depth ? dxgi_format_depth_views(family).target : family);
    job->area = (size_t)job->shape.width * job->shape.height;
    job->sample_size = job->area * job->format->block_size;
    job->scratch = is_depth ? memory_try_large(job->area * sizeof(float)) : NULL;
    if (is_depth && !job->scratch)
        job->has_failed = !FAIL(error, ERROR_LIMIT, "there is no memory for a texture's samples");
    DXGI_FORMAT twin = samples_twin_format(&job->shape);
    job->is_direct = !twin && job->shape.layers == 1 && job->shape.bind_flags & use;
    job->copy = job->is_direct
                    ? texture
                    : make_texture(job, twin ? twin : family, true,
                                   is_depth ? D3D11_BIND_DEPTH_STENCIL : D3D11_BIND_RENDER_TARGET);
    context_state_read(&job->saved, context);
    prepare_drawing(job);
    return job;
}

static bool end(struct job *job)
{
    context_state_put(&job->saved, job->context);
    context_state_release(&job->saved);
    VECTOR_EACH(made, &job->made)
        IUnknown_Release(*made);
    VECTOR_RELEASE(&job->made);
    ID3D11Device_Release(job->device);
    bool has_worked = !job->has_failed;
    free(job->scratch);
    free(job);
    return has_worked;
}

bool samples_read(struct transfer *transfer, ID3D11DeviceContext *context, ID3D11Resource *texture,
                  uint32_t layer, void *out, struct error *error)
{
    struct job *job = begin(transfer, context, texture, D3D11_BIND_SHADER_RESOURCE, error);
    if (!job->has_failed && !job->is_direct)
        ID3D11DeviceContext_CopySubresourceRegion(context, job->copy, 0, 0, 0, 0, texture, layer,
                                                  NULL);
    if (!job->has_failed)
        job->format->is_depth ? read_depth(job, out) : read_colour(job, out);
    return end(job);
}

bool samples_write(struct transfer *transfer, ID3D11DeviceContext *context, ID3D11Resource *texture,
                   uint32_t layer, const void *data, struct error *error)
{
    struct job *job = begin(transfer, context, texture, D3D11_BIND_RENDER_TARGET, error);
    if (!job->has_failed)
        job->format->is_depth ? write_depth(job, data) : write_colour(job, data);
    if (!job->has_failed && !job->is_direct)
        ID3D11DeviceContext_CopySubresourceRegion(context, texture, layer, 0, 0, 0, job->copy, 0,
                                                  NULL);
    return end(job);
}
