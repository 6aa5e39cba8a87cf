#include "vulkan/execution.h"

#include "vulkan/operands.h"
#include "vulkan/pass.h"
#include "vulkan/pipeline.h"

struct object *execution_buffer(const struct bound_set *set,
                                const struct descriptor_binding *binding, uint32_t element,
                                struct range *range)
{
    const struct descriptor *slot = &binding->slots[element];
    struct object *buffer = slot->resource;
    uint64_t offset = slot->offset, size = slot->range;
    if (buffer && buffer->kind == KIND_BUFFER_VIEW) {
        const VkBufferViewCreateInfo *view = buffer->info;
        buffer = OBJECT(view->buffer);
        offset = view->offset;
        size = view->range;
    }
    if (!buffer || buffer->kind != KIND_BUFFER)
        return NULL;
    if (descriptor_is_dynamic(binding->type) && set->offsets)
        offset += set->offsets[binding->first_dynamic + element];
    *range = operands_range(buffer, offset, size);
    return buffer;
}

static void use_binding(struct execution *execution, const struct bound_set *set,
                        const struct descriptor_binding *binding, enum access access)
{
    for (uint32_t i = 0; i < binding->count; i++) {
        const struct descriptor *slot = &binding->slots[i];
        if (!slot->resource || (execution->is_valid && !execution->is_valid(slot)))
            continue;
        struct range range;
        struct object *buffer = execution_buffer(set, binding, i, &range);
        if (buffer)
            execution->use_buffer(execution, buffer, range, access);
        else if (slot->resource->kind == KIND_IMAGE_VIEW && view_image(slot->resource))
            execution->use_image(execution, view_image(slot->resource), slot->resource, access);
    }
}

static struct bind_point *point_of(struct execution *execution, VkPipelineBindPoint point)
{
    return point == VK_PIPELINE_BIND_POINT_COMPUTE ? &execution->compute : &execution->graphics;
}

static void unbind(struct bound_set *set)
{
    if (set->is_pushed)
        descriptors_destroy(set->descriptors);
    *set = (struct bound_set){0};
}

static void bind_sets(struct execution *execution, const struct vkCmdBindDescriptorSets *given)
{
    struct bind_point *point = point_of(execution, given->pipelineBindPoint);
    uint64_t used_offsets = 0;
    point->has_changed = true;
    for (uint64_t i = 0; i < given->descriptorSetCount && given->firstSet + i < EXECUTION_SET_LIMIT;
         i++) {
        struct object *object = OBJECT(given->pDescriptorSets[i]);
        struct bound_set *set = &point->sets[given->firstSet + i];
        unbind(set);
        struct descriptors *descriptors = set->descriptors = descriptors_of(object);
        if (!descriptors)
            continue;
        if (descriptors->dynamic_count &&
            used_offsets + descriptors->dynamic_count <= given->dynamicOffsetCount)
            set->offsets = given->pDynamicOffsets + used_offsets;
        used_offsets += descriptors->dynamic_count;
        bool is_new = descriptors->visited_in != execution->visit;
        descriptors->visited_in = execution->visit;
        if (is_new && execution->use_set)
            execution->use_set(execution, object);
        VECTOR_EACH(binding, &descriptors->bindings)
            if (is_new || descriptor_is_dynamic(binding->type))
                use_binding(execution, set, binding, ACCESS_READ);
    }
}

static void push(struct execution *execution, const struct vkCmdPushDescriptorSetKHR *given)
{
    if (given->set >= EXECUTION_SET_LIMIT)
        return;
    struct bind_point *point = point_of(execution, given->pipelineBindPoint);
    struct bound_set *set = &point->sets[given->set];
    const struct object *layout = descriptors_layout(OBJECT(given->layout), given->set);
    struct descriptors *fresh = descriptors_create(layout, 0);
    // A push adds to the ones before it, if their layouts are alike.
    if (fresh && set->is_pushed && descriptors_are_alike(fresh, set->descriptors)) {
        descriptors_destroy(fresh);
    } else {
        unbind(set);
        *set = (struct bound_set){.descriptors = fresh, .is_pushed = fresh != NULL};
    }
    point->has_changed = true;
    for (uint32_t i = 0; i < given->descriptorWriteCount; i++)
        descriptors_write(set->descriptors, &given->pDescriptorWrites[i]);
    if (set->descriptors)
        VECTOR_EACH(binding, &set->descriptors->bindings)
            use_binding(execution, set, binding, ACCESS_READ);
}

