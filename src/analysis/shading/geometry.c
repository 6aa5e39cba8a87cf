// Feeds a geometry shader.
#include <math.h>
#include <stdio.h>

#include "analysis/shading/intake.h"
#include "analysis/shading/judge.h"

enum {
    INVOCATION_LIMIT = 128
};

struct geometry {
    struct intake intake;
    uint32_t invocations;
    size_t primitives[RUN_BATCH]; // of the present group
};

static bool start(struct shading_run *run, struct error *error)
{
    struct geometry *geometry = run->state;
    module_has_mode(run->module, SpvExecutionModeInvocations, &geometry->invocations);
    geometry->invocations = MAXIMUM(geometry->invocations, 1);
    if (geometry->invocations > INVOCATION_LIMIT)
        return FAIL(error, ERROR_LIMIT, "The geometry shader has over %d invocations.",
                    INVOCATION_LIMIT);
    return run_start(run, MAXIMUM(geometry->invocations, run->is_chosen ? 1 : RUN_BATCH), error);
}

static void begin(struct shading_run *run, uint32_t primitives)
{
    const struct geometry *geometry = run->state;
    run_begin(run, primitives * geometry->invocations);
    for (uint32_t thread = 0; thread < primitives * geometry->invocations; thread++) {
        intake_write(&geometry->intake, run, geometry->primitives[thread / geometry->invocations],
                     thread);
        VECTOR_EACH(port, &run->inputs)
            if (port->leaf.built_in == SpvBuiltInInvocationId)
                port_write_number(port, run->machine, thread, thread % geometry->invocations);
    }
}

static bool choose(struct shading_run *run, const struct shading_subject *subject, uint32_t *thread,
                   struct error *error)
{
    struct geometry *geometry = run->state;
    if (!start(run, error) ||
        !intake_choose(&geometry->intake, run, subject, geometry->primitives, error) ||
        !run_has(run, "invocation", subject->vertex, geometry->invocations, error))
        return false;
    *thread = (uint32_t)subject->vertex;
    begin(run, 1);
    return true;
}

static bool sweep(struct shading_run *run, const struct shading_sample *sample,
                  struct shading_extent *extent, struct error *error)
{
    struct geometry *geometry = run->state;
    return start(run, error) &&
           intake_sweep(&geometry->intake, run, sample, geometry->invocations, extent, error);
}

static bool next(struct shading_run *run, bool *has_ended, struct error *error)
{
    (void)error;
    struct geometry *geometry = run->state;
    uint32_t count = 0;
    for (uint64_t item;
         count < MAXIMUM(RUN_BATCH / geometry->invocations, 1) && run_pick(run, &item);)
        geometry->primitives[count++] = item;
    if (!(*has_ended = !count))
        begin(run, count);
    return true;
}

static void describe(const struct shading_run *run, uint32_t thread,
                     struct shading_subject *subject)
{
    const struct geometry *geometry = run->state;
    intake_describe(&geometry->intake, run, geometry->primitives[thread / geometry->invocations],
                    subject);
    subject->vertex = thread % geometry->invocations;
}

// An emitted vertex's numbers, among all of them.
struct corner {
    size_t first, count;
    uint32_t number; // in the order of emission
};

// The strips of a thread's first stream, cut into primitives as transform feedback cuts them.
struct emitted {
    output_numbers numbers;
    VECTOR(struct corner) corners;
    uint32_t size; // of a primitive
};

static void read_emitted(const struct shading_run *run, struct emitted *emitted)
{
    const struct machine_emission *all;
    struct corner last[3] = {{0}};
    uint32_t length = 0, number = 0;
    emitted->size = module_has_mode(run->module, SpvExecutionModeOutputPoints, NULL)      ? 1
                    : module_has_mode(run->module, SpvExecutionModeOutputLineStrip, NULL) ? 2
                                                                                          : 3;
    for (size_t i = 0, count = machine_emissions(run->machine, &all); i < count; i++) {
        if (all[i].thread != run->chosen_thread || all[i].stream)
            continue;
        length = all[i].is_end ? 0 : length + 1;
        if (!length)
            continue;
        size_t first = emitted->numbers.count;
        judge_read_vertex(run, run->chosen_thread, &i, &emitted->numbers);
        last[0] = last[1];
        last[1] = last[2];
        last[2] = (struct corner){first, emitted->numbers.count - first, number++};
        for (uint32_t k = 3 - emitted->size; length >= emitted->size && k < 3; k++)
            VECTOR_PUSH(&emitted->corners, last[k]);
    }
}

