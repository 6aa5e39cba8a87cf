// Puts back what the program gave GL through its own memory: client arrays and mapped writes.
// The calls' arguments have been checked and renamed.
#pragma once

#include "replay/gl/state.h"

void client_array(struct context *context, const struct call *call);
void client_buffer_write(struct context *context, const struct call *call);
// Rewrites a draw to use what the hidden calls before it gave. False if it cannot be made.
bool client_adapt_draw(struct replay *replay, struct call *draw);
