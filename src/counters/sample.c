// Beginning and ending samples. This runs for each draw, so it takes no mutex and, once a loop is
// steady, allocates nothing.
#include <stdlib.h>

#include "counters/context.h"

#define COLD __attribute__((cold, noinline))
#define APART __attribute__((noinline))
#define INLINE __attribute__((always_inline)) static inline

enum {
    VIEW_LIMIT = 32
};

// The track that this thread used last.
static _Thread_local struct {
    uint64_t token;
    void *commands;
    struct track *track;
} recent;

// With no command buffer, samples come from one thread, and need no lock.
static inline void lock(struct pass *pass, const void *commands)
{
    while (commands && atomic_flag_test_and_set_explicit(&pass->busy, memory_order_acquire))
        system_yield();
}

static inline void unlock(struct pass *pass, const void *commands)
{
    if (commands)
        atomic_flag_clear_explicit(&pass->busy, memory_order_release);
}

COLD static enum drawscope_status spoil(struct context *context, enum drawscope_status status,
                                        const void *commands)
{
    lock(&context->pass, commands);
    session_spoil(context->open, status);
    unlock(&context->pass, commands);
    return status;
}

COLD static enum drawscope_status report_no_pass(drawscope_session handle)
{
    struct context *context;
    struct session *session;
    enum drawscope_status status = session_lock(handle, &context, &session);
    if (!status)
        status =
            status_fail(DRAWSCOPE_OUT_OF_ORDER, "A sample must be inside a pass, and %s.",
                        session->state == SESSION_OPEN ? "none is open" : "the session has ended");
    return context_unlock(handle.id, status);
}

// NULL unless the session has a pass open.
static inline struct context *sampling_context(drawscope_session handle)
{
    struct seat *seat = seat_of(handle.id);
    bool is_open =
        handle.id && atomic_load_explicit(&seat->sampling, memory_order_acquire) == handle.id;
    return is_open ? seat->context : NULL;
}

COLD static enum drawscope_status look_for_track(struct context *context, void *commands,
                                                 struct track **found)
{
    enum drawscope_status status = context_check_commands(context, commands);
    if (status)
        return status;
    struct pass *pass = &context->pass;
    lock(pass, commands);
    struct track *track = pass->tracks;
    while (track && track->commands != commands)
        track = track->next;
    if (!track && (track = pass->spare_tracks ?: calloc(1, sizeof(*track)))) {
        pass->spare_tracks = track->next;
        track->next = pass->tracks;
        track->commands = commands;
        track->views = 1;
        track->is_secondary = false;
        track->base_depth = track->count = 0;
        pass->tracks = track;
    }
    unlock(pass, commands);
    if (!track)
        return status_out_of_memory();
    recent.token = pass->token;
    recent.commands = commands;
    *found = recent.track = track;
    return DRAWSCOPE_OK;
}

// NULL unless it is this command buffer's. It is tried first, since in a shared library a thread's
// own variables cost a call.
static inline struct track *newest_track(const struct pass *pass, const void *commands)
{
    struct track *track = atomic_load_explicit(&pass->tracks, memory_order_acquire);
    return track && track->commands == commands ? track : NULL;
}

static inline enum drawscope_status find_track(struct context *context, void *commands,
                                               struct track **track)
{
    struct pass *pass = &context->pass;
    *track = newest_track(pass, commands);
    if (*track)
        return DRAWSCOPE_OK;
    if (recent.token != pass->token || recent.commands != commands)
        return look_for_track(context, commands, track);
    *track = recent.track;
    return DRAWSCOPE_OK;
}

COLD static enum drawscope_status fail_repeated(uint32_t id)
{
    return status_fail(DRAWSCOPE_BAD_ARGUMENT, "This pass has a sample with the id %u already.",
                       id);
}

static enum drawscope_status enrol_first(struct pass *pass, struct session *session,
                                         const struct sample *sample, uint32_t *place)
{
    struct roster *roster = &session->roster;
    if (pass->view_count + sample->views > pass->view_limit)
        return status_fail(DRAWSCOPE_LIMIT,
                           "Sample %u does not fit: a pass of this session holds %u. Raise "
                           "`samples` in its setup.",
                           sample->id, pass->view_limit);
    if (roster_find(roster, sample->id) != NO_SAMPLE)
        return fail_repeated(sample->id);
    if (!roster_add(roster, *sample))
        return status_out_of_memory();
    pass->view_count += sample->views;
    *place = roster->count - 1;
    return DRAWSCOPE_OK;
}

