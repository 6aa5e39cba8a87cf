// The stages that have no shader: IA, SO, RS and OM.
#include <inttypes.h>

#include "replay/d3d/pipeline/checks.h"
#include "replay/d3d/pipeline/sections.h"

static void write_flag(struct tree *tree, const char *name, bool value, bool usual)
{
    tree_boolean(tree, name, tree_usual(value == usual), value);
}

static void write_elements(struct sections *sections, const struct object *layout)
{
    struct tree *tree = sections->tree;
    const struct object *shader = bound_shader(sections->replay, EDIT_STAGE_VERTEX);
    struct dxbc_signature inputs = {0};
    if (shader)
        dxbc_read_signature(&shader->shader.code, DXBC_INPUTS, &inputs);
    uint32_t ends[D3D11_IA_VERTEX_INPUT_RESOURCE_SLOT_COUNT] = {0};
    for (uint32_t i = 0; i < layout->layout.count; i++) {
        const D3D11_INPUT_ELEMENT_DESC *element = &layout->layout.elements[i];
        const struct dxgi_format *format = dxgi_format_get(element->Format);
        uint32_t size = format ? format->block_size : 1, unit = MINIMUM(size, 4);
        uint32_t *end = &ends[element->InputSlot % ARRAY_COUNT(ends)];
        uint32_t offset = element->AlignedByteOffset == D3D11_APPEND_ALIGNED_ELEMENT
                              ? (*end + unit - 1) / unit * unit
                              : element->AlignedByteOffset;
        *end = offset + size;

        struct semantic semantic = {element->SemanticName ?: "", element->SemanticIndex};
        struct bound_range range = bound_vertices(sections->replay, element->InputSlot);
        unsigned flags = tree->flags;
        const struct dxbc_element *input = checks_find_element(&inputs, semantic);
        tree->flags |= shader && !input ? TREE_IDLE : 0;
        tree_open(tree, "%s", checks_spell(semantic).text);
        if (input)
            tree_words(tree, "register", TREE_INCIDENTAL, "v%u", (unsigned)input->place);
        tree_enumerant(tree, "format", 0, "DXGI_FORMAT", element->Format);
        tree_integer(tree, "slot", TREE_INCIDENTAL, element->InputSlot);
        tree_integer(tree, "relative_offset", tree_usual(!offset), offset);
        tree_integer(tree, "stride", 0, range.stride);
        sections_buffer(sections, range, 0);
        tree_begin_switch(tree, "per_instance",
                          element->InputSlotClass == D3D11_INPUT_PER_INSTANCE_DATA);
        tree_integer(tree, "step_rate", 0, element->InstanceDataStepRate);
        tree_close(tree);
        tree->flags = flags;
    }
}

static void write_indices(struct sections *sections, const struct step_work *work)
{
    struct bound_range range = bound_indices(sections->replay);
    if (work ? !work->is_indexed : !range.buffer)
        return;
    if (work) {
        uint64_t skipped = MINIMUM((uint64_t)work->first * range.stride, range.size);
        range.offset += skipped;
        range.size = MINIMUM((uint64_t)work->count * range.stride, range.size - skipped);
    }
    tree_open(sections->tree, "indices");
    tree_enumerant(sections->tree, "type", 0, "DXGI_FORMAT",
                   range.stride == 2 ? DXGI_FORMAT_R16_UINT : DXGI_FORMAT_R32_UINT);
    sections_buffer(sections, range, 0);
    tree_close(sections->tree);
}

void sections_inputs(struct sections *sections)
{
    struct tree *tree = sections->tree;
    struct replay *replay = sections->replay;
    D3D11_PRIMITIVE_TOPOLOGY topology;
    ID3D11DeviceContext_IAGetPrimitiveTopology(replay->context, &topology);
    const struct object *layout = checks_bound_layout(replay);
    tree_open_titled(tree, "inputs", "input assembler (IA)");
    tree_enumerant(tree, "topology", 0, "D3D11_PRIMITIVE_TOPOLOGY", topology);
    sections_object(sections, "layout", tree_usual(!layout), layout);
    write_indices(sections, sections->action == ACTION_DRAW ? &sections->work : NULL);
    tree_open_titled(tree, "attributes", "elements");
    if (layout)
        write_elements(sections, layout);
    tree_close(tree);
    tree_close(tree);
}

static void write_declaration(struct tree *tree, const struct object_shader *shader, uint32_t slot)
{
    struct bytes words = {0};
    for (uint32_t i = 0; i < shader->output_count; i++) {
        const D3D11_SO_DECLARATION_ENTRY *entry = &shader->outputs[i];
        if (entry->OutputSlot != slot)
            continue;
        bytes_print(&words, "%s", words.size ? ", " : "");
        if (entry->SemanticName)
            bytes_print(
                &words, "%s.%.*s",
                checks_spell((struct semantic){entry->SemanticName, entry->SemanticIndex}).text,
                entry->ComponentCount, &"xyzw"[MINIMUM(entry->StartComponent, 4)]);
        else
            bytes_print(&words, "a gap of %u", entry->ComponentCount);
    }
    tree_add(tree, TREE_WORDS, "outputs", 0, words.data, words.size);
    if (slot < shader->stride_count && shader->strides)
        tree_integer(tree, "stride", 0, shader->strides[slot]);
    bytes_release(&words);
}

