// What a mesh's rows and primitives are to the stage that takes them in.
#pragma once

#include "analysis/mesh/mesh.h"

enum {
    ASSEMBLY_VERTEX_LIMIT = 64 // in a patch
};

// 0 where the mesh does not say.
uint32_t assembly_label(const struct mesh_table *table, enum mesh_role role, uint64_t row);
// The parameters of the draw that a row is from.
struct mesh_part assembly_part(const struct mesh *mesh, const struct mesh_table *table,
                               uint64_t row);

struct primitive_name {
    uint32_t id;    // gl_PrimitiveID, which begins again with each instance and each draw
    uint32_t place; // among those of its instance, over all draws
};

// One for each of the table's primitives, for the caller to free. The triangles of a quad or a
// polygon share theirs.
struct primitive_name *assembly_name_primitives(const struct mesh_table *table);
// The row whose flat values a primitive has.
uint32_t assembly_provoking_row(const struct mesh_table *table, size_t primitive,
                                bool provokes_last);
// Its rows in the order of gl_in, with those that are only adjacent. Returns how many.
uint32_t assembly_rows(const struct mesh_table *table, size_t primitive, bool provokes_last,
                       uint32_t rows[ASSEMBLY_VERTEX_LIMIT]);
