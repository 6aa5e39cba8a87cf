// The texts that a module holds.
#include <string.h>

#include "base/bytes.h"
#include "shader/source/mapping.h"
#include "shader/source/request.h"

enum {
    RENUMBERING_LIMIT = 1024,
    TEXT_LIMIT = 32 << 20, // on the bytes of all files; the rest is left out
};

struct pending_file {
    uint32_t name_id, source_id;
    struct bytes text;
};

void files_add(struct mapping *mapping, const char *name, const char *text)
{
    struct source_map *map = mapping->map;
    VECTOR(uint32_t) starts = {0};
    const char *at = text = arena_copy(&map->arena, text, strlen(text));
    for (; *at; at += tokens_line_ending(at)) {
        VECTOR_PUSH(&starts, (uint32_t)(at - text));
        at += strcspn(at, "\r\n");
    }
    uint32_t count = (uint32_t)starts.count;
    VECTOR_PUSH(&starts, (uint32_t)(at - text));
    VECTOR_PUSH(&map->files, (struct source_file){name, text,
                                                  arena_copy(&map->arena, starts.items,
                                                             starts.count * sizeof(uint32_t)),
                                                  count, NULL});
    VECTOR_PUSH(&mapping->files, (struct mapped_file){.outline.line_count = count});
    VECTOR_RELEASE(&starts);
}

// glslang puts its options before the text, as comments and then a "#line 1".
static const char *without_preamble(const char *text)
{
    static const char start[] = "// OpModuleProcessed", end[] = "\n#line 1\n";
    const char *found = strncmp(text, start, strlen(start)) ? NULL : strstr(text, end);
    return found ? found + strlen(end) : text;
}

static void keep(struct mapping *mapping, struct pending_file *file)
{
    const char *text = file->text.size ? without_preamble((const char *)file->text.data) : "";
    const char *name = mapping_string(mapping, file->name_id);
    void *number = map_get(&mapping->file_of, file->name_id);
    if (!strcmp(name, EXPANDED_FILE_NAME) && mapping->files.count) {
        mapping->files.items[mapping->files.count - 1].expanded =
            arena_copy(&mapping->map->arena, text, strlen(text));
    } else if (*text && !number) {
        number = map_number(mapping->files.count);
        files_add(mapping, *name ? name : "shader", text);
        map_set(&mapping->file_of, file->name_id, number);
    }
    if (number && file->source_id)
        map_set(&mapping->file_of, file->source_id, number);
    bytes_release(&file->text);
    *file = (struct pending_file){0};
}

static void renumber(struct mapping *mapping, uint32_t file, const struct token *directive)
{
    struct arena *arena = &mapping->map->arena;
    char *text = arena_copy(arena, directive->text, (size_t)directive->size), *rest;
    text += strspn(text, " \t");
    if (strncmp(text, "line", strlen("line")) || mapping->renumberings.count >= RENUMBERING_LIMIT)
        return;
    uint32_t number = (uint32_t)strtoul(text + strlen("line"), &rest, 10);
    const struct source_file *whole = &mapping->map->files.items[file];
    if (!mapping->files.items[file].is_renumbered)
        VECTOR_PUSH(&mapping->renumberings, (struct renumbering){whole->name, {file, 1}, 1, 0});
    mapping->files.items[file].is_renumbered = true;
    struct renumbering *before = &mapping->renumberings.items[mapping->renumberings.count - 1];
    before->count = directive->line - before->start.line;
    char *quote = strchr(rest, '"');
    const char *name =
        quote ? arena_copy(arena, quote + 1, strcspn(quote + 1, "\"")) : before->name;
    VECTOR_PUSH(&mapping->renumberings, (struct renumbering){name,
                                                             {file, directive->line + 1},
                                                             number,
                                                             whole->line_count - directive->line});
}

static void find_renumberings(struct mapping *mapping, uint32_t file)
{
    token_list tokens = {0};
    tokens_read(mapping->map->files.items[file].text, &tokens);
    VECTOR_EACH(token, &tokens)
        if (token->kind == TOKEN_DIRECTIVE)
            renumber(mapping, file, token);
    VECTOR_RELEASE(&tokens);
}

void files_read(struct mapping *mapping)
{
    struct pending_file file = {0};
    for (struct spirv_instruction each = {0}; spirv_next(mapping->module, &each);) {
        int kind = mapping_debug_kind(mapping, each);
        const char *text = "";
        if (each.opcode == SpvOpSource || kind == DEBUG_INFO(Source)) {
            keep(mapping, &file);
            file.name_id = spirv_word(each, kind < 0 ? 3 : 5);
            file.source_id = kind < 0 ? 0 : spirv_word(each, 2);
            text = kind < 0 ? mapping_text(each, 4) : mapping_string(mapping, spirv_word(each, 6));
        } else if (each.opcode == SpvOpSourceContinued) {
            text = mapping_text(each, 1);
        } else if (kind == DEBUG_INFO(SourceContinued)) {
            text = mapping_string(mapping, spirv_word(each, 5));
        }
        // One string may be named again and again.
        size_t size = *text && mapping->text_size < TEXT_LIMIT ? strlen(text) : 0;
        mapping->text_size += size;
        if (size)
            bytes_print(&file.text, "%s", text);
    }
    keep(mapping, &file);
    // Our own compiler gives the true lines.
    for (uint32_t i = 0; i < mapping->files.count; i++)
        if (!mapping->files.items[i].expanded)
            find_renumberings(mapping, i);
}

// Several lines may have been given one number. The best has a statement, and is nearest the last.
static uint64_t unlikeliness(const struct mapping *mapping, struct source_place place)
{
    size_t size;
    const char *text = source_map_line(mapping->map, place, &size);
    size = MINIMUM(size, 256);
    bool has_statement = memchr(text, ';', size) || memchr(text, '(', size);
    return (has_statement ? 0 : UINT64_C(1) << 32) +
           (uint64_t)labs((long)place.line - (long)mapping->last_found.line);
}

struct source_place files_find(struct mapping *mapping, uint32_t file_id, uint32_t line)
{
    void *number = map_get(&mapping->file_of, file_id);
    struct source_place best = {number ? (uint32_t)map_number_of(number) : 0, 0};
    if (number && !mapping->files.items[best.file].is_renumbered) {
        best.line = line <= mapping->map->files.items[best.file].line_count ? line : 0;
        return best;
    }
    struct spirv_instruction source = spirv_definition(mapping->module, file_id);
    const char *name =
        number ? mapping->map->files.items[best.file].name
               : mapping_string(mapping,
                                source.opcode == SpvOpExtInst ? spirv_word(source, 5) : file_id);
    VECTOR_EACH(each, &mapping->renumberings) {
        struct source_place place = {each->start.file, each->start.line + (line - each->number)};
        if (line - each->number < each->count && !strncmp(each->name, name, 256) &&
            (!best.line || unlikeliness(mapping, place) < unlikeliness(mapping, best)))
            best = place;
    }
    return mapping->last_found = best;
}
