#include "replay/gl/image.h"

#include <inttypes.h>

#include "capture/event.h"
#include "gl/block.h"
#include "gl/buffer.h"
#include "gl/packing.h"
#include "replay/choice.h"
#include "replay/gl/backdrop.h"
#include "replay/gl/context.h"
#include "replay/gl/front.h"
#include "replay/gl/resources.h"
#include "replay/gl/script.h"
#include "replay/gl/seek.h"
#include "replay/gl/target.h"
#include "replay/gl/texels/decode.h"
#include "replay/gl/window.h"

enum {
    LEVEL_LIMIT = 17
};

struct reading {
    struct replay *replay;
    const struct image_question *asked;
    struct target source;
    struct image_facts facts;
    struct picture_box box;
    struct image image;
};

static bool choose_box(struct reading *reading, GLint width, GLint height)
{
    struct region region;
    reading->facts.width = (uint32_t)width;
    reading->facts.height = (uint32_t)height;
    if (!choice_region(reading->asked, &reading->facts, &region, reading->replay->error))
        return false;
    reading->box = (struct picture_box){(GLint)region.x, height - (GLint)(region.y + region.height),
                                        (GLint)region.width, (GLint)region.height};
    reading->image.width = region.width;
    reading->image.height = region.height;
    return true;
}

// For an image that has one picture of each aspect.
static bool choose_plain(struct reading *reading, GLint width, GLint height)
{
    struct error *error = reading->replay->error;
    return choice_level(reading->asked, 1, &reading->facts, error) &&
           choice_aspect(reading->asked, &reading->facts, error) &&
           choice_layer(reading->asked, &reading->facts, error) &&
           choose_box(reading, width, height);
}

// Keeps what the pixels already hold.
static bool make_room(struct reading *reading, const struct format *as)
{
    size_t size = picture_box_area(reading->box) * decode_pixel_size(as);
    void *pixels =
        reading->image.pixels ? realloc(reading->image.pixels, size) : memory_try_large(size);
    reading->image.pixels = pixels ?: reading->image.pixels;
    return pixels || FAIL(reading->replay->error, ERROR_LIMIT,
                          "There is not enough memory to show resource %" PRIu64 ".",
                          reading->facts.place.resource);
}

static bool refuse(const struct reading *reading, const char *what)
{
    return FAIL(reading->replay->error, ERROR_UNSUPPORTED,
                "This driver offers no way to read %sresource %" PRIu64 " (%s).", what,
                reading->facts.place.resource, reading->image.format);
}

// In the helper.
static bool read_picture(struct reading *reading, struct group *group,
                         const struct picture *picture, GLint layer)
{
    const struct format *as = decode_carrier(picture->format);
    GLint sample = reading->asked->sample ? (GLint)reading->asked->sample - 1 : SAMPLES_ALL;
    if (!make_room(reading, as))
        return false;
    if (!texels_read_box(&group->texels, picture, layer, sample, reading->box, as,
                         reading->image.pixels))
        return refuse(reading, "");
    decode_texels(&reading->image, picture->format, as, reading->facts.aspect);
    return true;
}

// Only a texture's samples can be told apart. The window's own context makes the copy, since
// another may have samples of its own.
static bool read_window_sample(struct reading *reading, const struct format *format)
{
    struct surface *surface = reading->source.surface;
    struct context *owner = surface->context;
    struct picture shape = window_picture(surface, format), *copy = &reading->source.copy;
    if (owner->shape.es || owner->read != surface || owner->conditional || owner->in_primitive ||
        owner->compiling || !owner->features.has[FEATURE_MULTISAMPLE_TEXTURES])
        return refuse(reading, "single samples of ");
    if (!context_enter(reading->replay, owner))
        return false;
    GLuint draw = (GLuint)gl_integer(GL_DRAW_FRAMEBUFFER_BINDING);
    GLuint read = (GLuint)gl_integer(GL_READ_FRAMEBUFFER_BINDING);
    bool converts = driver.glIsEnabled(GL_FRAMEBUFFER_SRGB);
    driver.glDisable(GL_FRAMEBUFFER_SRGB);
    driver.glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
    shape.fixed_locations = true;
    bool is_copied = picture_copy_attached(
        &owner->features,
        reading->facts.aspect == ASPECT_COLOR ? owner->native_buffer : GL_DEPTH_ATTACHMENT, &shape,
        copy);
    driver.glBindFramebuffer(GL_DRAW_FRAMEBUFFER, draw);
    driver.glBindFramebuffer(GL_READ_FRAMEBUFFER, read);
    if (converts)
        driver.glEnable(GL_FRAMEBUFFER_SRGB);
    if (!is_copied)
        return refuse(reading, "single samples of ");
    return context_enter_helper(reading->replay, owner, NULL) &&
           read_picture(reading, owner->group, copy, 0);
}

