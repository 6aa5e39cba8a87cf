// Whole reads and writes, and the errors that they end in.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/error.h"

// These set errno when they fail. A read that meets the end of the file sets it to 0.
bool disk_read(int descriptor, void *data, size_t size, uint64_t offset);
bool disk_write(int descriptor, const void *data, size_t size);

// Makes the error for a failed attempt to write `name` from errno, and returns false.
bool disk_write_failed(const char *name, struct error *error);
