#include "replay/d3d/probe/probe.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "replay/choice.h"
#include "replay/d3d/probe/rehearsal.h"
#include "replay/d3d/probe/store.h"
#include "replay/d3d/uses.h"

struct prober {
    struct visitor visitor;
    const struct probe_question *question;
    struct canvas canvas;
    struct region region;
    struct probe_result result;
    struct scratch *coverage;  // NULL until something is drawn to it
    const struct object *copy; // the depth view whose copy is up to date, or NULL
    bool keeps_copy;           // through the step in hand
    use_list uses;
};

static bool measure(struct replay *replay, struct prober *prober)
{
    const struct probe_question *question = prober->question;
    prober->canvas = canvas_read(replay);
    uint32_t width = prober->canvas.width, height = prober->canvas.height;
    struct region region;
    if (!width)
        return FAIL(replay->error, ERROR_NO_IMAGE,
                    "No texture is bound to draw to at event %" PRIu64 ".", question->event);
    if (!choice_probed(question, width, height, prober->canvas.layers, &region, replay->error))
        return false;
    if (question->attachment >= CONTEXT_TARGET_SLOTS)
        return FAIL(replay->error, ERROR_OUT_OF_RANGE, "Direct3D has no render target slot %u.",
                    question->attachment);
    if (question->output == PROBE_FRAGMENTS && (region.width > 1 || region.height > 1))
        return FAIL(replay->error, ERROR_USAGE, "Fragments are listed for one pixel at a time.");
    prober->result = (struct probe_result){width, height, 0};
    prober->region = region;
    return true;
}

static struct resource_shape shape_like(const struct canvas *canvas, uint32_t layers, uint32_t bind)
{
    return (struct resource_shape){.width = canvas->width,
                                   .height = canvas->height,
                                   .layers = layers,
                                   .samples = canvas->samples,
                                   .quality = canvas->quality,
                                   .bind_flags = bind};
}

// Only a shader that names layers reaches any but the first.
static uint32_t layers_reached(const struct rehearsal *rehearsal)
{
    return rehearsal_is_layered(rehearsal) ? rehearsal->canvas.layers : 1;
}

static ID3D11DepthStencilView *copy_depth(struct replay *replay, struct prober *prober,
                                          const struct object *view, uint32_t layers)
{
    const struct resource_shape *storage = &view->view.resource->storage;
    uint32_t level = view->view.first_level;
    struct resource_shape shape = {
        .dimension = storage->dimension,
        .format = storage->format,
        .width = object_side(storage->width, level),
        .height = object_side(storage->height, level),
        .layers = MINIMUM(layers, view->view.layers),
        .samples = storage->samples,
        .quality = storage->quality,
        .bind_flags = D3D11_BIND_DEPTH_STENCIL,
    };
    bool is_fresh = prober->copy == view &&
                    store_of(replay)->scratches[SCRATCH_TESTED].shape.layers == shape.layers;
    struct scratch *copy = store_scratch(replay, SCRATCH_TESTED, shape, view->view.format);
    for (uint32_t i = 0; copy && !is_fresh && i < shape.layers; i++)
        ID3D11DeviceContext_CopySubresourceRegion(
            replay->context, copy->texture, i, 0, 0, 0, view->view.resource->made,
            (view->view.first_layer + i) * storage->levels + level, NULL);
    prober->copy = view;
    return copy ? copy->depth : NULL;
}

// The true buffer serves if nothing is written to it, and it has as many layers as the coverage.
static bool choose_depth(const struct rehearsal *rehearsal, struct prober *prober,
                         struct performance *performance)
{
    const struct known_shader *pixel = rehearsal->stages.shaders[EDIT_STAGE_FRAGMENT];
    const struct object *view = rehearsal->canvas.views.depth;
    D3D11_DEPTH_STENCIL_DESC *tests = &performance->tests;
    uint32_t layers = prober->coverage->shape.layers;
    if (!tests->DepthEnable && !tests->StencilEnable)
        return true;
    // Whether any fragment passes does not depend on the depth that those which pass write.
    if (prober->question->output == PROBE_ANY && !tests->StencilWriteMask &&
        !(pixel && pixel->declarations->tests_early))
        tests->DepthWriteMask = D3D11_DEPTH_WRITE_MASK_ZERO;
    performance->depth =
        tests->DepthWriteMask || tests->StencilWriteMask || view->view.layers != layers
            ? copy_depth(rehearsal->replay, prober, view, layers)
            : rehearsal->saved.depth_target;
    return performance->depth;
}

