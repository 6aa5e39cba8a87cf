// SPIR-V through reflection, the decoder, a bounded run and the debugger; and Direct3D's bytecode.
// The word of the header that names the generator holds the settings.
#include <string.h>

#include "app/debug/shown.h"
#include "d3d/dxbc.h"
#include "shader/debugger/debugger.h"
#include "shader/reflect.h"
#include "shader/reflect_interface.h"
#include "stand.h"
#include "target.h"

enum {
    SETTINGS_WORD = 2,
    // Above those of the stand.
    DEBUGS = 1 << 16,
    LISTS = 1 << 17,
    READ_CELL_LIMIT = 256,
};

extern const uint32_t reflected[], packed[], familiar[];

static void read_bytecode(const struct dxbc *shader)
{
    static struct dxbc_signature signature;
    static struct dxbc_declarations declarations;
    static const enum dxbc_register types[] = {DXBC_REGISTER_CONSTANT_BUFFER,
                                               DXBC_REGISTER_RESOURCE, DXBC_REGISTER_SAMPLER,
                                               DXBC_REGISTER_UNORDERED_VIEW};
    for (enum dxbc_side side = DXBC_INPUTS; side <= DXBC_PATCH_CONSTANTS; side++) {
        struct bytes written = {0};
        dxbc_read_signature(shader, side, &signature);
        dxbc_write_signature(&written, &signature, false);
        bytes_release(&written);
    }
    dxbc_read_declarations(shader, &declarations);
    for (struct dxbc_instruction each = {0}; dxbc_next(shader, &each);)
        for (uint32_t i = 0; i < each.operand_count; i++)
            ARRAY_EACH(relative, each.operands[i].relative)
                REQUIRE(!*relative ||
                        dxbc_read_operand(shader, *relative, &(struct dxbc_operand){0}));
    ARRAY_EACH(type, types) {
        for (uint32_t slot = 0; slot < 4; slot++) {
            field_list fields = {0};
            dxbc_slot_name(shader, *type, slot);
            dxbc_slot_fields(shader, *type, slot, 0, 4096, &fields);
            VECTOR_RELEASE(&fields);
        }
    }
}

static void reflect(const uint32_t *words, size_t count)
{
    reflect_bindings bindings = {0};
    field_list fields = {0};
    interface_variables variables = {0};
    struct spirv module;
    if (reflect_list_bindings(words, count, &bindings) && bindings.count) {
        const struct reflect_binding *one = &bindings.items[words[SETTINGS_WORD] % bindings.count];
        reflect_block_fields(words, count, one->set, one->binding, 16, 4096, &fields);
        REQUIRE(reflect_fields_end(&fields, 4096) <= 4096);
    }
    if (spirv_init(&module, words, count)) {
        for (SpvExecutionModel stage = 0; stage <= SpvExecutionModelGLCompute; stage++)
            reflect_interface(&module, stage, "main", &variables);
        spirv_release(&module);
    }
    VECTOR_RELEASE(&bindings);
    VECTOR_RELEASE(&fields);
    VECTOR_RELEASE(&variables);
}

static void read_value(struct machine *machine, uint32_t id)
{
    uint32_t cells[READ_CELL_LIMIT];
    struct machine_value value;
    bool exists = machine_value(machine, 0, id, &value);
    for (int depth = 0; exists && depth < 4; depth++) {
        if (value.type->cells <= READ_CELL_LIMIT)
            machine_value_read(machine, &value, cells);
        machine_value_image(machine, &value, &(struct machine_image){0});
        exists =
            machine_value_part(machine, &value, machine_value_count(machine, &value) - 1, &value);
    }
}

static void read_everything(const struct stand *stand)
{
    const struct module *module = stand->module;
    struct arena arena = {0};
    uint32_t cells[READ_CELL_LIMIT];
    for (uint32_t i = 0; i < module->instruction_count; i++)
        read_value(stand->machine, module->instructions[i].result);
    for (const struct module_variable *each = module->variables;
         each < module->variables + module->variable_count; each++) {
        read_value(stand->machine, each->id);
        if (each->type->cells > READ_CELL_LIMIT)
            continue;
        module_leaves(module, each, &arena, &(struct module_leaf *){0});
        machine_read(stand->machine, 0, each, 0, each->type->cells, cells);
        machine_read_emitted(stand->machine, 0, each, 0, each->type->cells, cells);
    }
    arena_release(&arena);
}

