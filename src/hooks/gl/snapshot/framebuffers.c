#include "hooks/gl/capture.h"
#include "hooks/gl/emit.h"
#include "hooks/gl/snapshot/save.h"
#include "hooks/gl/surface.h"
#include "hooks/stream.h"

struct framebuffer_bindings save_framebuffer_bindings(const struct features *features)
{
    struct framebuffer_bindings bindings = {0};
    if (features->has[FEATURE_FRAMEBUFFERS])
        bindings.draw = bindings.read = (GLuint)gl_integer(GL_FRAMEBUFFER_BINDING);
    if (features->has[FEATURE_FRAMEBUFFER_BLIT])
        bindings.read = (GLuint)gl_integer(GL_READ_FRAMEBUFFER_BINDING);
    return bindings;
}

void save_rebind_framebuffers(const struct features *features, struct framebuffer_bindings bindings)
{
    if (features->has[FEATURE_FRAMEBUFFERS])
        driver.glBindFramebuffer(GL_FRAMEBUFFER, bindings.draw);
    if (bindings.read != bindings.draw)
        driver.glBindFramebuffer(GL_READ_FRAMEBUFFER, bindings.read);
}

void save_emit_framebuffers(const struct features *features, struct framebuffer_bindings bindings)
{
    if (features->has[FEATURE_FRAMEBUFFERS])
        EMIT(glBindFramebuffer, GL_FRAMEBUFFER, bindings.draw);
    if (bindings.read != bindings.draw)
        EMIT(glBindFramebuffer, GL_READ_FRAMEBUFFER, bindings.read);
}

static GLint of_point(GLenum point, GLenum name)
{
    return gl_of_attachment(GL_FRAMEBUFFER, point, name);
}

static GLuint attached_name(GLenum point)
{
    return of_point(point, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) == GL_NONE
               ? 0
               : (GLuint)of_point(point, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME);
}

static void copy_orphan(const struct saver *saver, const struct object *framebuffer, int slot,
                        orphans *copies)
{
    const struct features *features = &saver->context->features;
    struct object *image = framebuffer->slots->held[slot];
    if (!image || !image->deleted || image->saved_in == saver->context->saved_in ||
        !image->image.remains.format || image->image.remains.depth > 1 ||
        image->target == GL_TEXTURE_CUBE_MAP)
        return;
    driver.glBindFramebuffer(GL_FRAMEBUFFER, framebuffer->name);
    struct orphan orphan;
    if (attached_name(object_attachment_point(slot)) != image->name ||
        !picture_copy_attached(features, object_attachment_point(slot), &image->image.remains,
                               &orphan.copy))
        return;
    image->alias = orphan.saved_as = capture_alias();
    image->saved_in = saver->context->saved_in;
    VECTOR_PUSH(copies, orphan);
}

void save_copy_orphans(const struct saver *saver, orphans *copies)
{
    const struct features *features = &saver->context->features;
    if (!features->has[FEATURE_FRAMEBUFFER_BLIT])
        return;
    struct framebuffer_bindings bindings = save_framebuffer_bindings(features);
    MAP_EACH(entry, context_table(saver->context, OBJECT_FRAMEBUFFER))
        for (int slot = 0; slot <= SLOT_STENCIL; slot++)
            copy_orphan(saver, entry->value, slot, copies);
    save_rebind_framebuffers(features, bindings);
}

static void save_texture_attachment(const struct saver *saver, GLenum point, GLuint name,
                                    GLint noted_layer)
{
    const struct features *features = &saver->context->features;
    const struct object *texture = object_find(saver->context, OBJECT_TEXTURE, name);
    GLenum target = texture && texture->target ? texture->target : GL_TEXTURE_2D;
    GLint level = of_point(point, GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LEVEL);
    GLint samples = features->has[FEATURE_IMPLICIT_RESOLVE] && !target_is_multisample(target)
                        ? of_point(point, GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_SAMPLES_EXT)
                        : 0;
    bool layers = texture_target_find(target)->dimensions == 3 || target == GL_TEXTURE_1D_ARRAY;
    if (target == GL_TEXTURE_CUBE_MAP)
        target = (GLenum)of_point(point, GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_CUBE_MAP_FACE);

    GLint layer = layers ? of_point(point, GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LAYER) : 0;

    if (features->has[FEATURE_LAYERED] && of_point(point, GL_FRAMEBUFFER_ATTACHMENT_LAYERED))
        EMIT(glFramebufferTexture, GL_FRAMEBUFFER, point, name, level);
    else if (layers)
        EMIT(glFramebufferTextureLayer, GL_FRAMEBUFFER, point, name, level,
             layer ? layer : noted_layer);
    else if (target == GL_TEXTURE_1D)
        EMIT(glFramebufferTexture1D, GL_FRAMEBUFFER, point, target, name, level);
    else if (samples)
        EMIT(glFramebufferTexture2DMultisampleEXT, GL_FRAMEBUFFER, point, target, name, level,
             samples);
    else
        EMIT(glFramebufferTexture2D, GL_FRAMEBUFFER, point, target, name, level);
}

