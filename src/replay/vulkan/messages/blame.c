#include "replay/vulkan/messages/blame.h"

#include "capture/event.h"
#include "replay/vulkan/device.h"
#include "replay/vulkan/script.h"

typedef VECTOR(uint64_t) event_list;

struct noting {
    struct set_updates *updates;
    uint64_t event;
};

static void note_set(void *context, const struct member *member, uint64_t value)
{
    const struct noting *noting = context;
    if (member->kind != KIND_DESCRIPTOR_SET || !value)
        return;
    struct map *by_set = &noting->updates->by_set;
    if (!map_get(by_set, value))
        map_set(by_set, value, memory_allocate(sizeof(event_list)));
    VECTOR_PUSH((event_list *)map_get(by_set, value), noting->event);
}

bool blame_list_updates(struct replay *replay, struct set_updates *updates)
{
    const struct capture *capture = replay->capture;
    for (uint64_t event = 1; event_exists(capture, event); event++) {
        const struct call *call = event_call(capture, event);
        const struct command *command =
            &command_table[replay->command_ids[call->signature - capture->signatures.items]];
        if (command->canonical != COMMAND_vkUpdateDescriptorSets &&
            command->canonical != COMMAND_vkUpdateDescriptorSetWithTemplate)
            continue;
        const void *arguments = script_decode(replay, call);
        if (!arguments)
            return false;
        shape_visit(command->shape, arguments, note_set, &(struct noting){updates, event});
        script_tidy(replay);
    }
    return true;
}

void blame_release_updates(struct set_updates *updates)
{
    MAP_EACH(entry, &updates->by_set) {
        VECTOR_RELEASE((event_list *)entry->value);
        free(entry->value);
    }
    map_release(&updates->by_set);
}

uint64_t blame_update(const struct replay *replay, const struct set_updates *updates)
{
    const struct dsVkDescriptors *given = replay->step->arguments;
    const event_list *events = given->writeCount && given->pWrites
                                   ? map_get(&updates->by_set, (uintptr_t)given->pWrites->dstSet)
                                   : NULL;
    for (size_t i = events ? events->count : 0; i--;)
        if (events->items[i] <= replay->event)
            return events->items[i];
    return 0;
}

struct search {
    const struct object *object;
    bool is_found;
};

static void look(void *context, const struct member *member, uint64_t value)
{
    struct search *search = context;
    if (member->kind < KIND_FIRST_OBJECT || !value)
        return;
    const struct object *named = OBJECT(value);
    search->is_found |= named == search->object ||
                        (named->kind == KIND_IMAGE_VIEW && view_image(named) == search->object);
    if (named->kind == KIND_FRAMEBUFFER && named->creation)
        shape_visit(&shape_VkFramebufferCreateInfo, named->info, look, search);
}

uint64_t blame_submitted(const struct replay *replay, const struct object *object)
{
    uint64_t event = replay->progress->event;
    if (!object || event == replay->last_action)
        return event;
    for (const struct step *step = replay->step;
         step->event > replay->last_action && step->event >= replay->device->first_event; step--) {
        struct search search = {object, false};
        if (step->arguments && command_table[step->id].flags & COMMAND_RECORDED)
            shape_visit(command_table[step->id].shape, step->arguments, look, &search);
        if (search.is_found)
            event = step->event;
        if (step == replay->steps.items)
            break;
    }
    return event;
}
