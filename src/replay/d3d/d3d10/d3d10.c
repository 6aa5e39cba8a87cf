// A twin has the same name as Direct3D 10's method, and so have its parameters and the members of
// its structures. Their enumerants have the same numbers. The few exceptions are mended by hand.
#include "replay/d3d/d3d10/d3d10.h"

#include <stdio.h>

#include "base/memory.h"

static enum method_id find_twin(enum method_id id)
{
    const struct method *method = &method_table[id];
    const char *verb = strrchr(method->name, ':');
    if (!verb || !(method->flags & (METHOD_COMMAND | METHOD_DEFINES) ||
                   id == METHOD_ID3D10Asynchronous_GetData))
        return METHOD_COUNT;
    if (id == METHOD_ID3D10Device1_CreateBlendState1)
        return METHOD_ID3D11Device_CreateBlendState;
    if (id == METHOD_ID3D10Device1_CreateShaderResourceView1)
        return METHOD_ID3D11Device_CreateShaderResourceView;
    char name[96];
    (void)snprintf(name, sizeof(name), "%s:%s",
                   method->flags & METHOD_DEFINES ? "ID3D11Device" : "ID3D11DeviceContext", verb);
    return method_named(name);
}

static const struct member *member_named(const struct shape *shape, const char *name)
{
    SHAPE_EACH(member, shape)
        if (!strcmp(member->parameter.name, name))
            return member;
    return NULL;
}

static UINT translate_misc_flags(UINT flags)
{
    enum {
        MOVED = D3D10_RESOURCE_MISC_SHARED_KEYEDMUTEX | D3D10_RESOURCE_MISC_GDI_COMPATIBLE,
        FACTOR = D3D11_RESOURCE_MISC_GDI_COMPATIBLE / D3D10_RESOURCE_MISC_GDI_COMPATIBLE,
    };
    return (flags & ~(UINT)MOVED) | (flags & MOVED) * FACTOR;
}

static void translate_number(const struct member *from, const void *source, const struct member *to,
                             void *place)
{
    union value value = value_at(from->parameter.type, &(uint64_t){member_load(from, source)}, 0);
    if (to->parameter.type == VALUE_F32 && from->parameter.type != VALUE_F32)
        *(float *)place = (float)value.i; // a viewport's
    else if (!strcmp(from->parameter.group, "D3D10_RESOURCE_MISC_FLAG"))
        member_store(to, place, translate_misc_flags((UINT)value.u));
    else
        member_store(to, place, value.u);
}

// Direct3D 10.0 has one equation for all targets.
static void translate_blending(const D3D10_BLEND_DESC *old, D3D11_BLEND_DESC *twin)
{
    for (unsigned i = 0; i < ARRAY_COUNT(twin->RenderTarget); i++) {
        twin->RenderTarget[i] = (D3D11_RENDER_TARGET_BLEND_DESC){
            old->BlendEnable[i],
            (D3D11_BLEND)old->SrcBlend,
            (D3D11_BLEND)old->DestBlend,
            (D3D11_BLEND_OP)old->BlendOp,
            (D3D11_BLEND)old->SrcBlendAlpha,
            (D3D11_BLEND)old->DestBlendAlpha,
            (D3D11_BLEND_OP)old->BlendOpAlpha,
            old->RenderTargetWriteMask[i],
        };
        twin->IndependentBlendEnable |=
            old->BlendEnable[i] != old->BlendEnable[0] ||
            old->RenderTargetWriteMask[i] != old->RenderTargetWriteMask[0];
    }
}

// The twin starts as zeros.
static void translate(const struct shape *shape, const void *source, const struct shape *twin_shape,
                      void *twin, struct arena *arena)
{
    SHAPE_EACH(from, shape) {
        const struct member *to = member_named(twin_shape, from->parameter.name);
        if (!to)
            continue;
        uint64_t count;
        const char *items = member_items(from, source, &count);
        char *place = (char *)twin + to->offset;
        if (from->form == MEMBER_PLAIN) {
            translate_number(from, items, to, place);
        } else if (from->shape && items) {
            if (from->form == MEMBER_POINTER)
                place = *(char **)place = arena_allocate(arena, count * to->size);
            for (uint64_t i = 0; i < count; i++)
                translate(from->shape, items + i * from->size, to->shape, place + i * to->size,
                          arena);
        } else if (from->form == MEMBER_FIXED && items) {
            memcpy(place, items, count * from->size);
        } else if (items) {
            memcpy(place, &items, sizeof(items));
            if (from->origin == ORIGIN_PACKED)
                memcpy(place + sizeof(items), &count, sizeof(count));
        }
    }
    if (!strcmp(shape->name, "D3D10_BLEND_DESC"))
        translate_blending(source, twin);
}

bool d3d10_translate(enum method_id *id, const void **arguments, struct arena *arena)
{
    enum method_id twin_id = find_twin(*id);
    if (twin_id == METHOD_COUNT)
        return false;
    const struct shape *shape = method_table[twin_id].shape;
    void *twin = arena_allocate(arena, shape->size);
    translate(method_table[*id].shape, *arguments, shape, twin, arena);

    // These were methods of the query or the resource, which their twins take first.
    if (!interface_extends(method_table[*id].owner, INTERFACE_ID3D10Device))
        memcpy((char *)twin + shape->members[1].offset, *arguments, sizeof(void *));
    if (*id == METHOD_ID3D10Device_CreateGeometryShaderWithStreamOutput) {
        const struct ID3D10Device_CreateGeometryShaderWithStreamOutput *old = *arguments;
        struct ID3D11Device_CreateGeometryShaderWithStreamOutput *creation = twin;
        creation->NumStrides = old->OutputStreamStride != 0;
        creation->pBufferStrides = creation->NumStrides ? &old->OutputStreamStride : NULL;
    }
    *id = twin_id;
    *arguments = twin;
    return true;
}
