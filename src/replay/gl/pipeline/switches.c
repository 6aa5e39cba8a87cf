// The stages after the vertex shaders that have no shader of their own.
#include <math.h>

#include "replay/gl/lists.h"
#include "replay/gl/pipeline/summary.h"
#include "replay/gl/pipeline/values.h"
#include "replay/gl/target.h"
#include "replay/texels.h"

static const struct value_row rasterizer_rows[] = {
    {"discard", GL_RASTERIZER_DISCARD, AS_ENABLE, FEATURE_FEEDBACK, {0}},
    {"line_width", GL_LINE_WIDTH, AS_FLOAT, FEATURE_ALWAYS, {1}},
    {"point_size", GL_POINT_SIZE, AS_FLOAT, FEATURE_DESKTOP, {1}},
    {"program_point_size", GL_PROGRAM_POINT_SIZE, AS_ENABLE, FEATURE_DESKTOP, {0}},
    {"point_sprite", GL_POINT_SPRITE, AS_ENABLE, FEATURE_LEGACY, {0}},
    {"point_attenuation", GL_POINT_DISTANCE_ATTENUATION, AS_TRIPLE, FEATURE_LEGACY, {1, 0, 0}},
    {"point_smooth", GL_POINT_SMOOTH, AS_ENABLE, FEATURE_LEGACY, {0}},
    {"line_smooth", GL_LINE_SMOOTH, AS_ENABLE, FEATURE_DESKTOP, {0}},
    {"polygon_smooth", GL_POLYGON_SMOOTH, AS_ENABLE, FEATURE_DESKTOP, {0}},
    {"polygon_stipple", GL_POLYGON_STIPPLE, AS_ENABLE, FEATURE_LEGACY, {0}},
    {"provoking_vertex",
     GL_PROVOKING_VERTEX,
     AS_ENUMERANT,
     FEATURE_DESKTOP,
     {GL_LAST_VERTEX_CONVENTION}},
    {"depth_clamp", GL_DEPTH_CLAMP, AS_ENABLE, FEATURE_DEPTH_CLAMP, {0}},
    {"clip_origin", GL_CLIP_ORIGIN, AS_ENUMERANT, FEATURE_CLIP_CONTROL, {GL_LOWER_LEFT}},
    {"clip_depth",
     GL_CLIP_DEPTH_MODE,
     AS_ENUMERANT,
     FEATURE_CLIP_CONTROL,
     {GL_NEGATIVE_ONE_TO_ONE}},
    {"depth_bias", GL_POLYGON_OFFSET_FILL, AS_ENABLE, FEATURE_ALWAYS, {0}},
    {"depth_bias_for_lines", GL_POLYGON_OFFSET_LINE, AS_ENABLE, FEATURE_DESKTOP, {0}},
    {"depth_bias_for_points", GL_POLYGON_OFFSET_POINT, AS_ENABLE, FEATURE_DESKTOP, {0}},
    {"depth_bias_constant", GL_POLYGON_OFFSET_UNITS, AS_FLOAT, FEATURE_ALWAYS, {0}},
    {"depth_bias_slope", GL_POLYGON_OFFSET_FACTOR, AS_FLOAT, FEATURE_ALWAYS, {0}},
    {"depth_bias_clamp", GL_POLYGON_OFFSET_CLAMP, AS_FLOAT, FEATURE_OFFSET_CLAMP, {0}},
    {"line_stipple", GL_LINE_STIPPLE, AS_SWITCH, FEATURE_LEGACY, {0}},
    {"line_stipple_pattern", GL_LINE_STIPPLE_PATTERN, AS_INTEGER, FEATURE_LEGACY, {NAN}},
    {"line_stipple_repeat", GL_LINE_STIPPLE_REPEAT, AS_INTEGER, FEATURE_LEGACY, {1}},
    {0},
};

