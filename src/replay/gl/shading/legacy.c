// The built-in uniforms of GLSL 1.20, section 7.5, which GL gives no locations.
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "replay/gl/shading/parts.h"

enum {
    ARRAY_LIMIT_OF_GLSL = 8
};

struct matrix {
    float columns[4][4];
};

__attribute__((format(printf, 4, 5))) static void add(struct answer *answer, const float *values,
                                                      size_t count, const char *format, ...)
{
    char name[96];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(name, sizeof(name), format, arguments);
    va_end(arguments);
    shading_add(answer, (struct shading_binding){SHADING_VALUE, .set = 1}, name, values,
                count * sizeof(*values));
}

static float state(GLenum name)
{
    float values[4] = {0};
    driver.glGetFloatv(name, values);
    return values[0];
}

static struct matrix matrix_of(GLenum name)
{
    struct matrix matrix = {0};
    driver.glGetFloatv(name, matrix.columns[0]);
    return matrix;
}

static struct matrix transposed(struct matrix matrix)
{
    struct matrix result;
    for (size_t i = 0; i < 16; i++)
        result.columns[i / 4][i % 4] = matrix.columns[i % 4][i / 4];
    return result;
}

static struct matrix product(struct matrix left, struct matrix right)
{
    struct matrix result = {0};
    for (size_t i = 0; i < 16; i++)
        for (size_t k = 0; k < 4; k++)
            result.columns[i / 4][i % 4] += left.columns[k][i % 4] * right.columns[i / 4][k];
    return result;
}

static double cofactor(const struct matrix *matrix, size_t column, size_t row)
{
    double sum = 0;
    // Taken in cyclic order, the rest of a matrix of four changes sign with each step.
    for (size_t i = 0; i < 3; i++) {
        double down = 1, up = 1;
        for (size_t k = 0; k < 3; k++) {
            down *= matrix->columns[(column + 1 + k) % 4][(row + 1 + (i + k) % 3) % 4];
            up *= matrix->columns[(column + 1 + k) % 4][(row + 1 + (i + 3 - k) % 3) % 4];
        }
        sum += down - up;
    }
    return (column + row) % 2 ? -sum : sum;
}

// GL leaves that of a singular matrix open. Mesa gives the identity.
static struct matrix inverse(struct matrix matrix)
{
    struct matrix result;
    double determinant = 0;
    for (size_t i = 0; i < 4; i++)
        determinant += matrix.columns[0][i] * cofactor(&matrix, 0, i);
    for (size_t i = 0; i < 16; i++)
        result.columns[i / 4][i % 4] = determinant != 0
                                           ? (float)(cofactor(&matrix, i % 4, i / 4) / determinant)
                                           : (float)(i % 5 == 0);
    return result;
}

static void add_matrix(struct answer *answer, const char *name, const char *index,
                       struct matrix matrix)
{
    static const char *const forms[] = {"", "Transpose", "Inverse", "InverseTranspose"};
    struct matrix inverted = inverse(matrix);
    const struct matrix values[] = {matrix, transposed(matrix), inverted, transposed(inverted)};
    for (size_t i = 0; i < ARRAY_COUNT(forms); i++)
        add(answer, values[i].columns[0], 16, "gl_%sMatrix%s%s", name, forms[i], index);
}

static void add_transforms(struct answer *answer)
{
    struct matrix view = matrix_of(GL_MODELVIEW_MATRIX);
    struct matrix projection = matrix_of(GL_PROJECTION_MATRIX);
    add_matrix(answer, "ModelView", "", view);
    add_matrix(answer, "Projection", "", projection);
    add_matrix(answer, "ModelViewProjection", "", product(projection, view));
    struct matrix normals = transposed(inverse(view));
    float corner[9];
    for (size_t i = 0; i < 9; i++)
        corner[i] = normals.columns[i / 3][i % 3];
    add(answer, corner, 9, "gl_NormalMatrix");
    float length = hypotf(hypotf(corner[6], corner[7]), corner[8]);
    add(answer, &(float){length > 0 ? 1 / length : 1}, 1, "gl_NormalScale");
    for (GLenum i = 0; i < MINIMUM((GLenum)gl_integer(GL_MAX_CLIP_PLANES), ARRAY_LIMIT_OF_GLSL);
         i++) {
        double plane[4] = {0};
        driver.glGetClipPlane(GL_CLIP_PLANE0 + i, plane);
        add(answer, (float[]){(float)plane[0], (float)plane[1], (float)plane[2], (float)plane[3]},
            4, "gl_ClipPlane[%u]", i);
    }
}

