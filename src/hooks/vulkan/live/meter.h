// The live counters of a device. With the lock.
//
// One queue is measured, and each of its batches is a sample. For times, that lies between two
// command buffers of ours. A query that counts cannot leave its command buffer, so for counts the
// batch's commands are recorded again in one of ours, which the driver runs in their place.
#pragma once

#include "hooks/live/hud/gauges.h"
#include "hooks/vulkan/live/errand.h"
#include "hooks/vulkan/submission.h"

// A zeroed one has yet to see a batch.
struct meter {
    const struct queue *queue;
    struct gauges *gauges;
    uint32_t serial;
    unsigned kinds, ruled_out; // of queries, for this choice of counters: see rerecord.h
    bool is_on;
    bool has_open_frame; // the frame in the gauges is the program's present one
    bool has_missed;     // some of that frame was not measured
};

// For each batch that the driver gets. The first finds out which counters there are.
void meter_note_batch(struct meter *meter, const struct queue *queue,
                      const struct submission *batch);
static inline bool meter_wants(const struct meter *meter, const struct queue *queue)
{
    return meter->is_on && meter->queue == queue;
}

// Records a batch's sample into an errand. Returns whether the errand has the batch's own commands
// too. If not, its `later_commands` may have to follow them.
bool meter_record(struct meter *meter, struct errand *errand, const struct submission *batch);
// A batch that it wants goes to the driver unmeasured.
void meter_miss(struct meter *meter);

// Gives the latest values, and takes up the choice for the next frame.
void meter_end_frame(struct meter *meter, uint32_t serial, double values[BOARD_COUNTER_LIMIT]);
// The device is idle.
void meter_release(struct meter *meter);
