// Counts and times in GL. It runs on llvmpipe, softpipe and Zink.
#include "gl_scene.h"

// llvmpipe has a quick path for rectangles in a window's format, which counts nothing. It takes it
// if finishes part a draw from both the beginning and the end of its query.
TEST(timing_loses_no_count_in_a_window)
{
    const EGLint wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RED_SIZE, 8, EGL_ALPHA_SIZE, 8,
                             EGL_NONE};
    const EGLint size[] = {EGL_WIDTH, 32, EGL_HEIGHT, 32, EGL_NONE};
    EGLConfig config;
    assert_true(eglChooseConfig(gl_scene.display, wanted, &config, 1, &(EGLint){0}));
    EGLSurface surface = eglCreatePbufferSurface(gl_scene.display, config, size);
    assert_true(eglMakeCurrent(gl_scene.display, surface, surface, gl_scene.gl));
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glDrawBuffer(GL_BACK);
    glViewport(0, 0, 32, 32);
    glDisable(GL_SCISSOR_TEST);
    glUseProgram(0);
    drawscope_session session = scene_begin(CHOOSE(COUNTER_GPUTime, COUNTER_SamplesPassed));
    for (uint32_t id = 1; id <= 2; id++) {
        expect_ok(drawscope_sample_begin(session, id, NULL));
        glRectf(-1, -1, 1, 1);
    }
    for (uint32_t id = 2; id >= 1; id--)
        expect_ok(drawscope_sample_end(session, NULL));
    scene_end(session);
    expect_reading(session, 1, COUNTER_SamplesPassed, 2 * 32 * 32);
    expect_reading(session, 2, COUNTER_SamplesPassed, 32 * 32);
    eglDestroySurface(gl_scene.display, surface);
}

int main(void)
{
    const struct CMUnitTest tests[] = {SCENE_TEST(timing_loses_no_count_in_a_window)};
    return run_value_tests() + cmocka_run_group_tests(tests, NULL, NULL);
}
