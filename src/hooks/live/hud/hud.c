// The HUD keeps time by adding up the frames' durations, so it reads no clock that may be paused.
#include "hooks/live/hud/hud.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "hooks/live/hud/panel.h"
#include "hooks/live/live.h"

#define REFRESH_NS UINT64_C(250000000)
#define NOTE_NS UINT64_C(3000000000)

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_key_t picture_key;

static struct {
    struct panel_facts latest, shown; // the history of `latest` is a ring
    uint64_t frames, now_ns;
    uint64_t shown_frames, shown_ns; // those two when `shown` was taken
    uint64_t note_end_ns;
} hud = {.latest.speed = 1, .shown.speed = 1};
static _Atomic uint64_t serial = 1;

// A thread's own.
struct picture {
    struct panel panel;
    uint64_t serial;
};

static void free_picture(void *picture)
{
    free(((struct picture *)picture)->panel.pixels);
    free(picture);
}

// Windows has no fork.
__attribute__((unused)) static void renew_lock(void)
{
    pthread_mutex_init(&lock, NULL);
}

static void start(void)
{
    pthread_key_create(&picture_key, free_picture);
    pthread_atfork(NULL, NULL, renew_lock);
}

static void ensure_started(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start);
}

static void take_lock(void)
{
    ensure_started();
    pthread_mutex_lock(&lock);
}

static void show_latest(void)
{
    if (hud.frames > hud.shown_frames)
        hud.latest.milliseconds =
            (double)(hud.now_ns - hud.shown_ns) / 1e6 / (double)(hud.frames - hud.shown_frames);
    if (hud.now_ns >= hud.note_end_ns)
        hud.latest.captured_frame = 0;
    hud.shown = hud.latest;
    for (size_t i = 0; i < PANEL_HISTORY; i++)
        hud.shown.history[i] = hud.latest.history[(hud.frames + i) % PANEL_HISTORY];
    hud.shown_frames = hud.frames;
    hud.shown_ns = hud.now_ns;
    serial++;
}

void hud_note_frame(uint64_t duration_ns, bool is_paused, double speed)
{
    take_lock();
    hud.latest.history[hud.frames++ % PANEL_HISTORY] = (float)duration_ns / 1e6F;
    hud.now_ns += duration_ns;
    hud.latest.is_paused = is_paused;
    hud.latest.speed = speed;
    if (hud.now_ns - hud.shown_ns >= REFRESH_NS || !hud.shown_ns ||
        is_paused != hud.shown.is_paused || speed != hud.shown.speed)
        show_latest();
    pthread_mutex_unlock(&lock);
}

void hud_note_capture(uint64_t frame)
{
    take_lock();
    hud.latest.captured_frame = frame;
    hud.note_end_ns = hud.now_ns + NOTE_NS;
    show_latest();
    pthread_mutex_unlock(&lock);
}

void hud_note_counters(const struct hud_counter *counters, size_t count)
{
    take_lock();
    hud.latest.counter_count = count;
    memcpy(hud.latest.counters, counters, count * sizeof(*counters));
    pthread_mutex_unlock(&lock);
}

struct live_hud live_hud(void)
{
    ensure_started();
    struct picture *picture = pthread_getspecific(picture_key);
    if (!picture) {
        picture = memory_allocate(sizeof(*picture));
        pthread_setspecific(picture_key, picture);
    }
    if (picture->serial != serial) {
        take_lock();
        struct panel_facts facts = hud.shown;
        picture->serial = serial;
        pthread_mutex_unlock(&lock);
        panel_paint(&picture->panel, &facts);
    }
    return (struct live_hud){picture->panel.pixels, picture->panel.width, picture->panel.height,
                             picture->serial};
}
