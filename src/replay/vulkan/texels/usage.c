#include "replay/vulkan/texels/usage.h"

#include <string.h>

#include "capture/event.h"
#include "replay/vulkan/contents.h"
#include "replay/vulkan/execute.h"
#include "replay/vulkan/texels/pass_uses.h"
#include "replay/vulkan/texels/shader_uses.h"

// What a command does with the objects that its own arguments name.
struct operation {
    struct census *census;
    enum use_role role, source_role;
    unsigned access;
};

static void add_operand(void *context, const struct member *member, uint64_t value)
{
    const struct operation *operation = context;
    const char *name = member->parameter.name;
    if (member->kind == KIND_QUERY_POOL)
        census_add(operation->census, OBJECT(value), USE_QUERY,
                   operation->role == USE_QUERY ? USE_WRITES : USE_READS, 0);
    else if (member->kind != KIND_BUFFER && member->kind != KIND_IMAGE &&
             member->kind != KIND_DESCRIPTOR_SET)
        return;
    else if (!strncmp(name, "src", 3))
        census_add(operation->census, OBJECT(value), operation->source_role, USE_READS, 0);
    else
        census_add(operation->census, OBJECT(value), operation->role, operation->access, 0);
}

// False for a command whose operands are used only by later ones, or not at all.
static bool find_operation(enum command_id id, struct operation *operation)
{
#define DOES(name, how) (operation->role = USE_##name, operation->access = (how), true)
    operation->source_role = USE_COPY_SOURCE;
    switch (id) {
    case COMMAND_vkCmdResolveImage:
    case COMMAND_vkCmdResolveImage2:
        operation->source_role = USE_RESOLVE_SOURCE;
        return DOES(RESOLVE_DESTINATION, USE_WRITES);
    case COMMAND_vkCmdUpdateBuffer:
        return DOES(UPLOAD, USE_WRITES);
    case COMMAND_vkCmdFillBuffer:
    case COMMAND_vkCmdClearColorImage:
    case COMMAND_vkCmdClearDepthStencilImage:
        return DOES(CLEAR, USE_WRITES);
    case COMMAND_vkCmdPipelineBarrier:
    case COMMAND_vkCmdPipelineBarrier2:
    case COMMAND_vkCmdWaitEvents:
    case COMMAND_vkCmdWaitEvents2:
        return DOES(BARRIER, 0);
    case COMMAND_vkCmdBindDescriptorSets:
        return DOES(DESCRIPTOR_SET, USE_READS);
    case COMMAND_vkCmdBeginConditionalRenderingEXT:
        return DOES(CONDITION, USE_READS);
    case COMMAND_vkCmdBeginTransformFeedbackEXT:
        return DOES(FEEDBACK, USE_READS);
    case COMMAND_vkCmdEndTransformFeedbackEXT:
        return DOES(FEEDBACK, USE_WRITES);
    case COMMAND_vkCmdBeginQuery:
    case COMMAND_vkCmdBeginQueryIndexedEXT:
    case COMMAND_vkCmdWriteTimestamp:
    case COMMAND_vkCmdWriteTimestamp2:
    case COMMAND_vkCmdResetQueryPool:
    case COMMAND_vkResetQueryPool:
        return DOES(QUERY, USE_WRITES);
    default:
        if (command_table[id].action == ACTION_DRAW || command_table[id].action == ACTION_DISPATCH)
            return DOES(INDIRECT, USE_READS);
        return command_table[id].action == ACTION_COPY && DOES(COPY_DESTINATION, USE_WRITES);
    }
#undef DOES
}

static void add_draw(struct census *census, const struct step *step, const struct merged *merged)
{
    const struct merged_bindings *bindings = merged->bindings;
    const struct merged_input *input = &merged->settings.input;
    bool has_vertices = merged->stages[USE_STAGE_VERTEX].info;
    for (uint32_t i = 0; has_vertices && i < input->attribute_count; i++)
        if (input->attributes[i].binding < MERGED_VERTEX_LIMIT)
            census_add(census, bindings->vertices[input->attributes[i].binding].buffer,
                       USE_VERTEX_BUFFER, USE_READS, 0);
    if (strstr(step->call->signature->name, "Indexed"))
        census_add(census, bindings->indices.buffer, USE_INDEX_BUFFER, USE_READS, 0);
    ARRAY_EACH(fed, bindings->feedback)
        census_add(census, bindings->feeds_back ? fed->buffer : NULL, USE_FEEDBACK, USE_WRITES, 0);
    pass_uses_draw(census, &merged->settings);
}

