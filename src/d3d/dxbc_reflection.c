#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "calls/call.h"
#include "d3d/dxbc.h"

enum {
    // Types may refer to each other in a ring, or many times over.
    FIELD_LIMIT = 8192,
    VISIT_LIMIT = 65536,
    DEPTH_LIMIT = 16,
    REGISTER_BYTES = 16,
};

// As D3D_SHADER_VARIABLE_CLASS.
enum variable_class {
    SCALAR,
    VECTOR,
    ROW_MAJOR,
    COLUMN_MAJOR,
    OBJECT,
    STRUCTURE,
};

// As D3D_CBUFFER_TYPE.
enum buffer_kind {
    CONSTANTS,
    TEXTURE_CONSTANTS,
    INTERFACES,
    ELEMENT,
};

// The chunk's records, less what shader model 5 adds to their ends.
struct __attribute__((packed)) header {
    uint32_t buffer_count, buffers, binding_count, bindings;
    uint8_t minor, major;
};

struct __attribute__((packed)) binding {
    uint32_t name, kind, return_type, dimension, samples, slot, count, flags;
};

struct __attribute__((packed)) buffer {
    uint32_t name, variable_count, variables, size, flags, kind;
};

struct __attribute__((packed)) variable {
    uint32_t name, offset, size, flags, type, initial;
};

struct __attribute__((packed)) type {
    uint16_t class, number, rows, columns, elements, member_count;
    uint32_t members;
};

struct __attribute__((packed)) member {
    uint32_t name, type, offset;
};

static const void *record_at(struct dxbc_chunk chunk, uint64_t offset, size_t size)
{
    return chunk.data && offset + size <= chunk.size ? chunk.data + offset : NULL;
}

#define RECORD(chunk, kind, offset, index)                                                     \
    ((const struct kind *)record_at(chunk, (offset) + (uint64_t)(index) * sizeof(struct kind), \
                                    sizeof(struct kind)))

// The registers of each D3D_SHADER_INPUT_TYPE.
static enum dxbc_register register_of(uint32_t kind)
{
    switch (kind) {
    case 0:
        return DXBC_REGISTER_CONSTANT_BUFFER;
    case 3:
        return DXBC_REGISTER_SAMPLER;
    case 1:
    case 2:
    case 5:
    case 7:
        return DXBC_REGISTER_RESOURCE;
    default:
        return DXBC_REGISTER_UNORDERED_VIEW;
    }
}

static const struct binding *find_binding(struct dxbc_chunk chunk, enum dxbc_register type,
                                          uint32_t slot)
{
    const struct header *header = RECORD(chunk, header, 0, 0);
    for (uint32_t i = 0; header && i < header->binding_count; i++) {
        const struct binding *binding = RECORD(chunk, binding, header->bindings, i);
        if (!binding)
            break;
        if (register_of(binding->kind) == type && slot - binding->slot < binding->count)
            return dxbc_chunk_text(chunk, binding->name) ? binding : NULL;
    }
    return NULL;
}

struct dxbc_name dxbc_slot_name(const struct dxbc *shader, enum dxbc_register type, uint32_t slot)
{
    static const char *const registers[] = {
#define X(name, text) text,
        DXBC_REGISTERS(X)
#undef X
    };
    struct dxbc_chunk chunk = dxbc_find_chunk(shader, "RDEF");
    const struct binding *binding = find_binding(chunk, type, slot);
    struct dxbc_name name;
    if (!binding)
        (void)snprintf(name.text, sizeof(name.text), "%s%" PRIu32, registers[type], slot);
    else
        (void)snprintf(name.text, sizeof(name.text),
                       binding->count > 1 ? "%.100s[%" PRIu32 "]" : "%.127s",
                       dxbc_chunk_text(chunk, binding->name), slot - binding->slot);
    return name;
}

struct walk {
    struct dxbc_chunk chunk;
    uint32_t unit;      // what arrays and the lines of matrices are padded to
    struct field field; // its name is the path so far, and its dimensions those that are open
    field_list *out;
    size_t fields_left, visits_left;
};

// Where a walk stands. It is passed by value, so that a return undoes a step.
struct place {
    uint64_t offset;
    unsigned depth, dimensions;
    size_t name_length;
};

static bool may_visit(struct walk *walk, unsigned depth)
{
    if (!walk->fields_left || !walk->visits_left || depth > DEPTH_LIMIT)
        return false;
    walk->visits_left--;
    return true;
}

static uint64_t padded(const struct walk *walk, uint64_t size)
{
    return (size + walk->unit - 1) / walk->unit * walk->unit;
}

