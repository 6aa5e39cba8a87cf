#include "replay/server.h"

#include <errno.h>
#include <malloc.h>
#include <poll.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    // Left alone, glibc would come to use the second, and images would leave holes in the heap.
    LEAN_BLOCKS = 1 << 20,
    USUAL_BLOCKS = 32 << 20,
    SPARE_HEAP = 16 << 20,
};

struct server {
    struct service service; // first, so that each leads to the other
    struct forwarding forwarding;
};

static bool send_to_tool(const struct service *service, const void *data, size_t size)
{
    return protocol_send(((const struct server *)service)->forwarding.socket, data, size);
}

// Ends the worker when the tool is gone, even while the driver is stuck. PR_SET_PDEATHSIG would
// instead end it with the tool's thread that started it.
static void *watch_tool(void *socket)
{
    struct pollfd hang_up = {.fd = (int)(intptr_t)socket, .events = POLLRDHUP};
    (void)TEMP_FAILURE_RETRY(poll(&hang_up, 1, -1));
    // An idle worker ends by itself meanwhile, and tidily.
    usleep(200000);
    _exit(0);
}

// NULL unless the back end of this API passes its requests on.
static forward_function *find_forward(const struct server *server, const char *api)
{
    const struct replay_backend *backend = server->service.find_backend(api, &(struct error){0});
    return backend ? backend->forward : NULL;
}

// Returns what `find_forward` does for the capture.
static forward_function *open_replay(struct server *server, int descriptor, const char *name)
{
    struct capture *capture = capture_open(descriptor, name, &server->service.error);
    if (!capture)
        return NULL;
    server->forwarding.capture = capture;
    forward_function *forward = find_forward(server, capture_property(capture, "api"));
    if (forward)
        forward(&server->forwarding, NULL);
    else
        service_open(&server->service, capture);
    return forward;
}

// Blocks below this size come from the heap, and so stay in memory once they are freed.
static void reuse_blocks_below(int size)
{
    mallopt(M_MMAP_THRESHOLD, size);
    mallopt(M_TRIM_THRESHOLD, MAXIMUM(2 * size, SPARE_HEAP));
}

static void serve(struct server *server, forward_function *forward_of_capture)
{
    int socket = server->forwarding.socket;
    struct protocol_request request;
    for (bool is_open = true; is_open && protocol_receive(socket, &request, sizeof(request));) {
        void *extra = memory_allocate(request.extra_size + 1);
        request.extra = extra;
        forward_function *forward =
            *request.api ? find_forward(server, request.api) : forward_of_capture;
        is_open = protocol_receive(socket, extra, request.extra_size);
        // A timed replay's driver should find memory as it does in a program.
        if (request.kind == REQUEST_MEASURE)
            reuse_blocks_below(USUAL_BLOCKS);
        if (is_open && forward)
            forward(&server->forwarding, &request);
        else if (is_open)
            service_answer(&server->service, &request);
        free(extra);
    }
}

static int descriptor_of(const char *argument)
{
    return (int)strtol(argument, NULL, 10);
}

int server_run(int argument_count, char **arguments, backend_finder *find_backend)
{
    struct replay_progress *progress = MAP_FAILED;
    if (argument_count == 3 || argument_count == 5)
        progress = mmap(NULL, sizeof(*progress), PROT_READ | PROT_WRITE, MAP_SHARED,
                        descriptor_of(arguments[2]), 0);
    if (progress == MAP_FAILED) {
        (void)fputs("This is a part of Drawscope. Run `drawscope` instead.\n", stderr);
        return 2;
    }
    reuse_blocks_below(LEAN_BLOCKS);
    int socket = descriptor_of(arguments[1]);
    struct server server = {
        {.find_backend = find_backend, .send = send_to_tool, .progress = progress},
        {socket, descriptor_of(arguments[2]), progress, NULL},
    };
    pthread_t watcher;
    if (!pthread_create(&watcher, NULL, watch_tool, (void *)(intptr_t)socket))
        pthread_detach(watcher);

    serve(&server, argument_count == 5
                       ? open_replay(&server, descriptor_of(arguments[3]), arguments[4])
                       : NULL);
    service_close(&server.service);
    capture_close(server.forwarding.capture);
    return 0;
}
