#include "replay/gl/mesh/assembly.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "replay/gl/overrides.h"

// What feedback mode writes of a point.
struct point {
    float token, window[4], color[4], coordinates[4];
};

struct reading {
    struct replay *replay;
    const struct drawing *drawing;
    struct mesh_builder *builder;
    const struct mesh_selection *selection;
    bool is_whole; // the last run gave every vertex
};

static bool add_field(struct reading *reading, const struct mesh_field *field)
{
    struct replay *replay = reading->replay;
    uint64_t rows = reading->selection->rows;
    reading->is_whole = false;
    if (drawing_is_indirect(reading->drawing))
        return true;
    if (!mesh_builder_has_room(reading->builder, rows, sizeof(struct point)))
        return false;
    struct overrides overrides = {.features = &replay->context->features};
    override_switch(&overrides, GL_RASTERIZER_DISCARD, false);
    for (GLint i = gl_integer(GL_MAX_CLIP_PLANES); i--;)
        override_switch(&overrides, GL_CLIP_PLANE0 + (GLenum)i, false);
    struct point *points = memory_allocate(rows * sizeof(*points));
    GLsizei floats = (GLsizei)(rows * sizeof(*points) / sizeof(float));
    driver.glFeedbackBuffer(floats, GL_4D_COLOR_TEXTURE, &points->token);
    driver.glRenderMode(GL_FEEDBACK);
    bool worked = drawing_issue(replay, reading->drawing, GL_POINTS,
                                mesh_builder_instances(reading->builder, UINT32_MAX), false);
    // It is negative if there were more, as there are after a cut.
    GLint written = driver.glRenderMode(GL_RENDER);
    driver.glFeedbackBuffer(0, GL_2D, NULL);
    overrides_undo(&overrides);
    reading->is_whole = written < 0 || written == floats;
    struct mesh_rows read = {(const uint8_t *)points, sizeof(*points)};
    worked =
        worked && (!reading->is_whole || mesh_builder_add_field(reading->builder, MESH_OUTPUTS,
                                                                field, read, reading->selection));
    free(points);
    return worked;
}

enum {
    RESULT_LIMIT = 32,
    RESULT_SIZE = 48,
};

// A program in which each result is a temporary of ours.
struct rewriting {
    struct bytes options, body;
    char results[RESULT_LIMIT][RESULT_SIZE];
    size_t count;
};

static const char *skip_blanks(const char *text)
{
    for (;;) {
        text += strspn(text, " \t\r\n");
        if (*text != '#')
            return text;
        text += strcspn(text, "\r\n");
    }
}

static size_t word_length(const char *text)
{
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_' || text[length] == '$')
        length++;
    return length;
}

static bool is_word(const char *text, const char *word)
{
    return word_length(text) == strlen(word) && !strncmp(text, word, strlen(word));
}

// Moves past a dot and that word, if they come next.
static bool take(const char **text, const char *word)
{
    const char *dot = skip_blanks(*text), *next = *dot == '.' ? skip_blanks(dot + 1) : dot;
    bool is_there = *dot == '.' && is_word(next, word);
    *text = is_there ? next + strlen(word) : *text;
    return is_there;
}

// Reads what follows the word `result`, and gives its shortest name.
static void read_result(const char **text, char name[RESULT_SIZE])
{
    if (take(text, "color")) {
        bool is_back = !take(text, "front") && take(text, "back");
        bool is_secondary = !take(text, "primary") && take(text, "secondary");
        (void)snprintf(name, RESULT_SIZE, "result.color%s%s", is_back ? ".back" : "",
                       is_secondary ? ".secondary" : "");
    } else if (take(text, "texcoord")) {
        const char *next = skip_blanks(*text), *end = *next == '[' ? strchr(next, ']') : NULL;
        (void)snprintf(name, RESULT_SIZE, "result.texcoord[%lu]",
                       end ? strtoul(next + 1, NULL, 10) : 0);
        *text = end ? end + 1 : *text;
    } else {
        (void)snprintf(name, RESULT_SIZE, "result.%s",
                       take(text, "fogcoord")    ? "fogcoord"
                       : take(text, "pointsize") ? "pointsize"
                       : take(text, "position")  ? "position"
                                                 : "");
    }
}

