#include "analysis/state/summary.h"

#define END_STRING(text) ((text)[sizeof(text) - 1] = 0)

static bool settle(struct pipeline_summary *summary)
{
    END_STRING(summary->framebuffer_fault);
    END_STRING(summary->texture_fault);
    END_STRING(summary->shader_fault);
    ARRAY_EACH(color, summary->colors) {
        END_STRING(color->blend);
        color->write_mask &= 15;
    }
    ARRAY_EACH(face, summary->stencil)
        if (face->compare > COMPARE_ALWAYS || face->on_fail > STENCIL_DECREMENT_WRAP ||
            face->on_depth_fail > STENCIL_DECREMENT_WRAP || face->on_pass > STENCIL_DECREMENT_WRAP)
            return false;
    return summary->cull <= CULL_BOTH && summary->depth_compare <= COMPARE_ALWAYS;
}

bool state_read_summary(struct worker *worker, uint64_t event, uint32_t part,
                        struct pipeline_summary *summary, struct error *error)
{
    struct pipeline_question question = {.event = event, .only_summary = true, .part = part};
    struct answer answer = {0};
    if (!worker_inquire(worker, INQUIRY_PIPELINE, &question, sizeof(question), &answer, error))
        return false;
    bool sound = answer.parts[PIPELINE_PART_SUMMARY].size == sizeof(*summary);
    if (sound)
        *summary = *ANSWER_ITEMS(&answer, PIPELINE_PART_SUMMARY, struct pipeline_summary);
    answer_release(&answer);
    return (sound && settle(summary)) || worker_reject(worker, error);
}
