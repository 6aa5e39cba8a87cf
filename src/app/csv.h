#pragma once

#include "base/bytes.h"

// Appends any text as one quoted field of valid UTF-8 on one line. An apostrophe goes before text
// that a spreadsheet would run as a formula.
void csv_append_text(struct bytes *out, const char *text);
