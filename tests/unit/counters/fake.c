#include "fake.h"

#include <stdlib.h>

#include "counters/context.h"

struct fake fake;

struct fake_source {
    struct source source;
    uint32_t first; // the catalogue's place for its first counter of its own
    // Its counters from this place on are a second group. With limits, a meter holds only so many
    // of each.
    uint32_t second_group, limits[2];
    bool parts_groups;
};

struct fake_meter {
    struct meter meter;
    struct meter_setup setup;
    uint32_t passes_ended, open;
    struct span {
        double began, ended;
        uint32_t passes;
    } * spans;
    size_t span_count;
};

static unsigned exclusive_meters;

double fake_value(uint32_t counter, double work)
{
    return counter == FAKE_RATIO ? 100 / work : work * (counter + 1);
}

static enum drawscope_status take(enum drawscope_status *next)
{
    enum drawscope_status status = *next;
    *next = DRAWSCOPE_OK;
    return status ? status_fail(status, "The fake driver was told to fail.") : DRAWSCOPE_OK;
}

static uint32_t pass_count(struct source *source, const uint32_t *counters, uint32_t count)
{
    (void)source;
    return (count + 1 + 2 * (counters[count - 1] == FAKE_SLOW - FAKE_P0)) / 2;
}

static uint32_t split(struct source *source, const uint32_t *counters, uint32_t count,
                      uint32_t *meters)
{
    const struct fake_source *own = (struct fake_source *)source;
    uint32_t taken[2] = {0}, needs[2] = {0}, total = 0;
    for (uint32_t i = 0; i < count; i++) {
        bool group = counters[i] >= own->second_group;
        meters[i] = taken[group]++ / own->limits[group];
        meters[i] += group && own->parts_groups ? needs[0] : 0;
        needs[group] = meters[i] + 1;
        total = MAXIMUM(total, needs[group]);
    }
    return total;
}

static enum drawscope_status create(struct source *source, const struct meter_setup *setup,
                                    struct meter **made)
{
    if (fake.next_create)
        return take(&fake.next_create);
    const struct fake_source *own = (struct fake_source *)source;
    uint32_t taken[2] = {0};
    for (uint32_t i = 0; source->functions->split && i < setup->counter_count; i++)
        taken[setup->counters[i] >= own->second_group]++;
    assert_true(taken[0] <= own->limits[0] && taken[1] <= own->limits[1]);
    assert_false(own->parts_groups && taken[0] && taken[1]);
    struct fake_meter *meter = memory_allocate(sizeof(*meter));
    meter->setup = *setup;
    fake.meters++;
    fake.meters_made++;
    *made = &meter->meter;
    return DRAWSCOPE_OK;
}

static enum drawscope_status pass_begin(struct meter *base, uint32_t pass, void *commands)
{
    (void)commands;
    struct fake_meter *meter = (struct fake_meter *)base;
    if (fake.next_pass)
        return take(&fake.next_pass);
    assert_true(!pass || pass == meter->passes_ended);
    meter->passes_ended = pass;
    for (size_t i = 0; !pass && i < meter->span_count; i++)
        meter->spans[i].passes = 0;
    exclusive_meters += base->source->exclusive;
    assert_true(exclusive_meters <= 1);
    return DRAWSCOPE_OK;
}

static void pass_end(struct meter *base, uint32_t pass, void *commands)
{
    (void)commands;
    ((struct fake_meter *)base)->passes_ended = pass + 1;
    exclusive_meters -= base->source->exclusive;
}

static enum drawscope_status begin(struct meter *base, const struct stretch *stretch)
{
    struct fake_meter *meter = (struct fake_meter *)base;
    // The time's source begins last, so that its failure leaves the others' stretches to undo.
    if (fake.next_begin && base->source->overlaps)
        return take(&fake.next_begin);
    assert_true(base->source->overlaps || !meter->open);
    assert_true(stretch->number < meter->setup.stretches);
    if (stretch->number >= meter->span_count) {
        size_t count = 2 * (size_t)stretch->number + 1;
        meter->spans = memory_resize(meter->spans, count * sizeof(*meter->spans));
        while (meter->span_count < count)
            meter->spans[meter->span_count++] = (struct span){0};
    }
    meter->spans[stretch->number].began = fake.work;
    meter->spans[stretch->number].passes |= 1U << meter->passes_ended;
    meter->open++;
    fake.open_stretches++;
    return DRAWSCOPE_OK;
}

static enum drawscope_status end(struct meter *base, const struct stretch *stretch)
{
    struct fake_meter *meter = (struct fake_meter *)base;
    assert_true(meter->open);
    meter->open--;
    fake.open_stretches--;
    meter->spans[stretch->number].ended = fake.work;
    return take(&fake.next_end);
}

