#include "replay/d3d/issue.h"

#include "d3d/context_state.h"
#include "replay/d3d/contents.h"
#include "replay/d3d/predicates.h"
#include "replay/d3d/step.h"
#include "replay/d3d/verify.h"

bool issue_is_wanted(const struct replay *replay, const struct step *step)
{
    enum interface_id owner = method_table[step->method].owner;
    switch (step->method) {
    case METHOD_dsD3DPresented:
    case METHOD_dsD3DWritten:
        return step->device && replay->verification;
    // Hidden calls do what a swap does. What is discarded may as well stay.
    case METHOD_ID3D11DeviceContext1_SwapDeviceContextState:
    case METHOD_ID3D11DeviceContext1_DiscardResource:
    case METHOD_ID3D11DeviceContext1_DiscardView:
    case METHOD_ID3D11DeviceContext1_DiscardView1:
    case METHOD_ID3D11DeviceContext_Flush:
    case METHOD_ID3D11DeviceContext_Map:
    case METHOD_ID3D11DeviceContext_Unmap:
        return false;
    default:
        // The later contexts add only markers, fences and tiles.
        return step->device && (!owner || owner == INTERFACE_ID3D11DeviceContext ||
                                owner == INTERFACE_ID3D11DeviceContext1);
    }
}

bool issue_only_sets_state(const struct step *step)
{
    return !step->call->action && step->method != METHOD_dsD3DContents &&
           step->method != METHOD_ID3D11DeviceContext_SetResourceMinLOD &&
           !(method_table[step->method].flags & METHOD_PACKS);
}

static void drop_list(struct running_list *list)
{
    if (list->saved)
        context_state_release(list->saved);
    free(list->saved);
}

void issue_reset(struct replay *replay)
{
    VECTOR_EACH(list, &replay->lists)
        drop_list(list);
    VECTOR_RELEASE(&replay->lists);
}

static bool begin_list(struct replay *replay, const struct dsD3DCommandList *given)
{
    if (replay->lists.count == LIST_DEPTH_LIMIT)
        return FAIL(replay->error, ERROR_LIMIT,
                    "The capture's command lists nest more than %d deep, which cannot be replayed.",
                    LIST_DEPTH_LIMIT);
    struct running_list list = {(uintptr_t)given->list, replay->current_device, NULL};
    if (given->restores) {
        list.saved = memory_allocate(sizeof(*list.saved));
        context_state_read(list.saved, replay->context);
    }
    VECTOR_PUSH(&replay->lists, list);
    ID3D11DeviceContext_ClearState(replay->context);
    return true;
}

static void end_list(struct replay *replay,
                     const struct ID3D11DeviceContext_ExecuteCommandList *given)
{
    struct running_list *list =
        replay->lists.count ? &replay->lists.items[replay->lists.count - 1] : NULL;
    bool has_run = list && list->id == (uintptr_t)given->pCommandList &&
                   list->device == replay->current_device;
    if (has_run || !given->RestoreContextState)
        ID3D11DeviceContext_ClearState(replay->context);
    if (!has_run)
        return;
    if (list->saved)
        context_state_put(list->saved, replay->context);
    drop_list(list);
    replay->lists.count--;
}

// The texels are packed, whatever the program's pitches were. Sets `*is_empty` if the runtime would
// do nothing.
static bool fit_update(struct replay *replay, struct ID3D11DeviceContext_UpdateSubresource *update,
                       bool *is_empty)
{
    const struct resource_shape *shape = &objects_of(replay, update->pDstResource)->storage;
    const D3D11_BOX *box = update->pDstBox;
    uint32_t index = update->DstSubresource;
    *is_empty = !update->pSrcData || !subresource_span(shape, index, box, 0, 0);
    if (*is_empty)
        return true;
    struct subresource part = subresource_at(shape, index);
    D3D11_BOX slice = box ? *box : (D3D11_BOX){0, 0, 0, part.width, part.height, 1};
    slice.back = slice.front + 1;
    update->SrcRowPitch = (UINT)subresource_span(shape, index, &slice, 0, 0);
    update->SrcDepthPitch = (UINT)subresource_span(shape, index, &slice, update->SrcRowPitch, 0);
    return subresource_span(shape, index, box, update->SrcRowPitch, update->SrcDepthPitch) <=
               update->pSrcData_size ||
           replay_damaged(replay, "there are too few bytes for its box");
}

