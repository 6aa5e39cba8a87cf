#include "app/cli/command.h"

const struct command run_command = {.usage = {"run", "", "", "", "", 0}};
