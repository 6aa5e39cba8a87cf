// Captures one batch of commands, with the lock and the queue's. In order: open, walk its command
// buffers, send, have the driver run it, and close.
#pragma once

#include "hooks/vulkan/queue.h"
#include "hooks/vulkan/recorder.h"

struct batch;

// With no transfer, no contents are read.
struct batch *batch_open(struct queue *queue, struct transfer *transfer);
// Saves what the commands use.
struct recorder_walk *batch_walk(struct batch *batch);
// Sends the commands, before the driver has a chance to crash on them.
void batch_send(struct batch *batch);
// If it has run to its end, sends what it produced.
void batch_close(struct batch *batch, bool has_run);
