/* The one shader program that the benchmarks draw with. */
#pragma once

#include "observatory/opengl.h"

/* It reads a 2D position from attribute 0 and has a float uniform `brightness`. Exits on failure.
 */
GLuint textured_program_create(void);
