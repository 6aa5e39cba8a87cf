/* Textures of every shape, of many formats, and in unusual layouts. */

#include "scene.h"

#define TEXTURE_USAGE (VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT)

static struct material materials[16];
static int material_count;

/* Each word of the texels has the bits of `clear` cleared and then those of `set` set. */
struct format {
    VkFormat format;
    uint32_t clear, set;
    const char *shader; /* "texture.frag" */
};

static struct image create_texture(struct image description, struct format format)
{
    description.usage |= TEXTURE_USAGE;
    description.format = format.format;
    struct image image = image_create(description);
    for (uint32_t level = 0; level < image.levels; level++) {
        /* Enough for the largest level here. */
        uint32_t words[256];
        pattern_bytes(words, sizeof words, material_count * 8 + level);
        for (int i = 0; i < COUNT(words); i++)
            words[i] = (words[i] & ~format.clear) | format.set;
        image_upload(&image, level, words, sizeof words);
    }
    return image;
}

static void add_texture(struct image description, struct format format)
{
    struct image image = create_texture(description, format);
    REQUIRE(material_count < COUNT(materials));
    materials[material_count++] =
        draw_create_texture_material(format.shader ?: "texture.frag", &image);
}

static void draw_textures(int frame)
{
    int across = material_count > 4 ? 4 : 2;
    VkCommandBuffer commands = draw_begin(frame);
    for (int i = 0; i < material_count; i++)
        draw_material(commands, &materials[i], (i + frame) % (across * across), across);
    vkCmdEndRenderPass(commands);
}

static void set_up_shapes(void)
{
    add_texture((struct image){.size = 8, .levels = 4}, (struct format){.shader = "levels.frag"});
    add_texture((struct image){.size = 4, .layers = 4, .view_type = VK_IMAGE_VIEW_TYPE_2D_ARRAY},
                (struct format){.shader = "layers.frag"});
    add_texture((struct image){.size = 2, .layers = 6, .view_type = VK_IMAGE_VIEW_TYPE_CUBE},
                (struct format){.shader = "cube.frag"});
    add_texture((struct image){.size = 4, .levels = 2, .view_type = VK_IMAGE_VIEW_TYPE_3D},
                (struct format){.shader = "volume.frag"});
}

static void set_up_formats(void)
{
    /* Every device can sample these. The masks keep floating-point values between 0 and 1. */
    static const struct format formats[] = {
        {.format = VK_FORMAT_R8_UNORM},
        {.format = VK_FORMAT_R8G8_SNORM},
        {.format = VK_FORMAT_B8G8R8A8_SRGB},
        {.format = VK_FORMAT_R5G6B5_UNORM_PACK16},
        {.format = VK_FORMAT_A1R5G5B5_UNORM_PACK16},
        {.format = VK_FORMAT_B4G4R4A4_UNORM_PACK16},
        {.format = VK_FORMAT_A2B10G10R10_UNORM_PACK32},
        {VK_FORMAT_B10G11R11_UFLOAT_PACK32, 0xe8380740, .set = 0x60180300},
        {VK_FORMAT_E5B9G9R9_UFLOAT_PACK32, 0xf8000000, .set = 0x78000000},
        {VK_FORMAT_R16G16B16A16_SFLOAT, 0xf400f400, .set = 0x30003000},
        {VK_FORMAT_R32G32B32A32_SFLOAT, 0xfe800000, .set = 0x3e000000},
        {.format = VK_FORMAT_D16_UNORM},
        {VK_FORMAT_R8G8B8A8_UINT, .shader = "unsigned.frag"},
        {VK_FORMAT_R32G32B32A32_UINT, .shader = "unsigned.frag"},
        {VK_FORMAT_R16G16B16A16_SINT, .shader = "signed.frag"},
        {VK_FORMAT_R32G32_SINT, .shader = "signed.frag"},
    };
    /* An odd size, so that rows of small texels are not whole words. */
    for (int i = 0; i < COUNT(formats); i++)
        add_texture((struct image){.size = 3}, formats[i]);
}

static void set_up_compressed(void)
{
    const VkFormat formats[] = {VK_FORMAT_BC1_RGB_UNORM_BLOCK, VK_FORMAT_BC3_SRGB_BLOCK,
                                VK_FORMAT_BC5_UNORM_BLOCK, VK_FORMAT_BC7_UNORM_BLOCK};
    /* The levels are 12, 6, 3 and 1 texels wide: all but the first end inside a block. */
    for (int i = 0; i < COUNT(formats); i++)
        add_texture((struct image){.size = 12, .levels = 4},
                    (struct format){formats[i], .shader = "levels.frag"});
}

