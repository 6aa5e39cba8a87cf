// Feeds a vertex shader.
#include "analysis/shading/assembly.h"
#include "analysis/shading/judge.h"

enum {
    CHOSEN_BATCH = 32
};

struct vertices {
    uint32_t rows[RUN_BATCH];  // of the present group
    VECTOR(uint32_t) distinct; // the rows that a sweep picks from
};

static const struct mesh_table *table_of(const struct shading_run *run)
{
    return &run->mesh->sides[MESH_INPUTS];
}

static bool built_in_of(const struct shading_run *run, int32_t built_in, uint32_t row,
                        uint32_t *value)
{
    const struct mesh_table *table = table_of(run);
    bool omits_bases = run->description.facts.language == LANGUAGE_DXBC;
    switch (built_in) {
    case SpvBuiltInVertexId:
    case SpvBuiltInVertexIndex:
        if (omits_bases)
            built_in_of(run, SpvBuiltInBaseVertex, row, value);
        *value = assembly_label(table, MESH_INDEX, row) - (omits_bases ? *value : 0);
        return true;
    case SpvBuiltInInstanceId:
        *value = assembly_label(table, MESH_INSTANCE, row);
        return true;
    case SpvBuiltInInstanceIndex:
        *value = assembly_label(table, MESH_INSTANCE, row) +
                 (omits_bases ? 0 : assembly_part(run->mesh, table, row).first_instance);
        return true;
    case SpvBuiltInBaseVertex: {
        struct mesh_part part = assembly_part(run->mesh, table, row);
        *value = (uint32_t)part.base_vertex +
                 (run->description.facts.first_vertex_is_base ? part.first : 0);
        return true;
    }
    case SpvBuiltInBaseInstance:
        *value = assembly_part(run->mesh, table, row).first_instance;
        return true;
    case SpvBuiltInDrawIndex:
        *value = assembly_label(table, MESH_DRAW, row);
        return true;
    default:
        return false;
    }
}

static void begin(struct shading_run *run, uint32_t count)
{
    const struct vertices *vertices = run->state;
    run_begin(run, count);
    VECTOR_EACH(port, &run->inputs) {
        for (uint32_t thread = 0; thread < count; thread++) {
            uint32_t cells[PORT_CELL_LIMIT] = {0};
            if (port->leaf.built_in == MODULE_NONE)
                port_read(port, vertices->rows[thread], cells);
            else if (!built_in_of(run, port->leaf.built_in, vertices->rows[thread], cells))
                break;
            port_write(port, run->machine, thread, 0, cells);
        }
    }
}

void vertex_begin_rows(struct shading_run *run, uint32_t first, uint32_t count)
{
    struct vertices *vertices = run->state;
    for (uint32_t i = 0; i < count; i++)
        vertices->rows[i] = first + i;
    ports_connect(&run->inputs, table_of(run));
    begin(run, count);
}

static bool choose(struct shading_run *run, const struct shading_subject *subject, uint32_t *thread,
                   struct error *error)
{
    if (!run_load_mesh(run, EDIT_STAGE_VERTEX, subject_index(subject->instance), error) ||
        !run_has(run, "vertex", subject->vertex, table_of(run)->vertices, error) ||
        !run_enter_draw(run, table_of(run), (uint32_t)subject->vertex, error) ||
        !run_start(run, CHOSEN_BATCH, error))
        return false;
    // Its neighbours may be of a draw that has other uniforms.
    uint32_t size = run->description.facts.varies ? 1 : CHOSEN_BATCH;
    *thread = subject->vertex % size;
    uint32_t first = (uint32_t)subject->vertex - *thread;
    uint32_t count = (uint32_t)MINIMUM(table_of(run)->vertices - first, size);
    vertex_begin_rows(run, first, count);
    return true;
}

// An index that comes again in one instance is run once, as with a perfect vertex cache.
static void list_distinct(const struct mesh_table *table, struct vertices *vertices)
{
    struct map seen = {0};
    uint64_t instance = 0;
    vertices->distinct.count = 0;
    for (uint32_t row = 0; row < table->vertices; row++) {
        uint64_t here = (uint64_t)assembly_label(table, MESH_DRAW, row) << 32 |
                        assembly_label(table, MESH_INSTANCE, row);
        uint32_t index = assembly_label(table, MESH_INDEX, row);
        if (here != instance) {
            map_release(&seen);
            instance = here;
        }
        if (map_get(&seen, index))
            continue;
        map_set(&seen, index, vertices);
        VECTOR_PUSH(&vertices->distinct, row);
    }
    map_release(&seen);
}

static bool sweep(struct shading_run *run, const struct shading_sample *sample,
                  struct shading_extent *extent, struct error *error)
{
    struct vertices *vertices = run->state;
    if (!run_load_whole_mesh(run, EDIT_STAGE_VERTEX, &extent->scale, error))
        return false;
    list_distinct(table_of(run), vertices);
    ports_connect(&run->inputs, table_of(run));
    // Neighbours stay together, as they do in a subgroup.
    uint64_t count = vertices->distinct.count, batches = (count + RUN_BATCH - 1) / RUN_BATCH;
    run_plan(run, sample, batches, batches ? (double)count / (double)batches : 0, extent);
    return run_start(run, RUN_BATCH, error);
}

static bool next(struct shading_run *run, bool *has_ended, struct error *error)
{
    (void)error;
    struct vertices *vertices = run->state;
    uint64_t batch;
    if ((*has_ended = !run_pick(run, &batch)))
        return true;
    uint32_t count = (uint32_t)MINIMUM(vertices->distinct.count - batch * RUN_BATCH, RUN_BATCH);
    for (uint32_t i = 0; i < count; i++)
        vertices->rows[i] = vertices->distinct.items[batch * RUN_BATCH + i];
    begin(run, count);
    return true;
}

static void describe(const struct shading_run *run, uint32_t thread,
                     struct shading_subject *subject)
{
    const struct mesh_table *table = table_of(run);
    uint32_t row = ((const struct vertices *)run->state)->rows[thread];
    subject->instance = assembly_label(table, MESH_INSTANCE, row);
    subject->vertex = row;
    if (run->mesh_instance != MESH_EVERY_INSTANCE || run->mesh->facts.instances < 2)
        return;
    for (uint32_t earlier = 0; earlier < row; earlier++)
        subject->vertex -= assembly_label(table, MESH_INSTANCE, earlier) != subject->instance;
}

static bool compare(struct shading_run *run, struct judge *judge, struct error *error)
{
    (void)error;
    const struct mesh_table *outputs = &run->mesh->sides[MESH_OUTPUTS];
    uint32_t row = ((const struct vertices *)run->state)->rows[run->chosen_thread];
    output_numbers numbers = {0};
    ports_connect(&run->outputs, outputs);
    if (row < outputs->vertices)
        judge_read_vertex(run, run->chosen_thread, NULL, &numbers);
    judge_vertex(judge, numbers.items, numbers.count, row, "");
    if (numbers.count)
        judge_name_compared(judge, "the vertex's outputs");
    VECTOR_RELEASE(&numbers);
    return true;
}

static void release(struct shading_run *run)
{
    VECTOR_RELEASE(&((struct vertices *)run->state)->distinct);
}

const struct feeder vertex_feeder = {
    sizeof(struct vertices), choose, sweep, next, describe, compare, .release = release};
