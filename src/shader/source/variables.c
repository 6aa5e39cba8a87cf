// Names and scopes. A local's scope comes from the source's text, or failing that from the module's
// NonSemantic scopes, or failing those it runs from the variable's first use.
#include <stdio.h>
#include <string.h>

#include "base/hash.h"
#include "shader/source/compile.h"
#include "shader/source/mapping.h"

enum {
    SCOPE_DEPTH_LIMIT = 64
};

struct search {
    struct mapping *mapping;
    // By id, each an instruction of the map's.
    struct map first_use, declaration, scope_end;
    struct map global_names; // by id, from DebugGlobalVariable
};

static void note_uses(struct search *search, size_t index)
{
    struct spirv_instruction each = mapping_instruction(search->mapping, index);
    uint32_t first = 3, end = 4;
    if (each.opcode == SpvOpStore || each.opcode == SpvOpCopyMemory)
        first = 1, end = 3;
    else if (each.opcode == SpvOpFunctionCall || each.opcode == SpvOpExtInst)
        first = each.opcode == SpvOpExtInst ? 5 : 4, end = each.count;
    else if (each.opcode != SpvOpLoad && each.opcode != SpvOpAccessChain &&
             each.opcode != SpvOpInBoundsAccessChain)
        return;
    for (uint32_t i = first; i < end; i++)
        if (spirv_definition(search->mapping->module, spirv_word(each, i)).opcode ==
                SpvOpVariable &&
            !map_get(&search->first_use, each.words[i]))
            map_set(&search->first_use, each.words[i],
                    &search->mapping->map->instructions.items[index]);
}

static void gather(struct search *search)
{
    const struct mapping *mapping = search->mapping;
    uint32_t scope = 0;
    for (size_t i = 0; i < mapping->map->instructions.count; i++) {
        struct source_instruction *instruction = &mapping->map->instructions.items[i];
        struct spirv_instruction each = mapping_instruction(mapping, i);
        int kind = mapping_debug_kind(mapping, each);
        if (kind == DEBUG_INFO(Declare))
            map_set(&search->declaration, spirv_word(each, 6), instruction);
        else if (kind == DEBUG_INFO(Scope) || each.opcode == SpvOpFunction)
            scope = kind < 0 ? 0 : spirv_word(each, 5);
        else if (kind < 0)
            note_uses(search, i);
        for (uint32_t depth = 0, id = scope; id && depth < SCOPE_DEPTH_LIMIT; depth++) {
            struct spirv_instruction block = spirv_definition(mapping->module, id);
            map_set(&search->scope_end, id, instruction);
            id = mapping_debug_kind(mapping, block) == DEBUG_INFO(LexicalBlock)
                     ? spirv_word(block, 8)
                     : 0;
        }
    }
}

static bool is_listing(const struct search *search)
{
    return search->mapping->map->origin == SOURCE_LISTING;
}

// That of the DebugLocalVariable which a DebugDeclare or a DebugValue tells of.
static struct spirv_instruction debug_variable(const struct search *search,
                                               const struct source_instruction *teller)
{
    const struct mapping *mapping = search->mapping;
    size_t index = (size_t)(teller - mapping->map->instructions.items);
    return spirv_definition(mapping->module, spirv_word(mapping_instruction(mapping, index), 5));
}

static void end_with_scope(const struct search *search, const struct source_instruction *teller,
                           struct source_variable *variable)
{
    const struct source_instruction *last =
        map_get(&search->scope_end, spirv_word(debug_variable(search, teller), 10));
    if (last)
        variable->end_word = MINIMUM(variable->end_word, last->word + 1);
}

static bool take_scope_from_text(struct search *search, struct source_variable *variable,
                                 struct source_place use)
{
    struct outline_declaration *declaration =
        use.line ? outline_find(&search->mapping->files.items[use.file].outline, variable->name,
                                use.line)
                 : NULL;
    if (!declaration)
        return false;
    declaration->is_claimed = !variable->is_passing;
    variable->file = use.file;
    variable->first_line = declaration->first_line;
    variable->last_line = declaration->last_line;
    return true;
}

