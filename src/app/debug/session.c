#include "app/debug/session.h"

#include <stdio.h>
#include <string.h>

#include "app/debug/hlsl.h"

enum {
    EMITTED_LIMIT = 1024 // vertices
};

struct kept {
    struct shading *shading;
    struct session *session;
};

static void session_destroy(struct session *session)
{
    if (!session)
        return;
    shown_release(&session->ending.outputs);
    shown_release(&session->ending.emitted);
    debugger_destroy(session->debugger);
    source_map_destroy(session->map);
    shading_close(session->run);
    free(session);
}

static void kept_release(void *data)
{
    struct kept *kept = data;
    session_destroy(kept->session);
    shading_destroy(kept->shading);
    free(kept);
}

static struct kept *kept_of(struct document *document)
{
    if (document->kept.release != kept_release) {
        if (document->kept.release)
            document->kept.release(document->kept.data);
        struct kept *kept = document->kept.data = memory_allocate(sizeof(*kept));
        document->kept.release = kept_release;
        kept->shading = shading_create(document->worker);
    }
    return document->kept.data;
}

struct shading *session_shading(struct document *document)
{
    return kept_of(document)->shading;
}

struct shading_run *session_open_run(struct document *document, const struct options *options,
                                     uint64_t event, enum edit_stage stage,
                                     struct shading_settings settings, struct error *error)
{
    struct arena arena = {0};
    struct translation_hlsl hlsl;
    struct shading_run *run = NULL;
    settings.prefers_source = !options_first_given(options, OPTIONS(FORM_OPTIONS));
    settings.hlsl = options->hlsl ? &hlsl : NULL;
    if (!options->hlsl || hlsl_find(options, &arena, &hlsl, error))
        run = shading_open(session_shading(document), event, stage, &settings, error);
    arena_release(&arena);
    return run;
}

static bool has_stops(const struct module *module, const struct source_map *map)
{
    for (uint32_t i = 0; i < module->instruction_count; i++) {
        const struct source_instruction *at =
            source_map_instruction(map, module->instructions[i].word);
        if (at && at->is_stop)
            return true;
    }
    return false;
}

struct source_map *session_map(const struct shading_run *run, bool wants_listing,
                               struct error *error)
{
    const struct module *module = shading_module(run);
    struct source_map *map =
        source_map_create(module->spirv.words, module->spirv.count, wants_listing, error);
    // Of a module that was linked from several, only other shaders may have their source.
    if (map && map->origin == SOURCE_TEXT && !has_stops(module, map)) {
        source_map_destroy(map);
        return session_map(run, true, error);
    }
    const struct source_instruction *first =
        map ? source_map_instruction(map, module->instructions[module->entry->first].word) : NULL;
    if (first)
        map->main_file = map->functions.items[first->function].file;
    return map;
}

static bool begin(struct session *session, struct document *document, const struct options *options,
                  struct error *error)
{
    const struct selection *selection = &session->selection;
    struct shading_settings settings = {
        .step_limit = session->step_limit, .checks = FINDING_ALL, .is_reversible = true};
    if (!(session->run = session_open_run(document, options, selection->event, selection->stage,
                                          settings, error)) ||
        !shading_choose(session->run, &selection->subject, &session->thread, error) ||
        !(session->map = session_map(session->run, session->wants_listing, error)))
        return false;
    session->debugger = debugger_create(shading_module(session->run), session->map,
                                        shading_machine(session->run), session->thread);
    if (selection->stage == EDIT_STAGE_COMPUTE)
        session->debugger->group = selection->subject.group;
    return true;
}

// A failure may have come from the worker, and is then not to outlast its request.
static bool can_serve(const struct session *session, const struct session *wanted)
{
    return session && selection_equals(&session->selection, &wanted->selection) &&
           session->step_limit == wanted->step_limit && session->edits == wanted->edits &&
           session->form == wanted->form && session->ending.reason != REASON_FAILED &&
           session->debugger->reason < REASON_FAILED;
}

