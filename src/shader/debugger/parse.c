#include <ctype.h>
#include <errno.h>
#include <string.h>

#include "shader/debugger/expression.h"
#include "shader/source/tokens.h"

enum {
    TOKEN_LIMIT = 1 << 15, // once macros are expanded; a constant array may be long
    HEIGHT_LIMIT = WATCH_LENGTH_LIMIT / 2,
};

struct parser {
    const struct source_map *map;
    struct arena *arena;
    struct error *error;
    token_list tokens;
    const struct token *at;
    unsigned depth;
    size_t work;
};

typedef VECTOR(struct expression *) expression_list;

// From the loosest to the tightest.
static const char *const binary_levels[] = {
    "||", "^^", "&&", "|", "^", "&", "== !=", "< > <= >=", "<< >>", "+ -", "* / %",
};

// A macro gives way to any variable of its name, since it may be in a branch that was not compiled.
static const char *macro_named(const struct parser *parser, const struct token *name)
{
    // Macros come before all others of their name.
    const struct source_variable *last =
        parser->map ? source_map_named(parser->map, name->text, (size_t)name->size) : NULL;
    return last && last->is_macro ? last->expression : NULL;
}

// In "%25.mass", what reads as one number is an id and its member. Gives the id's size, or 0.
static int size_of_id(const struct token *token, const struct token *before)
{
    int digits = (int)strspn(token->text, "0123456789");
    bool has_member = token->kind == TOKEN_NUMBER && digits + 1 < token->size &&
                      token->text[digits] == '.' &&
                      !isdigit((unsigned char)token->text[digits + 1]);
    return has_member && token_is(before, "%") ? digits : 0;
}

static bool expand(struct parser *parser, const char *text, unsigned depth);

static bool add_token(struct parser *parser, struct token token, int id_size, unsigned depth)
{
    VECTOR_PUSH(&parser->tokens, (struct token){token.kind, token.text, id_size ?: token.size, 0});
    return !id_size ||
           expand(parser,
                  arena_copy(parser->arena, token.text + id_size, (size_t)(token.size - id_size)),
                  depth + 1);
}

static bool expand(struct parser *parser, const char *text, unsigned depth)
{
    token_list tokens = {0};
    tokens_read(text, &tokens);
    bool worked = true;
    for (const struct token *token = tokens.items; worked && token->kind != TOKEN_END; token++) {
        bool is_free =
            token->kind == TOKEN_NAME && (token == tokens.items || !token_is(token - 1, "."));
        const char *macro = is_free ? macro_named(parser, token) : NULL;
        if (++parser->work > TOKEN_LIMIT || depth > WATCH_DEPTH_LIMIT)
            worked = FAIL(parser->error, ERROR_USAGE,
                          "Its macros expand to too much: the most is %d tokens, nested %d deep.",
                          TOKEN_LIMIT, WATCH_DEPTH_LIMIT);
        else if (macro)
            worked = expand(parser, macro, depth + 1);
        else
            worked = add_token(parser, *token,
                               token == tokens.items ? 0 : size_of_id(token, token - 1), depth);
    }
    VECTOR_RELEASE(&tokens);
    return worked;
}

static void *refuse(struct parser *parser, const char *wanted)
{
    if (parser->at->kind == TOKEN_END)
        error_set(parser->error, ERROR_USAGE, "It ends where %s should be.", wanted);
    else if (token_is_among(parser->at, "= += -= *= /= %= &= |= ^= <<= >>= ++ --"))
        error_set(parser->error, ERROR_USAGE, "It has %.*s, and a watch cannot change anything.",
                  parser->at->size, parser->at->text);
    else
        error_set(parser->error, ERROR_USAGE, "It has \"%.*s\" where %s should be.",
                  MINIMUM(parser->at->size, 40), parser->at->text, wanted);
    return NULL;
}

static bool take(struct parser *parser, const char *symbol)
{
    bool is_there = token_is(parser->at, symbol);
    parser->at += is_there;
    return is_there;
}

