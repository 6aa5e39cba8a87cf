#include "counters/context.h"

#include <stdlib.h>

enum {
    DEFAULT_SESSIONS = 64,
    SESSION_LIMIT = 1 << 16
};

struct seat context_seats[SEAT_COUNT] = {[0 ... SEAT_COUNT - 1].lock = SYSTEM_MUTEX_FREE};

static void destroy(struct context *context, bool may_call_driver)
{
    for (uint32_t i = 0; !may_call_driver && i < context->inventory.source_count; i++) {
        struct source *source = context->inventory.sources[i];
        if (source->functions->orphan)
            source->functions->orphan(source);
    }
    if (may_call_driver)
        pass_unwind(context);
    for (uint32_t i = 0; i < context->ring_size; i++)
        session_destroy(context, &context->ring[i], may_call_driver);
    shelf_empty(&context->shelf);
    plan_put(&context->plans, context->live.plan);
    pass_release(&context->pass);
    inventory_close(&context->inventory);
    context->platform->functions->destroy(context->platform);
    free(context->ring);
    free(context);
}

static bool take_seat(struct context *context, drawscope_context *handle)
{
    for (struct seat *seat = context_seats; seat < context_seats + SEAT_COUNT; seat++) {
        system_lock(&seat->lock);
        bool is_free = !seat->context;
        if (is_free) {
            seat->context = context;
            context->seat = seat;
            context->serial = ++seat->serial;
            handle->id = seat_handle(seat, context->serial);
        }
        system_unlock(&seat->lock);
        if (is_free)
            return true;
    }
    return false;
}

enum drawscope_status context_from_platform(struct platform *platform, uint32_t sessions,
                                            drawscope_context *handle)
{
    if (sessions > SESSION_LIMIT) {
        platform->functions->destroy(platform);
        return status_fail(DRAWSCOPE_BAD_ARGUMENT, "A context can keep %d sessions, and not %u.",
                           SESSION_LIMIT, sessions);
    }
    sessions = sessions ?: DEFAULT_SESSIONS;
    struct context *context = calloc(1, sizeof(*context));
    struct session *ring = calloc(sessions, sizeof(*ring));
    if (!context || !ring) {
        free(context);
        free(ring);
        platform->functions->destroy(platform);
        return status_out_of_memory();
    }
    context->platform = platform;
    context->ring = ring;
    context->ring_size = sessions;
    context->shelf = (struct shelf){.platform = platform, .plans = &context->plans};
    inventory_open(&context->inventory, &platform->device);
    platform->device.vulkan.device_info = NULL;
    if (take_seat(context, handle))
        return DRAWSCOPE_OK;
    destroy(context, true);
    return status_fail(DRAWSCOPE_LIMIT, "There are %d contexts already. Destroy some.", SEAT_COUNT);
}

enum drawscope_status context_lock(drawscope_context handle, struct context **context)
{
    *context = seat_lock(handle.id)->context;
    if (*context && (*context)->serial == handle.id >> SEAT_BITS)
        return DRAWSCOPE_OK;
    return status_fail(DRAWSCOPE_NO_SUCH_CONTEXT,
                       "The context was never made, or has been destroyed.");
}

enum drawscope_status context_check_commands(const struct context *context, const void *commands)
{
    if (context->platform->device.is_vulkan == (commands != NULL))
        return DRAWSCOPE_OK;
    return status_fail(DRAWSCOPE_BAD_ARGUMENT,
                       commands ? "`commands` must be NULL in GL and Direct3D."
                                : "`commands` is NULL, and Vulkan needs a command buffer.");
}

enum drawscope_status drawscope_context_destroy(drawscope_context handle)
{
    struct context *context;
    enum drawscope_status status = context_lock(handle, &context);
    if (status)
        return context_unlock(handle.id, status);
    enum obstacle obstacle = platform_obstacle(context->platform, SCRUTINY_WINDOW_SYSTEM);
    if (obstacle == OBSTACLE_DISPLAY_LIST)
        return context_unlock(handle.id, obstacle_status(obstacle));
    context->seat->sampling = 0;
    context->seat->context = NULL;
    destroy(context, obstacle == OBSTACLE_NONE);
    return context_unlock(handle.id, DRAWSCOPE_OK);
}

enum drawscope_status drawscope_counter_count(drawscope_context handle, uint32_t *count)
{
    struct context *context;
    enum drawscope_status status = context_lock(handle, &context) ?: require_argument(count);
    if (!status)
        *count = context->inventory.count;
    return context_unlock(handle.id, status);
}

enum drawscope_status drawscope_counter_describe(drawscope_context handle, uint32_t counter,
                                                 struct drawscope_counter *description)
{
    struct context *context;
    enum drawscope_status status = context_lock(handle, &context) ?: require_argument(description);
    if (!status)
        status = inventory_check(&context->inventory, counter, false);
    if (!status)
        *description = context->inventory.counters[counter].description;
    return context_unlock(handle.id, status);
}

enum drawscope_status drawscope_counter_find(drawscope_context handle, const char *name,
                                             uint32_t *counter)
{
    struct context *context;
    enum drawscope_status status = context_lock(handle, &context) ?: require_argument(name);
    if (!status)
        status = require_argument(counter) ?: inventory_find(&context->inventory, name, counter);
    return context_unlock(handle.id, status);
}

enum drawscope_status drawscope_pass_count(drawscope_context handle,
                                           const struct drawscope_session_setup *setup,
                                           uint32_t *passes)
{
    struct context *context;
    struct plan *plan = NULL;
    enum drawscope_status status = context_lock(handle, &context) ?: require_argument(passes);
    if (!status)
        status = plan_get(&context->plans, &context->inventory, context->platform->device.is_vulkan,
                          setup, false, &plan);
    if (!status) {
        *passes = plan->passes;
        plan_put(&context->plans, plan);
    }
    return context_unlock(handle.id, status);
}
