#include "shader/source/source_map.h"

#include <stdio.h>
#include <string.h>

#include "shader/source/mapping.h"
#include "shader/source/translation.h"
#include "shader/spirv_limits.h"

const char *mapping_text(struct spirv_instruction instruction, uint32_t index)
{
    // A string ends in a NUL, and is padded with more.
    return index < instruction.count && !(instruction.words[instruction.count - 1] >> 24)
               ? (const char *)(instruction.words + index)
               : "";
}

const char *mapping_string(const struct mapping *mapping, uint32_t id)
{
    struct spirv_instruction string = spirv_definition(mapping->module, id);
    return string.opcode == SpvOpString ? mapping_text(string, 2) : "";
}

static bool is_of_set(const struct spirv *module, struct spirv_instruction each, const char *prefix)
{
    return each.opcode == SpvOpExtInst &&
           !strncmp(mapping_text(spirv_definition(module, spirv_word(each, 3)), 2), prefix,
                    strlen(prefix));
}

int mapping_debug_kind(const struct mapping *mapping, struct spirv_instruction instruction)
{
    // Newer compilers raise the number that ends the name.
    return is_of_set(mapping->module, instruction, "NonSemantic.Shader.DebugInfo")
               ? (int)(spirv_word(instruction, 4) & 0xffff)
               : -1;
}

struct spirv_instruction mapping_instruction(const struct mapping *mapping, size_t index)
{
    const uint32_t *words = mapping->module->words + mapping->map->instructions.items[index].word;
    return (struct spirv_instruction){words, *words >> SpvWordCountShift, *words & SpvOpCodeMask};
}

static void name_function(struct source_map *map, struct source_function *function,
                          const char *name)
{
    char number[16];
    (void)snprintf(number, sizeof(number), "%%%u", function->id);
    // glslang and DXC each mark the function that they wrap.
    size_t mark = *name == '@' ? 1 : strncmp(name, "src.", strlen("src.")) ? 0 : strlen("src.");
    function->is_wrapped |= mark > 0;
    name = name[mark] ? name + mark : number;
    function->name = arena_copy(&map->arena, name, MINIMUM(strcspn(name, "("), 1024));
}

// True if the instruction only sets the line.
static bool take_line(struct mapping *mapping, struct spirv_instruction each,
                      struct source_place *place)
{
    int kind = mapping_debug_kind(mapping, each);
    if (each.opcode == SpvOpLine)
        *place = files_find(mapping, spirv_word(each, 1), spirv_word(each, 2));
    else if (kind == DEBUG_INFO(Line))
        *place = files_find(mapping, spirv_word(each, 5),
                            spirv_word(spirv_definition(mapping->module, spirv_word(each, 6)), 3));
    else if (each.opcode == SpvOpNoLine || kind == DEBUG_INFO(NoLine))
        *place = (struct source_place){0};
    else
        return false;
    return true;
}

// A line is carried past the end of its block, since old compilers do not repeat it.
static void find_instructions(struct mapping *mapping)
{
    struct source_map *map = mapping->map;
    struct source_function *function = NULL;
    struct source_place place = {0};
    for (struct spirv_instruction each = {0}; spirv_next(mapping->module, &each);) {
        uint32_t word = (uint32_t)(each.words - mapping->module->words);
        if (each.opcode == SpvOpFunction) {
            VECTOR_PUSH(&map->functions,
                        (struct source_function){.id = spirv_word(each, 2), .first_word = word});
            function = &map->functions.items[map->functions.count - 1];
            name_function(map, function, spirv_name(mapping->module, function->id, SPIRV_WHOLE));
        }
        if (take_line(mapping, each, &place))
            continue;
        if (function && each.opcode != SpvOpFunctionEnd) {
            function->end_word = word + each.count;
            VECTOR_PUSH(&map->instructions,
                        (struct source_instruction){
                            word, place, .function = (uint32_t)map->functions.count - 1});
        }
        if (function && mapping_debug_kind(mapping, each) == DEBUG_INFO(FunctionDefinition))
            name_function(map, function,
                          mapping_string(mapping, spirv_word(spirv_definition(mapping->module,
                                                                              spirv_word(each, 5)),
                                                             5)));
        if (each.opcode == SpvOpFunctionEnd)
            function = NULL;
        if (!function || each.opcode == SpvOpFunction)
            place = (struct source_place){0};
    }
}

static bool does_work(const struct mapping *mapping, struct spirv_instruction instruction)
{
    switch (instruction.opcode) {
    case SpvOpFunction:
    case SpvOpFunctionParameter:
    case SpvOpLabel:
    case SpvOpVariable:
    case SpvOpPhi:
    case SpvOpUndef:
    case SpvOpNop:
    case SpvOpLoopMerge:
    case SpvOpSelectionMerge:
        return false;
    default:
        return !is_of_set(mapping->module, instruction, "NonSemantic.");
    }
}

