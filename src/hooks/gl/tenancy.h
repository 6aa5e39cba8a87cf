// With EGL_TRACK_REFERENCES_KHR, a display lasts until it has been terminated as often as it was
// initialised. Both functions take the lock.
#pragma once

#include <stdbool.h>

void tenancy_begin(const void *display);
// Before eglTerminate. Whether that leaves the display, its contexts and its surfaces as they are.
bool tenancy_end(const void *display);
