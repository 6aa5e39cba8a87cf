/* Mapped buffers and indirect draws. */

#include "draw.h"
#include "object.h"
#include "shader.h"

#include <EGL/egl.h>

enum variant {
    COHERENT,
    FLUSHED
};
enum {
    TRIANGLE_BYTES = sizeof(struct vertex[3]),
    SLOTS = 4
};

static struct vertex *mapped;

static void *map_persistently(GLenum target, GLsizeiptr size, GLbitfield access)
{
    PFNGLBUFFERSTORAGEPROC buffer_storage = glBufferStorage;
    if (stage_is_gles())
        buffer_storage = (PFNGLBUFFERSTORAGEPROC)eglGetProcAddress("glBufferStorageEXT");
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    access |= GL_MAP_PERSISTENT_BIT;
    buffer_storage(target, size, NULL, access & ~GL_MAP_FLUSH_EXPLICIT_BIT);
    void *memory = glMapBufferRange(target, 0, size, access);
    REQUIRE(memory);
    return memory;
}

static void wait_for_gpu(void)
{
    GLsync fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    REQUIRE(glClientWaitSync(fence, GL_SYNC_FLUSH_COMMANDS_BIT, 20000000000) != GL_TIMEOUT_EXPIRED);
    glDeleteSync(fence);
}

static void write_slot(int slot, unsigned seed)
{
    draw_make_triangle(mapped + 3 * slot, seed);
    if (stage.scene->variant == FLUSHED)
        glFlushMappedBufferRange(GL_ARRAY_BUFFER, slot * TRIANGLE_BYTES, TRIANGLE_BYTES);
}

static void set_up_persistent(void)
{
    shader_colored_program();
    GLbitfield mode =
        stage.scene->variant == FLUSHED ? GL_MAP_FLUSH_EXPLICIT_BIT : GL_MAP_COHERENT_BIT;
    mapped = map_persistently(GL_ARRAY_BUFFER, SLOTS * TRIANGLE_BYTES, GL_MAP_WRITE_BIT | mode);
    draw_point_attributes(NULL);
    for (int slot = 0; slot < SLOTS; slot++)
        write_slot(slot, slot);
}

static void draw_persistent(int frame)
{
    draw_background(frame);
    for (int slot = 0; slot < SLOTS; slot++) {
        draw_select_tile(slot, 3);
        glDrawArrays(GL_TRIANGLES, 3 * slot, 3);
    }
    /* The same bytes hold something else at each draw, and at last what they held at first. */
    for (int tile = SLOTS; tile < 9; tile++) {
        wait_for_gpu();
        write_slot(0, tile == 8 ? 0 : frame * 10 + tile);
        draw_tile(tile, 3);
    }
    wait_for_gpu();
    /* No draw of this frame sees this one. */
    write_slot(1, frame + 100);
}

static GLuint *counters, adder, viewer;

static void set_up_gpu_writes(void)
{
    counters = map_persistently(GL_SHADER_STORAGE_BUFFER, 2 * sizeof *counters,
                                GL_MAP_READ_BIT | GL_MAP_WRITE_BIT | GL_MAP_COHERENT_BIT);
    GLint buffer;
    glGetIntegerv(GL_SHADER_STORAGE_BUFFER_BINDING, &buffer);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffer);
    counters[0] = counters[1] = 0;
    adder = shader_compute_program("layout(local_size_x = 1) in;\n"
                                   "layout(std430, binding = 0) buffer Data { uint sum, term; };\n"
                                   "void main() { sum += term; }\n");
    viewer = shader_cover_program("layout(std430, binding = 0) buffer Data { uint sum, term; };",
                                  "digest(uvec4(sum, term, uv * 4.0))");
}

/* The GPU and the program write to neighbouring words of one map. */
static void draw_gpu_writes(int frame)
{
    counters[1] = frame;
    glUseProgram(adder);
    glDispatchCompute(1, 1, 1);
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
    wait_for_gpu();
    REQUIRE(counters[0] == (GLuint)(frame * (frame + 1) / 2));
    counters[1] = counters[0] * 3;
    draw_background(frame);
    glUseProgram(viewer);
    draw_tile(0, 1);
    wait_for_gpu();
}

/* The middle of three triangles is mapped, and is written both before the swap and after it. */
static void map_and_start_writing(int frame)
{
    mapped = glMapBufferRange(GL_ARRAY_BUFFER, TRIANGLE_BYTES, TRIANGLE_BYTES, GL_MAP_WRITE_BIT);
    REQUIRE(mapped);
    draw_make_triangle(mapped, frame + 10);
}