struct session *session_open(struct document *document, const struct options *options,
                             struct error *error)
{
    struct kept *kept = kept_of(document);
    struct session wanted = {.step_limit = options->step_limit,
                             .edits = worker_edits_hash(document->worker),
                             .form = hlsl_hash(options) + options->given[OPTION_LISTING] +
                                     UINT64_C(2) * options->given[OPTION_BYTECODE],
                             .wants_listing = options->given[OPTION_LISTING]};
    if (!selection_read(document, options, &wanted.selection, error))
        return NULL;
    if (!can_serve(kept->session, &wanted)) {
        session_destroy(kept->session);
        kept->session = memory_copy(&wanted, sizeof(wanted));
        if (!begin(kept->session, document, options, error)) {
            session_destroy(kept->session);
            return kept->session = NULL;
        }
    }
    breakpoint_remove_all(kept->session->debugger);
    kept->session->debugger->thread = kept->session->thread;
    return kept->session;
}

bool session_add_breakpoints(struct debugger *debugger, const struct option_list *texts,
                             struct error *error)
{
    for (uint32_t i = 0; i < texts->count; i++)
        if (!breakpoint_add(debugger, texts->items[i], i + 1, error))
            return false;
    return true;
}

bool session_add_watches(const struct source_map *map, const struct option_list *texts,
                         watch_list *watches, struct error *error)
{
    for (size_t i = 0; i < texts->count; i++) {
        struct watch *watch = watch_create(texts->items[i], map, error);
        if (!watch)
            return false;
        VECTOR_PUSH(watches, watch);
    }
    return true;
}

void session_release_watches(watch_list *watches)
{
    VECTOR_EACH(watch, watches)
        watch_destroy(*watch);
    VECTOR_RELEASE(watches);
}

static void take_scope(struct session *session, enum scope_kind kind)
{
    struct debugger_stack stack;
    struct scope scope = {0};
    debugger_stack(session->debugger, session->thread, &stack);
    scope_list(&scope, stack.frames, kind);
    VECTOR_EACH(entry, &scope.entries)
        if (entry->variable->is_written)
            shown_add(&session->ending.outputs, entry->name, &entry->datum);
    scope_release(&scope);
}

// A register is shown even if only some of its components are set.
static void take_register(struct session *session, size_t emission, const struct module_leaf *leaf,
                          struct shown_list *vertex)
{
    uint32_t count = MINIMUM(leaf->type->cells, DATUM_SIDE);
    struct datum datum = datum_make((struct datum_shape){MODULE_UNSIGNED, 32, (uint8_t)count, 1});
    datum.is_typeless = true;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t bits = 0;
        if (!machine_read_emitted(session->debugger->machine, emission, leaf->variable,
                                  leaf->cell + i, 1, &bits))
            datum.unknown |= (uint16_t)(1U << i);
        datum.numbers[i].integer = bits;
    }
    shown_add(vertex, leaf->name, &datum);
}

static void take_vertex(struct session *session, size_t emission, struct shown_list *vertex)
{
    const struct module *module = session->debugger->module;
    struct arena arena = {0};
    for (uint32_t i = 0; i < module->variable_count; i++) {
        const struct module_variable *variable = &module->variables[i];
        struct module_leaf *leaves;
        size_t count = variable->storage == SpvStorageClassOutput && variable->is_written
                           ? module_leaves(module, variable, &arena, &leaves)
                           : 0;
        for (size_t k = 0; k < count; k++) {
            uint32_t cells[2 * DATUM_NUMBERS];
            struct datum datum;
            if (session->map->has_registers)
                take_register(session, emission, &leaves[k], vertex);
            else if (leaves[k].type->cells <= ARRAY_COUNT(cells) &&
                     machine_read_emitted(session->debugger->machine, emission, variable,
                                          leaves[k].cell, leaves[k].type->cells, cells) &&
                     datum_from_cells(leaves[k].type, cells, &datum))
                shown_add(vertex, leaves[k].name, &datum);
        }
    }
    arena_release(&arena);
}

