#include "replay/choice.h"

#include <inttypes.h>

static bool refuse(const struct image_facts *facts, const char *noun, uint64_t asked,
                   uint32_t first, uint32_t last, struct error *error)
{
    if (first == last)
        return FAIL(error, ERROR_OUT_OF_RANGE,
                    "Resource %" PRIu64 " has no %s %" PRIu64 ": it has only %s %" PRIu32 ".",
                    facts->place.resource, noun, asked, noun, first);
    return FAIL(error, ERROR_OUT_OF_RANGE,
                "Resource %" PRIu64 " has no %s %" PRIu64 ": it has %ss %" PRIu32 " to %" PRIu32
                "%s.",
                facts->place.resource, noun, asked, noun, first, last,
                asked > first && asked < last ? ", with gaps" : "");
}

bool choice_level(const struct image_question *asked, uint32_t levels, struct image_facts *facts,
                  struct error *error)
{
    if (asked->place.level || asked->insists & INSIST_ON_LEVEL)
        facts->place.level = asked->place.level;
    facts->levels = 32 - (uint32_t)__builtin_clz(levels);
    return (facts->place.level < facts->levels && levels >> facts->place.level & 1) ||
           refuse(facts, "mip level", facts->place.level, (uint32_t)__builtin_ctz(levels),
                  facts->levels - 1, error);
}

bool choice_aspect(const struct image_question *asked, struct image_facts *facts,
                   struct error *error)
{
    facts->aspect = asked->aspect ?: facts->aspect ?: (uint32_t)__builtin_ctz(facts->aspects);
    if (facts->aspect == ASPECT_COLOR && facts->aspects >> ASPECT_PLANE_0)
        facts->aspect = ASPECT_PLANE_0;
    if (facts->aspect < ASPECT_COUNT && facts->aspects >> facts->aspect & 1)
        return true;
    struct bytes names = {0};
    for (uint32_t left = facts->aspects; left; left &= left - 1)
        bytes_print(&names, "%s%s",
                    !names.size         ? ""
                    : left & (left - 1) ? ", "
                                        : " and ",
                    texels_aspect_name((uint32_t)__builtin_ctz(left)));
    error_set(error, ERROR_OUT_OF_RANGE, "Resource %" PRIu64 " has no %s aspect: it has %s.",
              facts->place.resource, texels_aspect_name(facts->aspect), (const char *)names.data);
    bytes_release(&names);
    return false;
}

bool choice_layer(const struct image_question *asked, struct image_facts *facts,
                  struct error *error)
{
    bool is_chosen = asked->place.layer || asked->insists & INSIST_ON_LAYER;
    uint32_t *layer = &facts->place.layer;
    if (asked->face && (!facts->is_cube || facts->layers < 6 || asked->face > 6))
        return FAIL(error, ERROR_OUT_OF_RANGE,
                    "Resource %" PRIu64 " is not a cube map, so it has no faces.",
                    facts->place.resource);
    if (asked->face) {
        uint32_t cube = is_chosen ? asked->place.layer : *layer / 6;
        if (cube >= facts->layers / 6)
            return refuse(facts, "cube", cube, 0, facts->layers / 6 - 1, error);
        *layer = cube * 6 + asked->face - 1;
    } else if (is_chosen) {
        *layer = asked->place.layer;
    }
    if (*layer >= facts->layers)
        return refuse(facts, facts->is_volume ? "slice" : "layer", *layer, 0, facts->layers - 1,
                      error);
    return asked->sample <= facts->samples ||
           refuse(facts, "sample", asked->sample - 1, 0, facts->samples - 1, error);
}

bool choice_region(const struct image_question *asked, const struct image_facts *facts,
                   struct region *region, struct error *error)
{
    *region =
        asked->region.width ? asked->region : (struct region){0, 0, facts->width, facts->height};
    if (!facts->width || !facts->height)
        return FAIL(error, ERROR_NO_IMAGE, "Resource %" PRIu64 " has no pixels at that event.",
                    facts->place.resource);
    uint64_t right = (uint64_t)region->x + region->width - 1;
    uint64_t bottom = (uint64_t)region->y + region->height - 1;
    return (region->height && right < facts->width && bottom < facts->height) ||
           FAIL(error, ERROR_OUT_OF_RANGE,
                "There is no pixel %" PRIu64 ",%" PRIu64 ": the image is %" PRIu32 "x%" PRIu32
                ", so x goes from 0 to %" PRIu32 " and y from 0 to %" PRIu32 ".",
                right, bottom, facts->width, facts->height, facts->width - 1, facts->height - 1);
}

bool choice_row(const struct image_question *asked, uint64_t view, uint64_t texels,
                struct image_facts *facts, struct region *region, struct error *error)
{
    *facts = (struct image_facts){.place.resource = view,
                                  .aspects = 1U << ASPECT_COLOR,
                                  .width = texels < UINT32_MAX ? (uint32_t)texels : UINT32_MAX,
                                  .height = 1,
                                  .layers = 1,
                                  .samples = 1};
    return choice_level(asked, 1, facts, error) && choice_aspect(asked, facts, error) &&
           choice_layer(asked, facts, error) && choice_region(asked, facts, region, error);
}

bool choice_probed(const struct probe_question *asked, uint32_t width, uint32_t height,
                   uint32_t layers, struct region *region, struct error *error)
{
    *region = asked->region.width ? asked->region : (struct region){0, 0, width, height};
    if (region->x >= width || region->y >= height || region->width > width - region->x ||
        !region->height || region->height > height - region->y)
        return FAIL(error, ERROR_OUT_OF_RANGE,
                    "The %u x %u pixels at %u,%u are not all in the target of event %" PRIu64
                    ", whose pixels run from 0,0 to %u,%u.",
                    region->width, region->height, region->x, region->y, asked->event, width - 1,
                    height - 1);
    return asked->layer < layers ||
           FAIL(error, ERROR_OUT_OF_RANGE,
                "Event %" PRIu64 " has no layer %u: it draws to layers 0 to %u.", asked->event,
                asked->layer, layers - 1);
}

void choice_answer(struct answer *answer, struct image image, struct image_facts facts)
{
    size_t size = image_packed_size(&image);
    answer->parts[IMAGE_PART_PIXELS] = (struct bytes){image.pixels, size, size};
    image.pixels = NULL;
    ANSWER_ADD(answer, IMAGE_PART_IMAGE, image);
    ANSWER_ADD(answer, IMAGE_PART_FACTS, facts);
}
