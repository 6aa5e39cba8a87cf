// A fragment's inputs: the interpolated outputs of its primitive's vertices, and the built-ins.
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "analysis/shading/fragment.h"
#include "analysis/shading/host.h"

// What a legacy input is called as an output: in GLSL, and in an ARB program.
static const struct legacy_input {
    const char *name, *outputs[2][2]; // of the front and of the back
} legacy_inputs[] = {
    {"gl_Color", {{"gl_FrontColor", "result.color"}, {"gl_BackColor", "result.color.back"}}},
    {"gl_SecondaryColor",
     {{"gl_FrontSecondaryColor", "result.color.secondary"},
      {"gl_BackSecondaryColor", "result.color.back.secondary"}}},
    {"gl_FogFragCoord", {{"gl_FogFragCoord", "result.fogcoord"}}},
};

// Of gl_TexCoord, or -1.
static int unit_of(const struct port *port)
{
    return strncmp(port->name, "gl_TexCoord[", 12) ? -1 : (int)(port->leaf.element % 32);
}

static bool is_legacy_color(const struct port *port)
{
    return !strcmp(port->name, "gl_Color") || !strcmp(port->name, "gl_SecondaryColor");
}

// SPIR-V has no mark for a `smooth` that is spelt out, which overrides the shade model.
static bool is_declared_smooth(const struct description *description, const char *name)
{
    VECTOR_EACH(binding, &description->bindings) {
        const char *at =
            binding->kind == SHADING_CODE ? description_data(description, binding) : "";
        while ((at = strstr(at, "smooth"))) {
            size_t length = strcspn(at, ";(\n");
            if (memmem(at, length, name, strlen(name)))
                return true;
            at += length;
        }
    }
    return false;
}

static void reconnect(struct port *port, const struct mesh_table *table, const char *name)
{
    const struct mesh_values *column = name ? ports_column(table, name) : NULL;
    if (!column)
        return;
    port->column = column;
    port->first = 0;
    port->count = MINIMUM(module_number_count(port->leaf.type), column->about->components);
}

static void connect_legacy(struct port *port, const struct mesh_table *table, size_t side)
{
    ARRAY_EACH(input, legacy_inputs)
        for (size_t i = 0; !strcmp(port->name, input->name) && i < 2; i++)
            reconnect(port, table, input->outputs[side][i]);
    if (unit_of(port) < 0)
        return;
    char name[32];
    (void)snprintf(name, sizeof(name), "result.texcoord[%d]", unit_of(port));
    reconnect(port, table, name);
}

void varyings_connect(struct shading_run *run)
{
    struct fragments *fragments = run->state;
    const struct mesh_table *table = fragments->rasterizer.table;
    ports_connect(&run->inputs, table);
    fragments->back_inputs.count = 0;
    VECTOR_EACH(port, &run->inputs) {
        connect_legacy(port, table, 0);
        port->leaf.is_flat |= run->description.facts.raster.has_flat_colors &&
                              is_legacy_color(port) && !port->leaf.is_noperspective &&
                              !is_declared_smooth(&run->description, port->name);
        struct port back = *port;
        if (run->description.facts.raster.has_back_colors)
            connect_legacy(&back, table, 1);
        VECTOR_PUSH(&fragments->back_inputs, back);
    }
}

static void place_at(const struct shading_raster *raster, const struct quad *quad, uint32_t lane,
                     int32_t sample, double place[2])
{
    bool has_sample = sample >= 0 && (uint32_t)sample < raster->samples;
    place[0] =
        quad->x + (int32_t)(lane % 2) + (has_sample ? raster->sample_positions[sample][0] : 0.5);
    place[1] =
        quad->y + (int32_t)(lane / 2) + (has_sample ? raster->sample_positions[sample][1] : 0.5);
}

static int32_t shaded_at(const struct shading_run *run, const struct quad *quad)
{
    return ((const struct fragments *)run->state)->moves_to_samples ? quad->sample : SHADING_ANY;
}

void varyings_place(const struct shading_run *run, uint32_t thread, double place[2])
{
    const struct quad *quad = &((const struct fragments *)run->state)->quads[thread / 4];
    place_at(&run->description.facts.raster, quad, thread % 4, shaded_at(run, quad), place);
}

// The centre if all of the pixel is covered, and otherwise its first sample that is.
static int32_t centroid_of(const struct shading_raster *raster, const struct quad *quad,
                           uint32_t lane)
{
    uint32_t coverage = quad->coverage[lane];
    return quad->sample >= 0 || !coverage ||
                   (uint32_t)__builtin_popcount(coverage) == raster->samples
               ? quad->sample
               : __builtin_ctz(coverage);
}