static size_t number_of(struct rewriting *rewriting, const char name[RESULT_SIZE])
{
    size_t i = 0;
    while (i < rewriting->count && strcmp(rewriting->results[i], name))
        i++;
    if (i == rewriting->count && i < RESULT_LIMIT)
        memcpy(rewriting->results[rewriting->count++], name, RESULT_SIZE);
    return i;
}

static const char *rewrite_option(struct rewriting *rewriting, const char *text)
{
    size_t length = strcspn(text, ";");
    if (!is_word(skip_blanks(text + strlen("OPTION")), "ARB_position_invariant"))
        bytes_print(&rewriting->options, "%.*s;\n", (int)length, text);
    else
        for (int i = 0; i < 4; i++)
            bytes_print(&rewriting->body,
                        "DP4 drawscope0.%c, state.matrix.mvp.row[%d], vertex.position;\n",
                        "xyzw"[i], i);
    return text + length + (text[length] == ';');
}

// The position is the first. An ALIAS may name a temporary, as an OUTPUT may not.
static void rewrite(const char *text, struct rewriting *rewriting)
{
    number_of(rewriting, (char[RESULT_SIZE]){"result.position"});
    bytes_print(&rewriting->options, "!!ARBvp1.0\n");
    bytes_print(&rewriting->body, "\n");
    text += strnlen(text, strlen("!!ARBvp1.0"));
    while (*text && !is_word(text, "END")) {
        const char *next = text + MAXIMUM(word_length(text), 1);
        char name[RESULT_SIZE] = "";
        if (*text == '#') {
            next = text + strcspn(text, "\r\n");
        } else if (is_word(text, "OPTION")) {
            next = rewrite_option(rewriting, text);
        } else if (is_word(text, "OUTPUT")) {
            bytes_print(&rewriting->body, "ALIAS");
        } else if (is_word(text, "result")) {
            read_result(&next, name);
            bytes_print(&rewriting->body, "drawscope%zu", number_of(rewriting, name));
        } else {
            bytes_print(&rewriting->body, "%.*s", (int)(next - text), text);
        }
        text = next;
    }
}

static bool set_text(const char *text)
{
    gl_clear_errors();
    driver.glProgramStringARB(GL_VERTEX_PROGRAM_ARB, GL_PROGRAM_FORMAT_ASCII_ARB,
                              (GLsizei)strlen(text), text);
    return !gl_clear_errors();
}

// Feedback mode passes the first texture coordinates through untouched.
static bool add_result(struct reading *reading, const struct rewriting *rewriting, size_t result)
{
    const char *name = rewriting->results[result];
    struct mesh_field field = {"", result ? MESH_VALUE : MESH_POSITION, VALUE_F32,
                               strstr(name, "fogcoord") || strstr(name, "pointsize") ? 1 : 4,
                               .offset = offsetof(struct point, coordinates)};
    (void)snprintf(field.name, sizeof(field.name), "%s", name);
    struct bytes text = {0};
    bytes_print(&text, "%s", (const char *)rewriting->options.data);
    for (size_t i = 0; i < rewriting->count; i++)
        bytes_print(&text, "TEMP drawscope%zu;\nMOV drawscope%zu, {0, 0, 0, 1};\n", i, i);
    bytes_print(&text,
                "%sMOV result.position, {0, 0, 0, 1};\nMOV result.texcoord, drawscope%zu;\nEND\n",
                (const char *)rewriting->body.data, result);
    bool is_set = set_text((const char *)text.data);
    bytes_release(&text);
    if (is_set && !add_field(reading, &field))
        return false;
    return (is_set && reading->is_whole) ||
           FAIL(reading->replay->error, ERROR_UNSUPPORTED,
                "The driver does not give the results of this draw's ARB vertex program.");
}

// The bound program is changed for the while, so that it keeps its parameters.
bool assembly_add_results(struct replay *replay, const struct drawing *drawing,
                          const char *assembly, struct mesh_builder *builder,
                          const struct mesh_selection *selection)
{
    struct reading reading = {replay, drawing, builder, .selection = selection};
    struct rewriting rewriting = {0};
    rewrite(assembly, &rewriting);
    bool worked = true;
    for (size_t i = 0; worked && i < (builder->question->only_positions ? 1 : rewriting.count); i++)
        worked = add_result(&reading, &rewriting, i);
    set_text(assembly);
    bytes_release(&rewriting.options);
    bytes_release(&rewriting.body);
    return worked;
}
