#include "replay/gl/resources.h"

#include <stdio.h>

#include "calls/enums.h"
#include "gl/buffer.h"
#include "gl/packing.h"
#include "replay/gl/context.h"
#include "replay/gl/reset.h"
#include "replay/gl/script.h"
#include "replay/gl/seek.h"

void resources_format_name(GLenum internal, char *out, size_t size)
{
    const char *name = enum_name("InternalFormat", VALUE_ENUM, internal);
    (void)(name ? snprintf(out, size, "%s", name) : snprintf(out, size, "0x%04X", internal));
}

void resources_window_format_name(const struct surface *surface, char *out, size_t size)
{
    const struct surface_shape *shape = &surface->shape;
    GLenum internal = shape->red > 10  ? shape->alpha ? GL_RGBA16F : GL_RGB16F
                      : shape->red > 8 ? shape->alpha ? GL_RGB10_A2 : GL_RGB10
                      : shape->red < 8 ? GL_RGB565
                      : shape->alpha   ? GL_RGBA8
                                       : GL_RGB8;
    resources_format_name(internal, out, size);
}

bool resources_picture(const struct object *object, GLint level, struct picture *picture)
{
    const struct features *features = &object->context->group->features;
    if (object->kind == OBJECT_RENDERBUFFER && !level && driver.glIsRenderbuffer(object->real)) {
        driver.glBindRenderbuffer(GL_RENDERBUFFER, object->real);
        return picture_of_renderbuffer(features, object->real, picture);
    }
    const struct texture_target *target = texture_target_find(object->target);
    if (object->kind != OBJECT_TEXTURE || !target || !target->dimensions ||
        level >= picture_level_limit(object->target))
        return false;
    driver.glBindTexture(object->target, object->real);

    return picture_of_texture(features, target_face(object->target, 0), object->real, level,
                              picture);
}

// What the texels need. A driver may pad them.
static uint64_t level_bytes(const struct picture *picture)
{
    uint64_t bytes = picture->format ? picture_slice_size(picture) * (uint64_t)picture->depth
                                     : (uint64_t)picture->compressed_size;
    return bytes * (uint64_t)MAXIMUM(picture->samples, 1) *
           (target_is_face(picture->target) ? 6 : 1);
}

static void describe_image(const struct object *object, struct replay_resource *resource)
{
    struct picture picture;
    for (GLint level = 0; level < 16; level++) {
        if (!resources_picture(object, level, &picture))
            continue;
        resource->bytes += level_bytes(&picture);
        if (resource->levels++)
            continue;
        resource->width = (uint32_t)picture.width;
        resource->height = (uint32_t)picture.height;
        resource->depth = target_is_face(picture.target) ? 6 : (uint32_t)picture.depth;
        resource->samples = (uint32_t)MAXIMUM(picture.samples, 1);
        resources_format_name(picture.format ? picture.format->internal : picture.internal,
                              resource->format, sizeof(resource->format));
    }
}

void resources_note(struct replay *replay, struct object *object, uint64_t deleted_at)
{
    if (!object->id || !object->real)
        return;
    struct replay_resource resource = {
        .id = object->id, .created_at = object->first_event, .deleted_at = deleted_at};
    // The prologue's stand-in for a deleted object has no name of the program's.
    resource.name = object->name < OBJECT_FIRST_ALIAS ? object->name : 0;
    bool shader = object->kind == OBJECT_GLSL && object->target;
    (void)snprintf(resource.kind, sizeof(resource.kind), "%s",
                   shader ? "shader" : object_kinds[object->kind].name);
    (void)snprintf(resource.label, sizeof(resource.label), "%s",
                   object->label ? object->label : "");

    if (object->kind <= OBJECT_RENDERBUFFER &&
        context_enter_helper(replay, object->context, NULL)) {
        if (object->kind != OBJECT_BUFFER) {
            describe_image(object, &resource);
        } else if (driver.glIsBuffer(object->real)) {
            driver.glBindBuffer(GL_ARRAY_BUFFER, object->real);
            resource.bytes = (uint64_t)buffer_parameter(&object->context->group->features,
                                                        GL_ARRAY_BUFFER, GL_BUFFER_SIZE);
            driver.glBindBuffer(GL_ARRAY_BUFFER, 0);
        }
    }
    VECTOR_PUSH(replay->resources, resource);
}

// Ids rise along both lists, but that objects which no frame made may lie between with none.
static struct object *search(struct object *const *objects, size_t count, uint64_t id)
{
    for (size_t low = 0, high = count; low < high;) {
        size_t middle = low + (high - low) / 2, at = middle;
        while (at + 1 < high && !objects[at]->id)
            at++;
        if (objects[at]->id == id)
            return objects[at];
        if (objects[at]->id && objects[at]->id < id)
            low = at + 1;
        else
            high = middle;
    }
    return NULL;
}

struct object *resources_find(const struct replay *replay, uint64_t id)
{
    return search(replay->defined.items, replay->defined.count, id)
               ?: search(replay->created.items, replay->created.count, id);
}

void resources_need(struct replay *replay, uint64_t id)
{
    const struct object *object =
        id && id <= replay->defined_ids ? resources_find(replay, id) : NULL;
    if (object && !object->needed)
        script_need_all(replay);
}

static void note_surface(struct replay *replay, const struct surface *surface)
{
    const struct surface_shape *shape = &surface->shape;
    int bits =
        shape->red + shape->green + shape->blue + shape->alpha + shape->depth + shape->stencil;
    struct replay_resource resource = {
        .id = surface->id,
        .kind = "surface",
        .width = (uint32_t)shape->width,
        .height = (uint32_t)shape->height,
        .depth = 1,
        .levels = 1,
        .samples = (uint32_t)MAXIMUM(shape->samples, 1),
    };
    resource.bytes =
        (uint64_t)resource.width * resource.height * resource.samples * (uint64_t)bits / 8;
    resources_window_format_name(surface, resource.format, sizeof(resource.format));
    VECTOR_PUSH(replay->resources, resource);
}

static int compare_ids(const void *first, const void *second)
{
    const struct replay_resource *a = first, *b = second;
    return (a->id > b->id) - (a->id < b->id);
}

bool resources_list(struct replay *replay, replay_resources *resources)
{
    script_need_all(replay);
    bool worked = reset_all(replay);
    replay->resources = resources;
    worked = worked && seek_end(replay, true);
    if (worked) {
        if (replay->context && context_close(replay->context))
            replay->position = SIZE_MAX;
        MAP_EACH(entry, &replay->surfaces)
            note_surface(replay, entry->value);
        VECTOR_EACH(object, &replay->defined)
            resources_note(replay, *object, 0);
        VECTOR_EACH(object, &replay->created)
            resources_note(replay, *object, 0);
    }
    replay->resources = NULL;

    // A shader that was deleted while attached is noted then, and again now.
    if (resources->count)
        qsort(resources->items, resources->count, sizeof(*resources->items), compare_ids);
    size_t kept = 0;
    VECTOR_EACH(resource, resources)
        if (!kept || resources->items[kept - 1].id != resource->id)
            resources->items[kept++] = *resource;
    resources->count = kept;
    return worked;
}
