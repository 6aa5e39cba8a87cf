// Contexts, the list of counters, names and the log.
#include "stage.h"

TEST(everything_needs_an_open_context)
{
    gpa_uint32 number;
    gpa_uint64 wide;
    gpa_float32 narrow;
    gpa_float64 value;
    const char *text;
    bool ready;
    GPA_Type type;
    GPA_Usage_Type usage;
#define CLOSED(call) FAILS(COUNTERS_NOT_OPEN, call)
    CLOSED(GPA_CloseContext());
    CLOSED(GPA_SelectContext(&number));
    CLOSED(GPA_GetDeviceID(&number));
    CLOSED(GPA_GetDeviceDesc(&text));
    CLOSED(GPA_GetNumCounters(&number));
    CLOSED(GPA_GetCounterName(0, &text));
    CLOSED(GPA_GetCounterDescription(0, &text));
    CLOSED(GPA_GetCounterDataType(0, &type));
    CLOSED(GPA_GetCounterUsageType(0, &usage));
    CLOSED(GPA_GetCounterIndex("GPUTime", &number));
    CLOSED(GPA_EnableCounter(0));
    CLOSED(GPA_DisableCounter(0));
    CLOSED(GPA_EnableCounterStr("GPUTime"));
    CLOSED(GPA_DisableCounterStr("GPUTime"));
    CLOSED(GPA_EnableAllCounters());
    CLOSED(GPA_DisableAllCounters());
    CLOSED(GPA_IsCounterEnabled(0));
    CLOSED(GPA_GetEnabledCount(&number));
    CLOSED(GPA_GetEnabledIndex(0, &number));
    CLOSED(GPA_GetPassCount(&number));
    CLOSED(GPA_BeginSession(&number));
    CLOSED(GPA_EndSession());
    CLOSED(GPA_BeginPass());
    CLOSED(GPA_EndPass());
    CLOSED(GPA_BeginSample(0));
    CLOSED(GPA_EndSample());
    CLOSED(GPA_IsSessionReady(&ready, 1));
    CLOSED(GPA_IsSampleReady(&ready, 1, 0));
    CLOSED(GPA_GetSampleCount(1, &number));
    CLOSED(GPA_GetSampleFloat64(1, 0, 0, &value));
    CLOSED(GPA_GetSampleFloat32(1, 0, 0, &narrow));
    CLOSED(GPA_GetSampleUInt32(1, 0, 0, &number));
    CLOSED(GPA_GetSampleUInt64(1, 0, 0, &wide));
}

TEST(null_pointers_are_refused)
{
    gpa_uint32 number;
#define REFUSED(call) FAILS(NULL_POINTER, call)
    REFUSED(GPA_RegisterLoggingCallback(GPA_LOGGING_ERROR, NULL));
    REFUSED(GPA_OpenContext(NULL));
    REFUSED(GPA_SelectContext(NULL));
    REFUSED(GPA_GetDeviceID(NULL));
    REFUSED(GPA_GetDeviceDesc(NULL));
    REFUSED(GPA_GetNumCounters(NULL));
    REFUSED(GPA_GetCounterName(0, NULL));
    REFUSED(GPA_GetCounterDescription(0, NULL));
    REFUSED(GPA_GetCounterDataType(0, NULL));
    REFUSED(GPA_GetCounterUsageType(0, NULL));
    REFUSED(GPA_GetCounterIndex(NULL, &number));
    REFUSED(GPA_GetCounterIndex("GPUTime", NULL));
    REFUSED(GPA_EnableCounterStr(NULL));
    REFUSED(GPA_DisableCounterStr(NULL));
    REFUSED(GPA_GetEnabledCount(NULL));
    REFUSED(GPA_GetEnabledIndex(0, NULL));
    REFUSED(GPA_GetPassCount(NULL));
    REFUSED(GPA_BeginSession(NULL));
    REFUSED(GPA_IsSessionReady(NULL, 1));
    REFUSED(GPA_IsSampleReady(NULL, 1, 0));
    REFUSED(GPA_GetSampleCount(1, NULL));
    REFUSED(GPA_GetSampleFloat64(1, 0, 0, NULL));
    REFUSED(GPA_GetSampleFloat32(1, 0, 0, NULL));
    REFUSED(GPA_GetSampleUInt32(1, 0, 0, NULL));
    REFUSED(GPA_GetSampleUInt64(1, 0, 0, NULL));
    REFUSED(GPA_GetDataTypeAsStr(GPA_TYPE_FLOAT64, NULL));
    REFUSED(GPA_GetUsageTypeAsStr(GPA_USAGE_TYPE_ITEMS, NULL));
}

