#include <string.h>

#include "hooks/gl/emit.h"
#include "hooks/gl/snapshot/save.h"

static const struct setting plain_settings[] = {
    SET(glClearColor, ALWAYS, 0, GL_COLOR_CLEAR_VALUE),
    SET(glClearDepth, DESKTOP, 0, GL_DEPTH_CLEAR_VALUE),
    SET(glClearDepthf, ES, 0, GL_DEPTH_CLEAR_VALUE),
    SET(glClearStencil, ALWAYS, 0, GL_STENCIL_CLEAR_VALUE),
    SET(glBlendColor, ALWAYS, 0, GL_BLEND_COLOR),
    SET(glBlendFuncSeparate, ALWAYS, 0, GL_BLEND_SRC_RGB, GL_BLEND_DST_RGB, GL_BLEND_SRC_ALPHA,
        GL_BLEND_DST_ALPHA),
    SET(glColorMask, ALWAYS, 0, GL_COLOR_WRITEMASK),
    SET(glLogicOp, DESKTOP, 0, GL_LOGIC_OP_MODE),
    SET(glDepthFunc, ALWAYS, 0, GL_DEPTH_FUNC),
    SET(glDepthMask, ALWAYS, 0, GL_DEPTH_WRITEMASK),
    SET(glDepthRange, DESKTOP, 0, GL_DEPTH_RANGE),
    SET(glDepthRangef, ES, 0, GL_DEPTH_RANGE),
    SET(glDepthBoundsEXT, DEPTH_BOUNDS, 0, GL_DEPTH_BOUNDS_EXT),
    SET(glViewport, ALWAYS, 0, GL_VIEWPORT),
    SET(glScissor, ALWAYS, 0, GL_SCISSOR_BOX),
    SET(glCullFace, ALWAYS, 0, GL_CULL_FACE_MODE),
    SET(glFrontFace, ALWAYS, 0, GL_FRONT_FACE),
    SET(glLineWidth, ALWAYS, 0, GL_LINE_WIDTH),
    SET(glPointSize, DESKTOP, 0, GL_POINT_SIZE),
    NAMED(glPointParameterf, DESKTOP, GL_POINT_FADE_THRESHOLD_SIZE),
    NAMED(glPointParameteri, DESKTOP, GL_POINT_SPRITE_COORD_ORIGIN),
    SET(glPolygonOffset, ALWAYS, 0, GL_POLYGON_OFFSET_FACTOR, GL_POLYGON_OFFSET_UNITS),
    SET(glPolygonOffsetClamp, OFFSET_CLAMP, 0, GL_POLYGON_OFFSET_FACTOR, GL_POLYGON_OFFSET_UNITS,
        GL_POLYGON_OFFSET_CLAMP),
    SET(glSampleCoverage, ALWAYS, 0, GL_SAMPLE_COVERAGE_VALUE, GL_SAMPLE_COVERAGE_INVERT),
    SET(glMinSampleShading, SAMPLE_SHADING, 0, GL_MIN_SAMPLE_SHADING_VALUE),
    SET(glProvokingVertex, DESKTOP, 0, GL_PROVOKING_VERTEX),
    SET(glClipControl, CLIP_CONTROL, 0, GL_CLIP_ORIGIN, GL_CLIP_DEPTH_MODE),
    SET(glPrimitiveRestartIndex, PRIMITIVE_RESTART, 0, GL_PRIMITIVE_RESTART_INDEX),
    NAMED(glPatchParameteri, TESSELLATION, GL_PATCH_VERTICES),
    NAMED(glPatchParameterfv, SUBROUTINES, GL_PATCH_DEFAULT_OUTER_LEVEL),
    NAMED(glPatchParameterfv, SUBROUTINES, GL_PATCH_DEFAULT_INNER_LEVEL),
    NAMED(glClampColor, DESKTOP, GL_CLAMP_READ_COLOR),
    NAMED(glHint, DESKTOP, GL_LINE_SMOOTH_HINT),
    NAMED(glHint, DESKTOP, GL_POLYGON_SMOOTH_HINT),
    NAMED(glHint, DESKTOP, GL_TEXTURE_COMPRESSION_HINT),
    NAMED(glHint, DESKTOP_OR_ES3, GL_FRAGMENT_SHADER_DERIVATIVE_HINT),
    NAMED(glHint, ES, GL_GENERATE_MIPMAP_HINT),
};

