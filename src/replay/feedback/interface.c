#include "replay/feedback/interface.h"

#include <stdio.h>
#include <string.h>

enum {
    DEPTH_LIMIT = 8,
    PORT_SIZE_LIMIT = 512, // the least that a device may allow in one buffer
    NAME_SIZE = sizeof(((struct mesh_field *)0)->name),
};

struct reading {
    struct interface *interface;
    const struct spirv *module;
    bool is_output;
    struct port port;             // in hand
    uint32_t location, component; // of the next field
};

static struct spirv_instruction operand(const struct spirv *module, struct spirv_instruction of,
                                        uint32_t index)
{
    return spirv_definition(module, spirv_word(of, index));
}

// 0 if it is not a plain constant.
static uint32_t length_of(const struct spirv *module, struct spirv_instruction array)
{
    struct spirv_instruction length = operand(module, array, 3);
    return length.opcode == SpvOpConstant ? spirv_word(length, 3) : 0;
}

// A scalar, or vectors, matrices and arrays of one. No components if it is anything else.
static struct mesh_field numbers_of(struct reading *reading, struct spirv_instruction type)
{
    uint64_t components = 1;
    reading->port.vector = 1;
    for (unsigned depth = 0; depth < DEPTH_LIMIT && components <= MESH_COMPONENT_LIMIT; depth++) {
        if (type.opcode == SpvOpTypeFloat || type.opcode == SpvOpTypeInt) {
            bool is_wide = spirv_word(type, 2) == 64;
            if (reading->is_output && spirv_word(type, 2) < 32)
                break;
            enum value_type narrow = type.opcode == SpvOpTypeFloat ? VALUE_F32
                                     : spirv_word(type, 3)         ? VALUE_I32
                                                                   : VALUE_U32;
            // Each type of 64 bits follows its like.
            return (struct mesh_field){.type = narrow + is_wide,
                                       .components = (uint32_t)components};
        }
        if (type.opcode == SpvOpTypeVector)
            reading->port.vector = spirv_word(type, 3);
        components *= type.opcode == SpvOpTypeArray ? length_of(reading->module, type)
                      : type.opcode == SpvOpTypeVector || type.opcode == SpvOpTypeMatrix
                          ? spirv_word(type, 3)
                          : 0;
        type = operand(reading->module, type, 2);
    }
    return (struct mesh_field){0};
}

static void name_member(const struct spirv *module, const char *outer, uint32_t type,
                        uint32_t member, char name[NAME_SIZE])
{
    const char *own = spirv_name(module, type, member);
    if (*own)
        (void)snprintf(name, NAME_SIZE, "%.127s%s%.127s", outer, *outer ? "." : "", own);
    else
        (void)snprintf(name, NAME_SIZE, "%.127s.%u", outer, member);
}

static bool add_fields(struct reading *reading, struct spirv_instruction type, const char *name,
                       unsigned depth)
{
    const struct spirv *module = reading->module;
    struct mesh_field field = numbers_of(reading, type);
    if (field.components) {
        uint32_t size = (uint32_t)value_size(field.type);
        (void)snprintf(field.name, sizeof(field.name), "%s", name);
        field.offset = (reading->port.size + size - 1) / size * size;
        reading->port.size = field.offset + size * field.components;
        uint32_t vector = MAXIMUM(reading->port.vector, 1);
        field.place = mesh_place(reading->location, reading->component);
        reading->location += field.components / vector * (size * vector > 16 ? 2 : 1);
        VECTOR_PUSH(&reading->interface->fields, field);
        return reading->port.size <= PORT_SIZE_LIMIT;
    }
    bool is_array = type.opcode == SpvOpTypeArray;
    uint32_t count = is_array                                           ? length_of(module, type)
                     : type.opcode == SpvOpTypeStruct && type.count > 2 ? type.count - 2
                                                                        : 0;
    for (uint32_t i = 0; i < count; i++) {
        char inner[NAME_SIZE];
        if (is_array)
            (void)snprintf(inner, sizeof(inner), "%.200s[%u]", name, i);
        else
            name_member(module, name, spirv_word(type, 1), i, inner);
        if (depth == DEPTH_LIMIT ||
            !add_fields(reading, operand(module, type, is_array ? 2 : 2 + i), inner, depth + 1))
            return false;
    }
    return count;
}

static bool is_touched(const struct spirv *module, const struct port *port)
{
    for (struct spirv_instruction each = {0}; spirv_next(module, &each);) {
        bool is_chain = each.opcode == SpvOpAccessChain || each.opcode == SpvOpInBoundsAccessChain;
        if ((each.opcode == SpvOpStore || each.opcode == SpvOpCopyMemory) &&
            spirv_word(each, 1) == port->variable)
            return true;
        if (is_chain && spirv_word(each, 3) == port->variable &&
            (!port->block || spirv_word(operand(module, each, 4), 3) == port->member))
            return true;
    }
    return false;
}

// NULL for one that is not worth showing.
static const char *built_in_name(uint32_t built_in)
{
    switch (built_in) {
    case SpvBuiltInPosition:
        return "gl_Position";
    case SpvBuiltInPointSize:
        return "gl_PointSize";
    case SpvBuiltInClipDistance:
        return "gl_ClipDistance";
    case SpvBuiltInCullDistance:
        return "gl_CullDistance";
    case SpvBuiltInLayer:
        return "gl_Layer";
    case SpvBuiltInViewportIndex:
        return "gl_ViewportIndex";
    default:
        return NULL;
    }
}

