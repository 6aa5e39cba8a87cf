// What a SPIR-V module says of its source: files, the line of each instruction, functions, and
// variables with their scopes. A module with no text gets its own listing as its one file. The
// module is not trusted. An instruction is named by the index of its first word.
#pragma once

#include "base/arena.h"
#include "base/error.h"
#include "base/vector.h"
#include "shader/spirv.h"

// What the text says of one line.
struct source_line {
    uint32_t statement;                     // the first line of the one that it starts in
    uint32_t function_first, function_last; // of the definition that it is in, or 0
};

struct source_file {
    const char *name;
    const char *text;       // it may hold any bytes but NUL
    const uint32_t *starts; // of each line in the text, and then of the text's end
    uint32_t line_count;
    const struct source_line *lines; // by number
};

// Files count from 0 and lines from 1. Line 0 is no place.
struct source_place {
    uint32_t file, line;
};

struct source_instruction {
    uint32_t word;
    struct source_place place;
    // The first line of the statement that it belongs to, or 0 if a debugger never stops for it.
    uint32_t statement;
    uint32_t function; // an index
    bool is_stop;      // a thread comes to it from another statement
};

struct source_function {
    const char *name; // as in the source, with no signature
    uint32_t id;
    uint32_t first_word, end_word;
    uint32_t file, first_line, last_line; // the lines are 0 if they are not known
    bool is_wrapped;                      // HLSL's entry point, whose caller is the compiler's own
};

// As the text spells it.
struct source_type {
    const char *name;    // NULL if it is not known
    uint32_t dimensions; // of an array of them
};

struct source_member {
    const char *name;
    struct source_type type;
};

// The module need not have a struct that only constants use.
struct source_structure {
    const char *name;
    const struct source_member *members;
    uint32_t count;
};

enum source_variable_kind {
    SOURCE_GLOBAL,
    SOURCE_PARAMETER,
    SOURCE_LOCAL,
};

struct source_variable {
    const char *name; // "" for a block whose members stand by themselves
    enum source_variable_kind kind;
    uint32_t id;             // of the variable or the value; 0 if it has `expression` instead
    const char *expression;  // of a constant or a macro, which the compiler has folded away
    struct source_type type; // of a constant
    bool is_macro;
    bool is_intermediate; // a result in a listing
    bool is_passing;      // one of the values that a variable of optimised code has in turn
    // Its scope. If it has lines and is not passing, `first_word` matters on the first alone.
    uint32_t function; // an index, or SOURCE_ANY_FUNCTION
    uint32_t first_word, end_word;
    uint32_t file, first_line, last_line;
    const struct source_variable *namesake; // the one of its name before it, or NULL
};

#define SOURCE_ANY_FUNCTION UINT32_MAX

struct source_map {
    enum source_origin {
        SOURCE_TEXT,
        SOURCE_LISTING,
        SOURCE_DISASSEMBLY, // of Direct3D's bytecode
    } origin;
    bool has_registers; // it is translated bytecode, whose variables hold bits of no type
    struct spirv module;
    VECTOR(struct source_file) files;
    uint32_t main_file; // the caller's to set, since a module may have several entry points
    VECTOR(struct source_instruction) instructions; // of the functions, by rising word
    VECTOR(struct source_function) functions;
    VECTOR(struct source_variable) variables; // of two with one name, the later hides the earlier
    struct map last_named, structures;
    struct arena arena;
};

// The words must outlive the map. With `wants_listing`, any text in the module is passed over.
// Fails with ERROR_BAD_SHADER if the module is malformed, or with ERROR_LIMIT.
struct source_map *source_map_create(const uint32_t *words, size_t count, bool wants_listing,
                                     struct error *error);
// It has only `files`, which are the module's own texts: none if it has none, or is malformed.
struct source_map *source_map_of_texts(const uint32_t *words, size_t count);
void source_map_destroy(struct source_map *map);

// NULL if no instruction of a function starts at that word.
const struct source_instruction *source_map_instruction(const struct source_map *map,
                                                        uint32_t word);
struct source_place source_map_place(const struct source_map *map, uint32_t word);
// A line's text without its ending, or "" if there is no such line. It has no NUL after it.
const char *source_map_line(const struct source_map *map, struct source_place place, size_t *size);
// The last variable of that name, less any "%" before it, or NULL.
const struct source_variable *source_map_named(const struct source_map *map, const char *name,
                                               size_t size);
// NULL unless the text defines just one struct of that name.
const struct source_structure *source_map_structure(const struct source_map *map, const char *name);
bool source_map_is_visible(const struct source_variable *variable,
                           const struct source_instruction *from);
