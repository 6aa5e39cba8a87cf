#include "app/live/history.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "app/csv.h"
#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"

// How long previews are taken after somebody has asked for one.
#define PREVIEW_LEASE UINT64_C(3000000000)

enum {
    TIMED_FRAMES = 1000,
    PREVIEW_ATTEMPTS = 4,
};

struct frames {
    struct board_frame *items;
    size_t count;
};

static struct frames copy_frames(const struct link *link, uint64_t since, uint64_t limit)
{
    const struct board *board = link_board(link);
    uint64_t end = board->frame_count;
    size_t count = 0;
    limit = MINIMUM(MINIMUM(limit, HISTORY_LIMIT), end);
    while (count < limit &&
           (!since || board->frames[(end - count - 1) % BOARD_FRAME_LIMIT].number > since))
        count++;
    struct frames frames = {memory_allocate((count + 1) * sizeof(*frames.items)), count};
    for (size_t i = 0; i < count; i++)
        frames.items[i] = board->frames[(end - count + i) % BOARD_FRAME_LIMIT];
    return frames;
}

static int compare_durations(const void *a, const void *b)
{
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

// Sorted. Returns how many there are.
static size_t calm_durations(const struct link *link, uint64_t durations[TIMED_FRAMES])
{
    const struct board *board = link_board(link);
    uint64_t end = board->frame_count;
    size_t count = 0;
    for (uint64_t age = 0; age < MINIMUM(end, HISTORY_LIMIT) && count < TIMED_FRAMES; age++) {
        const struct board_frame *frame = &board->frames[(end - age - 1) % BOARD_FRAME_LIMIT];
        if (!frame->is_disturbed)
            durations[count++] = frame->duration;
    }
    qsort(durations, count, sizeof(*durations), compare_durations);
    return count;
}

// The least that this share of them do not exceed.
static uint64_t percentile(const uint64_t *sorted, size_t count, size_t percent)
{
    return sorted[(count * percent + 99) / 100 - 1];
}

uint64_t history_usual_duration(const struct link *link)
{
    uint64_t durations[TIMED_FRAMES];
    size_t count = calm_durations(link, durations);
    return count ? percentile(durations, count, 50) : 0;
}

static json_t *milliseconds_json(uint64_t nanoseconds)
{
    return json_from_real((double)nanoseconds / 1e6);
}

json_t *history_times_json(const struct link *link)
{
    uint64_t durations[TIMED_FRAMES], total = 0;
    size_t count = calm_durations(link, durations);
    for (size_t i = 0; i < count; i++)
        total += durations[i];
    if (!count || !total)
        return json_null();
    return JSON_OBJECT_OF({"frames", json_from_unsigned(count)},
                          {"fps", json_from_measure(1e9 * (double)count / (double)total)},
                          {"mean", milliseconds_json(total / count)},
                          {"p50", milliseconds_json(percentile(durations, count, 50))},
                          {"p90", milliseconds_json(percentile(durations, count, 90))},
                          {"p95", milliseconds_json(percentile(durations, count, 95))},
                          {"p99", milliseconds_json(percentile(durations, count, 99))},
                          {"max", milliseconds_json(durations[count - 1])});
}

struct board_frame history_last_frame(const struct link *link)
{
    const struct board *board = link_board(link);
    uint64_t count = board->frame_count;
    return count ? board->frames[(count - 1) % BOARD_FRAME_LIMIT] : (struct board_frame){0};
}

// NaN if the frame was measured with another choice of counters.
static double counter_of(const struct link *link, const struct board_frame *frame, size_t index)
{
    return frame->counters_serial == link_board(link)->counters_serial ? frame->counters[index]
                                                                       : NAN;
}

static double seconds_of(const struct board_frame *frame, struct history_span span)
{
    return (double)(frame->ended_at - span.epoch) / 1e9;
}

static json_t *frame_json(const struct link *link, const struct board_frame *frame,
                          size_t counter_count, struct history_span span)
{
    uint64_t actions[ACTION_COUNT];
    for (size_t i = 0; i < ACTION_COUNT; i++)
        actions[i] = frame->actions[i];
    json_t *counters = json_array();
    for (size_t i = 0; i < counter_count; i++)
        json_array_append_new(counters, json_from_figure(counter_of(link, frame, i)));
    return JSON_OBJECT_OF(
        {"frame", json_from_unsigned(frame->number)},
        {"time", json_from_real(seconds_of(frame, span))},
        {"ms", milliseconds_json(frame->duration)},
        {"disturbed", json_boolean(frame->is_disturbed)},
        {"actions", frame->has_actions ? json_from_actions(actions) : json_null()},
        {"counters", counters});
}

json_t *history_frames_json(struct process *process, struct history_span span)
{
    const struct link *link = process_main_link(process);
    size_t counter_count = settings_counter_count(&process->settings);
    struct frames frames = copy_frames(link, span.since, span.limit);
    json_t *list = json_array();
    for (size_t i = 0; i < frames.count; i++)
        json_array_append_new(list, frame_json(link, &frames.items[i], counter_count, span));
    // A caller that goes on from `frame` must miss none.
    uint64_t last = frames.count ? frames.items[frames.count - 1].number
                                 : MINIMUM(span.since, link_channel(link)->frames);
    free(frames.items);
    return JSON_OBJECT_OF({"pid", json_integer(process->id)}, {"frame", json_from_unsigned(last)},
                          {"counters", process_counters_json(process)}, {"frames", list});
}

size_t history_write_csv(struct process *process, struct history_span span, struct bytes *out)
{
    const struct link *link = process_main_link(process);
    size_t counter_count = settings_counter_count(&process->settings);
    text_append(out, "frame,time,ms,disturbed");
    for (enum action action = ACTION_NONE + 1; action < ACTION_COUNT; action++)
        bytes_print(out, ",%s", action_name(action));
    for (size_t i = 0; i < counter_count; i++) {
        text_append(out, ",");
        csv_append_text(out, process->settings.counters[i]);
    }
    text_append(out, "\n");

    struct frames frames = copy_frames(link, span.since, span.limit);
    for (const struct board_frame *frame = frames.items; frame < frames.items + frames.count;
         frame++) {
        bytes_print(out, "%" PRIu64 ",%.6f,%.6f,%d", frame->number, seconds_of(frame, span),
                    (double)frame->duration / 1e6, frame->is_disturbed != 0);
        for (enum action action = ACTION_NONE + 1; action < ACTION_COUNT; action++)
            frame->has_actions ? bytes_print(out, ",%u", frame->actions[action])
                               : text_append(out, ",");
        for (size_t i = 0; i < counter_count; i++) {
            double value = counter_of(link, frame, i);
            isnan(value) ? text_append(out, ",") : bytes_print(out, ",%.15g", value);
        }
        text_append(out, "\n");
    }
    free(frames.items);
    return frames.count;
}

json_t *history_preview(struct process *process, uint64_t since, struct bytes *pixels)
{
    struct board *board = link_board(process_main_link(process));
    board->previews_until = clock_now() + PREVIEW_LEASE;
    uint32_t serial, width, height;
    uint64_t frame;
    int attempts = 0;
    do {
        serial = board->preview_serial;
        const volatile struct board_preview *preview = &board->previews[serial % 2];
        frame = preview->frame;
        width = preview->width;
        height = preview->height;
        if (serial == since || width > BOARD_PREVIEW_SIDE || height > BOARD_PREVIEW_SIDE)
            width = height = 0;
        pixels->size = 0;
        bytes_append(pixels, board->previews[serial % 2].pixels, (size_t)width * height * 4);
        atomic_thread_fence(memory_order_acquire);
    } while (serial != board->preview_serial && ++attempts < PREVIEW_ATTEMPTS);
    return JSON_OBJECT_OF({"pid", json_integer(process->id)}, {"serial", json_integer(serial)},
                          {"frame", json_from_unsigned(frame)}, {"width", json_integer(width)},
                          {"height", json_integer(height)});
}
