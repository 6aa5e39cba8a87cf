#include "analysis/shading/judge.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "analysis/shading/writes.h"

// Both APIs let sin, cos and pow be wrong by about this much.
static const double PLAIN_TOLERANCE = 1e-3;
// Filters may work with 8 bits, and a driver may approximate the level of detail.
static const double FILTERED_TOLERANCE = 1.0 / 64;
// A mediump float need have only 10 bits, and errors add up.
static const double RELAXED_TOLERANCE = 1.0 / 64;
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

static bool is_relaxed(const struct module *module)
{
    for (struct spirv_instruction each = {0};
         spirv_next(&module->spirv, &each) && each.opcode != SpvOpFunction;) {
        const struct module_type *type =
            each.opcode == SpvOpDecorate && spirv_word(each, 2) == SpvDecorationRelaxedPrecision
                ? module_type_of(module, spirv_word(each, 1))
                : NULL;
        if ((type && type->number == MODULE_FLOAT) ||
            (each.opcode == SpvOpTypeFloat && spirv_word(each, 2) == 16))
            return true;
    }
    return false;
}

static const struct finding *find_undefined(const struct shading_run *run)
{
    const struct finding *findings;
    for (size_t count = machine_findings(run->machine, &findings); count--; findings++)
        if (findings->kind != FINDING_NAN || findings->escapes)
            return findings;
    return NULL;
}

static void conclude(const struct shading_run *run, struct judge *judge,
                     const char *tolerance_cause)
{
    struct shading_comparison *comparison = judge->comparison;
    const struct finding *undefined = find_undefined(run);
    struct bytes message = {0};
    if (comparison->differing && run->description.facts.is_conditional) {
        judge->is_excused = true;
        bytes_print(&judge->remarks, " A condition may have kept the driver from running it.");
    } else if (comparison->differing && undefined) {
        bytes_print(&judge->remarks, " With a finding of kind %s, any result is allowed.",
                    finding_kind_name(undefined->kind));
    }
    comparison->verdict = !comparison->compared || (comparison->differing && judge->is_excused)
                              ? SHADING_NOT_COMPARED
                          : comparison->differing ? SHADING_DIFFERS
                                                  : SHADING_MATCHES;
    if (comparison->verdict == SHADING_NOT_COMPARED && !judge->remarks.size)
        bytes_print(&message, " The shader puts out nothing that the driver shows.");
    if (comparison->verdict != SHADING_NOT_COMPARED) {
        if (comparison->differing)
            bytes_print(&message, " The driver differs in %s of",
                        text_count(comparison->differing).text);
        else
            bytes_print(&message, " The driver agrees on");
        bytes_print(&message, " %s number%s: %s. Floats may be off by %.2g plus %.2g%%%s.",
                    text_count(comparison->compared).text, text_plural(comparison->compared),
                    (const char *)judge->compared.data, comparison->absolute,
                    100 * comparison->relative, tolerance_cause);
    }
    bytes_print(&message, "%s", judge->remarks.size ? (const char *)judge->remarks.data : "");
    (void)snprintf(comparison->message, sizeof(comparison->message), "%s",
                   (const char *)message.data + 1);
    bytes_release(&message);
}

static bool has_ended(const struct shading_run *run)
{
    struct machine_thread thread = {.state = MACHINE_ENDED};
    for (uint32_t i = 0; thread.state == MACHINE_ENDED && i < machine_thread_count(run->machine);
         i++)
        machine_thread(run->machine, i, &thread);
    return thread.state == MACHINE_ENDED;
}

bool shading_compare(struct shading_run *run, struct shading_comparison *comparison,
                     struct error *error)
{
    bool relaxed = is_relaxed(run->module), filtered = run->store.has_filtered;
    *comparison = (struct shading_comparison){
        SHADING_NOT_COMPARED, "The shader has not run to its end.",
        .absolute = filtered  ? FILTERED_TOLERANCE
                    : relaxed ? RELAXED_TOLERANCE / 4
                              : PLAIN_TOLERANCE / 10,
        .relative = filtered || relaxed ? RELAXED_TOLERANCE : PLAIN_TOLERANCE};
    if (!run->is_chosen || !has_ended(run))
        return true;
    struct judge judge = {.comparison = comparison};
    struct error cause = {0};
    if ((run->feeder->compare && !run->feeder->compare(run, &judge, &cause)) ||
        !writes_compare(run, &judge, &cause))
        bytes_print(&judge.remarks, " The driver's result cannot be read. %s", cause.message);
    conclude(run, &judge,
             filtered  ? ", since textures are filtered"
             : relaxed ? ", since precision is relaxed"
                       : "");
    bytes_release(&judge.compared);
    bytes_release(&judge.remarks);
    if (cause.code == ERROR_INTERRUPTED)
        *error = cause;
    return cause.code != ERROR_INTERRUPTED;
}
