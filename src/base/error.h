// An error is a code and a sentence, made where the cause is known and passed up as it is.
#pragma once

#include <stdbool.h>

// The second column is the `code` that --json prints.
#define ERROR_CODES(X)                                  \
    X(ERROR_NONE, "none")                               \
    X(ERROR_USAGE, "usage")                             \
    X(ERROR_PROGRAM_MISSING, "program_missing")         \
    X(ERROR_PROGRAM_UNSUPPORTED, "program_unsupported") \
    X(ERROR_NO_GRAPHICS, "no_graphics")                 \
    X(ERROR_PROGRAM_CRASHED, "program_crashed")         \
    X(ERROR_FRAME_NEVER_CAME, "frame_never_came")       \
    X(ERROR_NO_SPACE, "disk_full")                      \
    X(ERROR_IO, "io")                                   \
    X(ERROR_NOT_A_CAPTURE, "not_a_capture")             \
    X(ERROR_CAPTURE_TRUNCATED, "capture_truncated")     \
    X(ERROR_CAPTURE_DAMAGED, "capture_damaged")         \
    X(ERROR_CAPTURE_TOO_NEW, "capture_too_new")         \
    X(ERROR_NO_SUCH_EVENT, "no_such_event")             \
    X(ERROR_NO_SUCH_RESOURCE, "no_such_resource")       \
    X(ERROR_NO_IMAGE, "no_image")                       \
    X(ERROR_OUT_OF_RANGE, "out_of_range")               \
    X(ERROR_BAD_EDIT, "bad_edit")                       \
    X(ERROR_BAD_SHADER, "bad_shader")                   \
    X(ERROR_NO_SHADER, "no_shader")                     \
    X(ERROR_NOT_COVERED, "not_covered")                 \
    X(ERROR_UNSUPPORTED, "unsupported")                 \
    X(ERROR_NO_DRIVER, "no_driver")                     \
    X(ERROR_REPLAY_FAILED, "replay_failed")             \
    X(ERROR_REPLAY_CRASHED, "replay_crashed")           \
    X(ERROR_REPLAY_HUNG, "replay_hung")                 \
    X(ERROR_NO_SUCH_COUNTER, "no_such_counter")         \
    X(ERROR_COUNTER_UNAVAILABLE, "counter_unavailable") \
    X(ERROR_COUNTERS_FAILED, "counters_failed")         \
    X(ERROR_INTERRUPTED, "interrupted")                 \
    X(ERROR_LIMIT, "limit")

enum error_code {
#define X(code, name) code,
    ERROR_CODES(X)
#undef X
};

// Plain data, so that it can cross from the replay worker.
struct error {
    enum error_code code;
    char message[1020];
};

void error_set(struct error *error, enum error_code code, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

// For `return FAIL(error, code, ...)` in a function that returns whether it worked.
#define FAIL(...) (error_set(__VA_ARGS__), false)

const char *error_code_name(enum error_code code);
