#include "analysis/pixels/lasting.h"

#include <string.h>

#include "analysis/texels/read.h"
#include "analysis/texels/uses.h"
#include "capture/event.h"

bool lasting_read(const struct why_case *given, struct picture_place place,
                  enum texels_aspect aspect, struct moment moment, struct image *image)
{
    struct image_question question = {moment, place, .insists = INSIST_ON_LEVEL | INSIST_ON_LAYER,
                                      .aspect = aspect};
    return texels_read_image(given->worker, &question, image, NULL, given->error) ||
           given->error->code == ERROR_NO_IMAGE || given->error->code == ERROR_NO_SUCH_RESOURCE;
}

static bool differs_at(const struct image *a, const struct image *b, size_t pixel)
{
    size_t size = image_size(b) / ((size_t)b->width * b->height);
    return !a->pixels || image_size(a) != image_size(b) ||
           memcmp((const char *)a->pixels + pixel * size, (const char *)b->pixels + pixel * size,
                  size / 4 * b->channels);
}

struct pixels_apart lasting_compare(const struct image *a, const struct image *b)
{
    struct pixels_apart difference = {0};
    size_t pixels = b->pixels ? (size_t)b->width * b->height : 0;
    for (size_t pixel = 0; pixel < pixels; pixel++)
        difference.count += differs_at(a, b, pixel);
    for (size_t pixel = 0, seen = 0; pixel < pixels && seen <= difference.count / 2; pixel++)
        if (differs_at(a, b, pixel) && seen++ == difference.count / 2)
            difference.middle =
                (struct region){(uint32_t)(pixel % b->width), (uint32_t)(pixel / b->width), 1, 1};
    return difference;
}

// Blending, tests and loading read a target too, but only to go on with it.
static bool takes_contents(const struct event_use *use)
{
    return use->access & USE_READS && use->role != USE_COLOR_TARGET &&
           use->role != USE_DEPTH_TARGET && use->role != USE_STENCIL_TARGET &&
           use->role != USE_LOAD && use->role != USE_BARRIER;
}

bool lasting_find_horizon(const struct why_case *given, uint64_t resource,
                          enum texels_aspect aspect, struct moment *horizon)
{
    const struct capture *capture = worker_capture(given->worker);
    uint64_t read = 0, end = given->event;
    event_uses uses = {0};
    bool worked = uses_find(given->worker, resource, &uses, given->error);
    VECTOR_EACH(use, &uses)
        if (!read && use->event > given->event && takes_contents(use) &&
            (!use->aspects || use->aspects >> aspect & 1))
            read = use->event;
    VECTOR_RELEASE(&uses);
    while (end < capture->events.count && end != read &&
           event_call(capture, end)->action != ACTION_PRESENT)
        end++;
    *horizon =
        (struct moment){end, end == read || event_call(capture, end)->action == ACTION_PRESENT};
    return worked;
}

bool lasting_count(const struct why_case *given, struct picture_place place,
                   enum texels_aspect aspect, struct moment horizon, struct pixels_apart *lasting)
{
    struct image with = {0}, without = {0};
    bool worked = lasting_read(given, place, aspect, horizon, &with);
    worker_push_edit(given->worker,
                     &(struct edit){EDIT_SKIP, .first = given->event, .last = given->event});
    worked = worked && lasting_read(given, place, aspect, horizon, &without);
    worker_pop_edit(given->worker);
    *lasting = lasting_compare(&without, &with);
    free(with.pixels);
    free(without.pixels);
    return worked;
}
