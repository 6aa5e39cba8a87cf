// Asks the replay what analyses need of the pipeline at an event.
#pragma once

#include "replay/pipeline.h"
#include "replay/worker.h"

// The part is that of `struct pipeline_question`.
// Its enumerations are in range, and its strings are ended.
bool state_read_summary(struct worker *worker, uint64_t event, uint32_t part,
                        struct pipeline_summary *summary, struct error *error);
