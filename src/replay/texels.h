// Reading an image or a buffer, and finding the events that use a resource.
#pragma once

#include "base/error.h"
#include "base/image.h"
#include "replay/inquiry.h"

enum texels_aspect {
    ASPECT_FIRST, // colour, or else depth, or else stencil
    ASPECT_COLOR,
    ASPECT_DEPTH,
    ASPECT_STENCIL,
    ASPECT_PLANE_0, // which stands for the colour of an image that has planes
    ASPECT_PLANE_1,
    ASPECT_PLANE_2,
    ASPECT_COUNT,
};

static inline const char *texels_aspect_name(uint32_t aspect)
{
    static const char *const names[ASPECT_COUNT] = {"",       "color",  "depth", "stencil",
                                                    "plane0", "plane1", "plane2"};
    return aspect < ASPECT_COUNT ? names[aspect] : "";
}

enum texels_insistence {
    INSIST_ON_LEVEL = 1 << 0,
    INSIST_ON_LAYER = 1 << 1,
};

// INQUIRY_IMAGE. A part that the image lacks is an error that gives the valid range.
struct image_question {
    struct moment moment;
    // Resource 0 is the event's first colour target, or else its depth or stencil one, at the level
    // and layer that are attached; or what was presented if the event is a present.
    // With ASPECT_DEPTH or ASPECT_STENCIL it is the target for that. A named image's level 0 is the
    // first that it has. A Vulkan view's levels and layers count from its own first.
    struct picture_place place;
    uint32_t insists; // enum texels_insistence: that a 0 in `place` is no default, but 0
    uint32_t face;    // from 1, of a cube. With it, the layer is the cube's place in the array.
    uint32_t aspect;  // enum texels_aspect
    uint32_t sample;  // from 1; with 0, what a resolve would give
    struct region region;
    // Unless it is 0, the moment is that of one *part* of a call of display lists, from 1. A part
    // is a clear, a copy, or a run of draws with no change of state among them.
    uint64_t part;
};

// What was read, with the defaults filled in.
struct image_facts {
    struct picture_place place; // in the image itself, if a Vulkan view of one was named
    uint32_t aspect;
    uint32_t aspects; // a bit for each that the image has
    uint32_t is_cube, is_volume;
    uint32_t width, height; // of the whole level
    uint32_t levels, layers, samples;
};

enum image_part {
    IMAGE_PART_IMAGE,  // a `struct image` of the region, whose pointer means nothing
    IMAGE_PART_PIXELS, // its pixels, packed
    IMAGE_PART_FACTS,
};

// INQUIRY_BYTES: a range of a buffer, which is the answer's first part.
struct bytes_question {
    struct moment moment;
    uint64_t resource, offset, size;
};

// INQUIRY_USAGE: what every event does with every resource.
struct usage_question {
    uint64_t nothing;
};

enum use_access {
    USE_READS = 1 << 0,
    USE_WRITES = 1 << 1,
    USE_BOTH = USE_READS | USE_WRITES,
};

// The second column is what users see.
#define USE_ROLES(X)                              \
    X(VERTEX_BUFFER, "vertex buffer")             \
    X(INDEX_BUFFER, "index buffer")               \
    X(INDIRECT, "indirect arguments")             \
    X(CONDITION, "condition")                     \
    X(UNIFORM_BLOCK, "uniform block")             \
    X(STORAGE_BLOCK, "storage block")             \
    X(ATOMIC_COUNTERS, "atomic counters")         \
    X(DEVICE_ADDRESS, "device address")           \
    X(TEXTURE, "texture")                         \
    X(STORAGE_IMAGE, "storage image")             \
    X(INPUT_ATTACHMENT, "input attachment")       \
    X(SAMPLER, "sampler")                         \
    X(FEEDBACK, "feedback")                       \
    X(COLOR_TARGET, "color target")               \
    X(DEPTH_TARGET, "depth target")               \
    X(STENCIL_TARGET, "stencil target")           \
    X(CLEAR, "clear")                             \
    X(LOAD, "load")                               \
    X(DISCARD, "discard")                         \
    X(COPY_SOURCE, "copy source")                 \
    X(COPY_DESTINATION, "copy destination")       \
    X(RESOLVE_SOURCE, "resolve source")           \
    X(RESOLVE_DESTINATION, "resolve destination") \
    X(MIPMAPS, "mipmap generation")               \
    X(ALLOCATION, "allocation")                   \
    X(UPLOAD, "upload")                           \
    X(HOST_WRITE, "host write")                   \
    X(READ_BACK, "read-back")                     \
    X(BARRIER, "barrier")                         \
    X(PRESENT, "present")                         \
    X(QUERY, "query")                             \
    X(PROGRAM, "program")                         \
    X(PIPELINE, "pipeline")                       \
    X(SHADER, "shader")                           \
    X(DESCRIPTOR_SET, "descriptor set")           \
    X(VERTEX_ARRAY, "vertex array")               \
    X(FRAMEBUFFER, "framebuffer")                 \
    X(RENDER_PASS, "render pass")                 \
    X(DISPLAY_LIST, "display list")               \
    X(INPUT_LAYOUT, "input layout")               \
    X(CONSTANT_BUFFER, "constant buffer")         \
    X(SHADER_RESOURCE, "shader resource")         \
    X(UNORDERED_ACCESS, "unordered access")       \
    X(STREAM_OUTPUT, "stream output")

enum use_role {
#define X(name, words) USE_##name,
    USE_ROLES(X)
#undef X
    USE_ROLE_COUNT,
};

// The numbers of their bits, which are Vulkan's too.
enum use_stage {
    USE_STAGE_VERTEX,
    USE_STAGE_FRAGMENT = 4,
    USE_STAGE_COMPUTE,
    USE_STAGE_COUNT = 8, // after task and mesh
};

struct use {
    uint64_t resource;
    uint16_t role;    // enum use_role
    uint16_t access;  // enum use_access
    uint16_t stages;  // a bit for each `enum use_stage`, if shaders use it
    uint16_t aspects; // a bit for each that is used of a GL window, whose buffers are one resource
};

// Some of an event's uses. Events that use one large table of descriptors share a stretch.
struct use_span {
    uint64_t event;
    uint32_t first, count;
};

enum usage_part {
    USAGE_PART_USES,
    USAGE_PART_SPANS, // in no order
};
