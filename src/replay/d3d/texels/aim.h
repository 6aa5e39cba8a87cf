// Which picture an event is about, where a question names none.
#pragma once

#include "replay/d3d/uses.h"

// The replay stands at the question's moment. The use has a texture, and may have a view of it.
bool aim_find(struct replay *replay, const struct image_question *asked, struct object_use *target);
