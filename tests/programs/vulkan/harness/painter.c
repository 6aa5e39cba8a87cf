#include "painter.h"

#include "commands.h"
#include "descriptor.h"
#include "pattern.h"

struct material painter_create(VkBuffer buffer, VkDeviceSize offset)
{
    struct pipeline pipeline =
        pipeline_create_compute("paint.comp", COMPUTE_LAYOUT(STORAGE_BUFFER));
    VkDescriptorSet set = descriptor_allocate(pipeline.set_layout);
    descriptor_write_range(set, 0, STORAGE_BUFFER,
                           (VkDescriptorBufferInfo){buffer, offset, sizeof(struct palette)});
    return (struct material){pipeline, set};
}

void painter_paint(VkCommandBuffer commands, const struct material *painter, int index, int seed)
{
    commands_barrier(commands);
    pipeline_bind(commands, &painter->pipeline, painter->set);
    pipeline_push(commands, &painter->pipeline,
                  (struct push){pattern_color(seed), .number = index});
    vkCmdDispatch(commands, 1, 1, 1);
    commands_barrier(commands);
}
