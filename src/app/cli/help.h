// What --help prints.
#pragma once

#include "app/query.h"

void help_print_overview(const struct terminal *terminal);
void help_print_command(const struct usage *usage, const struct terminal *terminal);
