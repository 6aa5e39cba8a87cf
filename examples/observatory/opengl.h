/* OpenGL 3.3 and KHR_debug, linked directly: libGL exports them all on Linux. */
#pragma once

#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>
#include <GL/glext.h>
