// Display lists, in a form that lets us see and change state around their draws. A list that draws
// and also sets state, or calls others, is *cut*: it is compiled as pieces that either draw or do
// not, and is then defined as a call of each. Any other list is compiled as it is, and is one
// piece.
#pragma once

#include "replay/gl/state.h"

// How a run of calls moves the matrix and attribute stacks, taken together.
struct stack_use {
    int32_t lowest, highest, net;
};

struct piece {
    GLuint name;      // the driver's
    uint8_t action;   // enum action
    int8_t primitive; // 1 if it leaves a glBegin open, -1 if it closes one
    bool sets_state;  // beyond the current vertex attributes
    bool lasts;       // it changes something that the stacks do not hold
    struct stack_use stacks;

    // A piece that is not ours stands for a call of the program's list.
    bool is_call, is_offset, sets_base;
    GLuint base;
};

static inline bool lists_are_called(const struct call *call)
{
    return command_id_of(call) == COMMAND_glCallList || command_id_of(call) == COMMAND_glCallLists;
}

// Before a glNewList, and each call from there to the glEndList. False if it has been dealt with.
bool lists_follow(struct replay *replay, const struct call *call);
// Lets us make calls of our own while a list that draws is compiled and executed, until the
// program's next. No primitive may be open.
void lists_suspend(struct context *context);
// Ends the list that is being compiled, if any, which is then of no use.
void lists_abandon(struct context *context);

// The pieces that a glCallList or glCallLists runs, in order. It is an error if they are millions.
bool lists_expand(struct replay *replay, const struct call *call, piece_list *pieces);
// How many of those, from the first on, make a run that leaves no primitive open.
size_t lists_run_length(const struct piece *pieces, size_t count);
// One piece that describes a run.
struct piece lists_join(const struct piece *pieces, size_t count);
void lists_call(const struct piece *pieces, size_t count);

// Accepts NULL. The pieces are deleted from the current context if it `deletes`.
void lists_release(struct listing *listing, bool deletes);
