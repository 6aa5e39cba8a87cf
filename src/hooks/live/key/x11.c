// Keys on X11, as XInput's raw events on a connection of our own. Asking for a window's ordinary
// key events would keep them from reaching a parent window that the program listens on.
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <xcb/xcb.h>
#include <xcb/xcbext.h>

#include "base/clock.h"
#include "base/memory.h"
#include "hooks/live/key/keyboard.h"
#include "hooks/live/key/library.h"
#include "hooks/live/live.h"

#define FUNCTIONS(X)        \
    X(connect)              \
    X(disconnect)           \
    X(connection_has_error) \
    X(get_file_descriptor)  \
    X(flush)                \
    X(send_request)         \
    X(poll_for_reply)       \
    X(discard_reply)        \
    X(poll_for_event)       \
    X(query_extension)      \
    X(query_tree)           \
    X(query_pointer)        \
    X(get_input_focus)      \
    X(get_keyboard_mapping) \
    X(change_window_attributes)

static struct {
// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares its argument
#define X(name) __typeof__(xcb_##name) *name;
    FUNCTIONS(X)
#undef X
} xcb;
static bool has_xcb;

// From XInput 2's protocol, whose xcb library a machine need not have.
enum {
    XI_SELECT_EVENTS = 46,
    XI_QUERY_VERSION = 47,
    XI_ALL_MASTER_DEVICES = 1,
    XI_RAW_KEY_PRESS = 13,
    XI_TIME_OFFSET = 12,
    XI_KEYCODE_OFFSET = 16,
};

// A server that another client has grabbed does not answer, and that client may be the program.
enum {
    PATIENCE_MILLISECONDS = 500
};

struct x11 {
    // Until `is_ready`, the rest belongs to the thread that connects. The last user frees it.
    atomic_int users;
    atomic_bool is_ready;
    char *display_name;
    xcb_connection_t *connection;
    xcb_window_t window, root;
    uint8_t xinput;
    bool is_grabbed; // another window has taken the keyboard, though not the focus
};

static void load_xcb(void)
{
#define X(name) "xcb_" #name,
    has_xcb = library_load("libxcb.so.1", (const char *[]){FUNCTIONS(X) NULL}, &xcb);
#undef X
}

// The caller frees it. NULL after an error.
static void *reply_to(const struct x11 *x11, unsigned request)
{
    void *reply = NULL;
    xcb_generic_error_t *error = NULL;
    struct pollfd socket = {.fd = xcb.get_file_descriptor(x11->connection), .events = POLLIN};
    xcb.flush(x11->connection);
    while (!xcb.poll_for_reply(x11->connection, request, &reply, &error)) {
        if (poll(&socket, 1, x11->is_ready ? PATIENCE_MILLISECONDS : -1) == 0) {
            xcb.discard_reply(x11->connection, request);
            break;
        }
    }
    free(error);
    return reply;
}

// The child of the root that holds a window, or XCB_NONE.
static xcb_window_t top_of(struct x11 *x11, xcb_window_t window)
{
    for (;;) {
        xcb_query_tree_reply_t *tree =
            reply_to(x11, xcb.query_tree(x11->connection, window).sequence);
        if (!tree)
            return XCB_NONE;
        xcb_window_t parent = tree->parent, root = tree->root;
        free(tree);
        if (window == x11->window)
            x11->root = root;
        if (parent == root || !parent)
            return parent ? window : XCB_NONE;
        window = parent;
    }
}

// Toolkits give the focus to some window near the one that is drawn to, so all under one top count.
static bool has_focus(struct x11 *x11)
{
    xcb_window_t top = top_of(x11, x11->window);
    xcb_get_input_focus_reply_t *reply =
        reply_to(x11, xcb.get_input_focus(x11->connection).sequence);
    xcb_window_t focus = reply ? reply->focus : XCB_NONE;
    free(reply);
    if (!top || !focus)
        return false;
    if (focus != XCB_INPUT_FOCUS_POINTER_ROOT && focus != x11->root)
        return top_of(x11, focus) == top;
    xcb_query_pointer_reply_t *pointer =
        reply_to(x11, xcb.query_pointer(x11->connection, x11->root).sequence);
    bool is_under_pointer = pointer && pointer->child == top;
    free(pointer);
    return is_under_pointer;
}

