#include "calls/enums.h"

#include <stdlib.h>
#include <string.h>

#include "calls/enum_table.h"

static int compare_entries(const void *first, const void *second)
{
    const struct enum_entry *a = first, *b = second;
    int order = strcmp(a->group, b->group);
    return order ? order : (a->value > b->value) - (a->value < b->value);
}

static const char *find(const char *group, uint64_t value)
{
    struct enum_entry key = {.group = group, .value = value};
    const struct enum_entry *entry =
        bsearch(&key, enum_table, enum_table_count, sizeof(key), compare_entries);
    return entry ? entry->name : NULL;
}

static bool is_group_of_gl(const char *group)
{
    return strncmp(group, "Vk", 2) && strncmp(group, "D3D", 3) && strncmp(group, "DXGI", 4) &&
           strcmp(group, "HRESULT");
}

const char *enum_name(const char *group, enum value_type type, uint64_t value)
{
    const char *name = find(group, value);
    if (name || type != VALUE_ENUM || !is_group_of_gl(group))
        return name;
    // GL's groups have gaps. Only its smallest values mean different things in different groups.
    return value >= 0x100 ? find("GL", value) : value == 0 ? "GL_NONE" : NULL;
}

static bool pname_takes_enumerant(const struct call *call)
{
    for (unsigned i = 0; i < call->signature->parameter_count; i++)
        if (strcmp(call->signature->parameters[i].name, "pname") == 0)
            return find("EnumPname", call->arguments[i].value.u) != NULL;
    return false;
}

const char *enum_name_in_call(const struct call *call, unsigned argument, size_t element)
{
    const struct parameter *parameter = &call->signature->parameters[argument];
    const struct argument *given = &call->arguments[argument];
    const char *group = parameter->group;
    enum value_type type = parameter->type;
    if (given->form != FORM_SCALAR && given->form != FORM_DATA)
        return NULL;
    union value value =
        given->form == FORM_DATA ? value_at(type, given->value.data, element) : given->value;

    if (type == VALUE_ENUM || type == VALUE_BITS || type == VALUE_BITS64)
        return enum_name(group, type, value.u);
    if (strcmp(group, "ByPname") == 0 && pname_takes_enumerant(call)) {
        double number = type == VALUE_F32 ? value.f : type == VALUE_F64 ? value.d : (double)value.i;
        return number >= 0 && number < 0x10000 ? enum_name("", VALUE_ENUM, (uint64_t)number) : NULL;
    }
    if (strcmp(group, "InternalFormat") == 0)
        return value.u > 4 ? enum_name(group, VALUE_ENUM, value.u) : NULL;
    if (strcmp(group, "EGL") == 0 || strcmp(group, "GLX") == 0)
        return find(group, value.u);
    if (strcmp(group, "EGLAttributes") == 0 || strcmp(group, "GLXAttributes") == 0)
        return element % 2 == 0 && value.u ? find(group[0] == 'E' ? "EGL" : "GLX", value.u) : NULL;
    return NULL;
}
