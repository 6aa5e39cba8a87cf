#include "app/launch/local.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/random.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

union rights {
    struct cmsghdr header;
    char space[CMSG_SPACE(LOCAL_DESCRIPTOR_LIMIT * sizeof(int))];
};

static socklen_t make_address(struct sockaddr_un *address, const char *name)
{
    size_t size = strnlen(name, LOCAL_NAME_SIZE);
    *address = (struct sockaddr_un){.sun_family = AF_UNIX};
    memcpy(address->sun_path + 1, name, size);
    return (socklen_t)(offsetof(struct sockaddr_un, sun_path) + 1 + size);
}

int local_listen(const char *prefix, int type, char name[LOCAL_NAME_SIZE], struct error *error)
{
    uint64_t salt = 0;
    (void)!getrandom(&salt, sizeof(salt), GRND_NONBLOCK);
    (void)snprintf(name, LOCAL_NAME_SIZE, "%s%d-%" PRIx64, prefix, getpid(), salt);
    struct sockaddr_un address;
    socklen_t size = make_address(&address, name);

    int listener = socket(AF_UNIX, type | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (listener >= 0 && !bind(listener, (struct sockaddr *)&address, size) &&
        !listen(listener, SOMAXCONN))
        return listener;
    error_set(error, ERROR_IO, "Cannot make a socket to listen on: %s.", strerror(errno));
    if (listener >= 0)
        close(listener);
    return -1;
}

int local_connect(const char *name, int type)
{
    struct sockaddr_un address;
    socklen_t size = make_address(&address, name);
    int connected = socket(AF_UNIX, type | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (connected < 0 || !connect(connected, (struct sockaddr *)&address, size))
        return connected;
    close(connected);
    return -1;
}

pid_t local_peer(int socket)
{
    struct ucred peer;
    bool is_known = !getsockopt(socket, SOL_SOCKET, SO_PEERCRED, &peer, &(socklen_t){sizeof(peer)});
    return is_known && peer.uid == geteuid() ? peer.pid : -1;
}

bool local_send(int socket, const void *data, size_t size, const int *descriptors, size_t count)
{
    union rights rights;
    memset(&rights, 0, sizeof(rights));
    rights.header.cmsg_len = CMSG_LEN(count * sizeof(int));
    rights.header.cmsg_level = SOL_SOCKET;
    rights.header.cmsg_type = SCM_RIGHTS;
    memcpy(CMSG_DATA(&rights.header), descriptors, count * sizeof(int));
    struct msghdr message = {
        .msg_iov = &(struct iovec){(void *)data, size},
        .msg_iovlen = 1,
        .msg_control = &rights,
        .msg_controllen = CMSG_SPACE(count * sizeof(int)),
    };
    return sendmsg(socket, &message, MSG_NOSIGNAL) == (ssize_t)size;
}

bool local_receive(int socket, int descriptors[LOCAL_DESCRIPTOR_LIMIT])
{
    char byte;
    union rights rights;
    memset(&rights, 0, sizeof(rights));
    struct msghdr message = {
        .msg_iov = &(struct iovec){&byte, 1},
        .msg_iovlen = 1,
        .msg_control = &rights,
        .msg_controllen = sizeof(rights),
    };
    memset(descriptors, -1, LOCAL_DESCRIPTOR_LIMIT * sizeof(int));
    if (recvmsg(socket, &message, MSG_CMSG_CLOEXEC) != 1 || rights.header.cmsg_type != SCM_RIGHTS)
        return false;
    memcpy(descriptors, CMSG_DATA(&rights.header), rights.header.cmsg_len - CMSG_LEN(0));
    return true;
}