static void add_port(struct reading *reading, struct port port, struct spirv_instruction type,
                     const char *name)
{
    const struct spirv *module = reading->module;
    mesh_fields *fields = &reading->interface->fields;
    uint32_t id = port.block ?: port.variable;
    bool is_built_in = spirv_is_decorated(module, id, port.member, SpvDecorationBuiltIn);
    uint32_t built_in = spirv_decoration(module, id, port.member, SpvDecorationBuiltIn);
    if (is_built_in && built_in == SpvBuiltInPointSize)
        reading->interface->point_size = port;
    if (is_built_in)
        name = reading->is_output && is_touched(module, &port) ? built_in_name(built_in) : NULL;
    if (!name || spirv_decoration(module, id, port.member, SpvDecorationStream))
        return;
    port.first_field = fields->count;
    reading->port = port;
    if (spirv_is_decorated(module, id, port.member, SpvDecorationLocation))
        reading->location = spirv_decoration(module, id, port.member, SpvDecorationLocation);
    reading->component = spirv_decoration(module, id, port.member, SpvDecorationComponent);
    if (!add_fields(reading, type, name, 0)) {
        fields->count = port.first_field;
        return;
    }
    struct mesh_field *first = &fields->items[port.first_field];
    if (is_built_in)
        first->place = 0;
    if (is_built_in && built_in == SpvBuiltInPosition && first->components == 4)
        first->role = MESH_POSITION;
    reading->port.end_field = fields->count;
    VECTOR_PUSH(&reading->interface->ports, reading->port);
}

static void add_variable(struct reading *reading, uint32_t id, SpvStorageClass storage)
{
    const struct spirv *module = reading->module;
    struct spirv_instruction variable = spirv_definition(module, id);
    if (variable.opcode != SpvOpVariable || spirv_word(variable, 3) != storage ||
        spirv_decoration(module, id, SPIRV_WHOLE, SpvDecorationStream))
        return;
    struct spirv_instruction type = operand(module, operand(module, variable, 1), 3);
    struct port port = {
        id, 0, SPIRV_WHOLE, spirv_decoration(module, id, SPIRV_WHOLE, SpvDecorationLocation),
        .component = spirv_decoration(module, id, SPIRV_WHOLE, SpvDecorationComponent)};
    // Each of an array of blocks would need a buffer of its own.
    uint32_t element = spirv_word(type, type.opcode == SpvOpTypeArray ? 2 : 1);
    bool is_block = spirv_is_decorated(module, element, SPIRV_WHOLE, SpvDecorationBlock);
    char name[NAME_SIZE], inner[NAME_SIZE];
    (void)snprintf(name, sizeof(name), "%s",
                   spirv_name(module, is_block ? element : id, SPIRV_WHOLE));
    if (!*name)
        (void)snprintf(name, sizeof(name), port.component ? "location%u_%u" : "location%u",
                       port.location, port.component);
    reading->location = port.location;
    if (!is_block)
        add_port(reading, port, type, name);
    for (uint32_t i = 0; is_block && type.opcode == SpvOpTypeStruct && i + 2 < type.count; i++) {
        name_member(module, name, element, i, inner);
        add_port(reading, (struct port){id, element, .member = i}, operand(module, type, 2 + i),
                 inner);
    }
}

static int by_location(const void *first, const void *second)
{
    const struct port *a = first, *b = second;
    return a->location != b->location ? (a->location > b->location ? 1 : -1)
                                      : (int)a->first_field - (int)b->first_field;
}

bool interface_read(struct interface_source source, SpvStorageClass storage,
                    struct interface *interface)
{
    struct spirv module;
    if (!source.entry || !spirv_init(&module, source.words, source.size / sizeof(uint32_t)))
        return false;
    interface->module = module;
    struct reading reading = {interface, &module, .is_output = storage == SpvStorageClassOutput};
    uint32_t model = source.stage; // they are in the same order
    size_t size = strlen(source.entry) + 1, start = 3 + (size + 3) / 4;
    for (struct spirv_instruction each = {0}; !interface->entry && spirv_next(&module, &each);) {
        if (each.opcode != SpvOpEntryPoint || spirv_word(each, 1) != model || each.count < start ||
            memcmp(each.words + 3, source.entry, size))
            continue;
        interface->entry = spirv_word(each, 2);
        for (size_t i = start; i < each.count && interface->fields.count < MESH_COLUMN_LIMIT; i++)
            add_variable(&reading, each.words[i], storage);
    }
    if (interface->ports.count)
        qsort(interface->ports.items, interface->ports.count, sizeof(struct port), by_location);
    return interface->entry;
}

bool interface_has_mode(const struct interface *interface, SpvExecutionMode mode)
{
    for (struct spirv_instruction each = {0}; spirv_next(&interface->module, &each);)
        if (each.opcode == SpvOpExecutionMode && spirv_word(each, 1) == interface->entry &&
            spirv_word(each, 2) == mode)
            return true;
    return false;
}

void interface_release(struct interface *interface)
{
    if (interface->module.words)
        spirv_release(&interface->module);
    VECTOR_RELEASE(&interface->ports);
    VECTOR_RELEASE(&interface->fields);
}
