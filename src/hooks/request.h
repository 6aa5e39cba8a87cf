// The program's requests through drawscope/capture.h. They reach the DLL, or the preloaded hooks,
// which pass them on to the Vulkan layer.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Whether the program includes that header.
bool request_is_announced(void);

// Defined by the hooks that this is linked with. The program begins or ends a frame itself. Returns
// whether it is captured. Their lock is not held.
bool frame_request(bool begins);

// What came before a listener did.
struct request_history {
    bool is_announced;
    bool has_begun; // and not yet ended
    uint64_t ended;
};

// The listener returns whether the frame that begins is captured. There is room for one.
#define REQUEST_LISTEN "drawscope_listen"
typedef struct request_history request_listen(bool (*listener)(bool begins));
