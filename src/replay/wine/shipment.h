// Sends a capture to the Windows program, as replay/d3d/link/link.h describes. Each function
// returns false if the program is gone, or asks for what does not exist.
#pragma once

#include "capture/capture.h"

// All but the contents. The capture may be NULL.
bool shipment_send_opening(int connection, const struct capture *capture);
bool shipment_send_content(int connection, struct capture *capture, uint64_t content);
