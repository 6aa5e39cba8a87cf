// GL's pipeline statistics and its occlusion query.
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "counters/gl/names.h"

#define TARGET(name) GL_##name, "GL_" #name

struct target {
    GLenum value;
    const char *name;
};

// A statistic of a stage is an error where the context lacks the stage.
static const struct kind {
    enum counter_id id;
    struct target target;
    unsigned stage_version;
    const char *stage_extension;
} kinds[] = {
    {COUNTER_VerticesIn, {TARGET(VERTICES_SUBMITTED)}, 0, ""},
    {COUNTER_VSVerticesIn, {TARGET(VERTEX_SHADER_INVOCATIONS)}, 0, ""},
    {COUNTER_HSPatches, {TARGET(TESS_CONTROL_SHADER_PATCHES)}, 40, "GL_ARB_tessellation_shader"},
    {COUNTER_DSVerticesIn,
     {TARGET(TESS_EVALUATION_SHADER_INVOCATIONS)},
     40,
     "GL_ARB_tessellation_shader"},
    {COUNTER_GSPrimsIn, {TARGET(GEOMETRY_SHADER_INVOCATIONS)}, 32, "GL_ARB_geometry_shader4"},
    {COUNTER_GSPrimsOut,
     {TARGET(GEOMETRY_SHADER_PRIMITIVES_EMITTED)},
     32,
     "GL_ARB_geometry_shader4"},
    {COUNTER_PrimitivesSubmitted, {TARGET(PRIMITIVES_SUBMITTED)}, 0, ""},
    {COUNTER_PrimitivesIn, {TARGET(CLIPPING_INPUT_PRIMITIVES)}, 0, ""},
    {COUNTER_PrimitivesOut, {TARGET(CLIPPING_OUTPUT_PRIMITIVES)}, 0, ""},
    {COUNTER_PSInvocations, {TARGET(FRAGMENT_SHADER_INVOCATIONS)}, 0, ""},
    {COUNTER_CSThreads, {TARGET(COMPUTE_SHADER_INVOCATIONS)}, 43, "GL_ARB_compute_shader"},
    {COUNTER_SamplesPassed, {TARGET(SAMPLES_PASSED)}, 0, ""},
};

enum {
    KIND_COUNT = ARRAY_COUNT(kinds),
    RIVAL_LIMIT = 2
};

struct counts {
    struct source source;
    const struct gl_driver *gl; // NULL once it is orphaned
    struct source_counter counters[KIND_COUNT];
    // The other occlusion queries, none of which can be active beside GL_SAMPLES_PASSED.
    struct target rivals[RIVAL_LIMIT];
    uint32_t rival_count;
};

struct counts_meter {
    struct meter meter;
    const struct gl_driver *gl;
    // What the program must not have active: our own targets, and then their rivals.
    struct target targets[KIND_COUNT + RIVAL_LIMIT];
    uint32_t count, watched_count;
    struct gl_names names; // `count` for each stretch
    uint32_t last;         // the stretch that ended last
    bool has_come;
};

static enum drawscope_status create(struct source *source, const struct meter_setup *setup,
                                    struct meter **made)
{
    const struct counts *counts = (struct counts *)source;
    struct counts_meter *meter = calloc(1, sizeof(*meter));
    if (!meter)
        return status_out_of_memory();
    meter->gl = counts->gl;
    bool has_occlusion = false;
    for (; meter->count < setup->counter_count; meter->count++) {
        meter->targets[meter->count] = kinds[setup->counters[meter->count]].target;
        has_occlusion |= meter->targets[meter->count].value == GL_SAMPLES_PASSED;
    }
    meter->watched_count = meter->count;
    for (uint32_t i = 0; has_occlusion && i < counts->rival_count; i++)
        meter->targets[meter->watched_count++] = counts->rivals[i];
    *made = &meter->meter;
    return DRAWSCOPE_OK;
}

static GLuint active_query(const struct gl_driver *gl, GLenum target)
{
    GLint name = 0;
    gl->GetQueryiv(target, GL_CURRENT_QUERY, &name);
    return name;
}

static enum drawscope_status pass_begin(struct meter *base, uint32_t pass, void *commands)
{
    (void)pass, (void)commands;
    ((struct counts_meter *)base)->has_come = false;
    return DRAWSCOPE_OK;
}

__attribute__((noinline)) static enum drawscope_status begin_all(struct counts_meter *meter,
                                                                 uint32_t number)
{
    size_t first = (size_t)number * meter->count;
    enum drawscope_status status = gl_names_reserve(&meter->names, meter->gl, first + meter->count);
    for (uint32_t i = 0; !status && i < meter->count; i++)
        meter->gl->BeginQuery(meter->targets[i].value, meter->names.items[first + i]);
    return status;
}

// Beside one query, even the registers that a loop has to save show in the cost.
static enum drawscope_status begin(struct meter *base, const struct stretch *stretch)
{
    struct counts_meter *meter = (struct counts_meter *)base;
    if (meter->count > 1 || stretch->number >= meter->names.count)
        return begin_all(meter, stretch->number);
    meter->gl->BeginQuery(meter->targets->value, meter->names.items[stretch->number]);
    return DRAWSCOPE_OK;
}

__attribute__((noinline)) static enum drawscope_status end_all(const struct counts_meter *meter)
{
    for (uint32_t i = 0; i < meter->count; i++)
        meter->gl->EndQuery(meter->targets[i].value);
    return DRAWSCOPE_OK;
}