static void add_command(struct census *census, const struct step *step)
{
    enum command_id id = command_table[step->id].canonical;
    struct operation operation = {.census = census};
    if (find_operation(id, &operation))
        shape_visit(command_table[step->id].shape, step->arguments, add_operand, &operation);
    if (!(command_table[id].flags & COMMAND_RECORDED))
        return;
    pass_uses_follow(census, id, step->arguments);
    const struct bind_point *point = execution_bind_point(&census->execution, id);
    if (point) {
        struct merged merged;
        merged_find(census->replay, step->event, &merged);
        shader_uses_add(census, &merged, point);
        if (point == &census->execution.graphics)
            add_draw(census, step, &merged);
    } else {
        execution_follow(&census->execution, step->id, step->arguments);
    }
}

static void add_memory_write(struct census *census, const struct entity *memory,
                             const struct argument *given)
{
    uint64_t start = given[1].value.u, end = start + given[2].value.u, event = census->ledger.event;
    for (size_t i = contents_first_reaching(memory, start); i < memory->resources.count; i++) {
        const struct entity *entity = memory->resources.items[i];
        const struct object *buffer = &entity->object;
        if (buffer->offset >= end)
            break;
        if (buffer->kind == KIND_BUFFER && buffer->offset + buffer_size(buffer) > start &&
            entity_is_alive(entity, event))
            census_add(census, buffer, USE_HOST_WRITE, USE_WRITES, 0);
    }
}

// A hidden call belongs to the event after it.
static void add_hidden(struct census *census, const struct step *step)
{
    const struct capture *capture = census->replay->capture;
    execute_follow_sets(step);
    if (step->id == COMMAND_dsVkDescriptors || step->id == COMMAND_dsVkBatch)
        shader_uses_forget_tables(census);
    bool presents = step->id == COMMAND_dsVkPresented;
    if (!presents && step->id != COMMAND_dsVkMemory && step->id != COMMAND_dsVkTexels)
        return;
    uint64_t *event = &census->ledger.event;
    // Other threads' calls may stand between an image and its present.
    do
        ++*event;
    while (presents && event_exists(capture, *event) &&
           event_call(capture, *event)->action != ACTION_PRESENT);
    const struct entity *subject =
        map_get(&census->replay->entities, step->call->arguments[0].value.u);
    if (!subject || !event_exists(capture, *event))
        return;
    if (step->id == COMMAND_dsVkMemory)
        add_memory_write(census, subject, step->call->arguments);
    else
        census_add(census, &subject->object, presents ? USE_PRESENT : USE_HOST_WRITE,
                   presents ? USE_READS : USE_WRITES, 0);
}

bool usage_answer(struct replay *replay, const void *question, struct answer *answer)
{
    (void)question;
    // The sets start empty, and the replay that stands somewhere gets its own back.
    struct map kept = {0};
    MAP_EACH(entry, &replay->entities) {
        if (OBJECT(entry->value)->descriptors)
            map_set(&kept, entry->key, OBJECT(entry->value)->descriptors);
        OBJECT(entry->value)->descriptors = NULL;
    }
    struct census census = {
        {answer, 0},
        replay,
        .execution = {execution_ignore_buffer, execution_ignore_image, .visit = UINT64_MAX}};
    VECTOR_EACH(step, &replay->steps) {
        census.ledger.event = step->event;
        replay->progress->steps++;
        if (step->is_added || step->is_skipped)
            continue;
        if (command_table[step->id].flags & COMMAND_PSEUDO)
            add_hidden(&census, step);
        else if (step->event)
            add_command(&census, step);
    }
    execution_release(&census.execution);
    shader_uses_release(&census);
    MAP_EACH(entry, &replay->entities) {
        descriptors_destroy(OBJECT(entry->value)->descriptors);
        OBJECT(entry->value)->descriptors = map_get(&kept, entry->key);
    }
    map_release(&kept);
    return true;
}
