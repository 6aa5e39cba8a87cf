// The variables that one frame of one thread can see.
#pragma once

#include "shader/debugger/datum.h"
#include "shader/source/source_map.h"

// It holds only while the machine stands still.
struct vantage {
    const struct module *module;
    const struct source_map *map;
    struct machine *machine;
    uint32_t thread;
    const struct source_instruction *at;
    const uint32_t *group; // gl_WorkGroupID, or NULL in any stage but compute
};

#define SCOPE_KINDS(X)            \
    X(SCOPE_LOCALS, "Locals")     \
    X(SCOPE_GLOBALS, "Globals")   \
    X(SCOPE_SHARED, "Shared")     \
    X(SCOPE_INPUTS, "Inputs")     \
    X(SCOPE_OUTPUTS, "Outputs")   \
    X(SCOPE_UNIFORMS, "Uniforms") \
    X(SCOPE_BUFFERS, "Buffers")

enum scope_kind {
#define X(kind, name) kind,
    SCOPE_KINDS(X)
#undef X
    SCOPE_COUNT,
};

const char *scope_name(enum scope_kind kind);

struct scope_entry {
    const char *name;
    struct datum datum;
    const struct module_variable *variable; // NULL for a value or a constant
};

struct scope {
    VECTOR(struct scope_entry) entries;
    struct arena arena;
};

// Fills a zeroed scope, in the order of declaration. The members of a block that has no name of its
// own are entries. It leaves out what is hidden or never used, and all but a listing's last
// results.
void scope_list(struct scope *scope, const struct vantage *vantage, enum scope_kind kind);
void scope_release(struct scope *scope);

// What a name stands for.
struct meaning {
    const struct source_variable *variable; // NULL for a bare id
    uint32_t id;
    int32_t member; // of a block with no name or an array of registers, or MODULE_NONE
};

// A "%" before a name makes no difference, and before a number makes it an id.
bool scope_find(const struct vantage *vantage, const char *name, struct meaning *meaning,
                struct error *error);
// The built-ins that say where a compute thread is, which it has even if the shader leaves them
// unused. False for any other name.
bool scope_read_position(const struct vantage *vantage, const char *name, struct datum *datum);
// Of a meaning that has an id.
bool scope_read(const struct vantage *vantage, const char *name, struct meaning meaning,
                struct datum *datum, struct error *error);
