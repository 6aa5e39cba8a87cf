// The library on lavapipe, under the validation layer.
#include <pthread.h>
#include <string.h>

#include "vulkan_scene.h"

#define USUAL CHOOSE(COUNTER_GPUTime, COUNTER_VerticesIn, COUNTER_SamplesPassed)
#define INLINE VK_SUBPASS_CONTENTS_INLINE

static VkCommandBuffer primary(void)
{
    return scene_commands(VK_COMMAND_BUFFER_LEVEL_PRIMARY);
}

// A whole session with sample 1, which passes 16 samples for each quad.
static drawscope_session record(VkCommandBuffer commands, uint32_t quads)
{
    drawscope_session session = scene_begin(USUAL, commands);
    scene_begin_rendering(commands, 1, INLINE);
    scene_sample(session, commands, 1, quads, 4);
    vkCmdEndRenderPass(commands);
    scene_end(session, commands);
    return session;
}

static drawscope_session measure(uint32_t quads)
{
    VkCommandBuffer commands = primary();
    drawscope_session session = record(commands, quads);
    scene_submit(commands);
    return session;
}

// A GPU as seen through `get_instance_function`: it has another name, and copies of queries that
// come too early to find them available.
static struct {
    unsigned pools;
    bool is_lost;
    bool makes_up_results; // each query's is its number, in ticks of half a millisecond
} posed;

static void posed_properties(VkPhysicalDevice physical, VkPhysicalDeviceProperties *properties)
{
    vkGetPhysicalDeviceProperties(physical, properties);
    memcpy(properties->deviceName, "Posed", sizeof("Posed"));
    properties->limits.timestampPeriod = 500000;
}

static void posed_copy(VkCommandBuffer commands, VkQueryPool pool, uint32_t first, uint32_t count,
                       VkBuffer buffer, VkDeviceSize offset, VkDeviceSize stride, VkFlags flags)
{
    (void)pool, (void)first, (void)flags;
    vkCmdFillBuffer(commands, buffer, offset, count * stride, 0);
}

static VkResult posed_results(VkDevice device, VkQueryPool pool, uint32_t first, uint32_t count,
                              size_t size, void *data, VkDeviceSize stride, VkFlags flags)
{
    assert_false(flags & VK_QUERY_RESULT_WAIT_BIT);
    assert_success(vkQueueWaitIdle(scene.queue));
    if (posed.makes_up_results) {
        memcpy(data, (uint64_t[]){first, true}, 2 * sizeof(uint64_t));
        return VK_SUCCESS;
    }
    return posed.is_lost
               ? VK_ERROR_DEVICE_LOST
               : vkGetQueryPoolResults(device, pool, first, count, size, data, stride, flags);
}

static VkResult posed_create(VkDevice device, const VkQueryPoolCreateInfo *info,
                             const VkAllocationCallbacks *allocator, VkQueryPool *pool)
{
    posed.pools++;
    return vkCreateQueryPool(device, info, allocator, pool);
}

static void posed_destroy(VkDevice device, VkQueryPool pool, const VkAllocationCallbacks *allocator)
{
    posed.pools--;
    vkDestroyQueryPool(device, pool, allocator);
}

static void *posed_device_function(VkDevice device, const char *name)
{
    return !strcmp(name, "vkCmdCopyQueryPoolResults") ? (void *)posed_copy
           : !strcmp(name, "vkGetQueryPoolResults")   ? (void *)posed_results
           : !strcmp(name, "vkCreateQueryPool")       ? (void *)posed_create
           : !strcmp(name, "vkDestroyQueryPool")      ? (void *)posed_destroy
                                                      : (void *)vkGetDeviceProcAddr(device, name);
}

static void *posed_function(VkInstance instance, const char *name)
{
    return !strcmp(name, "vkGetPhysicalDeviceProperties") ? (void *)posed_properties
           : !strcmp(name, "vkGetDeviceProcAddr")         ? (void *)posed_device_function
                                                  : (void *)vkGetInstanceProcAddr(instance, name);
}

static void pose_as_hardware(uint32_t sessions)
{
    struct drawscope_vulkan_setup setup = scene.setup;
    setup.get_instance_function = (void (*)(void))posed_function;
    setup.sessions = sessions;
    memset(&posed, 0, sizeof(posed));
    scene_remake_context(setup);
}