// A sample that differs from the first pass's is let through with no place, so that the program's
// calls stay paired. The session reports it when it ends.
static enum drawscope_status enrol_again(struct pass *pass, struct session *session,
                                         const struct sample *sample, uint32_t *place)
{
    struct roster *roster = &session->roster;
    uint32_t found = pass->sample_count;
    if (found >= roster->count || roster->samples[found].id != sample->id)
        found = roster_find(roster, sample->id);
    if (found == NO_SAMPLE) {
        session_spoil(session, status_fail(DRAWSCOPE_PASSES_DIFFER,
                                           "Pass %u has sample %u, which the first pass lacks.",
                                           pass->number + 1, sample->id));
        return DRAWSCOPE_OK;
    }
    struct sample *first = &roster->samples[found];
    if (first->pass == pass->number)
        return fail_repeated(sample->id);
    if (first->parent != sample->parent || first->depth != sample->depth ||
        first->views != sample->views) {
        session_spoil(session,
                      status_fail(DRAWSCOPE_PASSES_DIFFER,
                                  "In pass %u, sample %u %s than in the first pass.",
                                  pass->number + 1, sample->id,
                                  first->views != sample->views ? "has other views"
                                                                : "lies inside other samples"));
        return DRAWSCOPE_OK;
    }
    first->pass = pass->number;
    *place = found;
    return DRAWSCOPE_OK;
}

// Enrols a sample of the first pass at the roster's end, if it can be done with no search and no
// allocation. The pass is locked.
static inline bool append(struct pass *pass, struct session *session, struct sample sample,
                          struct level *level)
{
    struct roster *roster = &session->roster;
    sample.number = pass->view_count;
    if (session->failure || sample.number + sample.views > pass->view_limit ||
        !roster_can_append(roster, sample.id))
        return false;
    uint32_t place = roster->count++;
    roster->samples[place] = sample;
    pass->view_count = sample.number + sample.views;
    pass->sample_count++;
    level->place = place;
    level->first.number = level->summing = sample.number * pass->stride;
    return true;
}

// Gives the level its place and its first stretch. In a spoiled session it gets neither.
static enum drawscope_status enrol(struct pass *pass, struct session *session, struct sample sample,
                                   struct level *level)
{
    level->place = NO_SAMPLE;
    if (session->failure || (!pass->number && append(pass, session, sample, level)))
        return DRAWSCOPE_OK;
    sample.number = pass->view_count;
    enum drawscope_status status = pass->number
                                       ? enrol_again(pass, session, &sample, &level->place)
                                       : enrol_first(pass, session, &sample, &level->place);
    if (level->place != NO_SAMPLE) {
        pass->sample_count++;
        level->first.number = level->summing =
            session->roster.samples[level->place].number * pass->stride;
    }
    return status;
}

static inline void open_level(struct level *level, const struct track *track, uint32_t id)
{
    level->first.commands = track->commands;
    level->first.views = track->views;
    level->first.is_secondary = track->is_secondary;
    level->id = id;
    level->running = level->interrupted = 0;
}

// Begins stretches until one fails.
static inline enum drawscope_status start(const struct pass *pass, struct level *level,
                                          unsigned runners, const struct stretch *stretch)
{
    for (; runners; runners &= runners - 1) {
        unsigned index = __builtin_ctz(runners);
        enum drawscope_status status =
            pass->runners[index].begin(pass->runners[index].meter, stretch);
        if (status)
            return status;
        level->running |= 1U << index;
    }
    return DRAWSCOPE_OK;
}

// Takes back a sample that could not begin. That cannot be done if its parent was stopped for it,
// or if another thread may have enrolled one since.
COLD static enum drawscope_status withdraw(struct context *context, struct level *level,
                                           enum drawscope_status status)
{
    struct pass *pass = &context->pass;
    const void *commands = level->first.commands;
    struct roster *roster = &context->open->roster;
    if (level->interrupted || commands) {
        spoil(context, status, commands);
    } else {
        pass->sample_count--;
        if (pass->number) {
            roster->samples[level->place].pass--;
        } else {
            roster_remove_last(roster);
            pass->view_count--;
        }
    }
    (void)pass_stop(pass, level, level->running);
    return status;
}

COLD static enum drawscope_status fail_too_deep(const struct plan *plan, uint32_t id,
                                                uint32_t depth)
{
    if (depth >= DEPTH_LIMIT)
        return status_fail(DRAWSCOPE_LIMIT, "Sample %u would nest more than %d deep.", id,
                           DEPTH_LIMIT);
    return status_fail(DRAWSCOPE_LIMIT,
                       "Sample %u would nest %u deep, and %s needs a pass for each level. Set "
                       "`depth` to %u in the session's setup.",
                       id, depth + 1, plan->limiter, depth + 1);
}

