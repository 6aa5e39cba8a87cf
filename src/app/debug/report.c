#include "app/debug/report.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "replay/mesh.h"

enum {
    TAB_WIDTH = 4,
    LINE_ROOM = 400, // of a source line that is printed
};

void report_append_origin(const struct shading_run *run, struct bytes *out)
{
    const struct shading_provenance *provenance = shading_provenance(run);
    if (provenance->is_recompiled)
        bytes_print(
            out, "Recompiled: this is the HLSL through glslang, not the program's own bytecode.");
    else if (*provenance->setback)
        bytes_print(out, "This is the bytecode, since its HLSL cannot be run. %s",
                    provenance->setback);
}

json_t *report_add_origin(json_t *object, const struct shading_run *run,
                          const struct source_map *map)
{
    static const char *const names[] = {[SOURCE_TEXT] = "source",
                                        [SOURCE_LISTING] = "listing",
                                        [SOURCE_DISASSEMBLY] = "disassembly"};
    const struct shading_provenance *provenance = shading_provenance(run);
    struct bytes note = {0};
    report_append_origin(run, &note);
    json_object_update_new(
        object, JSON_OBJECT_OF(
                    {"origin", json_string(names[map->origin])},
                    {"recompiled", json_boolean(provenance->is_recompiled)},
                    {"has_bytecode", json_boolean(provenance->is_bytecode)},
                    {"has_hlsl", json_boolean(provenance->has_source)},
                    {"note", note.size ? json_from_text((const char *)note.data) : json_null()}));
    bytes_release(&note);
    return object;
}

void report_print_origin(const struct shading_run *run, const struct terminal *terminal)
{
    struct bytes note = {0};
    report_append_origin(run, &note);
    if (note.size)
        terminal_wrap(terminal, STYLE_WARNING, 0, (const char *)note.data);
    bytes_release(&note);
}

json_t *report_files_json(const struct source_map *map)
{
    json_t *files = json_array();
    uint8_t **is_stop = memory_allocate(map->files.count * sizeof(*is_stop));
    for (size_t i = 0; i < map->files.count; i++)
        is_stop[i] = memory_allocate(map->files.items[i].line_count + 1);
    VECTOR_EACH(instruction, &map->instructions)
        is_stop[instruction->place.file][instruction->statement] |= instruction->is_stop;
    for (size_t i = 0; i < map->files.count; i++) {
        const struct source_file *file = &map->files.items[i];
        json_t *stops = json_array();
        for (uint32_t line = 1; line <= file->line_count; line++)
            if (is_stop[i][line])
                json_array_append_new(stops, json_integer(line));
        json_array_append_new(files, JSON_OBJECT_OF({"name", json_from_text(file->name)},
                                                    {"text", json_from_text(file->text)},
                                                    {"stops", stops}));
        free(is_stop[i]);
    }
    free(is_stop);
    return files;
}

json_t *report_add_place(json_t *object, struct source_place place)
{
    json_object_set_new(object, "file", place.line ? json_integer(place.file) : json_null());
    json_object_set_new(object, "line", place.line ? json_integer(place.line) : json_null());
    return object;
}

void report_append_line(const char *text, size_t size, struct bytes *out)
{
    size_t start = out->size;
    for (size_t i = 0; i < MINIMUM(size, LINE_ROOM); i++) {
        if (text[i] == '\t')
            bytes_print(out, "%*s", TAB_WIDTH - (int)((out->size - start) % TAB_WIDTH), "");
        else
            bytes_append(out, text + i, 1);
    }
    bytes_print(out, "%s", size > LINE_ROOM ? "..." : "");
}

static void print_numbered(uint32_t line, const char *text, size_t size, bool is_marked,
                           const struct terminal *terminal)
{
    struct bytes spaced = {0};
    report_append_line(text, size, &spaced);
    terminal_print(terminal, is_marked ? STYLE_GOOD : STYLE_FAINT, "%c%5u  ", is_marked ? '>' : ' ',
                   line);
    terminal_print(terminal, STYLE_PLAIN, "%s\n", spaced.data);
    bytes_release(&spaced);
}

void report_print_line(const struct source_map *map, struct source_place place, bool is_marked,
                       const struct terminal *terminal)
{
    size_t size;
    const char *text = source_map_line(map, place, &size);
    print_numbered(place.line, text, size, is_marked, terminal);
}

void report_append_frame(const struct vantage *frame, struct bytes *out)
{
    struct source_place place = debugger_place(frame);
    bytes_print(out, "%s at %s:%u", debugger_function(frame),
                frame->map->files.items[place.file].name, place.line);
}

