// Counts and times, in each API that has no command buffers.
#include "scene.h"

#define COUNTS                                                                \
    CHOOSE(COUNTER_GPUTime, COUNTER_VertexReuse, COUNTER_PrimitivesSubmitted, \
           COUNTER_PrimitivesRejected, COUNTER_PSInvocations, COUNTER_SamplesPerPrimitive)

TEST(counts_equal_arithmetic)
{
    assert_int_equal(passes_of(scene.context, COUNTS), 1);
    drawscope_session session = scene_begin(COUNTS);
    scene_sample(session, 1, 3, 16);
    scene_test_depth();
    scene_sample(session, 2, 3, 16);
    scene_sample(session, 3, 0, 16);
    scene_end(session);
    expect_reading(session, 1, COUNTER_VerticesIn, 18);
    expect_reading(session, 1, COUNTER_VSVerticesIn, 18);
    expect_reading(session, 1, COUNTER_VertexReuse, 1);
    expect_reading(session, 1, COUNTER_PrimitivesSubmitted, 6);
    expect_reading(session, 1, COUNTER_PrimitivesIn, 6);
    expect_reading(session, 1, COUNTER_PrimitivesOut, 6);
    expect_reading(session, 1, COUNTER_SamplesPassed, 3 * 16 * 16);
    expect_reading(session, 1, COUNTER_SamplesPerPrimitive, 16 * 8);
    // The blocks on each quad's diagonal may be counted for both its triangles.
    assert_in_range(value_of(session, 1, COUNTER_PSInvocations), 3 * 16 * 16, 3 * 16 * 20);
    expect_reading(session, 2, COUNTER_SamplesPassed, 16 * 16);
    expect_reading(session, 3, COUNTER_SamplesPerPrimitive, 0);
}

TEST(repeated_indices_are_reuse)
{
    drawscope_session session = scene_begin(CHOOSE(COUNTER_VertexReuse));
    expect_ok(drawscope_sample_begin(session, 1, NULL));
    scene_draw_indexed((const uint16_t[]){0, 1, 2, 2, 1, 5});
    expect_ok(drawscope_sample_end(session, NULL));
    scene_end(session);
    expect_reading(session, 1, COUNTER_VerticesIn, 6);
    expect_reading(session, 1, COUNTER_VertexReuse, 6.0 / 4);
}

// This pins what the catalogue says of Mesa's software drivers.
TEST(what_the_clipper_rejects)
{
    enum {
        SEEN,
        OUTSIDE,
        BACKWARD,
        CUT,
        COUNT
    };
    static const float places[COUNT][6] = {
        [SEEN] = {0, 0, 1, 0, 0, 1},
        [OUTSIDE] = {2, 0, 3, 0, 2, 1},
        [BACKWARD] = {0, 0, 0, 1, 1, 0},
        [CUT] = {0, 0, 900, 0, 0, 0.5F},
    };
    drawscope_session session = scene_begin(CHOOSE(COUNTER_PrimitivesRejected));
    for (int i = 0; i < COUNT; i++) {
        expect_ok(drawscope_sample_begin(session, i, NULL));
        scene_draw_triangle(places[i]);
        expect_ok(drawscope_sample_end(session, NULL));
    }
    scene_end(session);
    expect_reading(session, SEEN, COUNTER_PrimitivesRejected, 0);
    expect_reading(session, OUTSIDE, COUNTER_PrimitivesRejected, 1);
    expect_reading(session, BACKWARD, COUNTER_PrimitivesRejected, scene_runs_on("softpipe"));
    expect_reading(session, CUT, COUNTER_PrimitivesOut, 2);
    expect_reading(session, CUT, COUNTER_PrimitivesRejected, 0);
}

TEST(a_geometry_shader_is_counted)
{
    drawscope_session session =
        scene_begin(CHOOSE(COUNTER_GSPrimsIn, COUNTER_GSPrimsOut, COUNTER_PrimitivesIn));
    expect_ok(drawscope_sample_begin(session, 1, NULL));
    scene_draw_points(5);
    expect_ok(drawscope_sample_end(session, NULL));
    scene_end(session);
    expect_reading(session, 1, COUNTER_GSPrimsIn, 5);
    expect_reading(session, 1, COUNTER_GSPrimsOut, 10);
    expect_reading(session, 1, COUNTER_PrimitivesIn, 10);
}

TEST(tessellation_is_counted)
{
    if (scene_runs_on("softpipe")) {
        expect_text(description_of(scene.context, COUNTER_HSPatches).reason, "lacks the shader");
        return;
    }
    drawscope_session session =
        scene_begin(CHOOSE(COUNTER_HSPatches, COUNTER_DSVerticesIn, COUNTER_PrimitivesIn));
    expect_ok(drawscope_sample_begin(session, 1, NULL));
    scene_draw_patches(7);
    expect_ok(drawscope_sample_end(session, NULL));
    scene_end(session);
    expect_reading(session, 1, COUNTER_HSPatches, 7);
    expect_reading(session, 1, COUNTER_DSVerticesIn, 7 * 4);
    expect_reading(session, 1, COUNTER_PrimitivesIn, 7 * 2);
}

