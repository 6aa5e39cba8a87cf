// The layout of a C structure that a call takes, from the generated tables. A call's arguments,
// side by side, are such a structure too.
#pragma once

#include <string.h>

#include "base/arena.h"
#include "calls/call.h"

enum member_form {
    MEMBER_PLAIN,
    MEMBER_FIXED,   // `length` items in place
    MEMBER_POINTER, // to `count` items, or else to `length`
    MEMBER_STRING,
    MEMBER_CHAIN, // points to a `struct chain_link`
};

// How the hooks make a member of what the program gave.
enum member_origin {
    ORIGIN_AS_IS,
    ORIGIN_WIDE, // UTF-16, which is kept as UTF-8
    ORIGIN_GUID, // which is kept as its name
    // Bytes whose number the other members do not give. A uint64_t after the pointer holds it.
    ORIGIN_PACKED,
};

// How every structure with a tag begins.
struct chain_link {
    uint32_t tag;
    struct chain_link *next;
};

struct member {
    struct parameter parameter;
    const struct shape *shape; // of its items, if they are structures
    uint64_t (*count)(const void *owner);
    // If this says no, a pointer may hold anything, and is taken for NULL. Items in place are then
    // an alternative of a union, and not the one in use.
    bool (*is_used)(const void *owner);
    uint16_t offset, size, length; // `size` is that of one item
    uint8_t form;                  // enum member_form
    uint8_t kind;                  // the API's own number for a handle or the like, or 0
    uint8_t origin;                // enum member_origin
    bool is_optional;              // it may be null
};

enum {
    SHAPE_END = UINT8_MAX
};

struct shape {
    const char *name;
    const struct member *members; // all but the tag
    // The places of the members that a deep copy must look at, without and with conversion. Each
    // list ends with SHAPE_END.
    const uint8_t *followed, *converted;
    uint16_t member_count, size;
    uint32_t tag;

    bool is_replayed; // false if it changes nothing that is drawn, and a replay leaves it out
};

// NOLINTBEGIN(bugprone-macro-parentheses): it declares its first argument
#define SHAPE_EACH(member_, shape)                        \
    for (const struct member *member_ = (shape)->members; \
         member_ < (shape)->members + (shape)->member_count; member_++)
// NOLINTEND(bugprone-macro-parentheses)

// NULL if there is none.
const struct shape *shape_named(const char *name);
const struct shape *shape_tagged(uint32_t tag);
// Whether a capture's signature has the same members, by their types and by which are arrays.
bool shape_fits(const struct shape *shape, const struct signature *signature);

static inline bool shape_has_tag(const struct shape *shape)
{
    return shape->members[0].form == MEMBER_CHAIN;
}

// The first structure of a chain with this tag, or NULL.
const void *chain_find(const void *chain, uint32_t tag);

// Where a member's items are, and how many. NULL for a null pointer, and for what is not used.
const void *member_items(const struct member *member, const void *owner, uint64_t *count);

// One item that is a number, zero-extended. Sizes that are known here need no call.
static inline uint64_t member_load(const struct member *member, const void *item)
{
    uint64_t value = 0;
    member->size == 8   ? memcpy(&value, item, 8)
    : member->size == 4 ? memcpy(&value, item, 4)
                        : memcpy(&value, item, member->size);
    return value;
}

static inline void member_store(const struct member *member, void *item, uint64_t value)
{
    member->size == 8   ? memcpy(item, &value, 8)
    : member->size == 4 ? memcpy(item, &value, 4)
                        : memcpy(item, &value, member->size);
}

struct copier {
    struct arena *arena;
    // Optional. Gives the copy's value for each item of a member that has a kind.
    uint64_t (*convert)(struct copier *copier, const struct member *member, uint64_t value);
    // Arrays of plain numbers and strings are not copied, so the source must outlive the copy.
    bool borrows;
    bool skips_unreplayed;
    // A chain goes on in the source from the first structure that has no shape. Otherwise such a
    // structure is left out.
    bool keeps_unknown;
};

// A deep copy, in the copier's arena.
void *shape_copy(const struct shape *shape, const void *source, struct copier *copier);
// Makes a structure's bytes, already copied, into a deep copy.
void shape_deepen(const struct shape *shape, void *copy, struct copier *copier);

// Visits each item, at any depth, of the members that have a kind.
void shape_visit(const struct shape *shape, const void *source,
                 void (*visit)(void *context, const struct member *member, uint64_t value),
                 void *context);

// Generated, and sorted.
extern const struct shape *const shapes_by_name[], *const shapes_by_tag[];
extern const size_t shapes_by_name_count, shapes_by_tag_count;