static const struct value_row multisample_rows[] = {
    {"enabled", GL_MULTISAMPLE, AS_ENABLE, FEATURE_DESKTOP, {1}},
    {"alpha_to_coverage", GL_SAMPLE_ALPHA_TO_COVERAGE, AS_ENABLE, FEATURE_ALWAYS, {0}},
    {"alpha_to_one", GL_SAMPLE_ALPHA_TO_ONE, AS_ENABLE, FEATURE_DESKTOP, {0}},
    {"sample_shading", GL_SAMPLE_SHADING, AS_SWITCH, FEATURE_SAMPLE_SHADING, {0}},
    {"min_sample_shading", GL_MIN_SAMPLE_SHADING_VALUE, AS_FLOAT, FEATURE_SAMPLE_SHADING, {NAN}},
    {"coverage", GL_SAMPLE_COVERAGE, AS_SWITCH, FEATURE_ALWAYS, {0}},
    {"coverage_value", GL_SAMPLE_COVERAGE_VALUE, AS_FLOAT, FEATURE_ALWAYS, {NAN}},
    {"coverage_inverted", GL_SAMPLE_COVERAGE_INVERT, AS_BOOLEAN, FEATURE_ALWAYS, {0}},
    {0},
};

static const struct value_row bounds_rows[] = {
    {"bounds_test", GL_DEPTH_BOUNDS_TEST_EXT, AS_SWITCH, FEATURE_DEPTH_BOUNDS, {0}},
    {"bounds", GL_DEPTH_BOUNDS_EXT, AS_PAIR, FEATURE_DEPTH_BOUNDS, {NAN}},
    {0},
};

static const struct value_row blend_rows[] = {
    {"constant", GL_BLEND_COLOR, AS_VECTOR, FEATURE_ALWAYS, {0}},
    {"dither", GL_DITHER, AS_ENABLE, FEATURE_ALWAYS, {1}},
    {"srgb", GL_FRAMEBUFFER_SRGB, AS_ENABLE, FEATURE_SRGB_WRITES, {0}},
    {"logic", GL_COLOR_LOGIC_OP, AS_SWITCH, FEATURE_DESKTOP, {0}},
    {"logic_operation", GL_LOGIC_OP_MODE, AS_ENUMERANT, FEATURE_DESKTOP, {NAN}},
    {0},
};

static const struct value_row clear_rows[] = {
    {"clear_color", GL_COLOR_CLEAR_VALUE, AS_VECTOR, FEATURE_ALWAYS, {NAN}},
    {"clear_depth", GL_DEPTH_CLEAR_VALUE, AS_FLOAT, FEATURE_ALWAYS, {1}},
    {"clear_stencil", GL_STENCIL_CLEAR_VALUE, AS_INTEGER, FEATURE_ALWAYS, {0}},
    {"depth_mask", GL_DEPTH_WRITEMASK, AS_BOOLEAN, FEATURE_ALWAYS, {1}},
    {0},
};

static void write_rasterizer(const struct sections *sections)
{
    static const char *const faces[] = {"none", "front", "back", "both"};
    static const char *const modes[] = {"point", "line", "fill", "fill"};
    struct tree *tree = sections->tree;
    const struct pipeline_summary *summary = sections->summary;
    tree_open(tree, "rasterizer");
    tree_words(tree, "cull", 0, "%s", faces[summary->cull]);
    tree_words(tree, "front_face", 0, summary->front_is_clockwise ? "cw" : "ccw");
    GLint mode[2] = {GL_FILL, GL_FILL};
    if (!sections->features->es)
        driver.glGetIntegerv(GL_POLYGON_MODE, mode);
    tree_words(tree, "polygon_mode", tree_usual(mode[0] == GL_FILL), "%s", modes[mode[0] & 3]);
    if (sections->features->has[FEATURE_LEGACY])
        tree_words(tree, "back_polygon_mode", tree_usual(mode[1] == mode[0]), "%s",
                   modes[mode[1] & 3]);
    bool has_planes = sections->features->has[FEATURE_CLIP_DISTANCES];
    GLint planes = has_planes ? gl_integer(GL_MAX_CLIP_DISTANCES) : 0, enabled = 0;
    for (GLint i = 0; i < MINIMUM(planes, 16); i++)
        enabled |= driver.glIsEnabled(GL_CLIP_DISTANCE0 + (GLenum)i) << i;
    tree_integer(tree, "clip_distance_mask", tree_usual(!enabled), enabled);
    tree_boolean(tree, "conditional", tree_usual(!summary->is_conditional),
                 summary->is_conditional);
    values_write(sections, rasterizer_rows, NULL, 0);
    tree_close(tree);
}

