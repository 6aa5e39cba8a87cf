// Takes a shader through the preprocessor as its driver did, but keeps its lines where they are.
#include <string.h>

#include "shader/source/compiler/compiler.h"
#include "shader/source/compiler/unit.h"

enum {
    HEAD_LINES = 2 // that are put before the text
};

struct expansion {
    struct unit *unit;
    struct writer writer;
    long line_shift; // what #line has added to __LINE__
    int file;
};

// A continuation may split a token, and glslang takes none before GLSL 4.20.
static void join_lines(const char *text, struct bytes *out)
{
    size_t owed = 0;
    for (const char *at = strncmp(text, "\ufeff", 3) ? text : text + 3; *at;) {
        int ending = tokens_line_ending(at);
        if (ending) {
            memset(bytes_extend(out, owed + 1), '\n', owed + 1);
            owed = 0;
            at += ending;
        } else if (*at == '\\' && tokens_line_ending(at + 1)) {
            owed++;
            at += 1 + tokens_line_ending(at + 1);
        } else {
            bytes_append(out, at++, 1);
        }
    }
    bytes_print(out, "\n");
}

static bool names_extension(const struct token *token)
{
    if (token->kind != TOKEN_NAME || !token_starts_with(token, "GL_"))
        return false;
    // GL_ES, GL_FRAGMENT_PRECISION_HIGH and GL_core_profile do not.
    int vendor = 3 + (int)strspn(token->text + 3, "ABCDEFGHIJKLMNOPQRSTUVWXYZ3");
    return vendor > 3 && token->text[vendor] == '_' &&
           !token_is(token, "GL_FRAGMENT_PRECISION_HIGH");
}

static void put_token(struct expansion *expansion, const struct token *token)
{
    const char *extensions = expansion->unit->request->extensions;
    struct bytes *out = expansion->writer.out;
    if (token_is(token, "__LINE__"))
        bytes_print(out, "(__LINE__ + %ld)", expansion->line_shift - HEAD_LINES);
    else if (token_is(token, "__FILE__"))
        bytes_print(out, "%d", expansion->file);
    else if (token_is(token, "__VERSION__"))
        bytes_print(out, "%d", expansion->unit->version);
    else if (extensions && names_extension(token))
        bytes_print(out, "drawscope_%s%.*s", token_is_among(token, extensions) ? "has" : "lacks_",
                    token_is_among(token, extensions) ? 0 : token->size, token->text);
    else
        bytes_print(out, "%.*s", token->size, token->text);
}

static void read_version(struct unit *unit, const struct token *words)
{
    if (words->kind != TOKEN_NUMBER)
        return;
    unit->version = (int)strtol(words->text, NULL, 10);
    unit->is_es = unit->version == 100 || token_is(words + 1, "es");
    unit->is_compatible = token_is(words + 1, "compatibility");
}

// It numbers the next line. Before GLSL 3.30 that was to be its own, but Mesa never took it so.
static void read_line(struct expansion *expansion, const struct token *number, uint32_t line)
{
    if (number->kind != TOKEN_NUMBER)
        return;
    expansion->line_shift = (int)strtol(number->text, NULL, 0) - (long)line - 1;
    if (number[1].kind == TOKEN_NUMBER)
        expansion->file = (int)strtol(number[1].text, NULL, 0);
}

static void put_directive(struct expansion *expansion, const struct token *directive)
{
    char *text = memory_copy(directive->text, (size_t)directive->size);
    token_list list = {0};
    tokens_read(text, &list);
    const struct token *words = list.items;
    struct bytes *out = expansion->writer.out;
    if (token_is(words, "version")) {
        read_version(expansion->unit, words + 1);
    } else if (token_is(words, "line")) {
        read_line(expansion, words + 1, directive->line);
    } else if (token_is(words, "include")) {
        // glslang would read it from this machine's files.
        bytes_print(out, "#error what is included here is no named string of the capture");
    } else if (token_is(words, "extension")) {
        if (list.count > 4 && !token_is(words + 1, "all") && !token_is(words + 3, "disable"))
            bytes_print(out, "#extension %.*s : enable", words[1].size, words[1].text);
    } else if (words->kind == TOKEN_NAME && !token_is(words, "pragma")) {
        bytes_print(out, "#");
        for (const struct token *word = words; word->kind != TOKEN_END; word++) {
            put_token(expansion, word);
            // A space before a macro's bracket has a meaning.
            bytes_print(out, "%s", word->text + word->size < word[1].text ? " " : "");
        }
    }
    VECTOR_RELEASE(&list);
    free(text);
}

static void rewrite(struct unit *unit, const char *text, struct bytes *out)
{
    struct expansion expansion = {.unit = unit, .writer.out = out};
    token_list tokens = {0};
    tokens_read(text, &tokens);
    VECTOR_EACH(token, &tokens) {
        writer_move_to(&expansion.writer, token->line);
        if (token->kind == TOKEN_DIRECTIVE)
            put_directive(&expansion, token);
        else
            put_token(&expansion, token);
        bytes_print(out, " ");
        unit->line_count = token->line;
    }
    VECTOR_RELEASE(&tokens);
}

bool unit_expand(struct unit *unit)
{
    struct bytes joined = {0}, body = {0}, whole = {0}, result = {0};
    unit->is_es = unit->request->is_es;
    unit->version = unit->is_es ? 100 : 110;
    join_lines(unit->text, &joined);
    rewrite(unit, (const char *)joined.data, &body);
    // Drivers offer these stages by extension to earlier versions than glslang does.
    SpvExecutionModel stage = unit->request->stage;
    if (!unit->is_es && stage == SpvExecutionModelGLCompute)
        unit->version = MAXIMUM(unit->version, 430);
    else if (!unit->is_es && stage != SpvExecutionModelVertex && stage != SpvExecutionModelFragment)
        unit->version = MAXIMUM(unit->version, 150);
    bytes_print(&whole, "#version %d%s\n#define drawscope_has 1\n%s\n", unit->version,
                unit_profile(unit), body.data);
    unit->base = HEAD_LINES;
    bool worked = compiler_preprocess(stage, (const char *)whole.data, &result);
    const char *text = (const char *)result.data;
    for (int i = 0; worked && i < HEAD_LINES; i++)
        text += strcspn(text, "\n") + !!strchr(text, '\n');
    bytes_print(&unit->expanded, "%s", text);
    bytes_release(&joined);
    bytes_release(&body);
    bytes_release(&whole);
    bytes_release(&result);
    return worked;
}
