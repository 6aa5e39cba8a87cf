// What one stage of an event runs with, as the worker gave it and once it has been checked.
#pragma once

#include "replay/shading.h"
#include "replay/worker.h"

struct description {
    struct shading_question question;
    struct answer answer;
    struct shading_facts facts;
    struct {
        const struct shading_binding *items;
        size_t count;
    } bindings;
    struct map by_name, by_numbers;
};

// It starts zeroed, and is to be released whether or not this works.
bool description_read(struct description *description, struct worker *worker,
                      struct shading_question question, struct error *error);
void description_release(struct description *description);

// These give NULL if there is none. The data of what they give is whole and in range.
const struct shading_binding *description_named(const struct description *description,
                                                enum shading_kind kind, uint32_t set,
                                                const char *name);
const struct shading_binding *description_numbered(const struct description *description,
                                                   enum shading_kind kind, uint32_t set,
                                                   uint32_t number, uint32_t element);

static inline const char *description_name(const struct description *description,
                                           const struct shading_binding *binding)
{
    return (const char *)description->answer.parts[SHADING_PART_DATA].data + binding->name;
}

static inline void *description_data(const struct description *description,
                                     const struct shading_binding *binding)
{
    return description->answer.parts[SHADING_PART_DATA].data + binding->data;
}
