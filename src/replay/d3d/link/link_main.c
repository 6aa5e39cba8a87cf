// drawscope-replay.exe: serves the Direct3D back end to the worker that started it.
#include <fcntl.h>
#include <io.h>
#include <signal.h>
#include <stdio.h>
#include <windows.h>

#include "replay/d3d/link/connection.h"
#include "replay/messages.h"
#include "replay/service.h"

enum {
    PIECE_SIZE = 1 << 30,
    // Linux's numbers.
    SIGNAL_ILLEGAL = 4,
    SIGNAL_TRAP = 5,
    SIGNAL_ABORT = 6,
    SIGNAL_BUS = 7,
    SIGNAL_ARITHMETIC = 8,
    SIGNAL_SEGMENT = 11,
};

extern const struct replay_backend replay_backend;

static HANDLE connection;

// Unloading a driver takes time, and may wait for ever after a fault.
static _Noreturn void end(unsigned status)
{
    for (;;)
        // NOLINTNEXTLINE(bugprone-signal-handler): on Windows, abort just calls its handler
        TerminateProcess(GetCurrentProcess(), status);
}

void connection_send(const void *data, size_t size)
{
    for (DWORD count; size; size -= count, data = (const char *)data + count)
        if (!WriteFile(connection, data, MINIMUM(size, PIECE_SIZE), &count, NULL))
            end(0);
}

void connection_receive(void *data, size_t size)
{
    for (DWORD count; size; size -= count, data = (char *)data + count)
        if (!ReadFile(connection, data, MINIMUM(size, PIECE_SIZE), &count, NULL) || !count)
            end(0);
}

static unsigned signal_of(DWORD exception)
{
    switch (exception) {
    case EXCEPTION_ACCESS_VIOLATION:
    case EXCEPTION_STACK_OVERFLOW:
        return SIGNAL_SEGMENT;
    case EXCEPTION_ILLEGAL_INSTRUCTION:
    case EXCEPTION_PRIV_INSTRUCTION:
        return SIGNAL_ILLEGAL;
    case EXCEPTION_BREAKPOINT:
        return SIGNAL_TRAP;
    case EXCEPTION_DATATYPE_MISALIGNMENT:
    case EXCEPTION_IN_PAGE_ERROR:
        return SIGNAL_BUS;
    case EXCEPTION_INT_DIVIDE_BY_ZERO:
    case EXCEPTION_INT_OVERFLOW:
        return SIGNAL_ARITHMETIC;
    default:
        return SIGNAL_ABORT;
    }
}

// In place of a debugger's dialog.
static LONG WINAPI end_on_exception(EXCEPTION_POINTERS *exception)
{
    end(LINK_SIGNALLED + signal_of(exception->ExceptionRecord->ExceptionCode));
}

static void end_on_abort(int number)
{
    (void)number;
    end(LINK_SIGNALLED + SIGNAL_ABORT);
}

static struct replay_progress *map_progress(const char *path)
{
    HANDLE file = CreateFileA(path, GENERIC_READ | GENERIC_WRITE,
                              FILE_SHARE_READ | FILE_SHARE_WRITE, NULL, OPEN_EXISTING, 0, NULL);
    HANDLE mapping = file == INVALID_HANDLE_VALUE
                         ? NULL
                         : CreateFileMappingA(file, NULL, PAGE_READWRITE, 0, 0, NULL);
    return mapping ? MapViewOfFile(mapping, FILE_MAP_WRITE, 0, 0, sizeof(struct replay_progress))
                   : NULL;
}

static bool open_journal(const char *path)
{
    int descriptor = _open(path, _O_RDWR | _O_BINARY);
    char setting[sizeof(MESSAGES_VARIABLE) + 16];
    (void)snprintf(setting, sizeof(setting), MESSAGES_VARIABLE "=%d", descriptor);
    return descriptor >= 0 && !_putenv(setting);
}

static const struct replay_backend *find_backend(const char *api, struct error *error)
{
    (void)api, (void)error;
    return &replay_backend;
}

// Whether the next thing that is sent begins a reply.
static bool is_answering;

static bool send_reply(const struct service *service, const void *data, size_t size)
{
    (void)service;
    if (is_answering)
        connection_send(&(struct link_note){.kind = LINK_REPLY}, sizeof(struct link_note));
    is_answering = false;
    connection_send(data, size);
    return true;
}

int main(int argument_count, char **arguments)
{
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    SetUnhandledExceptionFilter(end_on_exception);
    (void)signal(SIGABRT, end_on_abort);
    struct service service = {.find_backend = find_backend, .send = send_reply};
    if (argument_count == 2 || (argument_count == 3 && open_journal(arguments[2])))
        service.progress = map_progress(arguments[1]);
    // Standard output will not do for the way back, since drivers print there.
    if (!service.progress ||
        !DuplicateHandle(GetCurrentProcess(), GetStdHandle(STD_INPUT_HANDLE), GetCurrentProcess(),
                         &connection, GENERIC_READ | GENERIC_WRITE | SYNCHRONIZE, FALSE, 0)) {
        (void)fputs("This is a part of Drawscope. Run `drawscope` instead.\n", stderr);
        return 2;
    }

    connection_send(&(struct link_note){.kind = LINK_READY}, sizeof(struct link_note));
    struct link_opening opening;
    connection_receive(&opening, sizeof(opening));
    if (opening.has_capture)
        service_open(&service, connection_receive_capture());
    for (;;) {
        struct protocol_request request;
        connection_receive(&request, sizeof(request));
        void *extra = memory_allocate(request.extra_size + 1);
        connection_receive(extra, request.extra_size);
        request.extra = extra;
        is_answering = true;
        service_answer(&service, &request);
        service.progress->is_slow_to_start &= !service.progress->event;
        free(extra);
    }
}
