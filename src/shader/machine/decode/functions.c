#include "shader/machine/decode/decoder.h"

struct declaration {
    struct module_function *function;
    struct spirv_instruction start;
    bool is_open;
    uint32_t height; // of the calls from it, itself included; 0 until it is decoded
};

// Steps to a block's next instruction that is executed. False after its last.
static bool next_in_block(struct decoder *decoder, const struct block *block,
                          struct spirv_instruction *each)
{
    if (each->words == block->last.words)
        return false;
    if (!each->words)
        *each = block->start;
    do
        spirv_next(&decoder->module->spirv, each);
    while (!lower_is_executed(decoder, *each));
    decoder_begin(decoder, *each);
    return true;
}

static struct declaration *find_declaration(struct decoder *decoder, uint32_t id)
{
    struct declaration *declaration = map_get(&decoder->functions, id);
    if (!declaration)
        decoder_refuse(decoder, "names a function that is not defined");
    return declaration;
}

const struct module_function *functions_find(struct decoder *decoder, uint32_t id)
{
    return find_declaration(decoder, id)->function;
}

static void declare(struct decoder *decoder, struct spirv_instruction start)
{
    const struct spirv *spirv = &decoder->module->spirv;
    struct module_function *function = &decoder->function_list[decoder->module->function_count++];
    struct declaration declaration = {.function = function, .start = start};
    function->id = decoder_word(decoder, 2);
    function->name = spirv_name(spirv, function->id, SPIRV_WHOLE);
    function->word = decoder->word;
    map_set(&decoder->functions, function->id,
            arena_copy(&decoder->arena, &declaration, sizeof(declaration)));
}

static void decode_parameters(struct decoder *decoder, struct module_function *function,
                              struct spirv_instruction start)
{
    const struct spirv *spirv = &decoder->module->spirv;
    struct spirv_instruction each = start;
    size_t count = 0;
    while (spirv_next(spirv, &each) && each.opcode != SpvOpLabel)
        count += each.opcode == SpvOpFunctionParameter;
    uint32_t *ids = arena_allocate(&decoder->code->arena, count * sizeof(*ids));
    function->parameters = ids;
    for (each = start; function->parameter_count < count && spirv_next(spirv, &each);) {
        if (each.opcode != SpvOpFunctionParameter)
            continue;
        decoder_begin(decoder, each);
        struct value value = {.type = decoder_type(decoder, decoder_word(decoder, 1))};
        decoder_require_fit(decoder, !value.type->is_unsized);
        value.cell = decoder_allocate(decoder, value.type->cells);
        decoder_define(decoder, decoder_word(decoder, 2), value);
        ids[function->parameter_count++] = decoder_word(decoder, 2);
    }
}

static void note_phi(struct decoder *decoder)
{
    struct spirv_instruction phi = decoder->instruction;
    uint32_t cells = decoder_type(decoder, decoder_word(decoder, 1))->cells;
    map_set(&decoder->stagings, decoder_word(decoder, 2),
            map_number(decoder_allocate(decoder, cells)));
    for (uint32_t i = 3; i + 1 < phi.count; i += 2) {
        struct block *source = blocks_find(decoder, phi.words[i + 1]);
        struct incoming incoming = {source->incoming, phi.words[2], phi.words[i]};
        source->incoming = arena_copy(&decoder->arena, &incoming, sizeof(incoming));
    }
}

// Any word may be an id. To take a literal for one only makes the answer more cautious.
static void note_mentions(struct decoder *decoder, const struct block *block)
{
    struct spirv_instruction each = decoder->instruction;
    if (each.opcode == SpvOpVariable && each.count <= 4)
        return;
    // Through another pointer, a variable may be used anywhere.
    bool makes_alias = each.opcode == SpvOpAccessChain || each.opcode == SpvOpInBoundsAccessChain ||
                       each.opcode == SpvOpCopyObject;
    for (uint32_t i = 1; i < each.count; i++) {
        if (each.words[i] >= decoder->module->spirv.bound)
            continue;
        struct mentions *mentions = &decoder->mentions[each.words[i]];
        if (!mentions->first_label)
            mentions->first_label = block->label;
        mentions->is_widespread |= mentions->first_label != block->label || (i == 3 && makes_alias);
    }
}

