// Getting the DLL into a process that has been made suspended.
#pragma once

#include <stdbool.h>
#include <windows.h>

// The DLL is loaded before the program's own if it can be (imports.h), and otherwise after them and
// before its entry point runs. A process that cannot take it is left as it was. One that is not
// `is_own`, being another user's, may be unable to read it. It keeps the last error.
void inject_into(const PROCESS_INFORMATION *process, bool is_own);
// In the DLL: fills in `porch` with what the process that did so has left. False if none did.
bool inject_receive(void);
