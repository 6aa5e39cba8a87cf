#include "replay/gl/includes.h"

#include <stdlib.h>
#include <string.h>

#include "base/bytes.h"
#include "base/directive.h"
#include "base/memory.h"
#include "gl/commands.h"

enum {
    DEPTH_LIMIT = 32,
    // Past either of these the rest stay as they are, and the debugger refuses the shader.
    SIZE_LIMIT = 4 << 20,
    LOOKUP_LIMIT = 100000,
};

struct expansion {
    const char *const *folders;
    const GLint *lengths; // or NULL
    int64_t folder_count;
    const char *open[DEPTH_LIMIT]; // the paths of the strings that are being included
    size_t depth, lookups;
    struct bytes text;
};

struct span {
    const char *start;
    int size;
};

// The name that a line includes, which has no start if it includes none.
static struct span name_in(const char *line)
{
    size_t size = 0;
    const char *name = directive_included(line, &size);
    return (struct span){name, (int)size};
}

static bool try_folder(struct expansion *expansion, struct span folder, struct span name,
                       struct bytes *path)
{
    bool has_slash = !folder.size || folder.start[folder.size - 1] == '/';
    path->size = 0;
    bytes_print(path, "%.*s%s%.*s", folder.size, folder.start, has_slash ? "" : "/", name.size,
                name.start);
    return expansion->lookups++ < LOOKUP_LIMIT &&
           driver.glIsNamedStringARB(-1, (const char *)path->data);
}

// A name in quotes is first looked for beside the string that includes it.
static bool find(struct expansion *expansion, struct span name, struct bytes *path)
{
    if (*name.start == '/')
        return try_folder(expansion, (struct span){"", 0}, name, path);
    const char *parent = expansion->depth ? expansion->open[expansion->depth - 1] : "";
    const char *slash = strrchr(parent, '/');
    if (slash && name.start[-1] == '"' &&
        try_folder(expansion, (struct span){parent, (int)(slash + 1 - parent)}, name, path))
        return true;
    for (int64_t i = 0; i < expansion->folder_count && expansion->lookups < LOOKUP_LIMIT; i++) {
        const char *folder = expansion->folders[i];
        int size = expansion->lengths && expansion->lengths[i] >= 0 ? expansion->lengths[i]
                                                                    : (int)strlen(folder);
        if (try_folder(expansion, (struct span){folder, size}, name, path))
            return true;
    }
    return false;
}

static void expand(struct expansion *expansion, const char *source);

// A string that includes itself must have a guard, or the driver would have refused it.
static bool include(struct expansion *expansion, struct span name)
{
    struct bytes found = {0};
    bool worked = expansion->depth < DEPTH_LIMIT && expansion->text.size < SIZE_LIMIT &&
                  find(expansion, name, &found);
    const char *path = (const char *)found.data;
    bool is_open = false;
    for (size_t i = 0; worked && i < expansion->depth; i++)
        is_open |= !strcmp(expansion->open[i], path);
    if (worked && !is_open) {
        GLint size = 0;
        driver.glGetNamedStringivARB(-1, path, GL_NAMED_STRING_LENGTH_ARB, &size);
        char *source = memory_allocate((size_t)MAXIMUM(size, 0) + 1);
        driver.glGetNamedStringARB(-1, path, size, &size, source);
        bytes_print(&expansion->text, "// %s\n", path);
        expansion->open[expansion->depth++] = path;
        expand(expansion, source);
        expansion->depth--;
        free(source);
    }
    bytes_release(&found);
    return worked;
}

static bool ends_in_comment(const char *line, size_t size, bool is_in_comment)
{
    for (size_t i = 0; i + 1 < size && (is_in_comment || strncmp(line + i, "//", 2) != 0); i++)
        if (!strncmp(line + i, is_in_comment ? "*/" : "/*", 2)) {
            is_in_comment = !is_in_comment;
            i++;
        }
    return is_in_comment;
}

static void expand(struct expansion *expansion, const char *source)
{
    bool is_in_comment = false;
    for (const char *line = source; *line;) {
        size_t size = strcspn(line, "\n"), kept = 0;
        struct span name = is_in_comment ? (struct span){0} : name_in(line);
        if (name.start && include(expansion, name))
            kept = MINIMUM((size_t)(name.start - line) + name.size + 1, size);
        bytes_print(&expansion->text, "%.*s\n", (int)(size - kept), line + kept);
        is_in_comment = ends_in_comment(line + kept, size - kept, is_in_comment);
        line += size + (line[size] != 0);
    }
}

char *includes_expand(const char *source, const struct call *compilation)
{
    if (!strstr(source, "GL_ARB_shading_language_include") || !driver.glIsNamedStringARB)
        return NULL;
    struct expansion expansion = {0};
    const struct argument *given = compilation->arguments;
    if (command_of(compilation)->base == COMMAND_glCompileShaderIncludeARB && given[2].value.data)
        expansion = (struct expansion){given[2].value.data, given[3].value.data,
                                       .folder_count = given[1].value.i};
    expand(&expansion, source);
    return (char *)expansion.text.data;
}
