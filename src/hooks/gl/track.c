#include "hooks/gl/track.h"

#include "gl/buffer.h"
#include "hooks/gl/ati.h"
#include "hooks/gl/emit.h"
#include "hooks/gl/list.h"
#include "hooks/gl/mapping.h"
#include "hooks/gl/measure.h"
#include "hooks/gl/program.h"
#include "hooks/gl/upload.h"

// GL promises no more than this of its debug group stack, and overflows in silence.
enum {
    MARKER_LIMIT = 64
};

// The names in a call's array, which is still the program's own pointer.
static const GLuint *names_of(const struct call *call, unsigned index, size_t *count)
{
    const GLuint *names = call->arguments[index].value.data;
    int64_t given = call->arguments[command_of(call)->parameters[index].source].value.i;
    *count = names && given > 0 ? (size_t)given : 0;
    return names;
}

// A framebuffer is the only way left to a deleted image, and cannot tell its size.
static void remember_shape(struct context *context, struct object *image)
{
    const struct features *features = &context->features;
    const struct texture_target *target = texture_target_find(image->target);
    if (image->kind == OBJECT_RENDERBUFFER && driver.glIsRenderbuffer(image->name)) {
        GLuint before = (GLuint)gl_integer(GL_RENDERBUFFER_BINDING);
        driver.glBindRenderbuffer(GL_RENDERBUFFER, image->name);
        picture_of_renderbuffer(features, image->name, &image->image.remains);
        driver.glBindRenderbuffer(GL_RENDERBUFFER, before);
    } else if (target && target->dimensions && driver.glIsTexture(image->name) && !context->list) {
        // Not while a display list is open, which would take in our binds.
        GLuint before = (GLuint)gl_integer(target->binding);

        driver.glBindTexture(image->target, image->name);
        upload_picture(context, target_face(image->target, 0), image->name,
                       image->image.attached_level, &image->image.remains);
        driver.glBindTexture(image->target, before);
    }
}

static void delete_object(struct context *context, enum object_kind kind, GLuint name)
{
    struct object *object = name ? object_find(context, kind, name) : NULL;
    if (!object)
        return;
    if (kind == OBJECT_BUFFER) {
        mapping_forget(context, name);
        vertex_array_keep(context, object);
    } else if (kind == OBJECT_VERTEX_ARRAY && name == context->vertex_array_name) {
        context->vertex_array_name = 0;
        context->vertex_array = NULL;
    } else if (object->references) {
        context_hold_error(context);
        remember_shape(context, object);
        gl_clear_errors();
    }
    object_forget(context, kind, name);
}

static void delete_lists(struct context *context, GLuint first, int64_t range)
{
    struct map *lists = context_table(context, OBJECT_LIST);
    if (range <= (int64_t)lists->count) {
        for (int64_t i = 0; i < range; i++)
            object_forget(context, OBJECT_LIST, first + (GLuint)i);
        return;
    }
    size_t count = lists->count;
    struct map_entry *entries = map_sorted(lists);
    for (size_t i = 0; i < count; i++)
        if (entries[i].key >= first && entries[i].key - first < (uint64_t)range)
            object_forget(context, OBJECT_LIST, (GLuint)entries[i].key);
    free(entries);
}

void track_before(struct context *context, const struct call *call)
{
    const struct command *command = command_of(call);
    if (command->flags & COMMAND_UPLOADS_TEXTURE)
        upload_before(context, call);
    if (command->base == COMMAND_glDeleteLists) {
        delete_lists(context, (GLuint)call->arguments[0].value.u, call->arguments[1].value.i);
    } else if (command->flags & COMMAND_DELETES && call->signature->parameter_count == 2 &&
               command->parameters[1].object) {
        vertex_array_settle(context);
        size_t count;
        const GLuint *names = names_of(call, 1, &count);
        for (size_t i = 0; i < count; i++)
            delete_object(context, command->parameters[1].object, names[i]);
    }
}

static void note_object(struct context *context, enum object_kind kind, GLuint name, GLenum target)
{
    struct object *object = object_note(context, kind, name);
    const struct texture_target *texture = texture_target_find(target);
    if (kind == OBJECT_TEXTURE)
        target = texture ? texture->target : 0;
    if (kind == OBJECT_BUFFER && !buffer_target_find(target))
        target = 0;
    if (object && !object->target)
        object->target = target;
    // A generated name has no target until it is bound, so that bind must reach us.
    bool complete = !object || object->target ||
                    (kind != OBJECT_BUFFER && kind != OBJECT_TEXTURE && kind != OBJECT_ASSEMBLY);
    if (complete && kind <= OBJECT_FRAMEBUFFER)
        *context_recent(context, kind, name) = name;
}

