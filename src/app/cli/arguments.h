// Reading one command's part of the command line.
#pragma once

#include "app/query.h"

// Every command also takes --json and --help.
bool arguments_allow(const struct usage *usage, enum option_id id);

// `words` starts with the command's name, and is reordered so that the operands come last.
// Returns the first of them, or NULL on failure. With `operands_end_options`, all that follows the
// first operand is left alone, as a program's own arguments must be.
char **arguments_parse(char **words, const struct usage *usage, bool operands_end_options,
                       struct options *options, struct error *error);
