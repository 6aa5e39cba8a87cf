// Says what becomes of a draw whose fragments pass: whether they change a target, and last.
#include <inttypes.h>
#include <math.h>

#include "analysis/pixels/lasting.h"
#include "base/srgb.h"
#include "base/text.h"
#include "capture/event.h"

// The first later event that replaces the pixel, or else the last that changes it.
static bool blame_later(struct why_case *given, struct picture_place place, struct moment horizon,
                        const struct pixels_apart *changed)
{
    struct history_question question = {
        {horizon, place, .insists = INSIST_ON_LEVEL | INSIST_ON_LAYER, .region = changed->middle},
        .after_event = given->event};
    struct history history = {0};
    struct verdict *verdict = given->verdict;
    bool worked = history_find(&history, given->worker, &question, given->error);
    VECTOR_EACH(entry, &history.entries) {
        if (entry->failed != TEST_NONE || entry->is_masked ||
            (entry->blends && texel_is_same(&entry->before, &entry->after)))
            continue;
        verdict->other_event = entry->event;
        if (!entry->blends)
            break;
    }
    history_release(&history);
    verdict->pixel = changed->middle;
    verdict_give(
        verdict, CAUSE_PAINTED_OVER,
        "It changes %s pixel%s, but later events paint over all of that before the target is used.",
        text_count(changed->count).text, text_plural(changed->count));
    if (verdict->other_event)
        verdict_give(
            verdict, CAUSE_PAINTED_OVER,
            " At %" PRIu32 ",%" PRIu32 " it is event %" PRIu64 " (%s).", verdict->pixel.x,
            verdict->pixel.y, verdict->other_event,
            event_call(worker_capture(given->worker), verdict->other_event)->signature->name);
    return worked;
}

static bool is_black(const struct image *image, const struct probed *covered)
{
    bool is_same_size =
        image->width == covered->result.width && image->height == covered->result.height;
    for (size_t pixel = 0; is_same_size && pixel < (size_t)image->width * image->height; pixel++) {
        double rgba[4];
        image_texel(image, (uint32_t)(pixel % image->width), (uint32_t)(pixel / image->width),
                    rgba);
        if (covered->coverage[pixel] > 0 && (rgba[0] != 0 || rgba[1] != 0 || rgba[2] != 0))
            return false;
    }
    return is_same_size;
}

static bool read_output(const struct why_case *given, uint32_t attachment, double color[4])
{
    struct probe_question question = {given->event,
                                      .changes = PROBE_NO_STENCIL | PROBE_NO_DEPTH,
                                      .output = PROBE_FRAGMENTS,
                                      .attachment = attachment,
                                      .layer = given->layer,
                                      .part = given->part,
                                      .region = given->verdict->pixel};
    struct probed probed = {0};
    bool worked = probing_ask(given->worker, &question, &probed, given->error);
    for (size_t i = 0; probed.fragment_count && i < 4; i++)
        color[i] = probed.fragments[probed.fragment_count - 1].color[i];
    probing_release(&probed);
    return worked;
}

// As stored in a plain target, or in an sRGB one.
static bool holds_color(const struct texel *texel, const double color[4], uint32_t write_mask)
{
    bool is_same = true, is_encoded = true;
    for (uint32_t i = 0; i < MINIMUM(texel->channels, 3); i++) {
        double value = color[i], clamped = fmin(fmax(value, 0), 1), stored = texel->values[i];
        double encoded = srgb_from_linear(clamped);
        if (!(write_mask & 1U << i))
            continue;
        is_same &= fmin(fabs(stored - value) / fmax(fabs(value), 1), fabs(stored - clamped)) < 0.02;
        is_encoded &= fabs(stored - encoded) < 0.02;
    }
    return is_same || is_encoded;
}

// The pixel just before the draw, and whether an event of the draw's own frame made it so.
static bool read_under(const struct why_case *given, struct picture_place place,
                       struct texel *under, bool *is_fresh)
{
    struct history_question question = {{{given->event, true},
                                         place,
                                         .insists = INSIST_ON_LEVEL | INSIST_ON_LAYER,
                                         .region = given->verdict->pixel},
                                        .after_event = given->event - 1};
    while (question.after_event &&
           event_call(worker_capture(given->worker), question.after_event)->action !=
               ACTION_PRESENT)
        question.after_event--;
    struct history history = {0};
    bool worked = history_find(&history, given->worker, &question, given->error);
    *under = history.value;
    VECTOR_EACH(entry, &history.entries)
        *is_fresh |= entry->failed == TEST_NONE && !entry->is_masked;
    history_release(&history);
    return worked;
}

