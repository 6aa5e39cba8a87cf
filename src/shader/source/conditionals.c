// The macros that the compiler was given are not known, so no condition is worked out. A branch was
// compiled if any of its lines has code.
#include <string.h>

#include "shader/source/outline.h"

struct branch {
    size_t first, end;    // tokens, from its directive
    size_t codes, braces; // the running counts at its start; later, its own
    bool is_first;
};

struct selection {
    VECTOR(struct branch) open;
    size_t *resume_at; // by token: where to go on from, if a branch that is dropped starts there
    size_t codes, braces;
};

static bool is_directive(const struct token *token, const char *start)
{
    return token->kind == TOKEN_DIRECTIVE &&
           !strncmp(token->text + strspn(token->text, " \t"), start, strlen(start));
}

static void end_branch(struct selection *selection, size_t at)
{
    struct branch *branch = &selection->open.items[selection->open.count - 1];
    branch->end = at;
    branch->codes = selection->codes - branch->codes;
    branch->braces = selection->braces - branch->braces;
}

static void end_conditional(struct selection *selection)
{
    const struct branch *end = selection->open.items + selection->open.count, *first = end - 1;
    bool has_code = first->codes;
    while (!first->is_first)
        has_code |= (--first)->codes > 0;
    // With no code to go by, a choice is made only where the braces need one.
    for (const struct branch *branch = first; branch < end; branch++)
        if (has_code ? !branch->codes : branch > first || (end - first > 1 && !branch->braces))
            selection->resume_at[branch->first] = branch->end;
    selection->open.count = (size_t)(first - selection->open.items);
}

void outline_drop_conditionals(const struct outline *outline, token_list *tokens)
{
    struct selection selection = {.resume_at = memory_allocate(tokens->count * sizeof(size_t))};
    for (size_t i = 0; i < tokens->count; i++) {
        const struct token *token = &tokens->items[i];
        bool opens = is_directive(token, "if");
        bool continues = selection.open.count && is_directive(token, "el");
        bool closes = selection.open.count && is_directive(token, "endif");
        if (continues || closes)
            end_branch(&selection, i);
        if (closes)
            end_conditional(&selection);
        if (opens || continues)
            VECTOR_PUSH(&selection.open,
                        (struct branch){i, 0, selection.codes, selection.braces, opens});
        selection.codes +=
            token->line <= outline->line_count && outline->lines[token->line].has_code;
        selection.braces += (size_t)(token_is(token, "{") - token_is(token, "}"));
    }
    size_t kept = 0;
    for (size_t i = 0; i < tokens->count; i = selection.resume_at[i] ?: i + 1)
        if (tokens->items[i].kind != TOKEN_DIRECTIVE)
            tokens->items[kept++] = tokens->items[i];
    tokens->count = kept;
    VECTOR_RELEASE(&selection.open);
    free(selection.resume_at);
}
