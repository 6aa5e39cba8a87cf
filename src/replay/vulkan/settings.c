#include "replay/vulkan/settings.h"

#include <string.h>

// Whether a parameter says which state is set, rather than to what.
static bool is_address(enum command_id id, const char *name)
{
    size_t length = strlen(name);
    return id == COMMAND_vkCmdPushConstants
               ? strcmp(name, "pValues") && strcmp(name, "layout")
               : !strncmp(name, "first", 5) ||
                     (length > 5 && !strcmp(name + length - 5, "Count")) ||
                     !strcmp(name, "pipelineBindPoint") || !strcmp(name, "set") ||
                     !strcmp(name, "faceMask");
}

static bool write_the_same_slots(const struct vkCmdPushDescriptorSetKHR *a,
                                 const struct vkCmdPushDescriptorSetKHR *b)
{
    for (uint32_t i = 0; i < a->descriptorWriteCount; i++) {
        const VkWriteDescriptorSet *x = &a->pDescriptorWrites[i], *y = &b->pDescriptorWrites[i];
        if (x->dstBinding != y->dstBinding || x->dstArrayElement != y->dstArrayElement ||
            x->descriptorCount != y->descriptorCount)
            return false;
    }
    return true;
}

static bool undoes(struct setting later, struct setting earlier)
{
    if (later.id != earlier.id)
        return false;
    SHAPE_EACH(member, command_table[later.id].shape)
        if (member->form == MEMBER_PLAIN && member->kind < KIND_FIRST_OBJECT &&
            is_address(later.id, member->parameter.name) &&
            memcmp((const char *)later.arguments + member->offset,
                   (const char *)earlier.arguments + member->offset, member->size))
            return false;
    // Sizes and strides that a later call leaves out stay as they were.
    const struct vkCmdBindVertexBuffers2 *a = later.arguments, *b = earlier.arguments;
    if (later.id == COMMAND_vkCmdBindVertexBuffers2 && !a->pStrides && b->pStrides)
        return false;
    return later.id != COMMAND_vkCmdPushDescriptorSetKHR ||
           write_the_same_slots(later.arguments, earlier.arguments);
}

// Both commands begin with a bind point, a layout and a set.
static const struct vkCmdBindDescriptorSets *as_binding(struct setting setting)
{
    bool binds = setting.id == COMMAND_vkCmdBindDescriptorSets ||
                 setting.id == COMMAND_vkCmdPushDescriptorSetKHR;
    return binds ? setting.arguments : NULL;
}

// Binding a set for the first time unbinds the higher ones. So a set that is only replaced, and
// under which only higher ones have been bound since, keeps its place.
static bool keeps_place(const setting_list *settings, size_t place, struct setting setting)
{
    const struct vkCmdBindDescriptorSets *ours = as_binding(setting);
    if (!ours || ours->layout != as_binding(settings->items[place])->layout)
        return false;
    uint32_t end = ours->firstSet +
                   (setting.id == COMMAND_vkCmdBindDescriptorSets ? ours->descriptorSetCount : 1);
    for (size_t i = place + 1; i < settings->count; i++) {
        const struct vkCmdBindDescriptorSets *other = as_binding(settings->items[i]);
        if (other && other->pipelineBindPoint == ours->pipelineBindPoint &&
            (other->firstSet < end || other->layout != ours->layout))
            return false;
    }
    return true;
}

void settings_add(setting_list *settings, struct setting setting)
{
    for (size_t i = settings->count; i--;) {
        if (!undoes(setting, settings->items[i]))
            continue;
        if (keeps_place(settings, i, setting)) {
            settings->items[i] = setting;
            return;
        }
        memmove(settings->items + i, settings->items + i + 1,
                (--settings->count - i) * sizeof(setting));
        break;
    }
    VECTOR_PUSH(settings, setting);
}
