#include "replay/gl/window.h"

#include "gl/packing.h"
#include "gl/pane.h"
#include "replay/gl/backdrop.h"
#include "replay/gl/context.h"

static int limited(const struct call *call, int index, int limit)
{
    int64_t value = call->arguments[index].value.i;
    return (int)MINIMUM(MAXIMUM(value, 0), limit);
}

struct surface_shape window_shape(const struct call *call)
{
    return (struct surface_shape){
        limited(call, 1, WINDOW_SIDE_LIMIT),
        limited(call, 2, WINDOW_SIDE_LIMIT),
        limited(call, 3, 32),
        limited(call, 4, 32),
        limited(call, 5, 32),
        limited(call, 6, 32),
        limited(call, 7, 32),
        limited(call, 8, 32),
        limited(call, 9, 64),
        limited(call, 10, 1),
        limited(call, 11, 1),
        limited(call, 12, 1),
    };
}

struct picture window_picture(const struct surface *surface, const struct format *format)
{
    const struct surface_shape *shape = &surface->shape;
    return picture_of_window(shape->width, shape->height, shape->samples, format);
}

bool window_open(struct replay *replay, struct surface *surface)
{
    if (surface && !surface->handle)
        surface->handle = display_create_surface(surface->shape, replay->error);
    return !surface || surface->handle;
}

static bool enter(struct replay *replay, struct surface *surface)
{
    return window_open(replay, surface) &&
           context_enter_helper(replay, surface->context, surface->handle);
}

// Whether these pixels are ones that a driver may keep for each context, and the context that draws
// to the window is free to reach them.
static bool goes_through_owner(const struct surface *surface, const struct format *format)
{
    const struct context *owner = surface->context;
    return (surface->shape.samples || format_buffer_bits(format) != GL_COLOR_BUFFER_BIT) &&
           owner->draw == surface && owner->native_buffer && !owner->in_primitive &&
           !owner->compiling;
}

static bool read_through_owner(struct replay *replay, struct surface *surface,
                               struct picture_box part, const struct format *format, void *pixels)
{
    struct context *owner = surface->context;
    if (!goes_through_owner(surface, format) || owner->read != surface ||
        !context_enter(replay, owner))
        return false;
    const GLint box[4] = {part.x, part.y, part.width, part.height};
    struct packing packing = packing_get(&owner->features, PACK);
    packing_set(&owner->features, PACK, &packing_tight);
    bool worked = pane_read(&owner->features, owner->native_buffer, box, format, pixels);
    packing_set(&owner->features, PACK, &packing);
    return worked;
}

static bool write_through_owner(struct replay *replay, struct surface *surface,
                                const struct picture *picture, const void *pixels)
{
    struct context *owner = surface->context;
    if (!goes_through_owner(surface, picture->format) || owner->shape.es || owner->conditional ||
        !owner->features.has[FEATURE_FRAMEBUFFER_BLIT] || !enter(replay, surface))
        return false;
    struct picture texture = picture_make_like(&owner->group->features, picture, 0, pixels);
    driver.glFinish();
    bool worked = context_enter(replay, owner) &&
                  pane_write(&owner->features, owner->native_buffer, &texture);
    driver.glDeleteTextures(1, &texture.name);
    return worked;
}

void *window_read(struct replay *replay, struct surface *surface, const struct format *format)
{
    struct picture picture = window_picture(surface, format);
    return window_read_box(replay, surface, picture_whole(&picture), format);
}

void *window_read_box(struct replay *replay, struct surface *surface, struct picture_box box,
                      const struct format *format)
{
    struct picture picture = window_picture(surface, format);
    void *pixels =
        memory_try_large(picture_box_area(box) * packing_pixel_size(format->format, format->type));
    bool read = pixels && read_through_owner(replay, surface, box, format, pixels);
    if (enter(replay, surface)) {
        if (read || (pixels && texels_read_box(&surface->context->group->texels, &picture, 0,
                                               SAMPLES_ALL, box, format, pixels)))
            return pixels;
        error_set(replay->error, ERROR_REPLAY_FAILED,
                  "The driver could not read the window's pixels.");
    }
    free(pixels);
    return NULL;
}

bool window_write(struct replay *replay, struct surface *surface, const struct format *format,
                  const void *pixels)
{
    struct picture picture = window_picture(surface, format);
    bool written = write_through_owner(replay, surface, &picture, pixels);
    if (!enter(replay, surface))
        return false;
    // ES starts with it on, and would encode an sRGB window's pixels a second time.
    struct group *group = surface->context->group;
    struct overrides overrides = {.features = &group->features};
    if (group->features.has[FEATURE_SRGB_WRITES])
        override_switch(&overrides, GL_FRAMEBUFFER_SRGB, false);
    written = written || texels_write(&group->texels, &picture, 0, SAMPLES_ALL, pixels);
    overrides_undo(&overrides);
    return written || FAIL(replay->error, ERROR_REPLAY_FAILED,
                           "The driver could not set the window's pixels.");
}

static void forget_buffers(struct surface *surface)
{
    free(surface->other);
    free(surface->before_both);
    free(surface->accumulation);
    surface->other = surface->before_both = surface->accumulation = NULL;
    surface->holds_front = false;
    surface->due = 0;
}

void window_release(struct surface *surface)
{
    display_destroy_surface(surface->handle);
    surface->handle = NULL;
    forget_buffers(surface);
}

static bool set_size(struct replay *replay, struct surface *surface, int width, int height)
{
    forget_buffers(surface);
    if (width != surface->shape.width || height != surface->shape.height)
        window_release(surface);
    surface->shape.width = width;
    surface->shape.height = height;
    if (!enter(replay, surface))
        return false;
    driver.glBindFramebuffer(GL_FRAMEBUFFER, 0);
    surface->context->shape.es ? driver.glClearDepthf(0) : driver.glClearDepth(0);
    driver.glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    return true;
}

bool window_reset(struct replay *replay, struct surface *surface)
{
    if (!set_size(replay, surface, surface->first.width, surface->first.height))
        return false;
    surface->due = GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT;
    return !replay->is_timed || backdrop_restore(replay, surface);
}

bool window_resize(struct replay *replay, const struct call *call)
{
    struct surface *surface = map_get(&replay->surfaces, call->arguments[0].value.u);
    struct surface_shape shape = window_shape(call);
    return !surface || set_size(replay, surface, shape.width, shape.height);
}

bool window_bind(struct replay *replay, struct context *context, const struct call *call)
{
    context->draw = map_get(&replay->surfaces, call->arguments[0].value.u);
    context->read = map_get(&replay->surfaces, call->arguments[1].value.u);
    replay->context = NULL;
    return context_enter(replay, context);
}
