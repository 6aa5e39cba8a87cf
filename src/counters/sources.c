// Every source of counters on Linux. Timestamps come last, so that they hold none of the others'
// work. Finishes come before the counts: llvmpipe does not count a plain rectangle that is parted
// from both ends of its query by finishes.
#include <stddef.h>

#include "counters/gl/driver.h"
#include "counters/hardware/hardware.h"
#include "counters/vulkan/driver.h"

// clang-format off
source_open *const gl_sources[] = {
    amd_monitor_open,
    intel_query_open,
    fdinfo_load_open,
    nvml_load_open,
    processor_load_open,
    finish_open,
    gl_counts_open,
    gl_timestamps_open,
    NULL,
};

source_open *const vulkan_sources[] = {
    vulkan_query_open,
    fdinfo_load_open,
    nvml_load_open,
    processor_load_open,
    vulkan_statistics_open,
    vulkan_occlusion_open,
    vulkan_timestamps_open,
    NULL,
};
// clang-format on
