#include "gl/matrix.h"

static void enter(struct matrix_stack stack, void (*visit)(const struct matrix_stack *stack))
{
    if (stack.unit)
        driver.glActiveTexture(stack.unit);
    driver.glMatrixMode(stack.mode);
    visit(&stack);
}

void matrix_each_stack(const struct features *features,
                       void (*visit)(const struct matrix_stack *stack))
{
    GLenum mode = (GLenum)gl_integer(GL_MATRIX_MODE),
           active = (GLenum)gl_integer(GL_ACTIVE_TEXTURE);
    for (GLenum i = 0; i < (GLenum)gl_integer(GL_MAX_TEXTURE_COORDS); i++)
        enter((struct matrix_stack){GL_TEXTURE, GL_TEXTURE0 + i, GL_TEXTURE_MATRIX,
                                    GL_TEXTURE_STACK_DEPTH},
              visit);
    for (GLenum i = 0;
         features->has[FEATURE_ASSEMBLY] && i < (GLenum)gl_integer(GL_MAX_PROGRAM_MATRICES_ARB);
         i++)
        enter((struct matrix_stack){GL_MATRIX0_ARB + i, 0, GL_CURRENT_MATRIX_ARB,
                                    GL_CURRENT_MATRIX_STACK_DEPTH_ARB},
              visit);
    enter((struct matrix_stack){GL_PROJECTION, 0, GL_PROJECTION_MATRIX, GL_PROJECTION_STACK_DEPTH},
          visit);
    enter((struct matrix_stack){GL_MODELVIEW, 0, GL_MODELVIEW_MATRIX, GL_MODELVIEW_STACK_DEPTH},
          visit);
    driver.glMatrixMode(mode);
    driver.glActiveTexture(active);
}

// Mesa inverts a matrix by the method for its kind, and the methods round differently. It takes a
// loaded matrix for the most general kind, even past a later glLoadIdentity, until something makes
// it look. Setting a clip plane does, and a plane of zeros stays so under any matrix.
void matrix_classify(void)
{
    for (GLenum i = 0; i < (GLenum)gl_integer(GL_MAX_CLIP_PLANES); i++) {
        double plane[4] = {0};
        driver.glGetClipPlane(GL_CLIP_PLANE0 + i, plane);
        if (plane[0] == 0 && plane[1] == 0 && plane[2] == 0 && plane[3] == 0) {
            driver.glClipPlane(GL_CLIP_PLANE0 + i, plane);
            return;
        }
    }
}
