// Living beside the program's own queries, errors, bindings, display lists and contexts.
#include <pthread.h>
#include <string.h>

#include "gl_scene.h"

#define USUAL CHOOSE(COUNTER_GPUTime, COUNTER_VerticesIn, COUNTER_SamplesPassed)

enum {
    GPU_DISJOINT = 0x8FBB
};

// A GPU as seen through `get_function`: it has a name that is not a software driver's, and a clock
// of 32 bits that gains a quarter of a millisecond at each timestamp.
static struct {
    uint32_t clock, stamps[64];
    EGLContext context;
    GLubyte version[64];
    bool is_disjoint, is_lost;
    unsigned finishes, questions;
} posed;

static const GLubyte *posed_string(GLenum name)
{
    posed.questions++;
    const GLubyte *text = glGetString(name);
    // Its version ends before Mesa's name, which leaves the library to tell contexts apart itself.
    if (name == GL_VERSION && text && eglGetCurrentContext() == posed.context) {
        memcpy(posed.version, text, strstr((const char *)text, "Mesa") - (const char *)text);
        return posed.version;
    }
    return name == GL_RENDERER ? (const GLubyte *)"Posed" : text;
}

static void posed_integer(GLenum name, GLint *value)
{
    posed.questions++;
    if (!posed.is_lost)
        glGetIntegerv(name, value);
    if (name == GPU_DISJOINT) {
        *value = posed.is_disjoint;
        posed.is_disjoint = false;
    }
}

static void posed_query(GLenum target, GLenum name, GLint *value)
{
    posed.questions++;
    glGetQueryiv(target, name, value);
    if (target == GL_TIMESTAMP)
        *value = 32;
}

static void posed_stamp(GLuint name, GLenum target)
{
    glQueryCounter(name, target);
    posed.stamps[name % ARRAY_COUNT(posed.stamps)] = posed.clock += 250000;
}

static void posed_result(GLuint name, GLenum what, GLuint64 *value)
{
    glGetQueryObjectui64v(name, what, value);
    *value = posed.stamps[name % ARRAY_COUNT(posed.stamps)] ?: *value;
}

static void posed_finish(void)
{
    posed.finishes++;
}

static void *posed_function(const char *name)
{
    const struct {
        const char *name;
        void *function;
    } functions[] = {
        {"glGetString", posed_string}, {"glGetIntegerv", posed_integer},
        {"glGetQueryiv", posed_query}, {"glQueryCounter", posed_stamp},
        {"glFinish", posed_finish},    {"glGetQueryObjectui64v", posed_result},
    };
    ARRAY_EACH(function, functions) {
        size_t length = strlen(function->name);
        if (!strncmp(name, function->name, length) && strstr("EXT", name + length))
            return function->function;
    }
    return eglGetProcAddress(name);
}

static void pose_as_hardware(bool unguarded)
{
    memset(&posed, 0, sizeof(posed));
    posed.context = eglGetCurrentContext();
    expect_ok(drawscope_context_destroy(scene.context));
    expect_ok(drawscope_context_create_gl(
        &(struct drawscope_gl_setup){.get_function = posed_function, .unguarded = unguarded},
        &scene.context));
}

static drawscope_session measure_nothing(struct drawscope_session_setup setup)
{
    drawscope_session session = scene_begin(setup);
    expect_ok(drawscope_sample_begin(session, 1, NULL));
    expect_ok(drawscope_sample_end(session, NULL));
    scene_end(session);
    return session;
}

static void expect_next_session_to_work(void)
{
    drawscope_session session = scene_begin(USUAL);
    scene_sample(session, 1, 2, 4);
    scene_end(session);
    expect_reading(session, 1, COUNTER_SamplesPassed, 32);
}

static void forgive_error(GLenum error)
{
    assert_int_equal(glGetError(), error);
    assert_int_equal(gl_scene.errors, 1);
    gl_scene.errors = 0;
}

TEST(timestamps_nest_and_wrap_beside_the_programs_timer)
{
    pose_as_hardware(false);
    posed.clock = UINT32_MAX - 300000;
    GLuint timer;
    glGenQueries(1, &timer);
    glBeginQuery(GL_TIME_ELAPSED, timer);
    drawscope_session session = scene_begin(CHOOSE(COUNTER_GPUTime));
    expect_ok(drawscope_sample_begin(session, 1, NULL));
    glEndQuery(GL_TIME_ELAPSED);
    scene_sample(session, 2, 1, 4);
    glBeginQuery(GL_TIME_ELAPSED, timer);
    expect_ok(drawscope_sample_end(session, NULL));
    scene_end(session);
    expect_reading(session, 1, COUNTER_GPUTime, 0.75);
    expect_reading(session, 2, COUNTER_GPUTime, 0.25);
    glEndQuery(GL_TIME_ELAPSED);
    assert_int_equal(posed.finishes, 0);
}

TEST(unguarded_samples_ask_the_driver_nothing)
{
    pose_as_hardware(true);
    drawscope_session session = scene_begin(USUAL);
    posed.questions = 0;
    expect_ok(drawscope_sample_begin(session, 1, NULL));
    scene_draw(1, 4);
    scene_sample(session, 2, 2, 4);
    expect_ok(drawscope_sample_end(session, NULL));
    assert_int_equal(posed.questions, 0);
    scene_end(session);
    expect_reading(session, 1, COUNTER_SamplesPassed, 3 * 16);
}

