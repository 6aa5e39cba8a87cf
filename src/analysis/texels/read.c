#include "analysis/texels/read.h"

bool texels_read_packed(struct worker *worker, const struct image_question *question,
                        struct image *image, struct image_facts *facts, struct error *error)
{
    struct answer answer = {0};
    if (!worker_inquire(worker, INQUIRY_IMAGE, question, sizeof(*question), &answer, error))
        return false;
    bool sound = ANSWER_COUNT(&answer, IMAGE_PART_IMAGE, struct image) == 1 &&
                 ANSWER_COUNT(&answer, IMAGE_PART_FACTS, struct image_facts) == 1;
    if (sound) {
        *image = *ANSWER_ITEMS(&answer, IMAGE_PART_IMAGE, struct image);
        image->pixels = answer.parts[IMAGE_PART_PIXELS].data;
        image->format[sizeof(image->format) - 1] = 0;
        // A buffer texture is one very long row, so only the area is bounded.
        sound = (uint64_t)image->width * image->height <= UINT32_MAX &&
                image->storage <= IMAGE_UNSIGNED && image->channels >= 1 && image->channels <= 4 &&
                image_packed_size(image) == answer.parts[IMAGE_PART_PIXELS].size;
        const struct region *region = &question->region;
        sound &=
            ANSWER_ITEMS(&answer, IMAGE_PART_FACTS, struct image_facts)->aspect < ASPECT_COUNT &&
            (!region->width || (image->width == region->width && image->height == region->height));
        answer.parts[IMAGE_PART_PIXELS] = (struct bytes){0};
    }
    if (sound && facts)
        *facts = *ANSWER_ITEMS(&answer, IMAGE_PART_FACTS, struct image_facts);
    answer_release(&answer);
    return sound || worker_reject(worker, error);
}

bool texels_unpack(struct image *image, struct error *error)
{
    return image_unpack(image) ||
           FAIL(error, ERROR_LIMIT, "There is not enough memory for the image.");
}

bool texels_read_image(struct worker *worker, const struct image_question *question,
                       struct image *image, struct image_facts *facts, struct error *error)
{
    return texels_read_packed(worker, question, image, facts, error) && texels_unpack(image, error);
}
