// What the active threads of a subgroup do together. A subgroup is a run of lanes.
#include <spirv/unified1/GLSL.std.450.h>

#include "shader/machine/instructions/instructions.h"

enum {
    BALLOT_WORDS = 4
};

// From which thread each takes a value.
enum source {
    FROM_FIRST,
    FROM_INDEX,
    FROM_XOR,
    FROM_BELOW,
    FROM_ABOVE,
    FROM_ROTATION,
    FROM_QUAD_INDEX,
    FROM_QUAD_SWAP,
};

enum ballot_question {
    BALLOT_OWN_BIT,
    BALLOT_BIT,
    BALLOT_COUNT,
    BALLOT_LOWEST,
    BALLOT_HIGHEST,
};

// The index among the active lanes of the first that is in a later run of `size` lanes.
static uint32_t find_end(const struct machine *machine, uint32_t start, uint32_t size)
{
    uint32_t end = start + 1;
    while (end < machine->lane_count && (machine->lanes[end] ^ machine->lanes[start]) < size)
        end++;
    return end;
}

// Steps through the runs that have active lanes.
// NOLINTBEGIN(bugprone-macro-parentheses): it declares its first two arguments
#define RUN_EACH(start, end, machine, size)                                             \
    for (uint32_t start = 0, end;                                                       \
         start < (machine)->lane_count && (end = find_end(machine, start, size), true); \
         start = end)
// NOLINTEND(bugprone-macro-parentheses)

static uint32_t cluster_size(const struct machine *machine, uint32_t wanted)
{
    uint32_t size = machine->options.subgroup_size;
    return wanted ? MINIMUM(wanted, size) : size;
}

// Outside the subgroup the result is undefined, and is the thread's own value.
static size_t find_source(const struct machine *machine, const struct operation *operation,
                          size_t lane, size_t first)
{
    uint32_t size = cluster_size(machine, operation->numbers[1]);
    uint64_t own = lane & (size - 1), other = 0;
    uint64_t given = machine_row(machine, operation->in[1].cell)[lane];
    switch ((enum source)operation->numbers[0]) {
    case FROM_FIRST:
        return first;
    case FROM_QUAD_INDEX:
        return (lane & ~3u) | (given & 3);
    case FROM_QUAD_SWAP:
        return lane ^ ((given + 1) & 3);
    case FROM_INDEX:
        other = given;
        break;
    case FROM_XOR:
        other = own ^ given;
        break;
    case FROM_BELOW:
        other = own - given;
        break;
    case FROM_ABOVE:
        other = own + given;
        break;
    case FROM_ROTATION:
        other = (own + given) & (size - 1);
        break;
    }
    return other < size && lane - own + other < machine->group.threads ? lane - own + other : lane;
}

static void run_take(struct machine *machine, const struct operation *operation)
{
    RUN_EACH(start, end, machine, machine->options.subgroup_size) {
        for (uint32_t k = start; k < end; k++) {
            size_t lane = machine->lanes[k];
            size_t source = find_source(machine, operation, lane, machine->lanes[start]);
            for (uint32_t i = 0; i < operation->count; i++) {
                uint32_t to = operation->result.cell + i, from = operation->in[0].cell + i;
                machine_row(machine, to)[lane] = machine_row(machine, from)[source];
                if (machine->has_taint)
                    machine_taints(machine, to)[lane] = machine_taints(machine, from)[source];
            }
        }
    }
}

static union number identity_of(uint32_t key, uint32_t bits)
{
    switch (key) {
    case SpvOpIMul:
    case SpvOpLogicalAnd:
        return (union number){.natural = 1};
    case SpvOpFMul:
        return (union number){.real = 1};
    case SpvOpBitwiseAnd:
    case KEY_GLSL(GLSLstd450UMin):
        return (union number){.natural = UINT64_MAX};
    case KEY_GLSL(GLSLstd450SMin):
        return (union number){.integer = INT64_MAX >> (64 - bits)};
    case KEY_GLSL(GLSLstd450SMax):
        return (union number){.integer = INT64_MIN >> (64 - bits)};
    case KEY_GLSL(GLSLstd450FMin):
        return (union number){.real = INFINITY};
    case KEY_GLSL(GLSLstd450FMax):
        return (union number){.real = -INFINITY};
    default:
        return (union number){0};
    }
}

struct total {
    union number number;
    uint32_t taint;
};

