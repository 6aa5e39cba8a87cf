// The tables at the end of a capture file. Private to this folder.
#pragma once

#include "capture/capture.h"

// Fills in the capture's signatures, properties and reasons for being incomplete, and its file's
// totals, chunks and contents. A file past the limits is refused here, before any call is read.
bool index_read(struct capture *capture, struct error *error);
