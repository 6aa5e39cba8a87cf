// A source map while it is made. Private to this folder.
#pragma once

#include <spirv/unified1/NonSemanticShaderDebugInfo100.h>

#include "shader/source/outline.h"
#include "shader/source/source_map.h"

#define DEBUG_INFO(name) NonSemanticShaderDebugInfo100Debug##name

// Lines that a #line has given other numbers, or another file's name.
struct renumbering {
    const char *name;
    struct source_place start;
    uint32_t number, count;
};

struct mapped_file {
    const char *expanded; // NULL if the module lacks it
    struct outline outline;
    bool is_renumbered;
};

struct mapping {
    struct source_map *map;
    const struct spirv *module;
    VECTOR(struct mapped_file) files; // beside the map's
    struct map file_of;               // by the id of an OpString or a DebugSource: a number
    VECTOR(struct renumbering) renumberings;
    struct source_place last_found;
    size_t text_size;
    // By instruction: the end of the words that follow it and cannot be reached without it.
    uint32_t *dominated_end;
    struct map listed_names; // by id
};

// The number of an instruction of NonSemantic.Shader.DebugInfo, or -1 for any other.
int mapping_debug_kind(const struct mapping *mapping, struct spirv_instruction instruction);
// The text that starts at that word, or that of an OpString. "" if there is none, or it has no end.
const char *mapping_text(struct spirv_instruction instruction, uint32_t index);
const char *mapping_string(const struct mapping *mapping, uint32_t id);
struct spirv_instruction mapping_instruction(const struct mapping *mapping, size_t index);
// Whether a line is stated just before the instruction, and not only carried over to it.
bool mapping_has_own_line(const struct mapping *mapping, size_t index);
struct outline_line *mapping_line(const struct mapping *mapping, struct source_place place);

// choices.c
void choices_place(struct mapping *mapping);

// files.c
void files_read(struct mapping *mapping);
void files_add(struct mapping *mapping, const char *name, const char *text);
// Where the line that the compiler gave this number is in the texts.
struct source_place files_find(struct mapping *mapping, uint32_t file_id, uint32_t line);

// listing.c. Makes the module's listing the one file, and puts each instruction on its line. A
// disassembly's lines become comments.
bool listing_use(struct mapping *mapping, struct error *error);

// stops.c. Sets `is_stop` from the statements, and fills `dominated_end`.
void stops_find(struct mapping *mapping);

// variables.c
void variables_find(struct mapping *mapping);
