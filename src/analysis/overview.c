#include "analysis/overview.h"

#include "base/map.h"

struct overview overview_of(const struct capture *capture)
{
    struct overview overview = {0};
    struct map contexts = {0};
    VECTOR_EACH(call, &capture->calls) {
        if (call->signature->role == ROLE_PRESENTED) {
            overview.width = (uint32_t)call->arguments[PRESENTED_WIDTH].value.u;
            overview.height = (uint32_t)call->arguments[PRESENTED_HEIGHT].value.u;
        }
        if (call->flags & CALL_HIDDEN)
            continue;
        overview.actions[call->action]++;
        overview.errors += call->error != 0;
        overview.cpu_ns += call->cpu_ns;
        overview.threads = MAXIMUM(overview.threads, call->thread);
        if (call->context)
            map_set(&contexts, call->context, map_number(0));
    }
    overview.frames = strtoull(capture_property(capture, "frames"), NULL, 10)
                          ?: MAXIMUM(overview.actions[ACTION_PRESENT], 1);
    overview.contexts = contexts.count;
    map_release(&contexts);
    return overview;
}
