// Runs requests' questions: in turn on their lanes, and only for as long as somebody is waiting.
#pragma once

#include "app/http/shelf.h"

struct jobs;

struct jobs *jobs_create(struct shelf *shelf);
// Ends those that run, and refuses any more.
void jobs_cancel_all(struct jobs *jobs);
void jobs_destroy(struct jobs *jobs);

// Answers the request unless it fails. `shelved` is NULL for a query that takes no capture.
bool jobs_run(struct jobs *jobs, struct shelved *shelved, const struct query *query,
              struct request *request, struct error *error);
// What each is doing.
json_t *jobs_json(struct jobs *jobs);
