// What the files share that make glslang's module of some HLSL fit the bytecode. They change the
// job's module in place, and `module` is its index.
#pragma once

#include "shader/source/compiler/direct3d/direct3d.h"

#define HLSL_NO_SLOT UINT32_C(0xffff)

// A variable that is bound to something.
struct resource {
    uint32_t id, type; // the type is without any array around it
    const char *name;
    enum translation_class class;
    uint32_t slot, count;
    bool is_block;
    size_t place; // of its name in the text, which orders it
};

// hlsl.c. The first place at which the texts have a name, counting through them, or SIZE_MAX.
size_t hlsl_find_name(const struct job *job, const char *name);
// Whether a declaration that has the name, or the semantic, has the word too.
bool hlsl_declares(const struct job *job, const char *name, const char *word);

// slots.c. Gives each resource its class and slot, and lays the blocks out.
bool slots_assign(struct job *job, const struct spirv *module);
// packing.c
void packing_apply(struct job *job, const struct spirv *module, const struct resource *resource);