static const struct setting stencil_settings[] = {
    SET(glStencilFuncSeparate, ALWAYS, GL_FRONT, GL_STENCIL_FUNC, GL_STENCIL_REF,
        GL_STENCIL_VALUE_MASK),
    SET(glStencilFuncSeparate, ALWAYS, GL_BACK, GL_STENCIL_BACK_FUNC, GL_STENCIL_BACK_REF,
        GL_STENCIL_BACK_VALUE_MASK),
    SET(glStencilOpSeparate, ALWAYS, GL_FRONT, GL_STENCIL_FAIL, GL_STENCIL_PASS_DEPTH_FAIL,
        GL_STENCIL_PASS_DEPTH_PASS),
    SET(glStencilOpSeparate, ALWAYS, GL_BACK, GL_STENCIL_BACK_FAIL, GL_STENCIL_BACK_PASS_DEPTH_FAIL,
        GL_STENCIL_BACK_PASS_DEPTH_PASS),
    SET(glStencilMaskSeparate, ALWAYS, GL_FRONT, GL_STENCIL_WRITEMASK),
    SET(glStencilMaskSeparate, ALWAYS, GL_BACK, GL_STENCIL_BACK_WRITEMASK),
};

// GL_EXT_stencil_two_side has a back face of its own, reached through the one-sided calls.
static const struct setting active_stencil_settings[] = {
    SET(glStencilFunc, ALWAYS, 0, GL_STENCIL_FUNC, GL_STENCIL_REF, GL_STENCIL_VALUE_MASK),
    SET(glStencilOp, ALWAYS, 0, GL_STENCIL_FAIL, GL_STENCIL_PASS_DEPTH_FAIL,
        GL_STENCIL_PASS_DEPTH_PASS),
    SET(glStencilMask, ALWAYS, 0, GL_STENCIL_WRITEMASK),
};

static const struct {
    GLenum capability;
    enum feature feature;
} capabilities[] = {
    {GL_BLEND, FEATURE_ALWAYS},
    {GL_CULL_FACE, FEATURE_ALWAYS},
    {GL_DEPTH_TEST, FEATURE_ALWAYS},
    {GL_DITHER, FEATURE_ALWAYS},
    {GL_POLYGON_OFFSET_FILL, FEATURE_ALWAYS},
    {GL_SAMPLE_ALPHA_TO_COVERAGE, FEATURE_ALWAYS},
    {GL_SAMPLE_COVERAGE, FEATURE_ALWAYS},
    {GL_SCISSOR_TEST, FEATURE_ALWAYS},
    {GL_STENCIL_TEST, FEATURE_ALWAYS},
    {GL_COLOR_LOGIC_OP, FEATURE_DESKTOP},
    {GL_LINE_SMOOTH, FEATURE_DESKTOP},
    {GL_MULTISAMPLE, FEATURE_DESKTOP},
    {GL_POLYGON_OFFSET_LINE, FEATURE_DESKTOP},
    {GL_POLYGON_OFFSET_POINT, FEATURE_DESKTOP},
    {GL_POLYGON_SMOOTH, FEATURE_DESKTOP},
    {GL_PROGRAM_POINT_SIZE, FEATURE_DESKTOP},
    {GL_SAMPLE_ALPHA_TO_ONE, FEATURE_DESKTOP},
    {GL_TEXTURE_CUBE_MAP_SEAMLESS, FEATURE_DESKTOP},
    {GL_FRAMEBUFFER_SRGB, FEATURE_SRGB_WRITES},
    {GL_PRIMITIVE_RESTART, FEATURE_PRIMITIVE_RESTART},
    {GL_PRIMITIVE_RESTART_FIXED_INDEX, FEATURE_FIXED_RESTART},
    {GL_RASTERIZER_DISCARD, FEATURE_FEEDBACK},
    {GL_SAMPLE_MASK, FEATURE_MULTISAMPLE_TEXTURES},
    {GL_SAMPLE_SHADING, FEATURE_SAMPLE_SHADING},
    {GL_DEPTH_BOUNDS_TEST_EXT, FEATURE_DEPTH_BOUNDS},
    {GL_STENCIL_TEST_TWO_SIDE_EXT, FEATURE_TWO_SIDED_STENCIL},
    {GL_FRAGMENT_SHADER_ATI, FEATURE_ATI_SHADERS},
    {GL_VERTEX_PROGRAM_ARB, FEATURE_ASSEMBLY},
    {GL_FRAGMENT_PROGRAM_ARB, FEATURE_ASSEMBLY},
    // Of extensions that add nothing else. A driver that lacks one refuses the question.
    {GL_DEPTH_CLAMP, FEATURE_ALWAYS},
    {GL_DEPTH_CLAMP_NEAR_AMD, FEATURE_DESKTOP},
    {GL_DEPTH_CLAMP_FAR_AMD, FEATURE_DESKTOP},
    {GL_BLEND_ADVANCED_COHERENT_KHR, FEATURE_ALWAYS},
    {GL_CONSERVATIVE_RASTERIZATION_INTEL, FEATURE_ALWAYS},
    {GL_BLACKHOLE_RENDER_INTEL, FEATURE_ALWAYS},
    {GL_REPRESENTATIVE_FRAGMENT_TEST_NV, FEATURE_ALWAYS},
    {GL_FETCH_PER_SAMPLE_ARM, FEATURE_ES},
};

