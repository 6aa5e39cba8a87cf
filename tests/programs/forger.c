/*
 * Copies a capture with one argument changed, and with checksums that are right.
 * Usage: forger IN OUT CALL PARAMETER NUMBER
 * In the last such call, a scalar or an array's first item becomes the number, and bytes are cut to
 * that many.
 */

#include <fcntl.h>
#include <string.h>

#include "capture/capture.h"
#include "capture/writer.h"
#include "require.h"

static struct error error;

static void alter(const struct parameter *parameter, struct argument *argument, uint64_t number)
{
    if (argument->form == FORM_SCALAR) {
        argument->value.u = number;
    } else if (parameter->type == VALUE_BYTES) {
        argument->size = MINIMUM(argument->size, number);
    } else {
        REQUIRE(argument->form == FORM_DATA && argument->size);
        memcpy((void *)argument->value.data, &number, value_size(parameter->type));
    }
}

static const struct call *find_last(const struct capture *capture, const char *name)
{
    const struct call *found = NULL;
    VECTOR_EACH(call, &capture->prologue)
        found = strcmp(call->signature->name, name) ? found : call;
    VECTOR_EACH(call, &capture->calls)
        found = strcmp(call->signature->name, name) ? found : call;
    REQUIRE(found);
    return found;
}

static void copy_call(struct capture *capture, struct writer *writer, const struct call *call,
                      const char *altered, uint64_t number)
{
    struct argument arguments[CALL_ARGUMENT_LIMIT];
    struct call copy = *call;
    copy.arguments = arguments;
    for (unsigned i = 0; i < call->signature->parameter_count; i++) {
        arguments[i] = call->arguments[i];
        if (arguments[i].form == FORM_CONTENT) {
            arguments[i].value.data = capture_data(capture, &arguments[i], &error);
            arguments[i].form = FORM_DATA;
        }
        if (!strcmp(call->signature->parameters[i].name, altered))
            alter(&call->signature->parameters[i], &arguments[i], number);
    }
    REQUIRE(writer_add_call(writer, &copy, &error));
    capture_release_contents(capture);
}

int main(int count, char **words)
{
    REQUIRE(count == 6);
    struct capture *capture = capture_open(open(words[1], O_RDONLY), words[1], &error);
    REQUIRE(capture);
    struct writer *writer =
        writer_create(open(words[2], O_RDWR | O_CREAT | O_TRUNC, 0600), words[2]);
    const struct call *chosen = find_last(capture, words[3]);
    uint64_t number = strtoull(words[5], NULL, 0);
    VECTOR_EACH(call, &capture->prologue)
        copy_call(capture, writer, call, call == chosen ? words[4] : "", number);
    VECTOR_EACH(call, &capture->calls)
        copy_call(capture, writer, call, call == chosen ? words[4] : "", number);
    VECTOR_EACH(property, &capture->properties)
        writer_set_property(writer, property->key, property->value);
    REQUIRE(writer_finish(writer, &error));
    writer_destroy(writer);
    capture_close(capture);
    return 0;
}
