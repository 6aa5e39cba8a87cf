// Reads a compiled shader of Direct3D 10 or 11. It needs no header of Windows, and trusts no byte.
// Nothing is copied: names and tokens point into the bytes that were opened.
#pragma once

#include "base/bytes.h"
#include "base/error.h"
#include "calls/field.h"
#include "d3d/dxbc_tokens.h"

// The container (dxbc.c).

enum dxbc_stage {
    DXBC_PIXEL,
    DXBC_VERTEX,
    DXBC_GEOMETRY,
    DXBC_HULL,
    DXBC_DOMAIN,
    DXBC_COMPUTE,
    DXBC_STAGE_COUNT,
};

typedef uint32_t dxbc_word __attribute__((aligned(1)));

struct dxbc {
    const uint8_t *data;
    uint32_t size;
    // The code, from its version on. A container of signatures alone has none.
    const dxbc_word *tokens;
    uint32_t token_count;
    enum dxbc_stage stage;
    uint32_t major, minor;
};

struct dxbc_chunk {
    char tag[5];
    const uint8_t *data; // NULL if there is none
    uint32_t size;
};

// Checks the container's bounds and each instruction's, but not the checksum. A failure is
// ERROR_BAD_SHADER, and leaves a shader that has nothing.
bool dxbc_open(struct dxbc *shader, const void *data, size_t size, struct error *error);
struct dxbc_chunk dxbc_find_chunk(const struct dxbc *shader, const char *tag);
// The string at an offset in a chunk, or NULL if none ends inside it.
const char *dxbc_chunk_text(struct dxbc_chunk chunk, uint32_t offset);
// Appends a container of these chunks, with its checksum.
void dxbc_write(struct bytes *out, const struct dxbc_chunk *chunks, size_t count);

// The size of a container that we made, such as one from the assembler.
static inline uint32_t dxbc_size(const void *container)
{
    return ((const dxbc_word *)container)[6];
}

// Signatures (dxbc.c).

enum dxbc_side {
    DXBC_INPUTS,
    DXBC_OUTPUTS,
    DXBC_PATCH_CONSTANTS,
};

// As D3D_NAME.
enum dxbc_system_value {
    DXBC_NO_SYSTEM_VALUE,
    DXBC_POSITION,
    DXBC_CLIP_DISTANCE,
    DXBC_CULL_DISTANCE,
    DXBC_LAYER,
    DXBC_VIEWPORT,
    DXBC_VERTEX_ID,
    DXBC_PRIMITIVE_ID,
    DXBC_INSTANCE_ID,
    DXBC_IS_FRONT_FACE,
    DXBC_SAMPLE_INDEX,
    DXBC_QUAD_EDGE,
    DXBC_QUAD_INSIDE,
    DXBC_TRIANGLE_EDGE,
    DXBC_TRIANGLE_INSIDE,
    DXBC_LINE_DETAIL,
    DXBC_LINE_DENSITY,
    DXBC_TARGET = 64,
    DXBC_DEPTH,
    DXBC_COVERAGE,
    DXBC_DEPTH_GREATER,
    DXBC_DEPTH_LESS,
    DXBC_STENCIL_REFERENCE,
};

struct dxbc_element {
    const char *name;
    uint32_t index;        // of the semantic
    uint32_t system_value; // enum dxbc_system_value
    uint32_t type;         // VALUE_F32, VALUE_I32 or VALUE_U32
    uint32_t stream;
    uint32_t place;     // its register, which is UINT32_MAX for one such as oDepth
    uint8_t mask, used; // its components, and those that the shader reads or may write
};

enum {
    DXBC_ELEMENT_LIMIT = 128
};

struct dxbc_signature {
    uint32_t count;
    struct dxbc_element elements[DXBC_ELEMENT_LIMIT];
};

// One that is missing or damaged is empty.
void dxbc_read_signature(const struct dxbc *shader, enum dxbc_side side,
                         struct dxbc_signature *signature);
// Appends the contents of an ISGN, OSGN or PCSG chunk, which have no streams.
void dxbc_write_signature(struct bytes *out, const struct dxbc_signature *signature,
                          bool is_written);

// Instructions and declarations (dxbc_code.c).

