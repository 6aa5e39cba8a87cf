#include "analysis/shading/writes.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "analysis/shading/recast.h"

enum {
    // On a run of the whole event, which tells what the other groups make of the same memory.
    WHOLE_STEP_LIMIT = 100 * 1000 * 1000,
    UNWRITTEN_BYTE_LIMIT = 16 << 20,
};

// The scalar at an offset in a block, or NULL. With `name`, it appends the way there.
static const struct module_type *scalar_at(const struct module_type *type, uint64_t offset,
                                           struct bytes *name)
{
    while (type && type->kind == MODULE_STRUCT) {
        const struct module_member *found = NULL;
        for (const struct module_member *each = type->members; each < type->members + type->count;
             each++)
            if (each->offset <= offset && (!found || each->offset > found->offset))
                found = each;
        if (!found)
            return NULL;
        if (name && *found->name)
            bytes_print(name, ".%s", found->name);
        else if (name)
            bytes_print(name, ".%td", found - type->members);
        offset -= found->offset;
        for (type = found->type; type->kind == MODULE_ARRAY && type->stride; type = type->element) {
            if (name)
                bytes_print(name, "[%" PRIu64 "]", offset / type->stride);
            offset %= type->stride;
        }
    }
    if (name && type && type->kind == MODULE_VECTOR && type->bits >= 8)
        bytes_print(name, "%s", judge_suffix(type, (uint32_t)(offset / (type->bits / 8))).text);
    return type && type->number ? type : NULL;
}

static const struct store_block *block_at(const struct holding *holding, uint64_t byte)
{
    VECTOR_EACH(block, &holding->blocks)
        if (block->range.start <= byte && byte < block->range.end)
            return block;
    return NULL;
}

static double number_of(enum module_kind kind, size_t size, uint64_t bits)
{
    union value value = {.u = bits};
    unsigned spare = 64 - 8 * (unsigned)size;
    if (kind == MODULE_FLOAT && size > 1)
        return size == 8 ? value.d : size == 4 ? value.f : recast_small_float((uint32_t)bits, 16);
    return kind == MODULE_SIGNED ? (double)((int64_t)(bits << spare) >> spare) : (double)bits;
}

// Where no block gives a type, as behind a device address.
static bool looks_like_float(uint64_t bits)
{
    double size = fabs(number_of(MODULE_FLOAT, 4, bits));
    return size == 0 || (size > 1e-20 && size < 1e20);
}

// Returns the number's size.
static size_t judge_number(struct judge *judge, const struct holding *holding, uint64_t byte,
                           const uint8_t *ours, const uint8_t *drivers, uint64_t room)
{
    const struct store_block *block = block_at(holding, byte);
    uint64_t offset = block ? byte - block->range.start : 0, bits[2] = {0};
    const struct module_type *type = block ? scalar_at(block->type, offset, NULL) : NULL;
    size_t size = type && type->bits >= 8 ? type->bits / 8 : 4;
    for (size_t i = 1; i < size; i++)
        size = i < room && holding_is_written(holding, byte + i) ? size : 1;
    memcpy(&bits[0], ours, size);
    memcpy(&bits[1], drivers, size);
    enum module_kind kind =
        type ? type->number
        : block == NULL && size == 4 && looks_like_float(bits[0]) && looks_like_float(bits[1])
            ? MODULE_FLOAT
            : MODULE_UNSIGNED;
    double first = number_of(kind, size, bits[0]), second = number_of(kind, size, bits[1]);
    bool is_same = bits[0] == bits[1] ||
                   (kind == MODULE_FLOAT && size > 1 && judge_excess(judge, first, second, 0) == 0);
    struct bytes name = {0};
    if (!is_same && type && judge->comparison->difference_count < SHADING_DIFFERENCE_LIMIT) {
        bytes_print(&name, "%s", block->name);
        scalar_at(block->type, offset, &name);
        bytes_print(&name, ", ");
    }
    judge_note(judge, is_same, first, second, "%.200sbyte %" PRIu64 " of resource %" PRIu64,
               name.size ? (const char *)name.data : "", byte, holding->resource);
    bytes_release(&name);
    return size;
}