TEST(counts_equal_arithmetic)
{
    struct drawscope_session_setup setup =
        CHOOSE(COUNTER_GPUTime, COUNTER_VertexReuse, COUNTER_PrimitivesSubmitted, COUNTER_GSPrimsIn,
               COUNTER_GSPrimsOut, COUNTER_HSPatches, COUNTER_DSVerticesIn, COUNTER_CSThreads,
               COUNTER_PrimitivesRejected, COUNTER_PSInvocations, COUNTER_SamplesPerPrimitive);
    VkCommandBuffer commands = primary();
    drawscope_session session = scene_begin(setup, commands);
    const void *next = &setup;
    expect_ok(drawscope_pass_submit_info(session, &next));
    assert_null(next);
    scene_begin_rendering(commands, 1, INLINE);
    scene_sample(session, commands, 1, 3, 16);
    vkCmdEndRenderPass(commands);
    expect_ok(drawscope_sample_begin(session, 2, commands));
    scene_dispatch(commands, 5);
    expect_ok(drawscope_sample_end(session, commands));
    scene_end(session, commands);
    scene_submit(commands);
    expect_reading(session, 1, COUNTER_VerticesIn, 18);
    expect_reading(session, 1, COUNTER_VSVerticesIn, 18);
    expect_reading(session, 1, COUNTER_PrimitivesSubmitted, 6);
    expect_reading(session, 1, COUNTER_PrimitivesOut, 6);
    expect_reading(session, 1, COUNTER_GSPrimsIn, 0);
    expect_reading(session, 1, COUNTER_HSPatches, 0);
    expect_reading(session, 1, COUNTER_SamplesPassed, 3 * 16 * 16);
    expect_reading(session, 1, COUNTER_SamplesPerPrimitive, 16 * 8);
    assert_in_range(value_of(session, 1, COUNTER_PSInvocations), 3 * 16 * 16, 3 * 16 * 20);
    expect_reading(session, 1, COUNTER_CSThreads, 0);
    expect_reading(session, 2, COUNTER_CSThreads, 5 * 8);
    expect_reading(session, 2, COUNTER_VerticesIn, 0);
}

TEST(a_feature_that_was_not_enabled_is_named)
{
    struct drawscope_vulkan_setup setup = scene.setup;
    setup.device_info = NULL;
    scene_remake_context(setup);
    expect_text(description_of(scene.context, COUNTER_CSThreads).reason, "pipelineStatisticsQuery");
    expect_text(description_of(scene.context, COUNTER_SamplesPassed).reason, "QueryPrecise");
    assert_true(description_of(scene.context, COUNTER_GPUTime).available);
    drawscope_context other;
    setup.queue_family = 99;
    expect_failure(drawscope_context_create_vulkan(&setup, &other), DRAWSCOPE_BAD_ARGUMENT,
                   "no queue family 99");
    setup.device = NULL;
    expect_failure(drawscope_context_create_vulkan(&setup, &other), DRAWSCOPE_BAD_ARGUMENT,
                   "a device");
}

// Sample 1 is either around the render pass or inside it, and holds samples 2 and 3.
static void nest(drawscope_session session, VkCommandBuffer commands, bool is_around)
{
    if (is_around)
        expect_ok(drawscope_sample_begin(session, 1, commands));
    scene_begin_rendering(commands, 1, INLINE);
    if (!is_around)
        expect_ok(drawscope_sample_begin(session, 1, commands));
    scene_draw(commands, 1, 4);
    scene_sample(session, commands, 2, 2, 4);
    scene_draw(commands, 4, 4);
    scene_sample(session, commands, 3, 8, 4);
    if (!is_around)
        expect_ok(drawscope_sample_end(session, commands));
    vkCmdEndRenderPass(commands);
    if (is_around)
        expect_ok(drawscope_sample_end(session, commands));
}

static void expect_nested(drawscope_session session)
{
    expect_reading(session, 1, COUNTER_SamplesPassed, 15 * 16);
    expect_reading(session, 1, COUNTER_VerticesIn, 15 * 6);
    expect_reading(session, 2, COUNTER_SamplesPassed, 2 * 16);
    expect_reading(session, 3, COUNTER_VerticesIn, 8 * 6);
    assert_true(value_of(session, 1, COUNTER_GPUTime) >= value_of(session, 3, COUNTER_GPUTime));
}