static void add_unit(struct answer *answer, unsigned unit)
{
    char index[16];
    float values[4] = {0}, coordinates[4] = {0};
    (void)snprintf(index, sizeof(index), "[%u]", unit);
    struct matrix matrix = matrix_of(GL_TEXTURE_MATRIX);
    add_matrix(answer, "Texture", index, matrix);
    driver.glGetTexEnvfv(GL_TEXTURE_ENV, GL_TEXTURE_ENV_COLOR, values);
    add(answer, values, 4, "gl_TextureEnvColor%s", index);
    for (GLenum i = 0; i < 4; i++) {
        driver.glGetTexGenfv(GL_S + i, GL_EYE_PLANE, values);
        add(answer, values, 4, "gl_EyePlane%c%s", "STRQ"[i], index);
        driver.glGetTexGenfv(GL_S + i, GL_OBJECT_PLANE, values);
        add(answer, values, 4, "gl_ObjectPlane%c%s", "STRQ"[i], index);
    }
    // What a fragment shader gets from the fixed function, where vertices have none of their own.
    driver.glGetFloatv(GL_CURRENT_TEXTURE_COORDS, values);
    for (size_t i = 0; i < 16; i++)
        coordinates[i % 4] += matrix.columns[i / 4][i % 4] * values[i / 4];
    add(answer, coordinates, 4, "gl_TexCoord%s", index);
}

static const struct parameter_row {
    const char *name;
    GLenum parameter;
    size_t count;
} light_rows[] =
    {
        {"ambient", GL_AMBIENT, 4},
        {"diffuse", GL_DIFFUSE, 4},
        {"specular", GL_SPECULAR, 4},
        {"position", GL_POSITION, 4},
        {"spotDirection", GL_SPOT_DIRECTION, 3},
        {"spotExponent", GL_SPOT_EXPONENT, 1},
        {"spotCutoff", GL_SPOT_CUTOFF, 1},
        {"constantAttenuation", GL_CONSTANT_ATTENUATION, 1},
        {"linearAttenuation", GL_LINEAR_ATTENUATION, 1},
        {"quadraticAttenuation", GL_QUADRATIC_ATTENUATION, 1},
},
  material_rows[] = {
      {"ambient", GL_AMBIENT, 4},   {"diffuse", GL_DIFFUSE, 4},     {"specular", GL_SPECULAR, 4},
      {"emission", GL_EMISSION, 4}, {"shininess", GL_SHININESS, 1},
};

static void normalize(float vector[3])
{
    float length = hypotf(hypotf(vector[0], vector[1]), vector[2]);
    for (size_t i = 0; length > 0 && i < 3; i++)
        vector[i] /= length;
}

static void add_light(struct answer *answer, GLenum light)
{
    float values[4] = {0};
    ARRAY_EACH(row, light_rows) {
        driver.glGetLightfv(GL_LIGHT0 + light, row->parameter, values);
        add(answer, values, row->count, "gl_LightSource[%u].%s", light, row->name);
    }
    driver.glGetLightfv(GL_LIGHT0 + light, GL_SPOT_CUTOFF, values);
    add(answer, &(float){(float)cos(values[0] * M_PI / 180)}, 1, "gl_LightSource[%u].spotCosCutoff",
        light);
    driver.glGetLightfv(GL_LIGHT0 + light, GL_POSITION, values);
    normalize(values);
    values[2] += 1;
    normalize(values);
    values[3] = 1;
    add(answer, values, 4, "gl_LightSource[%u].halfVector", light);
}

static void add_material(struct answer *answer, GLenum face, const char *side, GLenum lights)
{
    float material[ARRAY_COUNT(material_rows)][4] = {{0}}, values[4] = {0};
    for (size_t i = 0; i < ARRAY_COUNT(material_rows); i++) {
        const struct parameter_row *row = &material_rows[i];
        driver.glGetMaterialfv(face, row->parameter, material[i]);
        add(answer, material[i], row->count, "gl_%sMaterial.%s", side, row->name);
        for (GLenum light = 0; i < 3 && light < lights; light++) {
            driver.glGetLightfv(GL_LIGHT0 + light, row->parameter, values);
            for (size_t k = 0; k < 4; k++)
                values[k] = material[i][k] * (k < 3 ? values[k] : 1);
            add(answer, values, 4, "gl_%sLightProduct[%u].%s", side, light, row->name);
        }
    }
    driver.glGetFloatv(GL_LIGHT_MODEL_AMBIENT, values);
    for (size_t k = 0; k < 3; k++)
        values[k] = material[3][k] + material[0][k] * values[k];
    values[3] = material[1][3];
    add(answer, values, 4, "gl_%sLightModelProduct.sceneColor", side);
}

