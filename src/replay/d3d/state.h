// All that the Direct3D replay holds.
//
// A capture is read once into objects and steps, with each Direct3D 10 call turned into its
// Direct3D 11 twin. Every step runs on its device's immediate context, those of command lists too.
// So after a seek that context has the state of the moment, and its Get methods read it.
#pragma once

#include "base/arena.h"
#include "base/map.h"
#include "replay/d3d/objects.h"

struct step {
    const struct call *call; // the program's own, which says what kind of action it is
    enum method_id method;   // Direct3D 11's twin of it, if it has one
    uint64_t event;          // its own, or for a hidden call the one before it
    size_t row;              // of an action that is no present; see measurement.h
    struct object *device;   // that it runs on, or NULL
    const void *given;       // see `step_given`; here its bulk data must not be read
    bool has_bulk;
    bool is_listed; // it was recorded on a deferred context
};

typedef VECTOR(struct step) step_list;

// Where edits step in. `enter` comes before each action but a present, and ahead of any visitor. It
// may change the context's state, or set `*skips`. `leave` puts the state back; it comes only when
// the replay moves on or resets, so a seek to either side of an action stands between the two.
struct editor {
    bool (*enter)(struct replay *replay, const struct step *step, bool *skips);
    void (*leave)(struct replay *replay, const struct step *step);
};

// What the folders below keep from one request to the next.
enum annex_slot {
    ANNEX_PIPELINE,
    ANNEX_EDIT,
    ANNEX_MESSAGES,
    ANNEX_PROBE,
    ANNEX_MESH,
    ANNEX_PROFILE,
    ANNEX_SHADING,
    ANNEX_TEXELS,
    ANNEX_BUFFERS,
    ANNEX_COUNT,
};

struct annex {
    void *data;
    void (*release)(void *data); // when the replay is closed, while its devices still exist
};

enum {
    LIST_DEPTH_LIMIT = 1024
};

// A command list whose calls are being run.
struct running_list {
    uint64_t id;
    const struct object *device;
    struct context_state *saved; // to be put back at its end, or NULL
};

// How far the steps have been run; see execute.c.
struct position {
    bool is_known;              // everything is as the capture would have left it
    size_t next;                // the step that has not been run
    bool is_approached;         // that one is ready to run
    const struct step *entered; // what the editor must leave
    size_t doomed;              // how many of those have ended
    uint64_t ended_bytes;
};

struct replay {
    struct capture *capture;
    struct replay_progress *progress;
    struct error *error; // of the request in hand
    bool is_d3d10;       // the capture's own words are Direct3D 10's

    struct arena arena;   // lives until the replay is closed
    struct arena scratch; // is reset at each step
    struct map objects;   // by id
    struct map by_interface;
    VECTOR(struct object *) devices, queries, counted_views;
    VECTOR(struct object *) doomed;           // the resources that the frames delete, in that order
    VECTOR(struct object *) exposed, changed; // see contents.h
    struct map pins;             // the results of predicates, by the step that sets each
    struct object *first_device; // that of the first action
    step_list prologue, steps;
    size_t *event_steps;     // for event N, item N is its index in `steps`
    enum method_id *methods; // by the capture's signature
    replay_rows rows;

    // Those of the step at which the replay stands, or of the last before it that had a device.
    // After a reset they are the first device's. They are borrowed.
    struct object *current_device;
    ID3D11Device *device;
    ID3D11DeviceContext *context;
    const struct step *step;
    uint32_t open_queries; // of the program's own, begun and not ended
    bool is_skipped;       // by an edit; it holds for the action in `step`

    const struct editor *editor; // or NULL. Call `execute_forget` before changing it.
    // The program's queries are never run, since nothing reads them, but for its predicates. This
    // says what is done with those.
    enum pinning pinning;
    bool has_pins;
    bool has_bulk;                            // the capture has loaded some for the present step
    struct replay_verification *verification; // while `verify` runs
    struct position position;
    VECTOR(struct running_list) lists;
    struct annex annexes[ANNEX_COUNT];
};

// Zeroed at first. `release` frees what it holds, and may be NULL; the block itself is freed here.
void *replay_annex(struct replay *replay, enum annex_slot slot, size_t size,
                   void (*release)(void *data));

// Sets the error for a call that failed. `doing` is such as "making a texture". Returns whether
// it worked.
bool replay_check(struct replay *replay, HRESULT result, const char *doing);
// Sets ERROR_CAPTURE_DAMAGED, naming the present step, with a clause such as "a box lies outside
// its texture". Returns false.
bool replay_damaged(struct replay *replay, const char *clause);

// Gives up a reference, unless it is NULL, and clears the pointer.
#define RELEASE(pointer) \
    ((pointer) ? IUnknown_Release((IUnknown *)(pointer)) : 0, (void)((pointer) = NULL))
