#include "hooks/d3d/snapshot/frame.h"

#include "hooks/boundary.h"
#include "hooks/d3d/capture.h"
#include "hooks/d3d/live/show.h"
#include "hooks/d3d/snapshot/device.h"
#include "hooks/request.h"
#include "hooks/stream.h"

void frame_connect(void)
{
    static bool is_connected;
    if (is_connected)
        return;
    is_connected = true;
    context_state_skips_instances = true;
    boundary_connect(request_is_announced());
    if (!boundary_follows_requests())
        capture_begin_if_asked();
}

static void finish(void)
{
    if (capture_epoch())
        device_end_frame();
    capture_end_frame();
}

void frame_end(void)
{
    object_lock();
    boundary_pass();
    if (!boundary_follows_requests())
        finish();
    if (show_is_on) {
        object_unlock();
        show_end_frame();
        object_lock();
    }
    if (!boundary_follows_requests())
        capture_begin_if_asked();
    object_unlock();
}

bool frame_request(bool begins)
{
    object_lock();
    frame_connect();
    if (boundary_take_request(begins))
        begins ? (void)capture_begin_if_asked() : finish();
    bool is_open = stream_is_open();
    object_unlock();
    return is_open;
}
