// Calls that may fail.
#pragma once

#include "vulkan/platform.h"

// Returns from the caller with the result of a call that failed.
#define TRY(...)                        \
    do {                                \
        VkResult tried = (__VA_ARGS__); \
        if (tried != VK_SUCCESS)        \
            return tried;               \
    } while (0)

// Runs a call that makes `*handle`, which Vulkan leaves undefined on failure and this leaves null.
#define MAKE(handle, function, device, ...)                               \
    ({                                                                    \
        __typeof__(*(handle)) made;                                       \
        VkResult making = (function)((device), __VA_ARGS__, NULL, &made); \
        *(handle) = making == VK_SUCCESS ? made : VK_NULL_HANDLE;         \
        making;                                                           \
    })
