// What a context can do. We ask a context only what it can answer, since a GL error of ours would
// reach the program's debug callback.
#pragma once

#include <stdbool.h>

#include "gl/commands.h"

// Each feature, the desktop and ES versions that bring it (0 for none), and extensions that do.
#define FEATURES(X)                                                                       \
    X(ALWAYS, 10, 10, "")                                                                 \
    X(DESKTOP, 10, 0, "")                                                                 \
    X(LEGACY, 0, 0, "")                                                                   \
    X(THREE, 30, 30, "")                                                                  \
    X(DESKTOP_OR_ES3, 10, 30, "")                                                         \
    X(ANISOTROPY, 46, 0, "EXT_texture_filter_anisotropic")                                \
    X(ASSEMBLY, 0, 0, "ARB_vertex_program")                                               \
    X(ATI_SHADERS, 0, 0, "ATI_fragment_shader")                                           \
    X(ATOMIC_COUNTERS, 42, 31, "ARB_shader_atomic_counters")                              \
    X(ATTRIBUTE_BINDINGS, 43, 31, "ARB_vertex_attrib_binding")                            \
    X(BLEND_FUNCTIONS_INDEXED, 40, 32, "ARB_draw_buffers_blend OES_draw_buffers_indexed") \
    X(BORDER_COLOR, 10, 32, "OES_texture_border_clamp")                                   \
    X(BUFFERS, 15, 20, "")                                                                \
    X(BUFFER_STORAGE, 44, 0, "ARB_buffer_storage EXT_buffer_storage")                     \
    X(BUFFER_TEXTURES, 31, 32, "ARB_texture_buffer_object OES_texture_buffer")            \
    X(CLIP_CONTROL, 45, 0, "ARB_clip_control EXT_clip_control")                           \
    X(CLIP_DISTANCES, 10, 0, "EXT_clip_cull_distance")                                    \
    X(COMPRESSED_PACKING, 42, 0, "ARB_compressed_texture_pixel_storage")                  \
    X(COMPUTE, 43, 31, "ARB_compute_shader")                                              \
    X(COPY_BUFFERS, 31, 30, "ARB_copy_buffer")                                            \
    X(COPY_IMAGE, 43, 32, "ARB_copy_image OES_copy_image")                                \
    X(CUBE_ARRAYS, 40, 32, "ARB_texture_cube_map_array OES_texture_cube_map_array")       \
    X(DEBUG, 43, 32, "KHR_debug")                                                         \
    X(DEPTH_BOUNDS, 0, 0, "EXT_depth_bounds_test")                                        \
    X(DEPTH_CLAMP, 32, 0, "ARB_depth_clamp EXT_depth_clamp")                              \
    X(DESKTOP_ARRAYS, 30, 0, "EXT_texture_array")                                         \
    X(DIVISORS, 33, 30, "ARB_instanced_arrays")                                           \
    X(DOUBLE_ATTRIBUTES, 41, 0, "ARB_vertex_attrib_64bit")                                \
    X(DRAW_BUFFERS, 20, 30, "EXT_draw_buffers")                                           \
    X(DRAW_BUFFERS_INDEXED, 30, 32, "EXT_draw_buffers2 OES_draw_buffers_indexed")         \
    X(EMPTY_FRAMEBUFFERS, 43, 31, "ARB_framebuffer_no_attachments")                       \
    X(ES, 0, 20, "")                                                                      \
    X(EXTERNAL_TEXTURES, 0, 0, "OES_EGL_image_external")                                  \
    X(FEEDBACK, 30, 30, "EXT_transform_feedback")                                         \
    X(FEEDBACK_OBJECTS, 40, 30, "ARB_transform_feedback2")                                \
    X(FIXED_RESTART, 43, 30, "ARB_ES3_compatibility")                                     \
    X(FLIPPED_FRAMEBUFFERS, 0, 0, "MESA_framebuffer_flip_y")                              \
    X(FRAMEBUFFERS, 30, 20, "ARB_framebuffer_object EXT_framebuffer_object")              \
    X(FRAMEBUFFER_BLIT, 30, 30, "ARB_framebuffer_object EXT_framebuffer_blit")            \
    X(IMAGES, 42, 31, "ARB_shader_image_load_store")                                      \
    X(IMPLICIT_RESOLVE, 0, 0, "EXT_multisampled_render_to_texture")                       \
    X(INDIRECT, 40, 31, "ARB_draw_indirect")                                              \
    X(INDIRECT_COUNT, 46, 0, "ARB_indirect_parameters")                                   \
    X(LAYERED, 32, 32, "OES_geometry_shader")                                             \
    X(LEVEL_QUERIES, 10, 31, "")                                                          \
    X(MAP_RANGES, 30, 30, "ARB_map_buffer_range EXT_map_buffer_range")                    \
    X(MULTISAMPLE_ARRAYS, 32, 32,                                                         \
      "ARB_texture_multisample OES_texture_storage_multisample_2d_array")                 \
    X(MULTISAMPLE_TEXTURES, 32, 31, "ARB_texture_multisample")                            \
    X(OFFSET_CLAMP, 46, 0, "EXT_polygon_offset_clamp")                                    \
    X(PACK_INVERT, 0, 0, "MESA_pack_invert")                                              \
    X(PACK_REVERSE, 0, 0, "ANGLE_pack_reverse_row_order")                                 \
    X(PACK_ROWS, 10, 30, "NV_pack_subimage")                                              \
    X(PIPELINES, 41, 31, "ARB_separate_shader_objects")                                   \
    X(PIPELINE_STATISTICS, 46, 0, "ARB_pipeline_statistics_query")                        \
    X(PIXEL_BUFFERS, 21, 30, "ARB_pixel_buffer_object NV_pixel_buffer_object")            \
    X(PRIMITIVE_RESTART, 31, 0, "")                                                       \
    X(PRIMITIVE_RESTART_NV, 0, 0, "NV_primitive_restart")                                 \
    X(PROGRAM_INTERFACES, 43, 31, "ARB_program_interface_query")                          \
    X(QUERIES, 15, 30, "EXT_occlusion_query_boolean EXT_disjoint_timer_query")            \
    X(QUERY_BUFFERS, 44, 0, "ARB_query_buffer_object")                                    \
    X(RECTANGLES, 31, 0, "ARB_texture_rectangle")                                         \
    X(REDUCTION, 0, 0, "ARB_texture_filter_minmax EXT_texture_filter_minmax")             \
    X(SAMPLERS, 33, 30, "ARB_sampler_objects")                                            \
    X(SAMPLE_SHADING, 40, 32, "ARB_sample_shading OES_sample_shading")                    \
    X(SEAMLESS_TEXTURES, 0, 0, "AMD_seamless_cubemap_per_texture")                        \
    X(SHADERS, 20, 20, "")                                                                \
    X(SRGB_DECODE, 0, 0, "EXT_texture_sRGB_decode")                                       \
    X(SRGB_WRITES, 30, 0, "ARB_framebuffer_sRGB EXT_sRGB_write_control")                  \
    X(STENCIL_TEXTURING, 43, 31, "ARB_stencil_texturing")                                 \
    X(STORAGE_BUFFERS, 43, 31, "ARB_shader_storage_buffer_object")                        \
    X(STREAMS, 40, 0, "ARB_transform_feedback3")                                          \
    X(SUBROUTINES, 40, 0, "ARB_shader_subroutine")                                        \
    X(SWIZZLE, 33, 30, "EXT_texture_swizzle")                                             \
    X(TESSELLATION, 40, 32, "ARB_tessellation_shader OES_tessellation_shader")            \
    X(TEXTURE_3D, 12, 30, "OES_texture_3D")                                               \
    X(TEXTURE_ARRAYS, 30, 30, "EXT_texture_array")                                        \
    X(TIMESTAMPS, 33, 0, "ARB_timer_query EXT_disjoint_timer_query")                      \
    X(TWO_SIDED_STENCIL, 0, 0, "EXT_stencil_two_side")                                    \
    X(UNIFORM_BUFFERS, 31, 30, "ARB_uniform_buffer_object")                               \
    X(UNPACK_ROWS, 10, 30, "EXT_unpack_subimage")                                         \
    X(VERTEX_ARRAYS, 30, 30, "ARB_vertex_array_object OES_vertex_array_object")           \
    X(VIEWPORT_ARRAYS, 41, 0, "ARB_viewport_array OES_viewport_array")                    \
    X(WINDOW_RECTANGLES, 0, 0, "EXT_window_rectangles")

