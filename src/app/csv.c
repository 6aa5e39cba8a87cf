#include "app/csv.h"

#include <string.h>

#include "base/text.h"

void csv_append_text(struct bytes *out, const char *text)
{
    struct bytes safe = {0};
    text_escape(&safe, text, strlen(text), "");
    char first = text[strspn(text, " ")];
    text_append(out, first && strchr("=+-@", first) ? "\"'" : "\"");
    for (size_t i = 0; i < safe.size; i++) {
        if (safe.data[i] == '"')
            text_append(out, "\"");
        bytes_append(out, &safe.data[i], 1);
    }
    text_append(out, "\"");
    bytes_release(&safe);
}
