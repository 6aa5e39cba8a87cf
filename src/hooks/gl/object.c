#include "hooks/gl/object.h"

#include "hooks/gl/context.h"

struct recipe *recipe_retain(struct recipe *recipe)
{
    if (recipe)
        recipe->references++;
    return recipe;
}

void recipe_release(struct recipe *recipe)
{
    while (recipe && --recipe->references == 0) {
        struct recipe *before = recipe->before;
        bytes_release(&recipe->log);
        free(recipe);
        recipe = before;
    }
}

void object_release_linkage(struct object *program)
{
    VECTOR_EACH(recipe, &program->glsl.linked)
        recipe_release(*recipe);
    VECTOR_RELEASE(&program->glsl.linked);
    bytes_release(&program->glsl.linked_settings);
    bytes_release(&program->glsl.creation);
}

void object_release_levels(struct object *texture)
{
    MAP_EACH(entry, &texture->image.levels) {
        bytes_release(&((struct level *)entry->value)->log);
        free(entry->value);
    }
    map_release(&texture->image.levels);
}

static void release_keeper(struct object *buffer)
{
    struct context *context = buffer->buffer.keeper_context;
    if (!context)
        return;
    map_remove(&context->kept_buffers, (uintptr_t)buffer);
    if (context == thread.context)
        driver.glDeleteVertexArrays(1, &buffer->buffer.keeper);
}

static void destroy(struct object *object)
{
    switch (object->kind) {
    case OBJECT_BUFFER:
        release_keeper(object);
        break;
    case OBJECT_TEXTURE:
        object_hold(&object->image.source, NULL);
        object_release_levels(object);
        break;
    case OBJECT_GLSL:
        recipe_release(object->glsl.source);
        recipe_release(object->glsl.compiled);
        bytes_release(&object->glsl.settings);
        object_release_linkage(object);
        break;
    case OBJECT_LIST:
        bytes_release(&object->list.log);
        break;
    case OBJECT_FRAMEBUFFER:
    case OBJECT_VERTEX_ARRAY:
        ARRAY_EACH(held, object->slots->held)
            object_hold(held, NULL);
        free(object->slots);
        break;
    default:
        break;
    }
    free(object);
}

void object_hold(struct object **place, struct object *object)
{
    struct object *before = *place;
    *place = object;
    if (object)
        object->references++;
    if (before && --before->references == 0 && before->deleted)
        destroy(before);
}

struct object *object_find(const struct context *context, enum object_kind kind, GLuint name)
{
    return map_get(context_table(context, kind), name);
}

struct object *object_note(struct context *context, enum object_kind kind, GLuint name)
{
    struct object *object = object_find(context, kind, name);
    if (object || (!name && kind != OBJECT_VERTEX_ARRAY))
        return object;
    object = memory_allocate(sizeof(*object));
    object->kind = kind;
    object->name = name;
    if (kind == OBJECT_FRAMEBUFFER || kind == OBJECT_VERTEX_ARRAY)
        object->slots = memory_allocate(sizeof(*object->slots));
    map_set(context_table(context, kind), name, object);
    return object;
}

static void retire(struct object *object)
{
    object->deleted = true;
    if (!object->references)
        destroy(object);
}

void object_forget(struct context *context, enum object_kind kind, GLuint name)
{
    struct object *object = name ? map_remove(context_table(context, kind), name) : NULL;
    if (!object)
        return;
    if (*context_recent(context, kind, name) == name)
        *context_recent(context, kind, name) = 0;
    retire(object);
}

void object_forget_all(struct map *table)
{
    // Retiring one object frees only others that have left their tables or been retired already.
    MAP_EACH(entry, table)
        retire(entry->value);
    map_release(table);
}
