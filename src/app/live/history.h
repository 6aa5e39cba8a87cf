// What a process has published of its frames. Callers hold the session's lock.
#pragma once

#include "app/live/process.h"

// Of the latest frames that were not disturbed: the median in nanoseconds, or 0.
uint64_t history_usual_duration(const struct link *link);
// Of the same: the percentiles, or null.
json_t *history_times_json(const struct link *link);
// All zeros if there is none.
struct board_frame history_last_frame(const struct link *link);

struct history_span {
    uint64_t since, limit; // after this frame, and only the latest so many
    uint64_t epoch;        // from which times are told
};

enum {
    // The rest of the ring may be overwritten while we read.
    HISTORY_LIMIT = 32000
};

json_t *history_frames_json(struct process *process, struct history_span span);
// Returns how many frames it wrote.
size_t history_write_csv(struct process *process, struct history_span span, struct bytes *out);
// Also has the hooks take previews for a while. `since` is the serial of one that the caller has.
json_t *history_preview(struct process *process, uint64_t since, struct bytes *pixels);
