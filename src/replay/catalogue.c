#include "replay/catalogue.h"

#include <string.h>

#include "counters/catalogue.h"

enum {
    // In the place of a counter's source.
    MARK_INTERFACE = DRAWSCOPE_SIMULATED + 1
};

static void put_text(struct bytes *packed, const char *text)
{
    bytes_append(packed, text, strlen(text) + 1);
}

static const char *take_text(struct reader *reader)
{
    return reader_take(reader, strnlen((const char *)reader->next, reader->left) + 1);
}

void catalogue_pack_interface(struct bytes *packed, struct replay_interface way)
{
    bytes_append_number(packed, MARK_INTERFACE);
    put_text(packed, way.name);
    put_text(packed, way.state);
    put_text(packed, way.message);
}

#define TEXTS_OF(counter)                                                                      \
    {                                                                                          \
        &(counter).name, &(counter).unit, &(counter).description, &(counter).formula,          \
            &(counter).includes, &(counter).excludes, &(counter).relatives, &(counter).weight, \
            &(counter).reason, &(counter).nearest                                              \
    }

void catalogue_pack(struct bytes *packed, const struct drawscope_counter *counter)
{
    const char *const *texts[] = TEXTS_OF(*counter);
    bytes_append_number(packed, counter->source);
    bytes_append_number(packed, counter->available);
    ARRAY_EACH(text, texts)
        put_text(packed, **text);
}

bool catalogue_unpack(struct replay_catalogue *catalogue)
{
    struct reader reader = {catalogue->packed.data, catalogue->packed.size, false};
    while (reader.left && !reader.failed) {
        struct drawscope_counter counter;
        const char **texts[] = TEXTS_OF(counter);
        uint64_t source = reader_number(&reader);
        if (source >= MARK_INTERFACE) {
            const char *name = take_text(&reader), *state = take_text(&reader);
            VECTOR_PUSH(&catalogue->interfaces,
                        (struct replay_interface){name, state, take_text(&reader)});
            continue;
        }
        counter.source = (enum drawscope_source)source;
        counter.available = reader_number(&reader);
        ARRAY_EACH(text, texts)
            **text = take_text(&reader);
        size_t place = catalogue->counters.count;
        if (reader.failed ||
            (place < COUNTER_COUNT && strcmp(counter.name, counter_table[place].name)))
            return false;
        VECTOR_PUSH(&catalogue->counters, counter);
    }
    return !reader.failed && catalogue->counters.count >= COUNTER_COUNT;
}

void catalogue_release(struct replay_catalogue *catalogue)
{
    VECTOR_RELEASE(&catalogue->counters);
    VECTOR_RELEASE(&catalogue->interfaces);
    bytes_release(&catalogue->packed);
}

// In any case. Windows has no strcasestr.
static bool contains(const char *text, const char *part)
{
    size_t length = strlen(part);
    while (*text && strncasecmp(text, part, length))
        text++;
    return *text;
}

uint32_t catalogue_find(const struct replay_catalogue *catalogue, const char *name,
                        struct error *error)
{
    const char *like = NULL;
    for (uint32_t i = 0; i < catalogue->counters.count; i++) {
        const char *known = catalogue->counters.items[i].name;
        if (!strcasecmp(known, name))
            return i;
        if (!like && (contains(known, name) || contains(name, known)))
            like = known;
    }
    const struct counter_absentee *absentee = counter_absentee_find(name);
    if (absentee)
        error_set(error, ERROR_COUNTER_UNAVAILABLE,
                  "%s is a counter of GPUPerfAPI's that is not available here. %s %s Nearest: %s.",
                  absentee->name, absentee->meaning, absentee->reason, absentee->nearest);
    else
        error_set(error, ERROR_NO_SUCH_COUNTER,
                  "There is no counter \"%.200s\"%s%s. `drawscope counters` lists them.", name,
                  like ? ", but there is " : "", like ?: "");
    return UINT32_MAX;
}

const char *catalogue_source_name(enum drawscope_source source)
{
    return source == DRAWSCOPE_MEASURED  ? "measured"
           : source == DRAWSCOPE_DERIVED ? "derived"
                                         : "simulated";
}
