#include "analysis/state/difference_pictures.h"

#include <string.h>

#include "analysis/texels/read.h"
#include "base/hash.h"

void difference_pictures_drop(struct image images[2])
{
    free(images[0].pixels);
    free(images[1].pixels);
    memset(images, 0, 2 * sizeof(*images));
}

bool difference_pictures_read(const struct difference_source *source, uint32_t level,
                              uint32_t layer, struct image *image, struct image_facts *facts,
                              struct error *error)
{
    struct image_question question = {source->moment, source->part.place,
                                      .aspect = source->part.aspect};
    question.place.level += level;
    question.place.layer += layer;
    *facts = (struct image_facts){0};
    if (texels_read_image(source->worker, &question, image, facts, error))
        return true;
    free(image->pixels);
    *image = (struct image){0};
    return error->code == ERROR_NO_IMAGE || error->code == ERROR_NO_SUCH_RESOURCE ||
           error->code == ERROR_OUT_OF_RANGE;
}

static bool has_more(uint32_t index, uint32_t in_use, uint32_t first, uint32_t whole)
{
    return (!in_use || index < in_use) && (uint64_t)first + index < whole;
}

bool difference_pictures_compare(const struct difference_source sources[2],
                                 struct difference_pictures *found, struct image images[2],
                                 struct error *error)
{
    const struct tree_resource *part = &sources[0].part;
    for (uint32_t level = 0, layer = 0;;) {
        difference_pictures_drop(images);
        for (unsigned i = 0; i < 2; i++)
            if (!difference_pictures_read(&sources[i], level, layer, &images[i], &found->facts[i],
                                          error))
                return false;
        found->contrast = contrast_measure(&images[0], &images[1]);
        if (found->contrast.differing)
            return true;
        if (has_more(++layer, part->layers, part->place.layer, found->facts[0].layers))
            continue;
        layer = 0;
        if (!has_more(++level, part->levels, part->place.level, found->facts[0].levels))
            break;
    }
    difference_pictures_drop(images);
    return true;
}

bool difference_pictures_hash(const struct difference_source *source, uint64_t *hash,
                              struct error *error)
{
    struct image_facts facts;
    uint32_t layer = 0;
    do {
        struct image image = {0};
        if (!difference_pictures_read(source, 0, layer, &image, &facts, error))
            return false;
        *hash = *hash * 31 + hash_bytes(image.pixels, image_size(&image));
        free(image.pixels);
    } while (has_more(++layer, source->part.layers, source->part.place.layer, facts.layers));
    return true;
}
