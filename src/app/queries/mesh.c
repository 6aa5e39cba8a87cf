#include "analysis/mesh/mesh.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>

#include "analysis/mesh/gltf.h"
#include "app/query.h"
#include "app/table.h"
#include "capture/event.h"

enum {
    USUAL_ROWS = 12,
    NAMED_COLUMN_LIMIT = 4, // side by side
    COMPONENTS_SHOWN = 16,
};

struct view {
    struct mesh mesh;
    const struct options *options;
    const char *call;
};

static const char *const role_names[MESH_ROLES] = {"", "position", "index", "instance", "draw"};
static const uint32_t stages[] = {EDIT_STAGE_VERTEX, EDIT_STAGE_TESS_EVALUATION,
                                  EDIT_STAGE_GEOMETRY};

static bool has_extension(const char *name, const char *extension)
{
    const char *dot = strrchr(name, '.');
    return dot && !strcasecmp(dot, extension);
}

static uint32_t stage_named(const char *name)
{
    if (name && !strcmp(name, "domain"))
        return EDIT_STAGE_TESS_EVALUATION;
    ARRAY_EACH(stage, stages)
        if (name && !strcmp(name, mesh_stage_name(*stage)))
            return *stage;
    return MESH_LAST_STAGE;
}

static bool mesh_check(const struct options *options, struct error *error)
{
    const char *output = options->output;
    if (!options->given[OPTION_EVENT])
        return FAIL(error, ERROR_USAGE,
                    "Say which draw, with --event. `drawscope events` lists them.");
    if (output && !has_extension(output, ".gltf") && !has_extension(output, ".glb"))
        return FAIL(error, ERROR_USAGE, "The mesh's name must end in .gltf or .glb, unlike \"%s\".",
                    output);
    if (options->stage && stage_named(options->stage) == MESH_LAST_STAGE)
        return FAIL(error, ERROR_USAGE,
                    "--stage takes vertex, tess_evaluation or geometry here, and not \"%s\".",
                    options->stage);
    return true;
}

static bool mesh_run(struct document *document, const struct options *options, void *result,
                     struct error *error)
{
    struct view *view = result;
    struct mesh_question question = {
        .instance = options->given[OPTION_INSTANCE] ? options->instance : MESH_EVERY_INSTANCE,
        .stage = stage_named(options->stage)};
    if (!document_find_event(document, options, &question.event, error))
        return false;
    const struct call *call = event_call(document->capture, question.event);
    view->options = options;
    view->call = call->signature->name;
    if (call->action != ACTION_DRAW)
        return FAIL(error, ERROR_OUT_OF_RANGE,
                    "Event %" PRIu64 " (%s) is no draw. `drawscope events` lists the draws.",
                    question.event, view->call);
    return mesh_read(document->worker, &question, &view->mesh, error);
}

static void view_release(void *result)
{
    mesh_release(&((struct view *)result)->mesh);
}

static bool mesh_encode(void *result, struct bytes *file, struct error *error)
{
    const struct view *view = result;
    (void)error;
    gltf_encode(&view->mesh, has_extension(view->options->output, ".glb"), file);
    return true;
}

static const struct mesh_table *side_of(const void *result, enum mesh_side side)
{
    return &((const struct view *)result)->mesh.sides[side];
}

static json_t *values_json(const struct mesh_values *column, uint64_t row)
{
    if (!mesh_has(column, row))
        return json_null();
    if (column->about->components == 1)
        return json_from_value(column->about->type, mesh_value(column, row, 0));
    json_t *values = json_array();
    for (uint32_t i = 0; i < column->about->components; i++)
        json_array_append_new(values,
                              json_from_value(column->about->type, mesh_value(column, row, i)));
    return values;
}

static json_t *vertex_json(const struct view *view, enum mesh_side side, size_t row)
{
    const struct mesh_table *table = side_of(view, side);
    json_t *vertex = json_object(), *named = json_object();
    for (size_t role = side == MESH_INPUTS ? MESH_INDEX : MESH_POSITION; role < MESH_ROLES; role++)
        if (role != MESH_DRAW || view->mesh.facts.draws > 1)
            json_object_set_new(vertex, role_names[role], values_json(&table->roles[role], row));
    VECTOR_EACH(column, &table->named)
        if (mesh_has(column, row))
            json_set_named(named, column->about->name, values_json(column, row));
    json_object_set_new(vertex, side == MESH_INPUTS ? "attributes" : "varyings", named);
    return vertex;
}

