#include "app/cli/command.h"

const struct command live_command = {.usage = {"live", "", "", "", "", 0}};