static bool read_window(struct reading *reading, const struct format *format)
{
    struct surface *surface = reading->source.surface;
    if (reading->asked->sample && surface->shape.samples > 1)
        return read_window_sample(reading, format);
    const struct format *as = decode_carrier(format);
    reading->image.pixels = window_read_box(reading->replay, surface, reading->box, as);
    if (!reading->image.pixels || !make_room(reading, as))
        return false;
    decode_texels(&reading->image, format, as, reading->facts.aspect);
    return true;
}

static bool read_surface(struct reading *reading)
{
    struct surface *surface = reading->source.surface;
    const struct surface_shape *shape = &surface->shape;
    const struct format *depth = format_of_window_depth(shape->depth, shape->stencil);
    struct image *image = &reading->image;
    reading->facts.place.resource = surface->id;
    reading->facts.aspects = 1U << ASPECT_COLOR | (depth ? decode_aspects(depth) : 0);
    reading->facts.samples = (uint32_t)MAXIMUM(shape->samples, 1);
    if (reading->asked->aspect <= ASPECT_COLOR && front_is_apart(reading->replay, surface)) {
        reading->facts.layers = 2;
        reading->facts.place.layer = reading->source.front;
    }
    if (!choose_plain(reading, shape->width, shape->height) ||
        !backdrop_restore(reading->replay, surface))
        return false;
    if (depth && reading->facts.aspect != ASPECT_COLOR) {
        resources_format_name(depth->internal, image->format, sizeof(image->format));
        return read_window(reading, depth);
    }
    resources_window_format_name(surface, image->format, sizeof(image->format));
    bool worked = front_hold(reading->replay, surface, reading->facts.place.layer) &&
                  read_window(reading, format_of_window_color(shape->red));
    image->channels = 3;
    return worked;
}

static bool has_no_image(const struct reading *reading)
{
    const struct object *object = reading->source.object;
    bool is_image = object->kind == OBJECT_TEXTURE || object->kind == OBJECT_RENDERBUFFER;
    return FAIL(reading->replay->error, ERROR_NO_IMAGE,
                "Resource %" PRIu64 " is a %s%s, so there is no image of it.", object->id,
                object_kinds[object->kind].name,
                !object->real ? " that was deleted while attached"
                : is_image    ? " with no texels at this event"
                              : "");
}

// It is one row.
static bool read_buffer_texture(struct reading *reading)
{
    const struct object *texture = reading->source.object;
    driver.glBindTexture(GL_TEXTURE_BUFFER, texture->real);
    GLuint buffer = (GLuint)picture_of_store(GL_TEXTURE_BUFFER_DATA_STORE_BINDING);
    const struct format *format = format_of((GLenum)picture_of_store(GL_TEXTURE_INTERNAL_FORMAT));
    uint64_t offset = (GLuint)picture_of_store(GL_TEXTURE_BUFFER_OFFSET);
    GLint width = picture_of_store(GL_TEXTURE_WIDTH);
    gl_clear_errors();
    if (!buffer || !format || width <= 0)
        return has_no_image(reading);
    resources_format_name(format->internal, reading->image.format, sizeof(reading->image.format));
    reading->facts.aspects = 1U << ASPECT_COLOR;
    if (!choose_plain(reading, width, 1) || !make_room(reading, format))
        return false;
    if (!driver.glIsBuffer(buffer))
        return refuse(reading, "the deleted buffer of ");
    uint64_t size = packing_pixel_size(format->format, format->type);
    offset += (uint64_t)reading->box.x * size;
    size *= (uint64_t)reading->box.width;
    driver.glBindBuffer(GL_COPY_READ_BUFFER, buffer);
    bool is_read = buffer_holds(GL_COPY_READ_BUFFER, offset, size) &&
                   buffer_read(&texture->context->group->features, GL_COPY_READ_BUFFER, offset,
                               size, reading->image.pixels);
    driver.glBindBuffer(GL_COPY_READ_BUFFER, 0);
    if (is_read)
        decode_texels(&reading->image, format, format, ASPECT_COLOR);
    return is_read || refuse(reading, "the buffer of ");
}

