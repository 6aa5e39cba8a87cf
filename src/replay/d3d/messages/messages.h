// INQUIRY_MESSAGES.
#pragma once

#include "replay/d3d/state.h"

inquiry_function messages_answer;
