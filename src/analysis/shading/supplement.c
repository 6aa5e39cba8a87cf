#include "analysis/shading/supplement.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum {
    STEP_LIMIT = 500 * 1000 * 1000
};

// Mesa's one output for both kinds of distance, those that clip first.
static const char JOINED_DISTANCES[] = "gl_ClipDistanceMESA";

void supplement_release(struct shading_run *run)
{
    VECTOR_RELEASE(&run->table.named);
    arena_release(&run->columns);
    run->table = (struct mesh_table){0};
}

// Returns its values, for the caller to set. NULL if there is no room.
static uint8_t *add_column(struct shading_run *run, struct mesh_column about, const char *name,
                           struct error *error)
{
    uint64_t rows = run->table.vertices, size = rows * value_size(about.type) * about.components;
    if (size > MESH_BYTE_LIMIT / (run->table.named.count + 1)) {
        error_set(error, ERROR_LIMIT, "The vertices of event %" PRIu64 " need over %d MiB.",
                  run->event, MESH_BYTE_LIMIT >> 20);
        return NULL;
    }
    (void)snprintf(about.name, sizeof(about.name), "%s", name);
    uint8_t *values = arena_allocate(&run->columns, size + rows);
    VECTOR_PUSH(&run->table.named,
                (struct mesh_values){arena_copy(&run->columns, &about, sizeof(about)), values,
                                     memset(values + size, true, rows)});
    return values;
}

static float *add_distances(struct shading_run *run, const char *name, uint32_t count,
                            struct error *error)
{
    return (float *)add_column(run, (struct mesh_column){.type = VALUE_F32, .components = count},
                               name, error);
}

// An output that the interpreter is to work out, and where its cells go in each row.
struct lacking {
    const struct port *port;
    uint32_t *cells, stride;
};

typedef VECTOR(struct lacking) lacking_list;

// Mesa gives zeros for cull distances that have no clip distances before them, so with `lacking`
// they are left to the interpreter.
static bool part_distances(struct shading_run *run, const struct shading_run *earlier,
                           lacking_list *lacking, struct error *error)
{
    static const SpvBuiltIn kinds[] = {SpvBuiltInClipDistance, SpvBuiltInCullDistance};
    const struct mesh_values *joined =
        ports_column(&run->mesh->sides[MESH_OUTPUTS], JOINED_DISTANCES);
    for (uint32_t kind = 0, first = 0, count; joined && kind < 2; kind++, first = count) {
        count = 0;
        VECTOR_EACH(port, &earlier->outputs)
            count += port->leaf.built_in == (int32_t)kinds[kind];
        if (!count)
            continue;
        float *values =
            add_distances(run, kind ? "gl_CullDistance" : "gl_ClipDistance", count, error);
        if (!values)
            return false;
        for (uint64_t i = 0; i < run->table.vertices * count; i++)
            values[i] = (float)mesh_number(joined, i / count, first + i % count);
        VECTOR_EACH(port, &earlier->outputs)
            if (lacking && kind && port->leaf.built_in == SpvBuiltInCullDistance &&
                port->leaf.element < count && port->leaf.type->cells == 1)
                VECTOR_PUSH(lacking,
                            (struct lacking){port, (uint32_t *)values + port->leaf.element, count});
    }
    return true;
}

static bool apply_planes(struct shading_run *run, const struct mesh_values *found,
                         struct error *error)
{
    const struct shading_raster *raster = &run->description.facts.raster;
    if (!found || ports_column(&run->table, "gl_ClipDistance"))
        return true;
    struct mesh_values places = *found;
    float *values = add_distances(run, "gl_ClipDistance", SHADING_PLANE_LIMIT, error);
    for (uint64_t i = 0; values && i < run->table.vertices * SHADING_PLANE_LIMIT; i++)
        for (uint32_t k = 0; k < 4; k++)
            values[i] += raster->clip_planes[i % SHADING_PLANE_LIMIT][k] *
                         (float)mesh_number(&places, i / SHADING_PLANE_LIMIT, k);
    return values;
}

static bool has_semantic(const struct mesh_values *column, const char *semantic)
{
    return !strncasecmp(column->about->name, semantic, strlen(semantic));
}

// Gives a system value the name by which the rasteriser knows it, with its registers joined.
static bool join_system_value(struct shading_run *run, const char *semantic, const char *name,
                              struct error *error)
{
    const struct mesh_table *own = &run->mesh->sides[MESH_OUTPUTS];
    struct mesh_column about = {0};
    VECTOR_EACH(column, &own->named) {
        if (has_semantic(column, semantic) && value_size(column->about->type) == sizeof(uint32_t)) {
            about.type = column->about->type;
            about.components += column->about->components;
        }
    }
    uint8_t *values = about.components ? add_column(run, about, name, error) : NULL;
    for (uint64_t row = 0; values && row < own->vertices; row++) {
        VECTOR_EACH(column, &own->named) {
            size_t size = column->about->components * sizeof(uint32_t);
            if (has_semantic(column, semantic) &&
                value_size(column->about->type) == sizeof(uint32_t))
                values = mempcpy(values, column->values + row * size, size);
        }
    }
    return values || !about.components;
}

static bool name_system_values(struct shading_run *run, struct error *error)
{
    static const char *const names[][2] = {
        {"SV_ClipDistance", "gl_ClipDistance"},    {"SV_CullDistance", "gl_CullDistance"},
        {"SV_RenderTargetArrayIndex", "gl_Layer"}, {"SV_ViewportArrayIndex", "gl_ViewportIndex"},
        {"SV_PrimitiveID", "gl_PrimitiveID"},
    };
    ARRAY_EACH(each, names)
        if (!join_system_value(run, (*each)[0], (*each)[1], error))
            return false;
    return true;
}

