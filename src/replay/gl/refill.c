#include "replay/gl/refill.h"

#include "base/hash.h"
#include "replay/gl/backdrop.h"
#include "replay/gl/lists.h"
#include "replay/gl/probe/canvas.h"
#include "replay/gl/script.h"

// A digest of all that uploading its levels again would not put right. It is never 0.
static uint64_t shape_of(const struct object *texture)
{
    const struct features *features = &texture->context->features;
    GLuint bound = (GLuint)gl_integer(GL_TEXTURE_BINDING_2D);
    driver.glBindTexture(GL_TEXTURE_2D, texture->real);
    uint64_t shape =
        (uint64_t)gl_of_texture(GL_TEXTURE_2D, GL_TEXTURE_IMMUTABLE_FORMAT) |
        (features->has[FEATURE_LEGACY] && gl_of_texture(GL_TEXTURE_2D, GL_GENERATE_MIPMAP)) << 1;
    for (GLint level = picture_level_limit(GL_TEXTURE_2D); level-- > 0;) {
        struct picture picture;
        if (!picture_of_texture(features, GL_TEXTURE_2D, texture->real, level, &picture))
            continue;
        uint64_t facts[] = {shape,
                            (uint64_t)level,
                            (uint64_t)picture.width,
                            (uint64_t)picture.height,
                            picture.internal,
                            (uintptr_t)picture.format};
        shape = hash_bytes(facts, sizeof(facts));
    }
    driver.glBindTexture(GL_TEXTURE_2D, bound);
    gl_clear_errors();
    return shape | 4;
}

static bool is_upload(enum command_id id)
{
    return id == COMMAND_glTexImage2D || id == COMMAND_glTexSubImage2D;
}

void refill_note_definition(struct replay *replay, const struct section *section)
{
    struct object *texture = section->subject;
    texture->defined_shape = 0;
    if (texture->kind != OBJECT_TEXTURE || texture->target != GL_TEXTURE_2D || !texture->real ||
        !texture->changes || replay->context != texture->context ||
        !replay->context->features.has[FEATURE_LEVEL_QUERIES])
        return;
    uint32_t uploads = 0, levels = 0;
    for (size_t i = section->first; i < section->end; i++) {
        const struct call *call = &replay->capture->prologue.items[i];
        enum command_id id = script_id(replay, call);
        uploads += is_upload(id);
        if (id == COMMAND_glTexStorage2D)
            levels = (uint32_t)call->arguments[1].value.u;
        else if (!is_upload(id) && id != COMMAND_glGenTextures && id != COMMAND_glBindTexture &&
                 id != COMMAND_glObjectLabel)
            return;
    }
    // A level that could not be read has no upload.
    if (uploads >= levels)
        texture->defined_shape = shape_of(texture);
}

bool refill_is_possible(const struct object *object)
{
    return object->defined_shape && object->real && object->defined_shape == shape_of(object);
}

bool refill_needs(const struct replay *replay, const struct object *texture,
                  const struct call *stored, size_t end)
{
    enum command_id id = script_id(replay, stored);
    if (!is_upload(id))
        return id != COMMAND_glGenTextures && id != COMMAND_glTexStorage2D;
    uint64_t level = stored->arguments[1].value.u;
    return replay->editing || replay->experiment || end <= texture->wiped_at || level >= 32 ||
           !(texture->wiped_levels >> level & 1);
}

static void note_wiped(struct replay *replay, const struct canvas *canvas,
                       const struct canvas_image *image)
{
    struct object *texture = image->object;
    if (image->picture.width != canvas->width || image->picture.height != canvas->height ||
        image->level >= 32 || texture->wiped_levels >> image->level & 1)
        return;
    texture->wiped_levels |= 1U << image->level;
    texture->wiped_at = (size_t)(replay->stored - replay->capture->calls.items);
}

static bool writes_all_channels(const struct features *features, GLuint buffer)
{
    GLboolean mask[4] = {0};
    if (features->has[FEATURE_DRAW_BUFFERS_INDEXED])
        driver.glGetBooleani_v(GL_COLOR_WRITEMASK, buffer, mask);
    else
        driver.glGetBooleanv(GL_COLOR_WRITEMASK, mask);
    return mask[0] && mask[1] && mask[2] && mask[3];
}

static void follow_clear(struct replay *replay, GLbitfield bits)
{
    struct context *context = replay->context;
    if (!context->features.has[FEATURE_THREE] || !gl_integer(GL_DRAW_FRAMEBUFFER_BINDING) ||
        backdrop_is_clear_hindered(context) ||
        driver.glCheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        return;
    struct canvas canvas;
    canvas_read(context, &canvas);
    gl_clear_errors();
    for (GLuint i = 0; bits & GL_COLOR_BUFFER_BIT && i < canvas.color_count; i++) {
        const struct format *format = canvas.colors[i].picture.format;
        // What glClear does to integers is undefined.
        if (canvas.colors[i].object && format && format->class != CLASS_SIGNED &&
            format->class != CLASS_UNSIGNED && writes_all_channels(&context->features, i))
            note_wiped(replay, &canvas, &canvas.colors[i]);
    }
    const struct canvas_image *depth = &canvas.depth, *stencil = &canvas.stencil;
    if (!depth->object || !depth->picture.format)
        return;
    if (!gl_integer(GL_DEPTH_WRITEMASK))
        bits &= ~(GLbitfield)GL_DEPTH_BUFFER_BIT;
    if (stencil->object != depth->object || stencil->level != depth->level ||
        (gl_integer(GL_STENCIL_WRITEMASK) & 0xff) != 0xff)
        bits &= ~(GLbitfield)GL_STENCIL_BUFFER_BIT;
    if (!(format_buffer_bits(depth->picture.format) & ~bits))
        note_wiped(replay, &canvas, depth);
}

void refill_watch(struct replay *replay, const struct call *call)
{
    enum command_id id = command_id_of(call);
    if (replay->editing || replay->experiment)
        return;
    // An upload reads the texture if mipmaps are generated from it.
    if ((call->action && call->action != ACTION_CLEAR) || id == COMMAND_glBegin ||
        id == COMMAND_glNewList || lists_are_called(call) ||
        command_of(call)->flags & (COMMAND_READS_BACK | COMMAND_UPLOADS_TEXTURE))
        replay->knows_opening = true;
    else if (id == COMMAND_glClear)
        follow_clear(replay, (GLbitfield)call->arguments[0].value.u);
}
