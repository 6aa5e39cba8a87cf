#include "replay/gl/messages/messages.h"

#include <stdio.h>

#include "replay/gl/context.h"
#include "replay/gl/messages/refused.h"
#include "replay/gl/messages/wording.h"
#include "replay/gl/script.h"
#include "replay/gl/seek.h"
#include "replay/messages.h"

struct listener {
    struct message_log log;
    const struct context *equipped; // the last one whose output is known to be on
    bool is_listening, is_deaf;
};

static const char *source_name(GLenum source)
{
    switch (source) {
    case GL_DEBUG_SOURCE_SHADER_COMPILER:
        return "compiler";
    case GL_DEBUG_SOURCE_WINDOW_SYSTEM:
        return "window system";
    default:
        return "driver";
    }
}

// Drivers rate a compiler's warning as high as its error, so the type tells more.
static enum message_severity severity_of(GLenum type, GLenum severity)
{
    if (type == GL_DEBUG_TYPE_ERROR || type == GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR)
        return MESSAGE_ERROR;
    return severity == GL_DEBUG_SEVERITY_NOTIFICATION ? MESSAGE_NOTE : MESSAGE_WARNING;
}

static void hear(GLenum source, GLenum type, GLuint id, GLenum severity, GLsizei length,
                 const char *text, const void *data)
{
    (void)length;
    const struct replay *replay = data;
    struct listener *listener = replay->listener;
    if (!listener || !listener->is_listening || !replay->context)
        return;
    char number[16];
    (void)snprintf(number, sizeof(number), "%u", id);
    struct bytes words = {0};
    wording_translate(&words, replay->context, text);
    struct message message = {severity_of(type, severity), source_name(source), number,
                              (const char *)words.data};
    message_log_add(&listener->log, replay->event, message_log_word(&listener->log, message));
    bytes_release(&words);
}

static void equip(struct replay *replay)
{
    struct listener *listener = replay->listener;
    const struct context *context = replay->context;
    if (listener->equipped == context || context->in_primitive || context->compiling)
        return;
    listener->equipped = context;
    listener->is_deaf |= !context->features.has[FEATURE_DEBUG];
    if (!context->features.has[FEATURE_DEBUG])
        return;
    driver.glDebugMessageCallback((void *)hear, replay);
    driver.glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, NULL, true);
    driver.glEnable(GL_DEBUG_OUTPUT);
    driver.glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
}

void messages_before(struct replay *replay, const struct call *call)
{
    if (call->flags & CALL_HIDDEN)
        return;
    equip(replay);
    replay->listener->is_listening = true;
}

void messages_after(struct replay *replay, const struct call *call)
{
    replay->listener->is_listening = false;
    // The program may turn the output off.
    if (command_id_of(call) == COMMAND_glDisable || command_id_of(call) == COMMAND_glPopAttrib)
        replay->listener->equipped = NULL;
}

bool messages_ask_why(struct replay *replay, const struct call *stored)
{
    struct context *context = map_get(&replay->contexts, stored->context);
    struct argument arguments[CALL_ARGUMENT_LIMIT];
    struct call call;
    if (!script_call(replay, stored, &call, arguments) || !context_enter(replay, context))
        return false;
    struct client_draw adapted;
    if (refused_prepare(replay, &call, &adapted)) {
        struct message_mark before = message_log_mark(&replay->listener->log);
        gl_clear_errors();
        messages_before(replay, &call);
        command_execute(command_id_of(&call), arguments);
        messages_after(replay, &call);
        // Words about another error would mislead.
        if (driver.glGetError() != stored->error)
            message_log_go_back(&replay->listener->log, before);
        client_end_draw(&adapted);
    }
    arena_release(&replay->scratch);
    return true;
}

bool messages_answer(struct replay *replay, const void *question, struct answer *answer)
{
    (void)question;
    struct listener listener = {.log.answer = answer};
    replay->listener = &listener;
    if (!seek_end(replay, false))
        ANSWER_ADD(answer, MESSAGES_PART_FAILURE, *replay->error);
    replay->listener = NULL;
    replay->position = SIZE_MAX;
    map_release(&listener.log.wordings);
    return !listener.is_deaf ||
           FAIL(replay->error, ERROR_UNSUPPORTED,
                "This driver has no debug output (GL_KHR_debug). `drawscope trace` shows the error "
                "that each call raised.");
}
