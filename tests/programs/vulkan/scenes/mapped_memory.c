/* The ways in which programs really write mapped memory. Each changes part of a palette. */

#include "scene.h"

#include <sys/mman.h>

enum {
    BUFFER_SIZE = 4 * 4096,
    /* Inside a page that is neither the first nor the last. */
    PALETTE_OFFSET = 4096 + 3 * BUFFER_ALIGNMENT,
    COLORS_IN_FILE = 16
};

static struct mapped {
    struct buffer buffer;
    struct palette *palette;
    struct material material;
} slots[SLOTS];

static struct canvas canvas;

static void set_up_mapped(void)
{
    for (int i = 0; i < SLOTS; i++) {
        struct mapped *slot = &slots[i];
        slot->buffer = buffer_create_mapped(BUFFER_SIZE, PAINTED_USAGE);
        slot->palette = (struct palette *)((char *)slot->buffer.map + PALETTE_OFFSET);
        *slot->palette = pattern_palette(10 + i);
        slot->material = draw_create_palette_material(slot->buffer.handle, PALETTE_OFFSET);
    }
}

static void set_up_unmapped(void)
{
    set_up_mapped();
    for (int i = 0; i < SLOTS; i++)
        vkUnmapMemory(device.handle, slots[i].buffer.memory);
}

static FILE *file;

static void set_up_fread(void)
{
    set_up_mapped();
    file = fdopen(memfd_create("colors", 0), "w+");
    /* With no buffer between, it is the kernel that writes the map, and no signal tells of it. */
    REQUIRE(file && setvbuf(file, NULL, _IONBF, 0) == 0);
    for (int i = 0; i < COLORS_IN_FILE; i++) {
        struct color color = pattern_color(i);
        REQUIRE(fwrite(&color, sizeof color, 1, file) == 1);
    }
}

static void draw_fread(int frame)
{
    const struct mapped *slot = &slots[frame_slot(frame)];
    REQUIRE(fseek(file, frame % COLORS_IN_FILE * sizeof(struct color), SEEK_SET) == 0);
    REQUIRE(fread(&slot->palette->colors[frame % 3], sizeof(struct color), 1, file) == 1);
    draw_only_material(&slot->material, frame);
}

static void draw_wrong_flush(int frame)
{
    const struct mapped *slot = &slots[frame_slot(frame)];
    slot->palette->colors[frame % 3] = pattern_color(frame);
    VkMappedMemoryRange elsewhere = {VK_STRUCTURE_TYPE_MAPPED_MEMORY_RANGE,
                                     .memory = slot->buffer.memory, .size = BUFFER_ALIGNMENT};
    CHECK(vkFlushMappedMemoryRanges(device.handle, 1, &elsewhere));
    draw_only_material(&slot->material, frame);
}

static void set_up_between_submits(void)
{
    set_up_unmapped();
    canvas = canvas_create();
}

static void map_write_unmap(const struct mapped *slot, int seed)
{
    char *map = memory_map(slot->buffer.memory, 0, VK_WHOLE_SIZE);
    ((struct palette *)(map + PALETTE_OFFSET))->colors[0] = pattern_color(seed);
    vkUnmapMemory(device.handle, slot->buffer.memory);
}

static void draw_between_submits(int frame)
{
    const struct mapped *slot = &slots[frame_slot(frame)];
    map_write_unmap(slot, frame);
    canvas_draw(&canvas, &slot->material, frame);
    frame_submit_and_wait();
    map_write_unmap(slot, 100 + frame);
    draw_two_materials(&canvas.material, &slot->material, frame);
}

static struct material painter;

static void set_up_restored(void)
{
    set_up_mapped();
    canvas = canvas_create();
    painter = painter_create(slots[0].buffer.handle, PALETTE_OFFSET);
}

/* At every submit the map holds the same bytes, so comparing it with a copy finds no write. */
static void draw_restored(int frame)
{
    const struct mapped *slot = &slots[0];
    painter_paint(frame_commands(), &painter, 1, frame);
    canvas_draw(&canvas, &slot->material, frame);
    frame_submit_and_wait();

    struct color written = slot->palette->colors[1];
    REQUIRE(written.red == pattern_color(frame).red);
    report_line("frame %d: the GPU wrote %.3f %.3f %.3f", frame, written.red, written.green,
                written.blue);
    *slot->palette = pattern_palette(10);
    draw_two_materials(&canvas.material, &slot->material, frame);
}

static struct color *middle_colors[SLOTS];

