#include "replay/gl/pipeline/outputs.h"

#include <inttypes.h>
#include <stdio.h>

#include "replay/gl/front.h"
#include "replay/gl/names.h"
#include "replay/gl/pipeline/words.h"
#include "replay/gl/probe/canvas.h"
#include "replay/gl/target.h"

static GLint of_point(GLenum point, GLenum name)
{
    return gl_of_attachment(GL_FRAMEBUFFER, point, name);
}

static void find_texture(const struct features *features, GLint layer, struct attached *found)
{
    const struct object *image = found->object;
    const struct texture_target *target = texture_target_find(image->target);
    GLint level = of_point(found->point, GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LEVEL);
    GLenum face = (GLenum)of_point(found->point, GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_CUBE_MAP_FACE);
    found->place.level = (uint32_t)level;
    found->place.layer =
        target_is_face(face) ? face - GL_TEXTURE_CUBE_MAP_POSITIVE_X : (uint32_t)layer;
    if (!target || !features->has[FEATURE_LEVEL_QUERIES])
        return;
    GLuint before = (GLuint)gl_integer(target->binding);
    driver.glBindTexture(image->target, image->real);
    picture_of_texture(features, target_face(image->target, found->place.layer % 6), image->real,
                       level, &found->picture);
    driver.glBindTexture(image->target, before);
    if (image->target == GL_TEXTURE_1D_ARRAY) {
        found->picture.depth = found->picture.height;
        found->picture.height = 1;
    }
}

static struct attached find_point(const struct context *context, const struct object *framebuffer,
                                  GLenum point)
{
    const struct attachment *attachment = map_get(&framebuffer->attachments, point);
    if (!attachment || !attachment->image ||
        of_point(point, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) == GL_NONE)
        return (struct attached){0};
    const struct object *image = attachment->image;
    struct attached found = {.place.resource = image->id, .object = image, .point = point};
    if (image->real && image->kind == OBJECT_TEXTURE)
        find_texture(&context->features, attachment->layer, &found);
    else
        canvas_picture(context, image, 0, &found.picture);
    return found;
}

static void find_window(const struct context *context, struct outputs *found)
{
    const struct surface *surface = context->draw;
    found->status = surface ? GL_FRAMEBUFFER_COMPLETE : GL_FRAMEBUFFER_UNDEFINED;
    if (!surface)
        return;
    const struct surface_shape *shape = &surface->shape;
    struct attached window = {
        .place.resource = surface->id,
        .picture = picture_of_window(shape->width, shape->height, shape->samples, NULL),
    };
    found->width = (uint32_t)shape->width;
    found->height = (uint32_t)shape->height;
    found->samples = (uint32_t)MAXIMUM(shape->samples, 1);
    if (shape->depth)
        found->depth = window;
    if (shape->stencil)
        found->stencil = window;
    window.point = context->buffers.draw;
    window.place.layer = !(front_layers_drawn(context) & 1);
    if (!context->features.has[FEATURE_DRAW_BUFFERS] || gl_integer(GL_DRAW_BUFFER0) != GL_NONE)
        found->colors[0] = window;
}

// Drawing is limited to what all attachments have, whether or not they are drawn to.
static void measure(const struct context *context, struct outputs *found)
{
    bool any = false;
    MAP_EACH(entry, &found->framebuffer->attachments) {
        struct attached each = find_point(context, found->framebuffer, (GLenum)entry->key);
        if (!each.object)
            continue;
        uint32_t width = (uint32_t)each.picture.width, height = (uint32_t)each.picture.height;
        found->width = any ? MINIMUM(found->width, width) : width;
        found->height = any ? MINIMUM(found->height, height) : height;
        any = true;
    }
    if (!any && context->features.has[FEATURE_EMPTY_FRAMEBUFFERS]) {
        driver.glGetFramebufferParameteriv(GL_FRAMEBUFFER, GL_FRAMEBUFFER_DEFAULT_WIDTH,
                                           (GLint *)&found->width);
        driver.glGetFramebufferParameteriv(GL_FRAMEBUFFER, GL_FRAMEBUFFER_DEFAULT_HEIGHT,
                                           (GLint *)&found->height);
    }
    GLint samples = gl_integer(GL_SAMPLES);
    found->samples = (uint32_t)MAXIMUM(samples, 1);
}

