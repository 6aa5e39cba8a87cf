#include "gl/query.h"

#include "base/memory.h"
#include "gl/buffer.h"

static const struct {
    GLenum target;
    enum feature feature;
    bool indexed;
} targets[] = {
    {GL_SAMPLES_PASSED, FEATURE_DESKTOP, false},
    {GL_ANY_SAMPLES_PASSED, FEATURE_QUERIES, false},
    {GL_ANY_SAMPLES_PASSED_CONSERVATIVE, FEATURE_QUERIES, false},
    {GL_TIME_ELAPSED, FEATURE_TIMESTAMPS, false},
    {GL_PRIMITIVES_GENERATED, FEATURE_FEEDBACK, true},
    {GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN, FEATURE_FEEDBACK, true},
    {GL_TRANSFORM_FEEDBACK_STREAM_OVERFLOW, FEATURE_PIPELINE_STATISTICS, true},
    {GL_TRANSFORM_FEEDBACK_OVERFLOW, FEATURE_PIPELINE_STATISTICS, false},
    {GL_VERTICES_SUBMITTED, FEATURE_PIPELINE_STATISTICS, false},
    {GL_PRIMITIVES_SUBMITTED, FEATURE_PIPELINE_STATISTICS, false},
    {GL_VERTEX_SHADER_INVOCATIONS, FEATURE_PIPELINE_STATISTICS, false},
    {GL_TESS_CONTROL_SHADER_PATCHES, FEATURE_PIPELINE_STATISTICS, false},
    {GL_TESS_EVALUATION_SHADER_INVOCATIONS, FEATURE_PIPELINE_STATISTICS, false},
    {GL_GEOMETRY_SHADER_INVOCATIONS, FEATURE_PIPELINE_STATISTICS, false},
    {GL_GEOMETRY_SHADER_PRIMITIVES_EMITTED, FEATURE_PIPELINE_STATISTICS, false},
    {GL_FRAGMENT_SHADER_INVOCATIONS, FEATURE_PIPELINE_STATISTICS, false},
    {GL_COMPUTE_SHADER_INVOCATIONS, FEATURE_PIPELINE_STATISTICS, false},
    {GL_CLIPPING_INPUT_PRIMITIVES, FEATURE_PIPELINE_STATISTICS, false},
    {GL_CLIPPING_OUTPUT_PRIMITIVES, FEATURE_PIPELINE_STATISTICS, false},
};

void query_each_active(const struct features *features,
                       void (*visit)(GLenum target, GLuint index, GLuint query))
{
    if (!features->has[FEATURE_QUERIES])
        return;
    GLint streams = features->has[FEATURE_STREAMS] ? gl_integer(GL_MAX_VERTEX_STREAMS) : 1;
    ARRAY_EACH(each, targets) {
        for (GLint index = 0; features->has[each->feature] && index < (each->indexed ? streams : 1);
             index++) {
            GLint query = 0;
            if (index)
                driver.glGetQueryIndexediv(each->target, (GLuint)index, GL_CURRENT_QUERY, &query);
            else
                driver.glGetQueryiv(each->target, GL_CURRENT_QUERY, &query);
            if (query)
                visit(each->target, (GLuint)index, (GLuint)query);
        }
    }
    gl_clear_errors();
}

uint64_t query_result(const struct features *features, GLuint query)
{
    GLuint buffer = features->has[FEATURE_QUERY_BUFFERS] ? buffer_bound_to(GL_QUERY_BUFFER) : 0;
    uint64_t wide = 0;
    GLuint narrow = 0;
    if (buffer)
        driver.glBindBuffer(GL_QUERY_BUFFER, 0);
    if (features->has[FEATURE_TIMESTAMPS])
        driver.glGetQueryObjectui64v(query, GL_QUERY_RESULT, &wide);
    else
        driver.glGetQueryObjectuiv(query, GL_QUERY_RESULT, &narrow);
    if (buffer)
        driver.glBindBuffer(GL_QUERY_BUFFER, buffer);
    return wide | narrow;
}
