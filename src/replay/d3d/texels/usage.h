// INQUIRY_USAGE.
#pragma once

#include "replay/inquiry.h"

inquiry_function usage_answer;
