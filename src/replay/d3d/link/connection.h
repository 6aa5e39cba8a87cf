// The Windows program's end of link.h. Private to this folder.
#pragma once

#include "capture/capture.h"
#include "replay/d3d/link/link.h"

// These end the program if the other side is gone, since nobody is left to answer.
void connection_send(const void *data, size_t size);
void connection_receive(void *data, size_t size);

// What follows a `struct link_opening`. It takes the place of `capture_open`.
struct capture *connection_receive_capture(void);
