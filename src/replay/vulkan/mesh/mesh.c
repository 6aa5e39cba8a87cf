#include "replay/vulkan/mesh/mesh.h"

#include <inttypes.h>

#include "replay/vulkan/contents.h"
#include "replay/vulkan/device.h"
#include "replay/vulkan/execute.h"
#include "replay/vulkan/mesh/attributes.h"
#include "replay/vulkan/mesh/command.h"
#include "replay/vulkan/mesh/tap.h"
#include "replay/vulkan/system.h"
#include "vulkan/pipeline.h"

enum {
    BATCH_BYTES = 256
};

struct job {
    struct replay *replay;
    struct mesh_builder builder;
    struct merged state;
    struct mesh_draw draw;
    struct interface inputs, outputs, control;
    struct mesh_selection points, made;
    struct bytes rows;
};

static bool read_interface(struct job *job, uint32_t stage, SpvStorageClass storage,
                           struct interface *interface)
{
    const struct merged_stage *given = &job->state.stages[stage];
    struct interface_source source = {given->code->pCode, given->code->codeSize, stage,
                                      given->info->pName};
    return interface_read(source, storage, interface) ||
           FAIL(job->replay->error, ERROR_UNSUPPORTED, "The draw's %s shader cannot be read.",
                mesh_stage_name(stage));
}

static bool tap_batch(struct job *job, struct batch batch, uint32_t instances, uint64_t room)
{
    struct tap tap = {&job->state, &job->draw, job->builder.facts.stage, batch, instances, room};
    return mesh_builder_has_room(&job->builder, room, batch_offset(&batch, batch.end)) &&
           tap_run(job->replay, &tap, &job->rows);
}

static bool count_made(void *context, uint32_t instances, uint64_t room, uint64_t *written)
{
    struct job *job = context;
    struct batch first = {&job->outputs, 0, 1};
    if (!tap_batch(job, first, instances, room))
        return false;
    *written = job->rows.size / batch_offset(&first, 1);
    return true;
}

static bool add_batch(struct job *job, struct batch batch, const struct mesh_selection *selection)
{
    uint32_t stride = batch_offset(&batch, batch.end);
    if (!tap_batch(job, batch, mesh_builder_instances(&job->builder, UINT32_MAX), selection->rows))
        return false;
    if (job->rows.size / stride < selection->rows)
        return FAIL(job->replay->error, ERROR_REPLAY_FAILED,
                    "The driver's transform feedback gave %zu of the draw's %" PRIu64 " vertices.",
                    job->rows.size / stride, selection->rows);
    for (size_t i = batch.first; i < batch.end; i++) {
        const struct port *port = &job->outputs.ports.items[i];
        struct mesh_rows rows = {job->rows.data + batch_offset(&batch, i), stride};
        for (size_t field = port->first_field; field < port->end_field; field++)
            if (!mesh_builder_add_field(&job->builder, MESH_OUTPUTS,
                                        &job->outputs.fields.items[field], rows, selection))
                return false;
    }
    return true;
}

static bool add_outputs(struct job *job, const struct mesh_selection *selection)
{
    const struct interface *outputs = &job->outputs;
    bool only_positions = job->builder.question->only_positions;
    for (size_t first = 0, end; selection->rows && first < outputs->ports.count; first = end) {
        struct batch batch = {outputs, first, first + 1};
        while (!only_positions && batch.end < outputs->ports.count &&
               batch_offset(&batch, batch.end + 1) <= BATCH_BYTES)
            batch.end++;
        end = batch.end;
        bool is_wanted =
            !only_positions || outputs->fields.items[outputs->ports.items[first].first_field].role;
        if (is_wanted && !add_batch(job, batch, selection))
            return false;
    }
    return true;
}

// Either tessellation shader may say what they make.
static bool either_has(const struct job *job, SpvExecutionMode mode)
{
    return interface_has_mode(&job->outputs, mode) ||
           (job->control.entry && interface_has_mode(&job->control, mode));
}

