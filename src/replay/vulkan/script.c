#include "replay/vulkan/script.h"

#include <inttypes.h>
#include <string.h>

#include "calls/record.h"
#include "replay/vulkan/contents.h"

enum {
    LEVEL_LIMIT = 32,
    LAYER_LIMIT = 1 << 16,
};

static bool damaged(struct replay *replay, const struct call *call)
{
    return FAIL(replay->error, ERROR_CAPTURE_DAMAGED,
                "The capture is damaged: the arguments of a call to %s make no sense.",
                call->signature->name);
}

// Entities end with the replay.
void object_free(struct object *object)
{
    (void)object;
}

static struct entity *entity_numbered(struct replay *replay, uint64_t id, enum kind kind)
{
    struct entity *entity = map_get(&replay->entities, id);
    if (!entity) {
        entity = arena_allocate(&replay->arena, sizeof(*entity));
        entity->object = (struct object){.id = id, .kind = kind, .references = 1};
        map_set(&replay->entities, id, entity);
    }
    return entity->object.kind == kind ? entity : NULL;
}

struct linker {
    struct copier copier;
    struct replay *replay;
    bool has_failed;
};

static uint64_t link_id(struct copier *copier, const struct member *member, uint64_t id)
{
    struct linker *linker = (struct linker *)copier;
    if (member->kind < KIND_FIRST_OBJECT || !id)
        return member->kind == KIND_OPAQUE ? 0 : id;
    struct entity *entity = entity_numbered(linker->replay, id, member->kind);
    linker->has_failed |= !entity;
    return (uintptr_t)entity;
}

static enum command_id id_of(const struct replay *replay, const struct call *call)
{
    return replay->command_ids[call->signature - replay->capture->signatures.items];
}

static void *decode(struct replay *replay, const struct call *call, struct arena *arena)
{
    const struct shape *shape = command_table[id_of(replay, call)].shape;
    struct argument arguments[CALL_ARGUMENT_LIMIT];
    for (unsigned i = 0; i < shape->member_count; i++) {
        arguments[i] = call->arguments[i];
        if (arguments[i].form != FORM_CONTENT)
            continue;
        arguments[i].value.data = capture_data(replay->capture, &arguments[i], replay->error);
        arguments[i].form = FORM_DATA;
        if (!arguments[i].value.data)
            return NULL;
    }
    const void *plain = record_from_arguments(shape, arguments, &replay->scratch);
    struct linker linker = {{arena, link_id, .borrows = arena == &replay->scratch},
                            .replay = replay};
    void *linked = plain ? shape_copy(shape, plain, &linker.copier) : NULL;
    return (linked && !linker.has_failed) || damaged(replay, call) ? linked : NULL;
}

const void *script_decode(struct replay *replay, const struct call *call)
{
    replay->has_decoded = true;
    return decode(replay, call, &replay->scratch);
}

const void *script_bulk(struct replay *replay, const struct call *call)
{
    const struct argument *data = &call->arguments[call->signature->parameter_count - 1];
    if (data->form < FORM_DATA || data->size != data[-1].value.u) {
        damaged(replay, call);
        return NULL;
    }
    return capture_data(replay->capture, data, replay->error);
}

void script_release_bulk(struct replay *replay)
{
    if (!replay->has_decoded)
        capture_release_contents(replay->capture);
}

void script_tidy(struct replay *replay)
{
    replay->has_decoded = false;
    arena_reset(&replay->scratch);
    capture_release_contents(replay->capture);
}

static bool match_signatures(struct replay *replay)
{
    const struct capture *capture = replay->capture;
    replay->command_ids =
        arena_allocate(&replay->arena, capture->signatures.count * sizeof(*replay->command_ids));
    VECTOR_EACH(signature, &capture->signatures) {
        enum command_id id = command_named(signature->name);
        if (id == COMMAND_COUNT || !shape_fits(command_table[id].shape, signature))
            return FAIL(replay->error, ERROR_CAPTURE_TOO_NEW,
                        "The capture calls %s, which this Drawscope cannot replay. A newer one may "
                        "be able to.",
                        signature->name);
        replay->command_ids[signature - capture->signatures.items] = id;
    }
    return true;
}

