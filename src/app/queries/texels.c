#include <inttypes.h>
#include <math.h>

#include "analysis/texels/read.h"
#include "analysis/texels/spread.h"
#include "app/queries/picture_request.h"
#include "app/table.h"

enum {
    DEFAULT_BINS = 16
};

struct study {
    struct picture_request request;
    struct image image; // one pixel, if one was asked for
    struct spread spreads[4];
    uint64_t *bins; // each channel's in turn; NULL for a pixel
    size_t bin_count;
};

static bool texels_check(const struct options *options, struct error *error)
{
    if (options->given[OPTION_PIXEL] && options->given[OPTION_BINS])
        return FAIL(error, ERROR_USAGE,
                    "One pixel has no histogram, so --pixel does not go with --bins.");
    return picture_request_check(options, error);
}

static bool texels_run(struct document *document, const struct options *options, void *result,
                       struct error *error)
{
    struct study *study = result;
    struct picture_request *request = &study->request;
    if (!picture_request_make(document, options, request, error))
        return false;
    if (options->given[OPTION_PIXEL])
        request->question.region = (struct region){options->pixel[0], options->pixel[1], 1, 1};
    if (!texels_read_image(document->worker, &request->question, &study->image, &request->facts,
                           error))
        return false;
    if (options->given[OPTION_PIXEL])
        return true;
    study->bin_count = options->bins ?: DEFAULT_BINS;
    study->bins = memory_allocate(4 * study->bin_count * sizeof(*study->bins));
    for (unsigned channel = 0; channel < study->image.channels; channel++) {
        study->spreads[channel] = spread_measure(&study->image, channel);
        spread_count(&study->image, channel, &study->spreads[channel],
                     study->bins + channel * study->bin_count, study->bin_count);
    }
    return true;
}

static void texels_release(void *result)
{
    struct study *study = result;
    free(study->image.pixels);
    free(study->bins);
}

static const char *channel_name(const struct study *study, unsigned channel)
{
    static const char *const names[] = {"r", "g", "b", "a"};
    uint32_t aspect = study->request.facts.aspect;
    return aspect == ASPECT_DEPTH || aspect == ASPECT_STENCIL ? texels_aspect_name(aspect)
                                                              : names[channel];
}

static json_t *value_json(const struct study *study, double value)
{
    return image_is_integer(&study->image) ? json_integer((json_int_t)value)
                                           : json_from_real(value);
}

static json_t *channel_json(const struct study *study, unsigned channel)
{
    const struct spread *spread = &study->spreads[channel];
    json_t *histogram = json_array();
    for (size_t bin = 0; bin < study->bin_count; bin++)
        json_array_append_new(histogram,
                              json_from_unsigned(study->bins[channel * study->bin_count + bin]));
    return JSON_OBJECT_OF({"channel", json_string(channel_name(study, channel))},
                          {"min", spread->finite ? value_json(study, spread->least) : json_null()},
                          {"max", spread->finite ? value_json(study, spread->most) : json_null()},
                          {"mean", spread->finite ? json_from_real(spread->mean) : json_null()},
                          {"nan", json_from_unsigned(spread->nans)},
                          {"positive_infinity", json_from_unsigned(spread->positive_infinities)},
                          {"negative_infinity", json_from_unsigned(spread->negative_infinities)},
                          {"histogram", histogram});
}

static json_t *texels_json(void *result)
{
    const struct study *study = result;
    const struct image *image = &study->image;
    json_t *object = picture_request_json(&study->request, image), *list = json_array();
    for (unsigned channel = 0; channel < image->channels; channel++)
        json_array_append_new(list, study->bins ? channel_json(study, channel)
                                                : value_json(study, image_value(image, channel)));
    const struct region *region = &study->request.question.region;
    if (!study->bins)
        json_object_set_new(object, "pixel",
                            json_pack("[II]", (json_int_t)region->x, (json_int_t)region->y));
    json_object_set_new(object, study->bins ? "statistics" : "value", list);
    return object;
}

// With as few digits as tell it from every other value that the image could hold.
static struct phrase value_text(const struct image *image, double value)
{
    struct phrase phrase;
    if (image->storage == IMAGE_BYTES)
        (void)snprintf(phrase.text, sizeof(phrase.text), "%.4g (%.0f)", value, value * 255);
    else if (image_is_integer(image) || !isfinite(value))
        (void)snprintf(phrase.text, sizeof(phrase.text), "%.0f", isnan(value) ? NAN : value);
    else
        for (int digits = 6; digits <= 9; digits++) {
            (void)snprintf(phrase.text, sizeof(phrase.text), "%.*g", digits, value);
            if (strtof(phrase.text, NULL) == (float)value)
                break;
        }
    return phrase;
}

