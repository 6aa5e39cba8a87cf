// A shader as text.
#pragma once

#include "analysis/state/nodes.h"

struct listing_file {
    struct bytes name, text;
};

// A zeroed one is empty. Each text has a NUL after it, unless it has no data.
struct listing {
    // "program" for the text that the API or its compiler was given. Otherwise "embedded",
    // "decompiled" or "disassembly".
    const char *origin;
    const char *language; // of a TREE_LISTING, in whose memory it lies
    struct listing_file main;
    VECTOR(struct listing_file) includes;
    struct bytes disassembly; // of compiled code, if it was asked for
};

// Of a node that is code, which may be malformed.
void listing_make(const struct state_node *code, bool disassembles, struct listing *listing);
void listing_release(struct listing *listing);

static inline const char *listing_text(const struct bytes *text)
{
    return text->data ? (const char *)text->data : "";
}
