// Vulkan's types, with those of the window systems, whose own headers we do not need.
#pragma once

#ifndef VK_NO_PROTOTYPES
#define VK_NO_PROTOTYPES
#endif
#include <vulkan/vulkan_core.h>

typedef struct _XDisplay Display;
typedef unsigned long Window, VisualID;
typedef struct xcb_connection_t xcb_connection_t;
typedef uint32_t xcb_window_t, xcb_visualid_t;
struct wl_display;
struct wl_surface;

#include <vulkan/vulkan_wayland.h>
#include <vulkan/vulkan_xcb.h>
#include <vulkan/vulkan_xlib.h>

#include "calls/shape.h"

// The structure of a chain whose type is VK_STRUCTURE_TYPE_ and then `type`, or NULL.
#define CHAINED(chain, type) chain_find(chain, VK_STRUCTURE_TYPE_##type)
