#include "replay/vulkan/measure.h"

#include "counters/catalogue.h"
#include "replay/gauge.h"
#include "replay/vulkan/device.h"
#include "replay/vulkan/execute.h"
#include "replay/vulkan/experiment.h"
#include "replay/vulkan/pins.h"
#include "replay/vulkan/scope.h"
#include "replay/vulkan/survey.h"
#include "replay/vulkan/system.h"
#include "vulkan/pass.h"

enum {
    VIEW_LIMIT = 32 // the bits of a view mask
};

struct station {
    struct device *device;
    struct gauge gauge;
};

// No query of the stages before the rasteriser may be active at a draw of mesh tasks. So a capture
// that has one is measured twice: for the other counters, and for those with such draws left out.
enum round {
    ROUND_OF_ALL,
    ROUND_WITH_MESHES,
    ROUND_WITHOUT_MESHES,
};

struct measurer {
    struct observer observer;
    enum round round;
    const struct replay_question *question;
    struct replay_measurement *measurement;
    size_t timed_column; // the stopwatch's, or SIZE_MAX
    VECTOR(struct station) stations;
    struct calibration calibration;
};

static bool make_context(VkDevice device, const VkDeviceCreateInfo *info, struct gauge *gauge,
                         struct error *error)
{
    struct drawscope_vulkan_setup setup = {
        vulkan.instance, vulkan.physical, device, vulkan.family, info, .sessions = 1};
    return gauge_check(drawscope_context_create_vulkan(&setup, &gauge->context), error);
}

bool measure_catalogue(struct bytes *packed, struct error *error)
{
    struct arena arena = {0};
    VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO};
    VkDevice device = VK_NULL_HANDLE;
    struct gauge gauge = {0};
    system_prepare_device(&info, &arena);
    bool worked =
        (!MAKE(&device, vulkan.call.vkCreateDevice, vulkan.physical, &info) ||
         FAIL(error, ERROR_NO_DRIVER, "%s would not make a device.",
              vulkan.properties.deviceName)) &&
        make_context(device, &info, &gauge, error) &&
        gauge_pack_catalogue(
            gauge.context,
            (struct gauge_additions){system_has_timestamps() ? NULL : MEASURE_STOPWATCH, false},
            packed, error);
    gauge_release(&gauge);
    if (device)
        ((PFN_vkDestroyDevice)vulkan.get_device_function(device, "vkDestroyDevice"))(device, NULL);
    arena_release(&arena);
    return worked;
}

static bool time_submit(struct replay *replay, double *milliseconds)
{
    uint64_t before = replay->waited_ns;
    bool worked = scope_finish(replay);
    *milliseconds = (double)(replay->waited_ns - before) / 1e6;
    return worked;
}

// A timestamp gives a CPU driver a scene to set up and its threads to wake, as a draw does.
static bool calibrate(struct replay *replay, size_t row, const struct step *step)
{
    (void)row;
    struct calibration *calibration = &((struct measurer *)replay->observer)->calibration;
    struct device *device = replay->device;
    if (command_table[step->id].action != ACTION_DRAW || !calibration_is_due(calibration))
        return true;
    VkQueryPoolCreateInfo info = {VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                  .queryType = VK_QUERY_TYPE_TIMESTAMP, .queryCount = VIEW_LIMIT};
    VkQueryPool pool = VK_NULL_HANDLE;
    double milliseconds = 0;
    bool worked =
        replay_check(replay, MAKE(&pool, device->call.vkCreateQueryPool, device->handle, &info),
                     "making timestamps") &&
        device_begin_aside(replay, device);
    if (worked)
        device->call.vkCmdResetQueryPool(device->aside, pool, 0, VIEW_LIMIT);
    worked = worked && device_end_aside(replay, device) && scope_take_up(replay);
    if (worked && vulkan.family_properties.timestampValidBits)
        device->call.vkCmdWriteTimestamp(device->commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, pool,
                                         0);
    worked = worked && time_submit(replay, &milliseconds);
    VECTOR_PUSH(&calibration->times, milliseconds);
    device->call.vkDestroyQueryPool(device->handle, pool, NULL);
    return worked;
}

static double *time_of(const struct measurer *measurer, size_t row)
{
    return &measurer->measurement->values
                .items[row * measurer->question->counter_count + measurer->timed_column];
}

static bool stop_watch(struct replay *replay, size_t row, const struct step *step)
{
    return !experiment_suits(replay, step->id) ||
           time_submit(replay, time_of((struct measurer *)replay->observer, row));
}

