#include "replay/vulkan/scope.h"

#include "replay/vulkan/attachments.h"
#include "replay/vulkan/barriers.h"
#include "replay/vulkan/make.h"
#include "replay/vulkan/pins.h"
#include "replay/vulkan/queries.h"

struct open_query {
    struct vkCmdBeginQueryIndexedEXT begin; // linked
    bool is_begun, is_in_pass;              // in our command buffer
    uint32_t views;
};

struct scope {
    struct rendering rendering;
    bool is_suspended;    // the program's dynamic pass, which goes on in ours
    bool defers_resolves; // to its end, so that a stop does not show them early
    bool has_cut_a_query;
    setting_list settings;
    VECTOR(struct open_query) queries;
    const struct vkCmdBeginConditionalRenderingEXT *condition;
    struct feedback feedback;
    struct arena arena;
};

struct scope *scope_create(void)
{
    return memory_allocate(sizeof(struct scope));
}

void scope_reset(struct scope *scope)
{
    VECTOR_RELEASE(&scope->settings);
    VECTOR_RELEASE(&scope->queries);
    arena_release(&scope->arena);
    *scope = (struct scope){0};
}

void scope_destroy(struct scope *scope)
{
    scope_reset(scope);
    free(scope);
}

const struct rendering *scope_rendering(const struct scope *scope)
{
    return &scope->rendering;
}

const setting_list *scope_settings(const struct scope *scope)
{
    return &scope->settings;
}

const struct vkCmdBeginConditionalRenderingEXT *scope_condition(const struct scope *scope)
{
    return scope->condition;
}

bool scope_has_cut_a_query(const struct scope *scope)
{
    return scope->has_cut_a_query;
}

bool scope_watches_draws(const struct scope *scope)
{
    return scope->queries.count || scope->feedback.begin || scope->condition;
}

static bool is_stepwise(const struct replay *replay)
{
    return replay->pace == PACE_STEPWISE;
}

static bool begin_query(struct replay *replay, struct open_query *query)
{
    query->is_begun = true;
    query->is_in_pass = replay->scope->rendering.is_entered;
    query->views = rendering_views(&replay->scope->rendering);
    // The plain command's parameters are the first of the indexed one's.
    return make_command(
        replay, query->begin.index ? COMMAND_vkCmdBeginQueryIndexedEXT : COMMAND_vkCmdBeginQuery,
        &query->begin);
}

static bool end_query(struct replay *replay, struct open_query *query)
{
    struct open_query ended = *query;
    const struct vkCmdBeginQueryIndexedEXT *begin = &ended.begin;
    VECTOR_SWAP_REMOVE(&replay->scope->queries, query);
    queries_mark(replay, ENTITY(begin->queryPool), begin->query, ended.views, true);
    return make_command(replay,
                        begin->index ? COMMAND_vkCmdEndQueryIndexedEXT : COMMAND_vkCmdEndQuery,
                        &(struct vkCmdEndQueryIndexedEXT){begin->commandBuffer, begin->queryPool,
                                                          begin->query, begin->index});
}

// A query cannot be taken up again, so one that spans a stop counts only what came before.
static bool end_begun_queries(struct replay *replay, bool in_pass)
{
    for (size_t i = replay->scope->queries.count; i--;) {
        struct open_query *query = &replay->scope->queries.items[i];
        replay->scope->has_cut_a_query |= query->is_begun;
        if (query->is_begun && query->is_in_pass == in_pass && !end_query(replay, query))
            return false;
    }
    return true;
}

static bool follow_query_end(struct replay *replay, const struct vkCmdEndQuery *given)
{
    VECTOR_EACH(query, &replay->scope->queries)
        if (query->begin.queryPool == given->queryPool && query->begin.query == given->query)
            return (query->is_begun || begin_query(replay, query)) && end_query(replay, query);
    return true;
}

static bool follow_query_begin(struct replay *replay, struct vkCmdBeginQueryIndexedEXT begin)
{
    struct scope *scope = replay->scope;
    if (replay->pinning == PINS_HELD)
        return true;
    VECTOR_PUSH(&scope->queries, (struct open_query){.begin = begin});
    return is_stepwise(replay) ||
           begin_query(replay, &scope->queries.items[scope->queries.count - 1]);
}

bool scope_finish(struct replay *replay)
{
    struct scope *scope = replay->scope;
    if (!replay->device || !replay->device->is_recording)
        return true;
    if (!feedback_pause(replay, &scope->feedback) || !end_begun_queries(replay, true))
        return false;
    rendering_leave(replay, &scope->rendering);
    return end_begun_queries(replay, false) && device_flush(replay, replay->device);
}

static unsigned resolving(const struct replay *replay)
{
    return is_stepwise(replay) || replay->scope->defers_resolves ? PASS_UNRESOLVED : 0;
}

static bool reopen(struct replay *replay)
{
    struct rendering *rendering = &replay->scope->rendering;
    return scope_finish(replay) && device_record(replay, replay->device) &&
           (!rendering_is_open(rendering) ||
            rendering_enter(replay, rendering, PASS_KEEPS | PASS_RESUMES | resolving(replay)));
}

