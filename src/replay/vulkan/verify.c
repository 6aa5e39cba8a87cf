#include "replay/vulkan/verify.h"

#include "replay/compare.h"
#include "replay/vulkan/contents.h"
#include "replay/vulkan/execute.h"
#include "replay/vulkan/image.h"
#include "replay/vulkan/make.h"
#include "replay/vulkan/pictures.h"
#include "vulkan/digest.h"
#include "vulkan/operands.h"

static bool damaged(struct replay *replay)
{
    return FAIL(
        replay->error, ERROR_CAPTURE_DAMAGED,
        "The capture is damaged: something that the program produced does not fit its resource.");
}

bool verify_presented(struct replay *replay, const struct step *step,
                      const struct dsVkPresented *given)
{
    if (!given->image || !given->pixels)
        return damaged(replay);
    struct image image = {0};
    bool worked = image_read(replay, (struct target){.image = OBJECT(given->image)}, &image) &&
                  ((image.width == given->width && image.height == given->height &&
                    image.storage == given->storage) ||
                   damaged(replay));
    if (worked)
        VECTOR_PUSH(&replay->verification->comparisons,
                    compare_presented(replay->capture, step->event, given->pixels, &image));
    free(image.pixels);
    return worked;
}

static bool read_range(void *replay, struct object *buffer, struct range range, void *out)
{
    ((struct replay *)replay)->progress->steps++;
    return contents_read(replay, buffer, range, out, NULL);
}

static size_t part_of(const struct dsVkWritten *given)
{
    struct object *image = OBJECT(given->image);
    return layouts_index(image, format_find(image_info(image)->format)->parts[0].aspect,
                         given->level, given->layer);
}

static bool digest_part(struct replay *replay, const struct dsVkWritten *given,
                        struct digest *digest)
{
    struct object *image = OBJECT(given->image);
    if (!make_object(replay, image))
        return false;
    size_t index = part_of(given);
    if (index == SIZE_MAX)
        return damaged(replay);
    struct transfer_image part = pictures_part(image, index);
    digest->data = malloc(transfer_image_size(&part));
    if (!replay_check(replay,
                      digest->data ? transfer_read_image(ENTITY(image->device)->device->transfer,
                                                         &part, digest->data)
                                   : VK_ERROR_OUT_OF_HOST_MEMORY,
                      "reading an image"))
        return false;
    *digest = digest_of(digest->data, transfer_image_size(&part));
    return true;
}

bool verify_written(struct replay *replay, const struct dsVkWritten *given)
{
    struct object *buffer = OBJECT(given->buffer);
    if (!buffer && !given->image)
        return damaged(replay);
    // Another driver may round otherwise, which a hash cannot tell from a fault.
    if (!given->kept && replay->is_elsewhere)
        return true;
    struct digest digest = {0};
    bool worked =
        buffer ? digest_buffer(&digest, buffer, operands_range(buffer, given->offset, given->size),
                               read_range, replay)
               : digest_part(replay, given, &digest);
    if (worked) {
        struct proof proof = {given->hash, given->data, given->data ? given->kept : 0,
                              .may_be_bytes = given->copied || !buffer};
        VECTOR_PUSH(&replay->verification->comparisons,
                    compare_proof(replay->event - MINIMUM(given->distance, replay->event),
                                  given->copied ? "read-back"
                                  : buffer      ? "written buffer"
                                                : "written image",
                                  &proof, digest.hash, digest.kept ? digest.data : NULL,
                                  digest.size));
        doubts_qualify(&replay->doubts, replay->verification, replay->event,
                       (buffer ?: OBJECT(given->image))->id, buffer ? 0 : part_of(given),
                       (struct range){given->offset, given->offset + digest.size});
    }
    free(digest.data);
    return worked;
}

static bool run_all(struct replay *replay)
{
    return execute_reset(replay, PACE_FAITHFUL) && execute_through(replay, UINT64_MAX);
}

bool verify_replay(struct replay *replay, struct replay_verification *verification)
{
    replay->verification = verification;
    doubts_begin_comparing(&replay->doubts);
    bool worked = run_all(replay);
    replay->verification = NULL;
    return worked && doubts_judge(&replay->doubts, verification, run_all, replay);
}
