#include "hooks/gl/frame.h"

#include "gl/buffer.h"
#include "hooks/boundary.h"
#include "hooks/gl/capture.h"
#include "hooks/gl/dispatch.h"
#include "hooks/gl/live/attention.h"
#include "hooks/gl/live/present.h"
#include "hooks/gl/live/window.h"
#include "hooks/gl/mapping.h"
#include "hooks/request.h"
#include "hooks/stream.h"
#include "hooks/wine.h"

static bool has_had_context;

static void connect_once(void)
{
    bool followed_waits = boundary_follows_waits();
    boundary_connect(request_is_announced());
    // Any call may be work or a wait.
    if (boundary_follows_waits() && !followed_waits)
        dispatch_watch(1);
    present_connect();
}

void frame_connect(void)
{
    connect_once();
    if (!boundary_follows_requests() && !has_had_context)
        capture_begin_if_asked(true);
    has_had_context = true;
}

void frame_forget(void)
{
    if (boundary_follows_waits())
        dispatch_watch(-1);
    boundary_forget();
    capture_stop();
    window_forget_all();
    has_had_context = false;
}

static bool has_waited(const struct context *context, const struct call *call)
{
    const struct command *command = command_of(call);
    int64_t result = command_number(call, "result", 0), access = command_number(call, "access", -1);
    if (!(command->flags & COMMAND_WAITS))
        return false;
    if (access >= 0)
        return command_argument(call, "length") ? access & GL_MAP_READ_BIT
                                                : access != GL_WRITE_ONLY;
    if (command_with_rule(call, LENGTH_READ_PIXELS) >= 0)
        return !context->features.has[FEATURE_PIXEL_BUFFERS] ||
               !buffer_bound_to(GL_PIXEL_PACK_BUFFER);
    return result != GL_TIMEOUT_EXPIRED && result != GL_WAIT_FAILED &&
           result != EGL_TIMEOUT_EXPIRED;
}

static bool ends_by_waiting(const struct context *context, const struct call *call)
{
    enum command_id id = command_id_of(call);
    if (command_of(call)->action || id == COMMAND_glCallList || id == COMMAND_glCallLists)
        boundary_note_work();
    return boundary_is_at_wait() && has_waited(context, call);
}

void frame_follow(struct context *context, const struct call *call)
{
    bool presents = command_of(call)->action == ACTION_PRESENT;
    if (presents && context == &context_none && wine_take_present())
        return;
    if (!presents && !(boundary_follows_waits() && ends_by_waiting(context, call)))
        return;
    bool is_live = attention;
    dispatch_lock();
    connect_once();
    boundary_pass();
    if (!boundary_follows_requests()) {
        if (!presents)
            mapping_send_all(context);
        capture_end_frame();
    }
    if (is_live) {
        dispatch_unlock();
        present_end_frame(context, call);
        dispatch_lock();
    }
    if (!boundary_follows_requests()) {
        capture_begin_if_asked(false);
        context->ended_frame_in = capture_epoch();
    }
    dispatch_unlock();
    if (is_live)
        present_begin_frame(context);
}

bool frame_request(bool begins)
{
    // From a debug callback we may hold the lock already.
    if (thread.inside)
        return false;
    dispatch_lock();
    connect_once();
    if (boundary_take_request(begins)) {
        mapping_send_all(thread.context);
        begins ? capture_begin_if_asked(!has_had_context) : capture_end_frame();
    }
    bool is_open = stream_is_open();
    dispatch_unlock();
    return is_open;
}
