#include "hooks/d3d/arguments.h"

#include <wchar.h>

#include "base/memory.h"
#include "hooks/d3d/capture.h"
#include "hooks/d3d/facet.h"
#include "hooks/d3d/packing.h"
#include "hooks/d3d/wrap.h"

enum {
    OBJECT_ARRAY_LIMIT = 1 << 20, // no true array is longer
    TEXT_LIMIT = 1 << 20,
};

// In an output that the runtime has not written.
#define UNTOUCHED ((void *)UINTPTR_MAX)

// NOLINTBEGIN(bugprone-macro-parentheses): it declares its first argument
#define PLACE_EACH(member_, shape, places)                                     \
    for (const uint8_t *place = (shape)->places; *place != SHAPE_END; place++) \
        for (const struct member *member_ = &(shape)->members[*place]; member_; member_ = NULL)
// NOLINTEND(bugprone-macro-parentheses)

static void **field_of(const struct member *member, const void *owner)
{
    return (void **)((char *)owner + member->offset);
}

static bool is_output(const struct member *member)
{
    return member->parameter.flags & PARAMETER_OUTPUT;
}

static void **take_slots(struct passage *passage, uint64_t count)
{
    void **slots = passage->slots + passage->slot_count;
    if (passage->slot_count + count > ARRAY_COUNT(passage->slots))
        return arena_allocate(passage->arena, count * sizeof(*slots));
    passage->slot_count += count;
    return slots;
}

void arguments_unwrap(enum method_id id, const void *given, struct passage *passage)
{
    const struct shape *shape = method_table[id].shape;
    memcpy(&passage->real, given, shape->size);
    passage->slot_count = 0;
    PLACE_EACH(member, shape, converted) {
        if (is_output(member))
            member_items(member, given, &passage->counts[*place]);
        if (!member->kind)
            continue;
        void **field = field_of(member, &passage->real);
        if (member->form == MEMBER_PLAIN) {
            *field = facet_unwrap(*field);
            continue;
        }
        uint64_t count;
        void *const *items = member_items(member, given, &count);
        if (!items || count > OBJECT_ARRAY_LIMIT)
            continue;
        void **slots = *field = take_slots(passage, count);
        for (uint64_t i = 0; i < count; i++)
            slots[i] = is_output(member) ? UNTOUCHED : facet_unwrap(items[i]);
    }
}

static void wrap_output(enum method_id id, const struct member *member, void *given, void **slots,
                        uint64_t count)
{
    const struct method *method = &method_table[id];
    const struct member *result = &method->shape->members[method->shape->member_count - 1];
    struct object *maker = method->owner ? facet_object(*(void **)given) : NULL;
    bool defines = method->flags & METHOD_DEFINES;
    // An output with no type comes just after its IID.
    const IID *iid = member->kind == INTERFACE_IUnknown ? *field_of(member - 1, given) : NULL;
    void **outputs = *field_of(member, given);
    for (uint64_t i = 0; i < count; i++) {
        if (slots[i] == UNTOUCHED)
            continue;
        if (!slots[i] || FAILED(method_status(id, given)))
            outputs[i] = slots[i];
        else if (!iid)
            outputs[i] = wrap(slots[i], member->kind, maker, defines);
        else if (!(outputs[i] = wrap_as(slots[i], iid, maker, defines)))
            *(HRESULT *)field_of(result, given) = E_NOINTERFACE;
    }
}

void arguments_wrap(enum method_id id, void *given, const struct passage *passage)
{
    const struct shape *shape = method_table[id].shape;
    const struct member *last = &shape->members[shape->member_count - 1];
    if (last->parameter.flags & PARAMETER_RESULT)
        member_store(last, field_of(last, given),
                     member_load(last, field_of(last, &passage->real)));
    PLACE_EACH(member, shape, followed) {
        if (!is_output(member))
            continue;
        void **slots = *field_of(member, &passage->real);
        if (member->kind && slots != *field_of(member, given))
            wrap_output(id, member, given, slots, passage->counts[*place]);
        if (member->count && member->count(given) > passage->counts[*place])
            *field_of(member, given) = NULL;
    }
}

