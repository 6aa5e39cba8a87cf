#pragma once

#include "image.h"
#include "pipeline.h"

/* Begins the window's pass in the frame's command buffer, which it returns. */
VkCommandBuffer draw_begin(int frame);

void draw_select_rectangle(VkCommandBuffer commands, int x, int y, int width, int height);

/* The window as `across` × `across` tiles from the top left, with the background between them. */
void draw_select_tile(VkCommandBuffer commands, int tile, int across);

/* For pipelines with shaders/cover.vert. */
void draw_tile(VkCommandBuffer commands, int tile, int across);

/* For pipelines that have vertices. */
void draw_bind_vertices(VkCommandBuffer commands, VkBuffer vertices);

/* For the window's pass. `set_layout` may be null. */
struct pipeline draw_create_pipeline(const char *fragment, VkDescriptorSetLayout set_layout);

/* Fills in the shaders and the vertices. The push constants turn, tint and place the triangles. */
struct pipeline_description draw_describe_colored(struct pipeline_description description);

/* A pipeline with the one set that it needs. */
struct material {
    struct pipeline pipeline;
    VkDescriptorSet set;
};

/* They show a 2D image, and a `struct palette` in a uniform buffer. */
struct material draw_create_image_material(const struct image *image);
struct material draw_create_palette_material(VkBuffer buffer, VkDeviceSize offset);

/* For a shader whose one descriptor is a texture. */
struct material draw_create_texture_material(const char *fragment, const struct image *image);

void draw_material(VkCommandBuffer commands, const struct material *material, int tile, int across);

/* The whole of the window's pass, with one tile. */
void draw_only_material(const struct material *material, int frame);

/* Binds a pipeline with shaders/colored.vert, and draws a pinwheel in the present viewport. */
void draw_pinwheel(VkCommandBuffer commands, const struct pipeline *pipeline, VkBuffer vertices,
                   int turn, float depth);

/* The whole of the window's pass, with two tiles. */
void draw_two_materials(const struct material *first, const struct material *second, int frame);
