#include "replay/vulkan/edit/plan.h"

#include "replay/vulkan/blueprint.h"
#include "replay/vulkan/edit/overrides.h"
#include "replay/vulkan/edit/shaders.h"
#include "replay/vulkan/edit/twins.h"
#include "replay/vulkan/execute.h"
#include "replay/vulkan/invent.h"
#include "replay/vulkan/probe/place.h"
#include "replay/vulkan/settings.h"

struct planner {
    struct replay *replay;
    struct edits edits;
    struct member_search *searches; // by edit
    struct additions additions;

    // The program's state, where the walk stands.
    struct execution execution;
    struct rendering rendering;
    struct attachments attachments;
    struct twin_places places;
    setting_list drawing, constants; // the pipeline with its dynamic state; and push constants
    struct given_set sets[2][EXECUTION_SET_LIMIT]; // for draws, and for dispatches
};

static void put_back(struct planner *planner, const setting_list *settings)
{
    VECTOR_EACH(setting, settings)
        additions_add(&planner->additions, planner->places.action + 1, PHASE_STATE, setting->id,
                      setting->arguments);
}

static void open_scissors(struct planner *planner, uint32_t count)
{
    bool gives_count = !count;
    VECTOR_EACH(setting, &planner->drawing)
        if (gives_count && setting->id == COMMAND_vkCmdSetScissorWithCount)
            count = ((const struct vkCmdSetScissorWithCount *)setting->arguments)->scissorCount;
    count = MINIMUM(count ?: 1, BLUEPRINT_VIEWPORT_LIMIT);
    // Nothing may be drawn outside the render area.
    VkRect2D *all = arena_allocate(&planner->replay->inventions.arena, count * sizeof(*all));
    for (uint32_t i = 0; i < count; i++)
        all[i] = planner->attachments.area;
    size_t place = planner->places.action;
    if (gives_count)
        ADD_STEP(&planner->additions, place, PHASE_STATE, vkCmdSetScissorWithCount, NULL, count,
                 all);
    else
        ADD_STEP(&planner->additions, place, PHASE_STATE, vkCmdSetScissor, NULL, 0, count, all);
}

static bool plan_overrides(struct planner *planner, const override_set overrides, uint64_t event)
{
    const struct overridden *found =
        overrides_apply(planner->replay, planner->execution.graphics.pipeline, overrides,
                        &planner->attachments, event);
    if (!found)
        return false;
    ADD_STEP(&planner->additions, planner->places.action, PHASE_STATE, vkCmdBindPipeline, NULL,
             VK_PIPELINE_BIND_POINT_GRAPHICS, LINKED(VkPipeline, found->pipeline));
    if (overrides[EDIT_STATE_SCISSOR])
        open_scissors(planner, found->scissor_count);
    put_back(planner, &planner->drawing);
    return true;
}

// What an edit does to one pipeline.
struct finding {
    bool is_known;
    struct patch *patches;
    size_t count;
};

static void add_patches(struct planner *planner, const struct object *pipeline, size_t edit,
                        patch_list *patches)
{
    struct replay *replay = planner->replay;
    const uint64_t key[] = {pipeline->id, edit};
    struct finding *finding = INVENT_MEMO(replay, "patches", key, struct finding);
    if (!finding->is_known) {
        patch_list found = {0};
        uniforms_find(pipeline, &planner->edits.all[edit], &planner->searches[edit], &found);
        *finding = (struct finding){true, NULL, found.count};
        if (found.count)
            finding->patches = arena_copy(&replay->inventions.arena, found.items,
                                          found.count * sizeof(*found.items));
        VECTOR_RELEASE(&found);
    }
    // A word is set once, by the last stage or edit to name it.
    for (size_t i = 0; i < finding->count; i++) {
        for (size_t old = patches->count; old--;)
            if (!memcmp(&patches->items[old], &finding->patches[i], offsetof(struct patch, word)))
                VECTOR_SWAP_REMOVE(patches, &patches->items[old]);
        VECTOR_PUSH(patches, finding->patches[i]);
    }
}

// A push names just the stages whose ranges hold its bytes.
static void push_word(struct planner *planner, const struct object *layout,
                      const struct patch *patch)
{
    const VkPipelineLayoutCreateInfo *info = layout->info;
    VkShaderStageFlags stages = 0;
    for (uint32_t i = 0; info->pPushConstantRanges && i < info->pushConstantRangeCount; i++) {
        const VkPushConstantRange *range = &info->pPushConstantRanges[i];
        if (patch->offset >= range->offset && patch->offset - range->offset < range->size)
            stages |= range->stageFlags;
    }
    if (stages)
        ADD_STEP(&planner->additions, planner->places.action, PHASE_STATE, vkCmdPushConstants, NULL,
                 LINKED(VkPipelineLayout, layout), stages, patch->offset, sizeof(patch->word),
                 arena_copy(&planner->replay->inventions.arena, &patch->word, sizeof(patch->word)));
}

static void plan_patches(struct planner *planner, const struct bind_point *point,
                         const patch_list *patches)
{
    bool computes = point == &planner->execution.compute, pushes = false;
    const void *info = point->pipeline->info;
    const struct object *layout =
        OBJECT(point->pipeline->created_by == COMMAND_vkCreateComputePipelines
                   ? ((const VkComputePipelineCreateInfo *)info)->layout
                   : ((const VkGraphicsPipelineCreateInfo *)info)->layout);
    uint32_t sets = 0;
    VECTOR_EACH(patch, patches) {
        if (patch->set < EXECUTION_SET_LIMIT)
            sets |= 1U << patch->set;
        if (patch->set == PATCH_PUSHED && layout) {
            push_word(planner, layout, patch);
            pushes = true;
        }
    }
    if (pushes)
        put_back(planner, &planner->constants);
    struct twin_places places = planner->places;
    places.copies = computes ? places.action : places.copies;
    for (uint32_t i = 0; i < EXECUTION_SET_LIMIT; i++)
        if (sets >> i & 1 && point->sets[i].descriptors)
            twins_add(&planner->additions, places, &planner->sets[computes][i], &point->sets[i],
                      patches);
}

