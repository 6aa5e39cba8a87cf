// The generated tables of Vulkan's commands, objects and extensions.
#pragma once

#include "registry/vulkan_api.h"

enum command_flags {
    COMMAND_PSEUDO = 1 << 0,   // ours
    COMMAND_RECORDED = 1 << 1, // it goes into a command buffer, or begins or ends one
    COMMAND_CREATES = 1 << 2,
    COMMAND_DESTROYS = 1 << 3,
    COMMAND_NOTABLE = 1 << 4,    // the hooks follow it at every submit, captured or not
    COMMAND_UNTIDY = 1 << 5,     // its arguments need `tidy_arguments` before they can be copied
    COMMAND_SETS_STATE = 1 << 6, // of the command buffer
    COMMAND_WAITS = 1 << 7,      // for the device
    COMMAND_WIDENED = 1 << 8,    // the hooks add to the usage that it names
    COMMAND_RETURNS_STATUS = 1 << 9,
    COMMAND_ONLY_SHOWN = 1 << 10, // a replay has no need of it
};

struct command {
    const char *name;
    const struct shape *shape; // of its arguments
    void (*call)(PFN_vkVoidFunction function, void *arguments);
    enum command_id canonical; // itself, or the command that it is another name for
    enum action action;
    unsigned flags;
};

struct kind_description {
    const char *name;
    VkObjectType type;
    enum command_id destroyer; // takes a device, the object and an allocator; or COMMAND_COUNT
};

struct extension {
    const char *name;
    bool is_replayed;
};

extern const struct command command_table[COMMAND_COUNT];
extern const struct kind_description kind_table[KIND_COUNT];
// The device extensions that can be recorded, by name.
extern const struct extension extension_table[];
extern const size_t extension_count;

// COMMAND_COUNT if there is none.
enum command_id command_named(const char *name);
// NULL if it cannot be recorded.
const struct extension *extension_named(const char *name);

// VK_SUCCESS for a command that returns no status.
VkResult command_status(enum command_id id, const void *arguments);
// The kind of its first parameter, which picks the driver.
static inline enum kind command_level(enum command_id id)
{
    return command_table[id].shape->members[0].kind;
}

// Asks for each command of a device, or else of an instance. One that the driver offers under
// another name only is found under its canonical name too.
void command_load(union vulkan_functions *functions, void *owner, PFN_vkVoidFunction getter,
                  bool of_device);

// Declares `given`, the arguments of a command, in a case of a switch on the canonical id.
#define GIVEN(name, arguments) const struct name *given = (arguments)
