#include "hooks/gl/capture.h"

#include "base/clock.h"
#include "hooks/gap.h"
#include "hooks/gl/emit.h"
#include "hooks/gl/intercept.h"
#include "hooks/gl/live/attention.h"
#include "hooks/gl/live/present.h"
#include "hooks/gl/mapping.h"
#include "hooks/gl/platform.h"
#include "hooks/gl/snapshot/snapshot.h"
#include "hooks/gl/surface.h"
#include "hooks/stack.h"
#include "hooks/stream.h"

static atomic_uint epoch;
static unsigned epochs;

static struct {
    bool from_start;
    unsigned threads, contexts, groups;
    GLuint aliases;
} capture;

unsigned capture_epoch(void)
{
    return epoch;
}

GLuint capture_alias(void)
{
    return OBJECT_FIRST_ALIAS + capture.aliases++;
}

void capture_begin_if_asked(bool from_start)
{
    if (epoch || !stream_open())
        return;
    // Until a context says better. The program may never make one current.
    stream_property("api", "opengl");
    // The frames are then only counted, so that the tool can say what it found instead.
    if (stream_wants_vulkan())
        return;
    capture = (__typeof__(capture)){.from_start = from_start};
    epoch = ++epochs;
    dispatch_watch(1);
}

bool capture_may_not_present(void)
{
    return capture.from_start || stream_frame_end() != FRAME_END_PRESENT;
}

void capture_stop(void)
{
    if (!epoch)
        return;
    epoch = 0;
    dispatch_watch(-1);
    surface_forget_all();
    mapping_forget_all(NULL);
}

void capture_end_frame(void)
{
    stream_end_frame();
    if (!stream_is_open())
        capture_stop();
}

bool capture_includes(const struct context *context)
{
    return epoch && context->saved_in == epoch;
}

void capture_describe(const struct context *context)
{
    const struct bytes *hidden = &context->extensions.hidden;
    char *names = memory_copy(hidden->data, hidden->size ? hidden->size - 1 : 0);
    stream_property("api", context->features.es ? "gles" : "opengl");
    stream_property("vendor", (const char *)driver.glGetString(GL_VENDOR));
    stream_property("renderer", (const char *)driver.glGetString(GL_RENDERER));
    stream_property("version", (const char *)driver.glGetString(GL_VERSION));
    stream_property("window_system", context->platform->name);
    stream_property("hidden_extensions", names);
    free(names);
}

// Why the context cannot be saved before this call, or NULL. Saving asks and sets state, which GL
// would refuse inside a primitive and compile into an open list.
static const char *obstacle(const struct context *context, const struct call *call)
{
    if (context->list)
        return "compiling a display list";
    if (context->ati.defining)
        return "defining an ATI fragment shader";
    enum command_id id = call ? command_id_of(call) : COMMAND_COUNT;
    bool fits_inside = call && (command_of(call)->flags & COMMAND_IN_PRIMITIVE ||
                                id == COMMAND_glCallList || id == COMMAND_glCallLists);
    // A list may have begun a primitive unseen, though not in the context that has just ended a
    // frame.
    bool unseen = context->group->has_unbalanced_lists && context->ended_frame_in != epoch;
    if (id == COMMAND_glEnd || (fits_inside && (context->began || unseen)))
        return "between glBegin and glEnd";
    return NULL;
}

static void join(struct context *context)
{
    const struct features *features = &context->features;
    struct group *group = context->group;
    bool fresh = group->born_in == epoch, group_is_new = group->saved_in != epoch;
    if (group_is_new)
        group->id = ++capture.groups;
    context->id = ++capture.contexts;
    context->saved_in = group->saved_in = epoch;
    context->in_primitive = context->arrays.valid = false;
    context->accumulation_defined = capture.from_start;
    map_release(&context->ended_feedback);
    context_hold_error(context);

    if (features_are_es1(features))
        stream_incomplete("OpenGL ES 1 cannot be recorded");
    capture_describe(context);
    emit_to_prologue(context);
    bool has_flags = features->version >= (features->es ? 32 : 30);
    EMIT(dsContext, group->id, features->es, !features->es && !features->has[FEATURE_LEGACY],
         features->version, has_flags ? gl_integer(GL_CONTEXT_FLAGS) : 0, fresh);
    if (!fresh) {
        snapshot_context(context, group_is_new);
        return;
    }
    emit_to_frame(context);
    surface_bind(context);
}

bool capture_admit(struct context *context, const struct call *call)
{
    if (capture_includes(context))
        return true;
    if (!epoch || context == &context_none)
        return false;

    if (attention && !obstacle(context, call))
        present_stand_aside(context);
    intercept_drain();
    platform_lock(context);
    const char *reason = obstacle(context, call);
    if (reason)
        stream_incomplete("Calls were left out, because a thread was %s when the capture began",
                          reason);
    else if (epoch)
        join(context);
    platform_unlock(context);
    return capture_includes(context);
}

void capture_send(const struct context *context, struct call *call, uint64_t start, uint64_t end)
{
    if (thread.seen_in != epoch) {
        thread.seen_in = epoch;
        thread.id = ++capture.threads;
    }
    call->thread = thread.id;
    call->context = capture_includes(context) ? context->id : 0;
    call->cpu_ns = end - start;
    call->gap_ns = gap_take();
    if (stack_is_wanted && (call->action || call->error))
        stack_send(stack_take());
    stream_call(call);
    if (!stream_is_open())
        capture_stop();
}
