#include "replay/protocol.h"

#include <errno.h>
#include <sys/socket.h>
#include <unistd.h>

bool protocol_send(int socket, const void *data, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t count =
            TEMP_FAILURE_RETRY(send(socket, (const char *)data + done, size - done, MSG_NOSIGNAL));
        if (count < 0)
            return false;
        done += (size_t)count;
    }
    return true;
}

bool protocol_receive(int socket, void *data, size_t size)
{
    for (ssize_t count; size; size -= (size_t)count, data = (char *)data + count)
        if ((count = TEMP_FAILURE_RETRY(recv(socket, data, size, MSG_WAITALL))) <= 0)
            return false;
    return true;
}