static void print_pixel(const struct study *study, const struct terminal *terminal)
{
    const struct region *region = &study->request.question.region;
    terminal_print(terminal, STYLE_STRONG, "Pixel %" PRIu32 ",%" PRIu32 "\n", region->x, region->y);
    for (unsigned channel = 0; channel < study->image.channels; channel++)
        terminal_print(terminal, STYLE_PLAIN, "  %s  %s\n", channel_name(study, channel),
                       value_text(&study->image, image_value(&study->image, channel)).text);
}

static void print_ranges(const struct study *study, const struct terminal *terminal)
{
    struct table table = {.alignments = "lrrrrrr"};
    TABLE_HEAD(&table, "CHANNEL", "MIN", "MAX", "MEAN", "NAN", "+INF", "-INF");
    for (unsigned channel = 0; channel < study->image.channels; channel++) {
        const struct spread *spread = &study->spreads[channel];
        table_text(&table, STYLE_STRONG, channel_name(study, channel));
        const double ends[] = {spread->least, spread->most};
        ARRAY_EACH(end, ends)
            table_text(&table, STYLE_PLAIN,
                       spread->finite ? value_text(&study->image, *end).text : "none");
        if (spread->finite)
            table_format(&table, STYLE_PLAIN, "%.6g", spread->mean);
        else
            table_text(&table, STYLE_PLAIN, "none");
        const uint64_t counts[] = {spread->nans, spread->positive_infinities,
                                   spread->negative_infinities};
        ARRAY_EACH(count, counts)
            table_text(&table, *count ? STYLE_BAD : STYLE_FAINT, text_count(*count).text);
    }
    table_flush(&table, terminal);
}

static void print_histogram(const struct study *study, unsigned channel,
                            const struct terminal *terminal)
{
    const struct spread *spread = &study->spreads[channel];
    const uint64_t *bins = study->bins + channel * study->bin_count;
    uint64_t fullest = 1;
    for (size_t bin = 0; bin < study->bin_count; bin++)
        fullest = MAXIMUM(fullest, bins[bin]);
    // Enough to tell the edges apart, which for depth lie close to 1.
    double step = (spread->most - spread->least) / (double)study->bin_count;
    int digits = 2 + (int)ceil(log10(fmax(fabs(spread->least), fabs(spread->most)) / step));
    struct table table = {.alignments = "lrrl"};
    TABLE_HEAD(&table, "CHANNEL", "FROM", "PIXELS", "HISTOGRAM");
    for (size_t bin = 0; bin < study->bin_count; bin++) {
        table_text(&table, STYLE_STRONG, bin ? "" : channel_name(study, channel));
        table_format(&table, STYLE_PLAIN, "%.*g", MAXIMUM(digits, 4),
                     spread->least + step * (double)bin);
        table_text(&table, bins[bin] ? STYLE_PLAIN : STYLE_FAINT, text_count(bins[bin]).text);
        table_text(&table, STYLE_ACCENT,
                   terminal_bar(terminal, (double)bins[bin] / (double)fullest).text);
    }
    terminal_write(terminal, STYLE_PLAIN, "\n");
    table_flush(&table, terminal);
}

static void texels_print(void *result, const struct terminal *terminal)
{
    const struct study *study = result;
    picture_request_print(&study->request, &study->image, terminal);
    terminal_write(terminal, STYLE_PLAIN, "\n");
    if (!study->bins) {
        print_pixel(study, terminal);
        return;
    }
    print_ranges(study, terminal);
    for (unsigned channel = 0; channel < study->image.channels; channel++)
        if (study->spreads[channel].least < study->spreads[channel].most)
            print_histogram(study, channel, terminal);
}

const struct query texels_query = {
    .usage.name = "texels",
    .usage.operands = "FILE",
    .usage.summary = "Show a pixel's exact value, or an image's range and histogram",
    .usage.details = "Chooses an image as `image` does. With --pixel it gives that pixel's value.\n"
                     "Otherwise it gives each channel's range and mean, which leave out NaN and\n"
                     "infinities, how many of those there are, and a histogram over the range.\n",
    .usage.examples = "drawscope texels frame.dscap --event 120 --pixel 400,300\n"
                      "drawscope texels frame.dscap --event 120 --aspect depth\n"
                      "drawscope texels frame.dscap --resource bloom --mip 2 --bins 32\n",
    .usage.options = OPTIONS(OPTION_EVENT, OPTION_RESOURCE, PICTURE_PART_OPTIONS, OPTION_PIXEL,
                             OPTION_BINS, QUERY_REPLAYS),
    .check = texels_check,
    .result_size = sizeof(struct study),
    .run = texels_run,
    .release = texels_release,
    .print = texels_print,
    .json = texels_json,
};
