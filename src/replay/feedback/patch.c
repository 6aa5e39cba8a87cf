#include "replay/feedback/patch.h"

enum {
    HEADER_WORDS = 5,
    BOUND_WORD = 3,
    FLOAT_ONE = 0x3f800000,
    ALIGNMENT = 8, // as doubles need
};

uint32_t batch_offset(const struct batch *batch, size_t port)
{
    uint32_t offset = 0;
    for (size_t i = batch->first; i < port; i++)
        offset += (batch->outputs->ports.items[i].size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    return offset;
}

static void emit(struct bytes *code, SpvOp opcode, const uint32_t *operands, size_t size)
{
    uint32_t first = (uint32_t)(size / sizeof(first) + 1) << SpvWordCountShift | opcode;
    bytes_append(code, &first, sizeof(first));
    bytes_append(code, operands, size);
}
#define EMIT(code, opcode, ...) \
    emit(code, opcode, (uint32_t[]){__VA_ARGS__}, sizeof((uint32_t[]){__VA_ARGS__}))

static void decorate(const struct batch *batch, struct bytes *code)
{
    const struct port *ports = batch->outputs->ports.items;
    for (size_t i = batch->first; i < batch->end; i++) {
        const struct port *port = &ports[i];
        if (i == batch->first || port->variable != ports[i - 1].variable) {
            EMIT(code, SpvOpDecorate, port->variable, SpvDecorationXfbBuffer, 0);
            EMIT(code, SpvOpDecorate, port->variable, SpvDecorationXfbStride,
                 batch_offset(batch, batch->end));
        }
        if (port->block)
            EMIT(code, SpvOpMemberDecorate, port->block, port->member, SpvDecorationOffset,
                 batch_offset(batch, i));
        else
            EMIT(code, SpvOpDecorate, port->variable, SpvDecorationOffset, batch_offset(batch, i));
    }
}

// The types of output variables, as keys.
static struct map output_types(const struct spirv *module)
{
    struct map types = {0};
    for (struct spirv_instruction each = {0}; spirv_next(module, &each);) {
        if (each.opcode != SpvOpTypePointer || spirv_word(each, 2) != SpvStorageClassOutput)
            continue;
        if (spirv_is_decorated(module, spirv_word(each, 3), SPIRV_WHOLE, SpvDecorationBlock))
            map_set(&types, spirv_word(each, 3), map_number(1));
    }
    return types;
}

static bool is_of_feedback(struct spirv_instruction each, const struct map *blocks)
{
    bool is_member = each.opcode == SpvOpMemberDecorate;
    if (each.opcode == SpvOpCapability)
        return spirv_word(each, 1) == SpvCapabilityTransformFeedback;
    if (each.opcode == SpvOpExecutionMode)
        return spirv_word(each, 2) == SpvExecutionModeXfb;
    if (!is_member && each.opcode != SpvOpDecorate)
        return false;
    uint32_t decoration = spirv_word(each, 2 + is_member);
    return decoration == SpvDecorationXfbBuffer || decoration == SpvDecorationXfbStride ||
           (decoration == SpvDecorationOffset &&
            (!is_member || map_get(blocks, spirv_word(each, 1))));
}

static bool follows_annotations(SpvOp opcode)
{
    return opcode == SpvOpLine || (opcode >= SpvOpTypeVoid && opcode <= SpvOpTypeForwardPointer);
}

// The ids that writing a point's size takes. Those from `first_new` on are ours.
struct sizing {
    uint32_t first_new, real, integer, variable, pointer, one, member, chain;
};

static uint32_t find_type(const struct spirv *module, SpvOp opcode)
{
    for (struct spirv_instruction each = {0}; spirv_next(module, &each);)
        if (each.opcode == opcode && spirv_word(each, 2) == 32)
            return spirv_word(each, 1);
    return 0;
}

static struct sizing number_sizing(const struct interface *outputs)
{
    const struct spirv *module = &outputs->module;
    uint32_t next = module->words[BOUND_WORD];
    return (struct sizing){next,
                           find_type(module, SpvOpTypeFloat) ?: next,
                           find_type(module, SpvOpTypeInt) ?: next + 1,
                           outputs->point_size.variable ?: next + 2,
                           next + 3,
                           next + 4,
                           next + 5,
                           next + 6};
}

static void declare_sizing(const struct sizing *ids, const struct port *size, struct bytes *code)
{
    if (ids->real >= ids->first_new)
        EMIT(code, SpvOpTypeFloat, ids->real, 32);
    if (ids->integer >= ids->first_new)
        EMIT(code, SpvOpTypeInt, ids->integer, 32, 0);
    EMIT(code, SpvOpTypePointer, ids->pointer, SpvStorageClassOutput, ids->real);
    EMIT(code, SpvOpConstant, ids->real, ids->one, FLOAT_ONE);
    EMIT(code, SpvOpConstant, ids->integer, ids->member, size->member);
    if (!size->variable)
        EMIT(code, SpvOpVariable, ids->pointer, ids->variable, SpvStorageClassOutput);
}

static void write_size(const struct sizing *ids, const struct port *size, struct bytes *code)
{
    if (size->block)
        EMIT(code, SpvOpAccessChain, ids->pointer, ids->chain, ids->variable, ids->member);
    EMIT(code, SpvOpStore, size->block ? ids->chain : ids->variable, ids->one);
}

// Adds an operand to the instruction that begins at that byte, and is the last.
static void extend(struct bytes *code, size_t start, uint32_t operand)
{
    *(uint32_t *)(code->data + start) += 1U << SpvWordCountShift;
    bytes_append(code, &operand, sizeof(operand));
}

// A function's variables come first in it, and debugging instructions may lie among them.
static bool is_preamble(SpvOp opcode)
{
    return opcode == SpvOpLabel || opcode == SpvOpVariable || opcode == SpvOpLine ||
           opcode == SpvOpNoLine || opcode == SpvOpExtInst;
}

void patch_feedback(const struct batch *batch, bool draws_points, struct bytes *code)
{
    const struct interface *outputs = batch->outputs;
    const struct spirv *module = &outputs->module;
    struct map blocks = output_types(module);
    struct sizing ids = number_sizing(outputs);
    bool adds_variable = draws_points && !outputs->point_size.variable;
    bytes_append(code, module->words, HEADER_WORDS * sizeof(uint32_t));
    ((uint32_t *)code->data)[BOUND_WORD] = ids.chain + 1;
    EMIT(code, SpvOpCapability, SpvCapabilityTransformFeedback);
    SpvOp last = SpvOpNop;
    bool is_decorated = false, is_declared = !draws_points, owes_size = false;
    for (struct spirv_instruction each = {0}; spirv_next(module, &each); last = each.opcode) {
        if (last == SpvOpEntryPoint && each.opcode != SpvOpEntryPoint)
            EMIT(code, SpvOpExecutionMode, outputs->entry, SpvExecutionModeXfb);
        if (!is_decorated && follows_annotations(each.opcode)) {
            decorate(batch, code);
            if (adds_variable)
                EMIT(code, SpvOpDecorate, ids.variable, SpvDecorationBuiltIn, SpvBuiltInPointSize);
            is_decorated = true;
        }
        if (!is_declared && each.opcode == SpvOpFunction) {
            declare_sizing(&ids, &outputs->point_size, code);
            is_declared = true;
        }
        if (owes_size && !is_preamble(each.opcode)) {
            write_size(&ids, &outputs->point_size, code);
            owes_size = false;
        }
        size_t start = code->size;
        if (!is_of_feedback(each, &blocks))
            bytes_append(code, each.words, each.count * sizeof(uint32_t));
        bool is_ours = spirv_word(each, 2) == outputs->entry;
        if (adds_variable && each.opcode == SpvOpEntryPoint && is_ours)
            extend(code, start, ids.variable);
        owes_size |= draws_points && each.opcode == SpvOpFunction && is_ours;
    }
    map_release(&blocks);
}