// False if it is the compiler's own, or is never used.
static bool take_scope(struct search *search, struct source_variable *variable)
{
    static const char temporaries[] = "param arg indexable coordTemp flattenTemp";
    const struct source_instruction *declaration = map_get(&search->declaration, variable->id);
    const struct source_instruction *use = map_get(&search->first_use, variable->id) ?: declaration;
    if (!use)
        return false;
    variable->first_word = use->word + 1;
    if (take_scope_from_text(search, variable, use->place))
        return true;
    if (declaration)
        end_with_scope(search, declaration, variable);
    struct token name = {TOKEN_NAME, variable->name, (int)strlen(variable->name), 0};
    return declaration || !token_is_among(&name, temporaries);
}

static void take_passing_scope(struct search *search, const struct source_instruction *teller,
                               struct source_variable *variable)
{
    struct mapping *mapping = search->mapping;
    struct spirv_instruction told = debug_variable(search, teller);
    uint32_t line = spirv_word(spirv_definition(mapping->module, spirv_word(told, 8)), 3);
    variable->is_passing = true;
    end_with_scope(search, teller, variable);
    take_scope_from_text(search, variable, files_find(mapping, spirv_word(told, 7), line));
}

static void add_local(struct search *search, const struct source_instruction *at)
{
    struct mapping *mapping = search->mapping;
    size_t index = (size_t)(at - mapping->map->instructions.items);
    struct spirv_instruction each = mapping_instruction(mapping, index);
    bool is_told = mapping_debug_kind(mapping, each) == DEBUG_INFO(Value);
    uint32_t id = spirv_word(each, is_told ? 6 : 2);
    // A DebugValue with more operands tells of only a part of its variable.
    if (is_told ? !id || each.count > 8 || is_listing(search)
                : spirv_definition(mapping->module, id).words != each.words ||
                      each.opcode == SpvOpFunction)
        return;
    const struct source_instruction *teller = is_told ? at : map_get(&search->declaration, id);
    // A register is there throughout, and goes by its own name.
    bool is_register = mapping->map->has_registers &&
                       *spirv_name(mapping->module, id, SPIRV_WHOLE) && each.opcode != SpvOpLabel;
    struct source_variable variable = {
        .name = is_listing(search) && !is_register ? map_get(&mapping->listed_names, id)
                : teller ? mapping_string(mapping, spirv_word(debug_variable(search, teller), 5))
                         : spirv_name(mapping->module, id, SPIRV_WHOLE),
        .kind = each.opcode == SpvOpFunctionParameter ? SOURCE_PARAMETER : SOURCE_LOCAL,
        .id = id,
        .is_intermediate = is_listing(search) && each.opcode != SpvOpVariable &&
                           each.opcode != SpvOpFunctionParameter,
        .function = at->function,
        .first_word = at->word + 1,
        .end_word = mapping->dominated_end[index],
    };
    if (is_told)
        take_passing_scope(search, at, &variable);
    if (variable.name && *variable.name &&
        (is_listing(search) || is_register || each.opcode != SpvOpVariable ||
         take_scope(search, &variable)))
        VECTOR_PUSH(&mapping->map->variables, variable);
}

static bool has_named_members(const struct spirv *module, struct spirv_instruction variable)
{
    uint32_t type = spirv_word(spirv_definition(module, spirv_word(variable, 1)), 3);
    return *spirv_name(module, type, 0) ||
           spirv_is_decorated(module, type, 0, SpvDecorationBuiltIn);
}

static const char *name_of_global(struct search *search, struct spirv_instruction each)
{
    const struct mapping *mapping = search->mapping;
    uint32_t id = spirv_word(each, 2);
    const char *name = spirv_name(mapping->module, id, SPIRV_WHOLE);
    if (!*name)
        name = map_get(&search->global_names, id) ?: "";
    if (!strcmp(name, SOURCE_FETCHED_PREFIX "gl_FragData"))
        return "gl_LastFragData";
    if (*name || each.opcode != SpvOpVariable)
        return *name ? name : NULL;
    if (has_named_members(mapping->module, each))
        return "";
    char number[16];
    int size = snprintf(number, sizeof(number), "%%%u", id);
    name = map_get(&mapping->listed_names, id);
    return !name ? arena_copy(&mapping->map->arena, number, (size_t)size)
                 : name + !strncmp(name, "%gl_", strlen("%gl_"));
}

