// Reads a buffer, with the layout that a shader gives it.
#pragma once

#include "gl/buffer.h"
#include "replay/gl/state.h"

bool layout_read_buffer(struct replay *replay, uint64_t event, uint64_t resource,
                        struct replay_buffer *buffer);

// After each draw or dispatch, while `replay->watch` is set.
void layout_note_use(struct replay *replay);
// Appends the members of a GL_UNIFORM_BLOCK or a GL_SHADER_STORAGE_BLOCK.
void layout_list_block(struct object *program, GLenum kind, GLint block, struct buffer_range range,
                       field_list *fields);
