#pragma once

/* The habits of a process that the options ask for: forks, execs, crashes and abrupt exits. */

void process_start(void);
void process_after_set_up(char **argv);
void process_in_frame(int frame);
_Noreturn void process_finish(void);
