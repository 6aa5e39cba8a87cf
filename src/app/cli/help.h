// What --help prints. The man pages and the shells' completions are made from its JSON (manual/).
#pragma once

#include "app/query.h"

void help_print_overview(bool as_json);
void help_print_command(const struct usage *usage, bool as_json);
