#include "replay/d3d/contents.h"

#include <stdio.h>

#include "d3d/transfer.h"
#include "replay/d3d/step.h"

enum {
    // These tie a resource to other processes or to GDI, and change nothing that is drawn.
    OUTWARD_FLAGS = D3D11_RESOURCE_MISC_SHARED | D3D11_RESOURCE_MISC_SHARED_KEYEDMUTEX |
                    D3D11_RESOURCE_MISC_SHARED_NTHANDLE | D3D11_RESOURCE_MISC_GDI_COMPATIBLE |
                    D3D11_RESOURCE_MISC_RESTRICTED_CONTENT | D3D11_RESOURCE_MISC_GUARDED |
                    D3D11_RESOURCE_MISC_RESTRICT_SHARED_RESOURCE |
                    D3D11_RESOURCE_MISC_RESTRICT_SHARED_RESOURCE_DRIVER,
};

static struct transfer *transfer_of(const struct object *resource)
{
    return resource->device->own.transfer;
}

// A transfer's error is a clause.
static bool check_transfer(struct replay *replay, const struct object *resource, bool worked)
{
    if (worked)
        return true;
    struct error cause = *replay->error;
    return FAIL(replay->error, cause.code, "The contents of %s %llu could not be moved: %s.",
                objects_kind_name(resource->kind), resource->id, cause.message);
}

static bool lacks_memory(struct replay *replay, const struct object *resource)
{
    return FAIL(replay->error, ERROR_LIMIT,
                "There is not enough memory for the contents of %s %llu.",
                objects_kind_name(resource->kind), resource->id);
}

bool contents_read_buffer(struct replay *replay, struct object *buffer, uint64_t offset,
                          uint64_t size, void *out)
{
    if (offset > buffer->storage.width || size > buffer->storage.width - offset)
        return FAIL(replay->error, ERROR_OUT_OF_RANGE,
                    "Buffer %llu has %u bytes, so it lacks %llu from byte %llu on.", buffer->id,
                    buffer->storage.width, size, offset);
    return objects_make(replay, buffer) &&
           check_transfer(replay, buffer,
                          transfer_read_buffer(transfer_of(buffer), buffer->made, offset, size, out,
                                               replay->error));
}

void *contents_read(struct replay *replay, struct object *resource, uint32_t index)
{
    if (!objects_make(replay, resource))
        return NULL;
    void *out = memory_try_large(subresource_at(&resource->storage, index).size);
    if (out ? check_transfer(
                  replay, resource,
                  transfer_read(transfer_of(resource), resource->made, index, out, replay->error))
            : lacks_memory(replay, resource))
        return out;
    free(out);
    return NULL;
}

void contents_copy(struct object *device, ID3D11Resource *to, ID3D11Resource *from, uint32_t index,
                   const D3D11_BOX *box)
{
    ID3D11DeviceContext *context = device->own.context;
    ID3D11Predicate *predicate = NULL;
    BOOL value = FALSE;
    ID3D11DeviceContext_GetPredication(context, &predicate, &value);
    if (predicate)
        ID3D11DeviceContext_SetPredication(context, NULL, FALSE);
    if (box)
        ID3D11DeviceContext_CopySubresourceRegion(context, to, 0, 0, 0, 0, from, index, box);
    else
        ID3D11DeviceContext_CopyResource(context, to, from);
    if (predicate)
        ID3D11DeviceContext_SetPredication(context, predicate, value);
    RELEASE(predicate);
}

static bool write_bytes(struct replay *replay, struct object *buffer, uint64_t offset,
                        uint64_t size, const void *data)
{
    const struct object_device *device = &buffer->device->own;
    ID3D11Predicate *predicate = NULL;
    ID3D11DeviceContext_GetPredication(device->context, &predicate, &(BOOL){FALSE});
    // Without this, each write to a part of a constant buffer takes a buffer of its own.
    bool is_quick = !predicate && size && device->updates_some_constants &&
                    buffer->storage.bind_flags & D3D11_BIND_CONSTANT_BUFFER &&
                    !((offset | size) % sizeof(float[4]));
    RELEASE(predicate);
    if (is_quick)
        ID3D11DeviceContext1_UpdateSubresource1(
            device->later_context, buffer->made, 0,
            (&(D3D11_BOX){(UINT)offset, 0, 0, (UINT)(offset + size), 1, 1}), data, 0, 0, 0);
    return is_quick ||
           transfer_write_buffer(device->transfer, buffer->made, offset, size, data, replay->error);
}

static bool write_given(struct replay *replay, struct object *resource, const struct step *step)
{
    const struct dsD3DContents *given = step_given(replay, step);
    if (!given)
        return false;
    uint64_t whole = subresource_at(&resource->storage, given->subresource).size;
    bool is_buffer = resource->kind == OBJECT_BUFFER;
    if (!whole || given->offset > whole || given->size > whole - given->offset ||
        (!is_buffer && given->size != whole))
        return replay_damaged(replay, "a resource's contents do not fit it");
    replay->progress->steps++;
    return check_transfer(
        replay, resource,
        is_buffer ? write_bytes(replay, resource, given->offset, given->size, given->data)
                  : transfer_write(transfer_of(resource), resource->made, given->subresource,
                                   given->data, replay->error));
}

