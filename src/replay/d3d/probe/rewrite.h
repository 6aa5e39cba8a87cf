// Shaders that are made from the program's own, for probes and meshes. Each function appends a
// whole container.
#pragma once

#include "d3d/dxbc.h"

// In place of a register's number.
#define REWRITE_NONE UINT32_MAX
// The semantic of each register of `rewrite_whole_outputs`, whose index is its number.
#define REWRITE_REGISTER "REGISTER"

enum {
    REWRITE_REGISTERS = 32
};

// A vertex shader that outputs another's inputs, each in the register in which it came.
void rewrite_inputs_as_outputs(struct bytes *out, const struct dxbc *vertex);

// A geometry shader that passes on what a vertex or domain shader makes.
struct relay {
    uint32_t primitive; // a D3D_PRIMITIVE that is no patch
    // Unless it is REWRITE_NONE, only system values are passed on, and this register gets the
    // primitive's number. Wine gives a pixel shader no SV_PrimitiveID.
    uint32_t number_register;
};

void rewrite_relay(struct bytes *out, const struct dxbc *before, struct relay relay);

// The same geometry shader, with a signature of whole registers and no system values. Below feature
// level 11_0, Wine streams out no part of a register.
void rewrite_whole_outputs(struct bytes *out, const struct dxbc *geometry);

// The same shader, with every clip and cull distance 1.
void rewrite_unclipped(struct bytes *out, const struct dxbc *shader);

// What a pixel shader writes to its one target. Alpha is always that of the shader's own first
// output, so that alpha to coverage drops the same samples.
enum pixel_product {
    PRODUCT_ONE,
    // Depth; 1 for a front face and 2 for a back one; and the primitive's number plus 1, or 0. The
    // program's own shader gives 1 for any face, and last the attachment's alpha.
    PRODUCT_FACTS,
    PRODUCT_COLOR, // the attachment's, as floats
};

struct pixel_wish {
    uint32_t product, attachment;
    uint32_t position_register, number_register, free_register; // of the stage before
};

// With no shader, it is a plain one.
void rewrite_pixel(struct bytes *out, const struct dxbc *pixel, struct pixel_wish wish);
