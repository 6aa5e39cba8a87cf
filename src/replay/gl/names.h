// The program's names for its objects, and ours for the same objects.
#pragma once

#include "replay/gl/state.h"

static inline uint64_t names_key(enum object_kind kind, GLuint name)
{
    return (uint64_t)kind << 32 | name;
}

static inline struct scope *names_scope(struct context *context, enum object_kind kind)
{
    return object_kind_is_shared(kind) ? &context->group->scope : &context->scope;
}

// NULL if there is none.
struct object *names_find(struct context *context, enum object_kind kind, GLuint name);
struct object *names_find_real(struct context *context, enum object_kind kind, GLuint real);

// A record that the name leads to, of an object that does not exist yet. The caller owns it.
struct object *names_declare(struct context *context, enum object_kind kind, GLuint name);
// Makes the name lead to this record again.
void names_restore(struct object *object);

// The rest are for the current context.
// A name of the driver's that no display list holds.
GLuint names_generate(const struct context *context, enum object_kind kind);
// A program and a shader of our own, which no object stands for.
GLuint names_create_program(struct context *context);
GLuint names_create_shader(struct context *context, GLenum stage);
GLuint names_compile(struct context *context, GLenum stage, const char *source);
// The object of a name, generated now if it is new: a program may invent its names. NULL for 0.
struct object *names_resolve(struct replay *replay, enum object_kind kind, GLuint name);
// The driver has just made the object that the program knew by this name.
struct object *names_assign(struct replay *replay, enum object_kind kind, GLuint name, GLuint real);
// Deletes the driver's object. A shader or program that is still in use keeps its name.
void names_delete(struct replay *replay, struct object *object, bool even_in_use);
void names_free(struct object *object);

// Notes our driver's number for a uniform or block, and looks one up.
void names_renumber(struct replay *replay, struct object *program, GLenum interface, GLint captured,
                    const char *name);
GLint names_number(const struct object *program, GLenum interface, GLint captured);
