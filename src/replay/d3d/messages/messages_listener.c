// Wine has no debug layer. So the messages are our own checks of each draw and dispatch, and the
// warnings that Wine writes to its log during a call. Those are the call's own, since Wine runs it
// on the calling thread.
#include "replay/d3d/messages/messages.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>

#include "replay/d3d/execute.h"
#include "replay/d3d/link/link.h"
#include "replay/d3d/pipeline/checks.h"

enum {
    PIECE_SIZE = 16 << 10,
    ADDRESS_DIGITS = 16,
};

struct listener {
    struct visitor visitor; // first, so that each leads to the other
    struct message_log log;
    HANDLE file;
    struct bytes lines; // that have been read from it, with a NUL after them
};

static void read_lines(struct listener *listener)
{
    listener->lines.size = 0;
    for (DWORD count = PIECE_SIZE; count == PIECE_SIZE; listener->lines.size -= PIECE_SIZE - count)
        if (!ReadFile(listener->file, bytes_extend(&listener->lines, PIECE_SIZE), PIECE_SIZE,
                      &count, NULL))
            count = 0;
    bytes_print(&listener->lines, "%s", "");
}

// An address is named if it is one of the program's objects. Others differ from run to run.
static void translate(const struct replay *replay, const char *text, struct bytes *out)
{
    bytes_print(out, "%s", "");
    while (*text) {
        size_t length = 0;
        while (isalnum((unsigned char)text[length]))
            length++;
        bool is_address = length == ADDRESS_DIGITS && strspn(text, "0123456789ABCDEF") == length;
        uint64_t address = is_address ? strtoull(text, NULL, 16) : 0;
        const struct object *object = objects_of(replay, (void *)(uintptr_t)address);
        length = MAXIMUM(length, 1);
        if (object)
            bytes_print(out, *object->label ? "%" PRIu64 " \"%s\"" : "%" PRIu64, object->id,
                        object->label);
        else if (is_address)
            bytes_print(out, address ? "(an address)" : "NULL");
        else
            bytes_append(out, text, length);
        text += length;
    }
    bytes_print(out, "%s", "");
}

// Below the functions that check a call's arguments, wined3d talks of its own affairs. The
// program's Get calls are never replayed, so any that is heard of is the replay's own.
static bool is_about_program(const char *channel, const char *function)
{
    static const char checker[] = "wined3d_device_context_";
    return !strstr(function, "Get") && !strstr(function, "_context_get_") &&
           !strstr(function, "_dump_") &&
           (strcmp(channel, "d3d") || !strncmp(function, checker, strlen(checker)));
}

// A line is "THREAD:CLASS:CHANNEL:FUNCTION TEXT".
static void hear_line(struct listener *listener, const struct replay *replay, const char *line,
                      uint64_t event, bool has_failed)
{
    char class[8], channel[16], function[96];
    int start = 0;
    if (sscanf(line, "%*x:%7[a-z]:%15[a-z0-9_]:%95s %n", class, channel, function, &start) != 3 ||
        !start || !(has_failed || is_about_program(channel, function)))
        return;
    struct bytes text = {0};
    translate(replay, line + start, &text);
    // "fixme" is for what Wine lacks, which is no mistake of the program's.
    struct message message = {
        has_failed || !strcmp(class, "err") || strstr(function, "_validate_link") ? MESSAGE_ERROR
        : !strcmp(class, "warn")                                                  ? MESSAGE_WARNING
                                                                                  : MESSAGE_NOTE,
        "wine", function, (const char *)text.data};
    if (text.size)
        message_log_add(&listener->log, event, message_log_word(&listener->log, message));
    bytes_release(&text);
}

static void hear_lines(struct listener *listener, const struct replay *replay, uint64_t event,
                       bool has_failed)
{
    for (char *line = (char *)listener->lines.data, *end; (end = strchr(line, '\n'));
         line = end + 1) {
        *end = 0;
        hear_line(listener, replay, line, event, has_failed);
    }
}