static bool extend_name(struct walk *walk, struct place *place, const char *text)
{
    size_t length = strlen(text);
    if (length >= sizeof(walk->field.name) - place->name_length)
        return false;
    memcpy(walk->field.name + place->name_length, text, length);
    place->name_length += length;
    return true;
}

// Sets a field's type and shape, and returns its size, which is 0 for what is no number.
static uint64_t shape(const struct walk *walk, const struct type *type, struct field *field)
{
    if (type->class > COLUMN_MAJOR || type->rows - 1U > 3 || type->columns - 1U > 3)
        return 0;
    // By D3D_SHADER_VARIABLE_TYPE. A number of least precision is stored in 32 bits.
    uint16_t number = type->number;
    field->type = number == 1                                   ? VALUE_BOOL
                  : number == 2 || number == 55 || number == 56 ? VALUE_I32
                  : number == 19 || number == 57                ? VALUE_U32
                  : number == 39                                ? VALUE_F64
                                                                : VALUE_F32;
    uint64_t size = field->type == VALUE_F64 ? 8 : 4;
    // A field's column is what one index gives, and in HLSL that is a row.
    field->rows = type->columns;
    field->columns = type->class <= VECTOR ? 1 : type->rows;
    bool is_spread = type->class == COLUMN_MAJOR;
    field->row_stride = is_spread ? padded(walk, size * field->columns) : size;
    field->column_stride = is_spread ? size : padded(walk, size * field->rows);
    return (field->rows - 1U) * field->row_stride + (field->columns - 1U) * field->column_stride +
           size;
}

// Of one element. The chunk does not give it, but a structure ends where its last member does.
static uint64_t element_size(struct walk *walk, const struct type *type, unsigned depth)
{
    if (type->class != STRUCTURE)
        return shape(walk, type, &(struct field){0});
    const struct member *last =
        type->member_count ? RECORD(walk->chunk, member, type->members, type->member_count - 1)
                           : NULL;
    const struct type *inner = last ? RECORD(walk->chunk, type, last->type, 0) : NULL;
    if (!inner || !may_visit(walk, depth))
        return 0;
    uint64_t size = (uint32_t)element_size(walk, inner, depth + 1);
    return last->offset + (inner->elements ? inner->elements - 1U : 0) * padded(walk, size) + size;
}

static void visit_named(struct walk *walk, uint32_t name, uint32_t type, struct place place);

static void visit_element(struct walk *walk, const struct type *type, struct place place)
{
    if (!may_visit(walk, place.depth++))
        return;
    if (type->class != STRUCTURE) {
        struct field field = walk->field;
        field.offset = field.start + place.offset;
        memset(field.name + place.name_length, 0, sizeof(field.name) - place.name_length);
        for (unsigned i = place.dimensions; i < FIELD_DIMENSIONS; i++)
            field.dimensions[i] = (struct field_dimension){0};
        if (shape(walk, type, &field)) {
            VECTOR_PUSH(walk->out, field);
            walk->fields_left--;
        }
        return;
    }
    for (uint32_t i = 0; i < type->member_count && may_visit(walk, place.depth); i++) {
        const struct member *member = RECORD(walk->chunk, member, type->members, i);
        struct place inner = place;
        if (!member || !extend_name(walk, &inner, "."))
            return;
        inner.offset += member->offset;
        visit_named(walk, member->name, member->type, inner);
    }
}

static void visit_array(struct walk *walk, const struct type *type, struct field_dimension array,
                        struct place place)
{
    if (place.dimensions < FIELD_DIMENSIONS) {
        walk->field.dimensions[place.dimensions++] = array;
        if (extend_name(walk, &place, "[]"))
            visit_element(walk, type, place);
        return;
    }
    for (uint64_t i = 0; i < array.count && may_visit(walk, place.depth); i++) {
        char index[24];
        (void)snprintf(index, sizeof(index), "[%" PRIu64 "]", i);
        struct place inner = place;
        inner.offset += i * array.stride;
        if (extend_name(walk, &inner, index))
            visit_element(walk, type, inner);
    }
}

// Brackets and dots of its own would be taken for a path's.
static bool is_plain_name(const char *name)
{
    return name && *name && !strpbrk(name, "[.");
}

static void visit_named(struct walk *walk, uint32_t name_offset, uint32_t type_offset,
                        struct place place)
{
    const char *name = dxbc_chunk_text(walk->chunk, name_offset);
    const struct type *type = RECORD(walk->chunk, type, type_offset, 0);
    if (!type || !is_plain_name(name) || !extend_name(walk, &place, name))
        return;
    if (!type->elements) {
        visit_element(walk, type, place);
        return;
    }
    uint64_t stride = padded(walk, (uint32_t)element_size(walk, type, place.depth));
    visit_array(walk, type, (struct field_dimension){type->elements, stride}, place);
}

