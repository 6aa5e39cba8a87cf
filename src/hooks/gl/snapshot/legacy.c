#include "gl/length.h"
#include "gl/transfer.h"
#include "hooks/gl/emit.h"
#include "hooks/gl/snapshot/save.h"

static const struct setting settings[] = {
    SET(glAlphaFunc, ALWAYS, 0, GL_ALPHA_TEST_FUNC, GL_ALPHA_TEST_REF),
    SET(glClearAccum, ALWAYS, 0, GL_ACCUM_CLEAR_VALUE),
    SET(glClearIndex, ALWAYS, 0, GL_INDEX_CLEAR_VALUE),
    SET(glIndexMask, ALWAYS, 0, GL_INDEX_WRITEMASK),
    SET(glShadeModel, ALWAYS, 0, GL_SHADE_MODEL),
    SET(glLineStipple, ALWAYS, 0, GL_LINE_STIPPLE_REPEAT, GL_LINE_STIPPLE_PATTERN),
    SET(glListBase, ALWAYS, 0, GL_LIST_BASE),
    SET(glPixelZoom, ALWAYS, 0, GL_ZOOM_X, GL_ZOOM_Y),
    SET(glColorMaterial, ALWAYS, 0, GL_COLOR_MATERIAL_FACE, GL_COLOR_MATERIAL_PARAMETER),
    SET(glColor4fv, ALWAYS, 0, GL_CURRENT_COLOR),
    SET(glSecondaryColor3fv, ALWAYS, 0, GL_CURRENT_SECONDARY_COLOR),
    SET(glNormal3fv, ALWAYS, 0, GL_CURRENT_NORMAL),
    SET(glFogCoordf, ALWAYS, 0, GL_CURRENT_FOG_COORD),
    SET(glIndexf, ALWAYS, 0, GL_CURRENT_INDEX),
    SET(glEdgeFlag, ALWAYS, 0, GL_EDGE_FLAG),
    NAMED(glClampColor, THREE, GL_CLAMP_VERTEX_COLOR),
    NAMED(glFogi, ALWAYS, GL_FOG_MODE),
    NAMED(glFogi, ALWAYS, GL_FOG_COORD_SRC),
    NAMED(glFogi, ALWAYS, GL_FOG_DISTANCE_MODE_NV),
    NAMED(glFogf, ALWAYS, GL_FOG_DENSITY),
    NAMED(glFogf, ALWAYS, GL_FOG_START),
    NAMED(glFogf, ALWAYS, GL_FOG_END),
    NAMED(glFogf, ALWAYS, GL_FOG_INDEX),
    NAMED(glFogfv, ALWAYS, GL_FOG_COLOR),
    NAMED(glLightModelfv, ALWAYS, GL_LIGHT_MODEL_AMBIENT),
    NAMED(glLightModeli, ALWAYS, GL_LIGHT_MODEL_LOCAL_VIEWER),
    NAMED(glLightModeli, ALWAYS, GL_LIGHT_MODEL_TWO_SIDE),
    NAMED(glLightModeli, ALWAYS, GL_LIGHT_MODEL_COLOR_CONTROL),
    NAMED(glPointParameterf, ALWAYS, GL_POINT_SIZE_MIN),
    NAMED(glPointParameterf, ALWAYS, GL_POINT_SIZE_MAX),
    NAMED(glPointParameterfv, ALWAYS, GL_POINT_DISTANCE_ATTENUATION),
    NAMED(glHint, ALWAYS, GL_PERSPECTIVE_CORRECTION_HINT),
    NAMED(glHint, ALWAYS, GL_POINT_SMOOTH_HINT),
    NAMED(glHint, ALWAYS, GL_FOG_HINT),
    NAMED(glHint, ALWAYS, GL_GENERATE_MIPMAP_HINT),
};

static const GLenum capabilities[] = {
    GL_ALPHA_TEST,
    GL_AUTO_NORMAL,
    GL_COLOR_MATERIAL,
    GL_COLOR_SUM,
    GL_FOG,
    GL_INDEX_LOGIC_OP,
    GL_LIGHTING,
    GL_LINE_STIPPLE,
    GL_NORMALIZE,
    GL_POINT_SMOOTH,
    GL_POINT_SPRITE,
    GL_POLYGON_STIPPLE,
    GL_RESCALE_NORMAL,
    GL_VERTEX_PROGRAM_TWO_SIDE,
    GL_RASTER_POSITION_UNCLIPPED_IBM,
};