static enum drawscope_status begin(struct context *context, struct track *track, uint32_t id)
{
    struct pass *pass = &context->pass;
    struct session *session = context->open;
    uint32_t depth = track->base_depth + track->count;
    if (depth >= pass->depth_limit)
        return fail_too_deep(session->plan, id, depth);
    struct level *level = &track->levels[track->count];
    struct level *parent = track->count ? level - 1 : NULL;
    struct sample sample = {.id = id,
                            .parent = parent ? parent->place : NO_SAMPLE,
                            .depth = depth,
                            .views = track->views};
    open_level(level, track, id);
    lock(pass, track->commands);
    enum drawscope_status status = enrol(pass, session, sample, level);
    unlock(pass, track->commands);
    if (status)
        return status;
    if (level->place != NO_SAMPLE) {
        unsigned resting = turn_holds(session->turn, level->place) ? 0 : pass->waiting;
        if (parent && (level->interrupted = parent->running & pass->summed))
            status = pass_stop(pass, parent, level->interrupted);
        if (!status)
            status = start(pass, level, pass->at_depth[depth] & ~resting, &level->first);
        if (status)
            return withdraw(context, level, status);
    }
    track->count++;
    return DRAWSCOPE_OK;
}

static enum drawscope_status end(struct context *context, struct track *track)
{
    if (!track->count)
        return status_fail(DRAWSCOPE_OUT_OF_ORDER, "No sample is open%s.",
                           track->commands ? " in this command buffer" : "");
    const struct pass *pass = &context->pass;
    struct level *level = &track->levels[--track->count];
    enum drawscope_status status = pass_stop(pass, level, level->running);
    if (!status && level->interrupted) {
        struct level *parent = level - 1;
        struct stretch rest = parent->first;
        rest.number = parent->summing = level->first.number + context->open->plan->offset;
        status = start(pass, parent, level->interrupted, &rest);
    }
    return status ? spoil(context, status, track->commands) : DRAWSCOPE_OK;
}

APART static enum drawscope_status begin_any(struct context *context, uint32_t id, void *commands)
{
    struct track *track;
    return status_report(find_track(context, commands, &track) ?: begin(context, track, id));
}

APART static enum drawscope_status end_any(struct context *context, void *commands)
{
    struct track *track;
    return status_report(find_track(context, commands, &track) ?: end(context, track));
}

// Most samples are *plain*: outermost, with no sample inside, in a plain pass and with rising ids.
// They need no sets of runners, and take a shorter way.

COLD static enum drawscope_status fail_to_begin(struct context *context, struct track *track,
                                                const struct runner *failed,
                                                enum drawscope_status status)
{
    track->count = 0;
    track->levels->running = (1U << (failed - context->pass.runners)) - 1;
    return status_report(withdraw(context, track->levels, status));
}

INLINE enum drawscope_status begin_plain(struct context *context, struct track *track, uint32_t id,
                                         void *commands)
{
    struct pass *pass = &context->pass;
    struct level *level = track->levels;
    struct sample sample = {.id = id, .parent = NO_SAMPLE, .views = track->views};
    if (commands && atomic_flag_test_and_set_explicit(&pass->busy, memory_order_acquire))
        return begin_any(context, id, commands);
    bool is_enrolled = append(pass, context->open, sample, level);
    unlock(pass, commands);
    if (!is_enrolled)
        return begin_any(context, id, commands);
    open_level(level, track, id);
    level->running = pass->at_depth[0];
    track->count = 1;
    const struct runner *runner = pass->runners;
    do {
        enum drawscope_status status = runner->begin(runner->meter, &level->first);
        if (status)
            return fail_to_begin(context, track, runner, status);
    } while (runner++ != pass->last_runner);
    return DRAWSCOPE_OK;
}

COLD static enum drawscope_status fail_to_end(struct context *context, struct level *level,
                                              const struct runner *failed,
                                              enum drawscope_status status)
{
    unsigned rest = (1U << (failed - context->pass.runners)) - 1;
    status = pass_stop(&context->pass, level, rest) ?: status;
    return status_report(spoil(context, status, level->first.commands));
}

INLINE enum drawscope_status end_plain(struct context *context, struct track *track)
{
    const struct runner *runner = context->pass.last_runner;
    track->count = 0;
    for (;; runner--) {
        enum drawscope_status status = runner->end(runner->meter, &track->levels->first);
        if (status)
            return fail_to_end(context, track->levels, runner, status);
        if (runner == context->pass.runners)
            return DRAWSCOPE_OK;
    }
}

