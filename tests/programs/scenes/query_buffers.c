/* Query results that go to a buffer, so that the result's pointer is an offset: the variant. */

#include "draw.h"
#include "object.h"
#include "pattern.h"
#include "shader.h"

#include <stdint.h>

static GLuint query;

static void set_up(void)
{
    shader_cover_program("layout(binding = 0) uniform Result { uint samples; };",
                         "vec4(float(samples) / 255.0, uv, 1.0)");
    glGenQueries(1, &query);
    GLuint buffer = object_buffer(GL_QUERY_BUFFER, 16384, NULL);
    glBufferSubData(GL_QUERY_BUFFER, stage.scene->variant, 16, pattern_bytes(1));
    glBindBufferRange(GL_UNIFORM_BUFFER, 0, buffer, stage.scene->variant, 16);
}

/* The second draw shows how many samples the first one had. */
static void draw(int frame)
{
    draw_background(frame);
    glBeginQuery(GL_SAMPLES_PASSED, query);
    glViewport(0, 0, 8 + frame % 32, 8);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glEndQuery(GL_SAMPLES_PASSED);
    glGetQueryObjectuiv(query, GL_QUERY_RESULT, (GLuint *)(uintptr_t)stage.scene->variant);
    draw_tile(3, 2);
}

const struct scene query_buffers_scenes[] = {
    {"query_buffer", API_CORE, set_up, .draw = draw, .variant = 0},
    {"query_buffer_offset", API_CORE, set_up, .draw = draw, .variant = 8192},
    {0},
};
