// A variable of a module that is bound through a descriptor set.
#pragma once

#include "shader/spirv.h"

enum descriptor_kind {
    DESCRIPTOR_UNIFORM_BLOCK,
    DESCRIPTOR_STORAGE_BLOCK,
    DESCRIPTOR_READ_ONLY_HANDLE, // a sampler, a sampled image and so on
    DESCRIPTOR_STORAGE_HANDLE,   // a storage image or texel buffer, or a type that is not known
};

struct descriptor {
    uint32_t id, set, binding;
    enum descriptor_kind kind;
    struct spirv_instruction type; // of one element, if it is an array
};

// False if the instruction declares no descriptor.
bool descriptor_read(const struct spirv *module, struct spirv_instruction instruction,
                     struct descriptor *descriptor);
