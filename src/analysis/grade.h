// How far a replay can be trusted.
#pragma once

#include "replay/replay.h"

enum grade {
    GRADE_EXACT,
    GRADE_WITHIN_TOLERANCE,
    GRADE_DIVERGED,
    GRADE_INCOMPLETE,
};

enum {
    // On another driver, this share of each comparison's elements may differ much.
    GRADE_TOLERATED_PERCENT = 1
};

enum grade grade_of(const struct replay_verification *verification, bool incomplete,
                    bool same_driver);
bool grade_is_match(enum grade grade);
// "exact", "within_tolerance" and so on.
const char *grade_name(enum grade grade);

// Whether the device is the renderer, at the same release, that these strings of a capture name.
bool grade_is_same_driver(const struct replay_device *device, const char *renderer,
                          const char *version);
