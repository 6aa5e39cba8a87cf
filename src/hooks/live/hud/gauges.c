#include "hooks/live/hud/gauges.h"

#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "hooks/live/hud/hud.h"
#include "hooks/live/hud/sibling.h"
#include "hooks/live/live.h"

// clang-format off
#ifdef _WIN32
#define MODULE_NAME "drawscope-counters.dll"
#define SYSTEM_FUNCTIONS(X) X(context_create_d3d11)
#else
#define MODULE_NAME "libdrawscope-gauges.so"
#define SYSTEM_FUNCTIONS(X) X(context_create_gl) X(context_create_vulkan) X(gl_disjoint)
#endif
#define LIBRARY_FUNCTIONS(X)                                                                       \
    SYSTEM_FUNCTIONS(X) X(context_destroy) X(counter_count) X(counter_describe) X(counter_find)    \
    X(last_error) X(live_frame_begin) X(live_frame_end) X(live_start) X(live_stop) X(pass_count)   \
    X(sample_begin) X(sample_end) X(sample_move) X(session_poll) X(session_read)
// clang-format on

enum {
    SESSIONS = 64,
    SAMPLE_LIMIT = 256,                     // in a frame
    COLUMN_LIMIT = 2 * BOARD_COUNTER_LIMIT, // each chosen counter, and its weight
    NO_COLUMN = COLUMN_LIMIT,
};

static struct {
#define X(name) __typeof__(drawscope_##name) *(name);
    LIBRARY_FUNCTIONS(X)
#undef X
    bool is_loaded;
} library;

struct frame {
    drawscope_session session;
    uint32_t samples;
    bool is_spoiled;
};

struct gauges {
    drawscope_context context;
    bool has_many_samples;
    gauges_filter *filter;
    void *filter_data;

    uint32_t serial;
    size_t count;
    struct hud_counter chosen[BOARD_COUNTER_LIMIT];
    struct reading {
        uint32_t column, weight; // either may be NO_COLUMN
        bool is_ratio;
        uint64_t frame; // that its value is from
    } readings[BOARD_COUNTER_LIMIT];
    uint32_t columns[COLUMN_LIMIT], column_count; // places in the catalogue
    uint32_t passes;

    // A ring, in which the frame after the last that has ended may be open.
    struct frame frames[SESSIONS];
    uint64_t first_unread, ended;
    bool is_in_frame, is_in_sample;
};

