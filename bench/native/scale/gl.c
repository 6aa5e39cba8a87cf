/* Draws the scene of size.h in OpenGL 4.5. */
#include <stdlib.h>

#include "load_sources.h"
#include "observatory/opengl.h"
#include "observatory/window.h"
#include "size.h"

static void use_program(void)
{
    const char *const sources[] = {triangle_vert, chase_frag};
    GLuint program = glCreateProgram(), no_vertices;
    for (int index = 0; index < 2; index++) {
        GLuint shader = glCreateShader(index ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        glShaderSource(shader, 1, &sources[index], NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    glUseProgram(program);
    glGenVertexArrays(1, &no_vertices);
    glBindVertexArray(no_vertices);
}

static GLuint *create_textures(struct size size)
{
    GLuint *textures = calloc(size.textures, sizeof *textures);
    uint32_t *texels = calloc((size_t)size.side * size.side, sizeof *texels);
    if (!textures || !texels)
        exit(1);
    glGenTextures(size.textures, textures);
    for (uint32_t index = 0; index < size.textures; index++) {
        size_fill_noise(texels, size.side);
        glBindTexture(GL_TEXTURE_2D, textures[index]);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.side, size.side, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                     texels);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    }
    free(texels);
    return textures;
}

static void draw_frame(struct size size, const GLuint *textures, uint32_t frame)
{
    glClear(GL_COLOR_BUFFER_BIT);
    for (uint32_t draw = 0; draw < size.draws; draw++) {
        if (!draw || size.textures > 1)
            glBindTexture(GL_TEXTURE_2D, textures[draw % size.textures]);
        for (uint32_t setting = 0; setting < size.settings; setting++) {
            struct load_placement placement = size_place(frame, draw, setting);
            glUniform4f(0, placement.x, placement.y, placement.size, placement.shade);
        }
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }
    window_present();
}

int main(int count, char **arguments)
{
    struct size size;
    if (!size_read(count, arguments, &size))
        return 2;
    if (!window_open("Scale", LOAD_SCREEN_SIZE, LOAD_SCREEN_SIZE))
        return 1;
    use_program();
    GLuint *textures = create_textures(size);
    for (uint32_t frame = 0; frame < size.frames; frame++)
        draw_frame(size, textures, frame);
    size_report();
    GLenum error = glGetError();
    free(textures);
    window_close();
    return error != GL_NO_ERROR;
}
