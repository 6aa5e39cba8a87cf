#include "analysis/pixels/overlay.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "analysis/pixels/probing.h"
#include "analysis/state/summary.h"
#include "base/text.h"
#include "capture/event.h"

enum {
    RED = 0xe62828,
    GREEN = 0x28c850,
    BLUE = 0x3c64ff,
    MAGENTA = 0xff00ff,
    YELLOW = 0xffe600,

    LAYER_LIMIT = 2048,
};

struct painter {
    struct worker *worker;
    uint64_t event;
    const struct image *under;
    uint8_t *pixels;
    size_t count;
    struct bytes *legend;
    struct error *error;
    const struct picture_place *place;
};

struct overlay {
    const char *name;
    bool (*paint)(struct painter *painter, const struct overlay *overlay);
    // Where the first probe covers gets the first colour, and then likewise the second.
    uint32_t changes[2], colors[2];
    const char *meanings[2];
};

static void put(const struct painter *painter, size_t pixel, uint32_t color)
{
    memcpy(&painter->pixels[4 * pixel],
           (uint8_t[]){(uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color, UINT8_MAX},
           4);
}

static void texel_at(const struct painter *painter, size_t pixel, double rgba[4])
{
    image_texel(painter->under, (uint32_t)(pixel % painter->under->width),
                (uint32_t)(pixel / painter->under->width), rgba);
}

// Dim and grey, so that any colour stands out from it.
static void paint_background(const struct painter *painter)
{
    for (size_t pixel = 0; pixel < painter->count; pixel++) {
        double rgba[4];
        texel_at(painter, pixel, rgba);
        double light = painter->under->channels == 1
                           ? rgba[0]
                           : 0.3 * rgba[0] + 0.59 * rgba[1] + 0.11 * rgba[2];
        put(painter, pixel, 0x010101 * (uint32_t)(fmin(fmax(light, 0), 1) * 150));
    }
}

// A probe counts layers from the first that is attached.
static bool find_layer(const struct painter *painter, struct probe_question *question)
{
    struct picture_place shown = *painter->place;
    struct pipeline_summary state;
    if (!state_read_summary(painter->worker, question->event, 0, &state, painter->error))
        return false;
    const struct picture_place *target =
        state.depth_target.resource == shown.resource     ? &state.depth_target
        : state.stencil_target.resource == shown.resource ? &state.stencil_target
                                                          : NULL;
    for (size_t i = ARRAY_COUNT(state.colors); i--;)
        target = state.colors[i].place.resource == shown.resource ? &state.colors[i].place : target;
    if (!target || shown.layer < target->layer)
        return FAIL(painter->error, ERROR_OUT_OF_RANGE,
                    "Event %" PRIu64 " does not draw to layer %" PRIu32 " of resource %" PRIu64 ".",
                    question->event, shown.layer, shown.resource);
    question->layer = shown.layer - target->layer;
    return true;
}

static bool cover(const struct painter *painter, struct probe_question question,
                  struct probed *probed)
{
    question.output = PROBE_COVERAGE;
    return (!painter->place || find_layer(painter, &question)) &&
           probing_ask(painter->worker, &question, probed, painter->error) &&
           ((probed->result.width == painter->under->width &&
             probed->result.height == painter->under->height) ||
            FAIL(painter->error, ERROR_NO_IMAGE,
                 "Event %" PRIu64 " draws to %" PRIu32 "x%" PRIu32
                 " pixels, and the image has %" PRIu32 "x%" PRIu32
                 ". Name a draw to this image with --event.",
                 question.event, probed->result.width, probed->result.height, painter->under->width,
                 painter->under->height));
}

static bool paint_draw(struct painter *painter, const struct overlay *overlay)
{
    const struct call *call = event_call(worker_capture(painter->worker), painter->event);
    if (call->action != ACTION_DRAW)
        return FAIL(painter->error, ERROR_NO_IMAGE,
                    "The %s overlay is of a draw, and event %" PRIu64
                    " (%s) is none. Choose one from `drawscope events` with --event.",
                    overlay->name, painter->event, call->signature->name);
    struct probed probed[2] = {0};
    size_t layers = overlay->meanings[1] ? 2 : 1;
    uint64_t counts[2] = {0};
    bool worked = true;
    for (size_t i = 0; worked && i < layers; i++)
        worked =
            cover(painter, (struct probe_question){painter->event, .changes = overlay->changes[i]},
                  &probed[i]);
    for (size_t pixel = 0; worked && pixel < painter->count; pixel++) {
        float first = probed[0].coverage[pixel],
              second = layers == 2 ? probed[1].coverage[pixel] : 0;
        // A front face is one that is not among the back faces.
        size_t top = overlay->changes[1] & PROBE_ONLY_BACK_FACES ? first > second : second > 0;
        if (first > 0 || top) {
            put(painter, pixel, overlay->colors[top]);
            counts[top]++;
        }
    }
    for (size_t i = 0; i < layers; i++) {
        bytes_print(painter->legend, "%s%s: %s pixel%s", i ? "; " : "", overlay->meanings[i],
                    text_count(counts[i]).text, text_plural(counts[i]));
        probing_release(&probed[i]);
    }
    return worked;
}

// From the start of the frame to the last draw until the event.
static bool paint_overdraw(struct painter *painter, const struct overlay *overlay)
{
    static const uint32_t ramp[] = {0x000000, 0x1e3cb4, 0x1eaab4, 0x28c850, 0xffe600,
                                    0xff9600, 0xe62828, 0xff00ff, 0xffffff};
    const struct capture *capture = worker_capture(painter->worker);
    struct probe_question question = {painter->event, .changes = overlay->changes[0]};
    while (question.event && event_call(capture, question.event)->action != ACTION_DRAW)
        question.event--;
    if (!question.event)
        return FAIL(painter->error, ERROR_NO_IMAGE, "Nothing has been drawn by event %" PRIu64 ".",
                    painter->event);
    for (question.first_event = question.event;
         question.first_event > 1 &&
         event_call(capture, question.first_event - 1)->action != ACTION_PRESENT;)
        question.first_event--;
    struct probed probed = {0};
    double sum = 0, most = 0;
    size_t hottest = ARRAY_COUNT(ramp) - 1;
    bool worked = cover(painter, question, &probed);
    for (size_t pixel = 0; worked && pixel < painter->count; pixel++) {
        double layers = fmax(probed.coverage[pixel], 0);
        put(painter, pixel, ramp[(size_t)fmin(ceil(layers), (double)hottest)]);
        sum += layers;
        most = fmax(most, layers);
    }
    bytes_print(painter->legend,
                "fragments that passed the tests in this frame so far, discarded or not: "
                "black 0, blue 1, cyan 2, green 3, "
                "yellow 4, orange 5, red 6, magenta 7, white more; mean %.2f, most %.0f",
                sum / (double)MAXIMUM(painter->count, 1), most);
    probing_release(&probed);
    return worked;
}

static bool paint_nan(struct painter *painter, const struct overlay *overlay)
{
    (void)overlay;
    static const uint32_t colors[] = {RED, GREEN, BLUE};
    uint64_t counts[ARRAY_COUNT(colors) + 1] = {0};
    for (size_t pixel = 0; pixel < painter->count; pixel++) {
        double rgba[4];
        size_t kind = ARRAY_COUNT(colors);
        texel_at(painter, pixel, rgba);
        ARRAY_EACH(value, rgba)
            if (!isfinite(*value))
                kind = MINIMUM(kind, isnan(*value) ? 0U : *value > 0 ? 1U : 2U);
        counts[kind]++;
        if (kind < ARRAY_COUNT(colors))
            put(painter, pixel, colors[kind]);
    }
    bytes_print(painter->legend,
                "red, NaN: %s pixel%s; green, infinite: %s; blue, minus infinite: %s",
                text_count(counts[0]).text, text_plural(counts[0]), text_count(counts[1]).text,
                text_count(counts[2]).text);
    return true;
}

#define BEFORE_TESTS (PROBE_NO_DEPTH_BOUNDS | PROBE_NO_STENCIL | PROBE_NO_DEPTH)
#define SHAPE (BEFORE_TESTS | PROBE_PLAIN | PROBE_NO_SAMPLE_MASK | PROBE_NO_SCISSOR | PROBE_NO_CULL)

// clang-format off
static const struct overlay overlays[] = {
    {"highlight", paint_draw, {SHAPE}, {MAGENTA}, {"magenta, covered before any test"}},
    {"wireframe", paint_draw, {SHAPE | PROBE_WIREFRAME}, {YELLOW}, {"yellow, edges"}},
    {"depth", paint_draw, {BEFORE_TESTS, PROBE_NO_STENCIL}, {RED, GREEN},
     {"red, failed the depth test", "green, passed"}},
    {"stencil", paint_draw, {BEFORE_TESTS, PROBE_NO_DEPTH_BOUNDS | PROBE_NO_DEPTH}, {RED, GREEN},
     {"red, failed the stencil test", "green, passed"}},
    {"backfaces", paint_draw, {SHAPE, SHAPE | PROBE_ONLY_BACK_FACES}, {RED, GREEN},
     {"red, only back faces", "green, a front face"}},
    {"overdraw", paint_overdraw, .changes = {PROBE_PLAIN}},
    {"nan", .paint = paint_nan},
};
// clang-format on

static const struct overlay *find(const char *name)
{
    ARRAY_EACH(overlay, overlays)
        if (!strcmp(overlay->name, name))
            return overlay;
    return NULL;
}

bool overlay_check(const char *name, struct error *error)
{
    return find(name) || FAIL(error, ERROR_USAGE,
                              "--overlay takes highlight, wireframe, depth, stencil, backfaces, "
                              "overdraw or nan, not \"%s\".",
                              name);
}

bool overlay_choose_layer(struct worker *worker, const char *name, uint64_t event,
                          const struct image_facts *facts, uint32_t *layer, struct error *error)
{
    *layer = facts->place.layer;
    if (facts->layers < 2 || !strcmp(name, "nan") ||
        event_call(worker_capture(worker), event)->action != ACTION_DRAW)
        return true;
    for (uint32_t i = 0; facts->place.layer + i < MINIMUM(facts->layers, LAYER_LIMIT); i++) {
        bool covers;
        if (!probing_passes(worker, (struct probe_question){event, .layer = i}, PROBE_ALL_PASS,
                            &covers, error))
            return i && error->code == ERROR_OUT_OF_RANGE;
        if (covers) {
            *layer += i;
            break;
        }
    }
    return true;
}

bool overlay_draw(struct worker *worker, const char *name, uint64_t event,
                  const struct picture_place *place, struct image *image, struct bytes *legend,
                  struct error *error)
{
    if (!overlay_check(name, error))
        return false;
    size_t count = (size_t)image->width * image->height;
    struct painter painter = {worker, event,  image, malloc(4 * count + 1),
                              count,  legend, error, place};
    if (!painter.pixels)
        return FAIL(error, ERROR_LIMIT, "There is not enough memory for the overlay.");
    paint_background(&painter);
    bool worked = find(name)->paint(&painter, find(name));
    free(image->pixels);
    image->pixels = painter.pixels;
    image->storage = IMAGE_BYTES;
    image->channels = 3;
    return worked;
}
