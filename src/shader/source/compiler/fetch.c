// glslang has no framebuffer fetch. What the target held becomes an input, named for its output.
#include <string.h>

#include "shader/source/compiler/unit.h"

#define LAST_DATA SOURCE_FETCHED_PREFIX "gl_FragData"

struct fetching {
    struct writer writer;
    struct bytes copies; // statements that start `main`
};

static const struct token *end_of_statement(const struct token *token)
{
    while (token->kind != TOKEN_END && !token_is_among(token, "; {"))
        token++;
    return token;
}

static const struct token *find_among(const struct token *token, const struct token *end,
                                      const char *words)
{
    for (; token < end; token = token_is(token, "(") ? token_closing(token) : token + 1)
        if (token_is_among(token, words))
            return token;
    return NULL;
}

static void put_output(struct fetching *fetching, const struct token *first,
                       const struct token *end)
{
    for (const struct token *token = first; token < end; token++) {
        if (token_is(token, "layout") && token_is(token + 1, "(") &&
            token_is(token + 2, "noncoherent") && token_is(token + 3, ")"))
            token += 3;
        else if ((token_is(token, "noncoherent") && token_is(token + 1, ",")) ||
                 (token_is(token, ",") && token_is(token + 1, "noncoherent") &&
                  token_is(token + 2, ")")))
            token++;
        else if (token_is(token, "inout"))
            writer_put(&fetching->writer, &(struct token){TOKEN_NAME, "out", 3, token->line});
        else
            writer_put(&fetching->writer, token);
    }
}

// `type` follows the word `inout`.
static void put_input(struct fetching *fetching, const struct token *type, const struct token *end)
{
    struct bytes *out = fetching->writer.out;
    bytes_print(out, "; flat in ");
    for (; token_is_among(type, "highp mediump lowp"); type++)
        writer_put(&fetching->writer, type);
    int depth = 0;
    for (const struct token *token = type; token < end; token++) {
        depth += token_is(token, "[") - token_is(token, "]");
        bool is_name = token > type && !depth && token->kind == TOKEN_NAME;
        bytes_print(out, "%s%.*s ", is_name ? SOURCE_FETCHED_PREFIX : "", token->size, token->text);
        if (is_name)
            bytes_print(&fetching->copies, "%.*s = " SOURCE_FETCHED_PREFIX "%.*s; ", token->size,
                        token->text, token->size, token->text);
    }
}

// Returns the token after a declaration or a function.
static const struct token *lower_global(struct fetching *fetching, const struct token *first)
{
    const struct token *end = end_of_statement(first), *inout = find_among(first, end, "inout");
    const struct token *last = token_is(end, "{") ? token_closing(end) : end;
    if (inout) {
        put_output(fetching, first, end);
        put_input(fetching, inout + 1, end);
    }
    // A redeclaration only says how precise or how coherent it is.
    if (inout || (find_among(first, end, "gl_LastFragData") && !find_among(first, end, "=")))
        first = end + (!inout && end->kind != TOKEN_END);
    for (const struct token *token = first; token <= last && token->kind != TOKEN_END; token++) {
        writer_move_to(&fetching->writer, token->line);
        if (token_is(token, "gl_LastFragData"))
            bytes_print(fetching->writer.out, LAST_DATA " ");
        else
            writer_put(&fetching->writer, token);
        if (token == end && token_is(end, "{") && fetching->copies.size &&
            find_among(first, end, "main"))
            bytes_print(fetching->writer.out, "%s", fetching->copies.data);
    }
    return last + (last->kind != TOKEN_END);
}

void fetch_lower(const struct unit *unit, const char *text, struct bytes *out)
{
    if (!strstr(text, "framebuffer_fetch")) {
        bytes_print(out, "%s", text);
        return;
    }
    struct fetching fetching = {.writer.out = out};
    token_list tokens = {0};
    tokens_read(text, &tokens);
    bool is_declared = !strstr(text, "gl_LastFragData");
    for (const struct token *token = tokens.items; token->kind != TOKEN_END;) {
        if (token->kind == TOKEN_DIRECTIVE) {
            writer_put(&fetching.writer, token++);
            continue;
        }
        writer_move_to(&fetching.writer, token->line);
        if (!is_declared)
            bytes_print(out, "varying %s vec4 " LAST_DATA "[gl_MaxDrawBuffers]; ",
                        unit->is_es ? "highp" : "");
        is_declared = true;
        token = lower_global(&fetching, token);
    }
    bytes_print(out, "\n");
    VECTOR_RELEASE(&tokens);
    bytes_release(&fetching.copies);
}