TEST(samples_nest_across_a_render_pass_by_depth)
{
    struct drawscope_session_setup setup = USUAL, time = CHOOSE(COUNTER_GPUTime);
    setup.depth = time.depth = 2;
    assert_int_equal(passes_of(scene.context, setup), 2);
    assert_int_equal(passes_of(scene.context, time), 1);
    VkCommandBuffer commands = primary();
    drawscope_session session = scene_begin(setup, commands);
    nest(session, commands, true);
    expect_ok(drawscope_pass_end(session, commands));
    expect_ok(drawscope_pass_begin(session, commands));
    nest(session, commands, true);
    scene_end(session, commands);
    scene_submit(commands);
    expect_nested(session);
}

TEST(samples_nest_within_a_subpass_in_one_pass)
{
    struct drawscope_session_setup setup = USUAL;
    setup.same_scope = true;
    VkCommandBuffer commands = primary();
    drawscope_session session = scene_begin(setup, commands);
    expect_failure(
        drawscope_commands_place(session, commands, &(struct drawscope_place){.depth = 1}),
        DRAWSCOPE_BAD_ARGUMENT, "same_scope");
    nest(session, commands, false);
    scene_end(session, commands);
    scene_submit(commands);
    expect_nested(session);
}

TEST(a_misuse_spoils_no_later_session)
{
    VkCommandBuffer commands = primary(), other = primary();
    drawscope_session session = scene_begin(USUAL, commands);
    expect_failure(drawscope_sample_begin(session, 1, NULL), DRAWSCOPE_BAD_ARGUMENT,
                   "needs a command buffer");
    expect_ok(drawscope_sample_begin(session, 1, commands));
    expect_failure(drawscope_sample_begin(session, 2, commands), DRAWSCOPE_LIMIT, "`depth`");
    expect_failure(drawscope_sample_begin(session, 1, other), DRAWSCOPE_BAD_ARGUMENT, "already");
    expect_failure(drawscope_sample_end(session, other), DRAWSCOPE_OUT_OF_ORDER, "command buffer");
    expect_failure(drawscope_pass_end(session, other), DRAWSCOPE_OUT_OF_ORDER, "still open");
    expect_failure(drawscope_session_end(session), DRAWSCOPE_OUT_OF_ORDER, "was open");
    expect_reading(measure(2), 1, COUNTER_SamplesPassed, 32);
}

TEST(only_a_sample_of_time_moves_to_another_command_buffer)
{
    VkCommandBuffer first = primary(), last = primary();
    drawscope_session session = scene_begin(USUAL, first);
    expect_ok(drawscope_sample_begin(session, 1, first));
    expect_failure(drawscope_sample_move(session, first, last), DRAWSCOPE_UNAVAILABLE, "must end");
    expect_ok(drawscope_sample_end(session, first));
    scene_end(session, first);
    scene_submit(first);

    first = primary();
    session = scene_begin(CHOOSE(COUNTER_GPUTime), first);
    expect_failure(drawscope_sample_move(session, first, last), DRAWSCOPE_OUT_OF_ORDER, "open");
    expect_ok(drawscope_sample_begin(session, 1, first));
    expect_ok(drawscope_sample_move(session, first, last));
    expect_failure(drawscope_sample_end(session, first), DRAWSCOPE_OUT_OF_ORDER, "No sample");
    expect_ok(drawscope_sample_end(session, last));
    scene_end(session, last);
    scene_submit(first);
    scene_submit(last);
    assert_true(value_of(session, 1, COUNTER_GPUTime) > 0);
}

TEST(every_view_is_counted)
{
    struct drawscope_session_setup setup = USUAL;
    setup.samples = 5;
    VkCommandBuffer commands = primary();
    drawscope_session session = scene_begin(setup, commands);
    scene_begin_rendering(commands, 2, INLINE);
    expect_ok(drawscope_commands_place(session, commands, &(struct drawscope_place){.views = 2}));
    scene_sample(session, commands, 1, 1, 4);
    scene_sample(session, commands, 2, 3, 4);
    expect_failure(drawscope_sample_begin(session, 3, commands), DRAWSCOPE_LIMIT, "holds 5");
    vkCmdEndRenderPass(commands);
    expect_ok(drawscope_commands_place(session, commands, &(struct drawscope_place){0}));
    scene_begin_rendering(commands, 1, INLINE);
    scene_sample(session, commands, 3, 5, 4);
    vkCmdEndRenderPass(commands);
    scene_end(session, commands);
    scene_submit(commands);
    expect_reading(session, 1, COUNTER_SamplesPassed, 2 * 16);
    expect_reading(session, 2, COUNTER_SamplesPassed, 2 * 3 * 16);
    expect_reading(session, 3, COUNTER_SamplesPassed, 5 * 16);
}

