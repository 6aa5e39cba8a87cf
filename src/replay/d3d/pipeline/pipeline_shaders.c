// The shader of each stage, with the slots that it declares.
#include <inttypes.h>
#include <stdio.h>

#include "d3d/transfer.h"
#include "replay/d3d/pipeline/checks.h"
#include "replay/d3d/pipeline/listing.h"
#include "replay/d3d/pipeline/sections.h"

struct stage {
    struct sections *sections;
    uint32_t number; // an `edit_stage`
    const struct dxbc *code;
    const struct dxbc_declarations *declared;
};

static void open_slot(const struct stage *stage, enum dxbc_register type, uint32_t slot)
{
    const char *letter = type == DXBC_REGISTER_CONSTANT_BUFFER ? "b"
                         : type == DXBC_REGISTER_RESOURCE      ? "t"
                         : type == DXBC_REGISTER_SAMPLER       ? "s"
                                                               : "u";
    tree_open(stage->sections->tree, "%s", dxbc_slot_name(stage->code, type, slot).text);
    tree_words(stage->sections->tree, "slot", TREE_INCIDENTAL, "%s%" PRIu32, letter, slot);
}

// HLSL has one scope for the members of all constant buffers, so their own names are enough.
static void write_members(const struct stage *stage, enum dxbc_register type, uint32_t slot,
                          struct bound_range range)
{
    struct tree *tree = stage->sections->tree;
    field_list fields = {0};
    dxbc_slot_fields(stage->code, type, slot, 0, range.size, &fields);
    struct bytes contents = sections_read(stage->sections, range, TREE_BLOCK_BYTES);
    bool is_constant = type == DXBC_REGISTER_CONSTANT_BUFFER;
    // The rest of a buffer that many draws share is no part of this one's state.
    uint64_t declared = is_constant ? stage->declared->constant_buffers[slot].size : 0;
    if (declared && pipeline_is_brief(tree->detail))
        contents.size = MINIMUM(contents.size, declared);
    if (!tree_abridge_block(tree, dxbc_slot_name(stage->code, type, slot).text, &contents))
        tree_fields(tree, "", &fields, &contents, is_constant ? UINT32_MAX : TREE_STORAGE_ELEMENTS);
    bytes_release(&contents);
    VECTOR_RELEASE(&fields);
}

static void write_constants(const struct stage *stage)
{
    struct sections *sections = stage->sections;
    struct tree *tree = sections->tree;
    const struct dxbc_slot *slots = stage->declared->constant_buffers;
    const uint32_t count = ARRAY_COUNT(stage->declared->constant_buffers);
    tree_open_titled(tree, "uniforms", "constants");
    for (uint32_t slot = 0; slot < count; slot++)
        if (slots[slot].is_declared)
            write_members(stage, DXBC_REGISTER_CONSTANT_BUFFER, slot,
                          bound_constants(sections->replay, stage->number, slot));
    tree_close(tree);

    // Their members say all that matters of their contents.
    enum pipeline_detail detail = tree->detail;
    tree->detail = DETAIL_SHOWN;
    tree_open_titled(tree, "blocks", "constant buffers");
    for (uint32_t slot = 0; slot < count; slot++) {
        if (!slots[slot].is_declared)
            continue;
        open_slot(stage, DXBC_REGISTER_CONSTANT_BUFFER, slot);
        sections_buffer(sections, bound_constants(sections->replay, stage->number, slot), 0);
        tree_close(tree);
    }
    tree_close(tree);
    tree->detail = detail;
}

static void write_counter(struct sections *sections, const struct object *view)
{
    uint32_t count = 0;
    sections->has_failed =
        sections->has_failed || !transfer_read_counter(view->device->own.transfer, view->made,
                                                       &count, sections->replay->error);
    tree_integer(sections->tree, "counter", 0, count);
}

static void write_buffer_view(const struct stage *stage, enum dxbc_register type, uint32_t slot,
                              const struct object *view, unsigned flags)
{
    struct sections *sections = stage->sections;
    struct tree *tree = sections->tree;
    const struct object_view *part = &view->view;
    struct bound_range range = {part->resource, part->offset, .size = part->size};
    sections_buffer(sections, range, flags);
    sections_object(sections, "view", 0, view);
    tree_enumerant(tree, "format", tree_usual(!part->format), "DXGI_FORMAT", part->format);
    uint32_t stride = part->resource->storage.stride;
    tree_integer(tree, "stride", tree_usual(!stride), stride);
    if (object_has_counter(view))
        write_counter(sections, view);
    if (pipeline_is_brief(tree->detail))
        return;
    tree_open(tree, "values");
    write_members(stage, type, slot, range);
    tree_close(tree);
}

static bool is_buffer(const struct dxbc_slot *declared)
{
    return declared->dimension == DXBC_BUFFER || declared->dimension >= DXBC_RAW_BUFFER;
}

// Those that the shader takes for buffers, or else the others.
static void write_views(const struct stage *stage, enum dxbc_register type, bool of_buffers)
{
    struct sections *sections = stage->sections;
    bool is_unordered = type == DXBC_REGISTER_UNORDERED_VIEW;
    const struct dxbc_slot *slots =
        is_unordered ? stage->declared->unordered_views : stage->declared->resources;
    uint32_t count = is_unordered ? ARRAY_COUNT(stage->declared->unordered_views)
                                  : ARRAY_COUNT(stage->declared->resources);
    for (uint32_t slot = 0; slot < count; slot++) {
        if (!slots[slot].is_declared || is_buffer(&slots[slot]) != of_buffers)
            continue;
        const struct object *view = (is_unordered ? bound_unordered_view : bound_shader_view)(
            sections->replay, stage->number, slot);
        unsigned flags = slots[slot].is_written ? TREE_WRITTEN : 0;
        open_slot(stage, type, slot);
        if (view && view->view.resource->kind == OBJECT_BUFFER)
            write_buffer_view(stage, type, slot, view, flags);
        else
            sections_texture_view(sections, of_buffers && !view ? "buffer" : "texture", view, 0,
                                  TREE_READ | flags);
        tree_close(sections->tree);
    }
}

