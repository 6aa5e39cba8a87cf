#include "hooks/live/live.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/clock.h"
#include "base/memory.h"
#include "hooks/live/hud/hud.h"
#include "hooks/live/keeper.h"
#include "hooks/stream.h"

#define MILLISECOND UINT64_C(1000000)
#define TETHER_INTERVAL (250 * MILLISECOND)
// Previews are spaced so that they take a hundredth of the time, within these bounds.
#define PREVIEW_SPACING 100
#define PREVIEW_INTERVAL_LEAST (250 * MILLISECOND)
#define PREVIEW_INTERVAL_MOST (2000 * MILLISECOND)

enum {
    HOLD_POLL_MILLISECONDS = 10
};

// Guards what we write to the board, and the rest of `live`. Nothing else is locked under it.
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static struct live {
    struct channel *_Atomic channel; // NULL if we have nothing to do, or the tool has gone
    atomic_bool is_preview_due, is_key_down;
    _Atomic uint64_t preview_began_at, preview_frame;
    _Atomic uint64_t frames;          // that have been published
    _Atomic uint32_t counters_serial; // of the names that were last handed out
    bool is_connected;
    uint64_t ended_at, tether_tried_at, next_preview_at;
    uint32_t opened, timeline_serial; // as they were when the last frame ended
    bool was_captured;
} live;

static struct board *find_board(void)
{
    struct channel *channel = live.channel;
    return channel ? &channel->board : NULL;
}

void live_connect(void)
{
    struct channel *channel = stream_channel();
    if (live.is_connected || !channel)
        return;
    live.is_connected = true;
    struct board *board = &channel->board;
    if (board->is_live)
        board->lacks_clock = keeper_follow(board, stream_tether());
    live.ended_at = clock_now();
    if (board->is_live || board->shows_hud)
        live.channel = channel;
}

void live_forget(void)
{
    keeper_forget();
    lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    live = (struct live){0};
}

struct live_wishes live_wishes(void)
{
    const struct board *board = find_board();
    if (!board)
        return (struct live_wishes){0};
    bool wants_preview = live.is_preview_due || board->previews_all;
    if (wants_preview) {
        live.preview_began_at = clock_now();
        live.preview_frame = live.frames + 1;
    }
    return (struct live_wishes){
        .is_on = true,
        .counts_actions = true,
        .shows_hud = board->shows_hud,
        .wants_preview = wants_preview,
        .preview_is_urgent = board->previews_all,
        .capture_key = board->capture_key,
        .counters_serial = board->counters_serial,
    };
}

size_t live_counter_names(char names[BOARD_COUNTER_LIMIT][BOARD_NAME_SIZE])
{
    const struct board *board = find_board();
    if (!board)
        return 0;
    uint32_t serial;
    do {
        serial = board->counters_serial;
        memcpy(names, board->counters[serial % 2], sizeof(board->counters[0]));
        atomic_thread_fence(memory_order_acquire);
    } while (serial != board->counters_serial);
    live.counters_serial = serial;
    size_t count = 0;
    while (count < BOARD_COUNTER_LIMIT && names[count][0])
        names[count++][BOARD_NAME_SIZE - 1] = 0;
    return count;
}

#define SET_TEXT(array, text) (void)snprintf(array, sizeof(array), "%s", text)

void live_describe(const char *api, const char *driver, const char *window_system)
{
    struct board *board = find_board();
    if (!board)
        return;
    pthread_mutex_lock(&lock);
    SET_TEXT(board->driver, driver ?: "");
    SET_TEXT(board->window_system, window_system ?: "");
    SET_TEXT(board->api, api);
    pthread_mutex_unlock(&lock);
}

static const struct board_offer *find_offer(const struct board *board, const char *name)
{
    for (size_t i = 0; i < MINIMUM(board->offer_count, BOARD_OFFER_LIMIT); i++)
        if (!strncmp(board->offers[i].name, name, BOARD_NAME_SIZE))
            return &board->offers[i];
    return NULL;
}

void live_offer_counter(const char *name, const char *unit, const char *description)
{
    struct board *board = find_board();
    if (!board || strlen(name) >= BOARD_NAME_SIZE)
        return;
    pthread_mutex_lock(&lock);
    uint32_t count = board->offer_count;
    if (count < BOARD_OFFER_LIMIT && !find_offer(board, name)) {
        SET_TEXT(board->offers[count].name, name);
        SET_TEXT(board->offers[count].unit, unit);
        SET_TEXT(board->offers[count].description, description);
        board->offer_count = count + 1;
    }
    pthread_mutex_unlock(&lock);
}

