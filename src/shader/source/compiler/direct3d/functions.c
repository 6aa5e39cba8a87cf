#include <spirv/unified1/GLSL.std.450.h>
#include <string.h>

#include "shader/source/compiler/direct3d/restorer.h"

enum {
    SYNC_THREADS = 1,
    SYNC_SHARED = 2,
};

static struct fate fate_of(const struct restorer *restorer, uint32_t id)
{
    return id < restorer->module->bound ? restorer->fates[id] : (struct fate){0};
}

static uint32_t point_at_register(struct restorer *restorer, uint32_t side, uint32_t id,
                                  const uint32_t *indices, size_t count)
{
    uint32_t operands[5] = {restorer_type_of(restorer, SpvOpTypePointer,
                                             restorer_storage_of(restorer, side),
                                             restorer_register_type(restorer)),
                            id, restorer->variables[side][0]};
    memcpy(operands + 3, indices, count * sizeof(*indices));
    words_put(&restorer->sections[FUNCTIONS], SpvOpAccessChain, operands, 3 + count, NULL);
    return id;
}

static void restore_register(struct restorer *restorer, struct spirv_instruction each,
                             uint32_t alias)
{
    uint32_t side = alias / PLAIN_REGISTER_LIMIT, id = spirv_word(each, 2);
    const struct plain_file *file = &restorer->plain->files[side];
    uint32_t indices[2] = {spirv_word(each, 4)};
    struct fate *fate = &restorer->fates[id];
    fate->storage = restorer_storage_of(restorer, side);
    if (file->vertices)
        indices[1] = restorer_constant_of(restorer, false, alias % PLAIN_REGISTER_LIMIT);
    if (file_is_array(file))
        point_at_register(restorer, side, id, indices, file->vertices ? 2 : 1);
    else
        fate->replacement =
            restorer
                ->variables[side][spirv_word(spirv_definition(restorer->module, indices[0]), 3) %
                                  PLAIN_REGISTER_LIMIT];
}

static uint32_t find_input(struct restorer *restorer, uint32_t index)
{
    if (!file_is_array(&restorer->plain->files[DXBC_INPUTS]))
        return restorer->variables[DXBC_INPUTS][index % PLAIN_REGISTER_LIMIT];
    index = restorer_constant_of(restorer, false, index);
    return point_at_register(restorer, DXBC_INPUTS, restorer->bound++, &index, 1);
}

// Only a flat texture can be compared with offsets.
static uint32_t add_offsets(struct restorer *restorer, const struct plain_mark *mark,
                            uint32_t *words, uint32_t count)
{
    const struct spirv *module = restorer->module;
    uint32_t sampled = spirv_word(spirv_definition(module, words[3]), 1);
    uint32_t image = spirv_word(spirv_definition(module, sampled), 2);
    uint32_t offset = restorer_constant_of(restorer, true, (uint32_t)mark->offsets[0]);
    if (spirv_word(spirv_definition(module, image), 3) == SpvDim2D) {
        uint32_t parts[] = {offset,
                            restorer_constant_of(restorer, true, (uint32_t)mark->offsets[1])};
        uint32_t type = restorer_type_of(restorer, SpvOpTypeVector,
                                         restorer_type_of(restorer, SpvOpTypeInt, 32, 1), 2);
        offset = restorer->bound++;
        WORDS_PUT(&restorer->sections[GLOBALS], SpvOpConstantComposite, type, offset, parts[0],
                  parts[1]);
    }
    words[6] |= SpvImageOperandsConstOffsetMask;
    words[MAXIMUM(count, 7)] = offset;
    return MAXIMUM(count, 7) + 1;
}

static void restore_barrier(struct restorer *restorer, uint32_t flags)
{
    bool has_views = flags & ~(uint32_t)(SYNC_THREADS | SYNC_SHARED);
    uint32_t memory =
        SpvMemorySemanticsAcquireReleaseMask |
        (flags & SYNC_SHARED ? SpvMemorySemanticsWorkgroupMemoryMask : 0) |
        (has_views ? SpvMemorySemanticsUniformMemoryMask | SpvMemorySemanticsImageMemoryMask : 0);
    uint32_t operands[] = {
        restorer_constant_of(restorer, false, SpvScopeWorkgroup),
        restorer_constant_of(restorer, false, has_views ? SpvScopeDevice : SpvScopeWorkgroup),
        restorer_constant_of(restorer, false, memory)};
    bool waits = flags & SYNC_THREADS;
    words_put(&restorer->sections[FUNCTIONS], waits ? SpvOpControlBarrier : SpvOpMemoryBarrier,
              operands + !waits, 2 + waits, NULL);
}

