#include "replay/d3d/step.h"

#include <stdio.h>

#include "calls/record.h"
#include "replay/d3d/contents.h"
#include "replay/d3d/d3d10/d3d10.h"
#include "replay/d3d/verify.h"

static bool is_bulk(const struct member *member)
{
    return member->parameter.type == VALUE_BYTES;
}

const void *step_decode(struct replay *replay, struct step *step, bool wants_bulk)
{
    const struct call *call = step->call;
    struct arena *arena = wants_bulk ? &replay->scratch : &replay->arena;
    step->method = replay->methods[call->signature - replay->capture->signatures.items];
    const struct shape *shape = method_table[step->method].shape;
    struct argument arguments[CALL_ARGUMENT_LIMIT];
    for (unsigned i = 0; i < shape->member_count; i++) {
        struct argument *argument = &arguments[i];
        *argument = call->arguments[i];
        if (argument->form != FORM_CONTENT)
            continue;
        bool is_left = !wants_bulk && is_bulk(&shape->members[i]);
        const void *data = is_left ? "" : capture_data(replay->capture, argument, replay->error);
        if (!data)
            return NULL;
        step->has_bulk |= is_left;
        replay->has_bulk |= !is_left;
        argument->value.data =
            is_left || wants_bulk ? data : arena_copy(arena, data, argument->size);
        argument->form = FORM_DATA;
    }
    const void *given = record_from_arguments(shape, arguments, arena);
    if (!given)
        replay_damaged(replay, "the arguments do not agree with each other");
    else if (method_table[step->method].flags & METHOD_D3D10)
        d3d10_translate(&step->method, &given, arena);
    return given;
}

void step_tidy(struct replay *replay)
{
    arena_reset(&replay->scratch);
    if (replay->has_bulk)
        capture_release_contents(replay->capture);
    replay->has_bulk = false;
}

const void *step_given(struct replay *replay, const struct step *step)
{
    struct step copy = *step;
    return step->given && !step->has_bulk ? step->given : step_decode(replay, &copy, true);
}

static bool has_interface(const struct object *object, enum interface_id id)
{
    enum family family = interface_table[id].family;
    return family == FAMILY_RESOURCE         ? family_is_resource(object->family)
           : family == FAMILY_VIEW           ? family_is_view(object->family)
           : id == INTERFACE_ID3D11Predicate ? object_is_predicate(object)
                                             : family == FAMILY_ANY || family == object->family;
}

static bool can_be_made(enum family family)
{
    return family == FAMILY_RESOURCE || family == FAMILY_VIEW || family == FAMILY_DEVICE ||
           (family >= FAMILY_BUFFER && family <= FAMILY_CLASS_INSTANCE && family != FAMILY_SURFACE);
}

static bool may_be_written(const struct step *step, const struct member *member,
                           const struct object *object)
{
    if (object_is_view(object))
        return object->kind != OBJECT_SHADER_VIEW || step->call->action;
    return object_is_resource(object) &&
           (step->method == METHOD_ID3D11DeviceContext_SOSetTargets ||
            step->method == METHOD_ID3D11DeviceContext_SetResourceMinLOD ||
            !strncmp(member->parameter.name, "pDst", 4));
}

struct linker {
    struct copier copier;
    struct replay *replay;
    const struct step *step;
    bool has_failed;
};

static uint64_t refuse(struct linker *linker, uint64_t id, const char *fault)
{
    char clause[128];
    (void)snprintf(clause, sizeof(clause), "object %llu %s", id, fault);
    if (!linker->has_failed)
        replay_damaged(linker->replay, clause);
    linker->has_failed = true;
    return 0;
}

static void *link_context(const struct object *device, const struct member *member)
{
    return member->kind == INTERFACE_ID3D11DeviceContext    ? (void *)device->own.context
           : member->kind == INTERFACE_ID3D11DeviceContext1 ? (void *)device->own.later_context
                                                            : NULL;
}

static uint64_t link_id(struct copier *copier, const struct member *member, uint64_t id)
{
    struct linker *linker = (struct linker *)copier;
    struct replay *replay = linker->replay;
    struct object *device = linker->step->device, *object = objects_find(replay, id);
    if (!id || member->parameter.flags & PARAMETER_OUTPUT || linker->has_failed)
        return 0;
    enum family family = interface_table[member->kind].family;
    if (family == FAMILY_CONTEXT) {
        linker->has_failed = device && !objects_make(replay, device);
        return device ? (uintptr_t)link_context(device, member) : 0;
    }
    // An incomplete capture has said why it lacks an object.
    bool is_missing = !object || object->kind == OBJECT_OTHER;
    if (!can_be_made(family) || (is_missing && replay->capture->incomplete.count))
        return 0;
    if (!object)
        return refuse(linker, id, "is not defined");
    if (!has_interface(object, member->kind))
        return refuse(linker, id, "is of the wrong kind");
    // Direct3D does not check for this, and what it then does is undefined.
    if (device && object->device != device) {
        verify_note_stranger(replay, linker->step, object);
        return 0;
    }
    if (!objects_make(replay, object)) {
        linker->has_failed = true;
        return 0;
    }
    if (object->kind >= OBJECT_BLEND_STATE && object->kind <= OBJECT_SAMPLER)
        objects_alias(replay, object->made, object);
    if (device && may_be_written(linker->step, member, object))
        contents_expose(replay, object_is_view(object) ? object->view.resource : object);
    return (uintptr_t)object->made;
}

