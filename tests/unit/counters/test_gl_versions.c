// Old and odd contexts. Mesa gives its newest version whatever is asked for, so this is run once
// for each that its environment variables can make it give instead.
#include "gl_scene.h"

// Returns how many counters the context has.
static uint32_t measure_everything(EGLenum api, int version)
{
    expect_listen();
    EGLContext gl = scene_make_context(api, version, 0);
    expect_ok(drawscope_context_create_gl(NULL, &scene.context));
    uint32_t counters[COUNTER_COUNT], count = 0;
    for (uint32_t id = 0; id < COUNTER_COUNT; id++) {
        if (id != COUNTER_GPUBusy && description_of(scene.context, id).available)
            counters[count++] = id;
    }
    assert_true(count && counters[0] == COUNTER_GPUTime);
    drawscope_session session =
        scene_begin((struct drawscope_session_setup){.counters = counters, .counter_count = count});
    expect_ok(drawscope_sample_begin(session, 1, NULL));
    expect_ok(drawscope_sample_end(session, NULL));
    scene_end(session);
    for (uint32_t i = 1; i < count; i++)
        expect_reading(session, 1, counters[i], 0);
    if (api == EGL_OPENGL_ES_API)
        expect_text(description_of(scene.context, COUNTER_SamplesPassed).reason, "whether any");
    expect_ok(drawscope_context_destroy(scene.context));
    assert_int_equal(glGetError(), GL_NO_ERROR);
    scene_make_current(EGL_NO_CONTEXT);
    eglDestroyContext(gl_scene.display, gl);
    return count;
}

TEST(gl_has_time_and_samples_and_raises_no_error)
{
    assert_true(measure_everything(EGL_OPENGL_API, 10) >= 2);
}

TEST(gles_has_time_alone_and_raises_no_error)
{
    assert_int_equal(measure_everything(EGL_OPENGL_ES_API, 11), 1);
    assert_int_equal(measure_everything(EGL_OPENGL_ES_API, 20), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gl_has_time_and_samples_and_raises_no_error),
        cmocka_unit_test(gles_has_time_alone_and_raises_no_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
