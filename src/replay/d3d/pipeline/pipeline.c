#include "replay/d3d/pipeline/pipeline.h"

#include <inttypes.h>
#include <stdio.h>

#include "replay/d3d/execute.h"
#include "replay/d3d/pipeline/checks.h"
#include "replay/d3d/pipeline/sections.h"

#define PUT_FIRST(array, text) (*(array) ? 0 : snprintf(array, sizeof(array), "%s", text))

static void summarise_faults(const fault_list *faults, struct pipeline_summary *summary)
{
    VECTOR_EACH(fault, faults)
        if (fault->subject == FAULT_SHADER)
            (void)PUT_FIRST(summary->shader_fault, fault->text);
        else if (fault->subject == FAULT_TEXTURE)
            (void)PUT_FIRST(summary->texture_fault, fault->text);
        else if (fault->subject == FAULT_FRAMEBUFFER)
            (void)PUT_FIRST(summary->framebuffer_fault, fault->text);
}

static void write_faults(struct sections *sections, const fault_list *faults)
{
    static const char *const names[FAULT_SUBJECTS] = {
        [FAULT_INPUTS] = "inputs",   [FAULT_LINKAGE] = "linkage",   [FAULT_CONSTANTS] = "constants",
        [FAULT_STORAGE] = "storage", [FAULT_VIEWPORT] = "viewport",
    };
    tree_open(sections->tree, "faults");
    tree_faults(sections->tree, &sections->summary);
    bool is_told[FAULT_SUBJECTS] = {0};
    VECTOR_EACH(fault, faults) {
        if (names[fault->subject] && !is_told[fault->subject])
            tree_words(sections->tree, names[fault->subject], TREE_INCIDENTAL, "%s", fault->text);
        is_told[fault->subject] = true;
    }
    tree_close(sections->tree);
}

static void write_tree(struct sections *sections, const fault_list *faults)
{
    enum action action = sections->action;
    // A comparison wants only what the action uses.
    bool draws = action == ACTION_DRAW ||
                 (action != ACTION_DISPATCH && sections->tree->detail == DETAIL_SHOWN);
    write_faults(sections, faults);
    sections_arguments(sections);
    if (draws)
        sections_inputs(sections);
    if (draws || action == ACTION_DISPATCH)
        sections_shaders(sections);
    if (draws)
        sections_rasterizer(sections);
    if (draws || action == ACTION_CLEAR)
        sections_targets(sections);
}

static bool answer_one(struct replay *replay, const void *question, struct answer *answer)
{
    const struct pipeline_question *asked = question;
    const struct step *step = step_of(replay, asked->event);
    enum action action = step->call->action;
    if (!execute_seek(replay, (struct moment){asked->event, action && !asked->is_after}))
        return false;
    if (!replay->context)
        return FAIL(replay->error, ERROR_NO_SUCH_EVENT,
                    "There is no device at event %" PRIu64
                    ", so there is no state. Choose one that `drawscope events` lists.",
                    asked->event);

    struct tree tree = {&answer->parts[PIPELINE_PART_TREE], .detail = asked->detail};
    if (replay->is_d3d10)
        tree.renaming = (struct tree_renaming){"D3D11_", "D3D10_"};
    struct sections sections = {replay, step, action, .tree = &tree};
    if ((action == ACTION_DRAW || action == ACTION_DISPATCH) && step->given &&
        !step_work(replay, step, &sections.work))
        return false;
    // A clear takes nothing from the context, but a person wants to see that all the same.
    if (action == ACTION_CLEAR && (asked->only_summary || asked->detail != DETAIL_SHOWN))
        summary_read_clear(&sections);
    else
        summary_read(&sections);
    fault_list faults = {0};
    if (!pipeline_is_brief(asked->detail))
        checks_run(replay, step, &sections.work, &faults);
    summarise_faults(&faults, &sections.summary);
    ANSWER_ADD(answer, PIPELINE_PART_SUMMARY, sections.summary);
    if (!asked->only_summary)
        write_tree(&sections, &faults);
    VECTOR_RELEASE(&faults);
    return !sections.has_failed;
}

bool pipeline_answer(struct replay *replay, const void *question, struct answer *answer)
{
    return tree_answer(replay, replay->capture, question, answer, answer_one);
}
