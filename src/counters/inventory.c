#include "counters/inventory.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"

static double excess(double first, double second)
{
    return first > second ? first - second : 0;
}

static double ratio(double first, double second)
{
    return second > 0 ? first / second : 0;
}

static const struct derivation derivations[] = {
    {COUNTER_PrimitivesRejected, {COUNTER_PrimitivesIn, COUNTER_PrimitivesOut}, excess},
    {COUNTER_VertexReuse, {COUNTER_VerticesIn, COUNTER_VSVerticesIn}, ratio},
    {COUNTER_SamplesPerPrimitive, {COUNTER_SamplesPassed, COUNTER_PrimitivesIn}, ratio},
};

const struct derivation *derivation_of(uint32_t counter)
{
    ARRAY_EACH(derivation, derivations) {
        if (derivation->result == counter)
            return derivation;
    }
    return NULL;
}

__attribute__((format(printf, 2, 3))) static const char *keep(struct inventory *inventory,
                                                              const char *format, ...)
{
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof(text), format, arguments);
    va_end(arguments);
    return arena_copy(&inventory->arena, text, strlen(text));
}

static void override(struct drawscope_counter *counter, const struct drawscope_counter *with)
{
    counter->unit = with->unit ?: counter->unit;
    counter->description = with->description ?: counter->description;
    counter->formula = with->formula ?: counter->formula;
    counter->includes = with->includes ?: counter->includes;
    counter->excludes = with->excludes ?: counter->excludes;
    counter->relatives = with->relatives ?: counter->relatives;
    counter->weight = with->weight ?: counter->weight;
    counter->nearest = with->nearest ?: counter->nearest;
    counter->available = with->available;
    counter->reason = !with->available && with->reason ? with->reason : "";
}

// The key that the name has in `names`, or would be given: its hash, or the next that is free.
static uint64_t key_of(const struct inventory *inventory, const char *name)
{
    uint64_t key = 0;
    for (const char *letter = name; *letter; letter++)
        key = (key ^ (uint8_t)(*letter | ('a' - 'A'))) * 0x100000001b3;
    for (const void *taken; (taken = map_get(&inventory->names, key)); key++) {
        if (!strcasecmp(inventory->counters[map_number_of(taken)].description.name, name))
            break;
    }
    return key;
}

static bool has_name(const struct inventory *inventory, const char *name, uint32_t *counter)
{
    const void *found = map_get(&inventory->names, key_of(inventory, name));
    if (found)
        *counter = map_number_of(found);
    return found;
}

static struct listed *append(struct inventory *inventory, struct drawscope_counter description)
{
    map_set(&inventory->names, key_of(inventory, description.name), map_number(inventory->count));
    inventory->counters[inventory->count].description = description;
    return &inventory->counters[inventory->count++];
}

static struct listed *add_own(struct inventory *inventory, const struct drawscope_counter *offered)
{
    const char *stem = offered->name ?: "Unnamed", *name = stem;
    for (uint32_t number = 2, other; has_name(inventory, name, &other); number++)
        name = keep(inventory, "%s%u", stem, number);
    return append(inventory, (struct drawscope_counter){
                                 name,
                                 "",
                                 offered->source,
                                 "",
                                 "",
                                 "",
                                 "",
                                 "",
                                 "",
                                 false,
                                 "",
                                 "",
                             });
}

static void add(struct inventory *inventory, struct source *source, uint32_t place)
{
    const struct source_counter *counter = &source->counters[place];
    const struct drawscope_counter *offered = &counter->description;
    struct listed *listed = counter->id == SOURCE_OWN_COUNTER ? add_own(inventory, offered)
                                                              : &inventory->counters[counter->id];
    struct drawscope_counter *description = &listed->description;
    if (description->available)
        return;
    if (offered->available || counter->id == SOURCE_OWN_COUNTER) {
        override(description, offered);
        listed->source = offered->available ? source : NULL;
        listed->place = place;
    } else if (offered->reason && !strstr(description->reason, offered->reason)) {
        description->reason = keep(inventory, "%s%s%s", description->reason,
                                   *description->reason ? " " : "", offered->reason);
        description->nearest = offered->nearest ?: description->nearest;
    }
}

