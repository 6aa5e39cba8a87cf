#include "shader/debugger/scope.h"

#include <string.h>

#include "base/hash.h"
#include "shader/debugger/watch.h"

enum {
    INTERMEDIATES_SHOWN = 24
};

const char *scope_name(enum scope_kind kind)
{
    static const char *const names[] = {
#define X(kind, name) name,
        SCOPE_KINDS(X)
#undef X
    };
    return names[kind];
}

// The type of a block whose members stand by themselves, or NULL.
static const struct module_type *open_block(const struct vantage *vantage,
                                            const struct source_variable *source)
{
    const struct module_variable *variable =
        *source->name ? NULL : module_variable_of(vantage->module, source->id);
    return variable && variable->type->kind == MODULE_STRUCT ? variable->type : NULL;
}

// A module with no names still tells its built-ins apart.
static const char *member_name(const struct vantage *vantage, const struct module_type *block,
                               uint32_t index)
{
    static const char *const built_ins[] = {
        [SpvBuiltInPosition] = "gl_Position",
        [SpvBuiltInPointSize] = "gl_PointSize",
        [SpvBuiltInClipDistance] = "gl_ClipDistance",
        [SpvBuiltInCullDistance] = "gl_CullDistance",
    };
    const struct spirv *module = &vantage->module->spirv;
    const char *name = block->members[index].name;
    if (*name || !spirv_is_decorated(module, block->id, index, SpvDecorationBuiltIn))
        return name;
    uint32_t built_in = spirv_decoration(module, block->id, index, SpvDecorationBuiltIn);
    return built_in < ARRAY_COUNT(built_ins) && built_ins[built_in] ? built_ins[built_in] : "";
}

static bool find_member(const struct vantage *vantage, const char *name, struct meaning *meaning)
{
    for (const struct source_variable *variable = source_map_named(vantage->map, "", 0); variable;
         variable = variable->namesake) {
        const struct module_type *block = open_block(vantage, variable);
        for (uint32_t i = 0; block && i < block->count; i++) {
            *meaning = (struct meaning){variable, variable->id, (int32_t)i};
            if (!strcmp(member_name(vantage, block, i), name))
                return true;
        }
    }
    return false;
}

// Registers that are indexed are an array, so "v2" may stand for v[2].
static bool find_register(const struct vantage *vantage, const char *name, struct meaning *meaning)
{
    size_t letters = strcspn(name, "0123456789");
    const struct source_variable *file = source_map_named(vantage->map, name, letters);
    const struct module_variable *array =
        file ? module_variable_of(vantage->module, file->id) : NULL;
    char *end;
    uint64_t index = strtoull(name + letters, &end, 10);
    if (!vantage->map->has_registers || !array || !letters || *end || array->vertex_count ||
        index >= array->type->count)
        return false;
    *meaning = (struct meaning){file, file->id, (int32_t)index};
    return true;
}

bool scope_find(const struct vantage *vantage, const char *name, struct meaning *meaning,
                struct error *error)
{
    const char *bare = name + (*name == '%');
    const struct source_variable *last = source_map_named(vantage->map, bare, strlen(bare));
    for (const struct source_variable *variable = last; variable; variable = variable->namesake) {
        *meaning = (struct meaning){variable, variable->id, MODULE_NONE};
        // A result is there for as long as the thread has it.
        if (variable->is_intermediate || source_map_is_visible(variable, vantage->at))
            return true;
    }
    if (find_member(vantage, bare, meaning) || find_register(vantage, bare, meaning))
        return true;
    uint64_t id = bare[strspn(bare, "0123456789")] ? 0 : strtoull(bare, NULL, 10);
    *meaning = (struct meaning){NULL, id <= UINT32_MAX ? (uint32_t)id : 0, MODULE_NONE};
    return meaning->id ||
           FAIL(error, ERROR_OUT_OF_RANGE,
                last ? "%s is not in scope here." : "The shader uses nothing named %s.", name);
}

bool scope_read_position(const struct vantage *vantage, const char *name, struct datum *datum)
{
    if (!vantage->group || strncmp(name, "gl_", strlen("gl_")) != 0)
        return false;
    const uint32_t *size = vantage->module->local_size;
    uint32_t local[3], global[3];
    for (uint32_t i = 0, rest = vantage->thread; i < 3; rest /= size[i++]) {
        local[i] = rest % size[i];
        global[i] = vantage->group[i] * size[i] + local[i];
    }
    const struct {
        const char *name;
        const uint32_t *numbers;
        uint8_t count;
    } all[] = {
        {"gl_WorkGroupID", vantage->group, 3},
        {"gl_WorkGroupSize", size, 3},
        {"gl_LocalInvocationID", local, 3},
        {"gl_GlobalInvocationID", global, 3},
        {"gl_LocalInvocationIndex", &vantage->thread, 1},
    };
    ARRAY_EACH(each, all) {
        if (strcmp(each->name, name) != 0)
            continue;
        *datum = datum_make((struct datum_shape){MODULE_UNSIGNED, 32, each->count, 1});
        for (unsigned i = 0; i < each->count; i++)
            datum_set_integer(datum, i, each->numbers[i]);
        return true;
    }
    return false;
}

