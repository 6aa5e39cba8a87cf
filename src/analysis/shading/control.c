// Feeds a tessellation control shader.
#include "analysis/shading/intake.h"
#include "analysis/shading/tessellation.h"

struct control {
    struct intake intake;
    uint32_t vertices; // that it puts out
    size_t patch;
};

static bool start(struct shading_run *run, struct error *error)
{
    struct control *control = run->state;
    // SPIR-V may leave their number to the evaluation shader, and the arrays then say it.
    module_has_mode(run->module, SpvExecutionModeOutputVertices, &control->vertices);
    VECTOR_EACH(port, &run->outputs)
        control->vertices = control->vertices ?: port->leaf.variable->vertex_count;
    control->vertices = MAXIMUM(control->vertices, 1);
    return run_start(run, control->vertices, error);
}

static void begin(struct shading_run *run)
{
    const struct control *control = run->state;
    run_begin(run, control->vertices);
    intake_write(&control->intake, run, control->patch, MACHINE_EVERY_THREAD);
}

static bool choose(struct shading_run *run, const struct shading_subject *subject, uint32_t *thread,
                   struct error *error)
{
    struct control *control = run->state;
    if (!start(run, error) ||
        !intake_choose(&control->intake, run, subject, &control->patch, error) ||
        !run_has(run, "invocation", subject->vertex, control->vertices, error))
        return false;
    *thread = (uint32_t)subject->vertex;
    begin(run);
    return true;
}

static bool sweep(struct shading_run *run, const struct shading_sample *sample,
                  struct shading_extent *extent, struct error *error)
{
    struct control *control = run->state;
    return start(run, error) &&
           intake_sweep(&control->intake, run, sample, control->vertices, extent, error);
}

static bool next(struct shading_run *run, bool *has_ended, struct error *error)
{
    (void)error;
    uint64_t patch;
    if ((*has_ended = !run_pick(run, &patch)))
        return true;
    ((struct control *)run->state)->patch = patch;
    begin(run);
    return true;
}

static void describe(const struct shading_run *run, uint32_t thread,
                     struct shading_subject *subject)
{
    const struct control *control = run->state;
    intake_describe(&control->intake, run, control->patch, subject);
    subject->vertex = thread;
}

uint32_t control_patch_id(const struct shading_run *run)
{
    const struct control *control = run->state;
    return control->intake.names[control->patch].id;
}

// No driver shows a control shader's outputs, but it shows what is made of them.
static bool compare(struct shading_run *run, struct judge *judge, struct error *error)
{
    struct shading_subject subject = shading_subject_of(run, 0);
    struct shading_run *later = run_open_beside(run, EDIT_STAGE_TESS_EVALUATION, error);
    uint32_t thread;
    bool worked = later && shading_choose(later, &subject, &thread, error) &&
                  machine_run(later->machine, NULL, error) == MACHINE_FINISHED &&
                  evaluation_compare_group(later, judge, error);
    if (later && !worked && error->code == ERROR_OUT_OF_RANGE) {
        bytes_print(&judge->remarks, " Its levels drop the patch, which leaves nothing to see.");
        worked = true;
    }
    shading_close(later);
    return worked;
}

static void release(struct shading_run *run)
{
    intake_release(&((struct control *)run->state)->intake);
}

const struct feeder control_feeder = {
    sizeof(struct control), choose, sweep, next, describe, compare, .release = release};
