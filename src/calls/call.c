#include "calls/call.h"

#include <string.h>

size_t value_size(enum value_type type)
{
    switch (type) {
    case VALUE_I16:
    case VALUE_U16:
        return 2;
    case VALUE_I32:
    case VALUE_U32:
    case VALUE_F32:
    case VALUE_ENUM:
    case VALUE_BITS:
        return 4;
    case VALUE_I64:
    case VALUE_U64:
    case VALUE_F64:
    case VALUE_HANDLE:
    case VALUE_BITS64:
        return 8;
    default:
        return 1;
    }
}

union value value_at(enum value_type type, const void *data, size_t index)
{
    size_t size = value_size(type);
    union value value = {0};
    memcpy(&value, (const char *)data + index * size, size);
    if (type <= VALUE_I32) {
        uint64_t sign = (uint64_t)1 << (size * 8 - 1);
        value.u = (value.u ^ sign) - sign;
    }
    return value;
}

const char *action_name(enum action action)
{
    static const char *const names[ACTION_COUNT] = {"none",     "draw", "clear",
                                                    "dispatch", "copy", "present"};
    return names[action];
}
