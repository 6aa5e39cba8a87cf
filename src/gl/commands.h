// What each GL, GLX and EGL command means, from registry/gl_annotations.py. Shared by the hooks and
// the replay. A call given to these functions has its signature in `channel_signatures`.
#pragma once

#include "calls/channel.h"
#include "registry/gl_api.h"

typedef uint8_t GLboolean;
typedef uint32_t GLenum, GLuint, GLbitfield;
typedef int32_t GLint, GLsizei;

// The functions of the driver. One that the driver lacks is NULL or does nothing.
extern union gl_functions driver;

// Part of the capture format, as the `kind` of dsSection.
enum object_kind {
    OBJECT_NONE,
    // One set of names for each share group.
    OBJECT_BUFFER,
    OBJECT_TEXTURE,
    OBJECT_RENDERBUFFER,
    OBJECT_SAMPLER,
    OBJECT_GLSL,     // shaders and programs, which share their names
    OBJECT_ASSEMBLY, // ARB vertex and fragment programs
    OBJECT_LIST,
    // One set of names for each context.
    OBJECT_FRAMEBUFFER,
    OBJECT_VERTEX_ARRAY,
    OBJECT_QUERY,
    OBJECT_FEEDBACK,
    OBJECT_PIPELINE,
    OBJECT_KIND_COUNT,
    // For parameters only: an object whose kind the next or the previous argument gives.
    OBJECT_BY_NEXT,
    OBJECT_BY_PREVIOUS,
    // For parameters only: numbers that a driver chooses when it links.
    OBJECT_LOCATION,
    OBJECT_UNIFORM_BLOCK,
    OBJECT_STORAGE_BLOCK,
};

// The prologue gives names from here on to objects that the program has deleted but still uses.
#define OBJECT_FIRST_ALIAS 0xff000000U

struct object_kind_facts {
    const char *name;
    // Both take a count and an array of names. 0 for a kind that is made in another way.
    enum command_id generate, delete;
};

extern const struct object_kind_facts object_kinds[OBJECT_KIND_COUNT];

static inline bool object_kind_is_shared(enum object_kind kind)
{
    return kind < OBJECT_FRAMEBUFFER;
}

// Part of the capture format, as the `phase` of dsSection. A reset runs the phases in this order.
enum section_phase {
    SECTION_DEFINE,  // makes an object with its contents; run again only if a frame changed it
    SECTION_STATE,   // sets an object's parameters; run before each replay
    SECTION_CONTEXT, // sets all of a context's state; run before each replay
    SECTION_PHASE_COUNT,
};

// How the size of an array is found. `source` is the argument that a rule reads.
enum length_rule {
    LENGTH_NONE,           // not an array
    LENGTH_ADDRESS,        // this call does not read it, or its data is of no use
    LENGTH_FIXED,          // `factor` elements
    LENGTH_COUNT,          // `source` times `factor` elements
    LENGTH_PNAME,          // as many elements as the enumerant `source` has
    LENGTH_TEXT,           // `source` bytes if that is at least `factor`, or else up to a NUL
    LENGTH_WRITTEN_TEXT,   // an output: up to a NUL within `source` bytes
    LENGTH_TEXTS,          // `source` strings
    LENGTH_TEXT_LENGTHS,   // the lengths of those strings; a capture ends each with a NUL instead
    LENGTH_RETAINED,       // `source` elements that GL keeps and writes to later
    LENGTH_PIXELS,         // an image under the unpack state, or an offset in the unpack buffer
    LENGTH_COMPRESSED,     // `source` bytes, or an offset in the unpack buffer
    LENGTH_PIXEL_MAP,      // `source` elements, or an offset in the unpack buffer
    LENGTH_READ_PIXELS,    // an output under the pack state, or an offset in the pack buffer
    LENGTH_QUERY_RESULT,   // one output, or an offset in the query buffer
    LENGTH_TEXEL,          // one pixel of `format` and `type`
    LENGTH_CLEAR_VALUE,    // a colour, or one depth or stencil value
    LENGTH_LISTS,          // `source` list names of `type`
    LENGTH_CONTROL_POINTS, // an evaluator's
    LENGTH_INDICES,        // `source` indices of `type`, or an offset in the element buffer
    LENGTH_INDEX_LISTS,    // `source` pointers to such
    LENGTH_MODES,          // `source` modes, `modestride` bytes apart
    LENGTH_INDIRECT,       // draw commands, or an offset in the indirect buffer
    LENGTH_ATTRIBUTES,     // a GLX or EGL list of keys and values
    LENGTH_PRESENTED,      // the image of dsPresented
};

