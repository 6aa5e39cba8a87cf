/* Hands Vulkan data that lies among secrets. See common/secret.h. */

#include "scene.h"
#include "secret.h"

enum {
    MARGIN = 64,
    ROOM = 8192
};

static struct material material;
static struct image color, depth;
static struct pass pass;
static VkQueryPool queries;
static VkDescriptorUpdateTemplate template;
static VkDescriptorSet spare_set;
static struct buffer palette;

/* Only its start is ever written. */
static struct buffer create_roomy_buffer(void)
{
    secret_litter();
    VkBufferCreateInfo info;
    PLANT(info, SECRET_UNUSED);
    info.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO;
    info.pNext = NULL;
    info.flags = info.queueFamilyIndexCount = 0;
    info.size = ROOM;
    info.usage = VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT;
    info.sharingMode = VK_SHARING_MODE_EXCLUSIVE;
    VkBuffer handle;
    CHECK(vkCreateBuffer(device.handle, &info, NULL, &handle));
    struct buffer buffer = buffer_bind(handle, MEMORY_ON_HOST);
    buffer.map = memory_map(buffer.memory, 0, VK_WHOLE_SIZE);
    *(struct palette *)buffer.map = pattern_palette(1);
    return buffer;
}

static void set_up_secrets(void)
{
    palette = create_roomy_buffer();
    material = draw_create_palette_material(palette.handle, 0);
    spare_set = descriptor_allocate(material.pipeline.set_layout);
    color = image_create((struct image){.usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT});
    depth = image_create_depth(VK_SAMPLE_COUNT_1_BIT);
    pass = pass_create((struct pass_description){&color, .depth = &depth});

    VkQueryPoolCreateInfo pool = {VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                  .queryType = VK_QUERY_TYPE_TIMESTAMP, .queryCount = 3};
    CHECK(vkCreateQueryPool(device.handle, &pool, NULL, &queries));
    VkDescriptorUpdateTemplateCreateInfo info = {
        VK_STRUCTURE_TYPE_DESCRIPTOR_UPDATE_TEMPLATE_CREATE_INFO,
        .descriptorUpdateEntryCount = 1,
        .pDescriptorUpdateEntries =
            &(VkDescriptorUpdateTemplateEntry){0, 0, 1, UNIFORM_BUFFER, .offset = MARGIN},
        .descriptorSetLayout = material.pipeline.set_layout,
    };
    CHECK(vkCreateDescriptorUpdateTemplate(device.handle, &info, NULL, &template));
}

static void write_descriptors(void)
{
    struct {
        char before[MARGIN];
        VkDescriptorBufferInfo range;
        char after[MARGIN];
    } data;
    PLANT(data, SECRET_BESIDE);
    data.range = (VkDescriptorBufferInfo){palette.handle, 0, VK_WHOLE_SIZE};
    vkUpdateDescriptorSetWithTemplate(device.handle, spare_set, template, &data);

    VkWriteDescriptorSet write = descriptor_describe_write(spare_set, 0, UNIFORM_BUFFER);
    PLANT(write.pImageInfo, SECRET_UNUSED);
    PLANT(write.pTexelBufferView, SECRET_UNUSED);
    write.pBufferInfo = &data.range;
    vkUpdateDescriptorSets(device.handle, 1, &write, 0, NULL);
}

static void clear_in_pass(VkCommandBuffer commands)
{
    VkClearValue values[3];
    PLANT(values, SECRET_UNUSED);
    values[0] = pass_background(1);
    values[1].depthStencil = (VkClearDepthStencilValue){1, 0};
    VkRect2D area = {.extent = {WINDOW_SIZE, WINDOW_SIZE}};
    VkRenderPassBeginInfo begin = {VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                   NULL,
                                   pass.handle,
                                   pass.framebuffer,
                                   area,
                                   COUNT(values),
                                   values};
    vkCmdBeginRenderPass(commands, &begin, VK_SUBPASS_CONTENTS_INLINE);
    VkClearAttachment clear = {VK_IMAGE_ASPECT_DEPTH_BIT, 0, values[2]};
    clear.clearValue.depthStencil.depth = 0.5f;
    vkCmdClearAttachments(commands, 1, &clear, 1, &(VkClearRect){area, 0, 1});
    vkCmdEndRenderPass(commands);

    commands_barrier(commands);
    VkRenderingAttachmentInfo kept = pass_describe_attachment(&color, PASS_KEEPS, 1);
    PLANT(kept.clearValue, SECRET_UNUSED);
    pass_begin_rendering(commands, 0, &kept, NULL);
    vkCmdEndRendering(commands);
}

static void record_work(struct buffer target)
{
    VkCommandBuffer commands = commands_begin_once();
    char bytes[3 * MARGIN];
    PLANT(bytes, SECRET_AFTER_TEXT);
    memcpy(bytes, "secrets", sizeof "secrets");
    commands_begin_label(commands, bytes);
    DEVICE_NAME(BUFFER, target.handle, bytes);
    PLANT(bytes, SECRET_BESIDE);
    secret_fill_pieces(bytes + MARGIN, 1, MARGIN, 0);
    vkCmdUpdateBuffer(commands, target.handle, MARGIN, MARGIN, bytes + MARGIN);
    clear_in_pass(commands);
    vkCmdResetQueryPool(commands, queries, 0, 3);
    for (uint32_t query = 0; query < 2; query++)
        vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, queries, query);
    commands_end_label(commands);
    secret_litter();
    commands_finish_once(commands);
}

/* The last query is never available, and the image is of no format that a device has. */
static void ask(void)
{
    uint64_t results[3][4];
    PLANT(results, SECRET_IN_OUTPUT);
    CHECK(vkGetQueryPoolResults(device.handle, queries, 0, 2, sizeof results, results,
                                sizeof *results, VK_QUERY_RESULT_64_BIT));
    REQUIRE(vkGetQueryPoolResults(
                device.handle, queries, 0, 3, sizeof results, results, sizeof *results,
                VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WITH_AVAILABILITY_BIT) == VK_NOT_READY);
    VkPhysicalDeviceMemoryProperties memory;
    PLANT(memory, SECRET_IN_OUTPUT);
    vkGetPhysicalDeviceMemoryProperties(device.physical, &memory);
    VkPhysicalDeviceProperties properties;
    PLANT(properties, SECRET_IN_OUTPUT);
    vkGetPhysicalDeviceProperties(device.physical, &properties);
    VkQueueFamilyProperties families[16];
    PLANT(families, SECRET_IN_OUTPUT);
    vkGetPhysicalDeviceQueueFamilyProperties(device.physical, &(uint32_t){COUNT(families)},
                                             families);
    VkImageFormatProperties limits;
    PLANT(limits, SECRET_IN_OUTPUT);
    REQUIRE(vkGetPhysicalDeviceImageFormatProperties(
        device.physical, VK_FORMAT_ASTC_12x12_SRGB_BLOCK, VK_IMAGE_TYPE_2D, VK_IMAGE_TILING_LINEAR,
        VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT, 0, &limits));
}

static void draw_secrets(int frame)
{
    struct buffer fleeting = create_roomy_buffer();
    write_descriptors();
    record_work(fleeting);
    ask();
    secret_litter();
    buffer_destroy(&fleeting);
    draw_only_material(&material, frame);
    secret_litter();
}

const struct scene secrets_scenes[] = {
    {"secrets", NEED_VULKAN_1_1 | NEED_DEBUG_UTILS | NEED_DYNAMIC_RENDERING, set_up_secrets,
     .draw = draw_secrets, .special = true},
    {0},
};
