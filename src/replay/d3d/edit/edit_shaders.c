// EDIT_SHADER.
#include <inttypes.h>

#include "replay/d3d/bound.h"
#include "replay/d3d/edit/plan.h"
#include "replay/d3d/execute.h"
#include "replay/d3d/pipeline/checks.h"
#include "replay/d3d/pipeline/listing.h"

#define SWAP(first, second)               \
    do {                                  \
        __typeof__(first) kept = (first); \
        (first) = (second);               \
        (second) = kept;                  \
    } while (0)

struct surveyor {
    struct visitor visitor; // first, so that each leads to the other
    struct plan *plan;
    uint32_t refused_shaders; // before the present action
};

// Both of the runtime's shaders stand for the object all the while.
static void swap_sides(struct plan *plan)
{
    VECTOR_EACH(each, &plan->replacements) {
        SWAP(each->object->made, each->made);
        SWAP(each->object->bytecode, each->bytecode);
        SWAP(each->object->bytecode_size, each->bytecode_size);
        SWAP(each->object->shader, each->shader);
    }
}

// Other folders keep what they have made from shaders.
static void drop_annexes(struct replay *replay)
{
    ARRAY_EACH(annex, replay->annexes) {
        if (annex == &replay->annexes[ANNEX_EDIT] || !annex->data)
            continue;
        if (annex->release)
            annex->release(annex->data);
        free(annex->data);
        *annex = (struct annex){0};
    }
}

static struct replacement *replacement_of(const struct plan *plan, const struct object *shader)
{
    VECTOR_EACH(each, &plan->replacements)
        if (each->object == shader)
            return each;
    return NULL;
}

static HRESULT create(const struct object *old, const struct dxbc *code, void *made)
{
    ID3D11Device *device = old->device->made;
    const struct object_shader *shader = &old->shader;
    if (shader->streams_out)
        return ID3D11Device_CreateGeometryShaderWithStreamOutput(
            device, code->data, code->size, shader->outputs, shader->output_count, shader->strides,
            shader->stride_count, shader->rasterized_stream, NULL, made);
    switch (shader->stage) {
    case EDIT_STAGE_VERTEX:
        return ID3D11Device_CreateVertexShader(device, code->data, code->size, NULL, made);
    case EDIT_STAGE_TESS_CONTROL:
        return ID3D11Device_CreateHullShader(device, code->data, code->size, NULL, made);
    case EDIT_STAGE_TESS_EVALUATION:
        return ID3D11Device_CreateDomainShader(device, code->data, code->size, NULL, made);
    case EDIT_STAGE_GEOMETRY:
        return ID3D11Device_CreateGeometryShader(device, code->data, code->size, NULL, made);
    case EDIT_STAGE_FRAGMENT:
        return ID3D11Device_CreatePixelShader(device, code->data, code->size, NULL, made);
    default:
        return ID3D11Device_CreateComputeShader(device, code->data, code->size, NULL, made);
    }
}

static void unmake(struct replay *replay, struct replacement *replacement)
{
    objects_alias(replay, replacement->made, NULL);
    RELEASE(replacement->made);
}

static bool add_replacement(struct plan *plan, const struct edit *edit, struct object *old)
{
    struct replay *replay = plan->replay;
    struct replacement made = {old, edit, .shader = old->shader};
    struct object_shader *shader = &made.shader;
    if (!compiler_take(plan, edit, old, &shader->code, &shader->source))
        return false;
    HRESULT result = create(old, &shader->code, &made.made);
    if (FAILED(result))
        return FAIL(replay->error, ERROR_BAD_EDIT,
                    "%s: Direct3D refuses this shader of model %" PRIu32 ".%" PRIu32
                    ", on a device of feature level %u_%u%s (%#" PRIx32 ").",
                    edit->name, shader->code.major, shader->code.minor,
                    old->device->own.level >> 12, old->device->own.level >> 8 & 15,
                    shader->streams_out ? " and with the old one's stream output" : "",
                    (uint32_t)result);
    struct dxbc_declarations *declarations = arena_allocate(&plan->arena, sizeof(*declarations));
    dxbc_read_declarations(&shader->code, declarations);
    shader->declarations = declarations;
    made.bytecode = shader->code.data;
    made.bytecode_size = shader->code.size;
    objects_alias(replay, made.made, old);

    struct replacement *earlier = replacement_of(plan, old);
    if (earlier) {
        unmake(replay, earlier);
        VECTOR_SWAP_REMOVE(&plan->replacements, earlier);
    }
    VECTOR_PUSH(&plan->replacements, made);
    return true;
}

static bool note_shaders(struct visitor *visitor, struct replay *replay, const struct step *step)
{
    struct plan *plan = ((struct surveyor *)visitor)->plan;
    for (size_t i = 0; i < plan->edits.count; i++) {
        const struct edit *edit = &plan->edits.all[i];
        if (plan_covers(edit, EDIT_SHADER, step->event))
            plan->replaced[i] = bound_shader(replay, edit->subject);
    }
    return true;
}

static bool has_fault(const fault_list *faults, const struct fault *fault)
{
    VECTOR_EACH(each, faults)
        if (!strcmp(each->text, fault->text))
            return true;
    return false;
}

// The last that an action runs, or NULL.
static const struct replacement *replacement_in(const struct plan *plan, const struct step *step)
{
    const struct replacement *used = NULL;
    for (uint32_t stage = 0; stage <= EDIT_STAGE_COMPUTE; stage++)
        if (step->call->action == (stage == EDIT_STAGE_COMPUTE ? ACTION_DISPATCH : ACTION_DRAW))
            used = replacement_of(plan, bound_shader(plan->replay, stage)) ?: used;
    return used;
}

