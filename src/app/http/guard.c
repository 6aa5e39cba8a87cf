#include "app/http/guard.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static void make_secret(char secret[GUARD_SECRET_LENGTH + 1])
{
    for (size_t i = 0; i < GUARD_SECRET_LENGTH; i++)
        secret[i] = "0123456789abcdef"[arc4random_uniform(16)];
}

void guard_prepare(struct guard *guard)
{
    make_secret(guard->token);
    make_secret(guard->ticket);
}

// It takes as long wherever they differ.
static bool starts_with_secret(const char *url, const char *secret)
{
    if (*url != '/' || strcspn(url + 1, "/") != GUARD_SECRET_LENGTH)
        return false;
    unsigned difference = 0;
    for (size_t i = 0; i < GUARD_SECRET_LENGTH; i++)
        difference |= (unsigned)(url[i + 1] ^ secret[i]);
    return !difference;
}

// Any port will do, since a forwarded one may have another number. Any other name could be one that
// a foreign site has pointed at this machine.
static bool is_loopback(const char *host)
{
    static const char *const names[] = {"127.0.0.1", "localhost", "[::1]"};
    ARRAY_EACH(name, names) {
        if (strncasecmp(host, *name, strlen(*name)))
            continue;
        const char *rest = host + strlen(*name);
        return !*rest || (*rest == ':' && !rest[1 + strspn(rest + 1, "0123456789")]);
    }
    return false;
}

static bool forbid(struct request *request, const char *sentence)
{
    struct error error;
    error_set(&error, ERROR_USAGE, "%s", sentence);
    request_refuse(request, MHD_HTTP_FORBIDDEN, &error);
    return false;
}

static bool redirect_to_page(const struct guard *guard, struct request *request)
{
    char place[GUARD_SECRET_LENGTH + 3];
    (void)snprintf(place, sizeof(place), "/%s/", guard->token);
    request_answer_bytes(request, "text/plain", &(struct bytes){0});
    request->status = MHD_HTTP_SEE_OTHER;
    if (request->response)
        MHD_add_response_header(request->response, MHD_HTTP_HEADER_LOCATION, place);
    return false;
}

bool guard_admit(struct guard *guard, struct request *request, const char *url)
{
    static const char scheme[] = "http://";
    const char *host = request_header(request, MHD_HTTP_HEADER_HOST);
    const char *origin = request_header(request, MHD_HTTP_HEADER_ORIGIN);
    if (!host || !is_loopback(host))
        return forbid(request, "Drawscope answers only at 127.0.0.1 or localhost. From another "
                               "machine, forward the port with ssh -L.");
    if (origin &&
        (strncmp(origin, scheme, strlen(scheme)) || strcasecmp(origin + strlen(scheme), host)))
        return forbid(request, "Drawscope answers only its own page, and not other origins.");
    if (starts_with_secret(url, guard->ticket) && !atomic_exchange(&guard->is_ticket_spent, true))
        return redirect_to_page(guard, request);
    if (!starts_with_secret(url, guard->token))
        return forbid(request, "The token is missing or wrong. Open the whole address that "
                               "drawscope printed when it started.");
    if (!url[1 + GUARD_SECRET_LENGTH])
        return redirect_to_page(guard, request);
    request->path = url + 2 + GUARD_SECRET_LENGTH;
    return true;
}