// With or without Shift.
static bool key_has_symbol(const struct x11 *x11, xcb_keycode_t key, uint32_t keysym)
{
    xcb_get_keyboard_mapping_reply_t *mapping =
        reply_to(x11, xcb.get_keyboard_mapping(x11->connection, key, 1).sequence);
    bool has = false;
    for (uint32_t i = 0; mapping && i < MINIMUM(mapping->length, 2); i++)
        has |= ((const xcb_keysym_t *)(mapping + 1))[i] == keysym;
    free(mapping);
    return has;
}

// The first word of `words` is left for xcb to fill with the request's header.
static unsigned send_xinput(const struct x11 *x11, uint8_t opcode, void *words, size_t size)
{
    // xcb writes no minor opcode for what it takes to be a core request.
    ((uint8_t *)words)[1] = opcode;
    xcb_protocol_request_t request = {
        .count = 1, .opcode = x11->xinput, .isvoid = opcode == XI_SELECT_EVENTS};
    struct iovec parts[3] = {[2] = {words, size}};
    return xcb.send_request(x11->connection, request.isvoid ? 0 : XCB_REQUEST_CHECKED, parts + 2,
                            &request);
}

static bool select_raw_keys(struct x11 *x11)
{
    static const char name[] = "XInputExtension";
    xcb_query_extension_reply_t *extension =
        reply_to(x11, xcb.query_extension(x11->connection, sizeof(name) - 1, name).sequence);
    x11->xinput = extension && extension->present ? extension->major_opcode : 0;
    free(extension);
    if (!x11->xinput)
        return false;

    // From 2.1 on, raw events come even while the program has grabbed the keyboard.
    uint16_t version[] = {0, 0, 2, 1};
    void *agreed = reply_to(x11, send_xinput(x11, XI_QUERY_VERSION, version, sizeof(version)));
    if (!agreed)
        return false;
    free(agreed);
    struct {
        uint32_t header, window;
        uint16_t mask_count, padding, device, mask_words;
        uint8_t mask[4];
    } selection = {.window = x11->root,
                   .mask_count = 1,
                   .device = XI_ALL_MASTER_DEVICES,
                   .mask_words = 1,
                   .mask[XI_RAW_KEY_PRESS / 8] = 1 << XI_RAW_KEY_PRESS % 8};
    send_xinput(x11, XI_SELECT_EVENTS, &selection, sizeof(selection));
    return true;
}

// The name of the program's display, or NULL for $DISPLAY.
static const char *display_name(const struct key_window *window, char *room, size_t size)
{
    if (!window->display)
        return NULL;
    if (window->system == KEY_SYSTEM_XLIB) {
        const char *(*name_of)(void *display) = NULL;
        bool has_xlib =
            library_load("libX11.so.6", (const char *[]){"XDisplayString", NULL}, (void *)&name_of);
        return has_xlib ? name_of(window->display) : NULL;
    }
    // xcb keeps no name, but a local server's socket has its number.
    struct sockaddr_un peer = {0};
    socklen_t length = sizeof(peer) - 1;
    if (getpeername(xcb.get_file_descriptor(window->display), (struct sockaddr *)&peer, &length) ||
        peer.sun_family != AF_UNIX)
        return NULL;
    static const char prefix[] = "/.X11-unix/X";
    const char *found = strstr(peer.sun_path + !peer.sun_path[0], prefix);
    return found && snprintf(room, size, ":%s", found + sizeof(prefix) - 1) > 0 ? room : NULL;
}

static void close_x11(void *state)
{
    struct x11 *x11 = state;
    if (--x11->users)
        return;
    if (x11->connection)
        xcb.disconnect(x11->connection);
    free(x11->display_name);
    free(x11);
}

