#include "replay/vulkan/messages/messages.h"

#include <string.h>

#include "replay/messages.h"
#include "replay/vulkan/execute.h"
#include "replay/vulkan/make.h"
#include "replay/vulkan/messages/blame.h"
#include "replay/vulkan/messages/wording.h"
#include "replay/vulkan/system.h"

// The layer checks some things, image layouts above all, only when commands are submitted. If it
// finds any, a second replay submits each action alone, to tell which it was.
struct listener {
    struct replay *replay;
    struct message_log log;
    struct handle_index handles;
    struct set_updates updates;
    struct map at_submits; // the last event that may be to blame, by wording
    struct map placed;     // those of them that the second replay met
    bool is_placing;
};

static uint64_t word(struct listener *listener, VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                     const VkDebugUtilsMessengerCallbackDataEXT *data,
                     const struct object *commands)
{
    struct bytes text = {0};
    wording_translate(&text, listener->replay, &listener->handles, commands, data->pMessage);
    uint64_t wording = message_log_word(
        &listener->log,
        (struct message){severity == VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT
                             ? MESSAGE_ERROR
                             : MESSAGE_WARNING,
                         "validation", data->pMessageIdName ?: "", (const char *)text.data});
    bytes_release(&text);
    return wording;
}

// Our transfers have command buffers of their own.
static bool is_about_own_commands(const struct replay *replay,
                                  const VkDebugUtilsMessengerCallbackDataEXT *data)
{
    for (uint32_t i = 0; i < data->objectCount; i++)
        if (data->pObjects[i].objectType == VK_OBJECT_TYPE_COMMAND_BUFFER &&
            data->pObjects[i].objectHandle != (uintptr_t)replay->device->commands)
            return true;
    return false;
}

static const struct object *named_image(struct listener *listener, const char *text)
{
    static const char prefix[] = "VkImage 0x";
    const char *found = strstr(text, prefix);
    return found ? wording_find(listener->replay, &listener->handles,
                                strtoull(found + strlen(prefix), NULL, 16))
                 : NULL;
}

static void hear_at_submit(struct listener *listener, uint64_t wording, const char *text)
{
    const struct replay *replay = listener->replay;
    if (!listener->is_placing) {
        map_set(&listener->at_submits, wording, map_number(replay->progress->event));
        bool is_alone = replay->pace == PACE_STEPWISE;
        message_log_foresee(&listener->log,
                            is_alone ? blame_submitted(replay, named_image(listener, text))
                                     : replay->progress->event,
                            wording, is_alone);
    } else if (map_get(&listener->at_submits, wording)) {
        map_set(&listener->placed, wording, listener);
        message_log_add(&listener->log, blame_submitted(replay, named_image(listener, text)),
                        wording);
    }
}

static VkBool32 hear(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                     VkDebugUtilsMessageTypeFlagsEXT types,
                     const VkDebugUtilsMessengerCallbackDataEXT *data, void *context)
{
    (void)types;
    struct listener *listener = context;
    const struct replay *replay = listener->replay;
    const struct step *step = replay->step;
    const struct object *commands = NULL;
    uint64_t event;
    if (replay->making) {
        event = ENTITY(replay->making)->created_at;
    } else if (step && step->id == COMMAND_dsVkDescriptors &&
               strstr(data->pMessage, "vkUpdateDescriptorSets(")) {
        event = blame_update(replay, &listener->updates);
    } else if (!step || !replay->device || is_about_own_commands(replay, data)) {
        return VK_FALSE;
    } else if (!replay->device->is_recording) {
        hear_at_submit(listener, word(listener, severity, data, NULL), data->pMessage);
        return VK_FALSE;
    } else if (command_table[step->id].flags & COMMAND_RECORDED && !step->is_added) {
        event = step->event;
        commands = *(const struct object *const *)step->arguments;
    } else {
        return VK_FALSE;
    }
    if (!listener->is_placing)
        message_log_add(&listener->log, event, word(listener, severity, data, commands));
    return VK_FALSE;
}

static bool run(struct listener *listener, enum pace pace)
{
    struct replay *replay = listener->replay;
    replay->step = NULL;
    bool worked = execute_reset(replay, pace);
    map_release(&listener->handles.objects);
    listener->handles.indexed = 0;
    worked = worked && execute_through(replay, UINT64_MAX);
    replay->step = NULL;
    return worked;
}

// A replay makes only what its commands use, and the rest of what the frames made may be wrong too.
static void make_unused(struct replay *replay)
{
    static const bool kinds[KIND_COUNT] = {
        [KIND_DESCRIPTOR_SET_LAYOUT] = true, [KIND_PIPELINE] = true, [KIND_PIPELINE_LAYOUT] = true,
        [KIND_RENDER_PASS] = true,           [KIND_SAMPLER] = true,  [KIND_SHADER_MODULE] = true,
    };
    struct map_entry *entries = map_sorted(&replay->entities);
    for (size_t i = 0, count = replay->entities.count; i < count; i++) {
        struct entity *entity = entries[i].value;
        if (entity->created_at && kinds[entity->object.kind])
            (void)make_object(replay, &entity->object);
        arena_reset(&replay->scratch);
    }
    free(entries);
}

static void place_submitted(struct listener *listener)
{
    // Where each action is submitted alone already, this finds the same again.
    listener->is_placing = true;
    (void)run(listener, PACE_STEPWISE);
    MAP_EACH(entry, &listener->at_submits)
        if (!map_get(&listener->placed, entry->key))
            message_log_add(&listener->log, map_number_of(entry->value), entry->key);
}

bool messages_answer(struct replay *replay, const void *question, struct answer *answer)
{
    (void)question;
    struct listener listener = {replay, .log.answer = answer};
    // Objects are checked when they are made.
    execute_release(replay);
    bool worked = blame_list_updates(replay, &listener.updates);
    system_listen(hear, &listener);
    if (worked && run(&listener, PACE_FAITHFUL))
        make_unused(replay);
    else
        ANSWER_ADD(answer, MESSAGES_PART_FAILURE, *replay->error);
    if (listener.at_submits.count)
        place_submitted(&listener);
    system_listen(NULL, NULL);

    blame_release_updates(&listener.updates);
    map_release(&listener.handles.objects);
    map_release(&listener.log.wordings);
    map_release(&listener.at_submits);
    map_release(&listener.placed);
    return true;
}
