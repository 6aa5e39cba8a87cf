#include "hooks/gl/live/counters.h"

#include <string.h>

#include "hooks/gl/loader.h"
#include "hooks/live/hud/gauges.h"
#include "hooks/live/live.h"

// GL allows one active query of each kind, so once the program has used one, it keeps it.
static const struct rival {
    GLenum targets[3];
    const char *kind, *counters[3];
} rivals[] = {
#define RIVAL(target, ...) \
    {                      \
        {target}, #target, \
        {                  \
            __VA_ARGS__    \
        }                  \
    }
    {{GL_SAMPLES_PASSED, GL_ANY_SAMPLES_PASSED, GL_ANY_SAMPLES_PASSED_CONSERVATIVE},
     "occlusion",
     {"SamplesPassed", "SamplesPerPrimitive"}},
    RIVAL(GL_VERTICES_SUBMITTED, "VerticesIn", "VertexReuse"),
    RIVAL(GL_VERTEX_SHADER_INVOCATIONS, "VSVerticesIn", "VertexReuse"),
    RIVAL(GL_PRIMITIVES_SUBMITTED, "PrimitivesSubmitted"),
    RIVAL(GL_TESS_CONTROL_SHADER_PATCHES, "HSPatches"),
    RIVAL(GL_TESS_EVALUATION_SHADER_INVOCATIONS, "DSVerticesIn"),
    RIVAL(GL_GEOMETRY_SHADER_INVOCATIONS, "GSPrimsIn"),
    RIVAL(GL_GEOMETRY_SHADER_PRIMITIVES_EMITTED, "GSPrimsOut"),
    RIVAL(GL_CLIPPING_INPUT_PRIMITIVES, "PrimitivesIn", "PrimitivesRejected",
          "SamplesPerPrimitive"),
    RIVAL(GL_CLIPPING_OUTPUT_PRIMITIVES, "PrimitivesOut", "PrimitivesRejected"),
    RIVAL(GL_FRAGMENT_SHADER_INVOCATIONS, "PSInvocations"),
    RIVAL(GL_COMPUTE_SHADER_INVOCATIONS, "CSThreads"),
#undef RIVAL
};

static const struct rival *rival_of(GLenum target)
{
    ARRAY_EACH(rival, rivals)
        ARRAY_EACH(each, rival->targets)
            if (target && *each == target)
                return rival;
    return NULL;
}

static bool conflicts(const struct drawscope_counter *counter, void *data)
{
    const struct rival *rival = data;
    ARRAY_EACH(name, rival->counters)
        if (*name && strcmp(*name, counter->name) == 0)
            return true;
    return false;
}

static bool is_free(const struct drawscope_counter *counter, void *data)
{
    const struct context *context = data;
    ARRAY_EACH(rival, rivals) {
        if (context->live.rivals >> (rival - rivals) & 1 && conflicts(counter, (void *)rival))
            return false;
    }
    return true;
}

bool counters_take_disjoint(struct context *context, bool *is_raised)
{
    return context->features.es && context->features.has[FEATURE_TIMESTAMPS] &&
           gauges_take_disjoint(context->live.gauges, is_raised);
}

// The driver's own, so that none of the library's calls is counted or recorded.
static void *get_function(const char *name)
{
    enum command_id id = command_find(name);
    if (id == COMMAND_COUNT)
        return NULL;
    loader_resolve(id);
    return driver.entries[id];
}

void counters_begin_frame(struct context *context, uint32_t serial)
{
    struct context_live *live = &context->live;
    if (serial && !live->has_opened_gauges) {
        const struct drawscope_gl_setup setup = {.get_function = get_function};
        live->gauges = gauges_open_gl(&setup, is_free, context);
        live->has_opened_gauges = true;
    }
    if (gauges_follow_choice(live->gauges, serial)) {
        gauges_begin_frame(live->gauges, NULL);
        gauges_begin_sample(live->gauges, NULL);
        live->has_queries = true;
    }
}

void counters_end_frame(struct context *context)
{
    gauges_end_sample(context->live.gauges, NULL);
    gauges_end_frame(context->live.gauges, NULL);
}

void counters_give_up_frame(struct context *context)
{
    gauges_spoil_frame(context->live.gauges);
    counters_end_frame(context);
}

void counters_read(struct context *context, double values[BOARD_COUNTER_LIMIT])
{
    gauges_read(context->live.gauges, values);
}

void counters_release(struct context *context)
{
    gauges_close(context->live.gauges);
    context->live.gauges = NULL;
    context->live.has_opened_gauges = context->live.has_queries = false;
}

bool counters_must_see(enum command_id id)
{
    enum command_id base = command_table[id].base;
    return base == COMMAND_glEndQuery || base == COMMAND_glEndQueryIndexed ||
           base == COMMAND_glGetQueryiv || base == COMMAND_glGetQueryIndexediv ||
           base == COMMAND_glIsQuery;
}

// A compatibility program may invent a name, and any may ask about one that it has deleted.
static bool names_unknown_query(const struct context *context, const struct call *call)
{
    enum command_id base = command_of(call)->base;
    const GLuint *names = call->arguments[1].value.data;
    GLuint single = (GLuint)command_number(call, "id", 0);
    int64_t count = base == COMMAND_glDeleteQueries && names ? call->arguments[0].value.i : 0;
    for (int64_t i = 0; i < count; i++)
        if (names[i] && !object_find(context, OBJECT_QUERY, names[i]))
            return true;
    return single && !object_find(context, OBJECT_QUERY, single);
}

void counters_before(struct context *context, const struct call *call)
{
    enum command_id base = command_of(call)->base;
    bool begins = base == COMMAND_glBeginQuery || base == COMMAND_glBeginQueryIndexed;
    if (!begins && base != COMMAND_glQueryCounter && base != COMMAND_glDeleteQueries &&
        !counters_must_see(command_id_of(call)))
        return;
    const struct rival *rival = rival_of((GLenum)command_number(call, "target", 0));
    if (rival && begins && !(context->live.rivals >> (rival - rivals) & 1)) {
        context->live.rivals |= 1U << (rival - rivals);
        live_log("%s has no live value, because the program has %s queries of its own. Profile a "
                 "capture for it.",
                 rival->counters[0], rival->kind);
    }
    if (!context->live.has_queries || context->began)
        return;
    if (rival && gauges_measure_any(context->live.gauges, conflicts, (void *)rival) &&
        command_number(call, "pname", GL_CURRENT_QUERY) == GL_CURRENT_QUERY) {
        counters_give_up_frame(context);
        if (begins)
            gauges_choose_again(context->live.gauges);
    }
    // Our queries are deleted, and the next frame makes others.
    if (names_unknown_query(context, call)) {
        counters_give_up_frame(context);
        counters_release(context);
    }
}
