// The inputs or the outputs of one stage, as its SPIR-V declares them.
#pragma once

#include "replay/mesh_builder.h"
#include "shader/spirv.h"

// A variable, or one member of a block.
struct port {
    uint32_t variable, block, member; // the block's type; or 0 and SPIRV_WHOLE
    uint32_t location, component;
    uint32_t vector;               // the components in each of its locations
    uint32_t size;                 // in bytes, as transform feedback packs it
    size_t first_field, end_field; // whose offsets are from the port's start
};

struct interface {
    struct spirv module;
    uint32_t entry; // the function
    VECTOR(struct port) ports;
    mesh_fields fields;
    struct port point_size; // of no variable if it is not declared
};

struct interface_source {
    const uint32_t *words;
    size_t size;    // in bytes
    uint32_t stage; // an `edit_stage`
    const char *entry;
};

// Leaves out built-in inputs, built-in outputs that nothing writes, and what transform feedback
// cannot hold. False if the module is malformed. It starts zeroed, and is released in either case.
bool interface_read(struct interface_source source, SpvStorageClass storage,
                    struct interface *interface);
bool interface_has_mode(const struct interface *interface, SpvExecutionMode mode);
void interface_release(struct interface *interface);
