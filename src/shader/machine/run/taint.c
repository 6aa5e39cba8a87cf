// To copy or compute with an uninitialised value does no harm, and compilers make code that does.
// So such values are followed, and reported only where they decide something.
#include "shader/machine/path.h"
#include "shader/machine/run/state.h"

static uint32_t taint_of(const struct machine *machine, struct operand operand, uint32_t index,
                         size_t lane)
{
    return machine_taints(machine, operand.cell + (size_t)index * operand.step)[lane];
}

static void set_taint(struct machine *machine, struct operand result, uint32_t index, size_t lane,
                      uint32_t taint)
{
    uint32_t *first = machine_taints(machine, result.cell + (size_t)index * result.step) + lane;
    first[0] = first[result.bits == 64 ? machine->stride : 0] = taint;
}

// An operand that is absent has cell 0, which is never tainted.
static uint32_t any_taint(const struct machine *machine, const struct operation *operation,
                          uint32_t index, size_t lane)
{
    uint32_t taint = 0;
    for (size_t i = 0; i < ARRAY_COUNT(operation->in) && !taint && operation->in[i].bits; i++)
        taint = taint_of(machine, operation->in[i], index, lane);
    return taint;
}

void taint_spread(struct machine *machine, const struct operation *operation)
{
    size_t high = operation->result.bits == 64 ? machine->stride : 0;
    for (uint32_t i = 0; i < operation->count; i++) {
        const uint32_t *in[4];
        for (size_t k = 0; k < 4; k++)
            in[k] = machine_taints(machine, operation->in[k].cell + i * operation->in[k].step);
        uint32_t *out =
            machine_taints(machine, operation->result.cell + i * operation->result.step);
        LANE_EACH(lane, machine) {
            uint32_t first = MAXIMUM(in[0][lane], in[1][lane]);
            uint32_t second = MAXIMUM(in[2][lane], in[3][lane]);
            out[lane] = out[lane + high] = MAXIMUM(first, second);
        }
    }
}

static bool is_defined_as(const struct machine *machine, struct operand operand, uint32_t index,
                          size_t lane, uint64_t bits)
{
    return !taint_of(machine, operand, index, lane) &&
           operand_read(machine, operand, MODULE_UNSIGNED, index, lane).natural == bits;
}

static void spread_unless(struct machine *machine, const struct operation *operation, uint64_t bits)
{
    for (uint32_t i = 0; i < operation->count; i++) {
        LANE_EACH(lane, machine) {
            uint32_t taint = any_taint(machine, operation, i, lane);
            // A third operand is added to the product of the first two.
            if (taint && (is_defined_as(machine, operation->in[0], i, lane, bits) ||
                          is_defined_as(machine, operation->in[1], i, lane, bits)))
                taint = taint_of(machine, operation->in[2], i, lane);
            set_taint(machine, operation->result, i, lane, taint);
        }
    }
}

void taint_spread_unless_zero(struct machine *machine, const struct operation *operation)
{
    spread_unless(machine, operation, 0);
}

void taint_spread_unless_one(struct machine *machine, const struct operation *operation)
{
    spread_unless(machine, operation, 1);
}

void taint_spread_choice(struct machine *machine, const struct operation *operation)
{
    const struct operand *in = operation->in;
    for (uint32_t i = 0; i < operation->count; i++) {
        LANE_EACH(lane, machine) {
            uint32_t taint = taint_of(machine, in[0], i, lane);
            if (!taint)
                taint =
                    taint_of(machine, in[operand_row(machine, in[0], i)[lane] ? 1 : 2], i, lane);
            set_taint(machine, operation->result, i, lane, taint);
        }
    }
}

void taint_spread_mix(struct machine *machine, const struct operation *operation)
{
    const struct operand *in = operation->in;
    for (uint32_t i = 0; i < operation->count; i++) {
        LANE_EACH(lane, machine) {
            uint32_t taint = any_taint(machine, operation, i, lane);
            if (taint && !taint_of(machine, in[2], i, lane)) {
                double weight = operand_read(machine, in[2], MODULE_FLOAT, i, lane).real;
                if (weight == 0 || weight == 1)
                    taint = taint_of(machine, in[weight == 1], i, lane);
            }
            set_taint(machine, operation->result, i, lane, taint);
        }
    }
}

static uint32_t first_taint(const struct machine *machine, struct operand operand, uint32_t count,
                            size_t lane)
{
    uint32_t taint = 0;
    for (uint32_t i = 0; i < count && !taint; i++)
        taint = taint_of(machine, operand, i, lane);
    return taint;
}

void taint_spread_whole(struct machine *machine, const struct operation *operation)
{
    LANE_EACH(lane, machine) {
        uint32_t taint = first_taint(machine, operation->in[0], operation->numbers[0], lane);
        for (uint32_t i = 0; i < operation->count; i++)
            set_taint(machine, operation->result, i, lane, taint);
    }
}

static const char *describe_use(SpvOp opcode)
{
    if (opcode == SpvOpBranchConditional || opcode == SpvOpSwitch)
        return "decides a branch";
    if (opcode == SpvOpStore || opcode == SpvOpCopyMemory || opcode == SpvOpExtInst)
        return "is written to a buffer";
    if (opcode == SpvOpImageTexelPointer ||
        (opcode >= SpvOpImageSampleImplicitLod && opcode <= SpvOpImageQueryLod))
        return "is a coordinate in a texture or an image";
    if (opcode == SpvOpGroupNonUniformBallot || opcode == SpvOpSubgroupBallotKHR)
        return "is a vote in a ballot";
    if (opcode >= SpvOpAtomicLoad)
        return "goes into an atomic operation";
    return "is an index";
}

void taint_use(struct machine *machine, const struct operation *operation)
{
    if (!machine_looks_for(machine, FINDING_UNINITIALIZED))
        return;
    const char *use = describe_use(machine->module->instructions[machine->instruction].opcode);
    LANE_EACH(lane, machine) {
        uint32_t taint = first_taint(machine, operation->in[0], operation->count, lane);
        if (taint)
            taint_report(machine, lane, taint, use);
    }
}

void taint_report(struct machine *machine, size_t lane, uint32_t taint, const char *use)
{
    const struct module *module = machine->module;
    if (!machine_looks_for(machine, FINDING_UNINITIALIZED) ||
        machine->now.threads[lane].is_helper || taint > module->instruction_count)
        return;
    struct finding_place used = findings_place(machine, lane), read = used;
    read.instruction = taint - 1;
    struct finding *finding = findings_add(machine, FINDING_UNINITIALIZED, read, &used);
    if (!finding)
        return;
    const struct module_variable *variable = machine->code->steps.items[taint - 1].variable;
    // glslang passes every argument through a variable of this name.
    if (variable && strcmp(variable->name, "param"))
        findings_describe(finding, "'%.80s' is read before it is written, and the value %s",
                          path_of_variable(variable).text, use);
    else
        findings_describe(finding, "a parameter is read before it is written, and the value %s",
                          use);
}
