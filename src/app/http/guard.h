// Who may be answered: those who know the token, and ask from the page's own origin.
#pragma once

#include <stdatomic.h>

#include "app/http/request.h"

enum {
    GUARD_SECRET_LENGTH = 32
};

struct guard {
    char token[GUARD_SECRET_LENGTH + 1];
    // Any user can read a browser's command line. So it is given this, which leads to the token
    // once.
    char ticket[GUARD_SECRET_LENGTH + 1];
    atomic_bool is_ticket_spent;
};

void guard_prepare(struct guard *guard);
// Sets the request's path. If it returns false, it has answered the request.
bool guard_admit(struct guard *guard, struct request *request, const char *url);