// Returns how many of the words are left to write. `words` has room for two more.
static uint32_t mend(struct restorer *restorer, const struct plain_mark *mark, uint32_t *words,
                     uint32_t count)
{
    SpvOp opcode = words[0] & SpvOpCodeMask;
    bool is_comparison = mark->opcode == DXBC_OP_SAMPLE_C || mark->opcode == DXBC_OP_SAMPLE_C_LZ;
    struct spirv_instruction source = spirv_definition(restorer->module, words[3]);
    if (opcode == SpvOpControlBarrier && mark->opcode == DXBC_OP_SYNC) {
        restore_barrier(restorer, mark->controls);
        return 0;
    }
    if (opcode == SpvOpLoad && mark->opcode == DXBC_OP_BUFINFO && source.count == 6 &&
        source.opcode == SpvOpAccessChain) {
        WORDS_PUT(&restorer->sections[FUNCTIONS], SpvOpArrayLength, words[1], words[2],
                  source.words[3], 0);
        return 0;
    }
    // It packs the reference in with the coordinates, even where they have no room.
    if (opcode == SpvOpCompositeInsert && is_comparison) {
        WORDS_PUT(&restorer->sections[FUNCTIONS], SpvOpCopyObject, words[1], words[2], words[4]);
        return 0;
    }
    if ((opcode == SpvOpImageSampleDrefImplicitLod || opcode == SpvOpImageSampleDrefExplicitLod) &&
        (mark->offsets[0] || mark->offsets[1]))
        return add_offsets(restorer, mark, words, count);
    if (opcode == SpvOpExtInst &&
        (words[4] == GLSLstd450InterpolateAtCentroid || words[4] == GLSLstd450InterpolateAtSample))
        words[5] = find_input(restorer, mark->input.indices[0]);
    return count;
}

static void follow_pointers(struct restorer *restorer, uint32_t *words)
{
    SpvOp opcode = words[0] & SpvOpCodeMask;
    bool is_chain = opcode == SpvOpAccessChain || opcode == SpvOpInBoundsAccessChain;
    SpvStorageClass storage = is_chain ? fate_of(restorer, words[3]).storage : 0;
    if (storage) {
        restorer->fates[words[2]].storage = storage;
        words[1] = restorer_type_of(restorer, SpvOpTypePointer, storage,
                                    spirv_word(spirv_definition(restorer->module, words[1]), 3));
    }
    if (is_chain || opcode == SpvOpLoad)
        words[3] = fate_of(restorer, words[3]).replacement ?: words[3];
    for (size_t i = 1; i <= (opcode == SpvOpCopyMemory ? 2 : opcode == SpvOpStore); i++)
        words[i] = fate_of(restorer, words[i]).replacement ?: words[i];
}

static void state_line(struct restorer *restorer)
{
    word_list *out = &restorer->sections[FUNCTIONS];
    if (restorer->line == restorer->stated_line)
        return;
    if ((restorer->stated_line = restorer->line))
        WORDS_PUT(out, SpvOpLine, restorer->file_name, restorer->line, 0);
    else
        words_put(out, SpvOpNoLine, NULL, 0, NULL);
}

// Bytecode may have code after a jump, and need not end with one. Returns whether to go on with it.
static bool keep_blocks_whole(struct restorer *restorer, struct spirv_instruction each)
{
    word_list *out = &restorer->sections[FUNCTIONS];
    bool was_in_block = restorer->is_in_block;
    switch (each.opcode) {
    case SpvOpFunctionEnd:
        if (was_in_block)
            words_put(out, SpvOpReturn, NULL, 0, NULL);
        restorer->is_in_block = false;
        restorer->line = restorer->stated_line = 0;
        return true;
    case SpvOpFunction:
    case SpvOpFunctionParameter:
        return true;
    case SpvOpLabel:
        if (was_in_block)
            WORDS_PUT(out, SpvOpBranch, spirv_word(each, 1));
        return restorer->is_in_block = true;
    default:
        if (was_in_block)
            state_line(restorer);
        restorer->is_in_block &= each.opcode < SpvOpBranch || each.opcode > SpvOpUnreachable;
        return was_in_block;
    }
}

void restore_code(struct restorer *restorer, struct spirv_instruction each)
{
    static const struct plain_mark none = {.opcode = DXBC_OP_NOP};
    const struct plain *plain = restorer->plain;
    if (each.opcode == SpvOpMemoryBarrier && restorer->marks_seen < plain->marks.count) {
        uint32_t ordinal = plain->marks.items[restorer->marks_seen++].ordinal;
        restorer->line = ordinal < restorer->lines.count ? restorer->lines.items[ordinal] : 0;
        return;
    }
    if ((each.opcode == SpvOpVariable && fate_of(restorer, spirv_word(each, 2)).alias) ||
        !keep_blocks_whole(restorer, each))
        return;
    uint32_t alias =
        each.opcode == SpvOpAccessChain ? fate_of(restorer, spirv_word(each, 3)).alias : 0;
    uint32_t words[12] = {0};
    if (alias) {
        restore_register(restorer, each, alias - 1);
    } else if (each.count > ARRAY_COUNT(words) - 2) {
        words_append(&restorer->sections[FUNCTIONS], each.words, each.count);
    } else {
        memcpy(words, each.words, each.count * sizeof(*words));
        follow_pointers(restorer, words);
        uint32_t count = mend(
            restorer, restorer->marks_seen ? &plain->marks.items[restorer->marks_seen - 1] : &none,
            words, each.count);
        if (count)
            words_put(&restorer->sections[FUNCTIONS], each.opcode, words + 1, count - 1, NULL);
    }
}