static bool define(struct replay *replay, const struct call *call, uint64_t event)
{
    enum command_id id = id_of(replay, call);
    const void *arguments = script_decode(replay, call);
    uint64_t count = 0;
    struct object *const *subjects = arguments ? object_subjects(id, arguments, &count) : NULL;
    for (uint32_t i = 0; i < count; i++) {
        struct entity *entity = ENTITY(subjects[i]);
        if (entity && command_table[id].flags & COMMAND_DESTROYS) {
            entity->deleted_at = event;
        } else if (entity && !entity->object.creation) {
            object_define(&entity->object, id, arguments, i);
            entity->created_at = event;
        }
    }
    return arguments;
}

static bool bind(const struct dsVkBinding *given)
{
    struct entity *resource = given->buffer ? ENTITY(given->buffer) : ENTITY(given->image);
    struct entity *memory = ENTITY(given->memory);
    if (!resource || !memory || resource->object.memory)
        return false;
    resource->object.memory = object_hold(&memory->object);
    resource->object.offset = given->offset;
    memory->properties = given->properties;
    VECTOR_PUSH(&memory->resources, resource);
    return true;
}

static bool note_address(struct replay *replay, const struct dsVkAddress *given)
{
    struct entity *buffer = ENTITY(given->buffer);
    struct entity *memory = buffer ? ENTITY(buffer->object.memory) : NULL;
    if (!memory)
        return false;
    buffer->address = given->address;
    buffer->token = given->bufferToken;
    memory->address = given->address - buffer->object.offset;
    memory->token = given->memoryToken;
    VECTOR_PUSH(&replay->addressed, buffer);
    return true;
}

// A name may come before the call that makes its object, and does not say of what kind that is.
static bool apply_names(struct replay *replay)
{
    VECTOR_EACH(call, &replay->capture->prologue) {
        if (id_of(replay, call) != COMMAND_dsVkName)
            continue;
        const struct dsVkName *given = script_decode(replay, call);
        if (!given)
            return false;
        struct entity *entity = map_get(&replay->entities, given->object);
        if (entity && given->name) {
            free(entity->object.name);
            entity->object.name = memory_copy(given->name, strlen(given->name));
        }
        script_tidy(replay);
    }
    return true;
}

// Bulk data is left in the file until it is needed.
static bool note_contents(struct replay *replay, const struct call *call, enum kind kind)
{
    const struct argument *given = call->arguments;
    struct entity *entity = entity_numbered(replay, given[0].value.u, kind);
    if (!entity)
        return false;
    VECTOR_PUSH(&entity->contents, call);
    if (kind == KIND_DEVICE_MEMORY)
        ranges_add(&entity->saved,
                   (struct range){given[1].value.u, given[1].value.u + given[2].value.u});
    return true;
}

static bool load_prologue_call(struct replay *replay, const struct call *call)
{
    enum command_id id = id_of(replay, call);
    if (command_table[id].flags & COMMAND_CREATES)
        return define(replay, call, 0);
    if (id == COMMAND_dsVkMemory || id == COMMAND_dsVkTexels)
        return note_contents(replay, call,
                             id == COMMAND_dsVkMemory ? KIND_DEVICE_MEMORY : KIND_IMAGE) ||
               damaged(replay, call);
    const union any_arguments *given = decode(replay, call, &replay->arena);
    if (!given)
        return false;
    if (id == COMMAND_dsVkBinding)
        return bind(&given->dsVkBinding) || damaged(replay, call);
    if (id == COMMAND_dsVkAddress)
        return note_address(replay, &given->dsVkAddress) || damaged(replay, call);
    const struct dsVkMissed *missed = &given->dsVkMissed;
    if (id == COMMAND_dsVkMissed && missed->buffer)
        ranges_add(&ENTITY(missed->buffer)->missed,
                   (struct range){missed->offset, missed->offset + missed->size});
    if (id == COMMAND_dsVkLayouts && given->dsVkLayouts.image) {
        ENTITY(given->dsVkLayouts.image)->first_layouts = given->dsVkLayouts.layouts;
        ENTITY(given->dsVkLayouts.image)->first_layout_count = given->dsVkLayouts.count;
    }
    return true;
}

static bool is_step(enum command_id id)
{
    unsigned flags = command_table[id].flags;
    id = command_table[id].canonical;
    return flags & (COMMAND_RECORDED | COMMAND_PSEUDO) || id == COMMAND_vkResetQueryPool ||
           id == COMMAND_vkFreeMemory || id == COMMAND_vkDestroyImage;
}

