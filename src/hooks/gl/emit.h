// Writes calls of our own, which the driver never sees, into the capture or into a log. A log is
// encoded calls that we keep for a later capture. All of this needs the lock.
#pragma once

#include "hooks/gl/context.h"
#include "hooks/gl/dispatch.h"

// Takes the command's own arguments. Pixels must be tightly packed.
#define EMIT(command, ...) (thread.emitting = true, dispatch_wrappers.command(__VA_ARGS__))

struct emit_target {
    struct bytes *log; // or else the capture
    uint32_t context;
    uint8_t flags;
};

extern struct emit_target emit_target;

// Each returns the target that it replaces, for the caller to put back.
struct emit_target emit_to_prologue(const struct context *context);
struct emit_target emit_to_frame(const struct context *context);
struct emit_target emit_to_log(struct bytes *log);

// The arrays are bare pointers.
void emit_command(enum command_id id, struct argument *arguments);
// The arrays have been measured.
void emit_call(const struct call *call);
void emit_section(enum section_phase phase, enum object_kind kind, GLuint name);

void log_append(struct bytes *log, const struct call *measured);
// The call that `visit` gets is valid until it returns, and its data is unaligned.
void log_each(const struct bytes *log, void (*visit)(struct call *call, void *data), void *data);
void log_emit(const struct bytes *log);
// Gives the calls to the driver.
void log_execute(const struct bytes *log);

// For a map whose values are logs. The first makes an empty one if the key has none.
struct bytes *logs_get(struct map *logs, uint64_t key);
void logs_remove(struct map *logs, uint64_t key);
void logs_release(struct map *logs);