struct dxbc_operand {
    uint32_t place, length; // in the shader's tokens
    uint32_t type;          // enum dxbc_register
    uint8_t components;     // 0, 1 or 4
    uint8_t mask;           // those that it names, whether by a mask or a swizzle
    uint8_t swizzle[4];
    bool is_negated, is_absolute;
    uint8_t dimensions;
    uint32_t indices[3];
    uint32_t relative[3]; // the place of an operand that is added to that index, or 0
    uint32_t values[4];   // of an immediate
};

struct dxbc_instruction {
    uint32_t place, length; // in the shader's tokens
    uint32_t opcode;        // enum dxbc_opcode, unless it is a newer one, whose form is WORDS
    uint32_t form;          // enum dxbc_form
    uint32_t controls;      // bits 11 to 23 of its first token, from bit 0
    uint32_t operand_count;
    struct dxbc_operand operands[8];
    const dxbc_word *words; // what follows the operands
    uint32_t word_count;
};

// Steps from a zeroed instruction to the first, and from each to the next. False at the end.
bool dxbc_next(const struct dxbc *shader, struct dxbc_instruction *instruction);
// For an operand's `relative`.
bool dxbc_read_operand(const struct dxbc *shader, uint32_t place, struct dxbc_operand *operand);
// Whether it is a declaration, a block of data or the start of a phase, and so is never run.
bool dxbc_is_declaration(const struct dxbc_instruction *instruction);

enum dxbc_dimension {
    DXBC_NO_DIMENSION,
    DXBC_BUFFER,
    DXBC_TEXTURE_1D,
    DXBC_TEXTURE_2D,
    DXBC_TEXTURE_2D_MULTISAMPLE,
    DXBC_TEXTURE_3D,
    DXBC_TEXTURE_CUBE,
    DXBC_TEXTURE_1D_ARRAY,
    DXBC_TEXTURE_2D_ARRAY,
    DXBC_TEXTURE_2D_MULTISAMPLE_ARRAY,
    DXBC_TEXTURE_CUBE_ARRAY,
    DXBC_RAW_BUFFER,
    DXBC_STRUCTURED_BUFFER,
};

struct dxbc_slot {
    bool is_declared;
    bool is_read, is_written; // by an instruction. To ask for its size is to read it.
    bool uses_counter;
    bool compares;     // of a sampler
    uint8_t dimension; // enum dxbc_dimension
    uint8_t type;      // of a typed view: VALUE_F32, VALUE_I32 or VALUE_U32
    uint16_t samplers; // a bit for each that a resource is sampled with
    uint32_t size;     // in bytes, of a constant buffer or of a structure
};

struct dxbc_declarations {
    struct dxbc_slot constant_buffers[16], resources[128], samplers[16], unordered_views[64];
    uint32_t thread_group[3];
    uint32_t temps; // the most of any phase
    uint32_t instruction_count;
    // Of a geometry shader: a D3D_PRIMITIVE, each stream's D3D_PRIMITIVE_TOPOLOGY, and so on.
    uint32_t input_primitive, output_topologies[4], most_vertices, instances;
    // Of hull and domain shaders. The last three are as the D3D_TESSELLATOR enumerations.
    uint32_t input_control_points, output_control_points, domain, partitioning, output_primitive;
    // Of a pixel shader.
    uint8_t interpolations[32]; // each input register's D3D_INTERPOLATION_MODE
    uint8_t targets;            // a bit for each that it writes
    bool discards, writes_depth, writes_coverage, tests_early, runs_for_each_sample;
    bool has_interfaces;
};

void dxbc_read_declarations(const struct dxbc *shader, struct dxbc_declarations *declarations);

// Reflection (dxbc_reflection.c), which a shader may have been stripped of. `type` is one of
// DXBC_REGISTER_CONSTANT_BUFFER, _RESOURCE, _SAMPLER and _UNORDERED_VIEW.

struct dxbc_name {
    char text[128];
};

// What the source called a slot, such as "shadows[2]", or else its register, such as "t5".
struct dxbc_name dxbc_slot_name(const struct dxbc *shader, enum dxbc_register type, uint32_t slot);
// Appends the members of a constant buffer or a structured buffer, bound to bytes `start` to `end`.
// Those of a structured one begin "NAME[]". With no reflection, and for a raw buffer, there is one
// array: of float4 for constants, and else of 32-bit words. Other slots have none.
void dxbc_slot_fields(const struct dxbc *shader, enum dxbc_register type, uint32_t slot,
                      uint64_t start, uint64_t end, field_list *fields);
