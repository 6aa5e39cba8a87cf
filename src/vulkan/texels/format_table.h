// Every format of the pinned registry, in its order.
#pragma once

#include "vulkan/texels/format.h"

extern const struct format format_table[];
extern const size_t format_table_count;