void live_log(const char *format, ...)
{
    struct board *board = find_board();
    if (!board)
        return;
    char sentence[BOARD_TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(sentence, sizeof(sentence), format, arguments);
    va_end(arguments);

    pthread_mutex_lock(&lock);
    uint32_t count = board->log_count;
    bool is_new = count < BOARD_LOG_LIMIT;
    for (size_t i = 0; is_new && i < count; i++)
        is_new = strncmp(board->log[i], sentence, BOARD_TEXT_SIZE);
    if (is_new) {
        SET_TEXT(board->log[count], sentence);
        board->log_count = count + 1;
    }
    pthread_mutex_unlock(&lock);
}

void live_send_preview(const uint8_t *pixels, uint32_t width, uint32_t height)
{
    struct channel *channel = live.channel;
    if (!channel || width > BOARD_PREVIEW_SIDE || height > BOARD_PREVIEW_SIDE)
        return;
    pthread_mutex_lock(&lock);
    struct board_preview *preview =
        &channel->board.previews[(channel->board.preview_serial + 1) % 2];
    preview->frame = live.preview_frame;
    preview->width = width;
    preview->height = height;
    memcpy(preview->pixels, pixels, (size_t)width * height * 4);
    channel->board.preview_serial++;

    // One that is sent in a later frame has not made the program wait.
    uint64_t now = clock_now(), began_at = live.preview_began_at;
    uint64_t interval = began_at ? (now - began_at) * PREVIEW_SPACING : 0;
    live.next_preview_at =
        now + MINIMUM(MAXIMUM(interval, PREVIEW_INTERVAL_LEAST), PREVIEW_INTERVAL_MOST);
    pthread_mutex_unlock(&lock);
}

void live_note_key(void)
{
    live.is_key_down = true;
}

// Whether we, and not the program, may have made the frame that has just ended a slow one. The
// frame after a capture shares the machine with the tool's compression.
static bool take_disturbance(const struct channel *channel)
{
    uint32_t opened = channel->opened, timeline_serial = channel->board.timeline.serial;
    bool is_captured = opened != live.opened;
    bool is_disturbed = is_captured || live.was_captured || !channel->board.frame_count ||
                        channel->board.pause || timeline_serial != live.timeline_serial;
    live.opened = opened;
    live.timeline_serial = timeline_serial;
    live.was_captured = is_captured;
    return is_disturbed;
}

static bool ask_for_capture(struct channel *channel, enum board_cause cause)
{
    uint64_t ready = CHANNEL_STANDING_BY;
    if (!atomic_compare_exchange_strong(&channel->first_frame, &ready, 1))
        return false;
    channel->board.cause = cause;
    return true;
}

// Returns how long the frame took.
static uint64_t publish(struct channel *channel, const struct live_frame *frame, uint64_t now)
{
    struct board *board = &channel->board;
    struct board_frame *record = &board->frames[board->frame_count % BOARD_FRAME_LIMIT];
    record->number = channel->frames;
    live.frames = record->number;
    record->ended_at = tether_time(board);
    record->duration = now - live.ended_at;
    record->is_disturbed = take_disturbance(channel);
    record->has_actions = frame->has_actions;
    record->width = frame->width;
    record->height = frame->height;
    record->counters_serial = live.counters_serial;
    memcpy(record->actions, frame->actions, sizeof(record->actions));
    memcpy(record->counters, frame->counters, sizeof(record->counters));
    board->frame_count++;
    live.ended_at = now;

    // A key waits until the tool is ready again. The frame after a spike cannot.
    uint64_t spike = board->spike;
    if (live.is_key_down && ask_for_capture(channel, BOARD_CAUSE_KEY))
        live.is_key_down = false;
    else if (spike && record->duration > spike && !record->is_disturbed)
        ask_for_capture(channel, BOARD_CAUSE_SPIKE);

    live.preview_began_at = 0;
    // The last one may be sent during the next frame, and must not pass for that frame's.
    live.is_preview_due = !live.is_preview_due && record->ended_at < board->previews_until &&
                          now >= live.next_preview_at;
    if (live.is_preview_due)
        live.next_preview_at = now + PREVIEW_INTERVAL_LEAST;
    return record->duration;
}

static void tell_hud(const struct channel *channel, uint64_t duration, bool was_captured)
{
    const struct board *board = &channel->board;
    uint32_t serial = board->timeline.serial;
    hud_note_frame(duration, board->pause,
                   serial ? board->timeline.stretches[serial % 2].speed : 1);
    // `run` records frame 1 only in case there is no other.
    if (was_captured && (channel->frames > 1 || !board->is_live))
        hud_note_capture(channel->frames);
}

static bool should_hold(const struct channel *channel)
{
    uint64_t first_frame = channel->first_frame;
    return channel->board.pause == BOARD_PAUSED_REPLAY &&
           (!first_frame || first_frame == CHANNEL_STANDING_BY);
}

// Returns whether the tool is still there.
static bool hold(struct channel *channel)
{
    bool holds = true;
    channel->board.is_held = true;
    while (holds && should_hold(channel))
        holds = tether_holds(stream_tether(), HOLD_POLL_MILLISECONDS);
    channel->board.is_held = false;

    pthread_mutex_lock(&lock);
    live.ended_at = clock_now();
    pthread_mutex_unlock(&lock);
    return holds;
}

void live_end_frame(const struct live_frame *frame)
{
    struct channel *channel = live.channel;
    if (!channel)
        return;
    pthread_mutex_lock(&lock);
    uint64_t now = clock_now();
    uint64_t duration = publish(channel, frame, now);
    bool was_captured = live.was_captured;
    bool tries_tether = now - live.tether_tried_at >= TETHER_INTERVAL;
    if (tries_tether)
        live.tether_tried_at = now;
    pthread_mutex_unlock(&lock);

    keeper_note_presenter();
    if (channel->board.shows_hud)
        tell_hud(channel, duration, was_captured);
    if ((tries_tether && !tether_holds(stream_tether(), 0)) ||
        (should_hold(channel) && !hold(channel)))
        live.channel = NULL;
}
