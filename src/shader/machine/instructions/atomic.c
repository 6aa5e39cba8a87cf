// Atomics. Threads take their turns in the order of their lanes.
//
// The operation has the value in in[0], the pointer in in[1], what to compare with in in[2], the
// arithmetic in `data`, and the space in numbers[0].
#include <spirv/unified1/GLSL.std.450.h>

#include "shader/machine/instructions/instructions.h"

enum {
    IN_IMAGE = MODULE_DEVICE + 1
};

static bool locate(struct machine *machine, const struct operation *operation, size_t lane,
                   struct atomic_place *place)
{
    uint32_t size = operation->result.bits / 8, space = operation->numbers[0], cell;
    if (space == IN_IMAGE)
        return texels_follow(machine, operation->in[1].cell, lane, place);
    if (space == MODULE_GROUP) {
        const struct module_variable *variable =
            pointer_follow(machine, space, operation->in[1].cell, size / 4, lane, &cell);
        if (!variable)
            return false;
        void *bytes = machine->cells + machine_span(machine, variable, lane, cell).first;
        *place = (struct atomic_place){bytes, .target = {bytes, size, NULL, variable, cell}};
        return true;
    }
    struct reach reach = buffer_reach(machine, operation->in[1], lane);
    const struct binding *binding = reach.binding;
    if (!buffer_holds(machine, reach, size, lane, "uses an atomic on"))
        return false;
    uint8_t *bytes = binding->buffer.bytes + reach.offset;
    *place = (struct atomic_place){
        bytes, binding->buffer, {bytes, size, binding, binding->variable, reach.offset}};
    return true;
}

// What depends on the old value of shared memory is as uninitialised as that was.
static void pass_taint(struct machine *machine, const struct operation *operation, size_t lane,
                       const struct access_target *target)
{
    uint32_t *taints = machine->taints + ((const uint32_t *)target->bytes - machine->cells);
    const struct arithmetic *arithmetic = operation->data;
    bool replaces = arithmetic && arithmetic->key == OWN_SECOND && !operation->in[2].bits;
    uint32_t taint = *taints == TAINT_UNWRITTEN ? machine->instruction + 1 : *taints;
    machine->has_taint |= taint != 0;
    for (uint32_t i = 0; i < target->size / 4; i++) {
        machine_taints(machine, operation->result.cell + i)[lane] = taint;
        taints[i] = replaces ? 0 : taint;
    }
}

static void run_atomic(struct machine *machine, const struct operation *operation)
{
    const struct arithmetic *arithmetic = operation->data;
    uint32_t bits = operation->result.bits;
    LANE_EACH(lane, machine) {
        struct atomic_place place;
        uint32_t cells[2] = {0};
        bool exists = locate(machine, operation, lane, &place);
        if (exists)
            memcpy(cells, place.bytes, bits / 8);
        union number old = number_read(MODULE_UNSIGNED, bits, cells, 1);
        operand_write(machine, operation->result, MODULE_UNSIGNED, 0, lane, old);
        if (!exists || machine->now.threads[lane].is_helper)
            continue;
        if (machine_looks_for(machine, FINDING_RACE))
            races_access(machine, lane, arithmetic ? ACCESS_ATOMIC : ACCESS_ATOMIC_READ,
                         &place.target);
        if (machine->taints && !place.whole.bytes)
            pass_taint(machine, operation, lane, &place.target);
        if (!arithmetic ||
            (operation->in[2].bits &&
             operand_read(machine, operation->in[2], MODULE_UNSIGNED, 0, lane).natural !=
                 old.natural))
            continue;
        union number in[] = {number_read(arithmetic->in[0], bits, cells, 1),
                             operand_read(machine, operation->in[0], arithmetic->in[1], 0, lane)};
        number_write(arithmetic->result, bits, arithmetic->evaluate(in, bits), cells, 1);
        if (place.whole.bytes)
            buffer_change(machine, place.whole, place.bytes - place.whole.bytes, cells, bits / 8,
                          lane, true);
        else
            memcpy(place.bytes, cells, bits / 8);
    }
}