// Any mention may be the first: a compatibility program need not ask GL for its names.
static void note_objects(struct context *context, const struct call *call)
{
    const struct command *command = command_of(call);
    GLenum target = (GLenum)command_number(call, "target", 0);
    for (unsigned i = 0; i < call->signature->parameter_count; i++) {
        enum object_kind kind = command_object_kind(call, i);
        bool array = call->signature->parameters[i].flags & PARAMETER_ARRAY;
        bool creates = command->flags & COMMAND_CREATES;
        if (!kind || kind == OBJECT_GLSL || kind == OBJECT_LIST || (array && !creates) ||
            (kind == OBJECT_VERTEX_ARRAY && !creates))
            continue;
        size_t count = 1;
        GLuint single = (GLuint)call->arguments[i].value.u;
        const GLuint *names = array ? names_of(call, i, &count) : &single;
        for (size_t n = 0; n < count; n++)
            note_object(context, kind, names[n], target);
    }
}

static void attach(struct context *context, const struct call *call)
{
    GLenum target = (GLenum)command_number(call, "target", 0);
    GLuint name = (GLuint)command_number(call, "framebuffer", 0);
    if (target)
        name = (GLuint)gl_integer(target == GL_READ_FRAMEBUFFER &&
                                          context->features.has[FEATURE_FRAMEBUFFER_BLIT]
                                      ? GL_READ_FRAMEBUFFER_BINDING
                                      : GL_FRAMEBUFFER_BINDING);
    struct object *framebuffer = object_find(context, OBJECT_FRAMEBUFFER, name);
    struct object *image =
        command_argument(call, "texture")
            ? object_find(context, OBJECT_TEXTURE, (GLuint)command_number(call, "texture", 0))
            : object_find(context, OBJECT_RENDERBUFFER,
                          (GLuint)command_number(call, "renderbuffer", 0));
    if (!framebuffer)
        return;
    if (image)
        image->image.attached_level = (GLint)command_number(call, "level", 0);

    GLenum point = (GLenum)command_number(call, "attachment", 0);
    for (int slot = 0; slot <= SLOT_STENCIL; slot++) {
        if (point == object_attachment_point(slot) ||
            (point == GL_DEPTH_STENCIL_ATTACHMENT && slot >= SLOT_DEPTH)) {
            object_hold(&framebuffer->slots->held[slot], image);
            framebuffer->slots->layers[slot] = (GLint)command_number(call, "layer", 0);
        }
    }
}

static void set_buffer_texture(struct context *context, const struct call *call)
{
    if (!context->features.has[FEATURE_BUFFER_TEXTURES])
        return;
    const struct argument *unit = command_argument(call, "texunit");
    GLint bound = gl_integer(GL_TEXTURE_BINDING_BUFFER);
    if (unit)
        driver.glGetIntegerIndexedvEXT(GL_TEXTURE_BINDING_BUFFER,
                                       (GLuint)unit->value.u - GL_TEXTURE0, &bound);
    GLuint name = (GLuint)command_number(call, "texture", bound);
    struct object *texture = object_find(context, OBJECT_TEXTURE, name);
    struct object *buffer =
        object_find(context, OBJECT_BUFFER, (GLuint)command_number(call, "buffer", 0));
    if (buffer)
        buffer->buffer.is_textured = true;
    if (!texture)
        return;
    object_hold(&texture->image.source, buffer);
    texture->image.ranged = command_argument(call, "offset");
}

static void make_view(struct context *context, const struct call *call)
{
    struct object *view = object_find(context, OBJECT_TEXTURE, (GLuint)call->arguments[0].value.u);
    struct object *under = object_find(context, OBJECT_TEXTURE, (GLuint)call->arguments[2].value.u);
    if (view && under && view != under && !view->image.source && !view->references)
        object_hold(&view->image.source, under->image.source ? under->image.source : under);
}

