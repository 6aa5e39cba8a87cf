#include "replay/gl/names.h"

#include "replay/gl/linkage.h"
#include "replay/gl/lists.h"
#include "replay/gl/reflection.h"

struct object *names_find(struct context *context, enum object_kind kind, GLuint name)
{
    return map_get(&names_scope(context, kind)->by_name, names_key(kind, name));
}

struct object *names_find_real(struct context *context, enum object_kind kind, GLuint real)
{
    return map_get(&names_scope(context, kind)->by_real, names_key(kind, real));
}

void names_restore(struct object *object)
{
    map_set(&names_scope(object->context, object->kind)->by_name,
            names_key(object->kind, object->name), object);
}

struct object *names_declare(struct context *context, enum object_kind kind, GLuint name)
{
    struct object *object = memory_allocate(sizeof(*object));
    *object = (struct object){.kind = kind, .name = name, .context = context};
    names_restore(object);
    return object;
}

struct object *names_assign(struct replay *replay, enum object_kind kind, GLuint name, GLuint real)
{
    struct object *object = names_find(replay->context, kind, name);
    if (!object || object->real) {
        object = names_declare(replay->context, kind, name);
        object->id = replay->event ? ++replay->next_id : 0;
        object->first_event = replay->event;
        VECTOR_PUSH(&replay->created, object);
    }
    object->real = real;
    object->view = (struct view){0};
    map_set(&names_scope(replay->context, kind)->by_real, names_key(kind, real), object);
    return object;
}

// A display list binds a texture by its name each time that it runs, whichever texture has it then.
static GLuint listed_name(struct context *context, GLuint name)
{
    const void *known = map_get(&context->group->listed_textures, name);
    GLuint real = known ? (GLuint)map_number_of(known) : 0;
    return context->features.has[FEATURE_LEGACY] && !names_find_real(context, OBJECT_TEXTURE, real)
               ? real
               : 0;
}

// Beside each listed name's entry, one for its real name.
static uint64_t listed_real_key(GLuint real)
{
    return 1ULL << 32 | real;
}

// A driver may hand out again the name of a deleted texture that a list still binds.
GLuint names_generate(const struct context *context, enum object_kind kind)
{
    VECTOR(GLuint) passed_over = {0};
    GLuint real = 0;
    for (;; real = 0) {
        command_execute(object_kinds[kind].generate,
                        (struct argument[]){{.value.i = 1}, {.value.data = &real}});
        if (kind != OBJECT_TEXTURE || !real ||
            !map_get(&context->group->listed_textures, listed_real_key(real)))
            break;
        VECTOR_PUSH(&passed_over, real);
    }
    if (passed_over.count)
        driver.glDeleteTextures((GLsizei)passed_over.count, passed_over.items);
    VECTOR_RELEASE(&passed_over);
    return real;
}

struct object *names_resolve(struct replay *replay, enum object_kind kind, GLuint name)
{
    struct context *context = replay->context;
    struct object *object = name ? names_find(context, kind, name) : NULL;
    if (name && kind != OBJECT_GLSL && !(object && object->real)) {
        // Lists keep their names, which glCallLists can compute.
        GLuint real = kind == OBJECT_LIST      ? name
                      : kind == OBJECT_TEXTURE ? listed_name(context, name)
                                               : 0;
        object = names_assign(replay, kind, name, real ? real : names_generate(context, kind));
    }
    if (object && kind == OBJECT_TEXTURE && context->compiling) {
        map_set(&context->group->listed_textures, name, map_number(object->real));
        map_set(&context->group->listed_textures, listed_real_key(object->real), map_number(name));
    }
    return object;
}

// The name may have been that of a shader or program which the driver has freed since.
static GLuint claim(struct context *context, GLuint real)
{
    map_remove(&context->group->scope.by_real, names_key(OBJECT_GLSL, real));
    return real;
}

GLuint names_create_program(struct context *context)
{
    return claim(context, driver.glCreateProgram());
}

GLuint names_create_shader(struct context *context, GLenum stage)
{
    return claim(context, driver.glCreateShader(stage));
}

GLuint names_compile(struct context *context, GLenum stage, const char *source)
{
    GLuint shader = names_create_shader(context, stage);
    driver.glShaderSource(shader, 1, &source, NULL);
    driver.glCompileShader(shader);
    return shader;
}

static void release_maps(struct object *object, bool deletes)
{
    if (object->view.owner)
        map_remove(&object->context->group->views, object->id);
    linkage_release(object->linkage);
    lists_release(object->listing, deletes);
    object->linkage = NULL;
    object->listing = NULL;
    MAP_EACH(entry, &object->attachments)
        free(entry->value);
    map_release(&object->attachments);
    map_release(&object->numbers);
    reflection_forget(object);
}

static void remove_entry(struct map *map, uint64_t key, const struct object *object)
{
    if (map_get(map, key) == object)
        map_remove(map, key);
}

// A program that a reset makes again is kept until the next time, when no context has drawn with it
// lately. If another context were the last to let go of it, Mesa 22.3 would unbind the shaders of
// this one behind its own cache, and crash at the next draw. Returns the one to delete now, or 0.
static GLuint retire(struct object *program)
{
    GLuint earlier = program->retired;
    program->retired = program->real;
    return earlier;
}

void names_delete(struct replay *replay, struct object *object, bool even_in_use)
{
    enum object_kind kind = object->kind;
    GLuint real = object->real;
    struct scope *scope = names_scope(replay->context, kind);
    // The driver may have freed a shader or program since, and given its name to another.
    if (!real || names_find_real(replay->context, kind, real) != object)
        real = 0;
    else if (kind == OBJECT_LIST)
        driver.glDeleteLists(real, 1);
    else if (kind != OBJECT_GLSL)
        command_execute(object_kinds[kind].delete,
                        (struct argument[]){{.value.i = 1}, {.value.data = &real}});
    else if (driver.glIsShader(real))
        driver.glDeleteShader(real);
    // One that is current waits for the reset, or it could go as soon as we used one of our own.
    else if (driver.glIsProgram(real) && (even_in_use || real != gl_current_program()))
        driver.glDeleteProgram(even_in_use && object->remade ? retire(object) : real);

    if (kind == OBJECT_GLSL && !even_in_use &&
        (driver.glIsShader(real) || driver.glIsProgram(real)))
        return;
    remove_entry(&scope->by_real, names_key(kind, real), object);
    remove_entry(&scope->by_name, names_key(kind, object->name), object);
    release_maps(object, true);
    object->real = 0;
}

void names_free(struct object *object)
{
    release_maps(object, false);
    VECTOR_RELEASE(&object->mentions);
    free(object->label);
    free(object);
}

static uint64_t number_key(GLenum interface, GLint number)
{
    return (uint64_t)interface << 32 | (GLuint)number;
}

void names_renumber(struct replay *replay, struct object *program, GLenum interface, GLint captured,
                    const char *name)
{
    GLint ours = program_number_of(program->real, interface, name);
    if (ours == captured) {
        map_remove(&program->numbers, number_key(interface, captured));
        return;
    }
    map_set(&program->numbers, number_key(interface, captured), map_number((GLuint)ours));
    replay->renumbers = true;
}

GLint names_number(const struct object *program, GLenum interface, GLint captured)
{
    const void *ours = program ? map_get(&program->numbers, number_key(interface, captured)) : NULL;
    return ours ? (GLint)map_number_of(ours) : captured;
}
