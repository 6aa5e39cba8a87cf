#include "hooks/gl/surface.h"

#include <string.h>

#include "base/image.h"
#include "hooks/gl/capture.h"
#include "hooks/gl/emit.h"
#include "hooks/gl/loan.h"
#include "hooks/gl/platform.h"
#include "hooks/stream.h"

struct surface {
    GLuint id;
    GLint size[2], red, green, blue, alpha, depth, stencil, samples;
    bool srgb, doubled, accumulates;
    bool saved;          // its shape and contents are in the capture
    bool front_is_known; // to the replay: saved, or made by a present in the capture
};

// Those of the running capture, by handle.
static struct map surfaces;
static GLuint last_id;

void surface_forget(uintptr_t handle)
{
    free(map_remove(&surfaces, handle));
}

void surface_forget_all(void)
{
    MAP_EACH(entry, &surfaces)
        free(entry->value);
    map_release(&surfaces);
    last_id = 0;
}

static void read_config(const struct features *features, struct surface *surface)
{
    surface->doubled = features->es || gl_integer(GL_DOUBLEBUFFER);
    surface->samples = gl_integer(GL_SAMPLES);
    GLenum color = features->es ? GL_BACK : surface->doubled ? GL_BACK_LEFT : GL_FRONT_LEFT;
    if (features->has[FEATURE_THREE])
        surface->srgb = gl_of_attachment(GL_FRAMEBUFFER, color,
                                         GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) == GL_SRGB;
    if (features->es || features->has[FEATURE_LEGACY]) {
        surface->red = gl_integer(GL_RED_BITS);
        surface->green = gl_integer(GL_GREEN_BITS);
        surface->blue = gl_integer(GL_BLUE_BITS);
        surface->alpha = gl_integer(GL_ALPHA_BITS);
        surface->depth = gl_integer(GL_DEPTH_BITS);
        surface->stencil = gl_integer(GL_STENCIL_BITS);
        surface->accumulates = !features->es && gl_integer(GL_ACCUM_RED_BITS);
    } else {
        surface->red = gl_of_attachment(GL_FRAMEBUFFER, color, GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE);
        surface->green =
            gl_of_attachment(GL_FRAMEBUFFER, color, GL_FRAMEBUFFER_ATTACHMENT_GREEN_SIZE);
        surface->blue =
            gl_of_attachment(GL_FRAMEBUFFER, color, GL_FRAMEBUFFER_ATTACHMENT_BLUE_SIZE);
        surface->alpha =
            gl_of_attachment(GL_FRAMEBUFFER, color, GL_FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE);
        surface->depth =
            gl_of_attachment(GL_FRAMEBUFFER, GL_DEPTH, GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE);
        surface->stencil =
            gl_of_attachment(GL_FRAMEBUFFER, GL_STENCIL, GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE);
    }
    gl_clear_errors();
}

static void emit_shape(const struct surface *s)
{
    EMIT(dsSurface, s->id, s->size[0], s->size[1], s->red, s->green, s->blue, s->alpha, s->depth,
         s->stencil, s->samples, s->srgb, s->doubled, s->accumulates);
}

static bool can_read_in_place(const struct context *context, uintptr_t handle)
{
    return context->read == handle && !context->list && !context->in_primitive;
}

static GLenum drawn_buffer(const struct surface *surface)
{
    return surface->doubled ? GL_BACK : GL_FRONT;
}

static struct picture picture_of(const struct surface *surface, const struct format *format)
{
    return picture_of_window(surface->size[0], surface->size[1], surface->samples, format);
}

static bool read_through_helper(struct context *context, uintptr_t handle, GLenum buffer,
                                const struct picture *picture, void *pixels)
{
    struct helper helper;
    if (!helper_enter(&helper, context, handle))
        return false;
    if (!context->features.es) {
        driver.glBindFramebuffer(GL_FRAMEBUFFER, 0);
        driver.glReadBuffer(buffer);
    }
    bool worked = texels_read(&helper.texels, picture, 0, SAMPLES_ALL, picture->format, pixels);
    helper_leave(&helper);
    return worked;
}

// In the program's own context where that can be done. Another may not see its depth or samples,
// and making one current on a window that has been resized may cost the frame just drawn.
// The caller frees the pixels. NULL if they cannot be read.
static void *read_buffer(struct context *context, uintptr_t handle, GLenum buffer,
                         const struct picture *picture)
{
    const GLint box[4] = {0, 0, picture->width, picture->height};
    void *pixels = calloc(1, picture_slice_size(picture) + 1);
    if (pixels && ((can_read_in_place(context, handle) &&
                    loan_read_window(context, buffer, box, picture->format, pixels)) ||
                   read_through_helper(context, handle, buffer, picture, pixels)))
        return pixels;
    free(pixels);
    return NULL;
}