static json_t *primitive_json(const uint32_t *primitive)
{
    json_t *rows = json_array();
    for (uint32_t i = 1; i <= *primitive; i++)
        json_array_append_new(rows, json_integer(primitive[i]));
    return rows;
}

#define LISTS(name, side)                                                      \
    static size_t name##_count(const void *result)                             \
    {                                                                          \
        return side_of(result, side)->vertices;                                \
    }                                                                          \
    static json_t *name##_item(void *result, size_t index)                     \
    {                                                                          \
        return vertex_json(result, side, index);                               \
    }                                                                          \
    static size_t name##_primitive_count(const void *result)                   \
    {                                                                          \
        return side_of(result, side)->primitives.count;                        \
    }                                                                          \
    static json_t *name##_primitive(void *result, size_t index)                \
    {                                                                          \
        return primitive_json(side_of(result, side)->primitives.items[index]); \
    }
LISTS(input, MESH_INPUTS)
LISTS(output, MESH_OUTPUTS)

static json_t *columns_json(const struct mesh_table *table)
{
    static const char *const types[] = {
        [VALUE_I32] = "int",    [VALUE_I64] = "int64", [VALUE_U32] = "uint",
        [VALUE_U64] = "uint64", [VALUE_F32] = "float", [VALUE_F64] = "double"};
    json_t *columns = json_array();
    VECTOR_EACH(column, &table->named)
        json_array_append_new(
            columns, JSON_OBJECT_OF({"name", json_from_text(column->about->name)},
                                    {"type", json_string(types[column->about->type])},
                                    {"components", json_integer(column->about->components)}));
    return columns;
}

static json_t *point_json(const double point[3])
{
    return json_pack("[ooo]", json_from_real(point[0]), json_from_real(point[1]),
                     json_from_real(point[2]));
}

static json_t *bounds_json(const struct mesh *mesh, enum mesh_side side)
{
    struct mesh_bounds bounds = mesh_bounds(mesh, side);
    return bounds.counted
               ? JSON_OBJECT_OF({"min", point_json(bounds.least)}, {"max", point_json(bounds.most)})
               : json_null();
}

static json_t *mesh_json(void *result)
{
    const struct view *view = result;
    const struct mesh *mesh = &view->mesh;
    const struct mesh_table *inputs = side_of(view, MESH_INPUTS);
    const struct mesh_table *outputs = side_of(view, MESH_OUTPUTS);
    json_t *present = json_array();
    ARRAY_EACH(stage, stages)
        if (mesh->facts.stages >> *stage & 1)
            json_array_append_new(present, json_string(mesh_stage_name(*stage)));
    return JSON_OBJECT_OF(
        {"event", json_from_unsigned(view->options->event)}, {"call", json_from_text(view->call)},
        {"stage", json_string(mesh_stage_name(mesh->facts.stage))}, {"stages", present},
        {"instances", json_from_unsigned(mesh->facts.instances)},
        {"draws", json_from_unsigned(mesh->facts.draws)},
        {"topology", json_string(mesh_topology_name(inputs->topology))},
        {"output_topology", json_string(mesh_topology_name(outputs->topology))},
        {"depth_starts_at_zero", json_boolean(mesh->facts.depth_starts_at_zero)},
        {"attributes", columns_json(inputs)}, {"varyings", columns_json(outputs)},
        {"input_bounds", bounds_json(mesh, MESH_INPUTS)},
        {"output_bounds", bounds_json(mesh, MESH_OUTPUTS)});
}

static json_t *append_side(const struct mesh_table *table, const struct mesh_values *positions,
                           struct bytes *data)
{
    size_t start = data->size;
    bool has_positions = positions && positions->about;
    for (uint64_t row = 0; has_positions && row < table->vertices; row++) {
        float point[] = {0, 0, 0, 1};
        for (uint32_t i = 0; i < MINIMUM(positions->about->components, 4); i++)
            point[i] = (float)mesh_number(positions, row, i);
        bytes_append(data, point, sizeof(point));
    }
    size_t primitives = data->size;
    VECTOR_EACH(primitive, &table->primitives)
        bytes_append(data, *primitive, (1 + **primitive) * sizeof(**primitive));
    return JSON_OBJECT_OF(
        {"vertices", json_from_unsigned(table->vertices)},
        {"positions", has_positions ? json_from_unsigned(start) : json_null()},
        {"primitives", json_from_unsigned(primitives)},
        {"words", json_from_unsigned((data->size - primitives) / sizeof(uint32_t))});
}

