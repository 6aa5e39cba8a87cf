#include "pattern.h"

void pattern_bytes(void *bytes, size_t size, int seed)
{
    uint32_t state = seed * 2654435761u + 1;
    for (size_t i = 0; i < size; i++) {
        state = (state ^ state >> 15) * 1664525u + 1013904223u;
        ((unsigned char *)bytes)[i] = state >> 24;
    }
}

struct color pattern_color(int seed)
{
    unsigned char bytes[3];
    pattern_bytes(bytes, sizeof bytes, seed);
    return (struct color){bytes[0] / 255.0f, bytes[1] / 255.0f, bytes[2] / 255.0f, 1};
}

struct palette pattern_palette(int seed)
{
    struct palette palette;
    for (int i = 0; i < COUNT(palette.colors); i++)
        palette.colors[i] = pattern_color(seed * COUNT(palette.colors) + i);
    return palette;
}

struct buffer pattern_palette_buffer(VkBufferUsageFlags usage, int seed)
{
    struct palette palette = pattern_palette(seed);
    return buffer_create_filled(sizeof palette, usage, &palette);
}

struct buffer pattern_pinwheel_buffer(int seed)
{
    struct vertex vertices[PINWHEEL_VERTICES];
    float x = 0.9f, y = 0.1f;
    for (int first = 0; first < PINWHEEL_VERTICES; first += 3) {
        struct color color = pattern_color(seed * PINWHEEL_VERTICES + first);
        vertices[first] = (struct vertex){0, 0, {1, 1, 1, 1}};
        vertices[first + 1] = (struct vertex){x, y, color};
        vertices[first + 2] = (struct vertex){x * 0.7f - y, x + y * 0.7f, color};
        float turned_x = -y;
        y = x;
        x = turned_x;
    }
    return buffer_create_filled(sizeof vertices, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT, vertices);
}

struct image pattern_texture(int seed)
{
    struct image image = image_create((struct image){
        .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT,
        .size = 4,
    });
    uint32_t texels[4 * 4];
    pattern_bytes(texels, sizeof texels, seed);
    image_upload(&image, 0, texels, sizeof texels);
    return image;
}
