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
