#include "replay/gl/mesh/mesh.h"

#include <inttypes.h>

#include "base/hash.h"
#include "capture/event.h"
#include "gl/query.h"
#include "replay/gl/context.h"
#include "replay/gl/edit/edit.h"
#include "replay/gl/glsl.h"
#include "replay/gl/mesh/assembly.h"
#include "replay/gl/mesh/stand_in.h"
#include "replay/gl/mesh/walk.h"
#include "replay/gl/names.h"
#include "replay/gl/pipeline/units.h"
#include "replay/gl/pipeline/words.h"
#include "replay/gl/script.h"
#include "replay/gl/seek.h"
#include "replay/gl/stroke.h"

enum {
    FIRST_ROOM = 1 << 12
};

struct job {
    struct replay *replay;
    struct mesh_builder builder;
    struct bytes rows;
    bool has_assembly;

    // Of the drawing in hand.
    const struct drawing *drawing;
    struct running running;
    char *assembly;
    struct mesh_draw draw;
    struct mesh_selection points, made;
    const struct tap *tap;
    struct tap_run run;
};

// Makes the recipe's tap the job's, and releases the recipe.
static bool choose_tap(struct job *job, struct recipe *recipe, uint64_t key)
{
    job->tap = tap_find(job->replay, recipe, key);
    job->run = (struct tap_run){job->drawing, .running = recipe->running};
    recipe_release(recipe);
    return job->tap;
}

static bool choose_stand_in(struct job *job, struct bytes *source, struct recipe *recipe)
{
    struct bytes all = {0};
    bytes_append(&all, source->data, source->size);
    bytes_append(&all, recipe->locations.items, recipe->locations.count * sizeof(GLint));
    VECTOR_EACH(varying, &recipe->varyings)
        bytes_print(&all, "%s ", varying->field.name);
    bool worked = choose_tap(job, recipe, hash_bytes(all.data, all.size));
    bytes_release(&all);
    bytes_release(source);
    return worked;
}

static bool choose_own_shaders(struct job *job)
{
    struct recipe recipe = {.running = &job->running,
                            .only_positions = job->builder.question->only_positions};
    // The group keeps the probes' programs too, under hashes of fewer numbers.
    uint64_t hashes[STAGE_FRAGMENT + 2] = {[STAGE_FRAGMENT] = recipe.only_positions};
    for (size_t i = 0; i <= job->builder.facts.stage; i++) {
        const struct object *program = job->running.programs[i];
        if (!program)
            continue;
        hashes[i] = program->linkage->hash;
        VECTOR_EACH(shader, &program->linkage->shaders)
            if (shader->stage == shader_stages[i].stage)
                VECTOR_PUSH(&recipe.shaders, *shader);
    }
    return choose_tap(job, &recipe, hash_bytes(hashes, sizeof(hashes)));
}

static bool run_batch(struct job *job, const struct batch *batch, uint32_t instances, uint64_t room)
{
    job->run.instances = instances;
    job->run.room = room;
    return mesh_builder_has_room(&job->builder, room, batch->stride) &&
           tap_run(job->replay, batch, &job->run, &job->rows);
}

static bool count_rows(void *context, uint32_t instances, uint64_t room, uint64_t *written)
{
    struct job *job = context;
    const struct batch *first = job->tap->batches.items;
    if (!run_batch(job, first, instances, room))
        return false;
    *written = job->rows.size / first->stride;
    return true;
}

static bool add_rows(struct job *job, enum mesh_side side, const struct mesh_selection *selection)
{
    uint32_t instances = mesh_builder_instances(&job->builder, UINT32_MAX);
    VECTOR_EACH(batch, &job->tap->batches) {
        if (!run_batch(job, batch, instances, selection->rows))
            return false;
        if (job->rows.size / batch->stride < selection->rows)
            return FAIL(job->replay->error, ERROR_REPLAY_FAILED,
                        "The driver's transform feedback gave %zu of the draw's %" PRIu64
                        " vertices.",
                        job->rows.size / batch->stride, selection->rows);
        VECTOR_EACH(field, &batch->fields)
            if (!mesh_builder_add_field(&job->builder, side, field,
                                        (struct mesh_rows){job->rows.data, batch->stride},
                                        selection))
                return false;
    }
    return true;
}