static void write_stream_output(struct sections *sections)
{
    struct tree *tree = sections->tree;
    const struct object *shader = bound_shader(sections->replay, EDIT_STAGE_GEOMETRY);
    bool is_active = shader && shader->shader.streams_out;
    ID3D11Buffer *targets[D3D11_SO_BUFFER_SLOT_COUNT] = {0};
    ID3D11DeviceContext_SOGetTargets(sections->replay->context, ARRAY_COUNT(targets), targets);
    tree_open_titled(tree, "feedback", "stream output (SO)");
    unsigned flags = tree_begin_switch(tree, "active", is_active);
    for (uint32_t slot = 0; slot < ARRAY_COUNT(targets); slot++) {
        struct object *buffer = objects_take(sections->replay, targets[slot]);
        if (!buffer)
            continue;
        tree_open(tree, "buffer%" PRIu32, slot);
        sections_buffer(sections, (struct bound_range){buffer, .size = buffer->storage.width},
                        is_active ? TREE_WRITTEN : 0);
        if (is_active)
            write_declaration(tree, &shader->shader, slot);
        tree_close(tree);
    }
    tree_end_switch(tree, flags);
    tree_close(tree);
}

// A state object adds nothing to its settings, and may be the runtime's default.
static void write_state_object(struct sections *sections, const struct object *state)
{
    sections_object(sections, "state", TREE_INCIDENTAL | tree_usual(!state || !*state->label),
                    state);
}

static void write_rasterizer(struct sections *sections)
{
    static const char *const faces[] = {"none", "front", "back"};
    struct tree *tree = sections->tree;
    const struct fixed_state *fixed = &sections->fixed;
    const D3D11_RASTERIZER_DESC *given = &fixed->rasterizer;
    bool fills = given->FillMode != D3D11_FILL_WIREFRAME;
    tree_open_titled(tree, "rasterizer", "rasterizer (RS)");
    write_state_object(sections, fixed->rasterizer_state);
    tree_words(tree, "cull", 0, "%s", faces[sections->summary.cull]);
    tree_words(tree, "front_face", 0, given->FrontCounterClockwise ? "ccw" : "cw");
    tree_words(tree, "polygon_mode", tree_usual(fills), fills ? "fill" : "line");
    write_flag(tree, "discard", sections->summary.discards_primitives, false);
    write_flag(tree, "depth_clip", given->DepthClipEnable, true);
    write_flag(tree, "antialiased_lines", given->AntialiasedLineEnable, false);
    unsigned flags =
        tree_begin_switch(tree, "depth_bias", given->DepthBias || given->SlopeScaledDepthBias != 0);
    tree_integer(tree, "depth_bias_constant", 0, given->DepthBias);
    tree_floats(tree, "depth_bias_slope", 0, &given->SlopeScaledDepthBias, 1);
    tree_floats(tree, "depth_bias_clamp", 0, &given->DepthBiasClamp, 1);
    tree_end_switch(tree, flags);
    flags = tree_begin_switch(tree, "conditional", fixed->predicate);
    sections_object(sections, "predicate", 0, fixed->predicate);
    tree_boolean(tree, "skips_if", 0, fixed->predicate_value);
    tree_end_switch(tree, flags);
    tree_close(tree);
}

static void write_viewports(struct tree *tree, const struct fixed_state *fixed)
{
    static const char title[] = "viewports (RS)";
    tree_add(tree, TREE_LIST, "viewports", 0, title, strlen(title));
    for (uint32_t i = 0; i < fixed->viewport_count; i++) {
        const D3D11_VIEWPORT *view = &fixed->viewports[i];
        const D3D11_RECT *box = &fixed->scissors[i];
        tree_open(tree, "%" PRIu32, i);
        tree_integer(tree, "index", TREE_USUAL, i);
        tree_floats(tree, "viewport", 0,
                    (float[]){view->TopLeftX, view->TopLeftY, view->Width, view->Height}, 4);
        tree_words(tree, "origin", TREE_USUAL, "top left");
        tree_floats(tree, "depth_range", tree_usual(view->MinDepth == 0 && view->MaxDepth == 1),
                    (float[]){view->MinDepth, view->MaxDepth}, 2);
        unsigned flags = tree_begin_switch(tree, "scissor_test", fixed->rasterizer.ScissorEnable);
        tree_numbers(tree, "scissor", 0, (struct tree_numbers){VALUE_I64, 4, .columns = 1},
                     (int64_t[]){box->left, box->top, (int64_t)box->right - box->left,
                                 (int64_t)box->bottom - box->top});
        tree_end_switch(tree, flags);
        tree_close(tree);
    }
    tree_close(tree);
}

