// Finds the lowering of an instruction, and does what all of them share.
#include <spirv/unified1/GLSL.std.450.h>
#include <stdio.h>
#include <string.h>

#include "shader/machine/instructions/instructions.h"

// spirv.c holds its code.
void SpvHasResultAndType(SpvOp opcode, bool *has_result, bool *has_type);

enum {
    CELLS_IN_A_STEP = 64,
    // OpExtInstWithForwardRefsKHR, which is newer than some headers, and is always non-semantic.
    FORWARD_EXTENDED_INSTRUCTION = 4433,
};

void lower_index_tables(struct decoder *decoder)
{
    const struct lowering *tables[] = {
        arithmetic_lowerings, atomic_lowerings,  composite_lowerings, flow_lowerings,
        geometry_lowerings,   image_lowerings,   linear_lowerings,    memory_lowerings,
        packing_lowerings,    pointer_lowerings, quad_lowerings,      subgroup_lowerings,
    };
    ARRAY_EACH(table, tables)
        for (const struct lowering *lowering = *table; lowering->lower; lowering++)
            map_set(&decoder->lowerings, lowering->key, (void *)lowering);
}

// Of an OpExtInst. "" if it names none.
static const char *set_name(const struct decoder *decoder, struct spirv_instruction instruction)
{
    struct spirv_instruction set =
        spirv_definition(&decoder->module->spirv, spirv_word(instruction, 3));
    bool is_sound =
        set.opcode == SpvOpExtInstImport && set.count > 2 && !(set.words[set.count - 1] >> 24);
    return is_sound ? (const char *)(set.words + 2) : "";
}

bool lower_is_executed(const struct decoder *decoder, struct spirv_instruction instruction)
{
    switch (instruction.opcode) {
    case SpvOpNop:
    case SpvOpLine:
    case SpvOpNoLine:
    case SpvOpLabel:
    case SpvOpSelectionMerge:
    case SpvOpLoopMerge:
        return false;
    case SpvOpExtInst: {
        const char *name = set_name(decoder, instruction);
        return strncmp(name, "NonSemantic.", strlen("NonSemantic.")) && !strstr(name, "DebugInfo");
    }
    default:
        return (uint32_t)instruction.opcode != FORWARD_EXTENDED_INSTRUCTION;
    }
}

static const struct lowering *find_lowering(struct decoder *decoder)
{
    if (decoder->instruction.opcode != SpvOpExtInst)
        return map_get(&decoder->lowerings, decoder->instruction.opcode);
    uint32_t number = decoder_word(decoder, 4);
    const char *name = set_name(decoder, decoder->instruction);
    decoder_require(decoder, *name, "names no set of instructions");
    decoder->first_operand = 5;
    if (number <= UINT16_MAX && !strcmp(name, "GLSL.std.450"))
        return map_get(&decoder->lowerings, KEY_GLSL(number));
    if (number <= UINT16_MAX && !strcmp(name, "SPV_AMD_shader_trinary_minmax"))
        return map_get(&decoder->lowerings, KEY_TRINARY(number));
    return NULL;
}

static void lower_lacking(struct decoder *decoder)
{
    char what[160];
    const char *name = module_opcode_name(decoder->instruction.opcode);
    // Whether it has a result is not known, so nothing after it can be decoded.
    if (!name)
        decoder_fail(decoder, ERROR_UNSUPPORTED,
                     "The shader interpreter lacks the instruction with opcode %u.",
                     decoder->instruction.opcode);
    if (decoder->instruction.opcode == SpvOpExtInst)
        (void)snprintf(what, sizeof(what), "instruction %u of %.100s", decoder_word(decoder, 4),
                       set_name(decoder, decoder->instruction));
    else
        (void)snprintf(what, sizeof(what), "the instruction %s", name);
    decoder_lack(decoder, what);
}

// A waiting thread may still need an older result only if it has left a loop that computes it.
static bool is_harmless_to_bystanders(const struct decoder *decoder, uint32_t id)
{
    return !decoder->block->is_in_loop || !decoder->mentions[id].is_widespread;
}

static void begin_result(struct decoder *decoder, bool has_result)
{
    decoder->result = (struct value){0};
    decoder->first_operand = has_result ? 3 : 1;
    if (!has_result)
        return;
    const struct module_type *type = decoder_type(decoder, decoder_word(decoder, 1));
    uint32_t id = decoder_word(decoder, 2);
    decoder_require(decoder, id < decoder->module->spirv.bound, "has a result out of range");
    decoder_require_fit(decoder, !type->is_unsized && type->kind != MODULE_FUNCTION);
    decoder->result = (struct value){
        .type = type,
        .cell = decoder_allocate(decoder, type->cells),
        .instruction = decoder->function ? decoder->code->steps.count + 1 : 0,
        .is_constant = !decoder->function,
    };
    decoder->step.result_cell = decoder->result.cell;
    if (decoder->function)
        decoder->step.bystanders =
            is_harmless_to_bystanders(decoder, id) ? BYSTANDERS_ALL : BYSTANDERS_ENDED;
}

// A NaN that is made an integer may go anywhere, and so is taken to have left the shader.
static void watch_conversion(struct decoder *decoder)
{
    uint32_t key = decoder->lowering->key;
    if (key != SpvOpBitcast && key != SpvOpConvertFToU && key != SpvOpConvertFToS &&
        key != KEY_GLSL(GLSLstd450UnpackDouble2x32) &&
        (key < KEY_GLSL(GLSLstd450PackSnorm4x8) || key > KEY_GLSL(GLSLstd450PackHalf2x16)))
        return;
    struct value value = decoder_source(decoder, 0);
    if (value.type->number != MODULE_FLOAT)
        return;
    decoder->step.watched = decoder_numbers(decoder, value, 1);
    decoder->step.watched_count = module_number_count(value.type);
    decoder->step.hides_watched = true;
}

void lower_instruction(struct decoder *decoder)
{
    struct code *code = decoder->code;
    struct step *step = &decoder->step;
    bool has_result, has_type;
    SpvHasResultAndType(decoder->instruction.opcode, &has_result, &has_type);
    *step = (struct step){.first = code->operations.count};
    decoder->cost = MODULE_COST_NONE;
    if (decoder->instruction.opcode == SpvOpVariable && decoder->function) {
        variables_decode(decoder);
    } else {
        begin_result(decoder, has_type);
        const struct lowering *lowering = decoder->lowering = find_lowering(decoder);
        decoder_require(decoder,
                        decoder->function || !lowering || lowering->nature >= LOWERING_PURE,
                        "cannot make a constant");
        if (!lowering) {
            lower_lacking(decoder);
        } else {
            decoder->cost = lowering->cost;
            if (lowering->nature == LOWERING_EFFECT)
                step->bystanders = BYSTANDERS_NONE;
            if (lowering->nature == LOWERING_COMPUTE && has_type &&
                decoder->result.type->number == MODULE_FLOAT) {
                step->watched = decoder_numbers(decoder, decoder->result, 1);
                step->watched_count = module_number_count(decoder->result.type);
            }
            lowering->lower(decoder);
            watch_conversion(decoder);
        }
        if (has_type)
            decoder_define(decoder, decoder_word(decoder, 2), decoder->result);
    }
    step->count = code->operations.count - step->first;
    uint64_t cells = 0;
    for (uint32_t i = 0; i < step->count; i++)
        cells += MAXIMUM(code->operations.items[step->first + i].count, 1);
    step->weight = MINIMUM(1 + cells / CELLS_IN_A_STEP, UINT32_MAX);
}
