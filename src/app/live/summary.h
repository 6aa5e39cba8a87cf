// The answers of a session, for people.
#pragma once

#include "app/json.h"
#include "app/terminal.h"

void summary_print_status(const json_t *status, const struct terminal *terminal);
// A line for each process that has not ended, to confirm a command.
void summary_print_states(const json_t *status, const struct terminal *terminal);
void summary_print_offers(const json_t *status, const struct terminal *terminal);
void summary_print_frames(const json_t *frames, const struct terminal *terminal);