static bool expect(struct parser *parser, const char *symbol)
{
    return take(parser, symbol) || refuse(parser, symbol);
}

static const char *text_of(struct parser *parser, const struct token *token)
{
    return arena_copy(parser->arena, token->text, (size_t)token->size);
}

// NULL if any operand is.
static struct expression *make(struct parser *parser, struct expression node,
                               struct expression *const *operands, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!operands[i])
            return NULL;
        node.height = MAXIMUM(node.height, operands[i]->height + 1);
    }
    if (node.height > HEIGHT_LIMIT) {
        error_set(parser->error, ERROR_USAGE, "It chains more than %d operations.", HEIGHT_LIMIT);
        return NULL;
    }
    node.count = (uint32_t)count;
    node.operands = count ? arena_copy(parser->arena, operands, count * sizeof(void *)) : NULL;
    return arena_copy(parser->arena, &node, sizeof(node));
}

static struct expression *make_number(struct parser *parser, enum module_kind number, uint8_t bits,
                                      long double value)
{
    struct datum datum = datum_make((struct datum_shape){number, bits, 1, 1});
    datum_set(&datum, 0, value);
    struct datum *kept = arena_copy(parser->arena, &datum, sizeof(datum));
    return make(parser, (struct expression){EXPRESSION_NUMBER, .number = kept}, NULL, 0);
}

static struct expression *parse_number(struct parser *parser)
{
    const char *text = text_of(parser, parser->at);
    bool is_real = strncasecmp(text, "0x", 2) && strpbrk(text, ".eEfF");
    char *suffix;
    errno = 0;
    long double value = is_real ? strtod(text, &suffix) : (long double)strtoull(text, &suffix, 0);
    bool is_unsigned = !is_real && (*suffix | ' ') == 'u';
    bool is_wide = !strcasecmp(suffix + is_unsigned, is_real ? "lf" : "l");
    if ((!is_wide && suffix[is_unsigned] && (!is_real || strcasecmp(suffix, "f") != 0)) ||
        (errno && !is_real))
        return refuse(parser, "a number");
    parser->at++;
    return make_number(parser,
                       is_real       ? MODULE_FLOAT
                       : is_unsigned ? MODULE_UNSIGNED
                                     : MODULE_SIGNED,
                       is_wide || (!is_real && value > UINT32_MAX) ? 64 : 32, value);
}

static struct expression *parse_whole(struct parser *parser);
static struct expression *parse_initialiser(struct parser *parser, struct source_type type);

// What makes a value of that type from its parts. It is a list if the type is not known.
static struct expression maker_of(const struct parser *parser, struct source_type type)
{
    struct expression node = {.kind = EXPRESSION_LIST};
    if (!type.name || type.dimensions)
        return node;
    // A Vulkan module's text is not preprocessed, and may spell a type with a macro.
    struct token name = {TOKEN_NAME, type.name, (int)strlen(type.name), 0};
    const char *macro = macro_named(parser, &name);
    if (macro)
        type.name = arena_copy(parser->arena, macro, strcspn(macro, " \t\r\n/"));
    if (datum_shape_named(type.name, strlen(type.name), &node.shape))
        node.kind = EXPRESSION_CONSTRUCTOR;
    else if (parser->map)
        node.structure = source_map_structure(parser->map, type.name);
    return node;
}

// Those of a function or of a constructor of numbers are taken as they come.
static struct source_type operand_type(const struct expression *node, struct source_type whole,
                                       size_t index)
{
    if (whole.dimensions)
        return (struct source_type){whole.name, whole.dimensions - 1};
    return node->structure && index < node->structure->count ? node->structure->members[index].type
                                                             : (struct source_type){0};
}

