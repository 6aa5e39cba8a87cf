#include "analysis/shading/ports.h"

#include <stdio.h>
#include <string.h>

// SPIR-V need not name a built-in, or may name it anything.
static const char *name_of(const struct module_leaf *leaf, struct arena *arena)
{
    static const struct {
        SpvBuiltIn built_in;
        const char *name;
        bool is_array;
    } names[] = {
        {SpvBuiltInPosition, "gl_Position", false},
        {SpvBuiltInPointSize, "gl_PointSize", false},
        {SpvBuiltInClipDistance, "gl_ClipDistance", true},
        {SpvBuiltInCullDistance, "gl_CullDistance", true},
        {SpvBuiltInLayer, "gl_Layer", false},
        {SpvBuiltInViewportIndex, "gl_ViewportIndex", false},
        {SpvBuiltInPrimitiveId, "gl_PrimitiveID", false},
        {SpvBuiltInFragDepth, "gl_FragDepth", false},
    };
    char text[48];
    ARRAY_EACH(each, names) {
        if ((int32_t)each->built_in != leaf->built_in)
            continue;
        int size = snprintf(text, sizeof(text), "%s[%u]", each->name, leaf->element);
        return each->is_array ? arena_copy(arena, text, (size_t)size) : each->name;
    }
    const char *member = strstr(leaf->name, ".gl_");
    if (member || *leaf->name)
        return member ? member + 1 : leaf->name;
    int size = snprintf(text, sizeof(text), "location%d", leaf->location);
    return arena_copy(arena, text, (size_t)size);
}

void ports_list(const struct module *module, SpvStorageClass storage, struct arena *arena,
                port_list *ports)
{
    for (uint32_t i = 0; i < module->variable_count; i++) {
        const struct module_variable *variable = &module->variables[i];
        if (variable->storage != storage ||
            !(storage == SpvStorageClassInput ? variable->is_used : variable->is_written))
            continue;
        struct module_leaf *leaves;
        size_t count = module_leaves(module, variable, arena, &leaves);
        for (const struct module_leaf *leaf = leaves; count--; leaf++)
            if (leaf->type->number && leaf->type->cells <= PORT_CELL_LIMIT)
                VECTOR_PUSH(ports, (struct port){*leaf, .name = name_of(leaf, arena)});
    }
}

static const struct mesh_values *column_named(const struct mesh_table *table, const char *name,
                                              size_t length)
{
    VECTOR_EACH(column, &table->named)
        if (!strncmp(column->about->name, name, length) && !column->about->name[length])
            return column;
    return NULL;
}

const struct mesh_values *ports_column(const struct mesh_table *table, const char *name)
{
    return column_named(table, name, strlen(name));
}

static const struct mesh_values *column_at(const struct mesh_table *table, uint32_t place)
{
    VECTOR_EACH(column, &table->named)
        if (place && column->about->place == place)
            return column;
    return NULL;
}

// A column may hold a whole array, of any depth.
static const struct mesh_values *column_around(const struct mesh_table *table, const char *name)
{
    const struct mesh_values *found = NULL;
    for (size_t length = strlen(name); length; length--) {
        if ((found = column_named(table, name, length)) || name[length - 1] != ']')
            break;
        while (length > 1 && name[length - 1] != '[')
            length--;
    }
    return found;
}

static bool is_in_block(const struct module_leaf *leaf)
{
    const struct module_variable *variable = leaf->variable;
    return (variable->vertex_count ? variable->type->element : variable->type)->is_block;
}

