// An image instruction's operands, as image.c lowers them and texels.c uses them.
#pragma once

#include "shader/machine/instructions/instructions.h"

// An operation's `data`. An operand that is absent has no bits, and reads as 0. Every one has 32.
struct image_access {
    const struct module_type *type; // of the handle
    uint32_t handle;                // its first cell
    uint32_t dimensions;            // of its coordinates, without a layer
    bool is_projective, is_implicit;
    bool has_more; // operands than its coordinates
    struct operand coordinates, reference, component, texel;
    struct operand bias, lod, dx, dy, offset, offsets, sample, min_lod;
    uint32_t texel_count; // that are written
};

// Each gives `operation->count` cells.
void texels_sample(struct machine *machine, const struct operation *operation);
void texels_gather(struct machine *machine, const struct operation *operation);
void texels_read(struct machine *machine, const struct operation *operation);
void texels_write(struct machine *machine, const struct operation *operation);
void texels_query_lod(struct machine *machine, const struct operation *operation);
// numbers[0] is the opcode.
void texels_query_size(struct machine *machine, const struct operation *operation);
