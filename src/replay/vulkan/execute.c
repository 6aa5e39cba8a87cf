#include "replay/vulkan/execute.h"

#include <inttypes.h>

#include "replay/vulkan/attachments.h"
#include "replay/vulkan/contents.h"
#include "replay/vulkan/experiment.h"
#include "replay/vulkan/limits.h"
#include "replay/vulkan/make.h"
#include "replay/vulkan/mapped.h"
#include "replay/vulkan/pictures.h"
#include "replay/vulkan/queries.h"
#include "replay/vulkan/scope.h"
#include "replay/vulkan/script.h"
#include "replay/vulkan/system.h"
#include "replay/vulkan/target.h"
#include "replay/vulkan/verify.h"
#include "vulkan/pipeline.h"

enum {
    // Objects that the program destroyed are kept for the next replay, up to this many bytes.
    RETIRED_LIMIT = 256 << 20
};

static struct replay *replay_of(struct execution *execution)
{
    return (struct replay *)((char *)execution - offsetof(struct replay, execution));
}

static void use_buffer(struct execution *execution, struct object *buffer, struct range range,
                       enum access access)
{
    struct replay *replay = replay_of(execution);
    if (access == ACCESS_READ || replay->has_failed)
        return;
    replay->has_failed = !make_object(replay, buffer);
    contents_note_change(buffer, range);
}

static void use_image(struct execution *execution, struct object *image, struct object *view,
                      enum access access)
{
    struct replay *replay = replay_of(execution);
    if (access == ACCESS_READ || replay->has_failed)
        return;
    replay->has_failed = !make_object(replay, image);
    contents_note_image(ENTITY(image));
    if (access == ACCESS_DISPATCH && replay->targeted_at != replay->event) {
        replay->target = target_of_view(view);
        replay->targeted_at = replay->event;
    }
}

// These do not depend on any memory, and are slow to make.
static bool is_lasting(enum kind kind)
{
    return kind == KIND_DEVICE || kind == KIND_PIPELINE || kind == KIND_PIPELINE_LAYOUT ||
           kind == KIND_SHADER_MODULE || kind == KIND_RENDER_PASS ||
           kind == KIND_DESCRIPTOR_SET_LAYOUT || kind == KIND_SAMPLER ||
           kind == KIND_SAMPLER_YCBCR_CONVERSION;
}

static void undo(struct replay *replay, bool all)
{
    VECTOR_EACH(entity, &replay->made)
        if ((*entity)->device) {
            device_abandon((*entity)->device);
            (void)transfer_flush((*entity)->device->transfer);
        }
    for (size_t i = replay->made.count; i--;)
        if (all || !is_lasting(replay->made.items[i]->object.kind))
            if (replay->made.items[i]->object.kind != KIND_DEVICE)
                make_undo(replay->made.items[i]);
    size_t kept = 0;
    VECTOR_EACH(entity, &replay->made) {
        if (all && (*entity)->device)
            make_undo(*entity);
        if ((*entity)->object.handle)
            replay->made.items[kept++] = *entity;
    }
    replay->made.count = kept;
    replay->has_released = false;
}

void execute_release(struct replay *replay)
{
    replay->can_go_on = false;
    replay->device = NULL;
    replay->steps_run = 0;
    execution_release(&replay->execution);
    undo(replay, true);
    VECTOR_RELEASE(&replay->made);
}

static bool restore(struct replay *replay, struct entity *entity)
{
    switch (entity->object.kind) {
    case KIND_DEVICE:
        device_abandon(entity->device);
        return true;
    case KIND_DEVICE_MEMORY:
        return contents_restore(replay, entity);
    case KIND_IMAGE:
        return !entity->is_dirty || pictures_restore(replay, entity);
    case KIND_QUERY_POOL:
        return queries_restore(replay, entity);
    default:
        return true;
    }
}

bool execute_reset(struct replay *replay, enum pace pace)
{
    static uint64_t visits;
    replay->progress->event = replay->event = replay->last_action = replay->row = 0;
    replay->pace = replay->progress->is_careful ? PACE_STEPWISE : pace;
    replay->device = NULL;
    replay->target = (struct target){0};
    replay->retired_bytes = replay->targeted_at = 0;
    replay->has_failed = replay->can_go_on = false;
    replay->steps_run = 0;
    scope_reset(replay->scope);
    execution_release(&replay->execution);
    replay->execution = (struct execution){use_buffer, use_image, .visit = ++visits};
    script_tidy(replay);
    // Cutting draws short changes no object.
    uint32_t experiment = replay->experiment & ~(uint32_t)EXPERIMENT_ONE_PRIMITIVE;
    if (replay->has_released || experiment != replay->made_experiment)
        undo(replay, experiment != replay->made_experiment);
    replay->made_experiment = experiment;
    // A set starts empty, since the frames say all that it holds.
    MAP_EACH(entry, &replay->entities) {
        descriptors_destroy(OBJECT(entry->value)->descriptors);
        OBJECT(entry->value)->descriptors = NULL;
    }
    VECTOR_EACH(entity, &replay->made)
        if (!restore(replay, *entity))
            return false;
    VECTOR_EACH(entity, &replay->made)
        if ((*entity)->device &&
            !replay_check(replay, transfer_flush((*entity)->device->transfer), "filling resources"))
            return false;
    return true;
}

