#include "hooks/gl/extensions.h"

#include <string.h>

struct word {
    const char *start;
    size_t length;
};

static int compare_word(const void *key, const void *item)
{
    const struct word *word = key;
    const char *name = *(const char *const *)item;
    int order = strncmp(word->start, name, word->length);
    return order ? order : -(name[word->length] != 0);
}

static bool is_recordable(const char *name, size_t length)
{
    return bsearch(&(struct word){name, length}, extensions_recordable, extensions_recordable_count,
                   sizeof(*extensions_recordable), compare_word);
}

struct reading {
    struct extensions *extensions;
    GLuint index;
};

static void sort_one(const char *name, size_t length, void *data)
{
    struct reading *reading = data;
    if (is_recordable(name, length))
        VECTOR_PUSH(&reading->extensions->shown, reading->index);
    else
        bytes_print(&reading->extensions->hidden, "%.*s ", (int)length, name);
    reading->index++;
}

void extensions_read(struct extensions *extensions, const struct features *features)
{
    features_each_extension(features, sort_one, &(struct reading){extensions, 0});
}

void extensions_release(struct extensions *extensions)
{
    VECTOR_RELEASE(&extensions->shown);
    bytes_release(&extensions->hidden);
}

struct answer {
    char *all, *shown;
};

const char *extensions_filter(const char *all)
{
    static VECTOR(struct answer) answers;
    VECTOR_EACH(answer, &answers)
        if (strcmp(answer->all, all) == 0)
            return answer->shown;

    struct bytes shown = {0};
    bytes_print(&shown, "%s", "");
    for (const char *next = all; *next;) {
        size_t length = strcspn(next, " "), with_spaces = length + strspn(next + length, " ");
        if (is_recordable(next, length))
            bytes_print(&shown, "%.*s", (int)with_spaces, next);
        next += with_spaces;
    }
    VECTOR_PUSH(&answers, (struct answer){memory_copy(all, strlen(all)), (char *)shown.data});
    return (const char *)shown.data;
}