static struct expression *parse_operands(struct parser *parser, struct expression node,
                                         struct source_type type, const char *closing)
{
    expression_list operands = {0};
    bool worked = true;
    do {
        struct expression *operand =
            parse_initialiser(parser, operand_type(&node, type, operands.count));
        // A matrix's column may be in braces.
        if (operand && operand->kind == EXPRESSION_LIST && node.shape.columns > 1 &&
            node.kind == EXPRESSION_CONSTRUCTOR) {
            operand->kind = EXPRESSION_CONSTRUCTOR;
            operand->shape = node.shape;
            operand->shape.columns = 1;
        }
        VECTOR_PUSH(&operands, operand);
        worked = operand;
    } while (worked && take(parser, ",") && !token_is(parser->at, "}"));
    if (worked && node.structure && operands.count != node.structure->count)
        worked = FAIL(parser->error, ERROR_USAGE, "%.100s has %u members.", node.structure->name,
                      node.structure->count);
    struct expression *made = worked && expect(parser, closing)
                                  ? make(parser, node, operands.items, operands.count)
                                  : NULL;
    VECTOR_RELEASE(&operands);
    return made;
}

// After a type's name.
static struct expression *parse_constructor(struct parser *parser, struct source_type type)
{
    for (; token_is(parser->at, "["); parser->at++) {
        type.dimensions++;
        parser->at = token_closing(parser->at);
        if (parser->at->kind == TOKEN_END)
            return refuse(parser, "]");
    }
    return expect(parser, "(") ? parse_operands(parser, maker_of(parser, type), type, ")") : NULL;
}

// A variable may have the name of a struct.
static bool is_called(const struct token *after_name)
{
    while (token_is(after_name, "[")) {
        after_name = token_closing(after_name);
        after_name += after_name->kind != TOKEN_END;
    }
    return token_is(after_name, "(");
}

static struct expression *parse_name(struct parser *parser)
{
    const struct token *name = parser->at++;
    struct expression node = {EXPRESSION_NAME, .text = text_of(parser, name)};
    if (token_is_among(name, "true false"))
        return make_number(parser, MODULE_BOOLEAN, 32, token_is(name, "true"));
    struct source_type type = {node.text, 0};
    struct expression maker = maker_of(parser, type);
    if (maker.kind == EXPRESSION_CONSTRUCTOR || (maker.structure && is_called(parser->at)))
        return parse_constructor(parser, type);
    if (!take(parser, "("))
        return make(parser, node, NULL, 0);
    node.kind = EXPRESSION_FUNCTION;
    struct expression *call = parse_operands(parser, node, type, ")");
    if (!call || (call->built_in = built_in_find(call->text, call->count)))
        return call;
    error_set(
        parser->error, ERROR_USAGE,
        "A watch has no function %.100s of %u argument%s. It has GLSL's built-in functions of "
        "numbers, and none of the shader's own.",
        call->text, call->count, call->count == 1 ? "" : "s");
    return NULL;
}

static struct expression *parse_primary(struct parser *parser)
{
    const struct token *token = parser->at;
    if (token_is(token, "%") && (token[1].kind == TOKEN_NAME || token[1].kind == TOKEN_NUMBER)) {
        struct bytes name = {0};
        bytes_print(&name, "%%%.*s", token[1].size, token[1].text);
        struct expression node = {EXPRESSION_NAME,
                                  .text = arena_copy(parser->arena, name.data, name.size)};
        bytes_release(&name);
        parser->at += 2;
        return make(parser, node, NULL, 0);
    }
    if (token->kind == TOKEN_NUMBER)
        return parse_number(parser);
    if (token->kind == TOKEN_NAME)
        return parse_name(parser);
    if (take(parser, "{"))
        return parse_operands(parser, (struct expression){.kind = EXPRESSION_LIST},
                              (struct source_type){0}, "}");
    if (!take(parser, "("))
        return refuse(parser, "a value");
    struct expression *inner = parse_whole(parser);
    return inner && expect(parser, ")") ? inner : NULL;
}

