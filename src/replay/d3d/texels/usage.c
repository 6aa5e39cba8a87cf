#include "replay/d3d/texels/usage.h"

#include "replay/d3d/execute.h"
#include "replay/d3d/uses.h"
#include "replay/ledger.h"

struct census {
    struct visitor visitor;
    struct ledger ledger;
    use_list uses;
};

static bool count_uses(struct visitor *visitor, struct replay *replay, const struct step *step)
{
    struct census *census = (struct census *)visitor;
    census->ledger.event = step->event;
    if (!uses_list(replay, step, &census->uses))
        return false;
    VECTOR_EACH(use, &census->uses) {
        ledger_add(&census->ledger, use->object->id, use->role, use->access, use->stages);
        ledger_add(&census->ledger, object_id(use->view), use->role, use->access, use->stages);
    }
    return true;
}

bool usage_answer(struct replay *replay, const void *question, struct answer *answer)
{
    (void)question;
    struct census census = {{.before = count_uses, .is_dry = true}, .ledger.answer = answer};
    bool worked = execute_walk(replay, 0, UINT64_MAX, &census.visitor);
    VECTOR_RELEASE(&census.uses);
    return worked;
}
