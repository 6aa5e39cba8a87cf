// The shape of a GLSL text, which SPIR-V does not keep: its statements, scopes and constants. The
// text is not trusted, and may be in another language, of which less is then learned.
#pragma once

#include "shader/source/source_map.h"
#include "shader/source/tokens.h"

struct outline_line {
    uint32_t statement;                     // the first line of the one that it continues, or 0
    uint32_t function_first, function_last; // of the definition that it is in, or 0
    bool has_jump, has_return;              // the words `break` or `continue`; `return`
    bool has_choice, has_shortcut;          // `if` or `switch`; `?`, `&&` or `||`
    bool has_code, has_branch;              // the caller's to set
};

struct outline_declaration {
    const char *name;
    const char *expression;         // of a constant or a macro
    uint32_t first_line, last_line; // of its scope; the last is 0 for a global
    struct source_type type;        // of a constant
    bool is_macro;
    bool is_claimed; // the caller's to set
};

struct outline {
    struct outline_line *lines; // by number, from 1 to `line_count`
    uint32_t line_count;
    VECTOR(struct outline_declaration) declarations;
    VECTOR(struct source_structure) structures;
};

// The lines must be there. Those that have code tell which side of an #if was compiled.
void outline_read(struct outline *outline, const char *text, struct arena *arena);
// Adds the macros that take no arguments and are defined just once.
void outline_read_macros(struct outline *outline, const char *text, struct arena *arena);
// Call it once, after those two and before `outline_find`.
void outline_sort(struct outline *outline);
// The innermost local of that name that a line can see, or NULL.
struct outline_declaration *outline_find(const struct outline *outline, const char *name,
                                         uint32_t line);

// conditionals.c. Removes the directives, and the branches of conditionals that were not compiled.
void outline_drop_conditionals(const struct outline *outline, token_list *tokens);