static void append_place(const struct check_finding *finding, const struct check_place *place,
                         struct bytes *out)
{
    bytes_print(out, "line %u", place->source.line);
    if (place->has_subject)
        bytes_print(out, " (%s)", shading_subject_name(finding->stage, &place->subject).text);
}

static void append_message(const struct check_finding *found, struct bytes *out)
{
    static const char *const others[] = {
        [FINDING_RACE] = ", after",
        [FINDING_UNINITIALIZED] = ", and has an effect at",
        [FINDING_DIVERGENT_BARRIER] = ", while another thread is at",
    };
    const struct finding *finding = &found->finding;
    bytes_print(out, "%s It happens at ", finding->message);
    append_place(found, &found->place, out);
    bool has_effect_there = finding->kind == FINDING_UNINITIALIZED &&
                            finding->place.thread == finding->other.thread &&
                            session_is_same_line(&found->place, &found->other);
    if (finding->has_other && !has_effect_there) {
        bytes_print(out, "%s ", others[finding->kind] ?: ", and");
        append_place(found, &found->other, out);
    }
    bytes_print(out, ".%s",
                finding->kind == FINDING_NAN && !finding->escapes
                    ? " It reaches no output, so it may be harmless."
                    : "");
}

static json_t *place_json(const struct check_finding *finding, const struct check_place *place)
{
    json_t *object = report_add_place(json_object(), place->source);
    json_object_set_new(object, "text", json_from_text(place->text + strspn(place->text, " \t")));
    json_object_set_new(
        object, "subject",
        place->has_subject ? json_string(shading_subject_name(finding->stage, &place->subject).text)
                           : json_null());
    json_t *select =
        place->has_subject ? selection_json(finding->stage, &place->subject) : json_null();
    if (place->has_subject && finding->passes_over_source)
        json_object_set_new(select, "bytecode", json_string(""));
    json_object_set_new(object, "select", select);
    return object;
}

json_t *report_finding_json(const struct check_finding *finding)
{
    struct bytes message = {0};
    append_message(finding, &message);
    json_int_t line = finding->place.source.line;
    json_int_t other = finding->finding.has_other ? finding->other.source.line : line;
    json_t *object = JSON_OBJECT_OF(
        {"kind", json_string(finding_kind_name(finding->finding.kind))},
        {"lines", line == other ? json_pack("[I]", line)
                                : json_pack("[II]", MINIMUM(line, other), MAXIMUM(line, other))},
        {"message", json_from_text((const char *)message.data)},
        {"count", json_from_unsigned(finding->finding.count)});
    json_object_update_new(object, place_json(finding, &finding->place));
    json_object_set_new(object, "other",
                        finding->finding.has_other ? place_json(finding, &finding->other)
                                                   : json_null());
    bytes_release(&message);
    return object;
}

void report_print_finding(const struct check_finding *finding, const struct terminal *terminal)
{
    struct bytes message = {0};
    append_message(finding, &message);
    terminal_print(terminal, STYLE_BAD, "%s", finding_kind_name(finding->finding.kind));
    terminal_print(terminal, STYLE_PLAIN, " at line %u, %s\n", finding->place.source.line,
                   terminal_counted(finding->finding.count, "time").text);
    terminal_wrap(terminal, STYLE_PLAIN, 2, (const char *)message.data);
    const struct check_place *places[] = {&finding->other, &finding->place};
    bool has_two = finding->finding.has_other && !session_is_same_line(places[0], places[1]);
    for (size_t i = !has_two; i < ARRAY_COUNT(places); i++)
        print_numbered(places[i]->source.line, places[i]->text, strlen(places[i]->text), false,
                       terminal);
    bytes_release(&message);
}

void report_print_findings(struct session *session, const struct terminal *terminal)
{
    finding_list findings = {0};
    session_findings(session, &findings);
    VECTOR_EACH(finding, &findings)
        report_print_finding(finding, terminal);
    if (!machine_findings_are_complete(session->debugger->machine))
        terminal_print(terminal, STYLE_WARNING, "There may be more findings than were kept.\n");
    else if (!findings.count)
        terminal_print(terminal, STYLE_PLAIN, "No findings.\n");
    VECTOR_RELEASE(&findings);
}

static json_t *findings_json(struct session *session)
{
    finding_list findings = {0};
    json_t *array = json_array();
    session_findings(session, &findings);
    VECTOR_EACH(finding, &findings) {
        json_t *object = report_finding_json(finding);
        json_object_set_new(object, "position", json_from_unsigned(finding->finding.time));
        json_object_set_new(object, "thread", json_integer(finding->finding.place.thread));
        json_array_append_new(array, object);
    }
    VECTOR_RELEASE(&findings);
    return array;
}