void outputs_find(struct context *context, struct outputs *found)
{
    const struct features *features = &context->features;
    GLuint real = (GLuint)gl_integer(GL_FRAMEBUFFER_BINDING);
    const struct object *framebuffer = names_find_real(context, OBJECT_FRAMEBUFFER, real);
    *found = (struct outputs){.framebuffer = framebuffer};
    if (!framebuffer) {
        find_window(context, found);
        return;
    }
    found->status = driver.glCheckFramebufferStatus(GL_FRAMEBUFFER);
    bool has_many = features->has[FEATURE_DRAW_BUFFERS];
    GLint count = has_many ? gl_integer(GL_MAX_DRAW_BUFFERS) : 1;
    for (GLint i = 0; i < MINIMUM(count, PIPELINE_COLOR_TARGETS); i++)
        found->colors[i] = find_point(context, framebuffer,
                                      has_many ? (GLenum)gl_integer(GL_DRAW_BUFFER0 + (GLenum)i)
                                               : GL_COLOR_ATTACHMENT0);
    found->depth = find_point(context, framebuffer, GL_DEPTH_ATTACHMENT);
    found->stencil = find_point(context, framebuffer, GL_STENCIL_ATTACHMENT);
    measure(context, found);
}

static const char *flaw_of(const struct attached *attached)
{
    const struct picture *picture = &attached->picture;
    GLbitfield has = picture->format ? format_buffer_bits(picture->format) : 0;
    if (!picture->width || !picture->height)
        return "has no storage at the attached level";
    if (attached->object->kind == OBJECT_TEXTURE && !target_is_face(picture->target) &&
        attached->place.layer >= (uint32_t)picture->depth)
        return "lacks the attached layer";
    if (attached->point == GL_DEPTH_ATTACHMENT)
        return has & GL_DEPTH_BUFFER_BIT ? NULL : "has no depth format";
    if (attached->point == GL_STENCIL_ATTACHMENT)
        return has & GL_STENCIL_BUFFER_BIT ? NULL : "has no stencil format";
    return has & GL_COLOR_BUFFER_BIT ? NULL : "has no colour format that can be drawn to";
}

static const char *meaning_of(GLenum status)
{
    switch (status) {
    case GL_FRAMEBUFFER_INCOMPLETE_ATTACHMENT:
        return "an attachment has a format that cannot be drawn to, or is an incomplete texture";
    case GL_FRAMEBUFFER_INCOMPLETE_MISSING_ATTACHMENT:
        return "nothing is attached to it";
    case GL_FRAMEBUFFER_INCOMPLETE_DRAW_BUFFER:
        return "a draw buffer names a point where nothing is attached";
    case GL_FRAMEBUFFER_INCOMPLETE_READ_BUFFER:
        return "the read buffer names a point where nothing is attached";
    case GL_FRAMEBUFFER_INCOMPLETE_MULTISAMPLE:
        return "its attachments differ in their samples";
    case GL_FRAMEBUFFER_INCOMPLETE_LAYER_TARGETS:
        return "its attachments are not all layered alike";
    case GL_FRAMEBUFFER_INCOMPLETE_DIMENSIONS_EXT:
        return "its attachments differ in size";
    default:
        return "the driver does not support its combination of formats";
    }
}

void outputs_fault(struct context *context, const struct outputs *found, char *out, size_t size)
{
    if (found->status == GL_FRAMEBUFFER_COMPLETE || !found->status)
        return;
    if (!found->framebuffer) {
        (void)snprintf(out, size, "No framebuffer is bound, and the context has no window.");
        return;
    }
    char cause[160];
    (void)snprintf(cause, sizeof(cause), "%s", meaning_of(found->status));
    for (GLenum point = GL_STENCIL_ATTACHMENT;
         found->status == GL_FRAMEBUFFER_INCOMPLETE_ATTACHMENT && point >= GL_COLOR_ATTACHMENT0;
         point--) {
        struct attached each = find_point(context, found->framebuffer, point);
        if (each.object && flaw_of(&each))
            (void)snprintf(cause, sizeof(cause), "%s %" PRIu64 " at %s %s",
                           object_kinds[each.object->kind].name, each.object->id,
                           words_of("FramebufferAttachment", point), flaw_of(&each));
    }
    (void)snprintf(out, size, "Framebuffer %" PRIu64 " is incomplete (%s): %s.",
                   found->framebuffer->id, words_of("FramebufferStatus", found->status), cause);
}
