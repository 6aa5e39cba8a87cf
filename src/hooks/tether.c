#include "hooks/tether.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <unistd.h>

#include "base/clock.h"
#include "calls/channel.h"

// Programs count on getting the lowest descriptors, and some on `select` being able to take ours.
enum {
    LOWEST_DESCRIPTOR = 500
};

static struct sockaddr_un address = {.sun_family = AF_UNIX};
static char wanted_api[BOARD_NAME_SIZE];

// Early, since a program may clear its environment before it draws.
__attribute__((constructor)) static void read_address(void)
{
    const char *name = getenv(CHANNEL_VARIABLE);
    (void)snprintf(wanted_api, sizeof(wanted_api), "%s", getenv(CHANNEL_API_VARIABLE) ?: "");
    if (name)
        (void)snprintf(address.sun_path + 1, sizeof(address.sun_path) - 1, "%s", name);
}

const char *tether_wanted_api(void)
{
    return wanted_api;
}

static struct channel *receive_channel(int socket)
{
    char byte;
    union {
        struct cmsghdr header;
        char space[CMSG_SPACE(sizeof(int))];
    } control = {0};
    struct msghdr message = {
        .msg_iov = &(struct iovec){&byte, 1},
        .msg_iovlen = 1,
        .msg_control = &control,
        .msg_controllen = sizeof(control),
    };
    if (TEMP_FAILURE_RETRY(recvmsg(socket, &message, MSG_CMSG_CLOEXEC)) != 1 ||
        control.header.cmsg_type != SCM_RIGHTS)
        return NULL;
    int memory;
    memcpy(&memory, CMSG_DATA(&control.header), sizeof(memory));
    void *mapped =
        mmap(NULL, sizeof(struct channel), PROT_READ | PROT_WRITE, MAP_SHARED, memory, 0);
    close(memory);
    return mapped == MAP_FAILED ? NULL : mapped;
}

struct channel *tether_connect(struct tether *tether)
{
    if (!address.sun_path[1])
        read_address(); // another library's constructor may draw before ours has run
    size_t name_length = strlen(address.sun_path + 1);
    int low = name_length ? socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0) : -1;
    if (low < 0)
        return NULL;

    struct channel *channel;
    struct ucred peer;
    struct stat status;
    socklen_t peer_size = sizeof(peer);
    socklen_t size = (socklen_t)(offsetof(struct sockaddr_un, sun_path) + 1 + name_length);
    if (TEMP_FAILURE_RETRY(connect(low, (struct sockaddr *)&address, size)) != 0 ||
        getsockopt(low, SOL_SOCKET, SO_PEERCRED, &peer, &peer_size) != 0 || peer.uid != geteuid() ||
        fstat(low, &status) != 0 || !(channel = receive_channel(low))) {
        close(low);
        return NULL;
    }
    int high = fcntl(low, F_DUPFD_CLOEXEC, LOWEST_DESCRIPTOR);
    if (high >= 0)
        close(low);
    *tether = (struct tether){.handle = high < 0 ? low : high, .inode = status.st_ino};
    return channel;
}

// A program may close descriptors that it never opened, and reuse their numbers.
static bool is_ours(struct tether tether)
{
    struct stat status;
    return !fstat((int)tether.handle, &status) && S_ISSOCK(status.st_mode) &&
           status.st_ino == tether.inode;
}

void tether_release(struct tether tether, struct channel *channel)
{
    munmap(channel, sizeof(*channel));
    if (is_ours(tether))
        close((int)tether.handle);
}

static bool send_byte(struct tether tether, char byte)
{
    return is_ours(tether) &&
           TEMP_FAILURE_RETRY(send((int)tether.handle, &byte, 1, MSG_NOSIGNAL)) == 1;
}

bool tether_wake(struct tether tether)
{
    return send_byte(tether, CHANNEL_WAKE);
}

bool tether_report_full(struct tether tether, const struct channel *channel)
{
    (void)channel;
    char byte;
    return send_byte(tether, CHANNEL_FULL) &&
           TEMP_FAILURE_RETRY(recv((int)tether.handle, &byte, 1, 0)) == 1;
}

bool tether_holds(struct tether tether, unsigned milliseconds)
{
    int saved_errno = errno;
    struct pollfd watched = {(int)tether.handle, POLLRDHUP, 0};
    struct timespec patience = {.tv_nsec = milliseconds * INT64_C(1000000)};
    bool holds = is_ours(tether) && syscall(SYS_ppoll, &watched, 1, &patience, NULL, 0) <= 0;
    errno = saved_errno;
    return holds;
}

uint64_t tether_time(const struct board *board)
{
    (void)board;
    return clock_now();
}