// A mistake that the program made itself is no reason to refuse an edit.
static bool check_draw(struct visitor *visitor, struct replay *replay, const struct step *step)
{
    struct plan *plan = ((struct surveyor *)visitor)->plan;
    const struct replacement *used = replacement_in(plan, step);
    if (!used || step->call->action != ACTION_DRAW)
        return true;
    fault_list old = {0}, new = {0};
    checks_run_linkage(replay, &old);
    swap_sides(plan);
    checks_run_linkage(replay, &new);
    swap_sides(plan);
    bool fits = true;
    VECTOR_EACH(fault, &new)
        if (fits && fault->subject == FAULT_LINKAGE && !has_fault(&old, fault))
            fits = FAIL(replay->error, ERROR_BAD_EDIT, "%s: it does not fit event %" PRIu64 ". %s",
                        used->edit->name, step->event, fault->text);
    VECTOR_RELEASE(&old);
    VECTOR_RELEASE(&new);
    return fits;
}

static bool survey(struct plan *plan, __typeof__(check_draw) *visit)
{
    struct surveyor surveyor = {{.before = visit, .only_actions = true, .is_dry = true},
                                .plan = plan};
    return execute_walk(plan->replay, 1, UINT64_MAX, &surveyor.visitor);
}

bool shaders_replace(struct plan *plan)
{
    const struct edits *edits = &plan->edits;
    bool has_any = false;
    for (size_t i = 0; i < edits->count; i++)
        has_any |= edits->all[i].kind == EDIT_SHADER;
    if (!has_any)
        return true;
    plan->replaced = arena_allocate(&plan->arena, edits->count * sizeof(*plan->replaced));
    if (!survey(plan, note_shaders))
        return false;
    for (size_t i = 0; i < edits->count; i++) {
        const struct edit *edit = &edits->all[i];
        if (edit->kind != EDIT_SHADER)
            continue;
        if (!plan->replaced[i])
            return FAIL(plan->replay->error, ERROR_BAD_EDIT,
                        "Event %" PRIu64 " has no %s shader to replace. `drawscope state` shows "
                        "those that it has.",
                        edit->first, listing_stage_name(edit->subject));
        if (!add_replacement(plan, edit, plan->replaced[i]))
            return false;
    }
    if (!survey(plan, check_draw))
        return false;
    drop_annexes(plan->replay);
    swap_sides(plan);
    plan->is_swapped = true;
    return true;
}

static bool note_refusals(struct visitor *visitor, struct replay *replay, const struct step *step)
{
    (void)step;
    ((struct surveyor *)visitor)->refused_shaders = replay->progress->refused_shaders;
    return true;
}

static bool check_refusals(struct visitor *visitor, struct replay *replay, const struct step *step)
{
    const struct surveyor *surveyor = (struct surveyor *)visitor;
    const struct replacement *used = surveyor->refused_shaders == replay->progress->refused_shaders
                                         ? NULL
                                         : replacement_in(surveyor->plan, step);
    return !used || FAIL(replay->error, ERROR_BAD_EDIT,
                         "%s: the driver refuses the GLSL that Wine makes of it, at event %" PRIu64
                         ". To see why, set DRAWSCOPE_WINEDEBUG=fixme+d3d_shader.",
                         used->edit->name, step->event);
}

bool shaders_try(struct plan *plan)
{
    uint64_t last = 0;
    VECTOR_EACH(each, &plan->replacements)
        last = MAXIMUM(last, each->edit->first);
    struct surveyor surveyor = {{note_refusals, .after = check_refusals, .only_actions = true},
                                .plan = plan};
    return !last || execute_walk(plan->replay, 1, last, &surveyor.visitor);
}

void shaders_put_back(struct plan *plan)
{
    if (plan->is_swapped) {
        drop_annexes(plan->replay);
        swap_sides(plan);
    }
    VECTOR_EACH(each, &plan->replacements)
        unmake(plan->replay, each);
    VECTOR_RELEASE(&plan->replacements);
    MAP_EACH(entry, &plan->layouts) {
        objects_alias(plan->replay, entry->value, NULL);
        IUnknown_Release((IUnknown *)entry->value);
    }
    map_release(&plan->layouts);
}

// A layout is tied to the registers of the signature that it was made for.
bool shaders_enter(struct plan *plan)
{
    struct replay *replay = plan->replay;
    if (!plan->replacements.count)
        return true;
    const struct object *shader = bound_shader(replay, EDIT_STAGE_VERTEX);
    struct object *layout = checks_bound_layout(replay);
    if (!layout || !replacement_of(plan, shader))
        return true;
    uint64_t key = plan_key(layout->id, shader->id);
    ID3D11InputLayout *made = map_get(&plan->layouts, key);
    if (!made) {
        HRESULT result = ID3D11Device_CreateInputLayout(replay->device, layout->layout.elements,
                                                        layout->layout.count, shader->bytecode,
                                                        shader->bytecode_size, &made);
        if (!replay_check(replay, result, "making an input layout for the edited shader"))
            return false;
        map_set(&plan->layouts, key, made);
        objects_alias(replay, made, layout);
    }
    plan->saved.has_layout = true;
    ID3D11DeviceContext_IAGetInputLayout(replay->context, &plan->saved.layout);
    ID3D11DeviceContext_IASetInputLayout(replay->context, made);
    return true;
}