static json_t *mesh_binary(void *result, struct query_page page, struct bytes *data)
{
    (void)page;
    const struct mesh_table *inputs = side_of(result, MESH_INPUTS),
                            *outputs = side_of(result, MESH_OUTPUTS);
    json_t *about = mesh_json(result);
    json_object_set_new(about, "inputs", append_side(inputs, mesh_guess_positions(inputs), data));
    json_object_set_new(about, "outputs",
                        append_side(outputs, &outputs->roles[MESH_POSITION], data));
    return about;
}

static void add_cell(struct table *table, const struct mesh_values *column, uint64_t row)
{
    struct bytes text = {0};
    uint32_t components = mesh_has(column, row) ? column->about->components : 0;
    bytes_print(&text, "%s", components ? "" : "-");
    for (uint32_t i = 0; i < MINIMUM(components, COMPONENTS_SHOWN); i++)
        bytes_print(&text, column->about->type >= VALUE_F32 ? "%s%.5g" : "%s%.0f", i ? ", " : "",
                    mesh_number(column, row, i));
    bytes_print(&text, "%s", components > COMPONENTS_SHOWN ? ", ..." : "");
    table_text(table, STYLE_PLAIN, (const char *)text.data);
    bytes_release(&text);
}

// A table of the attributes or varyings from `first` on.
static void print_rows(const struct view *view, enum mesh_side side, size_t first, uint64_t rows,
                       const struct terminal *terminal)
{
    const struct mesh_table *vertices = side_of(view, side);
    const struct mesh_values *columns[TABLE_COLUMN_LIMIT];
    const char *headings[TABLE_COLUMN_LIMIT] = {"vertex"};
    char alignments[TABLE_COLUMN_LIMIT + 1] = "r";
    const bool is_shown[MESH_ROLES] = {[MESH_POSITION] = true,
                                       [MESH_INDEX] = side == MESH_INPUTS,
                                       [MESH_INSTANCE] = view->mesh.facts.instances > 1,
                                       [MESH_DRAW] = view->mesh.facts.draws > 1};
    size_t count = 1;
    for (size_t role = MESH_ROLES; !first && role--;)
        if (is_shown[role] && vertices->roles[role].about)
            columns[count++] = &vertices->roles[role];
    for (size_t i = first; i < MINIMUM(vertices->named.count, first + NAMED_COLUMN_LIMIT); i++)
        columns[count++] = &vertices->named.items[i];
    for (size_t i = 1; i < count; i++) {
        const struct mesh_column *about = columns[i]->about;
        headings[i] = about->role ? role_names[about->role] : about->name;
        alignments[i] = about->role > MESH_POSITION ? 'r' : 'l';
    }
    struct table table = {.alignments = alignments, .indent = 2};
    table_head(&table, headings);
    for (uint64_t row = 0; row < rows; row++) {
        table_format(&table, STYLE_FAINT, "%" PRIu64, row);
        for (size_t i = 1; i < count; i++)
            add_cell(&table, columns[i], row);
    }
    terminal_print(terminal, STYLE_PLAIN, "\n");
    table_flush(&table, terminal);
}

static void print_bounds(const struct mesh *mesh, enum mesh_side side,
                         const struct terminal *terminal)
{
    const struct mesh_table *table = &mesh->sides[side];
    const struct mesh_values *guess = side == MESH_INPUTS ? mesh_guess_positions(table) : NULL;
    struct mesh_bounds bounds = mesh_bounds(mesh, side);
    if (bounds.counted)
        terminal_print(
            terminal, STYLE_PLAIN, "  %s: x %.5g to %.5g, y %.5g to %.5g, z %.5g to %.5g\n",
            guess ? guess->about->name : "position over w", bounds.least[0], bounds.most[0],
            bounds.least[1], bounds.most[1], bounds.least[2], bounds.most[2]);
    if (side == MESH_OUTPUTS && table->vertices && !table->roles[MESH_POSITION].about)
        terminal_print(terminal, STYLE_WARNING, "  This stage writes no position.\n");
    else if ((guess || side == MESH_OUTPUTS) && bounds.counted < table->vertices)
        terminal_print(terminal, STYLE_WARNING, "  not finite%s: %s\n",
                       guess ? "" : ", or behind the eye",
                       text_count(table->vertices - bounds.counted).text);
}