TEST(a_lost_context_fails_its_sessions)
{
    pose_as_hardware(false);
    drawscope_session times = measure_nothing(CHOOSE(COUNTER_GPUTime));
    drawscope_session counts = measure_nothing(CHOOSE(COUNTER_SamplesPassed));
    posed.is_lost = true;
    expect_failure(drawscope_session_wait(times, 60000), DRAWSCOPE_DRIVER_FAILED, "lost");
    expect_failure(drawscope_session_wait(counts, 60000), DRAWSCOPE_DRIVER_FAILED, "lost");
    posed.is_lost = false;
}

TEST(a_disjoint_clock_voids_times_and_the_program_hears_of_it)
{
    EGLContext es = scene_make_context(EGL_OPENGL_ES_API, 30, 0);
    pose_as_hardware(false);
    bool disjoint;
    posed.is_disjoint = true;
    expect_reading(measure_nothing(CHOOSE(COUNTER_GPUTime)), 1, COUNTER_GPUTime, 0.25);
    expect_ok(drawscope_gl_disjoint(scene.context, &disjoint));
    assert_true(disjoint);
    expect_ok(drawscope_gl_disjoint(scene.context, &disjoint));
    assert_false(disjoint);

    drawscope_session session = measure_nothing(CHOOSE(COUNTER_GPUTime));
    posed.is_disjoint = true;
    expect_ok(drawscope_gl_disjoint(scene.context, &disjoint));
    expect_failure(drawscope_session_wait(session, 60000), DRAWSCOPE_DRIVER_FAILED, "DISJOINT");
    expect_reading(measure_nothing(CHOOSE(COUNTER_GPUTime)), 1, COUNTER_GPUTime, 0.25);

    drawscope_session frame;
    expect_ok(drawscope_live_start(scene.context, &CHOOSE(COUNTER_GPUTime)));
    expect_ok(drawscope_live_frame_begin(scene.context, NULL, &frame));
    expect_ok(drawscope_sample_begin(frame, 1, NULL));
    expect_ok(drawscope_sample_end(frame, NULL));
    expect_ok(drawscope_live_frame_end(scene.context, NULL));
    posed.is_disjoint = true;
    glFinish();
    struct drawscope_live_value value;
    assert_int_equal(drawscope_live_read(scene.context, 1, COUNTER_GPUTime, &value),
                     DRAWSCOPE_NOT_READY);
    // The log has heard of the frame, though no call has failed.
    expect_failure(DRAWSCOPE_DRIVER_FAILED, DRAWSCOPE_DRIVER_FAILED, "DISJOINT");
    eglDestroyContext(gl_scene.display, es);
}

TEST(a_query_that_is_active_is_named_and_left_alone)
{
    const struct {
        GLenum target;
        const char *name;
        GLuint result;
    } kinds[] = {
        {GL_SAMPLES_PASSED, "GL_SAMPLES_PASSED", 16},
        {GL_ANY_SAMPLES_PASSED, "GL_ANY_SAMPLES_PASSED", 1},
        {GL_ANY_SAMPLES_PASSED_CONSERVATIVE, "GL_ANY_SAMPLES_PASSED_CONSERVATIVE", 1},
        {GL_VERTICES_SUBMITTED, "GL_VERTICES_SUBMITTED", 6},
    };
    ARRAY_EACH(kind, kinds) {
        GLuint query, result;
        glGenQueries(1, &query);
        drawscope_session session = scene_begin(USUAL);
        glBeginQuery(kind->target, query);
        expect_failure(drawscope_sample_begin(session, 1, NULL), DRAWSCOPE_QUERY_CONFLICT,
                       kind->name);
        scene_draw(1, 4);
        glEndQuery(kind->target);
        scene_sample(session, 1, 3, 4);
        scene_end(session);
        expect_reading(session, 1, COUNTER_SamplesPassed, 48);
        glGetQueryObjectuiv(query, GL_QUERY_RESULT, &result);
        assert_int_equal(result, kind->result);
    }
}

TEST(a_query_inside_a_sample_gives_no_wrong_value)
{
    GLuint query;
    glGenQueries(1, &query);
    for (int nests = 0; nests < 2; nests++) {
        drawscope_session session = scene_begin(USUAL);
        expect_ok(drawscope_sample_begin(session, 1, NULL));
        glBeginQuery(GL_SAMPLES_PASSED, query);
        glEndQuery(GL_SAMPLES_PASSED);
        forgive_error(GL_INVALID_OPERATION);
        // This one is the program's own, and must outlive the sample.
        glBeginQuery(GL_SAMPLES_PASSED, query);
        if (nests) {
            expect_failure(drawscope_sample_begin(session, 2, NULL), DRAWSCOPE_QUERY_CONFLICT,
                           "ended our GL_SAMPLES_PASSED");
            expect_ok(drawscope_sample_end(session, NULL));
        } else {
            expect_failure(drawscope_sample_end(session, NULL), DRAWSCOPE_QUERY_CONFLICT,
                           "ended our GL_SAMPLES_PASSED");
        }
        glEndQuery(GL_SAMPLES_PASSED);
        expect_ok(drawscope_pass_end(session, NULL));
        expect_failure(drawscope_session_end(session), DRAWSCOPE_QUERY_CONFLICT, "SAMPLES_PASSED");
        expect_failure(drawscope_sample_read(session, 1, COUNTER_SamplesPassed, &(double){0}),
                       DRAWSCOPE_QUERY_CONFLICT, "SAMPLES_PASSED");
        expect_next_session_to_work();
    }
}

