// Loads and stores in the host's buffers. Each number is checked against the buffer's end by
// itself, as with robust buffer access: one outside reads as 0, and is not written.
#include <inttypes.h>

#include "shader/machine/instructions/instructions.h"
#include "shader/machine/path.h"

// One number of the value, for all lanes.
struct piece {
    enum module_kind kind;
    uint32_t bits;
    uint64_t offset;
    uint32_t *row;
};

struct reach buffer_reach(struct machine *machine, struct operand pointer, size_t lane)
{
    if (pointer.bits == 64)
        return bindings_address(machine,
                                operand_read(machine, pointer, MODULE_UNSIGNED, 0, lane).natural);
    const uint32_t *cells = machine_row(machine, pointer.cell) + lane;
    uint32_t offset = cells[POINTER_OFFSET * machine->stride];
    if (offset == POINTER_WILD)
        return (struct reach){&machine->bindings.wild, 0};
    return (struct reach){bindings_buffer(machine, cells[POINTER_VARIABLE * machine->stride],
                                          cells[POINTER_ELEMENT * machine->stride]),
                          offset};
}

// Lanes mostly point into the same buffer as the one before them.
static void find_reaches(struct machine *machine, struct operand pointer)
{
    const uint32_t *variables = machine_row(machine, pointer.cell + POINTER_VARIABLE);
    const uint32_t *elements = variables + machine->stride, *offsets = elements + machine->stride;
    struct reach last = {0};
    size_t last_lane = 0;
    LANE_EACH(lane, machine) {
        if (pointer.bits == 32 && last.binding && offsets[lane] != POINTER_WILD &&
            last.binding != &machine->bindings.wild && variables[lane] == variables[last_lane] &&
            elements[lane] == elements[last_lane])
            last.offset = offsets[lane];
        else
            last = buffer_reach(machine, pointer, last_lane = lane);
        machine->reaches[lane] = last;
    }
}

static void report(struct machine *machine, struct reach reach, uint32_t size, size_t lane,
                   const char *verb)
{
    const struct binding *binding = reach.binding;
    struct finding *finding = binding == &machine->bindings.wild
                                  ? NULL
                                  : findings_add_here(machine, FINDING_OUT_OF_BOUNDS, lane);
    if (!finding)
        return;
    struct path name = {0};
    if (binding->variable && !*binding->name)
        name = path_of_variable(binding->variable);
    else
        path_add_member(&name, binding->name);
    if (binding == &machine->bindings.nowhere)
        findings_describe(finding, "a thread %s at an address that is in no buffer", verb);
    else if (!binding->variable)
        findings_describe(finding, "a thread %s address 0x%" PRIx64 ", past the end of its buffer",
                          verb, binding->address + reach.offset);
    else if (!binding->buffer.bytes)
        findings_describe(finding, "a thread %s '%.80s', to which no buffer is bound", verb,
                          name.text);
    else
        findings_describe(
            finding,
            "a thread %s bytes %" PRIu64 " to %" PRIu64 " of buffer '%.80s', which has %" PRIu64,
            verb, reach.offset, reach.offset + size - 1, name.text, binding->buffer.size);
}

bool buffer_holds(struct machine *machine, struct reach reach, uint32_t size, size_t lane,
                  const char *verb)
{
    uint64_t room = reach.binding->buffer.size;
    if (room >= size && reach.offset <= room - size)
        return true;
    report(machine, reach, size, lane, verb);
    return false;
}

void buffer_change(struct machine *machine, struct machine_buffer whole, uint64_t offset,
                   const void *bytes, uint32_t size, size_t lane, bool is_atomic)
{
    const struct machine_host *host = &machine->options.host;
    if (machine->history)
        history_save(machine->history, whole, offset, size);
    if (size == sizeof(uint32_t))
        memcpy(whole.bytes + offset, bytes, sizeof(uint32_t));
    else
        memcpy(whole.bytes + offset, bytes, size);
    if (host->wrote && machine->is_fresh)
        host->wrote(host->context, whole.bytes + offset, size, lane, is_atomic);
}

static void note_access(struct machine *machine, size_t lane, enum access_kind kind,
                        struct reach reach, uint32_t size)
{
    const struct binding *binding = reach.binding;
    races_access(machine, lane, kind,
                 &(struct access_target){binding->buffer.bytes + reach.offset, size, binding,
                                         binding->variable, reach.offset});
}

