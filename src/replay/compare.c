#include "replay/compare.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "capture/event.h"

// Just over eight steps of a byte.
static const double MUCH = 8.5 / 255;

static struct replay_comparison begin(uint64_t event, const char *what, uint64_t elements)
{
    struct replay_comparison result = {.event = event, .elements = elements};
    (void)snprintf(result.what, sizeof(result.what), "%s", what);
    return result;
}

static void count(struct replay_comparison *result, double difference)
{
    result->differing++;
    result->differing_much += difference > MUCH;
    result->largest = fmax(result->largest, difference);
}

// As a share of full scale.
static double component(enum value_type type, const void *data, size_t index)
{
    union value value = value_at(type, data, index);
    return type == VALUE_F32
               ? value.f
               : (double)value.u / (double)(UINT64_MAX >> (64 - 8 * value_size(type)));
}

static double largest_difference(enum value_type type, const void *a, const void *b,
                                 size_t components)
{
    double largest = 0;
    for (size_t i = 0; i < components; i++) {
        double difference = fabs(component(type, a, i) - component(type, b, i));
        largest = fmax(largest, isfinite(difference) ? difference : 1);
    }
    return largest;
}

struct replay_comparison compare_values(uint64_t event, const char *what, const void *expected,
                                        const void *actual, size_t size, enum value_type type,
                                        size_t components)
{
    size_t element = value_size(type) * components;
    struct replay_comparison result = begin(event, what, size / element);
    bool same = memcmp(expected, actual, size) == 0;
    for (size_t at = 0; !same && at + element <= size; at += element) {
        const char *a = (const char *)expected + at, *b = (const char *)actual + at;
        if (memcmp(a, b, element))
            count(&result, largest_difference(type, a, b, components));
    }
    return result;
}

// Words that both read as ordinary floats may be near; any others must be equal.
static double word_difference(union value a, union value b)
{
    return isnormal(a.f) && isnormal(b.f) ? fmin(fabs((double)a.f - b.f) / fmax(fabsf(a.f), 1), 1)
                                          : 1;
}

struct replay_comparison compare_proof(uint64_t event, const char *what, const struct proof *proof,
                                       uint64_t hash, const void *actual, uint64_t size)
{
    struct replay_comparison result = begin(event, what, (size + 3) / 4);
    if (hash == proof->hash)
        return result;
    for (size_t i = 0; actual && proof->size == size && i < size / 4; i++) {
        union value a = value_at(VALUE_U32, proof->data, i), b = value_at(VALUE_U32, actual, i);
        if (a.u != b.u)
            count(&result, fmin(word_difference(a, b),
                                proof->may_be_bytes ? largest_difference(VALUE_U8, &a, &b, 4) : 1));
    }
    // A hash does not say how much differs.
    if (!result.differing) {
        result.elements = 1;
        count(&result, 1);
    }
    return result;
}

struct replay_comparison compare_presented(const struct capture *capture, uint64_t event,
                                           const void *expected, const struct image *actual)
{
    // Other threads' calls may stand between an image and its present.
    while (event < capture->events.count && event_call(capture, ++event)->action != ACTION_PRESENT)
        continue;
    return compare_values(event, "presented image", expected, actual->pixels, image_size(actual),
                          actual->storage == IMAGE_BYTES ? VALUE_U8 : VALUE_F32, 4);
}
