// Feeds a tessellation evaluation shader.
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "analysis/shading/intake.h"
#include "analysis/shading/tessellation.h"
#include "analysis/shading/tessellator.h"

struct evaluation {
    struct shading_run *control; // NULL if there is none, and the patches then come from the intake
    struct intake intake;
    size_t patch;
    struct tessellation tessellation;
    domain_points points; // of the present patch
    size_t first, end;    // those of the present group
};

// Either shader may have it.
static SpvExecutionMode find_mode(const struct shading_run *run, const SpvExecutionMode modes[3])
{
    const struct shading_run *control = ((const struct evaluation *)run->state)->control;
    for (size_t i = 1; i < 3; i++)
        if (module_has_mode(run->module, modes[i], NULL) ||
            (control && module_has_mode(control->module, modes[i], NULL)))
            return modes[i];
    return modes[0];
}

static bool start(struct shading_run *run, struct error *error)
{
    struct evaluation *evaluation = run->state;
    if (!evaluation->control && run->description.facts.stages >> EDIT_STAGE_TESS_CONTROL & 1 &&
        !(evaluation->control = run_open_beside(run, EDIT_STAGE_TESS_CONTROL, error)))
        return false;
    if (evaluation->control)
        evaluation->control->jitter = run->jitter;
    evaluation->tessellation.domain =
        find_mode(run, (SpvExecutionMode[]){SpvExecutionModeTriangles, SpvExecutionModeQuads,
                                            SpvExecutionModeIsolines});
    evaluation->tessellation.spacing =
        find_mode(run, (SpvExecutionMode[]){SpvExecutionModeSpacingEqual,
                                            SpvExecutionModeSpacingFractionalOdd,
                                            SpvExecutionModeSpacingFractionalEven});
    evaluation->points.count = evaluation->end = 0;
    return run_start(run, RUN_BATCH, error);
}

static float *level_of(struct tessellation *tessellation, const struct module_leaf *leaf)
{
    return leaf->built_in == SpvBuiltInTessLevelOuter && leaf->element < 4
               ? &tessellation->outer[leaf->element]
           : leaf->built_in == SpvBuiltInTessLevelInner && leaf->element < 2
               ? &tessellation->inner[leaf->element]
               : NULL;
}

static const struct port *find_source(const struct shading_run *control, const struct port *input)
{
    VECTOR_EACH(output, &control->outputs)
        if (ports_meet(output, input))
            return output;
    return NULL;
}

static void read_output(const struct shading_run *control, const struct port *port, uint32_t vertex,
                        uint32_t cells[PORT_CELL_LIMIT])
{
    memset(cells, 0, PORT_CELL_LIMIT * sizeof(*cells));
    (void)machine_read(control->machine, 0, port->leaf.variable, port_cell(port, vertex),
                       port->leaf.type->cells, cells);
}

static void write_from_control(struct shading_run *run, const struct shading_run *control)
{
    uint32_t vertices = machine_thread_count(control->machine), cells[PORT_CELL_LIMIT];
    VECTOR_EACH(port, &run->inputs) {
        const struct port *source = find_source(control, port);
        uint32_t count = MINIMUM(vertices, port->leaf.variable->vertex_count ?: 1);
        for (uint32_t i = 0; source && i < count; i++) {
            read_output(control, source, i, cells);
            port_write(port, run->machine, MACHINE_EVERY_THREAD, i, cells);
        }
        if (port->leaf.built_in == SpvBuiltInPatchVertices)
            port_write_number(port, run->machine, MACHINE_EVERY_THREAD, vertices);
        if (port->leaf.built_in == SpvBuiltInPrimitiveId)
            port_write_number(port, run->machine, MACHINE_EVERY_THREAD, control_patch_id(control));
    }
}

