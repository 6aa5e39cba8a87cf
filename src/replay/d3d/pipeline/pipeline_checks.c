#include "replay/d3d/pipeline/checks.h"

#include <inttypes.h>
#include <stdio.h>

#include "replay/d3d/bound.h"
#include "replay/d3d/pipeline/listing.h"

#define RULES(X)                                     \
    X(no_shader, SHADER, ERROR)                      \
    X(half_of_tessellation, SHADER, ERROR)           \
    X(topology_does_not_fit, INPUTS, ERROR)          \
    X(input_not_fed, LINKAGE, ERROR)                 \
    X(no_vertex_buffer, INPUTS, WARNING)             \
    X(no_index_buffer, INPUTS, WARNING)              \
    X(index_buffer_too_small, INPUTS, WARNING)       \
    X(no_constant_buffer, CONSTANTS, WARNING)        \
    X(constant_buffer_too_small, CONSTANTS, WARNING) \
    X(no_resource_view, TEXTURE, NOTE)               \
    X(view_does_not_fit, TEXTURE, ERROR)             \
    X(no_unordered_view, STORAGE, WARNING)           \
    X(stride_does_not_fit, STORAGE, ERROR)           \
    X(no_viewport, VIEWPORT, WARNING)                \
    X(no_target, FRAMEBUFFER, WARNING)

enum rule {
#define X(name, subject, severity) RULE_##name,
    RULES(X)
#undef X
};

static void __attribute__((format(printf, 3, 4)))
add(fault_list *faults, enum rule rule, const char *format, ...)
{
    static const struct fault kinds[] = {
#define X(name, subject, severity) {FAULT_##subject, MESSAGE_##severity, #name, ""},
        RULES(X)
#undef X
    };
    struct fault fault = kinds[rule];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(fault.text, sizeof(fault.text), format, arguments);
    va_end(arguments);
    VECTOR_PUSH(faults, fault);
}

struct dxbc_name checks_spell(struct semantic semantic)
{
    struct dxbc_name name;
    (void)snprintf(name.text, sizeof(name.text), semantic.index ? "%.64s%" PRIu32 : "%.64s",
                   semantic.name, semantic.index);
    return name;
}

static bool is_same(struct semantic first, const char *name, uint32_t index)
{
    return first.index == index && name && !_stricmp(first.name, name);
}

const struct dxbc_element *checks_find_element(const struct dxbc_signature *signature,
                                               struct semantic semantic)
{
    for (uint32_t i = 0; i < signature->count; i++)
        if (is_same(semantic, signature->elements[i].name, signature->elements[i].index))
            return &signature->elements[i];
    return NULL;
}

struct object *checks_bound_layout(struct replay *replay)
{
    ID3D11InputLayout *layout = NULL;
    ID3D11DeviceContext_IAGetInputLayout(replay->context, &layout);
    return objects_take(replay, layout);
}

static const D3D11_INPUT_ELEMENT_DESC *find_in_layout(const struct object *layout,
                                                      struct semantic semantic)
{
    for (uint32_t i = 0; layout && i < layout->layout.count; i++) {
        const D3D11_INPUT_ELEMENT_DESC *element = &layout->layout.elements[i];
        if (is_same(semantic, element->SemanticName, element->SemanticIndex))
            return element;
    }
    return NULL;
}

// Whether the shader reads it, and the pipeline cannot make it up.
static bool must_be_fed(const struct dxbc_element *input)
{
    return input->used && input->system_value == DXBC_NO_SYSTEM_VALUE &&
           _strnicmp(input->name, "SV_", 3);
}

static void check_vertices(struct replay *replay, const struct dxbc_signature *inputs,
                           fault_list *faults)
{
    const struct object *layout = checks_bound_layout(replay);
    for (uint32_t i = 0; i < inputs->count; i++) {
        struct semantic semantic = {inputs->elements[i].name, inputs->elements[i].index};
        const D3D11_INPUT_ELEMENT_DESC *element = find_in_layout(layout, semantic);
        if (!must_be_fed(&inputs->elements[i]))
            continue;
        if (!element)
            add(faults, RULE_input_not_fed, "The vertex shader reads %s, %s.",
                checks_spell(semantic).text,
                layout ? "which the input layout lacks" : "and no input layout is set");
        else if (!bound_vertices(replay, element->InputSlot).buffer)
            add(faults, RULE_no_vertex_buffer,
                "No vertex buffer is bound to slot %u, so the vertex shader's %s is zero.",
                element->InputSlot, checks_spell(semantic).text);
    }
}

