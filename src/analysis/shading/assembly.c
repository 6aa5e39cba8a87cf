#include "analysis/shading/assembly.h"

#include <string.h>

#include "base/map.h"

uint32_t assembly_label(const struct mesh_table *table, enum mesh_role role, uint64_t row)
{
    const struct mesh_values *column = &table->roles[role];
    return mesh_has(column, row) ? (uint32_t)mesh_value(column, row, 0).u : 0;
}

struct mesh_part assembly_part(const struct mesh *mesh, const struct mesh_table *table,
                               uint64_t row)
{
    uint32_t draw = assembly_label(table, MESH_DRAW, row);
    return draw < ANSWER_COUNT(&mesh->answer, MESH_PART_VALUES, struct mesh_part)
               ? ANSWER_ITEMS(&mesh->answer, MESH_PART_VALUES, struct mesh_part)[draw]
               : (struct mesh_part){0};
}

static bool has_quads(const struct mesh_table *table)
{
    return table->topology == MESH_QUADS || table->topology == MESH_QUAD_STRIP;
}

static bool continues_shape(const struct mesh_table *table, size_t primitive)
{
    const uint32_t *const *all = table->primitives.items;
    return has_quads(table) ? primitive % 2
                            : table->topology == MESH_POLYGON && primitive &&
                                  all[primitive][1] == all[primitive - 1][1];
}

struct primitive_name *assembly_name_primitives(const struct mesh_table *table)
{
    struct primitive_name *names = memory_allocate(table->primitives.count * sizeof(*names));
    struct map counts = {0}; // of the instances that have been left
    struct primitive_name next = {0};
    uint32_t instance = 0, draw = 0;
    for (size_t i = 0; i < table->primitives.count; i++) {
        uint32_t row = table->primitives.items[i][1];
        if (assembly_label(table, MESH_INSTANCE, row) != instance ||
            assembly_label(table, MESH_DRAW, row) != draw) {
            map_set(&counts, instance, map_number(next.place));
            instance = assembly_label(table, MESH_INSTANCE, row);
            draw = assembly_label(table, MESH_DRAW, row);
            const void *count = map_get(&counts, instance);
            next = (struct primitive_name){0, count ? (uint32_t)map_number_of(count) : 0};
        }
        names[i] = continues_shape(table, i) ? names[i - 1]
                                             : (struct primitive_name){next.id++, next.place++};
    }
    map_release(&counts);
    return names;
}

static uint32_t lowest_row(const uint32_t *primitive)
{
    uint32_t row = primitive[1];
    for (uint32_t i = 2; i <= primitive[0]; i++)
        row = MINIMUM(row, primitive[i]);
    return row;
}

// OpenGL 4.6 (compatibility), table 13.2.
uint32_t assembly_provoking_row(const struct mesh_table *table, size_t primitive,
                                bool provokes_last)
{
    const uint32_t *words = table->primitives.items[primitive];
    if (words[0] < 3 || table->topology == MESH_POLYGON)
        return provokes_last && words[0] == 2 ? words[2] : words[1];
    if (provokes_last)
        return MAXIMUM(words[2], words[3]);
    if (table->topology == MESH_TRIANGLE_FAN)
        return words[2];
    return lowest_row(table->primitives.items[primitive - (has_quads(table) ? primitive % 2 : 0)]);
}

// OpenGL 4.6, table 10.1.
static void find_strip_neighbours(const struct mesh_table *table, size_t primitive, uint32_t *rows)
{
    const uint32_t *const *all = table->primitives.items, *words = all[primitive];
    uint32_t at = lowest_row(words);
    bool is_first = !primitive || lowest_row(all[primitive - 1]) + 2 != at;
    bool is_last =
        primitive + 1 == table->primitives.count || lowest_row(all[primitive + 1]) != at + 2;
    bool is_odd = words[1] != at;
    uint32_t ahead = at + (is_last ? 5 : 6);
    memcpy(rows,
           (uint32_t[]){words[1], is_first ? at + 1 : at - 2, words[2], is_odd ? at + 3 : ahead,
                        words[3], is_odd ? ahead : at + 3},
           6 * sizeof(*rows));
}

uint32_t assembly_rows(const struct mesh_table *table, size_t primitive, bool provokes_last,
                       uint32_t rows[ASSEMBLY_VERTEX_LIMIT])
{
    const uint32_t *words = table->primitives.items[primitive];
    enum mesh_topology topology = table->topology;
    uint32_t count = MINIMUM(words[0], ASSEMBLY_VERTEX_LIMIT), found[ASSEMBLY_VERTEX_LIMIT];
    memcpy(found, words + 1, count * sizeof(*found));
    if (topology == MESH_TRIANGLE_STRIP_ADJACENCY && count == 3) {
        find_strip_neighbours(table, primitive, found);
        count = 6;
    } else if (topology >= MESH_LINES_ADJACENCY && topology <= MESH_TRIANGLES_ADJACENCY) {
        count = topology == MESH_TRIANGLES_ADJACENCY ? 6 : 4;
        for (uint32_t i = 0; i < count; i++)
            found[i] = words[1] + i - (count == 4);
    }
    // Where the first vertex provokes, a triangle is turned until that one comes first.
    uint32_t turn = 0, provoking = assembly_provoking_row(table, primitive, false);
    for (uint32_t i = 0; !provokes_last && words[0] == 3 && topology != MESH_PATCHES && i < count;
         i++)
        turn = found[i] == provoking ? i : turn;
    for (uint32_t i = 0; i < count; i++)
        rows[i] = (uint32_t)MINIMUM(found[(i + turn) % count], table->vertices - 1);
    return count;
}
