#include "replay/mesh_builder.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum {
    FIRST_ROOM = 6 << 12 // whole primitives of any kind
};

uint32_t mesh_draw_index(const struct mesh_draw *draw, uint64_t place)
{
    enum value_type type = draw->index_size == 1   ? VALUE_U8
                           : draw->index_size == 2 ? VALUE_U16
                                                   : VALUE_U32;
    return (uint32_t)value_at(type, draw->indices.data, place).u;
}

void mesh_draw_release(struct mesh_draw *draw)
{
    VECTOR_RELEASE(&draw->parts);
    bytes_release(&draw->indices);
}

bool mesh_builder_choose_stage(struct mesh_builder *builder, uint32_t stages)
{
    uint32_t wanted = builder->question->stage, last = 0;
    char names[64] = "";
    for (uint32_t stage = 0; stage <= EDIT_STAGE_GEOMETRY; stage++) {
        if (!(stages >> stage & 1))
            continue;
        size_t used = strlen(names);
        (void)snprintf(names + used, sizeof(names) - used, "%s%s", used ? ", " : "",
                       mesh_stage_name(stage));
        last = stage;
    }
    if (wanted != MESH_LAST_STAGE && (wanted > last || !(stages >> wanted & 1)))
        return FAIL(builder->error, ERROR_OUT_OF_RANGE,
                    "Event %" PRIu64 " has no %s shader. Its stages with outputs are: %s.",
                    builder->question->event, mesh_stage_name(MINIMUM(wanted, EDIT_STAGE_GEOMETRY)),
                    names);
    builder->facts.stages |= stages;
    builder->facts.stage = wanted == MESH_LAST_STAGE ? last : wanted;
    return true;
}

static bool wants_all(const struct mesh_builder *builder)
{
    return builder->question->instance == MESH_EVERY_INSTANCE;
}

uint32_t mesh_builder_instances(const struct mesh_builder *builder, uint32_t instances)
{
    uint64_t wanted = builder->question->instance;
    return wanted < instances ? (uint32_t)wanted + 1 : instances;
}

static uint64_t vertex_limit(const struct mesh_builder *builder)
{
    return builder->question->only_positions ? MESH_POSITION_LIMIT : MESH_VERTEX_LIMIT;
}

static bool too_many(struct mesh_builder *builder)
{
    return FAIL(builder->error, ERROR_LIMIT,
                "The mesh of event %" PRIu64 " has over %d vertices, which is the limit.%s",
                builder->question->event, MESH_VERTEX_LIMIT,
                builder->facts.instances > 1 && wants_all(builder)
                    ? " Choose one instance with --instance."
                : builder->facts.stage ? " Try --stage vertex."
                                       : "");
}

bool mesh_builder_has_room(struct mesh_builder *builder, uint64_t rows, uint64_t stride)
{
    return rows <= MESH_BYTE_LIMIT / MAXIMUM(stride, 1) ||
           FAIL(builder->error, ERROR_LIMIT,
                "The mesh of event %" PRIu64 " needs over %d MiB, which is the limit.%s",
                builder->question->event, MESH_BYTE_LIMIT >> 20,
                wants_all(builder) ? "" : " An instance needs room for those before it.");
}

static size_t row_size(const struct mesh_column *column)
{
    return value_size(column->type) * column->components;
}

static void pad(struct bytes *bytes, size_t size)
{
    size_t more = size > bytes->size ? size - bytes->size : 0;
    if (more)
        memset(bytes_extend(bytes, more), 0, more);
}

// Gives it all the rows that its side has so far.
static bool fill_out(struct mesh_builder *builder, struct growing_column *column)
{
    uint64_t rows = builder->facts.sides[column->about.side].vertices;
    builder->bytes += (rows - column->given.size) * row_size(&column->about);
    if (!mesh_builder_has_room(builder, builder->bytes, 1))
        return false;
    pad(&column->values, rows * row_size(&column->about));
    pad(&column->given, rows);
    return true;
}

