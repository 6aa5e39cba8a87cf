#include "replay/vulkan/probe/touches.h"

#include <inttypes.h>

#include "replay/touch.h"
#include "replay/vulkan/device.h"
#include "replay/vulkan/execute.h"
#include "replay/vulkan/probe/probe.h"
#include "replay/vulkan/probe/run.h"
#include "replay/vulkan/probe/writers.h"
#include "replay/vulkan/target.h"

enum {
    RUN_LIMIT = 4096 // of draws, since a driver holds all of a submit's work in memory
};

static bool find_place(struct replay *replay, const struct touches_question *question,
                       struct place *place)
{
    struct object *object = map_get(&replay->entities, question->place.resource);
    struct target base = object && object->kind == KIND_IMAGE_VIEW
                             ? target_of_view(object)
                             : (struct target){.image = object};
    if (!base.image || base.image->kind != KIND_IMAGE)
        return FAIL(replay->error, ERROR_NO_IMAGE, "Resource %" PRIu64 " is not an image.",
                    question->place.resource);
    *place = (struct place){base.image, base.level + question->place.level,
                            base.layer + question->place.layer};
    return true;
}

static bool reset_pool(struct replay *replay, VkQueryPool *pool, uint32_t count)
{
    struct device *device = replay->device;
    VkQueryPoolCreateInfo info = {VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                  .queryType = VK_QUERY_TYPE_OCCLUSION, .queryCount = count};
    if (!replay_check(replay, MAKE(pool, device->call.vkCreateQueryPool, device->handle, &info),
                      "making queries") ||
        !device_record(replay, device))
        return false;
    device->call.vkCmdResetQueryPool(device->commands, *pool, 0, count);
    return true;
}

// A view's count may be in any of a draw's queries.
static bool note_hits(struct replay *replay, const struct run *run, struct map *hits)
{
    const struct device *device = replay->device;
    size_t each = run_queries(run->easel), count = run->events.count * each;
    if (!count)
        return true;
    uint64_t *samples = memory_allocate(count * sizeof(*samples));
    bool worked =
        replay_check(replay,
                     device->call.vkGetQueryPoolResults(
                         device->handle, run->pool, 0, (uint32_t)count, count * sizeof(*samples),
                         samples, sizeof(*samples), VK_QUERY_RESULT_64_BIT),
                     "reading queries");
    for (size_t i = 0; i < count; i++)
        if (samples[i])
            map_set(hits, run->events.items[i / each], hits);
    free(samples);
    return worked;
}

// Returns the step after the run, or NULL on failure.
static const struct step *try_run(struct replay *replay, const struct probe_question *question,
                                  const struct step *first, size_t limit, struct map *hits)
{
    struct easel easel;
    struct run run = {&easel, question, first, .limit = limit};
    if (!execute_seek(replay, (struct moment){first->event, true}))
        return NULL;
    easel_init(replay, &easel, question);
    if (easel_is_empty(&easel))
        return first + 1;
    bool worked = reset_pool(replay, &run.pool, (uint32_t)limit * run_queries(&easel)) &&
                  run_draw(replay, &run) && note_hits(replay, &run, hits);
    device_abandon(replay->device);
    replay->device->call.vkDestroyQueryPool(replay->device->handle, run.pool, NULL);
    VECTOR_RELEASE(&run.events);
    return worked ? run.step : NULL;
}

static bool try_writers(struct replay *replay, const struct touches_question *asked,
                        const writer_list *writers, struct map *hits, struct answer *answer)
{
    const struct step *next = replay->steps.items;
    struct probe_question question = {asked->last_event, .changes = PROBE_ALL_PASS,
                                      .region = {asked->x, asked->y, 1, 1}};
    VECTOR_EACH(writer, writers) {
        struct touch touch = writer->touch;
        bool is_draw = touch.kind == TOUCH_DRAW;
        size_t left = (size_t)(writers->items + writers->count - writer);
        question.layer = touch.layer;
        if (is_draw && writer->step >= next &&
            !(next = try_run(replay, &question, writer->step, MINIMUM(left, RUN_LIMIT), hits)))
            return false;
        bool is_touch = !is_draw || map_get(hits, touch.event);
        if (is_touch && writer->is_layered &&
            !touch_reaches_layer(replay, probe_answer, asked, &touch, &is_touch))
            return false;
        if (!is_touch)
            touch = (struct touch){.event = touch.event, .kind = TOUCH_OTHER};
        if (is_touch || writer->may_store)
            ANSWER_ADD(answer, 0, touch);
    }
    return true;
}

bool touches_answer(struct replay *replay, const void *question, struct answer *answer)
{
    struct place place;
    if (!find_place(replay, question, &place))
        return false;
    writer_list writers = {0};
    struct map hits = {0};
    writers_find(replay, place, question, &writers);
    bool worked = try_writers(replay, question, &writers, &hits, answer);
    if (!worked)
        execute_forget(replay);
    map_release(&hits);
    VECTOR_RELEASE(&writers);
    return worked;
}
