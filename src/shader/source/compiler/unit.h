// One shader of a stage on its way through the compiler's process. Each step keeps every token on
// the line that the program gave it.
#pragma once

#include "shader/source/compile.h"
#include "shader/source/tokens.h"

// Before a name of the program's that glslang would take for a keyword.
#define UNIT_KEPT_PREFIX "drawscope_kept_"

struct unit {
    const struct source_request *request;
    const char *text; // as the program gave it
    char name[32];
    int version;
    bool is_es, is_compatible;
    struct bytes expanded; // by the preprocessor
    struct bytes adapted;  // what glslang parses
    // Line 1 of the text is line `base` + 1 of `adapted`. No two units share a line's number.
    uint32_t base, line_count;
};

// directives.c. Fills the version and `expanded`. On failure `expanded` is glslang's log.
bool unit_expand(struct unit *unit);

// dialect.c. Fills `adapted` with what glslang takes as the given #version, with a base of at least
// `least_base`, and returns the number of its last line.
uint32_t unit_adapt(struct unit *unit, const char *version, uint32_t least_base);

// subroutines.c. Rewrites subroutines as plain functions, which a uniform chooses between.
void subroutines_lower(const struct unit *unit, struct bytes *out);
// fetch.c
void fetch_lower(const struct unit *unit, const char *text, struct bytes *out);

// arrays.c. Puts numbers in the place of the sizes and lengths that glslang cannot work out.
void arrays_lower(const struct unit *unit, const char *text, struct bytes *out);

// finish.c. Appends glslang's module with the program's own texts, lines and names in it.
void module_finish(struct bytes *module, const struct unit *units, size_t count, struct bytes *out);

// The unit that a line of adapted text is in, or NULL.
const struct unit *unit_at_line(const struct unit *units, size_t count, uint32_t line);
// What follows the number in its #version.
const char *unit_profile(const struct unit *unit);

// Text that is written a token at a time, each on its line. A zeroed one starts at line 1.
struct writer {
    struct bytes *out;
    uint32_t lines_ended;
};

void writer_move_to(struct writer *writer, uint32_t line);
void writer_put(struct writer *writer, const struct token *token);
// NULL if the request has none of that name.
const struct source_constant *unit_constant(const struct source_request *request,
                                            const struct token *name);
