// glslang gives no line to `if (flag)` or `switch (kind)`, where the test is a bare name, so they
// would seem part of the statement before. Their line is the one with the keyword and no code, just
// above the first line that they guard.
#include "shader/source/mapping.h"

enum {
    SEARCH_LIMIT = 64 // on the instructions and the lines that are looked through
};

static bool tests_bare_name(const struct mapping *mapping, size_t index)
{
    struct spirv_instruction branch = mapping_instruction(mapping, index);
    SpvOp test = spirv_definition(mapping->module, spirv_word(branch, 1)).opcode;
    return (branch.opcode == SpvOpBranchConditional || branch.opcode == SpvOpSwitch) &&
           mapping_instruction(mapping, index - 1).opcode == SpvOpSelectionMerge &&
           (test == SpvOpLoad || test == SpvOpFunctionParameter ||
            (test >= SpvOpConstantTrue && test <= SpvOpSpecConstantOp));
}

// A line that is carried over from another block says nothing of this one.
static bool is_placed(const struct mapping *mapping, size_t index)
{
    const struct outline_line *line =
        mapping_line(mapping, mapping->map->instructions.items[index].place);
    for (; index && mapping_instruction(mapping, index).opcode != SpvOpLabel; index--)
        if (mapping_has_own_line(mapping, index))
            return line->has_choice || line->has_shortcut;
    return false;
}

static struct source_place find_keyword(const struct mapping *mapping, size_t index)
{
    const struct source_map *map = mapping->map;
    size_t guarded = index + 1, end = MINIMUM(index + SEARCH_LIMIT, map->instructions.count);
    while (guarded < end && !mapping_has_own_line(mapping, guarded))
        guarded++;
    struct source_place place =
        guarded < end ? map->instructions.items[guarded].place : (struct source_place){0};
    if (place.line)
        place.line = mapping_line(mapping, place)->statement ?: place.line;
    for (int passed = 0; place.line && passed < SEARCH_LIMIT; passed++, place.line--) {
        const struct outline_line *line = mapping_line(mapping, place);
        if (passed && line->has_code)
            break;
        if (line->has_choice && !line->has_branch)
            return place;
    }
    return (struct source_place){0};
}

void choices_place(struct mapping *mapping)
{
    struct source_instruction *all = mapping->map->instructions.items;
    // From the last, so that an inner one has taken its line before the outer looks for its own.
    for (size_t i = mapping->map->instructions.count; i-- > 2;) {
        if (mapping_instruction(mapping, i - 1).opcode != SpvOpSelectionMerge)
            continue;
        bool is_lost = tests_bare_name(mapping, i) && !is_placed(mapping, i);
        struct source_place place = is_lost ? find_keyword(mapping, i) : all[i].place;
        if (!place.line)
            continue;
        mapping_line(mapping, place)->has_branch = true;
        struct spirv_instruction before = mapping_instruction(mapping, i - 2);
        all[i].place = all[i - 1].place = place;
        if (is_lost && before.opcode == SpvOpLoad)
            all[i - 2].place = place;
    }
}
