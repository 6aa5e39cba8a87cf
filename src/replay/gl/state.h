// All that the GL replay knows while it runs. Nothing outside this folder sees it.
#pragma once

#include "base/arena.h"
#include "base/map.h"
#include "gl/draw.h"
#include "gl/texels.h"
#include "replay/doubt.h"
#include "replay/gl/display.h"
#include "replay/gl/overrides.h"

struct piece;
typedef VECTOR(struct piece) piece_list;

// Where a name means something: a share group, or a context.
struct scope {
    struct map by_name, by_real; // keyed by `names_key`
};

// The share of a texture's levels and layers that a view of it has.
struct view {
    uint64_t owner; // the id of that texture, which is no view itself; 0 if this is none
    uint32_t level, levels, layer, layers;
};

struct object {
    enum object_kind kind;
    GLuint name;             // the program's
    GLuint real;             // ours; 0 while it does not exist
    struct context *context; // in which it was made
    uint64_t id;             // 0 for one that is no resource of the program's
    GLenum target;           // a texture's, or a shader's stage
    struct map attachments;  // a framebuffer's, by their point
    // Of an image. Its shape is noted when it is deleted, since a framebuffer may keep it alive.
    bool was_attached;
    GLint attached_level;
    struct picture remains;
    struct view view;
    uint64_t first_event; // 0 if the prologue makes it
    char *label;
    struct map numbers; // a program's locations and indices that differ from the captured ones

    // For those of the prologue.
    VECTOR(struct object *) mentions; // in its definition
    bool needed;                      // a frame can reach it, so it is worth making
    bool changes;                     // a frame may change it, so each reset makes it again
    bool is_outdated;                 // by an edit, so the next reset makes it again
    bool remade;                      // by the reset in progress
    bool is_refilled;                 // instead; see refill.h
    uint64_t defined_shape;           // 0 if it cannot be
    uint32_t wiped_levels;            // a bit for each
    size_t wiped_at;                  // the position of the last call that wipes one
    bool passed;                      // a query whose result was not zero

    uint64_t pinned;               // a query's result; see pins.h
    struct reflection *reflection; // a program's
    GLuint retired;                // a program's; see names.c
    struct linkage *linkage;       // a shader's or a program's
    struct listing *listing;       // a display list's; see lists.c
};

struct group {
    struct scope scope;
    // Our name for each texture name that a display list holds, to be used again if it comes back.
    struct map listed_textures;
    struct map views; // textures, by id
    bool default_textures_changed;
    // A context of our own, which also keeps the objects alive.
    void *helper;
    struct features features;
    struct texels texels;
    GLuint tiny_textures[TEXTURE_TARGET_COUNT][2], plain_program; // see experiment.c
    struct map variants;                                          // see probe/variant.c
    GLuint pieces_made;                                           // see lists.c
    bool fresh;
};

struct surface {
    struct surface_shape first, shape; // when the capture began, and now
    VECTOR(const struct call *) contents;
    struct context *context; // one that draws to it
    void *handle;
    uint64_t id;
    // A pbuffer has one colour buffer. It holds whichever of the window's two is being drawn to.
    bool holds_front;
    void *other;
    void *before_both; // the back buffer as it was when drawing to both began
    int16_t *accumulation;
    GLbitfield due; // the colour and depth bits of the contents that are yet to be put back
};

// The default framebuffer's draw and read buffers, as the program knows them.
struct window_buffers {
    GLenum draw, read;
};

// The bytes that we have of an array.
struct client_array {
    struct array array;
    struct draw_range bytes;
};

struct context {
    struct group *group;
    struct scope scope;
    struct context_shape shape;
    bool fresh; // it was made during the capture, so each reset destroys it

    void *handle;
    struct features features;
    struct surface *draw, *read;
    GLenum native_buffer; // what the driver calls a pbuffer's colour buffer; 0 until it has had one
    struct window_buffers buffers;
    VECTOR(struct window_buffers) pushed_buffers; // by glPushAttrib; 0 for one that was not
    void *retained[2];                            // the selection and feedback buffers