void *step_arguments(struct replay *replay, const struct step *step)
{
    const void *given = step_given(replay, step);
    struct linker linker = {{&replay->scratch, link_id, .borrows = true}, replay, step, false};
    void *linked = given ? shape_copy(method_table[step->method].shape, given, &linker.copier) : 0;
    return linker.has_failed ? NULL : linked;
}

// Arguments that do not lie in the buffer make it do nothing.
static bool read_indirect(struct replay *replay, const struct step *step, struct step_work *work)
{
    // All three methods have the same parameters.
    const struct ID3D11DeviceContext_DispatchIndirect *given = step->given;
    struct object *buffer = step_object(replay, given->pBufferForArgs);
    bool is_dispatch = step->method == METHOD_ID3D11DeviceContext_DispatchIndirect;
    bool is_indexed = step->method == METHOD_ID3D11DeviceContext_DrawIndexedInstancedIndirect;
    uint32_t words[5] = {0};
    uint64_t size = sizeof(*words) * step_indirect_words(step);
    if (buffer && buffer->kind == OBJECT_BUFFER &&
        given->AlignedByteOffsetForArgs + size <= buffer->storage.width &&
        !contents_read_buffer(replay, buffer, given->AlignedByteOffsetForArgs, size, words))
        return false;
    *work = is_dispatch ? (struct step_work){.groups = {words[0], words[1], words[2]}}
                        : (struct step_work){.is_indexed = is_indexed,
                                             .count = words[0],
                                             .instances = words[1],
                                             .first = words[2],
                                             .base_vertex = is_indexed ? (int32_t)words[3] : 0,
                                             .first_instance = words[is_indexed ? 4 : 3]};
    work->is_indirect = true;
    return true;
}

bool step_work(struct replay *replay, const struct step *step, struct step_work *work)
{
    const union {
        struct ID3D11DeviceContext_Draw plain;
        struct ID3D11DeviceContext_DrawIndexed indexed;
        struct ID3D11DeviceContext_DrawInstanced instanced;
        struct ID3D11DeviceContext_DrawIndexedInstanced both;
        struct ID3D11DeviceContext_Dispatch dispatch;
    } *given = step->given;
    *work = (struct step_work){.instances = 1};
    switch (step->method) {
    case METHOD_ID3D11DeviceContext_Draw:
        work->count = given->plain.VertexCount;
        work->first = given->plain.StartVertexLocation;
        return true;
    case METHOD_ID3D11DeviceContext_DrawIndexed:
        work->is_indexed = true;
        work->count = given->indexed.IndexCount;
        work->first = given->indexed.StartIndexLocation;
        work->base_vertex = given->indexed.BaseVertexLocation;
        return true;
    case METHOD_ID3D11DeviceContext_DrawInstanced:
        work->count = given->instanced.VertexCountPerInstance;
        work->instances = given->instanced.InstanceCount;
        work->first = given->instanced.StartVertexLocation;
        work->first_instance = given->instanced.StartInstanceLocation;
        return true;
    case METHOD_ID3D11DeviceContext_DrawIndexedInstanced:
        work->is_indexed = true;
        work->count = given->both.IndexCountPerInstance;
        work->instances = given->both.InstanceCount;
        work->first = given->both.StartIndexLocation;
        work->base_vertex = given->both.BaseVertexLocation;
        work->first_instance = given->both.StartInstanceLocation;
        return true;
    case METHOD_ID3D11DeviceContext_DrawAuto:
        work->is_automatic = true;
        return true;
    case METHOD_ID3D11DeviceContext_Dispatch:
        *work = (struct step_work){.groups = {given->dispatch.ThreadGroupCountX,
                                              given->dispatch.ThreadGroupCountY,
                                              given->dispatch.ThreadGroupCountZ}};
        return true;
    case METHOD_ID3D11DeviceContext_DispatchIndirect:
    case METHOD_ID3D11DeviceContext_DrawIndexedInstancedIndirect:
    case METHOD_ID3D11DeviceContext_DrawInstancedIndirect:
        return read_indirect(replay, step, work);
    default:
        *work = (struct step_work){0};
        return true;
    }
}
