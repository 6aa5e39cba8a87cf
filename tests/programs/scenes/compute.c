/* State that shaders add to in every frame, so a replay that starts from the wrong value shows. */

#include "draw.h"
#include "object.h"
#include "pattern.h"
#include "shader.h"

enum {
    SIZE = 8,
    OFFSET = 256
};

#define RESOURCES                                                   \
    "layout(std430, binding = 3) buffer Sums { uint sums[64]; };\n" \
    "layout(binding = 1, offset = 4) uniform atomic_uint runs;\n"   \
    "layout(binding = 2, r32ui) uniform highp uimage2D totals;\n"

static GLuint adder, viewer;

static void set_up(void)
{
    adder = shader_compute_program(RESOURCES "layout(local_size_x = 8) in;\n"
                                             "void main() {\n"
                                             "    ivec2 place = ivec2(gl_GlobalInvocationID.xy);\n"
                                             "    int index = place.y * 8 + place.x;\n"
                                             "    sums[index] += uint(index + 1);\n"
                                             "    atomicCounterIncrement(runs);\n"
                                             "    imageAtomicAdd(totals, place, sums[index]);\n"
                                             "}\n");
    viewer = shader_cover_program(RESOURCES "#define place ivec2(uv * 8.0)\n",
                                  "digest(uvec4(sums[place.y * 8 + place.x], atomicCounter(runs),"
                                  "             imageLoad(totals, place).rr))");

    GLuint sums = object_buffer(GL_SHADER_STORAGE_BUFFER, 2 * OFFSET, pattern_bytes(1));
    glBindBufferRange(GL_SHADER_STORAGE_BUFFER, 3, sums, OFFSET, sizeof(GLuint[SIZE * SIZE]));
    glBindBufferBase(GL_ATOMIC_COUNTER_BUFFER, 1,
                     object_buffer(GL_ATOMIC_COUNTER_BUFFER, 8, (GLuint[]){7, 1000}));
    object_buffer(GL_DISPATCH_INDIRECT_BUFFER, 12, (GLuint[]){1, SIZE, 1});

    /* The image is one layer of the second level. */
    GLuint totals = object_texture(GL_TEXTURE_2D_ARRAY);
    glTexStorage3D(GL_TEXTURE_2D_ARRAY, 2, GL_R32UI, 2 * SIZE, 2 * SIZE, 2);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
    for (int level = 0; level < 2; level++)
        glTexSubImage3D(GL_TEXTURE_2D_ARRAY, level, 0, 0, 0, 2 * SIZE >> level, 2 * SIZE >> level,
                        2, GL_RED_INTEGER, GL_UNSIGNED_INT, pattern_bytes(2 + level));
    glBindImageTexture(2, totals, 1, GL_FALSE, 1, GL_READ_WRITE, GL_R32UI);
}

static void draw(int frame)
{
    glUseProgram(adder);
    glDispatchCompute(1, SIZE, 1);
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
    glDispatchComputeIndirect(0);
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
    draw_background(frame);
    glUseProgram(viewer);
    draw_tile(0, 1);

    const GLuint *counters = glMapBufferRange(GL_ATOMIC_COUNTER_BUFFER, 0, 8, GL_MAP_READ_BIT);
    REQUIRE(counters && counters[1] == 1000u + frame * 2 * SIZE * SIZE);
    glUnmapBuffer(GL_ATOMIC_COUNTER_BUFFER);
}

static void set_up_rewritten(void)
{
    shader_cover_program("layout(std430, binding = 0) buffer Paint { vec4 paint; };\n", "paint");
    glBindBufferBase(
        GL_SHADER_STORAGE_BUFFER, 0,
        object_buffer(GL_SHADER_STORAGE_BUFFER, sizeof(GLfloat[4]), pattern_floats(1, 0, 1)));
}

/* Each upload must wait for the draw before it. */
static void draw_rewritten(int frame)
{
    draw_background(frame);
    for (int tile = 0; tile < 4; tile++) {
        glBufferSubData(GL_SHADER_STORAGE_BUFFER, 0, sizeof(GLfloat[4]),
                        pattern_floats(frame + tile, 0, 1));
        draw_tile(tile, 2);
    }
}

const struct scene compute_scenes[] = {
    {"storage_rewritten_between_draws", API_MODERN, set_up_rewritten, .draw = draw_rewritten},
    {"accumulating_compute", API_MODERN, set_up, .draw = draw},
    {0},
};
