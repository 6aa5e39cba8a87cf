/* A libGL.so.1 for Wine that is the system's, but for the draw of three vertices in a viewport
 * whose left edge is at FAILING_X: that one does what FAILING_WAY says, "crash" or "hang". */

#include <GL/gl.h>
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void glDrawArrays(GLenum mode, GLint first, GLsizei count)
{
    const char *way = getenv("FAILING_WAY"), *left = getenv("FAILING_X");
    GLint viewport[4] = {0};
    glGetIntegerv(GL_VIEWPORT, viewport);
    if (way && left && count == 3 && viewport[0] == strtol(left, NULL, 10)) {
        while (strcmp(way, "hang") == 0)
            pause();
        glGetIntegerv(GL_VIEWPORT, (GLint *)sizeof(GLint));
    }
    void (*draw)(GLenum, GLint, GLsizei) = dlsym(dlopen("libOpenGL.so.0", RTLD_LAZY), __func__);
    draw(mode, first, count);
}
