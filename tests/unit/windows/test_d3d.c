// What is Direct3D's own, and the suites that it shares with GL.
// Usage: test-counters.exe [gpu], where `gpu` needs a driver that does not say that it is llvmpipe.
#include "d3d_scene.h"

#include <d3d10.h>

#include "../gpa/stage.h"

#define USUAL CHOOSE(COUNTER_GPUTime, COUNTER_VerticesIn, COUNTER_SamplesPassed)

int run_gpa_catalogue(void);
int run_gpa_sessions(void);

static ID3D11Asynchronous *make_query(D3D11_QUERY kind)
{
    D3D11_QUERY_DESC description = {kind, 0};
    void *query;
    if (kind == D3D11_QUERY_OCCLUSION_PREDICATE)
        CHECK(ID3D11Device_CreatePredicate(device, &description, (ID3D11Predicate **)&query));
    else
        CHECK(ID3D11Device_CreateQuery(device, &description, (ID3D11Query **)&query));
    return query;
}

// The first number of its result.
static uint64_t result_of(ID3D11Asynchronous *query)
{
    uint64_t data[16] = {0};
    UINT size = ID3D11Asynchronous_GetDataSize(query);
    HRESULT result;
    while ((result = ID3D11DeviceContext_GetData(immediate, query, data, size, 0)) == S_FALSE)
        Sleep(1);
    CHECK(result);
    return data[0];
}

// Draws 1, 2, 4, 8 and 16 quads, between which come the four edges in this order: b and e are the
// beginning and the end of the program's query, and B and E those of a sample.
static void overlap(const char *order, D3D11_QUERY kind, ID3D11Asynchronous *query)
{
    drawscope_session session = scene_begin(USUAL);
    int theirs = 0, ours = 0;
    for (int i = 0; i < 4; i++) {
        scene_draw(1 << i, 4);
        if (order[i] == 'b')
            ID3D11DeviceContext_Begin(immediate, query);
        else if (order[i] == 'e')
            ID3D11DeviceContext_End(immediate, query);
        else if (order[i] == 'B')
            expect_ok(drawscope_sample_begin(session, 1, NULL));
        else
            expect_ok(drawscope_sample_end(session, NULL));
        *(order[i] >= 'a' ? &theirs : &ours) += (strchr("bB", order[i]) ? -2 : 2) * (1 << i);
    }
    scene_draw(16, 4);
    scene_end(session);
    expect_reading(session, 1, COUNTER_VerticesIn, 6 * ours);
    expect_reading(session, 1, COUNTER_SamplesPassed, 16 * ours);
    if (kind == D3D11_QUERY_OCCLUSION_PREDICATE)
        assert_in_range(result_of(query), 1, 16 * theirs);
    else
        assert_int_equal(result_of(query), (kind == D3D11_QUERY_OCCLUSION ? 16 : 6) * theirs);
}

TEST(the_programs_queries_overlap_samples_in_every_way)
{
    static const char *const orders[] = {"beBE", "BbeE", "bBEe", "bBeE", "BbEe", "BEbe"};
    static const D3D11_QUERY kinds[] = {D3D11_QUERY_OCCLUSION, D3D11_QUERY_PIPELINE_STATISTICS,
                                        D3D11_QUERY_OCCLUSION_PREDICATE};
    ARRAY_EACH(kind, kinds) {
        ID3D11Asynchronous *query = make_query(*kind);
        ARRAY_EACH(order, orders)
            overlap(*order, *kind, query);
        RELEASE(query);
    }
    // The last session's own two are kept for the next.
    assert_in_range(scene_count_queries(), 0, 2);
}

TEST(a_query_through_direct3d_10_overlaps_too)
{
    ID3D11Asynchronous *query = make_query(D3D11_QUERY_PIPELINE_STATISTICS);
    ID3D10Query *twin;
    CHECK(ID3D11Asynchronous_QueryInterface(query, &IID_ID3D10Query, (void **)&twin));
    drawscope_session session = scene_begin(USUAL);
    ID3D10Query_Begin(twin);
    scene_draw(1, 4);
    scene_sample(session, 1, 2, 4);
    ID3D10Query_End(twin);
    scene_end(session);
    expect_reading(session, 1, COUNTER_VerticesIn, 12);
    D3D10_QUERY_DATA_PIPELINE_STATISTICS counts;
    while (ID3D10Query_GetData(twin, &counts, sizeof(counts), 0) == S_FALSE)
        Sleep(1);
    assert_int_equal(counts.IAVertices, 18);
}