TEST(the_list_is_the_available_part_of_the_catalogue)
{
    drawscope_context context;
    uint32_t places;
    assert_int_equal(stage_create_counters(&context), DRAWSCOPE_OK);
    assert_int_equal(drawscope_counter_count(context, &places), DRAWSCOPE_OK);
    gpa_uint32 index = 0, count;
    const char *text;
    for (uint32_t place = 0; place < places; place++) {
        struct drawscope_counter counter;
        assert_int_equal(drawscope_counter_describe(context, place, &counter), DRAWSCOPE_OK);
        if (!counter.available) {
            FAILS(NOT_FOUND, GPA_EnableCounterStr(counter.name));
            stage_expect_words(counter.reason);
            continue;
        }
        assert_int_equal(stage_index(counter.name), index);
        OK(GPA_GetCounterName(index, &text));
        assert_string_equal(text, counter.name);
        OK(GPA_GetCounterDescription(index, &text));
        assert_string_equal(text, counter.description);
        GPA_Type type;
        OK(GPA_GetCounterDataType(index++, &type));
        assert_int_equal(type, GPA_TYPE_FLOAT64);
    }
    OK(GPA_GetNumCounters(&count));
    assert_int_equal(count, index);
    assert_in_range(count, 1, places - 1);
    FAILS(INDEX_OUT_OF_RANGE, GPA_GetCounterName(count, &text));
    FAILS(INDEX_OUT_OF_RANGE, GPA_EnableCounter(count));
    FAILS(INDEX_OUT_OF_RANGE, GPA_DisableCounter(count));
    FAILS(INDEX_OUT_OF_RANGE, GPA_IsCounterEnabled(count));
    assert_int_equal(drawscope_context_destroy(context), DRAWSCOPE_OK);
}

static GPA_Usage_Type usage_of(const char *name)
{
    GPA_Usage_Type usage;
    OK(GPA_GetCounterUsageType(stage_index(name), &usage));
    return usage;
}

TEST(units_become_usage_types)
{
    assert_int_equal(usage_of("gputime"), GPA_USAGE_TYPE_MILLISECONDS);
    assert_int_equal(usage_of("VertexReuse"), GPA_USAGE_TYPE_RATIO);
    assert_int_equal(usage_of("CSThreads"), GPA_USAGE_TYPE_ITEMS);
}

TEST(a_counter_of_amds_is_explained)
{
    FAILS(NOT_FOUND, GPA_EnableCounterStr("TexUnitBusy"));
    stage_expect_words("texture unit");
    stage_expect_words("AMD's");
    stage_expect_words("TextureShare");
    gpa_uint32 index;
    FAILS(NOT_FOUND, GPA_GetCounterIndex("PSALUBusy", &index));
    stage_expect_words("arithmetic");
    stage_expect_words("FragmentShare");
    FAILS(NOT_FOUND, GPA_DisableCounterStr("Nonsense"));
    stage_expect_words("Nonsense");
}

