// INQUIRY_PIPELINE.
#pragma once

#include "replay/d3d/state.h"

inquiry_function pipeline_answer;