static bool find_face(const struct object *cube, uint32_t level, GLenum face,
                      struct picture *picture)
{
    return picture_of_texture(&cube->context->group->features, target_face(cube->target, face),
                              cube->real, (GLint)level, picture);
}

// A cube map may lack any of its faces.
static bool find_level(const struct object *object, uint32_t level, struct picture *picture)
{
    bool found = resources_picture(object, (GLint)level, picture);
    for (GLenum face = 1; !found && face < target_face_count(object->target); face++)
        found = find_face(object, level, face, picture);
    return found;
}

static bool choose_level(struct reading *reading, struct picture *picture)
{
    const struct target *source = &reading->source;
    struct picture_place *place = &reading->facts.place;
    uint32_t levels = 0;
    for (uint32_t level = 0; source->object->real && level < LEVEL_LIMIT; level++)
        levels |= (uint32_t)find_level(source->object, level, picture) << level;
    gl_clear_errors();
    if (!levels)
        return has_no_image(reading);
    place->level =
        (uint32_t)(reading->asked->place.resource ? __builtin_ctz(levels) : source->level);
    place->layer =
        source->face ? source->face - GL_TEXTURE_CUBE_MAP_POSITIVE_X : (uint32_t)source->layer;
    return choice_level(reading->asked, levels, &reading->facts, reading->replay->error) &&
           find_level(source->object, place->level, picture);
}

static bool choose_layer(struct reading *reading, struct picture *picture)
{
    struct image_facts *facts = &reading->facts;
    bool is_face = target_is_face(picture->target);
    facts->is_cube = is_face || picture->target == GL_TEXTURE_CUBE_MAP_ARRAY;
    facts->is_volume = picture->target == GL_TEXTURE_3D;
    facts->layers = (uint32_t)(is_face                                  ? 6
                               : picture->target == GL_TEXTURE_1D_ARRAY ? picture->height
                                                                        : picture->depth);
    facts->samples = (uint32_t)MAXIMUM(picture->samples, 1);
    if (!reading->asked->place.resource && facts->place.layer >= facts->layers)
        return FAIL(reading->replay->error, ERROR_NO_IMAGE,
                    "The framebuffer has layer %" PRIu32 " of resource %" PRIu64
                    " attached, whose last layer is %" PRIu32 ".",
                    facts->place.layer, facts->place.resource, facts->layers - 1);
    return choice_layer(reading->asked, facts, reading->replay->error) &&
           (!is_face ||
            find_face(reading->source.object, facts->place.level, facts->place.layer, picture) ||
            FAIL(reading->replay->error, ERROR_NO_IMAGE,
                 "That face of resource %" PRIu64 " has no texels at this event.",
                 facts->place.resource));
}

