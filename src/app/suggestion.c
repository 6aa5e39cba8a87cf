#include "app/suggestion.h"

#include <stdarg.h>
#include <string.h>

static void append_quoted(struct bytes *line, const char *file)
{
    const char *quote = file[strcspn(file, " \t\n!\"#$&'()*;<=>?[\\]^`{|}~")] ? "'" : "";
    bytes_print(line, "%s%s", quote, *file == '-' ? "./" : "");
    for (; *file; file++)
        bytes_print(line, "%c%s", *file, *file == '\'' ? "\\''" : "");
    text_append(line, quote);
}

void suggestion_print(const struct terminal *terminal, const char *lead, const char *command,
                      const char *file, const char *format, ...)
{
    struct bytes line = {0};
    bytes_print(&line, "%sdrawscope %s ", lead, command);
    append_quoted(&line, file);
    text_append(&line, " ");
    va_list arguments;
    va_start(arguments, format);
    bytes_print_list(&line, format, arguments);
    va_end(arguments);
    terminal_print(terminal, STYLE_FAINT, "%s\n", (const char *)line.data);
    bytes_release(&line);
}
