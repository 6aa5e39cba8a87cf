#include "hooks/peek.h"

#include <errno.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    SMALLEST_PAGE = 4096
};

// The kernel copies the signal set in before it rejects the operation, so the error tells whether
// the address is readable. Unlike process_vm_readv, this also works on a mapping of GPU memory.
static bool page_is_readable(uintptr_t page)
{
    return syscall(SYS_rt_sigprocmask, -1, page, NULL, sizeof(uint64_t)) == 0 || errno != EFAULT;
}

bool peek_readable(const void *start, uint64_t size, bool first_is_known)
{
    uintptr_t address = (uintptr_t)start;
    if (size && (address < SMALLEST_PAGE || size > UINTPTR_MAX - address))
        return false;
    uintptr_t page = address - address % SMALLEST_PAGE + (first_is_known ? SMALLEST_PAGE : 0);
    for (; size && page < address + size; page += SMALLEST_PAGE)
        if (!page_is_readable(page))
            return false;
    return true;
}
