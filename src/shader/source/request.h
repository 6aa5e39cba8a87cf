// What passes between the tool and the compiler's process, over a socket that is the latter's
// standard input. A message is its size as 32 bits, and then so many bytes. A reply starts with
// a word: 0 before a module, or 1 before the text of what is wrong.
#pragma once

#include "shader/source/compile.h"

#define COMPILER_PROGRAM "drawscope-compile"
// An OpSource of this name holds the file before it as the preprocessor left it, line for line.
#define EXPANDED_FILE_NAME "(expanded)"

enum {
    MESSAGE_SIZE_LIMIT = 256 << 20,
    COMPILER_OUT_OF_MEMORY = 3, // an exit status, which base/memory.c gives too
};

void request_encode(const struct source_request *request, struct bytes *out);
// The request points into the bytes and the arena.
struct arena;
bool request_decode(const struct bytes *bytes, struct arena *arena, struct source_request *request);

// False if the other side is gone.
bool message_send(int socket, const struct bytes *message);
// `wait` may be NULL. Otherwise it is called before each read, and returns false to give up.
bool message_receive(int socket, bool (*wait)(void *context), void *context, struct bytes *message);