static bool set_again(struct replay *replay)
{
    VECTOR_EACH(setting, &replay->scope->settings)
        if (!make_command(replay, setting->id, setting->arguments))
            return false;
    return true;
}

bool scope_take_up(struct replay *replay)
{
    return reopen(replay) && set_again(replay);
}

static bool prepare_step(struct replay *replay)
{
    if (!set_again(replay))
        return false;
    VECTOR_EACH(query, &replay->scope->queries)
        if (!begin_query(replay, query))
            return false;
    return true;
}

#define OBSERVE(replay, moment, row)                       \
    (!(replay)->observer || !(replay)->observer->moment || \
     (replay)->observer->moment(replay, row, (replay)->step))

// A condition is begun for each action alone, so that it is never open at a stop.
static bool act(struct replay *replay, enum command_id id, const void *arguments)
{
    struct scope *scope = replay->scope;
    struct device *device = replay->device;
    if (replay->step->is_added)
        return make_command(replay, id, arguments);
    while (replay->row < replay->rows.count && replay->rows.items[replay->row] < replay->event)
        replay->row++;
    size_t row = replay->row;
    if (row == replay->rows.count || replay->rows.items[row] != replay->event)
        return FAIL(replay->error, ERROR_CAPTURE_DAMAGED,
                    "The capture is damaged: a command that does work is not marked as an action.");
    bool copies_queries = id == COMMAND_vkCmdCopyQueryPoolResults;
    bool is_conditional = scope->condition && !copies_queries;
    if (!OBSERVE(replay, prepare, row) || (is_stepwise(replay) && !reopen(replay)) ||
        !OBSERVE(replay, before, row) || (is_stepwise(replay) && !prepare_step(replay)) ||
        (command_table[id].action == ACTION_DRAW && !feedback_resume(replay, &scope->feedback)) ||
        (is_conditional &&
         !make_command(replay, COMMAND_vkCmdBeginConditionalRenderingEXT, scope->condition)))
        return false;
    device->actions++;
    replay->last_action = replay->event;
    if (!replay->step->is_skipped &&
        !(copies_queries ? pins_copy(replay, arguments) : make_command(replay, id, arguments)))
        return false;
    if (is_conditional)
        device->call.vkCmdEndConditionalRenderingEXT(device->commands);
    return OBSERVE(replay, after, row) && (!is_stepwise(replay) || scope_finish(replay));
}

static bool begin_pass(struct replay *replay, struct rendering pass)
{
    struct scope *scope = replay->scope;
    if (scope->is_suspended && pass.dynamic) {
        scope->is_suspended = false;
        scope->rendering.dynamic = pass.dynamic;
        return true;
    }
    rendering_leave(replay, &scope->rendering);
    scope->rendering = pass;
    scope->defers_resolves =
        replay->pace == PACE_STOPPABLE && attachments_can_defer_resolves(&pass);
    if (!is_stepwise(replay))
        return rendering_enter(replay, &scope->rendering,
                               replay->pace == PACE_FAITHFUL ? 0 : PASS_KEEPS | resolving(replay));
    return rendering_enter(replay, &scope->rendering, PASS_KEEPS | PASS_UNRESOLVED) &&
           scope_finish(replay);
}

static bool end_pass(struct replay *replay)
{
    struct scope *scope = replay->scope;
    struct rendering *rendering = &scope->rendering;
    scope->is_suspended =
        rendering->dynamic && rendering->dynamic->flags & VK_RENDERING_SUSPENDING_BIT;
    if (scope->is_suspended)
        return true;
    // Once more, to resolve.
    if (resolving(replay) && rendering_is_open(rendering)) {
        rendering_leave(replay, rendering);
        device_barrier(replay->device, replay->device->commands);
        if (!rendering_enter(replay, rendering, PASS_KEEPS | PASS_RESUMES))
            return false;
    }
    rendering_leave(replay, rendering);
    *rendering = (struct rendering){0};
    return true;
}

static bool set_state(struct replay *replay, enum command_id id, const void *arguments)
{
    struct scope *scope = replay->scope;
    if (id == COMMAND_vkCmdPushDescriptorSetWithTemplateKHR) {
        struct vkCmdPushDescriptorSetKHR plain = execution_plain_push(arguments);
        arguments = arena_copy(&scope->arena, &plain, sizeof(plain));
        id = COMMAND_vkCmdPushDescriptorSetKHR;
    }
    const struct vkCmdBindTransformFeedbackBuffersEXT *fed = arguments;
    if (id == COMMAND_vkCmdBindTransformFeedbackBuffersEXT)
        scope->feedback.buffers =
            MAXIMUM(scope->feedback.buffers, fed->firstBinding + fed->bindingCount);
    if (replay->pace != PACE_FAITHFUL)
        settings_add(&scope->settings, (struct setting){id, arguments});
    // An edit may bind a pipeline where the program could not.
    if (id == COMMAND_vkCmdBindPipeline && !feedback_pause(replay, &scope->feedback))
        return false;
    return is_stepwise(replay) || make_command(replay, id, arguments);
}

