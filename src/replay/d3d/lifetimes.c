#include "replay/d3d/lifetimes.h"

#include "replay/d3d/step.h"

struct life {
    struct object *object;
    size_t holds;
    bool is_released; // by the program
    struct map slots; // of a device: the life in each
};

struct census {
    struct arena arena;
    struct map lives; // by id
    uint64_t event;
};

static struct life *life_of(const struct census *census, uint64_t id)
{
    return map_get(&census->lives, id);
}

static void hold(struct census *census, struct life *life)
{
    life->object->deleted_at = 0;
    if (!life->holds++ && object_is_view(life->object))
        hold(census, life_of(census, life->object->view.resource->id));
}

static void let_go(struct census *census, struct life *life)
{
    if (!life || --life->holds)
        return;
    life->object->deleted_at = census->event;
    if (object_is_view(life->object))
        let_go(census, life_of(census, life->object->view.resource->id));
}

// The program has got it back from a view or a context, or a command list has kept it.
static void notice(void *context, const struct member *member, uint64_t id)
{
    (void)member;
    struct life *life = life_of(context, id);
    if (life && life->is_released) {
        life->is_released = false;
        hold(context, life);
    }
}

// Each method has slots of its own here, so one that another method empties still seems held.
static void fill_slots(struct census *census, const struct step *step, struct map *slots)
{
    const struct shape *shape = method_table[step->method].shape;
    uint64_t first = 0;
    SHAPE_EACH(member, shape) {
        uint64_t count;
        const void *items = member_items(member, step->given, &count);
        if (strstr(member->parameter.name, "StartSlot"))
            first = *(const UINT *)items;
        for (uint64_t i = 0; member->kind && member > shape->members && i < count; i++) {
            uint64_t key = (uint64_t)step->method << 48 |
                           (uint64_t)(member - shape->members) << 40 | (first + i);
            struct life *life = life_of(census, ((const uint64_t *)items)[i]);
            if (life)
                hold(census, life);
            let_go(census, map_remove(slots, key));
            if (life)
                map_set(slots, key, life);
        }
    }
}

static bool clears_state(const struct step *step)
{
    const struct ID3D11DeviceContext_ExecuteCommandList *list = step->given;
    return step->method == METHOD_ID3D11DeviceContext_ClearState ||
           (step->method == METHOD_ID3D11DeviceContext_ExecuteCommandList &&
            !list->RestoreContextState);
}

static void follow(struct census *census, const struct step *step)
{
    census->event = step->event;
    if (step->method == METHOD_IUnknown_Release) {
        const struct IUnknown_Release *given = step->given;
        struct life *life = life_of(census, (uintptr_t)given->This);
        // A swap chain holds its buffers.
        if (life && !given->result && !life->is_released && !life->object->is_surface) {
            life->is_released = true;
            let_go(census, life);
        }
        return;
    }
    shape_visit(method_table[step->method].shape, step->given, notice, census);
    if (!step->device || step->is_listed)
        return;
    struct map *slots = &life_of(census, step->device->id)->slots;
    if (method_table[step->method].flags & METHOD_SETS_STATE) {
        fill_slots(census, step, slots);
    } else if (clears_state(step)) {
        MAP_EACH(slot, slots)
            let_go(census, slot->value);
        map_release(slots);
    }
}

static int compare_ends(const void *first, const void *second)
{
    uint64_t a = (*(struct object *const *)first)->deleted_at;
    uint64_t b = (*(struct object *const *)second)->deleted_at;
    return (a > b) - (a < b);
}

void lifetimes_find(struct replay *replay)
{
    struct census census = {0};
    MAP_EACH(entry, &replay->objects) {
        struct life *life = arena_allocate(&census.arena, sizeof(*life));
        life->object = entry->value;
        map_set(&census.lives, entry->key, life);
    }
    MAP_EACH(entry, &census.lives) {
        struct life *life = entry->value;
        hold(&census, life);
    }
    const step_list *lists[] = {&replay->prologue, &replay->steps};
    ARRAY_EACH(list, lists)
        VECTOR_EACH(step, *list)
            if (step->given)
                follow(&census, step);
    MAP_EACH(entry, &census.lives) {
        struct life *life = entry->value;
        if (life->object->deleted_at && object_is_resource(life->object))
            VECTOR_PUSH(&replay->doomed, life->object);
        map_release(&life->slots);
    }
    if (replay->doomed.count)
        qsort((void *)replay->doomed.items, replay->doomed.count, sizeof(void *), compare_ends);
    map_release(&census.lives);
    arena_release(&census.arena);
}
