#include "replay/d3d/objects.h"

#include <stdio.h>

#include "replay/d3d/contents.h"
#include "replay/d3d/devices.h"
#include "replay/d3d/step.h"
#include "replay/d3d/views.h"

struct object *objects_find(const struct replay *replay, uint64_t id)
{
    return map_get(&replay->objects, id);
}

struct object *objects_of(const struct replay *replay, const void *interface_pointer)
{
    return map_get(&replay->by_interface, (uintptr_t)interface_pointer);
}

struct object *objects_take(const struct replay *replay, void *interface_pointer)
{
    struct object *object = objects_of(replay, interface_pointer);
    RELEASE(interface_pointer);
    return object;
}

void objects_alias(struct replay *replay, const void *interface_pointer, struct object *object)
{
    if (object && interface_pointer)
        map_set(&replay->by_interface, (uintptr_t)interface_pointer, object);
    else
        map_remove(&replay->by_interface, (uintptr_t)interface_pointer);
}

const char *objects_kind_name(enum object_kind kind)
{
    static const char *const names[] = {
#define X(name, words) words,
        OBJECT_KINDS(X)
#undef X
    };
    return names[kind];
}

static void keep_bytecode(struct replay *replay, struct object *object, const void *bytecode,
                          size_t size)
{
    if (object->bytecode || !bytecode)
        return;
    object->bytecode_size = size;
    object->bytecode =
        object->definition->has_bulk ? arena_copy(&replay->arena, bytecode, size) : bytecode;
    if (object->kind != OBJECT_SHADER)
        return;
    struct dxbc_declarations *declarations = arena_allocate(&replay->arena, sizeof(*declarations));
    if (dxbc_open(&object->shader.code, object->bytecode, size, &(struct error){0}))
        dxbc_read_declarations(&object->shader.code, declarations);
    object->shader.declarations = declarations;
}

// Returns false if the runtime would be given a null pointer that it reads.
static bool adapt(struct replay *replay, struct object *object, void *arguments)
{
    if (object->kind == OBJECT_SHADER) {
        const struct ID3D11Device_CreateVertexShader *given = arguments;
        keep_bytecode(replay, object, given->pShaderBytecode, given->BytecodeLength);
        return object->bytecode;
    }
    if (object->kind == OBJECT_INPUT_LAYOUT) {
        const struct ID3D11Device_CreateInputLayout *given = arguments;
        keep_bytecode(replay, object, given->pShaderBytecodeWithInputSignature,
                      given->BytecodeLength);
        return object->bytecode && object->layout.count == given->NumElements;
    }
    if (object_is_view(object)) {
        struct ID3D11Device_CreateShaderResourceView *given = arguments;
        given->pDesc = views_description(replay, object, given->pDesc);
    }
    return true;
}

static bool make_child(struct replay *replay, struct object *object, const char *doing)
{
    enum method_id method = object->definition->method;
    char *arguments = step_arguments(replay, object->definition);
    if (!arguments)
        return false;
    if (!*(void **)arguments || !adapt(replay, object, arguments))
        return replay_damaged(replay, "an object is defined with a null pointer");
    IUnknown *maker = NULL;
    HRESULT result = IUnknown_QueryInterface(
        *(IUnknown **)arguments, interface_table[method_table[method].owner].iid, (void **)&maker);
    if (!replay_check(replay, result, doing))
        return false;
    *(IUnknown **)arguments = maker;
    *(void ***)(arguments + method_output(method)->offset) = &object->made;
    method_invoke(method, arguments);
    RELEASE(maker);
    return replay_check(replay, method_status(method, arguments), doing);
}

// A hint has no result to read, and may be followed or not.
static bool make_predicate(struct replay *replay, struct object *object, const char *doing)
{
    ID3D11Device *device = object->device->made;
    D3D11_QUERY_DESC description = {object->query.Query, 0};
    return replay_check(
        replay, ID3D11Device_CreatePredicate(device, &description, (void *)&object->made), doing);
}

void *objects_make(struct replay *replay, struct object *object)
{
    if (object->made)
        return object->made;
    char doing[96];
    (void)snprintf(doing, sizeof(doing), "making %s %llu", objects_kind_name(object->kind),
                   object->id);
    replay->progress->steps++;
    bool is_made = object->kind == OBJECT_DEVICE           ? devices_make(replay, object)
                   : !objects_make(replay, object->device) ? false
                   : object_is_resource(object)            ? contents_make(replay, object, doing)
                   : object_is_predicate(object)           ? make_predicate(replay, object, doing)
                   : object->is_immediate                  ? replay_check(replay, E_NOTIMPL, doing)
                                                           : make_child(replay, object, doing);
    if (is_made)
        objects_alias(replay, object->made, object);
    else
        objects_unmake(replay, object);
    return object->made;
}

void objects_unmake(struct replay *replay, struct object *object)
{
    if (object->contents) {
        VECTOR_EACH(view, &object->contents->views)
            objects_unmake(replay, *view);
        RELEASE(object->contents->pristine);
    }
    if (object->kind == OBJECT_DEVICE)
        devices_unmake(object);
    if (objects_of(replay, object->made) == object)
        objects_alias(replay, object->made, NULL);
    RELEASE(object->made);
}
