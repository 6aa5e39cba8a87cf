// Whether the program's memory can be read, found out without a signal handler.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// `first_is_known` spares the check of the first page, for a pointer that the driver has followed.
bool peek_readable(const void *start, uint64_t size, bool first_is_known);
