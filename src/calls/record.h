// Structures as the data of a VALUE_RECORDS argument, and whole calls as structures.
// docs/capture-format.md describes the encoding.
#pragma once

#include "base/bytes.h"
#include "calls/shape.h"

enum {
    RECORD_DEPTH_LIMIT = 16
};

// Gives a call's structure as arguments, which point into it and into the arena.
void record_to_arguments(const struct shape *shape, const void *source, struct argument *arguments,
                         struct arena *arena);
// The reverse, from untrusted arguments of which none is FORM_CONTENT. Every array of the result is
// as long as its count says, and may be the argument's own. NULL if they are malformed.
void *record_from_arguments(const struct shape *shape, const struct argument *arguments,
                            struct arena *arena);

// Reads untrusted records a member at a time, with no memory of its own.
struct record_cursor {
    struct reader reader;
    const struct shape *shape; // of the present record
    bool is_chain;
    const struct member *member;
    // The present member, as a call of one argument, so that it can be printed as one.
    struct call call;
    struct signature signature;
    struct argument argument;
};

// The argument is in FORM_DATA.
void record_open(struct record_cursor *cursor, const struct parameter *parameter,
                 const struct argument *argument);
// Each returns false at the end, or if `reader.failed`. Read every member before the next record.
bool record_next(struct record_cursor *cursor);
bool record_next_member(struct record_cursor *cursor);
// Whether the present member is not worth showing: the end of a chain, or an alternative of a
// union that is not in use.
bool record_member_is_blank(const struct record_cursor *cursor);
