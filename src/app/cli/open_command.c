#include "app/cli/command.h"

const struct command open_command = {.usage = {"open", "", "", "", "", 0}};
