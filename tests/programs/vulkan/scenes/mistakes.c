/* A program that breaks a rule of Vulkan, in a way that changes nothing in its picture. */

#include "scene.h"

static struct material material;

static void set_up_wide_lines(void)
{
    struct image picture = pattern_texture(1);
    material = draw_create_image_material(&picture);
}

/* The wideLines feature is not enabled. */
static void draw_wide_lines(int frame)
{
    vkCmdSetLineWidth(frame_commands(), 2);
    draw_only_material(&material, frame);
}

const struct scene mistakes_scenes[] = {
    {"invalid_line_width", 0, set_up_wide_lines, .draw = draw_wide_lines, .special = true},
    {0},
};
