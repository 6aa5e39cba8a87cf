// EDIT_UNIFORM. The program's own buffer is changed for the length of the action, so that whatever
// reads it then sees the edit.
#include <inttypes.h>

#include "d3d/transfer.h"
#include "replay/d3d/bound.h"
#include "replay/d3d/contents.h"
#include "replay/d3d/edit/plan.h"
#include "replay/d3d/execute.h"
#include "replay/d3d/pipeline/listing.h"
#include "replay/member_edit.h"

// What one edit sets in one slot.
struct patch {
    uint32_t slot;
    bool is_register; // the shader has no reflection, so the name says nothing of what it holds
    member_words words;
    uint64_t start, end; // of those words
};

typedef VECTOR(struct patch) patch_list;

struct checker {
    struct visitor visitor; // first, so that each leads to the other
    struct plan *plan;
    struct member_search *searches; // by edit
    bool *is_placed;                // by edit: some action has a buffer that holds its member
};

// A member may be named with its buffer, as in Scene.tint, and a register with its stage, as in
// pixel.cb0[2].
static const char *after_owner(const char *name, const char *owner)
{
    size_t length = strlen(owner);
    return !strncmp(name, owner, length) && name[length] == '.' ? name + length + 1 : name;
}

static void find_in_slot(const struct edit *edit, const struct object *shader, uint32_t slot,
                         struct member_search *search, patch_list *patches)
{
    field_list fields = {0};
    struct patch patch = {slot, !dxbc_find_chunk(&shader->shader.code, "RDEF").data,
                          .start = UINT64_MAX};
    const char *name = patch.is_register
                           ? after_owner(edit->name, listing_stage_name(shader->shader.stage))
                           : edit->name;
    dxbc_slot_fields(&shader->shader.code, DXBC_REGISTER_CONSTANT_BUFFER, slot, 0, UINT32_MAX,
                     &fields);
    VECTOR_EACH(field, &fields)
        member_edit_try(edit, after_owner(name, field->block), "", field, search, &patch.words);
    VECTOR_EACH(word, &patch.words) {
        patch.start = MINIMUM(patch.start, word->offset);
        patch.end = MAXIMUM(patch.end, word->offset + sizeof(word->value));
    }
    if (patch.words.count)
        VECTOR_PUSH(patches, patch);
    VECTOR_RELEASE(&fields);
}

// The search is told of each shader once.
static const patch_list *patches_of(struct plan *plan, size_t index, const struct object *shader,
                                    struct member_search *search)
{
    uint64_t key = plan_key(shader->id, index);
    patch_list *patches = map_get(&plan->patches, key);
    if (patches)
        return patches;
    patches = arena_allocate(&plan->arena, sizeof(*patches));
    const struct dxbc_declarations *declared = shader->shader.declarations;
    for (uint32_t slot = 0; slot < ARRAY_COUNT(declared->constant_buffers); slot++)
        if (declared->constant_buffers[slot].is_declared)
            find_in_slot(&plan->edits.all[index], shader, slot, search, patches);
    map_set(&plan->patches, key, patches);
    return patches;
}

static bool apply(struct plan *plan, const struct patch *patch, struct bound_range range)
{
    struct replay *replay = plan->replay;
    uint64_t size = patch->end - patch->start;
    struct saved_constants saved = {range.buffer, .offset = range.offset + patch->start};
    if (!contents_read_buffer(replay, range.buffer, saved.offset, size,
                              bytes_extend(&saved.contents, size))) {
        bytes_release(&saved.contents);
        return false;
    }
    VECTOR_PUSH(&plan->constants, saved);
    char *edited = memory_copy(saved.contents.data, size);
    VECTOR_EACH(word, &patch->words)
        memcpy(edited + word->offset - patch->start, &word->value, sizeof(word->value));
    bool worked = transfer_write_buffer(range.buffer->device->own.transfer, range.buffer->made,
                                        saved.offset, size, edited, replay->error);
    free(edited);
    return worked;
}

static bool refuse_ambiguity(struct plan *plan, const struct step *step, const char *name,
                             uint32_t first, uint32_t second)
{
    return FAIL(plan->replay->error, ERROR_BAD_EDIT,
                "At event %" PRIu64 ", %s is in one buffer for the %s shader and in another for "
                "the %s shader. Say which, as in %s.%s.",
                step->event, name, listing_stage_name(first), listing_stage_name(second),
                listing_stage_name(second), name);
}

