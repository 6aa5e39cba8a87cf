// The answers of replay/probe.h.
#pragma once

#include "replay/inquiry.h"

inquiry_function probe_answer, touches_answer;