static struct growing_column *column_for(struct mesh_builder *builder, enum mesh_side side,
                                         const struct mesh_field *field)
{
    struct mesh_column about = {
        "", side, field->role, field->type, .components = field->components, .place = field->place};
    memcpy(about.name, field->name, strnlen(field->name, sizeof(about.name) - 1));
    VECTOR_EACH(column, &builder->columns)
        if (!memcmp(&column->about, &about, sizeof(about)))
            return fill_out(builder, column) ? column : NULL;
    if (builder->columns.count == MESH_COLUMN_LIMIT) {
        error_set(builder->error, ERROR_LIMIT, "The mesh has over %d attributes and varyings.",
                  MESH_COLUMN_LIMIT);
        return NULL;
    }
    VECTOR_PUSH(&builder->columns, (struct growing_column){.about = about});
    struct growing_column *added = &builder->columns.items[builder->columns.count - 1];
    return fill_out(builder, added) ? added : NULL;
}

bool mesh_builder_add_field(struct mesh_builder *builder, enum mesh_side side,
                            const struct mesh_field *field, struct mesh_rows rows,
                            const struct mesh_selection *selection)
{
    struct growing_column *column = column_for(builder, side, field);
    if (!column)
        return false;
    size_t size = row_size(&column->about), to = selection->first_row;
    VECTOR_EACH(range, &selection->kept)
        for (uint64_t from = range->start; from < range->end; from++, to++) {
            memcpy(column->values.data + to * size, rows.data + from * rows.stride + field->offset,
                   size);
            column->given.data[to] = true;
        }
    return true;
}

// A stride of 0 gives all of the rows the same.
static bool add_labels(struct mesh_builder *builder, enum mesh_side side, enum mesh_role role,
                       struct mesh_rows labels, uint64_t count)
{
    struct mesh_selection last = {{&(struct range){0, count}, 1, 1},
                                  .first_row = builder->facts.sides[side].vertices - count};
    return builder->question->only_positions ||
           mesh_builder_add_field(builder, side,
                                  &(struct mesh_field){"", role, VALUE_U32, .components = 1},
                                  labels, &last);
}

static struct mesh_rows all_of(const uint32_t *label)
{
    return (struct mesh_rows){(const uint8_t *)label, 0};
}

uint32_t mesh_builder_label(const struct mesh_builder *builder, enum mesh_role role, uint64_t row)
{
    VECTOR_EACH(column, &builder->columns)
        if (column->about.side == MESH_INPUTS && column->about.role == role)
            return (uint32_t)value_at(VALUE_U32, column->values.data, row).u;
    return 0;
}

static void add_primitive(struct mesh_builder *builder, enum mesh_side side, uint32_t count,
                          uint32_t a, uint32_t b, uint32_t c)
{
    uint32_t words[] = {count, a, b, c};
    for (uint32_t i = 0; i <= count; i++)
        VECTOR_PUSH(&builder->primitives[side], words[i]);
}

// The primitive of a run that begins at the row `first` whose own first vertex is `at`.
static void add_shape(struct mesh_builder *builder, enum mesh_side side,
                      enum mesh_topology topology, uint32_t first, uint32_t at)
{
    uint32_t along = at - first;
    switch (topology) {
    case MESH_POINTS:
        add_primitive(builder, side, 1, at, 0, 0);
        break;
    case MESH_LINES_ADJACENCY:
    case MESH_LINE_STRIP_ADJACENCY:
        add_primitive(builder, side, 2, at + 1, at + 2, 0);
        break;
    case MESH_TRIANGLES:
        add_primitive(builder, side, 3, at, at + 1, at + 2);
        break;
    case MESH_TRIANGLE_STRIP:
        add_primitive(builder, side, 3, at + along % 2, at + 1 - along % 2, at + 2);
        break;
    case MESH_TRIANGLE_FAN:
    case MESH_POLYGON:
        add_primitive(builder, side, 3, first, at + 1, at + 2);
        break;
    case MESH_QUADS:
        add_primitive(builder, side, 3, at, at + 1, at + 3);
        add_primitive(builder, side, 3, at + 1, at + 2, at + 3);
        break;
    case MESH_QUAD_STRIP:
        add_primitive(builder, side, 3, at, at + 1, at + 3);
        add_primitive(builder, side, 3, at, at + 3, at + 2);
        break;
    case MESH_TRIANGLES_ADJACENCY:
        add_primitive(builder, side, 3, at, at + 2, at + 4);
        break;
    case MESH_TRIANGLE_STRIP_ADJACENCY:
        add_primitive(builder, side, 3, at + along % 4, at + 2 - along % 4, at + 4);
        break;
    default:
        add_primitive(builder, side, 2, at, at + 1, 0);
    }
}

