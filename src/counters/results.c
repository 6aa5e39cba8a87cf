#include "counters/results.h"

#include <math.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/memory.h"

static double *row_of(const struct session *session, uint32_t place)
{
    return session->values + (size_t)place * session->plan->column_count;
}

static enum drawscope_status prepare_values(struct session *session)
{
    size_t count = ((size_t)session->roster.count + 1) * session->plan->column_count;
    if (count > session->value_capacity || count < session->value_capacity / 64) {
        free(session->values);
        session->values = malloc(count * sizeof(*session->values));
        session->value_capacity = session->values ? count : 0;
        if (!session->values)
            return status_out_of_memory();
    }
    for (size_t i = 0; i < count; i++)
        session->values[i] = NAN;
    session->progress.has_values = true;
    return DRAWSCOPE_OK;
}

static enum drawscope_status read_stretch(const struct session *session, const struct part *part,
                                          struct meter *meter, struct stretch stretch,
                                          uint32_t place, bool adds)
{
    double *values = row_of(session, session->roster.count), *row = row_of(session, place);
    enum drawscope_status status = part->source->functions->read(meter, &stretch, values);
    for (uint32_t i = 0; !status && i < part->setup.counter_count; i++)
        row[part->columns[i]] = values[i] + (adds ? row[part->columns[i]] : 0);
    return status;
}

// Each sample comes after its parent, so going backwards finishes it before it is added.
static void add_to_parents(const struct session *session, const struct part *part)
{
    for (uint32_t place = session->roster.count; place-- > 0;) {
        uint32_t parent = session->roster.samples[place].parent;
        for (uint32_t i = 0; parent != NO_SAMPLE && i < part->setup.counter_count; i++)
            row_of(session, parent)[part->columns[i]] += row_of(session, place)[part->columns[i]];
    }
}

static enum drawscope_status read_part(struct session *session, const struct part *part,
                                       struct meter *meter)
{
    struct progress *progress = &session->progress;
    for (; progress->sample < session->roster.count; progress->sample++) {
        const struct sample *sample = &session->roster.samples[progress->sample];
        if (part->nesting == NESTING_BY_DEPTH && sample->depth != part->depth)
            continue;
        if (part->source->waits && !turn_holds(session->turn, progress->sample))
            continue;
        struct stretch stretch = {.number = sample->number * session->plan->stride,
                                  .views = sample->views};
        enum drawscope_status status = DRAWSCOPE_OK;
        if (!progress->has_first_stretch)
            status = read_stretch(session, part, meter, stretch, progress->sample, false);
        progress->has_first_stretch = !status;
        stretch.number += session->plan->offset;
        if (!status && part->nesting == NESTING_SUMMED && sample->parent != NO_SAMPLE)
            status = read_stretch(session, part, meter, stretch, sample->parent, true);
        if (status)
            return status;
        progress->has_first_stretch = false;
    }
    if (part->nesting == NESTING_SUMMED)
        add_to_parents(session, part);
    progress->sample = 0;
    return DRAWSCOPE_OK;
}

static enum drawscope_status read_parts(struct session *session)
{
    struct progress *progress = &session->progress;
    enum drawscope_status status = progress->has_values ? DRAWSCOPE_OK : prepare_values(session);
    while (!status && progress->part < session->plan->part_count) {
        struct meter *meter = session->kit->meters[progress->part];
        if (meter)
            status = read_part(session, &session->plan->parts[progress->part], meter);
        progress->part += !status;
    }
    return status;
}

void results_collect(struct context *context, struct session *session)
{
    struct platform *platform = context->platform;
    if (!kit_has_run(&context->shelf, session->kit))
        return;
    if (platform->functions->reading_begin)
        platform->functions->reading_begin(platform);
    enum drawscope_status status = read_parts(session);
    if (platform->functions->reading_end)
        platform->functions->reading_end(platform);
    if (status == DRAWSCOPE_NOT_READY)
        return;
    if (status)
        session_spoil(session, status);
    session->state = status ? SESSION_FAILED : SESSION_READY;
    kit_give_back(&context->shelf, session->kit, true);
    session->kit = NULL;
}

enum drawscope_status results_check_counter(const struct context *context, const struct plan *plan,
                                            uint32_t counter)
{
    if (counter < context->inventory.count && plan->columns[counter] != NO_COLUMN)
        return DRAWSCOPE_OK;
    enum drawscope_status status = inventory_check(&context->inventory, counter, false);
    if (status)
        return status;
    const struct derivation *derivation = derivation_of(counter);
    if (derivation && plan->columns[derivation->inputs[0]] != NO_COLUMN &&
        plan->columns[derivation->inputs[1]] != NO_COLUMN)
        return DRAWSCOPE_OK;
    return status_fail(DRAWSCOPE_NO_SUCH_COUNTER, "%s is not among the counters that were chosen.",
                       context->inventory.counters[counter].description.name);
}

double results_value(const struct session *session, uint32_t place, uint32_t counter)
{
    const double *row = row_of(session, place);
    const uint32_t *columns = session->plan->columns;
    if (columns[counter] != NO_COLUMN)
        return row[columns[counter]];
    const struct derivation *derivation = derivation_of(counter);
    double first = row[columns[derivation->inputs[0]]];
    double second = row[columns[derivation->inputs[1]]];
    return isnan(first) || isnan(second) ? NAN : derivation->work_out(first, second);
}

