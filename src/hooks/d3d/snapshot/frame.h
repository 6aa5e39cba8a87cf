// Where frames end and begin: at presents, at waits, or where the program says.
#pragma once

#include <stdbool.h>

// A device has been made, or the program has begun a frame before it made one. Needs the lock.
void frame_connect(void);
// After a present or a wait, with no lock held.
void frame_end(void);
// For drawscope/capture.h. Returns whether the frame that begins is captured.
bool frame_request(bool begins);
