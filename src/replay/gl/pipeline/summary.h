// What analyses need of the current context's state.
#pragma once

#include "replay/gl/pipeline/outputs.h"

// The summary starts zeroed, but for its parts.
void summary_read(struct context *context, const struct outputs *outputs,
                  struct pipeline_summary *summary);
void summary_find_faults(struct context *context, const struct outputs *outputs, bool computes,
                         struct pipeline_summary *summary);
// Blend state, of one draw buffer if the context has any for each.
GLenum summary_of_blend(const struct features *features, GLenum name, GLuint buffer);
bool summary_blends(const struct features *features, GLuint buffer);