static bool check(struct listener *listener, struct replay *replay, const struct step *step)
{
    struct step_work work;
    if (!step_work(replay, step, &work))
        return false;
    fault_list faults = {0};
    checks_run(replay, step, &work, &faults);
    VECTOR_EACH(fault, &faults) {
        struct message message = {fault->severity, "check", fault->rule, fault->text};
        message_log_add(&listener->log, step->event, message_log_word(&listener->log, message));
    }
    VECTOR_RELEASE(&faults);
    return true;
}

static bool before(struct visitor *visitor, struct replay *replay, const struct step *step)
{
    struct listener *listener = (struct listener *)visitor;
    bool runs = step->call->action == ACTION_DRAW || step->call->action == ACTION_DISPATCH;
    if (runs && step->given && !replay->is_skipped && !check(listener, replay, step))
        return false;
    // What was said until now is of the replay's own calls.
    read_lines(listener);
    return true;
}

static D3D11_USAGE usage_of(enum method_id method, const void *description)
{
    switch (method) {
    case METHOD_ID3D11Device_CreateBuffer:
        return resource_shape_of_buffer(description).usage;
    case METHOD_ID3D11Device_CreateTexture1D:
        return resource_shape_of_1d(description).usage;
    case METHOD_ID3D11Device_CreateTexture2D:
        return resource_shape_of_2d(description).usage;
    case METHOD_ID3D11Device_CreateTexture3D:
        return resource_shape_of_3d(description).usage;
    default:
        return D3D11_USAGE_IMMUTABLE;
    }
}

// Makes a refused creation again, for Wine's reasons. A resource gets no data, and so is left out
// where the lack of that would be a reason of its own.
static void ask_why(struct listener *listener, struct replay *replay, const struct step *step)
{
    const struct method *method = &method_table[step->method];
    // A capture keeps these as text, which the runtime cannot take.
    SHAPE_EACH(member, method->shape)
        if (member->origin == ORIGIN_WIDE || member->origin == ORIGIN_GUID)
            return;
    struct ID3D11Device_CreateBuffer *arguments =
        method->owner == INTERFACE_ID3D11Device ? step_arguments(replay, step) : NULL;
    if (!arguments || !arguments->This)
        return;
    if (method->flags & METHOD_PACKS) {
        if (!arguments->pDesc ||
            (arguments->pInitialData &&
             usage_of(step->method, arguments->pDesc) == D3D11_USAGE_IMMUTABLE))
            return;
        arguments->pInitialData = NULL;
    }
    IUnknown *made = NULL;
    *(IUnknown ***)((char *)arguments + method_output(step->method)->offset) = &made;
    read_lines(listener);
    method_invoke(step->method, arguments);
    read_lines(listener);
    // Words about another error would mislead.
    if ((uint32_t)method_status(step->method, arguments) == step->call->error)
        hear_lines(listener, replay, step->event, true);
    if (SUCCEEDED(method_status(step->method, arguments)))
        RELEASE(made);
}

static bool after(struct visitor *visitor, struct replay *replay, const struct step *step)
{
    struct listener *listener = (struct listener *)visitor;
    read_lines(listener);
    // The list's calls have been heard, and here the replay only puts the state back.
    if (step->method != METHOD_ID3D11DeviceContext_ExecuteCommandList)
        hear_lines(listener, replay, step->event, false);
    if (step->call->error && step->given && method_table[step->method].flags & METHOD_DEFINES)
        ask_why(listener, replay, step);
    return true;
}

bool messages_answer(struct replay *replay, const void *question, struct answer *answer)
{
    (void)question;
    struct listener listener = {
        {.before = before, .after = after},
        .log.answer = answer,
        .file = CreateFileA(getenv(LINK_LOG_VARIABLE) ?: "", GENERIC_READ,
                            FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                            OPEN_EXISTING, 0, NULL),
    };
    if (listener.file == INVALID_HANDLE_VALUE)
        return FAIL(replay->error, ERROR_REPLAY_FAILED, "Cannot read Wine's messages (error %u).",
                    (unsigned)GetLastError());
    if (!execute_walk(replay, 1, UINT64_MAX, &listener.visitor))
        ANSWER_ADD(answer, MESSAGES_PART_FAILURE, *replay->error);
    CloseHandle(listener.file);
    bytes_release(&listener.lines);
    map_release(&listener.log.wordings);
    return true;
}