static void add_globals(struct search *search)
{
    const struct mapping *mapping = search->mapping;
    for (struct spirv_instruction each = {0}; spirv_next(mapping->module, &each);)
        if (mapping_debug_kind(mapping, each) == DEBUG_INFO(GlobalVariable))
            map_set(&search->global_names, spirv_word(each, 12),
                    (void *)mapping_string(mapping, spirv_word(each, 5)));
    for (struct spirv_instruction each = {0};
         spirv_next(mapping->module, &each) && each.opcode != SpvOpFunction;) {
        bool is_constant = each.opcode >= SpvOpConstantTrue && each.opcode <= SpvOpSpecConstantOp;
        const char *name =
            is_constant || each.opcode == SpvOpVariable ? name_of_global(search, each) : NULL;
        if (name)
            VECTOR_PUSH(&mapping->map->variables,
                        (struct source_variable){name, SOURCE_GLOBAL, spirv_word(each, 2),
                                                 .function = SOURCE_ANY_FUNCTION, .first_word = 1,
                                                 .end_word = UINT32_MAX});
    }
}

// A global one has no first word, and so gives way to a specialisation constant of its name.
static void add_constants(struct mapping *mapping, uint32_t file)
{
    VECTOR_EACH(each, &mapping->files.items[file].outline.declarations)
        if (each->expression && !each->is_claimed)
            VECTOR_PUSH(&mapping->map->variables,
                        (struct source_variable){
                            each->name, each->last_line ? SOURCE_LOCAL : SOURCE_GLOBAL,
                            .expression = each->expression, .type = each->type,
                            .is_macro = each->is_macro, .function = SOURCE_ANY_FUNCTION,
                            .first_word = each->last_line ? UINT32_MAX - 1 : 0,
                            .end_word = UINT32_MAX, .file = file,
                            .first_line = each->last_line ? each->first_line : 0,
                            .last_line = each->last_line});
}

// One with no members stands for several of a name.
static void add_structures(struct mapping *mapping, uint32_t file)
{
    struct source_map *map = mapping->map;
    VECTOR_EACH(each, &mapping->files.items[file].outline.structures) {
        uint64_t key = hash_bytes(each->name, strlen(each->name));
        struct source_structure *kept = arena_copy(&map->arena, each, sizeof(*each));
        kept->count = map_get(&map->structures, key) ? 0 : kept->count;
        map_set(&map->structures, key, kept);
    }
}

static int compare(const void *first, const void *second)
{
    const struct source_variable *a = first, *b = second;
    const uint32_t keys[][2] = {{a->kind, b->kind},
                                {b->is_macro, a->is_macro},
                                {a->first_line, b->first_line},
                                {a->first_word, b->first_word},
                                {a->id, b->id}};
    ARRAY_EACH(key, keys)
        if ((*key)[0] != (*key)[1])
            return (*key)[0] < (*key)[1] ? -1 : 1;
    return 0;
}

void variables_find(struct mapping *mapping)
{
    struct source_map *map = mapping->map;
    struct search search = {.mapping = mapping};
    gather(&search);
    add_globals(&search);
    VECTOR_EACH(instruction, &map->instructions)
        add_local(&search, instruction);
    for (uint32_t i = 0; i < mapping->files.count; i++) {
        add_constants(mapping, i);
        add_structures(mapping, i);
    }
    if (map->variables.count)
        qsort(map->variables.items, map->variables.count, sizeof(*map->variables.items), compare);
    VECTOR_EACH(variable, &map->variables) {
        const char *name = variable->name + (*variable->name == '%');
        variable->namesake = source_map_named(map, name, strlen(name));
        map_set(&map->last_named, hash_bytes(name, strlen(name)), variable);
    }
    map_release(&search.first_use);
    map_release(&search.declaration);
    map_release(&search.scope_end);
    map_release(&search.global_names);
}

const struct source_variable *source_map_named(const struct source_map *map, const char *name,
                                               size_t size)
{
    return map_get(&map->last_named, hash_bytes(name, size));
}

const struct source_structure *source_map_structure(const struct source_map *map, const char *name)
{
    const struct source_structure *found =
        map_get(&map->structures, hash_bytes(name, strlen(name)));
    return found && found->count ? found : NULL;
}

bool source_map_is_visible(const struct source_variable *variable,
                           const struct source_instruction *from)
{
    if (variable->function != SOURCE_ANY_FUNCTION && variable->function != from->function)
        return false;
    bool is_live = from->word >= variable->first_word && from->word < variable->end_word;
    if (!variable->first_line || (variable->is_passing && !is_live))
        return is_live;
    uint32_t line = from->statement ?: from->place.line;
    return from->place.file == variable->file && line <= variable->last_line &&
           (line > variable->first_line ||
            (line == variable->first_line && from->word >= variable->first_word));
}
