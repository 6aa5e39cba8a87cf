#include "analysis/shading/judge.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const double FAR_OFF = 1e9;

double judge_excess(const struct judge *judge, double ours, double drivers, double magnitude)
{
    if (ours == drivers || (isnan(ours) && isnan(drivers)))
        return 0;
    if (!isfinite(ours) || !isfinite(drivers))
        return FAR_OFF;
    const struct shading_comparison *comparison = judge->comparison;
    double scale = fmax(isfinite(magnitude) ? magnitude : 0, fabs(drivers));
    double excess = fabs(ours - drivers) / (comparison->absolute + comparison->relative * scale);
    return excess > 1 ? fmin(excess, FAR_OFF) : 0;
}

void judge_note(struct judge *judge, bool is_same, double ours, double drivers, const char *format,
                ...)
{
    struct shading_comparison *comparison = judge->comparison;
    comparison->compared++;
    if (judge->pairs.count < JUDGE_PAIR_LIMIT)
        VECTOR_PUSH(&judge->pairs, (struct judged_pair){ours, drivers, is_same});
    comparison->differing += !is_same;
    if (is_same || comparison->difference_count == SHADING_DIFFERENCE_LIMIT)
        return;
    struct shading_difference *kept = &comparison->differences[comparison->difference_count++];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(kept->name, sizeof(kept->name), format, arguments);
    va_end(arguments);
    kept->ours = ours;
    kept->drivers = drivers;
}

void judge_name_compared(struct judge *judge, const char *phrase)
{
    bytes_print(&judge->compared, "%s%s", judge->compared.size ? " and " : "", phrase);
}

void judge_release(struct judge *judge)
{
    bytes_release(&judge->compared);
    bytes_release(&judge->remarks);
    VECTOR_RELEASE(&judge->pairs);
}

struct phrase judge_suffix(const struct module_type *type, uint32_t index)
{
    struct phrase suffix = {""};
    uint32_t rows = type->kind == MODULE_MATRIX ? type->element->count : type->count;
    if (type->kind == MODULE_MATRIX)
        (void)snprintf(suffix.text, sizeof(suffix.text), "[%u].%c", index / rows,
                       "xyzw"[index % rows % 4]);
    else if (type->kind == MODULE_VECTOR)
        (void)snprintf(suffix.text, sizeof(suffix.text), ".%c", "xyzw"[index % 4]);
    return suffix;
}

// As the fixed functions leave it.
static double clamp_output(const struct shading_raster *raster, const struct port *port,
                           double value)
{
    bool is_color = !strncmp(port->name, "gl_", 3) && strstr(port->name, "Color");
    return is_color && raster->clamps_vertex_colors ? fmin(fmax(value, 0), 1) : value;
}

void judge_read_vertex(const struct shading_run *run, uint32_t thread, const size_t *emission,
                       output_numbers *numbers)
{
    VECTOR_EACH(port, &run->outputs) {
        const struct module_leaf *leaf = &port->leaf;
        uint32_t width = leaf->type->bits == 64 ? 2 : 1, cells[PORT_CELL_LIMIT];
        // A driver may turn the clip vertex into distances, and then keep nothing of it.
        if (leaf->stream || !strcmp(port->name, "gl_ClipVertex"))
            continue;
        for (uint32_t i = 0; i < port->count; i++) {
            uint32_t cell = leaf->cell + i * width, *out = cells + (size_t)i * width;
            if (emission ? machine_read_emitted(run->machine, *emission, leaf->variable, cell,
                                                width, out)
                         : machine_read(run->machine, thread, leaf->variable, cell, width, out))
                VECTOR_PUSH(numbers, (struct output_number){
                                         port, i,
                                         clamp_output(&run->description.facts.raster, port,
                                                      module_number(leaf->type, cells, i)),
                                         module_integer(leaf->type, cells, i)});
        }
    }
}

static double excess_over(const struct judge *judge, const struct output_number *number,
                          uint64_t row)
{
    const struct port *port = number->port;
    uint32_t component = port->first + number->index;
    if (!mesh_has(port->column, row))
        return 0;
    if (port->leaf.type->number != MODULE_FLOAT) {
        uint64_t different = mesh_value(port->column, row, component).u ^ number->bits;
        return (port->leaf.type->bits == 64 ? different : (uint32_t)different) ? FAR_OFF : 0;
    }
    double magnitude = 0;
    for (uint32_t i = 0; i < port->count; i++)
        magnitude = fmax(magnitude, fabs(mesh_number(port->column, row, port->first + i)));
    return judge_excess(judge, number->value, mesh_number(port->column, row, component), magnitude);
}

double judge_distance(const struct judge *judge, const struct output_number *numbers, size_t count,
                      uint64_t row, double limit)
{
    double sum = 0;
    for (size_t i = 0; sum < limit && i < count; i++)
        sum += excess_over(judge, &numbers[i], row);
    return sum;
}

void judge_vertex(struct judge *judge, const struct output_number *numbers, size_t count,
                  uint64_t row, const char *prefix)
{
    for (const struct output_number *number = numbers; count--; number++) {
        const struct port *port = number->port;
        if (mesh_has(port->column, row))
            judge_note(judge, excess_over(judge, number, row) == 0, number->value,
                       mesh_number(port->column, row, port->first + number->index), "%s%s%s",
                       prefix, port->name, judge_suffix(port->leaf.type, number->index).text);
    }
}
