#include "replay/vulkan/pipeline/pipeline.h"

#include "capture/event.h"
#include "replay/vulkan/execute.h"
#include "replay/vulkan/pipeline/sections.h"
#include "replay/vulkan/pipeline/summary.h"
#include "replay/vulkan/scope.h"

static void write_tree(struct sections *sections)
{
    enum action action = sections->action;
    // A comparison wants only what the action uses.
    bool is_all = !action || (action != ACTION_DISPATCH && sections->tree->detail == DETAIL_SHOWN);
    bool draws = action == ACTION_DRAW || (is_all && sections->merged->bindings->graphics);
    tree_open(sections->tree, "faults");
    tree_faults(sections->tree, sections->summary);
    tree_close(sections->tree);
    sections_call(sections);
    if (draws)
        sections_inputs(sections);
    if (draws || is_all || action == ACTION_DISPATCH)
        sections_shaders(sections);
    if (draws)
        sections_rasterizer(sections);
    if (action != ACTION_DISPATCH)
        sections_targets(sections);
}

static struct moment moment_of(const struct replay *replay, const struct pipeline_question *asked)
{
    return (struct moment){asked->event,
                           event_call(replay->capture, asked->event)->action && !asked->is_after};
}

static bool answer_one(struct replay *replay, const void *question, struct answer *answer)
{
    const struct pipeline_question *asked = question;
    enum action action = event_call(replay->capture, asked->event)->action;
    if (!(asked->last_event ? execute_approach : execute_seek)(replay, moment_of(replay, asked)))
        return false;
    struct merged merged;
    struct outputs outputs;
    struct pipeline_summary summary = {0};
    merged_find(replay, asked->event, &merged);
    outputs_find(scope_rendering(replay->scope), &outputs);
    summary_read(&merged, &outputs, &summary);
    if ((action == ACTION_DRAW || action == ACTION_DISPATCH) && !pipeline_is_brief(asked->detail))
        summary_find_faults(replay, &merged, action == ACTION_DISPATCH, &summary);
    ANSWER_ADD(answer, PIPELINE_PART_SUMMARY, summary);

    struct tree tree = {&answer->parts[PIPELINE_PART_TREE], .detail = asked->detail};
    struct sections sections = {replay, &tree, action, &merged, &outputs, .summary = &summary};
    if (!asked->only_summary)
        write_tree(&sections);
    return !sections.has_failed;
}

bool pipeline_answer(struct replay *replay, const void *question, struct answer *answer)
{
    const struct pipeline_question *asked = question;
    if (!asked->last_event)
        return answer_one(replay, asked, answer);
    // Many actions are recorded at a time, since a submit for each costs more than most draws do.
    bool worked = execute_seek(replay, moment_of(replay, asked)) &&
                  tree_answer(replay, replay->capture, asked, answer, answer_one) &&
                  scope_finish(replay);
    if (!worked)
        execute_forget(replay);
    return worked;
}