void checks_run_linkage(struct replay *replay, fault_list *faults)
{
    struct dxbc_signature inputs, outputs = {0};
    for (uint32_t stage = 0, earlier = 0; stage <= EDIT_STAGE_FRAGMENT; stage++) {
        const struct object *shader = bound_shader(replay, stage);
        if (!shader || !checks_has_own_code(shader))
            continue;
        dxbc_read_signature(&shader->shader.code, DXBC_INPUTS, &inputs);
        if (stage == EDIT_STAGE_VERTEX)
            check_vertices(replay, &inputs, faults);
        for (uint32_t i = 0; outputs.count && i < inputs.count; i++) {
            struct semantic semantic = {inputs.elements[i].name, inputs.elements[i].index};
            if (must_be_fed(&inputs.elements[i]) && !checks_find_element(&outputs, semantic))
                add(faults, RULE_input_not_fed,
                    "The %s shader reads %s, which the %s shader does not write.",
                    listing_stage_name(stage), checks_spell(semantic).text,
                    listing_stage_name(earlier));
        }
        dxbc_read_signature(&shader->shader.code, DXBC_OUTPUTS, &outputs);
        earlier = stage;
    }
}

// Such as "the pixel shader's t0 (picture)".
static struct dxbc_name describe_slot(uint32_t stage, const struct object *shader,
                                      enum dxbc_register type, char letter, uint32_t slot)
{
    struct dxbc_name name = dxbc_slot_name(&shader->shader.code, type, slot), described;
    bool is_named = strcmp(name.text, dxbc_slot_name(&(struct dxbc){0}, type, slot).text);
    (void)snprintf(described.text, sizeof(described.text),
                   is_named ? "the %s shader's %c%" PRIu32 " (%.64s)"
                            : "the %s shader's %c%" PRIu32,
                   listing_stage_name(stage), letter, slot, name.text);
    return described;
}

static void check_constants(struct replay *replay, uint32_t stage, const struct object *shader,
                            uint32_t slot, fault_list *faults)
{
    uint32_t size = shader->shader.declarations->constant_buffers[slot].size;
    struct bound_range range = bound_constants(replay, stage, slot);
    if (range.buffer && range.size >= size)
        return;
    struct dxbc_name place = describe_slot(stage, shader, DXBC_REGISTER_CONSTANT_BUFFER, 'b', slot);
    if (!range.buffer)
        add(faults, RULE_no_constant_buffer, "No buffer is bound to %s, so its constants are zero.",
            place.text);
    else
        add(faults, RULE_constant_buffer_too_small,
            "Buffer %" PRIu64 " gives %" PRIu64 " bytes to %s, which declares %" PRIu32 ".",
            range.buffer->id, range.size, place.text, size);
}

static enum dxbc_dimension dimension_of(const struct object *view)
{
    // By D3D_SRV_DIMENSION.
    static const enum dxbc_dimension dimensions[] = {
        DXBC_NO_DIMENSION,
        DXBC_BUFFER,
        DXBC_TEXTURE_1D,
        DXBC_TEXTURE_1D_ARRAY,
        DXBC_TEXTURE_2D,
        DXBC_TEXTURE_2D_ARRAY,
        DXBC_TEXTURE_2D_MULTISAMPLE,
        DXBC_TEXTURE_2D_MULTISAMPLE_ARRAY,
        DXBC_TEXTURE_3D,
        DXBC_TEXTURE_CUBE,
        DXBC_TEXTURE_CUBE_ARRAY,
        DXBC_BUFFER,
    };
    D3D11_SHADER_RESOURCE_VIEW_DESC given;
    ID3D11ShaderResourceView_GetDesc((ID3D11ShaderResourceView *)view->made, &given);
    return dimensions[given.ViewDimension < ARRAY_COUNT(dimensions) ? given.ViewDimension : 0];
}

static void check_view(struct replay *replay, uint32_t stage, const struct object *shader,
                       bool is_unordered, uint32_t slot, fault_list *faults)
{
    static const char *const types[] = {
        "nothing",          "a Buffer",           "a Texture1D",        "a Texture2D",
        "a Texture2DMS",    "a Texture3D",        "a TextureCube",      "a Texture1DArray",
        "a Texture2DArray", "a Texture2DMSArray", "a TextureCubeArray",
    };
    const struct dxbc_declarations *all = shader->shader.declarations;
    const struct dxbc_slot *declared =
        is_unordered ? &all->unordered_views[slot] : &all->resources[slot];
    if (!declared->is_read && !declared->is_written && !declared->uses_counter)
        return;
    const struct object *view =
        (is_unordered ? bound_unordered_view : bound_shader_view)(replay, stage, slot);
    struct dxbc_name place = describe_slot(
        stage, shader, is_unordered ? DXBC_REGISTER_UNORDERED_VIEW : DXBC_REGISTER_RESOURCE,
        is_unordered ? 'u' : 't', slot);
    unsigned wanted = declared->dimension >= DXBC_RAW_BUFFER ? DXBC_BUFFER : declared->dimension;
    if (!view && is_unordered)
        add(faults, RULE_no_unordered_view,
            "No view is bound to %s, so it reads zeros and its writes are lost.", place.text);
    else if (!view)
        add(faults, RULE_no_resource_view,
            "No view is bound to %s, so it reads zeros. A view is also taken out of its slot when "
            "its resource is bound as an output.",
            place.text);
    else if (!is_unordered && dimension_of(view) != wanted)
        add(faults, RULE_view_does_not_fit, "View %" PRIu64 " is of %s, and %s is %s.", view->id,
            types[dimension_of(view)], place.text, types[wanted]);
    else if (declared->dimension == DXBC_STRUCTURED_BUFFER &&
             view->view.resource->storage.stride != declared->size)
        add(faults, RULE_stride_does_not_fit,
            "Resource %" PRIu64 " has structures of %" PRIu32
            " bytes, and %s takes them of %" PRIu32 ".",
            view->view.resource->id, view->view.resource->storage.stride, place.text,
            declared->size);
}

