#include "app/queries/picture_request.h"

#include <inttypes.h>
#include <strings.h>

#include "capture/event.h"

static const char *const faces[] = {"+x", "-x", "+y", "-y", "+z", "-z"};

// These two give 0 for no name or a wrong one.
static uint32_t face_of(const char *name)
{
    for (uint32_t i = 0; name && i < ARRAY_COUNT(faces); i++)
        if (!strcasecmp(name, faces[i]))
            return i + 1;
    return 0;
}

static uint32_t aspect_of(const char *name)
{
    for (uint32_t aspect = ASPECT_COLOR; name && aspect < ASPECT_COUNT; aspect++)
        if (!strcasecmp(name, texels_aspect_name(aspect)))
            return aspect;
    return name && !strcasecmp(name, "colour") ? ASPECT_COLOR : 0;
}

bool picture_request_check(const struct options *options, struct error *error)
{
    if (options->face && !face_of(options->face))
        return options_refuse_choice(OPTION_FACE, options->face, error);
    return !options->aspect || aspect_of(options->aspect) ||
           options_refuse_choice(OPTION_ASPECT, options->aspect, error);
}

bool picture_request_make(struct document *document, const struct options *options,
                          struct picture_request *request, struct error *error)
{
    struct image_question *question = &request->question;
    uint64_t *event = &question->moment.event;
    if (!document_find_event(document, options, event, error) ||
        (options->resource &&
         !document_find_resource(document, options, event, &question->place.resource, error)))
        return false;
    request->call = event_call(document->capture, *event)->signature->name;
    question->place.level = (uint32_t)options->mip;
    question->place.layer = (uint32_t)options->layer;
    question->insists = (options->given[OPTION_MIP] ? INSIST_ON_LEVEL : 0) |
                        (options->given[OPTION_LAYER] ? INSIST_ON_LAYER : 0);
    question->face = face_of(options->face);
    question->aspect = aspect_of(options->aspect);
    question->sample = options->given[OPTION_SAMPLE] ? (uint32_t)options->sample + 1 : 0;
    return true;
}

json_t *picture_request_json(const struct picture_request *request, const struct image *image)
{
    const struct image_facts *facts = &request->facts;
    uint32_t sample = request->question.sample;
    return JSON_OBJECT_OF(
        {"width", json_integer(facts->width)}, {"height", json_integer(facts->height)},
        {"format", json_from_text(image->format)}, {"channels", json_integer(image->channels)},
        {"event", json_from_unsigned(request->question.moment.event)},
        {"resource", query_resource_json(facts->place.resource)},
        {"aspect", json_string(texels_aspect_name(facts->aspect))},
        {"mip", json_integer(facts->place.level)}, {"layer", json_integer(facts->place.layer)},
        {"face", facts->is_cube ? json_string(faces[facts->place.layer % 6]) : json_null()},
        {"sample", sample ? json_integer(sample - 1) : json_null()},
        {"mips", json_integer(facts->levels)}, {"layers", json_integer(facts->layers)},
        {"samples", json_integer(facts->samples)});
}

void picture_request_print(const struct picture_request *request, const struct image *image,
                           const struct terminal *terminal)
{
    const struct image_facts *facts = &request->facts;
    struct bytes line = {0};
    bytes_print(&line, "%" PRIu32 "x%" PRIu32 " %s, resource %" PRIu64, facts->width, facts->height,
                image->format, facts->place.resource);
    if (facts->aspect != ASPECT_COLOR)
        bytes_print(&line, ", %s", texels_aspect_name(facts->aspect));
    if (facts->levels > 1)
        bytes_print(&line, ", mip %" PRIu32 " of %" PRIu32, facts->place.level, facts->levels);
    if (facts->layers > 1)
        bytes_print(&line, ", %s %" PRIu32 " of %" PRIu32, facts->is_volume ? "slice" : "layer",
                    facts->place.layer, facts->layers);
    if (facts->is_cube)
        bytes_print(&line, " (face %s)", faces[facts->place.layer % 6]);
    if (facts->samples > 1 && request->question.sample)
        bytes_print(&line, ", sample %" PRIu32 " of %" PRIu32, request->question.sample - 1,
                    facts->samples);
    else if (facts->samples > 1)
        bytes_print(&line, ", %" PRIu32 " samples resolved", facts->samples);
    terminal_print(terminal, STYLE_PLAIN, "%s, after event %" PRIu64 " (%s)\n",
                   (const char *)line.data, request->question.moment.event, request->call);
    bytes_release(&line);
}