static void point_coordinates(const struct shading_raster *raster, const struct shape *shape,
                              const double place[2], double coordinates[4])
{
    for (size_t i = 0; i < 2; i++)
        coordinates[i] = shape->count == 1 ? (place[i] - shape->center[i]) / shape->size : 0;
    coordinates[0] += 0.5;
    coordinates[1] = 0.5 + (raster->point_coordinates_fall ? -coordinates[1] : coordinates[1]);
    coordinates[2] = 0;
    coordinates[3] = 1;
}

// A port's numbers at the vertices of a shape.
struct corners {
    bool is_flat;
    uint32_t cells[PORT_CELL_LIMIT]; // if it is
    float numbers[3][PORT_CELL_LIMIT];
};

static void read_corners(const struct shading_run *run, const struct port *port,
                         const struct shape *shape, struct corners *corners)
{
    const struct shading_raster *raster = &run->description.facts.raster;
    const struct module_type *type = port->leaf.type;
    bool is_color = port->name[0] == 'g' && is_legacy_color(port);
    corners->is_flat =
        !port->column || port->leaf.is_flat || type->number != MODULE_FLOAT || type->bits == 64;
    if (corners->is_flat && !is_color) {
        port_read(port, shape->provoking_row, corners->cells);
        if (!port->column && unit_of(port) >= 0)
            host_built_in(&run->description, port->name, type->cells, corners->cells);
        return;
    }
    bool has_one = corners->is_flat;
    corners->is_flat = false;
    for (uint32_t i = 0; i < shape->count; i++) {
        port_read(port, has_one ? shape->provoking_row : shape->rows[i], corners->cells);
        float *numbers = memcpy(corners->numbers[i], corners->cells, type->cells * sizeof(float));
        for (uint32_t k = 0; is_color && raster->clamps_vertex_colors && k < type->cells; k++)
            numbers[k] = fminf(fmaxf(numbers[k], 0), 1);
    }
}

// From the differences, so that a value that all vertices share comes out as it is.
static void blend(const struct port *port, const struct shape *shape, const struct corners *corners,
                  const struct weights *weights, uint32_t *cells)
{
    const double *each = port->leaf.is_noperspective ? weights->linear : weights->perspective;
    for (uint32_t k = 0; k < port->leaf.type->cells; k++) {
        double first = corners->numbers[0][k], sum = first;
        for (uint32_t i = 1; i < shape->count; i++)
            sum += corners->numbers[i][k] == first ? 0 : each[i] * (corners->numbers[i][k] - first);
        if (port->leaf.type->bits == 32)
            memcpy(&cells[k], &(float){(float)sum}, sizeof(float));
        else
            module_set_number(port->leaf.type, cells, k, sum);
    }
}

static void find_coordinates(const struct shading_run *run, const double place[2],
                             const struct weights *weights, double numbers[4])
{
    const struct shading_raster *raster = &run->description.facts.raster;
    bool turns =
        raster->rows_rise && module_has_mode(run->module, SpvExecutionModeOriginUpperLeft, NULL);
    double shift = module_has_mode(run->module, SpvExecutionModePixelCenterInteger, NULL) ? 0.5 : 0;
    numbers[0] = place[0] - shift;
    numbers[1] = (turns ? raster->height - place[1] : place[1]) - shift;
    numbers[2] = weights->depth;
    numbers[3] = weights->inverse_w;
}

// False if the port is no such built-in.
static bool find_built_in(const struct shading_run *run, const struct port *port,
                          const struct quad *quad, uint32_t lane, const struct weights *weights,
                          double numbers[4])
{
    const struct shading_raster *raster = &run->description.facts.raster;
    const struct shape *shape = &quad->shape;
    double place[2];
    place_at(raster, quad, lane, shaded_at(run, quad), place);
    switch (port->leaf.built_in) {
    case SpvBuiltInFragCoord:
        find_coordinates(run, place, weights, numbers);
        return true;
    case SpvBuiltInFrontFacing:
        // In a register, true has every bit set.
        numbers[0] = shape->is_back ? 0 : UINT32_MAX;
        return true;
    case SpvBuiltInPrimitiveId:
        numbers[0] = quad->primitive_id;
        return true;
    case SpvBuiltInSampleId:
        numbers[0] = MAXIMUM(quad->sample, 0);
        return true;
    case SpvBuiltInSamplePosition:
        numbers[0] = place[0] - floor(place[0]);
        numbers[1] = place[1] - floor(place[1]);
        return true;
    case SpvBuiltInSampleMask:
        numbers[0] = port->leaf.element ? 0
                     : port->leaf.type->number == MODULE_SIGNED
                         ? (double)(int32_t)quad->coverage[lane]
                         : quad->coverage[lane];
        return true;
    case SpvBuiltInBaryCoordKHR:
    case SpvBuiltInBaryCoordNoPerspKHR:
        memcpy(numbers,
               port->leaf.built_in == SpvBuiltInBaryCoordKHR ? weights->perspective
                                                             : weights->linear,
               sizeof(weights->linear));
        return true;
    default:
        point_coordinates(raster, shape, place, numbers);
        return port->leaf.built_in == SpvBuiltInPointCoord ||
               (shape->count == 1 && unit_of(port) >= 0 &&
                raster->replaced_coordinates >> unit_of(port) & 1);
    }
}