// The rows from `first` to `end` have no restart among them.
static void assemble(struct mesh_builder *builder, enum mesh_side side,
                     const struct mesh_draw *draw, uint32_t first, uint32_t end)
{
    static const uint8_t shapes[][2] = {
#define X(name, word, first, step) {first, step},
        MESH_TOPOLOGIES(X)
#undef X
    };
    bool patches = draw->topology == MESH_PATCHES;
    uint32_t size = patches ? draw->patch_size : shapes[draw->topology][0];
    uint32_t step = patches ? size : shapes[draw->topology][1];
    for (uint32_t at = first; size && size <= end - at; at += step) {
        if (!patches) {
            add_shape(builder, side, draw->topology, first, at);
            continue;
        }
        VECTOR_PUSH(&builder->primitives[side], size);
        for (uint32_t i = 0; i < size; i++)
            VECTOR_PUSH(&builder->primitives[side], at + i);
    }
    if (draw->topology == MESH_LINE_LOOP && end - first > 1 && !builder->facts.is_cut)
        add_primitive(builder, side, 2, end - 1, first, 0);
}

static void note_topology(struct mesh_builder *builder, enum mesh_side side,
                          enum mesh_topology topology)
{
    uint64_t *noted = &builder->facts.sides[side].topology;
    *noted = *noted && *noted != topology ? MESH_MIXED : topology;
}

// One instance of one part.
struct outline {
    VECTOR(uint32_t) indices;
    VECTOR(uint32_t) run_ends;
};

static uint64_t count_vertices(const struct mesh_draw *draw, const struct mesh_part *part,
                               uint64_t place)
{
    uint64_t count = part->count;
    for (uint64_t i = 0; draw->index_size && draw->restart >= 0 && i < part->count; i++)
        count -= mesh_draw_index(draw, place + i) == draw->restart;
    return count;
}

static struct outline outline_of(const struct mesh_draw *draw, const struct mesh_part *part,
                                 uint64_t place, uint64_t most)
{
    struct outline outline = {0};
    for (uint32_t i = 0; i < part->count && outline.indices.count < most; i++) {
        uint32_t index = draw->index_size ? mesh_draw_index(draw, place + i) : part->first + i;
        if (draw->index_size && index == draw->restart)
            VECTOR_PUSH(&outline.run_ends, (uint32_t)outline.indices.count);
        else
            VECTOR_PUSH(&outline.indices, index + (uint32_t)part->base_vertex);
    }
    VECTOR_PUSH(&outline.run_ends, (uint32_t)outline.indices.count);
    return outline;
}

static bool add_instance(struct mesh_builder *builder, enum mesh_side side,
                         const struct mesh_draw *draw, const struct outline *outline,
                         uint32_t count, uint32_t instance)
{
    uint32_t first = (uint32_t)builder->facts.sides[side].vertices, start = 0;
    uint32_t number = (uint32_t)builder->facts.draws;
    builder->facts.sides[side].vertices += count;
    VECTOR_EACH(end, &outline->run_ends) {
        assemble(builder, side, draw, first + start, first + MINIMUM(*end, count));
        start = MINIMUM(*end, count);
    }
    struct mesh_rows indices = {(const uint8_t *)outline->indices.items, sizeof(uint32_t)};
    return add_labels(builder, side, MESH_INDEX, indices, count) &&
           add_labels(builder, side, MESH_INSTANCE, all_of(&instance), count) &&
           add_labels(builder, side, MESH_DRAW, all_of(&number), count);
}