static bool count_vertices(struct job *job)
{
    struct bytes source = {0};
    struct recipe recipe = {0};
    stand_in_for_nothing(&job->replay->context->features, &source, &recipe);
    if (!choose_stand_in(job, &source, &recipe))
        return false;
    uint64_t room = job->drawing->arrays ? FIRST_ROOM : job->drawing->inner.count + 1, written;
    for (;; room *= 4) {
        if (!count_rows(job, 1, room, &written))
            return false;
        if (written < room || room > MESH_VERTEX_LIMIT)
            break;
    }
    job->draw.parts.items[0].count = (uint32_t)written;
    return true;
}

static bool add_inputs(struct job *job)
{
    const struct object *program = job->running.programs[0];
    struct bytes source = {0};
    struct recipe recipe = {0};
    stand_in_for_inputs(&job->replay->context->features, job->drawing, program, job->assembly,
                        &source, &recipe);
    return choose_stand_in(job, &source, &recipe) && add_rows(job, MESH_INPUTS, &job->points);
}

static bool add_fixed_outputs(struct job *job)
{
    bool only_positions = job->builder.question->only_positions;
    struct bytes source = {0};
    struct recipe recipe = {0};
    stand_in_for_fixed(&job->replay->context->features, job->drawing, only_positions, &source,
                       &recipe);
    return choose_stand_in(job, &source, &recipe) &&

           add_rows(job, MESH_OUTPUTS, &job->points);
}

static uint32_t corners_made(GLuint program, uint32_t stage)
{
    if (stage == EDIT_STAGE_GEOMETRY) {
        GLint made = gl_of_program(program, GL_GEOMETRY_OUTPUT_TYPE);
        return made == GL_POINTS ? 1 : made == GL_LINE_STRIP ? 2 : 3;
    }
    return gl_of_program(program, GL_TESS_GEN_POINT_MODE)            ? 1
           : gl_of_program(program, GL_TESS_GEN_MODE) == GL_ISOLINES ? 2
                                                                     : 3;
}

static bool add_outputs(struct job *job)
{
    uint32_t stage = job->builder.facts.stage;
    if (!job->running.programs[0] && stage)
        return FAIL(job->replay->error, ERROR_UNSUPPORTED,
                    "With no vertex shader in GLSL, only --stage vertex can be read.");
    if (job->assembly)
        return assembly_add_results(job->replay, job->drawing, job->assembly, &job->builder,
                                    &job->points);
    if (!job->running.programs[0])
        return add_fixed_outputs(job);
    if (!choose_own_shaders(job))
        return false;
    if (!stage)
        return add_rows(job, MESH_OUTPUTS, &job->points);
    job->run.corners = corners_made(job->running.programs[stage]->real, stage);
    return !job->tap->batches.count ||
           (mesh_builder_add_made(&job->builder, &job->draw, job->run.corners, count_rows, job,
                                  &job->made) &&
            (!job->made.rows || add_rows(job, MESH_OUTPUTS, &job->made)));
}

