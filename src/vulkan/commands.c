#include "vulkan/commands.h"

#include <stdlib.h>
#include <string.h>

// Both tables begin each row with its name.
static int compare_name(const void *name, const void *row)
{
    return strcmp(name, *(const char *const *)row);
}

enum command_id command_named(const char *name)
{
    const struct command *found =
        bsearch(name, command_table, COMMAND_COUNT, sizeof(*found), compare_name);
    return found ? (enum command_id)(found - command_table) : COMMAND_COUNT;
}

const struct extension *extension_named(const char *name)
{
    return bsearch(name, extension_table, extension_count, sizeof(*extension_table), compare_name);
}

VkResult command_status(enum command_id id, const void *arguments)
{
    const struct shape *shape = command_table[id].shape;
    if (!(command_table[id].flags & COMMAND_RETURNS_STATUS))
        return VK_SUCCESS;
    return *(const VkResult *)((const char *)arguments +
                               shape->members[shape->member_count - 1].offset);
}

void command_load(union vulkan_functions *functions, void *owner, PFN_vkVoidFunction getter,
                  bool of_device)
{
    *functions = (union vulkan_functions){0};
    for (enum command_id id = 0; id < COMMAND_COUNT; id++) {
        const struct command *command = &command_table[id];
        enum kind level = command_level(id);
        bool is_devices =
            level == KIND_DEVICE || level == KIND_QUEUE || level == KIND_COMMAND_BUFFER;
        if (command->flags & COMMAND_PSEUDO || is_devices != of_device)
            continue;
        functions->entries[id] = of_device
                                     ? ((PFN_vkGetDeviceProcAddr)getter)(owner, command->name)
                                     : ((PFN_vkGetInstanceProcAddr)getter)(owner, command->name);
    }
    for (enum command_id id = 0; id < COMMAND_COUNT; id++)
        if (!functions->entries[command_table[id].canonical])
            functions->entries[command_table[id].canonical] = functions->entries[id];
}
