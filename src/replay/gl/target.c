#include "replay/gl/target.h"

#include "replay/gl/names.h"

static void attach(struct object *framebuffer, GLenum point, struct attachment attachment)
{
    free(map_get(&framebuffer->attachments, point));
    map_set(&framebuffer->attachments, point, memory_copy(&attachment, sizeof(attachment)));
}

void target_note_attachment(struct context *context, const struct call *call)
{
    bool for_reading = command_number(call, "target", 0) == GL_READ_FRAMEBUFFER;
    GLuint real = (GLuint)command_number(
        call, "framebuffer",
        gl_integer(for_reading ? GL_READ_FRAMEBUFFER_BINDING : GL_FRAMEBUFFER_BINDING));
    struct object *framebuffer = names_find_real(context, OBJECT_FRAMEBUFFER, real);
    bool texture = command_argument(call, "texture");
    struct attachment attachment = {
        names_find_real(context, texture ? OBJECT_TEXTURE : OBJECT_RENDERBUFFER,
                        (GLuint)command_number(call, texture ? "texture" : "renderbuffer", 0)),
        (GLint)command_number(call, "layer", command_number(call, "zoffset", 0)),
    };
    GLenum point = (GLenum)command_number(call, "attachment", 0);
    if (attachment.image) {
        attachment.image->was_attached = true;
        attachment.image->attached_level = (GLint)command_number(call, "level", 0);
    }
    if (framebuffer && point == GL_DEPTH_STENCIL_ATTACHMENT)
        attach(framebuffer, GL_STENCIL_ATTACHMENT, attachment);
    if (framebuffer)
        attach(framebuffer, point == GL_DEPTH_STENCIL_ATTACHMENT ? GL_DEPTH_ATTACHMENT : point,
               attachment);
}

GLbitfield target_bits(const struct call *call)
{
    if (command_argument(call, "mask"))
        return (GLbitfield)command_number(call, "mask", 0);
    switch (command_number(call, "buffer", command_number(call, "type", GL_COLOR))) {
    case GL_DEPTH:
        return GL_DEPTH_BUFFER_BIT;
    case GL_STENCIL:
        return GL_STENCIL_BUFFER_BIT;
    case GL_DEPTH_STENCIL:
        return GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT;
    default:
        return GL_COLOR_BUFFER_BIT;
    }
}

struct object *target_texture(struct context *context, const struct call *call)
{
    if (command_argument(call, "texture"))
        return names_find(context, OBJECT_TEXTURE, (GLuint)command_number(call, "texture", 0));
    const struct texture_target *target =
        texture_target_find((GLenum)command_number(call, "target", 0));
    if (!target)
        return NULL;
    GLenum active = (GLenum)gl_integer(GL_ACTIVE_TEXTURE);
    GLenum unit = (GLenum)command_number(call, "texunit", active);
    if (unit != active)
        driver.glActiveTexture(unit);
    GLuint real = (GLuint)gl_integer(target->binding);
    if (unit != active)
        driver.glActiveTexture(active);
    return names_find_real(context, OBJECT_TEXTURE, real);
}

static GLint of_point(GLenum point, GLenum name)
{
    return gl_of_attachment(GL_FRAMEBUFFER, point, name);
}

static bool find_attachment(struct context *context, const struct object *framebuffer, GLenum point,
                            struct target *target)
{
    const struct attachment *attachment = map_get(&framebuffer->attachments, point);
    GLint type = attachment ? of_point(point, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) : GL_NONE;
    if (type == GL_NONE || !attachment->image)
        return false;
    struct object *image = target->object = attachment->image;
    if (!image->real) {
        if (image->remains.format)
            picture_copy_attached(&context->features, point, &image->remains, &target->copy);
    } else if (type == GL_TEXTURE) {
        target->level = of_point(point, GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LEVEL);
        target->face = (GLenum)of_point(point, GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_CUBE_MAP_FACE);
        target->layer = target->face ? 0 : attachment->layer;
    }
    return true;
}

static bool find_in_bound(struct context *context, const struct call *call, GLuint real,
                          GLenum point, struct target *target)
{
    const struct object *framebuffer = names_find_real(context, OBJECT_FRAMEBUFFER, real);
    if (!framebuffer) {
        target->surface = context->draw;
        target->front = window_buffer_has_front(context->buffers.draw);
        return target->surface;
    }
    if (point)
        return find_attachment(context, framebuffer, point, target);
    GLint count = context->features.has[FEATURE_DRAW_BUFFERS] ? gl_integer(GL_MAX_DRAW_BUFFERS) : 0;
    for (int64_t i = command_number(call, "drawbuffer", 0); i >= 0 && i < count; i++)
        if (find_attachment(context, framebuffer, (GLenum)gl_integer(GL_DRAW_BUFFER0 + (GLenum)i),
                            target))
            return true;
    return find_attachment(context, framebuffer, GL_COLOR_ATTACHMENT0, target) ||
           find_attachment(context, framebuffer, GL_DEPTH_ATTACHMENT, target) ||
           find_attachment(context, framebuffer, GL_STENCIL_ATTACHMENT, target);
}

bool target_find(struct context *context, const struct call *call, struct target *target)
{
    return target_find_at(context, call, GL_NONE, target);
}

bool target_find_at(struct context *context, const struct call *call, GLenum point,
                    struct target *target)
{
    GLuint draw = (GLuint)gl_integer(GL_FRAMEBUFFER_BINDING), real = draw;
    GLuint read = (GLuint)gl_integer(GL_READ_FRAMEBUFFER_BINDING);
    int64_t named =
        command_number(call, "drawFramebuffer", command_number(call, "framebuffer", -1));
    if (call->action && named >= 0) {
        const struct object *framebuffer = names_find(context, OBJECT_FRAMEBUFFER, (GLuint)named);
        real = framebuffer ? framebuffer->real : 0;
    }
    driver.glBindFramebuffer(GL_FRAMEBUFFER, real);
    bool found = find_in_bound(context, call, real, point, target);
    driver.glBindFramebuffer(GL_FRAMEBUFFER, draw);
    driver.glBindFramebuffer(GL_READ_FRAMEBUFFER, read);
    gl_clear_errors();
    return found;
}