TEST(a_gpu_may_share_results_among_the_views)
{
    pose_as_hardware(0);
    posed.makes_up_results = true;
    struct drawscope_session_setup setup = USUAL;
    setup.samples = 4;
    VkCommandBuffer commands = primary();
    drawscope_session session = scene_begin(setup, commands);
    scene_begin_rendering(commands, 2, INLINE);
    expect_ok(drawscope_commands_place(session, commands, &(struct drawscope_place){.views = 2}));
    scene_sample(session, commands, 1, 1, 4);
    scene_sample(session, commands, 2, 1, 4);
    vkCmdEndRenderPass(commands);
    scene_end(session, commands);
    scene_submit(commands);
    expect_reading(session, 2, COUNTER_SamplesPassed, 2 + 3);
    expect_reading(session, 2, COUNTER_GPUTime, ((6 - 2) + (7 - 3)) * 0.5);
}

enum {
    THREADS = 4,
    EACH = 50
};

struct job {
    pthread_t thread;
    drawscope_session session;
    VkCommandBuffer commands;
    uint32_t first_id, failures;
};

static void *record_job(void *argument)
{
    struct job *job = argument;
    for (uint32_t id = job->first_id; id < job->first_id + EACH; id++) {
        job->failures += drawscope_sample_begin(job->session, id, job->commands) != DRAWSCOPE_OK;
        scene_draw(job->commands, 1, id + 1);
        job->failures += drawscope_sample_end(job->session, job->commands) != DRAWSCOPE_OK;
        sched_yield();
    }
    job->failures += vkEndCommandBuffer(job->commands) != VK_SUCCESS;
    return NULL;
}

static void record_on_threads(drawscope_session session, uint32_t depth)
{
    struct job jobs[THREADS];
    ARRAY_EACH(job, jobs) {
        *job = (struct job){.session = session,
                            .commands = scene_commands(VK_COMMAND_BUFFER_LEVEL_SECONDARY),
                            .first_id = (job - jobs) * EACH};
        expect_ok(drawscope_commands_place(
            session, job->commands,
            &(struct drawscope_place){.depth = depth, .is_secondary = true}));
        assert_false(pthread_create(&job->thread, NULL, record_job, job));
    }
    VkCommandBuffer commands = primary();
    scene_begin_rendering(commands, 1, VK_SUBPASS_CONTENTS_SECONDARY_COMMAND_BUFFERS);
    ARRAY_EACH(job, jobs) {
        assert_false(pthread_join(job->thread, NULL) || job->failures);
        vkCmdExecuteCommands(commands, 1, &job->commands);
    }
    vkCmdEndRenderPass(commands);
    scene_submit(commands);
}

TEST(threads_record_secondaries_in_a_pass_of_several_submits)
{
    for (uint32_t depth = 0; depth < 2; depth++) {
        struct drawscope_session_setup setup = USUAL;
        setup.depth = depth + 1;
        drawscope_session session;
        expect_ok(drawscope_session_begin(scene.context, &setup, &session));
        for (uint32_t pass = 0; pass <= depth; pass++) {
            VkCommandBuffer first = primary(), last = primary();
            expect_ok(drawscope_pass_begin(session, first));
            scene_submit(first);
            record_on_threads(session, depth);
            expect_ok(drawscope_pass_end(session, last));
            scene_submit(last);
        }
        expect_ok(drawscope_session_end(session));
        for (uint32_t id = 0; id < THREADS * EACH; id++)
            expect_reading(session, id, COUNTER_SamplesPassed, (id + 1) * (id + 1));
    }
}

TEST(a_pool_that_is_used_again_never_shows_its_old_results)
{
    expect_reading(measure(1), 1, COUNTER_SamplesPassed, 16);
    VkCommandBuffer commands = primary();
    drawscope_session session = record(commands, 2);
    expect_failure(drawscope_session_wait(session, 2), DRAWSCOPE_TIMED_OUT, "not submitted");
    scene_submit(commands);
    expect_reading(session, 1, COUNTER_SamplesPassed, 32);
}

TEST(a_sample_that_was_not_submitted_hangs_nothing)
{
    expect_reading(measure(1), 1, COUNTER_SamplesPassed, 16);
    VkCommandBuffer commands = primary(), dropped = primary();
    drawscope_session session = scene_begin(USUAL, commands);
    expect_ok(drawscope_sample_begin(session, 1, dropped));
    expect_ok(drawscope_sample_end(session, dropped));
    scene_end(session, commands);
    scene_submit(commands);
    expect_failure(drawscope_session_wait(session, 60000), DRAWSCOPE_OUT_OF_ORDER, "did not run");
}

