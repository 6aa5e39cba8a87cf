#include "app/http/server.h"

#include <errno.h>
#include <inttypes.h>
#include <netinet/in.h>
#include <string.h>
#include <unistd.h>

#include "app/http/browser.h"
#include "app/http/guard.h"
#include "app/http/routes.h"
#include "app/http/strangers.h"
#include "app/installation.h"
#include "app/output.h"
#include "capture/disk.h"

#define UPLOAD_LIMIT (UINT64_C(64) << 30)

enum {
    // Each connection has a thread, so one that stalls holds up no other.
    CONNECTION_LIMIT = 500,
    // For the request's line and its headers. 256 edits fit.
    HEAD_LIMIT = 128 << 10,
    BODY_LIMIT = 16 << 20,
    // How long a connection may stand still: before it has shown the token, and after.
    STRANGER_SECONDS = 5,
    IDLE_SECONDS = 60,
};

struct server {
    struct guard guard;
    struct routes routes;
    struct strangers strangers;
    struct MHD_Daemon *daemon;
    unsigned port;
};

// A request, and how the reading of its body has gone.
struct exchange {
    struct request request;
    struct error failure;
};

static bool admit_body(struct request *request)
{
    struct error error;
    const char *length = request_header(request, MHD_HTTP_HEADER_CONTENT_LENGTH);
    uint64_t limit = routes_take_upload(request) ? UPLOAD_LIMIT : BODY_LIMIT;
    if (request_header(request, MHD_HTTP_HEADER_TRANSFER_ENCODING)) {
        error_set(&error, ERROR_USAGE, "A body needs a Content-Length.");
        request_refuse(request, MHD_HTTP_LENGTH_REQUIRED, &error);
    } else if (length && strtoull(length, NULL, 10) > limit) {
        error_set(&error, ERROR_LIMIT, "This request's body may have at most %" PRIu64 " MiB.",
                  limit >> 20);
        request_refuse(request, MHD_HTTP_CONTENT_TOO_LARGE, &error);
    } else if (routes_take_upload(request) &&
               (request->upload = output_create_unnamed(&error)) < 0) {
        request_refuse(request, 0, &error);
    } else {
        return true;
    }
    return false;
}

static void take_body(struct exchange *exchange, const char *data, size_t size)
{
    struct request *request = &exchange->request;
    if (request->upload < 0)
        bytes_append(&request->body, data, size);
    else if (!exchange->failure.code && !disk_write(request->upload, data, size))
        disk_write_failed("a temporary file", &exchange->failure);
}

static enum MHD_Result send_answer(struct request *request)
{
    return request->response
               ? MHD_queue_response(request->connection, request->status, request->response)
               : MHD_NO;
}

// Called once with the headers, then with each piece of the body, and then with none.
static enum MHD_Result handle(void *context, struct MHD_Connection *connection, const char *url,
                              const char *method, const char *version, const char *data,
                              size_t *size, void **state)
{
    (void)version;
    struct server *server = context;
    struct exchange *exchange = *state;
    if (!exchange) {
        *state = exchange = memory_allocate(sizeof(*exchange));
        struct request *request = &exchange->request;
        *request = (struct request){.connection = connection, .method = method, .upload = -1};
        if (!guard_admit(&server->guard, request, url) || !admit_body(request))
            return send_answer(request);
        strangers_remove(&server->strangers, request_socket(request));
        MHD_set_connection_option(connection, MHD_CONNECTION_OPTION_TIMEOUT,
                                  (unsigned)IDLE_SECONDS);
        return MHD_YES;
    }
    if (*size) {
        take_body(exchange, data, *size);
        *size = 0;
        return MHD_YES;
    }
    // The time that an answer takes is ours, and the client's starts anew after it.
    MHD_set_connection_option(connection, MHD_CONNECTION_OPTION_TIMEOUT, 0U);
    if (exchange->failure.code)
        request_refuse(&exchange->request, 0, &exchange->failure);
    else
        routes_answer(&server->routes, &exchange->request);
    MHD_set_connection_option(connection, MHD_CONNECTION_OPTION_TIMEOUT, (unsigned)IDLE_SECONDS);
    return send_answer(&exchange->request);
}

static void complete(void *context, struct MHD_Connection *connection, void **state,
                     enum MHD_RequestTerminationCode code)
{
    (void)context, (void)connection, (void)code;
    struct exchange *exchange = *state;
    if (!exchange)
        return;
    struct request *request = &exchange->request;
    if (request->response)
        MHD_destroy_response(request->response);
    if (request->upload >= 0)
        close(request->upload);
    VECTOR_RELEASE(&request->words);
    bytes_release(&request->body);
    free(exchange);
    *state = NULL;
}