static void keep(struct mesh_selection *selection, uint64_t start, uint64_t count)
{
    if (count)
        VECTOR_PUSH(&selection->kept, (struct range){start, selection->rows = start + count});
}

// `row` is that of the part's first vertex in the run.
static bool add_part(struct mesh_builder *builder, const struct mesh_draw *draw,
                     const struct mesh_part *part, uint64_t place, uint64_t each, uint64_t row,
                     struct mesh_selection *selection)
{
    struct mesh_facts *facts = &builder->facts;
    uint64_t first = wants_all(builder) ? 0 : builder->question->instance;
    uint32_t end = mesh_builder_instances(builder, part->instances);
    uint64_t wanted = first < end ? each * (end - first) : 0;
    uint64_t left = MINIMUM(wanted, vertex_limit(builder) - facts->sides[MESH_INPUTS].vertices);
    if (left < wanted && !builder->question->only_positions)
        return too_many(builder);
    facts->is_cut |= left < wanted && !facts->stage;
    if (!left)
        return true;
    keep(selection, row + first * each, left);
    struct outline outline = outline_of(draw, part, place, left);
    bool worked = true;
    for (uint32_t instance = (uint32_t)first; worked && left; instance++) {
        uint32_t count = (uint32_t)MINIMUM(each, left);
        worked =
            add_instance(builder, MESH_INPUTS, draw, &outline, count, instance) &&
            (facts->stage || add_instance(builder, MESH_OUTPUTS, draw, &outline, count, instance));
        left -= count;
    }
    VECTOR_RELEASE(&outline.indices);
    VECTOR_RELEASE(&outline.run_ends);
    return worked;
}

static uint64_t add_capped(uint64_t a, uint64_t b)
{
    return MINIMUM(a, UINT64_MAX / 4) + MINIMUM(b, UINT64_MAX / 4);
}

bool mesh_builder_add_draw(struct mesh_builder *builder, const struct mesh_draw *draw,
                           bool runs_all, struct mesh_selection *selection)
{
    struct mesh_facts *facts = &builder->facts;
    uint64_t place = 0, row = 0;
    selection->first_row = facts->sides[MESH_INPUTS].vertices;
    if (!facts->stage && selection->first_row != facts->sides[MESH_OUTPUTS].vertices)
        return FAIL(builder->error, ERROR_UNSUPPORTED,
                    "The draws of event %" PRIu64 " end in different stages. Use --stage vertex.",
                    builder->question->event);
    note_topology(builder, MESH_INPUTS, draw->topology);
    if (!facts->stage)
        note_topology(builder, MESH_OUTPUTS, draw->topology);
    VECTOR_EACH(part, &draw->parts) {
        uint64_t each = count_vertices(draw, part, place);
        facts->instances = MAXIMUM(facts->instances, part->instances);
        facts->drawn_vertices = add_capped(facts->drawn_vertices, each * part->instances);
        if (!add_part(builder, draw, part, place, each, row, selection))
            return false;
        row = add_capped(row, each * (runs_all ? part->instances
                                               : mesh_builder_instances(builder, part->instances)));
        place += part->count;
        facts->draws++;
        VECTOR_PUSH(&builder->parts, *part);
        if (draw->index_size)
            builder->parts.items[builder->parts.count - 1].first = 0;
    }
    return true;
}

// How many there are is known only once there has been room for them.
static bool count_made(mesh_counter *count, void *context, uint32_t instances, uint64_t most,
                       uint64_t *written)
{
    for (uint64_t room = FIRST_ROOM;; room *= 16) {
        room = MINIMUM(room, (most / 6 + 1) * 6);
        if (!count(context, instances, room, written))
            return false;
        if (*written < room || room > most)
            return true;
    }
}

