// Going back: to a checkpoint, from which the same run is made again.
//
// The host's memory is kept in chunks. Each is copied before its first change, and a checkpoint
// copies all that have changed so far.
#include "shader/machine/run/state.h"

enum {
    CHUNK_SIZE = 256,
    CHECKPOINT_BUDGET = 128 << 20, // bytes; over it, every second checkpoint is dropped
    FIRST_INTERVAL = 1 << 19,      // steps
};

struct chunk {
    uint8_t *bytes;
    size_t size;
    const uint8_t *original;
};

struct checkpoint {
    struct progress progress;
    size_t size, chunk_count;
    uint8_t contents[]; // the cells, the taints, and then the chunks
};

struct history {
    VECTOR(struct checkpoint *) checkpoints; // by rising time
    size_t size;
    uint64_t interval;
    VECTOR(struct chunk) chunks;
    size_t chunk_bytes;
    struct map saved;
    uint64_t last_saved;
    struct arena arena;
    // For each instruction, NULL or a row: one more than the time of each thread's first execution.
    uint32_t **firsts;
};

struct history *history_create(const struct machine *machine)
{
    struct history *history = memory_allocate(sizeof(*history));
    history->interval = MAXIMUM(FIRST_INTERVAL, machine->cell_count * sizeof(uint32_t));
    history->firsts = arena_allocate(&history->arena,
                                     machine->module->instruction_count * sizeof(*history->firsts));
    return history;
}

void history_destroy(struct history *history)
{
    if (!history)
        return;
    VECTOR_EACH(checkpoint, &history->checkpoints)
        free(*checkpoint);
    VECTOR_RELEASE(&history->checkpoints);
    VECTOR_RELEASE(&history->chunks);
    map_release(&history->saved);
    arena_release(&history->arena);
    free(history);
}

// Copies between a checkpoint's contents and their homes.
static void exchange(struct machine *machine, struct checkpoint *checkpoint, bool restores)
{
    size_t size = machine->cell_count * sizeof(uint32_t);
    struct chunk own[] = {{(uint8_t *)machine->cells, size, NULL},
                          {(uint8_t *)machine->taints, machine->taints ? size : 0, NULL}};
    uint8_t *contents = checkpoint->contents;
    for (size_t i = 0; i < ARRAY_COUNT(own) + checkpoint->chunk_count; i++) {
        struct chunk chunk =
            i < ARRAY_COUNT(own) ? own[i] : machine->history->chunks.items[i - ARRAY_COUNT(own)];
        if (chunk.size)
            memcpy(restores ? chunk.bytes : contents, restores ? contents : chunk.bytes,
                   chunk.size);
        contents += chunk.size;
    }
}

static void thin_out(struct history *history)
{
    size_t kept = 0;
    for (size_t i = 0; i < history->checkpoints.count; i++) {
        struct checkpoint *checkpoint = history->checkpoints.items[i];
        if (i % 2) {
            history->size -= checkpoint->size;
            free(checkpoint);
        } else {
            history->checkpoints.items[kept++] = checkpoint;
        }
    }
    history->checkpoints.count = kept;
    history->interval *= 2;
}

void history_consider(struct machine *machine)
{
    struct history *history = machine->history;
    size_t count = history->checkpoints.count;
    if (count && machine->now.steps <
                     history->checkpoints.items[count - 1]->progress.steps + history->interval)
        return;
    size_t size = sizeof(struct checkpoint) + history->chunk_bytes +
                  machine->cell_count * sizeof(uint32_t) * (machine->taints ? 2 : 1);
    if (count && history->size + size > CHECKPOINT_BUDGET) {
        thin_out(history);
        return;
    }
    struct checkpoint *checkpoint = memory_resize(NULL, size);
    checkpoint->progress = machine->now;
    checkpoint->size = size;
    checkpoint->chunk_count = history->chunks.count;
    exchange(machine, checkpoint, false);
    VECTOR_PUSH(&history->checkpoints, checkpoint);
    history->size += size;
}

static struct checkpoint *find(const struct history *history, uint64_t time)
{
    for (size_t i = history->checkpoints.count; i--;)
        if (history->checkpoints.items[i]->progress.time <= time)
            return history->checkpoints.items[i];
    return NULL;
}

void history_restore_checkpoint(struct machine *machine, uint64_t time)
{
    struct history *history = machine->history;
    struct checkpoint *checkpoint = find(history, time);
    if (!checkpoint)
        return;
    // Chunks of overlapping bindings may overlap, and then the older copy is the right one.
    for (size_t i = history->chunks.count; i-- > checkpoint->chunk_count;) {
        const struct chunk *chunk = &history->chunks.items[i];
        memcpy(chunk->bytes, chunk->original, chunk->size);
    }
    exchange(machine, checkpoint, true);
    machine->now = checkpoint->progress;
    schedule_refresh(machine);
}

void history_restore(struct machine *machine, uint64_t time)
{
    const struct checkpoint *checkpoint = find(machine->history, time);
    if (checkpoint && (time < machine->now.time || checkpoint->progress.time > machine->now.time))
        history_restore_checkpoint(machine, time);
}

void history_save(struct history *history, struct machine_buffer whole, uint64_t offset,
                  size_t size)
{
    for (uint64_t at = offset - offset % CHUNK_SIZE; at < offset + size; at += CHUNK_SIZE) {
        struct chunk chunk = {whole.bytes + at, MINIMUM(whole.size - at, CHUNK_SIZE), NULL};
        uint64_t key = (uintptr_t)chunk.bytes * CHUNK_SIZE + chunk.size - 1;
        bool is_saved = key == history->last_saved || map_get(&history->saved, key);
        history->last_saved = key;
        if (is_saved)
            continue;
        chunk.original = arena_copy(&history->arena, chunk.bytes, chunk.size);
        map_set(&history->saved, key, chunk.bytes);
        VECTOR_PUSH(&history->chunks, chunk);
        history->chunk_bytes += chunk.size;
    }
}

void history_note_execution(struct machine *machine)
{
    struct history *history = machine->history;
    if (!machine->code->steps.items[machine->instruction].result_cell)
        return;
    uint32_t **row = &history->firsts[machine->instruction];
    if (!*row)
        *row = arena_allocate(&history->arena, machine->group.threads * sizeof(**row));
    uint32_t *firsts = *row, time = MINIMUM(machine->now.time + 1, UINT32_MAX);
    LANE_EACH(lane, machine)
        if (!firsts[lane])
            firsts[lane] = time;
}

bool history_has_executed(const struct machine *machine, uint32_t instruction, uint32_t thread)
{
    const uint32_t *firsts = machine->history->firsts[instruction];
    return firsts && firsts[thread] && firsts[thread] <= machine->now.time;
}
