#include "analysis/shading/intake.h"

static const struct mesh_table *table_of(const struct shading_run *run)
{
    return &run->table;
}

static void connect(struct intake *intake, struct shading_run *run)
{
    free(intake->names);
    intake->names = assembly_name_primitives(table_of(run));
    ports_connect(&run->inputs, table_of(run));
}

bool intake_choose(struct intake *intake, struct shading_run *run,
                   const struct shading_subject *subject, size_t *primitive, struct error *error)
{
    *primitive = subject_index(subject->primitive);
    if (!(run_load_mesh(run, run_earlier_stage(run), subject_index(subject->instance), error) &&
          run_has(run, run->stage == EDIT_STAGE_GEOMETRY ? "primitive" : "patch", *primitive,
                  table_of(run)->primitives.count, error)))
        return false;
    connect(intake, run);
    return true;
}

bool intake_sweep(struct intake *intake, struct shading_run *run,
                  const struct shading_sample *sample, double threads_each,
                  struct shading_extent *extent, struct error *error)
{
    if (!run_load_whole_mesh(run, run_earlier_stage(run), &extent->scale, error))
        return false;
    run_plan(run, sample, table_of(run)->primitives.count, threads_each, extent);
    connect(intake, run);
    return true;
}

void intake_write(const struct intake *intake, struct shading_run *run, size_t primitive,
                  uint32_t thread)
{
    uint32_t rows[ASSEMBLY_VERTEX_LIMIT], cells[PORT_CELL_LIMIT] = {0};
    uint32_t count =
        assembly_rows(table_of(run), primitive, run->description.facts.raster.provokes_last, rows);
    VECTOR_EACH(port, &run->inputs) {
        for (uint32_t i = 0; i < MINIMUM(count, port->leaf.variable->vertex_count); i++) {
            port_read(port, rows[i], cells);
            port_write(port, run->machine, thread, i, cells);
        }
        if (port->leaf.built_in == SpvBuiltInPrimitiveId)
            port_write_number(port, run->machine, thread, intake->names[primitive].id);
        if (port->leaf.built_in == SpvBuiltInPatchVertices)
            port_write_number(port, run->machine, thread, count);
    }
}

void intake_describe(const struct intake *intake, const struct shading_run *run, size_t primitive,
                     struct shading_subject *subject)
{
    const struct mesh_table *table = table_of(run);
    subject->instance = assembly_label(table, MESH_INSTANCE, table->primitives.items[primitive][1]);
    subject->primitive = intake->names[primitive].place;
}

void intake_release(struct intake *intake)
{
    free(intake->names);
}
