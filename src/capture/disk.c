#include "capture/disk.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

bool disk_read(int descriptor, void *data, size_t size, uint64_t offset)
{
    for (size_t done = 0; done < size;) {
        errno = 0;
        ssize_t count = TEMP_FAILURE_RETRY(
            pread(descriptor, (char *)data + done, size - done, (off_t)(offset + done)));
        if (count <= 0)
            return false;
        done += (size_t)count;
    }
    return true;
}

bool disk_write(int descriptor, const void *data, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t count =
            TEMP_FAILURE_RETRY(write(descriptor, (const char *)data + done, size - done));
        if (count < 0)
            return false;
        done += (size_t)count;
    }
    return true;
}

bool disk_write_failed(const char *name, struct error *error)
{
    if (errno == ENOSPC || errno == EDQUOT)
        return FAIL(error, ERROR_NO_SPACE,
                    "Cannot write %s: the disk is full (%s). Free some space, or write to another "
                    "disk.",
                    name, strerror(errno));
    if (errno == EFBIG)
        return FAIL(error, ERROR_NO_SPACE,
                    "Cannot write %s: there is no space for a file that large. Raise the limit on "
                    "file sizes (`ulimit -f`), or write to another disk.",
                    name);
    return FAIL(error, ERROR_IO, "Cannot write %s: %s. Check the path and its permissions.", name,
                strerror(errno));
}