struct outline_line *mapping_line(const struct mapping *mapping, struct source_place place)
{
    return &mapping->files.items[place.file].outline.lines[place.line];
}

bool mapping_has_own_line(const struct mapping *mapping, size_t index)
{
    const struct source_instruction *all = mapping->map->instructions.items;
    return index &&
           all[index - 1].word + mapping_instruction(mapping, index - 1).count != all[index].word;
}

static bool has_lines(const struct mapping *mapping)
{
    for (size_t i = 0; i < mapping->map->instructions.count; i++)
        if (mapping->map->instructions.items[i].place.line)
            return true;
    return false;
}

static void read_outlines(struct mapping *mapping)
{
    struct source_map *map = mapping->map;
    for (size_t i = 0; i < map->files.count; i++)
        mapping->files.items[i].outline.lines =
            memory_allocate((map->files.items[i].line_count + 1) * sizeof(struct outline_line));
    if (map->origin != SOURCE_TEXT)
        return;
    VECTOR_EACH(instruction, &map->instructions)
        mapping_line(mapping, instruction->place)->has_code = true;
    for (size_t i = 0; i < map->files.count; i++) {
        struct mapped_file *file = &mapping->files.items[i];
        outline_read(&file->outline, file->expanded ?: map->files.items[i].text, &map->arena);
        outline_read_macros(&file->outline, map->files.items[i].text, &map->arena);
        outline_sort(&file->outline);
    }
}

// The last line is the surest, since the initialisers of globals open `main`.
static void find_function_lines(struct mapping *mapping)
{
    VECTOR_EACH(instruction, &mapping->map->instructions) {
        struct source_function *function = &mapping->map->functions.items[instruction->function];
        const struct outline_line *line = mapping_line(mapping, instruction->place);
        if (mapping->map->origin != SOURCE_TEXT && instruction->place.line) {
            function->first_line = function->first_line ?: instruction->place.line;
            function->last_line = instruction->place.line;
        } else if (line->function_last) {
            function->file = instruction->place.file;
            function->first_line = line->function_first;
            function->last_line = line->function_last;
        }
    }
}

// A branch or a return that the source does not ask for has whichever line came last.
static void find_statement(struct mapping *mapping, size_t index)
{
    struct source_instruction *instruction = &mapping->map->instructions.items[index];
    const struct source_function *function = &mapping->map->functions.items[instruction->function];
    struct spirv_instruction each = mapping_instruction(mapping, index);
    const struct outline_line *line = mapping_line(mapping, instruction->place);
    bool is_text = mapping->map->origin == SOURCE_TEXT;
    bool has_own_line = mapping_has_own_line(mapping, index);
    if (!does_work(mapping, each) ||
        (is_text && (each.opcode == SpvOpUnreachable ||
                     (each.opcode == SpvOpBranch && !(has_own_line && line->has_jump)))))
        return;
    bool is_last = instruction->word + each.count == function->end_word;
    if (is_text && each.opcode == SpvOpReturn && function->last_line &&
        !(line->has_return && (has_own_line || !is_last))) {
        instruction->place = (struct source_place){function->file, function->last_line};
        line = mapping_line(mapping, instruction->place);
    }
    instruction->statement = line->statement ?: instruction->place.line;
}

static bool calls_wrapped(const struct mapping *mapping, size_t index)
{
    const struct source_map *map = mapping->map;
    struct spirv_instruction each = mapping_instruction(mapping, index), called = {0};
    if (each.opcode == SpvOpFunctionCall)
        called = spirv_definition(&map->module, spirv_word(each, 3));
    const struct source_instruction *start =
        called.words ? source_map_instruction(map, (uint32_t)(called.words - map->module.words))
                     : NULL;
    return start && map->functions.items[start->function].is_wrapped;
}

// A stop in the compiler's own caller of an entry point would step over the whole shader.
static void hide_wrapper(struct mapping *mapping)
{
    struct source_map *map = mapping->map;
    size_t call = 0;
    while (call < map->instructions.count && !calls_wrapped(mapping, call))
        call++;
    for (size_t i = 0; call < map->instructions.count && i < map->instructions.count; i++)
        if (map->instructions.items[i].function == map->instructions.items[call].function)
            map->instructions.items[i].statement = 0;
}

static void name_entry_points(struct source_map *map)
{
    for (struct spirv_instruction each = {0}; spirv_next(&map->module, &each);) {
        if (each.opcode != SpvOpEntryPoint)
            continue;
        struct spirv_instruction start = spirv_definition(&map->module, spirv_word(each, 2));
        const struct source_instruction *found =
            start.words ? source_map_instruction(map, (uint32_t)(start.words - map->module.words))
                        : NULL;
        struct source_function *entry = found ? &map->functions.items[found->function] : NULL;
        if (entry && *entry->name == '%')
            name_function(map, entry, mapping_text(each, 3));
    }
}