static bool run_observed(struct replay *replay, struct measurer *measurer)
{
    replay->observer = &measurer->observer;
    bool worked = execute_through(replay, UINT64_MAX);
    replay->observer = NULL;
    return worked;
}

static bool run_stopwatch(struct replay *replay, struct measurer *measurer)
{
    measurer->observer = (struct observer){.prepare = calibrate, .after = stop_watch};
    measurer->measurement->totals.passes++;
    return execute_reset(replay, PACE_STEPWISE) && run_observed(replay, measurer);
}

static bool draws_meshes(const struct step *step)
{
    return step->id == COMMAND_vkCmdDrawMeshTasksEXT ||
           step->id == COMMAND_vkCmdDrawMeshTasksIndirectEXT ||
           step->id == COMMAND_vkCmdDrawMeshTasksIndirectCountEXT;
}

static bool is_in_round(enum round round, const struct gauge *gauge, const char *name)
{
    uint32_t id;
    if (round == ROUND_OF_ALL || drawscope_counter_find(gauge->context, name, &id))
        return true;
    bool counts_geometry = (id >= COUNTER_VerticesIn && id <= COUNTER_PrimitivesRejected) ||
                           id == COUNTER_VertexReuse || id == COUNTER_SamplesPerPrimitive;
    return counts_geometry == (round == ROUND_WITHOUT_MESHES);
}

static const struct gauge *gauge_for(const struct replay *replay, const struct step *step)
{
    const struct measurer *measurer = (struct measurer *)replay->observer;
    if (measurer->round == ROUND_WITHOUT_MESHES && draws_meshes(step))
        return NULL;
    VECTOR_EACH(station, &measurer->stations)
        if (station->device == replay->device && station->gauge.passes &&
            experiment_suits(replay, step->id))
            return &station->gauge;
    return NULL;
}

static bool begin_sample(struct replay *replay, size_t row, const struct step *step)
{
    const struct gauge *gauge = gauge_for(replay, step);
    VkCommandBuffer commands = replay->device->commands;
    struct drawscope_place place = {.views = rendering_views(scope_rendering(replay->scope))};
    return !gauge ||
           gauge_check(drawscope_commands_place(gauge->session, commands, &place)
                           ?: drawscope_sample_begin(gauge->session, (uint32_t)row, commands),
                       replay->error);
}

static bool end_sample(struct replay *replay, size_t row, const struct step *step)
{
    (void)row;
    const struct gauge *gauge = gauge_for(replay, step);
    return !gauge || gauge_check(drawscope_sample_end(gauge->session, replay->device->commands),
                                 replay->error);
}

// A sample in a multiview pass takes a query for each view.
static uint32_t most_views(const struct replay *replay)
{
    uint32_t masks = 0;
    VECTOR_EACH(step, &replay->steps) {
        const union any_arguments *given = step->arguments;
        enum command_id id = command_table[step->id].canonical;
        if (id == COMMAND_vkCmdBeginRendering && given->vkCmdBeginRendering.pRenderingInfo)
            masks |= given->vkCmdBeginRendering.pRenderingInfo->viewMask;
        if ((id != COMMAND_vkCmdBeginRenderPass && id != COMMAND_vkCmdBeginRenderPass2) ||
            !given->vkCmdBeginRenderPass.pRenderPassBegin)
            continue;
        const struct object *pass =
            OBJECT(given->vkCmdBeginRenderPass.pRenderPassBegin->renderPass);
        for (uint32_t i = 0; i < pass_subpass_count(pass); i++)
            masks |= pass_subpass(pass, i).view_mask;
    }
    return masks ? (uint32_t)__builtin_popcount(masks) : 1;
}

// A session may have to begin before any command buffer does, so all begin before the replay.
static bool open_stations(struct replay *replay, struct measurer *measurer, uint32_t *passes)
{
    VECTOR_EACH(step, &replay->steps) {
        const struct dsVkBatch *batch = step->id == COMMAND_dsVkBatch ? step->arguments : NULL;
        if (batch && batch->device && !device_of(replay, OBJECT(batch->device)))
            return false;
    }
    VECTOR_EACH(entity, &replay->made) {
        struct device *device = (*entity)->device;
        if (!device)
            continue;
        VECTOR_PUSH(&measurer->stations, (struct station){.device = device});
        struct gauge *gauge = &measurer->stations.items[measurer->stations.count - 1].gauge;
        if (!make_context(device->handle, device->info, gauge, replay->error))
            return false;
        for (size_t i = 0; i < measurer->question->counter_count; i++)
            if (i != measurer->timed_column &&
                is_in_round(measurer->round, gauge, measurer->question->counters[i]))
                gauge_offer(gauge, measurer->question, i, false);
        if (!gauge_begin(gauge, replay->rows.count * most_views(replay), replay->error))
            return false;
        *passes = MAXIMUM(*passes, gauge->passes);
    }
    return true;
}

