// `drawscope values`.
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "app/debug/report.h"
#include "app/picture_file.h"

enum {
    CHANNELS = 4,
    ALPHA = 3,
};

static const float only_covered = 0.25F;

struct canvas {
    const struct options *options;
    uint64_t event;
    struct shading_run *run;
    struct source_map *map;
    struct debugger *debugger;
    struct watch *watch;

    // For each thread of the present group: its pixel, until it has a value, or NULL.
    float *pending[MACHINE_THREAD_LIMIT];
    struct error problem; // the last that the watch had
    struct bytes type;
    unsigned channels;

    struct image image;
    uint64_t covered, reached;
    double least[ALPHA], most[ALPHA];
};

static bool canvas_check(const struct options *options, struct error *error)
{
    if (options->watches.count != 1)
        return FAIL(error, ERROR_USAGE, "Say which value, with one --watch.");
    return selection_check_event(options, error) && picture_file_check(options, error);
}

static void paint(struct canvas *canvas, const struct vantage *vantage)
{
    struct datum datum;
    if (!watch_evaluate(canvas->watch, vantage, &datum, &canvas->problem))
        return;
    if (datum.form != DATUM_NUMERIC) {
        error_set(&canvas->problem, ERROR_USAGE, "It is no number, vector or matrix.");
        return;
    }
    if (datum_is_unknown(&datum)) {
        error_set(&canvas->problem, ERROR_OUT_OF_RANGE, "It is uninitialised or out of bounds.");
        return;
    }
    if (!canvas->type.size)
        datum_print_type(&datum, &canvas->type);
    unsigned count = canvas->channels = MINIMUM(datum_number_count(&datum), ALPHA);
    float *pixel = canvas->pending[vantage->thread];
    for (unsigned i = 0; i < ALPHA; i++)
        pixel[i] = count == 1 || i < count ? (float)datum_get(&datum, i % count) : 0;
    pixel[ALPHA] = 1;
    canvas->pending[vantage->thread] = NULL;
}

static bool visit(void *context, struct machine *machine)
{
    struct canvas *canvas = context;
    uint32_t instruction = machine_instruction(machine), count = machine_thread_count(machine);
    for (uint32_t thread = 0; thread < count; thread++) {
        struct vantage vantage = debugger_vantage(canvas->debugger, thread, instruction);
        struct error problem = {0};
        if (!canvas->pending[thread] || !machine_is_active(machine, thread) ||
            (canvas->debugger->breakpoints.count &&
             !breakpoint_find_hit(canvas->debugger, &vantage, &problem)))
            continue;
        if (problem.code)
            canvas->problem = problem;
        else
            paint(canvas, &vantage);
    }
    return false;
}

// A later fragment takes a pixel from an earlier one.
static void cover(struct canvas *canvas)
{
    const struct machine *machine = canvas->debugger->machine;
    const struct image *image = &canvas->image;
    for (uint32_t thread = 0; thread < machine_thread_count(machine); thread++) {
        struct machine_thread state;
        machine_thread(machine, thread, &state);
        struct shading_subject subject = shading_subject_of(canvas->run, thread);
        float *pixel = NULL;
        if (!state.is_helper && subject.layer == canvas->options->layer &&
            subject.x < image->width && subject.y < image->height) {
            pixel =
                (float *)image->pixels + CHANNELS * ((size_t)subject.y * image->width + subject.x);
            memcpy(pixel, (float[CHANNELS]){[ALPHA] = only_covered}, CHANNELS * sizeof(float));
        }
        canvas->pending[thread] = pixel;
    }
}

// With no breakpoint, the marks are on the returns of the entry point.
static void mark(const struct debugger *debugger)
{
    const struct module *module = debugger->module;
    for (uint32_t i = 0; i < module->instruction_count; i++) {
        debugger->marks[i] = !debugger->breakpoints.count &&
                             module->instructions[i].opcode == SpvOpReturn &&
                             &module->functions[module->instructions[i].function] == module->entry;
        VECTOR_EACH(breakpoint, &debugger->breakpoints)
            debugger->marks[i] |= breakpoint_is_at(breakpoint, debugger->sources[i]);
    }
}

