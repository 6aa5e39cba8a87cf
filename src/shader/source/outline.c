#include "shader/source/outline.h"

#include <string.h>

#include "base/bytes.h"

enum {
    NESTING_LIMIT = 128, // deeper blocks are passed over
    SHADOW_LIMIT = 256,  // on the declarations of one name that are looked through
};

struct parser {
    struct outline *outline;
    struct arena *arena;
    const struct token *at;
    unsigned depth;
};

static struct outline_line *line_of(const struct parser *parser, uint32_t number)
{
    return &parser->outline->lines[number <= parser->outline->line_count ? number : 0];
}

// The token after this one, or after the bracket that it opens. It never passes the end.
static const struct token *after(const struct token *token)
{
    if (token_is_among(token, "( [ {"))
        token = token_closing(token);
    return token + (token->kind != TOKEN_END);
}

static const struct token *find(const struct token *token, const char *ends)
{
    while (token->kind != TOKEN_END && !token_is_among(token, ends))
        token = after(token);
    return token;
}

// Makes one statement of the tokens up to `end`, and goes on from there.
static void take_until(struct parser *parser, const struct token *end)
{
    uint32_t first = parser->at->line, statement = line_of(parser, first)->statement ?: first;
    for (uint32_t line = first + 1; end > parser->at && line <= end[-1].line; line++)
        line_of(parser, line)->statement = statement;
    parser->at = end;
}

static const char *text_of(struct parser *parser, const struct token *first,
                           const struct token *end)
{
    struct bytes text = {0};
    bytes_print(&text, "%s", "");
    for (; first < end; first++)
        bytes_print(&text, "%s%.*s", text.size ? " " : "", first->size, first->text);
    const char *copy = arena_copy(parser->arena, text.data, text.size);
    bytes_release(&text);
    return copy;
}

// Each of these two gives the token after those that it takes.
static const struct token *take_qualifiers(const struct token *token, bool *is_constant)
{
    for (; token_is_among(token, "const static highp mediump lowp precise in out inout"); token++)
        *is_constant |= token_is(token, "const");
    return token;
}

static const struct token *take_dimensions(const struct token *token, struct source_type *type)
{
    for (; token_is(token, "["); token = after(token))
        type->dimensions++;
    return token;
}

static void read_structure(struct parser *parser, const char *name, const struct token *opening)
{
    VECTOR(struct source_member) members = {0};
    const struct token *token = opening + 1, *end = token_closing(opening);
    while (token < end) {
        token = take_qualifiers(token, &(bool){false});
        struct source_type type = {text_of(parser, token, token + 1), 0};
        token = take_dimensions(after(token), &type);
        for (bool has_more = true; has_more && token < end; token = after(token)) {
            struct source_member member = {text_of(parser, token, token + 1), type};
            token = find(take_dimensions(after(token), &member.type), ", ; }");
            VECTOR_PUSH(&members, member);
            has_more = token_is(token, ",");
        }
    }
    if (members.count)
        VECTOR_PUSH(&parser->outline->structures,
                    (struct source_structure){name,
                                              arena_copy(parser->arena, members.items,
                                                         members.count * sizeof(*members.items)),
                                              (uint32_t)members.count});
    VECTOR_RELEASE(&members);
}

// Notes what the tokens up to `end` declare, if they do.
static void read_declaration(struct parser *parser, const struct token *token,
                             const struct token *end)
{
    uint32_t line = line_of(parser, token->line)->statement ?: token->line;
    bool is_constant = false;
    token = take_qualifiers(token, &is_constant);
    bool defines = token_is(token, "struct");
    token += defines;
    if (token->kind != TOKEN_NAME || token_is_among(token, "return precision"))
        return;
    struct source_type type = {text_of(parser, token, token + 1), 0};
    if (token_is(++token, "{") && defines) {
        read_structure(parser, type.name, token);
        token = after(token);
    }
    token = take_dimensions(token, &type);
    while (token < end && token->kind == TOKEN_NAME && token_is_among(token + 1, "; , = [ ) :")) {
        struct outline_declaration declaration = {text_of(parser, token, token + 1),
                                                  .first_line = line, .type = type};
        const struct token *equals =
            find(take_dimensions(token + 1, &declaration.type), "= , ; ) }");
        const struct token *next = find(equals, ", ; ) }");
        if (is_constant && token_is(equals, "="))
            declaration.expression = text_of(parser, equals + 1, next);
        if (parser->depth || declaration.expression)
            VECTOR_PUSH(&parser->outline->declarations, declaration);
        token = after(next);
    }
}

static void close_scope(struct parser *parser, size_t first_declaration)
{
    for (size_t i = first_declaration; i < parser->outline->declarations.count; i++) {
        struct outline_declaration *declaration = &parser->outline->declarations.items[i];
        declaration->last_line = declaration->last_line ?: parser->at[-1].line;
    }
    parser->depth--;
}

static void read_statement(struct parser *parser);

static void read_block(struct parser *parser)
{
    size_t first_declaration = parser->outline->declarations.count;
    parser->depth++;
    for (parser->at++; parser->at->kind != TOKEN_END && !token_is(parser->at, "}");)
        read_statement(parser);
    parser->at = after(parser->at);
    close_scope(parser, first_declaration);
}