static bool build(struct job *job)
{
    struct context *context = job->replay->context;
    struct mesh_builder *builder = &job->builder;
    uint32_t stages = 1;
    job->running = linkage_running(context);
    for (uint32_t stage = EDIT_STAGE_TESS_EVALUATION; stage <= EDIT_STAGE_GEOMETRY; stage++)
        stages |= (uint32_t)(job->running.programs[stage] != NULL) << stage;
    if (!job->running.programs[0] && !context->features.has[FEATURE_LEGACY])
        return FAIL(job->replay->error, ERROR_UNSUPPORTED,
                    "Event %" PRIu64 " runs no vertex shader, so it has no vertices to show.",
                    builder->question->event);
    if (!job->running.programs[0])
        job->assembly = units_assembly(context, GL_VERTEX_PROGRAM_ARB);
    builder->facts.depth_starts_at_zero = context->features.has[FEATURE_CLIP_CONTROL] &&
                                          gl_integer(GL_CLIP_DEPTH_MODE) == GL_ZERO_TO_ONE;
    if (!mesh_builder_choose_stage(builder, stages) ||
        !drawing_describe(job->replay, job->drawing, &job->draw) ||
        (drawing_is_uncounted(job->drawing) && !count_vertices(job)) ||
        !mesh_builder_add_draw(builder, &job->draw, drawing_is_indirect(job->drawing),
                               &job->points))
        return false;
    if (!job->points.rows)
        return true;
    if (builder->facts.stage && drawing_is_indirect(job->drawing) && builder->facts.instances > 1 &&
        builder->question->instance != MESH_EVERY_INSTANCE)
        return FAIL(
            job->replay->error, ERROR_UNSUPPORTED,
            "The instances of an indirect draw can be told apart only with --stage vertex.");
    return (builder->question->only_positions || add_inputs(job)) && add_outputs(job);
}

static bool visit(void *context, const struct drawing *drawing)
{
    struct job *job = context;
    job->drawing = drawing;
    struct overrides edited = {.features = &job->replay->context->features};
    edit_apply(job->replay, job->builder.question->event, ACTION_DRAW, &edited);
    bool worked = build(job);
    overrides_undo(&edited);
    bool has_assembly = job->assembly;
    free(job->assembly);
    mesh_draw_release(&job->draw);
    VECTOR_RELEASE(&job->points.kept);
    VECTOR_RELEASE(&job->made.kept);
    *job = (struct job){job->replay, job->builder, job->rows, .has_assembly = has_assembly};
    return worked;
}

// Ends what the program has open that would be in our way. The next reset puts it all back.
static void clear_the_way(struct context *context)
{
    if (context_close(context))
        stroke_abandon(context);
    if (context->conditional)
        driver.glEndConditionalRender();
    context->conditional = false;
    if (context->features.has[FEATURE_LEGACY])
        driver.glRenderMode(GL_RENDER);
    if (context->features.has[FEATURE_QUERY_BUFFERS])
        driver.glBindBuffer(GL_QUERY_BUFFER, 0);
    // Where nothing is open, these only raise errors.
    driver.glEndQuery(GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN);
    driver.glPauseTransformFeedback();
    gl_clear_errors();
}

// `query_each_active` carries nothing to its visitor.
static bool has_query;

static void note_query(GLenum target, GLuint index, GLuint query)
{
    (void)index, (void)query;
    has_query |= target != GL_TIME_ELAPSED;
}

// Whether the replay can go on from here afterwards, so that asking of each draw in turn takes one
// replay in all.
static bool leaves_no_trace(struct replay *replay, uint64_t event)
{
    struct context *context = replay->context;
    const bool *has = context->features.has;
    enum command_id id = script_id(replay, event_call(replay->capture, event));
    if (!(command_table[id].flags & COMMAND_DRAWS_ARRAYS) || context->compiling ||
        context->conditional || gl_integer(GL_TRANSFORM_FEEDBACK_ACTIVE) ||
        (has[FEATURE_LEGACY] && gl_integer(GL_RENDER_MODE) != GL_RENDER) ||
        (has[FEATURE_QUERY_BUFFERS] && gl_integer(GL_QUERY_BUFFER_BINDING)))
        return false;
    struct running running = linkage_running(context);
    has_query = false;
    if (replay->begins_queries)
        query_each_active(&context->features, note_query);
    return !has_query && !(linkage_traits_before(&running, STAGE_FRAGMENT) &
                           (GLSL_STORES_TO_BUFFERS | GLSL_STORES_TO_IMAGES));
}

