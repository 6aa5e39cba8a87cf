// Buffers that shaders reach by device address. Addresses lie unmarked in other buffers, so a
// replay must give each buffer the one that it had. With the lock, but for the first two.
#pragma once

#include "base/map.h"
#include "hooks/vulkan/tracked.h"

// If the program asks for addresses and the driver can repeat them, changes the call to ask for
// that too, and returns true.
bool address_enable(const struct driver *instance, struct vkCreateDevice *call,
                    struct arena *arena);
// On such a device, does likewise for our own copy of the description of a buffer or an allocation.
void address_prepare(enum command_id id, void *info);

// The program has asked for the address of a buffer, which may be NULL.
void address_note(struct tracked *buffer, uint64_t address);
void address_forget(struct tracked *resource);
// Those whose address it knows, by id.
const struct map *address_buffers(void);
// Sends a resource's address, if it has one.
void address_describe(struct object *resource);
// Before a shader that may follow an address: says so if no replay could give the same ones.
void address_check(const struct driver *driver);