static void visit_buffer(struct walk *walk, const struct buffer *buffer, uint32_t major,
                         const char *name)
{
    size_t stride = sizeof(struct variable) + (major >= 5 ? 16 : 0);
    walk->unit = buffer->kind == ELEMENT ? 4 : REGISTER_BYTES;
    for (uint64_t i = 0; i < buffer->variable_count && may_visit(walk, 0); i++) {
        const struct variable *variable =
            RECORD(walk->chunk, variable, buffer->variables + i * stride, 0);
        const struct type *type = variable ? RECORD(walk->chunk, type, variable->type, 0) : NULL;
        struct place place = {0};
        if (!type)
            return;
        if (buffer->kind != ELEMENT)
            visit_named(walk, variable->name, variable->type,
                        (struct place){.offset = variable->offset});
        else if (buffer->size && extend_name(walk, &place, name))
            visit_array(walk, type, (struct field_dimension){0, buffer->size}, place);
    }
}

static void visit_reflected(struct walk *walk, enum dxbc_register type, uint32_t slot,
                            const char *short_name)
{
    const struct header *header = RECORD(walk->chunk, header, 0, 0);
    const struct binding *binding = find_binding(walk->chunk, type, slot);
    if (!binding || type == DXBC_REGISTER_SAMPLER)
        return;
    const char *name = dxbc_chunk_text(walk->chunk, binding->name);
    for (uint32_t i = 0; i < header->buffer_count && may_visit(walk, 0); i++) {
        const struct buffer *buffer = RECORD(walk->chunk, buffer, header->buffers, i);
        const char *other = buffer ? dxbc_chunk_text(walk->chunk, buffer->name) : NULL;
        if (other && !strncmp(name, other, sizeof(walk->field.name)) &&
            (buffer->kind == CONSTANTS) == (type == DXBC_REGISTER_CONSTANT_BUFFER)) {
            visit_buffer(walk, buffer, header->major, short_name);
            return;
        }
    }
}

static void add_words(const struct dxbc *shader, enum dxbc_register type, uint32_t index,
                      struct field field, const char *name, field_list *fields)
{
    struct dxbc_declarations all;
    dxbc_read_declarations(shader, &all);
    bool is_constant = type == DXBC_REGISTER_CONSTANT_BUFFER;
    struct dxbc_slot slot = {0};
    if (is_constant && index < ARRAY_COUNT(all.constant_buffers))
        slot = all.constant_buffers[index];
    else if (type == DXBC_REGISTER_RESOURCE && index < ARRAY_COUNT(all.resources))
        slot = all.resources[index];
    else if (type == DXBC_REGISTER_UNORDERED_VIEW && index < ARRAY_COUNT(all.unordered_views))
        slot = all.unordered_views[index];
    if (!slot.is_declared || (!is_constant && slot.dimension < DXBC_RAW_BUFFER))
        return;
    bool has_rows = !is_constant && slot.size > 4;
    memset(field.name, 0, sizeof(field.name));
    (void)snprintf(field.name, sizeof(field.name), "%s[]%s", name, has_rows ? "[]" : "");
    field.offset = field.start;
    field.type = is_constant ? VALUE_F32 : VALUE_U32;
    field.rows = is_constant ? 4 : 1;
    field.columns = 1;
    field.row_stride = 4;
    field.dimensions[0] = is_constant
                              ? (struct field_dimension){slot.size / REGISTER_BYTES, REGISTER_BYTES}
                              : (struct field_dimension){0, MAXIMUM(slot.size, 4)};
    field.dimensions[1] =
        has_rows ? (struct field_dimension){slot.size / 4, 4} : (struct field_dimension){0};
    VECTOR_PUSH(fields, field);
}

void dxbc_slot_fields(const struct dxbc *shader, enum dxbc_register type, uint32_t slot,
                      uint64_t start, uint64_t end, field_list *fields)
{
    struct walk walk = {
        .chunk = dxbc_find_chunk(shader, "RDEF"),
        .field = {.start = start, .end = end},
        .out = fields,
        .fields_left = FIELD_LIMIT,
        .visits_left = VISIT_LIMIT,
    };
    struct dxbc_name name = dxbc_slot_name(shader, type, slot);
    (void)snprintf(walk.field.block, sizeof(walk.field.block), "%s", name.text);
    name.text[strcspn(name.text, "[.")] = '\0';
    visit_reflected(&walk, type, slot, name.text);
    if (walk.fields_left == FIELD_LIMIT)
        add_words(shader, type, slot, walk.field, name.text, fields);
}
