#include "replay/d3d/profile/traits.h"

#include <string.h>
#include <xxhash.h>

#include "replay/d3d/step.h"

// The runtime unbinds a resource when it is bound elsewhere to be written. So a change of outputs
// leaves all that holds resources in doubt.
enum hold {
    HOLDS_SETTINGS,
    HOLDS_INPUTS,
    HOLDS_OUTPUTS,
    HOLD_COUNT,
};

// What the calls of one method set.
struct setting {
    uint64_t key; // alike for its versions; 0 if it sets nothing
    enum hold hold;
    bool is_never_redundant; // it also sets counters or positions, which draws move
    bool clears, maps, unmaps, polls, ends;
    uint16_t flags; // enum method_flags
};

struct watcher {
    struct map slots[HOLD_COUNT]; // what each was set to, as a hash
    const struct step *last_setter;
    bool has_work;     // that this frame has sent, and has not waited for
    struct map copied; // the resources that this frame has copied to
    struct map ended;  // the queries that it has ended, and whose results have not come
    struct map mapped; // the resources whose map may have waited
    struct map polled; // those that were asked for since the last action
};

static const struct argument *argument_named(const struct call *call, const char *name)
{
    for (unsigned i = 0; i < call->signature->parameter_count; i++)
        if (!strcmp(call->signature->parameters[i].name, name))
            return &call->arguments[i];
    return NULL;
}

static uint64_t number_named(const struct call *call, const char *name, uint64_t otherwise)
{
    const struct argument *argument = argument_named(call, name);
    return argument && argument->form == FORM_SCALAR ? argument->value.u : otherwise;
}

static struct setting setting_of(const struct signature *signature)
{
    enum method_id id = method_named(signature->name);
    const char *name = strrchr(signature->name, ':');
    if (id == METHOD_COUNT || !name++)
        return (struct setting){0};
    struct setting setting = {
        .flags = method_table[id].flags,
        .clears = !strcmp(name, "ClearState") || !strcmp(name, "ExecuteCommandList") ||
                  !strcmp(name, "SwapDeviceContextState"),
        .maps = !strcmp(name, "Map"),
        .unmaps = !strcmp(name, "Unmap"),
        .polls = !strcmp(name, "GetData"),
        .ends = !strcmp(name, "End"),
    };
    if (setting.clears || !(setting.flags & METHOD_SETS_STATE))
        return setting;
    setting.key = XXH3_64bits(name, strcspn(name, "1")) | 1;
    setting.is_never_redundant = strstr(name, "UnorderedAccess") || strstr(name, "SOSet");
    if (setting.is_never_redundant || strstr(name, "RenderTargets"))
        setting.hold = HOLDS_OUTPUTS;
    else if (strstr(name, "Buffer") || strstr(name, "Resources"))
        setting.hold = HOLDS_INPUTS;
    return setting;
}

// Of the item that a call with `count` slots has for one of them, in each of its arrays.
static uint64_t hash_slot(const struct call *call, uint64_t index, uint64_t count)
{
    uint64_t hash = (uintptr_t)call->signature;
    for (unsigned i = 0; i < call->signature->parameter_count; i++) {
        const struct argument *argument = &call->arguments[i];
        size_t size = argument->form == FORM_DATA ? argument->size / count : 0;
        if (size)
            hash =
                XXH3_64bits_withSeed((const char *)argument->value.data + index * size, size, hash);
        hash += i;
    }
    return hash >> 1;
}

static bool repeats_slot(struct map *slots, uint64_t slot, uint64_t hash)
{
    bool is_same = map_get(slots, slot) == map_number(hash);
    map_set(slots, slot, map_number(hash));
    return is_same;
}

static bool repeats(struct map *slots, const struct call *call, const struct setting *setting)
{
    uint64_t first = number_named(call, "StartSlot", UINT64_MAX);
    if (first == UINT64_MAX || call->signature->parameter_count < 3)
        return repeats_slot(slots, setting->key, survey_hash_call(call));
    // `This` and the first slot are followed by their count.
    uint64_t count =
        MINIMUM(call->arguments[2].value.u, D3D11_COMMONSHADER_INPUT_RESOURCE_SLOT_COUNT);
    bool is_same = count > 0;
    for (uint64_t i = 0; i < count; i++)
        is_same &= repeats_slot(slots, setting->key + first + i, hash_slot(call, i, count));
    return is_same;
}

static void forget_from(struct watcher *watcher, enum hold first)
{
    for (enum hold hold = first; hold < HOLD_COUNT; hold++)
        map_release(&watcher->slots[hold]);
}