static void execute_list_in_sample(drawscope_session session, ID3D11Asynchronous *query)
{
    ID3D11DeviceContext *deferred;
    ID3D11CommandList *list;
    CHECK(ID3D11Device_CreateDeferredContext(device, 0, &deferred));
    d3d_scene_prepare(deferred);
    if (query)
        ID3D11DeviceContext_Begin(deferred, query);
    ID3D11DeviceContext_Draw(deferred, 6, 0);
    if (query)
        ID3D11DeviceContext_End(deferred, query);
    CHECK(ID3D11DeviceContext_FinishCommandList(deferred, FALSE, &list));
    expect_ok(drawscope_sample_begin(session, 1, NULL));
    ID3D11DeviceContext_ExecuteCommandList(immediate, list, TRUE);
}

TEST(a_command_list_counts_unless_it_has_a_query_of_its_own)
{
    ID3D11Asynchronous *query = make_query(D3D11_QUERY_OCCLUSION);
    drawscope_session session = scene_begin(USUAL);
    execute_list_in_sample(session, query);
    expect_failure(drawscope_sample_end(session, NULL), DRAWSCOPE_QUERY_CONFLICT, "occlusion");
    expect_ok(drawscope_pass_end(session, NULL));
    expect_failure(drawscope_session_end(session), DRAWSCOPE_QUERY_CONFLICT, "command list");
    assert_int_equal(result_of(query), 8 * 8);

    session = scene_begin(USUAL);
    execute_list_in_sample(session, NULL);
    expect_ok(drawscope_sample_end(session, NULL));
    scene_end(session);
    expect_reading(session, 1, COUNTER_SamplesPassed, 8 * 8);
}

TEST(stream_output_is_counted_as_far_as_it_fits)
{
    uint32_t counter;
    expect_ok(drawscope_counter_find(scene.context, "StreamOutput.Primitives", &counter));
    drawscope_session session = scene_begin(CHOOSE(counter));
    for (int points = 5; points <= 10; points += 5) {
        expect_ok(drawscope_sample_begin(session, points, NULL));
        d3d_scene_stream_points(points, 8 * 16);
        expect_ok(drawscope_sample_end(session, NULL));
    }
    scene_sample(session, 1, 1, 4);
    scene_end(session);
    expect_reading(session, 5, counter, 5);
    expect_reading(session, 10, counter, 8);
    expect_reading(session, 1, counter, 0);
}

TEST(only_a_device_is_taken)
{
    drawscope_context context;
    struct drawscope_d3d11_setup setup = {0};
    expect_failure(drawscope_context_create_d3d11(&setup, &context), DRAWSCOPE_BAD_ARGUMENT,
                   "NULL");
    setup.device = immediate;
    expect_failure(drawscope_context_create_d3d11(&setup, &context), DRAWSCOPE_BAD_ARGUMENT,
                   "no Direct3D 11 device");
    drawscope_session session;
    expect_ok(drawscope_session_begin(scene.context, &USUAL, &session));
    expect_failure(drawscope_pass_begin(session, immediate), DRAWSCOPE_BAD_ARGUMENT,
                   "must be NULL");
}

TEST(the_device_is_the_adapter)
{
    IDXGIDevice *dxgi;
    IDXGIAdapter *adapter;
    DXGI_ADAPTER_DESC expected;
    CHECK(ID3D11Device_QueryInterface(device, &IID_IDXGIDevice, (void **)&dxgi));
    CHECK(IDXGIDevice_GetAdapter(dxgi, &adapter));
    CHECK(IDXGIAdapter_GetDesc(adapter, &expected));
    RELEASE(dxgi);
    const char *description;
    char text[256];
    gpa_uint32 id;
    OK(GPA_GetDeviceDesc(&description));
    OK(GPA_GetDeviceID(&id));
    (void)snprintf(text, sizeof(text), "%ls", expected.Description);
    assert_string_equal(description, text);
    assert_int_equal(id, expected.DeviceId);
}

TEST(level_10_counts_all_but_tessellation)
{
    expect_text(description_of(scene.context, COUNTER_HSPatches).reason, "feature level 11_0");
    uint32_t counters[COUNTER_COUNT + 1], count = 0;
    for (uint32_t id = 0; id < ARRAY_COUNT(counters); id++) {
        if (description_of(scene.context, id).available)
            counters[count++] = id;
    }
    drawscope_session session =
        scene_begin((struct drawscope_session_setup){.counters = counters, .counter_count = count});
    scene_sample(session, 1, 3, 16);
    expect_ok(drawscope_sample_begin(session, 2, NULL));
    d3d_scene_stream_points(5, 8 * 16);
    expect_ok(drawscope_sample_end(session, NULL));
    scene_end(session);
    expect_reading(session, 1, COUNTER_VerticesIn, 18);
    expect_reading(session, 1, COUNTER_SamplesPerPrimitive, 16 * 8);
    expect_reading(session, 2, COUNTER_GSPrimsOut, 5);
    expect_reading(session, 2, COUNTER_COUNT, 5);
    assert_true(value_of(session, 1, COUNTER_GPUTime) > 0);
}

// A GPU whose clock runs at 4 kHz, and gains one tick at each timestamp.
static struct {
    const ID3D11DeviceContextVtbl *real;
    uint64_t clock;
    BOOL is_disjoint;
    HRESULT fault;
} posed;

