// The events that use resources.
#pragma once

#include "replay/texels.h"
#include "replay/worker.h"

struct event_use {
    uint64_t event;
    enum use_role role;
    uint32_t access, stages, aspects; // as in `struct use`
    uint64_t resource;
};

typedef VECTOR(struct event_use) event_uses;

// In order of event, with one for each role. The list is the caller's to release.
bool uses_find(struct worker *worker, uint64_t resource, event_uses *found, struct error *error);
// The same for any resources. The filter sees each `struct use` once, before it is checked.
typedef bool uses_filter(const struct use *use, void *context);
bool uses_select(struct worker *worker, uses_filter *is_wanted, void *context, event_uses *found,
                 struct error *error);