struct command_parameter {
    uint8_t object; // enum object_kind
    uint8_t rule;   // enum length_rule
    int8_t source;  // or -1
    uint8_t factor;
};

enum command_flags {
    COMMAND_GLX = 1 << 0,
    COMMAND_EGL = 1 << 1,
    COMMAND_PSEUDO = 1 << 2,
    COMMAND_UNRECORDABLE = 1 << 3,
    COMMAND_TRACKED = 1 << 4,
    COMMAND_GETTER = 1 << 5,     // changes nothing, unless a buffer is bound to take its output
    COMMAND_READS_BACK = 1 << 6, // its output is kept, as a proof of the replay
    COMMAND_NOT_REPLAYED = 1 << 7,
    COMMAND_NOT_LISTED = 1 << 8,      // runs at once while a display list is being compiled
    COMMAND_IN_PRIMITIVE = 1 << 9,    // allowed between glBegin and glEnd
    COMMAND_SURVIVES_ERROR = 1 << 10, // may have effects although it raises an error
    COMMAND_READS_BUFFERS = 1 << 11,  // as actions do: writes to persistent maps must precede it
    COMMAND_DRAWS_ARRAYS = 1 << 12,
    COMMAND_UPLOADS_TEXTURE = 1 << 13,
    COMMAND_CREATES = 1 << 14,
    COMMAND_DELETES = 1 << 15,
    COMMAND_BINDS = 1 << 16,      // does not change the objects that it names
    COMMAND_SETS_STATE = 1 << 17, // changes only what an object's SECTION_STATE restores
    COMMAND_WAITS = 1 << 18,      // may block until the GPU has done its work
};

struct command {
    const struct command_parameter *parameters;
    // Calls a function of this command's prototype, and stores the result after the arguments.
    void (*thunk)(void (*function)(void), struct argument *arguments);
    uint32_t flags;
    uint16_t base;         // the core command that this one is an alias of, or itself
    uint8_t action;        // enum action
    uint8_t changes_bound; // the kind of bound object whose contents or shape it changes
};

extern const struct command command_table[COMMAND_COUNT];

// COMMAND_COUNT if there is none of that name.
enum command_id command_find(const char *name);

static inline enum command_id command_id_of(const struct call *call)
{
    return (enum command_id)(call->signature - channel_signatures);
}

static inline const struct command *command_of(const struct call *call)
{
    return &command_table[command_id_of(call)];
}

// Calls the driver, with the pointers that the arguments hold.
static inline void command_execute(enum command_id id, struct argument *arguments)
{
    if (driver.entries[id])
        command_table[id].thunk(driver.entries[id], arguments);
}

// The argument that the command's base gives this name, or NULL.
struct argument *command_argument(const struct call *call, const char *name);
// Its value as an integer, or `absent`.
int64_t command_number(const struct call *call, const char *name, int64_t absent);

// The kind of object that an argument names, or OBJECT_NONE.
enum object_kind command_object_kind(const struct call *call, unsigned index);
// How many names that argument holds, and one of them. An array must be in FORM_DATA.
size_t command_name_count(const struct call *call, unsigned index);
GLuint command_name(const struct call *call, unsigned index, size_t element);

// The index of the first argument that has this length rule, or -1.
int command_with_rule(const struct call *call, enum length_rule rule);
// Whether it reads pixels under the unpack state.
bool command_unpacks(const struct call *call);
