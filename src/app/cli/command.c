#include "app/cli/command.h"

#include <string.h>

extern const struct command run_command, open_command, capture_command, live_command, batch_command,
    dap_command;

const struct command *const command_table[] = {
    &run_command, &open_command, &capture_command, &live_command, &batch_command,
    &dap_command, NULL,
};

const struct command *command_find(const char *name)
{
    const struct command *const *command = command_table;
    while (*command && strcmp((*command)->usage.name, name))
        command++;
    return *command;
}