static struct range written_span(const struct holding *holding)
{
    uint64_t first = 0, end = holding->size / 64 + 1;
    while (first < end && !holding->written[first])
        first++;
    while (end > first && !holding->written[end - 1])
        end--;
    return (struct range){MINIMUM(64 * first, holding->size), MINIMUM(64 * end, holding->size)};
}

// `holding` says what to compare, and `values` has our side of it.
static bool judge_buffer(const struct store *store, struct judge *judge,
                         const struct holding *holding, const struct holding *values,
                         struct error *error)
{
    struct range span = written_span(holding);
    struct bytes after = {0};
    bool worked = span.start == span.end ||
                  store_read_bytes(store, false, holding->resource, span, &after, error);
    for (uint64_t byte = span.start; worked && byte < span.end;)
        byte += !holding->written[byte / 64] ? 64 - byte % 64
                : holding_is_written(holding, byte)
                    ? judge_number(judge, holding, byte, values->bytes + byte,
                                   after.data + (byte - span.start), span.end - byte)
                    : 1;
    bytes_release(&after);
    return worked;
}

// A conversion may round either way.
static double step_of(struct shading_format format, size_t channel, double value)
{
    int bits = format.bits[channel];
    return format.encoding == SAMPLING_FLOAT
               ? (bits < 32 ? ldexp(fabs(value), bits == 16 ? -10 : 5 - bits) : 0)
               : 1.01 / (ldexp(1, bits - (format.encoding == SAMPLING_SNORM)) - 1);
}

static bool judge_picture(const struct store *store, struct judge *judge,
                          const struct holding *holding, const struct holding *values,
                          struct error *error)
{
    struct image after = {0};
    struct shading_format format = holding->view.format;
    bool worked = store_read_picture(store, false, &holding->view, holding->slice, &after, error);
    size_t count = worked ? (size_t)after.width * after.height : 0;
    for (size_t texel = 0; texel < count; texel++) {
        if (!holding_is_written(holding, texel * (holding->size / count)))
            continue;
        for (size_t i = 0; i < 4 && format.bits[i]; i++) {
            double ours = image_value(&values->picture, 4 * texel + i);
            double drivers = image_value(&after, 4 * texel + i);
            bool is_same = image_is_integer(&after)
                               ? ours == drivers
                               : fabs(ours - drivers) <= step_of(format, i, drivers) ||
                                     judge_excess(judge, ours, drivers, 0) == 0;
            judge_note(judge, is_same, ours, drivers, "%c of texel %zu,%zu,%u of resource %" PRIu64,
                       "rgba"[i], texel % after.width, texel / after.width, holding->slice.layer,
                       holding->resource);
        }
    }
    free(after.pixels);
    return worked;
}

static bool judge_all(const struct store *store, const struct store *values, struct judge *judge,
                      struct error *error)
{
    VECTOR_EACH(each, &store->holdings) {
        const struct holding *holding = *each, *other = store_find_like(values, holding);
        if (holding->written && holding->resource &&
            !(holding->is_picture ? judge_picture : judge_buffer)(store, judge, holding,
                                                                  other ?: holding, error))
            return false;
    }
    return true;
}

// NULL if it takes too long, or cannot be done.
static struct shading_run *run_whole(const struct shading_run *run, struct error *error)
{
    struct shading_run *whole = run_open_beside(run, run->stage, error);
    struct shading_extent extent;
    bool has_ended = false;
    double steps_each = (double)machine_steps(run->machine) / machine_thread_count(run->machine);
    bool worked = whole && shading_sweep(whole, &(struct shading_sample){0}, &extent, error) &&
                  extent.scale == 1 && steps_each * (double)extent.threads < WHOLE_STEP_LIMIT;
    for (uint64_t steps = 0;
         worked && (worked = shading_next(whole, &has_ended, error)) && !has_ended;)
        worked = machine_run(whole->machine, NULL, error) == MACHINE_FINISHED &&
                 (steps += machine_steps(whole->machine)) < WHOLE_STEP_LIMIT;
    if (!worked)
        shading_close(whole);
    return worked ? whole : NULL;
}

static bool is_alone(const struct shading_run *run)
{
    const uint32_t *groups = run->description.facts.groups;
    return run->stage == EDIT_STAGE_COMPUTE && groups[0] == 1 && groups[1] == 1 && groups[2] == 1;
}

