// Copies a picture on the GPU, for a driver on which reading the original may never return.
//
// Zink 22.3 notes in a resource which batch last wrote it. If the resource is bound, the note
// outlives the batch, and batches are used again in turn. So it may come to name the batch that a
// context has open, even straight after a glFinish. Any other context that maps the resource then
// waits until that batch is submitted, which an idle context never does. A copy on the GPU does not
// wait, and only our own context has written the duplicate.
#pragma once

#include "gl/picture.h"

// Makes a texture or renderbuffer that holds every layer of the picture, with a texture left bound.
// A picture of the default framebuffer is its current read buffer. False, with no GL error, if the
// driver needs no duplicate or cannot make one. For a context of our own, unless the picture is of
// a default texture, which is never duplicated.
bool duplicate_make(const struct features *features, const struct picture *picture,
                    struct picture *duplicate);
// Leaves the original bound, if it is a texture.
void duplicate_release(const struct picture *picture, const struct picture *duplicate);
