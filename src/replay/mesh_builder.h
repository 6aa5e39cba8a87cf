// Puts a mesh's answer together, for any back end. The back end describes each draw, runs it with
// each vertex as a point or as it is, and hands over the rows that the driver wrote.
#pragma once

#include "replay/mesh.h"
#include "replay/replay.h"

struct mesh_draw {
    enum mesh_topology topology;
    uint32_t patch_size;
    uint32_t index_size; // 0 if it has no indices
    int64_t restart;     // or -1
    VECTOR(struct mesh_part) parts;
    struct bytes indices; // each part's `count` in turn
};

// Which of the rows that a run gives are wanted, and where they go.
struct mesh_selection {
    VECTOR(struct range) kept;
    uint64_t rows;      // that the run must give, for the last of those
    uint64_t first_row; // in the table
};

// A value in each row that the driver wrote.
struct mesh_field {
    char name[256];
    enum mesh_role role;
    enum value_type type;
    uint32_t components, offset;
    uint32_t place; // as in `struct mesh_column`
};

typedef VECTOR(struct mesh_field) mesh_fields;

struct mesh_rows {
    const uint8_t *data;
    size_t stride;
};

struct growing_column {
    struct mesh_column about;
    struct bytes values, given;
};

// Set the first two, and zero the rest.
struct mesh_builder {
    const struct mesh_question *question;
    struct error *error;
    struct mesh_facts facts;
    VECTOR(struct growing_column) columns;
    VECTOR(struct mesh_part) parts;
    VECTOR(uint32_t) primitives[MESH_SIDES];
    uint64_t bytes;
};

uint32_t mesh_draw_index(const struct mesh_draw *draw, uint64_t place);
void mesh_draw_release(struct mesh_draw *draw);

// Sets `facts.stage`, given a bit for each stage that the next draw has.
bool mesh_builder_choose_stage(struct mesh_builder *builder, uint32_t stages);
// How many of so many instances must be run to reach those that are wanted.
uint32_t mesh_builder_instances(const struct mesh_builder *builder, uint32_t instances);
// Adds a draw's vertices and primitives, and after the vertex stage its outputs' too. The selection
// starts zeroed. It is for a run of points, which with `runs_all` has every instance of each part.
bool mesh_builder_add_draw(struct mesh_builder *builder, const struct mesh_draw *draw,
                           bool runs_all, struct mesh_selection *selection);

// Runs the draw as it is, with no more than so many instances, and with room for so many vertices.
// It says how many it wrote, which is all of the room if there may be more.
typedef bool mesh_counter(void *context, uint32_t instances, uint64_t room, uint64_t *written);
// Adds the outputs of a later stage of the last draw. The selection is for a run of the draw as it
// is, with `mesh_builder_instances`.
bool mesh_builder_add_made(struct mesh_builder *builder, const struct mesh_draw *draw,
                           uint32_t corners, mesh_counter *count, void *context,
                           struct mesh_selection *selection);

// Fails if so many rows of that size are too much to ask of a driver.
bool mesh_builder_has_room(struct mesh_builder *builder, uint64_t rows, uint64_t stride);
bool mesh_builder_add_field(struct mesh_builder *builder, enum mesh_side side,
                            const struct mesh_field *field, struct mesh_rows rows,
                            const struct mesh_selection *selection);
// The index and the instance of a row of the inputs.
uint32_t mesh_builder_label(const struct mesh_builder *builder, enum mesh_role role, uint64_t row);

bool mesh_builder_finish(struct mesh_builder *builder, struct answer *answer);
void mesh_builder_release(struct mesh_builder *builder);
