#include "replay/d3d/definitions.h"

#include "replay/d3d/contents.h"
#include "replay/d3d/step.h"
#include "replay/d3d/views.h"

static const enum object_kind kinds[FAMILY_COUNT] = {
    [FAMILY_DEVICE] = OBJECT_DEVICE,
    [FAMILY_CONTEXT] = OBJECT_CONTEXT,
    [FAMILY_BUFFER] = OBJECT_BUFFER,
    [FAMILY_TEXTURE_1D] = OBJECT_TEXTURE,
    [FAMILY_TEXTURE_2D] = OBJECT_TEXTURE,
    [FAMILY_TEXTURE_3D] = OBJECT_TEXTURE,
    [FAMILY_SHADER_VIEW] = OBJECT_SHADER_VIEW,
    [FAMILY_TARGET_VIEW] = OBJECT_TARGET_VIEW,
    [FAMILY_DEPTH_VIEW] = OBJECT_DEPTH_VIEW,
    [FAMILY_UNORDERED_VIEW] = OBJECT_UNORDERED_VIEW,
    [FAMILY_VERTEX_SHADER... FAMILY_COMPUTE_SHADER] = OBJECT_SHADER,
    [FAMILY_INPUT_LAYOUT] = OBJECT_INPUT_LAYOUT,
    [FAMILY_BLEND_STATE] = OBJECT_BLEND_STATE,
    [FAMILY_DEPTH_STATE] = OBJECT_DEPTH_STATE,
    [FAMILY_RASTERIZER_STATE] = OBJECT_RASTERIZER_STATE,
    [FAMILY_SAMPLER] = OBJECT_SAMPLER,
    [FAMILY_QUERY] = OBJECT_QUERY,
    [FAMILY_CLASS_LINKAGE] = OBJECT_CLASS_LINKAGE,
    [FAMILY_CLASS_INSTANCE] = OBJECT_CLASS_INSTANCE,
};

// The runtime gives a state that it has already again, so the first definition stands.
static bool define(struct replay *replay, const struct step *step, const void *id,
                   enum family family)
{
    struct object *object = step_object(replay, id);
    if (object || !id)
        return !object || object->family == family ||
               replay_damaged(replay, "an object is defined as two kinds");
    object = arena_allocate(&replay->arena, sizeof(*object));
    *object = (struct object){.id = (uintptr_t)id,
                              .kind = kinds[family],
                              .family = family,
                              .label = "",
                              .created_at = step_is_event(step) ? step->event : 0,
                              .definition = step};
    map_set(&replay->objects, object->id, object);
    if (family == FAMILY_DEVICE)
        VECTOR_PUSH(&replay->devices, object);
    return true;
}

static bool declare(struct replay *replay, const struct step *step)
{
    if (step->method == METHOD_dsD3DDevice) {
        const struct dsD3DDevice *given = step->given;
        return define(replay, step, given->device, FAMILY_DEVICE) &&
               ((void *)given->context == given->device ||
                define(replay, step, given->context, FAMILY_CONTEXT));
    }
    if (step->method == METHOD_dsD3DSwapChainBuffer)
        return define(replay, step, ((const struct dsD3DSwapChainBuffer *)step->given)->texture,
                      FAMILY_TEXTURE_2D);
    uint16_t flags = method_table[step->method].flags;
    if (!(flags & METHOD_DEFINES) || flags & METHOD_D3D10 || !step->given ||
        FAILED(method_status(step->method, step->given)))
        return true;
    const struct member *output = method_output(step->method);
    uint64_t count;
    void *const *made = member_items(output, step->given, &count);
    return !made || define(replay, step, *made, interface_table[output->kind].family);
}

// Every definition begins with the object's maker.
static struct object *maker_of(const struct replay *replay, const struct object *object)
{
    return step_object(replay, *(void *const *)object->definition->given);
}

static bool find_device(struct replay *replay, struct object *object)
{
    struct object *maker = maker_of(replay, object);
    if (maker && object->kind == OBJECT_CLASS_INSTANCE)
        maker = maker->kind == OBJECT_CLASS_LINKAGE ? maker_of(replay, maker) : NULL;
    object->device = maker;
    return (maker && maker->kind == OBJECT_DEVICE) ||
           replay_damaged(replay, "its device is not defined");
}

