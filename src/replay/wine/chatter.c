#include "replay/wine/chatter.h"

#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

enum {
    LINE_LIMIT = 1 << 16
};

void chatter_hold(const struct chatter *chatter, pid_t program)
{
    fcntl(chatter->pipe, F_SETOWN, program);
    fcntl(chatter->pipe, F_SETSIG, SIGSTOP);
    fcntl(chatter->pipe, F_SETFL, O_NONBLOCK | O_ASYNC);
}

static bool has(const struct bytes *line, const char *text)
{
    return line->size && memmem(line->data, line->size, text, strlen(text));
}

// The warning is such as "0024:warn:opengl:glDrawArrays glDrawArrays returned 0xc0000005".
static void end_line(struct chatter *chatter)
{
    struct bytes *line = &chatter->line;
    bool is_of_shader = has(line, ":fixme:d3d_shader:");
    chatter->progress->refused_shaders += is_of_shader && has(line, " link status invalid");
    // An access violation, an illegal instruction, and a division by zero.
    if (has(line, ":warn:opengl:"))
        chatter->has_faulted |= has(line, " returned 0xc0000005") ||
                                has(line, " returned 0xc000001d") ||
                                has(line, " returned 0xc0000094");
    else if (line->size && (!is_of_shader || chatter->passes_shaders) &&
             write(chatter->out, line->data, line->size) < 0)
        chatter->out = -1;
    line->size = 0;
}

void chatter_read(struct chatter *chatter)
{
    char piece[4096];
    ssize_t count;
    while ((count = read(chatter->pipe, piece, sizeof(piece))) > 0)
        for (ssize_t i = 0; i < count; i++) {
            bytes_append(&chatter->line, &piece[i], 1);
            if (piece[i] == '\n' || chatter->line.size == LINE_LIMIT)
                end_line(chatter);
        }
    if (!count) {
        end_line(chatter);
        chatter->pipe = -1;
    }
}