static void get(enum value_type type, GLenum name, void *values)
{
    if (type == VALUE_F32)
        driver.glGetFloatv(name, values);
    else if (type == VALUE_F64)
        driver.glGetDoublev(name, values);
    else
        driver.glGetIntegerv(name, values);
}

static void save_setting(const struct setting *setting)
{
    const struct signature *signature = &channel_signatures[setting->command];
    struct argument arguments[6] = {{.value.u = setting->first}};
    double values[16] = {0};
    bool spread = !setting->names[1];
    for (unsigned i = setting->first != 0, n = 0; i < signature->parameter_count; i++, n++) {
        enum value_type type = signature->parameters[i].type;
        get(type, setting->names[spread ? 0 : n], values);
        size_t offset = spread ? n * (type == VALUE_F64 ? 8 : 4) : 0;
        if (signature->parameters[i].flags & PARAMETER_ARRAY)
            arguments[i].value.data = values;
        else
            arguments[i].value = value_at(type, (char *)values + offset, 0);
    }
    if (!gl_clear_errors())
        emit_command(setting->command, arguments);
}

void save_settings(const struct features *features, const struct setting *settings, size_t count)
{
    gl_clear_errors();
    for (size_t i = 0; i < count; i++)
        if (features->has[settings[i].feature])
            save_setting(&settings[i]);
}

void save_parameter(enum command_id get_values, enum command_id set, GLuint subject, GLenum name)
{
    uint32_t values[4] = {0};
    struct argument arguments[] = {{.value.u = subject}, {.value.u = name}, {.value.data = values}};
    command_execute(get_values, arguments);
    if (!gl_clear_errors())
        emit_command(set, arguments);
}

void save_enable(GLenum capability)
{
    gl_clear_errors();
    bool enabled = driver.glIsEnabled(capability);
    if (!gl_clear_errors())
        enabled ? EMIT(glEnable, capability) : EMIT(glDisable, capability);
}

static void save_stencil_faces(const struct features *features)
{
    if (!features->has[FEATURE_TWO_SIDED_STENCIL]) {
        save_settings(features, stencil_settings, ARRAY_COUNT(stencil_settings));
        return;
    }
    GLenum active = (GLenum)gl_integer(GL_ACTIVE_STENCIL_FACE_EXT);
    driver.glActiveStencilFaceEXT(GL_BACK);
    EMIT(glActiveStencilFaceEXT, GL_BACK);
    save_settings(features, active_stencil_settings, ARRAY_COUNT(active_stencil_settings));
    driver.glActiveStencilFaceEXT(GL_FRONT);
    save_settings(features, stencil_settings, ARRAY_COUNT(stencil_settings));
    driver.glActiveStencilFaceEXT(active);
    EMIT(glActiveStencilFaceEXT, active);
}

