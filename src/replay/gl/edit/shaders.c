#include "replay/gl/edit/shaders.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "capture/event.h"
#include "replay/gl/names.h"
#include "replay/gl/probe/rehearsal.h"

enum {
    LOG_SIZE = 4096,
    SPIRV_MAGIC = 0x07230203,
};

// Above the prologue's own aliases.
static const GLuint FIRST_FIXED_NAME = 0xfff00000U;

static const char *const stage_words[] = {
#define X(name, word) word,
    EDIT_STAGES(X)
#undef X
};

// The edit that wins for each stage, or NULL.
struct choice {
    const struct edit *edits[SHADER_STAGE_COUNT];
};

struct finder {
    struct rehearsal rehearsal;
    struct running running;
    bool is_found, is_legacy;
};

static bool note_running(struct replay *replay, struct rehearsal *rehearsal, struct stroke *stroke)
{
    struct finder *finder = (struct finder *)rehearsal;
    if (finder->is_found || (stroke->action != ACTION_DRAW && stroke->action != ACTION_DISPATCH))
        return true;
    finder->running = stroke->running;
    finder->is_found = true;
    finder->is_legacy = replay->context->features.has[FEATURE_LEGACY];
    return true;
}

// The program that has the stage, or else the one that would take it.
static const struct object *owner_of(const struct running *running, size_t stage, bool *is_shared)
{
    const struct object *owner = NULL;
    *is_shared = false;
    for (size_t i = 0; !running->programs[stage] && i < STAGE_COMPUTE; i++) {
        *is_shared |= owner && running->programs[i] && running->programs[i] != owner;
        owner = running->programs[i] ?: owner;
    }
    return running->programs[stage] ?: owner;
}

bool shaders_find_link(struct replay *replay, struct edits edits, size_t index,
                       struct edited_link *link)
{
    const struct edit *edit = &edits.all[index];
    const char *word = stage_words[edit->subject];
    enum action action = event_exists(replay->capture, edit->first)
                             ? event_call(replay->capture, edit->first)->action
                             : ACTION_NONE;
    bool computes = edit->subject == EDIT_STAGE_COMPUTE, is_shared;
    if (action != (computes ? ACTION_DISPATCH : ACTION_DRAW))
        return FAIL(replay->error, ERROR_BAD_EDIT,
                    "Event %" PRIu64 " is no %s, so it has no %s shader to replace.", edit->first,
                    computes ? "dispatch" : "draw", word);
    if (edit->source_size >= 4 &&
        !memcmp(edits.sources + edit->source_start, &(uint32_t){SPIRV_MAGIC}, 4))
        return FAIL(replay->error, ERROR_BAD_EDIT,
                    "%s is SPIR-V, and an OpenGL capture takes GLSL.", edit->name);
    struct finder finder = {.rehearsal.visit = note_running};
    if (!rehearsal_of(replay, &finder.rehearsal, edit->first))
        return false;
    const struct object *program = owner_of(&finder.running, edit->subject, &is_shared);
    bool may_be_fixed = edit->subject == EDIT_STAGE_VERTEX || edit->subject == EDIT_STAGE_FRAGMENT;
    if (!finder.is_found || is_shared || (!program && !(finder.is_legacy && may_be_fixed)))
        return FAIL(replay->error, ERROR_BAD_EDIT,
                    "Event %" PRIu64 " has no %s shader to replace: %s.", edit->first, word,
                    !finder.is_found ? "the driver refused it, or it draws nothing"
                    : is_shared      ? "its pipeline has no program for that stage"
                                     : "it has no program");
    VECTOR_EACH(shader, program ? &program->linkage->shaders : &(linked_shaders){0})
        if (!shader->source && shader->stage != shader_stages[edit->subject].stage)
            return FAIL(replay->error, ERROR_BAD_EDIT,
                        "The other shaders of event %" PRIu64
                        " are SPIR-V, which GL does not link with GLSL.",
                        edit->first);
    *link = program ? (struct edited_link){program->id, program->linkage->event}
                    : (struct edited_link){0};
    return true;
}

bool shaders_check(struct replay *replay, const struct edit *edit)
{
    struct finder finder = {.rehearsal.visit = note_running};
    if (!rehearsal_of(replay, &finder.rehearsal, edit->first))
        return false;
    if (replay->editing->failure.code)
        *replay->error = replay->editing->failure;
    return !replay->editing->failure.code;
}

// Drivers begin a line with "0:12(3): ", "0(12) : " or "ERROR: 0:12: ".
static void add_line(struct bytes *message, const char *file, const char *line, size_t length)
{
    const char *at = line + (strncmp(line, "ERROR: ", 7) ? 0 : 7), *end = line + length;
    char *rest = (char *)at + strspn(at, "0123456789");
    bytes_print(message, "%s%s:", message->size ? "\n" : "", file);
    if (rest > at && (*rest == ':' || *rest == '(') && isdigit((unsigned char)rest[1])) {
        bytes_print(message, "%ld:", strtol(rest + 1, &rest, 10));
        line = rest + strcspn(rest, ":\n");
        line += strspn(line, ": ");
    }
    bytes_print(message, " %.*s", (int)MAXIMUM(end - line, 0), line);
}

