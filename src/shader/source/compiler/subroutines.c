// glslang has no subroutines. A subroutine uniform becomes a number, and a call through it becomes
// a call of a function that compares that number with each subroutine's index.
#include <string.h>

#include "shader/source/compiler/unit.h"

struct subroutine_type {
    const struct token *result, *name, *end; // `end` is the bracket after its parameters
};

struct subroutine {
    const struct token *name, *type; // one for each of a function's types
};

struct lowering {
    const struct source_request *request;
    struct writer writer;
    VECTOR(struct subroutine_type) types;
    VECTOR(struct subroutine) functions, uniforms;
};

static const char qualifiers[] = "const in out inout highp mediump lowp precise coherent volatile "
                                 "restrict readonly writeonly";

static const struct token *after_brackets(const struct token *token, const char *opening)
{
    while (token_is(token, opening)) {
        token = token_closing(token);
        token += token->kind != TOKEN_END;
    }
    return token;
}

static const struct token *after_type(const struct token *token)
{
    while (token_is_among(token, qualifiers))
        token++;
    return after_brackets(token + (token->kind != TOKEN_END), "[");
}

static void put_range(struct bytes *out, const struct token *first, const struct token *end)
{
    for (; first < end; first++)
        bytes_print(out, "%.*s ", first->size, first->text);
}

// Returns how many parameters the type has.
static int put_chooser_head(struct bytes *out, const struct subroutine_type *type)
{
    put_range(out, type->result, type->name);
    bytes_print(out, "drawscope_call_%.*s(uint drawscope_index", type->name->size,
                type->name->text);
    int count = 0;
    for (const struct token *at = type->name + 2; at < type->end && !token_is(at, "void"); at++) {
        const struct token *name = after_type(at), *sizes = name + (name->kind == TOKEN_NAME);
        bytes_print(out, ", ");
        put_range(out, at, name);
        bytes_print(out, "drawscope_%d", count++);
        at = after_brackets(sizes, "[");
        put_range(out, sizes, at);
    }
    bytes_print(out, ")");
    return count;
}

static void put_chooser(const struct lowering *lowering, const struct subroutine_type *type)
{
    struct bytes *out = lowering->writer.out;
    int count = put_chooser_head(out, type);
    bool returns = !token_is(type->result, "void");
    bytes_print(out, " {");
    VECTOR_EACH(function, &lowering->functions) {
        if (!token_equals(function->type, type->name))
            continue;
        const struct source_constant *index = unit_constant(lowering->request, function->name);
        if (!index) {
            // glslang's complaint about this name tells the cause.
            bytes_print(out, " no_index_for_subroutine_%.*s;", function->name->size,
                        function->name->text);
            break;
        }
        bytes_print(out, " if (drawscope_index == %uu) { %s%.*s(", (unsigned)index->value,
                    returns ? "return " : "", function->name->size, function->name->text);
        for (int i = 0; i < count; i++)
            bytes_print(out, "%sdrawscope_%d", i ? ", " : "", i);
        bytes_print(out, "); }");
    }
    bytes_print(out, " } ");
}

// Each of these takes what follows the word `subroutine`, and returns the first token that it left.
static const struct token *lower_function(struct lowering *lowering, const struct token *opening)
{
    const struct token *result = after_brackets(opening, "(");
    for (const struct token *type = opening; type < result; type++)
        if (type->kind == TOKEN_NAME)
            VECTOR_PUSH(&lowering->functions, (struct subroutine){after_type(result), type});
    return result;
}

static const struct token *lower_uniform(struct lowering *lowering, const struct token *uniform)
{
    const struct token *type = uniform + 1, *name = after_type(type);
    for (; name->kind == TOKEN_NAME; name++) {
        VECTOR_PUSH(&lowering->uniforms, (struct subroutine){name, type});
        if (!token_is(name = after_brackets(name + 1, "["), ","))
            break;
    }
    bytes_print(lowering->writer.out, "uniform uint ");
    return type + (type->kind != TOKEN_END);
}

static const struct token *lower_type(struct lowering *lowering, const struct token *result)
{
    const struct token *name = after_type(result);
    if (name->kind != TOKEN_NAME || !token_is(name + 1, "("))
        return result;
    struct subroutine_type type = {result, name, token_closing(name + 1)};
    VECTOR_PUSH(&lowering->types, type);
    put_chooser_head(lowering->writer.out, &type);
    return type.end + (type.end->kind != TOKEN_END);
}

// NULL if no call through a subroutine uniform starts here.
static const struct token *lower_call(struct lowering *lowering, const struct token *name)
{
    VECTOR_EACH(uniform, &lowering->uniforms) {
        if (!token_equals(uniform->name, name))
            continue;
        const struct token *opening = after_brackets(name + 1, "[");
        if (!token_is(opening, "("))
            return NULL;
        struct bytes *out = lowering->writer.out;
        bytes_print(out, "drawscope_call_%.*s(", uniform->type->size, uniform->type->text);
        put_range(out, name, opening);
        bytes_print(out, "%s", token_is(opening + 1, ")") ? "" : ", ");
        return opening + 1;
    }
    return NULL;
}

static const struct token *lower(struct lowering *lowering, const struct token *token)
{
    // Its layout gives only an index or a location, and GL has told us those.
    const struct token *word = token_is(token, "layout") ? after_brackets(token + 1, "(") : token;
    if (token_is(word, "subroutine") && token_is(word + 1, "("))
        return lower_function(lowering, word + 1);
    if (token_is(word, "subroutine") && token_is(word + 1, "uniform"))
        return lower_uniform(lowering, word + 1);
    if (token_is(word, "subroutine") && word[1].kind == TOKEN_NAME)
        return lower_type(lowering, word + 1);
    const struct token *next = lower_call(lowering, token);
    if (!next)
        writer_put(&lowering->writer, token);
    return next ?: token + 1;
}

void subroutines_lower(const struct unit *unit, struct bytes *out)
{
    const char *text = (const char *)unit->expanded.data;
    if (!strstr(text, "subroutine")) {
        bytes_print(out, "%s", text);
        return;
    }
    struct lowering lowering = {.request = unit->request, .writer.out = out};
    token_list tokens = {0};
    tokens_read(text, &tokens);
    for (const struct token *token = tokens.items; token->kind != TOKEN_END;) {
        writer_move_to(&lowering.writer, token->line);
        token = lower(&lowering, token);
    }
    // Past the program's last line, so that a debugger does not stop there.
    writer_move_to(&lowering.writer, unit->line_count + 1);
    VECTOR_EACH(type, &lowering.types)
        put_chooser(&lowering, type);
    VECTOR_RELEASE(&tokens);
    VECTOR_RELEASE(&lowering.types);
    VECTOR_RELEASE(&lowering.functions);
    VECTOR_RELEASE(&lowering.uniforms);
}