// From the initial data, or with none from zeros. `skipped` has each index that needs neither.
static bool write_all(struct replay *replay, struct object *resource, const char *data,
                      const struct map *skipped)
{
    const struct resource_shape *shape = &resource->storage;
    char *zeros = NULL;
    bool worked = true;
    for (uint32_t index = 0; worked && index < subresource_count(shape); index++) {
        if (map_get(skipped, index))
            continue;
        if (!data && !zeros && !(zeros = calloc(subresource_at(shape, 0).size ?: 1, 1)))
            return lacks_memory(replay, resource);
        replay->progress->steps++;
        worked = check_transfer(replay, resource,
                                transfer_write(transfer_of(resource), resource->made, index,
                                               data ?: zeros, replay->error));
        data = data ? data + subresource_at(shape, index).size : NULL;
    }
    free(zeros);
    return worked;
}

// What the capture does not give is zeros, as in a new resource.
static bool write_zeros(struct replay *replay, struct object *resource)
{
    struct map covered = {0};
    VECTOR_EACH(step, &resource->contents->first) {
        const struct dsD3DContents *given = (*step)->given;
        if (given->size == subresource_at(&resource->storage, given->subresource).size)
            map_set(&covered, given->subresource, map_number(0));
    }
    bool worked = write_all(replay, resource, NULL, &covered);
    map_release(&covered);
    return worked;
}

static bool fill(struct replay *replay, struct object *resource, bool is_new)
{
    // Every method that makes a resource has these parameters.
    const struct ID3D11Device_CreateBuffer *given =
        resource->is_surface ? NULL : step_given(replay, resource->definition);
    if (!given && !resource->is_surface)
        return false;
    if (given && given->pInitialData_size) {
        if (given->pInitialData_size != resource_shape_size(&resource->storage))
            return replay_damaged(replay, "a resource's initial data does not fit it");
        if (!write_all(replay, resource, given->pInitialData, &(struct map){0}))
            return false;
    } else if (!is_new && resource_shape_size(&resource->storage) &&
               !write_zeros(replay, resource)) {
        return false;
    }
    VECTOR_EACH(step, &resource->contents->first)
        if (!write_given(replay, resource, *step))
            return false;
    return true;
}

// Nothing is mapped, so only a staging resource needs more than the default usage.
static struct resource_shape replayed_shape(const struct object *resource)
{
    struct resource_shape shape = resource->storage;
    bool is_staging = shape.usage == D3D11_USAGE_STAGING;
    shape.usage = is_staging ? D3D11_USAGE_STAGING : D3D11_USAGE_DEFAULT;
    shape.access_flags = is_staging ? D3D11_CPU_ACCESS_READ | D3D11_CPU_ACCESS_WRITE : 0;
    shape.misc_flags &= ~(uint32_t)OUTWARD_FLAGS;
    if (resource->contents->is_made_typeless && dxgi_format_get(shape.format))
        shape.format = dxgi_format_get(shape.format)->family;
    return shape;
}

bool contents_make(struct replay *replay, struct object *resource, const char *doing)
{
    struct resource_shape shape = replayed_shape(resource);
    return replay_check(replay,
                        resource_shape_create(&shape, resource->device->made, NULL,
                                              (ID3D11Resource **)&resource->made),
                        doing) &&
           fill(replay, resource, true);
}

void contents_expose(struct replay *replay, struct object *resource)
{
    struct contents *contents = resource->contents;
    if (!contents->is_exposed && !contents->is_changed)
        VECTOR_PUSH(&replay->exposed, resource);
    contents->is_exposed = true;
}

static void note_change(struct replay *replay, struct object *resource)
{
    struct contents *contents = resource->contents;
    if (contents->is_changed)
        return;
    contents->is_changed = true;
    VECTOR_PUSH(&replay->changed, resource);
    struct resource_shape shape = replayed_shape(resource);
    // Wine copies samples of colour by way of a resolve.
    if (shape.samples > 1 && resource_shape_is_depth(&shape) && resource->made &&
        !contents->pristine &&
        SUCCEEDED(resource_shape_create(&shape, resource->device->made, NULL, &contents->pristine)))
        contents_copy(resource->device, contents->pristine, resource->made, 0, NULL);
}

void contents_note_work(struct replay *replay)
{
    VECTOR_EACH(resource, &replay->exposed)
        note_change(replay, *resource);
    replay->exposed.count = 0;
}

bool contents_write(struct replay *replay, const struct step *step)
{
    struct object *resource =
        step_object(replay, ((const struct dsD3DContents *)step->given)->resource);
    if (!object_is_resource(resource))
        return replay_damaged(replay, "its object is no resource");
    if (!objects_make(replay, resource))
        return false;
    note_change(replay, resource);
    return write_given(replay, resource, step);
}

bool contents_reset(struct replay *replay)
{
    VECTOR_EACH(resource, &replay->exposed)
        (*resource)->contents->is_exposed = false;
    replay->exposed.count = 0;
    // One that fails stays on the list.
    for (; replay->changed.count; replay->changed.count--) {
        struct object *resource = replay->changed.items[replay->changed.count - 1];
        struct contents *contents = resource->contents;
        if (contents->pristine)
            contents_copy(resource->device, resource->made, contents->pristine, 0, NULL);
        else if (resource->made && !fill(replay, resource, false))
            return false;
        if (resource->made && resource->storage.misc_flags & D3D11_RESOURCE_MISC_RESOURCE_CLAMP)
            ID3D11DeviceContext_SetResourceMinLOD(resource->device->own.context, resource->made, 0);
        step_tidy(replay);
        contents->is_exposed = contents->is_changed = false;
    }
    return true;
}
