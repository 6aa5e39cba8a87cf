#include "replay/d3d/texels/usage.h"

#include "replay/d3d/execute.h"
#include "replay/d3d/uses.h"
#include "replay/ledger.h"

struct census {
    struct visitor visitor;
    struct ledger ledger;
    use_list uses;
};

// In Direct3D's own words.
static enum use_role role_of(const struct object_use *use)
{
    if (use->stages && use->view)
        return use->view->kind == OBJECT_SHADER_VIEW ? USE_SHADER_RESOURCE : USE_UNORDERED_ACCESS;
    return use->role == USE_UNIFORM_BLOCK ? USE_CONSTANT_BUFFER
           : use->role == USE_FEEDBACK    ? USE_STREAM_OUTPUT
                                          : use->role;
}

static bool count_uses(struct visitor *visitor, struct replay *replay, const struct step *step)
{
    struct census *census = (struct census *)visitor;
    census->ledger.event = step->event;
    if (!uses_list(replay, step, &census->uses))
        return false;
    VECTOR_EACH(use, &census->uses) {
        ledger_add(&census->ledger, use->object->id, role_of(use), use->access, use->stages);
        ledger_add(&census->ledger, object_id(use->view), role_of(use), use->access, use->stages);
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
