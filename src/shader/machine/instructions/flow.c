// Branches, calls, the ends of threads, and barriers.
#include "shader/machine/instructions/instructions.h"

struct switch_case {
    uint64_t literal;
    uint32_t target;
};

// `places` has each active thread's.
static void count_divergence(struct machine *machine)
{
    uint32_t mask = ~(machine->options.subgroup_size - 1), subgroup = UINT32_MAX;
    uint64_t place = 0, divergent = 0;
    bool is_counted = false;
    LANE_EACH(lane, machine) {
        if (machine->now.threads[lane].is_helper)
            continue;
        if ((lane & mask) != subgroup) {
            subgroup = lane & mask;
            place = machine->places[lane_index];
            is_counted = false;
        }
        bool parts = !is_counted && machine->places[lane_index] != place;
        divergent += parts;
        is_counted |= parts;
    }
    machine->counts[machine->instruction].divergent += divergent;
}

static void branch(struct machine *machine, bool is_uniform, uint32_t target)
{
    if (machine->is_fresh) {
        machine->counts[machine->instruction].branches += machine->counted_subgroups;
        if (!is_uniform)
            count_divergence(machine);
    }
    if (is_uniform)
        schedule_jump(machine, machine->now.depth, target);
    else
        schedule_part(machine);
}

static void run_jump(struct machine *machine, const struct operation *operation)
{
    schedule_jump(machine, machine->now.depth, operation->numbers[0]);
}

// `numbers` are where false and true lead.
static void run_conditional(struct machine *machine, const struct operation *operation)
{
    const uint32_t *conditions = machine_row(machine, operation->in[0].cell);
    uint32_t taken = 0;
    LANE_EACH(lane, machine)
        taken += conditions[lane] != 0;
    bool is_uniform = !taken || taken == machine->lane_count;
    if (!is_uniform)
        LANE_EACH(lane, machine)
            machine->places[lane_index] =
                schedule_place(machine->now.depth, operation->numbers[conditions[lane] != 0]);
    branch(machine, is_uniform, operation->numbers[taken != 0]);
}

static int compare_cases(const void *first, const void *second)
{
    const struct switch_case *a = first, *b = second;
    return (a->literal > b->literal) - (a->literal < b->literal);
}

// `data` is its sorted cases, and `numbers` are their count and the default.
static void run_switch(struct machine *machine, const struct operation *operation)
{
    uint32_t target = 0;
    uint64_t last = 0;
    bool is_uniform = true;
    LANE_EACH(lane, machine) {
        struct switch_case wanted = {
            .literal = operand_read(machine, operation->in[0], MODULE_UNSIGNED, 0, lane).natural};
        if (!lane_index || wanted.literal != last) {
            const struct switch_case *found = bsearch(
                &wanted, operation->data, operation->numbers[0], sizeof(wanted), compare_cases);
            target = found ? found->target : operation->numbers[1];
            last = wanted.literal;
        }
        machine->places[lane_index] = schedule_place(machine->now.depth, target);
        is_uniform &= machine->places[lane_index] == machine->places[0];
    }
    branch(machine, is_uniform, target);
}

static void run_call(struct machine *machine, const struct operation *operation)
{
    machine->now.calls[machine->now.depth - 1] = machine->instruction;
    schedule_jump(machine, machine->now.depth + 1, operation->numbers[0]);
}

// Whether a bystander can be given a call's result: not if it has its own, or needs an older one.
static bool may_take_result(const struct machine *machine, size_t lane, uint32_t call)
{
    const struct thread *thread = &machine->now.threads[lane];
    uint32_t depth = machine->now.depth;
    bool is_in_call =
        thread->depth == depth || (thread->depth == depth - 1 && thread->instruction == call + 1);
    return thread->has_ended ||
           (!is_in_call && machine->code->steps.items[call].bystanders == BYSTANDERS_ALL);
}

// Copies in[0] to the result of the call.
static void run_give(struct machine *machine, const struct operation *operation)
{
    if (machine->now.depth == 1)
        return;
    uint32_t call = machine->now.calls[machine->now.depth - 2];
    uint32_t to = machine->code->steps.items[call].result_cell, from = operation->in[0].cell;
    if (machine->is_bystanding) {
        LANE_EACH(lane, machine)
            for (uint32_t i = 0; i < operation->count && may_take_result(machine, lane, call); i++)
                machine_row(machine, to + i)[lane] = machine_row(machine, from + i)[lane];
        return;
    }
    composite_copy_rows(machine, machine_row(machine, to), machine_row(machine, from),
                        operation->count);
    if (machine->has_taint)
        composite_copy_rows(machine, machine_taints(machine, to), machine_taints(machine, from),
                            operation->count);
}

