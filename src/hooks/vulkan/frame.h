// Begins and ends captures where hooks/boundary.h says that frames do. With the lock.
#pragma once

#include "hooks/vulkan/driver.h"

// Before the process makes an instance.
void frame_connect(void);
// After a present or a wait that ends a frame has been recorded. It may let go of the lock
// meanwhile.
void frame_end(const struct driver *driver);