static void set_up_sub_range(void)
{
    set_up_unmapped();
    for (int i = 0; i < SLOTS; i++)
        middle_colors[i] = memory_map(slots[i].buffer.memory, PALETTE_OFFSET + sizeof(struct color),
                                      2 * sizeof(struct color));
}

static void draw_sub_range(int frame)
{
    middle_colors[frame_slot(frame)][frame / SLOTS % 2] = pattern_color(frame);
    draw_only_material(&slots[frame_slot(frame)].material, frame);
}

/* The variant is the size in MiB. The frames use two palettes in the middle, and nothing else. */
static void set_up_large(void)
{
    const VkDeviceSize size = (VkDeviceSize)running_scene->variant << 20;
    struct buffer large = buffer_bind(buffer_create_unbound(size, PAINTED_USAGE), MEMORY_ON_HOST);
    DEVICE_NAME(BUFFER, large.handle, "large");
    char *map = memory_map(large.memory, 0, VK_WHOLE_SIZE);
    /* One part in 256 is noise, which no capture that kept the whole could compress. */
    for (VkDeviceSize offset = 0; offset < size; offset += 1 << 20)
        pattern_bytes(map + offset, 4096, offset >> 20);
    for (int i = 0; i < SLOTS; i++) {
        VkDeviceSize offset = size / 2 + i * BUFFER_ALIGNMENT;
        slots[i].palette = (struct palette *)(map + offset);
        *slots[i].palette = pattern_palette(10 + i);
        slots[i].material = draw_create_palette_material(large.handle, offset);
    }
}

static void draw_large(int frame)
{
    const struct mapped *slot = &slots[frame_slot(frame)];
    slot->palette->colors[frame % 3] = pattern_color(frame);
    const struct color *written = &slot->palette->colors[frame % 3];
    report_line("frame %d: wrote %a %a %a", frame, written->red, written->green, written->blue);
    draw_only_material(&slot->material, frame);
}

static struct buffer incoherent[SLOTS];
static struct material incoherent_painters[SLOTS], incoherent_materials[SLOTS];

static VkMappedMemoryRange whole_map(const struct buffer *buffer)
{
    return (VkMappedMemoryRange){VK_STRUCTURE_TYPE_MAPPED_MEMORY_RANGE, .memory = buffer->memory,
                                 .size = VK_WHOLE_SIZE};
}

static void set_up_cached(void)
{
    for (int slot = 0; slot < SLOTS; slot++) {
        struct buffer *buffer = &incoherent[slot];
        *buffer =
            buffer_bind(buffer_create_unbound(sizeof(struct palette), PAINTED_USAGE),
                        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_CACHED_BIT);
        buffer->map = memory_map(buffer->memory, 0, VK_WHOLE_SIZE);
        *(struct palette *)buffer->map = pattern_palette(10 + slot);
        VkMappedMemoryRange all = whole_map(buffer);
        CHECK(vkFlushMappedMemoryRanges(device.handle, 1, &all));
        incoherent_painters[slot] = painter_create(buffer->handle, 0);
        incoherent_materials[slot] = draw_create_palette_material(buffer->handle, 0);
    }
}

/* The host moves the colour that the device last painted, in memory that need not be coherent. */
static void draw_cached(int frame)
{
    int slot = frame_slot(frame);
    struct palette *colors = incoherent[slot].map;
    VkMappedMemoryRange all = whole_map(&incoherent[slot]);
    CHECK(vkInvalidateMappedMemoryRanges(device.handle, 1, &all));
    colors->colors[1 + frame % 3] = colors->colors[0];
    CHECK(vkFlushMappedMemoryRanges(device.handle, 1, &all));
    painter_paint(frame_commands(), &incoherent_painters[slot], 0, frame);
    draw_only_material(&incoherent_materials[slot], frame);
}

const struct scene mapped_memory_scenes[] = {
    {"cached_memory", 0, set_up_cached, .draw = draw_cached, .special = true},
    {"fread_into_map", 0, set_up_fread, .draw = draw_fread},
    {"wrong_flush", 0, set_up_mapped, .draw = draw_wrong_flush},
    {"mapped_between_submits", 0, set_up_between_submits, .draw = draw_between_submits},
    {"gpu_write_restored", 0, set_up_restored, .draw = draw_restored},
    {"sub_range_map", 0, set_up_sub_range, .draw = draw_sub_range},
    {"mapped_64_mib", NEED_DEBUG_UTILS, set_up_large, .draw = draw_large, .variant = 64,
     .special = true},
    {"mapped_1_gib", NEED_DEBUG_UTILS, set_up_large, .draw = draw_large, .variant = 1024,
     .special = true},
    {0},
};
