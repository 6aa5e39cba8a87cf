// Keys on Wayland, from keyboards of our own on the program's connection. Their events go to a
// queue of ours, which fills whenever the program or its driver reads the connection.
#include <pthread.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
#include <wayland-client.h>

#include "base/vector.h"
#include "hooks/live/key/keyboard.h"
#include "hooks/live/key/library.h"

#define FUNCTIONS(X)                       \
    X(display_create_queue)                \
    X(display_dispatch_queue_pending)      \
    X(event_queue_destroy)                 \
    X(proxy_create_wrapper)                \
    X(proxy_wrapper_destroy)               \
    X(proxy_set_queue)                     \
    X(proxy_add_listener)                  \
    X(proxy_get_version)                   \
    X(proxy_marshal)                       \
    X(proxy_marshal_constructor)           \
    X(proxy_marshal_constructor_versioned) \
    X(proxy_destroy)                       \
    X(registry_interface)                  \
    X(seat_interface)                      \
    X(keyboard_interface)

static struct {
// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares its argument
#define X(name) __typeof__(wl_##name) *name;
    FUNCTIONS(X)
#undef X
} wl;

static struct {
    void *(*context_new)(int flags);
    void (*context_unref)(void *context);
    void *(*keymap_new_from_buffer)(void *context, const char *text, size_t size, int format,
                                    int flags);
    void (*keymap_unref)(void *keymap);
    int (*keymap_key_get_syms_by_level)(void *keymap, uint32_t key, uint32_t layout, uint32_t level,
                                        const uint32_t **keysyms);
} xkb;
static bool has_libraries;

enum {
    XKB_NO_INCLUDES_OR_ENVIRONMENT = 3,
    XKB_FORMAT_TEXT = 1,
    XKB_KEYCODE_OFFSET = 8,
};

struct seat {
    struct wayland *wayland;
    uint32_t name;
    struct wl_proxy *proxy, *keyboard;
    void *keymap;
    bool has_focus;
};

struct wayland {
    struct key_window window;
    struct wl_event_queue *queue;
    struct wl_proxy *registry;
    VECTOR(struct seat *) seats;
    uint32_t keysym, time;
    bool was_pressed;
};

static void load_libraries(void)
{
    static const char *const xkb_names[] = {
        "xkb_context_new",
        "xkb_context_unref",
        "xkb_keymap_new_from_buffer",
        "xkb_keymap_unref",
        "xkb_keymap_key_get_syms_by_level",
        NULL,
    };
#define X(name) "wl_" #name,
    has_libraries =
        library_load("libwayland-client.so.0", (const char *[]){FUNCTIONS(X) NULL}, &wl) &&
        library_load("libxkbcommon.so.0", xkb_names, &xkb);
#undef X
}

static void on_keymap(void *data, struct wl_keyboard *keyboard, uint32_t format, int32_t file,
                      uint32_t size)
{
    (void)keyboard;
    struct seat *seat = data;
    char *text = format == WL_KEYBOARD_KEYMAP_FORMAT_XKB_V1
                     ? mmap(NULL, size, PROT_READ, MAP_PRIVATE, file, 0)
                     : MAP_FAILED;
    close(file);
    if (text == MAP_FAILED)
        return;
    void *context = xkb.context_new(XKB_NO_INCLUDES_OR_ENVIRONMENT);
    xkb.keymap_unref(seat->keymap);
    seat->keymap =
        context ? xkb.keymap_new_from_buffer(context, text, strnlen(text, size), XKB_FORMAT_TEXT, 0)
                : NULL;
    xkb.context_unref(context);
    munmap(text, size);
}

// The surface that is drawn to may be a subsurface, and the focus is then its parent's. Wayland
// cannot be asked for that, but a keyboard only ever enters the program's own windows.
static void on_enter(void *data, struct wl_keyboard *keyboard, uint32_t serial,
                     struct wl_surface *surface, struct wl_array *keys)
{
    (void)keyboard, (void)serial, (void)surface, (void)keys;
    ((struct seat *)data)->has_focus = true;
}

static void on_leave(void *data, struct wl_keyboard *keyboard, uint32_t serial,
                     struct wl_surface *surface)
{
    (void)keyboard, (void)serial, (void)surface;
    ((struct seat *)data)->has_focus = false;
}

static void on_key(void *data, struct wl_keyboard *keyboard, uint32_t serial, uint32_t time,
                   uint32_t key, uint32_t state)
{
    (void)keyboard, (void)serial;
    struct seat *seat = data;
    if (state != WL_KEYBOARD_KEY_STATE_PRESSED || !seat->has_focus || !seat->keymap)
        return;
    // With or without Shift.
    for (uint32_t level = 0; level < 2; level++) {
        const uint32_t *keysyms;
        int count = xkb.keymap_key_get_syms_by_level(seat->keymap, key + XKB_KEYCODE_OFFSET, 0,
                                                     level, &keysyms);
        if (count > 0 && keysyms[0] == seat->wayland->keysym) {
            seat->wayland->was_pressed = true;
            seat->wayland->time = time;
        }
    }
}

static void on_modifiers(void *data, struct wl_keyboard *keyboard, uint32_t serial, uint32_t down,
                         uint32_t latched, uint32_t locked, uint32_t group)
{
    (void)data, (void)keyboard, (void)serial, (void)down, (void)latched, (void)locked, (void)group;
}