static const GLenum unit_capabilities[] = {
    GL_TEXTURE_1D,    GL_TEXTURE_2D,    GL_TEXTURE_3D,    GL_TEXTURE_CUBE_MAP, GL_TEXTURE_RECTANGLE,
    GL_TEXTURE_GEN_S, GL_TEXTURE_GEN_T, GL_TEXTURE_GEN_R, GL_TEXTURE_GEN_Q,
};

static const GLenum environment_names[] = {
    GL_TEXTURE_ENV_MODE, GL_TEXTURE_ENV_COLOR, GL_COMBINE_RGB,    GL_COMBINE_ALPHA,
    GL_RGB_SCALE,        GL_ALPHA_SCALE,       GL_SRC0_RGB,       GL_SRC1_RGB,
    GL_SRC2_RGB,         GL_SOURCE3_RGB_NV,    GL_SRC0_ALPHA,     GL_SRC1_ALPHA,
    GL_SRC2_ALPHA,       GL_SOURCE3_ALPHA_NV,  GL_OPERAND0_RGB,   GL_OPERAND1_RGB,
    GL_OPERAND2_RGB,     GL_OPERAND3_RGB_NV,   GL_OPERAND0_ALPHA, GL_OPERAND1_ALPHA,
    GL_OPERAND2_ALPHA,   GL_OPERAND3_ALPHA_NV,
};

static const GLenum material_names[] = {GL_AMBIENT,  GL_DIFFUSE,   GL_SPECULAR,
                                        GL_EMISSION, GL_SHININESS, GL_COLOR_INDEXES};