static void end_threads(struct machine *machine)
{
    for (uint32_t i = 0; i < machine->lane_count; i++)
        machine->places[i] = SCHEDULE_END;
    schedule_part(machine);
}

static void run_return(struct machine *machine, const struct operation *operation)
{
    (void)operation;
    uint32_t depth = machine->now.depth;
    if (depth > 1) {
        schedule_jump(machine, depth - 1, machine->now.calls[depth - 2] + 1);
        return;
    }
    if (machine->module->stage != SpvExecutionModelGeometry)
        findings_check_outputs(machine);
    end_threads(machine);
}

static void run_kill(struct machine *machine, const struct operation *operation)
{
    (void)operation;
    LANE_EACH(lane, machine)
        machine->now.threads[lane].is_discarded = true;
    end_threads(machine);
}

static bool is_quad_of_use(const struct machine *machine, size_t lane)
{
    for (size_t i = lane & ~3u; i <= (lane | 3) && i < machine->group.threads; i++)
        if (!machine->now.threads[i].is_helper && !machine->now.threads[i].has_ended)
            return true;
    return false;
}

static void run_demote(struct machine *machine, const struct operation *operation)
{
    (void)operation;
    LANE_EACH(lane, machine) {
        machine->now.threads[lane].is_discarded = true;
        built_ins_make_helper(machine, lane);
    }
    LANE_EACH(lane, machine)
        machine->places[lane_index] = is_quad_of_use(machine, lane)
                                          ? schedule_place(machine->now.depth, machine->now.next)
                                          : SCHEDULE_END;
    schedule_part(machine);
}

static void run_unreachable(struct machine *machine, const struct operation *operation)
{
    (void)operation;
    error_set(&machine->failure, ERROR_BAD_SHADER,
              "A thread reached an OpUnreachable, after which anything may happen on a GPU.");
}

static void report_divergent_barrier(struct machine *machine)
{
    uint32_t absent = 0;
    while (absent < machine->lane_count && machine->lanes[absent] == absent)
        absent++;
    const struct thread *thread = &machine->now.threads[absent];
    struct finding_place other = findings_place(machine, absent);
    other.instruction = thread->instruction;
    struct finding *finding = findings_add(machine, FINDING_DIVERGENT_BARRIER,
                                           findings_place(machine, machine->lanes[0]), &other);
    if (finding)
        findings_describe(finding, "only %u of the group's %u threads reach this barrier; %s",
                          machine->lane_count, machine->group.threads,
                          thread->has_ended ? "another has already returned"
                                            : "another has branched around it");
}

// In lockstep, all that will reach a barrier are already at it. numbers[0] says if it is the
// group's.
static void run_barrier(struct machine *machine, const struct operation *operation)
{
    bool is_of_group = operation->numbers[0];
    if (machine_looks_for(machine, FINDING_RACE))
        races_pass_barrier(machine, is_of_group);
    if (is_of_group && machine->lane_count < machine->group.threads &&
        machine_looks_for(machine, FINDING_DIVERGENT_BARRIER))
        report_divergent_barrier(machine);
}

static uint32_t find_target(struct decoder *decoder, uint32_t index)
{
    return blocks_find(decoder, decoder_literal(decoder, index))->first;
}

// Ends a block. It gives each phi that follows its value, whichever way a thread will go.
static void emit_branch(struct decoder *decoder, struct operation operation)
{
    for (const struct incoming *each = decoder->block->incoming; each; each = each->next) {
        struct value value = decoder_value(decoder, each->value);
        struct spirv_instruction phi = spirv_definition(&decoder->module->spirv, each->phi);
        decoder_require_fit(decoder,
                            decoder_type(decoder, spirv_word(phi, 1))->cells == value.type->cells);
        composite_move(decoder, map_number_of(map_get(&decoder->stagings, each->phi)), value.cell,
                       value.type->cells);
    }
    decoder->step.bystanders = BYSTANDERS_ENDED;
    decoder->step.is_jump = true;
    decoder_emit(decoder, operation);
}

static void lower_branch(struct decoder *decoder)
{
    emit_branch(decoder, (struct operation){run_jump, .numbers = {find_target(decoder, 0)}});
}

static void lower_conditional(struct decoder *decoder)
{
    emit_branch(decoder,
                (struct operation){run_conditional, taint_use, 1,
                                   .in = {instruction_numbers(decoder, 0, 1)},
                                   .numbers = {find_target(decoder, 2), find_target(decoder, 1)}});
}