// With jitter, as if the vertices had been moved to a driver's grid of 256ths of a pixel. A
// line's values may instead be taken along its major axis.
static struct weights weights_at(const struct shading_run *run, const struct quad *quad,
                                 uint32_t lane, int32_t sample)
{
    const struct shading_raster *raster = &run->description.facts.raster;
    double place[2];
    place_at(raster, quad, lane, sample, place);
    if (run->jitter) {
        double reach = quad->shape.count == 2 ? 0.5 : 1.0 / 256;
        place[0] += cos((double)run->jitter) * reach;
        place[1] += sin((double)run->jitter) * reach;
    }
    return shape_weights(&quad->shape, raster, place[0], place[1]);
}

static void write_port(struct shading_run *run, const struct port *port, uint32_t index,
                       const struct weights weights[4])
{
    const struct shading_raster *raster = &run->description.facts.raster;
    const struct quad *quad = &((const struct fragments *)run->state)->quads[index];
    struct corners corners = {0};
    read_corners(run, port, &quad->shape, &corners);
    for (uint32_t lane = 0; lane < 4; lane++) {
        double numbers[4] = {0};
        if ((port->leaf.built_in != MODULE_NONE || raster->replaced_coordinates) &&
            find_built_in(run, port, quad, lane, &weights[lane], numbers)) {
            port_write_numbers(port, run->machine, 4 * index + lane, numbers, 4);
            continue;
        }
        // The machine sets the rest of the built-ins.
        if (port->leaf.built_in != MODULE_NONE && !port->column)
            return;
        struct weights moved;
        if (port->leaf.is_centroid)
            moved = weights_at(run, quad, lane, centroid_of(raster, quad, lane));
        if (!corners.is_flat)
            blend(port, &quad->shape, &corners, port->leaf.is_centroid ? &moved : &weights[lane],
                  corners.cells);
        port_write(port, run->machine, 4 * index + lane, 0, corners.cells);
    }
}

static const port_list *inputs_of(const struct shading_run *run, const struct quad *quad)
{
    return quad->shape.is_back ? &((const struct fragments *)run->state)->back_inputs
                               : &run->inputs;
}

void varyings_write(struct shading_run *run, uint32_t index)
{
    const struct quad *quad = &((const struct fragments *)run->state)->quads[index];
    struct weights weights[4];
    for (uint32_t lane = 0; lane < 4; lane++) {
        weights[lane] = weights_at(run, quad, lane, shaded_at(run, quad));
        machine_set_pixel(run->machine, 4 * index + lane, quad->x + (int32_t)(lane % 2),
                          quad->y + (int32_t)(lane / 2), (int32_t)quad->shape.layer);
        if (!quad->coverage[lane])
            machine_set_helper(run->machine, 4 * index + lane);
    }
    VECTOR_EACH(port, inputs_of(run, quad))
        write_port(run, port, index, weights);
}

void varyings_interpolate(struct shading_run *run, const struct machine_interpolation *request,
                          uint32_t *cells)
{
    const struct shading_raster *raster = &run->description.facts.raster;
    const struct quad *quad =
        &((const struct fragments *)run->state)->quads[request->thread / 4 % QUAD_LIMIT];
    uint32_t lane = request->thread % 4;
    double place[2];
    place_at(raster, quad, lane,
             request->where == MACHINE_AT_CENTROID ? centroid_of(raster, quad, lane)
             : request->where == MACHINE_AT_SAMPLE ? (int32_t)request->sample
                                                   : SHADING_ANY,
             place);
    for (size_t i = 0; request->where == MACHINE_AT_OFFSET && i < 2; i++)
        place[i] += request->offset[i];
    struct weights weights = shape_weights(&quad->shape, raster, place[0], place[1]);
    VECTOR_EACH(port, inputs_of(run, quad)) {
        struct corners corners = {0};
        if (port->leaf.variable != request->variable)
            continue;
        read_corners(run, port, &quad->shape, &corners);
        if (corners.is_flat)
            continue;
        blend(port, &quad->shape, &corners, &weights, corners.cells);
        for (uint32_t i = 0; i < port->leaf.type->cells; i++)
            if (port->leaf.cell + i - request->cell < request->count)
                cells[port->leaf.cell + i - request->cell] = corners.cells[i];
    }
}
