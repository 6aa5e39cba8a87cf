// Textures that share their texels, through glTextureView.
#pragma once

#include "replay/gl/state.h"

// For each glTextureView, once its names are ours.
void views_note(struct context *context, const struct call *call);
// Makes the place one of this image. False if the image does not have those texels.
bool views_translate(const struct object *image, struct picture_place *place);