static const VkImageLayout level_layouts[] = {
    VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL,
    VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
    VK_IMAGE_LAYOUT_GENERAL,
    VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
};
static struct image mipmapped;

static void move_levels(VkCommandBuffer commands, bool for_sampling)
{
    for (int level = 1; level < COUNT(level_layouts); level++)
        image_transition_level(commands, &mipmapped, level,
                               for_sampling ? level_layouts[level] : mipmapped.layout,
                               for_sampling ? mipmapped.layout : level_layouts[level]);
}

static void set_up_level_layouts(void)
{
    /* The last level is never used, and stays undefined. */
    mipmapped = image_create((struct image){TEXTURE_USAGE | VK_IMAGE_USAGE_TRANSFER_SRC_BIT,
                                            .size = 16, .levels = COUNT(level_layouts) + 1});
    for (int level = 0; level < COUNT(level_layouts); level++) {
        uint32_t texels[16 * 16];
        pattern_bytes(texels, sizeof texels, level);
        image_upload(&mipmapped, level, texels, sizeof texels);
    }
    struct image sampled = mipmapped;
    VkImageSubresourceRange range = image_range(&mipmapped);
    range.levelCount = COUNT(level_layouts);
    sampled.view = image_create_view(&mipmapped, mipmapped.view_type, range);
    materials[0] = draw_create_texture_material("levels.frag", &sampled);

    VkCommandBuffer commands = commands_begin_once();
    move_levels(commands, false);
    commands_finish_once(commands);
}

static void draw_level_layouts(int frame)
{
    VkImageCopy texel = {
        .srcSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 1, 0, 1},
        .srcOffset = {frame % 8, 0, 0},
        .dstSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 3, 0, 1},
        .dstOffset = {frame % 2, 0, 0},
        .extent = {1, 1, 1},
    };
    VkCommandBuffer commands = frame_commands();
    vkCmdCopyImage(commands, mipmapped.handle, level_layouts[1], mipmapped.handle, level_layouts[3],
                   1, &texel);
    move_levels(commands, true);
    draw_only_material(&materials[0], frame);
    move_levels(commands, false);
}

#define LINEAR_SIZE 6

static struct linear {
    unsigned char *texels;
    VkDeviceSize row_pitch;
} linears[SLOTS];

static void write_row(const struct linear *linear, int row, int seed)
{
    pattern_bytes(linear->texels + row * linear->row_pitch, 4 * LINEAR_SIZE, seed);
}

static void set_up_linear(void)
{
    for (int slot = 0; slot < SLOTS; slot++) {
        struct image image = image_create((struct image){
            .usage = VK_IMAGE_USAGE_SAMPLED_BIT,
            .size = LINEAR_SIZE,
            .tiling = VK_IMAGE_TILING_LINEAR,
            .layout = VK_IMAGE_LAYOUT_GENERAL,
        });
        VkImageSubresource first = {.aspectMask = VK_IMAGE_ASPECT_COLOR_BIT};
        VkSubresourceLayout layout;
        vkGetImageSubresourceLayout(device.handle, image.handle, &first, &layout);
        unsigned char *map = memory_map(image.memory, 0, VK_WHOLE_SIZE);
        linears[slot] = (struct linear){map + layout.offset, layout.rowPitch};
        for (int row = 0; row < LINEAR_SIZE; row++)
            write_row(&linears[slot], row, row + slot);

        VkCommandBuffer commands = commands_begin_once();
        image_transition(commands, &image, VK_IMAGE_LAYOUT_PREINITIALIZED, image.layout);
        commands_finish_once(commands);
        materials[slot] = draw_create_image_material(&image);
    }
}

static void draw_linear(int frame)
{
    write_row(&linears[frame_slot(frame)], frame % LINEAR_SIZE, 100 + frame);
    draw_only_material(&materials[frame_slot(frame)], frame);
}

const struct scene textures_scenes[] = {
    {"texture_shapes", 0, set_up_shapes, .draw = draw_textures},
    {"texture_formats", 0, set_up_formats, .draw = draw_textures},
    {"compressed_textures", NEED_BC_TEXTURES, set_up_compressed, .draw = draw_textures},
    {"levels_in_different_layouts", 0, set_up_level_layouts, .draw = draw_level_layouts},
    {"linear_image", 0, set_up_linear, .draw = draw_linear},
    {0},
};
