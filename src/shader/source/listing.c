// SPIRV-Tools' header defines this constant, so in C each file that includes it needs its own name.
#define kDefaultMaxIdBound listing_default_id_bound
#include <spirv-tools/libspirv.h>
#include <string.h>

#include "base/bytes.h"
#include "shader/source/mapping.h"

enum {
    COMMENT_COLUMN = 72
};

// What is there for debuggers would only be in the way in one.
static bool is_shown(const struct mapping *mapping, struct spirv_instruction instruction)
{
    switch (instruction.opcode) {
    case SpvOpSource:
    case SpvOpSourceContinued:
    case SpvOpString:
    case SpvOpName:
    case SpvOpModuleProcessed:
    case SpvOpLine:
    case SpvOpNoLine:
        return false;
    default:
        return mapping_debug_kind(mapping, instruction) < 0;
    }
}

// A string may hold a line ending.
static const char *end_of_instruction(const char *text)
{
    for (bool is_quoted = false; *text && (is_quoted || *text != '\n'); text++) {
        is_quoted ^= *text == '"';
        text += *text == '\\' && text[1];
    }
    return text;
}

static void note_name(struct mapping *mapping, struct spirv_instruction instruction,
                      const char *text)
{
    text += strspn(text, " ");
    uint32_t first = spirv_word(instruction, 1);
    uint32_t id = spirv_definition(mapping->module, first).words == instruction.words
                      ? first
                      : spirv_word(instruction, 2);
    if (*text == '%')
        map_set(&mapping->listed_names, id,
                arena_copy(&mapping->map->arena, text, strcspn(text, " ")));
}

// Of the instruction that a line of the listing is a part of.
static void add_comment(const struct source_map *map, struct source_place place, size_t width,
                        struct bytes *out)
{
    size_t size, indent = 0;
    const char *text = source_map_line(map, place, &size);
    while (indent < size && text[indent] == ' ')
        indent++;
    if (size)
        bytes_print(out, "%*s ; %u: %.*s",
                    width < COMMENT_COLUMN ? (int)(COMMENT_COLUMN - width) : 0, "", place.line,
                    (int)(size - indent), text + indent);
}

static void lay_out(struct mapping *mapping, const char *text, struct bytes *out)
{
    struct source_map *map = mapping->map;
    size_t next = 0;
    uint32_t line = 0;
    for (struct spirv_instruction each = {0}; *text && spirv_next(mapping->module, &each);) {
        const char *end = end_of_instruction(text);
        bool shown = is_shown(mapping, each);
        line += shown;
        bool is_mapped = next < map->instructions.count &&
                         mapping_instruction(mapping, next).words == each.words;
        for (const char *at = text; shown && at < end; at++)
            *bytes_extend(out, 1) = *at == '\n' || *at == '\r' ? ' ' : (uint8_t)*at;
        if (shown && is_mapped && map->has_registers && each.opcode != SpvOpLabel)
            add_comment(map, map->instructions.items[next].place, (size_t)(end - text), out);
        if (shown) {
            *bytes_extend(out, 1) = '\n';
            note_name(mapping, each, text);
        }
        if (is_mapped)
            map->instructions.items[next++].place = (struct source_place){0, shown ? line : 0};
        text = end + (*end != 0);
    }
    bytes_print(out, "%s", "");
}

bool listing_use(struct mapping *mapping, struct error *error)
{
    spv_context tools = spvContextCreate(SPV_ENV_UNIVERSAL_1_6);
    spv_text text = NULL;
    spv_diagnostic problem = NULL;
    bool worked =
        !spvBinaryToText(tools, mapping->module->words, mapping->module->count,
                         SPV_BINARY_TO_TEXT_OPTION_INDENT | SPV_BINARY_TO_TEXT_OPTION_NO_HEADER |
                             SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES,
                         &text, &problem) ||
        FAIL(error, ERROR_BAD_SHADER, "The shader's SPIR-V cannot be listed: %s",
             problem ? problem->error : "it is malformed.");
    if (worked) {
        struct bytes lines = {0};
        lay_out(mapping, text->str, &lines);
        mapping->map->files.count = mapping->files.count = 0;
        mapping->map->origin = SOURCE_LISTING;
        files_add(mapping, "shader.spvasm", (const char *)lines.data);
        bytes_release(&lines);
    }
    spvDiagnosticDestroy(problem);
    spvTextDestroy(text);
    spvContextDestroy(tools);
    return worked;
}
