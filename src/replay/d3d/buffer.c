#include "replay/d3d/buffer.h"

#include <stdio.h>

#include "d3d/transfer.h"
#include "replay/d3d/bound.h"
#include "replay/d3d/contents.h"
#include "replay/d3d/execute.h"
#include "replay/d3d/uses.h"

// A slot that has a buffer, at an action whose shader declares it.
struct sighting {
    uint64_t event;
    const struct object *shader;
    enum dxbc_register type;
    uint32_t slot, start, end;
};

typedef VECTOR(struct sighting) sighting_list;

struct sightings {
    struct visitor visitor;
    use_list uses;
    struct map lists; // by the buffer's id
    bool is_complete;
};

static void release_sightings(void *data)
{
    struct sightings *sightings = data;
    MAP_EACH(entry, &sightings->lists) {
        VECTOR_RELEASE((sighting_list *)entry->value);
        free(entry->value);
    }
    map_release(&sightings->lists);
    VECTOR_RELEASE(&sightings->uses);
}

static bool look_at(struct visitor *visitor, struct replay *replay, const struct step *step)
{
    struct sightings *sightings = (struct sightings *)visitor;
    uses_list_planned(replay, step, &sightings->uses);
    VECTOR_EACH(use, &sightings->uses) {
        if (use->role != USE_UNIFORM_BLOCK && use->role != USE_STORAGE_BLOCK)
            continue;
        sighting_list *list = map_get(&sightings->lists, use->object->id);
        if (!list)
            map_set(&sightings->lists, use->object->id, list = memory_allocate(sizeof(*list)));
        enum dxbc_register type = !use->view ? DXBC_REGISTER_CONSTANT_BUFFER
                                  : use->view->kind == OBJECT_SHADER_VIEW
                                      ? DXBC_REGISTER_RESOURCE
                                      : DXBC_REGISTER_UNORDERED_VIEW;
        VECTOR_PUSH(list,
                    (struct sighting){step->event,
                                      bound_shader(replay, (uint32_t)__builtin_ctz(use->stages)),
                                      type, use->slot, use->box.left, use->box.right});
    }
    return true;
}

static const struct sightings *find_sightings(struct replay *replay)
{
    struct sightings *sightings =
        replay_annex(replay, ANNEX_BUFFERS, sizeof(*sightings), release_sightings);
    if (!sightings->is_complete) {
        release_sightings(sightings);
        sightings->visitor =
            (struct visitor){.before = look_at, .only_actions = true, .is_dry = true};
        sightings->is_complete = execute_walk(replay, 0, UINT64_MAX, &sightings->visitor);
    }
    return sightings->is_complete ? sightings : NULL;
}

// Each stage may have the same range, and one of them is enough.
static void add_block(const struct sighting *sighting, field_list *fields)
{
    VECTOR_EACH(field, fields)
        if (field->start == sighting->start)
            return;
    dxbc_slot_fields(&sighting->shader->shader.code, sighting->type, sighting->slot,
                     sighting->start, sighting->end, fields);
}

// As the last action until the event had it, or else the first one after.
static void describe(const sighting_list *list, uint64_t event, field_list *fields)
{
    uint64_t chosen = 0;
    VECTOR_EACH(sighting, list)
        if (!chosen || sighting->event <= event)
            chosen = sighting->event;
    VECTOR_EACH(sighting, list)
        if (sighting->event == chosen)
            add_block(sighting, fields);
}

// For a structured buffer that no shader has, such as one that is only read back.
static void describe_by_stride(const struct resource_shape *shape, field_list *fields)
{
    uint32_t word = sizeof(uint32_t);
    if (shape->misc_flags & D3D11_RESOURCE_MISC_BUFFER_STRUCTURED && shape->stride >= word)
        VECTOR_PUSH(fields, (struct field){"structures",
                                           0,
                                           shape->width,
                                           "words[][]",
                                           0,
                                           {{0, shape->stride}, {shape->stride / word, word}},
                                           .type = VALUE_U32,
                                           .rows = 1,
                                           .columns = 1});
}

static bool read_bytes(struct replay *replay, struct object *buffer, uint64_t offset, uint64_t size,
                       struct bytes *out)
{
    uint64_t room = MINIMUM(size, buffer->storage.width);
    *out = (struct bytes){memory_try_large(room), room, room};
    return out->data ? contents_read_buffer(replay, buffer, offset, size, out->data)
                     : FAIL(replay->error, ERROR_LIMIT,
                            "There is not enough memory for a buffer of %llu bytes.", size);
}

static bool is_no_buffer(struct replay *replay, uint64_t resource, uint64_t event)
{
    const struct object *object = objects_find(replay, resource);
    if (object && object_is_view(object) && object->view.resource->kind == OBJECT_BUFFER)
        return FAIL(replay->error, ERROR_NO_SUCH_RESOURCE,
                    "Resource %llu is no buffer, but a view of buffer %llu. Name that.", resource,
                    object->view.resource->id);
    return FAIL(replay->error, ERROR_NO_SUCH_RESOURCE, "Resource %llu is no buffer at event %llu.",
                resource, event);
}

bool buffer_after(struct replay *replay, uint64_t event, uint64_t resource,
                  struct replay_buffer *buffer)
{
    struct object *object = objects_find(replay, resource);
    if (!object || object->kind != OBJECT_BUFFER)
        return is_no_buffer(replay, resource, event);
    if (object->storage.bind_flags &
        (D3D11_BIND_CONSTANT_BUFFER | D3D11_BIND_SHADER_RESOURCE | D3D11_BIND_UNORDERED_ACCESS)) {
        const struct sightings *sightings = find_sightings(replay);
        if (!sightings)
            return false;
        if (map_get(&sightings->lists, resource))
            describe(map_get(&sightings->lists, resource), event, &buffer->fields);
    }
    if (!buffer->fields.count)
        describe_by_stride(&object->storage, &buffer->fields);
    return execute_seek(replay, (struct moment){.event = event}) &&
           read_bytes(replay, object, 0, object->storage.width, &buffer->contents);
}

bool buffer_answer_bytes(struct replay *replay, const void *question, struct answer *answer)
{
    const struct bytes_question *asked = question;
    struct object *object = objects_find(replay, asked->resource);
    if (!object || (object->kind != OBJECT_BUFFER && !object_has_counter(object)))
        return is_no_buffer(replay, asked->resource, asked->moment.event);
    if (!execute_seek(replay, asked->moment) || !objects_make(replay, object))
        return false;
    if (object->kind == OBJECT_BUFFER)
        return read_bytes(replay, object, asked->offset, asked->size, &answer->parts[0]);
    uint32_t count;
    if (asked->offset > sizeof(count) || asked->size > sizeof(count) - asked->offset)
        return FAIL(replay->error, ERROR_OUT_OF_RANGE, "The counter of view %llu has four bytes.",
                    object->id);
    if (!transfer_read_counter(object->device->own.transfer, object->made, &count, replay->error))
        return false;
    bytes_append(&answer->parts[0], (const char *)&count + asked->offset, asked->size);
    return true;
}
