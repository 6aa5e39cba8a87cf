#include "replay/gl/probe/canvas.h"

#include "replay/gl/front.h"
#include "replay/gl/names.h"
#include "replay/gl/target.h"
#include "replay/gl/views.h"

bool canvas_picture(const struct context *context, const struct object *object, GLint level,
                    struct picture *picture)
{
    const struct texture_target *target = texture_target_find(object->target);
    bool found = false;
    if (!object->real) {
        *picture = object->remains;
        found = picture->width;
    } else if (object->kind == OBJECT_RENDERBUFFER) {
        GLuint bound = (GLuint)gl_integer(GL_RENDERBUFFER_BINDING);
        driver.glBindRenderbuffer(GL_RENDERBUFFER, object->real);
        found = picture_of_renderbuffer(&context->features, object->real, picture);
        driver.glBindRenderbuffer(GL_RENDERBUFFER, bound);
    } else if (object->kind == OBJECT_TEXTURE && target && target->dimensions) {
        GLuint bound = (GLuint)gl_integer(target->binding);
        driver.glBindTexture(object->target, object->real);
        found = picture_of_texture(&context->features, target_face(object->target, 0), object->real,
                                   level, picture);
        driver.glBindTexture(object->target, bound);
    }
    if (found && target_is_face(picture->target))
        picture->depth = 6;
    return found;
}

static GLint of_point(GLenum point, GLenum name)
{
    return gl_of_attachment(GL_DRAW_FRAMEBUFFER, point, name);
}

static void read_image(struct context *context, const struct object *framebuffer, GLenum point,
                       struct canvas *canvas, struct canvas_image *image)
{
    const struct attachment *attachment = map_get(&framebuffer->attachments, point);
    GLint type = attachment ? of_point(point, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) : GL_NONE;
    if (type == GL_NONE || !attachment->image)
        return;
    *image = (struct canvas_image){attachment->image, point, .layers = 1};
    bool is_layered = false;
    if (type == GL_TEXTURE) {
        GLint face = of_point(point, GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_CUBE_MAP_FACE);
        image->level = of_point(point, GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LEVEL);
        is_layered = context->features.has[FEATURE_LAYERED] &&
                     of_point(point, GL_FRAMEBUFFER_ATTACHMENT_LAYERED);
        image->layer = is_layered ? 0
                       : face     ? face - GL_TEXTURE_CUBE_MAP_POSITIVE_X
                                  : attachment->layer;
    }
    struct picture *picture = &image->picture;
    if (!canvas_picture(context, image->object, image->level, picture)) {
        image->object = NULL;
        return;
    }
    if (picture->target == GL_TEXTURE_1D_ARRAY) {
        picture->depth = picture->height;
        picture->height = 1;
    }
    if (is_layered) {
        image->layers = picture->depth;
        canvas->layers = canvas->layers ? MINIMUM(canvas->layers, image->layers) : image->layers;
    }
    canvas->width = MINIMUM(canvas->width, picture->width);
    canvas->height = MINIMUM(canvas->height, picture->height);
    canvas->samples = picture->samples;
    canvas->has_fixed_locations = picture->fixed_locations;
}

static GLint of_framebuffer(GLenum name)
{
    GLint value = 0;
    driver.glGetFramebufferParameteriv(GL_DRAW_FRAMEBUFFER, name, &value);
    return value;
}

static void read_framebuffer(struct context *context, const struct object *framebuffer,
                             struct canvas *canvas)
{
    canvas->width = canvas->height = INT32_MAX;
    GLint limit = MINIMUM(gl_integer(GL_MAX_DRAW_BUFFERS), CANVAS_COLOR_LIMIT);
    for (GLuint i = 0; i < (GLuint)limit; i++) {
        read_image(context, framebuffer, (GLenum)gl_integer(GL_DRAW_BUFFER0 + i), canvas,
                   &canvas->colors[i]);
        canvas->color_count = canvas->colors[i].object ? i + 1 : canvas->color_count;
    }
    read_image(context, framebuffer, GL_DEPTH_ATTACHMENT, canvas, &canvas->depth);
    read_image(context, framebuffer, GL_STENCIL_ATTACHMENT, canvas, &canvas->stencil);
    // An image that is not drawn to still bounds the others.
    MAP_EACH(entry, &framebuffer->attachments) {
        bool is_read = entry->key == GL_DEPTH_ATTACHMENT || entry->key == GL_STENCIL_ATTACHMENT;
        for (GLuint i = 0; i < canvas->color_count; i++)
            is_read |= canvas->colors[i].point == entry->key;
        if (!is_read)
            read_image(context, framebuffer, (GLenum)entry->key, canvas, &(struct canvas_image){0});
    }
    bool has_parameters = context->features.has[FEATURE_EMPTY_FRAMEBUFFERS];
    if (canvas->width == INT32_MAX) {
        canvas->width = has_parameters ? of_framebuffer(GL_FRAMEBUFFER_DEFAULT_WIDTH) : 0;
        canvas->height = has_parameters ? of_framebuffer(GL_FRAMEBUFFER_DEFAULT_HEIGHT) : 0;
        canvas->samples = gl_integer(GL_SAMPLES);
    }
    canvas->is_upside_down = context->features.has[FEATURE_FLIPPED_FRAMEBUFFERS] &&
                             of_framebuffer(GL_FRAMEBUFFER_FLIP_Y_MESA);
}

