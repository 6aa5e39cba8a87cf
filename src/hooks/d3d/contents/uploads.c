#include "hooks/d3d/contents/uploads.h"

#include "hooks/d3d/list.h"
#include "hooks/d3d/snapshot/shadow.h"

// A list can map only dynamic resources, which have one subresource. Its first Map must discard.
// Those that follow with NO_OVERWRITE change nothing that a call before them uses, so their bytes
// can all go with the first, and are copied only once, when the last is done.
struct upload {
    struct mapping mapping; // its data is NULL unless it is open
    struct dsD3DContents *discard;
    bool is_behind;
};

static struct upload *find(struct object *context, const struct object *resource)
{
    return map_get(&shadow_peek(context)->uploads, resource->id);
}

static void catch_up(struct object *context, struct upload *upload)
{
    ID3D11DeviceContext *real = OBJECT_REAL(context, ID3D11DeviceContext);
    ID3D11Resource *buffer =
        upload->is_behind ? OBJECT_REAL(upload->mapping.resource, ID3D11Resource) : NULL;
    D3D11_MAPPED_SUBRESOURCE mapped;
    if (buffer && SUCCEEDED(ID3D11DeviceContext_Map(real, buffer, 0, D3D11_MAP_WRITE_NO_OVERWRITE,
                                                    0, &mapped))) {
        memcpy((void *)upload->discard->data, mapped.pData, upload->discard->size);
        ID3D11DeviceContext_Unmap(real, buffer, 0);
    }
    upload->is_behind = false;
}

void uploads_before_map(struct object *context, const struct mapping *mapping)
{
    struct upload *upload = find(context, mapping->resource);
    if (upload && mapping->type == D3D11_MAP_WRITE_DISCARD)
        catch_up(context, upload);
}

void uploads_after_map(struct object *context, const struct mapping *mapping)
{
    struct upload *upload = find(context, mapping->resource);
    if (!upload) {
        upload = memory_allocate(sizeof(*upload));
        map_set(&shadow_of(context)->uploads, mapping->resource->id, upload);
    }
    upload->mapping = *mapping;
}

static void keep(struct object *context, struct upload *upload)
{
    const struct mapping *mapping = &upload->mapping;
    struct object *resource = mapping->resource;
    if (resource->family == FAMILY_BUFFER) {
        upload->discard = list_emit_contents(context, resource, 0, resource->shape.width);
        memcpy((void *)upload->discard->data, mapping->memory.pData, resource->shape.width);
        return;
    }
    struct subresource part = subresource_at(&resource->shape, mapping->index);
    subresource_pack(
        &part, &mapping->memory,
        (void *)list_emit_contents(context, resource, mapping->index, part.size)->data);
}

void uploads_before_unmap(struct object *context, const struct mapping *mapping)
{
    struct upload *upload = find(context, mapping->resource);
    if (!upload || !upload->mapping.memory.pData)
        return;
    if (upload->discard && upload->mapping.type == D3D11_MAP_WRITE_NO_OVERWRITE)
        upload->is_behind = true;
    else
        keep(context, upload);
    upload->mapping.memory.pData = NULL;
}

void uploads_finish(struct object *context)
{
    MAP_EACH(entry, &shadow_peek(context)->uploads) {
        struct upload *upload = entry->value;
        // To finish a list unmaps what it has mapped.
        uploads_before_unmap(context, &upload->mapping);
        catch_up(context, upload);
    }
    uploads_forget(context);
}

void uploads_forget(struct object *context)
{
    if (!shadow_peek(context)->uploads.count)
        return;
    MAP_EACH(entry, &shadow_of(context)->uploads)
        free(entry->value);
    map_release(&shadow_of(context)->uploads);
}
