// The tool's side of calls/door.h. What comes through the door is untrusted.
#pragma once

#include "app/launch/connection.h"
#include "base/vector.h"
#include "calls/door.h"

// A channel that has been offered.
struct seat {
    struct connection *connection;
    int memory, write_end; // kept open until the process has opened them for itself
    bool is_taken;
};

struct lobby {
    bool is_open;
    int knocks[2], offers[2];
    char address[128]; // for DOOR_VARIABLE
    VECTOR(struct seat) seats;
    VECTOR(struct knock) news; // those that only say what has happened
    bool has_wine;
    struct error failure; // of an offer
};

// A zeroed one is closed.
bool lobby_open(struct lobby *lobby, bool is_live, struct error *error);
// Processes that wait in it go on without us.
void lobby_close(struct lobby *lobby);

// Answers the knocks that have come, without waiting.
void lobby_serve(struct lobby *lobby);
bool lobby_has_caller(const struct lobby *lobby);
// A connection that still lacks its process and its request. NULL with no error set means that
// nobody was there.
struct connection *lobby_accept(struct lobby *lobby, struct error *error);
// Oldest first.
bool lobby_take_news(struct lobby *lobby, struct knock *knock);
