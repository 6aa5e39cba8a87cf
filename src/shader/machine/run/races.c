// Data races, found by keeping a few of the latest accesses to each word of memory.
//
// A clock ticks at each barrier and each new group. An earlier access is ordered before the present
// one if it is the same thread's, or if a barrier of both threads has passed since.
#include <inttypes.h>
#include <stdio.h>

#include "shader/machine/path.h"
#include "shader/machine/run/state.h"

enum {
    WORD_SIZE = 4,
    PAGE_WORDS = 256,
    SHADOW_BUDGET = 256 << 20, // bytes
};

struct access {
    uint32_t clock; // 0 if there is none
    uint32_t instruction : 28, kind : 4;
    uint16_t thread;
    uint16_t bytes : 4;     // a bit for each of the word's
    uint16_t agreeing : 12; // how many other threads have written the same since
};

struct word {
    struct access write;     // the latest that was not atomic
    struct access others[2]; // reads and atomics, of two threads where there are two
};

struct past_group {
    uint32_t clock, id[3];
};

struct races {
    struct map pages; // by address
    uint64_t last_key;
    struct word *last_page;
    uint32_t clock, group_began, group_barrier;
    uint32_t subgroup_barriers[MACHINE_THREAD_LIMIT];
    VECTOR(struct past_group) groups;
    bool group_is_listed;
    bool has_used_atomic; // in this group
    bool has_used_lock;   // likewise, of a kind from which locks are made
};

struct races *races_create(void)
{
    return memory_allocate(sizeof(struct races));
}

static void forget(struct races *races)
{
    MAP_EACH(entry, &races->pages)
        free(entry->value);
    map_release(&races->pages);
    VECTOR_RELEASE(&races->groups);
    *races = (struct races){0};
}

void races_destroy(struct races *races)
{
    if (races)
        forget(races);
    free(races);
}

void races_begin(struct machine *machine)
{
    struct races *races = machine->races;
    if (races->clock > UINT32_MAX / 2) {
        forget(races);
        findings_mark_incomplete(machine);
    }
    races->group_began = races->group_barrier = ++races->clock;
    races->group_is_listed = races->has_used_atomic = races->has_used_lock = false;
}

void races_pass_barrier(struct machine *machine, bool is_of_group)
{
    struct races *races = machine->races;
    races->clock++;
    if (is_of_group)
        races->group_barrier = races->clock;
    else
        LANE_EACH(lane, machine)
            races->subgroup_barriers[lane / machine->options.subgroup_size] = races->clock;
}

static struct word *find_word(struct machine *machine, uintptr_t address)
{
    struct races *races = machine->races;
    uint64_t key = address / WORD_SIZE / PAGE_WORDS;
    if (!races->last_page || key != races->last_key) {
        size_t size = PAGE_WORDS * sizeof(struct word);
        races->last_key = key;
        races->last_page = map_get(&races->pages, key);
        if (!races->last_page && races->pages.count * size >= SHADOW_BUDGET) {
            findings_mark_incomplete(machine);
            return NULL;
        }
        if (!races->last_page)
            map_set(&races->pages, key, races->last_page = memory_allocate(size));
    }
    return &races->last_page[address / WORD_SIZE % PAGE_WORDS];
}

// Whether an access can no longer race with one of this thread's.
static inline bool is_ordered(const struct machine *machine, const struct access *earlier,
                              size_t lane, const struct access_target *target)
{
    const struct races *races = machine->races;
    // Each group has shared memory of its own, in the same place.
    if (earlier->clock < races->group_began)
        return !earlier->clock || !target->binding;
    if (earlier->thread == lane || earlier->clock < races->group_barrier)
        return true;
    uint32_t size = machine->options.subgroup_size;
    return (earlier->thread ^ lane) < size &&
           earlier->clock < races->subgroup_barriers[lane >> __builtin_ctz(size)];
}

static bool is_atomic(enum access_kind kind)
{
    return kind >= ACCESS_ATOMIC_READ;
}

static bool changes(enum access_kind kind)
{
    return kind == ACCESS_WRITE || kind == ACCESS_ATOMIC;
}

// Threads can order their accesses by atomics and memory barriers, which are not followed here.
static bool may_be_synchronized(const struct machine *machine, const struct access *earlier,
                                const struct access *later, const struct access_target *target)
{
    const struct races *races = machine->races;
    bool is_coherent = target->binding && (!target->variable || target->variable->is_coherent ||
                                           machine->code->has_memory_model);
    if (machine->code->has_interlock)
        return true;
    // A loop around a compare-and-swap starts from a plain read, and copes with a stale one.
    const struct module_instruction *instructions = machine->module->instructions;
    const struct access *other = earlier->kind == ACCESS_READ ? later : earlier;
    bool has_read = earlier->kind == ACCESS_READ || later->kind == ACCESS_READ;
    if (has_read && instructions[other->instruction].opcode == SpvOpAtomicCompareExchange)
        return true;
    // This is how GLSL spells an atomic load.
    if (is_coherent && has_read && is_atomic(other->kind))
        return true;
    if (is_coherent && earlier->clock < races->group_began)
        return races->has_used_lock ||
               (races->has_used_atomic && machine->code->has_memory_barrier);
    return races->has_used_lock && (is_coherent || !target->binding);
}

