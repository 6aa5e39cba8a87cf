#include <string.h>

#include "calls/call.h"
#include "d3d/dxbc.h"

enum {
    NESTING_LIMIT = 4, // of operands that index each other
    REGISTER_BYTES = 16,
};

static const uint8_t forms[] = {
#define X(name, form) DXBC_FORM_##form,
    DXBC_OPCODES(X)
#undef X
};

// Reading past the end sets `failed` and yields zero.
struct cursor {
    const dxbc_word *tokens;
    uint32_t place, end;
    bool failed;
};

static uint32_t take(struct cursor *cursor)
{
    cursor->failed |= cursor->place >= cursor->end;
    return cursor->failed ? 0 : cursor->tokens[cursor->place++];
}

static bool is_extended(uint32_t token)
{
    return token >> 31;
}

static void read_components(struct dxbc_operand *operand, uint32_t token)
{
    static const uint8_t counts[] = {0, 1, 4, 0};
    operand->components = counts[token & 3];
    uint32_t mode = token >> 2 & 3, choice = token >> 4 & 0xff;
    bool is_masked = operand->components < 4 || mode == 0;
    for (unsigned i = 0; i < 4; i++) {
        operand->swizzle[i] = is_masked ? i : choice >> (mode == 1 ? 2 * i : 0) & 3;
        operand->mask |= 1 << operand->swizzle[i];
    }
    if (is_masked)
        operand->mask = operand->components == 4 ? choice & 15 : operand->components;
}

static void read_operand(struct cursor *cursor, struct dxbc_operand *operand, unsigned depth)
{
    *operand = (struct dxbc_operand){.place = cursor->place};
    uint32_t token = take(cursor);
    operand->type = token >> 12 & 0xff;
    operand->dimensions = token >> 20 & 3;
    read_components(operand, token);
    for (uint32_t extension = token; is_extended(extension);) {
        extension = take(cursor);
        if ((extension & 0x3f) == 1) {
            operand->is_negated = extension >> 6 & 1;
            operand->is_absolute = extension >> 7 & 1;
        }
    }
    for (unsigned i = 0; i < operand->dimensions && !cursor->failed; i++) {
        // 32 bits, 64 bits, an operand, 32 bits and an operand, or 64 bits and an operand.
        uint32_t kind = token >> (22 + 3 * i) & 7;
        cursor->failed = kind > 4 || depth == NESTING_LIMIT;
        for (unsigned words = kind == 2 ? 0 : kind % 3 + 1; words; words--)
            operand->indices[i] = take(cursor);
        if (kind >= 2) {
            operand->relative[i] = cursor->place;
            read_operand(cursor, &(struct dxbc_operand){0}, depth + 1);
        }
    }
    unsigned words = operand->type == DXBC_REGISTER_IMMEDIATE      ? operand->components
                     : operand->type == DXBC_REGISTER_IMMEDIATE_64 ? 2 * operand->components
                                                                   : 0;
    for (unsigned i = 0; i < MINIMUM(words, 4); i++)
        operand->values[i] = take(cursor);
    operand->length = cursor->place - operand->place;
}

bool dxbc_read_operand(const struct dxbc *shader, uint32_t place, struct dxbc_operand *operand)
{
    struct cursor cursor = {shader->tokens, place, shader->token_count, false};
    read_operand(&cursor, operand, 0);
    return !cursor.failed;
}

bool dxbc_next(const struct dxbc *shader, struct dxbc_instruction *instruction)
{
    uint32_t place = instruction->place ? instruction->place + instruction->length : 2;
    struct cursor cursor = {shader->tokens, place, shader->token_count, false};
    uint32_t token = take(&cursor), opcode = token & 0x7ff, length = token >> 24 & 0x7f;
    // One that is too long for those bits has its length in the next token.
    if (opcode == DXBC_OP_CUSTOMDATA || !length)
        length = take(&cursor);
    if (cursor.failed || length < cursor.place - place || length > shader->token_count - place)
        return false;
    cursor.end = place + length;
    while (opcode != DXBC_OP_CUSTOMDATA && is_extended(token))
        token = take(&cursor);

    instruction->place = place;
    instruction->length = length;
    instruction->opcode = opcode;
    instruction->controls = shader->tokens[place] >> 11 & 0x1fff;
    instruction->form = opcode < DXBC_OPCODE_COUNT ? forms[opcode] : DXBC_FORM_WORDS;
    size_t most = instruction->form == DXBC_FORM_WORDS      ? 0
                  : instruction->form == DXBC_FORM_DECLARES ? 1
                                                            : ARRAY_COUNT(instruction->operands);
    uint32_t count = 0;
    while (count < most && cursor.place < cursor.end && !cursor.failed)
        read_operand(&cursor, &instruction->operands[count++], 0);
    instruction->operand_count = count;
    instruction->words = shader->tokens + cursor.place;
    instruction->word_count = cursor.end - cursor.place;
    return !cursor.failed && (count || instruction->form != DXBC_FORM_DECLARES);
}

