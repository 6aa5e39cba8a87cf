#include "analysis/texels/uses.h"

#include "capture/event.h"

static int compare_uses(const void *first, const void *second)
{
    const struct event_use *a = first, *b = second;
    return (a->event > b->event) - (a->event < b->event) ?: (int)a->role - (int)b->role ?: (a->resource > b->resource) - (a->resource < b->resource);
}

static void merge(event_uses *uses)
{
    if (uses->count)
        qsort(uses->items, uses->count, sizeof(*uses->items), compare_uses);
    size_t kept = 0;
    VECTOR_EACH(use, uses) {
        if (!kept || compare_uses(&uses->items[kept - 1], use))
            uses->items[kept++] = *use;
        uses->items[kept - 1].access |= use->access;
        uses->items[kept - 1].stages |= use->stages;
        uses->items[kept - 1].aspects |= use->aspects;
    }
    uses->count = kept;
}

// `next` has, for each use, the first from there on that is wanted.
static bool gather(const struct answer *answer, const struct capture *capture, const size_t *next,
                   event_uses *found)
{
    const struct use *uses = ANSWER_ITEMS(answer, USAGE_PART_USES, const struct use);
    for (size_t i = 0; i < ANSWER_COUNT(answer, USAGE_PART_SPANS, struct use_span); i++) {
        struct use_span span = ANSWER_ITEMS(answer, USAGE_PART_SPANS, struct use_span)[i];
        uint64_t end = (uint64_t)span.first + span.count;
        if (!event_exists(capture, span.event) ||
            end > ANSWER_COUNT(answer, USAGE_PART_USES, struct use))
            return false;
        // A table of descriptors may name one resource in every slot.
        struct event_use *last = NULL;
        for (size_t at = next[span.first]; at < end; at = next[at + 1]) {
            if (uses[at].role >= USE_ROLE_COUNT || uses[at].access > USE_BOTH)
                return false;
            if (!last || last->role != uses[at].role || last->resource != uses[at].resource)
                VECTOR_PUSH(found, (struct event_use){span.event, uses[at].role,
                                                      .resource = uses[at].resource});
            last = &found->items[found->count - 1];
            last->access |= uses[at].access;
            last->stages |= uses[at].stages;
            last->aspects |= uses[at].aspects;
        }
    }
    return true;
}

bool uses_select(struct worker *worker, uses_filter *is_wanted, void *context, event_uses *found,
                 struct error *error)
{
    struct answer answer = {0};
    struct usage_question question = {0};
    bool worked =
        worker_inquire(worker, INQUIRY_USAGE, &question, sizeof(question), &answer, error);
    if (worked) {
        size_t count = ANSWER_COUNT(&answer, USAGE_PART_USES, struct use);
        size_t *next = memory_allocate((count + 1) * sizeof(*next));
        next[count] = count;
        for (size_t i = count; i--;)
            next[i] = is_wanted(&ANSWER_ITEMS(&answer, USAGE_PART_USES, struct use)[i], context)
                          ? i
                          : next[i + 1];
        worked =
            gather(&answer, worker_capture(worker), next, found) || worker_reject(worker, error);
        free(next);
    }
    answer_release(&answer);
    merge(found);
    return worked;
}

static bool is_of(const struct use *use, void *resource)
{
    return use->resource == *(const uint64_t *)resource;
}

bool uses_find(struct worker *worker, uint64_t resource, event_uses *found, struct error *error)
{
    return uses_select(worker, is_of, &resource, found, error);
}
