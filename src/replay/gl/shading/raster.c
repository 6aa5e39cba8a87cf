// The state that decides which fragments a primitive has, and what they are given.
#include <math.h>

#include "replay/gl/linkage.h"
#include "replay/gl/pipeline/summary.h"
#include "replay/gl/probe/canvas.h"
#include "replay/gl/shading/parts.h"

static void read_viewport(const struct features *features, GLuint index, bool is_flipped,
                          const struct outputs *outputs, struct shading_viewport *viewport)
{
    float box[4] = {0}, range[2] = {0};
    bool has_scissor;
    if (index && features->has[FEATURE_VIEWPORT_ARRAYS]) {
        driver.glGetFloati_v(GL_VIEWPORT, index, box);
        driver.glGetFloati_v(GL_DEPTH_RANGE, index, range);
        driver.glGetIntegeri_v(GL_SCISSOR_BOX, index, viewport->scissor);
        has_scissor = driver.glIsEnabledi(GL_SCISSOR_TEST, index);
    } else {
        driver.glGetFloatv(GL_VIEWPORT, box);
        driver.glGetFloatv(GL_DEPTH_RANGE, range);
        driver.glGetIntegerv(GL_SCISSOR_BOX, viewport->scissor);
        has_scissor = driver.glIsEnabled(GL_SCISSOR_TEST);
    }
    const int32_t whole[] = {0, 0, (int32_t)outputs->width, (int32_t)outputs->height};
    for (size_t i = 0; !has_scissor && i < 4; i++)
        viewport->scissor[i] = whole[i];
    viewport->x = box[0];
    viewport->y = is_flipped ? box[1] + box[3] : box[1];
    viewport->width = box[2];
    viewport->height = is_flipped ? -box[3] : box[3];
    viewport->near = range[0];
    viewport->far = range[1];
}

static void read_polygons(const struct features *features, const struct outputs *outputs,
                          struct shading_raster *raster)
{
    GLint modes[2] = {GL_FILL, GL_FILL};
    if (!features->es)
        driver.glGetIntegerv(GL_POLYGON_MODE, modes);
    for (size_t i = 0; i < 2; i++) {
        GLint mode = modes[features->has[FEATURE_LEGACY] ? i : 0];
        raster->polygon_modes[i] = mode == GL_LINE    ? POLYGON_LINE
                                   : mode == GL_POINT ? POLYGON_POINT
                                                      : POLYGON_FILL;
    }
    raster->biased_modes = (uint32_t)driver.glIsEnabled(GL_POLYGON_OFFSET_FILL) << POLYGON_FILL;
    if (!features->es)
        raster->biased_modes |=
            (uint32_t)(driver.glIsEnabled(GL_POLYGON_OFFSET_LINE) << POLYGON_LINE |
                       driver.glIsEnabled(GL_POLYGON_OFFSET_POINT) << POLYGON_POINT);
    const struct format *depth = outputs->depth.picture.format;
    driver.glGetFloatv(GL_POLYGON_OFFSET_UNITS, &raster->bias[0]);
    raster->bias[0] *= depth && depth->internal == GL_DEPTH_COMPONENT16 ? 0x1p-16F : 0x1p-24F;
    driver.glGetFloatv(GL_POLYGON_OFFSET_FACTOR, &raster->bias[1]);
    if (features->has[FEATURE_OFFSET_CLAMP])
        driver.glGetFloatv(GL_POLYGON_OFFSET_CLAMP, &raster->bias[2]);
}

static void read_points(const struct features *features, bool has_later_stage,
                        struct shading_raster *raster)
{
    raster->point_size = 1;
    raster->point_coordinates_fall =
        features->es || gl_integer(GL_POINT_SPRITE_COORD_ORIGIN) != GL_LOWER_LEFT;
    raster->shader_sizes_points = features->es || driver.glIsEnabled(GL_PROGRAM_POINT_SIZE) ||
                                  (has_later_stage && !features->has[FEATURE_LEGACY]);
    driver.glGetFloatv(features->es ? GL_ALIASED_POINT_SIZE_RANGE : GL_POINT_SIZE_RANGE,
                       raster->point_size_range);
    if (!features->es)
        driver.glGetFloatv(GL_POINT_SIZE, &raster->point_size);
}

static void read_samples(const struct features *features, const struct outputs *outputs,
                         struct shading_raster *raster)
{
    bool is_on = features->es || driver.glIsEnabled(GL_MULTISAMPLE);
    raster->samples = is_on ? MINIMUM(MAXIMUM(outputs->samples, 1), SHADING_SAMPLE_LIMIT) : 1;
    raster->sample_mask = UINT32_MAX;
    for (GLuint i = 0; i < raster->samples; i++) {
        float *position = raster->sample_positions[i];
        position[0] = position[1] = 0.5F;
        if (raster->samples > 1 && features->has[FEATURE_MULTISAMPLE_TEXTURES])
            driver.glGetMultisamplefv(GL_SAMPLE_POSITION, i, position);
    }
    if (raster->samples == 1)
        return;
    if (features->has[FEATURE_MULTISAMPLE_TEXTURES] && driver.glIsEnabled(GL_SAMPLE_MASK))
        raster->sample_mask = (uint32_t)gl_indexed(GL_SAMPLE_MASK_VALUE, 0);
    float least = 0;
    if (features->has[FEATURE_SAMPLE_SHADING] && driver.glIsEnabled(GL_SAMPLE_SHADING))
        driver.glGetFloatv(GL_MIN_SAMPLE_SHADING_VALUE, &least);
    raster->shades_samples = least * (float)raster->samples > 1;
}

