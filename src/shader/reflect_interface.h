// The variables through which an entry point of a SPIR-V module meets the API. The module is not
// trusted.
#pragma once

#include "base/vector.h"
#include "calls/field.h"
#include "shader/spirv.h"

enum interface_kind {
    INTERFACE_UNIFORM_BLOCK,
    INTERFACE_STORAGE_BLOCK,
    INTERFACE_READ_ONLY_HANDLE,
    INTERFACE_STORAGE_HANDLE,
    INTERFACE_PUSH_CONSTANTS,
    INTERFACE_INPUT,
};

struct interface_variable {
    enum interface_kind kind;
    const char *name;      // in the module: a block's type's, or else its own; it may be ""
    uint32_t type;         // the id of a block's structure
    uint32_t set, binding; // an input's location is its binding
};

typedef VECTOR(struct interface_variable) interface_variables;

// Appends those that the entry point's code names, or that of a function which it calls.
void reflect_interface(const struct spirv *module, SpvExecutionModel model, const char *entry,
                       interface_variables *out);

// As `reflect_block_fields`, for a block's structure. The fields have no block's name.
bool reflect_type_fields(const struct spirv *module, uint32_t type, bool is_storage, uint64_t start,
                         uint64_t end, field_list *out);
// The offset past the last of their bytes, or `limit` if that is less.
uint64_t reflect_fields_end(const field_list *fields, uint64_t limit);
