#include "analysis/markers.h"

#include <string.h>
#include <xxhash.h>

#include "base/map.h"
#include "base/text.h"
#include "calls/record.h"

// The open regions of one context.
struct nesting {
    uint32_t marker;
    uint64_t too_deep;
};

struct search {
    struct markers *markers;
    struct capture *capture;
    struct map nestings; // by context
    struct map known;    // marker numbers, by a hash of the parent and the name
};

// The first text of the first structure, or one of no size.
static struct argument text_in_record(const struct parameter *parameter, struct argument records)
{
    struct record_cursor cursor;
    record_open(&cursor, parameter, &records);
    for (bool any = record_next(&cursor); any && record_next_member(&cursor);)
        if (cursor.member->parameter.type == VALUE_TEXT && cursor.argument.form == FORM_DATA)
            return cursor.argument;
    return (struct argument){.value.data = ""};
}

// Its data is NULL on failure.
static struct argument region_name(struct capture *capture, const struct call *call,
                                   struct error *error)
{
    for (unsigned i = 0; i < call->signature->parameter_count; i++) {
        const struct parameter *parameter = &call->signature->parameters[i];
        struct argument argument = call->arguments[i];
        if ((parameter->type != VALUE_TEXT && parameter->type != VALUE_RECORDS) ||
            argument.form == FORM_ADDRESS)
            continue;
        argument.value.data = capture_data(capture, &argument, error);
        return parameter->type == VALUE_RECORDS && argument.value.data
                   ? text_in_record(parameter, argument)
                   : argument;
    }
    return (struct argument){.value.data = ""};
}

static uint32_t find_child(struct search *search, uint32_t parent, struct argument text)
{
    const char *name = text.value.data;
    struct markers *markers = search->markers;
    size_t size = strnlen(name, MINIMUM(text.size, MARKER_NAME_LIMIT));
    uint64_t key = XXH3_64bits_withSeed(name, size, XXH3_64bits(&parent, sizeof(parent)));
    if (!map_get(&search->known, key)) {
        map_set(&search->known, key, map_number(markers->all.count));
        VECTOR_PUSH(&markers->all, (struct marker){arena_copy(&markers->arena, name, size), parent,
                                                   markers->all.items[parent].depth + 1});
    }
    return (uint32_t)map_number_of(map_get(&search->known, key));
}

static struct nesting *nesting_of(struct search *search, const struct call *call)
{
    struct nesting *nesting = map_get(&search->nestings, call->context);
    if (!nesting) {
        nesting = arena_allocate(&search->markers->arena, sizeof(*nesting));
        map_set(&search->nestings, call->context, nesting);
    }
    return nesting;
}

static bool follow(struct search *search, const struct call *call, struct error *error)
{
    enum signature_role role = call->signature->role;
    if (call->error || (role != ROLE_MARKER_PUSH && role != ROLE_MARKER_POP))
        return true;
    struct nesting *nesting = nesting_of(search, call);
    const struct marker *open = &search->markers->all.items[nesting->marker];
    if (role == ROLE_MARKER_POP && nesting->too_deep) {
        nesting->too_deep--;
    } else if (role == ROLE_MARKER_POP) {
        nesting->marker = open->parent;
    } else if (open->depth == MARKER_DEPTH_LIMIT) {
        nesting->too_deep++;
    } else {
        struct argument name = region_name(search->capture, call, error);
        if (!name.value.data)
            return false;
        nesting->marker = find_child(search, nesting->marker, name);
        capture_release_contents(search->capture);
    }
    return true;
}

static bool follow_all(struct search *search, struct error *error)
{
    VECTOR_EACH(call, &search->capture->prologue)
        if (!follow(search, call, error))
            return false;
    uint64_t event = 0;
    VECTOR_EACH(call, &search->capture->calls) {
        if (!follow(search, call, error))
            return false;
        if (!(call->flags & CALL_HIDDEN))
            search->markers->of_event[++event] = nesting_of(search, call)->marker;
    }
    return true;
}

bool markers_find(struct markers *markers, struct capture *capture, struct error *error)
{
    VECTOR_PUSH(&markers->all, (struct marker){.name = ""});
    markers->of_event = memory_allocate((capture->events.count + 1) * sizeof(*markers->of_event));
    struct search search = {.markers = markers, .capture = capture};
    bool found = follow_all(&search, error);
    map_release(&search.nestings);
    map_release(&search.known);
    return found;
}

void markers_release(struct markers *markers)
{
    VECTOR_RELEASE(&markers->all);
    free(markers->of_event);
    arena_release(&markers->arena);
    *markers = (struct markers){0};
}

const char *markers_path(const struct markers *markers, uint32_t marker, struct bytes *path)
{
    const struct marker *last = &markers->all.items[marker];
    path->size = 0;
    if (last->depth > 1) {
        markers_path(markers, last->parent, path);
        text_append(path, "/");
    }
    text_append(path, last->name);
    return (const char *)path->data;
}