static bool sweep(struct canvas *canvas, const struct document *document, uint64_t threads,
                  struct error *error)
{
    struct machine *machine = canvas->debugger->machine;
    struct machine_stop stop = {MACHINE_EVERY_THREAD, canvas->debugger->marks, visit, canvas};
    mark(canvas->debugger);
    for (uint64_t done = 0;; done += machine_thread_count(machine)) {
        bool has_ended;
        if (document->cancel && *document->cancel)
            return FAIL(error, ERROR_INTERRUPTED, "Interrupted.");
        if (!shading_next(canvas->run, &has_ended, error))
            return false;
        if (has_ended)
            return true;
        cover(canvas);
        if (machine_run(machine, &stop, error) != MACHINE_FINISHED)
            return false;
        if (document->progress)
            document->progress(MINIMUM((double)done / (double)(threads + 1), 1), "Shading");
    }
}

static void measure(struct canvas *canvas)
{
    const float *pixel = canvas->image.pixels;
    for (unsigned i = 0; i < ALPHA; i++)
        canvas->least[i] = canvas->most[i] = NAN;
    for (size_t left = (size_t)canvas->image.width * canvas->image.height; left--;
         pixel += CHANNELS) {
        canvas->covered += pixel[ALPHA] > 0;
        canvas->reached += pixel[ALPHA] == 1;
        for (unsigned i = 0; pixel[ALPHA] == 1 && i < canvas->channels; i++) {
            canvas->least[i] = fmin(canvas->least[i], isfinite(pixel[i]) ? pixel[i] : NAN);
            canvas->most[i] = fmax(canvas->most[i], isfinite(pixel[i]) ? pixel[i] : NAN);
        }
    }
}

// Only the pixels that have a value take part.
static void stretch(struct canvas *canvas)
{
    double range[2];
    if (!picture_file_range(canvas->options->range, range)) {
        range[0] = fmin(canvas->least[0], fmin(canvas->least[1], canvas->least[2]));
        range[1] = fmax(canvas->most[0], fmax(canvas->most[1], canvas->most[2]));
    }
    float *pixel = canvas->image.pixels;
    for (size_t left = (size_t)canvas->image.width * canvas->image.height;
         left-- && isfinite(range[0]) && range[0] != range[1]; pixel += CHANNELS)
        for (unsigned i = 0; pixel[ALPHA] == 1 && i < (canvas->channels == 2 ? 2U : ALPHA); i++)
            pixel[i] = (float)((pixel[i] - range[0]) / (range[1] - range[0]));
}

static bool make_image(struct image *image, const struct shading_extent *extent,
                       struct error *error)
{
    *image = (struct image){extent->width, extent->height, IMAGE_FLOATS, CHANNELS, "RGBA32F", NULL};
    return (image->pixels = calloc(image_size(image) + 1, 1)) ||
           FAIL(error, ERROR_LIMIT, "There is not enough memory for a %u by %u image.",
                image->width, image->height);
}

static bool canvas_run(struct document *document, const struct options *options, void *result,
                       struct error *error)
{
    struct canvas *canvas = result;
    struct shading_settings settings = {options->step_limit, .checks = 1U << FINDING_UNINITIALIZED};
    struct shading_sample sample = {.only_visible = !options->given[OPTION_ALL]};
    struct shading_extent extent;
    canvas->options = options;
    if (!document_find_event(document, options, &canvas->event, error) ||
        !(canvas->run = session_open_run(document, options, canvas->event, EDIT_STAGE_FRAGMENT,
                                         settings, error)) ||
        !(canvas->map = session_map(canvas->run, options->given[OPTION_LISTING], error)) ||
        !(canvas->watch = watch_create(options->watches.items[0], canvas->map, error)) ||
        !shading_sweep(canvas->run, &sample, &extent, error))
        return false;
    canvas->debugger =
        debugger_create(shading_module(canvas->run), canvas->map, shading_machine(canvas->run), 0);
    if (!session_add_breakpoints(canvas->debugger, &options->breaks, error) ||
        !make_image(&canvas->image, &extent, error) ||
        !sweep(canvas, document, extent.threads, error))
        return false;
    measure(canvas);
    if (!canvas->reached && canvas->problem.code)
        return FAIL(error, canvas->problem.code, "No pixel has a value of %.200s there. %s",
                    watch_text(canvas->watch), canvas->problem.message);
    if (options->range)
        stretch(canvas);
    return true;
}

