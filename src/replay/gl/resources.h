// Describes the program's objects.
#pragma once

#include "replay/gl/state.h"

bool resources_list(struct replay *replay, replay_resources *resources);
// The object that has this id as the replay stands, or NULL.
struct object *resources_find(const struct replay *replay, uint64_t id);
// Has replays make it from now on, though no frame uses it.
void resources_need(struct replay *replay, uint64_t id);
// Adds an object to `replay->resources`. This may make the helper current.
void resources_note(struct replay *replay, struct object *object, uint64_t deleted_at);

// In the helper: one level of a texture, or a renderbuffer. False if there is none.
bool resources_picture(const struct object *object, GLint level, struct picture *picture);
// In GL's words.
void resources_format_name(GLenum internal, char *out, size_t size);
void resources_window_format_name(const struct surface *surface, char *out, size_t size);