// With a checker it only looks.
static bool visit_edit(struct plan *plan, const struct step *step, size_t index,
                       struct checker *checker)
{
    struct bound_range earlier = {0}; // where an earlier stage has a register of that name
    uint32_t earlier_stage = 0;
    for (uint32_t stage = 0; stage <= EDIT_STAGE_COMPUTE; stage++) {
        const struct object *shader = bound_shader(plan->replay, stage);
        if (!shader || (stage == EDIT_STAGE_COMPUTE) != (step->call->action == ACTION_DISPATCH))
            continue;
        struct member_search unheeded = {0};
        const patch_list *patches =
            patches_of(plan, index, shader, checker ? &checker->searches[index] : &unheeded);
        VECTOR_EACH(patch, patches) {
            struct bound_range range = bound_constants(plan->replay, stage, patch->slot);
            if (patch->end > range.size)
                continue;
            if (patch->is_register) {
                if (earlier.buffer &&
                    (earlier.buffer != range.buffer || earlier.offset != range.offset))
                    return refuse_ambiguity(plan, step, plan->edits.all[index].name, earlier_stage,
                                            stage);
                earlier = range;
                earlier_stage = stage;
            }
            if (checker)
                checker->is_placed[index] = true;
            else if (!apply(plan, patch, range))
                return false;
        }
    }
    return true;
}

bool constants_enter(struct plan *plan, const struct step *step)
{
    for (size_t i = 0; i < plan->edits.count; i++)
        if (plan_covers(&plan->edits.all[i], EDIT_UNIFORM, step->event) &&
            !visit_edit(plan, step, i, NULL))
            return false;
    return true;
}

void constants_leave(struct plan *plan)
{
    while (plan->constants.count) {
        struct saved_constants *saved = &plan->constants.items[--plan->constants.count];
        if (!transfer_write_buffer(saved->buffer->device->own.transfer, saved->buffer->made,
                                   saved->offset, saved->contents.size, saved->contents.data,
                                   &(struct error){0}))
            execute_spoil_resource(plan->replay, saved->buffer);
        bytes_release(&saved->contents);
    }
}

static bool look(struct visitor *visitor, struct replay *replay, const struct step *step)
{
    (void)replay;
    struct checker *checker = (struct checker *)visitor;
    const struct edits *edits = &checker->plan->edits;
    bool runs = step->call->action == ACTION_DRAW || step->call->action == ACTION_DISPATCH;
    visitor->is_done = true;
    for (size_t i = 0; i < edits->count; i++) {
        const struct edit *edit = &edits->all[i];
        if (runs && !checker->is_placed[i] && plan_covers(edit, EDIT_UNIFORM, step->event) &&
            !visit_edit(checker->plan, step, i, checker))
            return false;
        visitor->is_done &=
            edit->kind != EDIT_UNIFORM || checker->is_placed[i] || step->event >= edit->last;
    }
    return true;
}

bool constants_check(struct plan *plan)
{
    const struct edits *edits = &plan->edits;
    struct error *error = plan->replay->error;
    uint64_t first = UINT64_MAX;
    for (size_t i = 0; i < edits->count; i++)
        if (edits->all[i].kind == EDIT_UNIFORM)
            first = MINIMUM(first, edits->all[i].first);
    if (first == UINT64_MAX)
        return true;
    struct checker checker = {
        {.before = look, .only_actions = true, .is_dry = true},
        plan,
        arena_allocate(&plan->arena, edits->count * sizeof(*checker.searches)),
        arena_allocate(&plan->arena, edits->count * sizeof(*checker.is_placed)),
    };
    bool worked = execute_walk(plan->replay, first, UINT64_MAX, &checker.visitor);
    for (size_t i = 0; worked && i < edits->count; i++) {
        const struct edit *edit = &edits->all[i];
        worked = edit->kind != EDIT_UNIFORM || checker.is_placed[i] ||
                 (member_edit_conclude(edit, &checker.searches[i], "constant buffer", error) &&
                  FAIL(error, ERROR_BAD_EDIT,
                       "The uniform %s cannot be set, since no buffer that is bound holds it.",
                       edit->name));
    }
    return worked;
}

void constants_release(struct plan *plan)
{
    MAP_EACH(entry, &plan->patches) {
        patch_list *patches = entry->value;
        VECTOR_EACH(patch, patches)
            VECTOR_RELEASE(&patch->words);
        VECTOR_RELEASE(patches);
    }
    map_release(&plan->patches);
    VECTOR_RELEASE(&plan->constants);
}