// GL clamps the reference that it reports to the bound framebuffer's stencil bits, which may be
// none.
static void save_stencil(const struct features *features)
{
    if (!features->has[FEATURE_FRAMEBUFFERS]) {
        save_stencil_faces(features);
        return;
    }
    GLuint before = (GLuint)gl_integer(GL_RENDERBUFFER_BINDING), renderbuffer, framebuffer;
    driver.glGenRenderbuffers(1, &renderbuffer);
    driver.glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
    driver.glRenderbufferStorage(GL_RENDERBUFFER, GL_STENCIL_INDEX8, 1, 1);
    driver.glBindRenderbuffer(GL_RENDERBUFFER, before);
    driver.glGenFramebuffers(1, &framebuffer);
    driver.glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    driver.glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_STENCIL_ATTACHMENT, GL_RENDERBUFFER,
                                     renderbuffer);
    driver.glCheckFramebufferStatus(GL_FRAMEBUFFER);
    save_stencil_faces(features);
    driver.glDeleteFramebuffers(1, &framebuffer);
    driver.glDeleteRenderbuffers(1, &renderbuffer);
}

// The advanced equations can only be set for both colour and alpha at once.
static void save_blend_equation(void)
{
    GLenum color = (GLenum)gl_integer(GL_BLEND_EQUATION_RGB);
    GLenum alpha = (GLenum)gl_integer(GL_BLEND_EQUATION_ALPHA);
    color == alpha ? EMIT(glBlendEquation, color) : EMIT(glBlendEquationSeparate, color, alpha);
}

static void save_indexed_enable(GLenum capability, GLuint index)
{
    bool enabled = driver.glIsEnabledi(capability, index);
    if (enabled != driver.glIsEnabledi(capability, 0))
        enabled ? EMIT(glEnablei, capability, index) : EMIT(glDisablei, capability, index);
}

// The plain calls have set every index to the state of the first, so only differences are needed.
static void save_draw_buffer(const struct features *features, GLuint index)
{
    static const GLenum names[] = {GL_BLEND_SRC_RGB,      GL_BLEND_DST_RGB,
                                   GL_BLEND_SRC_ALPHA,    GL_BLEND_DST_ALPHA,
                                   GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA};
    GLboolean mask[4] = {0}, first_mask[4] = {0};
    driver.glGetBooleani_v(GL_COLOR_WRITEMASK, 0, first_mask);
    driver.glGetBooleani_v(GL_COLOR_WRITEMASK, index, mask);
    if (memcmp(mask, first_mask, sizeof(mask)) != 0)
        EMIT(glColorMaski, index, mask[0], mask[1], mask[2], mask[3]);
    save_indexed_enable(GL_BLEND, index);

    GLenum values[ARRAY_COUNT(names)] = {0};
    bool differs = false;
    for (size_t i = 0; features->has[FEATURE_BLEND_FUNCTIONS_INDEXED] && i < ARRAY_COUNT(names);
         i++) {
        values[i] = (GLenum)gl_indexed(names[i], index);
        differs |= values[i] != (GLenum)gl_indexed(names[i], 0);
    }
    if (!differs)
        return;
    EMIT(glBlendFuncSeparatei, index, values[0], values[1], values[2], values[3]);
    values[4] == values[5] ? EMIT(glBlendEquationi, index, values[4])
                           : EMIT(glBlendEquationSeparatei, index, values[4], values[5]);
}

static void save_viewport(const struct features *features, GLuint index)
{
    float viewport[4] = {0}, range[2] = {0};
    double precise_range[2] = {0};
    GLint box[4] = {0};
    driver.glGetFloati_v(GL_VIEWPORT, index, viewport);
    driver.glGetIntegeri_v(GL_SCISSOR_BOX, index, box);
    EMIT(glViewportIndexedfv, index, viewport);
    EMIT(glScissorIndexedv, index, box);
    if (features->es) {
        driver.glGetFloati_v(GL_DEPTH_RANGE, index, range);
        EMIT(glDepthRangeIndexedfOES, index, range[0], range[1]);
    } else {
        driver.glGetDoublei_v(GL_DEPTH_RANGE, index, precise_range);
        EMIT(glDepthRangeIndexed, index, precise_range[0], precise_range[1]);
    }
    save_indexed_enable(GL_SCISSOR_TEST, index);
}

