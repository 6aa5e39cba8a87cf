#include "replay/gl/layout.h"

#include <inttypes.h>
#include <string.h>

#include "capture/event.h"
#include "gl/buffer.h"
#include "gl/uniform.h"
#include "gl/written.h"
#include "replay/gl/context.h"
#include "replay/gl/names.h"
#include "replay/gl/reflection.h"
#include "replay/gl/reset.h"
#include "replay/gl/resources.h"
#include "replay/gl/script.h"
#include "replay/gl/seek.h"

struct watch {
    uint64_t resource;
    field_list fields; // as of the last use
    bool keeps_first;
};

static const struct interface {
    GLenum block, target;
} interfaces[] = {
    {GL_SHADER_STORAGE_BLOCK, GL_SHADER_STORAGE_BUFFER},
    {GL_UNIFORM_BLOCK, GL_UNIFORM_BUFFER},
};

static void add_block(const field_list *members, struct buffer_range range, field_list *fields)
{
    VECTOR_EACH(known, fields) // another stage's
        if (members->count && known->start == (uint64_t)range.start &&
            strcmp(known->block, members->items[0].block) == 0)
            return;
    VECTOR_EACH(member, members) {
        struct field field = *member;
        field.start = (uint64_t)range.start;
        field.end = range.size ? (uint64_t)(range.start + range.size) : UINT64_MAX;
        field.offset += field.start;
        VECTOR_PUSH(fields, field);
    }
}

void layout_list_block(struct object *program, GLenum kind, GLint block, struct buffer_range range,
                       field_list *fields)
{
    add_block(reflection_fields(program, kind, block), range, fields);
}

static void add_program(struct replay *replay, GLuint program, field_list *fields)
{
    struct object *object = names_find_real(replay->context, OBJECT_GLSL, program);
    ARRAY_EACH(interface, interfaces) {
        GLint count =
            object ? (GLint)reflection_blocks(&replay->context->features, object, interface->block)
                         ->count
                   : 0;
        for (GLint block = 0; block < count; block++) {
            GLint binding = gl_of_resource(program, interface->block, block, GL_BUFFER_BINDING);
            struct buffer_range range =
                buffer_bound_at(buffer_target_find(interface->target), (GLuint)binding);
            const struct object *buffer =
                names_find_real(replay->context, OBJECT_BUFFER, range.name);
            if (buffer && buffer->id == replay->watch->resource)
                layout_list_block(object, interface->block, block, range, fields);
        }
    }
}

void layout_note_use(struct replay *replay)
{
    struct watch *watch = replay->watch;
    if (!replay->context->features.has[FEATURE_PROGRAM_INTERFACES] ||
        (watch->keeps_first && watch->fields.count))
        return;
    field_list fields = {0};
    GLuint program = gl_current_program();
    GLuint pipeline = program ? 0 : (GLuint)gl_integer(GL_PROGRAM_PIPELINE_BINDING);
    add_program(replay, program, &fields);
    for (size_t i = 0; pipeline && i < SHADER_STAGE_COUNT; i++)
        add_program(replay, gl_of_pipeline(pipeline, shader_stages[i].stage), &fields);
    if (fields.count) {
        VECTOR_RELEASE(&watch->fields);
        watch->fields = fields;
    }
}

static bool read_contents(struct replay *replay, uint64_t resource, struct bytes *contents)
{
    const struct object *object = resources_find(replay, resource);
    if (!object || object->kind != OBJECT_BUFFER || !object->real)
        return FAIL(replay->error, ERROR_NO_SUCH_RESOURCE,
                    "Resource %" PRIu64 " is no buffer at event %" PRIu64 ".", resource,
                    replay->event);
    if (replay->context)
        context_close(replay->context);
    if (replay->context && replay->context->features.has[FEATURE_IMAGES])
        driver.glMemoryBarrier(GL_ALL_BARRIER_BITS);
    if (!context_enter_helper(replay, object->context, NULL))
        return false;
    // One with no storage yet has nothing to read.
    return written_read(&object->context->group->features, NULL,
                        (struct written){.target = GL_BUFFER, .name = object->real}, contents) ||
           !contents->size ||
           FAIL(replay->error, ERROR_REPLAY_FAILED, "This driver offers no way to read a buffer.");
}

// A write through a mapping belongs to the event after it, where the buffer may be gone.
static bool may_end_after(const struct replay *replay, uint64_t event)
{
    const struct capture *capture = replay->capture;
    return event == capture->events.count ||
           command_table[script_id(replay, event_call(capture, event + 1))].base ==
               COMMAND_glDeleteBuffers;
}

bool layout_read_buffer(struct replay *replay, uint64_t event, uint64_t resource,
                        struct replay_buffer *buffer)
{
    struct watch watch = {.resource = resource};
    resources_need(replay, resource);
    if (!reset_all(replay))
        return false;
    replay->watch = &watch;
    bool worked = (may_end_after(replay, event) ? seek_until_next : seek_through)(replay, event);
    bool was_open =
        worked && replay->context && (replay->context->in_primitive || replay->context->compiling);
    worked = worked && read_contents(replay, resource, &buffer->contents);
    // Before its first use, a buffer has the layout that it is about to be used with.
    watch.keeps_first = true;
    if (was_open)
        replay->position = SIZE_MAX;
    if (worked && !watch.fields.count)
        worked = seek_end(replay, true);
    replay->watch = NULL;
    buffer->fields = watch.fields;
    return worked;
}