static void note_connection(void *strangers, struct MHD_Connection *connection, void **state,
                            enum MHD_ConnectionNotificationCode code)
{
    (void)state;
    int socket = request_socket(&(struct request){.connection = connection});
    (code == MHD_CONNECTION_NOTIFY_STARTED ? strangers_add : strangers_remove)(strangers, socket);
}

// Returns the socket, or -1.
static int listen_on_loopback(unsigned *port, struct error *error)
{
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(*port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    int listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (listener >= 0 && !setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) &&
        !bind(listener, (struct sockaddr *)&address, sizeof(address)) &&
        !listen(listener, SOMAXCONN) &&
        !getsockname(listener, (struct sockaddr *)&address, &(socklen_t){sizeof(address)})) {
        *port = ntohs(address.sin_port);
        return listener;
    }
    error_set(error, ERROR_IO,
              "Cannot serve on port %u: %s. Choose another with --port, or leave that out.", *port,
              strerror(errno));
    if (listener >= 0)
        close(listener);
    return -1;
}

struct server *server_create(const struct options *options, struct error *error)
{
    unsigned port = (unsigned)options->port;
    int listener = listen_on_loopback(&port, error);
    if (listener < 0)
        return NULL;
    struct server *server = memory_allocate(sizeof(*server));
    server->port = port;
    // It is found on first use, which must not be by several threads at once.
    installation_worker();
    guard_prepare(&server->guard);
    pthread_mutex_init(&server->strangers.lock, NULL);
    server->routes.shelf = (struct shelf){.lock = PTHREAD_MUTEX_INITIALIZER, .options = options};
    server->routes.jobs = jobs_create(&server->routes.shelf);
    if (server->routes.jobs)
        server->daemon = MHD_start_daemon(
            MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_THREAD_PER_CONNECTION | MHD_USE_ITC, 0, NULL,
            NULL, handle, server, MHD_OPTION_LISTEN_SOCKET, listener, MHD_OPTION_NOTIFY_COMPLETED,
            complete, NULL, MHD_OPTION_NOTIFY_CONNECTION, note_connection, &server->strangers,
            MHD_OPTION_CONNECTION_LIMIT, (unsigned)CONNECTION_LIMIT, MHD_OPTION_CONNECTION_TIMEOUT,
            (unsigned)STRANGER_SECONDS, MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)HEAD_LIMIT,
            MHD_OPTION_END);
    if (server->daemon)
        return server;
    error_set(error, ERROR_LIMIT, "Cannot start the server's threads. Check `ulimit -u`.");
    server_destroy(server);
    return NULL;
}

void server_destroy(struct server *server)
{
    if (!server)
        return;
    if (server->daemon) {
        jobs_cancel_all(server->routes.jobs);
        MHD_stop_daemon(server->daemon);
    }
    jobs_destroy(server->routes.jobs);
    shelf_release(&server->routes.shelf);
    VECTOR_RELEASE(&server->strangers.sockets);
    free(server);
}

bool server_open(struct server *server, const char *path, struct error *error)
{
    int descriptor = document_open_file(path, error);
    return descriptor >= 0 &&
           shelf_add_checked(&server->routes.shelf, descriptor, path, "file", error);
}

static uint64_t take_capture(void *context, int descriptor, const char *name, const char *cause)
{
    return shelf_add(&((struct server *)context)->routes.shelf, descriptor, name, cause);
}

static void drop_capture(void *context, uint64_t number)
{
    shelf_remove(&((struct server *)context)->routes.shelf, number);
}

struct session_listener server_listener(struct server *server)
{
    return (struct session_listener){server, take_capture, drop_capture};
}

void server_set_session(struct server *server, struct session *session)
{
    server->routes.session = session;
}

void server_announce(struct server *server)
{
    char address[GUARD_SECRET_LENGTH + 32];
    fprintf(stderr, "Drawscope is at http://127.0.0.1:%u/%s/\n", server->port, server->guard.token);
    (void)snprintf(address, sizeof(address), "http://127.0.0.1:%u/%s/", server->port,
                   server->guard.ticket);
    if (server->routes.shelf.options->given[OPTION_NO_BROWSER] || !browser_open(address))
        fputs("Open that in a browser. Ctrl-C stops it.\n", stderr);
}
