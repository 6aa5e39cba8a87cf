// GLSL's tokens. Any text can be read: a character that is none of GLSL's is a symbol of its own.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/vector.h"

enum token_kind {
    TOKEN_END,
    TOKEN_NAME,
    TOKEN_NUMBER,
    TOKEN_SYMBOL,
    TOKEN_DIRECTIVE, // all that follows a # on its line
};

struct token {
    enum token_kind kind;
    const char *text; // in the text that was read, with no NUL after it
    int size;
    uint32_t line; // from 1
};

typedef VECTOR(struct token) token_list;

// Appends a text's tokens without its comments, and then a TOKEN_END.
void tokens_read(const char *text, token_list *out);
// The size of the line ending at the start of a text, or 0.
static inline int tokens_line_ending(const char *text)
{
    return text[0] == '\r' ? 1 + (text[1] == '\n') : text[0] == '\n';
}

bool token_is(const struct token *token, const char *text);
// `words` has spaces between them.
bool token_is_among(const struct token *token, const char *words);
bool token_equals(const struct token *first, const struct token *second);
bool token_starts_with(const struct token *token, const char *prefix);
// The bracket that closes the one given, or the TOKEN_END.
const struct token *token_closing(const struct token *opening);