static void save_buffer(struct context *context, uintptr_t handle, GLenum buffer)
{
    const struct surface *surface = map_get(&surfaces, handle);
    const struct format *format = buffer == GL_DEPTH_STENCIL
                                      ? format_of_window_depth(surface->depth, surface->stencil)
                                      : format_of_window_color(surface->red);
    struct picture picture = picture_of(surface, format);
    GLenum color = buffer == GL_FRONT ? GL_FRONT : drawn_buffer(surface);
    void *pixels = format ? read_buffer(context, handle, color, &picture) : NULL;
    // A buffer that cannot be read is one that EGL leaves undefined after a swap.
    if (!pixels)
        return;
    struct emit_target before = emit_to_prologue(context);
    EMIT(dsSurfaceContents, surface->id, buffer, format->internal, format->format, format->type,
         (intptr_t)picture_slice_size(&picture), pixels);
    emit_target = before;
    free(pixels);
}

void surface_describe(const struct helper *helper)
{
    const struct context *context = helper->context;
    if (!helper->surface || map_get(&surfaces, helper->surface))
        return;
    struct surface *surface = memory_allocate(sizeof(*surface));
    surface->id = ++last_id;
    map_set(&surfaces, helper->surface, surface);
    context->platform->surface_size(context->display, helper->surface, surface->size);
    read_config(&context->features, surface);
    surface->front_is_known = !surface->doubled || context->features.es;
}

static void save(struct context *context, uintptr_t handle)
{
    struct helper helper;
    if (handle && !map_get(&surfaces, handle) && helper_enter(&helper, context, handle)) {
        surface_describe(&helper);
        helper_leave(&helper);
    }
    struct surface *surface = map_get(&surfaces, handle);
    if (!surface || surface->saved)
        return;
    surface->saved = true;

    struct emit_target before = emit_to_prologue(context);
    emit_shape(surface);
    emit_target = before;
    // Even a new window has contents, which show wherever the program does not draw.
    save_buffer(context, handle, GL_BACK);
    save_buffer(context, handle, GL_DEPTH_STENCIL);
}

static GLuint id_of(uintptr_t handle)
{
    const struct surface *surface = map_get(&surfaces, handle);
    return surface ? surface->id : 0;
}

void surface_bind(struct context *context)
{
    save(context, context->draw);
    save(context, context->read);
    surface_follow_size(context);
    EMIT(dsBindSurfaces, id_of(context->draw), id_of(context->read));
}

static bool has_pixel(struct context *context, const struct surface *surface, GLint x, GLint y)
{
    return loan_has_pixel(context, drawn_buffer(surface), x, y);
}

// A driver may notice that its window has changed size only at the next swap. GL has no query for
// the size that it is drawing at, so we try a pixel that only one of the two sizes has.
static bool driver_lags(struct context *context, const struct surface *surface, const GLint new[2])
{
    const GLint *old = surface->size;
    int axis = old[0] == new[0];
    GLint larger = MAXIMUM(old[axis], new[axis]);
    bool at_larger = has_pixel(context, surface, axis ? 0 : larger - 1, axis ? larger - 1 : 0);
    bool tells = has_pixel(context, surface, 0, 0) && !has_pixel(context, surface, -1, -1);
    return tells && at_larger == (old[axis] == larger);
}

static void follow_size(struct context *context, uintptr_t handle)
{
    struct surface *surface = map_get(&surfaces, handle);
    if (!surface)
        return;
    GLint size[2] = {0};
    context->platform->begin(context);
    context->platform->surface_size(context->display, handle, size);
    context->platform->end(context);
    if (size[0] <= 0 || size[1] <= 0 || memcmp(size, surface->size, sizeof(size)) == 0 ||
        (can_read_in_place(context, handle) && driver_lags(context, surface, size)))
        return;
    memcpy(surface->size, size, sizeof(size));
    struct emit_target before = emit_to_frame(context);
    emit_shape(surface);
    emit_target = before;
}

void surface_follow_size(struct context *context)
{
    follow_size(context, context->draw);
}

void surface_save_front(struct context *context)
{
    struct surface *surface = map_get(&surfaces, context->draw);
    if (!surface || surface->front_is_known)
        return;
    save_buffer(context, context->draw, GL_FRONT);
    surface->front_is_known = true;
}

void surface_present(struct context *context, uintptr_t handle)
{
    struct surface *surface = map_get(&surfaces, handle);
    if (!surface || !capture_includes(context)) {
        stream_incomplete("A surface was presented with no context to read it through");
        return;
    }
    follow_size(context, handle);
    capture_describe(context);
    surface->front_is_known = context->has_presented = true;
    struct image image = {.width = (uint32_t)surface->size[0],
                          .height = (uint32_t)surface->size[1],
                          .storage = surface->red > 8 ? IMAGE_FLOATS : IMAGE_BYTES};
    struct picture picture =
        picture_of(surface, format_of(image.storage == IMAGE_FLOATS ? GL_RGBA32F : GL_RGBA8));
    image.pixels = read_buffer(context, handle, drawn_buffer(surface), &picture);
    if (!image.pixels) {
        stream_incomplete("The presented image could not be read");
        return;
    }
    image_flip(&image);
    emit_to_frame(context);
    EMIT(dsPresented, surface->id, image.width, image.height, image.storage, image.pixels);
    free(image.pixels);
}