static bool plan_action(struct planner *planner, struct step *step)
{
    const struct bind_point *point = execution_bind_point(&planner->execution, step->id);
    const struct object *pipeline = point ? point->pipeline : NULL;
    override_set overrides = {0};
    bool has_overrides = false;
    patch_list patches = {0};
    for (size_t i = 0; i < planner->edits.count; i++) {
        const struct edit *edit = &planner->edits.all[i];
        if (step->event < edit->first || step->event > edit->last)
            continue;
        step->is_skipped |= edit->kind == EDIT_SKIP;
        if (edit->kind == EDIT_UNIFORM && pipeline)
            add_patches(planner, pipeline, i, &patches);
        if (edit->kind == EDIT_STATE && pipeline && point == &planner->execution.graphics) {
            overrides[edit->subject] = (uint32_t)edit->values[0] + 1;
            has_overrides = true;
        }
    }
    bool worked = !has_overrides || plan_overrides(planner, overrides, step->event);
    if (patches.count)
        plan_patches(planner, point, &patches);
    VECTOR_RELEASE(&patches);
    return worked && (!pipeline || step->is_skipped ||
                      shaders_check_action(planner->replay, point, step->event));
}

static void note_set(struct planner *planner, VkPipelineBindPoint point, VkPipelineLayout layout,
                     uint64_t number, VkDescriptorSet set)
{
    if (number < EXECUTION_SET_LIMIT)
        planner->sets[point == VK_PIPELINE_BIND_POINT_COMPUTE][number] =
            (struct given_set){point, layout, (uint32_t)number, OBJECT(set)};
}

static void note_state(struct planner *planner, enum command_id id,
                       const union any_arguments *given)
{
    const struct vkCmdBindDescriptorSets *sets = &given->vkCmdBindDescriptorSets;
    struct vkCmdPushDescriptorSetKHR push;
    switch (id) {
    case COMMAND_vkCmdBindDescriptorSets:
        for (uint64_t i = 0; i < sets->descriptorSetCount; i++)
            note_set(planner, sets->pipelineBindPoint, sets->layout, sets->firstSet + i,
                     sets->pDescriptorSets[i]);
        break;
    case COMMAND_vkCmdPushDescriptorSetKHR:
    case COMMAND_vkCmdPushDescriptorSetWithTemplateKHR:
        push = id == COMMAND_vkCmdPushDescriptorSetKHR ? given->vkCmdPushDescriptorSetKHR
                                                       : execution_plain_push((const void *)given);
        note_set(planner, push.pipelineBindPoint, push.layout, push.set, VK_NULL_HANDLE);
        break;
    case COMMAND_vkCmdPushConstants:
        settings_add(&planner->constants, (struct setting){id, given});
        break;
    case COMMAND_vkCmdBindIndexBuffer:
    case COMMAND_vkCmdBindTransformFeedbackBuffersEXT:
        break;
    default:
        settings_add(&planner->drawing, (struct setting){id, given});
    }
}

static bool follow(struct planner *planner, size_t place)
{
    struct step *step = &planner->replay->steps.items[place];
    const struct command *command = &command_table[step->id];
    execute_follow_sets(step);
    if (step->id == COMMAND_dsVkDescriptors || step->id == COMMAND_dsVkBatch)
        planner->places.writes = place + 1;
    if (!step->arguments || !(command->flags & COMMAND_RECORDED))
        return true;
    planner->places.action = place;
    execution_follow(&planner->execution, step->id, step->arguments);
    if (place_follow(&planner->rendering, step)) {
        const VkRenderingInfo *dynamic = planner->rendering.dynamic;
        attachments_find(&planner->rendering, &planner->attachments);
        if (dynamic ? !(dynamic->flags & VK_RENDERING_RESUMING_BIT)
                    : planner->rendering.pass && !planner->rendering.subpass)
            planner->places.copies = place;
    }
    if (step->id == COMMAND_vkBeginCommandBuffer || step->id == COMMAND_vkEndCommandBuffer)
        planner->drawing.count = planner->constants.count = 0;
    if (command->flags & COMMAND_SETS_STATE)
        note_state(planner, command->canonical, step->arguments);
    return !command->action || plan_action(planner, step);
}

bool plan_edits(struct replay *replay, struct edits edits)
{
    struct planner planner = {
        replay, edits, memory_allocate(edits.count * sizeof(struct member_search)),
        .additions.replay = replay,
        .execution = {execution_ignore_buffer, execution_ignore_image, .visit = UINT64_MAX}};
    bool worked = true;
    execute_shadow_sets(replay, 0);
    for (size_t place = 0; worked && place < replay->steps.count; place++) {
        replay->progress->steps++;
        worked = follow(&planner, place);
    }
    for (size_t i = 0; worked && i < edits.count; i++)
        worked = edits.all[i].kind != EDIT_UNIFORM ||
                 member_edit_conclude(&edits.all[i], &planner.searches[i],
                                      "uniform block or push constant", replay->error);
    if (worked)
        additions_merge(&planner.additions);
    execution_release(&planner.execution);
    VECTOR_RELEASE(&planner.additions.all);
    VECTOR_RELEASE(&planner.drawing);
    VECTOR_RELEASE(&planner.constants);
    free(planner.searches);
    return worked;
}
