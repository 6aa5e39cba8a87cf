/* Hands GL data that lies among secrets. See common/secret.h. */

#include "draw.h"
#include "object.h"
#include "secret.h"
#include "shader.h"

enum {
    MARGIN = 64,
    SIDE = 4,
    ROW_LENGTH = 8,
    ROW_BYTES = 4 * ROW_LENGTH
};

static GLuint program, list;

static void store_rows(GLenum length_name, GLenum skip_name, int length, int skipped)
{
    glPixelStorei(length_name, length);
    glPixelStorei(skip_name, skipped);
}

static void upload_pixels(void)
{
    GLubyte pixels[2 * (SIDE + 1) * ROW_BYTES];
    PLANT(pixels, SECRET_BETWEEN_ROWS);
    secret_fill_pieces(pixels + 8, SIDE, 4 * SIDE, ROW_BYTES);
    store_rows(GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_PIXELS, ROW_LENGTH, 2);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, SIDE, SIDE, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);

    secret_fill_pieces(pixels + 8 + (SIDE + 1) * ROW_BYTES, SIDE, 4 * SIDE, ROW_BYTES);
    glPixelStorei(GL_UNPACK_IMAGE_HEIGHT, SIDE + 1);
    glTexImage3D(GL_TEXTURE_3D, 0, GL_RGBA8, SIDE, SIDE, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    glPixelStorei(GL_UNPACK_IMAGE_HEIGHT, 0);
    store_rows(GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_PIXELS, 0, 0);

    PLANT(pixels, SECRET_BETWEEN_ROWS);
    secret_fill_pieces(pixels + 8, SIDE, 3, 8);
    store_rows(GL_UNPACK_ALIGNMENT, GL_UNPACK_SKIP_ROWS, 8, 1);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 1, SIDE, GL_RGB, GL_UNSIGNED_BYTE, pixels);
    glBitmap(24, SIDE, 0, 0, 0, 0, pixels);
    store_rows(GL_UNPACK_ALIGNMENT, GL_UNPACK_SKIP_ROWS, 4, 0);
}

static void upload_blocks(void)
{
    GLubyte blocks[32];
    PLANT(blocks, SECRET_BETWEEN_ROWS);
    secret_fill_pieces(blocks + 8, 2, 8, 16);
    store_rows(GL_UNPACK_COMPRESSED_BLOCK_WIDTH, GL_UNPACK_COMPRESSED_BLOCK_SIZE, 4, 8);
    store_rows(GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_PIXELS, 8, 4);
    glCompressedTexImage2D(GL_TEXTURE_2D, 1, GL_COMPRESSED_RED_RGTC1, 4, 8, 0, 16, blocks);
    store_rows(GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_PIXELS, 0, 0);
    store_rows(GL_UNPACK_COMPRESSED_BLOCK_WIDTH, GL_UNPACK_COMPRESSED_BLOCK_SIZE, 0, 0);
}

static void read_back(void)
{
    GLubyte pixels[SIDE * ROW_BYTES];
    PLANT(pixels, SECRET_IN_OUTPUT);
    store_rows(GL_PACK_ROW_LENGTH, GL_PACK_SKIP_PIXELS, ROW_LENGTH, 2);
    glReadPixels(0, 0, SIDE, SIDE, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    store_rows(GL_PACK_ROW_LENGTH, GL_PACK_SKIP_PIXELS, 0, 0);

    GLint numbers[32];
    PLANT(numbers, SECRET_IN_OUTPUT);
    glGetIntegerv(GL_VIEWPORT, numbers);
    glGetAttachedShaders(program, COUNT(numbers), NULL, (GLuint *)numbers);
    glGetProgramInfoLog(program, sizeof numbers, NULL, (char *)numbers);
}

static void give_texts(void)
{
    char text[MARGIN];
    PLANT(text, SECRET_AFTER_TEXT);
    memcpy(text, "void main() {}", sizeof "void main() {}");
    GLuint shader = glCreateShader(GL_VERTEX_SHADER);
    glShaderSource(shader, 1, (const char *[]){text}, NULL);
    glObjectLabel(GL_PROGRAM, program, -1, text);
    text[strlen(text)] = (char)SECRET_AFTER_TEXT;
    glShaderSource(shader, 1, (const char *[]){text}, (GLint[]){14});
    glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0, 4, text);
    glPopDebugGroup();
    glDeleteShader(shader);
}

static void fill_buffers(void)
{
    GLubyte bytes[3 * MARGIN];
    PLANT(bytes, SECRET_BESIDE);
    secret_fill_pieces(bytes + MARGIN, 1, MARGIN, 0);
    GLuint buffer = object_buffer(GL_COPY_READ_BUFFER, 4096, NULL);
    secret_fill_pieces(glMapBuffer(GL_COPY_READ_BUFFER, GL_WRITE_ONLY), 1, MARGIN, 0);
    glUnmapBuffer(GL_COPY_READ_BUFFER);
    glBufferSubData(GL_COPY_READ_BUFFER, MARGIN, MARGIN, bytes + MARGIN);
    glDeleteBuffers(1, &buffer);
}

static void give_control_points(void)
{
    GLfloat points[2][16];
    PLANT(points, SECRET_BETWEEN_ELEMENTS);
    secret_fill_pieces(points[0], 2, 12, 24);
    secret_fill_pieces(points[1], 2, 12, 24);
    glMap1f(GL_MAP1_VERTEX_3, 0, 1, 6, 2, *points);
    glMap2f(GL_MAP2_VERTEX_3, 0, 1, 6, 2, 0, 1, 16, 2, *points);
}

static void draw_from_memory(void)
{
    struct {
        struct vertex vertex;
        GLubyte own[8];
    } all[5];
    PLANT(all, SECRET_BETWEEN_ELEMENTS);
    all[1].vertex = (struct vertex){{-1, -1}, {255, 0, 0, 255}};
    all[2].vertex = (struct vertex){{2, -1}, {0, 255, 0, 255}};
    all[3].vertex = (struct vertex){{-1, 2}, {0, 0, 255, 255}};
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, sizeof *all, all->vertex.position);
    glVertexAttribPointer(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof *all, all->vertex.color);
    glDrawArrays(GL_TRIANGLES, 1, 3);
    glDrawElements(GL_TRIANGLES, 3, GL_UNSIGNED_BYTE, (GLubyte[]){3, 2, 1});
}

static void set_up_secrets(void)
{
    secret_litter();
    program = shader_colored_program();
    glEnableVertexAttribArray(0);
    glEnableVertexAttribArray(1);
    object_texture(GL_TEXTURE_3D);
    object_texture(GL_TEXTURE_2D);
    object_buffer(GL_COPY_WRITE_BUFFER, 4096, NULL);

    glNewList(list = glGenLists(1), GL_COMPILE);
    upload_pixels();
    give_control_points();
    draw_from_memory();
    glEndList();
}

static void draw_secrets(int frame)
{
    void (*const steps[])(void) = {upload_pixels,       upload_blocks,    give_texts, fill_buffers,
                                   give_control_points, draw_from_memory, read_back};
    draw_background(frame);
    glCallList(list);
    for (int i = 0; i < COUNT(steps); i++) {
        secret_litter();
        steps[i]();
    }
    REQUIRE(!glGetError());
    secret_litter();
}

const struct scene secrets_scenes[] = {
    {"secrets", API_COMPATIBILITY, set_up_secrets, .draw = draw_secrets, .special = true},
    {0},
};
