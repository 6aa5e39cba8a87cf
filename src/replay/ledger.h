// Gathers the answer to INQUIRY_USAGE.
#pragma once

#include "replay/texels.h"

struct ledger {
    struct answer *answer;
    uint64_t event; // that uses are added to
};

// Does nothing for resource 0.
void ledger_add(struct ledger *ledger, uint64_t resource, enum use_role role, unsigned access,
                uint32_t stages);

void ledger_add_aspect(struct ledger *ledger, uint64_t resource, enum use_role role,
                       unsigned access, enum texels_aspect aspect);

static inline uint32_t ledger_count(const struct ledger *ledger)
{
    return (uint32_t)ANSWER_COUNT(ledger->answer, USAGE_PART_USES, struct use);
}

// Gives the event uses that an earlier one had.
void ledger_repeat(struct ledger *ledger, uint32_t first, uint32_t count);
