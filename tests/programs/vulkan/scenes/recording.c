/* Command buffers that outlive what they were recorded with. */

#include "scene.h"

static VkCommandBuffer recorded[SLOTS][MOST_WINDOW_IMAGES];
static struct buffer uniforms[SLOTS];

static void set_up_recorded_once(void)
{
    struct image texture = pattern_texture(1);
    struct material picture = draw_create_image_material(&texture), palettes[SLOTS];
    struct pipeline colored =
        pipeline_create(draw_describe_colored((struct pipeline_description){.pass = window.pass}));
    struct buffer pinwheel = pattern_pinwheel_buffer(2);
    VkCommandPool pool = commands_create_pool(&device.queue);

    for (int slot = 0; slot < SLOTS; slot++) {
        uniforms[slot] =
            buffer_create_mapped(sizeof(struct palette), VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT);
        *(struct palette *)uniforms[slot].map = pattern_palette(3);
        palettes[slot] = draw_create_palette_material(uniforms[slot].handle, 0);

        for (uint32_t image = 0; image < window.chain.count; image++) {
            VkCommandBuffer commands = commands_allocate(pool, VK_COMMAND_BUFFER_LEVEL_PRIMARY);
            commands_begin(commands, 0);
            pass_begin(commands, (struct pass){window.pass, window.chain.framebuffers[image]}, 0,
                       VK_SUBPASS_CONTENTS_INLINE);
            draw_material(commands, &palettes[slot], 0, 2);
            draw_material(commands, &picture, 1, 2);
            pipeline_bind(commands, &colored, VK_NULL_HANDLE);
            pipeline_push(commands, &colored, (struct push){pattern_color(4), .number = 1});
            draw_bind_vertices(commands, pinwheel.handle);
            draw_select_tile(commands, 2, 2);
            vkCmdDraw(commands, PINWHEEL_VERTICES, 1, 0, 0);
            vkCmdEndRenderPass(commands);
            CHECK(vkEndCommandBuffer(commands));
            recorded[slot][image] = commands;
        }
    }

    /* Layouts are needed only while recording. The shader modules are already gone. */
    const struct pipeline *all[] = {&picture.pipeline, &colored, &palettes[0].pipeline,
                                    &palettes[1].pipeline};
    for (int i = 0; i < COUNT(all); i++) {
        vkDestroyPipelineLayout(device.handle, all[i]->layout, NULL);
        vkDestroyDescriptorSetLayout(device.handle, all[i]->set_layout, NULL);
    }
}

static void draw_recorded_once(int frame)
{
    /* The other three colours stay as they were at set-up. */
    struct palette *palette = uniforms[frame_slot(frame)].map;
    palette->colors[0] = pattern_color(frame);
    frame_execute(recorded[frame_slot(frame)][window.index]);
}

const struct scene recording_scenes[] = {
    {"recorded_once", 0, set_up_recorded_once, .draw = draw_recorded_once},
    {0},
};
