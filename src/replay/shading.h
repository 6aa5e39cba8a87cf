// What one of an action's shaders runs with, for the interpreter. The contents of buffers and
// images are not in the answer: INQUIRY_BYTES and INQUIRY_IMAGE give those that a thread reads.
#pragma once

#include "replay/edit.h"
#include "replay/pipeline.h"
#include "replay/texels.h"
#include "shader/sampling/sampling.h"

// The headers of Windows define these two words, which a viewport uses as names.
#undef near
#undef far

// INQUIRY_SHADING. The event is a draw or a dispatch.
struct shading_question {
    uint64_t event;
    uint32_t stage; // an `edit_stage`. If the event lacks it, the answer has only the facts.
    uint32_t draw;  // of a display list, as a mesh numbers them
    uint64_t wants_placements; // of which there may be thousands
};

enum {
    SHADING_VIEWPORT_LIMIT = 16,
    SHADING_SAMPLE_LIMIT = 32,
    SHADING_PLANE_LIMIT = 8,
};

// In the window's coordinates. A viewport's height is negative if it turns the picture over.
struct shading_viewport {
    float x, y, width, height, near, far;
    int32_t scissor[4]; // x, y, width and height; all of the target if the test is off
};

enum shading_polygon_mode {
    POLYGON_FILL,
    POLYGON_LINE,
    POLYGON_POINT,
};

// How primitives become fragments. The *window's coordinates* are those of gl_FragCoord, unless a
// shader asks for another origin.
struct shading_raster {
    uint32_t width, height, samples;
    uint32_t rows_rise;      // y grows towards the top of the target as it is shown
    uint32_t first_quad_row; // 0 or 1
    uint32_t coarse_row;     // of a quad, 0 or 1: the one that is stored first
    struct shading_viewport viewports[SHADING_VIEWPORT_LIMIT];
    uint32_t discards_primitives;
    uint32_t cull;                   // enum pipeline_cull
    uint32_t front_area_is_negative; // as the shoelace formula gives it
    uint32_t polygon_modes[2];       // of front and back faces
    uint32_t depth_starts_at_zero, clamps_depth;
    uint32_t clip_distances; // a bit for each that is enabled
    uint32_t provokes_last;
    // Depth is offset by `bias[0] + bias[1] * its slope`, up to `bias[2]` unless that is 0.
    float bias[3];
    uint32_t biased_modes; // a bit for each polygon mode
    float line_width;
    float point_size, point_size_range[2];
    uint32_t shader_sizes_points;
    uint32_t point_coordinates_fall; // gl_PointCoord.y does, as y grows
    uint32_t shades_samples, sample_mask;
    float sample_positions[SHADING_SAMPLE_LIMIT][2];
    uint32_t view_mask;
    // GL ignores the layer if the target has none, and llvmpipe draws one that it lacks in its
    // last.
    uint32_t clamps_layer, last_layer;
    uint32_t encodes_srgb; // in a target of such a format; for GL's framebuffer fetch

    // Legacy GL's.
    uint32_t has_flat_colors, has_back_colors, clamps_vertex_colors, clamps_fragment_colors;
    float clip_planes[SHADING_PLANE_LIMIT]
                     [4];          // for gl_ClipVertex; with no vertex shader, the position
    uint32_t replaced_coordinates; // a bit for each gl_TexCoord that a point sprite replaces
};

enum shading_language {
    LANGUAGE_GLSL,
    LANGUAGE_GLSL_ES,
    LANGUAGE_SPIRV,
    // Direct3D's. Its bindings are numbered as in shader/source/translation.h. A vertex's id leaves
    // out the base vertex, an instance's the first instance, and a fragment's w is not inverted.
    LANGUAGE_DXBC,
};

struct shading_facts {
    uint64_t program;              // the same for actions that run the same shaders
    uint32_t stages;               // a bit for each that has a shader in one of the languages above
    uint32_t assembly_stages;      // and for each that has one in another
    uint32_t language;             // of the stage that was asked for
    uint32_t subgroup_size;        // 0 if the driver does not say
    uint32_t pictures_are_flipped; // INQUIRY_IMAGE gives the row at v = 0 last
    uint32_t binds_to_units;       // there are no sets, and each element of an array has a binding
    uint32_t first_vertex_is_base; // as gl_BaseVertex, in a draw with no indices
    uint32_t is_conditional;
    uint32_t varies; // it is a display list, whose draws do not all run with the same
    uint32_t first_group[3], groups[3];
    uint32_t patch_size;
    float outer_levels[4], inner_levels[2]; // where there is no control shader
    struct shading_raster raster;
};

// Each with what its data is.
enum shading_kind {
    SHADING_CODE,           // SPIR-V, named by its entry point; DXBC; or one of its shaders' GLSL
    SHADING_DISASSEMBLY,    // text, with a line for each of DXBC's instructions
    SHADING_SOURCE,         // a file of the HLSL that DXBC was compiled from; the main one is first
    SHADING_DEFINES,        // its #define lines, named by its entry point; number 1 for row-major
    SHADING_EXTENSIONS,     // text, with spaces between them
    SHADING_CONSTANT,       // an int32_t: a limit such as gl_MaxLights, or a subroutine's index
    SHADING_SPECIALIZATION, // up to 8 bytes; the number is its id
    SHADING_VALUE,          // the numbers of a plain uniform, column by column
    SHADING_PLACEMENT,      // a `module_placement`, named "Block.member"; set 1 for storage
    SHADING_OUTPUT,         // nothing; the number is its location, and the element its index
    // Each of these four is a `shading_buffer`.
    SHADING_UNIFORM_BLOCK,
    SHADING_STORAGE_BLOCK,
    SHADING_COUNTERS,
    SHADING_ADDRESSED,
    SHADING_INLINE_BLOCK,   // the bytes
    SHADING_PUSH_CONSTANTS, // likewise
    SHADING_VIEW,           // a `shading_view`
    SHADING_SAMPLER,        // a `sampling_sampler`
    SHADING_REFUSAL,        // in the place of the last two, a sentence that says why there is none
    SHADING_KIND_COUNT,
};

// GLSL finds one by its name, which has its indices; SPIR-V by the three numbers. Of a uniform
// outside blocks, the number is its location. What is not bound is left out.
struct shading_binding {
    uint32_t kind;
    uint32_t set, number, element;
    uint64_t name, data, size; // in SHADING_PART_DATA. A NUL follows both the name and the data.
};

struct shading_buffer {
    uint64_t resource, whole_size;
    uint64_t offset, size;
    uint64_t address; // of SHADING_ADDRESSED
};

struct shading_format {
    uint32_t encoding; // enum sampling_encoding
    uint8_t bits[4];
};

// As `struct sampling_texture`.
struct shading_view {
    // With no resource, it is one black texel, which is opaque unless its swizzle says zero.
    struct picture_place first;
    uint32_t aspect; // enum texels_aspect
    uint32_t shape, is_arrayed;
    uint32_t width, height, depth, layers, levels, samples;
    struct shading_format format;
    struct shading_format
        stored; // of the pictures, where the view gives their bits another meaning
    uint32_t is_srgb, is_depth;
    uint32_t swizzle[4];
};

enum shading_part {
    SHADING_PART_FACTS,
    SHADING_PART_BINDINGS,
    SHADING_PART_DATA,
};

// For a back end. The binding's kind and numbers are set, and `name` may be NULL.
void shading_add(struct answer *answer, struct shading_binding binding, const char *name,
                 const void *data, size_t size);

// Puts the raster's samples at the standard places, which Vulkan and Direct3D share.
void shading_place_samples(struct shading_raster *raster);
