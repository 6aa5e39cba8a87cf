#include "hooks/gl/live/window.h"

#include <string.h>

#include "base/clock.h"
#include "hooks/gl/loan.h"
#include "hooks/gl/platform.h"

enum {
    BARE_LIMIT = 16 // past this many, those that have stopped presenting are taken to have gone
};
static const uint64_t stopped_after_ns = 5000000000, measured_every_ns = 500000000;

static VECTOR(struct window *) windows;

struct window *window_find(const void *display, uintptr_t surface)
{
    VECTOR_EACH(window, &windows)
        if ((*window)->display == display && (*window)->surface == surface)
            return *window;
    return NULL;
}

struct window *window_add(const struct platform *platform, void *display, uintptr_t surface,
                          struct key_window native)
{
    window_destroy(display, surface);
    if (platform->follow_closing)
        platform->follow_closing(display);
    struct window *window = memory_allocate(sizeof(*window));
    *window = (struct window){platform, display, surface, .native = native};
    VECTOR_PUSH(&windows, window);
    return window;
}

static void destroy_at(size_t index)
{
    struct window *window = windows.items[index];
    VECTOR_SWAP_REMOVE(&windows, &windows.items[index]);
    key_watch_destroy(window->key);
    if (window->studio.handle)
        window->platform->destroy(window->display, window->studio.handle);
    free(window);
}

void window_destroy(const void *display, uintptr_t surface)
{
    for (size_t i = windows.count; i-- > 0;)
        if (windows.items[i]->display == display &&
            (!surface || windows.items[i]->surface == surface))
            destroy_at(i);
}

void window_forget_all(void)
{
    windows.count = 0;
}

static void destroy_stopped(const struct context *context, uint64_t now)
{
    context->platform->begin(context);
    for (size_t i = windows.count; i-- > 0 && windows.count >= BARE_LIMIT;) {
        const struct window *window = windows.items[i];
        if (window->is_bare && window->display == context->display &&
            now - window->presented_at > stopped_after_ns)
            destroy_at(i);
    }
    context->platform->end(context);
}

struct window *window_presented(struct context *context, uintptr_t surface)
{
    uint64_t now = clock_now();
    struct window *window = window_find(context->display, surface);
    if (!window && context->platform == &glx_platform) {
        destroy_stopped(context, now);
        window = window_add(&glx_platform, context->display, surface,
                            (struct key_window){KEY_SYSTEM_XLIB, context->display, surface});
        window->is_bare = true;
    }
    if (window)
        window->presented_at = now;
    return window;
}

bool window_measure(struct window *window)
{
    GLint size[2] = {0};
    window->platform->surface_size(window->display, window->surface, size);
    window->measured_at = window->presented_at;
    if (size[0] <= 0 || size[1] <= 0)
        return false;
    memcpy(window->size, size, sizeof(size));
    return true;
}

// A driver may notice that its window has a new size only at the next swap.
static bool driver_has_size(struct context *context, const GLint size[2])
{
    GLenum buffer = loan_drawn_buffer(context);
    return loan_has_pixel(context, buffer, size[0] - 1, size[1] - 1) &&
           !loan_has_pixel(context, buffer, size[0], 0) &&
           !loan_has_pixel(context, buffer, 0, size[1]);
}

static const char *work_in_studio(struct window *window, struct context *context,
                                  struct window_work work, const struct live_hud *hud,
                                  struct preview_image *preview)
{
    if (!studio_enter(&window->studio, context, window->surface))
        return window->studio.trouble;
    if (work.takes_preview)
        preview_take_in_studio(window, work.is_urgent, preview);
    if (work.draws_hud)
        overlay_draw(window, hud);
    studio_leave(context);
    return NULL;
}

const char *window_decorate(struct window *window, struct context *context, struct window_work work,
                            const struct live_hud *hud, struct preview_image *preview)
{
    bool has_work = work.draws_hud || work.takes_preview;
    if (!has_work && window->presented_at - window->measured_at < measured_every_ns)
        return NULL;
    const char *trouble = NULL;
    context->platform->begin(context);
    // Changing contexts on a window that has been resized may cost the frame just drawn. By the
    // next frame the driver has caught up.
    bool has_size = window_measure(window) && has_work && context->read == context->draw;
    if (has_size && memcmp(window->size, window->worked_at, sizeof(window->size)) != 0) {
        memcpy(window->worked_at, window->size, sizeof(window->size));
        has_size = driver_has_size(context, window->size);
    }
    if (has_size) {
        struct window_work rest = work;
        if (work.takes_preview && (preview_is_cheap_in_place(context) || window->studio.trouble)) {
            preview_take_in_place(window, context, preview);
            rest.takes_preview = false;
        }
        if (rest.draws_hud || rest.takes_preview)
            trouble = work_in_studio(window, context, rest, hud, preview);
    }
    context->platform->end(context);
    return work.draws_hud ? trouble : NULL;
}