static json_t *comparison_json(const struct shading_comparison *comparison)
{
    json_t *differences = json_array();
    for (uint32_t i = 0; i < comparison->difference_count; i++) {
        const struct shading_difference *each = &comparison->differences[i];
        json_array_append_new(differences,
                              JSON_OBJECT_OF({"name", json_from_text(each->name)},
                                             {"interpreter", json_from_real(each->ours)},
                                             {"driver", json_from_real(each->drivers)}));
    }
    return JSON_OBJECT_OF({"message", json_from_text(comparison->message)},
                          {"compared", json_from_unsigned(comparison->compared)},
                          {"differing", json_from_unsigned(comparison->differing)},
                          {"differences", differences});
}

json_t *report_add_session(json_t *object, struct session *session)
{
    const struct ending *ending = &session->ending;
    const struct machine *machine = session->debugger->machine;
    enum shading_verdict verdict = ending->comparison.verdict;
    json_object_update_new(
        object,
        JSON_OBJECT_OF(
            {"event", json_from_unsigned(session->selection.event)},
            {"stage", json_string(mesh_stage_name(session->selection.stage))},
            {"subject", json_string(session_thread_name(session, session->thread).text)},
            {"finished", json_boolean(ending->reason == REASON_FINISHED)},
            {"steps", json_from_unsigned(ending->steps)},
            {"step_limit", json_from_unsigned(machine_step_limit(machine))},
            {"outputs", shown_json(&ending->outputs)},
            {"discarded", json_boolean(ending->is_discarded)},
            {"matches_driver", verdict == SHADING_NOT_COMPARED
                                   ? json_null()
                                   : json_boolean(verdict == SHADING_MATCHES)},
            {"comparison", comparison_json(&ending->comparison)},
            {"findings", findings_json(session)},
            {"findings_are_complete", json_boolean(machine_findings_are_complete(machine))}));
    report_add_origin(object, session->run, session->map);
    if (session->selection.stage == EDIT_STAGE_GEOMETRY) {
        json_t *emitted = json_array();
        VECTOR_EACH(each, &ending->emitted.items)
            json_array_append(emitted, *each->name ? each->value : json_null());
        json_object_set_new(object, "emitted", emitted);
    }
    return object;
}

void report_print_heading(const struct session *session, const struct terminal *terminal)
{
    terminal_print(terminal, STYLE_STRONG, "Event %" PRIu64 ", %s shader, %s\n",
                   session->selection.event, mesh_stage_name(session->selection.stage),
                   session_thread_name(session, session->thread).text);
    report_print_origin(session->run, terminal);
    if (session->map->origin == SOURCE_LISTING && !session->wants_listing &&
        !session->map->has_registers)
        terminal_print(terminal, STYLE_FAINT,
                       "It holds no source, so lines are those of its SPIR-V. Compile with -g.\n");
}

// printf shows a NaN's sign, which means nothing.
static double plain_nan(double number)
{
    return isnan(number) ? NAN : number;
}

static void print_comparison(const struct shading_comparison *comparison,
                             const struct terminal *terminal)
{
    if (comparison->verdict == SHADING_MATCHES)
        terminal_print(terminal, STYLE_GOOD, "The result matches the driver's.\n");
    else if (comparison->verdict == SHADING_DIFFERS)
        terminal_print(terminal, STYLE_BAD, "The result differs from the driver's.\n");
    else
        terminal_print(terminal, STYLE_WARNING, "The result was not compared with the driver's.\n");
    terminal_wrap(terminal, STYLE_FAINT, 2, comparison->message);
    for (uint32_t i = 0; i < comparison->difference_count; i++)
        terminal_print(terminal, STYLE_PLAIN, "  %s is %.10g, and the driver's is %.10g\n",
                       comparison->differences[i].name, plain_nan(comparison->differences[i].ours),
                       plain_nan(comparison->differences[i].drivers));
}

void report_print_ending(struct session *session, const struct terminal *terminal)
{
    const struct ending *ending = &session->ending;
    if (ending->reason == REASON_FINISHED) {
        terminal_print(terminal, STYLE_STRONG, "Finished, after %s in the group.%s\n",
                       terminal_counted(ending->steps, "instruction").text,
                       ending->is_discarded ? " The fragment is discarded." : "");
        shown_print(&ending->outputs, 2, terminal);
        VECTOR_EACH(each, &ending->emitted.items)
            terminal_print(terminal, STYLE_PLAIN, "  %s %s\n", *each->name ? "emitted" : "ended",
                           *each->name ? each->text : "a primitive");
        print_comparison(&ending->comparison, terminal);
    } else {
        terminal_wrap(terminal, STYLE_WARNING, 0, ending->problem.message);
    }
    report_print_findings(session, terminal);
}
