// The chosen counters of one GL context, Vulkan queue or Direct3D device, by the counter library's
// live mode.
//
// The library is a module of its own, which the first `gauges_open_*` loads privately, so a program
// that uses the library too shares nothing with us. One thread at a time uses a `struct gauges`,
// and in GL its context is current, but for `gauges_close`. `commands` is a VkCommandBuffer, or
// else NULL. Whatever goes wrong goes to `live_log`.
//
// A frame in GL:  begin_frame, begin_sample, the program's calls, end_sample, end_frame, read.
#pragma once

#include <drawscope/counters.h>

#include "calls/board.h"

struct gauges;

// Whether the hooks can measure one of the library's counters, given the `data` beside it.
typedef bool gauges_filter(const struct drawscope_counter *counter, void *data);

// These offer each counter that the device has and the filter accepts. With no filter, that is all.
// They return NULL on failure, which every function below accepts.
struct gauges *gauges_open_gl(const struct drawscope_gl_setup *setup, gauges_filter *filter,
                              void *data);
struct gauges *gauges_open_vulkan(const struct drawscope_vulkan_setup *setup, gauges_filter *filter,
                                  void *data);
struct gauges *gauges_open_d3d11(void *device);
void gauges_close(struct gauges *gauges);
// As `drawscope_gl_disjoint`. False if the library cannot say.
bool gauges_take_disjoint(struct gauges *gauges, bool *disjoint);

// Takes up the choice whose serial `live_wishes` gave, and gives up an open frame if that is new.
// Returns whether there is anything to measure.
bool gauges_follow_choice(struct gauges *gauges, uint32_t serial);
// The filter has changed its mind, so the next `gauges_follow_choice` asks it again. A chosen
// counter that it now refuses reads NaN.
void gauges_choose_again(struct gauges *gauges);
// Whether a filter accepts any of the counters that are being measured.
bool gauges_measure_any(const struct gauges *gauges, gauges_filter *filter, void *data);

// Each of these does nothing if what it belongs in is not open.
void gauges_begin_frame(struct gauges *gauges, void *commands);
void gauges_begin_sample(struct gauges *gauges, void *commands);
// The open sample is to end in another command buffer. See `drawscope_sample_move`.
void gauges_move_sample(struct gauges *gauges, void *from, void *to);
void gauges_end_sample(struct gauges *gauges, void *commands);
// Some of the open frame's work is in no sample, so its values are not to be shown.
void gauges_spoil_frame(struct gauges *gauges);
void gauges_end_frame(struct gauges *gauges, void *commands);

// The newest totals that have come, for `struct live_frame`, and the HUD is told of them too. It
// never waits. With no gauges, all are NaN.
void gauges_read(struct gauges *gauges, double values[BOARD_COUNTER_LIMIT]);