static bool bound_pass(struct replay *replay, const struct measurer *measurer, bool begins)
{
    VECTOR_EACH(station, &measurer->stations) {
        struct device *device = station->device;
        drawscope_session session = station->gauge.session;
        if (!station->gauge.passes)
            continue;
        if (!device_begin_aside(replay, device) ||
            !gauge_check(begins ? drawscope_pass_begin(session, device->aside)
                                      ?: drawscope_pass_submit_info(session, &device->submit_chain)
                                : drawscope_pass_end(session, device->aside),
                         replay->error) ||
            !device_end_aside(replay, device))
            return false;
        if (!begins)
            device->submit_chain = NULL;
    }
    return true;
}

static bool run_round(struct replay *replay, struct measurer *measurer, enum round round)
{
    uint32_t passes = 0;
    measurer->round = round;
    measurer->stations.count = 0;
    measurer->observer = (struct observer){.before = begin_sample, .after = end_sample};
    // Lavapipe crashes if a query begins where a stage has push constants and no pipeline.
    // Stepwise, a sample begins before any state is set.
    enum pace pace = system_is_software() ? PACE_STEPWISE : PACE_FAITHFUL;
    bool worked = execute_reset(replay, pace) && open_stations(replay, measurer, &passes);
    for (uint32_t pass = 0; worked && pass < passes; pass++)
        worked = (!pass || execute_reset(replay, pace)) && bound_pass(replay, measurer, true) &&
                 run_observed(replay, measurer) && bound_pass(replay, measurer, false);
    measurer->measurement->totals.passes += passes;
    VECTOR_EACH(station, &measurer->stations) {
        worked = worked && gauge_collect(&station->gauge, measurer->question, measurer->measurement,
                                         replay->error);
        device_abandon(station->device);
        station->device->submit_chain = NULL;
        gauge_release(&station->gauge);
    }
    return worked;
}

static bool run_samples(struct replay *replay, struct measurer *measurer)
{
    VECTOR_EACH(step, &replay->steps)
        if (draws_meshes(step))
            return run_round(replay, measurer, ROUND_WITH_MESHES) &&
                   run_round(replay, measurer, ROUND_WITHOUT_MESHES);
    return run_round(replay, measurer, ROUND_OF_ALL);
}

// Only the time for which the device has commands, which leaves out our recording and uploads.
static bool time_whole(struct replay *replay, double *milliseconds)
{
    if (!execute_reset(replay, PACE_FAITHFUL))
        return false;
    uint64_t before = replay->waited_ns;
    bool worked = execute_through(replay, UINT64_MAX);
    *milliseconds = (double)(replay->waited_ns - before) / 1e6;
    return worked;
}

// It finds which images only fragments read.
static bool survey_once(struct replay *replay)
{
    struct replay_survey survey = {0};
    bool worked = replay->has_surveyed || survey_replay(replay, &survey);
    survey_release(&survey);
    return worked;
}

bool measure_replay(struct replay *replay, const struct replay_question *question,
                    struct replay_measurement *measurement)
{
    struct measurer measurer = {
        .question = question,
        .measurement = measurement,
        .timed_column =
            system_has_timestamps() ? SIZE_MAX : measurement_column(question, "GPUTime"),
    };
    bool uses_clock = measurer.timed_column != SIZE_MAX;
    measurement_prepare(measurement, replay->rows.count, question);
    bool worked = (!(question->experiment & EXPERIMENT_TINY_TEXTURES) || survey_once(replay)) &&
                  pins_hold(replay);
    replay->experiment = question->experiment;
    worked =
        worked && (!uses_clock || run_stopwatch(replay, &measurer)) &&
        (question->counter_count == uses_clock || run_samples(replay, &measurer)) &&
        (!question->wants_whole || time_whole(replay, &measurement->totals.whole_milliseconds));
    replay->experiment = 0;
    replay->pinning = PINS_OFF;
    VECTOR_RELEASE(&measurer.stations);
    measurement->totals.finish_milliseconds = calibration_end(&measurer.calibration);
    return worked;
}