static bool begin_batch(struct replay *replay, const struct dsVkBatch *given)
{
    struct device *device = given->device ? device_of(replay, OBJECT(given->device)) : NULL;
    if (!device || (device != replay->device && !scope_finish(replay)))
        return false;
    // It stands for the semaphores and fences between batches.
    if (device->is_recording && !rendering_is_open(scope_rendering(replay->scope)))
        device_barrier(device, device->commands);
    replay->device = device;
    replay->family = given->family;
    replay->has_reached_addresses = false;
    return true;
}

bool execute_reach_addresses(struct replay *replay, const struct object *pipeline)
{
    if (!replay->addressed.count || replay->has_reached_addresses ||
        !pipeline_uses_addresses(pipeline))
        return true;
    replay->has_reached_addresses = true;
    VECTOR_EACH(each, &replay->addressed) {
        struct object *buffer = &(*each)->object;
        if (!entity_is_alive(*each, replay->event) ||
            !entity_is_alive(ENTITY(buffer->memory), replay->event))
            continue;
        if (!make_object(replay, buffer))
            return false;
        if ((*each)->has_moved)
            return FAIL(replay->error, ERROR_REPLAY_FAILED,
                        "The shaders of event %" PRIu64 " may reach buffer %" PRIu64
                        " by its device address, "
                        "and %s cannot give it the same address again. Replay on a device like %s.",
                        replay->event, buffer->id, vulkan.properties.deviceName,
                        capture_property(replay->capture, "renderer"));
        contents_note_change(buffer, (struct range){0, buffer_size(buffer)});
    }
    return true;
}

static bool run_command(struct replay *replay, const struct step *step)
{
    if (!replay->device)
        return FAIL(replay->error, ERROR_CAPTURE_DAMAGED,
                    "The capture is damaged: event %" PRIu64 " is a command outside any batch.",
                    step->event);
    const struct bind_point *point = execution_bind_point(&replay->execution, step->id);
    if (point && point->pipeline && point->has_changed &&
        !execute_reach_addresses(replay, point->pipeline))
        return false;
    if (!limits_check_command(replay, step->id, step->arguments))
        return false;
    execution_follow(&replay->execution, step->id, step->arguments);
    if (replay->has_failed || !scope_record(replay, step->id, step->arguments))
        return false;
    layouts_follow(step->id, step->arguments);
    target_follow(replay, step->id, step->arguments);
    return true;
}

void execute_follow_sets(const struct step *step)
{
    const struct dsVkDescriptors *given =
        step->id == COMMAND_dsVkDescriptors ? step->arguments : NULL;
    for (uint32_t i = 0; given && given->pWrites && i < given->writeCount; i++)
        descriptors_write(descriptors_of(OBJECT(given->pWrites[i].dstSet)), &given->pWrites[i]);
}

static bool write_descriptors(struct replay *replay, const struct step *step)
{
    const struct dsVkDescriptors *given = step->arguments;
    struct object *set =
        given->writeCount && given->pWrites ? OBJECT(given->pWrites->dstSet) : NULL;
    if (!set)
        return true;
    const struct dsVkDescriptors *real = make_real(replay, &shape_dsVkDescriptors, given, 0);
    if (!real || !limits_check_writes(replay, given->writeCount, given->pWrites) ||
        !experiment_adapt_writes(replay, given->writeCount, given->pWrites, real->pWrites))
        return false;
    execute_follow_sets(step);
    const struct device *device = ENTITY(set->device)->device;
    device->call.vkUpdateDescriptorSets(device->handle, real->writeCount, real->pWrites, 0, NULL);
    return true;
}

// An address must be free for whatever has it next.
static bool retire(struct replay *replay, struct entity *entity)
{
    if (!entity || !entity->object.handle)
        return true;
    replay->retired_bytes += entity->bytes;
    if (replay->retired_bytes <= RETIRED_LIMIT && !entity->address)
        return true;
    if (!scope_finish(replay) ||
        !replay_check(replay, transfer_flush(ENTITY(entity->object.device)->device->transfer),
                      "filling resources"))
        return false;
    make_undo(entity);
    replay->has_released = true;
    return true;
}

static bool run_bulky(struct replay *replay, const struct step *step)
{
    if (step->id == COMMAND_dsVkPresented)
        target_follow_present(replay, step->call);
    if ((step->id == COMMAND_dsVkPresented || step->id == COMMAND_dsVkWritten) &&
        !replay->verification)
        return true;
    if (!scope_finish(replay))
        return false;
    if (step->id == COMMAND_dsVkTexels)
        return pictures_write(replay, step->call);
    const void *arguments = script_decode(replay, step->call);
    return arguments &&
           (step->id == COMMAND_dsVkMemory    ? contents_write(replay, arguments)
            : step->id == COMMAND_dsVkWritten ? verify_written(replay, arguments)
                                              : verify_presented(replay, step, arguments));
}