static enum value_type type_of(const struct module_type *type)
{
    enum value_type narrow = type->number == MODULE_FLOAT    ? VALUE_F32
                             : type->number == MODULE_SIGNED ? VALUE_I32
                                                             : VALUE_U32;
    return narrow + (type->bits == 64); // each type of 64 bits follows its like
}

static bool run_vertices(struct shading_run *vertices, const lacking_list *all, uint64_t rows,
                         struct error *error)
{
    uint64_t steps = 0;
    for (uint32_t first = 0; first < rows; first += RUN_BATCH) {
        uint32_t count = (uint32_t)MINIMUM(rows - first, RUN_BATCH);
        vertex_begin_rows(vertices, first, count);
        if (machine_run(vertices->machine, NULL, error) != MACHINE_FINISHED)
            return false;
        if ((steps += machine_steps(vertices->machine)) > STEP_LIMIT)
            return FAIL(error, ERROR_LIMIT,
                        "The driver cannot give the output %s, and the interpreter would need over "
                        "%d million steps for it.",
                        all->items->port->name, STEP_LIMIT / 1000000);
        VECTOR_EACH(each, all) {
            const struct module_leaf *leaf = &each->port->leaf;
            for (uint32_t i = 0; i < count; i++)
                (void)machine_read(vertices->machine, i, leaf->variable, leaf->cell,
                                   leaf->type->cells,
                                   each->cells + (size_t)(first + i) * each->stride);
        }
    }
    return true;
}

static bool add_lacking(struct shading_run *run, struct shading_run *vertices, lacking_list *all,
                        struct error *error)
{
    ports_connect(&vertices->outputs, &run->mesh->sides[MESH_OUTPUTS]);
    VECTOR_EACH(port, &vertices->outputs) {
        const struct module_leaf *leaf = &port->leaf;
        if (port->count || (leaf->built_in != MODULE_NONE && strcmp(port->name, "gl_ClipVertex")))
            continue;
        struct mesh_column about = {.type = type_of(leaf->type),
                                    .components = module_number_count(leaf->type),
                                    .place = mesh_place(leaf->location, leaf->component)};
        uint32_t *cells = (uint32_t *)add_column(run, about, port->name, error);
        if (!cells)
            return false;
        VECTOR_PUSH(all, (struct lacking){port, cells, leaf->type->cells});
    }
    if (!all->count)
        return true;
    if (!run_load_mesh(vertices, EDIT_STAGE_VERTEX, run->mesh_instance, error) ||
        !run_start(vertices, RUN_BATCH, error))
        return false;
    uint64_t rows = MINIMUM(run->table.vertices, vertices->mesh->sides[MESH_INPUTS].vertices);
    return run_vertices(vertices, all, rows, error);
}

// The legacy colours go by other names as outputs, and transform feedback takes them all.
static const struct port *find_unfed(struct shading_run *run)
{
    ports_connect(&run->inputs, &run->table);
    VECTOR_EACH(port, &run->inputs)
        if (!port->count && port->leaf.built_in == MODULE_NONE && strncmp(port->name, "gl_", 3) &&
            strncmp(port->name, "drawscope_", 10))
            return port;
    return NULL;
}

static bool is_put_out(const struct shading_run *earlier, const struct port *input)
{
    VECTOR_EACH(output, &earlier->outputs)
        if (ports_meet(output, input))
            return true;
    return false;
}

bool supplement_mesh(struct shading_run *run, struct error *error)
{
    const struct shading_facts *facts = &run->description.facts;
    const struct mesh_table *own = &run->mesh->sides[MESH_OUTPUTS];
    enum edit_stage stage = run_earlier_stage(run);
    supplement_release(run);
    run->table = *own;
    memset(&run->table.named, 0, sizeof(run->table.named));
    VECTOR_EACH(column, &own->named)
        VECTOR_PUSH(&run->table.named, *column);
    if (facts->language == LANGUAGE_DXBC && !name_system_values(run, error))
        return false;
    bool has_planes = run->stage == EDIT_STAGE_FRAGMENT && facts->language == LANGUAGE_GLSL &&
                      facts->raster.clip_distances;
    bool is_fixed = (facts->stages | facts->assembly_stages) == 1U << EDIT_STAGE_FRAGMENT;
    if (has_planes && is_fixed && own->vertices && own->roles[MESH_POSITION].about)
        return apply_planes(run, &own->roles[MESH_POSITION], error);
    if (!own->vertices || !(facts->stages >> stage & 1) ||
        !(find_unfed(run) || has_planes || ports_column(own, JOINED_DISTANCES)))
        return true;
    struct shading_run *earlier = run_open_beside(run, stage, error);
    lacking_list lacking = {0};
    bool can_run = stage == EDIT_STAGE_VERTEX && !facts->varies;
    bool worked =
        earlier && part_distances(run, earlier, can_run ? &lacking : NULL, error) &&
        (!can_run || add_lacking(run, earlier, &lacking, error)) &&
        (!has_planes || apply_planes(run, ports_column(&run->table, "gl_ClipVertex"), error));
    VECTOR_RELEASE(&lacking);
    const struct port *unfed = worked ? find_unfed(run) : NULL;
    if (unfed && is_put_out(earlier, unfed))
        worked = FAIL(error, ERROR_UNSUPPORTED,
                      "The driver's transform feedback cannot give the %s shader's output %s.",
                      mesh_stage_name(stage), unfed->name);
    shading_close(earlier);
    return worked;
}