void arguments_narrow(struct bytes *out, const WCHAR *text, size_t limit)
{
    int length = text ? (int)wcsnlen(text, limit) : 0, room = 3 * length;
    if (!length)
        return;
    char *place = (char *)bytes_extend(out, (size_t)room);
    out->size -= (size_t)(room - WideCharToMultiByte(CP_UTF8, 0, text, length, place, room, 0, 0));
}

// NULL unless it is all ASCII, which takes neither the heap nor the system.
static const char *narrow_plainly(const WCHAR *text, size_t limit, struct arena *arena)
{
    size_t length = 0;
    for (; length < limit && text[length]; length++)
        if (text[length] >= 0x80)
            return NULL;
    char *copy = arena_allocate(arena, length + 1);
    for (size_t i = 0; i < length; i++)
        copy[i] = (char)text[i];
    return copy;
}

static const char *text_of(const struct member *member, const void *given, struct arena *arena)
{
    char room[WRAP_NAME_SIZE];
    if (member->origin == ORIGIN_GUID) {
        const char *name = wrap_name_guid(given, room);
        return arena_copy(arena, name, strlen(name));
    }
    size_t limit = member->form == MEMBER_FIXED ? member->length / sizeof(WCHAR) : TEXT_LIMIT;
    const char *copy = narrow_plainly(given, limit, arena);
    if (copy)
        return copy;
    struct bytes text = {0};
    arguments_narrow(&text, given, limit);
    copy = arena_copy(arena, text.data, text.size);
    bytes_release(&text);
    return copy;
}

// Descriptions of adapters and outputs begin with a name.
static void *narrow_name(const struct shape *shape, const void *given, struct arena *arena)
{
    const struct member *name = &shape->members[0];
    char *copy = arena_copy(arena, given, shape->size);
    (void)strncpy(copy, text_of(name, given, arena), name->length - 1U);
    copy[name->length - 1] = 0;
    return copy;
}

void arguments_link(enum method_id id, void *copy, enum linking linking, struct copier *copier)
{
    const struct shape *shape = method_table[id].shape;
    bool has_failed = FAILED(method_status(id, copy));
    struct packing packing = {0};
    void **packed = NULL;
    PLACE_EACH(member, shape, converted) {
        void **field = field_of(member, copy);
        if (!*field || (member->form == MEMBER_PLAIN && !member->is_used))
            continue;
        if (member->origin == ORIGIN_PACKED) {
            if (linking == LINK_TEXELS && !has_failed)
                packing = packing_take(id, copy, copier);
            packed = field;
            *field = NULL;
        } else if (member->form == MEMBER_PLAIN
                       ? !member->is_used(copy)
                       : is_output(member) && (linking == LINK_INPUTS || has_failed)) {
            *field = NULL;
        } else if (member->origin != ORIGIN_AS_IS) {
            *field = (void *)text_of(member, *field, copier->arena);
        } else if (member->shape && member->shape->members[0].origin == ORIGIN_WIDE) {
            *field = narrow_name(member->shape, *field, copier->arena);
        }
    }
    shape_deepen(shape, copy, copier);
    if (packed)
        memcpy(packed, &packing, sizeof(packing));
}

struct object *arguments_object(enum method_id id, const void *pointer)
{
    if (!pointer || facet_is_ours(pointer))
        return facet_object(pointer);
    // An interface that we do not wrap can give the program the runtime's own pointers.
    object_lock();
    const struct facet *facet = facet_find(pointer);
    struct object *object = facet ? facet->object : NULL;
    object_unlock();
    if (!object && method_table[id].flags & (METHOD_COMMAND | METHOD_DEFINES))
        capture_always_incomplete("%s was given an object whose making was not recorded",
                                  method_table[id].name);
    return object;
}