bool mesh_builder_add_made(struct mesh_builder *builder, const struct mesh_draw *draw,
                           uint32_t corners, mesh_counter *count, void *context,
                           struct mesh_selection *selection)
{
    static const enum mesh_topology kinds[] = {MESH_POINTS, MESH_LINES, MESH_TRIANGLES};
    uint32_t instances = 0,
             instance = wants_all(builder) ? 0 : (uint32_t)builder->question->instance;
    VECTOR_EACH(part, &draw->parts)
        instances = MAXIMUM(instances, part->instances);
    if (!wants_all(builder) && instances > 1 && draw->parts.count > 1)
        return FAIL(builder->error, ERROR_UNSUPPORTED,
                    "The instances of a multi-draw can be told apart only with --stage vertex.");
    uint64_t *rows = &builder->facts.sides[MESH_OUTPUTS].vertices;
    uint64_t skipped = 0, written, most = vertex_limit(builder) - *rows;
    if ((instance && !count_made(count, context, instance, MESH_BYTE_LIMIT / 16, &skipped)) ||
        !count_made(count, context, mesh_builder_instances(builder, instances), skipped + most,
                    &written))
        return false;
    written -= MINIMUM(skipped, written);
    if (written > most && !builder->question->only_positions)
        return too_many(builder);
    builder->facts.is_cut |= written > most;
    written = MINIMUM(written, most) / corners * corners;
    selection->first_row = *rows;
    keep(selection, skipped, written);
    *rows += written;
    note_topology(builder, MESH_OUTPUTS, kinds[corners - 1]);
    assemble(builder, MESH_OUTPUTS, &(struct mesh_draw){.topology = kinds[corners - 1]},
             (uint32_t)selection->first_row, (uint32_t)*rows);
    return (wants_all(builder) && instances > 1) ||
           add_labels(builder, MESH_OUTPUTS, MESH_INSTANCE, all_of(&instance), written);
}

static bool check_instance(const struct mesh_builder *builder)
{
    const struct mesh_question *question = builder->question;
    uint64_t instances = builder->facts.instances;
    if (wants_all(builder) || question->instance < instances)
        return true;
    if (!instances)
        return FAIL(builder->error, ERROR_OUT_OF_RANGE, "Event %" PRIu64 " draws no instances.",
                    question->event);
    return FAIL(builder->error, ERROR_OUT_OF_RANGE,
                "Event %" PRIu64 " has no instance %" PRIu64 ". Its instances are 0 to %" PRIu64
                ".",
                question->event, question->instance, instances - 1);
}

bool mesh_builder_finish(struct mesh_builder *builder, struct answer *answer)
{
    struct bytes *values = &answer->parts[MESH_PART_VALUES];
    if (!check_instance(builder))
        return false;
    VECTOR_EACH(part, &builder->parts)
        ANSWER_ADD(answer, MESH_PART_VALUES, *part);
    VECTOR_EACH(column, &builder->columns) {
        if (!fill_out(builder, column))
            return false;
        column->about.offset = values->size;
        ANSWER_ADD(answer, MESH_PART_COLUMNS, column->about);
        bytes_append(values, column->values.data, column->values.size);
        bytes_append(values, column->given.data, column->given.size);
        bytes_release(&column->values);
    }
    if (builder->question->only_positions)
        builder->primitives[MESH_INPUTS].count = 0;
    for (size_t side = 0; side < MESH_SIDES; side++) {
        builder->facts.sides[side].words = builder->primitives[side].count;
        bytes_append(&answer->parts[MESH_PART_PRIMITIVES], builder->primitives[side].items,
                     builder->primitives[side].count * sizeof(uint32_t));
    }
    ANSWER_ADD(answer, MESH_PART_FACTS, builder->facts);
    return true;
}

void mesh_builder_release(struct mesh_builder *builder)
{
    VECTOR_EACH(column, &builder->columns) {
        bytes_release(&column->values);
        bytes_release(&column->given);
    }
    VECTOR_RELEASE(&builder->columns);
    VECTOR_RELEASE(&builder->parts);
    ARRAY_EACH(primitives, builder->primitives)
        VECTOR_RELEASE(primitives);
}