static bool is_idle(const struct module_variable *variable)
{
    return variable && !variable->function && !variable->is_used;
}

bool scope_read(const struct vantage *vantage, const char *name, struct meaning meaning,
                struct datum *datum, struct error *error)
{
    struct machine_value value;
    if (is_idle(module_variable_of(vantage->module, meaning.id)))
        return FAIL(error, ERROR_OUT_OF_RANGE, "The shader never uses %s, so it has no value.",
                    name);
    if (!machine_value(vantage->machine, vantage->thread, meaning.id, &value))
        return FAIL(error, ERROR_OUT_OF_RANGE, "%s has no value yet.", name);
    bool is_register =
        vantage->map->has_registers && module_variable_of(vantage->module, meaning.id);
    *datum = (is_register ? datum_of_bits : datum_of)(vantage->machine, &value);
    if (meaning.member != MODULE_NONE)
        *datum = datum_part(datum, (uint32_t)meaning.member);
    return true;
}

static enum scope_kind kind_of(const struct source_variable *source,
                               const struct module_variable *variable)
{
    if (source->kind != SOURCE_GLOBAL)
        return SCOPE_LOCALS;
    switch (variable ? variable->storage : SpvStorageClassPrivate) {
    case SpvStorageClassPrivate:
        return SCOPE_GLOBALS;
    case SpvStorageClassWorkgroup:
        return SCOPE_SHARED;
    case SpvStorageClassInput:
        return SCOPE_INPUTS;
    case SpvStorageClassOutput:
        return SCOPE_OUTPUTS;
    case SpvStorageClassStorageBuffer:
    case SpvStorageClassAtomicCounter:
        return SCOPE_BUFFERS;
    default:
        return SCOPE_UNIFORMS;
    }
}

// Most members of gl_PerVertex are only ever declared.
static bool is_unset_built_in(const struct scope_entry *member)
{
    if (member->variable->storage != SpvStorageClassOutput ||
        strncmp(member->name, "gl_", 3) != 0 || !strcmp(member->name, "gl_Position"))
        return false;
    const struct datum *whole = &member->datum;
    for (uint32_t i = 0; i < (whole->count ?: 1); i++) {
        struct datum part = whole->count ? datum_part(whole, i) : *whole;
        if (!datum_is_unknown(&part))
            return false;
    }
    return true;
}

// Entries are added from the last to the first.
static void add_entries(struct scope *scope, const struct vantage *vantage,
                        const struct source_variable *source)
{
    struct scope_entry entry = {source->name,
                                .variable = module_variable_of(vantage->module, source->id)};
    struct meaning meaning = {source, source->id, MODULE_NONE};
    struct error ignored;
    if (source->expression ? !watch_constant(vantage, source, &scope->arena, &entry.datum)
                           : !scope_read(vantage, source->name, meaning, &entry.datum, &ignored))
        return;
    const struct module_type *block = open_block(vantage, source);
    for (uint32_t i = block ? block->count : 0; i--;) {
        struct scope_entry member = {member_name(vantage, block, i), datum_part(&entry.datum, i),
                                     entry.variable};
        if (*member.name && !is_unset_built_in(&member))
            VECTOR_PUSH(&scope->entries, member);
    }
    if (!block)
        VECTOR_PUSH(&scope->entries, entry);
}

void scope_list(struct scope *scope, const struct vantage *vantage, enum scope_kind kind)
{
    struct map seen = {0};
    size_t intermediates = 0;
    for (size_t i = vantage->map->variables.count; i--;) {
        const struct source_variable *source = &vantage->map->variables.items[i];
        if (source->is_macro || !source_map_is_visible(source, vantage->at) ||
            kind_of(source, module_variable_of(vantage->module, source->id)) != kind ||
            (source->is_intermediate && intermediates++ >= INTERMEDIATES_SHOWN))
            continue;
        uint64_t key = hash_bytes(source->name, strlen(source->name));
        if (*source->name && map_get(&seen, key))
            continue;
        map_set(&seen, key, (void *)source);
        add_entries(scope, vantage, source);
    }
    map_release(&seen);
    struct scope_entry *entries = scope->entries.items;
    for (size_t i = 0, count = scope->entries.count; i < count / 2; i++) {
        struct scope_entry early = entries[i];
        entries[i] = entries[count - 1 - i];
        entries[count - 1 - i] = early;
    }
}

void scope_release(struct scope *scope)
{
    VECTOR_RELEASE(&scope->entries);
    arena_release(&scope->arena);
}
