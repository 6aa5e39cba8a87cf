#include "hooks/tether.h"

#include <errno.h>
#include <poll.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

bool tether_is_ours(struct tether tether)
{
    struct stat status;
    return !fstat(tether.socket, &status) && S_ISSOCK(status.st_mode) &&
           status.st_ino == tether.inode;
}

bool tether_holds(struct tether tether, long milliseconds)
{
    int saved_errno = errno;
    struct pollfd watched = {tether.socket, POLLRDHUP, 0};
    struct timespec patience = {.tv_nsec = milliseconds * 1000000};
    bool holds = tether_is_ours(tether) && syscall(SYS_ppoll, &watched, 1, &patience, NULL, 0) <= 0;
    errno = saved_errno;
    return holds;
}
