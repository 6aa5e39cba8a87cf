#include "app/live/pace.h"

#include <string.h>

#include "app/live/quirk.h"
#include "base/clock.h"
#include "base/memory.h"

enum {
    CREEP_NANOSECONDS = 1000 // the grain of gettimeofday
};

bool pace_check(const struct process *process, struct error *error)
{
    if (process->has_ended)
        return FAIL(error, ERROR_FRAME_NEVER_CAME, "Process %d has ended.", process->id);
    for (size_t i = 0; i < process->link_count; i++)
        if (link_board(&process->links[i])->lacks_clock)
            return FAIL(
                error, ERROR_UNSUPPORTED,
                "The clock of process %d is out of reach, since %s. It can still be captured.",
                process->id,
                link_board(&process->links[i])->lacks_clock == BOARD_LACKS_WINDOWS_HOOKS
                    ? "Drawscope's DLL is not in it (see `drawscope doctor`)"
                    : "something on the way to it dropped LD_PRELOAD");
    return true;
}

static void publish(struct process *process, struct timeline_stretch stretch)
{
    struct timeline *own = &process->timeline;
    uint32_t serial = ++own->serial;
    own->stretches[serial % 2] = stretch;
    for (size_t i = 0; i < process->link_count; i++) {
        struct timeline *shared = &link_board(&process->links[i])->timeline;
        if (!shared->serial)
            memcpy(shared->leads, own->leads, sizeof(own->leads));
        shared->creep = own->creep;
        shared->stretches[serial % 2] = stretch;
        shared->serial = serial;
    }
}

static void change(struct process *process, uint64_t advance)
{
    struct timeline *own = &process->timeline;
    double speed = process->pause ? 0 : process->speed;
    if (!advance && speed == (own->serial ? own->stretches[own->serial % 2].speed : 1))
        return;
    if (!own->serial && quirk_needs_frame_time(process->id)) {
        own->creep = CREEP_NANOSECONDS;
        process_log(process, "Dear ImGui would end it in a frame that takes no time. So while it "
                             "is paused, each frame moves its clock on by a microsecond.");
    }
    // From here on the hooks see to it that no reading is earlier than the last.
    if (!own->serial) {
        for (size_t i = TIMELINE_MONOTONIC + 1; i < TIMELINE_CLOCK_COUNT; i++)
            own->leads[i] = settings_measure_lead(timeline_clock_ids[i]);
        int64_t now = (int64_t)clock_now();
        publish(process, (struct timeline_stretch){now, now, 1});
    }
    int64_t now = (int64_t)clock_now();
    int64_t seen = timeline_seen(&own->stretches[own->serial % 2], now) + (int64_t)advance;
    publish(process, (struct timeline_stretch){now, seen, speed});
    process->frames_at_rest = process_frames(process);
}

void pace_pause(struct process *process, enum board_pause pause)
{
    process->pause = pause;
    process->outcome.is_current &= pause == BOARD_PAUSED_REPLAY;
    change(process, 0);
    process_publish(process);
}

void pace_hold(struct process *process)
{
    process->pause = BOARD_PAUSED_REPLAY;
    process_publish(process);
}

void pace_set_speed(struct process *process, double speed)
{
    process->speed = speed;
    change(process, 0);
}

void pace_advance(struct process *process, uint64_t nanoseconds)
{
    process->outcome.is_current = false;
    change(process, nanoseconds);
}

struct pace_readings pace_readings(const struct process *process)
{
    struct pace_readings readings = {0};
    for (size_t i = 0; i < process->link_count; i++) {
        const struct timeline *timeline = &link_board(&process->links[i])->timeline;
        readings.all += timeline->readings;
        readings.presenter += timeline->presenter_readings;
    }
    return readings;
}