static D3D11_QUERY kind_of(ID3D11Asynchronous *query)
{
    D3D11_QUERY_DESC description;
    ID3D11Query_GetDesc((ID3D11Query *)query, &description);
    return description.Query;
}

static void WINAPI posed_end(ID3D11DeviceContext *context, ID3D11Asynchronous *query)
{
    assert_true(kind_of(query) != D3D11_QUERY_EVENT);
    posed.clock += kind_of(query) == D3D11_QUERY_TIMESTAMP;
    CHECK(ID3D11Asynchronous_SetPrivateData(query, &IID_ID3D11Query, sizeof(posed.clock),
                                            &posed.clock));
    posed.real->End(context, query);
}

static HRESULT WINAPI posed_get_data(ID3D11DeviceContext *context, ID3D11Asynchronous *query,
                                     void *data, UINT size, UINT flags)
{
    HRESULT result = posed.fault ?: posed.real->GetData(context, query, data, size, flags);
    if (result == S_OK && kind_of(query) == D3D11_QUERY_TIMESTAMP)
        CHECK(ID3D11Asynchronous_GetPrivateData(query, &IID_ID3D11Query, &size, data));
    if (result == S_OK && kind_of(query) == D3D11_QUERY_TIMESTAMP_DISJOINT)
        *(D3D11_QUERY_DATA_TIMESTAMP_DISJOINT *)data =
            (D3D11_QUERY_DATA_TIMESTAMP_DISJOINT){4000, posed.is_disjoint};
    return result;
}

static drawscope_session measure_nested(void)
{
    drawscope_session session = scene_begin(USUAL);
    expect_ok(drawscope_sample_begin(session, 1, NULL));
    scene_sample(session, 2, 1, 4);
    expect_ok(drawscope_sample_end(session, NULL));
    scene_end(session);
    return session;
}

TEST(a_gpu_is_timed_by_timestamps_beside_the_programs_own)
{
    static ID3D11DeviceContextVtbl methods;
    methods = *(posed.real = immediate->lpVtbl);
    methods.End = posed_end;
    methods.GetData = posed_get_data;
    immediate->lpVtbl = &methods;

    ID3D11Asynchronous *disjoint = make_query(D3D11_QUERY_TIMESTAMP_DISJOINT);
    ID3D11DeviceContext_Begin(immediate, disjoint);
    drawscope_session session = measure_nested();
    ID3D11DeviceContext_End(immediate, disjoint);
    expect_reading(session, 1, COUNTER_GPUTime, 0.75);
    expect_reading(session, 2, COUNTER_GPUTime, 0.25);
    assert_int_equal(result_of(disjoint), 4000);

    posed.is_disjoint = TRUE;
    expect_failure(drawscope_session_wait(measure_nested(), 60000), DRAWSCOPE_DRIVER_FAILED,
                   "disjoint");
    posed.is_disjoint = FALSE;
    posed.fault = E_OUTOFMEMORY;
    expect_failure(drawscope_session_wait(measure_nested(), 60000), DRAWSCOPE_DRIVER_FAILED,
                   "0x8007000E");
    posed.fault = S_FALSE;
    expect_failure(drawscope_session_wait(measure_nested(), 5), DRAWSCOPE_TIMED_OUT, "5 ms");
    posed.fault = S_OK;
    expect_reading(measure_nested(), 2, COUNTER_GPUTime, 0.25);
}

int main(int count, char **arguments)
{
    (void)arguments;
    const struct CMUnitTest on_gpu[] = {
        SCENE_TEST(a_gpu_is_timed_by_timestamps_beside_the_programs_own),
    };
    const struct CMUnitTest own[] = {
        STAGED(the_device_is_the_adapter),
        SCENE_TEST(only_a_device_is_taken),
        SCENE_TEST(the_programs_queries_overlap_samples_in_every_way),
        SCENE_TEST(a_query_through_direct3d_10_overlaps_too),
        SCENE_TEST(a_command_list_counts_unless_it_has_a_query_of_its_own),
        SCENE_TEST(stream_output_is_counted_as_far_as_it_fits),
    };
    const struct CMUnitTest at_level_10[] = {
        SCENE_TEST(level_10_counts_all_but_tessellation),
        SCENE_TEST(the_programs_queries_overlap_samples_in_every_way),
    };
    d3d_scene_make_device(D3D_FEATURE_LEVEL_11_0);
    if (count > 1)
        return cmocka_run_group_tests(on_gpu, NULL, NULL);
    int failures = run_gpa_catalogue() + run_gpa_sessions();
    failures += cmocka_run_group_tests(own, stage_connect, NULL) + run_value_tests();
    d3d_scene_make_device(D3D_FEATURE_LEVEL_10_0);
    return failures + cmocka_run_group_tests(at_level_10, NULL, NULL);
}