// The queue stands still until the host sets the event.
static VkEvent block_queue(void)
{
    VkEvent event;
    VkEventCreateInfo info = {.sType = VK_STRUCTURE_TYPE_EVENT_CREATE_INFO};
    assert_success(vkCreateEvent(scene.device, &info, NULL, &event));
    VkCommandBuffer commands = primary();
    vkCmdWaitEvents(commands, 1, &event, VK_PIPELINE_STAGE_HOST_BIT,
                    VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, NULL, 0, NULL, 0, NULL);
    scene_submit(commands);
    return event;
}

static void free_queue(VkEvent event)
{
    assert_success(vkSetEvent(scene.device, event));
    assert_success(vkQueueWaitIdle(scene.queue));
    vkDestroyEvent(scene.device, event, NULL);
}

TEST(polling_does_not_wait_for_later_work)
{
    drawscope_session earlier = measure(1);
    VkEvent event = block_queue();
    drawscope_session later = measure(2);
    expect_reading(earlier, 1, COUNTER_SamplesPassed, 16);
    expect_quiet(drawscope_session_poll(later), DRAWSCOPE_NOT_READY);
    free_queue(event);
    expect_reading(later, 1, COUNTER_SamplesPassed, 32);
}

TEST(pending_sessions_are_recycled_safely_and_within_bounds)
{
    pose_as_hardware(2);
    VkEvent event = block_queue();
    drawscope_session first = measure(1), last;
    for (uint32_t quads = 2; quads <= 150; quads++)
        last = measure(quads);
    assert_in_range(posed.pools, 3, 3 * (2 + 64 + 1));
    expect_failure(drawscope_session_poll(first), DRAWSCOPE_NO_SUCH_SESSION, "recycled");
    expect_quiet(drawscope_session_poll(last), DRAWSCOPE_NOT_READY);
    free_queue(event);
    expect_reading(last, 1, COUNTER_SamplesPassed, 150 * 16);
}

TEST(a_lost_device_is_named)
{
    pose_as_hardware(0);
    posed.is_lost = true;
    expect_failure(drawscope_session_wait(measure(1), 60000), DRAWSCOPE_DRIVER_FAILED, "is lost");
}

struct load {
    int vertex_rounds, fragment_rounds;
    uint32_t quads, side, views;
    bool is_secondary;
};

// Times a draw with the load, or else a draw of one pixel between two of those.
static double time_draws(struct load load, bool times_load, struct clocks *spent)
{
    VkCommandBuffer commands = primary();
    drawscope_session session = scene_begin(CHOOSE(COUNTER_GPUTime), commands);
    scene_begin_rendering(commands, load.views,
                          load.is_secondary ? VK_SUBPASS_CONTENTS_SECONDARY_COMMAND_BUFFERS
                                            : INLINE);
    VkCommandBuffer draws =
        load.is_secondary ? scene_commands(VK_COMMAND_BUFFER_LEVEL_SECONDARY) : commands;
    expect_ok(drawscope_commands_place(
        session, draws, &(struct drawscope_place){load.views, 0, load.is_secondary}));
    scene_set_load(draws, load.vertex_rounds, load.fragment_rounds);
    if (times_load) {
        scene_sample(session, draws, 1, load.quads, load.side);
    } else {
        scene_draw(draws, load.quads, load.side);
        scene_sample(session, draws, 1, 1, 1);
        scene_draw(draws, load.quads, load.side);
    }
    if (load.is_secondary) {
        assert_success(vkEndCommandBuffer(draws));
        vkCmdExecuteCommands(commands, 1, &draws);
    }
    vkCmdEndRenderPass(commands);
    scene_end(session, commands);
    struct clocks start = clocks_since((struct clocks){0});
    scene_submit(commands);
    assert_success(vkQueueWaitIdle(scene.queue));
    *spent = clocks_since(start);
    return value_of(session, 1, COUNTER_GPUTime);
}

TEST(time_is_a_true_time_of_the_right_draw)
{
    expect_text(description_of(scene.context, COUNTER_GPUTime).description, "finish");
    const struct load loads[] = {
        {0, 300, 1, SIDE, 1, false},
        {2000, 0, 4000, 1, 1, false},
        {0, 150, 1, SIDE, 2, false},
        {0, 300, 1, SIDE, 1, true},
    };
    ARRAY_EACH(load, loads) {
        // The first draw compiles the shaders.
        struct clocks spent;
        time_draws((struct load){0, 0, 1, 1, load->views, false}, true, &spent);
        double heavy = time_draws(*load, true, &spent), light = heavy;
        expect_true_time(heavy, spent);
        for (int attempt = 0; attempt < 8 && light > heavy / 4; attempt++)
            light = time_draws(*load, false, &spent);
        assert_true(light <= heavy / 4);
    }
}

