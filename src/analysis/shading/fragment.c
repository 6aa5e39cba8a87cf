// Feeds a fragment shader, from the driver's outputs of the last stage before it.
#include "analysis/shading/fragment.h"

#include <inttypes.h>

static bool reads_samples(const struct shading_run *run)
{
    VECTOR_EACH(port, &run->inputs)
        if (port->leaf.is_sample || port->leaf.built_in == SpvBuiltInSampleId ||
            port->leaf.built_in == SpvBuiltInSamplePosition)
            return true;
    return false;
}

// The run's mesh is loaded.
static void start(struct shading_run *run)
{
    struct fragments *fragments = run->state;
    const struct shading_raster *raster = &run->description.facts.raster;
    const struct mesh_table *table = &run->table;
    rasterizer_init(&fragments->rasterizer, raster, table);
    free(fragments->names);
    fragments->names = assembly_name_primitives(table);
    fragments->moves_to_samples = raster->shades_samples || reads_samples(run);
    fragments->shades_samples =
        raster->samples > 1 && (fragments->moves_to_samples || target_is_read(run));
    varyings_connect(run);
}

uint32_t fragment_primitive_id(const struct fragments *fragments, const struct shape *shape)
{
    const struct mesh_values *given = fragments->rasterizer.primitive_id;
    return given ? (uint32_t)mesh_value(given, shape->provoking_row, 0).u
                 : fragments->names[shape->primitive].id;
}

bool fragment_lacks_planes(const struct shading_run *run)
{
    const struct shading_facts *facts = &run->description.facts;
    return facts->raster.clip_distances && facts->language == LANGUAGE_GLSL &&
           !((const struct fragments *)run->state)->rasterizer.clip_distances;
}

static bool begin(struct shading_run *run, uint32_t quads, struct error *error)
{
    run_begin(run, 4 * quads);
    for (uint32_t i = 0; i < quads; i++) {
        varyings_write(run, i);
        if (!target_write(run, i, error))
            return false;
    }
    return true;
}

static bool choose(struct shading_run *run, const struct shading_subject *subject, uint32_t *thread,
                   struct error *error)
{
    const struct shading_raster *raster = &run->description.facts.raster;
    if (!raster->width || !raster->height)
        return FAIL(error, ERROR_NO_IMAGE, "Nothing is bound to draw to at event %" PRIu64 ".",
                    run->event);
    if (subject->x >= raster->width || subject->y >= raster->height)
        return FAIL(error, ERROR_OUT_OF_RANGE,
                    "There is no pixel %u,%u: the target of event %" PRIu64
                    " is %ux%u, so x goes from 0 to %u and y from 0 to %u.",
                    subject->x, subject->y, run->event, raster->width, raster->height,
                    raster->width - 1, raster->height - 1);
    if (raster->view_mask && (subject->layer || !(raster->view_mask & 1)))
        return FAIL(error, ERROR_UNSUPPORTED,
                    "Of a multiview draw, only the vertices of view 0 can be read.");
    uint64_t instance = subject->instance < 0 ? MESH_EVERY_INSTANCE : (uint64_t)subject->instance;
    if (!run_has(run, "sample", subject_index(subject->sample), raster->samples, error) ||
        !run_load_mesh(run, run_earlier_stage(run), instance, error))
        return false;
    start(run);
    const struct fragments *fragments = run->state;
    if (!pixel_find(run, subject, thread, error) ||
        !run_enter_draw(run, fragments->rasterizer.table, fragments->quads->shape.rows[0], error) ||
        !run_start(run, 4, error))
        return false;
    varyings_connect(run);
    return begin(run, 1, error);
}

static bool sweep(struct shading_run *run, const struct shading_sample *sample,
                  struct shading_extent *extent, struct error *error)
{
    if (!run_load_whole_mesh(run, run_earlier_stage(run), &extent->scale, error))
        return false;
    start(run);
    return run_start(run, RUN_BATCH, error) && scan_start(run, sample, extent, error);
}

static bool next(struct shading_run *run, bool *has_ended, struct error *error)
{
    struct fragments *fragments = run->state;
    uint32_t count = 0;
    while (count < QUAD_LIMIT && scan_next(run, &fragments->quads[count]))
        count++;
    *has_ended = !count;
    return !count || begin(run, count, error);
}

static void describe(const struct shading_run *run, uint32_t thread,
                     struct shading_subject *subject)
{
    const struct fragments *fragments = run->state;
    const struct quad *quad = &fragments->quads[thread / 4];
    subject->instance =
        run->mesh_instance != MESH_EVERY_INSTANCE
            ? (int64_t)run->mesh_instance
            : assembly_label(fragments->rasterizer.table, MESH_INSTANCE, quad->shape.rows[0]);
    subject->primitive = quad->primitive_id;
    subject->x = (uint32_t)quad->x + thread % 2;
    subject->y = (uint32_t)fragment_turn(&run->description.facts.raster,
                                         quad->y + (int32_t)(thread / 2 % 2));
    subject->layer = quad->shape.layer;
    subject->sample = quad->sample;
}

bool shading_is_certain(const struct shading_run *run, uint32_t thread)
{
    if (run->stage != EDIT_STAGE_FRAGMENT)
        return true;
    const struct quad *quad = &((const struct fragments *)run->state)->quads[thread / 4];
    int32_t x = quad->x + (int32_t)(thread % 2), y = quad->y + (int32_t)(thread / 2 % 2);
    return !fragment_lacks_planes(run) &&
           shape_is_certain(&quad->shape, &run->description.facts.raster,
                            shape_margin(&quad->shape, x + 0.5, y + 0.5));
}

bool shading_confirm(struct shading_run *run, struct shading_subject fragment, bool *is_drawn,
                     struct error *error)
{
    struct error cause = {0};
    uint32_t thread;
    // The driver lists the fragments of all instances together.
    fragment.instance = SHADING_ANY;
    *is_drawn = shading_choose(run, &fragment, &thread, &cause)
                    ? ((const struct fragments *)run->state)->standing.is_drawn
                    : cause.code != ERROR_NOT_COVERED;
    if (!cause.code || cause.code == ERROR_NOT_COVERED || cause.code == ERROR_UNSUPPORTED ||
        cause.code == ERROR_LIMIT)
        return true;
    *error = cause;
    return false;
}

static void release(struct shading_run *run)
{
    struct fragments *fragments = run->state;
    free(fragments->names);
    free(fragments->scan.depths.pixels);
    VECTOR_RELEASE(&fragments->back_inputs);
    target_release(fragments);
}

const struct feeder fragment_feeder = {
    sizeof(struct fragments), choose,  sweep, next, describe, colors_compare,
    varyings_interpolate,     release,
};
