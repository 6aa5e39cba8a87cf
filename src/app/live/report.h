// The status of a session, as docs/live.md gives it. Callers hold the session's lock.
#pragma once

#include "app/live/state.h"

// With no processes in its list.
json_t *report_session(const struct session *session);
json_t *report_process(struct process *process);
// Of a recording that has been saved.
json_t *report_capture(const struct recording *recording, pid_t process, const char *name,
                       const char *cause);
// The number that the page knows it by, once that has been set.
static inline uint64_t report_capture_number(const json_t *capture)
{
    return (uint64_t)json_integer_value(json_object_get(capture, "id"));
}
