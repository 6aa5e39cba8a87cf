#include <string.h>

#include "shader/source/compiler/unit.h"
#include "shader/source/request.h"
#include "shader/spirv.h"

enum {
    HEADER_WORDS = 5,
    COPY_WORDS = 4,
    VERSION_INDEX = 1,
    BOUND_INDEX = 3,
    VERSION_1_3 = 0x10300,   // glslang leaves the version 0
    TEXT_PIECE = 200 * 1000, // bytes that fit in one instruction
};

static void put(struct bytes *out, SpvOp opcode, const uint32_t *operands, size_t count,
                const char *text, size_t size)
{
    size_t text_words = text ? size / sizeof(uint32_t) + 1 : 0;
    uint32_t first = (uint32_t)(1 + count + text_words) << SpvWordCountShift | opcode;
    bytes_append(out, &first, sizeof(first));
    if (count)
        bytes_append(out, operands, count * sizeof(uint32_t));
    if (text)
        strncpy(memset(bytes_extend(out, text_words * sizeof(uint32_t)), 0,
                       text_words * sizeof(uint32_t)),
                text, size);
}

static void put_source(struct bytes *out, const struct unit *unit, uint32_t id, const char *name,
                       const char *text)
{
    put(out, SpvOpString, &id, 1, name, strlen(name));
    uint32_t operands[] = {unit->is_es ? SpvSourceLanguageESSL : SpvSourceLanguageGLSL,
                           (uint32_t)unit->version, id};
    size_t size = strnlen(text, TEXT_PIECE);
    put(out, SpvOpSource, operands, ARRAY_COUNT(operands), text, size);
    while ((size = strnlen(text += size, TEXT_PIECE)))
        put(out, SpvOpSourceContinued, NULL, 0, text, size);
}

static void put_name(struct bytes *out, const uint32_t *words, size_t operand_count)
{
    const char *name = (const char *)(words + 1 + operand_count);
    if (!strncmp(name, UNIT_KEPT_PREFIX, strlen(UNIT_KEPT_PREFIX)))
        name += strlen(UNIT_KEPT_PREFIX);
    put(out, *words & SpvOpCodeMask, words + 1, operand_count, name, strlen(name));
}

static bool compares_depth(SpvOp opcode)
{
    return opcode == SpvOpImageSampleDrefImplicitLod || opcode == SpvOpImageSampleDrefExplicitLod ||
           opcode == SpvOpImageSampleProjDrefImplicitLod ||
           opcode == SpvOpImageSampleProjDrefExplicitLod;
}

// Gives each comparison that dialect.c has marked a vector for its result. What stood between it
// and its use becomes copies, with OpNop for their spare words.
static void widen_comparisons(uint32_t *words, size_t count)
{
    struct spirv module;
    if (!spirv_init(&module, words, count))
        return;
    for (struct spirv_instruction each = {0}; spirv_next(&module, &each);) {
        struct spirv_instruction chain[4] = {each};
        for (size_t i = 1; each.opcode == SpvOpFNegate && i < ARRAY_COUNT(chain); i++)
            chain[i] = spirv_definition(&module, spirv_word(chain[i - 1], 3));
        if (chain[1].opcode != SpvOpFNegate || chain[2].opcode != SpvOpCompositeConstruct ||
            !compares_depth(chain[3].opcode))
            continue;
        words[chain[3].words + 1 - words] = spirv_word(each, 1);
        for (size_t i = 0; i < 3; i++) {
            uint32_t *copy = words + (chain[i].words - words);
            copy[0] = COPY_WORDS << SpvWordCountShift | SpvOpCopyObject;
            for (uint32_t spare = COPY_WORDS; spare < chain[i].count; spare++)
                copy[spare] = 1 << SpvWordCountShift | SpvOpNop;
        }
    }
    spirv_release(&module);
}

void module_finish(struct bytes *module, const struct unit *units, size_t count, struct bytes *out)
{
    widen_comparisons((uint32_t *)module->data, module->size / sizeof(uint32_t));
    const uint32_t *words = (const uint32_t *)module->data;
    const uint32_t *end = words + module->size / sizeof(uint32_t);
    uint32_t header[HEADER_WORDS], first_id = words[BOUND_INDEX];
    memcpy(header, words, sizeof(header));
    header[VERSION_INDEX] = VERSION_1_3;
    header[BOUND_INDEX] += 2 * (uint32_t)count;
    bytes_append(out, header, sizeof(header));
    for (words += HEADER_WORDS; words < end; words += *words >> SpvWordCountShift) {
        SpvOp opcode = *words & SpvOpCodeMask;
        const struct unit *unit = opcode == SpvOpLine ? unit_at_line(units, count, words[2]) : NULL;
        if (opcode == SpvOpSource) {
            for (uint32_t i = 0; i < count; i++) {
                put_source(out, &units[i], first_id + 2 * i, units[i].name, units[i].text);
                put_source(out, &units[i], first_id + 2 * i + 1, EXPANDED_FILE_NAME,
                           (const char *)units[i].expanded.data);
            }
        } else if (unit) {
            uint32_t place[] = {first_id + 2 * (uint32_t)(unit - units), words[2] - unit->base, 0};
            put(out, SpvOpLine, place, ARRAY_COUNT(place), NULL, 0);
        } else if (opcode == SpvOpLine) {
            put(out, SpvOpNoLine, NULL, 0, NULL, 0);
        } else if (opcode == SpvOpName || opcode == SpvOpMemberName) {
            put_name(out, words, opcode == SpvOpName ? 1 : 2);
        } else if (opcode != SpvOpNop && opcode != SpvOpSourceContinued &&
                   opcode != SpvOpModuleProcessed) {
            bytes_append(out, words, (*words >> SpvWordCountShift) * sizeof(uint32_t));
        }
    }
}