// Adds 1 to the coverage for each fragment that passes.
static bool add_draw(struct rehearsal *rehearsal, struct prober *prober)
{
    struct replay *replay = rehearsal->replay;
    const struct probe_question *question = prober->question;
    uint32_t layers = layers_reached(rehearsal);
    if (question->layer >= layers)
        return true;
    ID3D11DeviceContext_SetPredication(replay->context, NULL, FALSE);
    if (!prober->coverage) {
        struct resource_shape shape =
            shape_like(&prober->canvas, question->first_event ? prober->canvas.layers : layers,
                       D3D11_BIND_RENDER_TARGET);
        prober->coverage = store_scratch(replay, SCRATCH_COVERAGE, shape, DXGI_FORMAT_R32_FLOAT);
        if (!prober->coverage)
            return false;
        ID3D11DeviceContext_ClearRenderTargetView(replay->context, prober->coverage->target,
                                                  (float[4]){0});
    }
    struct performance performance = {
        question->changes,
        prober->region,
        PRODUCT_ONE,
        .target = prober->coverage->target,
        .tests = rehearsal_tests(rehearsal, question->changes),
        .stencil_reference = rehearsal->saved.stencil_reference,
    };
    return choose_depth(rehearsal, prober, &performance) &&
           rehearsal_perform(rehearsal, &performance);
}

// A fragment counts whole though it has only some of a pixel's samples.
static bool read_coverage(struct replay *replay, struct prober *prober, struct answer *answer)
{
    size_t count = (size_t)prober->region.width * prober->region.height;
    float *coverage = memory_allocate(count * sizeof(float));
    struct bytes read = {0};
    bool worked = true;
    for (uint32_t i = 0; worked && prober->coverage && i < prober->canvas.samples; i++) {
        read.size = 0;
        worked =
            store_read(replay, prober->coverage, prober->question->layer, i, prober->region, &read);
        for (size_t pixel = 0; worked && pixel < count; pixel++)
            coverage[pixel] = MAXIMUM(coverage[pixel], ((float *)read.data)[pixel]);
    }
    bytes_release(&read);
    for (size_t pixel = 0; pixel < count; pixel++) {
        prober->result.passed += (uint64_t)coverage[pixel];
        if (!(prober->question->changes & PROBE_PLAIN))
            coverage[pixel] = MINIMUM(coverage[pixel], 1);
    }
    if (prober->question->output == PROBE_COVERAGE)
        answer->parts[PROBE_PART_OUTPUT] =
            (struct bytes){(void *)coverage, count * sizeof(float), 0};
    else
        free(coverage);
    return worked;
}

// Whether a plain draw does to the copy of depth what the true one does to the true buffer.
static bool acts_alike(const struct rehearsal *rehearsal, const struct prober *prober)
{
    const struct known_shader *pixel = rehearsal->stages.shaders[EDIT_STAGE_FRAGMENT];
    return prober->question->changes == PROBE_PLAIN && !rehearsal->has_alpha_to_coverage &&
           prober->question->layer < layers_reached(rehearsal) &&
           prober->copy == rehearsal->canvas.views.depth &&
           !(pixel && (pixel->declarations->discards || pixel->declarations->writes_depth ||
                       pixel->declarations->writes_coverage));
}

static bool add_each(struct visitor *visitor, struct replay *replay, const struct step *step)
{
    struct prober *prober = (struct prober *)visitor;
    prober->keeps_copy = false;
    if (step->call->action != ACTION_DRAW || replay->is_skipped)
        return true;
    struct canvas canvas = canvas_read(replay);
    if (memcmp(&canvas.place, &prober->canvas.place, sizeof(canvas.place)))
        return true;
    struct rehearsal *rehearsal = rehearsal_begin(replay, step);
    bool worked = rehearsal && add_draw(rehearsal, prober);
    prober->keeps_copy = worked && acts_alike(rehearsal, prober);
    rehearsal_end(rehearsal);
    return worked;
}

static bool watch_depth(struct visitor *visitor, struct replay *replay, const struct step *step)
{
    struct prober *prober = (struct prober *)visitor;
    if (!prober->copy || prober->keeps_copy)
        return true;
    if (!uses_list(replay, step, &prober->uses))
        return false;
    const struct object *copied = prober->copy->view.resource;
    VECTOR_EACH(use, &prober->uses)
        if (use->object == copied && use->access & USE_WRITES)
            prober->copy = NULL;
    return true;
}