static void on_repeat(void *data, struct wl_keyboard *keyboard, int32_t rate, int32_t delay)
{
    (void)data, (void)keyboard, (void)rate, (void)delay;
}

static void release(struct wl_proxy *proxy, uint32_t request, uint32_t since_version)
{
    if (!proxy)
        return;
    if (wl.proxy_get_version(proxy) >= since_version)
        wl.proxy_marshal(proxy, request);
    wl.proxy_destroy(proxy);
}

static void release_keyboard(struct seat *seat)
{
    release(seat->keyboard, WL_KEYBOARD_RELEASE, WL_KEYBOARD_RELEASE_SINCE_VERSION);
    seat->keyboard = NULL;
    seat->has_focus = false;
}

static void on_capabilities(void *data, struct wl_seat *proxy, uint32_t capabilities)
{
    static const struct wl_keyboard_listener listener = {on_keymap, on_enter,     on_leave,
                                                         on_key,    on_modifiers, on_repeat};
    (void)proxy;
    struct seat *seat = data;
    if (!(capabilities & WL_SEAT_CAPABILITY_KEYBOARD)) {
        release_keyboard(seat);
    } else if (!seat->keyboard) {
        seat->keyboard = wl.proxy_marshal_constructor(seat->proxy, WL_SEAT_GET_KEYBOARD,
                                                      wl.keyboard_interface, NULL);
        if (seat->keyboard)
            wl.proxy_add_listener(seat->keyboard, (void (**)(void)) & listener, seat);
    }
}

static void on_name(void *data, struct wl_seat *proxy, const char *name)
{
    (void)data, (void)proxy, (void)name;
}

static void seat_destroy(struct seat *seat)
{
    release_keyboard(seat);
    release(seat->proxy, WL_SEAT_RELEASE, WL_SEAT_RELEASE_SINCE_VERSION);
    xkb.keymap_unref(seat->keymap);
    free(seat);
}

static void on_global(void *data, struct wl_registry *registry, uint32_t name,
                      const char *interface, uint32_t version)
{
    static const struct wl_seat_listener listener = {on_capabilities, on_name};
    (void)registry;
    struct wayland *wayland = data;
    if (strcmp(interface, wl.seat_interface->name) != 0)
        return;
    version = MINIMUM(version, WL_SEAT_RELEASE_SINCE_VERSION);
    struct wl_proxy *proxy = wl.proxy_marshal_constructor_versioned(
        wayland->registry, WL_REGISTRY_BIND, wl.seat_interface, version, name, interface, version,
        NULL);
    if (!proxy)
        return;
    struct seat *seat = memory_allocate(sizeof(*seat));
    *seat = (struct seat){.wayland = wayland, .name = name, .proxy = proxy};
    wl.proxy_add_listener(proxy, (void (**)(void)) & listener, seat);
    VECTOR_PUSH(&wayland->seats, seat);
}

static void on_global_removed(void *data, struct wl_registry *registry, uint32_t name)
{
    (void)registry;
    struct wayland *wayland = data;
    VECTOR_EACH(seat, &wayland->seats) {
        if ((*seat)->name == name) {
            seat_destroy(*seat);
            VECTOR_SWAP_REMOVE(&wayland->seats, seat);
            return;
        }
    }
}

static void close_wayland(void *state)
{
    struct wayland *wayland = state;
    VECTOR_EACH(seat, &wayland->seats)
        seat_destroy(*seat);
    VECTOR_RELEASE(&wayland->seats);
    if (wayland->registry)
        wl.proxy_destroy(wayland->registry);
    if (wayland->queue)
        wl.event_queue_destroy(wayland->queue);
    free(wayland);
}

static void *open_wayland(const struct key_window *window)
{
    static const struct wl_registry_listener listener = {on_global, on_global_removed};
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_libraries);
    if (!has_libraries || !window->display)
        return NULL;
    struct wayland *wayland = memory_allocate(sizeof(*wayland));
    wayland->window = *window;
    wayland->queue = wl.display_create_queue(window->display);
    // Through a wrapper, the registry is in our queue before another thread can read its events.
    struct wl_proxy *wrapper = wayland->queue ? wl.proxy_create_wrapper(window->display) : NULL;
    if (wrapper) {
        wl.proxy_set_queue(wrapper, wayland->queue);
        wayland->registry = wl.proxy_marshal_constructor(wrapper, WL_DISPLAY_GET_REGISTRY,
                                                         wl.registry_interface, NULL);
        wl.proxy_wrapper_destroy(wrapper);
    }
    if (!wayland->registry) {
        close_wayland(wayland);
        return NULL;
    }
    wl.proxy_add_listener(wayland->registry, (void (**)(void)) & listener, wayland);
    return wayland;
}

static bool was_pressed(void *state, uint32_t keysym, uint32_t *time)
{
    struct wayland *wayland = state;
    wayland->keysym = keysym;
    wayland->was_pressed = false;
    wl.display_dispatch_queue_pending(wayland->window.display, wayland->queue);
    *time = wayland->time;
    return wayland->was_pressed;
}

const struct keyboard keyboard_wayland = {open_wayland, was_pressed, close_wayland};