// Where no other group runs, what this one leaves alone must stay as it was.
static bool judge_unwritten(struct shading_run *run, struct judge *judge, struct error *error)
{
    VECTOR_EACH(binding, &run->description.bindings) {
        const struct shading_buffer *bound = description_data(&run->description, binding);
        if ((binding->kind != SHADING_STORAGE_BLOCK && binding->kind != SHADING_COUNTERS) ||
            bound->size > UNWRITTEN_BYTE_LIMIT)
            continue;
        struct machine_buffer ours;
        struct bytes after = {0};
        struct range range = {bound->offset, bound->offset + bound->size};
        bool worked = store_buffer(&run->store, bound, NULL, NULL, &ours, error) &&
                      store_read_bytes(&run->store, false, bound->resource, range, &after, error);
        const struct holding *holding = store_find_like(
            &run->store, &(struct holding){.size = bound->whole_size, .resource = bound->resource});
        worked = worked && (holding || worker_reject(run->store.worker, error));
        uint64_t changed = 0;
        for (uint64_t i = 0; worked && holding && i < after.size; i++)
            changed +=
                ours.bytes[i] != after.data[i] && !holding_is_written(holding, range.start + i);
        bytes_release(&after);
        if (!worked)
            return false;
        judge_note(judge, !changed, 0, (double)changed,
                   "the number of other bytes that change in resource %" PRIu64, bound->resource);
    }
    return true;
}

static bool judge_memory(struct shading_run *run, struct judge *judge, struct error *error)
{
    return (!is_alone(run) || judge_unwritten(run, judge, error)) &&
           judge_all(&run->store, &run->store, judge, error);
}

// A group that writes nothing can be judged only by what all of them leave.
static bool judge_dispatch(const struct shading_run *run, struct judge *judge, struct error *error)
{
    struct error cause = {0};
    struct shading_run *whole = is_alone(run) ? NULL : run_whole(run, &cause);
    if (cause.code == ERROR_INTERRUPTED)
        *error = cause;
    if (!whole)
        return cause.code != ERROR_INTERRUPTED;
    bool worked = judge_unwritten(whole, judge, error) &&
                  judge_all(&whole->store, &whole->store, judge, error);
    if (judge->comparison->compared) {
        judge_name_compared(judge, "the memory that the whole dispatch leaves");
        bytes_print(&judge->remarks, " The group writes nothing, so all were run for this.");
    }
    if (judge->comparison->differing && whole->store.has_atomics) {
        judge->is_excused = true;
        bytes_print(&judge->remarks, " The result depends on the order of their atomics.");
    }
    shading_close(whole);
    return worked;
}

bool writes_compare(struct shading_run *run, struct judge *judge, struct error *error)
{
    struct shading_comparison *comparison = judge->comparison, before = *comparison;
    size_t pairs = judge->pairs.count;
    if (!judge_memory(run, judge, error)) {
        *comparison = before;
        return false;
    }
    if (comparison->compared == before.compared)
        return run->stage != EDIT_STAGE_COMPUTE || run->jitter || judge_dispatch(run, judge, error);
    judge_name_compared(judge, "what the group wrote to memory");
    if (comparison->differing == before.differing || run->jitter)
        return true;
    struct error cause = {0};
    struct shading_run *whole = is_alone(run) ? NULL : run_whole(run, &cause);
    bool worked = cause.code != ERROR_INTERRUPTED;
    if (!worked)
        *error = cause;
    if (whole) {
        *comparison = before;
        judge->pairs.count = pairs;
        worked = judge_all(&run->store, &whole->store, judge, error);
        shading_close(whole);
    }
    bool is_ordered = !run->store.has_atomics && run->stage == EDIT_STAGE_COMPUTE;
    if (comparison->differing == before.differing) {
        bytes_print(&judge->remarks, " Other groups write there too, so all were run for this.");
    } else if (!is_ordered && !before.differing) {
        judge->is_excused = true;
        bytes_print(&judge->remarks,
                    " What it wrote to memory is not the driver's, but depends on the order in "
                    "which threads run%s.",
                    run->store.has_atomics ? " their atomics" : ", and on which of them do");
    } else if (!whole && !is_alone(run)) {
        bytes_print(&judge->remarks, " Other groups, which were not run, may write there too.");
    }
    return worked;
}