// The control shader's group has begun, or the patch is known.
static bool divide(struct shading_run *run, struct error *error)
{
    struct evaluation *evaluation = run->state;
    struct tessellation *tessellation = &evaluation->tessellation;
    const struct shading_run *control = evaluation->control;
    const struct shading_facts *facts = &run->description.facts;
    if (control && machine_run(control->machine, NULL, error) != MACHINE_FINISHED) {
        struct error cause = *error;
        return FAIL(error, cause.code, "The tessellation control shader did not finish. %s",
                    cause.message);
    }
    for (size_t i = 0; i < 4; i++) {
        tessellation->outer[i] = control ? 0 : facts->outer_levels[i];
        tessellation->inner[i / 2] = control ? 0 : facts->inner_levels[i / 2];
    }
    for (size_t i = 0; control && i < control->outputs.count; i++) {
        const struct port *port = &control->outputs.items[i];
        float *level = level_of(tessellation, &port->leaf);
        uint32_t cells[PORT_CELL_LIMIT];
        if (!level)
            continue;
        read_output(control, port, 0, cells);
        *level = (float)module_number(port->leaf.type, cells, 0);
    }
    tessellator_divide(tessellation, &evaluation->points);
    evaluation->end = 0;
    return true;
}

static void begin(struct shading_run *run, size_t first)
{
    struct evaluation *evaluation = run->state;
    evaluation->first = first;
    evaluation->end = MINIMUM(first + RUN_BATCH, evaluation->points.count);
    run_begin(run, (uint32_t)(evaluation->end - first));
    if (evaluation->control)
        write_from_control(run, evaluation->control);
    else
        intake_write(&evaluation->intake, run, evaluation->patch, MACHINE_EVERY_THREAD);
    VECTOR_EACH(port, &run->inputs) {
        const float *level = level_of(&evaluation->tessellation, &port->leaf);
        if (level)
            port_write_number(port, run->machine, MACHINE_EVERY_THREAD, *level);
        for (size_t i = first; port->leaf.built_in == SpvBuiltInTessCoord && i < evaluation->end;
             i++)
            port_write_numbers(port, run->machine, (uint32_t)(i - first),
                               evaluation->points.items[i].coordinates, 3);
    }
}

static bool choose(struct shading_run *run, const struct shading_subject *subject, uint32_t *thread,
                   struct error *error)
{
    struct evaluation *evaluation = run->state;
    struct shading_subject patch = *subject;
    patch.vertex = 0;
    if (!start(run, error) ||
        !(evaluation->control
              ? shading_choose(evaluation->control, &patch, thread, error)
              : intake_choose(&evaluation->intake, run, &patch, &evaluation->patch, error)) ||
        !divide(run, error))
        return false;
    uint64_t number = subject_index(subject->primitive);
    if (!evaluation->points.count)
        return FAIL(error, ERROR_OUT_OF_RANGE,
                    "Patch %" PRIu64 " of event %" PRIu64 " is dropped, since one of its outer "
                    "levels is not above 0.",
                    number, run->event);
    if (subject->vertex >= evaluation->points.count)
        return FAIL(error, ERROR_OUT_OF_RANGE,
                    "Patch %" PRIu64 " of event %" PRIu64 " has no vertex %" PRIu64
                    ". Choose one from 0 to %zu.",
                    number, run->event, subject->vertex, evaluation->points.count - 1);
    *thread = subject->vertex % RUN_BATCH;
    begin(run, subject->vertex - *thread);
    return true;
}

static bool plan(struct shading_run *run, const struct shading_sample *sample, double points_each,
                 struct shading_extent *extent, struct error *error)
{
    struct evaluation *evaluation = run->state;
    *extent = (struct shading_extent){.scale = 1};
    if (!evaluation->control)
        return intake_sweep(&evaluation->intake, run, sample, points_each, extent, error);
    struct shading_run *control = evaluation->control;
    if (!shading_sweep(control, &(struct shading_sample){0}, extent, error))
        return false;
    run_plan(control, sample, control->picker.total, points_each, extent);
    return true;
}

static bool next_patch(struct shading_run *run, bool *has_ended, struct error *error)
{
    struct evaluation *evaluation = run->state;
    uint64_t patch = 0;
    if (!evaluation->control)
        *has_ended = !run_pick(run, &patch);
    else if (!shading_next(evaluation->control, has_ended, error))
        return false;
    evaluation->patch = patch;
    return *has_ended || divide(run, error);
}