// Any other viewport matters only to a stage that can choose it, and glViewport sets them all.
static void write_viewports(const struct sections *sections)
{
    struct tree *tree = sections->tree;
    bool has_many = sections->features->has[FEATURE_VIEWPORT_ARRAYS];
    struct view {
        float box[4], depths[2];
        GLint scissor[4], is_scissored;
    } first = {0};
    tree_open_list(tree, "viewports");
    for (GLuint i = 0, count = has_many ? (GLuint)gl_integer(GL_MAX_VIEWPORTS) : 1; i < count;
         i++) {
        struct view view = {0};
        if (i) {
            driver.glGetFloati_v(GL_VIEWPORT, i, view.box);
            driver.glGetFloati_v(GL_DEPTH_RANGE, i, view.depths);
            driver.glGetIntegeri_v(GL_SCISSOR_BOX, i, view.scissor);
            view.is_scissored = driver.glIsEnabledi(GL_SCISSOR_TEST, i);
        } else {
            driver.glGetFloatv(GL_VIEWPORT, view.box);
            driver.glGetFloatv(GL_DEPTH_RANGE, view.depths);
            driver.glGetIntegerv(GL_SCISSOR_BOX, view.scissor);
            view.is_scissored = driver.glIsEnabled(GL_SCISSOR_TEST);
            first = view;
        }
        bool is_alike = view.is_scissored == first.is_scissored;
        for (unsigned j = 0; j < 4; j++)
            is_alike &= view.box[j] == first.box[j] && view.depths[j / 2] == first.depths[j / 2] &&
                        (!view.is_scissored || view.scissor[j] == first.scissor[j]);
        if (i && is_alike)
            continue;
        tree_open(tree, "%u", i);
        tree_integer(tree, "index", TREE_USUAL, i);
        tree_floats(tree, "viewport", 0, view.box, 4);
        tree_words(tree, "origin", 0, "bottom left");
        tree_floats(tree, "depth_range", tree_usual(view.depths[0] == 0 && view.depths[1] == 1),
                    view.depths, 2);
        unsigned flags = tree_begin_switch(tree, "scissor_test", view.is_scissored);
        tree_numbers(tree, "scissor", 0, (struct tree_numbers){VALUE_I32, 4, .columns = 1},
                     view.scissor);
        tree_end_switch(tree, flags);
        tree_close(tree);
    }
    tree_close(tree);
}

static void write_blend(const struct sections *sections)
{
    static const struct {
        const char *name, *group;
        GLenum parameter, usual;
    } parts[] = {
        {"source_color", "BlendingFactor", GL_BLEND_SRC_RGB, UINT32_MAX},
        {"destination_color", "BlendingFactor", GL_BLEND_DST_RGB, UINT32_MAX},
        {"color_operation", "BlendEquationModeEXT", GL_BLEND_EQUATION_RGB, GL_FUNC_ADD},
        {"source_alpha", "BlendingFactor", GL_BLEND_SRC_ALPHA, UINT32_MAX},
        {"destination_alpha", "BlendingFactor", GL_BLEND_DST_ALPHA, UINT32_MAX},
        {"alpha_operation", "BlendEquationModeEXT", GL_BLEND_EQUATION_ALPHA, GL_FUNC_ADD},
    };
    struct tree *tree = sections->tree;
    tree_open(tree, "blend");
    values_write(sections, blend_rows, NULL, 0);
    for (GLuint i = 0; i < PIPELINE_COLOR_TARGETS; i++) {
        if (!sections->outputs->colors[i].picture.width)
            continue;
        tree_open(tree, "color%u", i);
        tree_color_mask(tree, sections->summary->colors[i].write_mask);
        unsigned flags = tree_begin_switch(tree, "enabled", summary_blends(sections->features, i));
        ARRAY_EACH(part, parts) {
            GLenum value = summary_of_blend(sections->features, part->parameter, i);
            tree_enumerant(tree, part->name, tree_usual(value == part->usual), part->group, value);
        }
        tree_end_switch(tree, flags);
        tree_close(tree);
    }
    tree_close(tree);
}

void sections_rasterizer(const struct sections *sections)
{
    struct tree *tree = sections->tree;
    write_rasterizer(sections);
    write_viewports(sections);

    tree_open(tree, "multisample");
    tree_integer(tree, "samples", tree_usual(sections->summary->samples <= 1),
                 sections->summary->samples);
    values_write(sections, multisample_rows, NULL, 0);
    if (sections->features->has[FEATURE_MULTISAMPLE_TEXTURES]) {
        unsigned flags = tree_begin_switch(tree, "masked", driver.glIsEnabled(GL_SAMPLE_MASK));
        tree_integer(tree, "sample_mask", 0, (GLuint)gl_indexed(GL_SAMPLE_MASK_VALUE, 0));
        tree_end_switch(tree, flags);
    }
    tree_close(tree);

    tree_open(tree, "depth");
    tree_depth(tree, sections->summary);
    values_write(sections, bounds_rows, NULL, 0);
    tree_close(tree);
    tree_open(tree, "stencil");
    tree_stencil(tree, sections->summary);
    tree_close(tree);
    write_blend(sections);
}

