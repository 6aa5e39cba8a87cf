#include "replay/d3d/resources.h"

#include <stdio.h>

static bool is_listed(const struct object *object)
{
    return object->kind >= OBJECT_BUFFER && object->kind <= OBJECT_QUERY;
}

static void name_format(struct replay_resource *resource, DXGI_FORMAT id)
{
    const struct dxgi_format *format = dxgi_format_get(id);
    if (format)
        (void)snprintf(resource->format, sizeof(resource->format), "%s", format->name);
    else if (id)
        (void)snprintf(resource->format, sizeof(resource->format), "DXGI format %u", (UINT)id);
}

static void describe_storage(struct replay_resource *resource, const struct resource_shape *shape)
{
    name_format(resource, shape->format);
    resource->bytes = resource_shape_size(shape);
    if (shape->dimension == D3D11_RESOURCE_DIMENSION_BUFFER)
        return;
    resource->width = shape->width;
    resource->height = shape->height;
    resource->depth = MAXIMUM(shape->depth, shape->layers);
    resource->levels = shape->levels;
    resource->samples = shape->samples;
}

bool resources_list(struct replay *replay, replay_resources *resources)
{
    struct map_entry *entries = map_sorted(&replay->objects);
    for (size_t i = 0; i < replay->objects.count; i++) {
        const struct object *object = entries[i].value;
        if (!is_listed(object))
            continue;
        struct replay_resource resource = {.id = object->id,
                                           .name = object->id,
                                           .created_at = object->created_at,
                                           .deleted_at = object->deleted_at};
        (void)snprintf(resource.kind, sizeof(resource.kind), "%s",
                       object->is_surface ? "surface" : objects_kind_name(object->kind));
        (void)snprintf(resource.label, sizeof(resource.label), "%s", object->label);
        if (object_is_resource(object))
            describe_storage(&resource, &object->storage);
        else if (object_is_view(object))
            name_format(&resource, object->view.format);
        VECTOR_PUSH(resources, resource);
    }
    free(entries);
    return true;
}
