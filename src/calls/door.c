#include "calls/door.h"

#include <stdlib.h>

#include "base/memory.h"

bool door_read_address(const char *variable, struct door_address *address)
{
    uint64_t *numbers[] = {&address->tool,         &address->knocks.descriptor,
                           &address->knocks.inode, &address->offers.descriptor,
                           &address->offers.inode, &address->is_live};
    ARRAY_EACH(number, numbers) {
        char *rest = NULL;
        **number = variable ? strtoull(variable, &rest, 10) : 0;
        if (rest == variable)
            return false;
        variable = rest;
    }
    return true;
}
