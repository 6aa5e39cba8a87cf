// Paints what a draw does over a picture of its target.
#pragma once

#include "base/image.h"
#include "replay/texels.h"
#include "replay/worker.h"

bool overlay_check(const char *name, struct error *error);

// The first layer that the event covers, given the facts of its default picture; or else that
// one's.
bool overlay_choose_layer(struct worker *worker, const char *name, uint64_t event,
                          const struct image_facts *facts, uint32_t *layer, struct error *error);

// Replaces the image with RGBA bytes, and appends a line that says what the colours mean. `nan`
// suits any image. The others need that of the event's own target. `place` says which layer
// that is, and is NULL for the first that is attached.
bool overlay_draw(struct worker *worker, const char *name, uint64_t event,
                  const struct picture_place *place, struct image *image, struct bytes *legend,
                  struct error *error);