static void run_and_go_back(const struct stand *stand)
{
    struct error error = {0};
    enum machine_outcome outcome = machine_run(stand->machine, NULL, &error);
    REQUIRE(outcome != MACHINE_STOPPED);
    if (outcome != MACHINE_FINISHED)
        target_check_error(&error);
    uint64_t middle = machine_time(stand->machine) / 2;
    read_everything(stand);
    machine_seek(stand->machine, middle, &error);
    // Going back runs again, and a host that has no more to give fails that run sooner.
    REQUIRE(machine_time(stand->machine) == middle || outcome == MACHINE_FAILED);
}

static void check_places(const struct source_map *map)
{
    VECTOR_EACH(each, &map->instructions) {
        REQUIRE(each->function < map->functions.count && each->place.file < map->files.count);
        REQUIRE(each->place.line <= map->files.items[each->place.file].line_count);
        REQUIRE(each->statement <= each->place.line);
    }
}

static void show_frame(const struct debugger *debugger, enum scope_kind last, size_t watches)
{
    struct debugger_stack stack;
    struct shown_list shown = {0};
    debugger_stack(debugger, debugger->thread, &stack);
    REQUIRE(stack.count);
    for (enum scope_kind kind = SCOPE_LOCALS; kind <= last; kind++)
        shown_add_scope(&shown, stack.frames, kind);
    for (size_t i = 0, count = debugger->map->variables.count; i < MINIMUM(watches, count); i++) {
        const char *name = debugger->map->variables.items[count - 1 - i].name;
        struct watch *watch = watch_create(name, debugger->map, &(struct error){0});
        if (watch)
            shown_add_watch(&shown, watch, stack.frames);
        watch_destroy(watch);
    }
    shown_release(&shown);
}

static void debug(const struct stand *stand, const struct source_map *map)
{
    static const enum debugger_motion motions[] = {MOTION_IN, MOTION_OVER, MOTION_OUT, MOTION_BACK,
                                                   MOTION_BACK_OUT};
    struct debugger *debugger = debugger_create(stand->module, map, stand->machine, 0);
    struct error error;
    breakpoint_add(debugger, "main", 1, &error);
    breakpoint_add(debugger, "30", 2, &error);
    show_frame(debugger, SCOPE_BUFFERS, 30);
    ARRAY_EACH(motion, motions)
        debugger_move(debugger, *motion, 0);
    show_frame(debugger, SCOPE_LOCALS, 0);
    debugger_destroy(debugger);
}

static bool use_module(const uint32_t *words, size_t count)
{
    struct error error = {0};
    uint32_t settings = count > SETTINGS_WORD ? words[SETTINGS_WORD] : 0;
    reflect(words, count);
    struct stand *stand = stand_create(words, count, settings, &error);
    if (stand)
        run_and_go_back(stand);
    else
        target_check_error(&error);
    struct source_map *map =
        settings & DEBUGS ? source_map_create(words, count, settings & LISTS, &error) : NULL;
    if (map)
        check_places(map);
    if (map && stand)
        debug(stand, map);
    source_map_destroy(map);
    if (!stand)
        return false;
    stand_destroy(stand);
    return true;
}

static bool spirv_run(const uint8_t *data, size_t size)
{
    struct dxbc shader;
    if (dxbc_open(&shader, data, size, &(struct error){0})) {
        read_bytecode(&shader);
        return true;
    }
    uint32_t *words = memcpy(memory_resize(NULL, size / 4 * 4), data, size / 4 * 4);
    bool was_taken = use_module(words, size / 4);
    free(words);
    return was_taken;
}

static void spirv_add_seeds(input_list *seeds)
{
    static const uint32_t settings[] = {
        0x901, 0x2f02 | DEBUGS, 0x0103, 0x4900, 0x1104 | DEBUGS | LISTS, 0x0805, 0x7106 | DEBUGS};
    REQUIRE(target_add_files(seeds, BUILT_FOLDER, "*.spv"));
    size_t own = seeds->count;
    REQUIRE(target_add_files(seeds, BUILT_FOLDER "/../unit/machine", "*.spv"));
    for (size_t i = 0; i < seeds->count; i++)
        ((uint32_t *)seeds->items[i].data)[SETTINGS_WORD] =
            i < own ? 0x901 | DEBUGS : settings[i % ARRAY_COUNT(settings)];
    const uint32_t *containers[] = {reflected, packed, familiar};
    ARRAY_EACH(container, containers)
        target_add_input(seeds, *container, dxbc_size(*container));
}

const struct target spirv_target = {
    "spirv",
    spirv_add_seeds,
    spirv_run,
    mutate_spirv,
    .words = "#line #if #else #endif #define const struct for while switch case return { } ( ) [ ] "
             "; // /* @data (expanded) "
             "RDEF ISGN OSGN OSG5 ISG1 PCSG SHEX SHDR",
    .size_limit = 64 << 10,
    .short_runs = 1000,
};
