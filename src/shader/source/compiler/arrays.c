// Two uses of arrays that drivers take and glslang does not: a size that calls a built-in function
// which glslang cannot fold, as static assertions do, and the length of an array that its indices
// have sized.
#include "base/hash.h"
#include "base/map.h"
#include "shader/source/compiler/unit.h"

// All that one name is used for, in any scope.
struct usage {
    size_t declarations; // as a plain array, which is no part of an interface
    bool is_used, is_unsized, is_global, is_doubtful;
    long length; // past its greatest index
};

static struct usage *usage_of(struct map *usages, const struct token *name)
{
    uint64_t key = hash_bytes(name->text, (size_t)name->size);
    if (!map_get(usages, key))
        map_set(usages, key, memory_allocate(sizeof(struct usage)));
    return map_get(usages, key);
}

// `TYPE name[`, as the start of a statement.
static bool is_declared(const token_list *tokens, const struct token *name)
{
    return name > tokens->items + 1 && name[-1].kind == TOKEN_NAME && token_is(name + 1, "[") &&
           token_is_among(name - 2, "{ } ;") && !token_is_among(name - 1, "return else do");
}

static bool asks_length(const struct token *name)
{
    return token_is(name + 1, ".") && token_is(name + 2, "length") && token_is(name + 3, "(") &&
           token_is(name + 4, ")");
}

static void note_use(struct usage *usage, const struct token *name)
{
    bool has_index =
        token_is(name + 1, "[") && name[2].kind == TOKEN_NUMBER && token_is(name + 3, "]");
    long index = has_index ? strtol(name[2].text, NULL, 0) : 0;
    usage->is_used = true;
    usage->is_doubtful |= (!has_index && !asks_length(name)) || index >= INT32_MAX ||
                          name[-1].kind == TOKEN_NAME || token_is(name - 1, ".");
    if (has_index && !usage->is_doubtful)
        usage->length = MAXIMUM(usage->length, index + 1);
}

static void find_usages(const token_list *tokens, struct map *usages)
{
    long depth = 0;
    bool is_in_function = false;
    for (const struct token *token = tokens->items + 1; token < tokens->items + tokens->count;
         token++) {
        if (token_is(token, "{") && !depth++)
            is_in_function = token_is(token - 1, ")");
        depth -= token_is(token, "}");
        if (token->kind != TOKEN_NAME)
            continue;
        struct usage *usage = usage_of(usages, token);
        if (is_declared(tokens, token) && (!depth || is_in_function)) {
            usage->declarations++;
            usage->is_unsized |= token_is(token + 2, "]");
            usage->is_global |= !depth;
        } else {
            note_use(usage, token);
        }
    }
}

// Returns the last token that it took.
static const struct token *put_name(const struct unit *unit, const struct usage *usage,
                                    const struct token *name, struct writer *writer)
{
    // Another shader of the stage may use a global.
    bool is_known = usage->declarations && (!usage->is_global || unit->request->shader_count == 1);
    if (is_known && !usage->is_used && !usage->is_unsized) {
        const struct token *closing = token_closing(name + 1);
        if (closing->kind == TOKEN_END)
            return closing - 1;
        writer_put(writer, name);
        for (const struct token *at = name + 2; at < closing && token_is(closing + 1, ";"); at++)
            if (token_is(at, "(")) {
                bytes_print(writer->out, "[1] ");
                return closing;
            }
        for (const struct token *at = name + 1; at <= closing; at++)
            writer_put(writer, at);
        return closing;
    }
    if (is_known && usage->declarations == 1 && usage->is_unsized && !usage->is_doubtful &&
        usage->length && asks_length(name)) {
        bytes_print(writer->out, "%ld ", usage->length);
        return name + 4;
    }
    writer_put(writer, name);
    return name;
}

void arrays_lower(const struct unit *unit, const char *text, struct bytes *out)
{
    struct writer writer = {.out = out};
    struct map usages = {0};
    token_list tokens = {0};
    tokens_read(text, &tokens);
    find_usages(&tokens, &usages);
    bytes_print(out, "%s", "");
    for (const struct token *token = tokens.items; token->kind != TOKEN_END; token++) {
        writer_move_to(&writer, token->line);
        if (token->kind == TOKEN_NAME && token > tokens.items)
            token = put_name(unit, usage_of(&usages, token), token, &writer);
        else
            writer_put(&writer, token);
    }
    MAP_EACH(entry, &usages)
        free(entry->value);
    map_release(&usages);
    VECTOR_RELEASE(&tokens);
}
