#pragma once

/* Noise that is the same in every run. */

#define PATTERN_BYTES 8192

/* Both return PATTERN_BYTES bytes, which last until the thread's next call of that function. */
const unsigned char *pattern_bytes(unsigned seed);
const float *pattern_floats(unsigned seed, float lowest, float highest);