static enum drawscope_status end(struct meter *base, const struct stretch *stretch)
{
    struct counts_meter *meter = (struct counts_meter *)base;
    meter->last = stretch->number;
    if (meter->count > 1)
        return end_all(meter);
    meter->gl->EndQuery(meter->targets->value);
    return DRAWSCOPE_OK;
}

static enum drawscope_status begin_guarded(struct meter *base, const struct stretch *stretch)
{
    const struct counts_meter *meter = (struct counts_meter *)base;
    for (uint32_t i = 0; i < meter->watched_count; i++) {
        if (active_query(meter->gl, meter->targets[i].value))
            return status_fail(DRAWSCOPE_QUERY_CONFLICT,
                               "The program has a %s query active, and GL allows only one of that "
                               "kind. End it before the sample, or choose other counters.",
                               meter->targets[i].name);
    }
    return begin(base, stretch);
}

// A program that begins a query of its own inside a sample is refused by GL, and then ends ours.
static enum drawscope_status end_guarded(struct meter *base, const struct stretch *stretch)
{
    struct counts_meter *meter = (struct counts_meter *)base;
    const GLuint *names = meter->names.items + (size_t)stretch->number * meter->count;
    enum drawscope_status status = DRAWSCOPE_OK;
    for (uint32_t i = 0; i < meter->count; i++) {
        if (active_query(meter->gl, meter->targets[i].value) == names[i])
            meter->gl->EndQuery(meter->targets[i].value);
        else
            status = status_fail(DRAWSCOPE_QUERY_CONFLICT,
                                 "The program ended our %s query inside a sample, so the session "
                                 "has no results. GL allows only one of that kind: keep the "
                                 "program's own outside samples, or choose other counters.",
                                 meter->targets[i].name);
    }
    meter->last = stretch->number;
    return status;
}

// Queries of one target become available in order (GL 4.6, section 4.2.3), so the last stands for
// them all.
static enum drawscope_status read_counts(struct meter *base, const struct stretch *stretch,
                                         double *values)
{
    struct counts_meter *meter = (struct counts_meter *)base;
    const GLuint *names = meter->names.items;
    for (uint32_t i = 0; !meter->has_come && i < meter->count; i++) {
        if (!gl_query_has_come(meter->gl, names[(size_t)meter->last * meter->count + i]))
            return DRAWSCOPE_NOT_READY;
    }
    if (!meter->has_come && gl_check_loss(meter->gl))
        return DRAWSCOPE_DRIVER_FAILED;
    meter->has_come = true;
    names += (size_t)stretch->number * meter->count;
    for (uint32_t i = 0; i < meter->count; i++)
        values[i] = (double)gl_query_result(meter->gl, names[i]);
    return DRAWSCOPE_OK;
}

static void orphan(struct source *source)
{
    ((struct counts *)source)->gl = NULL;
}

static void destroy(struct meter *base)
{
    gl_names_release(&((struct counts_meter *)base)->names, ((struct counts *)base->source)->gl);
    free(base);
}

#define FUNCTIONS                                                                      \
    .create = create, .pass_begin = pass_begin, .read = read_counts, .orphan = orphan, \
    .destroy = destroy

static const struct source_functions unguarded = {FUNCTIONS, .begin = begin, .end = end};
static const struct source_functions guarded = {FUNCTIONS, .begin = begin_guarded,
                                                .end = end_guarded};

// NULL if the context has the query.
static const char *why_not(const struct gl_driver *gl, const struct kind *kind, bool has_statistics)
{
    bool is_occlusion = kind->id == COUNTER_SamplesPassed;
    if (gl->platform.device.gl.is_es)
        return is_occlusion ? "GLES's occlusion query tells only whether any sample passed."
                            : "GLES has no pipeline statistics.";
    if (!gl->has_queries)
        return "It needs query objects, which came with OpenGL 1.5.";
    if (!is_occlusion && !has_statistics)
        return "It needs OpenGL 4.6 or GL_ARB_pipeline_statistics_query.";
    if (!gl_driver_has(gl, kind->stage_version, kind->stage_extension))
        return "This context lacks the shader stage that it counts.";
    if (kind->id == COUNTER_CSThreads && strstr(gl->platform.device.renderer, "softpipe"))
        return "softpipe counts workgroups where it should count threads.";
    GLint bits = 0;
    gl->GetQueryiv(kind->target.value, GL_QUERY_COUNTER_BITS, &bits);
    return bits ? NULL : "The driver says that its counter has no bits.";
}

struct source *gl_counts_open(const struct source_device *device)
{
    const struct gl_driver *gl = gl_driver_of(device);
    struct counts *counts = memory_allocate(sizeof(*counts));
    counts->source =
        (struct source){.functions = gl->platform.guards_samples ? &guarded : &unguarded,
                        .name = "GL's queries",
                        .counters = counts->counters,
                        .counter_count = KIND_COUNT};
    counts->gl = gl;
    bool has_statistics = gl_driver_has(gl, 46, "GL_ARB_pipeline_statistics_query");
    for (uint32_t i = 0; i < KIND_COUNT; i++) {
        const char *reason = why_not(gl, &kinds[i], has_statistics);
        counts->counters[i] = (struct source_counter){
            .id = kinds[i].id, .description = {.available = !reason, .reason = reason}};
    }
    if (gl_driver_has(gl, 33, "GL_ARB_occlusion_query2"))
        counts->rivals[counts->rival_count++] = (struct target){TARGET(ANY_SAMPLES_PASSED)};
    if (gl_driver_has(gl, 43, "GL_ARB_ES3_compatibility"))
        counts->rivals[counts->rival_count++] =
            (struct target){TARGET(ANY_SAMPLES_PASSED_CONSERVATIVE)};
    return &counts->source;
}
