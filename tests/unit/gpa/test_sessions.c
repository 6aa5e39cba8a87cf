// Measuring and reading, on a driver whose counters all fit in one pass.
#include "stage.h"

TEST(counts_are_what_arithmetic_gives)
{
    OK(GPA_EnableAllCounters());
    gpa_uint32 session = stage_session(3, 2), count;
    OK(GPA_GetSampleCount(session, &count));
    assert_int_equal(count, 3);
    for (gpa_uint32 sample = 1; sample <= 3; sample++) {
        assert_int_equal(stage_read(session, sample, "VerticesIn"), 6 * sample);
        assert_int_equal(stage_read(session, sample, "PrimitivesIn"), 2 * sample);
        assert_int_equal(stage_read(session, sample, "SamplesPassed"), 2 * sample * STAGE_PIXELS);
        assert_int_equal(stage_read(session, sample, "SamplesPerPrimitive"), STAGE_PIXELS);
    }
}

TEST(compute_threads_are_counted)
{
    OK(GPA_EnableCounterStr("CSThreads"));
    gpa_uint32 session;
    OK(GPA_BeginSession(&session));
    OK(GPA_BeginPass());
    OK(GPA_BeginSample(GPA_UINT32_MAX));
    stage_dispatch(2, 3);
    OK(GPA_EndSample());
    OK(GPA_EndPass());
    OK(GPA_EndSession());
    assert_int_equal(stage_read(session, GPA_UINT32_MAX, "CSThreads"), 8 * 2 * 2 * 3);
}

TEST(the_first_four_sessions_become_ready_by_polling_alone)
{
    OK(GPA_EnableCounterStr("SamplesPassed"));
    for (gpa_uint32 number = 1; number <= 4; number++)
        assert_int_equal(stage_session(1, number), number);
    for (gpa_uint32 session = 1; session <= 4; session++) {
        bool ready = false;
        while (!ready)
            OK(GPA_IsSessionReady(&ready, session));
        OK(GPA_IsSampleReady(&ready, session, 1));
        assert_true(ready);
        assert_int_equal(stage_read(session, 1, "SamplesPassed"), session * STAGE_PIXELS);
    }
}

TEST(unread_sessions_are_recycled)
{
    OK(GPA_EnableCounterStr("VerticesIn"));
    for (int number = 1; number <= 200; number++)
        stage_session(1, number);
    for (gpa_uint32 session = 200 - 63; session <= 200; session++)
        assert_int_equal(stage_read(session, 1, "VerticesIn"), 3 * session);

    gpa_uint32 count, index = stage_index("VerticesIn");
    gpa_float64 value;
    bool ready = true;
    FAILS(SESSION_NOT_FOUND, GPA_GetSampleFloat64(200 - 64, 1, index, &value));
    stage_expect_words("recycled");
    FAILS(SESSION_NOT_FOUND, GPA_IsSessionReady(&ready, 1));
    assert_false(ready);
    FAILS(SESSION_NOT_FOUND, GPA_IsSampleReady(&ready, 1, 1));
    FAILS(SESSION_NOT_FOUND, GPA_GetSampleCount(201, &count));
    stage_expect_words("never begun");
    FAILS(SESSION_NOT_FOUND, GPA_GetSampleCount(0, &count));
}

TEST(calls_out_of_order_do_not_harm_the_session)
{
    OK(GPA_EnableCounterStr("VerticesIn"));
    gpa_uint32 session, other;
    FAILS(SAMPLING_NOT_STARTED, GPA_EndSession());
    FAILS(SAMPLING_NOT_STARTED, GPA_BeginPass());
    FAILS(SAMPLING_NOT_STARTED, GPA_EndPass());
    FAILS(SAMPLING_NOT_STARTED, GPA_BeginSample(1));
    FAILS(SAMPLE_NOT_STARTED, GPA_EndSample());

    OK(GPA_BeginSession(&session));
    FAILS(SAMPLING_ALREADY_STARTED, GPA_BeginSession(&other));
    FAILS(SAMPLING_NOT_ENDED, GPA_CloseContext());
    FAILS(CANNOT_CHANGE_COUNTERS_WHEN_SAMPLING, GPA_EnableCounterStr("GPUTime"));
    FAILS(CANNOT_CHANGE_COUNTERS_WHEN_SAMPLING, GPA_DisableCounter(0));
    FAILS(CANNOT_CHANGE_COUNTERS_WHEN_SAMPLING, GPA_EnableAllCounters());
    FAILS(CANNOT_CHANGE_COUNTERS_WHEN_SAMPLING, GPA_DisableAllCounters());
    FAILS(PASS_NOT_STARTED, GPA_EndPass());
    FAILS(PASS_NOT_STARTED, GPA_BeginSample(1));

    OK(GPA_BeginPass());
    FAILS(PASS_ALREADY_STARTED, GPA_BeginPass());
    FAILS(SAMPLE_NOT_STARTED, GPA_EndSample());

    OK(GPA_BeginSample(1));
    FAILS(SAMPLE_ALREADY_STARTED, GPA_BeginSample(2));
    FAILS(SAMPLE_NOT_ENDED, GPA_EndPass());
    FAILS(PASS_NOT_ENDED, GPA_EndSession());
    stage_draw(4);
    OK(GPA_EndSample());
    FAILS(FAILED, GPA_BeginSample(1));
    stage_expect_words("already");
    OK(GPA_EndPass());
    OK(GPA_EndSession());
    assert_int_equal(stage_read(session, 1, "VerticesIn"), 12);
    stage_expect_health();
}

