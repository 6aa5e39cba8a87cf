// Display lists. GL cannot read one back, so each keeps a log of its calls, with the data that they
// consumed when they were compiled. These need the lock.
#pragma once

#include "hooks/gl/context.h"

// After glNewList, glEndList, and each call between them that is compiled.
void list_begin(struct context *context);
void list_end(struct context *context);
void list_add(struct context *context, const struct call *call);
void list_abandon(struct context *context);

// Before each call that is recorded or listed.
void list_before(struct context *context, const struct call *call);
// What running a call does, looking into the list that it calls.
enum action list_action(const struct context *context, const struct call *call);
// 1 if it leaves a glBegin open, -1 if it closes one, or else 0.
int list_primitive_change(const struct context *context, const struct call *call);

// Emits the calls that define a list.
void list_emit(const struct object *list);
