// A command for the user to paste into a shell.
#pragma once

#include "app/terminal.h"

// Prints a line of `lead`, "drawscope COMMAND FILE " and the rest, with the file's name quoted.
void suggestion_print(const struct terminal *terminal, const char *lead, const char *command,
                      const char *file, const char *format, ...)
    __attribute__((format(printf, 5, 6)));