static void lower_atomic(struct decoder *decoder)
{
    SpvOp opcode = decoder->instruction.opcode;
    struct value pointer = decoder_operand(decoder, 0);
    decoder_require_fit(decoder, pointer.type->kind == MODULE_POINTER);
    const struct module_type *type = pointer.type->element;
    uint32_t space =
        pointer.type->storage == SpvStorageClassImage
            ? IN_IMAGE
            : code_space(decoder->module, pointer_operand(decoder, 0, true).type->storage);
    decoder_require_fit(decoder, type->bits && !type->count && space != MODULE_UNIFORM);
    if (space == MODULE_THREAD || type->bits < 32 || (space == IN_IMAGE && type->bits != 32)) {
        decoder_lack(decoder,
                     "atomics on a thread's own variables, on 16 bits, and on 64-bit texels");
        return;
    }
    struct operation operation = {
        .run = run_atomic,
        .spread = taint_use,
        .count = 1,
        .result = decoder->result.type ? instruction_result(decoder, 1)
                                       : decoder_temporary(decoder, 1, type->bits),
        .in = {operand_cells(CODE_ONE), {pointer.cell, 0, space == MODULE_DEVICE ? 64 : 32}},
        .numbers = {space},
        .data = opcode == SpvOpAtomicLoad ? NULL : arithmetic_find(decoder->lowering->argument),
    };
    decoder_require_fit(decoder, operation.result.bits == type->bits);
    if (opcode == SpvOpAtomicCompareExchange || opcode == SpvOpAtomicCompareExchangeWeak) {
        operation.in[0] = instruction_numbers(decoder, 4, 1);
        operation.in[2] = instruction_numbers(decoder, 5, 1);
    } else if (opcode != SpvOpAtomicLoad && opcode != SpvOpAtomicIIncrement &&
               opcode != SpvOpAtomicIDecrement) {
        operation.in[0] = instruction_numbers(decoder, 3, 1);
    }
    uint32_t ordering = SpvMemorySemanticsAcquireMask | SpvMemorySemanticsReleaseMask |
                        SpvMemorySemanticsAcquireReleaseMask;
    struct value semantics = decoder_source(decoder, 2);
    if (semantics.is_constant && decoder_integer(decoder, semantics) & ordering)
        decoder->code->has_memory_barrier = true;
    decoder->step.variable = pointer.variable;
    decoder_emit(decoder, operation);
}

#define ROW(name, key)                                                            \
    {                                                                             \
        SpvOpAtomic##name, lower_atomic, MODULE_COST_MEMORY, LOWERING_EFFECT, key \
    }

const struct lowering atomic_lowerings[] = {
    ROW(Load, 0),
    ROW(Store, OWN_SECOND),
    ROW(Exchange, OWN_SECOND),
    ROW(CompareExchange, OWN_SECOND),
    ROW(CompareExchangeWeak, OWN_SECOND),
    ROW(IIncrement, SpvOpIAdd),
    ROW(IDecrement, SpvOpISub),
    ROW(IAdd, SpvOpIAdd),
    ROW(ISub, SpvOpISub),
    ROW(SMin, KEY_GLSL(GLSLstd450SMin)),
    ROW(UMin, KEY_GLSL(GLSLstd450UMin)),
    ROW(SMax, KEY_GLSL(GLSLstd450SMax)),
    ROW(UMax, KEY_GLSL(GLSLstd450UMax)),
    ROW(And, SpvOpBitwiseAnd),
    ROW(Or, SpvOpBitwiseOr),
    ROW(Xor, SpvOpBitwiseXor),
    ROW(FAddEXT, SpvOpFAdd),
    ROW(FMinEXT, KEY_GLSL(GLSLstd450FMin)),
    ROW(FMaxEXT, KEY_GLSL(GLSLstd450FMax)),
    {0},
};