static void save_window_rectangles(void)
{
    GLint boxes[32][4], count = gl_integer(GL_NUM_WINDOW_RECTANGLES_EXT);
    count = MINIMUM(count, (GLint)ARRAY_COUNT(boxes));
    for (GLint i = 0; i < count; i++)
        driver.glGetIntegeri_v(GL_WINDOW_RECTANGLE_EXT, (GLuint)i, boxes[i]);
    EMIT(glWindowRectanglesEXT, (GLenum)gl_integer(GL_WINDOW_RECTANGLE_MODE_EXT), count, boxes[0]);
}

static GLuint limit(const struct features *features, enum feature feature, GLenum name)
{
    return features->has[feature] ? (GLuint)gl_integer(name) : 0;
}

static void save_indexed_state(const struct context *context)
{
    const struct features *features = &context->features;
    for (GLuint i = 1; i < limit(features, FEATURE_DRAW_BUFFERS_INDEXED, GL_MAX_DRAW_BUFFERS); i++)
        save_draw_buffer(features, i);
    for (GLuint i = 0; i < limit(features, FEATURE_VIEWPORT_ARRAYS, GL_MAX_VIEWPORTS); i++)
        save_viewport(features, i);
    for (GLuint i = 0; i < limit(features, FEATURE_MULTISAMPLE_TEXTURES, GL_MAX_SAMPLE_MASK_WORDS);
         i++)
        EMIT(glSampleMaski, i, (GLbitfield)gl_indexed(GL_SAMPLE_MASK_VALUE, i));
    for (GLuint i = 0; i < limit(features, FEATURE_ALWAYS, GL_MAX_CLIP_DISTANCES); i++)
        save_enable(GL_CLIP_DISTANCE0 + i);
    // In a legacy context, attribute 0 is the vertex itself and has no current value.
    for (GLuint i = features->has[FEATURE_LEGACY];
         i < limit(features, FEATURE_SHADERS, GL_MAX_VERTEX_ATTRIBS); i++) {
        double value[4] = {0};
        bool doubles =
            features->has[FEATURE_DOUBLE_ATTRIBUTES] && context->double_attributes >> i % 32 & 1;
        command_execute(doubles ? COMMAND_glGetVertexAttribLdv : COMMAND_glGetVertexAttribfv,
                        (struct argument[]){{.value.u = i},
                                            {.value.u = GL_CURRENT_VERTEX_ATTRIB},
                                            {.value.data = value}});
        emit_command(doubles ? COMMAND_glVertexAttribL4dv : COMMAND_glVertexAttrib4fv,
                     (struct argument[]){{.value.u = i}, {.value.data = value}});
    }
    if (features->has[FEATURE_WINDOW_RECTANGLES])
        save_window_rectangles();
}

static void save_polygon_mode(const struct features *features)
{
    GLint modes[2] = {0};
    driver.glGetIntegerv(GL_POLYGON_MODE, modes);
    EMIT(glPolygonMode, GL_FRONT_AND_BACK, (GLenum)modes[0]);
    if (features->has[FEATURE_LEGACY])
        EMIT(glPolygonMode, GL_BACK, (GLenum)modes[1]);
}

void save_render_state(const struct saver *saver)
{
    const struct features *features = &saver->context->features;
    save_settings(features, plain_settings, ARRAY_COUNT(plain_settings));
    save_blend_equation();
    if (!features->es)
        save_polygon_mode(features);
    ARRAY_EACH(each, capabilities)
        if (features->has[each->feature])
            save_enable(each->capability);
    save_indexed_state(saver->context);

    struct framebuffer_bindings bindings = save_framebuffer_bindings(features);
    save_stencil(features);
    if (saver->context->draw) {
        save_rebind_framebuffers(features, (struct framebuffer_bindings){0});
        save_emit_framebuffers(features, (struct framebuffer_bindings){0});
        save_framebuffer_buffers(saver, true);
    }
    save_rebind_framebuffers(features, bindings);
    save_emit_framebuffers(features, bindings);
}