static void save_attachment(const struct saver *saver, const struct slots *slots, int slot)
{
    const struct object *held = slots->held[slot];
    GLenum point = object_attachment_point(slot);
    GLuint name = attached_name(point);
    if (!name)
        return;
    bool texture = of_point(point, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) == GL_TEXTURE;
    GLuint saved = save_name(saver, texture ? OBJECT_TEXTURE : OBJECT_RENDERBUFFER, name, held);
    if (saved && saved != name) // the copy of a deleted image
        EMIT(glFramebufferTexture2D, GL_FRAMEBUFFER, point,
             held->image.remains.samples ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D, saved, 0);
    else if (saved && texture)
        save_texture_attachment(saver, point, name, slots->layers[slot]);
    else if (saved)
        EMIT(glFramebufferRenderbuffer, GL_FRAMEBUFFER, point, GL_RENDERBUFFER, name);
}

void save_framebuffer_buffers(const struct saver *saver, bool is_default)
{
    const struct features *features = &saver->context->features;
    GLenum buffers[32] = {0};
    GLint limit = features->has[FEATURE_DRAW_BUFFERS] ? gl_integer(GL_MAX_DRAW_BUFFERS) : 0;
    GLsizei count = limit > 0;
    for (GLint i = 0; i < MINIMUM(limit, 16); i++) {
        buffers[i] = (GLenum)gl_integer(GL_DRAW_BUFFER0 + (GLenum)i);
        count = buffers[i] ? i + 1 : count;
    }
    // glDrawBuffers does not take the names that stand for several buffers.
    if (!features->es && (is_default || count <= 1))
        EMIT(glDrawBuffer, buffers[0] = (GLenum)gl_integer(GL_DRAW_BUFFER));
    else if (count)
        EMIT(glDrawBuffers, count, buffers);

    GLenum read = features->has[FEATURE_DESKTOP_OR_ES3] ? (GLenum)gl_integer(GL_READ_BUFFER) : 0;
    if (features->has[FEATURE_DESKTOP_OR_ES3])
        EMIT(glReadBuffer, read);
    if (is_default && (window_buffer_has_front(buffers[0]) || window_buffer_has_front(read)))
        surface_save_front(saver->context);
}

static void save_default(GLenum name)
{
    GLint value = 0;
    driver.glGetFramebufferParameteriv(GL_FRAMEBUFFER, name, &value);
    if (value)
        EMIT(glFramebufferParameteri, GL_FRAMEBUFFER, name, value);
}

void save_framebuffer(const struct saver *saver, struct object *framebuffer)
{
    const struct features *features = &saver->context->features;
    save_begin_object(saver, OBJECT_FRAMEBUFFER, framebuffer->name);
    if (!driver.glIsFramebuffer(framebuffer->name))
        return;
    driver.glBindFramebuffer(GL_FRAMEBUFFER, framebuffer->name);
    EMIT(glBindFramebuffer, GL_FRAMEBUFFER, framebuffer->name);
    GLint colors = features->has[FEATURE_DRAW_BUFFERS] ? gl_integer(GL_MAX_COLOR_ATTACHMENTS) : 1;
    for (int slot = 0; slot <= SLOT_STENCIL; slot++)
        if (slot < colors || slot >= SLOT_DEPTH)
            save_attachment(saver, framebuffer->slots, slot);
    save_framebuffer_buffers(saver, false);
    for (GLenum name = GL_FRAMEBUFFER_DEFAULT_WIDTH;
         features->has[FEATURE_EMPTY_FRAMEBUFFERS] &&
         name <= GL_FRAMEBUFFER_DEFAULT_FIXED_SAMPLE_LOCATIONS;
         name++)
        save_default(name);
    if (features->has[FEATURE_FLIPPED_FRAMEBUFFERS])
        save_default(GL_FRAMEBUFFER_FLIP_Y_MESA);
    save_label(saver, GL_FRAMEBUFFER, framebuffer->name, framebuffer->name);
}