static void set_up_mapped_across_swap(void)
{
    struct vertex vertices[9];
    for (int i = 0; i < 3; i++)
        draw_make_triangle(vertices + 3 * i, i);
    shader_colored_program();
    object_buffer(GL_ARRAY_BUFFER, sizeof vertices, vertices);
    draw_point_attributes(NULL);
    map_and_start_writing(0);
}

static void draw_mapped_across_swap(int frame)
{
    void *pointer;
    glGetBufferPointerv(GL_ARRAY_BUFFER, GL_BUFFER_MAP_POINTER, &pointer);
    REQUIRE(pointer == mapped);
    mapped[2] = (struct vertex){{frame % 8 / 8.0f, 1}, {255, 255, 255, 255}};
    REQUIRE(glUnmapBuffer(GL_ARRAY_BUFFER));

    draw_background(frame);
    for (int i = 0; i < 3; i++) {
        draw_select_tile(i, 2);
        glDrawArrays(GL_TRIANGLES, 3 * i, 3);
    }
    map_and_start_writing(frame);
}

static GLuint doomed[2];

/* Big enough that the C library gives the memory back to the kernel when the buffer goes. */
static void map_doomed_buffers(void)
{
    enum {
        SIZE = 1 << 20
    };
    doomed[0] = object_buffer(GL_COPY_READ_BUFFER, SIZE, NULL);
    draw_make_triangle(glMapBufferRange(GL_COPY_READ_BUFFER, 0, SIZE, GL_MAP_WRITE_BIT), 1);
    draw_make_triangle(
        map_persistently(GL_COPY_WRITE_BUFFER, SIZE, GL_MAP_WRITE_BIT | GL_MAP_COHERENT_BIT), 2);
    glGetIntegerv(GL_COPY_WRITE_BUFFER_BINDING, (GLint *)&doomed[1]);
}

static void set_up_deleted_while_mapped(void)
{
    shader_colored_program();
    object_triangle_buffer(3);
    draw_point_attributes(NULL);
    map_doomed_buffers();
}

static void draw_deleted_while_mapped(int frame)
{
    draw_background(frame);
    draw_tile(0, 2);
    glCopyBufferSubData(GL_COPY_WRITE_BUFFER, GL_ARRAY_BUFFER, 0, 0, sizeof(struct vertex));
    glDeleteBuffers(COUNT(doomed), doomed);
    REQUIRE(!glIsBuffer(doomed[0]) && !glIsBuffer(doomed[1]));
    draw_tile(3, 2);
    map_doomed_buffers();
}

static void set_up_indirect(void)
{
    static const GLuint commands[] = {
        3, 1, 3, 0,    /* arrays: count, instances, first, base instance */
        3, 1, 1, 6, 0, /* elements: count, instances, first index, base vertex, base instance */
        3, 1, 0, 0, 3, 1, 9, 0,
    };
    struct vertex vertices[12];
    for (int i = 0; i < 4; i++)
        draw_make_triangle(vertices + 3 * i, i);
    shader_colored_program();
    object_vertex_array();
    object_buffer(GL_ARRAY_BUFFER, sizeof vertices, vertices);
    draw_point_attributes(NULL);
    object_buffer(GL_ELEMENT_ARRAY_BUFFER, 8, (GLushort[]){0, 2, 1, 0});
    object_buffer(GL_DRAW_INDIRECT_BUFFER, sizeof commands, commands);
}

static void draw_indirect(int frame)
{
    draw_background(frame);
    draw_select_tile(0, 2);
    glDrawArraysIndirect(GL_TRIANGLES, NULL);
    draw_select_tile(1, 2);
    glDrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_SHORT, (void *)(4 * sizeof(GLuint)));
    if (!stage_is_gles()) {
        draw_select_tile(2, 2);
        glMultiDrawArraysIndirect(GL_TRIANGLES, (void *)(9 * sizeof(GLuint)), 2, 0);
    }
    /* After its use, so a second replay has to start from the old command again. */
    glBufferSubData(GL_DRAW_INDIRECT_BUFFER, 2 * sizeof(GLuint), sizeof(GLuint),
                    &(GLuint){frame % 4 * 3});
}

const struct scene buffers_scenes[] = {
    {"persistent_coherent", API_MODERN, set_up_persistent, .draw = draw_persistent},
    {"persistent_flushed", API_CORE, set_up_persistent, .draw = draw_persistent,
     .variant = FLUSHED},
    {"persistent_gpu_writes", API_MODERN, set_up_gpu_writes, .draw = draw_gpu_writes},
    {"mapped_across_swap", API_MODERN, set_up_mapped_across_swap, .draw = draw_mapped_across_swap},
    {"deleted_while_mapped", API_CORE, set_up_deleted_while_mapped,
     .draw = draw_deleted_while_mapped},
    {"indirect_draws", API_MODERN, set_up_indirect, .draw = draw_indirect},
    {0},
};
