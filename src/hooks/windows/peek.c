#include "hooks/peek.h"

#include <windows.h>

bool peek_readable(const void *start, uint64_t size, bool first_is_known)
{
    (void)first_is_known;
    uintptr_t address = (uintptr_t)start;
    if (size > UINTPTR_MAX - address)
        return false;
    MEMORY_BASIC_INFORMATION region;
    for (uintptr_t at = address; at < address + size;
         at = (uintptr_t)region.BaseAddress + region.RegionSize)
        if (!VirtualQuery((const void *)at, &region, sizeof(region)) ||
            region.State != MEM_COMMIT || region.Protect & (PAGE_NOACCESS | PAGE_GUARD))
            return false;
    return true;
}