// Only state may be set to nothing. Wine reads through any other null object.
static bool lacks_object(const struct step *step, const void *arguments)
{
    const struct method *method = &method_table[step->method];
    SHAPE_EACH(member, method->shape) {
        bool is_needed =
            member->kind && member->form == MEMBER_PLAIN && !(method->flags & METHOD_SETS_STATE);
        if (is_needed && !member_load(member, (const char *)arguments + member->offset))
            return true;
    }
    return false;
}

// Direct3D ignores these calls, where Wine would go past the buffer's end.
static bool overruns_buffer(const struct replay *replay, const struct step *step)
{
    // The indirect calls have their buffer and offset in the same places.
    const struct ID3D11DeviceContext_CopyStructureCount *given = step->given;
    uint64_t words = step->method == METHOD_ID3D11DeviceContext_CopyStructureCount
                         ? 1
                         : step_indirect_words(step);
    return words && given->DstAlignedByteOffset + words * sizeof(UINT) >
                        step_object(replay, given->pDstBuffer)->storage.width;
}

// To Direct3D a null array of views is so many empty slots, but Wine reads through it.
static void fill_null_arrays(struct replay *replay, const struct step *step, char *arguments)
{
    SHAPE_EACH(member, method_table[step->method].shape) {
        void **array = (void **)(arguments + member->offset);
        bool is_views = family_is_view(interface_table[member->kind].family) && member->count;
        if (is_views && !*array && (!member->is_used || member->is_used(arguments)) &&
            member->count(arguments))
            *array = arena_allocate(&replay->scratch, member->count(arguments) * sizeof(void *));
    }
}

static bool issue_plainly(struct replay *replay, const struct step *step)
{
    void *arguments = step_arguments(replay, step);
    if (!arguments)
        return false;
    if (!*(void **)arguments)
        return FAIL(replay->error, ERROR_UNSUPPORTED,
                    "The capture calls %s, and this Direct3D is older than 11.1.",
                    step->call->signature->name);
    fill_null_arrays(replay, step, arguments);
    bool is_empty = lacks_object(step, arguments) || overruns_buffer(replay, step);
    if (!is_empty && method_table[step->method].flags & METHOD_PACKS &&
        !fit_update(replay, arguments, &is_empty))
        return false;
    if (is_empty)
        return true;
    if (!issue_only_sets_state(step))
        contents_note_work(replay);
    step->device->own.has_streamed |= step->method == METHOD_ID3D11DeviceContext_SOSetTargets;
    method_invoke(step->method, arguments);
    return true;
}

bool issue_step(struct replay *replay, const struct step *step)
{
    switch (step->method) {
    case METHOD_dsD3DContents:
        return contents_write(replay, step);
    case METHOD_dsD3DPresented:
        return verify_presented(replay, step);
    case METHOD_dsD3DWritten:
        return verify_written(replay, step);
    case METHOD_dsD3DCommandList:
        return begin_list(replay, step->given);
    case METHOD_ID3D11DeviceContext_ExecuteCommandList:
        end_list(replay, step->given);
        return true;
    case METHOD_dsD3DPredicate:
    case METHOD_ID3D11DeviceContext_Begin:
    case METHOD_ID3D11DeviceContext_End:
        return predicates_follow(replay, step);
    case METHOD_ID3D11DeviceContext_SetPredication:
        return predicates_set(replay, step);
    default:
        return issue_plainly(replay, step);
    }
}