static void print_side(const struct view *view, enum mesh_side side,
                       const struct terminal *terminal)
{
    const struct mesh_table *table = side_of(view, side);
    uint64_t rows = MINIMUM(table->vertices, view->options->top ?: USUAL_ROWS);
    if (side == MESH_INPUTS)
        terminal_print(terminal, STYLE_STRONG, "Inputs");
    else
        terminal_print(terminal, STYLE_STRONG, "Outputs of the %s stage",
                       mesh_stage_name(view->mesh.facts.stage));
    terminal_print(terminal, STYLE_PLAIN, "  %s %s, %s (%s)\n", text_count(table->vertices).text,
                   table->vertices == 1 ? "vertex" : "vertices",
                   terminal_counted(table->primitives.count, "primitive").text,
                   mesh_topology_name(table->topology));
    print_bounds(&view->mesh, side, terminal);
    for (size_t first = 0; rows && (!first || first < table->named.count);
         first += NAMED_COLUMN_LIMIT)
        print_rows(view, side, first, rows, terminal);
    if (rows < table->vertices)
        terminal_print(terminal, STYLE_FAINT, "  and %s more; see --top and --json\n",
                       text_count(table->vertices - rows).text);
}

static void mesh_print(void *result, const struct terminal *terminal)
{
    const struct view *view = result;
    const struct mesh_facts *facts = &view->mesh.facts;
    terminal_print(terminal, STYLE_STRONG, "Event %" PRIu64 " (%s)", view->options->event,
                   view->call);
    if (facts->draws > 1)
        terminal_print(terminal, STYLE_PLAIN, ", %s", terminal_counted(facts->draws, "draw").text);
    if (view->options->given[OPTION_INSTANCE])
        terminal_print(terminal, STYLE_PLAIN, ", instance %" PRIu64 " of %s",
                       view->options->instance, text_count(facts->instances).text);
    else if (facts->instances != 1)
        terminal_print(terminal, STYLE_PLAIN, ", %s",
                       terminal_counted(facts->instances, "instance").text);
    terminal_print(terminal, STYLE_PLAIN, "\n");
    for (enum mesh_side side = 0; side < MESH_SIDES; side++) {
        terminal_print(terminal, STYLE_PLAIN, "\n");
        print_side(view, side, terminal);
    }
    if (view->options->output) {
        terminal_print(terminal, STYLE_PLAIN, "\n");
        terminal_print(terminal, STYLE_PLAIN, "Wrote %s\n", view->options->output);
    }
}

const struct query mesh_query = {
    .usage.name = "mesh",
    .usage.operands = "FILE --event E",
    .usage.summary = "Show a draw's vertices before and after its vertex stages",
    .usage.details =
        "Lists each vertex that the draw reads, with its attributes, and each that comes\n"
        "out, with its position in clip space and its varyings. The outputs are those of\n"
        "the draw's last stage, or of the one that --stage names: vertex,\n"
        "tess_evaluation or geometry. -o writes both as glTF, to a .gltf or a .glb.\n",
    .usage.examples = "drawscope mesh frame.dscap --event 120\n"
                      "drawscope mesh frame.dscap --event 120 --instance 3 --stage vertex --json\n"
                      "drawscope mesh frame.dscap --event 120 -o draw.glb\n",
    .usage.options = OPTIONS(OPTION_EVENT, OPTION_INSTANCE, OPTION_STAGE, OPTION_TOP, OPTION_OUTPUT,
                             QUERY_REPLAYS),
    .check = mesh_check,
    .binary = mesh_binary,
    .result_size = sizeof(struct view),
    .run = mesh_run,
    .release = view_release,
    .print = mesh_print,
    .json = mesh_json,
    .list = {"inputs", input_count, input_item},
    .more_lists = {{"outputs", output_count, output_item},
                   {"input_primitives", input_primitive_count, input_primitive},
                   {"output_primitives", output_primitive_count, output_primitive}},
    .files = {{OPTION_OUTPUT, mesh_encode}},
};