static void *connect_x11(void *state)
{
    struct x11 *x11 = state;
    x11->connection = xcb.connect(x11->display_name, NULL);
    bool is_connected = !xcb.connection_has_error(x11->connection);
    // A pbuffer or a pixmap has no top, and no keys.
    xcb_window_t top = is_connected ? top_of(x11, x11->window) : XCB_NONE;
    if (top && select_raw_keys(x11)) {
        xcb.change_window_attributes(x11->connection, top, XCB_CW_EVENT_MASK,
                                     &(uint32_t){XCB_EVENT_MASK_FOCUS_CHANGE});
        free(reply_to(x11, xcb.get_input_focus(x11->connection).sequence));
        x11->is_ready = true;
    } else {
        if (top || !is_connected)
            live_log("The capture key does not work, because the X server %s",
                     top ? "lacks XInput 2" : "refused a second connection");
        xcb.disconnect(x11->connection);
        x11->connection = NULL;
    }
    close_x11(x11);
    return NULL;
}

// xcb has no deadline for connecting, so a thread does it. That takes none of the program's
// signals.
static void *open_x11(const struct key_window *window)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_xcb);
    if (!has_xcb)
        return NULL;
    char room[sizeof(struct sockaddr_un)];
    const char *name = display_name(window, room, sizeof(room));
    struct x11 *x11 = memory_allocate(sizeof(*x11));
    x11->users = 2;
    x11->display_name = name ? memory_copy(name, strlen(name) + 1) : NULL;
    x11->window = (xcb_window_t)window->window;

    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    pthread_t thread;
    int failure = pthread_create(&thread, NULL, connect_x11, x11);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    uint64_t until = clock_now() + PATIENCE_MILLISECONDS * UINT64_C(1000000);
    if (failure) {
        live_log("The capture key does not work, because no thread could be started for it");
        x11->users = 1;
    } else if (pthread_clockjoin_np(thread, NULL, CLOCK_MONOTONIC,
                                    &(struct timespec){until / 1000000000, until % 1000000000})) {
        pthread_detach(thread);
    }
    return x11;
}

static bool is_press_of(const struct x11 *x11, const xcb_generic_event_t *event, uint32_t keysym)
{
    const xcb_ge_generic_event_t *generic = (const xcb_ge_generic_event_t *)event;
    if (event->response_type != XCB_GE_GENERIC || generic->extension != x11->xinput ||
        generic->event_type != XI_RAW_KEY_PRESS || !keysym)
        return false;
    uint32_t key;
    memcpy(&key, (const char *)event + XI_KEYCODE_OFFSET, sizeof(key));
    return key_has_symbol(x11, (xcb_keycode_t)key, keysym);
}

// The focus may have moved between a press and this frame. Its first move after the press tells
// where it was, and if there is none, it is still there.
static bool was_pressed(void *state, uint32_t keysym, uint32_t *time)
{
    struct x11 *x11 = state;
    if (!x11->is_ready)
        return false;
    bool is_in_doubt = false, was_ours = false;
    for (xcb_generic_event_t *event; (event = xcb.poll_for_event(x11->connection)); free(event)) {
        const xcb_focus_in_event_t *focus = (xcb_focus_in_event_t *)event;
        bool leaves = event->response_type == XCB_FOCUS_OUT;
        if (!leaves && event->response_type != XCB_FOCUS_IN) {
            if (x11->is_grabbed || !is_press_of(x11, event, keysym))
                continue;
            is_in_doubt = true;
            memcpy(time, (const char *)event + XI_TIME_OFFSET, sizeof(*time));
        } else if (focus->detail != XCB_NOTIFY_DETAIL_INFERIOR) {
            was_ours |= is_in_doubt && leaves;
            is_in_doubt = false;
            x11->is_grabbed = leaves && focus->mode == XCB_NOTIFY_MODE_GRAB &&
                              focus->detail != XCB_NOTIFY_DETAIL_POINTER;
        }
    }
    return was_ours || (is_in_doubt && has_focus(x11));
}

const struct keyboard keyboard_x11 = {open_x11, was_pressed, close_x11};