static void describe_target(const struct access_target *target, char *text, size_t size)
{
    if (!target->binding) {
        struct path path = path_of_variable(target->variable);
        path_add_cell(&path, target->variable->type, target->offset, &(uint32_t){0});
        (void)snprintf(text, size, "%s '%.60s'",
                       target->variable->storage == SpvStorageClassOutput ? "output" : "shared",
                       path.text);
    } else if (target->binding->image.texture) {
        uint32_t width = MAXIMUM(target->binding->image.texture->width, 1);
        (void)snprintf(text, size, "texel %" PRIu64 ",%" PRIu64 " of '%.60s'",
                       target->offset % width, target->offset / width, target->binding->name);
    } else if (target->variable) {
        (void)snprintf(text, size, "byte %" PRIu64 " of buffer '%.60s'", target->offset,
                       *target->binding->name ? target->binding->name
                                              : path_of_variable(target->variable).text);
    } else {
        (void)snprintf(text, size, "address 0x%" PRIx64, target->binding->address + target->offset);
    }
}

static struct finding_place place_of(const struct races *races, const struct access *access)
{
    size_t low = 0, high = races->groups.count;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        *(races->groups.items[middle].clock <= access->clock ? &low : &high) = middle;
    }
    const uint32_t *id = races->groups.items[low].id;
    return (struct finding_place){access->instruction, access->thread, {id[0], id[1], id[2]}};
}

static void report(struct machine *machine, const struct access *earlier,
                   const struct access *later, const struct access_target *target)
{
    static const char *const verbs[][2] = {
        [ACCESS_READ] = {"reads", "reads"},
        [ACCESS_WRITE] = {"writes", "writes"},
        [ACCESS_SILENT_WRITE] = {"writes", "writes"},
        [ACCESS_ATOMIC_READ] = {"atomically reads", "reads atomically"},
        [ACCESS_ATOMIC] = {"atomically changes", "changes atomically"},
    };
    if (may_be_synchronized(machine, earlier, later, target))
        return;
    struct finding_place other = place_of(machine->races, earlier);
    struct finding *finding =
        findings_add(machine, FINDING_RACE, findings_place(machine, later->thread), &other);
    if (!finding)
        return;
    char what[128];
    describe_target(target, what, sizeof(what));
    SpvExecutionModel stage = machine->module->stage;
    bool is_compute = stage == SpvExecutionModelGLCompute;
    bool is_near = earlier->clock >= machine->races->group_began;
    bool has_barriers = is_compute || stage == SpvExecutionModelTessellationControl;
    findings_describe(finding, "a thread %s %s, which %s %s%s", verbs[later->kind][0], what,
                      is_compute && !is_near ? "one of another workgroup" : "another",
                      verbs[earlier->kind][1],
                      has_barriers && is_near ? " with no barrier between them" : "");
}

static bool conflicts(const struct machine *machine, const struct access *earlier,
                      const struct access *later)
{
    if (!(earlier->bytes & later->bytes) || (is_atomic(earlier->kind) && is_atomic(later->kind)))
        return false;
    if (later->kind == ACCESS_SILENT_WRITE)
        return earlier->kind == ACCESS_ATOMIC;
    if (changes(later->kind))
        return true;
    // If every thread wrote the same, each reads what it wrote itself.
    bool is_unanimous = earlier->agreeing + 1u >= machine->group.threads &&
                        earlier->clock >= machine->races->group_began;
    return (changes(earlier->kind) || earlier->kind == ACCESS_SILENT_WRITE) && !is_unanimous;
}

static void access_word(struct machine *machine, struct word *word, struct access access,
                        const struct access_target *target)
{
    struct access *slots[] = {&word->write, &word->others[0], &word->others[1]};
    bool are_ordered[3];
    for (size_t i = 0; i < 3; i++) {
        are_ordered[i] = is_ordered(machine, slots[i], access.thread, target);
        if (!are_ordered[i] && conflicts(machine, slots[i], &access))
            report(machine, slots[i], &access, target);
    }
    if (access.kind == ACCESS_SILENT_WRITE && !are_ordered[0] &&
        word->write.clock >= machine->races->group_began && word->write.bytes == access.bytes) {
        word->write.agreeing += word->write.agreeing < MACHINE_THREAD_LIMIT;
    } else if (access.kind == ACCESS_WRITE || access.kind == ACCESS_SILENT_WRITE) {
        word->write = access;
    } else if (!are_ordered[1] || (word->others[0].kind == ACCESS_ATOMIC && word->others[0].clock &&
                                   access.kind != ACCESS_ATOMIC)) {
        word->others[1] = access;
    } else {
        word->others[0] = access;
    }
}

void races_access(struct machine *machine, size_t lane, enum access_kind kind,
                  const struct access_target *target)
{
    struct races *races = machine->races;
    if (machine->now.threads[lane].is_helper)
        return;
    if (!races->group_is_listed) {
        const uint32_t *id = machine->group.id;
        VECTOR_PUSH(&races->groups, (struct past_group){races->group_began, {id[0], id[1], id[2]}});
        races->group_is_listed = true;
    }
    if (is_atomic(kind)) {
        SpvOp opcode = machine->module->instructions[machine->instruction].opcode;
        races->has_used_atomic = true;
        races->has_used_lock |=
            opcode >= SpvOpAtomicExchange && opcode <= SpvOpAtomicCompareExchangeWeak;
    }
    struct access access = {races->clock, machine->instruction, kind, lane, 0, 0};
    for (uintptr_t at = (uintptr_t)target->bytes, end = at + target->size; at < end;) {
        uintptr_t size = MINIMUM(end - at, WORD_SIZE - at % WORD_SIZE);
        struct word *word = find_word(machine, at);
        access.bytes = ((1u << size) - 1) << at % WORD_SIZE;
        if (word)
            access_word(machine, word, access, target);
        at += size;
    }
}