static void give_total(struct machine *machine, const struct operation *operation, uint32_t index,
                       size_t lane, struct total total)
{
    const struct arithmetic *arithmetic = operation->data;
    struct operand result = operand_from(operation->result, index);
    operand_write(machine, result, arithmetic->result, 0, lane, total.number);
    for (uint32_t i = 0; machine->has_taint && i < result.step; i++)
        machine_taints(machine, result.cell + i)[lane] = total.taint;
}

// `numbers` are the group operation and the size of a cluster.
static void combine(struct machine *machine, const struct operation *operation, uint32_t index,
                    uint32_t start, uint32_t end)
{
    const struct arithmetic *arithmetic = operation->data;
    struct operand in = operand_from(operation->in[0], index);
    SpvGroupOperation form = operation->numbers[0];
    struct total total = {identity_of(arithmetic->key, in.bits), 0};
    for (uint32_t k = start; k < end; k++) {
        size_t lane = machine->lanes[k];
        if (form == SpvGroupOperationExclusiveScan)
            give_total(machine, operation, index, lane, total);
        union number pair[] = {total.number, operand_read(machine, in, arithmetic->in[1], 0, lane)};
        uint32_t cells[2];
        number_write(arithmetic->result, in.bits, arithmetic->evaluate(pair, in.bits), cells, 1);
        total.number = number_read(arithmetic->result, in.bits, cells, 1);
        if (machine->has_taint && !total.taint)
            total.taint = machine_taints(machine, in.cell)[lane];
        if (form == SpvGroupOperationInclusiveScan)
            give_total(machine, operation, index, lane, total);
    }
    if (form == SpvGroupOperationReduce || form == SpvGroupOperationClusteredReduce)
        for (uint32_t k = start; k < end; k++)
            give_total(machine, operation, index, machine->lanes[k], total);
}

static void run_combine(struct machine *machine, const struct operation *operation)
{
    RUN_EACH(start, end, machine, cluster_size(machine, operation->numbers[1]))
        for (uint32_t i = 0; i < operation->count; i++)
            combine(machine, operation, i, start, end);
}

static void run_elect(struct machine *machine, const struct operation *operation)
{
    RUN_EACH(start, end, machine, machine->options.subgroup_size)
        for (uint32_t k = start; k < end; k++)
            machine_row(machine, operation->result.cell)[machine->lanes[k]] = k == start;
}

static void run_ballot(struct machine *machine, const struct operation *operation)
{
    uint32_t size = machine->options.subgroup_size;
    const uint32_t *votes = machine_row(machine, operation->in[0].cell);
    RUN_EACH(start, end, machine, size) {
        uint32_t words[BALLOT_WORDS] = {0};
        for (uint32_t k = start; k < end; k++) {
            uint32_t own = machine->lanes[k] & (size - 1);
            words[own / 32] |= (uint32_t)(votes[machine->lanes[k]] != 0) << own % 32;
        }
        for (uint32_t i = 0; i < BALLOT_WORDS; i++)
            for (uint32_t k = start; k < end; k++)
                machine_row(machine, operation->result.cell + i)[machine->lanes[k]] = words[i];
    }
}

// `numbers` are the question and, for a count, the group operation.
static uint32_t answer(const struct machine *machine, const struct operation *operation,
                       size_t lane)
{
    uint32_t size = machine->options.subgroup_size, own = lane & (size - 1);
    uint32_t end = operation->numbers[1] == SpvGroupOperationInclusiveScan   ? own + 1
                   : operation->numbers[1] == SpvGroupOperationExclusiveScan ? own
                                                                             : size;
    unsigned __int128 bits = 0;
    for (uint32_t i = BALLOT_WORDS; i--;)
        bits = bits << 32 | machine_row(machine, operation->in[0].cell + i)[lane];
    if (end < 32 * BALLOT_WORDS)
        bits &= ((unsigned __int128)1 << end) - 1;
    uint64_t low = bits, high = bits >> 64;
    switch ((enum ballot_question)operation->numbers[0]) {
    case BALLOT_OWN_BIT:
        return bits >> own & 1;
    case BALLOT_BIT:
        return bits >> machine_row(machine, operation->in[1].cell)[lane] % (32 * BALLOT_WORDS) & 1;
    case BALLOT_COUNT:
        return __builtin_popcountll(low) + __builtin_popcountll(high);
    case BALLOT_LOWEST:
        return low ? __builtin_ctzll(low) : high ? 64 + __builtin_ctzll(high) : -1;
    default:
        return high ? 127 - __builtin_clzll(high) : low ? 63 - __builtin_clzll(low) : -1;
    }
}

static void run_question(struct machine *machine, const struct operation *operation)
{
    LANE_EACH(lane, machine)
        operand_write(machine, operation->result, MODULE_UNSIGNED, 0, lane,
                      (union number){.natural = answer(machine, operation, lane)});
}

