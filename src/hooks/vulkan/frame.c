#include "hooks/vulkan/frame.h"

#include <dlfcn.h>

#include "hooks/boundary.h"
#include "hooks/request.h"
#include "hooks/stack.h"
#include "hooks/vulkan/bystanders.h"
#include "hooks/vulkan/capture.h"
#include "hooks/vulkan/live/pulse.h"

static bool is_connected;

static void follow_request(bool begins)
{
    if (!boundary_take_request(begins))
        return;
    if (begins) {
        capture_begin_if_asked();
    } else {
        bystanders_end_frame();
        capture_end_frame();
    }
}

static bool hear_request(bool begins)
{
    tracked_lock();
    follow_request(begins);
    tracked_unlock();
    return capture_epoch();
}

static void after_fork_in_child(void)
{
    tracked_renew_lock();
    boundary_forget();
    capture_stop();
    is_connected = false;
}

static void watch_forks(void)
{
    pthread_atfork(tracked_lock, tracked_unlock, after_fork_in_child);
}

void frame_connect(void)
{
    if (is_connected)
        return;
    is_connected = true;
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, watch_forks);
    request_listen *listen = (request_listen *)dlsym(RTLD_DEFAULT, REQUEST_LISTEN);
    struct request_history history = listen ? listen(hear_request) : (struct request_history){0};
    boundary_connect(history.is_announced);
    capture_watching = stack_is_wanted;
    if (!boundary_follows_requests()) {
        capture_begin_if_asked();
        return;
    }
    for (uint64_t i = 0; i < history.ended; i++)
        capture_end_frame();
    follow_request(history.has_begun);
}

void frame_end(const struct driver *driver)
{
    boundary_pass();
    capture_end_frame();
    pulse_end_frame(driver);
    capture_begin_if_asked();
}
