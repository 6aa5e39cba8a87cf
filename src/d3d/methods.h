// Direct3D's interfaces and methods, from the generated tables. For Windows only.
//
// `struct ID3D11DeviceContext_Draw` holds the arguments of METHOD_ID3D11DeviceContext_Draw: `This`,
// the parameters, and then `result`. A method is named for the interface that first declares it. In
// these structures, wide strings are UTF-8 and GUIDs are their names. `pInitialData` and `pSrcData`
// are bytes with no gaps between rows, slices or subresources, whatever the pitches say, and
// `pInitialData_size` and `pSrcData_size` count them.
//
// The `kind` of a member that holds interface pointers is their `enum interface_id`.
#pragma once

// Its headers insist on this order.
#include <d3d10_1.h>

#include <d3d11_4.h>
#include <dxgi1_6.h>
#include <stdlib.h>

#include "calls/shape.h"
#include "registry/d3d_api.h"

enum method_flags {
    METHOD_PSEUDO = 1 << 0,   // our own
    METHOD_FUNCTION = 1 << 1, // a DLL's, with no `This`
    METHOD_D3D10 = 1 << 2,
    METHOD_DEFINES = 1 << 3,    // it makes a device's child, which is its one output object
    METHOD_COMMAND = 1 << 4,    // it changes a context or does work there, and may be in a list
    METHOD_SETS_STATE = 1 << 5, // a command that only binds
    METHOD_ASKS = 1 << 6,       // its failure is an answer, and no error
    METHOD_UNRECORDABLE = 1 << 7,
    METHOD_WATCHED = 1 << 8, // see hooks/d3d/watch.h
    METHOD_WAITS = 1 << 9,
    METHOD_TRACKED = 1 << 10,        // the hooks learn something from it, even while idle
    METHOD_RETURNS_STATUS = 1 << 11, // an HRESULT
    METHOD_PACKS = 1 << 12, // it has packed bytes, which the runtime cannot take as they are
    METHOD_GIVES_OBJECTS = 1 << 13,
};

struct method {
    const char *name; // as in its signature
    const struct shape *shape;
    // Calls a function with the arguments, and stores the result. NULL for our own.
    void (*call)(void *function, void *arguments);
    uint16_t flags; // enum method_flags
    uint8_t owner;  // enum interface_id, or INTERFACE_NONE
    uint8_t slot;   // in the interface's table of methods
    uint8_t action; // enum action
};

struct interface_description {
    const char *name;
    const IID *iid;
    uint8_t base;   // enum interface_id
    uint8_t widest; // its last version
    // What an object that has it must be. FAMILY_ANY says nothing, and RESOURCE and VIEW too
    // little.
    uint8_t family;
    uint8_t method_count;
};

enum guid_use {
    GUID_WRAPPED, // that of interface `place + 1`
    GUID_HIDDEN,  // an interface that takes objects, and that we do not wrap
    GUID_PLAIN,   // it has no bearing on what is drawn
};

struct guid_description {
    const char *name;
    GUID guid;
    enum guid_use use;
};

extern const struct method method_table[METHOD_COUNT];
extern const struct interface_description interface_table[INTERFACE_COUNT];
extern const struct guid_description guid_table[];
extern const size_t guid_count;

static inline int method_compare_name(const void *name, const void *method)
{
    return strcmp(name, ((const struct method *)method)->name);
}

// METHOD_COUNT if there is none.
static inline enum method_id method_named(const char *name)
{
    const struct method *found =
        bsearch(name, method_table, METHOD_COUNT, sizeof(*found), method_compare_name);
    return found ? (enum method_id)(found - method_table) : METHOD_COUNT;
}

// Calls a method of `This`, which must have the interface that declares it.
static inline void method_invoke(enum method_id id, void *arguments)
{
    void *const *table = **(void ****)arguments;
    method_table[id].call(table[method_table[id].slot], arguments);
}

// S_OK for a method that returns no HRESULT.
static inline HRESULT method_status(enum method_id id, const void *arguments)
{
    const struct shape *shape = method_table[id].shape;
    if (!(method_table[id].flags & METHOD_RETURNS_STATUS))
        return S_OK;
    return *(const HRESULT *)((const char *)arguments +
                              shape->members[shape->member_count - 1].offset);
}

// The first output that is for objects, or NULL.
static inline const struct member *method_output(enum method_id id)
{
    SHAPE_EACH(member, method_table[id].shape)
        if (member->kind && member->parameter.flags & PARAMETER_OUTPUT)
            return member;
    return NULL;
}

// Whether a pointer to the first interface is also one to the second.
static inline bool interface_extends(enum interface_id id, enum interface_id ancestor)
{
    while (id && id != ancestor)
        id = interface_table[id].base;
    return id != INTERFACE_NONE;
}

static inline bool family_is_resource(enum family family)
{
    return family >= FAMILY_BUFFER && family <= FAMILY_TEXTURE_3D;
}

static inline bool family_is_view(enum family family)
{
    return family >= FAMILY_SHADER_VIEW && family <= FAMILY_UNORDERED_VIEW;
}

static inline bool family_is_shader(enum family family)
{
    return family >= FAMILY_VERTEX_SHADER && family <= FAMILY_COMPUTE_SHADER;
}
