// Asks the replay for an image.
#pragma once

#include "replay/texels.h"
#include "replay/worker.h"

// `facts` may be NULL. The pixels are the caller's to free, whether or not this works.
bool texels_read_image(struct worker *worker, const struct image_question *question,
                       struct image *image, struct image_facts *facts, struct error *error);
// The same in two steps. Packed, a depth image takes a quarter of the memory.
bool texels_read_packed(struct worker *worker, const struct image_question *question,
                        struct image *image, struct image_facts *facts, struct error *error);
bool texels_unpack(struct image *image, struct error *error);
