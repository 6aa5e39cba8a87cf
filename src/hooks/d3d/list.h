// What a deferred context records. It is kept always, since a list may be executed in a capture
// that begins long after. A list belongs to its context's thread until it is finished, and does not
// change after that.
#pragma once

#include "base/vector.h"
#include "hooks/d3d/capture.h"

struct list_call {
    struct list_call *next;
    enum method_id id;
    bool is_hidden;
    struct capture_origin origin;
    uint64_t arguments[]; // linked
};

struct list {
    struct list_call *first, *last;
    uint32_t actions[ACTION_COUNT]; // those of the lists that it executes too
    int32_t marker_depth;
    bool is_unbalanced; // it leaves a marker region open, or closes one that it did not open
    uint32_t system_thread, thread; // of the last call
    uint64_t serial;
    VECTOR(struct object *) held;
    struct arena arena;
    char *room; // what is left of the last piece of it
    size_t room_size;
};

// NOLINTBEGIN(bugprone-macro-parentheses): it declares its first argument
#define LIST_EACH(call, list) \
    for (const struct list_call *call = (list) ? (list)->first : NULL; call; call = call->next)
// NOLINTEND(bugprone-macro-parentheses)

// Adds a deep copy of a hidden call to what a deferred context has recorded. From `watch_after` for
// FinishCommandList, that is the start of its next list.
void list_emit(struct object *context, enum method_id id, const void *arguments);
// The same for dsD3DContents, whose data is for the caller to fill in.
struct dsD3DContents *list_emit_contents(struct object *context, struct object *resource,
                                         uint32_t index, size_t size);

// What a linked call executes. NULL for an empty list, and for a call of another method.
const struct list *list_executed_by(enum method_id id, const void *arguments);

// The rest is for this folder's top level.

// The same for a call of the program's, with the arguments that it gave.
void list_add(struct object *context, enum method_id id, const void *given, uint64_t cpu_ns);
// The same in steps, for the wrapper of a command that has only numbers, objects and flat arrays.
// The first returns its arguments, with `This` filled in. The others give what to put there.
void *list_begin_call(struct object *context, enum method_id id);
void *list_keep_object(struct list *list, const void *given);
void *list_keep_objects(struct list *list, const void *given, size_t count);
void *list_keep_words(struct list *list, const void *given, size_t size);
// Hands what the context has recorded to a command list, or with NULL discards it. Needs the lock.
void list_finish(struct object *context, struct object *command_list);
// Both need the lock. The first describes what a list names, and the second sends its calls.
void list_describe(const struct list *list);
void list_send(const struct ID3D11DeviceContext_ExecuteCommandList *linked);
// Accepts NULL. Needs the lock.
void list_destroy(struct list *list);
