// Reads a capture through once before any replay: its contexts, surfaces and sections, which
// objects its frames can reach, and which of them they may change.
#pragma once

#include "replay/gl/state.h"

bool script_load(struct replay *replay);
// For requests that are about objects which no frame uses.
void script_need_all(struct replay *replay);
// A frame has been seen to change the object, or may change any object of the kind.
void script_note_change(struct object *object);
void script_note_change_to_all(struct replay *replay, enum object_kind kind);

// A call of the capture with our signature, and with its contents as data. The arguments are copied
// into `arguments`, which has room for CALL_ARGUMENT_LIMIT.
bool script_call(struct replay *replay, const struct call *stored, struct call *call,
                 struct argument *arguments);

static inline enum command_id script_id(const struct replay *replay, const struct call *stored)
{
    return replay->command_ids[stored->signature - replay->capture->signatures.items];
}