// Steps over the scope, which the older extensions' instructions do not have.
static bool take_scope(struct decoder *decoder)
{
    SpvOp opcode = decoder->instruction.opcode;
    if (opcode >= SpvOpSubgroupBallotKHR && opcode <= SpvOpSubgroupReadInvocationKHR &&
        opcode != SpvOpGroupNonUniformRotateKHR)
        return true;
    uint64_t scope = decoder_integer(decoder, decoder_source(decoder, 0));
    decoder->first_operand++;
    if (scope != SpvScopeSubgroup)
        decoder_lack(decoder, "group operations over more than a subgroup");
    return scope == SpvScopeSubgroup;
}

// 0 if the instruction has none.
static uint32_t find_cluster(struct decoder *decoder, uint32_t index)
{
    if (decoder_operand_count(decoder) <= index)
        return 0;
    uint64_t size = decoder_integer(decoder, decoder_source(decoder, index));
    decoder_require(decoder, size && !(size & (size - 1)), "has clusters of no power of two");
    return MINIMUM(size, MACHINE_THREAD_LIMIT);
}

static void emit_take(struct decoder *decoder, uint32_t to, struct value value, enum source source)
{
    struct operation operation = {run_take, .count = value.type->cells, .result = operand_cells(to),
                                  .in = {operand_cells(value.cell)}, .numbers = {source}};
    if (source != FROM_FIRST)
        operation.in[1] = instruction_numbers(decoder, 1, 1);
    if (source == FROM_ROTATION)
        operation.numbers[1] = find_cluster(decoder, 2);
    decoder_emit(decoder, operation);
}

static void lower_take(struct decoder *decoder)
{
    if (!take_scope(decoder))
        return;
    struct value value = decoder_source(decoder, 0);
    decoder_require_fit(decoder, value.type->cells == decoder->result.type->cells);
    emit_take(decoder, decoder->result.cell, value, decoder->lowering->argument);
}

static void emit_combine(struct decoder *decoder, uint32_t key, struct operand in, uint32_t count,
                         SpvGroupOperation form, uint32_t cluster)
{
    decoder_emit(decoder,
                 (struct operation){run_combine, NULL, count, instruction_result(decoder, count),
                                    .in = {in}, .numbers = {form, cluster},
                                    .data = arithmetic_find(key)});
}

static void lower_combine(struct decoder *decoder)
{
    if (!take_scope(decoder))
        return;
    uint32_t form = decoder_literal(decoder, 0),
             count = instruction_count(decoder, decoder->result);
    if (form > SpvGroupOperationClusteredReduce)
        decoder_lack(decoder, "partitioned subgroup operations");
    else
        emit_combine(decoder, decoder->lowering->argument, instruction_numbers(decoder, 1, count),
                     count, form, find_cluster(decoder, 2));
}

static void lower_vote(struct decoder *decoder)
{
    if (take_scope(decoder))
        emit_combine(decoder, decoder->lowering->argument, instruction_numbers(decoder, 0, 1), 1,
                     SpvGroupOperationReduce, 0);
}

static void lower_all_equal(struct decoder *decoder)
{
    if (!take_scope(decoder))
        return;
    struct value value = decoder_source(decoder, 0);
    uint32_t count = instruction_count(decoder, value);
    struct operand own = decoder_numbers(decoder, value, count);
    struct operand first = decoder_temporary(decoder, count, own.bits);
    struct operand equal = decoder_temporary(decoder, count, 32);
    emit_take(decoder, first.cell, value, FROM_FIRST);
    ARITHMETIC(decoder, value.type->number == MODULE_FLOAT ? SpvOpFOrdEqual : SpvOpIEqual, count,
               equal, own, first);
    for (uint32_t i = 1; i < count; i++)
        ARITHMETIC(decoder, SpvOpLogicalAnd, 1, equal, equal, operand_from(equal, i));
    emit_combine(decoder, SpvOpLogicalAnd, equal, 1, SpvGroupOperationReduce, 0);
}

static void lower_elect(struct decoder *decoder)
{
    if (take_scope(decoder))
        decoder_emit(decoder,
                     (struct operation){run_elect, .result = instruction_result(decoder, 1)});
}

static void lower_ballot(struct decoder *decoder)
{
    if (take_scope(decoder))
        decoder_emit(decoder, (struct operation){run_ballot, taint_use, 1,
                                                 instruction_result(decoder, BALLOT_WORDS),
                                                 .in = {instruction_numbers(decoder, 0, 1)}});
}