bool dxbc_is_declaration(const struct dxbc_instruction *instruction)
{
    return instruction->form >= DXBC_FORM_DECLARES && instruction->opcode != DXBC_OP_FCALL &&
           instruction->opcode < DXBC_OPCODE_COUNT;
}

static struct dxbc_slot *slot_of(struct dxbc_declarations *all, const struct dxbc_operand *operand)
{
    uint32_t index = operand->indices[0];
#define SLOT(array) (index < ARRAY_COUNT(all->array) ? &all->array[index] : NULL)
    switch (operand->type) {
    case DXBC_REGISTER_CONSTANT_BUFFER:
        return SLOT(constant_buffers);
    case DXBC_REGISTER_RESOURCE:
        return SLOT(resources);
    case DXBC_REGISTER_SAMPLER:
        return SLOT(samplers);
    case DXBC_REGISTER_UNORDERED_VIEW:
        return SLOT(unordered_views);
    default:
        return NULL;
    }
#undef SLOT
}

static uint32_t word_of(const struct dxbc_instruction *instruction, uint32_t index)
{
    return index < instruction->word_count ? instruction->words[index] : 0;
}

static void declare_slot(struct dxbc_slot *slot, const struct dxbc_instruction *instruction)
{
    uint32_t word = word_of(instruction, 0);
    slot->is_declared = true;
    switch (instruction->opcode) {
    case DXBC_OP_DCL_CONSTANTBUFFER:
        slot->size = MINIMUM(instruction->operands[0].indices[1], 4096) * REGISTER_BYTES;
        break;
    case DXBC_OP_DCL_SAMPLER:
        slot->compares = (instruction->controls & 15) == 1;
        break;
    case DXBC_OP_DCL_RESOURCE:
    case DXBC_OP_DCL_UAV_TYPED:
        slot->dimension = (instruction->controls & 31) <= DXBC_STRUCTURED_BUFFER
                              ? instruction->controls & 31
                              : DXBC_NO_DIMENSION;
        slot->type = (word & 15) == 3 ? VALUE_I32 : (word & 15) == 4 ? VALUE_U32 : VALUE_F32;
        break;
    case DXBC_OP_DCL_RESOURCE_RAW:
    case DXBC_OP_DCL_UAV_RAW:
        slot->dimension = DXBC_RAW_BUFFER;
        break;
    default:
        slot->dimension = DXBC_STRUCTURED_BUFFER;
        slot->size = word;
    }
}

static void declare_register(struct dxbc_declarations *all,
                             const struct dxbc_instruction *instruction)
{
    enum {
        PER_SAMPLE = 6
    };
    uint32_t type = instruction->operands[0].type, index = instruction->operands[0].indices[0];
    all->writes_depth |= type == DXBC_REGISTER_DEPTH || type == DXBC_REGISTER_DEPTH_GREATER ||
                         type == DXBC_REGISTER_DEPTH_LESS;
    all->writes_coverage |= type == DXBC_REGISTER_OUTPUT_MASK;
    if (type == DXBC_REGISTER_OUTPUT && index < 8)
        all->targets |= 1 << index;
    if (type == DXBC_REGISTER_INPUT && index < ARRAY_COUNT(all->interpolations) &&
        instruction->opcode != DXBC_OP_DCL_INDEXRANGE) {
        all->interpolations[index] = instruction->controls & 7;
        all->runs_for_each_sample |= all->interpolations[index] >= PER_SAMPLE ||
                                     word_of(instruction, 0) == DXBC_SAMPLE_INDEX;
    }
}

