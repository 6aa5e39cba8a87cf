// What we remember of the program's objects: their names, and what GL cannot tell us later.
// All of it needs the lock, but for the vertex arrays, which only their context's thread touches.
#pragma once

#include "base/bytes.h"
#include "base/map.h"
#include "base/vector.h"
#include "gl/picture.h"

struct context;

// The places where a container can hold an object.
enum slot {
    // Of a vertex array. Generic binding points come first.
    SLOT_GENERIC_COUNT = 32,
    SLOT_COORDINATES = SLOT_GENERIC_COUNT,
    SLOT_VERTEX = SLOT_COORDINATES + 8,
    SLOT_NORMAL,
    SLOT_COLOR,
    SLOT_ELEMENTS,
    SLOT_COUNT,
    // Of a framebuffer. Colour attachments come first.
    SLOT_DEPTH = 32,
    SLOT_STENCIL,
};

static inline GLenum object_attachment_point(int slot)
{
    return slot == SLOT_DEPTH     ? GL_DEPTH_ATTACHMENT
           : slot == SLOT_STENCIL ? GL_STENCIL_ATTACHMENT
                                  : GL_COLOR_ATTACHMENT0 + (GLenum)slot;
}

struct slots {
    struct object *held[SLOT_COUNT];
    // A vertex array's pointers are set too often to look the buffers up each time. Their names
    // wait here until a buffer is about to be deleted.
    GLuint names[SLOT_COUNT];
    uint64_t edited;
    // Of a framebuffer. Mesa reports the layer only of a 3D or a 2D array texture.
    GLint layers[SLOT_STENCIL + 1];
};

// The calls that gave a shader its source, or that compiled it.
struct recipe {
    unsigned references;
    GLenum stage;
    struct recipe *before;
    struct bytes log;
};

// A texture level on ES, which cannot read compressed data back nor, before 3.1, tell a size.
struct level {
    struct picture picture;
    struct bytes log;
    size_t compacted_size;
};

struct object {
    enum object_kind kind;
    GLuint name;
    unsigned references; // from containers
    bool deleted;        // the name is gone, and a container keeps the object alive
    GLuint alias;        // a deleted object's name in the prologue of capture `saved_in`
    unsigned saved_in;   // of a query: the last capture in which it was begun
    GLenum target;       // the first that it was bound to; a shader's stage

    union {
        struct {
            // Once deleted, it is the element buffer of this vertex array of ours, which is the one
            // way left to read it.
            GLuint keeper;
            struct context *keeper_context;
            bool is_textured; // it has been the store of a buffer texture
        } buffer;
        struct {
            struct object *source; // the buffer of a buffer texture, or the texture under a view
            struct map levels;
            bool copied_into;
            bool ranged; // of a buffer texture: made by glTexBufferRange
            GLint attached_level;
            struct picture remains; // of that level, or of a renderbuffer, once deleted
        } image;
        struct {
            struct recipe *source, *compiled; // a shader's
            struct bytes creation;            // glCreateShaderProgram*
            struct bytes settings;            // calls that affect the next link
            struct bytes linked_settings;     // and those that affected the last
            VECTOR(struct recipe *) linked;
            bool was_linked;
        } glsl;
        struct {
            struct bytes log;
            uint8_t action;
            int8_t primitive; // 1 if it leaves a glBegin open, -1 if it closes one
            bool glyph;       // made inside the driver by glXUseXFont, and not yet read back
            const char *flaw; // why it cannot be rebuilt
        } list;
        struct slots *slots;
    };
};

struct object *object_find(const struct context *context, enum object_kind kind, GLuint name);
// Finds it, or makes it. NULL for name 0, but for the default vertex array.
struct object *object_note(struct context *context, enum object_kind kind, GLuint name);
// The name is no longer valid.
void object_forget(struct context *context, enum object_kind kind, GLuint name);
// Frees every object of a table whose context or share group has gone.
void object_forget_all(struct map *table);

// Makes `*place` hold `object`, which may be NULL, in place of what it held.
void object_hold(struct object **place, struct object *object);

struct recipe *recipe_retain(struct recipe *recipe);
void recipe_release(struct recipe *recipe);
void object_release_linkage(struct object *program);
void object_release_levels(struct object *texture);
