#include "replay/vulkan/buffer.h"

#include <inttypes.h>
#include <string.h>

#include "replay/vulkan/contents.h"
#include "replay/vulkan/execute.h"
#include "replay/vulkan/script.h"
#include "vulkan/pipeline.h"

// A descriptor that has the buffer, at an action.
struct sighting {
    uint64_t event;
    const struct object *pipeline;
    uint32_t set, binding;
    struct range range;
};

typedef VECTOR(struct sighting) sighting_list;

static void look_in(const struct bind_point *point, const struct object *buffer, uint64_t event,
                    sighting_list *found)
{
    for (uint32_t index = 0; index < EXECUTION_SET_LIMIT; index++) {
        const struct bound_set *set = &point->sets[index];
        if (!set->descriptors)
            continue;
        VECTOR_EACH(binding, &set->descriptors->bindings) {
            struct sighting sighting = {event, point->pipeline, index, .binding = binding->number};
            for (uint32_t i = 0; descriptor_is_buffer(binding->type) && i < binding->count; i++)
                if (execution_buffer(set, binding, i, &sighting.range) == buffer)
                    VECTOR_PUSH(found, sighting);
        }
    }
}

// This follows the whole capture without the driver.
static sighting_list find_sightings(struct replay *replay, const struct object *buffer)
{
    sighting_list found = {0};
    struct execution execution = {execution_ignore_buffer, execution_ignore_image,
                                  .visit = UINT64_MAX};
    execute_shadow_sets(replay, 0);
    VECTOR_EACH(step, &replay->steps) {
        execute_follow_sets(step);
        if (!step->arguments || !(command_table[step->id].flags & COMMAND_RECORDED))
            continue;
        const struct bind_point *point = execution_bind_point(&execution, step->id);
        if (point && point->pipeline && point->has_changed)
            look_in(point, buffer, step->event, &found);
        execution_follow(&execution, step->id, step->arguments);
        replay->progress->steps++;
    }
    execution_release(&execution);
    execute_shadow_sets(replay, replay->steps_run);
    return found;
}

struct describer {
    const struct sighting *sighting;
    field_list *fields;
};

static void add_block(const uint32_t *words, size_t count, void *context)
{
    const struct describer *describer = context;
    const struct sighting *sighting = describer->sighting;
    field_list *fields = describer->fields;
    size_t before = fields->count;
    reflect_block_fields(words, count, sighting->set, sighting->binding, sighting->range.start,
                         sighting->range.end, fields);
    // Another stage may have given the same block.
    for (size_t i = 0; i < before && before < fields->count; i++)
        if (fields->items[i].start == sighting->range.start &&
            !strcmp(fields->items[i].block, fields->items[before].block))
            fields->count = before;
}

// Takes the sightings of one action at a time, going either way, until a shader has a block there.
static void describe(struct replay *replay, const sighting_list *found, size_t from, int direction,
                     field_list *fields)
{
    for (size_t i = from; i < found->count; i += (size_t)direction) {
        if (fields->count && found->items[i].event != found->items[i - (size_t)direction].event)
            return;
        pipeline_visit_shaders(found->items[i].pipeline, add_block,
                               &(struct describer){&found->items[i], fields});
        replay->progress->steps++;
    }
}

static bool ends_after(const struct replay *replay, const struct object *buffer, uint64_t event)
{
    const struct object *parts[] = {buffer, buffer->memory, buffer->device};
    ARRAY_EACH(part, parts)
        if (*part && ENTITY(*part)->deleted_at == event + 1)
            return true;
    return event == replay->capture->events.count;
}

// A write by the host belongs to the event after it, where the buffer can no longer be asked for.
static bool add_last_writes(struct replay *replay, const struct object *buffer, uint64_t event,
                            uint8_t *contents)
{
    VECTOR_EACH(step, &replay->steps) {
        const struct argument *given = step->call->arguments;
        if (step->event != event || step->id != COMMAND_dsVkMemory || !buffer->memory ||
            given[0].value.u != buffer->memory->id)
            continue;
        const char *data = script_bulk(replay, step->call);
        if (!data)
            return false;
        uint64_t offset = given[1].value.u, start = MAXIMUM(offset, buffer->offset);
        uint64_t end = MINIMUM(offset + given[2].value.u, buffer->offset + buffer_size(buffer));
        if (start < end)
            memcpy(contents + (start - buffer->offset), data + (start - offset), end - start);
        script_release_bulk(replay);
    }
    return true;
}

static void blank_missed(const struct object *object, struct replay_buffer *buffer)
{
    struct range rest = {0, buffer->contents.size}, piece;
    while (ranges_next(&ENTITY(object)->missed, &rest, true, &piece)) {
        memset(buffer->contents.data + piece.start, 0, piece.end - piece.start);
        ranges_add(&buffer->unknown, piece);
    }
}

bool buffer_after(struct replay *replay, uint64_t event, uint64_t resource,
                  struct replay_buffer *buffer)
{
    struct object *object = map_get(&replay->entities, resource);
    if (!object || object->kind != KIND_BUFFER)
        return FAIL(replay->error, ERROR_NO_SUCH_RESOURCE,
                    "Resource %" PRIu64 " is no buffer at event %" PRIu64 ".", resource, event);
    uint64_t size = buffer_size(object);
    buffer->contents = (struct bytes){calloc(size ?: 1, 1), size, size};
    if (!buffer->contents.data)
        return FAIL(replay->error, ERROR_LIMIT,
                    "There is not enough memory for a buffer of %" PRIu64 " bytes.", size);
    if (!execute_seek(replay, (struct moment){.event = event}) ||
        !contents_read(replay, object, (struct range){0, size}, buffer->contents.data,
                       &buffer->unknown) ||
        (ends_after(replay, object, event) &&
         !add_last_writes(replay, object, event, buffer->contents.data)))
        return false;
    blank_missed(object, buffer);

    sighting_list found = find_sightings(replay, object);
    size_t after = 0;
    while (after < found.count && found.items[after].event <= event)
        after++;
    describe(replay, &found, after - 1, -1, &buffer->fields);
    if (!buffer->fields.count)
        describe(replay, &found, after, 1, &buffer->fields);
    VECTOR_RELEASE(&found);
    return true;
}
