// Instructions that only move cells about.
#include "shader/machine/instructions/instructions.h"

void composite_copy_rows(const struct machine *machine, uint32_t *to, const uint32_t *from,
                         uint32_t count)
{
    size_t stride = machine->stride;
    if (machine->lane_count == machine->group.threads && machine->lane_count * 2 > stride) {
        memmove(to, from, count * stride * sizeof(*to));
        return;
    }
    for (; count--; to += stride, from += stride)
        LANE_EACH(lane, machine)
            to[lane] = from[lane];
}

static void run_move(struct machine *machine, const struct operation *operation)
{
    composite_copy_rows(machine, machine_row(machine, operation->result.cell),
                        machine_row(machine, operation->in[0].cell), operation->count);
}

static void spread_move(struct machine *machine, const struct operation *operation)
{
    composite_copy_rows(machine, machine_taints(machine, operation->result.cell),
                        machine_taints(machine, operation->in[0].cell), operation->count);
}

void composite_move(struct decoder *decoder, uint32_t to, uint32_t from, uint32_t count)
{
    struct code *code = decoder->code;
    decoder_check(decoder, operand_cells(to), count);
    decoder_check(decoder, operand_cells(from), count);
    if (code->operations.count > decoder->step.first) {
        struct operation *last = &code->operations.items[code->operations.count - 1];
        if (last->run == run_move && last->result.cell + last->count == to &&
            last->in[0].cell + last->count == from) {
            last->count += count;
            return;
        }
    }
    if (count)
        decoder_emit(decoder, (struct operation){run_move, spread_move, count, operand_cells(to),
                                                 .in = {operand_cells(from)}});
}

// The part that the literals from operand `first` on name.
static struct part find_part(struct decoder *decoder, const struct module_type *type,
                             uint32_t first)
{
    struct part found = {.type = type};
    for (uint32_t i = first; i < decoder_operand_count(decoder); i++) {
        uint32_t index = decoder_literal(decoder, i);
        decoder_require(decoder, code_is_composite(found.type) && index < found.type->count,
                        "names a part that there is not");
        struct part part = code_part(found.type, index);
        found = (struct part){.type = part.type, .cell = found.cell + part.cell};
    }
    return found;
}

static void lower_nothing(struct decoder *decoder)
{
    (void)decoder;
}

static void copy_whole(struct decoder *decoder, struct value value)
{
    decoder_require_fit(decoder, value.type->cells == decoder->result.type->cells);
    composite_move(decoder, decoder->result.cell, value.cell, value.type->cells);
}

static void lower_copy(struct decoder *decoder)
{
    struct value value = decoder_source(decoder, 0);
    copy_whole(decoder, value);
    decoder->result.variable = value.variable;
    // The type that was declared does not say how a matrix is laid out.
    if (value.type->kind == MODULE_POINTER)
        decoder->result.type = value.type;
}

static void lower_construct(struct decoder *decoder)
{
    uint32_t filled = 0, cells = decoder->result.type->cells;
    for (uint32_t i = 0; i < decoder_operand_count(decoder); i++) {
        struct value part = decoder_operand(decoder, i);
        decoder_require_fit(decoder, part.type->cells <= cells - filled);
        composite_move(decoder, decoder->result.cell + filled, part.cell, part.type->cells);
        filled += part.type->cells;
    }
    decoder_require_fit(decoder, filled == cells || !decoder_operand_count(decoder));
}

static void lower_sampled_image(struct decoder *decoder)
{
    struct value image = decoder_source(decoder, 0), sampler = decoder_source(decoder, 1);
    decoder_require_fit(decoder, decoder->result.type->kind == MODULE_SAMPLED_IMAGE &&
                                     code_is_handle(image.type) && code_is_handle(sampler.type));
    composite_move(decoder, decoder->result.cell, image.cell, HANDLE_CELLS);
    composite_move(decoder, decoder->result.cell + HANDLE_CELLS, sampler.cell, HANDLE_CELLS);
}

static void lower_image(struct decoder *decoder)
{
    struct value both = decoder_source(decoder, 0);
    decoder_require_fit(decoder,
                        decoder->result.type->kind == MODULE_IMAGE && code_is_handle(both.type));
    composite_move(decoder, decoder->result.cell, both.cell, HANDLE_CELLS);
}

static void lower_extract(struct decoder *decoder)
{
    struct value whole = decoder_operand(decoder, 0);
    struct part part = find_part(decoder, whole.type, 1);
    copy_whole(decoder, (struct value){.type = part.type, .cell = whole.cell + part.cell});
}

static void lower_insert(struct decoder *decoder)
{
    struct value value = decoder_operand(decoder, 0), whole = decoder_operand(decoder, 1);
    struct part part = find_part(decoder, whole.type, 2);
    decoder_require_fit(decoder, part.type->cells == value.type->cells);
    copy_whole(decoder, whole);
    composite_move(decoder, decoder->result.cell + part.cell, value.cell, value.type->cells);
}

static void lower_shuffle(struct decoder *decoder)
{
    uint32_t count = decoder_operand_count(decoder) - 2;
    struct value vectors[] = {decoder_source(decoder, 0), decoder_source(decoder, 1)};
    struct operand result = instruction_result(decoder, count);
    uint32_t first_count = instruction_count(decoder, vectors[0]);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t index = decoder_literal(decoder, 2 + i);
        if (index == UINT32_MAX)
            continue;
        bool is_second = index >= first_count;
        index -= is_second ? first_count : 0;
        struct operand from = decoder_numbers(decoder, vectors[is_second], index + 1);
        decoder_require_fit(decoder, from.bits == result.bits);
        composite_move(decoder, operand_from(result, i).cell, operand_from(from, index).cell,
                       result.step);
    }
}