static void write_target(const struct sections *sections, const struct attached *attached,
                         enum texels_aspect aspect, bool is_written)
{
    struct tree *tree = sections->tree;
    const struct object *object = attached->object;
    bool is_layered =
        object && object->real && object->kind == OBJECT_TEXTURE &&
        sections->features->has[FEATURE_LAYERED] &&
        gl_of_attachment(GL_FRAMEBUFFER, attached->point, GL_FRAMEBUFFER_ATTACHMENT_LAYERED);
    is_written &= sections->outputs->status == GL_FRAMEBUFFER_COMPLETE;
    tree_resource(tree, "resource", is_written ? TREE_WRITTEN : 0,
                  (struct tree_resource){attached->place, aspect, 1, .layers = !is_layered},
                  object ? object_kinds[object->kind].name : "surface",
                  object ? object->label : NULL);
    sections_shape(sections, &attached->picture);
    tree_integer(tree, "level", tree_usual(!attached->place.level), attached->place.level);
    tree_integer(tree, "layer", tree_usual(!attached->place.layer), attached->place.layer);
    tree_boolean(tree, "layered", tree_usual(!is_layered), is_layered);
    if (aspect == ASPECT_COLOR)
        tree_enumerant(tree, "draw_buffer", object ? TREE_USUAL : 0, "DrawBufferMode",
                       attached->point);
    tree_close(tree);
}

// The buffers of the bound framebuffer that a clear or a copy writes.
static GLbitfield named_bits(const struct call *call)
{
    if (command_argument(call, "framebuffer") || command_argument(call, "drawFramebuffer"))
        return 0;
    return command_argument(call, "mask") || command_argument(call, "drawbuffer") ||
                   command_id_of(call) == COMMAND_glCopyPixels
               ? target_bits(call)
               : 0;
}

void sections_targets(const struct sections *sections)
{
    struct tree *tree = sections->tree;
    const struct outputs *outputs = sections->outputs;
    const struct pipeline_summary *summary = sections->summary;
    const struct call *call = &sections->call;
    bool draws = call->action == ACTION_DRAW;
    // The other parts of a display list may have any state.
    GLbitfield bits = lists_are_called(call)   ? UINT32_MAX
                      : call->action && !draws ? named_bits(call)
                                               : 0;
    int64_t only = command_number(call, "drawbuffer", -1);
    tree_open(tree, "targets");
    sections_object(sections, "framebuffer", 0, OBJECT_FRAMEBUFFER,
                    outputs->framebuffer ? outputs->framebuffer->real : 0);
    tree_enumerant(tree, "status", tree_usual(outputs->status == GL_FRAMEBUFFER_COMPLETE),
                   "FramebufferStatus", outputs->status);
    for (unsigned i = 0; i < PIPELINE_COLOR_TARGETS; i++) {
        if (!outputs->colors[i].place.resource)
            continue;
        tree_open(tree, "color%u", i);
        write_target(sections, &outputs->colors[i], ASPECT_COLOR,
                     (draws && summary->colors[i].write_mask) ||
                         (bits & GL_COLOR_BUFFER_BIT && (only < 0 || only == i)));
    }
    if (outputs->depth.place.resource) {
        tree_open(tree, "depth");
        write_target(sections, &outputs->depth, ASPECT_DEPTH,
                     (draws && summary->writes_depth) || bits & GL_DEPTH_BUFFER_BIT);
    }
    if (outputs->stencil.place.resource) {
        tree_open(tree, "stencil");
        write_target(sections, &outputs->stencil, ASPECT_STENCIL,
                     (draws && tree_writes_stencil(summary)) || bits & GL_STENCIL_BUFFER_BIT);
    }
    unsigned outer = tree->flags;
    tree->flags |= call->action && command_id_of(call) != COMMAND_glClear ? TREE_IDLE : 0;
    values_write(sections, clear_rows, NULL, 0);
    tree_end_switch(tree, outer);
    tree_close(tree);
}