TEST(live_mode_rotates_depths_and_passes_over_a_dropped_frame)
{
    struct drawscope_session_setup setup = USUAL;
    setup.depth = 2;
    expect_ok(drawscope_live_start(scene.context, &setup));
    for (int i = 0; i < 4; i++) {
        VkCommandBuffer commands = primary();
        drawscope_session frame;
        expect_ok(drawscope_live_frame_begin(scene.context, commands, &frame));
        nest(frame, commands, true);
        expect_ok(drawscope_live_frame_end(scene.context, commands));
        if (i != 2)
            scene_submit(commands);
    }
    assert_success(vkQueueWaitIdle(scene.queue));
    struct drawscope_live_value outer, inner;
    expect_ok(drawscope_live_read(scene.context, 1, COUNTER_SamplesPassed, &outer));
    expect_ok(drawscope_live_read(scene.context, 3, COUNTER_SamplesPassed, &inner));
    assert_true(outer.value == 15 * 16 && outer.age == 3);
    assert_true(inner.value == 8 * 16 && inner.age == 0);
}

// A session of a setup of its own, whose commands are thrown away.
static enum drawscope_status drop_session(VkCommandBuffer commands, uint32_t samples)
{
    struct drawscope_session_setup setup = CHOOSE(COUNTER_SamplesPassed);
    setup.samples = samples;
    drawscope_session session;
    enum drawscope_status status = drawscope_session_begin(scene.context, &setup, &session);
    if (status)
        return status;
    expect_ok(drawscope_pass_begin(session, commands));
    scene_end(session, commands);
    VkCommandBufferBeginInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    assert_success(vkResetCommandBuffer(commands, 0));
    assert_success(vkBeginCommandBuffer(commands, &info));
    return drawscope_session_release(session);
}

TEST(the_pools_of_sessions_that_are_never_submitted_are_bounded)
{
    pose_as_hardware(0);
    VkCommandBuffer dropped = primary();
    expect_reading(measure(1), 1, COUNTER_SamplesPassed, 16);
    for (uint32_t samples = 1; samples <= 512; samples++)
        expect_ok(drop_session(dropped, samples));
    expect_failure(drop_session(dropped, 513), DRAWSCOPE_LIMIT, "have not run");

    struct drawscope_session_setup known = CHOOSE(COUNTER_SamplesPassed);
    known.samples = 512;
    VkCommandBuffer commands = primary();
    drawscope_session session = scene_begin(known, commands);
    scene_end(session, commands);
    scene_submit(commands);
    expect_ok(drawscope_session_wait(session, 60000));
    expect_reading(measure(2), 1, COUNTER_SamplesPassed, 32);
    assert_in_range(posed.pools, 256, 270);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(counts_equal_arithmetic),
        SCENE_TEST(a_feature_that_was_not_enabled_is_named),
        SCENE_TEST(samples_nest_across_a_render_pass_by_depth),
        SCENE_TEST(samples_nest_within_a_subpass_in_one_pass),
        SCENE_TEST(a_misuse_spoils_no_later_session),
        SCENE_TEST(only_a_sample_of_time_moves_to_another_command_buffer),
        SCENE_TEST(every_view_is_counted),
        SCENE_TEST(a_gpu_may_share_results_among_the_views),
        SCENE_TEST(threads_record_secondaries_in_a_pass_of_several_submits),
        SCENE_TEST(a_pool_that_is_used_again_never_shows_its_old_results),
        SCENE_TEST(a_sample_that_was_not_submitted_hangs_nothing),
        SCENE_TEST(polling_does_not_wait_for_later_work),
        SCENE_TEST(pending_sessions_are_recycled_safely_and_within_bounds),
        SCENE_TEST(a_lost_device_is_named),
        SCENE_TEST(time_is_a_true_time_of_the_right_draw),
        SCENE_TEST(live_mode_rotates_depths_and_passes_over_a_dropped_frame),
        SCENE_TEST(the_pools_of_sessions_that_are_never_submitted_are_bounded),
    };
    return cmocka_run_group_tests(tests, scene_open_device, scene_close_device);
}