static void write_multisample(struct sections *sections)
{
    struct tree *tree = sections->tree;
    const struct fixed_state *fixed = &sections->fixed;
    uint32_t samples = sections->summary.samples;
    tree_open_titled(tree, "multisample", "multisampling (RS, OM)");
    tree_integer(tree, "samples", tree_usual(samples <= 1), samples);
    write_flag(tree, "enabled", fixed->rasterizer.MultisampleEnable, false);
    write_flag(tree, "alpha_to_coverage", fixed->blend.AlphaToCoverageEnable, false);
    tree_integer(tree, "sample_mask", tree_usual(fixed->sample_mask == UINT32_MAX),
                 fixed->sample_mask);
    tree_close(tree);
}

static void write_blend(struct sections *sections)
{
    struct tree *tree = sections->tree;
    const struct fixed_state *fixed = &sections->fixed;
    bool uses_factor = false;
    tree_open_titled(tree, "blend", "blend (OM)");
    write_state_object(sections, fixed->blend_state);
    for (unsigned i = 0; i < PIPELINE_COLOR_TARGETS; i++) {
        const D3D11_RENDER_TARGET_BLEND_DESC *given = &fixed->blend.RenderTarget[i];
        const struct {
            const char *name;
            uint32_t value;
            bool is_operation;
        } settings[] = {
            {"source_color", given->SrcBlend, false},
            {"destination_color", given->DestBlend, false},
            {"color_operation", given->BlendOp, true},
            {"source_alpha", given->SrcBlendAlpha, false},
            {"destination_alpha", given->DestBlendAlpha, false},
            {"alpha_operation", given->BlendOpAlpha, true},
        };
        if (!fixed->targets.colors[i])
            continue;
        tree_open(tree, "color%u", i);
        tree_color_mask(tree, sections->summary.colors[i].write_mask);
        unsigned flags = tree_begin_switch(tree, "enabled", given->BlendEnable);
        ARRAY_EACH(each, settings) {
            tree_enumerant(tree, each->name,
                           tree_usual(each->is_operation && each->value == D3D11_BLEND_OP_ADD),
                           each->is_operation ? "D3D11_BLEND_OP" : "D3D11_BLEND", each->value);
            uses_factor |= given->BlendEnable && (each->value == D3D11_BLEND_BLEND_FACTOR ||
                                                  each->value == D3D11_BLEND_INV_BLEND_FACTOR);
        }
        tree_end_switch(tree, flags);
        tree_close(tree);
    }
    tree_floats(tree, "constant", uses_factor ? 0 : TREE_IDLE, fixed->blend_factor, 4);
    tree_close(tree);
}

void sections_rasterizer(struct sections *sections)
{
    struct tree *tree = sections->tree;
    write_stream_output(sections);
    write_rasterizer(sections);
    write_viewports(tree, &sections->fixed);
    write_multisample(sections);
    tree_open_titled(tree, "depth", "depth (OM)");
    write_state_object(sections, sections->fixed.depth_state);
    tree_depth(tree, &sections->summary);
    tree_close(tree);
    tree_open_titled(tree, "stencil", "stencil (OM)");
    tree_stencil(tree, &sections->summary);
    tree_close(tree);
    write_blend(sections);
}

// Fills in the group that is open, and closes it.
static void write_target(struct sections *sections, const struct object *view,
                         enum texels_aspect aspect, bool is_written)
{
    sections_texture_view(sections, "resource", view, aspect, is_written ? TREE_WRITTEN : 0);
    if (aspect != ASPECT_COLOR)
        write_flag(sections->tree, "read_only",
                   view->view.flags & (aspect == ASPECT_DEPTH ? D3D11_DSV_READ_ONLY_DEPTH
                                                              : D3D11_DSV_READ_ONLY_STENCIL),
                   false);
    tree_close(sections->tree);
}

void sections_targets(struct sections *sections)
{
    struct tree *tree = sections->tree;
    const struct fixed_state *fixed = &sections->fixed;
    const struct pipeline_summary *summary = &sections->summary;
    bool draws = sections->action == ACTION_DRAW, acts = draws || sections->action == ACTION_CLEAR;
    tree_open_titled(tree, "targets", "targets (OM)");
    for (unsigned i = 0; i < PIPELINE_COLOR_TARGETS; i++) {
        if (!fixed->targets.colors[i])
            continue;
        tree_open(tree, "color%u", i);
        write_target(sections, fixed->targets.colors[i], ASPECT_COLOR,
                     acts && summary->colors[i].write_mask);
    }
    if (summary->depth_target.resource) {
        tree_open(tree, "depth");
        write_target(sections, fixed->targets.depth, ASPECT_DEPTH,
                     fixed->clears_depth || (draws && summary->writes_depth));
    }
    if (summary->stencil_target.resource) {
        tree_open(tree, "stencil");
        write_target(sections, fixed->targets.depth, ASPECT_STENCIL,
                     fixed->clears_stencil || (draws && tree_writes_stencil(summary)));
    }
    tree_close(tree);
}