static void bind_vertex_buffers(struct context *context, const struct call *call)
{
    GLuint array = (GLuint)command_number(call, "vaobj", context->vertex_array_name);
    const struct argument *many = command_argument(call, "buffers");
    if (!many) {
        vertex_array_edit_named(context, array,
                                (GLuint)command_number(call, "bindingindex", SLOT_ELEMENTS),
                                (GLuint)command_number(call, "buffer", 0));
        return;
    }
    const GLuint *buffers = many->value.data;
    int64_t first = command_number(call, "first", 0), count = command_number(call, "count", 0);
    for (int64_t i = 0; i < count && first + count <= SLOT_GENERIC_COUNT; i++)
        vertex_array_edit_named(context, array, (GLuint)(first + i), buffers ? buffers[i] : 0);
}

static void note_pushed(struct context *context, const struct call *call, bool client)
{
    if (!context->features.has[FEATURE_LEGACY])
        return;
    GLint depth = gl_integer(client ? GL_CLIENT_ATTRIB_STACK_DEPTH : GL_ATTRIB_STACK_DEPTH);
    if (depth > 0 && depth <= (GLint)ARRAY_COUNT(context->attribute_masks[0]))
        context->attribute_masks[client][depth - 1] = (GLbitfield)call->arguments[0].value.u;
}

static void follow_client_pop(struct context *context)
{
    if (!context->features.has[FEATURE_LEGACY])
        return;
    context->array_buffer = buffer_bound_to(GL_ARRAY_BUFFER);
    context->client_texture = (GLuint)gl_integer(GL_CLIENT_ACTIVE_TEXTURE) - GL_TEXTURE0;
    context->vertex_array = NULL;
    if (context->features.has[FEATURE_VERTEX_ARRAYS])
        context->vertex_array_name = (GLuint)gl_integer(GL_VERTEX_ARRAY_BINDING);
}

static struct bytes log_of(const struct context *context, const struct call *call)
{
    struct bytes log = {0};
    struct measured measured;
    measure_call(&measured, call, &context->features, MEASURE_KEEP_OFFSETS);
    log_append(&log, &measured.call);
    measure_release(&measured);
    return log;
}

static void follow_state(struct context *context, const struct call *call)
{
    enum command_id base = command_of(call)->base;
    if (call->signature->role == ROLE_MARKER_PUSH && context->markers.count < MARKER_LIMIT)
        VECTOR_PUSH(&context->markers, log_of(context, call));
    else if (call->signature->role == ROLE_MARKER_POP && context->markers.count)
        bytes_release(&context->markers.items[--context->markers.count]);
    else if (base == COMMAND_glBeginConditionalRender && !context->condition.size)
        context->condition = log_of(context, call);
    else if (base == COMMAND_glEndConditionalRender)
        bytes_release(&context->condition);
    else if (base == COMMAND_glPushAttrib)
        note_pushed(context, call, false);
    else if (base == COMMAND_glPushClientAttrib || base == COMMAND_glPushClientAttribDefaultEXT)
        note_pushed(context, call, true);
    else if (base == COMMAND_glPopClientAttrib)
        follow_client_pop(context);
    else if (base == COMMAND_glNewList)
        list_begin(context);
    else if (base == COMMAND_glEndList)
        list_end(context);
}

void track_after(struct context *context, const struct call *call)
{
    const struct command *command = command_of(call);
    if (command->flags & (COMMAND_GETTER | COMMAND_UNRECORDABLE)) {
        if (command->flags & COMMAND_UNRECORDABLE)
            context->group->unrecordable = call->signature->name;
        return;
    }
    if (!(command->flags & COMMAND_DELETES))
        note_objects(context, call);

    if (command->flags & COMMAND_UPLOADS_TEXTURE)
        upload_after(context, call);
    else if (command_argument(call, "attachment"))
        attach(context, call);
    else if (command->base == COMMAND_glCopyImageSubData)
        upload_note_copy(context, call);
    else if (command->base == COMMAND_glTextureView)
        make_view(context, call);
    else if (command_argument(call, "internalformat") && command_argument(call, "buffer") &&
             !command->action)
        set_buffer_texture(context, call);
    else if (command->base == COMMAND_glVertexArrayElementBuffer ||
             command->base == COMMAND_glVertexArrayVertexBuffer ||
             command->base == COMMAND_glVertexArrayVertexBuffers ||
             command->base == COMMAND_glBindVertexBuffers)
        bind_vertex_buffers(context, call);
    else if (!program_track(context, call) && !ati_track(context, call))
        follow_state(context, call);
}
