#include "shader/source/compiler/unit.h"

void writer_move_to(struct writer *writer, uint32_t line)
{
    for (; writer->lines_ended + 1 < line; writer->lines_ended++)
        bytes_print(writer->out, "\n");
}

void writer_put(struct writer *writer, const struct token *token)
{
    writer_move_to(writer, token->line);
    bytes_print(writer->out, "%s%.*s ", token->kind == TOKEN_DIRECTIVE ? "#" : "", token->size,
                token->text);
}

const struct source_constant *unit_constant(const struct source_request *request,
                                            const struct token *name)
{
    for (size_t i = 0; i < request->constant_count; i++)
        if (token_is(name, request->constants[i].name))
            return &request->constants[i];
    return NULL;
}

const struct unit *unit_at_line(const struct unit *units, size_t count, uint32_t line)
{
    for (const struct unit *unit = units; unit < units + count; unit++)
        if (line > unit->base && line <= unit->base + unit->line_count)
            return unit;
    return NULL;
}

const char *unit_profile(const struct unit *unit)
{
    if (unit->is_es)
        return unit->version > 100 ? " es" : "";
    return unit->is_compatible ? " compatibility" : "";
}