static bool end_feedback(struct replay *replay, const void *arguments)
{
    struct feedback *feedback = &replay->scope->feedback;
    return (!is_stepwise(replay) || scope_take_up(replay)) && feedback_resume(replay, feedback) &&
           feedback_end(replay, feedback, arguments) &&
           (!is_stepwise(replay) || scope_finish(replay));
}

static bool record_in_scope(struct replay *replay, enum command_id id,
                            const union any_arguments *given)
{
    struct scope *scope = replay->scope;
    switch (id) {
    case COMMAND_vkBeginCommandBuffer:
    case COMMAND_vkEndCommandBuffer:
        scope->settings.count = scope->feedback.buffers = 0;
        return true;
    case COMMAND_vkCmdBeginRenderPass:
    case COMMAND_vkCmdBeginRenderPass2:
        return begin_pass(replay,
                          (struct rendering){.pass = given->vkCmdBeginRenderPass.pRenderPassBegin});
    case COMMAND_vkCmdBeginRendering:
        return begin_pass(replay,
                          (struct rendering){.dynamic = given->vkCmdBeginRendering.pRenderingInfo});
    case COMMAND_vkCmdNextSubpass:
    case COMMAND_vkCmdNextSubpass2:
        rendering_next_subpass(replay, &scope->rendering);
        return true;
    case COMMAND_vkCmdEndRenderPass:
    case COMMAND_vkCmdEndRenderPass2:
    case COMMAND_vkCmdEndRendering:
        return end_pass(replay);
    case COMMAND_vkCmdPipelineBarrier:
    case COMMAND_vkCmdPipelineBarrier2:
        return (is_stepwise(replay) && rendering_is_open(&scope->rendering)) ||
               barriers_record(replay, id, given);
    case COMMAND_vkCmdWaitEvents:
    case COMMAND_vkCmdWaitEvents2:
        return rendering_is_open(&scope->rendering) || barriers_record(replay, id, given);
    case COMMAND_vkCmdBeginQuery: {
        const struct vkCmdBeginQuery *plain = &given->vkCmdBeginQuery;
        return follow_query_begin(
            replay, (struct vkCmdBeginQueryIndexedEXT){plain->commandBuffer, plain->queryPool,
                                                       plain->query, plain->flags, 0});
    }
    case COMMAND_vkCmdBeginQueryIndexedEXT:
        return follow_query_begin(replay, given->vkCmdBeginQueryIndexedEXT);
    case COMMAND_vkCmdEndQuery:
    case COMMAND_vkCmdEndQueryIndexedEXT:
        return follow_query_end(replay, &given->vkCmdEndQuery);
    case COMMAND_vkCmdBeginConditionalRenderingEXT:
    case COMMAND_vkCmdEndConditionalRenderingEXT:
        scope->condition =
            id == COMMAND_vkCmdEndConditionalRenderingEXT ? NULL : (const void *)given;
        return true;
    case COMMAND_vkCmdBeginTransformFeedbackEXT:
        scope->feedback.begin = &given->vkCmdBeginTransformFeedbackEXT;
        return is_stepwise(replay) || feedback_resume(replay, &scope->feedback);
    case COMMAND_vkCmdEndTransformFeedbackEXT:
        return end_feedback(replay, given);
    default:
        return command_table[id].flags & COMMAND_SETS_STATE ? set_state(replay, id, given)
               : command_table[id].action                   ? act(replay, id, given)
                                                            : make_command(replay, id, given);
    }
}

static void follow_pool(struct replay *replay, enum command_id id, const union any_arguments *given)
{
    uint32_t views = rendering_views(&replay->scope->rendering);
    if (id == COMMAND_vkCmdResetQueryPool)
        queries_mark(replay, ENTITY(given->vkCmdResetQueryPool.queryPool),
                     given->vkCmdResetQueryPool.firstQuery, given->vkCmdResetQueryPool.queryCount,
                     false);
    else if (id == COMMAND_vkCmdWriteTimestamp)
        queries_mark(replay, ENTITY(given->vkCmdWriteTimestamp.queryPool),
                     given->vkCmdWriteTimestamp.query, views, true);
    else if (id == COMMAND_vkCmdWriteTimestamp2)
        queries_mark(replay, ENTITY(given->vkCmdWriteTimestamp2.queryPool),
                     given->vkCmdWriteTimestamp2.query, views, true);
}

bool scope_record(struct replay *replay, enum command_id id, const void *arguments)
{
    id = command_table[id].canonical;
    if (command_table[id].flags & COMMAND_ONLY_SHOWN)
        return true;
    // At a stepwise pace, state waits for an action.
    bool is_noted = is_stepwise(replay) && command_table[id].flags & COMMAND_SETS_STATE;
    bool has_stopped = !is_stepwise(replay) && !replay->device->is_recording;
    if (!(has_stopped ? scope_take_up(replay)
                      : is_noted || device_record(replay, replay->device)) ||
        !record_in_scope(replay, id, arguments))
        return false;
    follow_pool(replay, id, arguments);
    return true;
}