static void fail(struct editing *editing, const char *file, const char *log)
{
    struct bytes message = {0};
    for (size_t length; *log; log += length + (log[length] != 0))
        if ((length = strcspn(log, "\n")))
            add_line(&message, file, log, length);
    if (!message.size)
        bytes_print(&message, "%s: the driver refuses it, and gives no reason", file);
    if (!editing->failure.code)
        error_set(&editing->failure, ERROR_BAD_EDIT, "%s", (const char *)message.data);
    bytes_release(&message);
}

typedef VECTOR(GLuint) shader_list;

static void link_with(struct replay *replay, struct object *program, struct choice choice,
                      shader_list *shaders)
{
    struct editing *editing = replay->editing;
    char log[LOG_SIZE] = "";
    const char *file = "";
    for (size_t i = 0; i < SHADER_STAGE_COUNT; i++) {
        const struct edit *edit = choice.edits[i];
        if (!edit)
            continue;
        GLint is_compiled = false;
        GLuint shader = names_compile(replay->context, shader_stages[i].stage,
                                      editing->edits.sources + edit->source_start);
        driver.glGetShaderiv(shader, GL_COMPILE_STATUS, &is_compiled);
        driver.glGetShaderInfoLog(shader, sizeof(log), NULL, log);
        if (!is_compiled)
            fail(editing, edit->name, log);
        file = edit->name;
        VECTOR_PUSH(shaders, shader);
    }
    VECTOR_EACH(shader, shaders)
        driver.glAttachShader(program->real, *shader);
    driver.glLinkProgram(program->real);
    driver.glGetProgramInfoLog(program->real, sizeof(log), NULL, log);
    if (!gl_of_program(program->real, GL_LINK_STATUS))
        fail(editing, file, log);
    linkage_note(replay, program);
    VECTOR_EACH(shader, shaders) {
        driver.glDetachShader(program->real, *shader);
        driver.glDeleteShader(*shader);
    }
    VECTOR_RELEASE(shaders);
}

static void move_shaders(GLuint from, GLuint to)
{
    while (gl_of_program(from, GL_ATTACHED_SHADERS) > 0) {
        GLuint shader = 0;
        driver.glGetAttachedShaders(from, 1, NULL, &shader);
        driver.glAttachShader(to, shader);
        driver.glDetachShader(from, shader);
    }
}

void shaders_relink(struct replay *replay, struct object *program)
{
    const struct editing *editing = replay->editing;
    struct choice choice = {0};
    bool is_edited = false;
    for (size_t i = 0; program->id && i < editing->edits.count; i++) {
        const struct edit *edit = &editing->edits.all[i];
        if (editing->links[i].program != program->id || editing->links[i].event != replay->event ||
            (edit->subject == EDIT_STAGE_FRAGMENT &&
             replay->experiment & EXPERIMENT_PLAIN_FRAGMENTS))
            continue;
        choice.edits[edit->subject] = edit;
        is_edited = true;
    }
    if (!is_edited)
        return;
    shader_list shaders = {0};
    for (size_t i = 0; i < SHADER_STAGE_COUNT; i++)
        VECTOR_EACH(kept, &program->linkage->shaders)
            if (kept->stage == shader_stages[i].stage && !choice.edits[i] && kept->source)
                VECTOR_PUSH(&shaders, names_compile(replay->context, kept->stage,
                                                    kept->whole ?: kept->source));
    // A shader that has been deleted lives only while something holds it.
    GLuint holder = names_create_program(replay->context);
    move_shaders(program->real, holder);
    link_with(replay, program, choice, &shaders);
    move_shaders(holder, program->real);
    driver.glDeleteProgram(holder);
}

void shaders_replace_fixed(struct replay *replay, uint64_t event, struct overrides *overrides)
{
    const struct editing *editing = replay->editing;
    struct context *context = replay->context;
    struct choice choice = {0};
    GLuint vertex = 0, fragment = 0;
    for (GLuint i = 0; i < editing->edits.count; i++) {
        const struct edit *edit = &editing->edits.all[i];
        if (edit->kind != EDIT_SHADER || editing->links[i].program || event < edit->first ||
            event > edit->last ||
            (edit->subject == EDIT_STAGE_FRAGMENT &&
             replay->experiment & EXPERIMENT_PLAIN_FRAGMENTS))
            continue;
        choice.edits[edit->subject] = edit;
        *(edit->subject == EDIT_STAGE_VERTEX ? &vertex : &fragment) = i + 1;
    }
    if ((!vertex && !fragment) || !context->features.has[FEATURE_LEGACY] || gl_current_program())
        return;
    // As an object with no id, it goes at the next reset.
    GLuint name = FIRST_FIXED_NAME + vertex * (EDIT_LIMIT + 1) + fragment;
    struct object *program = names_find(context, OBJECT_GLSL, name);
    if (!program) {
        uint64_t present = replay->event;
        replay->event = 0;
        program = names_assign(replay, OBJECT_GLSL, name, driver.glCreateProgram());
        replay->event = present;
        link_with(replay, program, choice, &(shader_list){0});
    }
    override_program(overrides, program->real);
}
