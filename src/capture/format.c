#include "capture/format.h"

#include <inttypes.h>
#include <string.h>
#include <xxhash.h>

#include "base/image.h"
#include "base/memory.h"

uint64_t format_header_checksum(const struct format_header *header)
{
    return XXH3_64bits(header, offsetof(struct format_header, checksum));
}

bool format_check_limit(uint64_t count, uint64_t limit, const char *what, const char *name,
                        struct error *error)
{
    return count <= limit ||
           FAIL(error, ERROR_LIMIT,
                "%s has more than %" PRIu64 " %s, the most that a capture can hold. "
                "Capture fewer frames.",
                name, limit, what);
}

bool format_check_totals(const struct format_totals *totals, const char *name, struct error *error)
{
    const struct {
        uint64_t count, limit;
        const char *what;
    } checks[] = {
        {totals->calls, FORMAT_CALL_LIMIT, "calls"},
        {totals->arguments, FORMAT_ARGUMENT_LIMIT, "arguments"},
        {totals->call_bytes, FORMAT_BYTES_LIMIT, "bytes of calls"},
        {totals->contents, FORMAT_CONTENT_LIMIT, "blocks of data"},
        {totals->chunks, FORMAT_CHUNK_LIMIT, "chunks"},
    };
    ARRAY_EACH(check, checks)
        if (!format_check_limit(check->count, check->limit, check->what, name, error))
            return false;
    return true;
}

// Names are printed as they are, so they hold nothing that would need escaping.
static bool is_printable(const char *name)
{
    for (const char *next = name; *next; next++)
        if (*next < ' ' || *next > '~' || next - name >= FORMAT_NAME_LIMIT)
            return false;
    return true;
}

static bool parameter_is_valid(const struct parameter *parameter, bool is_last)
{
    unsigned allowed =
        PARAMETER_ARRAY | PARAMETER_OUTPUT | PARAMETER_SINGLE | (is_last ? PARAMETER_RESULT : 0);
    return is_printable(parameter->name) && is_printable(parameter->group) &&
           parameter->type < VALUE_TYPE_COUNT && !(parameter->flags & ~allowed) &&
           (parameter->type < VALUE_BYTES || parameter->type == VALUE_BITS64 ||
            parameter->flags & PARAMETER_ARRAY);
}

static bool describes_image(const struct signature *signature)
{
    if (signature->parameter_count < PRESENTED_ARGUMENT_COUNT)
        return false;
    for (unsigned i = 0; i < PRESENTED_ARGUMENT_COUNT; i++) {
        const struct parameter *parameter = &signature->parameters[i];
        bool is_array = parameter->flags & PARAMETER_ARRAY;
        if (is_array != (i == PRESENTED_PIXELS) || parameter->type == VALUE_F32 ||
            parameter->type == VALUE_F64)
            return false;
    }
    return true;
}

bool format_signature_is_valid(const struct signature *signature)
{
    if (!*signature->name || !is_printable(signature->name) || signature->role >= ROLE_COUNT ||
        signature->parameter_count > CALL_ARGUMENT_LIMIT)
        return false;
    for (unsigned i = 0; i < signature->parameter_count; i++)
        if (!parameter_is_valid(&signature->parameters[i], i + 1 == signature->parameter_count))
            return false;
    if (signature->role == ROLE_OUTCOME)
        return signature->parameter_count && signature->parameters[0].type == VALUE_U64 &&
               !signature->parameters[0].flags;
    return signature->role != ROLE_PRESENTED || describes_image(signature);
}

static bool holds_image(const struct argument *arguments)
{
    uint64_t width = arguments[PRESENTED_WIDTH].value.u;
    uint64_t height = arguments[PRESENTED_HEIGHT].value.u;
    uint64_t storage = arguments[PRESENTED_STORAGE].value.u;
    struct image image = {(uint32_t)width, (uint32_t)height, .storage = (uint8_t)storage};
    return width <= FORMAT_IMAGE_SIDE_LIMIT && height <= FORMAT_IMAGE_SIDE_LIMIT &&
           storage <= IMAGE_FLOATS && arguments[PRESENTED_PIXELS].size == image_size(&image);
}

bool format_call_is_valid(const struct call *call)
{
    const struct signature *signature = call->signature;
    if (call->flags && call->flags != CALL_HIDDEN && call->flags != (CALL_HIDDEN | CALL_PROLOGUE))
        return false;
    for (unsigned i = 0; i < signature->parameter_count; i++) {
        const struct argument *argument = &call->arguments[i];
        if (signature->parameters[i].type == VALUE_TEXTS && argument->form == FORM_DATA &&
            argument->size && ((const char *)argument->value.data)[argument->size - 1])
            return false;
    }
    return signature->role != ROLE_PRESENTED || holds_image(call->arguments);
}
