// INQUIRY_IMAGE. A view's levels and layers count from its own first, and it is read in its format.
#pragma once

#include "replay/inquiry.h"

inquiry_function picture_answer;
