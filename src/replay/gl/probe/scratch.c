#include "replay/gl/probe/scratch.h"

#include <string.h>

#include "base/image.h"
#include "gl/buffer.h"
#include "gl/packing.h"
#include "replay/gl/context.h"
#include "replay/gl/names.h"

enum {
    // A history needs four on each target.
    KEPT_IMAGES = 6
};

// One block of memory, for the context to free.
struct scratch {
    GLuint framebuffer, attachment;
    bool is_upside_down, is_complete;
    struct picture color, depth;
    struct picture kept[KEPT_IMAGES]; // the last used first
};

static void allocate(struct context *context, struct picture *picture)
{
    const struct format *format = picture->format;
    struct overrides overrides = {.features = &context->features};
    GLenum target = picture->target;
    OVERRIDES_NOTE(&overrides, glBindTexture, target,
                   gl_integer(texture_target_find(target)->binding));
    OVERRIDES_NOTE(&overrides, glBindBuffer, GL_PIXEL_UNPACK_BUFFER,
                   buffer_bound_to(GL_PIXEL_UNPACK_BUFFER));
    driver.glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    driver.glBindTexture(target, picture->name = names_generate(context, OBJECT_TEXTURE));
    bool es = context->features.es;
    // ES has 32-bit fixed-point depth only without a size.
    GLint internal =
        (GLint)(es && format->internal == GL_DEPTH_COMPONENT32 ? format->format : format->internal);
    if (target == GL_TEXTURE_2D_MULTISAMPLE)
        (es ? driver.glTexStorage2DMultisample : driver.glTexImage2DMultisample)(
            target, picture->samples, format->internal, picture->width, picture->height,
            picture->fixed_locations);
    else if (target == GL_TEXTURE_2D_MULTISAMPLE_ARRAY)
        (es ? driver.glTexStorage3DMultisample : driver.glTexImage3DMultisample)(
            target, picture->samples, format->internal, picture->width, picture->height,
            picture->depth, picture->fixed_locations);
    else if (target == GL_TEXTURE_2D)
        driver.glTexImage2D(target, 0, internal, picture->width, picture->height, 0, format->format,
                            format->type, NULL);
    else
        driver.glTexImage3D(target, 0, internal, picture->width, picture->height, picture->depth, 0,
                            format->format, format->type, NULL);
    if (!picture->samples) {
        driver.glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        driver.glTexParameteri(target, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    }
    overrides_undo(&overrides);
}

static bool is_alike(const struct picture *a, const struct picture *b)
{
    return a->format == b->format && a->target == b->target && a->width == b->width &&
           a->height == b->height && a->depth == b->depth && a->samples == b->samples &&
           a->fixed_locations == b->fixed_locations;
}

static struct picture image_for(struct context *context, const struct canvas *canvas,
                                const struct format *format)
{
    static const GLenum targets[2][2] = {
        {GL_TEXTURE_2D, GL_TEXTURE_2D_ARRAY},
        {GL_TEXTURE_2D_MULTISAMPLE, GL_TEXTURE_2D_MULTISAMPLE_ARRAY}};
    struct picture wanted = {
        .target = targets[canvas->samples > 0][canvas->layers > 0],
        .width = canvas->width,
        .height = canvas->height,
        .depth = MAXIMUM(canvas->layers, 1),
        .samples = canvas->samples,
        .internal = format->internal,
        .format = format,
        .fixed_locations = canvas->has_fixed_locations,
    };
    struct picture *kept = context->scratch->kept;
    size_t at = 0;
    while (at < KEPT_IMAGES - 1 && !is_alike(&kept[at], &wanted))
        at++;
    if (!is_alike(&kept[at], &wanted)) {
        driver.glDeleteTextures(1, &kept[at].name);
        allocate(context, &wanted);
        kept[at] = wanted;
    }
    wanted = kept[at];
    memmove(kept + 1, kept, at * sizeof(*kept));
    return *kept = wanted;
}

static void attach(GLenum point, const struct picture *picture)
{
    if (texture_target_find(picture->target)->dimensions == 3)
        driver.glFramebufferTexture(GL_DRAW_FRAMEBUFFER, point, picture->name, 0);
    else
        driver.glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, point, picture->target, picture->name,
                                      0);
}

static void choose_output(GLuint attachment)
{
    GLenum buffers[CANVAS_COLOR_LIMIT] = {GL_NONE};
    buffers[attachment] = GL_COLOR_ATTACHMENT0 + attachment;
    driver.glDrawBuffers((GLsizei)attachment + 1, buffers);
}

// Only Mesa lets a framebuffer lie as its windows do, and only its windows are known to differ.
static void turn(const struct context *context, bool is_upside_down)
{
    if (context->features.has[FEATURE_FLIPPED_FRAMEBUFFERS])
        (context->features.has[FEATURE_EMPTY_FRAMEBUFFERS] ? driver.glFramebufferParameteri
                                                           : driver.glFramebufferParameteriMESA)(
            GL_DRAW_FRAMEBUFFER, GL_FRAMEBUFFER_FLIP_Y_MESA, is_upside_down);
}