static void lower_switch(struct decoder *decoder)
{
    struct operand selector = instruction_numbers(decoder, 0, 1);
    uint32_t size = blocks_literal_size(decoder, decoder->instruction);
    uint32_t otherwise = find_target(decoder, 1);
    uint32_t count = (decoder_operand_count(decoder) - 2) / (size + 1);
    struct switch_case *cases = arena_allocate(&decoder->code->arena, count * sizeof(*cases));
    for (uint32_t i = 0, at = 2; i < count; i++, at += size + 1) {
        uint64_t high = size == 2 ? decoder_literal(decoder, at + 1) : 0;
        cases[i].literal =
            (high << 32 | decoder_literal(decoder, at)) & UINT64_MAX >> (64 - selector.bits);
        cases[i].target = find_target(decoder, at + size);
    }
    qsort(cases, count, sizeof(*cases), compare_cases);
    emit_branch(decoder, (struct operation){run_switch, taint_use, 1, .in = {selector},
                                            .numbers = {count, otherwise}, .data = cases});
}

static uint32_t returned_cells(struct decoder *decoder, const struct module_function *function)
{
    return decoder_type(decoder, decoder->module->spirv.words[function->word + 1])->cells;
}

static void lower_call(struct decoder *decoder)
{
    const struct module_function *callee = functions_find(decoder, decoder_literal(decoder, 0));
    decoder_require_fit(decoder,
                        decoder_operand_count(decoder) == 1 + callee->parameter_count &&
                            decoder->result.type->cells == returned_cells(decoder, callee));
    for (uint32_t i = 0; i < callee->parameter_count; i++) {
        struct value argument = decoder_operand(decoder, 1 + i);
        struct value parameter = decoder_value(decoder, callee->parameters[i]);
        decoder_require_fit(decoder, argument.type->cells == parameter.type->cells);
        composite_move(decoder, parameter.cell, argument.cell, argument.type->cells);
    }
    decoder->step.is_jump = true;
    decoder_emit(decoder, (struct operation){run_call, .numbers = {callee->first}});
}

static void lower_return(struct decoder *decoder)
{
    if (decoder->instruction.opcode == SpvOpReturnValue) {
        struct value value = decoder_operand(decoder, 0);
        decoder_require_fit(decoder,
                            value.type->cells == returned_cells(decoder, decoder->function));
        decoder_emit(decoder, (struct operation){run_give, .count = value.type->cells,
                                                 .in = {operand_cells(value.cell)}});
        decoder->step.bystanders = BYSTANDERS_ALL;
    }
    decoder->step.is_jump = true;
    decoder_emit(decoder, (struct operation){.run = run_return});
}

static void lower_discard(struct decoder *decoder)
{
    bool demotes = decoder->instruction.opcode == SpvOpDemoteToHelperInvocation;
    decoder_emit(decoder, (struct operation){.run = demotes ? run_demote : run_kill});
}

static void lower_unreachable(struct decoder *decoder)
{
    decoder_emit(decoder, (struct operation){.run = run_unreachable});
}

static void lower_barrier(struct decoder *decoder)
{
    SpvExecutionModel stage = decoder->module->stage;
    bool is_of_group =
        decoder_integer(decoder, decoder_source(decoder, 0)) != SpvScopeSubgroup &&
        (stage == SpvExecutionModelGLCompute || stage == SpvExecutionModelTessellationControl);
    decoder_emit(decoder, (struct operation){run_barrier, .numbers = {is_of_group}});
}

// Memory is always up to date here, and fragments run in the order in which they are given.
static void lower_ordering(struct decoder *decoder)
{
    if (decoder->instruction.opcode == SpvOpMemoryBarrier)
        decoder->code->has_memory_barrier = true;
    else
        decoder->code->has_interlock = true;
}

#define ROW(name, lower)                                            \
    {                                                               \
        SpvOp##name, lower, MODULE_COST_CONTROL, LOWERING_EFFECT, 0 \
    }

const struct lowering flow_lowerings[] = {
    ROW(Branch, lower_branch),
    ROW(BranchConditional, lower_conditional),
    ROW(Switch, lower_switch),
    {SpvOpFunctionCall, lower_call, MODULE_COST_CONTROL, LOWERING_READ, 0},
    ROW(Return, lower_return),
    ROW(ReturnValue, lower_return),
    ROW(Kill, lower_discard),
    ROW(TerminateInvocation, lower_discard),
    ROW(DemoteToHelperInvocation, lower_discard),
    ROW(Unreachable, lower_unreachable),
    ROW(ControlBarrier, lower_barrier),
    ROW(MemoryBarrier, lower_ordering),
    ROW(BeginInvocationInterlockEXT, lower_ordering),
    ROW(EndInvocationInterlockEXT, lower_ordering),
    {0},
};
