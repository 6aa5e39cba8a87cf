// The program's contexts and share groups, and what each thread has current.
#pragma once

#include <stdatomic.h>

#include "base/arena.h"
#include "hooks/gl/client.h"
#include "hooks/gl/extensions.h"
#include "hooks/gl/object.h"
#include "hooks/gl/vertex_array.h"

#pragma GCC visibility push(hidden)

enum {
    RECENT_NAME_COUNT = 8192
};

struct group {
    // Names that have been bound, each at its remainder, so that binding one again takes no lock.
    _Atomic GLuint recent[OBJECT_FRAMEBUFFER][RECENT_NAME_COUNT];
    _Atomic unsigned context_count;
    struct map objects[OBJECT_FRAMEBUFFER];
    struct map named_strings; // logs, by a hash of the name
    struct map ati_shaders;   // logs, by name
    struct map doomed;        // shaders and programs that were deleted while in use
    size_t doomed_after_sweep;
    _Atomic bool has_unbalanced_lists; // some list has a glBegin or a glEnd without the other
    struct object default_texture;
    const char *unrecordable; // a call that may have left state that we cannot save

    // For the capture of this epoch.
    unsigned born_in, saved_in, id;
    struct map saved; // the objects in the prologue, by kind and name
    // Whose call is under way and may have the GPU write to a persistent mapping. Only compared.
    const struct context *writer;
};

// For live control; see live/.
struct context_live {
    bool is_wary; // the next action may meet the HUD
    bool was_current, has_presented;
    _Atomic uint32_t actions[ACTION_COUNT];
    uint32_t gathered[ACTION_COUNT];

    struct gauges *gauges;
    bool has_opened_gauges, has_queries;
    uint32_t rivals; // a bit for each kind of query that the program has begun
};

struct context {
    // For the quick paths, which take no lock.
    struct group *group;
    GLuint array_buffer, vertex_array_name, client_texture;
    bool began; // glBegin was called after the last glEnd, leaving display lists aside
    uint32_t double_attributes; // a bit for each that glVertexAttribL has set
    GLenum held_error;          // the program's, taken from the driver so that we could see our own
    struct object *vertex_array; // NULL until a pointer is set
    struct features features;    // read when it is first made current
    struct context_live live;

    const struct platform *platform;
    void *display, *handle;
    struct call creation; // the call that made it, to make our helper like it
    int share_argument;
    struct arena arena;
    GLenum egl_api;
    uintptr_t draw, read;
    bool current, destroyed, no_error;

    struct map objects[OBJECT_KIND_COUNT];
    struct map kept_buffers;
    VECTOR(GLuint) edited_vertex_arrays;
    struct extensions extensions;
    VECTOR(struct bytes) markers; // the calls that opened them
    struct bytes condition;       // the glBeginConditionalRender in force
    GLbitfield attribute_masks[2][64];
    struct {
        GLuint bound;
        bool defining;
        float constants[8][4];
    } ati;

    struct object *list; // being compiled; not yet in the group's table
    bool list_executes;
    GLuint list_base; // as of the last glCallLists that we saw
    // These two are known only while we see every call.
    bool in_primitive;
    struct client_arrays arrays;

    // For the capture of this epoch.
    unsigned born_in, saved_in, id;
    unsigned ended_frame_in; // its call began that capture, so it was outside any primitive
    bool has_presented;      // and has not drawn since
    bool accumulation_defined;
    struct map ended_feedback; // objects whose vertex count the replay will have too
    GLuint counting_query;

    _Atomic GLuint recent[RECENT_NAME_COUNT]; // framebuffers
};

struct thread {
    struct context *context; // never NULL: `context_none` when there is none
    bool inside, emitting;
    GLint held_egl_error;
    unsigned seen_in, id;
};

extern struct context context_none;
extern __thread struct thread thread __attribute__((tls_model("initial-exec")));

// Whether GL would refuse most calls now. A capture may have ended inside a primitive.
bool context_is_in_primitive(const struct context *context);
// Whether the current one is of Mesa's drivers that draw on the CPU themselves, which Zink is not.
bool context_is_on_cpu(void);

static inline struct map *context_table(const struct context *context, enum object_kind kind)
{
    return object_kind_is_shared(kind) ? &context->group->objects[kind]
                                       : (struct map *)&context->objects[kind];
}

static inline _Atomic GLuint *context_recent(struct context *context, enum object_kind kind,
                                             GLuint name)
{
    return &(object_kind_is_shared(kind) ? context->group->recent[kind]
                                         : context->recent)[name % RECENT_NAME_COUNT];
}

// These need the lock.
struct context *context_create(const struct platform *platform, void *display, void *handle,
                               const void *share);
struct context *context_find(const void *handle);
void context_each(void (*visit)(struct context *context));
// GL keeps a context until it is no longer current, and so do we.
void context_destroy(struct context *context);
void context_destroy_all(const struct platform *platform, const void *display);
// After the driver has done so. NULL for none.
void context_make_current(struct context *context, uintptr_t draw, uintptr_t read);

// Moves a pending GL error to `held_error`, and returns it.
GLenum context_hold_error(struct context *context);

#pragma GCC visibility pop
