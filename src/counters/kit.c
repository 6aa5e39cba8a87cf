#include "counters/kit.h"

#include <stdlib.h>

enum {
    // With this many kits waiting for commands that may never run, the oldest is used again. Its
    // pools are reset in the order of the queue, and its new ticket tells the two uses apart.
    PENDING_LIMIT = 64,
    // A kit goes when this many sessions have had no use for it. By then the program has long
    // since waited for its command buffers, as destroying what they name requires.
    IDLE_SESSIONS = 256,
    // Nothing tells commands that were dropped from those of a GPU that has stopped, whose pools
    // must not be destroyed. So while nothing at all runs, no kit is made beyond these.
    UNRUN_LIMIT = 512,
};

bool kit_has_run(const struct shelf *shelf, const struct kit *kit)
{
    for (uint32_t pass = 0; kit->receipt && pass < kit->passes_begun; pass++) {
        if (!shelf->platform->functions->receipt_shows(kit->receipt, pass, kit->ticket))
            return false;
    }
    return true;
}

static void release(struct kit *kit)
{
    for (uint32_t i = 0; kit->needs_release && i < kit->plan->part_count; i++) {
        struct meter *meter = kit->meters[i];
        if (meter && meter->source->functions->release)
            meter->source->functions->release(meter);
    }
    kit->needs_release = false;
}

static void destroy(struct shelf *shelf, struct kit *kit)
{
    for (uint32_t i = 0; i < kit->plan->part_count; i++) {
        if (kit->meters[i])
            kit->meters[i]->source->functions->destroy(kit->meters[i]);
    }
    if (kit->receipt)
        shelf->platform->functions->receipt_destroy(shelf->platform, kit->receipt);
    plan_put(shelf->plans, kit->plan);
    free(kit);
}

static enum drawscope_status create(struct shelf *shelf, struct plan *plan, uint32_t first_pass,
                                    uint32_t passes, struct kit **made)
{
    struct kit *kit = calloc(1, sizeof(*kit) + plan->part_count * sizeof(*kit->meters));
    if (!kit)
        return status_out_of_memory();
    kit->plan = plan;
    kit->first_pass = first_pass;
    kit->passes = passes;
    plan->users++;
    enum drawscope_status status = DRAWSCOPE_OK;
    if (shelf->platform->functions->receipt_create)
        status = shelf->platform->functions->receipt_create(shelf->platform, passes, &kit->receipt);
    for (uint32_t i = 0; i < plan->part_count && !status; i++) {
        const struct part *part = &plan->parts[i];
        if (part->first_pass < first_pass || part->first_pass >= first_pass + passes)
            continue;
        struct meter *meter = NULL;
        status = part->source->functions->create(part->source, &part->setup, &meter);
        if (!status) {
            meter->source = part->source;
            kit->meters[i] = meter;
        }
    }
    if (status)
        destroy(shelf, kit);
    else
        *made = kit;
    return status;
}

// Tickets wrap, and those that are compared are never far apart.
static int32_t tickets_between(uint32_t earlier, uint32_t later)
{
    return (int32_t)(later - earlier);
}

static void note_progress(struct shelf *shelf)
{
    for (const struct kit *kit = shelf->kits; kit; kit = kit->next) {
        if (kit->passes_begun && tickets_between(shelf->newest_run, kit->ticket) > 0 &&
            kit_has_run(shelf, kit))
            shelf->newest_run = kit->ticket;
    }
}

// Commands that have not run when much later ones have were never submitted.
static bool is_stale(const struct shelf *shelf, const struct kit *kit, bool has_run)
{
    return tickets_between(kit->ticket, has_run ? shelf->ticket : shelf->newest_run) >
           (int32_t)(IDLE_SESSIONS + kit->plan->passes);
}

// Takes the best kit for the plan off the shelf, if there is one, and tidies the rest. It counts
// those that have not run.
static struct kit *pick(struct shelf *shelf, const struct plan *plan, uint32_t first_pass,
                        uint32_t *pending)
{
    struct kit **finished = NULL, **oldest = NULL;
    for (struct kit **link = &shelf->kits; *link;) {
        struct kit *kit = *link;
        release(kit);
        bool has_run = kit_has_run(shelf, kit);
        bool fits = kit->plan == plan && kit->first_pass == first_pass;
        if (!(fits && has_run) && is_stale(shelf, kit, has_run)) {
            *link = kit->next;
            destroy(shelf, kit);
            continue;
        }
        *pending += !has_run;
        if (fits && has_run)
            finished = link;
        if (fits && !oldest)
            oldest = link;
        link = &kit->next;
    }
    for (uint32_t i = 0; i < plan->part_count; i++)
        if (plan->parts[i].source->resets_on_host)
            oldest = NULL;
    struct kit **link = finished ?: *pending >= PENDING_LIMIT ? oldest : NULL;
    struct kit *kit = link ? *link : NULL;
    if (kit)
        *link = kit->next;
    return kit;
}

enum drawscope_status kit_take(struct shelf *shelf, struct plan *plan, uint32_t first_pass,
                               uint32_t passes, struct kit **kit)
{
    uint32_t pending = 0;
    note_progress(shelf);
    *kit = pick(shelf, plan, first_pass, &pending);
    if (!*kit && pending >= UNRUN_LIMIT)
        return status_fail(DRAWSCOPE_LIMIT,
                           "%u sessions were given up, and their commands have not run. Submit and "
                           "read a session of one of their setups, or make the context again.",
                           pending);
    enum drawscope_status status =
        *kit ? DRAWSCOPE_OK : create(shelf, plan, first_pass, passes, kit);
    if (status)
        return status;
    // A new receipt holds zeros.
    shelf->ticket = shelf->ticket + 1 ?: 1;
    (*kit)->ticket = shelf->ticket;
    (*kit)->passes_begun = 0;
    (*kit)->needs_release = true;
    return DRAWSCOPE_OK;
}

void kit_give_back(struct shelf *shelf, struct kit *kit, bool may_call_driver)
{
    if (!kit)
        return;
    if (may_call_driver)
        release(kit);
    struct kit **link = &shelf->kits;
    while (*link)
        link = &(*link)->next;
    kit->next = NULL;
    *link = kit;
}

void shelf_empty(struct shelf *shelf)
{
    while (shelf->kits) {
        struct kit *kit = shelf->kits;
        shelf->kits = kit->next;
        destroy(shelf, kit);
    }
}
