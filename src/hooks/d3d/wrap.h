// Turns what the runtime gives into what the program gets. The runtime is asked about a new object
// with no lock taken, since it may hold its own while it calls the program's window procedure.
#pragma once

#include "hooks/d3d/object.h"

// The pointer's facet, or the pointer itself if it is no object of DXGI or Direct3D 10 or 11.
// `maker` is the object whose method gave it, if any. A new object is listed, unless it
// `awaits_definition`.
void *wrap(void *real, enum interface_id id, struct object *maker, bool awaits_definition);
// The same for a pointer that the program asked for by its IID. One that is hidden from the program
// is released, and NULL is returned.
void *wrap_as(void *real, const IID *iid, struct object *maker, bool awaits_definition);

enum {
    WRAP_NAME_SIZE = 40
};

// Its name if it has one, and otherwise its digits in `room`.
const char *wrap_name_guid(const GUID *guid, char room[WRAP_NAME_SIZE]);
