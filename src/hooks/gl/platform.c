#include "hooks/gl/platform.h"

#include "base/clock.h"
#include "calls/codec.h"
#include "hooks/gl/capture.h"
#include "hooks/gl/emit.h"
#include "hooks/gl/frame.h"
#include "hooks/gl/glyph.h"
#include "hooks/gl/live/attention.h"
#include "hooks/gl/live/native.h"
#include "hooks/gl/live/present.h"
#include "hooks/gl/loader.h"
#include "hooks/gl/mapping.h"
#include "hooks/gl/measure.h"
#include "hooks/gl/record.h"
#include "hooks/gl/residue.h"
#include "hooks/gl/surface.h"
#include "hooks/gl/tenancy.h"
#include "hooks/threads.h"
#include "hooks/wine.h"

void platform_lock_display(const struct platform *platform, void *display)
{
    if (platform && platform->lock)
        platform->lock(display);
    dispatch_lock();
}

void platform_unlock_display(const struct platform *platform, void *display)
{
    dispatch_unlock();
    if (platform && platform->unlock)
        platform->unlock(display);
}

void platform_lock(const struct context *context)
{
    platform_lock_display(context->platform, context->display);
}

void platform_unlock(const struct context *context)
{
    platform_unlock_display(context->platform, context->display);
}

// The value of the attribute that asks for a context without errors, or NULL if none does.
static GLint *find_no_error(const struct argument *attributes)
{
    GLint *list = (GLint *)attributes->value.data, *found = NULL;
    for (size_t i = 0; attributes->form == FORM_DATA && i + 1 < attributes->size / 4; i += 2)
        if (list[i] == GLX_CONTEXT_OPENGL_NO_ERROR_ARB) // EGL's has the same value
            found = list[i + 1] ? &list[i + 1] : NULL;
    return found;
}

static void execute_noting_threads(enum command_id id, struct argument *arguments)
{
    struct threads threads = threads_before_driver();
    command_execute(id, arguments);
    threads_after_driver(&threads);
}

static void *make_context(const struct call *creation)
{
    execute_noting_threads(command_id_of(creation), creation->arguments);
    return (void *)creation->arguments[creation->signature->parameter_count - 1].value.data;
}

// We find out what a driver can do by trying, which a context without errors does not allow. The
// attribute is only a hint, and the program is still told that it has what it asked for. But it
// cannot go with debugging, with robustness or with a sharer that lacks it, so the driver judges
// the request first.
static void *make_with_errors(const struct platform *platform, const struct call *creation,
                              int share, GLint *no_error)
{
    dispatch_lock();
    const struct context *sharer = context_find(creation->arguments[share].value.data);
    bool was_declined = sharer && sharer->no_error;
    dispatch_unlock();
    if (!was_declined) {
        void *trial = make_context(creation);
        if (!trial)
            return NULL;
        platform->destroy((void *)creation->arguments[0].value.data, trial);
    }
    *no_error = false;
    return make_context(creation);
}

// With GLX, that is whichever call a program makes first.
static bool may_load_driver(enum command_id id)
{
    return id == COMMAND_eglInitialize || id == COMMAND_glXChooseVisual ||
           id == COMMAND_glXChooseFBConfig || id == COMMAND_glXGetFBConfigs ||
           id == COMMAND_glXQueryVersion || id == COMMAND_glXQueryExtensionsString;
}

struct context *platform_create(const struct platform *platform, struct call *call, int share,
                                int attributes)
{
    bool is_wines = wine_owns_context();
    dispatch_lock();
    dispatch_prepare(!is_wines);
    if (!is_wines)
        frame_connect();
    dispatch_unlock();
    // The calls of a context that we do not know pass straight through.
    if (is_wines) {
        command_execute(command_id_of(call), call->arguments);
        dispatch_lock();
        return NULL;
    }

    struct measured measured;
    struct arena arena = {0};
    measure_own(&measured, call);
    struct call creation = call_copy(&measured.call, &arena);
    GLint *no_error = attributes >= 0 ? find_no_error(&creation.arguments[attributes]) : NULL;
    void *handle =
        no_error ? make_with_errors(platform, &creation, share, no_error) : make_context(&creation);
    call->arguments[call->signature->parameter_count - 1].value.data = handle;

    dispatch_lock();
    if (!handle) {
        arena_release(&arena);
        return NULL;
    }
    struct context *context = context_create(platform, (void *)call->arguments[0].value.data,
                                             handle, call->arguments[share].value.data);
    context->creation = creation;
    context->share_argument = share;
    context->arena = arena;
    context->no_error = no_error;
    return context;
}