static void keep_lines(struct mapping *mapping, uint32_t index)
{
    struct source_file *file = &mapping->map->files.items[index];
    struct source_line *lines =
        arena_allocate(&mapping->map->arena, (file->line_count + 1) * sizeof(*lines));
    for (uint32_t number = 1; number <= file->line_count; number++) {
        const struct outline_line *line =
            mapping_line(mapping, (struct source_place){index, number});
        lines[number] = (struct source_line){line->statement ?: number, line->function_first,
                                             line->function_last};
    }
    file->lines = lines;
}

static bool is_translated(const struct spirv *module)
{
    for (struct spirv_instruction each = {0}; spirv_next(module, &each);)
        if (each.opcode == SpvOpSource)
            return spirv_word(each, 1) == SpvSourceLanguageUnknown &&
                   spirv_word(each, 2) == TRANSLATION_MARK;
    return false;
}

static bool fill(struct mapping *mapping, bool wants_listing, struct error *error)
{
    mapping->map->has_registers = is_translated(mapping->module);
    mapping->map->origin = mapping->map->has_registers ? SOURCE_DISASSEMBLY : SOURCE_TEXT;
    if (!wants_listing || mapping->map->has_registers)
        files_read(mapping);
    find_instructions(mapping);
    if ((wants_listing || !has_lines(mapping)) && !listing_use(mapping, error))
        return false;
    read_outlines(mapping);
    for (uint32_t i = 0; i < mapping->files.count; i++)
        keep_lines(mapping, i);
    if (mapping->map->origin == SOURCE_TEXT)
        choices_place(mapping);
    find_function_lines(mapping);
    for (size_t i = 0; i < mapping->map->instructions.count; i++)
        find_statement(mapping, i);
    if (mapping->map->origin == SOURCE_TEXT)
        hide_wrapper(mapping);
    name_entry_points(mapping->map);
    stops_find(mapping);
    variables_find(mapping);
    return true;
}

static void release(struct mapping *mapping)
{
    VECTOR_EACH(file, &mapping->files) {
        free(file->outline.lines);
        VECTOR_RELEASE(&file->outline.declarations);
        VECTOR_RELEASE(&file->outline.structures);
    }
    VECTOR_RELEASE(&mapping->files);
    VECTOR_RELEASE(&mapping->renumberings);
    map_release(&mapping->file_of);
    map_release(&mapping->listed_names);
    free(mapping->dominated_end);
}

struct source_map *source_map_create(const uint32_t *words, size_t count, bool wants_listing,
                                     struct error *error)
{
    if (!spirv_check_limits(words, count, error))
        return NULL;
    struct source_map *map = memory_allocate(sizeof(*map));
    struct mapping mapping = {.map = map, .module = &map->module};
    bool worked = spirv_init(&map->module, words, count)
                      ? fill(&mapping, wants_listing, error)
                      : FAIL(error, ERROR_BAD_SHADER, "The shader's SPIR-V is malformed.");
    release(&mapping);
    if (!worked)
        source_map_destroy(map);
    return worked ? map : NULL;
}

struct source_map *source_map_of_texts(const uint32_t *words, size_t count)
{
    struct source_map *map = memory_allocate(sizeof(*map));
    struct mapping mapping = {.map = map, .module = &map->module};
    if (spirv_init(&map->module, words, count))
        files_read(&mapping);
    release(&mapping);
    return map;
}

void source_map_destroy(struct source_map *map)
{
    if (!map)
        return;
    spirv_release(&map->module);
    VECTOR_RELEASE(&map->files);
    VECTOR_RELEASE(&map->instructions);
    VECTOR_RELEASE(&map->functions);
    VECTOR_RELEASE(&map->variables);
    map_release(&map->last_named);
    map_release(&map->structures);
    arena_release(&map->arena);
    free(map);
}

static int compare_word(const void *word, const void *instruction)
{
    uint32_t a = *(const uint32_t *)word,
             b = ((const struct source_instruction *)instruction)->word;
    return (a > b) - (a < b);
}

const struct source_instruction *source_map_instruction(const struct source_map *map, uint32_t word)
{
    return !map->instructions.count
               ? NULL
               : bsearch(&word, map->instructions.items, map->instructions.count,
                         sizeof(*map->instructions.items), compare_word);
}

struct source_place source_map_place(const struct source_map *map, uint32_t word)
{
    const struct source_instruction *instruction = source_map_instruction(map, word);
    return instruction ? instruction->place : (struct source_place){0};
}

const char *source_map_line(const struct source_map *map, struct source_place place, size_t *size)
{
    *size = 0;
    if (place.file >= map->files.count || !place.line ||
        place.line > map->files.items[place.file].line_count)
        return "";
    const struct source_file *file = &map->files.items[place.file];
    const char *text = file->text + file->starts[place.line - 1];
    *size = file->starts[place.line] - file->starts[place.line - 1];
    while (*size && (text[*size - 1] == '\n' || text[*size - 1] == '\r'))
        --*size;
    return text;
}