static void describe_resource(struct replay *replay, struct object *object)
{
    // Each method has its description in this place, and the later descriptions only add to the
    // end.
    const void *description =
        ((const struct ID3D11Device_CreateBuffer *)object->definition->given)->pDesc;
    object->is_surface = object->definition->method == METHOD_dsD3DSwapChainBuffer;
    if (object->is_surface)
        description = ((const struct dsD3DSwapChainBuffer *)object->definition->given)->pDesc;
    object->storage = object->family == FAMILY_BUFFER       ? resource_shape_of_buffer(description)
                      : object->family == FAMILY_TEXTURE_1D ? resource_shape_of_1d(description)
                      : object->family == FAMILY_TEXTURE_2D ? resource_shape_of_2d(description)
                                                            : resource_shape_of_3d(description);
    object->contents = arena_allocate(&replay->arena, sizeof(*object->contents));
}

static void describe_shader(struct object *object)
{
    // The families are in the stages' order.
    object->shader.stage = object->family - FAMILY_VERTEX_SHADER;
    if (object->definition->method != METHOD_ID3D11Device_CreateGeometryShaderWithStreamOutput)
        return;
    const struct ID3D11Device_CreateGeometryShaderWithStreamOutput *given =
        object->definition->given;
    object->shader.streams_out = true;
    object->shader.outputs = given->pSODeclaration;
    object->shader.output_count = given->pSODeclaration ? given->NumEntries : 0;
    object->shader.strides = given->pBufferStrides;
    object->shader.stride_count = given->pBufferStrides ? given->NumStrides : 0;
    object->shader.rasterized_stream = given->RasterizedStream;
}

static void describe_layout(struct object *object)
{
    const struct ID3D11Device_CreateInputLayout *given = object->definition->given;
    object->layout = (struct object_layout){given->pInputElementDescs,
                                            given->pInputElementDescs ? given->NumElements : 0};
}

static void describe_query(struct replay *replay, struct object *object)
{
    if (object->definition->method != METHOD_ID3D11Device_CreateCounter)
        object->query =
            *((const struct ID3D11Device_CreateQuery *)object->definition->given)->pQueryDesc;
    VECTOR_PUSH(&replay->queries, object);
}

static bool describe(struct replay *replay, struct object *object)
{
    const struct dsD3DDevice *device = object->definition->given;
    if (object->kind == OBJECT_DEVICE)
        object->own = (struct object_device){.level = device->featureLevel, .flags = device->flags};
    else if (object->kind == OBJECT_CONTEXT)
        object->is_immediate = object->definition->method == METHOD_dsD3DDevice;
    else if (object_is_resource(object))
        describe_resource(replay, object);
    else if (object->kind == OBJECT_SHADER)
        describe_shader(object);
    else if (object->kind == OBJECT_INPUT_LAYOUT)
        describe_layout(object);
    else if (object->kind == OBJECT_QUERY)
        describe_query(replay, object);
    return find_device(replay, object);
}

static bool describe_all(struct replay *replay)
{
    struct map_entry *entries = map_sorted(&replay->objects);
    bool is_sound = true;
    // A view needs its resource's description.
    for (int wants_views = 0; wants_views < 2; wants_views++) {
        for (size_t i = 0; is_sound && i < replay->objects.count; i++) {
            struct object *object = entries[i].value;
            replay->step = object->definition;
            is_sound = wants_views ? !object_is_view(object) || views_describe(replay, object)
                                   : describe(replay, object);
        }
    }
    free(entries);
    return is_sound;
}

// Each of these calls begins with its object.
static bool annotate(struct replay *replay, const struct step *step)
{
    bool is_contents = step->method == METHOD_dsD3DContents && step->call->flags & CALL_PROLOGUE;
    if (step->method != METHOD_dsD3DName && step->method != METHOD_dsD3DSource &&
        step->method != METHOD_dsD3DInclude && !is_contents)
        return true;
    struct object *object = step_object(replay, *(void *const *)step->given);
    if (!object)
        return true;
    if (step->method == METHOD_dsD3DName)
        object->label = ((const struct dsD3DName *)step->given)->name ?: "";
    else if (is_contents ? !object_is_resource(object) : object->kind != OBJECT_SHADER)
        return replay_damaged(replay, "its object is of the wrong kind");
    else if (is_contents)
        VECTOR_PUSH(&object->contents->first, step);
    else if (step->method == METHOD_dsD3DSource)
        object->shader.source = step;
    else
        VECTOR_PUSH(&object->shader.includes, step);
    return true;
}

static bool visit_steps(struct replay *replay, bool (*visit)(struct replay *, const struct step *))
{
    const step_list *lists[] = {&replay->prologue, &replay->steps};
    ARRAY_EACH(list, lists) {
        VECTOR_EACH(step, *list) {
            replay->step = step;
            if (!visit(replay, step))
                return false;
        }
    }
    replay->step = NULL;
    return true;
}

bool definitions_read(struct replay *replay)
{
    return visit_steps(replay, declare) && describe_all(replay) && visit_steps(replay, annotate);
}
