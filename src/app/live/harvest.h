// What becomes of each recording in a session. For the thread that runs it, which holds its lock.
#pragma once

#include "app/live/state.h"

// Moves a piece of a link's ring into its recording, and lets go of the lock meanwhile. It hands on
// a capture that is whole, makes ready for the next, and notes the process's end.
void harvest_serve(struct session *session, struct process *process, struct link *link);
// Once the program has ended: hands on a whole run with no action, if there was nothing better.
void harvest_conclude(struct session *session);