// Puts a step before the latest batch.
static bool insert_ahead(struct replay *replay, const struct call *call, enum command_id id)
{
    size_t place = replay->steps.count;
    while (place && replay->steps.items[place - 1].id != COMMAND_dsVkBatch)
        place--;
    if (!place--)
        return damaged(replay, call);
    VECTOR_PUSH(&replay->steps, (struct step){0});
    struct step *step = &replay->steps.items[place];
    memmove(step + 1, step, (replay->steps.count - 1 - place) * sizeof(*step));
    *step = (struct step){call, id, .event = step->event, .is_ahead = true};
    return true;
}

static bool load_frame_call(struct replay *replay, const struct call *call, uint64_t event)
{
    enum command_id id = id_of(replay, call);
    if (command_table[id].flags & (COMMAND_CREATES | COMMAND_DESTROYS) &&
        !define(replay, call, event))
        return false;
    if (!is_step(id))
        return true;
    if (id == COMMAND_dsVkAwaited) // its parameters are the same
        return insert_ahead(replay, call, COMMAND_dsVkMemory);
    if (id == COMMAND_dsVkDoubt && !insert_ahead(replay, call, id))
        return false;
    bool is_bulky = id == COMMAND_dsVkMemory || id == COMMAND_dsVkDoubt ||
                    id == COMMAND_dsVkTexels || id == COMMAND_dsVkWritten ||
                    id == COMMAND_dsVkPresented;
    struct step step = {call, id, is_bulky ? NULL : decode(replay, call, &replay->arena),
                        .event = event};
    VECTOR_PUSH(&replay->steps, step);
    return is_bulky || step.arguments;
}

struct ancestry {
    uint64_t id;
    bool is_sound;
};

static void check_parent(void *context, const struct member *member, uint64_t value)
{
    struct ancestry *ancestry = context;
    if (member->kind >= KIND_FIRST_OBJECT && value && !(member->parameter.flags & PARAMETER_OUTPUT))
        ancestry->is_sound &= OBJECT(value)->id < ancestry->id;
}

static bool is_sound(const struct entity *entity)
{
    const struct object *object = &entity->object;
    if (!object->creation)
        return object->kind == KIND_QUEUE || object->kind == KIND_PHYSICAL_DEVICE;
    // What it is made from is older, so there are no cycles.
    struct ancestry ancestry = {object->id, object->info != NULL};
    shape_visit(command_table[object->created_by].shape, object->creation, check_parent, &ancestry);
    if (!ancestry.is_sound || (command_level(object->created_by) == KIND_DEVICE && !object->device))
        return false;
    return object->kind != KIND_IMAGE ||
           (image_info(object)->mipLevels <= LEVEL_LIMIT &&
            image_info(object)->arrayLayers <= LAYER_LIMIT &&
            (!entity->first_layouts || entity->first_layout_count == layouts_count(object)));
}

bool script_load(struct replay *replay)
{
    if (!match_signatures(replay))
        return false;
    VECTOR_EACH(call, &replay->capture->prologue) {
        if (!load_prologue_call(replay, call))
            return false;
        script_tidy(replay);
    }
    uint64_t event = 0;
    VECTOR_EACH(call, &replay->capture->calls) {
        event += !(call->flags & CALL_HIDDEN);
        if (!load_frame_call(replay, call, event))
            return false;
        script_tidy(replay);
    }
    MAP_EACH(entry, &replay->entities)
        if (!is_sound(entry->value))
            return FAIL(replay->error, ERROR_CAPTURE_DAMAGED,
                        "The capture is damaged: it does not say how object %" PRIu64 " was made.",
                        entry->key);
    MAP_EACH(entry, &replay->entities)
        contents_index(entry->value);
    return apply_names(replay);
}

void script_release(struct replay *replay)
{
    doubts_release(&replay->doubts);
    MAP_EACH(entry, &replay->entities) {
        struct entity *entity = entry->value;
        VECTOR_RELEASE(&entity->contents);
        VECTOR_RELEASE(&entity->resources);
        VECTOR_RELEASE(&entity->saved);
        VECTOR_RELEASE(&entity->changed);
        VECTOR_RELEASE(&entity->missed);
        object_clear(&entity->object);
    }
    map_release(&replay->entities);
    VECTOR_RELEASE(&replay->steps);
    VECTOR_RELEASE(&replay->addressed);
    arena_release(&replay->scratch);
    arena_release(&replay->arena);
}
