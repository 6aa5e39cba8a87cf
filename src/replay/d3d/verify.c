#include "replay/d3d/verify.h"

#include <stdio.h>

#include "base/hash.h"
#include "d3d/transfer.h"
#include "replay/compare.h"
#include "replay/d3d/contents.h"
#include "replay/d3d/devices.h"
#include "replay/d3d/execute.h"

enum {
    PROBLEM_LIMIT = 20
};

static bool misfits(struct replay *replay)
{
    return replay_damaged(replay, "what the program produced does not fit its resource");
}

bool verify_presented(struct replay *replay, const struct step *step)
{
    const struct dsD3DPresented *given = step_arguments(replay, step);
    if (!given)
        return false;
    if (!given->texture || !given->pixels)
        return misfits(replay);
    struct image image = {0};
    bool worked = transfer_read_presented(step->device->own.transfer, given->texture, &image,
                                          replay->error) &&
                  ((image.width == given->width && image.height == given->height &&
                    image.storage == given->storage) ||
                   misfits(replay));
    if (worked)
        VECTOR_PUSH(&replay->verification->comparisons,
                    compare_presented(replay->capture, step->event, given->pixels, &image));
    free(image.pixels);
    return worked;
}

static void *read_written(struct replay *replay, struct object *resource,
                          const struct dsD3DWritten *given)
{
    if (resource->kind == OBJECT_TEXTURE)
        return contents_read(replay, resource, given->subresource);
    void *data = memory_try_large(given->length);
    if (data ? contents_read_buffer(replay, resource, given->offset, given->length, data)
             : FAIL(replay->error, ERROR_LIMIT, "There is not enough memory to compare a buffer."))
        return data;
    free(data);
    return NULL;
}

static bool is_on_same_driver(struct replay *replay)
{
    struct replay_device device;
    return devices_probe("d3d11", &device, replay->error) &&
           !strcmp(device.renderer, capture_property(replay->capture, "renderer"));
}

bool verify_written(struct replay *replay, const struct step *step)
{
    const struct dsD3DWritten *given = step_given(replay, step);
    if (!given)
        return false;
    struct object *resource = step_object(replay, given->resource);
    bool is_buffer = resource->kind == OBJECT_BUFFER;
    uint64_t whole = object_is_resource(resource)
                         ? subresource_at(&resource->storage, given->subresource).size
                         : 0;
    if (!whole || given->offset > whole || given->length > whole - given->offset)
        return misfits(replay);
    // Another driver may round otherwise, which a hash cannot tell from a fault.
    if (!given->kept && !is_on_same_driver(replay))
        return true;
    char *data = read_written(replay, resource, given);
    if (!data)
        return false;
    const char *actual = data + (is_buffer ? 0 : given->offset);
    struct proof proof = {given->hash, given->data, given->data ? given->kept : 0,
                          .may_be_bytes = given->copied || !is_buffer};
    VECTOR_PUSH(&replay->verification->comparisons,
                compare_proof(step->event - MINIMUM(given->distance, step->event),
                              given->copied ? "read-back"
                              : is_buffer   ? "written buffer"
                                            : "written image",
                              &proof, hash_bytes(actual, given->length), actual, given->length));
    free(data);
    return true;
}

void verify_note_stranger(struct replay *replay, const struct step *step,
                          const struct object *object)
{
    struct replay_verification *verification = replay->verification;
    size_t count = verification ? verification->problems.count : PROBLEM_LIMIT;
    if (count == PROBLEM_LIMIT ||
        (count && verification->problems.items[count - 1].event == step->event))
        return;
    struct replay_problem problem = {step->event, .undefined = true};
    (void)snprintf(problem.message, sizeof(problem.message),
                   "The program used %s %llu on a device that did not make it, which is undefined. "
                   "The replay uses none.",
                   objects_kind_name(object->kind), object->id);
    VECTOR_PUSH(&verification->problems, problem);
}

bool verify_replay(struct replay *replay, struct replay_verification *verification)
{
    replay->verification = verification;
    bool worked = execute_reset(replay) && execute_all(replay) && execute_finish(replay);
    replay->verification = NULL;
    return worked;
}
