// Offsets for the blocks that have none: first those of std140, and then the driver's.
#include "shader/machine/decode/decoder.h"
#include "shader/machine/path.h"

struct extent {
    uint32_t size, alignment;
};

struct layout {
    struct decoder *decoder;
    const char *block;
    bool is_storage;
    struct path path;
};

static uint32_t round_up(uint32_t size, uint32_t alignment)
{
    return (size + alignment - 1) / alignment * alignment;
}

static struct extent vector_extent(uint32_t count, uint32_t bits)
{
    return (struct extent){count * bits / 8, (count == 3 ? 4 : count) * bits / 8};
}

// Each part is copied, so the result is a tree that can be changed in place.
static struct module_type *lay_out(struct decoder *decoder, const struct module_type *type,
                                   bool is_row_major, struct extent *extent)
{
    struct module_type *copy = types_copy_for_layout(decoder, type);
    struct extent inner;
    if (type->kind == MODULE_STRUCT) {
        struct module_member *members =
            arena_copy(&decoder->code->arena, type->members, type->count * sizeof(*members));
        *extent = (struct extent){0, 16};
        for (uint32_t i = 0; i < type->count; i++) {
            const struct spirv *spirv = &decoder->module->spirv;
            bool by_rows =
                spirv_is_decorated(spirv, type->id, i, SpvDecorationRowMajor) ||
                (is_row_major && !spirv_is_decorated(spirv, type->id, i, SpvDecorationColMajor));
            members[i].type = lay_out(decoder, members[i].type, by_rows, &inner);
            members[i].offset = round_up(extent->size, inner.alignment);
            extent->size = members[i].offset + inner.size;
            extent->alignment = MAXIMUM(extent->alignment, inner.alignment);
        }
        extent->size = round_up(extent->size, extent->alignment);
        copy->members = members;
    } else if (type->kind == MODULE_ARRAY) {
        copy->element = lay_out(decoder, type->element, is_row_major, &inner);
        copy->stride = round_up(inner.size, MAXIMUM(inner.alignment, 16));
        *extent = (struct extent){copy->stride * type->count, MAXIMUM(inner.alignment, 16)};
    } else if (type->kind == MODULE_MATRIX) {
        struct module_type *column = types_copy(decoder, type->element);
        inner = vector_extent(is_row_major ? type->count : column->count, type->bits);
        uint32_t stride = MAXIMUM(inner.alignment, 16);
        copy->element = column;
        copy->stride = is_row_major ? type->bits / 8 : stride;
        column->stride = is_row_major ? stride : type->bits / 8;
        *extent = (struct extent){stride * (is_row_major ? column->count : type->count), stride};
    } else {
        *extent = type->bits ? vector_extent(module_number_count(type), type->bits)
                             : vector_extent(1, 64);
    }
    return copy;
}

static bool ask(struct layout *layout, struct module_placement *placement)
{
    const struct module_options *options = layout->decoder->options;
    *placement = (struct module_placement){0};
    return options->place(options->context, layout->block, layout->is_storage, layout->path.text,
                          placement);
}

// Gives where the driver has put a part. With `adopts`, the part takes the driver's layout. Without
// it nothing changes, and only the first leaf that the driver knows is asked about.
static bool place(struct layout *layout, struct module_type *type, uint32_t depth, bool adopts,
                  struct module_placement *placement)
{
    if (type->kind == MODULE_STRUCT) {
        struct module_member *members = (struct module_member *)type->members;
        bool is_found = false;
        for (uint32_t i = 0; i < type->count && (adopts || !is_found); i++) {
            struct module_placement member;
            size_t before = path_add_member(&layout->path, members[i].name);
            if (place(layout, (struct module_type *)members[i].type, depth + 1, adopts, &member)) {
                if (!is_found) {
                    *placement = member;
                    placement->offset = depth ? member.offset - members[i].offset : 0;
                }
                is_found = true;
                if (adopts)
                    members[i].offset = member.offset - placement->offset;
            }
            path_cut(&layout->path, before);
        }
        return is_found;
    }
    if (type->kind == MODULE_ARRAY) {
        struct module_type *element = (struct module_type *)type->element;
        struct module_placement second;
        size_t before = path_add_index(&layout->path, 0);
        bool is_found = place(layout, element, depth + 1, adopts, placement);
        path_cut(&layout->path, before);
        if (!is_found || !adopts)
            return is_found;
        path_add_index(&layout->path, 1);
        if (element->bits && placement->array_stride)
            type->stride = placement->array_stride;
        else if (depth == 1 && placement->top_level_array_stride)
            type->stride = placement->top_level_array_stride;
        else if (place(layout, element, depth + 1, false, &second))
            type->stride = second.offset - placement->offset;
        path_cut(&layout->path, before);
        return true;
    }
    if (!ask(layout, placement))
        return false;
    if (adopts && type->kind == MODULE_MATRIX && placement->matrix_stride) {
        struct module_type *column = (struct module_type *)type->element;
        *(column->stride > type->stride ? &column->stride : &type->stride) =
            placement->matrix_stride;
    }
    return true;
}

const struct module_type *layout_complete(struct decoder *decoder, const struct module_type *type,
                                          bool is_storage)
{
    const struct module_type *block = code_innermost(type);
    if (block->kind != MODULE_STRUCT || spirv_is_decorated(&decoder->module->spirv, block->id,
                                                           block->count - 1, SpvDecorationOffset))
        return type;
    struct extent extent;
    struct module_placement placement;
    type = lay_out(decoder, type, false, &extent);
    if (decoder->options->place)
        place(&(struct layout){.decoder = decoder, .block = block->name, .is_storage = is_storage},
              (struct module_type *)code_innermost(type), 0, true, &placement);
    return type;
}