static void take_emitted(struct session *session)
{
    const struct machine_emission *emissions;
    size_t count = machine_emissions(session->debugger->machine, &emissions);
    struct shown_list *emitted = &session->ending.emitted;
    for (size_t i = 0; i < count && emitted->items.count < EMITTED_LIMIT; i++) {
        struct shown_list vertex = {0};
        if (emissions[i].thread != session->thread)
            continue;
        if (!emissions[i].is_end)
            take_vertex(session, i, &vertex);
        shown_add_group(emitted, emissions[i].is_end ? "" : "vertex", &vertex);
        shown_release(&vertex);
    }
}

bool session_find_ending(struct session *session, struct error *error)
{
    struct debugger *debugger = session->debugger;
    struct ending *ending = &session->ending;
    if (session->has_ending)
        return true;
    if (debugger->reason < REASON_FINISHED || debugger->reason == REASON_INTERRUPTED)
        debugger_seek(debugger, UINT64_MAX);
    if (debugger->reason == REASON_INTERRUPTED)
        return FAIL(error, ERROR_INTERRUPTED, "Interrupted.");
    *ending = (struct ending){
        .reason = debugger->reason,
        .problem = debugger->problem,
        .position = machine_time(debugger->machine),
        .steps = machine_steps(debugger->machine),
        .is_discarded = machine_is_discarded(debugger->machine, session->thread),
        .comparison = {SHADING_NOT_COMPARED, "The shader did not run to its end."},
    };
    if (ending->reason == REASON_FINISHED) {
        if (!shading_compare(session->run, &ending->comparison, error))
            return false;
        if (session->selection.stage == EDIT_STAGE_GEOMETRY)
            take_emitted(session);
        else if (!ending->is_discarded)
            take_scope(session, SCOPE_OUTPUTS);
        take_scope(session, SCOPE_BUFFERS);
    }
    return session->has_ending = true;
}

static struct check_place place_of(struct session *session, const struct finding_place *place)
{
    struct check_place found = {.source = session->debugger->sources[place->instruction]->place};
    size_t size;
    const char *text = source_map_line(session->map, found.source, &size);
    (void)snprintf(found.text, sizeof(found.text), "%.*s", (int)size, text);
    found.has_subject = shading_locate(session->run, place, &found.subject);
    return found;
}

bool session_is_same_line(const struct check_place *first, const struct check_place *second)
{
    return first->source.file == second->source.file && first->source.line == second->source.line;
}

void session_findings(struct session *session, finding_list *findings)
{
    const struct finding *all;
    size_t count = machine_findings(session->debugger->machine, &all);
    for (const struct finding *each = all; count--; each++) {
        struct check_finding found = {.event = session->selection.event,
                                      .stage = session->selection.stage,
                                      .finding = *each,
                                      .place = place_of(session, &each->place)};
        if (each->has_other)
            found.other = place_of(session, &each->other);
        struct check_finding *same = NULL;
        VECTOR_EACH(earlier, findings)
            if (earlier->finding.kind == each->kind &&
                session_is_same_line(&earlier->place, &found.place) &&
                session_is_same_line(&earlier->other, &found.other))
                same = earlier;
        if (same)
            same->finding.count += each->count;
        else
            VECTOR_PUSH(findings, found);
    }
}

struct phrase session_thread_name(const struct session *session, uint32_t thread)
{
    struct shading_subject subject = shading_subject_of(session->run, thread);
    return shading_subject_name(session->selection.stage, &subject);
}

const char *session_thread_state(const struct machine_thread *state)
{
    return state->state == MACHINE_ACTIVE    ? "active"
           : state->state == MACHINE_WAITING ? "waiting"
                                             : "ended";
}
