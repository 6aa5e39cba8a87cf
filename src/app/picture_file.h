// The options of a query that writes a picture: -o and --range.
#pragma once

#include "app/options.h"
#include "base/bytes.h"
#include "base/image.h"

bool picture_file_check(const struct options *options, struct error *error);
// False for "auto".
bool picture_file_range(const char *text, double range[2]);
// In the format that the name of the output asks for.
bool picture_file_encode(const struct options *options, const struct image *image,
                         struct bytes *file, struct error *error);
