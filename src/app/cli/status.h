// How a command ends.
#pragma once

#include "base/error.h"

enum status {
    STATUS_DONE,
    STATUS_SAID_NO, // a comparison or a check did
    STATUS_USAGE,
    STATUS_FAILED,
};

// Fails if standard output lost anything, unless its reader chose to stop, as `head` does. Call it
// straight after printing, while errno still holds the cause.
bool status_flush_output(struct error *error);
// Prints the error. `command` is the one whose help would explain wrong usage, or NULL.
enum status status_report(const struct error *error, const char *command, bool as_json);
