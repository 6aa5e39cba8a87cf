// The socket through which `drawscope live` reaches a session. It is the user's alone.
//
// A question is one packet of JSON: {"command": "pause", "words": {"pid": "12"}}. The answer is one
// byte with a descriptor of its JSON, which is {"answer": ...} or {"error": ...}, and one of its
// body or its capture. So neither side can hold the other up by being slow to read.
#pragma once

#include "app/live/session.h"

#define CONTROL_PREFIX "drawscope-control-"

enum {
    CONTROL_QUESTION_LIMIT = 4096
};

struct control;

// It works on threads of its own, which start with the caller's signal mask. NULL on failure.
struct control *control_create(struct session *session, struct error *error);
// Waits for the questions that are being answered.
void control_destroy(struct control *control);

// The two halves of serving one client. If there is no question, the first tells the client why,
// closes the socket and gives NULL. The second takes over both.
json_t *control_read_question(int socket);
void control_answer(struct session *session, int socket, json_t *question);
