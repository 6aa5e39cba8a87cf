// The tool's side of calls/channel.h.
#pragma once

#include <sys/types.h>

#include "app/launch/recording.h"
#include "app/launch/settings.h"
#include "calls/channel.h"

struct connection {
    int socket; // a pipe, if the process came through the lobby
    pid_t process;
    struct channel *channel;
    uint64_t consumed;           // the channel's copy is within the program's reach
    struct recording *recording; // NULL once it is cancelled
    uint32_t request;
    ino_t memory_inode;
    bool is_open;   // the hooks have taken up the request
    bool is_ready;  // there is something to serve
    bool is_behind; // the ring holds more, which no wake-up may announce
    bool has_hung_up;
};

// It takes the socket if it succeeds, and sets `memory` to the channel's memfd, which is the
// caller's.
struct connection *connection_create(int socket, int *memory, struct error *error);
// Accepts a process and hands it its request. NULL with no error set means that nobody was there,
// or somebody who is not this user. `output` names the capture file, if it is to have a name.
struct connection *connection_accept(int listener, struct channel_request request,
                                     const struct settings *settings, const char *output,
                                     struct error *error);
// The second half of that, for a connection from the lobby.
void connection_ask(struct connection *connection, struct channel_request request,
                    const struct settings *settings, const char *output);
// Whether this process has the channel in its memory.
bool connection_is_mapped_in(const struct connection *connection, pid_t process);
void connection_destroy(struct connection *connection);

// Moves a piece of the ring into the recording, and lets the process go on if it was waiting.
bool connection_serve(struct connection *connection, struct error *error);
// Whether the socket has closed and all that came before has been read.
bool connection_is_over(const struct connection *connection);
// Whether a process that has hung up has neither exited nor called exec. It has then closed our
// descriptor along with its own, and the rest of what it does is lost. If so, this marks the
// recording, which may be NULL, as incomplete, and returns a sentence.
const char *connection_note_cut(const struct connection *connection, struct recording *recording);
// Tells the hooks to stop, and returns the recording, which is then the caller's.
struct recording *connection_cancel(struct connection *connection);
// After a cancel: makes ready for a capture of one frame, which has no name (CHANNEL_STANDING_BY).
void connection_stand_by(struct connection *connection);
// Once it is over: gives up all but the board.
void connection_retire(struct connection *connection);

// A count on the board, within its array. It is read once, since the program may change it.
static inline size_t board_count(uint32_t count, size_t limit)
{
    return count < limit ? count : limit;
}