static void derive(struct inventory *inventory, const struct derivation *derivation)
{
    struct drawscope_counter *result = &inventory->counters[derivation->result].description;
    result->available = true;
    ARRAY_EACH(id, derivation->inputs) {
        const struct drawscope_counter *input = &inventory->counters[*id].description;
        if (result->available && !input->available) {
            result->available = false;
            result->reason = keep(inventory, "It needs %s. %s", input->name, input->reason);
        }
    }
}

void inventory_open(struct inventory *inventory, const struct source_device *device)
{
    size_t capacity = COUNTER_COUNT;
    for (source_open *const *open = device->sources;
         *open && inventory->source_count < SOURCE_LIMIT; open++) {
        struct source *source = (*open)(device);
        if (source) {
            inventory->sources[inventory->source_count++] = source;
            capacity += source->counter_count;
        }
    }
    inventory->counters =
        arena_allocate(&inventory->arena, capacity * sizeof(*inventory->counters));
    ARRAY_EACH(own, counter_table)
        append(inventory, *own);
    for (uint32_t i = 0; i < inventory->source_count; i++) {
        for (uint32_t place = 0; place < inventory->sources[i]->counter_count; place++)
            add(inventory, inventory->sources[i], place);
    }
    ARRAY_EACH(derivation, derivations)
        derive(inventory, derivation);

    for (uint32_t i = 0; i < inventory->count; i++) {
        struct drawscope_counter *counter = &inventory->counters[i].description;
        if (i >= COUNTER_FIRST_OF_PROFILER && i < COUNTER_COUNT)
            counter->reason = "It needs a captured frame: use `drawscope profile`.";
        else if (!counter->available && !*counter->reason)
            counter->reason = "This driver has no query for it.";
    }
}

void inventory_close(struct inventory *inventory)
{
    for (uint32_t i = 0; i < inventory->source_count; i++) {
        struct source *source = inventory->sources[i];
        source->functions->close ? source->functions->close(source) : free(source);
    }
    map_release(&inventory->names);
    arena_release(&inventory->arena);
}

enum drawscope_status inventory_check(const struct inventory *inventory, uint32_t counter,
                                      bool must_be_available)
{
    if (counter >= inventory->count)
        return status_fail(DRAWSCOPE_NO_SUCH_COUNTER,
                           "There is no counter %u: the catalogue has %u.", counter,
                           inventory->count);
    const struct drawscope_counter *description = &inventory->counters[counter].description;
    if (description->available || !must_be_available)
        return DRAWSCOPE_OK;
    if (*description->nearest)
        return status_fail(DRAWSCOPE_UNAVAILABLE, "%s is unavailable. %s The nearest is %s.",
                           description->name, description->reason, description->nearest);
    return status_fail(DRAWSCOPE_UNAVAILABLE, "%s is unavailable. %s", description->name,
                       description->reason);
}

enum drawscope_status inventory_find(const struct inventory *inventory, const char *name,
                                     uint32_t *counter)
{
    if (has_name(inventory, name, counter))
        return DRAWSCOPE_OK;
    const struct counter_absentee *absentee = counter_absentee_find(name);
    // The hardware's names all have a dot, and are not listed where it is refused.
    for (uint32_t i = 0; strchr(name, '.') && i < inventory->source_count; i++) {
        const struct drawscope_interface *interface = &inventory->sources[i]->interface;
        if (interface->state == DRAWSCOPE_INTERFACE_NO_PERMISSION)
            return status_fail(DRAWSCOPE_NO_SUCH_COUNTER,
                               "No counter is called \"%.200s\", but %s is refused. %s", name,
                               interface->name, interface->message);
    }
    if (!absentee)
        return status_fail(DRAWSCOPE_NO_SUCH_COUNTER, "No counter is called \"%.200s\".", name);
    uint32_t nearest = 0;
    bool is_profilers = has_name(inventory, absentee->nearest, &nearest) &&
                        nearest >= COUNTER_FIRST_OF_PROFILER && nearest < COUNTER_COUNT;
    return status_fail(DRAWSCOPE_UNAVAILABLE,
                       "%s is a counter of GPUPerfAPI's that is unavailable. %s %s The nearest of "
                       "ours is %s%s.",
                       absentee->name, absentee->meaning, absentee->reason, absentee->nearest,
                       is_profilers ? ", in `drawscope profile`" : "");
}