// Each sample of the pixel, as four floats, after only its fragment of that turn was let through.
static bool read_turn(struct rehearsal *rehearsal, const struct prober *prober, uint32_t turn,
                      enum pixel_product product, struct bytes *out)
{
    struct replay *replay = rehearsal->replay;
    const struct object *own = rehearsal->canvas.views.depth;
    // The unit of a depth bias depends on the format.
    DXGI_FORMAT depth_format =
        own && dxgi_format_get(own->view.format) &&
                dxgi_format_get(own->view.format)->number == DXGI_NUMBER_UNORM
            ? DXGI_FORMAT_D24_UNORM_S8_UINT
            : DXGI_FORMAT_D32_FLOAT_S8X24_UINT;
    struct resource_shape shape =
        shape_like(&prober->canvas, layers_reached(rehearsal), D3D11_BIND_RENDER_TARGET);
    // Each turn clears all of it.
    shape.width = prober->region.x + 1;
    shape.height = prober->region.y + 1;
    struct scratch *color =
        store_scratch(replay, SCRATCH_FRAGMENT, shape, DXGI_FORMAT_R32G32B32A32_FLOAT);
    shape.bind_flags = D3D11_BIND_DEPTH_STENCIL;
    struct scratch *turns =
        color ? store_scratch(replay, SCRATCH_TURNS, shape, depth_format) : NULL;
    if (!turns)
        return false;
    const D3D11_DEPTH_STENCILOP_DESC counting = {D3D11_STENCIL_OP_INCR_SAT, D3D11_STENCIL_OP_KEEP,
                                                 D3D11_STENCIL_OP_INCR_SAT, D3D11_COMPARISON_EQUAL};
    struct performance performance = {
        prober->question->changes,
        prober->region,
        product,
        prober->question->attachment,
        color->target,
        turns->depth,
        {TRUE, D3D11_DEPTH_WRITE_MASK_ZERO, D3D11_COMPARISON_ALWAYS, TRUE, UINT8_MAX, UINT8_MAX,
         counting, counting},
        turn,
    };
    rehearsal_restore(rehearsal);
    ID3D11DeviceContext_SetPredication(replay->context, NULL, FALSE);
    ID3D11DeviceContext_ClearRenderTargetView(replay->context, color->target, (float[4]){0});
    ID3D11DeviceContext_ClearDepthStencilView(replay->context, turns->depth,
                                              D3D11_CLEAR_DEPTH | D3D11_CLEAR_STENCIL, 1, 0);
    bool worked = rehearsal_perform(rehearsal, &performance);
    for (uint32_t i = 0; worked && i < prober->canvas.samples; i++)
        worked = store_read(replay, color, prober->question->layer, i, prober->region, out);
    return worked;
}

// As the depth test sees it.
static float clamp_depth(const struct rehearsal *rehearsal, float depth)
{
    float lowest = 1, highest = 0;
    for (UINT i = 0; i < rehearsal->saved.viewport_count; i++) {
        const D3D11_VIEWPORT *viewport = &rehearsal->saved.viewports[i];
        lowest = fminf(lowest, fminf(viewport->MinDepth, viewport->MaxDepth));
        highest = fmaxf(highest, fmaxf(viewport->MinDepth, viewport->MaxDepth));
    }
    return fminf(fmaxf(depth, lowest), highest);
}

// Of a pixel with several samples, these are the fragments of the one that has the most.
static bool list_fragments(struct rehearsal *rehearsal, struct prober *prober,
                           struct answer *answer)
{
    bool is_plain = prober->question->changes & PROBE_PLAIN;
    bool has_color = !is_plain && rehearsal->stages.shaders[EDIT_STAGE_FRAGMENT];
    uint32_t samples = prober->canvas.samples, count = 0, fullest = 0;
    struct bytes facts = {0}, colors = {0};
    bool worked = true, has_more = prober->question->layer < layers_reached(rehearsal);
    while (has_more && count < PROBE_FRAGMENT_LIMIT &&
           (worked = read_turn(rehearsal, prober, count, PRODUCT_FACTS, &facts))) {
        const float(*each)[4] = (const float(*)[4])facts.data + (size_t)count * samples;
        uint32_t sample = 0;
        while (sample < samples && !each[sample][1])
            sample++;
        has_more = sample < samples;
        fullest = has_more ? sample : fullest;
        count += has_more;
    }
    for (uint32_t turn = 0; worked && turn < count; turn++) {
        size_t place = 4 * ((size_t)turn * samples + fullest);
        const float *fact = (const float *)facts.data + place;
        struct probe_fragment fragment = {
            .primitive = is_plain ? (int64_t)fact[2] - 1 : -1,
            .depth = clamp_depth(rehearsal, fact[0]),
            .is_back = is_plain && fact[1] == 2,
        };
        if (has_color && (worked = read_turn(rehearsal, prober, turn, PRODUCT_COLOR, &colors))) {
            memcpy(fragment.color, (const float *)colors.data + place, 3 * sizeof(float));
            fragment.color[3] = fact[2];
        }
        ANSWER_ADD(answer, PROBE_PART_OUTPUT, fragment);
    }
    prober->result.passed = count;
    bytes_release(&facts);
    bytes_release(&colors);
    return worked;
}

static bool probe(struct replay *replay, struct prober *prober, struct answer *answer)
{
    const struct probe_question *question = prober->question;
    if (!execute_seek(replay, (struct moment){question->event, true}) || !measure(replay, prober) ||
        (question->first_event &&
         !rehearsal_walk(replay, question->first_event, question->event, &prober->visitor)))
        return false;
    execute_end_predicates(replay);
    struct rehearsal *rehearsal = rehearsal_begin(replay, step_of(replay, question->event));
    bool worked = rehearsal && (question->output == PROBE_FRAGMENTS
                                    ? list_fragments(rehearsal, prober, answer)
                                    : (question->first_event || add_draw(rehearsal, prober)) &&
                                          read_coverage(replay, prober, answer));
    rehearsal_end(rehearsal);
    return worked;
}

bool probe_answer(struct replay *replay, const void *question, struct answer *answer)
{
    struct prober prober = {{add_each, .after = watch_depth, .only_actions = true},
                            .question = question};
    bool worked = probe(replay, &prober, answer);
    ANSWER_ADD(answer, PROBE_PART_RESULT, prober.result);
    VECTOR_RELEASE(&prober.uses);
    return worked;
}