static void read_loop(struct parser *parser)
{
    size_t first_declaration = parser->outline->declarations.count;
    const struct token *start = parser->at + 2;
    parser->depth++;
    take_until(parser, after(parser->at + 1));
    read_declaration(parser, start, find(start, "; )"));
    do
        read_statement(parser);
    while (token_is(parser->at, "else"));
    close_scope(parser, first_declaration);
}

static void read_statement(struct parser *parser)
{
    for (;;) {
        if (token_is_among(parser->at, "if switch") && token_is(parser->at + 1, "("))
            take_until(parser, after(parser->at + 1));
        else if (token_is_among(parser->at, "else do ["))
            parser->at = after(parser->at);
        else if (token_is_among(parser->at, "case default"))
            parser->at = after(find(parser->at, ": ;"));
        else
            break;
    }
    const struct token *start = parser->at;
    bool may_nest = parser->depth < NESTING_LIMIT;
    if (token_is(start, "{") && may_nest) {
        read_block(parser);
    } else if (token_is_among(start, "for while") && token_is(start + 1, "(") && may_nest) {
        read_loop(parser);
    } else {
        const struct token *end = find(start, "; }");
        read_declaration(parser, start, end);
        take_until(parser, end + token_is(end, ";"));
    }
}

static void read_function(struct parser *parser, const struct token *body)
{
    uint32_t first = parser->at->line;
    parser->at = body;
    read_block(parser);
    uint32_t last = MINIMUM(parser->at[-1].line, parser->outline->line_count);
    for (uint32_t line = first; line <= last; line++) {
        line_of(parser, line)->function_first = first;
        line_of(parser, line)->function_last = last;
    }
}

static void read_global(struct parser *parser)
{
    const struct token *end = find(parser->at, "; { =");
    // In HLSL a semantic may follow the parameters.
    const struct token *head = end - parser->at > 2 && token_is(end - 2, ":") ? end - 2 : end;
    if (token_is(end, "{") && head > parser->at && token_is(head - 1, ")")) {
        read_function(parser, end);
        return;
    }
    bool is_structure = end - parser->at >= 2 && token_is(end - 2, "struct");
    end = token_is(end, "{") && !is_structure ? end : find(end, ";");
    read_declaration(parser, parser->at, end);
    take_until(parser, after(end));
}

void outline_read(struct outline *outline, const char *text, struct arena *arena)
{
    token_list tokens = {0};
    tokens_read(text, &tokens);
    outline_drop_conditionals(outline, &tokens);
    struct parser parser = {outline, arena, tokens.items, 0};
    VECTOR_EACH(token, &tokens) {
        struct outline_line *line = line_of(&parser, token->line);
        line->has_jump |= token_is_among(token, "break continue");
        line->has_return |= token_is(token, "return");
        line->has_choice |= token_is_among(token, "if switch");
        line->has_shortcut |= token_is_among(token, "? && ||");
    }
    while (parser.at->kind != TOKEN_END)
        read_global(&parser);
    outline->lines[0] = (struct outline_line){0};
    VECTOR_RELEASE(&tokens);
}

void outline_read_macros(struct outline *outline, const char *text, struct arena *arena)
{
    token_list tokens = {0}, words = {0};
    tokens_read(text, &tokens);
    VECTOR_EACH(token, &tokens) {
        if (token->kind != TOKEN_DIRECTIVE)
            continue;
        words.count = 0;
        tokens_read(arena_copy(arena, token->text, (size_t)token->size), &words);
        const struct token *name = words.items + 1;
        if (!token_is(words.items, "define") || name->kind != TOKEN_NAME)
            continue;
        bool has_value = name->text[name->size] != '(' && name[1].kind != TOKEN_END;
        VECTOR_PUSH(&outline->declarations,
                    (struct outline_declaration){arena_copy(arena, name->text, (size_t)name->size),
                                                 has_value ? name[1].text : NULL, token->line,
                                                 .is_macro = true});
    }
    VECTOR_RELEASE(&tokens);
    VECTOR_RELEASE(&words);
}

static int compare(const void *first, const void *second)
{
    const struct outline_declaration *a = first, *b = second;
    return strcmp(a->name, b->name) ?: a->is_macro - b->is_macro ?: (a->first_line > b->first_line) - (a->first_line < b->first_line);
}

void outline_sort(struct outline *outline)
{
    struct outline_declaration *all = outline->declarations.items;
    if (!all)
        return;
    qsort(all, outline->declarations.count, sizeof(*all), compare);
    for (size_t i = 1; i < outline->declarations.count; i++)
        if (all[i].is_macro && all[i - 1].is_macro && !strcmp(all[i].name, all[i - 1].name))
            all[i].expression = all[i - 1].expression = NULL;
}

struct outline_declaration *outline_find(const struct outline *outline, const char *name,
                                         uint32_t line)
{
    const struct outline_declaration wanted = {name, .first_line = line};
    struct outline_declaration *all = outline->declarations.items;
    size_t low = 0, high = outline->declarations.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (compare(&all[middle], &wanted) <= 0)
            low = middle + 1;
        else
            high = middle;
    }
    for (size_t i = low; i-- && low - i <= SHADOW_LIMIT && !strcmp(all[i].name, name);)
        if (line <= all[i].last_line && !all[i].is_claimed)
            return &all[i];
    return NULL;
}