TEST(compute_threads_are_counted)
{
    if (scene_runs_on("softpipe")) {
        expect_text(description_of(scene.context, COUNTER_CSThreads).reason, "counts workgroups");
        return;
    }
    drawscope_session session = scene_begin(CHOOSE(COUNTER_CSThreads));
    expect_ok(drawscope_sample_begin(session, 1, NULL));
    scene_dispatch(3, 5);
    expect_ok(drawscope_sample_end(session, NULL));
    scene_end(session);
    expect_reading(session, 1, COUNTER_CSThreads, 8 * 2 * 3 * 5);
}

TEST(nested_counts_add_up)
{
    drawscope_session session = scene_begin(COUNTS);
    expect_ok(drawscope_sample_begin(session, 1, NULL));
    scene_draw(1, 8);
    scene_sample(session, 2, 2, 8);
    scene_draw(4, 8);
    scene_sample(session, 3, 8, 8);
    expect_ok(drawscope_sample_end(session, NULL));
    scene_end(session);
    expect_reading(session, 1, COUNTER_VerticesIn, 15 * 6);
    expect_reading(session, 1, COUNTER_SamplesPassed, 15 * 64);
    expect_reading(session, 2, COUNTER_SamplesPassed, 2 * 64);
    expect_reading(session, 3, COUNTER_SamplesPassed, 8 * 64);
    assert_true(value_of(session, 1, COUNTER_GPUTime) >= value_of(session, 3, COUNTER_GPUTime));
}

TEST(time_is_a_true_time_of_the_right_draw)
{
    expect_text(description_of(scene.context, COUNTER_GPUTime).description, "finish");
    scene_set_load(scene_runs_on("softpipe") ? 10 : 300);
    scene_draw(1, 1);
    scene_finish();
    double heavy = 0, light = 1e9;
    for (int attempt = 0; attempt < 8 && light > heavy / 4; attempt++) {
        drawscope_session session = scene_begin(CHOOSE(COUNTER_GPUTime));
        struct clocks start = clocks_since((struct clocks){0});
        scene_sample(session, 1, 1, SIDE);
        scene_finish();
        struct clocks spent = clocks_since(start);
        scene_draw(1, SIDE);
        scene_sample(session, 2, 1, 1);
        scene_end(session);
        heavy = value_of(session, 1, COUNTER_GPUTime);
        light = value_of(session, 2, COUNTER_GPUTime);
        expect_true_time(heavy, spent);
    }
    assert_true(light <= heavy / 4);
}

TEST(the_first_sessions_come_to_a_loop_that_only_polls)
{
    drawscope_session sessions[4];
    for (int i = 0; i < 4; i++) {
        sessions[i] = scene_begin(CHOOSE(COUNTER_SamplesPassed));
        scene_sample(sessions[i], 0, i + 1, 4);
        scene_end(sessions[i]);
    }
    for (int i = 0; i < 4; i++) {
        double value;
        while (drawscope_sample_read(sessions[i], 0, COUNTER_SamplesPassed, &value) ==
               DRAWSCOPE_NOT_READY)
            continue;
        expect_reading(sessions[i], 0, COUNTER_SamplesPassed, (i + 1) * 16);
    }
}

TEST(queries_that_were_never_read_are_used_again)
{
    drawscope_session session;
    for (int i = 1; i <= 200; i++) {
        session = scene_begin(CHOOSE(COUNTER_SamplesPassed));
        scene_sample(session, 0, 1, 1 + i % 7);
        scene_end(session);
    }
    expect_reading(session, 0, COUNTER_SamplesPassed, 5 * 5);
    assert_in_range(scene_count_queries(), 1, 70);
}

TEST(live_values_are_those_of_their_frames)
{
    expect_ok(drawscope_live_start(scene.context, &CHOOSE(COUNTER_SamplesPassed)));
    struct drawscope_live_value value;
    for (int quads = 1; quads <= 20; quads++) {
        drawscope_session frame;
        expect_ok(drawscope_live_frame_begin(scene.context, NULL, &frame));
        scene_sample(frame, 7, quads, 4);
        expect_ok(drawscope_live_frame_end(scene.context, NULL));
        scene_flush();
        if (!drawscope_live_read(scene.context, 7, COUNTER_SamplesPassed, &value))
            assert_int_equal(value.value, (quads - value.age) * 16);
    }
    scene_finish();
    // Zink may say that a query is not ready for a moment after a finish.
    while (drawscope_live_read(scene.context, 7, COUNTER_SamplesPassed, &value) || value.age)
        scene_finish();
    assert_int_equal(value.value, 20 * 16);
}

int run_value_tests(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(counts_equal_arithmetic),
        SCENE_TEST(repeated_indices_are_reuse),
        SCENE_TEST(what_the_clipper_rejects),
        SCENE_TEST(a_geometry_shader_is_counted),
        SCENE_TEST(tessellation_is_counted),
        SCENE_TEST(compute_threads_are_counted),
        SCENE_TEST(nested_counts_add_up),
        SCENE_TEST(time_is_a_true_time_of_the_right_draw),
        SCENE_TEST(the_first_sessions_come_to_a_loop_that_only_polls),
        SCENE_TEST(queries_that_were_never_read_are_used_again),
        SCENE_TEST(live_values_are_those_of_their_frames),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
