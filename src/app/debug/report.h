// What several fronts tell in the same words: source lines, findings and a run's ending.
#pragma once

#include "app/debug/session.h"

// "source" or "listing".
// Adds what the lines are of, and what was run. Returns the object.
json_t *report_add_origin(json_t *object, const struct shading_run *run,
                          const struct source_map *map);
// Says so if that is not simply the program's own shader.
void report_append_origin(const struct shading_run *run, struct bytes *out);
void report_print_origin(const struct shading_run *run, const struct terminal *terminal);
// Each file's name and text, and the lines at which a debugger can stop.
json_t *report_files_json(const struct source_map *map);
// Adds "file" and "line", which are null for no place.
json_t *report_add_place(json_t *object, struct source_place place);
// Prints "12  text", with a mark before it if `is_marked`.
void report_print_line(const struct source_map *map, struct source_place place, bool is_marked,
                       const struct terminal *terminal);
// Appends a line's text with its tabs as spaces.
void report_append_line(const char *text, size_t size, struct bytes *out);
// "kinetic at shader.comp:8"
void report_append_frame(const struct vantage *frame, struct bytes *out);

json_t *report_finding_json(const struct check_finding *finding);
void report_print_finding(const struct check_finding *finding, const struct terminal *terminal);
void report_print_findings(struct session *session, const struct terminal *terminal);

// Adds the event, stage and subject, and all that `session_find_ending` found.
json_t *report_add_session(json_t *object, struct session *session);
void report_print_heading(const struct session *session, const struct terminal *terminal);
void report_print_ending(struct session *session, const struct terminal *terminal);
