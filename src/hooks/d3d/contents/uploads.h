// Map and Unmap on a deferred context. What the program writes becomes dsD3DContents in its list,
// capture or no capture. These run on the context's own thread, and need no lock.
#pragma once

#include "hooks/d3d/contents/mapping.h"

void uploads_before_map(struct object *context, const struct mapping *mapping);
// If it has succeeded.
void uploads_after_map(struct object *context, const struct mapping *mapping);
void uploads_before_unmap(struct object *context, const struct mapping *mapping);
// Before its list is finished.
void uploads_finish(struct object *context);
void uploads_forget(struct object *context);