static const struct mesh_values *find_column(const struct port *port, const struct port *earlier,
                                             const struct mesh_table *table)
{
    const struct module_leaf *leaf = &port->leaf;
    if (leaf->built_in == SpvBuiltInPosition)
        return table->roles[MESH_POSITION].about ? &table->roles[MESH_POSITION] : NULL;
    const struct mesh_values *named = column_around(table, port->name);
    // GL leaves out the name of a block that has no instance name.
    if (!named && is_in_block(leaf) && strchr(port->name, '.'))
        named = column_around(table, strchr(port->name, '.') + 1);
    uint32_t place = mesh_place(leaf->location, leaf->component);
    if (!place)
        return named;
    if (earlier && earlier->column && port->name[strlen(port->name) - 1] == ']' &&
        earlier->first + earlier->count < earlier->column->about->components)
        return earlier->column;
    // A driver may not say which components of a location a column has.
    uint32_t named_place = named ? named->about->place : 0;
    if (named_place && (named_place - 1) / 4 == (place - 1) / 4)
        return named;
    return column_at(table, place) ?: named_place ? NULL : named;
}

static void connect_register(struct port *port, const struct mesh_table *table)
{
    uint32_t place = mesh_place(port->leaf.location, port->leaf.component);
    port->column = NULL;
    port->first = port->count = 0;
    VECTOR_EACH(column, &table->named) {
        uint32_t first = place - column->about->place;
        if (!column->about->place || first >= column->about->components ||
            first > port->leaf.component)
            continue;
        port->column = column;
        port->first = first;
        port->count = MINIMUM(port->leaf.type->cells, column->about->components - first);
    }
}

// `earlier` is the leaf before it in the same variable, or NULL.
static void connect(struct port *port, const struct port *earlier, const struct mesh_table *table)
{
    if (port->is_in_register && port->leaf.built_in != SpvBuiltInPosition) {
        connect_register(port, table);
        return;
    }
    port->column = find_column(port, earlier, table);
    port->first = earlier && port->column == earlier->column ? earlier->first + earlier->count : 0;
    port->count = port->column ? MINIMUM(module_number_count(port->leaf.type),
                                         port->column->about->components - port->first)
                               : 0;
}

void ports_connect(port_list *ports, const struct mesh_table *table)
{
    VECTOR_EACH(port, ports)
        connect(port,
                port > ports->items && port[-1].leaf.variable == port->leaf.variable ? port - 1
                                                                                     : NULL,
                table);
}

bool ports_meet(const struct port *output, const struct port *input)
{
    const struct module_leaf *from = &output->leaf, *to = &input->leaf;
    return from->location >= 0 && to->location >= 0
               ? from->location == to->location && from->component == to->component &&
                     from->is_patch == to->is_patch
               : !strcmp(output->name, input->name);
}

void port_read(const struct port *port, uint64_t row, uint32_t cells[PORT_CELL_LIMIT])
{
    const struct module_type *type = port->leaf.type;
    memset(cells, 0, type->cells * sizeof(*cells));
    if (!port->count || !mesh_has(port->column, row))
        return;
    const struct mesh_column *about = port->column->about;
    size_t size = value_size(about->type);
    if (8 * size == type->bits)
        memcpy(cells, port->column->values + (row * about->components + port->first) * size,
               port->count * size);
    else
        for (uint32_t i = 0; i < port->count; i++)
            module_set_number(type, cells, i, mesh_number(port->column, row, port->first + i));
}

uint32_t port_cell(const struct port *port, uint32_t vertex)
{
    const struct module_variable *variable = port->leaf.variable;
    return port->leaf.cell + (variable->vertex_count ? vertex * variable->type->element->cells : 0);
}

void port_write(const struct port *port, struct machine *machine, uint32_t thread, uint32_t vertex,
                const uint32_t *cells)
{
    machine_write(machine, thread, port->leaf.variable, port_cell(port, vertex),
                  port->leaf.type->cells, cells);
}

void port_write_numbers(const struct port *port, struct machine *machine, uint32_t thread,
                        const double *numbers, uint32_t count)
{
    uint32_t cells[PORT_CELL_LIMIT] = {0};
    for (uint32_t i = 0; i < MINIMUM(count, module_number_count(port->leaf.type)); i++)
        module_set_number(port->leaf.type, cells, i, numbers[i]);
    port_write(port, machine, thread, 0, cells);
}
