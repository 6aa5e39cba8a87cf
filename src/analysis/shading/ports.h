// A shader's inputs or outputs, leaf by leaf, and the columns of a mesh that go with them.
#pragma once

#include "analysis/mesh/mesh.h"
#include "shader/machine/machine.h"

enum {
    PORT_CELL_LIMIT = 32 // a matrix of doubles
};

struct port {
    struct module_leaf leaf;
    const char *name;                 // as a mesh would have it
    const struct mesh_values *column; // NULL if the mesh has none for it
    uint32_t first, count;            // its numbers among the column's
    bool is_in_register; // Direct3D's, where a stage may take a part of what the last gave
};

typedef VECTOR(struct port) port_list;

// Those of the inputs that the shader reads, or of the outputs that it writes.
void ports_list(const struct module *module, SpvStorageClass storage, struct arena *arena,
                port_list *ports);
// Finds each one's column, by its location if it has one, and otherwise by its name.
void ports_connect(port_list *ports, const struct mesh_table *table);
// Whether one stage's output is the next one's input.
bool ports_meet(const struct port *output, const struct port *input);
// NULL if there is none.
const struct mesh_values *ports_column(const struct mesh_table *table, const char *name);

// The port's cells, from a row. What the column lacks is 0.
void port_read(const struct port *port, uint64_t row, uint32_t cells[PORT_CELL_LIMIT]);
// Its first cell for one vertex of a primitive.
uint32_t port_cell(const struct port *port, uint32_t vertex);
// These set an input of one thread.
void port_write(const struct port *port, struct machine *machine, uint32_t thread, uint32_t vertex,
                const uint32_t *cells);
void port_write_numbers(const struct port *port, struct machine *machine, uint32_t thread,
                        const double *numbers, uint32_t count);

static inline void port_write_number(const struct port *port, struct machine *machine,
                                     uint32_t thread, double number)
{
    port_write_numbers(port, machine, thread, &number, 1);
}