static enum drawscope_status read_span(struct meter *base, const struct stretch *stretch,
                                       double *values)
{
    const struct fake_meter *meter = (struct fake_meter *)base;
    const struct span *span = &meter->spans[stretch->number];
    assert_int_equal(span->passes, (1U << meter->setup.passes) - 1);
    if (fake.work < span->ended + (double)fake.delay)
        return DRAWSCOPE_NOT_READY;
    for (uint32_t i = 0; i < meter->setup.counter_count; i++) {
        uint32_t place = meter->setup.counters[i], id = base->source->counters[place].id;
        if (id == SOURCE_OWN_COUNTER)
            id = ((struct fake_source *)base->source)->first + place;
        values[i] = fake_value(id, span->ended - span->began);
    }
    return DRAWSCOPE_OK;
}

static void destroy(struct meter *base)
{
    fake.meters--;
    free(((struct fake_meter *)base)->spans);
    free(base);
}

static void close_source(struct source *source)
{
    free(source);
}

#define FUNCTIONS                                                                                 \
    .create = create, .pass_begin = pass_begin, .pass_end = pass_end, .begin = begin, .end = end, \
    .read = read_span, .destroy = destroy, .close = close_source
#define OWN(its_name)                             \
    {                                             \
        SOURCE_OWN_COUNTER,                       \
        {                                         \
            .name = (its_name), .available = true \
        }                                         \
    }
#define OURS(name)            \
    {                         \
        COUNTER_##name,       \
        {                     \
            .available = true \
        }                     \
    }

static const struct source_functions plain = {FUNCTIONS};
static const struct source_functions limited = {FUNCTIONS, .split = split};
static const struct source_functions counted = {FUNCTIONS, .pass_count = pass_count};

// clang-format off
static const struct source_counter
    grouped[] = {OWN("A0"), OWN("A1"), OWN("A2"), OWN("A3"), OWN("A4"), OWN("B0"), OWN("B1")},
    single[] = {OWN("C0"), OWN("C1"), OWN("D0"),
                {SOURCE_OWN_COUNTER, {.name = "Ratio", .weight = "GPUTime", .available = true}}},
    passing[] = {OWN("P0"), OWN("P1"), OWN("a0"), OWN("Slow")},
    counts[] = {OURS(VerticesIn), OURS(VSVerticesIn),
                {COUNTER_PrimitivesIn, {.reason = "The fake has no clipper."}}},
    times[] = {OURS(GPUTime), {COUNTER_PrimitivesIn, {.reason = "Nor has its clock."}}};

#define LIST(list) .name = #list, .counters = (list), .counter_count = ARRAY_COUNT(list)

static const struct fake_source sources[] = {
    {{&limited, LIST(grouped), .exclusive = true}, FAKE_A0, FAKE_B0 - FAKE_A0, {2, 1}, false},
    {{&limited, LIST(single), .exclusive = true}, FAKE_C0, FAKE_D0 - FAKE_C0, {2, 2}, true},
    {{&counted, LIST(passing), .exclusive = true}, .first = FAKE_P0},
    {.source = {&plain, LIST(counts)}},
    {.source = {&plain, LIST(times), .overlaps = true, .waits = true}},
};
// clang-format on

static size_t opened;

static struct source *open_next(const struct source_device *device)
{
    (void)device;
    return memory_copy(&sources[opened++ % ARRAY_COUNT(sources)], sizeof(*sources));
}

static source_open *const all_sources[] = {open_next, open_next, open_next,
                                           open_next, open_next, NULL};

static void flush(struct platform *platform)
{
    (void)platform;
    fake.flushes++;
}

static void destroy_platform(struct platform *platform)
{
    free(platform);
}

int fake_open(void **state)
{
    (void)state;
    static const struct platform_functions functions = {.flush = flush,
                                                        .destroy = destroy_platform};
    struct platform *platform = memory_allocate(sizeof(*platform));
    platform->functions = &functions;
    platform->device.sources = all_sources;
    fake = (struct fake){0};
    exclusive_meters = 0;
    expect_listen();
    return context_from_platform(platform, FAKE_RING, &fake.context);
}

int fake_close(void **state)
{
    (void)state;
    return drawscope_context_destroy(fake.context) || fake.meters || fake.open_stretches;
}

void fake_sample(drawscope_session session, uint32_t id, double work)
{
    expect_ok(drawscope_sample_begin(session, id, NULL));
    fake.work += work;
    expect_ok(drawscope_sample_end(session, NULL));
}

drawscope_session fake_begin(struct drawscope_session_setup setup)
{
    drawscope_session session;
    expect_ok(drawscope_session_begin(fake.context, &setup, &session));
    expect_ok(drawscope_pass_begin(session, NULL));
    return session;
}

void fake_end(drawscope_session session)
{
    expect_ok(drawscope_pass_end(session, NULL));
    expect_ok(drawscope_session_end(session));
}

drawscope_session fake_measure(struct drawscope_session_setup setup, double work)
{
    drawscope_session session;
    expect_ok(drawscope_session_begin(fake.context, &setup, &session));
    for (uint32_t left = passes_of(fake.context, setup); left; left--) {
        expect_ok(drawscope_pass_begin(session, NULL));
        fake_sample(session, 1, work);
        expect_ok(drawscope_pass_end(session, NULL));
    }
    expect_ok(drawscope_session_end(session));
    return session;
}
