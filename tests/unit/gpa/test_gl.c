// What is GL's own: current contexts, GLES, and the program's queries.
#include "gl_stage.h"

TEST(opening_needs_a_current_gl_context)
{
    FAILS(HARDWARE_NOT_SUPPORTED, GPA_OpenContext(&stage_log));
    stage_expect_words("current");
    FAILS(COUNTERS_NOT_OPEN, GPA_SelectContext(&stage_log));
}

TEST(the_device_is_the_renderer)
{
    const char *description;
    OK(GPA_GetDeviceDesc(&description));
    assert_string_equal(description, (const char *)glGetString(GL_RENDERER));
    gpa_uint32 id = 1;
    OK(GPA_GetDeviceID(&id));
    assert_int_equal(id, 0);
}

static void contexts_keep_their_own_counters_and_sessions(void **state)
{
    FAILS(COUNTERS_ALREADY_OPEN, GPA_OpenContext(*state));
    OK(GPA_EnableCounterStr("VerticesIn"));
    gpa_uint32 first;
    OK(GPA_BeginSession(&first));

    EGLContext other = stage_create_context();
    OK(GPA_OpenContext(other));
    OK(GPA_EnableCounterStr("SamplesPassed"));
    gpa_uint32 second = stage_session(1, 2);

    OK(GPA_SelectContext(*state));
    FAILS(FAILED, GPA_BeginPass());
    stage_expect_words("current");
    stage_make_current(*state);
    stage_pass(1, 7);
    OK(GPA_EndSession());
    assert_int_equal(stage_read(first, 1, "VerticesIn"), 21);

    stage_make_current(other);
    OK(GPA_SelectContext(other));
    assert_int_equal(stage_read(second, 1, "SamplesPassed"), 2 * STAGE_PIXELS);
    OK(GPA_CloseContext());
    stage_destroy_context(other);
    FAILS(COUNTERS_NOT_OPEN, GPA_SelectContext(other));
    stage_make_current(*state);
    stage_expect_health();
}

TEST(gles_has_time_and_says_why_it_has_no_counts)
{
    EGLContext context = stage_create_context_of(EGL_OPENGL_ES_API);
    OK(GPA_OpenContext(context));
    FAILS(NOT_FOUND, GPA_EnableCounterStr("VerticesIn"));
    stage_expect_words("GLES");
    OK(GPA_EnableAllCounters());
    assert_true(stage_read(stage_session(1, 100), 1, "GPUTime") > 0);
    OK(GPA_CloseContext());
    stage_destroy_context(context);
}

TEST(the_programs_timer_query_coexists)
{
    OK(GPA_EnableAllCounters());
    GLuint query;
    glGenQueries(1, &query);
    glBeginQuery(GL_TIME_ELAPSED, query);
    stage_expect_health();
    GLint active;
    glGetQueryiv(GL_TIME_ELAPSED, GL_CURRENT_QUERY, &active);
    assert_int_equal(active, query);
    glEndQuery(GL_TIME_ELAPSED);
}

TEST(the_programs_occlusion_query_is_named)
{
    OK(GPA_EnableAllCounters());
    GLuint query;
    glGenQueries(1, &query);
    gpa_uint32 session;
    OK(GPA_BeginSession(&session));
    OK(GPA_BeginPass());
    glBeginQuery(GL_ANY_SAMPLES_PASSED, query);
    FAILS(FAILED, GPA_BeginSample(1));
    stage_expect_words("GL_ANY_SAMPLES_PASSED");
    glEndQuery(GL_ANY_SAMPLES_PASSED);

    OK(GPA_BeginSample(1));
    glEndQuery(GL_SAMPLES_PASSED);
    FAILS(FAILED, GPA_EndSample());
    stage_expect_words("GL_SAMPLES_PASSED");
    OK(GPA_EndPass());
    OK(GPA_EndSession());
    gpa_float64 value;
    FAILS(SAMPLE_NOT_FOUND, GPA_GetSampleFloat64(session, 1, 0, &value));
    stage_expect_health();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(opening_needs_a_current_gl_context),
        STAGED(the_device_is_the_renderer),
        STAGED(contexts_keep_their_own_counters_and_sessions),
        cmocka_unit_test(gles_has_time_and_says_why_it_has_no_counts),
        STAGED(the_programs_timer_query_coexists),
        STAGED(the_programs_occlusion_query_is_named),
    };
    return cmocka_run_group_tests(tests, stage_connect, NULL);
}
