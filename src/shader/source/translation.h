// Direct3D's shaders as SPIR-V: the bytecode through libvkd3d-shader, or its HLSL through glslang.
//
// Either way the module's descriptor sets are the classes below, its bindings are the slots, and
// its inputs and outputs go by the bytecode's signatures, which come with it as *ports*.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum translation_class {
    TRANSLATION_CONSTANTS, // b#
    TRANSLATION_READ,      // t#. Raw and structured buffers are storage blocks.
    TRANSLATION_UNORDERED, // u#, likewise
    TRANSLATION_SAMPLERS,  // s#
    TRANSLATION_COUNTERS,  // the hidden one of u#, as a storage block
    TRANSLATION_CLASSES,
};

enum {
    // The version in the OpSource of translated bytecode, whose text is the disassembly: "DXBC".
    TRANSLATION_MARK = 0x43425844,
    TRANSLATION_SAMPLES_ID = 0, // the specialisation constant for the target's number of samples
    TRANSLATION_FILE_LIMIT = 256,
};

struct translation_file {
    const char *name; // of an include, as it is asked for
    const char *text;
};

struct translation_hlsl {
    const struct translation_file *files; // the first is the one that is compiled
    size_t file_count;
    const char *entry;
    const char *defines; // #define lines, or NULL
    bool is_row_major;   // unless the text says otherwise
};

struct translation_request {
    const void *bytecode;
    size_t size;
    const char *disassembly;      // may be NULL
    struct translation_hlsl hlsl; // with no files, the bytecode itself is translated
};

// Up to four 32-bit numbers of an input or an output, which lie in one register.
struct translation_port {
    char name[64];
    uint32_t variable, cell, count; // the cell is as in a `module_leaf`
    uint32_t number;                // a `module_kind`
    uint32_t location, component;   // the register, and the first of its components
    int32_t built_in;               // a SpvBuiltIn, or -1
    uint32_t element;               // of a built-in that is an array
    uint8_t is_flat, is_noperspective, is_centroid, is_sample, is_patch;
    uint8_t unused[3];
};

// A result is the number of its ports in 32 bits, the ports, and the module's words. A built-in
// variable that has no port means what it does in Vulkan.
