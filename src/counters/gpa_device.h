// What GPA_OpenContext opens: on Linux the current GL context, and on Windows a Direct3D device.
#pragma once

#include <drawscope/counters.h>

struct gpa_device {
    unsigned id;    // on the PCI bus, or 0
    char name[256]; // empty if the driver gives none
};

// `name` is the program's argument, and `device` starts zeroed.
enum drawscope_status gpa_device_open(void *name, uint32_t sessions, drawscope_context *context,
                                      struct gpa_device *device);