static void write_sampler(struct sections *sections, const struct object *sampler)
{
    struct tree *tree = sections->tree;
    const D3D11_TEXTURE_ADDRESS_MODE clamp = D3D11_TEXTURE_ADDRESS_CLAMP;
    // What an empty slot stands for.
    D3D11_SAMPLER_DESC given = {D3D11_FILTER_MIN_MAG_MIP_LINEAR,
                                clamp,
                                clamp,
                                clamp,
                                0,
                                1,
                                D3D11_COMPARISON_NEVER,
                                {1, 1, 1, 1},
                                -D3D11_FLOAT32_MAX,
                                D3D11_FLOAT32_MAX};
    if (sampler)
        ID3D11SamplerState_GetDesc((ID3D11SamplerState *)sampler->made, &given);
    sections_object(sections, "sampler", 0, sampler);
    tree_enumerant(tree, "filter", 0, "D3D11_FILTER", given.Filter);
    const D3D11_TEXTURE_ADDRESS_MODE modes[] = {given.AddressU, given.AddressV, given.AddressW};
    static const char *const names[] = {"address_u", "address_v", "address_w"};
    bool has_border = false;
    for (unsigned i = 0; i < ARRAY_COUNT(modes); i++) {
        tree_enumerant(tree, names[i], tree_usual(modes[i] == clamp), "D3D11_TEXTURE_ADDRESS_MODE",
                       modes[i]);
        has_border |= modes[i] == D3D11_TEXTURE_ADDRESS_BORDER;
    }
    tree_floats(tree, "border_color", has_border ? 0 : TREE_IDLE, given.BorderColor, 4);
    tree_integer(tree, "max_anisotropy",
                 given.Filter & D3D11_ANISOTROPIC_FILTERING_BIT ? 0 : TREE_IDLE,
                 given.MaxAnisotropy);
    tree_enumerant(tree, "compare", D3D11_DECODE_IS_COMPARISON_FILTER(given.Filter) ? 0 : TREE_IDLE,
                   "D3D11_COMPARISON_FUNC", given.ComparisonFunc);
    tree_floats(tree, "lod_bias", tree_usual(given.MipLODBias == 0), &given.MipLODBias, 1);
    tree_floats(tree, "min_lod", tree_usual(given.MinLOD <= 0), &given.MinLOD, 1);
    tree_floats(tree, "max_lod", tree_usual(given.MaxLOD >= D3D11_REQ_MIP_LEVELS), &given.MaxLOD,
                1);
}

static void write_slots(const struct stage *stage)
{
    struct tree *tree = stage->sections->tree;
    write_constants(stage);
    tree_open_titled(tree, "textures", "textures (SRV)");
    write_views(stage, DXBC_REGISTER_RESOURCE, false);
    tree_close(tree);
    tree_open(tree, "samplers");
    for (uint32_t slot = 0; slot < ARRAY_COUNT(stage->declared->samplers); slot++) {
        if (!stage->declared->samplers[slot].is_declared)
            continue;
        open_slot(stage, DXBC_REGISTER_SAMPLER, slot);
        write_sampler(stage->sections, bound_sampler(stage->sections->replay, stage->number, slot));
        tree_close(tree);
    }
    tree_close(tree);
    tree_open_titled(tree, "storage", "buffers (SRV, UAV)");
    write_views(stage, DXBC_REGISTER_RESOURCE, true);
    write_views(stage, DXBC_REGISTER_UNORDERED_VIEW, true);
    tree_close(tree);
    tree_open_titled(tree, "images", "textures (UAV)");
    write_views(stage, DXBC_REGISTER_UNORDERED_VIEW, false);
    tree_close(tree);
}

static void write_stage(struct sections *sections, uint32_t number, const struct object *shader)
{
#define X(name, word) word,
    static const char *const words[] = {EDIT_STAGES(X)};
#undef X
    struct tree *tree = sections->tree;
    const struct stage stage = {sections, number, &shader->shader.code,
                                shader->shader.declarations};
    const char *name = listing_stage_name(number);
    char title[32];
    (void)snprintf(title, sizeof(title), "%s shader (%cS)", name, *name - 'a' + 'A');
    tree_open_titled(tree, words[number], title);
    tree_words(tree, "stage", TREE_USUAL, "%s", words[number]);
    sections_object(sections, "shader", 0, shader);
    tree_words(tree, "model", 0, "%" PRIu32 ".%" PRIu32, stage.code->major, stage.code->minor);
    if (number == EDIT_STAGE_COMPUTE)
        tree_numbers(tree, "group_size", 0, (struct tree_numbers){VALUE_U32, 3, .columns = 1},
                     stage.declared->thread_group);
    sections->has_failed = sections->has_failed || !listing_write(sections->replay, shader, tree);
    write_slots(&stage);
    tree_close(tree);
}

void sections_shaders(struct sections *sections)
{
    tree_open_list(sections->tree, "shaders");
    for (uint32_t number = 0; number <= EDIT_STAGE_COMPUTE; number++) {
        const struct object *shader = bound_shader(sections->replay, number);
        if (shader && checks_has_own_code(shader) &&
            (!sections->action ||
             (number == EDIT_STAGE_COMPUTE) == (sections->action == ACTION_DISPATCH)))
            write_stage(sections, number, shader);
    }
    tree_close(sections->tree);
}