static void canvas_release(void *result)
{
    struct canvas *canvas = result;
    free(canvas->image.pixels);
    bytes_release(&canvas->type);
    watch_destroy(canvas->watch);
    debugger_destroy(canvas->debugger);
    source_map_destroy(canvas->map);
    shading_close(canvas->run);
}

static const struct image *canvas_picture(void *result)
{
    return &((struct canvas *)result)->image;
}

static bool canvas_encode(void *result, struct bytes *file, struct error *error)
{
    const struct canvas *canvas = result;
    return picture_file_encode(canvas->options, &canvas->image, file, error);
}

static json_t *bounds_json(const struct canvas *canvas, const double *bounds)
{
    json_t *array = json_array();
    for (unsigned i = 0; i < canvas->channels; i++)
        json_array_append_new(array,
                              json_from_value(VALUE_F32, (union value){.f = (float)bounds[i]}));
    return array;
}

static json_t *canvas_json(void *result)
{
    const struct canvas *canvas = result;
    const struct debugger *debugger = canvas->debugger;
    return report_add_place(
        JSON_OBJECT_OF({"event", json_from_unsigned(canvas->event)},
                       {"width", json_integer(canvas->image.width)},
                       {"height", json_integer(canvas->image.height)},
                       {"type", canvas->type.size ? json_from_text((const char *)canvas->type.data)
                                                  : json_null()},
                       {"covered", json_from_unsigned(canvas->covered)},
                       {"reached", json_from_unsigned(canvas->reached)},
                       {"minimum", bounds_json(canvas, canvas->least)},
                       {"maximum", bounds_json(canvas, canvas->most)},
                       {"source", json_string("simulated")}),
        debugger->breakpoints.count ? debugger->breakpoints.items->place
                                    : (struct source_place){0});
}

static void canvas_print(void *result, const struct terminal *terminal)
{
    const struct canvas *canvas = result;
    terminal_print(
        terminal, STYLE_PLAIN, "Wrote %s, %u x %u. Of %s that the draw covers, %s have a value.\n",
        canvas->options->output, canvas->image.width, canvas->image.height,
        terminal_counted(canvas->covered, "pixel").text, text_count(canvas->reached).text);
    for (unsigned i = 0; i < MINIMUM(canvas->channels, ALPHA); i++)
        terminal_print(terminal, STYLE_PLAIN, "  %s from %g to %g\n",
                       canvas->channels == 1 ? "grey" : (const char *[]){"red", "green", "blue"}[i],
                       canvas->least[i], canvas->most[i]);
    terminal_print(terminal, STYLE_FAINT, "Simulated, by the shader interpreter.\n");
}

const struct query values_query = {
    .usage.name = "values",
    .usage.operands = "FILE --event E --watch EXPRESSION -o OUT.png",
    .usage.summary = "Draw a fragment shader's value across all of a draw's pixels",
    .usage.details =
        "Each pixel gives the watch as it first reaches a breakpoint, or else at the end.\n"
        "Alpha is 1 where it got there, and 0.25 where it is covered and did not. With\n"
        "--all, fragments that are hidden or fail a test are run too.\n",
    .usage.examples =
        "drawscope values frame.dscap --event 12 -b 20 -w 'normal * 0.5 + 0.5' -o normals.png\n"
        "drawscope values frame.dscap --event 12 -b '31 if i == 2' -w weight -o weight.exr\n",
    .usage.options =
        OPTIONS(OPTION_EVENT, OPTION_BREAK, OPTION_WATCH, OPTION_LAYER, OPTION_RANGE, OPTION_ALL,
                FORM_OPTIONS, OPTION_STEP_LIMIT, OPTION_OUTPUT, QUERY_REPLAYS),
    .pace = PACE_LENGTHY,
    .check = canvas_check,
    .result_size = sizeof(struct canvas),
    .run = canvas_run,
    .release = canvas_release,
    .print = canvas_print,
    .json = canvas_json,
    .files = {{OPTION_OUTPUT, canvas_encode}},
    .picture = canvas_picture,
};