// Drivers differ in how they turn a strip's triangles, so it is the nearest row of the primitive.
static uint64_t match_corner(const struct judge *judge, const struct emitted *emitted, size_t index,
                             uint64_t start, double *distance)
{
    const struct corner *corner = &emitted->corners.items[index];
    uint64_t first = start + index - index % MAXIMUM(emitted->size, 1), best = first;
    *distance = INFINITY;
    for (uint64_t row = first; row < first + emitted->size; row++) {
        double here = judge_distance(judge, emitted->numbers.items + corner->first, corner->count,
                                     row, *distance);
        best = here < *distance ? row : best;
        *distance = fmin(here, *distance);
    }
    return best;
}

// The driver does not say which invocation made a vertex.
static uint64_t find_start(const struct judge *judge, const struct emitted *emitted, uint64_t rows)
{
    uint64_t best = 0;
    double least = INFINITY;
    for (uint64_t start = 0; least > 0 && start + emitted->corners.count <= rows;
         start += emitted->size) {
        double sum = 0, distance;
        for (size_t i = 0; sum < least && i < emitted->corners.count; i++) {
            match_corner(judge, emitted, i, start, &distance);
            sum += distance;
        }
        best = sum < least ? start : best;
        least = fmin(sum, least);
    }
    return best;
}

static void judge_emitted(struct judge *judge, const struct emitted *emitted, uint64_t rows)
{
    judge_name_compared(judge, "the emitted primitives, against the nearest run of the driver's");
    if (emitted->corners.count > rows) {
        judge_note(judge, false, (double)emitted->corners.count, (double)rows,
                   "the number of vertices");
        return;
    }
    uint64_t start = find_start(judge, emitted, rows);
    for (size_t i = 0; i < emitted->corners.count; i++) {
        const struct corner *corner = &emitted->corners.items[i];
        char prefix[32];
        double distance;
        (void)snprintf(prefix, sizeof(prefix), "vertex %u: ", corner->number);
        judge_vertex(judge, emitted->numbers.items + corner->first, corner->count,
                     match_corner(judge, emitted, i, start, &distance), prefix);
    }
}

static bool compare(struct shading_run *run, struct judge *judge, struct error *error)
{
    struct mesh_question question = {
        .event = run->event, .instance = run->mesh_instance, .stage = EDIT_STAGE_GEOMETRY};
    const struct mesh *mesh = cache_mesh(run->shading, &question, error);
    if (!mesh)
        return false;
    struct emitted emitted = {0};
    const struct mesh_table *table = &mesh->sides[MESH_OUTPUTS];
    ports_connect(&run->outputs, table);
    read_emitted(run, &emitted);
    if (emitted.corners.count && run->outputs.count)
        judge_emitted(judge, &emitted, table->vertices);
    else if (!emitted.corners.count && !table->vertices)
        judge_note(judge, true, 0, 0, "the number of vertices");
    else if (!emitted.corners.count)
        bytes_print(&judge->remarks, " It emits no primitive, which cannot be seen among the "
                                     "driver's.");
    VECTOR_RELEASE(&emitted.numbers);
    VECTOR_RELEASE(&emitted.corners);
    cache_give_back(run->shading, mesh);
    return true;
}

static void release(struct shading_run *run)
{
    intake_release(&((struct geometry *)run->state)->intake);
}

const struct feeder geometry_feeder = {
    sizeof(struct geometry), choose, sweep, next, describe, compare, .release = release};