// Cell by cell, so that it serves every width.
static void choose(struct decoder *decoder, uint32_t count, struct operand result,
                   struct operand condition, struct operand yes, struct operand no)
{
    for (uint32_t half = 0; half < (result.bits == 64 ? 2 : 1); half++)
        ARITHMETIC(decoder, OWN_CHOICE, count,
                   ((struct operand){result.cell + half, result.step, 32}), condition,
                   {yes.cell + half, yes.step, 32}, {no.cell + half, no.step, 32});
}

static void lower_select(struct decoder *decoder)
{
    struct value condition = decoder_source(decoder, 0);
    struct value yes = decoder_operand(decoder, 1), no = decoder_operand(decoder, 2);
    uint32_t count = instruction_count(decoder, condition), cells = decoder->result.type->cells;
    decoder_require_fit(decoder, condition.type->number == MODULE_BOOLEAN &&
                                     yes.type->cells == cells && no.type->cells == cells);
    struct operand conditions = decoder_numbers(decoder, condition, count);
    if (count == 1)
        choose(decoder, cells, operand_cells(decoder->result.cell), operand_repeat(conditions, 0),
               operand_cells(yes.cell), operand_cells(no.cell));
    else
        choose(decoder, count, instruction_result(decoder, count), conditions,
               decoder_numbers(decoder, yes, count), decoder_numbers(decoder, no, count));
}

// For each component of a vector, whether operand `index` names it.
static struct operand match_index(struct decoder *decoder, struct value vector, uint32_t index)
{
    decoder_require_fit(decoder, vector.type->kind == MODULE_VECTOR);
    struct operand matches = decoder_temporary(decoder, vector.type->count, 32);
    struct operand given = instruction_numbers(decoder, index, 1);
    pointer_check_index(decoder, given, vector.type->count);
    ARITHMETIC(decoder, SpvOpIEqual, vector.type->count, matches, operand_repeat(given, 0),
               operand_cells(CODE_ZERO));
    return matches;
}

static void lower_extract_dynamic(struct decoder *decoder)
{
    struct value vector = decoder_source(decoder, 0);
    struct operand matches = match_index(decoder, vector, 1);
    struct operand result = instruction_result(decoder, 1),
                   from = decoder_numbers(decoder, vector, 2);
    for (uint32_t i = 1; i < vector.type->count; i++)
        choose(decoder, 1, result, operand_from(matches, i), operand_from(from, i),
               i == 1 ? from : result);
}

static void lower_insert_dynamic(struct decoder *decoder)
{
    struct value vector = decoder_source(decoder, 0);
    struct operand matches = match_index(decoder, vector, 2);
    uint32_t count = vector.type->count;
    choose(decoder, count, instruction_result(decoder, count), matches,
           operand_repeat(instruction_numbers(decoder, 1, 1), 0),
           decoder_numbers(decoder, vector, count));
}

static void lower_transpose(struct decoder *decoder)
{
    struct value matrix = decoder_source(decoder, 0);
    decoder_require_fit(decoder, matrix.type->kind == MODULE_MATRIX);
    uint32_t columns = matrix.type->count, rows = matrix.type->element->count;
    struct operand result = instruction_result(decoder, columns * rows);
    struct operand from = decoder_numbers(decoder, matrix, columns * rows);
    for (uint32_t i = 0; i < columns * rows; i++)
        composite_move(decoder, operand_from(result, i).cell,
                       operand_from(from, i % columns * rows + i / columns).cell, result.step);
}

// Its predecessor has left the value in cells of the phi's own, so that phis can swap values.
static void lower_phi(struct decoder *decoder)
{
    composite_move(decoder, decoder->result.cell,
                   map_number_of(map_get(&decoder->stagings, decoder_word(decoder, 2))),
                   decoder->result.type->cells);
}

const struct lowering composite_lowerings[] = {
    {SpvOpUndef, lower_nothing, MODULE_COST_NONE, LOWERING_PURE, 0},
    {SpvOpAssumeTrueKHR, lower_nothing, MODULE_COST_NONE, LOWERING_READ, 0},
    {SpvOpExpectKHR, lower_copy, MODULE_COST_NONE, LOWERING_READ, 0},
    {SpvOpCopyObject, lower_copy, MODULE_COST_NONE, LOWERING_READ, 0},
    {SpvOpCopyLogical, lower_copy, MODULE_COST_NONE, LOWERING_READ, 0},
    {SpvOpCompositeConstruct, lower_construct, MODULE_COST_NONE, LOWERING_PURE, 0},
    {SpvOpCompositeExtract, lower_extract, MODULE_COST_NONE, LOWERING_PURE, 0},
    {SpvOpCompositeInsert, lower_insert, MODULE_COST_NONE, LOWERING_PURE, 0},
    {SpvOpVectorShuffle, lower_shuffle, MODULE_COST_NONE, LOWERING_PURE, 0},
    {SpvOpTranspose, lower_transpose, MODULE_COST_NONE, LOWERING_PURE, 0},
    {SpvOpSampledImage, lower_sampled_image, MODULE_COST_NONE, LOWERING_READ, 0},
    {SpvOpImage, lower_image, MODULE_COST_NONE, LOWERING_READ, 0},
    {SpvOpPhi, lower_phi, MODULE_COST_NONE, LOWERING_READ, 0},
    {SpvOpSelect, lower_select, MODULE_COST_ALU, LOWERING_PURE, 0},
    {SpvOpVectorExtractDynamic, lower_extract_dynamic, MODULE_COST_ALU, LOWERING_READ, 0},
    {SpvOpVectorInsertDynamic, lower_insert_dynamic, MODULE_COST_ALU, LOWERING_READ, 0},
    {0},
};
