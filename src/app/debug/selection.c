#include "app/debug/selection.h"

#include <inttypes.h>
#include <string.h>

#include "replay/mesh.h"

#define PRIMITIVE_OPTIONS OPTION_VERTEX, OPTION_INSTANCE, OPTION_PRIMITIVE

// Those that name an invocation of each stage.
static const enum option_id *const stage_options[] = {
    [EDIT_STAGE_VERTEX] = OPTIONS(OPTION_VERTEX, OPTION_INSTANCE),
    [EDIT_STAGE_TESS_CONTROL] = OPTIONS(PRIMITIVE_OPTIONS),
    [EDIT_STAGE_TESS_EVALUATION] = OPTIONS(PRIMITIVE_OPTIONS),
    [EDIT_STAGE_GEOMETRY] = OPTIONS(PRIMITIVE_OPTIONS),
    [EDIT_STAGE_FRAGMENT] =
        OPTIONS(OPTION_PIXEL, OPTION_SAMPLE, OPTION_LAYER, OPTION_INSTANCE, OPTION_PRIMITIVE),
    [EDIT_STAGE_COMPUTE] = OPTIONS(OPTION_GROUP, OPTION_THREAD),
};

bool selection_check_event(const struct options *options, struct error *error)
{
    return options->given[OPTION_EVENT] ||
           FAIL(error, ERROR_USAGE,
                "Say which draw or dispatch, with --event. `drawscope events` lists them.");
}

bool selection_read_stage(const char *name, enum edit_stage *stage, struct error *error)
{
    for (*stage = EDIT_STAGE_VERTEX; *stage <= EDIT_STAGE_COMPUTE; ++*stage)
        if (!strcmp(name, mesh_stage_name(*stage)))
            return true;
    return options_refuse_choice(OPTION_STAGE, name, error);
}

static bool find_stage(const struct options *options, enum edit_stage *stage, struct error *error)
{
    const bool *given = options->given;
    if (options->stage)
        return selection_read_stage(options->stage, stage, error);
    *stage = given[OPTION_PIXEL]    ? EDIT_STAGE_FRAGMENT
             : given[OPTION_VERTEX] ? EDIT_STAGE_VERTEX
                                    : EDIT_STAGE_COMPUTE;
    return given[OPTION_PIXEL] || given[OPTION_VERTEX] || given[OPTION_GROUP] ||
           given[OPTION_THREAD] ||
           FAIL(error, ERROR_USAGE,
                "Say what to debug: --pixel X,Y, or --vertex N, or --group X,Y,Z --thread X,Y,Z, "
                "or --stage with --primitive N.");
}

bool selection_check(const struct options *options, struct error *error)
{
    enum edit_stage stage;
    if (!selection_check_event(options, error) || !find_stage(options, &stage, error))
        return false;
    for (enum option_id id = 0; id < OPTION_COUNT; id++)
        ARRAY_EACH(each, stage_options)
            if (options->given[id] && options_include(*each, id) &&
                !options_include(stage_options[stage], id))
                return FAIL(error, ERROR_USAGE, "--%s does not go with a %s shader.",
                            option_rows[id].name, mesh_stage_name(stage));
    return stage != EDIT_STAGE_FRAGMENT || options->given[OPTION_PIXEL] ||
           FAIL(error, ERROR_USAGE, "Say which fragment, with --pixel X,Y.");
}

bool selection_read(const struct document *document, const struct options *options,
                    struct selection *selection, struct error *error)
{
    const bool *given = options->given;
    struct shading_subject *subject = &selection->subject;
    *subject = (struct shading_subject){
        .instance = given[OPTION_INSTANCE] ? (int64_t)options->instance : SHADING_ANY,
        .primitive = given[OPTION_PRIMITIVE] ? (int64_t)options->primitive : SHADING_ANY,
        .vertex = options->vertex,
        .x = options->pixel[0],
        .y = options->pixel[1],
        .layer = (uint32_t)options->layer,
        .sample = given[OPTION_SAMPLE] ? (int32_t)options->sample : SHADING_ANY,
    };
    memcpy(subject->group, options->group, sizeof(subject->group));
    memcpy(subject->thread, options->thread, sizeof(subject->thread));
    return find_stage(options, &selection->stage, error) &&
           document_find_event(document, options, &selection->event, error);
}

bool selection_equals(const struct selection *first, const struct selection *second)
{
    const struct shading_subject *a = &first->subject, *b = &second->subject;
    return first->event == second->event && first->stage == second->stage &&
           a->instance == b->instance && a->primitive == b->primitive && a->vertex == b->vertex &&
           a->x == b->x && a->y == b->y && a->layer == b->layer && a->sample == b->sample &&
           !memcmp(a->group, b->group, sizeof(a->group)) &&
           !memcmp(a->thread, b->thread, sizeof(a->thread));
}

static json_t *point_json(const uint32_t point[3])
{
    return json_sprintf("%u,%u,%u", point[0], point[1], point[2]);
}

json_t *selection_json(enum edit_stage stage, const struct shading_subject *subject)
{
    if (stage == EDIT_STAGE_COMPUTE)
        return JSON_OBJECT_OF({"group", point_json(subject->group)},
                              {"thread", point_json(subject->thread)});
    json_t *object = json_object();
    if (stage == EDIT_STAGE_FRAGMENT)
        json_object_set_new(object, "pixel", json_sprintf("%u,%u", subject->x, subject->y));
    else if (stage != EDIT_STAGE_VERTEX)
        json_object_set_new(object, "stage", json_string(mesh_stage_name(stage)));
    const struct {
        enum option_id option;
        int64_t number, least;
    } numbers[] = {
        {OPTION_PRIMITIVE, subject->primitive, 0}, {OPTION_VERTEX, (int64_t)subject->vertex, 0},
        {OPTION_INSTANCE, subject->instance, 0},   {OPTION_LAYER, subject->layer, 1},
        {OPTION_SAMPLE, subject->sample, 0},
    };
    ARRAY_EACH(each, numbers)
        if (options_include(stage_options[stage], each->option) && each->number >= each->least)
            json_object_set_new(object, option_rows[each->option].name,
                                json_sprintf("%" PRId64, each->number));
    return object;
}

void selection_print(enum edit_stage stage, const struct shading_subject *subject,
                     struct bytes *out)
{
    json_t *object = selection_json(stage, subject);
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at))
        bytes_print(out, " --%s %s", json_object_iter_key(at),
                    json_string_value(json_object_iter_value(at)));
    json_decref(object);
}