static void load_library(void)
{
    void *module = sibling_open(MODULE_NAME);
    library.is_loaded = module;
#define X(name)         \
    library.is_loaded = \
        library.is_loaded && (library.name = sibling_find(module, "drawscope_" #name));
    LIBRARY_FUNCTIONS(X)
#undef X
    if (!library.is_loaded)
        live_log("There are no live counters: %s", sibling_error());
}

static bool has_library(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_library);
    return library.is_loaded;
}

static bool worked(enum drawscope_status status)
{
    if (status)
        live_log("Live counters: %s", library.last_error());
    return !status;
}

static bool is_offered(const struct gauges *gauges, uint32_t place,
                       struct drawscope_counter *counter)
{
    return !library.counter_describe(gauges->context, place, counter) && counter->available &&
           (!gauges->filter || gauges->filter(counter, gauges->filter_data));
}

static struct gauges *offer(drawscope_context context, gauges_filter *filter, void *data)
{
    struct gauges *gauges = memory_allocate(sizeof(*gauges));
    *gauges = (struct gauges){context, .filter = filter, .filter_data = data};
    uint32_t count = 0;
    library.counter_count(context, &count);
    for (uint32_t place = 0; place < count; place++) {
        struct drawscope_counter counter;
        if (is_offered(gauges, place, &counter))
            live_offer_counter(counter.name, counter.unit, counter.description);
    }
    return gauges;
}

#ifdef _WIN32
struct gauges *gauges_open_d3d11(void *device)
{
    drawscope_context context;
    struct drawscope_d3d11_setup setup = {.device = device, .sessions = SESSIONS};
    if (!has_library() || !worked(library.context_create_d3d11(&setup, &context)))
        return NULL;
    return offer(context, NULL, NULL);
}
#else
struct gauges *gauges_open_gl(const struct drawscope_gl_setup *setup, gauges_filter *filter,
                              void *data)
{
    drawscope_context context;
    if (!has_library() || !worked(library.context_create_gl(setup, &context)))
        return NULL;
    return offer(context, filter, data);
}

struct gauges *gauges_open_vulkan(const struct drawscope_vulkan_setup *setup, gauges_filter *filter,
                                  void *data)
{
    drawscope_context context;
    if (!has_library() || !worked(library.context_create_vulkan(setup, &context)))
        return NULL;
    struct gauges *gauges = offer(context, filter, data);
    gauges->has_many_samples = true;
    return gauges;
}

bool gauges_take_disjoint(struct gauges *gauges, bool *disjoint)
{
    return gauges && !library.gl_disjoint(gauges->context, disjoint);
}
#endif

void gauges_close(struct gauges *gauges)
{
    if (gauges)
        library.context_destroy(gauges->context);
    free(gauges);
}

// NO_COLUMN if it is not offered.
static uint32_t add_column(struct gauges *gauges, const char *name,
                           struct drawscope_counter *counter)
{
    uint32_t place, column = 0;
    if (library.counter_find(gauges->context, name, &place) || !is_offered(gauges, place, counter))
        return NO_COLUMN;
    while (column < gauges->column_count && gauges->columns[column] != place)
        column++;
    gauges->columns[column] = place;
    gauges->column_count = MAXIMUM(gauges->column_count, column + 1);
    return column;
}

static void choose(struct gauges *gauges, const char *name)
{
    struct hud_counter *chosen = &gauges->chosen[gauges->count];
    struct reading *reading = &gauges->readings[gauges->count++];
    struct drawscope_counter counter, weight;
    *chosen = (struct hud_counter){.value = NAN};
    memcpy(chosen->name, name, sizeof(chosen->name) - 1);
    *reading = (struct reading){.column = add_column(gauges, name, &counter), .weight = NO_COLUMN};
    if (reading->column == NO_COLUMN) {
        live_log("%s cannot be counted live in this process.", name);
        return;
    }
    (void)snprintf(chosen->unit, sizeof(chosen->unit), "%s", counter.unit);
    reading->is_ratio = *counter.weight;
    if (reading->is_ratio && gauges->has_many_samples)
        reading->weight = add_column(gauges, counter.weight, &weight);
}

bool gauges_follow_choice(struct gauges *gauges, uint32_t serial)
{
    if (!gauges || serial == gauges->serial)
        return gauges && gauges->column_count;
    if (gauges->column_count)
        library.live_stop(gauges->context);
    gauges->serial = serial;
    gauges->count = gauges->column_count = 0;
    gauges->first_unread = gauges->ended;
    gauges->is_in_frame = gauges->is_in_sample = false;

    char names[BOARD_COUNTER_LIMIT][BOARD_NAME_SIZE];
    size_t count = serial ? live_counter_names(names) : 0;
    for (size_t i = 0; i < count; i++)
        choose(gauges, names[i]);
    struct drawscope_session_setup setup = {gauges->columns, gauges->column_count,
                                            .samples = SAMPLE_LIMIT};
    if (gauges->column_count && !worked(library.pass_count(gauges->context, &setup, &gauges->passes)
                                            ?: library.live_start(gauges->context, &setup)))
        gauges->column_count = 0;
    return gauges->column_count;
}

void gauges_choose_again(struct gauges *gauges)
{
    if (gauges)
        gauges->serial = 0;
}

bool gauges_measure_any(const struct gauges *gauges, gauges_filter *filter, void *data)
{
    for (uint32_t i = 0; gauges && i < gauges->column_count; i++) {
        struct drawscope_counter counter;
        if (!library.counter_describe(gauges->context, gauges->columns[i], &counter) &&
            filter(&counter, data))
            return true;
    }
    return false;
}

static struct frame *open_frame(struct gauges *gauges)
{
    return gauges && gauges->is_in_frame ? &gauges->frames[gauges->ended % SESSIONS] : NULL;
}

void gauges_begin_frame(struct gauges *gauges, void *commands)
{
    if (!gauges || !gauges->column_count || gauges->is_in_frame)
        return;
    if (gauges->ended - gauges->first_unread == SESSIONS)
        gauges->first_unread++;
    struct frame *frame = &gauges->frames[gauges->ended % SESSIONS];
    *frame = (struct frame){0};
    gauges->is_in_frame =
        worked(library.live_frame_begin(gauges->context, commands, &frame->session));
}

void gauges_begin_sample(struct gauges *gauges, void *commands)
{
    struct frame *frame = open_frame(gauges);
    if (!frame || frame->is_spoiled || gauges->is_in_sample)
        return;
    if (frame->samples == SAMPLE_LIMIT)
        live_log("A frame of more than %d submits has no live counters.", SAMPLE_LIMIT);
    else
        gauges->is_in_sample =
            worked(library.sample_begin(frame->session, frame->samples++, commands));
    frame->is_spoiled = !gauges->is_in_sample;
}

void gauges_move_sample(struct gauges *gauges, void *from, void *to)
{
    struct frame *frame = open_frame(gauges);
    if (frame && gauges->is_in_sample)
        frame->is_spoiled |= !worked(library.sample_move(frame->session, from, to));
}

void gauges_end_sample(struct gauges *gauges, void *commands)
{
    struct frame *frame = open_frame(gauges);
    if (!frame || !gauges->is_in_sample)
        return;
    gauges->is_in_sample = false;
    frame->is_spoiled |= !worked(library.sample_end(frame->session, commands));
}

void gauges_spoil_frame(struct gauges *gauges)
{
    struct frame *frame = open_frame(gauges);
    if (frame)
        frame->is_spoiled = true;
}

void gauges_end_frame(struct gauges *gauges, void *commands)
{
    struct frame *frame = open_frame(gauges);
    if (!frame)
        return;
    frame->is_spoiled |= !worked(library.live_frame_end(gauges->context, commands));
    gauges->is_in_frame = gauges->is_in_sample = false;
    gauges->ended++;
}

// Counts add up. A ratio is weighted, unless its weight was in another pass, as the hardware's may
// be: its samples then count alike.
static double total_of(const struct reading *reading, const double *rows, uint32_t row_count,
                       uint32_t stride)
{
    double sum = 0, weights = 0;
    for (const double *row = rows; row_count--; row += stride) {
        bool has_weight = reading->weight != NO_COLUMN && !isnan(row[reading->weight]);
        double weight = has_weight ? row[reading->weight] : 1;
        sum += row[reading->column] * weight;
        weights += weight;
    }
    return reading->is_ratio && weights > 0 ? sum / weights : sum;
}

// False if it has yet to come.
static bool take_frame(struct gauges *gauges, uint64_t number)
{
    const struct frame *frame = &gauges->frames[number % SESSIONS];
    if (frame->is_spoiled)
        return true;
    enum drawscope_status status = library.session_poll(frame->session);
    if (status == DRAWSCOPE_NOT_READY)
        return false;
    if (status == DRAWSCOPE_NO_SUCH_SESSION || !worked(status))
        return true;
    size_t count = (size_t)frame->samples * gauges->column_count;
    double *rows = memory_allocate((count + 1) * sizeof(*rows));
    bool has_rows = worked(library.session_read(frame->session, rows, count));
    for (size_t i = 0; has_rows && i < gauges->count; i++) {
        struct reading *reading = &gauges->readings[i];
        double total = reading->column == NO_COLUMN
                           ? NAN
                           : total_of(reading, rows, frame->samples, gauges->column_count);
        if (!isnan(total)) {
            gauges->chosen[i].value = total;
            reading->frame = number;
        }
    }
    free(rows);
    return true;
}

void gauges_read(struct gauges *gauges, double values[BOARD_COUNTER_LIMIT])
{
    for (size_t i = 0; i < BOARD_COUNTER_LIMIT; i++)
        values[i] = NAN;
    if (!gauges)
        return;
    while (gauges->first_unread < gauges->ended && take_frame(gauges, gauges->first_unread))
        gauges->first_unread++;
    for (size_t i = 0; i < gauges->count; i++) {
        // A value stands through a few rounds of the passes, and no longer.
        if (gauges->first_unread - gauges->readings[i].frame > UINT64_C(4) * gauges->passes)
            gauges->chosen[i].value = NAN;
        values[i] = gauges->chosen[i].value;
    }
    hud_note_counters(gauges->chosen, gauges->count);
}