// With no fragment shader, a compatibility context refuses to draw to a target of integers.
// Returns the framebuffer that it has bound in the place of the program's, or 0.
static GLuint bind_no_target(const struct context *context)
{
    const bool *has = context->features.has;
    if (!has[FEATURE_LEGACY] || !has[FEATURE_EMPTY_FRAMEBUFFERS] ||
        !gl_integer(GL_RGBA_INTEGER_MODE_EXT))
        return 0;
    GLuint empty = names_generate(context, OBJECT_FRAMEBUFFER);
    driver.glBindFramebuffer(GL_DRAW_FRAMEBUFFER, empty);
    driver.glFramebufferParameteri(GL_DRAW_FRAMEBUFFER, GL_FRAMEBUFFER_DEFAULT_WIDTH, 1);
    driver.glFramebufferParameteri(GL_DRAW_FRAMEBUFFER, GL_FRAMEBUFFER_DEFAULT_HEIGHT, 1);
    return empty;
}

static bool walk_aside(struct job *job, uint64_t event, walk_copies *copies)
{
    struct replay *replay = job->replay;
    struct context *context = replay->context;
    const struct context standing = *context;
    size_t position = replay->position;
    bool is_harmless = leaves_no_trace(replay, event);
    bool was_discarding = driver.glIsEnabled(GL_RASTERIZER_DISCARD);
    GLuint buffer = (GLuint)gl_integer(GL_TRANSFORM_FEEDBACK_BUFFER_BINDING);
    clear_the_way(context);
    GLuint feedback = names_generate(context, OBJECT_FEEDBACK);
    GLuint before = (GLuint)gl_integer(GL_TRANSFORM_FEEDBACK_BINDING);
    driver.glBindTransformFeedback(GL_TRANSFORM_FEEDBACK, feedback);
    driver.glEnable(GL_RASTERIZER_DISCARD);
    GLuint target = (GLuint)gl_integer(GL_DRAW_FRAMEBUFFER_BINDING),
           empty = bind_no_target(context);
    bool worked = walk_event(replay, event, visit, job, copies);
    if (empty) {
        driver.glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target);
        driver.glDeleteFramebuffers(1, &empty);
    }
    if (!was_discarding)
        driver.glDisable(GL_RASTERIZER_DISCARD);
    driver.glBindTransformFeedback(GL_TRANSFORM_FEEDBACK, before);
    driver.glDeleteTransformFeedbacks(1, &feedback);
    driver.glBindBuffer(GL_TRANSFORM_FEEDBACK_BUFFER, buffer);
    // An ARB program is rewritten to be read.
    if (worked && is_harmless && !job->has_assembly) {
        // What the hidden calls gave must serve the true draw too.
        context->client_arrays.count = standing.client_arrays.count;
        context->client_indices = standing.client_indices;
        context->has_feedback_count = standing.has_feedback_count;
        replay->position = position;
    }
    gl_clear_errors();
    return worked;
}

static bool reach(struct replay *replay, uint64_t event)
{
    const struct call *call = event_call(replay->capture, event);
    if (call->error && call->error != GL_STACK_OVERFLOW && call->error != GL_STACK_UNDERFLOW)
        return FAIL(replay->error, ERROR_UNSUPPORTED,
                    "Event %" PRIu64 " raised %s, so it drew no vertices.", event,
                    words_of("ErrorCode", call->error));
    if (!seek_before(replay, event))
        return false;
    const struct context *context = replay->context;
    if (!call->context || !context || !context->features.has[FEATURE_FEEDBACK_OBJECTS])
        return FAIL(replay->error, ERROR_UNSUPPORTED,
                    "A mesh is read by transform feedback, which this context lacks. It needs "
                    "OpenGL 4.0, OpenGL ES 3.0 or ARB_transform_feedback2.");
    return !context->in_primitive ||
           FAIL(replay->error, ERROR_UNSUPPORTED,
                "Event %" PRIu64 " lies after a glBegin. Ask for its glEnd.", event);
}

bool mesh_answer(struct replay *replay, const void *question, struct answer *answer)
{
    struct job job = {replay, .builder = {question, .error = replay->error}};
    uint64_t event = job.builder.question->event;
    walk_copies copies = {0};
    bool worked = reach(replay, event) && walk_aside(&job, event, &copies) &&
                  walk_check_copies(replay, event, &copies) &&
                  mesh_builder_finish(&job.builder, answer);
    VECTOR_RELEASE(&copies);
    mesh_builder_release(&job.builder);
    bytes_release(&job.rows);
    return worked;
}
