// What a running program is known not to bear.
#pragma once

#include <stdbool.h>
#include <sys/types.h>

// Whether it has Dear ImGui with assertions, which ends the program in a frame that takes no time.
bool quirk_needs_frame_time(pid_t process);
