/* Fixed-function vertex and fragment state, set before the first frame and never again. */

#include "draw.h"
#include "object.h"

#include <math.h>

/* Lights, clip planes and eye planes keep the matrix that was current when they were set. */
static void enter_other_space(void)
{
    glPushMatrix();
    glRotatef(35, 0.2f, 0.3f, 1);
    glTranslatef(0.1f, -0.2f, 0);
}

static void draw_turning_squares(int frame)
{
    draw_background(frame);
    for (int tile = 0; tile < 4; tile++) {
        draw_select_tile(tile, 2);
        glPushMatrix();
        glRotatef(frame * 7 + tile * 40, 0, 0, 1);
        /* Mirrored in every other tile, to show the back face. */
        glScalef(tile % 2 ? -0.8f : 0.8f, 0.8f, 0.8f);
        draw_immediate_square();
        glPopMatrix();
    }
}

static void set_up_lighting(void)
{
    enter_other_space();
    glLightfv(GL_LIGHT0, GL_POSITION, (GLfloat[]){1, 0.5f, 1, 0});
    glLightfv(GL_LIGHT0, GL_DIFFUSE, (GLfloat[]){0.7f, 0.3f, 0.2f, 1});
    glLightfv(GL_LIGHT7, GL_POSITION, (GLfloat[]){-0.5f, 0, 2, 1});
    glLightfv(GL_LIGHT7, GL_SPOT_DIRECTION, (GLfloat[]){0.1f, 0.2f, -1});
    glPopMatrix();
    glLightfv(GL_LIGHT7, GL_AMBIENT, (GLfloat[]){0.1f, 0.3f, 0.1f, 1});
    glLightfv(GL_LIGHT7, GL_DIFFUSE, (GLfloat[]){0.1f, 0.9f, 0.6f, 1});
    glLightfv(GL_LIGHT7, GL_SPECULAR, (GLfloat[]){0.9f, 0.9f, 0.2f, 1});
    glLightf(GL_LIGHT7, GL_SPOT_CUTOFF, 50);
    glLightf(GL_LIGHT7, GL_SPOT_EXPONENT, 3);
    glLightf(GL_LIGHT7, GL_CONSTANT_ATTENUATION, 0.5f);
    glLightf(GL_LIGHT7, GL_LINEAR_ATTENUATION, 0.1f);
    glLightf(GL_LIGHT7, GL_QUADRATIC_ATTENUATION, 0.05f);
    glLightModelfv(GL_LIGHT_MODEL_AMBIENT, (GLfloat[]){0.3f, 0.1f, 0.4f, 1});
    glLightModeli(GL_LIGHT_MODEL_TWO_SIDE, GL_TRUE);
    glLightModeli(GL_LIGHT_MODEL_LOCAL_VIEWER, GL_TRUE);
    glMaterialfv(GL_FRONT, GL_DIFFUSE, (GLfloat[]){0.9f, 0.6f, 0.9f, 1});
    glMaterialfv(GL_FRONT, GL_SPECULAR, (GLfloat[]){0.5f, 0.5f, 1, 1});
    glMaterialf(GL_FRONT, GL_SHININESS, 3);
    glMaterialfv(GL_BACK, GL_EMISSION, (GLfloat[]){0.4f, 0.3f, 0, 1});
    glColorMaterial(GL_BACK, GL_AMBIENT);
    glEnable(GL_COLOR_MATERIAL);
    glColor3f(0.2f, 0.9f, 0.7f);
    glEnable(GL_LIGHTING);
    glEnable(GL_LIGHT0);
    glEnable(GL_LIGHT7);
    glEnable(GL_NORMALIZE);
}

static void set_up_fog_and_clipping(void)
{
    enter_other_space();
    glClipPlane(GL_CLIP_PLANE0, (GLdouble[]){1, 0.25, 0, 0.5});
    glClipPlane(GL_CLIP_PLANE5, (GLdouble[]){0, -1, 0, 0.625});
    glPopMatrix();
    glEnable(GL_CLIP_PLANE0);
    glEnable(GL_CLIP_PLANE5);
    glFogi(GL_FOG_MODE, GL_LINEAR);
    glFogf(GL_FOG_START, 0.6f);
    glFogf(GL_FOG_END, 1.6f);
    glFogfv(GL_FOG_COLOR, (GLfloat[]){0.9f, 0.9f, 0.2f, 1});
    glEnable(GL_FOG);
    glColor3f(0.1f, 0.2f, 0.6f);
    glSecondaryColor3f(0.5f, 0, 0.2f);
    glEnable(GL_COLOR_SUM);
    glTranslatef(0, 0, -1.1f);
    glMatrixMode(GL_PROJECTION);
    glFrustum(-0.4, 0.4, -0.4, 0.4, 0.5, 4);
    glMatrixMode(GL_MODELVIEW);
}