static void load_piece(struct machine *machine, struct piece piece)
{
    static const uint8_t zeros[8];
    uint32_t size = piece.bits / 8;
    bool can_race = machine_looks_for(machine, FINDING_RACE);
    bool is_plain = piece.bits == 32 && piece.kind != MODULE_BOOLEAN;
    LANE_EACH(lane, machine) {
        struct reach reach = machine->reaches[lane];
        reach.offset += piece.offset;
        const uint8_t *bytes = zeros;
        if (buffer_holds(machine, reach, size, lane, "reads")) {
            bytes = reach.binding->buffer.bytes + reach.offset;
            if (can_race && reach.binding->is_written)
                note_access(machine, lane, ACCESS_READ, reach, size);
        }
        if (is_plain)
            memcpy(piece.row + lane, bytes, sizeof(uint32_t));
        else
            number_unpack(piece.kind, piece.bits, bytes, piece.row + lane, machine->stride);
    }
}

static void store_piece(struct machine *machine, struct piece piece)
{
    uint32_t size = piece.bits / 8;
    const uint32_t *tops = piece.row + (piece.bits == 64 ? machine->stride : 0);
    bool can_race = machine_looks_for(machine, FINDING_RACE);
    bool can_escape = piece.kind == MODULE_FLOAT && machine_looks_for(machine, FINDING_NAN);
    LANE_EACH(lane, machine) {
        struct reach reach = machine->reaches[lane];
        reach.offset += piece.offset;
        if (machine->now.threads[lane].is_helper ||
            !buffer_holds(machine, reach, size, lane, "writes"))
            continue;
        uint8_t packed[8];
        const void *bytes = piece.row + lane;
        if (piece.bits != 32) {
            number_pack(piece.kind, piece.bits, piece.row + lane, machine->stride, packed);
            bytes = packed;
        }
        if (can_race) {
            bool changes = memcmp(reach.binding->buffer.bytes + reach.offset, bytes, size);
            note_access(machine, lane, changes ? ACCESS_WRITE : ACCESS_SILENT_WRITE, reach, size);
        }
        if (can_escape && !number_is_finite(tops[lane], piece.bits))
            findings_note_escape(machine, lane);
        buffer_change(machine, reach.binding->buffer, reach.offset, bytes, size, lane, false);
    }
}

static void transfer(struct machine *machine, const struct module_type *type, uint64_t offset,
                     uint32_t cell, void (*move)(struct machine *, struct piece))
{
    if (!code_is_composite(type)) {
        uint32_t bits = code_is_address(type) ? 64 : type->bits;
        if (bits)
            move(machine, (struct piece){type->number, bits, offset, machine_row(machine, cell)});
        return;
    }
    for (uint32_t i = 0; i < type->count; i++) {
        struct part part = code_part(type, i);
        transfer(machine, part.type, offset + part.offset, cell + part.cell, move);
    }
}

// Uniform blocks are mostly read at places that are the same for all threads.
static bool load_once(struct machine *machine, const struct operation *operation)
{
    uint32_t count = machine->lane_count, checks = machine->checks;
    size_t first = machine->lanes[0];
    struct reach reach = machine->reaches[first] = buffer_reach(machine, operation->in[1], first);
    const struct module_type *type = operation->data;
    uint64_t span = type->kind == MODULE_MATRIX
                        ? (uint64_t)type->count * type->stride + (uint64_t)4 * type->element->stride
                        : (uint64_t)type->count * type->stride + 8;
    // A finding would have to be made for each thread.
    if (checks && (reach.binding->is_written || !type->bits ||
                   reach.offset + span > reach.binding->buffer.size))
        return false;
    machine->lane_count = 1;
    transfer(machine, type, 0, operation->result.cell, load_piece);
    machine->lane_count = count;
    for (uint32_t i = 0; i < operation->count; i++) {
        uint32_t *row = machine_row(machine, operation->result.cell + i), value = row[first];
        LANE_EACH(lane, machine)
            row[lane] = value;
    }
    return true;
}

void buffer_load(struct machine *machine, const struct operation *operation)
{
    if (operation->numbers[1] && load_once(machine, operation))
        return;
    find_reaches(machine, operation->in[1]);
    transfer(machine, operation->data, 0, operation->result.cell, load_piece);
}

void buffer_store(struct machine *machine, const struct operation *operation)
{
    find_reaches(machine, operation->in[1]);
    transfer(machine, operation->data, 0, operation->in[0].cell, store_piece);
}