// Returns whether it writes to a view.
static bool check_slots(struct replay *replay, uint32_t stage, fault_list *faults)
{
    const struct object *shader = bound_shader(replay, stage);
    if (!shader || !checks_has_own_code(shader))
        return false;
    const struct dxbc_declarations *all = shader->shader.declarations;
    for (uint32_t slot = 0; slot < ARRAY_COUNT(all->constant_buffers); slot++)
        if (all->constant_buffers[slot].is_declared)
            check_constants(replay, stage, shader, slot, faults);
    for (uint32_t slot = 0; slot < ARRAY_COUNT(all->resources); slot++)
        check_view(replay, stage, shader, false, slot, faults);
    bool writes = false;
    for (uint32_t slot = 0; slot < ARRAY_COUNT(all->unordered_views); slot++) {
        check_view(replay, stage, shader, true, slot, faults);
        writes |= all->unordered_views[slot].is_written || all->unordered_views[slot].uses_counter;
    }
    return writes;
}

static void check_assembly(struct replay *replay, const struct step_work *work, fault_list *faults)
{
    D3D11_PRIMITIVE_TOPOLOGY topology;
    ID3D11DeviceContext_IAGetPrimitiveTopology(replay->context, &topology);
    bool has_hull = bound_shader(replay, EDIT_STAGE_TESS_CONTROL);
    bool has_domain = bound_shader(replay, EDIT_STAGE_TESS_EVALUATION);
    if (!bound_shader(replay, EDIT_STAGE_VERTEX))
        add(faults, RULE_no_shader, "No vertex shader is set.");
    if (has_hull != has_domain)
        add(faults, RULE_half_of_tessellation, "A %s shader is set, and no %s shader.",
            has_hull ? "hull" : "domain", has_hull ? "domain" : "hull");
    if (topology == D3D11_PRIMITIVE_TOPOLOGY_UNDEFINED)
        add(faults, RULE_topology_does_not_fit, "No primitive topology is set.");
    else if (has_hull && topology < D3D11_PRIMITIVE_TOPOLOGY_1_CONTROL_POINT_PATCHLIST)
        add(faults, RULE_topology_does_not_fit,
            "A hull shader is set, and the topology is no list of patches.");

    struct bound_range indices = bound_indices(replay);
    uint64_t end = (uint64_t)work->first + work->count;
    if (work->is_indexed && !indices.buffer)
        add(faults, RULE_no_index_buffer, "The draw is indexed, and no index buffer is bound.");
    else if (work->is_indexed && work->count && end * indices.stride > indices.size)
        add(faults, RULE_index_buffer_too_small,
            "The draw reads %" PRIu64 " indices, and buffer %" PRIu64 " has %" PRIu64 ".", end,
            indices.buffer->id, indices.size / indices.stride);
}

static void check_outputs(struct replay *replay, bool stores, fault_list *faults)
{
    struct bound_targets targets = bound_targets(replay);
    bool has_target = targets.depth;
    ARRAY_EACH(color, targets.colors)
        has_target |= *color != NULL;
    const struct object *geometry = bound_shader(replay, EDIT_STAGE_GEOMETRY);
    if (geometry && geometry->shader.streams_out)
        return;
    UINT viewports = 0;
    ID3D11DeviceContext_RSGetViewports(replay->context, &viewports, NULL);
    if (!has_target && !stores)
        add(faults, RULE_no_target, "No render target view or depth-stencil view is bound.");
    else if (!viewports)
        add(faults, RULE_no_viewport, "No viewport is set.");
}

void checks_run(struct replay *replay, const struct step *step, const struct step_work *work,
                fault_list *faults)
{
    if (step->call->action == ACTION_DISPATCH) {
        if (!bound_shader(replay, EDIT_STAGE_COMPUTE))
            add(faults, RULE_no_shader, "No compute shader is set.");
        check_slots(replay, EDIT_STAGE_COMPUTE, faults);
    } else if (step->call->action == ACTION_DRAW) {
        check_assembly(replay, work, faults);
        checks_run_linkage(replay, faults);
        bool stores = false;
        for (uint32_t stage = 0; stage <= EDIT_STAGE_FRAGMENT; stage++)
            stores |= check_slots(replay, stage, faults);
        check_outputs(replay, stores, faults);
    }
}
