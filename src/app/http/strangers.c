#include "app/http/strangers.h"

#include <string.h>
#include <sys/socket.h>

enum {
    STRANGER_LIMIT = 100
};

static void remove_at(struct strangers *strangers, int *place)
{
    int *end = strangers->sockets.items + --strangers->sockets.count;
    memmove(place, place + 1, (size_t)(end - place) * sizeof(*place));
}

void strangers_add(struct strangers *strangers, int socket)
{
    pthread_mutex_lock(&strangers->lock);
    VECTOR_PUSH(&strangers->sockets, socket);
    if (strangers->sockets.count > STRANGER_LIMIT) {
        shutdown(strangers->sockets.items[0], SHUT_RDWR);
        remove_at(strangers, strangers->sockets.items);
    }
    pthread_mutex_unlock(&strangers->lock);
}

void strangers_remove(struct strangers *strangers, int socket)
{
    pthread_mutex_lock(&strangers->lock);
    VECTOR_EACH(place, &strangers->sockets)
        if (*place == socket) {
            remove_at(strangers, place);
            break;
        }
    pthread_mutex_unlock(&strangers->lock);
}