TEST(the_programs_error_and_query_buffer_survive)
{
    GLuint buffer;
    uint64_t contents = 77;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_QUERY_BUFFER, buffer);
    glBufferData(GL_QUERY_BUFFER, sizeof(contents), &contents, GL_DYNAMIC_READ);
    glLineWidth(-1);
    expect_ok(drawscope_context_destroy(scene.context));
    expect_ok(drawscope_context_create_gl(NULL, &scene.context));
    expect_next_session_to_work();
    forgive_error(GL_INVALID_VALUE);
    contents = 0;
    glGetBufferSubData(GL_QUERY_BUFFER, 0, sizeof(contents), &contents);
    assert_int_equal(contents, 77);
}

TEST(nothing_of_ours_gets_into_a_display_list)
{
    const enum drawscope_status status = DRAWSCOPE_OUT_OF_ORDER;
    drawscope_session session = scene_begin(USUAL);
    expect_ok(drawscope_sample_begin(session, 1, NULL));
    glNewList(1, GL_COMPILE);
    expect_failure(drawscope_sample_begin(session, 2, NULL), status, "display list");
    expect_failure(drawscope_sample_end(session, NULL), status, "display list");
    expect_failure(drawscope_context_destroy(scene.context), status, "display list");
    expect_failure(drawscope_session_end(session), status, "was open");
    glEndList();
    expect_next_session_to_work();
    glCallList(1);
}

static void *poll_session(void *session)
{
    return (void *)(uintptr_t)drawscope_session_poll(*(drawscope_session *)session);
}

static enum drawscope_status poll_elsewhere(drawscope_session session)
{
    pthread_t thread;
    void *status = NULL;
    assert_false(pthread_create(&thread, NULL, poll_session, &session) ||
                 pthread_join(thread, &status));
    return (uintptr_t)status;
}

static void expect_others_to_be_noticed(void)
{
    const enum drawscope_status status = DRAWSCOPE_NOT_CURRENT;
    drawscope_session session = scene_begin(USUAL);
    expect_ok(drawscope_sample_begin(session, 1, NULL));
    EGLContext other = scene_make_context(EGL_OPENGL_API, 21, 0);
    expect_failure(drawscope_sample_end(session, NULL), status, "not current");
    assert_int_equal(glGetError(), GL_NO_ERROR);
    scene_make_current(EGL_NO_CONTEXT);
    eglDestroyContext(gl_scene.display, other);
    expect_failure(drawscope_sample_begin(session, 2, NULL), status, "not current");
    expect_failure(drawscope_context_create_gl(NULL, &(drawscope_context){0}), status, "current");
    scene_make_current(gl_scene.gl);
    scene_draw(1, 4);
    expect_ok(drawscope_sample_end(session, NULL));
    scene_end(session);
    assert_int_equal(poll_elsewhere(session), status);
    expect_reading(session, 1, COUNTER_SamplesPassed, 16);
    assert_int_equal(poll_elsewhere(session), DRAWSCOPE_OK);
}

TEST(another_context_or_thread_is_noticed)
{
    expect_others_to_be_noticed();
    pose_as_hardware(false);
    expect_others_to_be_noticed();
}

TEST(destroying_it_under_another_context_deletes_nothing_there)
{
    expect_next_session_to_work();
    EGLContext other = scene_make_context(EGL_OPENGL_API, 21, 0);
    GLuint query;
    glGenQueries(1, &query);
    glQueryCounter(query, GL_TIMESTAMP);
    expect_ok(drawscope_context_destroy(scene.context));
    assert_true(glIsQuery(query));
    expect_ok(drawscope_context_create_gl(NULL, &scene.context));
    eglDestroyContext(gl_scene.display, other);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(timestamps_nest_and_wrap_beside_the_programs_timer),
        SCENE_TEST(unguarded_samples_ask_the_driver_nothing),
        SCENE_TEST(a_lost_context_fails_its_sessions),
        SCENE_TEST(a_disjoint_clock_voids_times_and_the_program_hears_of_it),
        SCENE_TEST(a_query_that_is_active_is_named_and_left_alone),
        SCENE_TEST(a_query_inside_a_sample_gives_no_wrong_value),
        SCENE_TEST(the_programs_error_and_query_buffer_survive),
        SCENE_TEST(nothing_of_ours_gets_into_a_display_list),
        SCENE_TEST(another_context_or_thread_is_noticed),
        SCENE_TEST(destroying_it_under_another_context_deletes_nothing_there),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
