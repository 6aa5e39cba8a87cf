#include "hooks/gl/snapshot/snapshot.h"

#include "hooks/gl/ati.h"
#include "hooks/gl/emit.h"
#include "hooks/gl/glyph.h"
#include "hooks/gl/list.h"
#include "hooks/gl/loan.h"
#include "hooks/gl/snapshot/save.h"
#include "hooks/gl/surface.h"
#include "hooks/stream.h"

static uint64_t saved_key(enum object_kind kind, GLuint name)
{
    return (uint64_t)kind << 32 | name;
}

void save_begin_object(const struct saver *saver, enum object_kind kind, GLuint name)
{
    struct group *group = saver->context->group;
    if (object_kind_is_shared(kind))
        map_set(&group->saved, saved_key(kind, name), group);
    emit_section(SECTION_DEFINE, kind, name);
    if (object_kinds[kind].generate)
        emit_command(object_kinds[kind].generate,
                     (struct argument[]){{.value.i = 1}, {.value.data = &name}});
}

void save_label(const struct saver *saver, GLenum identifier, GLuint name, GLuint saved_as)
{
    char label[1024];
    GLsizei length = 0;
    if (saver->context->features.has[FEATURE_DEBUG])
        driver.glGetObjectLabel(identifier, name, sizeof(label), &length, label);
    if (length > 0)
        EMIT(glObjectLabel, identifier, saved_as, length, label);
}

bool save_has(const struct saver *saver, enum object_kind kind, GLuint name)
{
    return map_get(&saver->context->group->saved, saved_key(kind, name));
}

GLuint save_name(const struct saver *saver, enum object_kind kind, GLuint name,
                 const struct object *held)
{
    bool orphan = held && held->deleted && held->name == name;
    if (orphan && held->saved_in == saver->context->saved_in)
        return held->alias;
    if (!name || (!orphan && save_has(saver, kind, name)))
        return name;
    stream_incomplete("A %s that was deleted while in use could not be read",
                      object_kinds[kind].name);
    return 0;
}

// Calls `save` with each object of a kind, by rising name.
static void save_each(const struct saver *saver, enum object_kind kind,
                      void (*save)(const struct saver *saver, struct object *object))
{
    const struct map *table = context_table(saver->context, kind);
    size_t count = table->count;
    struct map_entry *entries = map_sorted(table);
    for (size_t i = 0; i < count && stream_is_open(); i++) {
        gl_clear_errors();
        if (entries[i].key)
            save(saver, entries[i].value);
    }
    free(entries);
    gl_clear_errors();
}

static void save_list(const struct saver *saver, struct object *list)
{
    if (list->list.flaw)
        stream_incomplete("A display list cannot be rebuilt, because it has %s", list->list.flaw);
    save_begin_object(saver, OBJECT_LIST, list->name);
    list_emit(list);
    save_label(saver, GL_DISPLAY_LIST, list->name, list->name);
}

// Each object comes after those that it refers to.
static void save_group(const struct saver *saver, struct helper *helper)
{
    const struct group *group = saver->context->group;
    if (group->unrecordable)
        stream_incomplete("%s, which was called before the capture, cannot be recorded",
                          group->unrecordable);
    emit_section(SECTION_DEFINE, OBJECT_NONE, 0);
    MAP_EACH(entry, &group->named_strings)
        log_emit(entry->value);
    save_each(saver, OBJECT_BUFFER, save_buffer);
    save_each(saver, OBJECT_TEXTURE, save_texture);
    save_each(saver, OBJECT_TEXTURE, save_texture_view);
    save_each(saver, OBJECT_RENDERBUFFER, save_renderbuffer);
    save_each(saver, OBJECT_SAMPLER, save_sampler);
    save_each(saver, OBJECT_GLSL, save_shader);
    save_each(saver, OBJECT_GLSL, save_program);
    save_each(saver, OBJECT_ASSEMBLY, save_assembly);
    glyph_recover_all(helper);
    save_each(saver, OBJECT_LIST, save_list);
    emit_section(SECTION_STATE, OBJECT_NONE, 0);
    ati_emit_shaders(group);
}

// A context that joins late may have drawn before the capture and flushed only now, after another
// context saved their share group.
static void save_late_drawing(const struct saver *saver)
{
    struct emit_target prologue = emit_to_frame(saver->context);
    struct map seen = {0};
    MAP_EACH(entry, context_table(saver->context, OBJECT_FRAMEBUFFER)) {
        ARRAY_EACH(held, ((struct object *)entry->value)->slots->held) {
            if (!*held || (*held)->deleted || map_get(&seen, (uintptr_t)*held))
                continue;
            map_set(&seen, (uintptr_t)*held, *held);
            save_attached_again(saver, *held);
        }
    }
    map_release(&seen);
    emit_target = prologue;
}

static void save_contents(struct context *context, bool group_too)
{
    struct saver saver = {.context = context};
    orphans copies = {0};
    if (group_too)
        map_release(&context->group->saved);
    vertex_array_settle(context);
    save_kept_buffers(&saver);
    save_copy_orphans(&saver, &copies);

    struct helper helper;
    if (helper_enter(&helper, context, context->draw)) {
        saver.texels = &helper.texels;
        surface_describe(&helper);
        if (group_too)
            save_group(&saver, &helper);
        else
            save_late_drawing(&saver);
        VECTOR_EACH(orphan, &copies) {
            driver.glBindTexture(orphan->copy.target, orphan->copy.name);
            save_bound_texture(&saver, orphan->copy.target, orphan->copy.name, orphan->saved_as);
        }
        // Only a shader can read these on ES, where drivers share them as they do other textures.
        if (context->features.es)
            save_default_textures(&saver);
        helper_leave(&helper);
    }
    VECTOR_EACH(orphan, &copies)
        driver.glDeleteTextures(1, &orphan->copy.name);
    VECTOR_RELEASE(&copies);
}

static void save_containers(const struct saver *saver)
{
    const struct features *features = &saver->context->features;
    struct framebuffer_bindings framebuffers = save_framebuffer_bindings(features);
    save_each(saver, OBJECT_FRAMEBUFFER, save_framebuffer);
    save_rebind_framebuffers(features, framebuffers);
    save_each(saver, OBJECT_VERTEX_ARRAY, save_vertex_array);
    save_each(saver, OBJECT_QUERY, save_query);
    save_each(saver, OBJECT_FEEDBACK, save_feedback);
    save_each(saver, OBJECT_PIPELINE, save_pipeline);
}

void snapshot_context(struct context *context, bool group_too)
{
    const struct features *features = &context->features;
    struct saver saver = {.context = context};
    struct loan loan = loan_begin(context);
    save_contents(context, group_too);
    if (!features->es)
        save_default_textures(&saver);
    save_containers(&saver);

    // The state's own calls need tight packing, so the program's comes last. Reading it may define
    // objects, which have sections of their own, so it is all gathered first.
    struct bytes state = {0};
    struct emit_target prologue = emit_to_log(&state);
    surface_bind(context);
    save_attribute_stack(&saver);
    save_matrix_stacks(&saver);
    save_bindings(&saver);
    if (features->has[FEATURE_ATI_SHADERS])
        ati_emit_state(context);
    loan_restore_packing(context, &loan);
    save_default_vertex_array(&saver);
    save_client_attribute_stack(&saver);
    emit_target = prologue;

    emit_section(SECTION_CONTEXT, OBJECT_NONE, 0);
    log_emit(&state);
    log_emit(&context->condition);
    VECTOR_EACH(marker, &context->markers)
        log_emit(marker);
    bytes_release(&state);

    loan_end(context, &loan);
}