static bool run_step(struct replay *replay, const struct step *step)
{
    const union any_arguments *given = step->arguments;
    if (command_table[step->id].flags & COMMAND_RECORDED)
        return run_command(replay, step);
    if (step->id == COMMAND_dsVkDoubt)
        return mapped_run(replay, step);
    if (!given)
        return run_bulky(replay, step);
    switch (command_table[step->id].canonical) {
    case COMMAND_dsVkBatch:
        return begin_batch(replay, &given->dsVkBatch);
    case COMMAND_dsVkDescriptors:
        return scope_finish(replay) && write_descriptors(replay, step);
    case COMMAND_dsVkQueries:
        return queries_keep_results(replay, &given->dsVkQueries);
    case COMMAND_vkResetQueryPool:
        return scope_finish(replay) && queries_reset(replay, &given->vkResetQueryPool);
    case COMMAND_vkFreeMemory:
        return retire(replay, ENTITY(given->vkFreeMemory.memory));
    case COMMAND_vkDestroyImage:
        return retire(replay, ENTITY(given->vkDestroyImage.image));
    default:
        return true;
    }
}

// A hidden call belongs to what comes after it.
static bool is_within(const struct step *step, struct moment moment)
{
    return step->event < moment.event ||
           (step->event == moment.event && !moment.is_before && !(step->call->flags & CALL_HIDDEN));
}

static bool record_until(struct replay *replay, struct moment moment)
{
    replay->can_go_on = false;
    for (; replay->steps_run < replay->steps.count; replay->steps_run++) {
        const struct step *step = &replay->steps.items[replay->steps_run];
        if (!is_within(step, moment))
            break;
        replay->progress->event = replay->event = step->event;
        replay->progress->steps++;
        replay->step = step;
        if (!run_step(replay, step))
            return false;
        script_tidy(replay);
    }
    return true;
}

static bool run_until(struct replay *replay, struct moment moment)
{
    return record_until(replay, moment) && scope_finish(replay);
}

bool execute_through(struct replay *replay, uint64_t event)
{
    return run_until(replay, (struct moment){.event = event});
}

static bool lies_ahead(const struct replay *replay, struct moment moment)
{
    const struct step *steps = replay->steps.items;
    size_t next = replay->steps_run;
    if (!replay->can_go_on ||
        replay->pace != (replay->progress->is_careful ? PACE_STEPWISE : PACE_STOPPABLE) ||
        (next && !is_within(&steps[next - 1], moment)))
        return false;
    if (next == replay->steps.count || !is_within(&steps[next], moment))
        return true;
    // A query that a stop has cut short must not be read.
    for (; scope_has_cut_a_query(replay->scope) && next < replay->steps.count &&
           is_within(&steps[next], moment);
         next++)
        if (steps[next].id == COMMAND_vkCmdCopyQueryPoolResults)
            return false;
    return attachments_survive_a_stop(scope_rendering(replay->scope));
}

bool execute_can_reach(const struct replay *replay, struct moment moment)
{
    return !(replay->device && replay->device->is_recording) && lies_ahead(replay, moment);
}

bool execute_approach(struct replay *replay, struct moment moment)
{
    if (!lies_ahead(replay, moment))
        return scope_finish(replay) && execute_seek(replay, moment);
    return replay->can_go_on = record_until(replay, moment);
}

bool execute_seek(struct replay *replay, struct moment moment)
{
    return replay->can_go_on =
               (execute_can_reach(replay, moment) || execute_reset(replay, PACE_STOPPABLE)) &&
               run_until(replay, moment);
}

void execute_forget(struct replay *replay)
{
    replay->can_go_on = false;
}

void execute_shadow_sets(struct replay *replay, size_t steps)
{
    MAP_EACH(entry, &replay->entities) {
        const struct descriptors *set = OBJECT(entry->value)->descriptors;
        if (set && set->count)
            memset(set->slots, 0, set->count * sizeof(*set->slots));
    }
    for (size_t at = 0; at < steps; at++)
        execute_follow_sets(&replay->steps.items[at]);
}

const struct step *execute_step_of(const struct replay *replay, uint64_t event)
{
    size_t first = 0;
    for (size_t high = replay->steps.count; first < high;) {
        size_t middle = first + (high - first) / 2;
        if (replay->steps.items[middle].event < event)
            first = middle + 1;
        else
            high = middle;
    }
    for (; first < replay->steps.count && replay->steps.items[first].event == event; first++)
        if (!(replay->steps.items[first].call->flags & CALL_HIDDEN))
            return &replay->steps.items[first];
    return NULL;
}
