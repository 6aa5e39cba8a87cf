#include "hooks/gl/dispatch.h"

#include <errno.h>
#include <pthread.h>

#include "hooks/gap.h"
#include "hooks/gl/capture.h"
#include "hooks/gl/emit.h"
#include "hooks/gl/frame.h"
#include "hooks/gl/intercept.h"
#include "hooks/gl/live/attention.h"
#include "hooks/gl/loader.h"
#include "hooks/gl/platform.h"

const union gl_functions *_Atomic dispatch_plain = &dispatch_wrappers;
const union gl_functions *_Atomic dispatch_quick = &dispatch_wrappers;

// The driver's functions, but for the tracked ones.
static union gl_functions idle;
// The driver's functions, but for those that live control sees.
static union gl_functions attentive;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static bool prepared, follows_any;
static int watchers;

void dispatch_lock(void)
{
    pthread_mutex_lock(&lock);
}

void dispatch_unlock(void)
{
    pthread_mutex_unlock(&lock);
}

// A driver may fork while we hold the lock and call it; that child only goes on to exec.
static void before_fork(void)
{
    if (!thread.inside)
        dispatch_lock();
}

static void after_fork_in_parent(void)
{
    if (!thread.inside)
        dispatch_unlock();
}

static void after_fork_in_child(void)
{
    frame_forget();
    after_fork_in_parent();
}

void dispatch_watch(int change)
{
    watchers += change;
    dispatch_plain = prepared && !watchers ? &idle : &dispatch_wrappers;
    dispatch_quick = !prepared || watchers ? &dispatch_wrappers : attention ? &attentive : &driver;
}

// Other threads may be calling through the tables, and get the old entry or the new.
void dispatch_fill_tables(void)
{
    for (enum command_id id = 0; id < COMMAND_COUNT; id++) {
        void (*own)(void) = __atomic_load_n(&driver.entries[id], __ATOMIC_ACQUIRE);
        void (*wrapper)(void) = dispatch_wrappers.entries[id];
        uint32_t seen = follows_any ? COMMAND_TRACKED : COMMAND_GLX | COMMAND_EGL;
        bool direct = own && !(command_table[id].flags & seen);
        __atomic_store_n(&idle.entries[id], direct ? attention_entry(id, own) : wrapper,
                         __ATOMIC_RELAXED);
        if (attention)
            __atomic_store_n(&attentive.entries[id], own ? attention_entry(id, own) : wrapper,
                             __ATOMIC_RELAXED);
    }
    dispatch_watch(0);
}

static void prepare(void)
{
    for (enum command_id id = 0; id < COMMAND_COUNT; id++) {
        uint32_t flags = command_table[id].flags;
        if (!(flags & (COMMAND_GLX | COMMAND_EGL | COMMAND_PSEUDO)))
            loader_resolve(id);
    }
    pthread_atfork(before_fork, after_fork_in_parent, after_fork_in_child);
}

void dispatch_prepare(bool followed)
{
    if (prepared && (follows_any || !followed))
        return;
    if (!prepared)
        prepare();
    prepared = true;
    follows_any = followed;
    dispatch_fill_tables();
}

void dispatch_intercept(enum command_id id, struct argument *arguments)
{
    if (thread.emitting) {
        thread.emitting = false;
        emit_command(id, arguments);
        return;
    }
    // The driver, or a callback that it runs, is calling GL from within a call.
    bool nested = thread.inside;
    int saved_errno = errno;
    if (!nested)
        gap_enter(capture_epoch());
    thread.inside = true;
    loader_resolve(id);

    struct call call = {.signature = &channel_signatures[id], .arguments = arguments};
    if (nested)
        command_execute(id, arguments);
    else if (command_table[id].flags & (COMMAND_GLX | COMMAND_EGL))
        platform_intercept(&call);
    else
        intercept_call(&call);
    if (!nested) {
        frame_follow(thread.context, &call);
        gap_leave(capture_epoch());
    }
    thread.inside = nested;
    errno = saved_errno;
}