TEST(counters_are_listed_in_the_order_of_enabling)
{
    gpa_uint32 count, index, all;
    OK(GPA_GetPassCount(&count));
    assert_int_equal(count, 0);
    OK(GPA_EnableCounterStr("SamplesPassed"));
    OK(GPA_EnableCounterStr("VerticesIn"));
    OK(GPA_EnableCounter(stage_index("GPUTime")));
    FAILS(ALREADY_ENABLED, GPA_EnableCounterStr("GPUTime"));
    OK(GPA_DisableCounterStr("VerticesIn"));
    FAILS(NOT_ENABLED, GPA_DisableCounter(stage_index("VerticesIn")));

    OK(GPA_GetEnabledCount(&count));
    assert_int_equal(count, 2);
    OK(GPA_GetEnabledIndex(0, &index));
    assert_int_equal(index, stage_index("SamplesPassed"));
    OK(GPA_GetEnabledIndex(1, &index));
    assert_int_equal(index, stage_index("GPUTime"));
    FAILS(INDEX_OUT_OF_RANGE, GPA_GetEnabledIndex(2, &index));
    OK(GPA_IsCounterEnabled(index));
    assert_int_equal(GPA_IsCounterEnabled(stage_index("VerticesIn")), GPA_STATUS_ERROR_NOT_FOUND);
    assert_int_equal(stage_log.errors, 0);

    OK(GPA_EnableAllCounters());
    OK(GPA_GetNumCounters(&all));
    OK(GPA_GetEnabledCount(&count));
    assert_int_equal(count, all);
    OK(GPA_DisableAllCounters());
    FAILS(NO_COUNTERS_ENABLED, GPA_BeginSession(&index));
}

TEST(enumerations_have_names)
{
    const char *name;
    OK(GPA_GetDataTypeAsStr(GPA_TYPE_FLOAT64, &name));
    assert_string_equal(name, "gpa_float64");
    OK(GPA_GetUsageTypeAsStr(GPA_USAGE_TYPE_KILOBYTES, &name));
    assert_string_equal(name, "kilobytes");
    FAILS(NOT_FOUND, GPA_GetDataTypeAsStr(GPA_TYPE__LAST, &name));
    FAILS(NOT_FOUND, GPA_GetUsageTypeAsStr(-1, &name));
    assert_string_equal(GPA_GetStatusAsStr(20), "Session Not Found");
    const char *unknown = GPA_GetStatusAsStr(-1);
    for (GPA_Status status = 0; status <= GPA_STATUS_ERROR_DRIVER_NOT_SUPPORTED; status++)
        assert_string_not_equal(GPA_GetStatusAsStr(status), unknown);
}

static void record_and_call_back(GPA_Logging_Type type, const char *message)
{
    assert_string_equal(GPA_GetStatusAsStr(GPA_STATUS_OK), "Ok");
    stage_record(type, message);
}

TEST(the_log_gets_the_types_that_it_asked_for)
{
    for (int types = 0; types <= GPA_LOGGING_ERROR_MESSAGE_AND_TRACE; types++) {
        OK(GPA_RegisterLoggingCallback(types, types ? record_and_call_back : NULL));
        stage_log = (struct stage_log){0};
        assert_int_equal(GPA_EndPass(), GPA_STATUS_ERROR_SAMPLING_NOT_STARTED);
        assert_int_equal(GPA_IsCounterEnabled(0), GPA_STATUS_ERROR_NOT_FOUND);
        assert_int_equal(stage_log.errors, types & 1 ? 1 : 0);
        assert_int_equal(stage_log.messages, types & 2 ? 1 : 0);
        assert_int_equal(stage_log.traces, types & 4 ? 2 : 0);
    }
    stage_expect_function("GPA_EndPass()");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(everything_needs_an_open_context),
        cmocka_unit_test(enumerations_have_names),
        STAGED(null_pointers_are_refused),
        STAGED(the_list_is_the_available_part_of_the_catalogue),
        STAGED(units_become_usage_types),
        STAGED(a_counter_of_amds_is_explained),
        STAGED(counters_are_listed_in_the_order_of_enabling),
        STAGED(the_log_gets_the_types_that_it_asked_for),
    };
    return cmocka_run_group_tests(tests, stage_connect, NULL);
}
