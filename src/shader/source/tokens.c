#include "shader/source/tokens.h"

#include <string.h>

struct scanner {
    const char *at;
    uint32_t line;
};

static bool is_digit(char character)
{
    return character >= '0' && character <= '9';
}

static bool is_in_name(char character)
{
    return is_digit(character) || character == '_' ||
           ((character | ' ') >= 'a' && (character | ' ') <= 'z');
}

// Passes one character, with a line ending or a line's continuation as one.
static void advance(struct scanner *scanner)
{
    scanner->at += scanner->at[0] == '\\' && tokens_line_ending(scanner->at + 1);
    int ending = tokens_line_ending(scanner->at);
    scanner->line += ending > 0;
    scanner->at += ending ?: 1;
}

static bool skip_comment(struct scanner *scanner)
{
    if (scanner->at[0] != '/' || (scanner->at[1] != '/' && scanner->at[1] != '*'))
        return false;
    bool is_block = scanner->at[1] == '*';
    scanner->at += 2;
    while (*scanner->at &&
           (is_block ? strncmp(scanner->at, "*/", 2) != 0 : !tokens_line_ending(scanner->at)))
        advance(scanner);
    scanner->at += is_block && *scanner->at ? 2 : 0;
    return true;
}

static const char *end_of_number(const char *at)
{
    bool is_hexadecimal = at[0] == '0' && (at[1] | ' ') == 'x';
    for (at++; is_in_name(*at) || *at == '.' ||
               ((*at == '+' || *at == '-') && !is_hexadecimal && (at[-1] | ' ') == 'e');)
        at++;
    return at;
}

static int symbol_size(const char *at)
{
    static const char *const long_ones[] = {
        "<<=", ">>=", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "^^",
        "++",  "--",  "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "##"};
    ARRAY_EACH(symbol, long_ones)
        if (**symbol == *at && !strncmp(at, *symbol, strlen(*symbol)))
            return (int)strlen(*symbol);
    return 1;
}

static enum token_kind scan(struct scanner *scanner, bool starts_line)
{
    if (*scanner->at == '#' && starts_line) {
        while (*scanner->at && !tokens_line_ending(scanner->at))
            if (!skip_comment(scanner))
                advance(scanner);
        return TOKEN_DIRECTIVE;
    }
    if (is_digit(scanner->at[0]) || (scanner->at[0] == '.' && is_digit(scanner->at[1]))) {
        scanner->at = end_of_number(scanner->at);
        return TOKEN_NUMBER;
    }
    if (!is_in_name(*scanner->at)) {
        scanner->at += symbol_size(scanner->at);
        return TOKEN_SYMBOL;
    }
    while (is_in_name(*scanner->at))
        scanner->at++;
    return TOKEN_NAME;
}

void tokens_read(const char *text, token_list *out)
{
    struct scanner scanner = {text, 1};
    for (bool starts_line = true; *scanner.at;) {
        if (strchr(" \t\v\f\r\n", *scanner.at) ||
            (*scanner.at == '\\' && tokens_line_ending(scanner.at + 1))) {
            starts_line |= tokens_line_ending(scanner.at) > 0;
            advance(&scanner);
        } else if (!skip_comment(&scanner)) {
            struct token token = {.text = scanner.at, .line = scanner.line};
            token.kind = scan(&scanner, starts_line);
            token.text += token.kind == TOKEN_DIRECTIVE;
            token.size = (int)(scanner.at - token.text);
            VECTOR_PUSH(out, token);
            starts_line = false;
        }
    }
    VECTOR_PUSH(out, (struct token){TOKEN_END, scanner.at, 0, scanner.line});
}

static bool has_text(const struct token *token, const char *text, size_t size)
{
    return token->kind != TOKEN_DIRECTIVE && (size_t)token->size == size &&
           !memcmp(token->text, text, size);
}

bool token_is(const struct token *token, const char *text)
{
    return has_text(token, text, strlen(text));
}

bool token_is_among(const struct token *token, const char *words)
{
    while (*(words += strspn(words, " "))) {
        size_t size = strcspn(words, " ");
        if (has_text(token, words, size))
            return true;
        words += size;
    }
    return false;
}

bool token_equals(const struct token *first, const struct token *second)
{
    return has_text(first, second->text, (size_t)second->size);
}

bool token_starts_with(const struct token *token, const char *prefix)
{
    return (size_t)token->size >= strlen(prefix) && !memcmp(token->text, prefix, strlen(prefix));
}

const struct token *token_closing(const struct token *opening)
{
    const struct token *token = opening;
    for (int depth = 0; token->kind != TOKEN_END; token++) {
        if (token->kind != TOKEN_SYMBOL)
            continue;
        depth += strchr("([{", *token->text) ? 1 : strchr(")]}", *token->text) ? -1 : 0;
        if (depth <= 0)
            break;
    }
    return token;
}