static void decode_block(struct decoder *decoder, const struct block *block)
{
    struct code *code = decoder->code;
    decoder->block = block;
    for (struct spirv_instruction each = {0}; next_in_block(decoder, block, &each);) {
        lower_instruction(decoder);
        VECTOR_PUSH(&code->steps, decoder->step);
        VECTOR_PUSH(&code->instructions, (struct module_instruction){
                                             .word = decoder->word,
                                             .opcode = each.opcode,
                                             .result = decoder->result.type ? each.words[2] : 0,
                                             .function = block->function,
                                             .cost = decoder->cost,
                                         });
    }
}

static void check_depth(struct decoder *decoder, uint32_t depth)
{
    if (depth > MODULE_DEPTH_LIMIT)
        decoder_fail(decoder, ERROR_LIMIT,
                     "The shader's calls nest more than %d deep, which is the interpreter's limit.",
                     MODULE_DEPTH_LIMIT);
}

// What it calls is decoded first.
static void decode_function(struct decoder *decoder, struct declaration *declaration,
                            uint32_t depth)
{
    struct module_function *function = declaration->function;
    const struct spirv *spirv = &decoder->module->spirv;
    decoder_require(decoder, !declaration->is_open, "makes a function call itself");
    check_depth(decoder, depth + MAXIMUM(declaration->height, 1) - 1);
    if (declaration->height)
        return;
    declaration->is_open = true;
    uint32_t height = 0;
    for (struct spirv_instruction each = declaration->start;
         spirv_next(spirv, &each) && each.opcode != SpvOpFunctionEnd;) {
        if (each.opcode != SpvOpFunctionCall)
            continue;
        decoder_begin(decoder, each);
        struct declaration *callee = find_declaration(decoder, decoder_word(decoder, 3));
        decode_function(decoder, callee, depth + 1);
        height = MAXIMUM(height, callee->height);
    }
    declaration->is_open = false;
    declaration->height = height + 1;

    struct block **order;
    decoder->function = function;
    size_t count = blocks_order(decoder, declaration->start, &order);
    decode_parameters(decoder, function, declaration->start);
    for (size_t i = 0; i < count; i++) {
        for (struct spirv_instruction each = {0}; next_in_block(decoder, order[i], &each);) {
            note_mentions(decoder, order[i]);
            if (each.opcode == SpvOpPhi)
                note_phi(decoder);
        }
    }
    function->first = decoder->code->steps.count;
    for (size_t i = 0; i < count; i++)
        decode_block(decoder, order[i]);
    function->count = decoder->code->steps.count - function->first;
}

void functions_decode(struct decoder *decoder, struct spirv_instruction first)
{
    bool is_inside = false;
    struct spirv_instruction each = first;
    do {
        decoder_begin(decoder, each);
        if (each.opcode == SpvOpFunction) {
            decoder_require(decoder, !is_inside, "is inside another function");
            declare(decoder, each);
        }
        is_inside = each.opcode == SpvOpFunction || (is_inside && each.opcode != SpvOpFunctionEnd);
    } while (spirv_next(&decoder->module->spirv, &each));
    decoder_require(decoder, !is_inside, "is the last of a function that has no end");
    struct declaration *entry = map_get(&decoder->functions, decoder->code->entry);
    if (!entry)
        decoder_fail(decoder, ERROR_BAD_SHADER,
                     "The shader's SPIR-V is malformed: its entry point is not a function.");
    decode_function(decoder, entry, 1);
    decoder->module->entry = entry->function;
}
