// Answers INQUIRY_SHADING and INQUIRY_BYTES.
#pragma once

#include "replay/vulkan/state.h"

bool shading_answer(struct replay *replay, const void *question, struct answer *answer);
bool shading_answer_bytes(struct replay *replay, const void *question, struct answer *answer);