static bool equip(const struct context *context, struct scratch *scratch)
{
    GLint limit = MINIMUM(gl_integer(GL_MAX_DRAW_BUFFERS), CANVAS_COLOR_LIMIT);
    for (GLuint i = 0; i < (GLuint)limit; i++)
        driver.glFramebufferRenderbuffer(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0 + i,
                                         GL_RENDERBUFFER, 0);
    driver.glFramebufferRenderbuffer(GL_DRAW_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT,
                                     GL_RENDERBUFFER, 0);
    attach(GL_COLOR_ATTACHMENT0 + scratch->attachment, &scratch->color);
    if (scratch->depth.name)
        attach(format_attachment(scratch->depth.format), &scratch->depth);
    choose_output(scratch->attachment);
    turn(context, scratch->is_upside_down);
    return driver.glCheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

bool scratch_bind(struct replay *replay, const struct canvas *canvas,
                  const struct scratch_wish *wish, struct overrides *overrides)
{
    struct context *context = replay->context;
    struct scratch *scratch = context->scratch =
        context->scratch ?: memory_allocate(sizeof(*scratch));
    if (!scratch->framebuffer)
        driver.glGenFramebuffers(1, &scratch->framebuffer);
    override_framebuffer(overrides, GL_DRAW_FRAMEBUFFER, scratch->framebuffer);
    struct picture color = image_for(context, canvas, wish->color);
    struct picture depth =
        wish->depth ? image_for(context, canvas, wish->depth) : (struct picture){0};
    bool is_upside_down =
        canvas->is_upside_down && context->features.has[FEATURE_FLIPPED_FRAMEBUFFERS];
    if (scratch->is_complete && is_alike(&color, &scratch->color) &&
        is_alike(&depth, &scratch->depth) && wish->attachment == scratch->attachment &&
        is_upside_down == scratch->is_upside_down)
        return true;
    scratch->is_upside_down = is_upside_down;
    scratch->attachment = wish->attachment;
    scratch->color = color;
    scratch->depth = depth;
    scratch->is_complete = equip(context, scratch);
    return scratch->is_complete ||
           FAIL(
               replay->error, ERROR_UNSUPPORTED,
               "This driver cannot draw to a %d x %d image of floats with %d samples, on which the "
               "draw would be followed.",
               canvas->width, canvas->height, MAXIMUM(canvas->samples, 1));
}

static struct overrides unhinder(struct context *context, const struct scratch_wish *wish)
{
    struct overrides overrides = {.features = &context->features};
    override_switch(&overrides, GL_RASTERIZER_DISCARD, false);
    override_scissor(&overrides, false, wish->box, false);
    return overrides;
}

void scratch_clear_color(struct context *context, const struct scratch_wish *wish, float value)
{
    struct overrides overrides = unhinder(context, wish);
    GLint buffer = (GLint)wish->attachment;
    override_color_mask(&overrides, wish->attachment, 0xf);
    if (wish->color->class == CLASS_FLOAT)
        driver.glClearBufferfv(GL_COLOR, buffer, (float[]){value, value, value, value});
    else if (wish->color->class == CLASS_SIGNED)
        driver.glClearBufferiv(GL_COLOR, buffer, (GLint[4]){0});
    else
        driver.glClearBufferuiv(GL_COLOR, buffer, (GLuint[4]){0});
    overrides_undo(&overrides);
}

void scratch_clear_stencil(struct context *context, const struct scratch_wish *wish)
{
    struct overrides overrides = unhinder(context, wish);
    override_stencil(&overrides, GL_ALWAYS, 0, GL_KEEP);
    driver.glClearBufferiv(GL_STENCIL, 0, &(GLint){0});
    overrides_undo(&overrides);
}

static void attach_layer(const struct canvas_image *image, GLint layer)
{
    struct picture picture = image->picture;
    if (target_is_face(picture.target))
        picture.target = GL_TEXTURE_CUBE_MAP_POSITIVE_X + (GLenum)layer;
    if (image->object && picture.target == GL_TEXTURE_1D_ARRAY)
        driver.glFramebufferTextureLayer(GL_READ_FRAMEBUFFER, format_attachment(picture.format),
                                         picture.name, picture.level, layer);
    else if (image->object)
        picture_attach(&picture, layer, GL_READ_FRAMEBUFFER);
}

// A blit reaches only the first layer of a framebuffer, so for others each side gets one of its
// own.
static bool blit(struct context *context, const struct canvas *canvas,
                 const struct scratch_wish *wish, GLbitfield bits)
{
    struct scratch *scratch = context->scratch;
    struct overrides overrides = unhinder(context, wish);
    bool is_color = bits == GL_COLOR_BUFFER_BIT;
    const struct canvas_image *color = &canvas->colors[wish->attachment];
    GLuint single[2] = {0};
    gl_clear_errors();
    override_framebuffer(&overrides, GL_READ_FRAMEBUFFER, canvas->framebuffer);
    if (wish->layer) {
        driver.glGenFramebuffers(2, single);
        driver.glBindFramebuffer(GL_READ_FRAMEBUFFER, single[0]);
        override_framebuffer(&overrides, GL_DRAW_FRAMEBUFFER, single[1]);
        attach_layer(is_color               ? color
                     : canvas->depth.object ? &canvas->depth
                                            : &canvas->stencil,
                     wish->layer);
        picture_attach(is_color ? &scratch->color : &scratch->depth, wish->layer,
                       GL_DRAW_FRAMEBUFFER);
    } else if (is_color) {
        override_value(&overrides, COMMAND_glReadBuffer, GL_READ_BUFFER,
                       (GLint)(canvas->surface ? context->native_buffer : color->point));
    }
    const GLint *box = wish->box;
    GLint right = box[0] + box[2], top = box[1] + box[3];
    driver.glBlitFramebuffer(box[0], box[1], right, top, box[0], box[1], right, top, bits,
                             GL_NEAREST);
    bool worked = !gl_clear_errors();
    overrides_undo(&overrides);
    driver.glDeleteFramebuffers(2, single);
    return worked;
}

static GLint stored_row(const struct scratch *scratch, const GLint box[4])
{
    return scratch->is_upside_down ? scratch->color.height - box[1] - box[3] : box[1];
}

// ES blits to no image that has samples.
static bool copy_image(const struct context *context, const struct canvas *canvas,
                       const struct scratch_wish *wish)
{
    const struct canvas_image *image = canvas->depth.object ? &canvas->depth : &canvas->stencil;
    const struct picture *from = &image->picture, *to = &context->scratch->depth;
    if (!image->object || !image->object->real || !context->features.has[FEATURE_COPY_IMAGE])
        return false;
    GLint row = stored_row(context->scratch, wish->box);
    driver.glCopyImageSubData(from->name, from->target, 0, wish->box[0], row,
                              image->layer + wish->layer, to->name, to->target, 0, wish->box[0],
                              row, wish->layer, wish->box[2], wish->box[3], 1);
    return !gl_clear_errors();
}

bool scratch_copy_depth(struct replay *replay, const struct canvas *canvas,
                        const struct scratch_wish *wish)
{
    struct context *context = replay->context;
    return blit(context, canvas, wish, format_buffer_bits(wish->depth)) ||
           copy_image(context, canvas, wish) ||
           FAIL(replay->error, ERROR_UNSUPPORTED,
                "This driver offers no way to copy the depth and stencil of the draw's %s%s.",
                canvas->samples ? "multisampled " : "", canvas->surface ? "window" : "target");
}

// ES blits samples neither to other samples nor to another format.
static bool copy_samples(struct replay *replay, const struct canvas *canvas,
                         const struct scratch_wish *wish)
{
    struct context *context = replay->context;
    const struct canvas_image *image = &canvas->colors[wish->attachment];
    const struct picture *to = &context->scratch->color;
    struct texels *texels = &context->group->texels;
    bool worked =
        image->object && image->object->real && context_enter_helper(replay, context, NULL);
    void *data = memory_allocate(picture_slice_size(to));
    for (GLint sample = 0; worked && sample < canvas->samples; sample++)
        worked = texels_read_box(texels, &image->picture, image->layer + wish->layer, sample,
                                 picture_whole(to), to->format, data) &&
                 texels_write(texels, to, wish->layer, sample, data);
    free(data);
    return context_enter(replay, context) && worked;
}

bool scratch_copy_color(struct replay *replay, const struct canvas *canvas,
                        const struct scratch_wish *wish)
{
    return !(canvas->surface || canvas->colors[wish->attachment].object) ||
           blit(replay->context, canvas, wish, GL_COLOR_BUFFER_BIT) ||
           (canvas->samples && copy_samples(replay, canvas, wish)) ||
           FAIL(replay->error, ERROR_UNSUPPORTED,
                "The draw's shader reads its target, which this driver offers no way to copy.");
}

bool scratch_read(struct replay *replay, struct context *context, const struct scratch_wish *wish,
                  bool depth, GLint sample, void *out)
{
    const struct scratch *scratch = context->scratch;
    const struct picture *picture = depth ? &scratch->depth : &scratch->color;
    struct picture_box box = {wish->box[0], stored_row(scratch, wish->box), wish->box[2],
                              wish->box[3]};
    if (!context_enter_helper(replay, context, NULL))
        return false;
    if (!texels_read_box(&context->group->texels, picture, wish->layer, sample, box,
                         picture->format, out))
        return FAIL(replay->error, ERROR_REPLAY_FAILED,
                    "The driver could not read the image on which the draw was followed.");
    // Each of a scratch's formats is made of whole words, which pass for an image's pixels.
    size_t words = packing_pixel_size(picture->format->format, picture->format->type) / 4;
    if (scratch->is_upside_down)
        image_flip(&(struct image){(uint32_t)(box.width * words), (uint32_t)box.height, IMAGE_BYTES,
                                   .pixels = out});
    return true;
}
