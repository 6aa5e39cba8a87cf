// How live.c reaches whoever keeps the program's clock: the preloaded hooks on Linux, and the DLL
// itself on Windows.
#pragma once

#include "calls/board.h"
#include "hooks/tether.h"

// Offers the board's timeline. A process follows the first that it is offered, for as long as the
// tether holds.
enum board_lack keeper_follow(struct board *board, struct tether tether);
// In the child of a fork, before the board is unmapped.
void keeper_forget(void);
// The calling thread has presented.
void keeper_note_presenter(void);
