// Getting the DLL into a process that has been made suspended.
#pragma once

#include <stdbool.h>
#include <windows.h>

// The DLL is loaded once the program's own imports are, and before its entry point runs. A process
// that cannot take it is left as it was. It keeps the last error.
void inject_into(const PROCESS_INFORMATION *process);
// In the DLL: fills in `porch` with what the process that did so has left. False if none did.
bool inject_receive(void);
