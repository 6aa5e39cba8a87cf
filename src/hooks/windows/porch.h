// The Windows side of calls/door.h.
#pragma once

#include <windows.h>

#include "calls/board.h"
#include "calls/door.h"

struct path {
    WCHAR text[4 * MAX_PATH];
};

// What each process is told by the one that starts it (inject.h). It is set before all else.
struct porch {
    struct door_address address;
    char api[BOARD_NAME_SIZE]; // what --api named, or ""
    struct path starter;
};

extern struct porch porch;

// One of the tool's files, or NULL if the tool no longer has it.
HANDLE porch_open(struct door_file file, DWORD access);
bool porch_knock(const struct knock *knock);
// Of the program with this path.
void porch_tell(enum knock_kind kind, const WCHAR *path);

// The path of a file in the starter's folder.
struct path porch_beside(const char *name);
// The last part of a path.
const WCHAR *porch_file_name(const WCHAR *path);
