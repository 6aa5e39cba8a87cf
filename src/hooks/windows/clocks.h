// The clocks that a Windows program sees. They are the real ones until the tool writes a timeline,
// which comes through hooks/live/keeper.h.
#pragma once

// For DllMain.
void clocks_start(void);