enum feature {
#define X(name, desktop, es, extensions) FEATURE_##name,
    FEATURES(X)
#undef X
    FEATURE_COUNT,
};

struct features {
    bool es;
    int version; // 45 for 4.5
    bool has[FEATURE_COUNT];
    bool shared_reads_stall; // reading what another context has bound may; see duplicate.h
};

static inline bool features_are_es1(const struct features *features)
{
    return features->es && features->version < 20;
}

// Of the current context. Raises no GL error.
void features_read(struct features *features);

// Calls `visit` with each extension that the current context's driver offers.
void features_each_extension(const struct features *features,
                             void (*visit)(const char *name, size_t length, void *data),
                             void *data);

// One integer from GL; 0 if the query fails.
GLint gl_integer(GLenum name);
GLint gl_indexed(GLenum name, GLuint index);
GLint gl_of_texture(GLenum target, GLenum name);
GLint gl_of_program(GLuint program, GLenum name);
GLuint gl_of_pipeline(GLuint pipeline, GLenum name);
GLint gl_of_resource(GLuint program, GLenum interface, GLint index, GLenum property); // or -1
GLint gl_of_attachment(GLenum target, GLenum attachment, GLenum name);
GLuint gl_current_program(void);
// Whether any error was pending. Leaves none.
bool gl_clear_errors(void);
