#include "replay/wine/display.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/random.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "replay/protocol.h"

#define CHOICE_VARIABLE "DRAWSCOPE_WINE_DISPLAY"
#define KEY_FILE "display-key"
#define LOG_FILE "display-log"

enum {
    // Far above the numbers of people's displays, and too many for anyone to guess.
    FIRST_NUMBER = 1000000,
    NUMBERS = 1000000000,
    KEY_SIZE = 16,
    LISTEN_MILLISECONDS = 4,
};

static bool admits_us(const char *display)
{
    void *library = dlopen("libxcb.so.1", RTLD_LAZY);
    void *(*open_connection)(const char *, int *) = library ? dlsym(library, "xcb_connect") : NULL;
    int (*has_error)(void *) = library ? dlsym(library, "xcb_connection_has_error") : NULL;
    // It stays open, since a server may reset when its last client leaves.
    return open_connection && has_error && !has_error(open_connection(display, NULL));
}

// NULL for one of our own. One that is forwarded from elsewhere leads to no GPU of this machine.
static const char *choose_display(void)
{
    const char *chosen = getenv(CHOICE_VARIABLE), *own = getenv(PROTOCOL_DISPLAY_VARIABLE);
    bool has_gpu = !access("/dev/dri", F_OK) || !access("/dev/nvidiactl", F_OK);
    if (!chosen && own && *own == ':' && has_gpu)
        chosen = own;
    return chosen && *chosen && admits_us(chosen) ? chosen : NULL;
}

// Xvfb listens long before it is ready, so most of its start can run beside Wine's.
static void await_listening(const char *display, int lifeline, int readiness)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    int length = snprintf(address.sun_path + 1, sizeof(address.sun_path) - 1, "/tmp/.X11-unix/X%s",
                          display + 1);
    int probe = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    struct pollfd news[] = {{lifeline, POLLIN, 0}, {readiness, POLLIN, 0}};
    while (connect(probe, &address, offsetof(struct sockaddr_un, sun_path) + 1 + length) &&
           poll(news, ARRAY_COUNT(news), LISTEN_MILLISECONDS) <= 0)
        continue;
    close(probe);
}

// Only who can read the key gets in. The socket is abstract, so there is no file to leave behind.
static bool start_xvfb(const struct quarters *quarters, const char *program, int lifeline,
                       int *readiness, struct error *error)
{
    // An Xauthority entry for any address and display, but for its key.
    static const char head[] = "\xff\xff\0\0\0\0\0\x12MIT-MAGIC-COOKIE-1\0\x10";
    uint8_t entry[sizeof(head) - 1 + KEY_SIZE];
    memcpy(entry, head, sizeof(head) - 1);
    uint32_t number;
    int ends[2];
    if (getrandom(entry + sizeof(head) - 1, KEY_SIZE, 0) != KEY_SIZE ||
        getrandom(&number, sizeof(number), 0) != sizeof(number) || pipe2(ends, O_CLOEXEC))
        return quarters_cannot("make a display", error);
    if (!quarters_write(quarters, KEY_FILE, entry, sizeof(entry), error))
        return false;
    char display[16], descriptor[16];
    (void)snprintf(display, sizeof(display), ":%u", FIRST_NUMBER + number % NUMBERS);
    (void)snprintf(descriptor, sizeof(descriptor), "%d", ends[1]);
    setenv("DISPLAY", display, true);
    quarters_set_path(quarters, "XAUTHORITY", "/" KEY_FILE);
    const char *arguments[] = {
        program,    display,     "-displayfd", descriptor, "-auth",     KEY_FILE,
        "-noreset", "-nocursor", "-nolisten",  "tcp",      "-nolisten", "unix",
        "-screen",  "0",         "640x480x24", NULL,
    };
    int log = open(LOG_FILE, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    bool started = quarters_run(quarters, arguments, -1, log, ends[1]) > 0 ||
                   quarters_cannot("start Xvfb", error);
    close(log);
    close(ends[1]);
    *readiness = ends[0];
    await_listening(display, lifeline, *readiness);
    return started;
}

bool display_open(const struct quarters *quarters, int lifeline, int *readiness,
                  struct error *error)
{
    const char *chosen = choose_display();
    char program[PATH_MAX];
    *readiness = -1;
    if (chosen)
        return !setenv("DISPLAY", chosen, true) || quarters_cannot("name a display", error);
    if (!quarters_find_program("Xvfb", program))
        return FAIL(
            error, ERROR_NO_DRIVER,
            "Direct3D is replayed on a display of its own, and Xvfb is not on PATH. Install "
            "it (on Debian: xvfb). `info`, `trace` and `events` work as it is.");
    return start_xvfb(quarters, program, lifeline, readiness, error);
}

// The pipe is left open, since Xvfb writes twice and ends if it cannot.
bool display_hear(int readiness, struct error *error)
{
    char text[400] = "";
    if (read(readiness, text, sizeof(text)) > 0)
        return true;
    int log = open(LOG_FILE, O_RDONLY | O_CLOEXEC);
    ssize_t size = log < 0 ? 0 : read(log, text, sizeof(text) - 1);
    for (ssize_t i = 0; i < size; i++)
        text[i] = text[i] < ' ' || text[i] > '~' ? ' ' : text[i];
    return FAIL(error, ERROR_NO_DRIVER,
                "Xvfb, the display on which Direct3D is replayed, did not start. Install it again "
                "(on Debian: xvfb). It said: %s",
                *text ? text : "nothing");
}
