// INQUIRY_MESH: a draw's vertices before and after its vertex stages.
//
// Each side is a table with a row for each vertex, in the order in which they are drawn, so an
// index that comes twice has two rows. After the vertex shader, row N comes from input N. After a
// later stage each primitive has rows of its own.
#pragma once

#include "replay/edit.h"
#include "replay/inquiry.h"

#define MESH_EVERY_INSTANCE UINT64_MAX

enum {
    MESH_LAST_STAGE = 0xff,
    MESH_VERTEX_LIMIT = 4000000,   // on each side
    MESH_POSITION_LIMIT = 1200000, // with `only_positions`
    MESH_BYTE_LIMIT = 512 << 20,   // of all values
    MESH_COLUMN_LIMIT = 512,
    MESH_COMPONENT_LIMIT = 512,
};

struct mesh_question {
    uint64_t event, instance;
    uint32_t stage; // an `edit_stage`: the vertex, evaluation or geometry shader
    // No inputs and no varyings. Past the limit, the answer is then cut and not refused.
    uint32_t only_positions;
};

// Each with the vertices of its first primitive, and how many more each later one takes.
#define MESH_TOPOLOGIES(X)                                        \
    X(NONE, "none", 0, 0)                                         \
    X(POINTS, "points", 1, 1)                                     \
    X(LINES, "lines", 2, 2)                                       \
    X(LINE_LOOP, "line_loop", 2, 1)                               \
    X(LINE_STRIP, "line_strip", 2, 1)                             \
    X(TRIANGLES, "triangles", 3, 3)                               \
    X(TRIANGLE_STRIP, "triangle_strip", 3, 1)                     \
    X(TRIANGLE_FAN, "triangle_fan", 3, 1)                         \
    X(QUADS, "quads", 4, 4)                                       \
    X(QUAD_STRIP, "quad_strip", 4, 2)                             \
    X(POLYGON, "polygon", 3, 1)                                   \
    X(LINES_ADJACENCY, "lines_adjacency", 4, 4)                   \
    X(LINE_STRIP_ADJACENCY, "line_strip_adjacency", 4, 1)         \
    X(TRIANGLES_ADJACENCY, "triangles_adjacency", 6, 6)           \
    X(TRIANGLE_STRIP_ADJACENCY, "triangle_strip_adjacency", 6, 2) \
    X(PATCHES, "patches", 0, 0)                                   \
    X(MIXED, "mixed", 0, 0)

enum mesh_topology {
#define X(name, word, first, step) MESH_##name,
    MESH_TOPOLOGIES(X)
#undef X
    MESH_TOPOLOGY_COUNT,
};

enum mesh_side {
    MESH_INPUTS,
    MESH_OUTPUTS,
    MESH_SIDES,
};

enum mesh_role {
    MESH_VALUE,    // an attribute or a varying
    MESH_POSITION, // four floats, in clip space
    MESH_INDEX,    // with the base vertex added
    MESH_INSTANCE, // from 0, whatever the base instance
    MESH_DRAW,     // which of a multi-draw's draws, or of a display list's
    MESH_ROLES,
};

// One draw of a multi-draw.
struct mesh_part {
    uint32_t count, instances, first, first_instance;
    int32_t base_vertex;
};

struct mesh_facts {
    uint64_t drawn_vertices; // of all instances, whichever was asked for
    uint64_t instances;      // the most of any of its draws
    uint64_t draws; // whose parts begin MESH_PART_VALUES. One that has indices has no `first`.
    uint32_t stages, stage; // a bit for each that has outputs, and the one that these are of
    uint32_t is_cut, depth_starts_at_zero;
    struct {
        uint64_t vertices;
        uint64_t words; // in MESH_PART_PRIMITIVES
        uint64_t topology;
    } sides[MESH_SIDES];
};

struct mesh_column {
    char name[256];
    uint32_t side, role;
    uint32_t type;       // a `value_type` of 32 or 64 bits
    uint32_t components; // a matrix's are column by column
    uint32_t place;      // `mesh_place` of its first location, or 0 if that is not known
    uint32_t unused;
    // In MESH_PART_VALUES: each row's components, and then a byte for each row that says whether it
    // has any. A display list may change what its vertices have.
    uint64_t offset;
};

enum mesh_answer_part {
    MESH_PART_FACTS,
    MESH_PART_COLUMNS,
    MESH_PART_VALUES,
    // Words of 32 bits, the inputs' first. Each primitive is a count and then so many rows, in the
    // order that decides which way it faces. Quads and polygons are cut into triangles, and
    // vertices that are only adjacent are left out.
    MESH_PART_PRIMITIVES,
};

static inline uint32_t mesh_place(int64_t location, int64_t component)
{
    return location < 0 ? 0 : (uint32_t)(1 + 4 * location + (component > 0 ? component : 0));
}

static inline const char *mesh_stage_name(uint32_t stage)
{
    static const char *const names[] = {
#define X(name, word) word,
        EDIT_STAGES(X)
#undef X
    };
    return names[stage];
}
