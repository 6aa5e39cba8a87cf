// The answer of replay/mesh.h.
#pragma once

#include "replay/inquiry.h"

inquiry_function mesh_answer;
