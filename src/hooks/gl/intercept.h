// The path of a GL call that does not jump straight to the driver.
#pragma once

#include "calls/call.h"

void intercept_call(struct call *call);

// Waits, briefly and without the lock, for calls that began before the capture did.
void intercept_drain(void);
