#include "replay/gl/pipeline/pipeline.h"

#include <inttypes.h>

#include "capture/event.h"
#include "replay/gl/pipeline/sections.h"
#include "replay/gl/pipeline/summary.h"
#include "replay/gl/script.h"
#include "replay/gl/seek.h"

static void write_tree(const struct sections *sections)
{
    enum action action = sections->call.action;
    // A comparison wants only what the action uses.
    bool draws = action == ACTION_DRAW ||
                 (action != ACTION_DISPATCH && sections->tree->detail == DETAIL_SHOWN);
    tree_open(sections->tree, "faults");
    tree_faults(sections->tree, sections->summary);
    tree_close(sections->tree);
    sections_call(sections);
    if (draws)
        sections_inputs(sections);
    if (draws || action == ACTION_DISPATCH)
        sections_shaders(sections);
    if (draws) {
        sections_fixed_function(sections);
        sections_feedback(sections);
    }
    if (draws || action == ACTION_CLEAR)
        sections_rasterizer(sections);
    if (action != ACTION_DISPATCH)
        sections_targets(sections);
}

static bool answer_one(struct replay *replay, const void *question, struct answer *answer)
{
    const struct pipeline_question *asked = question;
    const struct call *call = event_call(replay->capture, asked->event);
    struct context *context = map_get(&replay->contexts, call->context);
    if (!context && asked->detail != DETAIL_SHOWN)
        return true;
    if (!context)
        return FAIL(replay->error, ERROR_NO_SUCH_EVENT,
                    "No context is current at event %" PRIu64
                    ", so there is no state. Choose one that `drawscope events` lists.",
                    asked->event);
    bool has_parts = seek_has_parts(replay, asked->event);
    struct moment moment = {asked->event, call->action && !asked->is_after};
    if (!seek_part(replay, moment, asked->part ?: PART_LAST))
        return false;

    struct outputs outputs;
    struct pipeline_summary summary = {.parts = has_parts ? replay->lists.parts : 0};
    bool computes = call->action == ACTION_DISPATCH;
    outputs_find(context, &outputs);
    summary_read(context, &outputs, &summary);
    if (!pipeline_is_brief(asked->detail) && (computes || call->action == ACTION_DRAW))
        summary_find_faults(context, &outputs, computes, &summary);
    else if (!pipeline_is_brief(asked->detail))
        outputs_fault(context, &outputs, summary.framebuffer_fault,
                      sizeof(summary.framebuffer_fault));
    ANSWER_ADD(answer, PIPELINE_PART_SUMMARY, summary);

    struct argument arguments[CALL_ARGUMENT_LIMIT];
    struct tree tree = {&answer->parts[PIPELINE_PART_TREE], .detail = asked->detail};
    struct sections sections = {replay,
                                context,
                                &context->features,
                                &tree,
                                asked->event,
                                .outputs = &outputs,
                                .summary = &summary};
    bool worked = asked->only_summary || script_call(replay, call, &sections.call, arguments);
    if (worked && !asked->only_summary) {
        if (asked->detail != DETAIL_BRIEF && context->features.has[FEATURE_IMAGES])
            driver.glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
        write_tree(&sections);
    }
    gl_clear_errors();
    return worked;
}

bool pipeline_answer(struct replay *replay, const void *question, struct answer *answer)
{
    return tree_answer(replay, replay->capture, question, answer, answer_one);
}
