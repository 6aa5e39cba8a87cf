// A debugger stops where a thread can come from another statement. That is settled from the flow of
// control once, and not as a thread runs, so that going back finds the same stops as going on.
#include "shader/source/mapping.h"

#define UNREACHED UINT64_C(0)
#define SEVERAL UINT64_MAX

struct block {
    size_t first, end;     // instructions
    uint64_t before, last; // statements: the one that leads here, and its own last, if it has any
    size_t lowest_source;  // the first of the earlier blocks that branch here
    size_t dominated_end;  // a block
};

struct flow {
    struct mapping *mapping;
    VECTOR(struct block) blocks;
    struct map block_of; // by label
    VECTOR(size_t) unsettled;
};

static uint64_t statement_of(const struct source_instruction *instruction)
{
    return instruction->statement ? (uint64_t)instruction->place.file << 32 | instruction->statement
                                  : UNREACHED;
}

static void find_blocks(struct flow *flow)
{
    const struct source_map *map = flow->mapping->map;
    for (size_t i = 0; i < map->instructions.count; i++) {
        const struct source_instruction *each = &map->instructions.items[i];
        struct spirv_instruction instruction = mapping_instruction(flow->mapping, i);
        bool is_entry = instruction.opcode == SpvOpFunction;
        if (is_entry)
            VECTOR_PUSH(&flow->unsettled, flow->blocks.count);
        else if (instruction.opcode == SpvOpLabel)
            map_set(&flow->block_of, spirv_word(instruction, 1), map_number(flow->blocks.count));
        if (is_entry || instruction.opcode == SpvOpLabel)
            VECTOR_PUSH(&flow->blocks, (struct block){i, .before = is_entry ? SEVERAL : UNREACHED,
                                                      .lowest_source = SIZE_MAX});
        if (!flow->blocks.count)
            continue;
        struct block *block = &flow->blocks.items[flow->blocks.count - 1];
        block->end = i + 1;
        block->last = statement_of(each) ?: block->last;
    }
}

static void reach(struct flow *flow, size_t from, size_t to)
{
    const struct block *source = &flow->blocks.items[from];
    struct block *target = &flow->blocks.items[to];
    uint64_t statement = source->last ?: source->before;
    if (from < to)
        target->lowest_source = MINIMUM(target->lowest_source, from);
    if (target->before == statement || target->before == SEVERAL)
        return;
    target->before = target->before == UNREACHED ? statement : SEVERAL;
    VECTOR_PUSH(&flow->unsettled, to);
}

static void reach_label(struct flow *flow, size_t from, uint32_t label)
{
    void *number = map_get(&flow->block_of, label);
    if (number)
        reach(flow, from, map_number_of(number));
}

static void leave(struct flow *flow, size_t from)
{
    const struct spirv *module = flow->mapping->module;
    const struct block *block = &flow->blocks.items[from];
    struct spirv_instruction last = mapping_instruction(flow->mapping, block->end - 1);
    if (mapping_instruction(flow->mapping, block->first).opcode == SpvOpFunction) {
        if (from + 1 < flow->blocks.count)
            reach(flow, from, from + 1);
    } else if (last.opcode == SpvOpBranch) {
        reach_label(flow, from, spirv_word(last, 1));
    } else if (last.opcode == SpvOpBranchConditional) {
        reach_label(flow, from, spirv_word(last, 2));
        reach_label(flow, from, spirv_word(last, 3));
    } else if (last.opcode == SpvOpSwitch) {
        uint32_t type = spirv_word(spirv_definition(module, spirv_word(last, 1)), 1);
        uint32_t stride = spirv_word(spirv_definition(module, type), 2) > 32 ? 3 : 2;
        for (uint32_t i = 2; i < last.count; i += stride)
            reach_label(flow, from, last.words[i]);
    }
}

static void mark(struct flow *flow, size_t index)
{
    struct source_map *map = flow->mapping->map;
    struct block *all = flow->blocks.items, *block = &all[index];
    uint32_t function = map->instructions.items[block->first].function;
    size_t end = index + 1;
    while (end < flow->blocks.count && all[end].lowest_source >= index &&
           map->instructions.items[all[end].first].function == function)
        end = all[end].dominated_end;
    block->dominated_end = end;

    uint64_t before = block->before;
    for (size_t i = block->first; i < block->end; i++) {
        struct source_instruction *each = &map->instructions.items[i];
        each->is_stop = each->statement && statement_of(each) != before;
        before = statement_of(each) ?: before;
        flow->mapping->dominated_end[i] = map->instructions.items[all[end - 1].end - 1].word + 1;
    }
}

void stops_find(struct mapping *mapping)
{
    struct flow flow = {.mapping = mapping};
    mapping->dominated_end =
        memory_allocate(mapping->map->instructions.count * sizeof(uint32_t) + 1);
    find_blocks(&flow);
    while (flow.unsettled.count)
        leave(&flow, flow.unsettled.items[--flow.unsettled.count]);
    for (size_t i = flow.blocks.count; i--;)
        mark(&flow, i);
    VECTOR_RELEASE(&flow.blocks);
    VECTOR_RELEASE(&flow.unsettled);
    map_release(&flow.block_of);
}
