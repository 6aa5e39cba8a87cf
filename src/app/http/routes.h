// What each address of the HTTP API does. docs/http.md lists them.
#pragma once

#include "app/http/jobs.h"
#include "app/live/session.h"

struct routes {
    struct shelf shelf;
    struct jobs *jobs;
    struct session *session; // NULL unless a program was started
};

// Whether the request's body is a capture, and so belongs in a file.
bool routes_take_upload(const struct request *request);
// Always gives the request an answer.
void routes_answer(struct routes *routes, struct request *request);
