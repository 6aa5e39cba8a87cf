// An index of a SPIR-V module, made in one pass. The module is not trusted: nothing here reads out
// of bounds, but only its framing is checked, and any id may name anything or nothing.
#pragma once

#include <spirv/unified1/spirv.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/map.h"

enum {
    SPIRV_BOUND_LIMIT = 0x3fffff, // on ids; the specification's own
    SPIRV_GROUP_LIMIT = 8,        // on the decoration groups of one id or member
    SPIRV_WHOLE = 0xffff,         // in place of a member's index: the id itself
};

// Where there is none, it is zeroed, and so reads as an OpNop of no words.
struct spirv_instruction {
    const uint32_t *words; // from the one that holds the opcode
    uint32_t count;
    SpvOp opcode;
};

struct spirv {
    const uint32_t *words; // borrowed
    size_t count;
    uint32_t bound;        // above every id that is defined
    uint32_t *definitions; // by id: the index of its instruction, or 0
    struct map annotations;
};

// False if the module is malformed or over a limit, and there is then nothing to release.
bool spirv_init(struct spirv *module, const uint32_t *words, size_t count);
void spirv_release(struct spirv *module);

// Steps to the next instruction, or from a zeroed one to the first. False after the last.
bool spirv_next(const struct spirv *module, struct spirv_instruction *instruction);

// 0 past the instruction's end, which is no id.
static inline uint32_t spirv_word(struct spirv_instruction instruction, uint32_t index)
{
    return index < instruction.count ? instruction.words[index] : 0;
}

// An id has none if its opcode is newer than the headers that this was built with.
struct spirv_instruction spirv_definition(const struct spirv *module, uint32_t id);

// "" if it has none. It may hold any bytes.
const char *spirv_name(const struct spirv *module, uint32_t id, uint32_t member);
bool spirv_is_decorated(const struct spirv *module, uint32_t id, uint32_t member,
                        SpvDecoration decoration);
// A decoration's first operand, or 0.
uint32_t spirv_decoration(const struct spirv *module, uint32_t id, uint32_t member,
                          SpvDecoration decoration);
