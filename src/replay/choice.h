// Settles which part of an image a question means, alike for every back end. A part that the image
// lacks is ERROR_OUT_OF_RANGE.
#pragma once

#include "replay/probe.h"
#include "replay/texels.h"

// `facts` comes with the resource and its default level. `levels` has a bit for each that exists,
// and is not 0.
bool choice_level(const struct image_question *asked, uint32_t levels, struct image_facts *facts,
                  struct error *error);
// Then with its `aspects`, and any that is its default.
bool choice_aspect(const struct image_question *asked, struct image_facts *facts,
                   struct error *error);
// Then with that level's layers and samples, the default layer, and what kind of image it is.
bool choice_layer(const struct image_question *asked, struct image_facts *facts,
                  struct error *error);
// Then with that picture's size.
bool choice_region(const struct image_question *asked, const struct image_facts *facts,
                   struct region *region, struct error *error);
// All four for a view of a buffer, which is one row of so many texels. It fills in all of `facts`.
bool choice_row(const struct image_question *asked, uint64_t view, uint64_t texels,
                struct image_facts *facts, struct region *region, struct error *error);

// The same for a probe, whose target is of this size and is not empty.
bool choice_probed(const struct probe_question *asked, uint32_t width, uint32_t height,
                   uint32_t layers, struct region *region, struct error *error);

// Takes the image's pixels, which are packed.
void choice_answer(struct answer *answer, struct image image, struct image_facts facts);
