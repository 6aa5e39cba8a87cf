// What the files of this folder share of a run. A *feeder* knows one kind of stage: it finds the
// stage's groups, gives their threads their inputs, and compares their outputs.
#pragma once

#include "analysis/shading/cache.h"
#include "analysis/shading/ports.h"
#include "analysis/shading/store.h"

enum {
    RUN_BATCH = 64 // threads, where a stage lets us choose
};

struct judge;

struct feeder {
    size_t state_size; // it starts zeroed
    // Each calls `run_start` before it begins a group.
    bool (*choose)(struct shading_run *run, const struct shading_subject *subject, uint32_t *thread,
                   struct error *error);
    bool (*sweep)(struct shading_run *run, const struct shading_sample *sample,
                  struct shading_extent *extent, struct error *error);
    bool (*next)(struct shading_run *run, bool *has_ended, struct error *error);
    void (*describe)(const struct shading_run *run, uint32_t thread,
                     struct shading_subject *subject);
    // The rest are optional.
    bool (*compare)(struct shading_run *run, struct judge *judge, struct error *error);
    void (*interpolate)(struct shading_run *run, const struct machine_interpolation *request,
                        uint32_t *cells);
    void (*release)(struct shading_run *run);
};

extern const struct feeder vertex_feeder, control_feeder, evaluation_feeder, geometry_feeder,
    fragment_feeder, compute_feeder;

struct sighting {
    uint32_t group, thread;
    struct shading_subject subject;
};

// Picks some of a run of numbers, one from each of equal stretches.
struct picker {
    uint64_t total, wanted, seed, taken;
};

struct shading_run {
    struct shading *shading;
    uint64_t event;
    enum edit_stage stage;
    struct shading_settings settings;
    struct description description;
    struct module *module;
    struct shading_provenance provenance;
    struct bytes translation; // that the module is from, if it stands for bytecode
    struct arena arena;
    port_list inputs, outputs;
    const struct feeder *feeder;
    void *state; // the feeder's

    struct store store;
    struct machine *machine;
    uint32_t uniform_leaves; // see host.c
    bool is_chosen;
    struct shading_subject chosen; // as it was asked for
    uint32_t chosen_thread;
    uint64_t jitter; // as in `struct machine_options`
    struct picker picker;

    // What comes into the stage, or NULL; and which instance it holds.
    const struct mesh *mesh;
    uint64_t mesh_instance;
    // After the vertex stage: the mesh's outputs, with any columns that supplement.h has added.
    struct mesh_table table;
    struct arena columns;

    uint32_t groups; // begun so far
    size_t findings_seen;
    VECTOR(struct sighting) sightings; // of the threads that findings name
};

// Another run of the same event that looks for no findings, and has the same limit and jitter.
// Of the same stage, it runs the same form of the shader.
struct shading_run *run_open_beside(const struct shading_run *run, enum edit_stage stage,
                                    struct error *error);
// Makes a fresh machine for groups of up to so many threads.
bool run_start(struct shading_run *run, uint32_t threads, struct error *error);
// Before that, for a chosen group: takes the uniforms and textures of the draw that a row is from.
bool run_enter_draw(struct shading_run *run, const struct mesh_table *table, uint32_t row,
                    struct error *error);
// Begins a group that is no workgroup.
void run_begin(struct shading_run *run, uint32_t threads);

// Makes `run->mesh` the outputs of a stage, for one instance or for MESH_EVERY_INSTANCE.
bool run_load_mesh(struct shading_run *run, enum edit_stage stage, uint64_t instance,
                   struct error *error);
// The same for a sweep. If all instances are too many it takes the first, and `scale` says for
// how many that stands.
bool run_load_whole_mesh(struct shading_run *run, enum edit_stage stage, double *scale,
                         struct error *error);
// The last stage before the run's own that has outputs in a mesh.
enum edit_stage run_earlier_stage(const struct shading_run *run);
// Fails with the valid range unless `index < count`. `noun` is such as "patch".
bool run_has(const struct shading_run *run, const char *noun, uint64_t index, uint64_t count,
             struct error *error);

// Sets `run->picker` to pick among `total` items of about so many threads each, and multiplies the
// extent's scale to suit.
void run_plan(struct shading_run *run, const struct shading_sample *sample, uint64_t total,
              double threads_each, struct shading_extent *extent);
// False after the last.
bool run_pick(struct shading_run *run, uint64_t *item);

// vertex.c: begins a group of up to RUN_BATCH consecutive rows of the run's mesh.
void vertex_begin_rows(struct shading_run *run, uint32_t first, uint32_t count);

static inline uint64_t subject_index(int64_t given)
{
    return given < 0 ? 0 : (uint64_t)given;
}
