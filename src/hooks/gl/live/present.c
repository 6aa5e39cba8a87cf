#include "hooks/gl/live/present.h"

#include <stdio.h>

#include "hooks/gl/capture.h"
#include "hooks/gl/dispatch.h"
#include "hooks/gl/live/attention.h"
#include "hooks/gl/live/counters.h"
#include "hooks/gl/live/stain.h"
#include "hooks/gl/live/window.h"
#include "hooks/gl/platform.h"
#include "hooks/stream.h"

// What `present_decorate` leaves for `present_end_frame`.
static __thread struct {
    struct live_wishes wishes;
    struct live_frame frame;
} pending;

// Once a window has had a HUD, it may hold one for as long as it lasts.
static void follow_wishes(const struct live_wishes *wishes)
{
    attention_set((attention & ATTENTION_WINDOW) | (wishes->is_on ? ATTENTION_LIVE : 0) |
                  (wishes->counts_actions ? ATTENTION_ACTIONS : 0) |
                  (wishes->shows_hud ? ATTENTION_WINDOW : 0) |
                  (wishes->counters_serial ? ATTENTION_COUNTERS : 0));
}

void present_connect(void)
{
    // To the Vulkan layer under Zink, all that we did would be the program's work.
    if (attention || stream_wants_vulkan())
        return;
    struct live_wishes wishes = live_wishes();
    follow_wishes(&wishes);
    attention_take_actions(&(struct live_frame){0});
}

static void describe(const struct context *context)
{
    char name[256];
    (void)snprintf(name, sizeof(name), "%s, %s", (const char *)driver.glGetString(GL_RENDERER),
                   (const char *)driver.glGetString(GL_VERSION));
    live_describe(context->features.es ? "gles" : "opengl", name, context->platform->name);
}

// A program may make contexts only to try them, so one that presents has the last word.
static atomic_bool has_presented;

static void make_wary(struct context *context)
{
    if (context != &context_none)
        context->live.is_wary = attention & ATTENTION_WINDOW;
}

void present_made_current(struct context *context)
{
    if (context == &context_none)
        return;
    make_wary(context);
    if (context->features.version && !context->live.was_current && !has_presented)
        describe(context);
    context->live.was_current = true;
    if (capture_epoch())
        present_stand_aside(context);
}

void present_stand_aside(struct context *context)
{
    if (context == &context_none)
        return;
    counters_give_up_frame(context);
    stain_remove(context, true);
}

// Whether we may make GL calls in it.
static bool is_usable(const struct context *context)
{
    return context != &context_none && !context_is_in_primitive(context) && !context->list;
}

void present_prepare(struct context *context)
{
    if (!is_usable(context))
        return;
    counters_end_frame(context);
    stain_remove(context, false);
}

// The others show a part of the window, and leave the rest as it was.
static bool is_swap(const struct call *call)
{
    return command_id_of(call) != COMMAND_glXCopySubBufferMESA &&
           command_id_of(call) != COMMAND_eglPostSubBufferNV;
}

void present_decorate(struct context *context, const struct call *call)
{
    // A driver on the CPU finishes the frame at the swap anyway. Asking again after that keeps the
    // wait out of what a preview is reckoned to cost.
    struct live_wishes wishes = live_wishes();
    if (wishes.wants_preview && is_usable(context) && preview_is_cheap_in_place(context)) {
        driver.glFinish();
        wishes = live_wishes();
    }
    pending.wishes = wishes;
    pending.frame = (struct live_frame){0};
    uintptr_t surface = call->arguments[1].value.u;
    if (!is_usable(context) || context->draw != surface)
        return;
    if (!context->live.has_presented)
        describe(context);
    has_presented = context->live.has_presented = true;

    struct live_hud hud = wishes.shows_hud ? live_hud() : (struct live_hud){0};
    struct preview_image preview = {0};
    const char *trouble = NULL;
    platform_lock(context);
    struct window *window = window_presented(context, surface);
    if (window) {
        struct window_work work = {
            .draws_hud = is_swap(call) && !window->is_off_screen && overlay_is_due(window, &hud),
            .takes_preview = wishes.wants_preview,
            .is_urgent = wishes.preview_is_urgent,
        };
        trouble = window_decorate(window, context, work, &hud, &preview);
        pending.frame.width = (uint32_t)window->size[0];
        pending.frame.height = (uint32_t)window->size[1];
    }
    platform_unlock(context);
    if (trouble)
        live_log("%s", trouble);
    if (preview.pixels)
        live_send_preview(preview.pixels, preview.width, preview.height);
    free(preview.pixels);
}

// The watch is taken out of its window meanwhile, since it may not be used under the lock.
static void poll_key(const struct call *call, uint32_t keysym)
{
    const void *display = call->arguments[0].value.data;
    uintptr_t surface = call->arguments[1].value.u;
    struct key_window native = {0};
    struct key_watch *watch = NULL;
    dispatch_lock();
    struct window *window = window_find(display, surface);
    if (window) {
        native = window->native;
        watch = window->key;
        window->key = NULL;
    }
    dispatch_unlock();
    key_poll(&watch, &native, keysym);
    if (!watch)
        return;
    dispatch_lock();
    window = window_find(display, surface);
    if (window && !window->key)
        window->key = watch;
    else
        key_watch_destroy(watch);
    dispatch_unlock();
}

void present_end_frame(struct context *context, const struct call *call)
{
    bool presents = command_of(call)->action == ACTION_PRESENT;
    if (presents) {
        poll_key(call, pending.wishes.capture_key);
    } else {
        pending = (__typeof__(pending)){.wishes = live_wishes()};
        if (is_usable(context))
            counters_end_frame(context);
    }
    counters_read(is_usable(context) ? context : &context_none, pending.frame.counters);
    dispatch_lock();
    follow_wishes(&pending.wishes);
    attention_take_actions(&pending.frame);
    dispatch_unlock();
    pending.frame.actions[ACTION_PRESENT] = presents;
    make_wary(context);
    live_end_frame(&pending.frame);
}

void present_begin_frame(struct context *context)
{
    if (is_usable(context) && !capture_epoch())
        counters_begin_frame(context, pending.wishes.counters_serial);
}

bool present_with_whole_damage(struct call *call)
{
    struct argument *count =
        attention & ATTENTION_WINDOW ? command_argument(call, "n_rects") : NULL;
    if (!count || count->value.i <= 0)
        return false;
    int64_t given = count->value.i;
    count->value.i = 0;
    command_execute(command_id_of(call), call->arguments);
    count->value.i = given;
    return true;
}
