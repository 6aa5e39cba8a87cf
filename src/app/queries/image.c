#include <inttypes.h>
#include <string.h>

#include "analysis/pixels/overlay.h"
#include "analysis/presented.h"
#include "analysis/texels/read.h"
#include "analysis/texels/spread.h"
#include "app/picture_file.h"
#include "app/queries/picture_request.h"

struct shot {
    struct picture_request request;
    struct image image;
    bool is_packed;
    struct image source; // as it was read, with no pixels
    double range[2];
    struct bytes legend;
    const struct options *options;
};

static bool check_overlay(const struct options *options, struct error *error)
{
    const char *other = options_first_given(
        options, OPTIONS(OPTION_RESOURCE, OPTION_RANGE, OPTION_MIP, OPTION_STORED));
    return overlay_check(options->overlay, error) &&
           (!other || !strcmp(options->overlay, "nan") ||
            FAIL(error, ERROR_USAGE,
                 "The %s overlay is drawn on the event's own target, so it does not go with --%s.",
                 options->overlay, other));
}

static bool image_check(const struct options *options, struct error *error)
{
    if (!picture_file_check(options, error))
        return false;
    const char *other =
        options_first_given(options, OPTIONS(OPTION_RESOURCE, PICTURE_PART_OPTIONS, OPTION_EDIT));
    if (options->given[OPTION_STORED] && other)
        return FAIL(error, ERROR_USAGE,
                    "Only presented images are stored, so --stored does not go with --%s.", other);
    return picture_request_check(options, error) &&
           (!options->overlay || check_overlay(options, error));
}

static bool read_stored(struct document *document, struct shot *shot, struct error *error)
{
    if (!presented_image(document->capture, shot->request.question.moment.event, &shot->image,
                         error))
        return false;
    shot->request.facts = (struct image_facts){.aspect = ASPECT_COLOR,
                                               .width = shot->image.width,
                                               .height = shot->image.height,
                                               .levels = 1,
                                               .layers = 1,
                                               .samples = 1};
    return true;
}

static bool add_overlay(struct worker *worker, struct shot *shot, struct error *error)
{
    const struct options *options = shot->options;
    struct picture_request *request = &shot->request;
    uint64_t event = request->question.moment.event;
    uint32_t layer = request->facts.place.layer;
    bool is_named = options_first_given(options, OPTIONS(OPTION_LAYER, OPTION_FACE));
    if (!is_named &&
        !overlay_choose_layer(worker, options->overlay, event, &request->facts, &layer, error))
        return false;
    if (layer != request->facts.place.layer) {
        is_named = true;
        request->question.place = request->facts.place;
        request->question.place.layer = layer;
        request->question.insists = INSIST_ON_LEVEL | INSIST_ON_LAYER;
        free(shot->image.pixels);
        shot->image.pixels = NULL;
        if (!texels_read_image(worker, &request->question, &shot->image, &request->facts, error))
            return false;
    }
    return overlay_draw(worker, options->overlay, event, is_named ? &request->facts.place : NULL,
                        &shot->image, &shot->legend, error);
}

static bool image_run(struct document *document, const struct options *options, void *result,
                      struct error *error)
{
    struct shot *shot = result;
    struct picture_request *request = &shot->request;
    shot->options = options;
    if (!picture_request_make(document, options, request, error) ||
        !(options->given[OPTION_STORED] ? read_stored(document, shot, error)
                                        : texels_read_packed(document->worker, &request->question,
                                                             &shot->image, &request->facts, error)))
        return false;
    shot->is_packed = !options->given[OPTION_STORED];
    if (shot->is_packed && (options->range || options->overlay || options->given[OPTION_OUTPUT])) {
        shot->is_packed = false;
        if (!texels_unpack(&shot->image, error))
            return false;
    }
    shot->source = shot->image;
    shot->source.pixels = NULL;
    if (options->range && !picture_file_range(options->range, shot->range))
        spread_range(&shot->image, shot->range);
    return (!options->range || spread_stretch(&shot->image, shot->range, error)) &&
           (!options->overlay || add_overlay(document->worker, shot, error));
}

static void image_release(void *result)
{
    struct shot *shot = result;
    free(shot->image.pixels);
    bytes_release(&shot->legend);
}

static bool image_encode(void *result, struct bytes *file, struct error *error)
{
    const struct shot *shot = result;
    return picture_file_encode(shot->options, &shot->image, file, error);
}

static const struct image *image_picture(void *result)
{
    struct shot *shot = result;
    if (!shot->is_packed)
        image_pack(&shot->image);
    shot->is_packed = true;
    return &shot->image;
}

static json_t *image_json(void *result)
{
    const struct shot *shot = result;
    const struct options *options = shot->options;
    json_t *object = picture_request_json(&shot->request, &shot->source);
    json_object_set_new(object, "stored", json_boolean(options->given[OPTION_STORED]));
    if (options->range)
        json_object_set_new(object, "range", json_pack("[ff]", shot->range[0], shot->range[1]));
    if (options->overlay) {
        json_object_set_new(object, "overlay", json_from_text(options->overlay));
        json_object_set_new(
            object, "legend",
            json_from_sized_text((const char *)shot->legend.data ?: "", shot->legend.size));
    }
    return object;
}

static void image_print(void *result, const struct terminal *terminal)
{
    const struct shot *shot = result;
    terminal_print(terminal, STYLE_STRONG, "%s  ", shot->options->output);
    if (shot->options->given[OPTION_STORED])
        terminal_print(terminal, STYLE_PLAIN,
                       "%" PRIu32 "x%" PRIu32 " %s, as presented at event %" PRIu64 " (%s)\n",
                       shot->source.width, shot->source.height, shot->source.format,
                       shot->request.question.moment.event, shot->request.call);
    else
        picture_request_print(&shot->request, &shot->source, terminal);
    if (shot->options->range)
        terminal_print(terminal, STYLE_PLAIN, "Black is %.9g, and white is %.9g.\n", shot->range[0],
                       shot->range[1]);
    if (shot->legend.size)
        terminal_print(terminal, STYLE_PLAIN, "%.*s\n", (int)shot->legend.size,
                       (const char *)shot->legend.data);
}

const struct query image_query = {
    .usage.name = "image",
    .usage.operands = "FILE -o OUT.png|OUT.exr",
    .usage.summary = "Write the image after any event",
    .usage.details =
        "Replays up to the event, and writes its first colour target or the resource\n"
        "that you name. A PNG has 8 bits a channel, with values clamped to 0..1 or to\n"
        "--range. An EXR keeps floats. One channel, such as depth, is shown as grey.\n"
        "With --json, -o may be left out.\n",
    .usage.examples =
        "drawscope image frame.dscap -o frame.png\n"
        "drawscope image frame.dscap --event 120 --overlay wireframe -o partway.png\n"
        "drawscope image frame.dscap --event 120 --aspect depth --range auto -o z.png\n"
        "drawscope image frame.dscap --resource sky --face +y --mip 2 -o sky.exr\n",
    .usage.options = OPTIONS(OPTION_EVENT, OPTION_RESOURCE, PICTURE_PART_OPTIONS, OPTION_RANGE,
                             OPTION_OVERLAY, OPTION_STORED, OPTION_OUTPUT, QUERY_REPLAYS),
    .check = image_check,
    .result_size = sizeof(struct shot),
    .run = image_run,
    .release = image_release,
    .print = image_print,
    .json = image_json,
    .files = {{OPTION_OUTPUT, image_encode}},
    .picture = image_picture,
};