static uint8_t follow_state(struct watcher *watcher, const struct step *step,
                            const struct setting *setting)
{
    const struct call *call = step->call;
    const struct step *last = watcher->last_setter;
    // A present in the flip model unbinds the back buffer.
    if (call->action == ACTION_PRESENT)
        forget_from(watcher, HOLDS_OUTPUTS);
    if (setting->clears ||
        (setting->key && last && last->call->arguments[0].value.u != call->arguments[0].value.u))
        forget_from(watcher, HOLDS_SETTINGS);
    if (!setting->key || call->error)
        return 0;
    watcher->last_setter = step;
    struct map *slots = &watcher->slots[setting->hold];
    if (!setting->is_never_redundant && repeats(slots, call, setting))
        return EVENT_SETS_STATE | EVENT_IS_REDUNDANT;
    if (setting->hold == HOLDS_OUTPUTS) {
        forget_from(watcher, HOLDS_INPUTS);
        repeats(slots, call, setting);
    }
    return EVENT_SETS_STATE;
}

// In Direct3D 10, a resource maps itself and a query polls itself.
static uint64_t subject_of(const struct call *call, const char *parameter)
{
    return number_named(call, parameter, call->arguments[0].value.u);
}

static bool waits_for_frame(struct watcher *watcher, const struct call *call,
                            const struct setting *setting)
{
    if (setting->maps)
        return number_named(call, "MapType", 0) < D3D11_MAP_WRITE_DISCARD &&
               !(number_named(call, "MapFlags", 0) & D3D11_MAP_FLAG_DO_NOT_WAIT) &&
               map_remove(&watcher->copied, subject_of(call, "pResource"));
    if (!setting->polls)
        return false;
    // A program that asks once does not wait, and one that asks again at once does.
    uint64_t query = subject_of(call, "pAsync");
    if (!map_get(&watcher->ended, query))
        return false;
    bool is_again = map_get(&watcher->polled, query);
    map_set(&watcher->polled, query, watcher);
    if (number_named(call, "result", S_OK) == S_OK)
        map_remove(&watcher->ended, query);
    return is_again;
}

// A map that discards or overwrites nothing in use is the CPU's own work. Of any other, Wine waits
// in the unmap too.
static bool may_wait_itself(struct watcher *watcher, const struct call *call,
                            const struct setting *setting)
{
    if (setting->unmaps)
        return map_remove(&watcher->mapped, subject_of(call, "pResource"));
    if (!setting->maps)
        return setting->flags & METHOD_WAITS;
    if (number_named(call, "MapType", 0) >= D3D11_MAP_WRITE_DISCARD)
        return false;
    map_set(&watcher->mapped, subject_of(call, "pResource"), watcher);
    return true;
}

static void forget_frame(struct watcher *watcher)
{
    map_release(&watcher->copied);
    map_release(&watcher->ended);
    map_release(&watcher->polled);
}

static uint8_t follow_waits(struct watcher *watcher, const struct call *call,
                            const struct setting *setting, bool is_software)
{
    bool waits = !call->error && waits_for_frame(watcher, call, setting);
    bool stalls = waits && watcher->has_work;
    if (call->action || stalls)
        watcher->has_work = !stalls && call->action != ACTION_PRESENT;
    if (call->action)
        map_release(&watcher->polled);
    if (call->action == ACTION_PRESENT)
        forget_frame(watcher);
    if (call->action == ACTION_COPY)
        map_set(&watcher->copied,
                number_named(call, "pDstResource", number_named(call, "pDstBuffer", 0)), watcher);
    if (setting->ends)
        map_set(&watcher->ended, subject_of(call, "pAsync"), watcher);
    bool may_wait = call->action == ACTION_PRESENT || (is_software && call->action) ||
                    may_wait_itself(watcher, call, setting);
    return (stalls ? EVENT_STALLS : 0) | (may_wait ? EVENT_MAY_WAIT : 0);
}

void traits_find(const struct replay *replay, bool is_software, uint8_t *traits)
{
    const struct capture *capture = replay->capture;
    struct setting *settings = memory_allocate(capture->signatures.count * sizeof(*settings));
    for (size_t i = 0; i < capture->signatures.count; i++)
        if (capture->signatures.items[i].parameter_count)
            settings[i] = setting_of(&capture->signatures.items[i]);
    struct watcher watcher = {0};
    for (uint64_t event = 1; event <= capture->events.count; event++) {
        const struct step *step = step_of(replay, event);
        const struct setting *setting =
            &settings[step->call->signature - capture->signatures.items];
        traits[event] =
            follow_state(&watcher, step, setting) |
            follow_waits(&watcher, step->call, setting, is_software && !step->is_listed) |
            (step->is_listed ? EVENT_WAS_RECORDED : 0);
    }
    forget_from(&watcher, HOLDS_SETTINGS);
    forget_frame(&watcher);
    map_release(&watcher.mapped);
    free(settings);
}