TEST(a_session_that_could_not_end_does_not_block_the_next)
{
    OK(GPA_EnableCounterStr("VerticesIn"));
    gpa_uint32 session;
    OK(GPA_BeginSession(&session));
    OK(GPA_BeginPass());
    OK(GPA_BeginSample(1));
    FAILS(PASS_NOT_ENDED, GPA_EndSession());
    stage_expect_health();
    gpa_float64 value;
    FAILS(SAMPLE_NOT_FOUND, GPA_GetSampleFloat64(session, 1, 0, &value));
    stage_expect_words("pass open");
}

TEST(a_session_with_no_pass_ends_and_is_ready)
{
    OK(GPA_EnableCounterStr("VerticesIn"));
    gpa_uint32 session;
    OK(GPA_BeginSession(&session));
    FAILS(NOT_ENOUGH_PASSES, GPA_EndSession());
    bool ready;
    OK(GPA_IsSessionReady(&ready, session));
    assert_true(ready);
    stage_expect_health();
}

TEST(surplus_passes_measure_nothing)
{
    OK(GPA_EnableCounterStr("VerticesIn"));
    gpa_uint32 session;
    OK(GPA_BeginSession(&session));
    for (int pass = 1; pass <= 12; pass++)
        stage_pass(2, pass);
    OK(GPA_EndSession());
    assert_int_equal(stage_log.messages, 11);
    assert_int_equal(stage_read(session, 2, "VerticesIn"), 6);
}

TEST(wrong_reads_are_refused)
{
    OK(GPA_EnableCounterStr("VerticesIn"));
    gpa_uint32 index = stage_index("VerticesIn"), other = stage_index("GPUTime"), session, number;
    gpa_uint64 wide;
    gpa_float32 narrow;
    gpa_float64 value;
    bool ready;
    OK(GPA_BeginSession(&session));
    stage_pass(1, 1);
    OK(GPA_IsSessionReady(&ready, session));
    assert_false(ready);
    FAILS(SAMPLING_NOT_ENDED, GPA_GetSampleFloat64(session, 1, index, &value));
    OK(GPA_EndSession());

    FAILS(SAMPLE_NOT_FOUND, GPA_GetSampleFloat64(session, 2, index, &value));
    FAILS(SAMPLE_NOT_FOUND_IN_ALL_PASSES, GPA_IsSampleReady(&ready, session, 2));
    FAILS(NOT_ENABLED, GPA_GetSampleFloat64(session, 1, other, &value));
    FAILS(INDEX_OUT_OF_RANGE, GPA_GetSampleFloat64(session, 1, GPA_UINT32_MAX, &value));
    FAILS(COUNTER_NOT_OF_SPECIFIED_TYPE, GPA_GetSampleFloat32(session, 1, index, &narrow));
    FAILS(COUNTER_NOT_OF_SPECIFIED_TYPE, GPA_GetSampleUInt32(session, 1, index, &number));
    FAILS(COUNTER_NOT_OF_SPECIFIED_TYPE, GPA_GetSampleUInt64(session, 1, index, &wide));
    assert_int_equal(stage_read(session, 1, "VerticesIn"), 3);
}

TEST(a_session_keeps_its_counters_when_the_choice_changes)
{
    OK(GPA_EnableCounterStr("SamplesPassed"));
    gpa_uint32 session = stage_session(1, 3);
    OK(GPA_DisableAllCounters());
    OK(GPA_EnableCounterStr("VerticesIn"));
    stage_expect_health();
    assert_int_equal(stage_read(session, 1, "SamplesPassed"), 3 * STAGE_PIXELS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGED(counts_are_what_arithmetic_gives),
        STAGED(compute_threads_are_counted),
        STAGED(the_first_four_sessions_become_ready_by_polling_alone),
        STAGED(unread_sessions_are_recycled),
        STAGED(calls_out_of_order_do_not_harm_the_session),
        STAGED(a_session_that_could_not_end_does_not_block_the_next),
        STAGED(a_session_with_no_pass_ends_and_is_ready),
        STAGED(surplus_passes_measure_nothing),
        STAGED(wrong_reads_are_refused),
        STAGED(a_session_keeps_its_counters_when_the_choice_changes),
    };
    return cmocka_run_group_tests(tests, stage_connect, NULL);
}