static bool read_object(struct reading *reading)
{
    struct object *object = reading->source.object;
    struct image_facts *facts = &reading->facts;
    struct picture picture = reading->source.copy;
    facts->place.resource = object->id;
    if (!context_enter_helper(reading->replay, object->context, NULL))
        return false;
    if (object->kind == OBJECT_TEXTURE && object->target == GL_TEXTURE_BUFFER && object->real)
        return read_buffer_texture(reading);
    if (!(picture.name ? choice_level(reading->asked, 1, facts, reading->replay->error)
                       : choose_level(reading, &picture)) ||
        !choose_layer(reading, &picture))
        return false;
    resources_format_name(picture.format ? picture.format->internal : picture.internal,
                          reading->image.format, sizeof(reading->image.format));
    if (!picture.format) // the driver decompresses
        picture.format = format_of(block_of(picture.internal).decoded ?: GL_RGBA8);
    facts->aspects = decode_aspects(picture.format);

    // To GL, the layers of a 1D array are the rows of one picture.
    bool is_row = picture.target == GL_TEXTURE_1D_ARRAY;
    GLint layer = (GLint)facts->place.layer;
    if (!choice_aspect(reading->asked, facts, reading->replay->error) ||
        !choose_box(reading, picture.width, is_row ? 1 : picture.height))
        return false;
    reading->box.y += is_row ? layer : 0;
    return read_picture(reading, object->context->group, &picture,
                        is_row || target_is_face(picture.target) ? 0 : layer);
}

static bool find_resource(struct replay *replay, uint64_t id, struct target *source)
{
    MAP_EACH(entry, &replay->surfaces)
        if (((struct surface *)entry->value)->id == id)
            source->surface = entry->value;
    source->object = resources_find(replay, id);
    return source->surface || (source->object && source->object->real) ||
           FAIL(replay->error, ERROR_NO_SUCH_RESOURCE,
                "Resource %" PRIu64 " does not exist at event %" PRIu64 ": it %s.", id,
                replay->event, source->object ? "has been deleted" : "is made later, or never");
}

static bool find_default(struct replay *replay, const struct image_question *asked,
                         struct target *source)
{
    const struct call *call = event_call(replay->capture, asked->moment.event);
    struct context *context = map_get(&replay->contexts, call->context);
    if (call->action == ACTION_PRESENT && replay->presented) {
        source->surface = replay->presented;
        return true;
    }
    // A program that never presents may end by releasing its context.
    context = context ? context : replay->last_drawn;
    if (context && !context_enter(replay, context))
        return false;
    struct call ours = *call;
    ours.signature = &channel_signatures[script_id(replay, call)];
    GLenum point = asked->aspect == ASPECT_DEPTH     ? GL_DEPTH_ATTACHMENT
                   : asked->aspect == ASPECT_STENCIL ? GL_STENCIL_ATTACHMENT
                                                     : GL_NONE;
    if (context && target_find_at(context, &ours, point, source))
        return true;
    if (point)
        return FAIL(replay->error, ERROR_NO_IMAGE,
                    "Event %" PRIu64 " has no %s target. Choose another event, or name a resource.",
                    asked->moment.event, texels_aspect_name(asked->aspect));
    return FAIL(replay->error, ERROR_NO_IMAGE,
                "Nothing is bound to draw to at event %" PRIu64
                ". Choose another event, or name a resource.",
                asked->moment.event);
}

bool image_answer(struct replay *replay, const void *question, struct answer *answer)
{
    const struct image_question *asked = question;
    uint64_t resource = asked->place.resource;
    resources_need(replay, resource);
    if (!seek_part(replay, asked->moment, asked->part))
        return false;
    if (replay->context && context_close(replay->context))
        replay->position = SIZE_MAX;

    struct reading reading = {replay, asked, .facts = {.layers = 1, .samples = 1}};
    struct target *source = &reading.source;
    bool worked = (resource ? find_resource(replay, resource, source)
                            : find_default(replay, asked, source)) &&
                  (source->surface ? read_surface : read_object)(&reading);
    if (source->copy.name)
        driver.glDeleteTextures(1, &source->copy.name);
    if (!worked) {
        free(reading.image.pixels);
        return false;
    }
    // A packed pixel is as large as one of bytes.
    struct image rows = reading.image;
    rows.storage = image_packed_size(&rows) < image_size(&rows) ? IMAGE_BYTES : rows.storage;
    image_flip(&rows);
    choice_answer(answer, reading.image, reading.facts);
    return true;
}