// For the many pairs of calls that take a subject, a name and floats.
#define COPY(noun, subject, name) \
    save_parameter(COMMAND_glGet##noun##fv, COMMAND_gl##noun##fv, subject, name)

static GLenum coordinate_units(void)
{
    return (GLenum)gl_integer(GL_MAX_TEXTURE_COORDS);
}

// The raster position takes its colour and coordinates from the current ones, so it is set first.
static void save_raster_position(void)
{
    float position[4] = {0}, values[4] = {0};
    if (!gl_integer(GL_CURRENT_RASTER_POSITION_VALID)) {
        EMIT(glRasterPos4f, 1, 1, 1, -1); // behind the eye
        return;
    }
    driver.glGetFloatv(GL_CURRENT_RASTER_COLOR, values);
    EMIT(glColor4fv, values);
    driver.glGetFloatv(GL_CURRENT_RASTER_SECONDARY_COLOR, values);
    EMIT(glSecondaryColor3fv, values);
    for (GLenum unit = GL_TEXTURE0; unit < GL_TEXTURE0 + coordinate_units(); unit++) {
        driver.glActiveTexture(unit);
        driver.glGetFloatv(GL_CURRENT_RASTER_TEXTURE_COORDS, values);
        EMIT(glMultiTexCoord4fv, unit, values);
    }
    driver.glGetFloatv(GL_CURRENT_RASTER_DISTANCE, values);
    driver.glGetFloatv(GL_CURRENT_RASTER_POSITION, position);
    EMIT(glFogi, GL_FOG_COORD_SRC, GL_FOG_COORD);
    EMIT(glFogCoordf, values[0]);
    EMIT(glDepthRange, 0, 1);
    EMIT(glWindowPos3fv, position);
}

static void save_lighting(void)
{
    for (GLenum light = GL_LIGHT0; light < GL_LIGHT0 + (GLenum)gl_integer(GL_MAX_LIGHTS); light++) {
        for (GLenum name = GL_AMBIENT; name <= GL_QUADRATIC_ATTENUATION; name++)
            COPY(Light, light, name);
        save_enable(light);
    }
    ARRAY_EACH(name, material_names) {
        COPY(Material, GL_FRONT, *name);
        COPY(Material, GL_BACK, *name);
    }
    for (GLenum i = 0; i < (GLenum)gl_integer(GL_MAX_CLIP_PLANES); i++) {
        double plane[4] = {0};
        driver.glGetClipPlane(GL_CLIP_PLANE0 + i, plane);
        EMIT(glClipPlane, GL_CLIP_PLANE0 + i, plane);
    }
}

static void save_coordinate_unit(GLenum unit)
{
    float current[4] = {0};
    driver.glGetFloatv(GL_CURRENT_TEXTURE_COORDS, current);
    EMIT(glMultiTexCoord4fv, unit, current);
    ARRAY_EACH(capability, unit_capabilities)
        save_enable(*capability);
    ARRAY_EACH(name, environment_names)
        COPY(TexEnv, GL_TEXTURE_ENV, *name);
    COPY(TexEnv, GL_POINT_SPRITE, GL_COORD_REPLACE);
    for (GLenum coordinate = GL_S; coordinate <= GL_Q; coordinate++)
        for (GLenum name = GL_TEXTURE_GEN_MODE; name <= GL_EYE_PLANE; name++)
            COPY(TexGen, coordinate, name);
}

static void save_units(void)
{
    GLenum image_units = (GLenum)gl_integer(GL_MAX_TEXTURE_IMAGE_UNITS);
    for (GLenum i = 0; i < MAXIMUM(image_units, coordinate_units()); i++) {
        driver.glActiveTexture(GL_TEXTURE0 + i);
        EMIT(glActiveTexture, GL_TEXTURE0 + i);
        COPY(TexEnv, GL_TEXTURE_FILTER_CONTROL, GL_TEXTURE_LOD_BIAS);
        if (i < coordinate_units())
            save_coordinate_unit(GL_TEXTURE0 + i);
    }
}

static void save_evaluator(GLenum target, GLint components)
{
    GLint order[2] = {1, 1};
    float domain[4] = {0};
    driver.glGetMapiv(target, GL_ORDER, order);
    driver.glGetMapfv(target, GL_DOMAIN, domain);
    float *points = memory_allocate((size_t)(order[0] * order[1] * components) * sizeof(float));
    driver.glGetMapfv(target, GL_COEFF, points);
    if (target < GL_MAP2_COLOR_4)
        EMIT(glMap1f, target, domain[0], domain[1], components, order[0], points);
    else
        EMIT(glMap2f, target, domain[0], domain[1], components * order[1], order[0], domain[2],
             domain[3], components, order[1], points);
    free(points);
    save_enable(target);
}

static void save_evaluators(void)
{
    EMIT(glActiveTexture, GL_TEXTURE0);
    for (GLenum i = 0; i <= GL_MAP1_VERTEX_4 - GL_MAP1_COLOR_4; i++) {
        save_evaluator(GL_MAP1_COLOR_4 + i, length_of_control_point(GL_MAP1_COLOR_4 + i));
        save_evaluator(GL_MAP2_COLOR_4 + i, length_of_control_point(GL_MAP2_COLOR_4 + i));
    }
    GLint segments[2] = {0};
    float domain[4] = {0};
    driver.glGetFloatv(GL_MAP1_GRID_DOMAIN, domain);
    EMIT(glMapGrid1f, gl_integer(GL_MAP1_GRID_SEGMENTS), domain[0], domain[1]);
    driver.glGetIntegerv(GL_MAP2_GRID_SEGMENTS, segments);
    driver.glGetFloatv(GL_MAP2_GRID_DOMAIN, domain);
    EMIT(glMapGrid2f, segments[0], domain[0], domain[1], segments[1], domain[2], domain[3]);
}

static void save_pixel_path(const struct features *features)
{
    struct transfer transfer = transfer_get(features);
    for (int i = 0; i < TRANSFER_COUNT; i++)
        EMIT(glPixelTransferf, transfer_names[i], transfer.values[i]);
    for (GLenum map = GL_PIXEL_MAP_I_TO_I; map <= GL_PIXEL_MAP_A_TO_A; map++) {
        GLint size = gl_integer(map - GL_PIXEL_MAP_I_TO_I + GL_PIXEL_MAP_I_TO_I_SIZE);
        float *values = memory_allocate((size_t)size * sizeof(float));
        driver.glGetPixelMapfv(map, values);
        EMIT(glPixelMapfv, map, size, values);
        free(values);
    }
    uint8_t stipple[128] = {0};
    driver.glGetPolygonStipple(stipple);
    EMIT(glPolygonStipple, stipple);
}

void save_fixed_function(const struct saver *saver)
{
    GLenum active = (GLenum)gl_integer(GL_ACTIVE_TEXTURE);
    // While this is on, the colours below would overwrite the materials.
    EMIT(glDisable, GL_COLOR_MATERIAL);
    save_raster_position();
    gl_clear_errors();
    save_lighting();
    save_units();
    driver.glActiveTexture(active);
    save_evaluators();
    save_pixel_path(&saver->context->features);
    save_settings(&saver->context->features, settings, ARRAY_COUNT(settings));
    ARRAY_EACH(capability, capabilities)
        save_enable(*capability);
}