static void declare_setting(struct dxbc_declarations *all,
                            const struct dxbc_instruction *instruction, uint32_t stream)
{
    uint32_t word = word_of(instruction, 0), choice = instruction->controls & 63;
    switch (instruction->opcode) {
    case DXBC_OP_DCL_THREAD_GROUP:
        for (uint32_t i = 0; i < 3; i++)
            all->thread_group[i] = word_of(instruction, i);
        break;
    case DXBC_OP_DCL_TEMPS:
        all->temps = MAXIMUM(all->temps, word);
        break;
    case DXBC_OP_DCL_INPUTPRIMITIVE:
        all->input_primitive = choice;
        break;
    case DXBC_OP_DCL_OUTPUTTOPOLOGY:
        all->output_topologies[stream] = choice;
        break;
    case DXBC_OP_DCL_MAXOUT:
        all->most_vertices = word;
        break;
    case DXBC_OP_DCL_GSINSTANCES:
        all->instances = word;
        break;
    case DXBC_OP_DCL_INPUT_CONTROL_POINT_COUNT:
        all->input_control_points = choice;
        break;
    case DXBC_OP_DCL_OUTPUT_CONTROL_POINT_COUNT:
        all->output_control_points = choice;
        break;
    case DXBC_OP_DCL_TESSELLATOR_DOMAIN:
        all->domain = choice;
        break;
    case DXBC_OP_DCL_TESSELLATOR_PARTITIONING:
        all->partitioning = choice;
        break;
    case DXBC_OP_DCL_TESSELLATOR_OUTPUT_PRIMITIVE:
        all->output_primitive = choice;
        break;
    case DXBC_OP_DCL_GLOBALFLAGS:
        all->tests_early = choice >> 2 & 1;
        break;
    case DXBC_OP_DCL_INTERFACE:
        all->has_interfaces = true;
        break;
    default:
        break;
    }
}

static void note_indices(const struct dxbc *shader, struct dxbc_declarations *all,
                         const struct dxbc_operand *operand)
{
    for (unsigned i = 0; i < operand->dimensions; i++) {
        struct dxbc_operand index;
        if (!operand->relative[i] || !dxbc_read_operand(shader, operand->relative[i], &index))
            continue;
        struct dxbc_slot *slot = slot_of(all, &index);
        if (slot)
            slot->is_read = true;
        note_indices(shader, all, &index);
    }
}

static void note_uses(const struct dxbc *shader, struct dxbc_declarations *all,
                      const struct dxbc_instruction *instruction)
{
    uint32_t opcode = instruction->opcode;
    bool is_counted = opcode == DXBC_OP_IMM_ATOMIC_ALLOC || opcode == DXBC_OP_IMM_ATOMIC_CONSUME;
    bool is_atomic = opcode >= DXBC_OP_ATOMIC_AND && opcode <= DXBC_OP_IMM_ATOMIC_UMIN;
    struct dxbc_slot *resource = NULL;
    for (uint32_t i = 0; i < instruction->operand_count; i++) {
        const struct dxbc_operand *operand = &instruction->operands[i];
        note_indices(shader, all, operand);
        struct dxbc_slot *slot = slot_of(all, operand);
        if (!slot)
            continue;
        bool is_destination = i < instruction->form;
        slot->uses_counter |= is_counted;
        slot->is_written |= is_destination && !is_counted;
        slot->is_read |= !is_destination || (is_atomic && !is_counted);
        if (operand->type == DXBC_REGISTER_RESOURCE)
            resource = slot;
        else if (operand->type == DXBC_REGISTER_SAMPLER && resource)
            resource->samplers |= 1 << operand->indices[0];
    }
    all->discards |= opcode == DXBC_OP_DISCARD;
    all->instruction_count++;
}

void dxbc_read_declarations(const struct dxbc *shader, struct dxbc_declarations *declarations)
{
    memset(declarations, 0, sizeof(*declarations));
    declarations->instances = 1;
    uint32_t stream = 0;
    for (struct dxbc_instruction instruction = {0}; dxbc_next(shader, &instruction);) {
        struct dxbc_slot *slot = slot_of(declarations, &instruction.operands[0]);
        if (!dxbc_is_declaration(&instruction))
            note_uses(shader, declarations, &instruction);
        else if (instruction.form == DXBC_FORM_WORDS)
            declare_setting(declarations, &instruction, stream);
        else if (slot)
            declare_slot(slot, &instruction);
        else if (instruction.opcode == DXBC_OP_DCL_STREAM)
            stream = instruction.operands[0].indices[0] % 4;
        else if (shader->stage == DXBC_PIXEL)
            declare_register(declarations, &instruction);
    }
}