static struct expression *parse_member(struct parser *parser, struct expression *whole)
{
    if (parser->at->kind != TOKEN_NAME)
        return refuse(parser, "a member's name");
    struct expression node = {EXPRESSION_MEMBER, .text = text_of(parser, parser->at++)};
    if (!strcmp(node.text, "length") && take(parser, "(")) {
        node.kind = EXPRESSION_LENGTH;
        whole = expect(parser, ")") ? whole : NULL;
    }
    return make(parser, node, &whole, 1);
}

static struct expression *parse_index(struct parser *parser, struct expression *whole)
{
    struct expression *operands[3] = {whole, parse_whole(parser)};
    bool is_stretch = operands[1] && take(parser, ":");
    operands[2] = is_stretch ? parse_whole(parser) : NULL;
    struct expression *made =
        make(parser, (struct expression){.kind = EXPRESSION_INDEX}, operands, is_stretch ? 3 : 2);
    return made && expect(parser, "]") ? made : NULL;
}

static struct expression *parse_unary(struct parser *parser)
{
    const struct token *first = parser->at;
    while (token_is_among(parser->at, "+ - ! ~"))
        parser->at++;
    const struct token *last = parser->at;
    struct expression *value = parse_primary(parser);
    while (value && token_is_among(parser->at, ". ["))
        value =
            token_is(parser->at++, ".") ? parse_member(parser, value) : parse_index(parser, value);
    while (value && last > first)
        value = make(parser, (struct expression){EXPRESSION_UNARY, .text = text_of(parser, --last)},
                     &value, 1);
    return value;
}

static struct expression *parse_binary(struct parser *parser, size_t level)
{
    if (level == ARRAY_COUNT(binary_levels))
        return parse_unary(parser);
    struct expression *left = parse_binary(parser, level + 1);
    while (left && token_is_among(parser->at, binary_levels[level])) {
        struct expression node = {EXPRESSION_BINARY, .text = text_of(parser, parser->at++)};
        left =
            make(parser, node, (struct expression *[]){left, parse_binary(parser, level + 1)}, 2);
    }
    return left;
}

static bool descend(struct parser *parser)
{
    return parser->depth++ <= WATCH_DEPTH_LIMIT ||
           FAIL(parser->error, ERROR_USAGE, "It is nested more than %d deep.", WATCH_DEPTH_LIMIT);
}

static struct expression *parse_whole(struct parser *parser)
{
    if (!descend(parser))
        return NULL;
    struct expression *parts[3] = {parse_binary(parser, 0)}, *whole = parts[0];
    if (whole && take(parser, "?")) {
        parts[1] = parse_whole(parser);
        parts[2] = parts[1] && expect(parser, ":") ? parse_whole(parser) : NULL;
        whole = make(parser, (struct expression){.kind = EXPRESSION_CHOICE}, parts, 3);
    }
    parser->depth--;
    return whole;
}

// A constructor makes the conversion that an initialisation would.
static struct expression *parse_initialiser(struct parser *parser, struct source_type type)
{
    struct expression maker = maker_of(parser, type);
    if (!type.name || !take(parser, "{")) {
        struct expression *value = parse_whole(parser);
        return maker.kind == EXPRESSION_CONSTRUCTOR ? make(parser, maker, &value, 1) : value;
    }
    struct expression *list = descend(parser) ? parse_operands(parser, maker, type, "}") : NULL;
    parser->depth--;
    return list;
}

struct expression *expression_parse(const char *text, struct source_type type,
                                    const struct source_map *map, struct arena *arena,
                                    struct error *error)
{
    struct parser parser = {.map = map, .arena = arena, .error = error};
    struct expression *whole = NULL;
    if (expand(&parser, text, 0)) {
        VECTOR_PUSH(&parser.tokens, (struct token){.text = ""});
        parser.at = parser.tokens.items;
        whole = parse_initialiser(&parser, type);
    }
    if (whole && parser.at->kind != TOKEN_END)
        whole = refuse(&parser, "an operator");
    VECTOR_RELEASE(&parser.tokens);
    return whole;
}
