// Compares what a group wrote to buffers and images with what they hold after the event.
#pragma once

#include "analysis/shading/judge.h"

bool writes_compare(struct shading_run *run, struct judge *judge, struct error *error);
