// State as a typed tree, which a back end writes and the tool shows and compares. Each node is a
// `struct tree_header`, its name, and its payload, with no padding.
#pragma once

#include "calls/call.h"
#include "calls/field.h"
#include "capture/capture.h"
#include "replay/pipeline.h"

enum tree_kind {
    // Its members follow, up to a TREE_END. Its payload, if any, is its title in the API's own
    // words, such as "pixel shader (PS)".
    TREE_GROUP,
    TREE_LIST, // likewise, but shown in JSON as an array
    TREE_END,
    TREE_NUMBERS,  // a `struct tree_numbers`, and then the values, column by column
    TREE_WORDS,    // text of one line
    TREE_SOURCE,   // a shader's text
    TREE_SPIRV,    // a module, which the tool turns into text
    TREE_RESOURCE, // a `struct tree_resource`, and then its label
    TREE_DIGEST,   // a hash of 64 bits, of data that is not shown
    // A compiled shader, as texts that each end in a NUL: its language and its disassembly, and
    // then a name and a text for each file of its source that is known, the main one first.
    TREE_LISTING,
    TREE_KIND_COUNT,
};

enum tree_flags {
    TREE_USUAL = 1 << 0, // it is the API's default
    TREE_IDLE = 1 << 1,  // it has no effect, since what it belongs to is off
    // It says where a thing is kept, such as a unit or an offset, and so two runs of a program may
    // differ in it and draw the same.
    TREE_INCIDENTAL = 1 << 2,
    TREE_READ = 1 << 3,    // an image whose texels the action may read
    TREE_WRITTEN = 1 << 4, // a resource, or the digest of one, that it may write
    // Its words are enumerants whose prefix has been renamed for another version of the API. So the
    // digits before their first underscore are no difference.
    TREE_RENAMED = 1 << 5,
};

struct tree_header {
    uint16_t kind, flags;
    uint32_t name_size, payload_size;
};

struct tree_numbers {
    uint32_t type; // enum value_type, up to VALUE_BOOL
    uint32_t rows, columns;
    uint32_t count; // of an array's elements that follow; 0 if it is no array
    uint64_t whole; // how many the array has, if that is more
};

struct tree_resource {
    struct picture_place place; // its resource is 0 for none
    uint32_t aspect;            // enum texels_aspect
    uint32_t levels, layers;    // that are in use from there on; 0 for all
    char kind[20];
};

struct tree {
    struct bytes *out;
    enum pipeline_detail detail;
    unsigned flags; // for every node, while they are set
    // Enumerants that begin with `from` are shown with `to`, which is as long. A brief tree is only
    // compared, and keeps them as they are.
    struct tree_renaming {
        const char *from, *to;
    } renaming;
};

void tree_add(struct tree *tree, enum tree_kind kind, const char *name, unsigned flags,
              const void *payload, size_t size);
void tree_open(struct tree *tree, const char *name, ...) __attribute__((format(printf, 2, 3)));
void tree_open_titled(struct tree *tree, const char *name, const char *title);
void tree_open_list(struct tree *tree, const char *name);
void tree_close(struct tree *tree);

static inline unsigned tree_usual(bool is_usual)
{
    return is_usual ? TREE_USUAL : 0;
}

// Adds a switch, and until `tree_end_switch` marks what follows as idle if it is off. Returns what
// that needs.
unsigned tree_begin_switch(struct tree *tree, const char *name, bool is_on);
void tree_end_switch(struct tree *tree, unsigned flags);

void tree_numbers(struct tree *tree, const char *name, unsigned flags, struct tree_numbers shape,
                  const void *values);
void tree_integer(struct tree *tree, const char *name, unsigned flags, int64_t value);
void tree_boolean(struct tree *tree, const char *name, unsigned flags, bool value);
// Up to four are a vector, and sixteen are a matrix.
void tree_floats(struct tree *tree, const char *name, unsigned flags, const float *values,
                 unsigned count);
void tree_words(struct tree *tree, const char *name, unsigned flags, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
// By its name in the registries, or else as a number.
void tree_enumerant(struct tree *tree, const char *name, unsigned flags, const char *group,
                    uint64_t value);
// By the names of its bits.
void tree_mask(struct tree *tree, const char *name, const char *group, uint64_t mask);
void tree_resource(struct tree *tree, const char *name, unsigned flags,
                   struct tree_resource resource, const char *kind, const char *label);
void tree_digest(struct tree *tree, const char *name, unsigned flags, const void *data,
                 size_t size);
// A shader, as TREE_SOURCE or TREE_SPIRV.
void tree_code(struct tree *tree, enum tree_kind kind, const void *code, size_t size);

// The members of a block, each named `prefix` and then its own name. `contents` are the bytes from
// a field's `start` on. Arrays are cut to what lies there, and to `limit` elements.
void tree_fields(struct tree *tree, const char *prefix, const field_list *fields,
                 const struct bytes *contents, uint64_t limit);

// In a brief tree, a digest of its bytes stands for a large block's members, which may be
// thousands. Returns whether it has added one. A small block is spelt out, so that its padding does
// not count.
bool tree_abridge_block(struct tree *tree, const char *name, const struct bytes *contents);

enum {
    // Storage blocks may be of any size, and `drawscope buffer` shows them whole.
    TREE_STORAGE_ELEMENTS = 64,
    TREE_BLOCK_BYTES = 1 << 20,
};

// The sections that every API has alike. The caller opens and closes each.
void tree_stencil(struct tree *tree, const struct pipeline_summary *summary);
void tree_depth(struct tree *tree, const struct pipeline_summary *summary);
void tree_faults(struct tree *tree, const struct pipeline_summary *summary);
void tree_color_mask(struct tree *tree, uint32_t mask);
// Whether a draw may change its stencil target.
bool tree_writes_stencil(const struct pipeline_summary *summary);

// Answers any `struct pipeline_question` by a function that ignores its `last_event`.
bool tree_answer(struct replay *replay, const struct capture *capture, const void *question,
                 struct answer *answer, inquiry_function *answer_one);