struct vkCmdPushDescriptorSetKHR
execution_plain_push(const struct vkCmdPushDescriptorSetWithTemplateKHR *given)
{
    return (struct vkCmdPushDescriptorSetKHR){given->commandBuffer, given->pipelineBindPoint,
                                              given->layout,        given->set,
                                              given->writeCount,    given->pWrites};
}

static void use_written(struct execution *execution, struct bind_point *point, enum access access)
{
    // Each dispatch is reported, since a proof names the last that could have written.
    if (!point->pipeline || !(point->has_changed || access == ACCESS_DISPATCH))
        return;
    point->has_changed = false;
    VECTOR_EACH(written, pipeline_written(point->pipeline)) {
        bool is_any = written->set == PIPELINE_ANY_SET;
        for (uint32_t i = is_any ? 0 : written->set;
             i < EXECUTION_SET_LIMIT && (is_any || i == written->set); i++) {
            const struct bound_set *set = &point->sets[i];
            if (set->descriptors)
                VECTOR_EACH(binding, &set->descriptors->bindings)
                    if (is_any || binding->number == written->binding)
                        use_binding(execution, set, binding, access);
        }
    }
}

static void use_attachments(struct execution *execution, const VkRenderPassBeginInfo *begin)
{
    uint32_t count;
    struct object *const *views = pass_views(begin, &count);
    for (uint32_t i = 0; i < count; i++)
        if (view_image(views[i]))
            execution->use_image(execution, view_image(views[i]), views[i], ACCESS_CHANGE);
}

struct bind_point *execution_bind_point(struct execution *execution, enum command_id id)
{
    enum action action = command_table[id].action;
    return action == ACTION_DRAW       ? &execution->graphics
           : action == ACTION_DISPATCH ? &execution->compute
                                       : NULL;
}

void execution_follow(struct execution *execution, enum command_id id, const void *arguments)
{
    const union any_arguments *given = arguments;
    struct bind_point *point = execution_bind_point(execution, id);
    if (point)
        use_written(execution, point,
                    point == &execution->compute ? ACCESS_DISPATCH : ACCESS_CHANGE);
    // After a barrier, the same shader's writes are new ones.
    if (command_table[id].flags & COMMAND_NOTABLE)
        execution->graphics.has_changed = execution->compute.has_changed = true;
    switch (command_table[id].canonical) {
    case COMMAND_vkBeginCommandBuffer:
    case COMMAND_vkEndCommandBuffer:
        execution_release(execution);
        break;
    case COMMAND_vkCmdBindPipeline:
        point = point_of(execution, given->vkCmdBindPipeline.pipelineBindPoint);
        point->pipeline = OBJECT(given->vkCmdBindPipeline.pipeline);
        point->has_changed = true;
        break;
    case COMMAND_vkCmdBindDescriptorSets:
        bind_sets(execution, arguments);
        break;
    case COMMAND_vkCmdPushDescriptorSetKHR:
        push(execution, arguments);
        break;
    case COMMAND_vkCmdPushDescriptorSetWithTemplateKHR: {
        struct vkCmdPushDescriptorSetKHR plain = execution_plain_push(arguments);
        push(execution, &plain);
        break;
    }
    case COMMAND_vkCmdBeginRenderPass:
    case COMMAND_vkCmdBeginRenderPass2:
        use_attachments(execution, given->vkCmdBeginRenderPass.pRenderPassBegin);
        break;
    default:
        operands_use(execution, id, arguments);
    }
}

void execution_release(struct execution *execution)
{
    for (size_t i = 0; i < EXECUTION_SET_LIMIT; i++) {
        unbind(&execution->graphics.sets[i]);
        unbind(&execution->compute.sets[i]);
    }
    execution->graphics.pipeline = execution->compute.pipeline = NULL;
}

void execution_ignore_buffer(struct execution *execution, struct object *buffer, struct range range,
                             enum access access)
{
    (void)execution, (void)buffer, (void)range, (void)access;
}

void execution_ignore_image(struct execution *execution, struct object *image, struct object *view,
                            enum access access)
{
    (void)execution, (void)image, (void)view, (void)access;
}
