// The parts of a snapshot. Each emits the calls that rebuild something, to the current emit target.
// They may leave GL errors, and expect tight packing. These need the lock.
#pragma once

#include "gl/texels.h"
#include "hooks/gl/context.h"

struct saver {
    struct context *context;
    struct texels *texels; // NULL unless the helper's context is current
};

// snapshot.c
// Starts the SECTION_DEFINE of an object, with the call that generates its name.
void save_begin_object(const struct saver *saver, enum object_kind kind, GLuint name);
void save_label(const struct saver *saver, GLenum identifier, GLuint name, GLuint saved_as);
bool save_has(const struct saver *saver, enum object_kind kind, GLuint name);
// What the prologue calls the object that GL reports as `name`, given what we last saw put in that
// place. 0, with the capture marked incomplete, if it was deleted and lost.
GLuint save_name(const struct saver *saver, enum object_kind kind, GLuint name,
                 const struct object *held);

// buffers.c
void save_buffer(const struct saver *saver, struct object *buffer);
void save_buffer_contents(const struct features *features, GLenum target, GLuint saved_as);
// In the program's context: the deleted buffers that it keeps alive.
void save_kept_buffers(const struct saver *saver);

// textures.c
void save_texture(const struct saver *saver, struct object *texture);
void save_texture_view(const struct saver *saver, struct object *texture);
// These are about the texture `name`, which is bound to `target`.
void save_bound_texture(const struct saver *saver, GLenum target, GLuint name, GLuint saved_as);
void save_texture_images(const struct saver *saver, GLenum target, GLuint name, GLuint saved_as);
void save_default_textures(const struct saver *saver);
// The contents of the level that a framebuffer last attached, in calls that can stand in a frame.
void save_attached_again(const struct saver *saver, const struct object *image);
void save_renderbuffer(const struct saver *saver, struct object *renderbuffer);

// samplers.c
void save_texture_parameters(const struct features *features, GLenum target);
void save_sampler(const struct saver *saver, struct object *sampler);

// programs.c
void save_shader(const struct saver *saver, struct object *shader);
void save_program(const struct saver *saver, struct object *program);
// So that another driver gives each attribute the same location.
void save_attribute_locations(GLuint program);
// Of the bound program of a target.
void save_assembly_text(GLenum target);
void save_assembly_parameters(GLenum target, bool local);
void save_assembly(const struct saver *saver, struct object *program);

// uniforms.c
void save_program_names(const struct features *features, GLuint program);
void save_uniforms(const struct features *features, GLuint program);

// framebuffers.c
struct orphan {
    struct picture copy;
    GLuint saved_as;
};
typedef VECTOR(struct orphan) orphans;
// In the program's context: copies the deleted images that its framebuffers keep alive.
void save_copy_orphans(const struct saver *saver, orphans *copies);
void save_framebuffer(const struct saver *saver, struct object *framebuffer);
// The draw and read buffers of the bound framebuffer.
void save_framebuffer_buffers(const struct saver *saver, bool is_default);
struct framebuffer_bindings {
    GLuint draw, read;
};
struct framebuffer_bindings save_framebuffer_bindings(const struct features *features);
void save_rebind_framebuffers(const struct features *features,
                              struct framebuffer_bindings bindings);
void save_emit_framebuffers(const struct features *features, struct framebuffer_bindings bindings);

// vertex_arrays.c
void save_vertex_array(const struct saver *saver, struct object *array);
// All that glPushClientAttrib can save; with `arrays_too`, also those of the bound vertex array.
void save_client_state(const struct saver *saver, bool arrays_too);
void save_default_vertex_array(const struct saver *saver);

// bindings.c
void save_query(const struct saver *saver, struct object *query);
void save_feedback(const struct saver *saver, struct object *feedback);
void save_pipeline(const struct saver *saver, struct object *pipeline);
// With `for_stack`, the parameters of each bound texture too, as glPushAttrib saves them.
void save_texture_units(const struct saver *saver, bool for_stack);
// Every binding but those of textures, framebuffers and the client state.
void save_bindings(const struct saver *saver);

// state.c
// One call that sets state: `first`, if it is not 0, and then the values of `names`.
struct setting {
    enum command_id command;
    enum feature feature;
    GLenum first, names[4];
};
#define SET(command, feature, first, ...)            \
    {                                                \
        COMMAND_##command, FEATURE_##feature, first, \
        {                                            \
            __VA_ARGS__                              \
        }                                            \
    }
#define NAMED(command, feature, name) SET(command, feature, name, name)
void save_settings(const struct features *features, const struct setting *settings, size_t count);
// For a pair of calls that take a subject, a name and an array. Nothing if GL refuses the first.
void save_parameter(enum command_id get_values, enum command_id set, GLuint subject, GLenum name);
void save_enable(GLenum capability);
void save_render_state(const struct saver *saver);

// legacy.c. Its calls need the identity for a modelview matrix.
void save_fixed_function(const struct saver *saver);

// stacks.c
// Each emits the state under every level of its stack, and then the state on top.
void save_attribute_stack(const struct saver *saver);
void save_client_attribute_stack(const struct saver *saver);
void save_matrix_stacks(const struct saver *saver);
