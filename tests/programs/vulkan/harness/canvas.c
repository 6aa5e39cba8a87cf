#include "canvas.h"

#include "frame.h"
#include "window.h"

struct image canvas_describe_image(void)
{
    return (struct image){
        .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT,
        .format = window.format,
    };
}

struct canvas canvas_create(void)
{
    return canvas_create_of(image_create(canvas_describe_image()));
}

struct canvas canvas_create_of(struct image image)
{
    return (struct canvas){image, pass_create((struct pass_description){.color = &image}),
                           draw_create_image_material(&image)};
}

void canvas_draw(const struct canvas *canvas, const struct material *material, int frame)
{
    VkCommandBuffer commands = frame_commands();
    pass_begin(commands, canvas->pass, frame, VK_SUBPASS_CONTENTS_INLINE);
    draw_material(commands, material, 0, 1);
    vkCmdEndRenderPass(commands);
}
