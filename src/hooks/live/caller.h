// Who has called, for the clock's sake.
#pragma once

#include <stdbool.h>

// Whether this return address lies in a driver, a layer or our own code. Async-signal-safe.
bool caller_needs_real_time(const void *caller);
