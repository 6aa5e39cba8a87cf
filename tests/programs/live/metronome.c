/*
 * Presents until its input ends. Each frame's colour is its number: the low byte is red, and the
 * next is green.
 *
 * metronome opengl|vulkan|both|grabbing [MILLISECONDS].
 * With `both` it opens Vulkan first, and presents with
 * GL alone. With a time, it draws nothing until its clock has gone on by that much since its last
 * frame. With `grabbing` it uses GL, and keeps the X server grabbed until `ungrab`.
 *
 * Each line of its input is answered with lines of JSON:
 *   clocks 0   what every clock says now
 *   watch N    the same in each of the next N frames
 *   waits MS   how long each way of waiting really took
 *   stall MS   makes the next frame this much longer, and gives the clocks in it
 *   fork MS    a child gives the clocks, before and after a sleep
 *   ungrab 0   lets the X server go, and gives the clocks
 *   guard 0    see clocks_guard; it gives the clocks
 */

#include "metronome.h"
#include "require.h"

#include <poll.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static int frame = 1, watched;

static void fork_and_report(int milliseconds)
{
    pid_t child = fork();
    if (!child) {
        clocks_report(frame);
        usleep(1000 * milliseconds);
        clocks_report(frame);
        _exit(0);
    }
    int status;
    REQUIRE(waitpid(child, &status, 0) == child && status == 0);
}

static void obey(char *line)
{
    const char *verb = strtok(line, " "), *operand = strtok(NULL, " ");
    REQUIRE(operand);
    int number = (int)strtol(operand, NULL, 10);
    if (strcmp(verb, "guard") == 0)
        clocks_guard();
    if (strcmp(verb, "ungrab") == 0)
        window_gl_grab_server(false);
    if (strcmp(verb, "stall") == 0)
        usleep(1000 * number);
    if (strcmp(verb, "watch") == 0)
        watched = number;
    else if (strcmp(verb, "waits") == 0)
        waits_report(number);
    else if (strcmp(verb, "fork") == 0)
        fork_and_report(number);
    else
        clocks_report(frame);
}

/* Returns false at the end of the input. */
static bool listen_briefly(void)
{
    if (poll(&(struct pollfd){STDIN_FILENO, POLLIN, 0}, 1, 4) <= 0)
        return true;
    char line[64] = "";
    if (read(STDIN_FILENO, line, sizeof line - 1) <= 0)
        return false;
    obey(line);
    return true;
}

int main(int argc, char **argv)
{
    REQUIRE(argc >= 2);
    bool has_gl = strcmp(argv[1], "vulkan") != 0;
    long long gate = argc > 2 ? strtoll(argv[2], NULL, 10) * 1000000 : 0, drawn_at = 0;
    if (!has_gl || strcmp(argv[1], "both") == 0)
        window_vulkan_open();
    if (has_gl)
        window_gl_open();
    if (strcmp(argv[1], "grabbing") == 0)
        window_gl_grab_server(true);

    while (listen_briefly()) {
        long long now = clocks_seen();
        if (now - drawn_at < gate)
            continue;
        drawn_at = now;
        if (watched) {
            clocks_report(frame);
            watched--;
        }
        const float color[] = {(float)(frame % 256) / 255, (float)(frame / 256 % 256) / 255, 0, 1};
        (has_gl ? window_gl_present : window_vulkan_present)(color);
        frame++;
    }
    /* `exit` would unload the driver under a thread that is still running. */
    _exit(0);
}
