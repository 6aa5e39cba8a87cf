#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/memory.h"

void error_set(struct error *error, enum error_code code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    error->code = code;
    (void)vsnprintf(error->message, sizeof(error->message), format, arguments);
    va_end(arguments);
}

const char *error_code_name(enum error_code code)
{
    static const char *const names[] = {
#define X(code, name) name,
        ERROR_CODES(X)
#undef X
    };
    return (size_t)code < ARRAY_COUNT(names) ? names[code] : "unknown";
}
