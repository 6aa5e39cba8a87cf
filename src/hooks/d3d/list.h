// What a deferred context records. It is kept always, since a list may be executed in a capture
// that begins long after. A list belongs to its context's thread until it is finished, and does not
// change after that.
#pragma once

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
    uint64_t serial;
    VECTOR(struct object *) held;
    struct arena arena;
};

// NOLINTBEGIN(bugprone-macro-parentheses): it declares its first argument
#define LIST_EACH(call, list) \
    for (const struct list_call *call = (list) ? (list)->first : NULL; call; call = call->next)
// NOLINTEND(bugprone-macro-parentheses)

// Adds a deep copy of a hidden call to what a deferred context has recorded. From `watch_after` for
// FinishCommandList, that is the start of its next list.
void list_emit(struct object *context, enum method_id id, const void *arguments);
#define LIST_EMIT(context, name, ...) list_emit(context, METHOD_##name, &(struct name){__VA_ARGS__})

// The rest is for this folder's top level.

// The same for a call of the program's, with linked arguments or with those that it gave.
void list_add(struct object *context, enum method_id id, const void *arguments,
              const struct capture_origin *origin);
void list_add_given(struct object *context, enum method_id id, const void *given);
// Hands what the context has recorded to a command list, or with NULL discards it. Needs the lock.
void list_finish(struct object *context, struct object *command_list);
// Sends the calls of a list that a context executes. Needs the lock.
void list_send(const struct ID3D11DeviceContext_ExecuteCommandList *linked);
// Accepts NULL. Needs the lock.
void list_destroy(struct list *list);