static void lower_question(struct decoder *decoder)
{
    if (!take_scope(decoder))
        return;
    enum ballot_question question = decoder->lowering->argument;
    bool is_count = question == BALLOT_COUNT;
    struct operation operation = {
        .run = run_question,
        .result = instruction_result(decoder, 1),
        .in = {instruction_numbers(decoder, is_count, BALLOT_WORDS)},
        .numbers = {question, is_count ? decoder_literal(decoder, 0) : SpvGroupOperationReduce},
    };
    if (question == BALLOT_BIT)
        operation.in[1] = instruction_numbers(decoder, 1, 1);
    decoder_emit(decoder, operation);
}

#define OLD(name, lower, argument)                                     \
    {                                                                  \
        SpvOp##name, lower, MODULE_COST_ALU, LOWERING_EFFECT, argument \
    }
#define ROW(name, lower, argument) OLD(GroupNonUniform##name, lower, argument)
// AMD's extension has two more names for each of these.
#define SUM(name, key)                                                   \
    ROW(name, lower_combine, key), OLD(Group##name, lower_combine, key), \
        OLD(Group##name##NonUniformAMD, lower_combine, key)

const struct lowering subgroup_lowerings[] = {
    ROW(Elect, lower_elect, 0),
    ROW(All, lower_vote, SpvOpLogicalAnd),
    ROW(Any, lower_vote, SpvOpLogicalOr),
    ROW(AllEqual, lower_all_equal, 0),
    ROW(Broadcast, lower_take, FROM_INDEX),
    ROW(BroadcastFirst, lower_take, FROM_FIRST),
    ROW(Shuffle, lower_take, FROM_INDEX),
    ROW(ShuffleXor, lower_take, FROM_XOR),
    ROW(ShuffleUp, lower_take, FROM_BELOW),
    ROW(ShuffleDown, lower_take, FROM_ABOVE),
    ROW(RotateKHR, lower_take, FROM_ROTATION),
    ROW(QuadBroadcast, lower_take, FROM_QUAD_INDEX),
    ROW(QuadSwap, lower_take, FROM_QUAD_SWAP),
    ROW(Ballot, lower_ballot, 0),
    ROW(InverseBallot, lower_question, BALLOT_OWN_BIT),
    ROW(BallotBitExtract, lower_question, BALLOT_BIT),
    ROW(BallotBitCount, lower_question, BALLOT_COUNT),
    ROW(BallotFindLSB, lower_question, BALLOT_LOWEST),
    ROW(BallotFindMSB, lower_question, BALLOT_HIGHEST),
    SUM(IAdd, SpvOpIAdd),
    SUM(FAdd, SpvOpFAdd),
    SUM(SMin, KEY_GLSL(GLSLstd450SMin)),
    SUM(UMin, KEY_GLSL(GLSLstd450UMin)),
    SUM(FMin, KEY_GLSL(GLSLstd450FMin)),
    SUM(SMax, KEY_GLSL(GLSLstd450SMax)),
    SUM(UMax, KEY_GLSL(GLSLstd450UMax)),
    SUM(FMax, KEY_GLSL(GLSLstd450FMax)),
    ROW(IMul, lower_combine, SpvOpIMul),
    ROW(FMul, lower_combine, SpvOpFMul),
    ROW(BitwiseAnd, lower_combine, SpvOpBitwiseAnd),
    ROW(BitwiseOr, lower_combine, SpvOpBitwiseOr),
    ROW(BitwiseXor, lower_combine, SpvOpBitwiseXor),
    ROW(LogicalAnd, lower_combine, SpvOpLogicalAnd),
    ROW(LogicalOr, lower_combine, SpvOpLogicalOr),
    ROW(LogicalXor, lower_combine, SpvOpLogicalNotEqual),
    OLD(SubgroupBallotKHR, lower_ballot, 0),
    OLD(SubgroupFirstInvocationKHR, lower_take, FROM_FIRST),
    OLD(SubgroupReadInvocationKHR, lower_take, FROM_INDEX),
    OLD(SubgroupAllKHR, lower_vote, SpvOpLogicalAnd),
    OLD(SubgroupAnyKHR, lower_vote, SpvOpLogicalOr),
    OLD(SubgroupAllEqualKHR, lower_all_equal, 0),
    OLD(GroupAll, lower_vote, SpvOpLogicalAnd),
    OLD(GroupAny, lower_vote, SpvOpLogicalOr),
    OLD(GroupBroadcast, lower_take, FROM_INDEX),
    {0},
};