// How many points a patch has is known only by running the control shader, so a few are tried.
static bool sweep(struct shading_run *run, const struct shading_sample *sample,
                  struct shading_extent *extent, struct error *error)
{
    struct evaluation *evaluation = run->state;
    double points = 0, patches = 0;
    bool has_ended = false;
    bool worked = start(run, error) &&
                  plan(run, &(struct shading_sample){16, .seed = sample->seed}, 1, extent, error);
    while (worked && (worked = next_patch(run, &has_ended, error)) && !has_ended) {
        points += (double)evaluation->points.count;
        patches++;
    }
    evaluation->points.count = evaluation->end = 0;
    return worked && plan(run, sample, points / fmax(patches, 1), extent, error);
}

static bool next(struct shading_run *run, bool *has_ended, struct error *error)
{
    struct evaluation *evaluation = run->state;
    while (evaluation->end == evaluation->points.count) {
        if (!next_patch(run, has_ended, error))
            return false;
        if (*has_ended)
            return true;
    }
    begin(run, evaluation->end);
    return true;
}

static void describe(const struct shading_run *run, uint32_t thread,
                     struct shading_subject *subject)
{
    const struct evaluation *evaluation = run->state;
    if (evaluation->control)
        *subject = shading_subject_of(evaluation->control, 0);
    else
        intake_describe(&evaluation->intake, run, evaluation->patch, subject);
    subject->vertex = evaluation->first + thread;
}

// The driver does not say which patch or point a vertex is from.
static uint64_t nearest_row(const struct judge *judge, const output_numbers *numbers, uint64_t rows,
                            uint64_t start)
{
    uint64_t best = 0;
    double least = INFINITY;
    for (uint64_t i = 0; least > 0 && i < rows; i++) {
        uint64_t row = (start + i) % rows;
        double distance = judge_distance(judge, numbers->items, numbers->count, row, least);
        best = distance < least ? row : best;
        least = fmin(distance, least);
    }
    return best;
}

static bool compare_threads(struct shading_run *run, struct judge *judge, uint32_t first,
                            uint32_t end, struct error *error)
{
    struct mesh_question question = {.event = run->event,
                                     .instance = (uint64_t)shading_subject_of(run, 0).instance,
                                     .stage = EDIT_STAGE_TESS_EVALUATION};
    const struct mesh *mesh = cache_mesh(run->shading, &question, error);
    if (!mesh)
        return false;
    const struct mesh_table *table = &mesh->sides[MESH_OUTPUTS];
    output_numbers numbers = {0};
    uint64_t row = 0;
    ports_connect(&run->outputs, table);
    for (uint32_t thread = first; table->vertices && thread < end; thread++) {
        char prefix[48] = "";
        if (end - first > 1)
            (void)snprintf(prefix, sizeof(prefix), "evaluated vertex %u: ", thread);
        numbers.count = 0;
        judge_read_vertex(run, thread, NULL, &numbers);
        row = nearest_row(judge, &numbers, table->vertices, row - MINIMUM(row, RUN_BATCH));
        judge_vertex(judge, numbers.items, numbers.count, row, prefix);
    }
    VECTOR_RELEASE(&numbers);
    cache_give_back(run->shading, mesh);
    return true;
}

bool evaluation_compare_group(struct shading_run *run, struct judge *judge, struct error *error)
{
    judge_name_compared(judge, "what the evaluation shader makes of the patch");
    return compare_threads(run, judge, 0, machine_thread_count(run->machine), error);
}

static bool compare(struct shading_run *run, struct judge *judge, struct error *error)
{
    judge_name_compared(judge, "the vertex's outputs, against the nearest of the driver's");
    return compare_threads(run, judge, run->chosen_thread, run->chosen_thread + 1, error);
}

static void release(struct shading_run *run)
{
    struct evaluation *evaluation = run->state;
    shading_close(evaluation->control);
    intake_release(&evaluation->intake);
    VECTOR_RELEASE(&evaluation->points);
}

const struct feeder evaluation_feeder = {
    sizeof(struct evaluation), choose, sweep, next, describe, compare, .release = release};
