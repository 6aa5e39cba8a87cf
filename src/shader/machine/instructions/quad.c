// What a fragment learns from its neighbours and from the rasteriser.
#include <spirv/unified1/GLSL.std.450.h>

#include "shader/machine/instructions/instructions.h"

enum {
    ACROSS = 1, // each is also the bit of the lane that changes that way
    DOWN = 2,
    FINE = 4,
    COARSE = 8,
};

bool quad_exists(struct decoder *decoder)
{
    return decoder->code->has_derivatives = decoder->has_quads;
}

static double difference(const struct machine *machine, struct operand operand, uint32_t index,
                         size_t lane, size_t way)
{
    return operand_read(machine, operand, MODULE_FLOAT, index, lane | way).real -
           operand_read(machine, operand, MODULE_FLOAT, index, lane & ~way).real;
}

static void run_derivative(struct machine *machine, const struct operation *operation)
{
    uint32_t form = operation->numbers[0], ways = form & (ACROSS | DOWN);
    bool is_coarse = form & COARSE || (!(form & FINE) && machine->options.has_coarse_derivatives);
    for (uint32_t i = 0; i < operation->count; i++) {
        LANE_EACH(lane, machine) {
            size_t from = is_coarse ? machine_quad_origin(machine, lane) : lane;
            union number result;
            if (ways == (ACROSS | DOWN))
                result.real = fabs(difference(machine, operation->in[0], i, from, ACROSS)) +
                              fabs(difference(machine, operation->in[0], i, from, DOWN));
            else
                result.real = difference(machine, operation->in[0], i, from, ways);
            operand_write(machine, operation->result, MODULE_FLOAT, i, lane, result);
        }
    }
}

static void lower_derivative(struct decoder *decoder)
{
    uint32_t count = instruction_count(decoder, decoder->result);
    if (!quad_exists(decoder)) {
        decoder_require(decoder, decoder->module->stage == SpvExecutionModelGLCompute,
                        "is in a stage that has no derivatives");
        decoder_lack(decoder, "derivatives over 2x2 squares of a workgroup");
        return;
    }
    decoder_emit(decoder, (struct operation){run_derivative, taint_spread, count,
                                             instruction_result(decoder, count),
                                             .in = {instruction_numbers(decoder, 0, count)},
                                             .numbers = {decoder->lowering->argument}});
}

// in[0] is the sample or the offset, and in[1] the pointer.
static void run_interpolate(struct machine *machine, const struct operation *operation)
{
    const struct machine_host *host = &machine->options.host;
    if (!host->interpolate) {
        error_set(&machine->failure, ERROR_UNSUPPORTED,
                  "The shader interpreter lacks interpolateAt functions for this draw.");
        return;
    }
    LANE_EACH(lane, machine) {
        uint32_t cells[8] = {0};
        struct error error;
        struct machine_interpolation request = {lane, .count = operation->count,
                                                .where = operation->numbers[0]};
        request.variable = pointer_follow(machine, MODULE_THREAD, operation->in[1].cell,
                                          request.count, lane, &request.cell);
        if (request.where == MACHINE_AT_SAMPLE)
            request.sample = machine_row(machine, operation->in[0].cell)[lane];
        for (uint32_t i = 0; request.where == MACHINE_AT_OFFSET && i < 2; i++)
            request.offset[i] = operand_read(machine, operation->in[0], MODULE_FLOAT, i, lane).real;
        if (request.variable) {
            machine_read(machine, lane, request.variable, request.cell, request.count, cells);
            error.code = ERROR_NONE;
            if (request.variable->storage == SpvStorageClassInput &&
                !machine_accept(machine, host->interpolate(host->context, &request, cells, &error),
                                &error))
                return;
        }
        for (uint32_t i = 0; i < request.count; i++)
            machine_row(machine, operation->result.cell + i)[lane] = cells[i];
    }
}

static void lower_interpolate(struct decoder *decoder)
{
    uint32_t where = decoder->lowering->argument;
    struct value pointer = pointer_operand(decoder, 0, false);
    const struct module_type *type = decoder->result.type;
    decoder_require_fit(decoder, !code_is_address(pointer.type) && type->bits &&
                                     type->kind != MODULE_MATRIX &&
                                     type->cells == pointer.type->element->cells);
    struct operation operation = {run_interpolate, .count = type->cells,
                                  .result = operand_cells(decoder->result.cell),
                                  .in[1] = operand_cells(pointer.cell), .numbers = {where}};
    if (where != MACHINE_AT_CENTROID)
        operation.in[0] = instruction_numbers(decoder, 1, where == MACHINE_AT_OFFSET ? 2 : 1);
    decoder_emit(decoder, operation);
}

static void run_is_helper(struct machine *machine, const struct operation *operation)
{
    LANE_EACH(lane, machine)
        machine_row(machine, operation->result.cell)[lane] = machine->now.threads[lane].is_helper;
}

static void lower_is_helper(struct decoder *decoder)
{
    decoder_emit(decoder,
                 (struct operation){run_is_helper, .result = instruction_result(decoder, 1)});
}

#define ROW(key, lower, argument)                            \
    {                                                        \
        key, lower, MODULE_COST_ALU, LOWERING_READ, argument \
    }

const struct lowering quad_lowerings[] = {
    ROW(SpvOpDPdx, lower_derivative, ACROSS),
    ROW(SpvOpDPdy, lower_derivative, DOWN),
    ROW(SpvOpFwidth, lower_derivative, ACROSS | DOWN),
    ROW(SpvOpDPdxFine, lower_derivative, ACROSS | FINE),
    ROW(SpvOpDPdyFine, lower_derivative, DOWN | FINE),
    ROW(SpvOpFwidthFine, lower_derivative, ACROSS | DOWN | FINE),
    ROW(SpvOpDPdxCoarse, lower_derivative, ACROSS | COARSE),
    ROW(SpvOpDPdyCoarse, lower_derivative, DOWN | COARSE),
    ROW(SpvOpFwidthCoarse, lower_derivative, ACROSS | DOWN | COARSE),
    ROW(KEY_GLSL(GLSLstd450InterpolateAtCentroid), lower_interpolate, MACHINE_AT_CENTROID),
    ROW(KEY_GLSL(GLSLstd450InterpolateAtSample), lower_interpolate, MACHINE_AT_SAMPLE),
    ROW(KEY_GLSL(GLSLstd450InterpolateAtOffset), lower_interpolate, MACHINE_AT_OFFSET),
    ROW(SpvOpIsHelperInvocationEXT, lower_is_helper, 0),
    {0},
};