    bool in_primitive, compiling, compiling_only, conditional, condition_dropped;
    GLuint condition_query;
    GLenum condition_mode;
    struct listing *listing; // that is being compiled
    struct overrides edited; // for the stroke in progress
    struct scratch *scratch; // see probe/scratch.c
    bool points_at_memory;   // some array has been pointed at the program's memory
                             // From hidden calls, for the next draw.
    VECTOR(struct client_array) client_arrays;
    bool has_feedback_count;
    GLsizei feedback_count;
    struct argument client_indices;

    bool is_observed; // it is inside the action of this row
    size_t observed_row;
    struct map open_queries; // the driver's names, by target; see pins.h
};

struct section {
    enum section_phase phase;
    struct context *context;
    struct object *subject; // NULL for a section that is about no named object
    size_t first, end;      // in the prologue
    bool has_run;
};

// The display lists of one call, while they are run a stroke at a time. Moments within them are
// counted in *steps*: the Nth part is about to run at step 2N - 1, and has run at step 2N.
struct list_run {
    bool is_open;
    piece_list pieces;
    size_t next;
    uint32_t parts, first_drawing, last_drawing;
    uint64_t step;
    uint64_t halt; // the step to stop at; 0 to run them all
};

struct replay {
    struct capture *capture;
    struct replay_progress *progress;
    struct error *error;   // of the request in progress
    uint16_t *command_ids; // for each of the capture's signatures

    struct map contexts, groups, surfaces; // by the capture's ids
    VECTOR(struct section) sections;
    VECTOR(struct object *) defined, created; // by the prologue, and since the last reset
    uint64_t defined_ids, next_id;
    bool compiles; // its frames make shaders or contexts, so each replay compiles anew
    bool presents, uploads_bgra, uses_front, renumbers, calls_any_list, deletes_any_list,
        changes_all[OBJECT_KIND_COUNT];

    bool copies_pixels;                 // from a framebuffer to somewhere that the GPU can read
    bool begins_queries, heeds_queries; // by a condition, or through a buffer
    // See primitives.c.
    struct map primitive_starts, primitive_ends;
    bool knows_primitives;

    bool knows_opening; // the calls before the first that may read an image; see refill.h

    bool has_doubts, has_settled_doubts;
    struct doubts doubts;

    size_t position;           // the next of the frames' calls; SIZE_MAX if only a reset can go on
    uint64_t event;            // 0 in the prologue
    struct context *context;   // NULL while none of the captured ones is current
    const struct call *stored; // that is being replayed
    struct context *last_drawn;
    uint64_t last_dispatch;
    struct surface *presented;
    struct arena scratch; // for one call

    bool first_run; // of the section in progress, whose problems are not yet known
    VECTOR(struct replay_problem) prologue_problems;
    // Set by the request that wants them.
    struct replay_verification *verification;
    replay_resources *resources;
    struct listener *listener;
    struct watch *watch;
    struct observer *observer;
    bool is_timed; // so nothing is done that only other requests need

    struct list_run lists; // open between requests if the replay stands within its next call
    struct rehearsal *rehearsal;
    bool (*list_visitor)(struct replay *replay, const struct piece *pieces, size_t count);
    uint64_t omitted; // a draw whose results the request does not need
    bool rehearses;   // the calls are a repeat, around which the edits are in force already

    struct editing *editing; // NULL if there are no edits
    struct overrides shown;  // see `stroke_show`
    struct context *shown_in;

    replay_rows rows;
    size_t next_row; // the observer's
    uint32_t experiment;
    bool has_plain_programs; // those of the last reset
    enum pinning pinning;
    struct map pins; // results, by the event that ends their query
    bool has_pins;
};

// Notes something that the replay could not do as the program did.
void replay_problem(struct replay *replay, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
