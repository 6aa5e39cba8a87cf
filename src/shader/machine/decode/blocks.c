// The machine always runs the threads that stand earliest in a function. With blocks in the order
// made here, that joins threads again at each merge block and continue target.
#include "shader/machine/decode/decoder.h"

struct visit {
    struct block *block;
    uint32_t edge;
};

struct block *blocks_find(struct decoder *decoder, uint32_t label)
{
    struct block *block = map_get(&decoder->blocks, label);
    decoder_require(decoder, block && &decoder->function_list[block->function] == decoder->function,
                    "names a block that its function does not have");
    return block;
}

uint32_t blocks_literal_size(struct decoder *decoder, struct spirv_instruction instruction)
{
    struct spirv_instruction selector =
        spirv_definition(&decoder->module->spirv, spirv_word(instruction, 1));
    const struct module_type *type = module_type_of(decoder->module, spirv_word(selector, 1));
    return type && type->bits == 64 ? 2 : 1;
}

// NULL after the last. A switch's default is last, as it mostly is in the source.
static struct block *successor(struct decoder *decoder, const struct block *block, uint32_t index,
                               bool backwards)
{
    struct spirv_instruction last = block->last;
    uint32_t pair = last.opcode == SpvOpSwitch ? blocks_literal_size(decoder, last) + 1 : 0;
    decoder_begin(decoder, last);
    decoder_require(decoder, !pair || last.count >= 3, "is too short");
    uint32_t count = pair                                    ? (last.count - 3) / pair + 1
                     : last.opcode == SpvOpBranchConditional ? 2
                                                             : last.opcode == SpvOpBranch;
    if (index >= count)
        return NULL;
    if (backwards)
        index = count - 1 - index;
    uint32_t word = pair ? (index == count - 1 ? 2 : 2 + (index + 1) * pair) : count + index;
    return blocks_find(decoder, decoder_word(decoder, word));
}

// What is visited first comes last in the order.
static struct block *next_to_visit(struct decoder *decoder, const struct block *block,
                                   uint32_t edge)
{
    uint32_t merges = block->merge.opcode == SpvOpLoopMerge ? 2 : block->merge.count != 0;
    if (edge >= merges)
        return successor(decoder, block, edge - merges, true);
    decoder_begin(decoder, block->merge);
    return blocks_find(decoder, decoder_word(decoder, 1 + edge));
}

static bool is_terminator(SpvOp opcode)
{
    return (opcode >= SpvOpBranch && opcode <= SpvOpUnreachable) ||
           opcode == SpvOpTerminateInvocation;
}

static size_t collect(struct decoder *decoder, struct spirv_instruction each, struct block **entry)
{
    struct block *block = NULL;
    size_t count = 0;
    while (spirv_next(&decoder->module->spirv, &each) && each.opcode != SpvOpFunctionEnd) {
        decoder_begin(decoder, each);
        if (each.opcode == SpvOpLabel) {
            decoder_require(decoder, !block, "follows a block that has no end");
            block = arena_allocate(&decoder->arena, sizeof(*block));
            block->label = decoder_word(decoder, 1);
            block->start = each;
            block->function = decoder->function - decoder->function_list;
            map_set(&decoder->blocks, block->label, block);
            if (!count++)
                *entry = block;
        } else if (block && (each.opcode == SpvOpSelectionMerge || each.opcode == SpvOpLoopMerge)) {
            block->merge = each;
        } else if (lower_is_executed(decoder, each) &&
                   (count || each.opcode != SpvOpFunctionParameter)) {
            if (!block)
                decoder_refuse(decoder, "is in no block");
            block->size++;
            block->last = each;
            if (is_terminator(each.opcode))
                block = NULL;
        }
    }
    decoder_require(decoder, count && !block, "ends a function that is not whole");
    return count;
}

static void mark_reachable(struct decoder *decoder, struct block *entry, struct visit *stack)
{
    size_t depth = 0;
    entry->is_reachable = true;
    stack[depth++].block = entry;
    while (depth) {
        struct block *block = stack[--depth].block, *next;
        for (uint32_t i = 0; (next = successor(decoder, block, i, false)); i++) {
            if (!next->is_reachable)
                stack[depth++].block = next;
            next->is_reachable = true;
        }
    }
}

// A block is in a loop if some branch at or after it goes to it or before it.
static void mark_loops(struct decoder *decoder, struct block **order, size_t count)
{
    uint32_t earliest = UINT32_MAX;
    while (count--) {
        const struct block *next;
        for (uint32_t i = 0; (next = successor(decoder, order[count], i, false)); i++)
            earliest = MINIMUM(earliest, next->first);
        order[count]->is_in_loop = earliest <= order[count]->first;
    }
}

size_t blocks_order(struct decoder *decoder, struct spirv_instruction function,
                    struct block ***order)
{
    struct block *entry = NULL;
    size_t total = collect(decoder, function, &entry), depth = 0, count = 0;
    struct visit *stack = arena_allocate(&decoder->arena, total * sizeof(*stack));
    struct block **end =
        (struct block **)arena_allocate(&decoder->arena, total * sizeof(*end)) + total;
    mark_reachable(decoder, entry, stack);
    entry->is_visited = true;
    stack[depth++] = (struct visit){entry, 0};
    while (depth) {
        struct visit *top = &stack[depth - 1];
        struct block *next = next_to_visit(decoder, top->block, top->edge++);
        if (!next) {
            *(end - ++count) = top->block;
            depth--;
        } else if (next->is_reachable && !next->is_visited) {
            next->is_visited = true;
            stack[depth++] = (struct visit){next, 0};
        }
    }
    *order = end - count;
    uint32_t first = decoder->code->steps.count;
    for (size_t i = 0; i < count; i++) {
        (*order)[i]->first = first;
        first += (*order)[i]->size;
    }
    mark_loops(decoder, *order, count);
    return count;
}
