// The page and its HTTP API, on a port of the loopback address. It works on threads of its own,
// which start with the caller's signal mask.
#pragma once

#include "app/live/session.h"

struct server;

// It reads --port and --timeout. The options must outlive it. NULL on failure.
struct server *server_create(const struct options *options, struct error *error);
// Cancels what is running, and waits for it. So a session must have stopped blocking by now.
void server_destroy(struct server *server);

// Opens a capture for the page.
bool server_open(struct server *server, const char *path, struct error *error);
// For a session whose captures the page is to show.
struct session_listener server_listener(struct server *server);
// Call it before the address is known to anyone. The session must outlive the server.
void server_set_session(struct server *server, struct session *session);
// Prints the address on standard error, and opens it in the user's browser unless told not to.
void server_announce(struct server *server);
