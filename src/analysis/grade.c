#include "analysis/grade.h"

#include <string.h>

enum grade grade_of(const struct replay_verification *verification, bool incomplete,
                    bool same_driver)
{
    if (incomplete)
        return GRADE_INCOMPLETE;
    bool undefined = false;
    VECTOR_EACH(problem, &verification->problems) {
        if (!verification->comparisons.count && !problem->undefined)
            return GRADE_DIVERGED;
        undefined |= problem->undefined;
    }
    enum grade grade = GRADE_EXACT;
    VECTOR_EACH(comparison, &verification->comparisons) {
        if (!comparison->differing)
            continue;
        if (same_driver ||
            comparison->differing_much * 100 > comparison->elements * GRADE_TOLERATED_PERCENT)
            return undefined ? GRADE_INCOMPLETE : GRADE_DIVERGED;
        grade = GRADE_WITHIN_TOLERANCE;
    }
    return grade;
}

bool grade_is_match(enum grade grade)
{
    return grade == GRADE_EXACT || grade == GRADE_WITHIN_TOLERANCE;
}

const char *grade_name(enum grade grade)
{
    static const char *const names[] = {"exact", "within_tolerance", "diverged", "incomplete"};
    return names[grade];
}

// A version string begins with what one context got, as in "4.5 (Core Profile) Mesa 22.3.6" or
// "3.3.0 NVIDIA 535.54". Only the rest tells drivers apart.
static const char *driver_release(const char *version)
{
    const char *profile = strstr(version, "Profile");
    const char *rest = profile ? profile : version + strcspn(version, "0123456789");
    return rest + strcspn(rest, " ");
}

bool grade_is_same_driver(const struct replay_device *device, const char *renderer,
                          const char *version)
{
    // A capture that names no driver earns no tolerance.
    return !*renderer || (!strncmp(device->renderer, renderer, sizeof(device->renderer) - 1) &&
                          !strcmp(driver_release(device->version), driver_release(version)));
}
