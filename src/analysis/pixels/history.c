#include "analysis/pixels/history.h"

#include "analysis/state/summary.h"
#include "analysis/texels/read.h"

struct historian {
    struct history *history;
    struct worker *worker;
    struct image_question pixel; // with the picture's defaults filled in
    bool with_fragments;
    struct error *error;
};

static bool read_at(const struct historian *historian, struct moment moment, uint32_t part,
                    struct texel *texel)
{
    struct image_question question = historian->pixel;
    question.part = part;
    return texel_read(historian->worker, question, moment, texel, historian->error);
}

static bool read_tested(const struct historian *historian, const struct touch *touch,
                        const struct pipeline_summary *state, bool is_before,
                        struct history_entry *entry)
{
    struct image_question depth = historian->pixel, stencil = historian->pixel;
    struct moment moment = {entry->event, is_before};
    depth.part = stencil.part = entry->part;
    depth.place = state->depth_target;
    depth.aspect = ASPECT_DEPTH;
    stencil.place = state->stencil_target;
    stencil.aspect = ASPECT_STENCIL;
    depth.place.layer += touch->layer;
    stencil.place.layer += touch->layer;
    return (!state->tests_depth || !depth.place.resource ||
            texel_read(historian->worker, depth, moment, &entry->depth[!is_before],
                       historian->error)) &&
           (!state->tests_stencil || !stencil.place.resource ||
            texel_read(historian->worker, stencil, moment, &entry->stencil[!is_before],
                       historian->error));
}

// All that is asked just before the draw comes first, so that the replay only goes forward.
static bool follow_draw(const struct historian *historian, const struct touch *touch,
                        struct history_entry *entry)
{
    struct pipeline_summary state;
    struct fragment_case given = {{touch->event, .attachment = touch->attachment,
                                   .layer = touch->layer, .region = historian->pixel.region,
                                   .part = entry->part},
                                  .summary = &state};
    if (!state_read_summary(historian->worker, touch->event, entry->part, &state,
                            historian->error) ||
        !read_tested(historian, touch, &state, true, entry) ||
        !probing_find_test(historian->worker, given.question, &entry->failed, historian->error))
        return false;
    if (historian->pixel.aspect == ASPECT_COLOR && touch->attachment < PIPELINE_COLOR_TARGETS) {
        entry->is_masked = !state.colors[touch->attachment].write_mask;
        entry->blends = state.colors[touch->attachment].blends;
    }
    given.depth = entry->depth[0];
    given.stencil = entry->stencil[0];
    given.failed = entry->failed;
    return (!historian->with_fragments ||
            fragments_find(&entry->fragments, historian->worker, &given, historian->error)) &&
           read_tested(historian, touch, &state, false, entry);
}

// A change that no known touch accounts for is found by bisection, between two events' ends.
static bool fill_gap(const struct historian *historian, uint64_t after, struct texel value,
                     uint64_t until, const struct texel *wanted)
{
    while (after < until && !texel_is_same(&value, wanted)) {
        struct history_entry entry = {until, TEST_NONE, .before = value, .after = *wanted};
        while (entry.event - after > 1) {
            struct texel middle;
            uint64_t event = after + (entry.event - after) / 2;
            if (!read_at(historian, (struct moment){event, false}, 0, &middle))
                return false;
            if (texel_is_same(&middle, &value)) {
                after = event;
            } else {
                entry.event = event;
                entry.after = middle;
            }
        }
        if (entry.after.is_defined)
            VECTOR_PUSH(&historian->history->entries, entry);
        after = entry.event;
        value = entry.after;
    }
    return true;
}

static bool follow(const struct historian *historian, const struct touch *touch,
                   struct history_entry *last)
{
    struct history_entry entry = {
        touch->event, .failed = touch->kind == TOUCH_SCISSORED_CLEAR ? TEST_SCISSOR : TEST_NONE,
        .part = (uint32_t)touch->part};
    bool worked =
        read_at(historian, (struct moment){entry.event, true}, entry.part, &entry.before) &&
        (!last->event ||
         fill_gap(historian, last->event, last->after, touch->event - 1, &entry.before)) &&
        (touch->kind != TOUCH_DRAW || follow_draw(historian, touch, &entry)) &&
        read_at(historian, (struct moment){entry.event, false}, entry.part, &entry.after);
    if (!worked || touch->kind != TOUCH_OTHER || touch->is_certain ||
        !texel_is_same(&entry.before, &entry.after))
        VECTOR_PUSH(&historian->history->entries, entry);
    *last = entry;
    return worked;
}

static bool find_picture(struct historian *historian)
{
    struct image_question question = historian->pixel;
    struct image_facts *facts = &historian->history->facts;
    struct image image = {0};
    bool worked = texels_read_image(historian->worker, &question, &image, facts, historian->error);
    free(image.pixels);
    historian->pixel.place = facts->place;
    historian->pixel.aspect = facts->aspect;
    historian->pixel.face = 0;
    historian->pixel.insists = INSIST_ON_LEVEL | INSIST_ON_LAYER;
    return worked && read_at(historian, question.moment, 0, &historian->history->value);
}

bool history_find(struct history *history, struct worker *worker,
                  const struct history_question *question, struct error *error)
{
    struct historian historian = {history, worker, question->image, question->with_fragments,
                                  error};
    if (!find_picture(&historian))
        return false;
    struct moment end = question->image.moment;
    struct touches_question asked = {history->facts.place, question->image.region.x,
                                     question->image.region.y, end.event - end.is_before,
                                     history->facts.aspect};
    struct answer answer = {0};
    struct history_entry last = {0};
    bool worked = !asked.last_event ||
                  worker_inquire(worker, INQUIRY_TOUCHES, &asked, sizeof(asked), &answer, error);
    for (size_t i = 0; worked && i < ANSWER_COUNT(&answer, 0, struct touch); i++) {
        const struct touch *touch = &ANSWER_ITEMS(&answer, 0, struct touch)[i];
        if (touch->event > asked.last_event)
            worked = worker_reject(worker, error);
        else if (touch->event > question->after_event &&
                 (touch->event > last.event ||
                  (touch->event == last.event && touch->part > last.part)))
            worked = follow(&historian, touch, &last);
    }
    answer_release(&answer);
    return worked && (!last.event || fill_gap(&historian, last.event, last.after, asked.last_event,
                                              &history->value));
}

void history_release(struct history *history)
{
    VECTOR_EACH(entry, &history->entries)
        VECTOR_RELEASE(&entry->fragments);
    VECTOR_RELEASE(&history->entries);
}
