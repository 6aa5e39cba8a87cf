// The #include lines of a shader, which GLSL and HLSL write alike.
#pragma once

#include <string.h>

// The name that this line includes, which is `*size` bytes long, or NULL if it includes none.
static inline const char *directive_included(const char *line, size_t *size)
{
    line += strspn(line, " \t");
    if (*line != '#')
        return NULL;
    line += 1 + strspn(line + 1, " \t");
    if (strncmp(line, "include", strlen("include")) != 0)
        return NULL;
    line += strlen("include");
    line += strspn(line, " \t");
    if (*line != '"' && *line != '<')
        return NULL;
    *size = strcspn(line + 1, "\">\r\n");
    return line + 1;
}