static enum drawscope_status lock_ended(drawscope_session handle, struct context **context,
                                        struct session **session)
{
    enum drawscope_status status = session_lock(handle, context, session);
    if (status)
        return status;
    if ((*session)->state == SESSION_OPEN)
        return status_fail(DRAWSCOPE_OUT_OF_ORDER, "The session is still open. End it first.");
    return (*session)->state == SESSION_FAILED ? session_failure(*session) : DRAWSCOPE_OK;
}

static enum drawscope_status poll_session(struct context *context, struct session *session)
{
    struct platform *platform = context->platform;
    if (session->state == SESSION_PENDING) {
        enum drawscope_status status = platform_check(platform, SCRUTINY_WINDOW_SYSTEM);
        if (status)
            return status;
        results_collect(context, session);
    }
    if (session->state != SESSION_PENDING)
        return session->state == SESSION_READY ? DRAWSCOPE_OK : session_failure(session);
    // A program that does nothing but poll would otherwise wait for work that was never sent.
    if (!session->progress.has_flushed && platform->functions->flush)
        platform->functions->flush(platform);
    session->progress.has_flushed = true;
    return DRAWSCOPE_NOT_READY;
}

enum drawscope_status drawscope_session_poll(drawscope_session handle)
{
    struct context *context;
    struct session *session;
    return context_unlock(handle.id,
                          lock_ended(handle, &context, &session) ?: poll_session(context, session));
}

enum drawscope_status drawscope_session_wait(drawscope_session handle, uint32_t milliseconds)
{
    uint64_t deadline = clock_now() + milliseconds * 1000000ULL;
    // The pauses are counted too, since a debugger may have frozen the program's clock.
    uint64_t left = milliseconds * 1000000ULL;
    for (uint64_t pause = 20000;; pause = MINIMUM(2 * pause, 1000000)) {
        enum drawscope_status status = drawscope_session_poll(handle);
        if (status != DRAWSCOPE_NOT_READY)
            return status;
        if (!left || clock_now() >= deadline)
            break;
        if (system_sleep((uint32_t)MINIMUM(pause, left)))
            left -= MINIMUM(pause, left);
    }
    return status_report(status_fail(DRAWSCOPE_TIMED_OUT,
                                     "The session's results did not come within %u ms. The GPU is "
                                     "still busy or is lost, or in Vulkan a command buffer of one "
                                     "of its passes was not submitted.",
                                     milliseconds));
}

enum drawscope_status drawscope_sample_count(drawscope_session handle, uint32_t *count)
{
    struct context *context;
    struct session *session;
    enum drawscope_status status =
        lock_ended(handle, &context, &session) ?: require_argument(count);
    if (!status)
        *count = session->roster.count;
    return context_unlock(handle.id, status);
}

enum drawscope_status drawscope_sample_id(drawscope_session handle, uint32_t index, uint32_t *id)
{
    struct context *context;
    struct session *session;
    enum drawscope_status status = lock_ended(handle, &context, &session) ?: require_argument(id);
    if (!status && index >= session->roster.count)
        status = status_fail(DRAWSCOPE_NO_SUCH_SAMPLE,
                             "The session has %u samples, so none is at index %u.",
                             session->roster.count, index);
    if (!status)
        *id = session->roster.samples[index].id;
    return context_unlock(handle.id, status);
}

static enum drawscope_status read_value(struct context *context, struct session *session,
                                        uint32_t id, uint32_t counter, double *value)
{
    uint32_t place = roster_find(&session->roster, id);
    if (place == NO_SAMPLE)
        return status_fail(DRAWSCOPE_NO_SUCH_SAMPLE, "The session has no sample with the id %u.",
                           id);
    enum drawscope_status status = results_check_counter(context, session->plan, counter);
    if (!status && session->state != SESSION_READY)
        status = poll_session(context, session);
    if (status)
        return status;
    double found = results_value(session, place, counter);
    if (isnan(found) && session->frame)
        return status_fail(DRAWSCOPE_NO_SUCH_COUNTER,
                           "This frame did not take %s for this sample. drawscope_live_read finds "
                           "the newest that did.",
                           context->inventory.counters[counter].description.name);
    *value = found;
    return DRAWSCOPE_OK;
}

enum drawscope_status drawscope_sample_read(drawscope_session handle, uint32_t id, uint32_t counter,
                                            double *value)
{
    struct context *context;
    struct session *session;
    enum drawscope_status status =
        lock_ended(handle, &context, &session) ?: require_argument(value);
    return context_unlock(handle.id, status ?: read_value(context, session, id, counter, value));
}

static enum drawscope_status read_all(struct context *context, struct session *session,
                                      double *values, size_t capacity)
{
    const struct drawscope_session_setup *setup = &session->plan->setup;
    size_t needed = (size_t)session->roster.count * setup->counter_count;
    if (capacity < needed)
        return status_fail(DRAWSCOPE_BAD_ARGUMENT,
                           "There is room for %zu values, and %u samples of %u counters need %zu.",
                           capacity, session->roster.count, setup->counter_count, needed);
    enum drawscope_status status = poll_session(context, session);
    for (uint32_t place = 0; !status && place < session->roster.count; place++) {
        for (uint32_t i = 0; i < setup->counter_count; i++)
            *values++ = results_value(session, place, setup->counters[i]);
    }
    return status;
}

enum drawscope_status drawscope_session_read(drawscope_session handle, double *values,
                                             size_t capacity)
{
    struct context *context;
    struct session *session;
    enum drawscope_status status =
        lock_ended(handle, &context, &session) ?: require_argument(values);
    return context_unlock(handle.id, status ?: read_all(context, session, values, capacity));
}
