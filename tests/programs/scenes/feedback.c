/* Transform feedback and queries whose results come from an earlier frame. */

#include "draw.h"
#include "object.h"
#include "shader.h"

enum {
    MOST_TRIANGLES = 8,
    VERTEX_BYTES = sizeof(GLfloat[8])
};

static GLuint recorder, viewer, recording_array, viewing_array, feedback;

static void set_up_programs_and_buffer(void)
{
    recorder = shader_program("layout(location = 0) uniform float turn;\n"
                              "out vec4 place, shade;\n"
                              "void main() {\n"
                              "    float angle = turn + float(gl_VertexID) * 2.3;\n"
                              "    place = vec4(cos(angle), sin(angle), 0.0, 1.0);\n"
                              "    shade = 0.5 + 0.5 * sin(angle * vec4(1, 2, 3, 4));\n"
                              "    gl_Position = place;\n"
                              "}\n",
                              shader_colored_fragment);
    glTransformFeedbackVaryings(recorder, 2, (const char *[]){"place", "shade"},
                                GL_INTERLEAVED_ATTRIBS);
    shader_link(recorder);
    viewer = shader_colored_program();

    static const char zeros[3 * MOST_TRIANGLES * VERTEX_BYTES];
    recording_array = object_vertex_array();
    viewing_array = object_vertex_array();
    GLuint buffer = object_buffer(GL_ARRAY_BUFFER, sizeof zeros, zeros);
    for (int i = 0; i < 2; i++) {
        glVertexAttribPointer(i, 4, GL_FLOAT, GL_FALSE, VERTEX_BYTES,
                              (void *)(i * sizeof(GLfloat[4])));
        glEnableVertexAttribArray(i);
    }
    glGenTransformFeedbacks(1, &feedback);
    glBindTransformFeedback(GL_TRANSFORM_FEEDBACK, feedback);
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, buffer);
}

static void record(int turn, int triangles)
{
    glBindVertexArray(recording_array);
    glUseProgram(recorder);
    glUniform1f(0, turn);
    glEnable(GL_RASTERIZER_DISCARD);
    glBeginTransformFeedback(GL_TRIANGLES);
    glDrawArrays(GL_TRIANGLES, 0, 3 * triangles);
    glEndTransformFeedback();
    glDisable(GL_RASTERIZER_DISCARD);
}

/* The buffer is full to its end, so a draw of too many vertices shows as well as one of too few. */
static void set_up_feedback(void)
{
    set_up_programs_and_buffer();
    record(9, MOST_TRIANGLES);
    record(0, 1);
}

enum variant {
    COUNTED_BY_PROGRAM,
    COUNTED_BY_GL
};

static void draw_feedback(int frame)
{
    draw_background(frame);
    glBindVertexArray(viewing_array);
    glUseProgram(viewer);
    if (stage.scene->variant == COUNTED_BY_GL)
        glDrawTransformFeedback(GL_TRIANGLES, feedback);
    else
        glDrawArrays(GL_TRIANGLES, 0, 3 * ((frame - 1) % 4 + 1));
    record(frame, frame % 4 + 1);
}

static GLuint queries[2];

/* One query passes and the other fails, and they change places in every frame. */
static void run_queries(int frame)
{
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    for (int i = 0; i < COUNT(queries); i++) {
        glBeginQuery(GL_SAMPLES_PASSED, queries[i]);
        if ((frame + i) % 2)
            draw_tile(0, 4);
        glEndQuery(GL_SAMPLES_PASSED);
    }
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

static void set_up_conditional(void)
{
    shader_cover_program("", "vec4(uv, 1.0, 1.0)");
    glGenQueries(COUNT(queries), queries);
    run_queries(0);
}

static void draw_conditional(int frame)
{
    draw_background(frame);
    for (int i = 0; i < 4; i++) {
        glBeginConditionalRender(queries[i % 2], i < 2 ? GL_QUERY_WAIT : GL_QUERY_WAIT_INVERTED);
        draw_tile(i, 2);
        glEndConditionalRender();
    }
    run_queries(frame);
}

static void set_up_open_query(void)
{
    shader_cover_program("", "vec4(uv, 1.0, 1.0)");
    glGenQueries(1, queries);
    glBeginQuery(GL_SAMPLES_PASSED, queries[0]);
}

/* The query is active at the swap, and would count any draw that a tool made there. */
static void draw_open_query(int frame)
{
    enum {
        TILE_PIXELS = (WINDOW_SIZE / 2 - 2) * (WINDOW_SIZE / 2 - 2)
    };
    draw_background(frame);
    draw_tile(0, 2);
    glEndQuery(GL_SAMPLES_PASSED);
    GLuint samples;
    glGetQueryObjectuiv(queries[0], GL_QUERY_RESULT, &samples);
    REQUIRE(samples == (frame == 1 ? 1 : 2) * TILE_PIXELS);
    glBeginQuery(GL_SAMPLES_PASSED, queries[0]);
    draw_tile(3, 2);
}

const struct scene feedback_scenes[] = {
    {"transform_feedback", API_MODERN, set_up_feedback, .draw = draw_feedback},
    {"draw_transform_feedback", API_CORE, set_up_feedback, .draw = draw_feedback,
     .variant = COUNTED_BY_GL},
    {"conditional_render", API_CORE, set_up_conditional, .draw = draw_conditional},
    {"query_active_at_swap", API_CORE, set_up_open_query, .draw = draw_open_query},
    {0},
};
