#include "fake_worker.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "replay/server.h"

struct replay {
    struct replay_progress *progress;
};

static bool fake_accepts(const char *api)
{
    (void)api;
    return true;
}

static bool fake_probe(const char *api, struct replay_device *device, struct error *error)
{
    (void)error;
    (void)snprintf(device->renderer, sizeof(device->renderer), "%s on %s", api,
                   getenv("DISPLAY") ?: "no display");
    return true;
}

static struct replay *fake_open(struct capture *capture, struct replay_progress *progress,
                                struct error *error)
{
    (void)capture;
    (void)error;
    return memory_copy(&(struct replay){progress}, sizeof(struct replay));
}

static void fake_close(struct replay *replay)
{
    free(replay);
}

static bool fake_image(struct replay *replay, uint64_t event, uint64_t resource,
                       struct image *image, struct error *error)
{
    replay->progress->event = event;
    if (resource == FAKE_FAILS)
        return FAIL(error, ERROR_NO_IMAGE, "Nothing there.");
    // This signal leaves no core file, and no sanitizer takes it over.
    if (resource == FAKE_CRASHES)
        (void)raise(SIGUSR1);
    if (resource == FAKE_HANGS)
        pause();
    if (resource == FAKE_LACKS_A_LIBRARY)
        _exit(127);
    for (int i = 0; resource == FAKE_IS_SLOW && i < 100; i++) {
        replay->progress->steps++;
        usleep(10000);
    }
    *image = (struct image){1, 1, IMAGE_BYTES, resource == FAKE_TALKS_NONSENSE ? 9 : 4,
                            .pixels = memory_copy((uint8_t[4]){(uint8_t)event}, 4)};
    return true;
}

int main(int argument_count, char **arguments)
{
    static const struct replay_backend fake = {
        .accepts = fake_accepts,
        .probe = fake_probe,
        .open = fake_open,
        .close = fake_close,
        .image = fake_image,
    };
    return server_run(argument_count, arguments, (const struct replay_backend *[]){&fake, NULL});
}