// The track, if the pass is plain and the track has this many samples open.
static inline struct track *plain_track(const struct pass *pass, const void *commands,
                                        uint32_t open)
{
    struct track *track = pass->is_plain ? newest_track(pass, commands) : NULL;
    return track && track->count == open && !track->base_depth ? track : NULL;
}

INLINE enum drawscope_status begin_unguarded(struct context *context, uint32_t id, void *commands)
{
    struct track *track = plain_track(&context->pass, commands, 0);
    return track ? begin_plain(context, track, id, commands) : begin_any(context, id, commands);
}

INLINE enum drawscope_status end_unguarded(struct context *context, void *commands)
{
    struct track *track = plain_track(&context->pass, commands, 1);
    bool is_plain = track && track->levels->running == context->pass.at_depth[0] &&
                    track->levels->summing == track->levels->first.number;
    return is_plain ? end_plain(context, track) : end_any(context, commands);
}

APART static enum drawscope_status begin_guarded(struct context *context, uint32_t id,
                                                 void *commands)
{
    return status_report(platform_check(context->platform, context->pass.scrutiny))
               ?: begin_unguarded(context, id, commands);
}

APART static enum drawscope_status end_guarded(struct context *context, void *commands)
{
    return status_report(platform_check(context->platform, context->pass.scrutiny))
               ?: end_unguarded(context, commands);
}

enum drawscope_status drawscope_sample_begin(drawscope_session session, uint32_t id, void *commands)
{
    struct context *context = sampling_context(session);
    if (!context)
        return report_no_pass(session);
    return context->pass.is_guarded ? begin_guarded(context, id, commands)
                                    : begin_unguarded(context, id, commands);
}

enum drawscope_status drawscope_sample_end(drawscope_session session, void *commands)
{
    struct context *context = sampling_context(session);
    if (!context)
        return report_no_pass(session);
    return context->pass.is_guarded ? end_guarded(context, commands)
                                    : end_unguarded(context, commands);
}

static enum drawscope_status move(const struct pass *pass, struct track *from, struct track *to)
{
    if (from->count != 1 || to->count)
        return status_fail(DRAWSCOPE_OUT_OF_ORDER,
                           "To move a sample, one must be open in `from` and none in `to`, and not "
                           "%u and %u.",
                           from->count, to->count);
    for (uint32_t i = 0; i < pass->runner_count; i++)
        if (!pass->runners[i].meter->source->overlaps)
            return status_fail(DRAWSCOPE_UNAVAILABLE,
                               "With %s, a sample must end in the command buffer that it began in.",
                               pass->runners[i].meter->source->name);
    to->levels[0] = from->levels[0];
    to->levels[0].first.commands = to->commands;
    to->levels[0].first.is_secondary = to->is_secondary;
    to->count = from->count--;
    return DRAWSCOPE_OK;
}

enum drawscope_status drawscope_sample_move(drawscope_session session, void *from, void *to)
{
    struct context *context = sampling_context(session);
    if (!context)
        return report_no_pass(session);
    struct track *source, *target;
    enum drawscope_status status = require_argument(from) ?: require_argument(to);
    if (!status)
        status = find_track(context, from, &source) ?: find_track(context, to, &target);
    return status_report(status ?: move(&context->pass, source, target));
}

static enum drawscope_status place_track(const struct plan *plan, struct track *track,
                                         const struct drawscope_place *place)
{
    uint32_t views = place->views ?: 1;
    if (views > VIEW_LIMIT || place->depth >= DEPTH_LIMIT)
        return status_fail(DRAWSCOPE_BAD_ARGUMENT,
                           "There can be %d views and %d samples around, and not %u and %u.",
                           VIEW_LIMIT, DEPTH_LIMIT - 1, views, place->depth);
    if (track->count && place->depth != track->base_depth)
        return status_fail(DRAWSCOPE_OUT_OF_ORDER,
                           "A command buffer's depth cannot change while a sample is open in it.");
    if (plan->has_sums && (place->depth || (track->count && views != track->views)))
        return status_fail(DRAWSCOPE_BAD_ARGUMENT,
                           "With `same_scope`, samples cannot nest across command buffers or "
                           "subpasses. Use `depth` in the session's setup instead.");
    track->views = views;
    track->is_secondary = place->is_secondary;
    track->base_depth = place->depth;
    return DRAWSCOPE_OK;
}

enum drawscope_status drawscope_commands_place(drawscope_session session, void *commands,
                                               const struct drawscope_place *place)
{
    struct context *context = sampling_context(session);
    if (!context)
        return report_no_pass(session);
    struct track *track;
    enum drawscope_status status = require_argument(commands) ?: require_argument(place);
    if (!status)
        status = find_track(context, commands, &track);
    return status_report(status ?: place_track(context->open->plan, track, place));
}