static bool add_made(struct job *job)
{
    if (job->builder.facts.stage == EDIT_STAGE_TESS_EVALUATION &&
        job->state.stages[EDIT_STAGE_TESS_CONTROL].info &&
        !read_interface(job, EDIT_STAGE_TESS_CONTROL, SpvStorageClassOutput, &job->control))
        return false;
    if (!job->outputs.ports.count)
        return true;
    uint32_t corners =
        either_has(job, SpvExecutionModeOutputPoints) || either_has(job, SpvExecutionModePointMode)
            ? 1
        : either_has(job, SpvExecutionModeOutputLineStrip) ||
                either_has(job, SpvExecutionModeIsolines)
            ? 2
            : 3;
    return mesh_builder_add_made(&job->builder, &job->draw, corners, count_made, job, &job->made) &&
           add_outputs(job, &job->made);
}

// Our runs do whatever else the shaders do, and a reset must undo that.
static bool seek(struct job *job)
{
    struct replay *replay = job->replay;
    const struct step *step = job->state.step;
    struct object *pipeline = job->state.bindings->graphics;
    bool uses_addresses = replay->addressed.count && pipeline_uses_addresses(pipeline);
    // Buffers that only an address leads to are made when the draw itself runs.
    if ((uses_addresses && !execute_seek(replay, (struct moment){step->event, false})) ||
        !execute_seek(replay, (struct moment){step->event, true}))
        return false;
    if (!replay->device || !replay->device->call.vkCmdBeginTransformFeedbackEXT)
        return FAIL(replay->error, ERROR_UNSUPPORTED,
                    "%s lacks VK_EXT_transform_feedback, by which a mesh is read.",
                    vulkan.properties.deviceName);
    if (!uses_addresses && !pipeline_written(pipeline)->count)
        return true;
    execute_forget(replay);
    replay->execution.graphics.has_changed = true;
    execution_follow(&replay->execution, step->id, step->arguments);
    VECTOR_EACH(each, &replay->addressed) {
        struct object *buffer = &(*each)->object;
        if (uses_addresses && buffer->handle)
            contents_note_change(buffer, (struct range){0, buffer_size(buffer)});
    }
    return !replay->has_failed;
}

static bool build(struct job *job)
{
    struct replay *replay = job->replay;
    struct mesh_builder *builder = &job->builder;
    const struct merged *state = &job->state;
    uint32_t stages = 0;
    merged_find(replay, builder->question->event, &job->state);
    for (uint32_t stage = 0; stage <= EDIT_STAGE_GEOMETRY; stage++)
        stages |= (uint32_t)(state->stages[stage].info && stage != EDIT_STAGE_TESS_CONTROL)
                  << stage;
    if (!state->step || command_table[state->step->id].action != ACTION_DRAW || !(stages & 1))
        return FAIL(replay->error, ERROR_UNSUPPORTED,
                    "Event %" PRIu64 " runs no vertex shader, so it has no vertices to show.",
                    builder->question->event);
    builder->facts.depth_starts_at_zero = merged_depth_starts_at_zero(state);
    if (!mesh_builder_choose_stage(builder, stages) || !seek(job) ||
        !command_read_draw(replay, state, &job->draw) ||
        !mesh_builder_add_draw(builder, &job->draw, false, &job->points))
        return false;
    if (!job->points.rows)
        return true;
    return (builder->question->only_positions ||
            (read_interface(job, EDIT_STAGE_VERTEX, SpvStorageClassInput, &job->inputs) &&
             attributes_add(replay, state, &job->draw, &job->inputs, builder))) &&
           read_interface(job, builder->facts.stage, SpvStorageClassOutput, &job->outputs) &&
           (builder->facts.stage ? add_made(job) : add_outputs(job, &job->points));
}

bool mesh_answer(struct replay *replay, const void *question, struct answer *answer)
{
    struct job job = {replay, .builder = {question, .error = replay->error}};
    bool worked = build(&job) && mesh_builder_finish(&job.builder, answer);
    if (!worked)
        execute_forget(replay);
    mesh_builder_release(&job.builder);
    mesh_draw_release(&job.draw);
    interface_release(&job.inputs);
    interface_release(&job.outputs);
    interface_release(&job.control);
    VECTOR_RELEASE(&job.points.kept);
    VECTOR_RELEASE(&job.made.kept);
    bytes_release(&job.rows);
    return worked;
}
