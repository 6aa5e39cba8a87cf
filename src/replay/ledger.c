#include "replay/ledger.h"

void ledger_repeat(struct ledger *ledger, uint32_t first, uint32_t count)
{
    size_t spans = ANSWER_COUNT(ledger->answer, USAGE_PART_SPANS, struct use_span);
    struct use_span *last =
        spans ? &ANSWER_ITEMS(ledger->answer, USAGE_PART_SPANS, struct use_span)[spans - 1] : NULL;
    struct use_span span = {ledger->event, first, count};
    if (last && last->event == span.event && last->first + last->count == first)
        last->count += count;
    else if (count)
        ANSWER_ADD(ledger->answer, USAGE_PART_SPANS, span);
}

static void add(struct ledger *ledger, struct use use)
{
    if (!use.resource)
        return;
    ledger_repeat(ledger, ledger_count(ledger), 1);
    ANSWER_ADD(ledger->answer, USAGE_PART_USES, use);
}

void ledger_add(struct ledger *ledger, uint64_t resource, enum use_role role, unsigned access,
                uint32_t stages)
{
    add(ledger,
        (struct use){resource, (uint16_t)role, (uint16_t)access, .stages = (uint16_t)stages});
}

void ledger_add_aspect(struct ledger *ledger, uint64_t resource, enum use_role role,
                       unsigned access, enum texels_aspect aspect)
{
    add(ledger, (struct use){resource, (uint16_t)role, (uint16_t)access,
                             .aspects = (uint16_t)(1U << aspect)});
}
