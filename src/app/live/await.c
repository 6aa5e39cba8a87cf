#include "app/live/await.h"

#include "app/live/history.h"
#include "app/live/pace.h"
#include "base/clock.h"

#define MILLISECOND UINT64_C(1000000)
#define POLL_INTERVAL (5 * MILLISECOND)
// How long a paused program may go without a frame before its clock is moved: the first time, each
// later time, and if it may only be slow. Slow frames add to each.
#define FIRST_PATIENCE (100 * MILLISECOND)
#define LATER_PATIENCE (20 * MILLISECOND)
#define LONG_PATIENCE (2000 * MILLISECOND)

enum {
    // In so many of our polls it must have read its clock, or it is not the clock that it waits
    // for.
    IDLE_POLLS = 3,
    // One or two frames may have been under way when the clock stopped.
    FRAMES_IN_FLIGHT = 2,
};

// What the process was doing at the last poll.
struct watch {
    uint64_t progress, progress_at;
    uint64_t quiet_since;
    struct pace_readings readings, idle_polls;
    uint64_t frame_time;
    uint64_t nudged; // since it last made progress
};

static bool rest(struct await *await, struct error *error)
{
    struct session *session = await->session;
    uint64_t until = clock_now() + POLL_INTERVAL;
    pthread_cond_clockwait(&session->changed, &session->lock, CLOCK_MONOTONIC,
                           &(struct timespec){until / 1000000000, until % 1000000000});
    return !session->is_closing || FAIL(error, ERROR_INTERRUPTED, "Drawscope is closing.");
}

static void want_all_previews(struct process *process, bool is_wanted)
{
    for (size_t i = 0; i < process->link_count; i++)
        link_board(&process->links[i])->previews_all = is_wanted;
}

bool await_begin(struct await *await, struct error *error)
{
    struct process *process = await->process;
    uint64_t deadline = clock_now() + await->timeout;
    bool may_go_on = true;
    while (may_go_on && process->is_busy)
        may_go_on =
            rest(await, error) &&
            (clock_now() < deadline ||
             FAIL(error, ERROR_FRAME_NEVER_CAME,
                  "Another command is still waiting for a frame of process %d.", process->id));
    process->is_busy |= may_go_on;
    return may_go_on;
}

void await_want_previews(struct await *await)
{
    want_all_previews(await->process, true);
}

void await_end(struct await *await)
{
    want_all_previews(await->process, false);
    await->process->is_busy = false;
    pthread_cond_broadcast(&await->session->changed);
}

static struct watch begin_watch(struct process *process)
{
    want_all_previews(process, process->pause);
    uint64_t now = clock_now();
    return (struct watch){.progress_at = now,
                          .quiet_since = now,
                          .frame_time = history_usual_duration(process_main_link(process))};
}

// Returns whether the program is only waiting for its clock to move.
static bool is_idle(struct watch *watch, struct process *process, uint64_t progress)
{
    uint64_t now = clock_now();
    struct pace_readings readings = pace_readings(process);
    watch->idle_polls.all += readings.all != watch->readings.all;
    watch->idle_polls.presenter += readings.presenter != watch->readings.presenter;
    watch->readings = readings;
    if (progress != watch->progress) {
        watch->progress = progress;
        watch->progress_at = watch->quiet_since = now;
        watch->idle_polls = (struct pace_readings){0};
        watch->nudged = 0;
    }
    bool draws_at_rest = process_frames(process) > process->frames_at_rest + FRAMES_IN_FLIGHT;
    // A thread for sound reads the clock all through a slow frame, and so proves little.
    bool is_doubtful = draws_at_rest || watch->idle_polls.presenter < IDLE_POLLS;
    uint64_t patience = watch->nudged ? LATER_PATIENCE
                        : is_doubtful ? LONG_PATIENCE
                                      : FIRST_PATIENCE;
    // Once nudged, a presenter that goes on polling is not in the middle of a frame.
    if (!watch->nudged || watch->idle_polls.presenter < 2 * (uint64_t)IDLE_POLLS)
        patience += 2 * watch->frame_time;
    return process->pause && watch->idle_polls.all >= IDLE_POLLS &&
           now - watch->quiet_since >= patience;
}

// By a millisecond, which is the grain of most programs' time, and by more as that fails.
static void nudge(struct await *await, struct watch *watch)
{
    uint64_t step = MAXIMUM(watch->nudged / 4 / MILLISECOND, 1) * MILLISECOND;
    step = MINIMUM(step, 1000 * MILLISECOND);
    pace_advance(await->process, step);
    await->advanced += step;
    watch->nudged += step;
    watch->quiet_since = clock_now();
    watch->idle_polls = (struct pace_readings){0};
}

static bool may_still_come(const struct await *await, const struct watch *watch,
                           struct error *error)
{
    struct process *process = await->process;
    if (process->has_ended)
        return FAIL(error, ERROR_FRAME_NEVER_CAME,
                    "Process %d ended before it finished that frame.", process->id);
    if (clock_now() - watch->progress_at < await->timeout)
        return true;
    return FAIL(error, ERROR_FRAME_NEVER_CAME, "Process %d made no frame in %g s. %s", process->id,
                (double)await->timeout / 1e9,
                process_frames(process)
                    ? "It may draw only on input, or while its window shows. If it is just slow, "
                      "raise --timeout."
                    : "It has never presented: all that it does becomes a capture when it ends. "
                      "With `run --frame-end wait`, each wait for the GPU ends a frame.");
}

bool await_frame(struct await *await, struct error *error)
{
    struct process *process = await->process;
    struct watch watch = begin_watch(process);
    uint64_t before = process_frames(process);
    for (;;) {
        // The first may have read the clock before it moved.
        uint64_t frames = process_frames(process);
        bool idles = is_idle(&watch, process, frames);
        bool has_rested = idles || clock_now() - watch.progress_at >= LONG_PATIENCE;
        if (frames > before + 1 || (frames > before && (has_rested || process->has_ended)))
            return true;
        if (idles)
            nudge(await, &watch);
        if (!may_still_come(await, &watch, error) || !rest(await, error))
            return false;
    }
}

static bool swap_request(const struct link *link, uint64_t from, uint64_t to)
{
    return atomic_compare_exchange_strong(&link_channel(link)->first_frame, &from, to);
}

bool await_capture(struct await *await, const char *cause, struct error *error)
{
    struct process *process = await->process;
    struct watch watch = begin_watch(process);
    struct link *claimed = NULL;
    if (!process->has_ended)
        process_clear_outcome(process);
    while (!process->outcome.summary && !process->outcome.error.code) {
        // A capture that the hooks have begun by themselves must end first.
        struct link *link = claimed ?: process_main_link(process);
        if (!process_wants(process, link))
            return FAIL(error, ERROR_NO_GRAPHICS,
                        "Process %d uses the API %s, not %s. Leave out --api.", process->id,
                        BOARD_TEXT(link_board(link)->api), process->wanted_api);
        if (!claimed && swap_request(link, CHANNEL_STANDING_BY, 1)) {
            claimed = link;
            link->claim = cause;
        }
        const struct channel *channel = link_channel(link);
        if (is_idle(&watch, process,
                    channel->frames + (claimed ? channel->produced + channel->consumed : 0)))
            nudge(await, &watch);
        if (!may_still_come(await, &watch, error) || !rest(await, error)) {
            // One that has begun goes on, for the page.
            if (claimed && claimed->claim && swap_request(claimed, 1, CHANNEL_STANDING_BY))
                claimed->claim = NULL;
            return false;
        }
    }
    if (process->outcome.error.code)
        *error = process->outcome.error;
    return process->outcome.summary;
}