void canvas_read(struct context *context, struct canvas *canvas)
{
    *canvas = (struct canvas){(GLuint)gl_integer(GL_DRAW_FRAMEBUFFER_BINDING),
                              .has_fixed_locations = true};
    const struct object *framebuffer =
        names_find_real(context, OBJECT_FRAMEBUFFER, canvas->framebuffer);
    if (framebuffer) {
        read_framebuffer(context, framebuffer, canvas);
    } else if (!canvas->framebuffer && context->draw) {
        canvas->surface = context->draw;
        canvas->draws_to_window = gl_integer(GL_DRAW_BUFFER0) != GL_NONE;
        canvas->window_layers = front_layers_drawn(context);
        canvas->color_count = 1;
        canvas->width = context->draw->shape.width;
        canvas->height = context->draw->shape.height;
        canvas->samples = context->draw->shape.samples ? gl_integer(GL_SAMPLES) : 0;
        canvas->is_upside_down = true;
    }
}

static bool image_holds(const struct canvas_image *image, struct picture_place place,
                        uint32_t *layer)
{
    if (!image->object || !views_translate(image->object, &place))
        return false;
    *layer = place.layer - (uint32_t)image->layer;
    return (uint32_t)image->level == place.level && *layer < (uint32_t)image->layers;
}

bool canvas_holds(const struct canvas *canvas, struct picture_place place, GLbitfield bits,
                  uint32_t *attachment, uint32_t *layer)
{
    *attachment = *layer = 0;
    if (canvas->surface)
        return canvas->surface->id == place.resource && bits &&
               (!(bits & GL_COLOR_BUFFER_BIT) ||
                (place.layer < 2 && canvas->window_layers >> place.layer & 1));
    for (GLuint i = 0; bits & GL_COLOR_BUFFER_BIT && i < canvas->color_count; i++) {
        if (image_holds(&canvas->colors[i], place, layer)) {
            *attachment = i;
            return true;
        }
    }
    return (bits & GL_DEPTH_BUFFER_BIT && image_holds(&canvas->depth, place, layer)) ||
           (bits & GL_STENCIL_BUFFER_BIT && image_holds(&canvas->stencil, place, layer));
}

static struct picture_place place_of(const struct canvas *canvas, const struct canvas_image *image)
{
    return (struct picture_place){canvas->surface ? canvas->surface->id
                                  : image->object ? image->object->id
                                                  : 0,
                                  (uint32_t)image->level, (uint32_t)image->layer};
}

struct picture_place canvas_tested_place(const struct canvas *canvas)
{
    return place_of(canvas, canvas->depth.object ? &canvas->depth : &canvas->stencil);
}

struct picture_place canvas_place(const struct canvas *canvas)
{
    for (GLuint i = 0; i < canvas->color_count; i++)
        if (canvas->colors[i].object)
            return place_of(canvas, &canvas->colors[i]);
    struct picture_place place = canvas_tested_place(canvas);
    place.layer += canvas->surface && !(canvas->window_layers & 1);
    return place;
}

static GLint bits_at(GLenum point, GLenum name)
{
    return of_point(point, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) ? of_point(point, name) : 0;
}

const struct format *canvas_depth_format(const struct canvas *canvas)
{
    GLenum point = canvas->framebuffer ? GL_DEPTH_ATTACHMENT : GL_DEPTH;
    GLint depth = bits_at(point, GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE);
    bool has_stencil = bits_at(canvas->framebuffer ? GL_STENCIL_ATTACHMENT : GL_STENCIL,
                               GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE);
    if (depth && of_point(point, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) == GL_FLOAT)
        return format_of(has_stencil ? GL_DEPTH32F_STENCIL8 : GL_DEPTH_COMPONENT32F);
    return depth || has_stencil ? format_of_window_depth(depth, has_stencil) : NULL;
}