static bool blame_unchanged(struct why_case *given, uint32_t attachment, uint64_t count)
{
    const struct pipeline_color_target *target = &given->state.colors[attachment];
    struct verdict *verdict = given->verdict;
    double color[4] = {0};
    struct texel under;
    bool is_fresh = false;
    if (!read_output(given, attachment, color) ||
        !read_under(given, target->place, &under, &is_fresh))
        return false;
    verdict_give(verdict, CAUSE_NONE,
                 "It passes every test at %s pixel%s, and changes none. At %" PRIu32 ",%" PRIu32
                 " it outputs (%.3g, %.3g, %.3g, %.3g)",
                 text_count(count).text, text_plural(count), verdict->pixel.x, verdict->pixel.y,
                 color[0], color[1], color[2], color[3]);
    bool is_dark = color[0] == 0 && color[1] == 0 && color[2] == 0;
    if (*given->state.texture_fault && is_dark)
        return verdict_give(verdict, CAUSE_INCOMPLETE_TEXTURE, ". %s", given->state.texture_fault);
    if (!(target->write_mask & 7))
        return verdict_give(verdict, CAUSE_MASKED,
                            ", but the colour mask lets only alpha through.");
    if (target->blends && !(color[3] > 0 && holds_color(&under, color, target->write_mask)))
        return verdict_give(verdict, CAUSE_BLENDED_AWAY, ", which blending makes nothing of: %s.",
                            target->blend);
    // A still scene draws each frame over the last one's picture.
    if (!is_fresh)
        return verdict_give(verdict, CAUSE_NONE, ", as the target had from an earlier frame.");
    return verdict_give(
        verdict, CAUSE_SAME_COLOR, ", which is what the target has there already%s.",
        (target->write_mask & 7) == 7 ? "" : " in the channels that the colour mask lets through");
}

static bool blame_mask(struct why_case *given, bool has_colors, uint64_t count)
{
    const struct pipeline_summary *state = &given->state;
    bool writes_depth = state->tests_depth && state->writes_depth;
    bool writes_stencil = false;
    ARRAY_EACH(face, state->stencil)
        writes_stencil |= state->tests_stencil && face->write_mask && face->on_pass != STENCIL_KEEP;
    const char *written = writes_depth ? "depth" : "stencil";
    if (!has_colors && (writes_depth || writes_stencil))
        return verdict_give(given->verdict, CAUSE_NONE,
                            "It has no colour target, and writes %s to %s pixel%s.", written,
                            text_count(count).text, text_plural(count));
    verdict_give(given->verdict, CAUSE_MASKED, "It passes every test at %s pixel%s, but %s.",
                 text_count(count).text, text_plural(count),
                 has_colors ? "the colour mask lets no channel through"
                            : "it has no colour target, and writes no depth or stencil");
    return !(writes_depth || writes_stencil) ||
           verdict_give(given->verdict, CAUSE_MASKED, " It does write %s, as a pre-pass would.",
                        written);
}

// Of its colour targets, any that it changes for good makes it visible.
static bool follow_target(struct why_case *given, uint32_t attachment, const struct probed *covered)
{
    struct picture_place place = given->state.colors[attachment].place;
    struct verdict *verdict = given->verdict;
    struct image before = {0}, after = {0};
    bool worked =
        lasting_read(given, place, ASPECT_FIRST, (struct moment){given->event, true}, &before) &&
        lasting_read(given, place, ASPECT_FIRST, (struct moment){given->event, false}, &after);
    struct pixels_apart changed = lasting_compare(&before, &after), lasting = {0};
    bool is_dark = *given->state.texture_fault && after.pixels && is_black(&after, covered);
    free(before.pixels);
    free(after.pixels);
    struct moment horizon;
    if (!worked || !changed.count)
        return worked;
    verdict->message.size = verdict->other_event = 0;
    if (is_dark)
        return verdict_give(verdict, CAUSE_INCOMPLETE_TEXTURE, "It draws nothing but black. %s",
                            given->state.texture_fault);
    if (!lasting_find_horizon(given, place.resource, ASPECT_COLOR, &horizon) ||
        !lasting_count(given, place, ASPECT_FIRST, horizon, &lasting))
        return false;
    if (!lasting.count)
        return blame_later(given, place, horizon, &changed);
    verdict->pixel = lasting.middle;
    return verdict_give(verdict, CAUSE_NONE,
                        "It changes %s pixel%s of resource %" PRIu64
                        ", and makes a difference to %s "
                        "when that is next used, at event %" PRIu64 ".%s%s",
                        text_count(changed.count).text, text_plural(changed.count), place.resource,
                        text_count(lasting.count).text, horizon.event,
                        *given->state.texture_fault ? " " : "", given->state.texture_fault);
}

bool why_output(struct why_case *given)
{
    struct probed covered = {0};
    struct verdict *verdict = given->verdict;
    uint64_t count = 0;
    uint32_t first = UINT32_MAX;
    bool has_colors = false;
    bool worked = why_note_pixel(given, 0, &covered, &count);
    for (uint32_t i = 0; worked && i < PIPELINE_COLOR_TARGETS; i++) {
        const struct pipeline_color_target *target = &given->state.colors[i];
        has_colors |= target->place.resource != 0;
        if (!target->place.resource || !target->write_mask ||
            (verdict->message.size && !verdict->cause))
            continue;
        first = MINIMUM(first, i);
        worked = follow_target(given, i, &covered);
    }
    probing_release(&covered);
    if (!worked || verdict->message.size)
        return worked;
    return first == UINT32_MAX ? blame_mask(given, has_colors, count)
                               : blame_unchanged(given, first, count);
}
