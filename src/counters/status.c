#include "counters/status.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "counters/system.h"

static _Thread_local char last_error[STATUS_MESSAGE_SIZE];

static system_mutex log_lock = SYSTEM_MUTEX_FREE;
static drawscope_log *log_function;
static void *log_data;

const char *drawscope_status_name(enum drawscope_status status)
{
    switch (status) {
#define X(name, meaning)   \
    case DRAWSCOPE_##name: \
        return "DRAWSCOPE_" #name;
        DRAWSCOPE_STATUSES(X)
#undef X
    }
    return "an unknown status";
}

void drawscope_set_log(drawscope_log *log, void *data)
{
    system_lock(&log_lock);
    log_function = log;
    log_data = data;
    system_unlock(&log_lock);
}

const char *drawscope_last_error(void)
{
    return last_error;
}

void status_describe(const char *format, ...)
{
    // The last error may be one of the arguments.
    char message[STATUS_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof(message), format, arguments);
    va_end(arguments);
    memcpy(last_error, message, strlen(message) + 1);
}

void status_log(enum drawscope_status status)
{
    system_lock(&log_lock);
    drawscope_log *log = log_function;
    void *data = log_data;
    system_unlock(&log_lock);
    if (!log)
        return;
    // The log may call the library, and fail in its turn.
    char message[STATUS_MESSAGE_SIZE];
    memcpy(message, last_error, sizeof(message));
    log(status, message, data);
    memcpy(last_error, message, sizeof(message));
}
