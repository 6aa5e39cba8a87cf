// The program's process and all that descend from it, even those that their parents have left.
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <sys/types.h>

#include "base/map.h"

enum {
    FAMILY_NAME_SIZE = 16
};

struct family {
    struct map statuses; // the wait status of each that we have reaped, by process id
    // Children that we had before the program, as after `server & exec drawscope ...` or with
    // `> >(tee log)`. They and theirs are none of our business.
    struct map strangers;
    // Nor are the workers and compilers that other threads start, and wait for.
    bool has_workers;
    // Wine's server and services may serve other programs too, and end by themselves when there are
    // none. So they are neither waited for nor ended.
    bool has_wine;
};

// Call before starting the program.
void family_begin(struct family *family, bool has_workers);
void family_release(struct family *family);

// Collects those that have ended, without waiting.
void family_reap(struct family *family);
// Whether the process is known to have ended. One whose own parent reaped it is not.
bool family_status(const struct family *family, pid_t process, int *status);
bool family_is_alive(struct family *family);
// Other than a starter, and than this process, which may be 0.
bool family_has_windows_program(const struct family *family, pid_t besides);
// The first that passes the test, or 0.
pid_t family_find(const struct family *family, bool (*test)(pid_t process, const void *data),
                  const void *data);
// Asks all to end, and kills those that have not after a second.
void family_end(struct family *family);

// Of any process: its parent, or 0 if it has gone, and the kernel's name for it.
pid_t family_parent_of(pid_t process, char name[FAMILY_NAME_SIZE]);
// The same name, with what the kernel cut from it.
void family_name_of(pid_t process, char name[NAME_MAX + 1]);
// Whether it is ours or Wine's, which only runs a Windows program and waits for it.
bool family_is_starter(pid_t process);
// A process descends from itself.
bool family_descends(pid_t process, pid_t ancestor);