void platform_made_current(const struct platform *platform, const void *handle, uintptr_t draw,
                           uintptr_t read)
{
    // Releasing one window system's context leaves the other's current.
    if (!handle && thread.context->platform != platform)
        return;
    dispatch_lock();
    bool same = handle && handle == thread.context->handle;
    context_make_current(same ? thread.context : context_find(handle), draw, read);
    dispatch_unlock();

    struct context *context = thread.context;
    residue_wipe_surfaces(context);
    if (attention)
        present_made_current(context);
    if (!capture_includes(context)) {
        capture_admit(context, NULL);
        return;
    }
    platform_lock(context);
    emit_to_frame(context);
    if (capture_includes(context))
        surface_bind(context);
    platform_unlock(context);
}

void platform_destroyed(const struct platform *platform, const void *display, const void *handle)
{
    dispatch_lock();
    struct context *context = context_find(handle);
    mapping_send_everything();
    // EGL refuses a context of another display's. To GLX a display is only a connection.
    if (context && context->platform == platform &&
        (platform == &glx_platform || context->display == display))
        context_destroy(context);
    dispatch_unlock();
}

// Every present takes a display and then a surface.
static void before_present(const struct call *call)
{
    struct context *context = thread.context;
    capture_admit(context, NULL);
    platform_lock(context);
    mapping_send_all(context);
    if (capture_epoch())
        surface_present(context, call->arguments[1].value.u);
    platform_unlock(context);
}

// Calls that change GL objects behind our back.
static void follow_side_effects(struct context *context, const struct call *call)
{
    enum command_id id = command_id_of(call);
    if (context == &context_none ||
        (id != COMMAND_glXUseXFont && id != COMMAND_glXBindTexImageEXT &&
         id != COMMAND_eglBindTexImage && id != COMMAND_glXCopyContext))
        return;
    capture_admit(context, NULL);
    platform_lock(context);
    if (id == COMMAND_glXUseXFont)
        glyph_note(context, (GLuint)call->arguments[3].value.i, (GLint)call->arguments[2].value.i);
    else if (id != COMMAND_glXCopyContext)
        record_foreign_image(context, GL_TEXTURE_2D);
    else
        record_unrecordable(call);
    platform_unlock(context);
}

void platform_intercept(struct call *call)
{
    const struct command *command = command_of(call);
    const struct platform *platform = command->flags & COMMAND_GLX ? &glx_platform : &egl_platform;
    enum command_id id = command_id_of(call);
    struct argument *arguments = call->arguments;
    if (id == COMMAND_eglTerminate && tenancy_end(arguments[0].value.data)) {
        thread.held_egl_error = 0;
        command_execute(id, arguments);
        return;
    }
    bool present = command->action == ACTION_PRESENT;
    if (present && attention)
        present_prepare(thread.context);
    if (present && capture_epoch())
        before_present(call);
    if (present && attention)
        present_decorate(thread.context, call);
    native_before(call);
    // A context that was destroyed goes, with its mappings, once it is no longer current.
    if (thread.context->destroyed) {
        dispatch_lock();
        mapping_send_all(thread.context);
        dispatch_unlock();
    }

    uint64_t start = clock_now();
    if (!platform->intercept(call) && !present_with_whole_damage(call))
        (may_load_driver(id) ? execute_noting_threads : command_execute)(id, arguments);
    uint64_t end = clock_now();
    // The counter library calls EGL after a present, which would replace its error.
    if (present && attention && platform == &egl_platform && driver.eglGetError) {
        GLint error = driver.eglGetError();
        thread.held_egl_error = error == EGL_SUCCESS ? 0 : error;
    }
    if (id == COMMAND_eglInitialize && arguments[3].value.u)
        tenancy_begin(arguments[0].value.data);
    native_after(call);

    if (id == COMMAND_glXGetProcAddress || id == COMMAND_glXGetProcAddressARB ||
        id == COMMAND_eglGetProcAddress) {
        arguments[1].value.data =
            loader_substitute(arguments[0].value.data, arguments[1].value.data);
        return; // a loader makes thousands of these, and they say nothing of the frame
    }
    // Some of these make GL calls of their own, whose errors are the program's.
    if (capture_includes(thread.context) && !thread.context->in_primitive &&
        !thread.context->destroyed)
        context_hold_error(thread.context);
    follow_side_effects(thread.context, call);
    if (!capture_epoch())
        return;

    dispatch_lock();
    if (capture_epoch()) {
        struct measured measured;
        measure_own(&measured, call);
        measured.call.action = command->action;
        capture_send(thread.context, &measured.call, start, end);
        measure_release(&measured);
    }

    dispatch_unlock();
}