static bool clamps(GLenum name, const struct outputs *outputs)
{
    GLint setting = gl_integer(name);
    bool has_floats = false;
    ARRAY_EACH(color, outputs->colors)
        has_floats |= color->picture.format && color->picture.format->class == CLASS_FLOAT;
    return setting == GL_FIXED_ONLY ? !has_floats : setting != 0;
}

static void read_legacy(const struct outputs *outputs, bool has_vertex_shader,
                        struct shading_raster *raster)
{
    raster->has_flat_colors = gl_integer(GL_SHADE_MODEL) == GL_FLAT;
    raster->has_back_colors =
        has_vertex_shader || driver.glIsEnabled(GL_VERTEX_PROGRAM_ARB)
            ? driver.glIsEnabled(GL_VERTEX_PROGRAM_TWO_SIDE)
            : driver.glIsEnabled(GL_LIGHTING) && gl_integer(GL_LIGHT_MODEL_TWO_SIDE);
    raster->clamps_vertex_colors = clamps(GL_CLAMP_VERTEX_COLOR, outputs);
    raster->clamps_fragment_colors = clamps(GL_CLAMP_FRAGMENT_COLOR, outputs);
    for (GLenum i = 0; i < SHADING_PLANE_LIMIT && raster->clip_distances >> i; i++) {
        double plane[4] = {0};
        driver.glGetClipPlane(GL_CLIP_PLANE0 + i, plane);
        for (size_t k = 0; k < 4; k++)
            raster->clip_planes[i][k] = (float)plane[k];
        if (!has_vertex_shader)
            legacy_project_plane(raster->clip_planes[i]);
    }
    if (!driver.glIsEnabled(GL_POINT_SPRITE))
        return;
    GLenum active = (GLenum)gl_integer(GL_ACTIVE_TEXTURE);
    for (GLenum unit = 0; unit < MINIMUM((GLenum)gl_integer(GL_MAX_TEXTURE_COORDS), 32); unit++) {
        GLint replaces = 0;
        driver.glActiveTexture(GL_TEXTURE0 + unit);
        driver.glGetTexEnviv(GL_POINT_SPRITE, GL_COORD_REPLACE, &replaces);
        raster->replaced_coordinates |= (uint32_t)(replaces != 0) << unit;
    }
    driver.glActiveTexture(active);
}

void raster_describe(struct context *context, struct shading_raster *raster)
{
    const struct features *features = &context->features;
    struct running running = linkage_running(context);
    struct outputs outputs;
    struct pipeline_summary summary = {0};
    outputs_find(context, &outputs);
    summary_read(context, &outputs, &summary);
    struct canvas canvas;
    canvas_read(context, &canvas);
    bool has_control = features->has[FEATURE_CLIP_CONTROL];
    bool is_flipped = has_control && gl_integer(GL_CLIP_ORIGIN) == GL_UPPER_LEFT;
    *raster = (struct shading_raster){
        outputs.width,
        outputs.height,
        .rows_rise = true,
        // A window is stored from its top.
        .first_quad_row = !outputs.framebuffer && outputs.height % 2,
        .last_layer = (uint32_t)MAXIMUM(canvas.layers, 1) - 1,
        .clamps_layer = true,
        .coarse_row = !outputs.framebuffer,
        .discards_primitives = summary.discards_primitives,
        .cull = summary.cull,
        .front_area_is_negative = summary.front_is_clockwise != is_flipped,
        .depth_starts_at_zero = has_control && gl_integer(GL_CLIP_DEPTH_MODE) == GL_ZERO_TO_ONE,
        .clamps_depth = features->has[FEATURE_DEPTH_CLAMP] && driver.glIsEnabled(GL_DEPTH_CLAMP),
        .encodes_srgb = features->has[FEATURE_SRGB_WRITES] ? driver.glIsEnabled(GL_FRAMEBUFFER_SRGB)
                                                           : features->es,
        .provokes_last =
            features->es || gl_integer(GL_PROVOKING_VERTEX) != GL_FIRST_VERTEX_CONVENTION,
    };
    for (GLuint i = 0; i < SHADING_VIEWPORT_LIMIT; i++)
        read_viewport(features, i, is_flipped, &outputs, &raster->viewports[i]);
    GLint planes = features->has[FEATURE_CLIP_DISTANCES] ? gl_integer(GL_MAX_CLIP_DISTANCES) : 0;
    for (GLenum i = 0; i < (GLenum)MINIMUM(planes, 32); i++)
        raster->clip_distances |= (uint32_t)driver.glIsEnabled(GL_CLIP_DISTANCE0 + i) << i;
    driver.glGetFloatv(GL_LINE_WIDTH, &raster->line_width);
    read_polygons(features, &outputs, raster);
    read_points(features, running.programs[STAGE_GEOMETRY], raster);
    read_samples(features, &outputs, raster);
    if (features->has[FEATURE_LEGACY] && !features->es)
        read_legacy(&outputs, running.programs[0], raster);
}
