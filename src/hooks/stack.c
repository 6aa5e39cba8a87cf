#include "hooks/stack.h"

#include <errno.h>
#include <pthread.h>

#include "base/bytes.h"
#include "base/map.h"
#include "base/vector.h"
#include "hooks/places.h"
#include "hooks/stream.h"

enum {
    DEPTH_LIMIT = 256
};

struct kept_stack {
    struct bytes places;
    unsigned sent_in;
};

bool stack_is_wanted;

static struct {
    // It is never held across a call into the loader, whose own lock a thread that draws may hold.
    pthread_mutex_t lock;
    VECTOR(struct kept_stack) stacks;
    // These two hold only until a module is unloaded.
    struct map numbers; // by the hash of the return addresses
    VECTOR(struct module) modules;
    uint64_t unloads;
} kept = {.lock = PTHREAD_MUTEX_INITIALIZER};

void stack_enable(void)
{
    if (!stack_is_wanted)
        places_prepare();
    stack_is_wanted = true;
}

// Another thread may have been changing it all, so nothing is freed.
void stack_forget(void)
{
    kept = (__typeof__(kept)){.lock = PTHREAD_MUTEX_INITIALIZER};
}

static bool holds(const struct module *module, uintptr_t address)
{
    return module->start <= address && address < module->end;
}

static void append_place_in(struct bytes *out, const struct module *module, uintptr_t address)
{
    if (holds(module, (uintptr_t)stack_take))
        return;
    bytes_append_number(out, address - module->bias);
    bytes_append(out, module->description.data, module->description.size);
}

// Our own frames are left out.
static void append_place(struct bytes *out, uintptr_t address)
{
    pthread_mutex_lock(&kept.lock);
    const struct module *known = NULL;
    VECTOR_EACH(module, &kept.modules)
        known = holds(module, address - 1) ? module : known;
    if (known)
        append_place_in(out, known, address);
    pthread_mutex_unlock(&kept.lock);
    if (known)
        return;

    struct module module;
    if (!places_find_module(address - 1, &module)) {
        // Code that the program made as it ran has no module.
        bytes_append_number(out, address);
        bytes_append(out, "\0", 2);
        return;
    }
    append_place_in(out, &module, address);
    pthread_mutex_lock(&kept.lock);
    VECTOR_PUSH(&kept.modules, module);
    pthread_mutex_unlock(&kept.lock);
}

// 0 if it is new.
static uint32_t look_up(uint64_t hash)
{
    uint64_t unloads = places_count_unloads();
    pthread_mutex_lock(&kept.lock);
    if (unloads > kept.unloads) {
        kept.unloads = unloads;
        map_release(&kept.numbers);
        VECTOR_EACH(module, &kept.modules)
            bytes_release(&module->description);
        kept.modules.count = 0;
    }
    uint32_t number = (uint32_t)(uintptr_t)map_get(&kept.numbers, hash);
    pthread_mutex_unlock(&kept.lock);
    return number;
}

static uint32_t keep(uint64_t hash, void *const *addresses, int count)
{
    struct kept_stack stack = {0};
    for (int i = 0; i < count; i++)
        append_place(&stack.places, (uintptr_t)addresses[i]);
    if (!stack.places.size)
        return 0;
    pthread_mutex_lock(&kept.lock);
    VECTOR_PUSH(&kept.stacks, stack);
    size_t number = kept.stacks.count;
    map_set(&kept.numbers, hash, (void *)number);
    pthread_mutex_unlock(&kept.lock);
    return (uint32_t)number;
}

uint32_t stack_take(void)
{
    int saved_errno = errno;
    void *addresses[DEPTH_LIMIT];
    int count = places_trace(addresses, DEPTH_LIMIT);
    uint64_t hash = 0;
    for (int i = 0; i < count; i++) {
        hash = (hash ^ (uintptr_t)addresses[i]) * 0x9e3779b97f4a7c15U;
        hash ^= hash >> 29;
    }
    uint32_t number = look_up(hash) ?: keep(hash, addresses, count);
    errno = saved_errno;
    return number;
}

void stack_send(uint32_t number)
{
    if (!number)
        return;
    // Sending may wait for the tool. The places never move, though the list of them may.
    pthread_mutex_lock(&kept.lock);
    struct kept_stack *stack = number <= kept.stacks.count ? &kept.stacks.items[number - 1] : NULL;
    struct bytes places = {0};
    if (stack && stack->sent_in != stream_serial()) {
        stack->sent_in = stream_serial();
        places = stack->places;
    }
    pthread_mutex_unlock(&kept.lock);
    if (stack)
        stream_stack(number, places.data, places.size);
}