static void set_up_texture_environment(void)
{
    object_noise_texture(4, 1);
    glEnable(GL_TEXTURE_2D);
    glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GL_BLEND);
    glTexEnvfv(GL_TEXTURE_ENV, GL_TEXTURE_ENV_COLOR, (GLfloat[]){0.9f, 0.1f, 0.3f, 1});

    glActiveTexture(GL_TEXTURE3);
    object_noise_texture(8, 2);
    glEnable(GL_TEXTURE_2D);
    static const GLint combine[][2] = {
        {GL_TEXTURE_ENV_MODE, GL_COMBINE},
        {GL_COMBINE_RGB, GL_INTERPOLATE},
        {GL_SOURCE0_RGB, GL_PREVIOUS},
        {GL_SOURCE1_RGB, GL_TEXTURE},
        {GL_OPERAND1_RGB, GL_ONE_MINUS_SRC_COLOR},
        {GL_OPERAND2_RGB, GL_SRC_COLOR},
        {GL_RGB_SCALE, 2},
        {GL_COMBINE_ALPHA, GL_ADD},
    };
    for (int i = 0; i < COUNT(combine); i++)
        glTexEnvi(GL_TEXTURE_ENV, combine[i][0], combine[i][1]);
    glTexEnvfv(GL_TEXTURE_ENV, GL_TEXTURE_ENV_COLOR, (GLfloat[]){0.8f, 0.6f, 0.7f, 1});
    glTexGeni(GL_S, GL_TEXTURE_GEN_MODE, GL_OBJECT_LINEAR);
    glTexGenfv(GL_S, GL_OBJECT_PLANE, (GLfloat[]){0.5f, 0.25f, 0, 0.125f});
    enter_other_space();
    glTexGenfv(GL_T, GL_EYE_PLANE, (GLfloat[]){0.25f, 0.75f, 0, 0});
    glPopMatrix();
    glEnable(GL_TEXTURE_GEN_S);
    glEnable(GL_TEXTURE_GEN_T);

    /* This unit's coordinate is the current one, which no frame sets. */
    glActiveTexture(GL_TEXTURE5);
    object_noise_texture(8, 3);
    glEnable(GL_TEXTURE_2D);
    glMultiTexCoord2f(GL_TEXTURE5, 0.7f, 0.3f);
    glColor3f(0.3f, 0.8f, 0.5f);
    glAlphaFunc(GL_GREATER, 0.02f);
    glEnable(GL_ALPHA_TEST);
}

static void set_up_stipple(void)
{
    GLubyte mask[32 * 4];
    for (int i = 0; i < COUNT(mask); i++)
        mask[i] = i * 37 + 11;
    glPolygonStipple(mask);
    glEnable(GL_POLYGON_STIPPLE);
    glLineStipple(3, 0x1c47);
    glEnable(GL_LINE_STIPPLE);
    glLineWidth(3);
    glPointSize(7);
    glPointParameterfv(GL_POINT_DISTANCE_ATTENUATION, (GLfloat[]){0.5f, 0, 2});
    glPolygonMode(GL_BACK, GL_LINE);
    glShadeModel(GL_FLAT);
    /* A stipple that is read or restored through these comes out wrong. */
    glPixelStorei(GL_UNPACK_LSB_FIRST, GL_TRUE);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 8);
}

static void draw_stipple(int frame)
{
    glColor3f(1, 0.8f, 0.3f);
    draw_turning_squares(frame);
    draw_select_tile(0, 1);
    glBegin(GL_POINTS);
    for (int i = 0; i < 5; i++)
        glVertex2f(i / 5.0f, 0);
    glEnd();
    glBegin(GL_TRIANGLES);
    for (int i = 0; i < 3; i++) {
        glColor3f(i == 0, i == 1, i == 2);
        glVertex2f(cosf(2 * i) / 3, sinf(2 * i) / 3);
    }
    glEnd();
}

static void set_up_evaluators(void)
{
    static const GLfloat curve[4][3] = {{-1, -1, 0}, {-0.5f, 2, 0}, {0.5f, -2, 0}, {1, 1, 0}};
    static const GLfloat patch[2][3][3] = {
        {{-0.9f, -0.9f, 0}, {0, -0.3f, 0}, {0.9f, -0.8f, 0}},
        {{-0.7f, 0.6f, 0}, {0, 1.2f, 0}, {0.8f, 0.5f, 0}},
    };
    static const GLfloat colors[2][2][4] = {{{1, 0, 0, 1}, {0, 1, 0, 1}},
                                            {{0, 0, 1, 1}, {1, 1, 0, 1}}};
    glMap1f(GL_MAP1_VERTEX_3, 2, 4, 3, 4, &curve[0][0]);
    glMap2f(GL_MAP2_VERTEX_3, 0, 2, 3, 3, 1, 3, 9, 2, &patch[0][0][0]);
    glMap2f(GL_MAP2_COLOR_4, 0, 2, 4, 2, 1, 3, 8, 2, &colors[0][0][0]);
    glMapGrid1f(12, 2, 4);
    glMapGrid2f(6, 0, 2, 4, 1, 3);
    glEnable(GL_MAP1_VERTEX_3);
    glEnable(GL_MAP2_VERTEX_3);
    glEnable(GL_MAP2_COLOR_4);
}

static void draw_evaluators(int frame)
{
    draw_background(frame);
    glEvalMesh2(GL_FILL, 0, 6, 0, 4);
    glEvalMesh1(GL_LINE, 0, 12);
}

const struct scene fixed_function_scenes[] = {
    {"lighting", API_LEGACY, set_up_lighting, .draw = draw_turning_squares},
    {"fog_and_clipping", API_LEGACY, set_up_fog_and_clipping, .draw = draw_turning_squares},
    {"texture_environment", API_LEGACY, set_up_texture_environment, .draw = draw_turning_squares},
    {"stipple", API_LEGACY, set_up_stipple, .draw = draw_stipple},
    {"evaluators", API_LEGACY, set_up_evaluators, .draw = draw_evaluators},
    {0},
};
