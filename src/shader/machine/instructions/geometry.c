// What a geometry shader emits. numbers[0] is the stream.
#include "shader/machine/instructions/instructions.h"

enum {
    STREAM_COUNT = 8,
    EMITTED_CELL_LIMIT = 1 << 25,
};

// True if it is new. After going back, the same emissions are made again, and are already there.
static bool add(struct machine *machine, struct machine_emission emission)
{
    struct emitted *emitted = &machine->emitted;
    if (machine->now.emission_count++ < emitted->emissions.count)
        return false;
    VECTOR_PUSH(&emitted->emissions, emission);
    VECTOR_PUSH(&emitted->starts, emitted->cells.count);
    return true;
}

static void keep_outputs(struct machine *machine, size_t lane)
{
    struct emitted *emitted = &machine->emitted;
    for (uint32_t i = 0; i < machine->code->global_count; i++) {
        const struct module_variable *variable = &machine->module->variables[i];
        if (variable->storage != SpvStorageClassOutput)
            continue;
        struct span span = machine_span(machine, variable, lane, 0);
        for (uint32_t k = 0; k < variable->type->cells; k++, span.first += span.stride) {
            VECTOR_PUSH(&emitted->cells, machine->cells[span.first]);
            if (machine->taints)
                VECTOR_PUSH(&emitted->taints, machine->taints[span.first]);
        }
    }
}

static void run_emit(struct machine *machine, const struct operation *operation)
{
    struct emitted *emitted = &machine->emitted;
    uint64_t more = (uint64_t)machine->lane_count * (machine->code->output_cells + 1);
    if (machine->is_fresh &&
        emitted->cells.count + emitted->emissions.count + more > EMITTED_CELL_LIMIT) {
        error_set(&machine->failure, ERROR_LIMIT,
                  "The shader emits more than %d MB at once, which is the interpreter's limit.",
                  EMITTED_CELL_LIMIT * 4 >> 20);
        return;
    }
    findings_check_outputs(machine);
    LANE_EACH(lane, machine) {
        struct thread *thread = &machine->now.threads[lane];
        if (thread->emitted == emitted->limit) {
            struct finding *finding = findings_add_here(machine, FINDING_OUT_OF_BOUNDS, lane);
            if (finding)
                findings_describe(finding,
                                  "a thread emits more vertices than its max_vertices of %u",
                                  emitted->limit);
            continue;
        }
        thread->emitted++;
        thread->open_streams |= 1 << operation->numbers[0];
        if (add(machine, (struct machine_emission){lane, operation->numbers[0], false}))
            keep_outputs(machine, lane);
    }
}

static void run_end(struct machine *machine, const struct operation *operation)
{
    uint32_t stream = operation->numbers[0];
    LANE_EACH(lane, machine) {
        struct thread *thread = &machine->now.threads[lane];
        if (thread->open_streams >> stream & 1)
            add(machine, (struct machine_emission){lane, stream, true});
        thread->open_streams &= ~(1 << stream);
    }
}

static void lower_emission(struct decoder *decoder)
{
    uint64_t stream =
        decoder_operand_count(decoder) ? decoder_integer(decoder, decoder_source(decoder, 0)) : 0;
    decoder_require(decoder, decoder->module->stage == SpvExecutionModelGeometry,
                    "is not in a geometry shader");
    decoder_require(decoder, stream < STREAM_COUNT, "names a stream that there is not");
    decoder_emit(decoder,
                 (struct operation){decoder->lowering->argument ? run_end : run_emit,
                                    .count = decoder->code->output_cells, .numbers = {stream}});
}

const struct lowering geometry_lowerings[] = {
    {SpvOpEmitVertex, lower_emission, MODULE_COST_CONTROL, LOWERING_EFFECT, false},
    {SpvOpEmitStreamVertex, lower_emission, MODULE_COST_CONTROL, LOWERING_EFFECT, false},
    {SpvOpEndPrimitive, lower_emission, MODULE_COST_CONTROL, LOWERING_EFFECT, true},
    {SpvOpEndStreamPrimitive, lower_emission, MODULE_COST_CONTROL, LOWERING_EFFECT, true},
    {0},
};