static void add_state(struct answer *answer)
{
    static const struct parameter_row rows[] = {
        {"LightModel.ambient", GL_LIGHT_MODEL_AMBIENT, 4},
        {"Fog.color", GL_FOG_COLOR, 4},
        {"Fog.density", GL_FOG_DENSITY, 1},
        {"Fog.start", GL_FOG_START, 1},
        {"Fog.end", GL_FOG_END, 1},
        {"Point.size", GL_POINT_SIZE, 1},
        {"Point.sizeMin", GL_POINT_SIZE_MIN, 1},
        {"Point.sizeMax", GL_POINT_SIZE_MAX, 1},
        {"Point.fadeThresholdSize", GL_POINT_FADE_THRESHOLD_SIZE, 1},
    };
    static const char *const terms[] = {"Constant", "Linear", "Quadratic"};
    float values[4] = {0}, range = state(GL_FOG_END) - state(GL_FOG_START);
    ARRAY_EACH(row, rows) {
        driver.glGetFloatv(row->parameter, values);
        add(answer, values, row->count, "gl_%s", row->name);
    }
    add(answer, &(float){1 / range}, 1, "gl_Fog.scale");
    driver.glGetFloatv(GL_POINT_DISTANCE_ATTENUATION, values);
    for (size_t i = 0; i < 3; i++)
        add(answer, &values[i], 1, "gl_Point.distance%sAttenuation", terms[i]);
}

static bool mentions(const struct linkage *linkage, const char *words)
{
    VECTOR_EACH(shader, &linkage->shaders)
        if (shader->source && (strstr(shader->source, words) || strstr(shader->source, "##")))
            return true;
    return false;
}

void legacy_project_plane(float plane[4])
{
    struct matrix given = {0};
    memcpy(given.columns[0], plane, sizeof(given.columns[0]));
    struct matrix moved = product(transposed(inverse(matrix_of(GL_PROJECTION_MATRIX))), given);
    memcpy(plane, moved.columns[0], sizeof(moved.columns[0]));
}

void legacy_describe(const struct features *features, const struct linkage *linkage,
                     struct answer *answer)
{
    float range[2] = {0};
    GLint samples = MAXIMUM(gl_integer(GL_SAMPLES), 1);
    driver.glGetFloatv(GL_DEPTH_RANGE, range);
    add(answer, &range[0], 1, "gl_DepthRange.near");
    add(answer, &range[1], 1, "gl_DepthRange.far");
    add(answer, &(float){range[1] - range[0]}, 1, "gl_DepthRange.diff");
    shading_add(answer, (struct shading_binding){SHADING_VALUE, .set = 1}, "gl_NumSamples",
                &samples, sizeof(samples));
    if (!features->has[FEATURE_LEGACY] || features->es)
        return;
    if (mentions(linkage, "gl_ModelView") || mentions(linkage, "gl_Projection") ||
        mentions(linkage, "gl_Normal") || mentions(linkage, "gl_ClipPlane") ||
        mentions(linkage, "ftransform"))
        add_transforms(answer);
    add_state(answer);
    GLenum lights = MINIMUM((GLenum)gl_integer(GL_MAX_LIGHTS), ARRAY_LIMIT_OF_GLSL);
    for (GLenum light = 0; light < lights && mentions(linkage, "gl_LightSource"); light++)
        add_light(answer, light);
    if (mentions(linkage, "Material") || mentions(linkage, "Product")) {
        add_material(answer, GL_FRONT, "Front", lights);
        add_material(answer, GL_BACK, "Back", lights);
    }
    if (!mentions(linkage, "gl_Tex") && !mentions(linkage, "Plane"))
        return;
    GLenum active = (GLenum)gl_integer(GL_ACTIVE_TEXTURE);
    GLenum units = MINIMUM((GLenum)gl_integer(GL_MAX_TEXTURE_COORDS), ARRAY_LIMIT_OF_GLSL);
    for (GLenum unit = 0; unit < units; unit++) {
        driver.glActiveTexture(GL_TEXTURE0 + unit);
        add_unit(answer, unit);
    }
    driver.glActiveTexture(active);
}
