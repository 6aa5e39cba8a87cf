#include "analysis/shading/run.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "analysis/shading/assembly.h"
#include "analysis/shading/bytecode.h"
#include "analysis/shading/host.h"
#include "analysis/shading/supplement.h"
#include "base/hash.h"
#include "capture/event.h"

enum {
    LATER_STAGES = 1 << EDIT_STAGE_TESS_EVALUATION | 1 << EDIT_STAGE_GEOMETRY
};

static const struct feeder *const feeders[] = {&vertex_feeder,     &control_feeder,
                                               &evaluation_feeder, &geometry_feeder,
                                               &fragment_feeder,   &compute_feeder};

static bool is_shaded(const struct shading *shading, uint64_t event, struct error *error)
{
    const struct capture *capture = worker_capture(shading->worker);
    if (!event_exists(capture, event))
        return FAIL(error, ERROR_NO_SUCH_EVENT, "There is no event %" PRIu64 ".", event);
    const struct call *call = event_call(capture, event);
    return call->action == ACTION_DRAW || call->action == ACTION_DISPATCH ||
           FAIL(error, ERROR_NO_SHADER,
                "Event %" PRIu64 " is %s, which is no draw or dispatch, so it runs no shader. "
                "`drawscope events` lists those.",
                event, call->signature->name);
}

bool shading_stages(struct shading *shading, uint64_t event, uint32_t *stages, struct error *error)
{
    struct description description = {0};
    bool worked = is_shaded(shading, event, error) &&
                  description_read(&description, shading->worker,
                                   (struct shading_question){event, .stage = UINT32_MAX}, error);
    *stages = description.facts.stages & ((1U << ARRAY_COUNT(feeders)) - 1);
    description_release(&description);
    return worked;
}

static bool has_stage(const struct shading_run *run, struct error *error)
{
    const struct shading_facts *facts = &run->description.facts;
    const char *name = mesh_stage_name(run->stage);
    if (facts->stages >> run->stage & 1)
        return true;
    if (facts->assembly_stages >> run->stage & 1)
        return FAIL(error, ERROR_UNSUPPORTED,
                    "The %s program of event %" PRIu64 " is in ARB assembly, and the interpreter "
                    "runs only GLSL and SPIR-V. `drawscope state` shows its text.",
                    name, run->event);
    struct bytes others = {0};
    for (uint32_t stage = 0; stage < ARRAY_COUNT(feeders); stage++)
        if (facts->stages >> stage & 1)
            bytes_print(&others, "%s%s",
                        others.size ? ", " : "Its shaders are: ", mesh_stage_name(stage));
    bool is_dispatch =
        event_call(worker_capture(run->shading->worker), run->event)->action == ACTION_DISPATCH;
    error_set(error, ERROR_NO_SHADER, "Event %" PRIu64 ", a %s, has no %s shader. %s.", run->event,
              is_dispatch ? "dispatch" : "draw", name,
              others.size ? (const char *)others.data
              : is_dispatch || facts->assembly_stages || facts->language != LANGUAGE_GLSL
                  ? "`drawscope state` shows what is bound"
                  : "No program is in use, and `drawscope state` shows the fixed functions");
    bytes_release(&others);
    return false;
}

static bool load(struct shading_run *run, const struct shading_run *like, struct error *error)
{
    if (run->description.facts.language == LANGUAGE_DXBC)
        return bytecode_load(run, like, error);
    if (run->settings.hlsl)
        return FAIL(error, ERROR_USAGE,
                    "--hlsl stands in for Direct3D's bytecode, and the shader of event %" PRIu64
                    " is not that.",
                    run->event);
    if (!(run->module = cache_module(run->shading, &run->description, run->stage, error)))
        return false;
    ports_list(run->module, SpvStorageClassInput, &run->arena, &run->inputs);
    ports_list(run->module, SpvStorageClassOutput, &run->arena, &run->outputs);
    return true;
}

static struct shading_run *open_like(struct shading *shading, uint64_t event, enum edit_stage stage,
                                     const struct shading_settings *settings,
                                     const struct shading_run *like, struct error *error)
{
    struct shading_run *run = memory_allocate(sizeof(*run));
    *run = (struct shading_run){shading,
                                event,
                                stage,
                                *settings,
                                .feeder = feeders[stage],
                                .store = {shading->worker, &run->description, .event = event}};
    run->state = memory_allocate(run->feeder->state_size);
    if (!is_shaded(shading, event, error) ||
        !description_read(&run->description, shading->worker,
                          (struct shading_question){event, .stage = stage}, error) ||
        !has_stage(run, error) || !load(run, like, error)) {
        shading_close(run);
        return NULL;
    }
    return run;
}

struct shading_run *shading_open(struct shading *shading, uint64_t event, enum edit_stage stage,
                                 const struct shading_settings *settings, struct error *error)
{
    return open_like(shading, event, stage, settings, NULL, error);
}

struct shading_run *run_open_beside(const struct shading_run *run, enum edit_stage stage,
                                    struct error *error)
{
    struct shading_settings settings = {.step_limit = run->settings.step_limit};
    struct shading_run *other = open_like(run->shading, run->event, stage, &settings,
                                          stage == run->stage ? run : NULL, error);
    if (other)
        other->jitter = run->jitter;
    return other;
}

void shading_close(struct shading_run *run)
{
    if (!run)
        return;
    if (run->feeder->release)
        run->feeder->release(run);
    machine_destroy(run->machine);
    store_release(&run->store);
    supplement_release(run);
    cache_give_back(run->shading, run->mesh);
    module_destroy(run->module);
    description_release(&run->description);
    bytes_release(&run->translation);
    VECTOR_RELEASE(&run->inputs);
    VECTOR_RELEASE(&run->outputs);
    VECTOR_RELEASE(&run->sightings);
    arena_release(&run->arena);
    free(run->state);
    free(run);
}

const struct shading_provenance *shading_provenance(const struct shading_run *run)
{
    return &run->provenance;
}

const struct module *shading_module(const struct shading_run *run)
{
    return run->module;
}

struct machine *shading_machine(const struct shading_run *run)
{
    return run->machine;
}

static void stop(struct shading_run *run, bool is_chosen)
{
    machine_destroy(run->machine);
    run->machine = NULL;
    store_reset(&run->store);
    run->is_chosen = is_chosen;
    run->groups = 0;
    run->findings_seen = run->sightings.count = 0;
}

bool run_start(struct shading_run *run, uint32_t threads, struct error *error)
{
    uint32_t size = run->description.facts.subgroup_size;
    struct machine_options options = {
        .host = host_of(run),
        .cancel = worker_settings(run->shading->worker)->cancel,
        .jitter = run->jitter,
        .coarse_row = run->description.facts.raster.coarse_row != 0,
        .threads = threads,
        .subgroup_size = size >= 4 && size <= 128 && !(size & (size - 1)) ? size : 0,
        .step_limit = run->settings.step_limit,
        // A comparison must know which outputs were never set.
        .checks = run->settings.checks | (run->is_chosen ? 1U << FINDING_UNINITIALIZED : 0),
    };
    return (run->machine = machine_create(run->module, &options, error));
}

static uint64_t hash_code(const struct description *description)
{
    uint64_t hash = 0;
    VECTOR_EACH(binding, &description->bindings)
        if (binding->kind == SHADING_CODE)
            hash = 3 * hash + hash_bytes(description_data(description, binding), binding->size);
    return hash;
}

bool run_enter_draw(struct shading_run *run, const struct mesh_table *table, uint32_t row,
                    struct error *error)
{
    uint32_t draw = assembly_label(table, MESH_DRAW, row);
    if (!run->description.facts.varies || draw == run->description.question.draw)
        return true;
    struct description other = {0};
    bool worked =
        description_read(&other, run->shading->worker,
                         (struct shading_question){run->event, run->stage, .draw = draw}, error) &&
        (hash_code(&other) == hash_code(&run->description) ||
         FAIL(error, ERROR_UNSUPPORTED,
              "Event %" PRIu64 " calls a display list that changes its program, and only the first "
              "of those can be run.",
              run->event));
    description_release(worked ? &run->description : &other);
    if (worked)
        run->description = other;
    return worked;
}

void run_begin(struct shading_run *run, uint32_t threads)
{
    machine_begin(
        run->machine,
        &(struct machine_group){.threads = threads,
                                .id = {run->groups++},
                                .is_reversible = run->is_chosen && run->settings.is_reversible});
}

static bool is_made(const struct shading_run *run, struct error *error)
{
    bool knows_draw = run->is_chosen && !(run->description.facts.stages & LATER_STAGES);
    if (run->description.facts.varies && !knows_draw)
        return FAIL(error, ERROR_UNSUPPORTED,
                    "Event %" PRIu64
                    " calls a display list that changes its shaders' inputs between "
                    "draws, so its pixels and vertices can be run only one at a time.",
                    run->event);
    return !worker_skips(run->shading->worker, run->event) ||
           FAIL(error, ERROR_NO_SHADER, "An edit skips event %" PRIu64 ", so it runs no shader.",
                run->event);
}

bool shading_choose(struct shading_run *run, const struct shading_subject *subject,
                    uint32_t *thread, struct error *error)
{
    stop(run, true);
    if (!is_made(run, error) || !run->feeder->choose(run, subject, thread, error)) {
        stop(run, false);
        return false;
    }
    run->chosen = *subject;
    run->chosen_thread = *thread;
    return true;
}

bool shading_sweep(struct shading_run *run, const struct shading_sample *sample,
                   struct shading_extent *extent, struct error *error)
{
    stop(run, false);
    *extent = (struct shading_extent){.scale = 1};
    if (is_made(run, error) && run->feeder->sweep(run, sample, extent, error))
        return true;
    stop(run, false);
    return false;
}

struct shading_subject shading_subject_of(const struct shading_run *run, uint32_t thread)
{
    struct shading_subject subject = {.sample = SHADING_ANY};
    if (run->machine && thread < machine_thread_count(run->machine))
        run->feeder->describe(run, thread, &subject);
    return subject;
}

static bool is_present(const struct shading_run *run, const struct finding_place *place)
{
    return run->groups && place->group[0] == run->groups - 1;
}

// A thread's subject is known only while its group is the present one.
static void note_findings(struct shading_run *run)
{
    const struct finding *findings;
    size_t count = machine_findings(run->machine, &findings);
    for (; run->findings_seen < count; run->findings_seen++) {
        const struct finding *finding = &findings[run->findings_seen];
        const struct finding_place *places[] = {&finding->place, &finding->other};
        for (size_t i = 0; i < (finding->has_other ? 2U : 1U); i++)
            if (is_present(run, places[i]))
                VECTOR_PUSH(&run->sightings,
                            (struct sighting){places[i]->group[0], places[i]->thread,
                                              shading_subject_of(run, places[i]->thread)});
    }
}

bool shading_next(struct shading_run *run, bool *has_ended, struct error *error)
{
    const atomic_bool *cancel = worker_settings(run->shading->worker)->cancel;
    *has_ended = !run->machine || run->is_chosen;
    if (*has_ended)
        return true;
    if (cancel && *cancel)
        return FAIL(error, ERROR_INTERRUPTED, "Interrupted.");
    note_findings(run);
    return run->feeder->next(run, has_ended, error);
}

bool shading_locate(struct shading_run *run, const struct finding_place *place,
                    struct shading_subject *subject)
{
    VECTOR_EACH(sighting, &run->sightings)
        if (sighting->group == place->group[0] && sighting->thread == place->thread) {
            *subject = sighting->subject;
            return true;
        }
    *subject = shading_subject_of(run, place->thread);
    if (run->stage != EDIT_STAGE_COMPUTE)
        return is_present(run, place);
    memcpy(subject->group, place->group, sizeof(subject->group));
    return true;
}

struct phrase shading_subject_name(enum edit_stage stage, const struct shading_subject *subject)
{
    static const char *const nouns[][2] = {
        [EDIT_STAGE_VERTEX] = {"vertex", NULL},
        [EDIT_STAGE_TESS_CONTROL] = {"invocation", "patch"},
        [EDIT_STAGE_TESS_EVALUATION] = {"vertex", "patch"},
        [EDIT_STAGE_GEOMETRY] = {"invocation", "primitive"},
        [EDIT_STAGE_FRAGMENT] = {NULL, "primitive"},
    };
    struct bytes text = {0};
    const uint32_t *thread = subject->thread, *group = subject->group;
    if (stage == EDIT_STAGE_COMPUTE)
        bytes_print(&text, "thread %u,%u,%u of group %u,%u,%u", thread[0], thread[1], thread[2],
                    group[0], group[1], group[2]);
    else if (stage != EDIT_STAGE_FRAGMENT)
        bytes_print(&text, "%s %" PRIu64, nouns[stage][0], subject->vertex);
    else if (subject->sample >= 0)
        bytes_print(&text, "sample %d of pixel %d,%d", subject->sample, subject->x, subject->y);
    else // a helper may lie just outside the target
        bytes_print(&text, "pixel %d,%d", subject->x, subject->y);
    if (stage != EDIT_STAGE_COMPUTE && nouns[stage][1] && subject->primitive >= 0)
        bytes_print(&text, " of %s %" PRId64, nouns[stage][1], subject->primitive);
    if (stage != EDIT_STAGE_COMPUTE && subject->instance > 0)
        bytes_print(&text, " of instance %" PRId64, subject->instance);
    struct phrase phrase;
    (void)snprintf(phrase.text, sizeof(phrase.text), "%s", (const char *)text.data);
    bytes_release(&text);
    return phrase;
}

bool run_load_mesh(struct shading_run *run, enum edit_stage stage, uint64_t instance,
                   struct error *error)
{
    struct mesh_question question = {.event = run->event, .instance = instance, .stage = stage};
    const struct mesh *mesh = cache_mesh(run->shading, &question, error);
    cache_give_back(run->shading, run->mesh);
    run->mesh = mesh;
    run->mesh_instance = instance;
    return mesh && (run->stage == EDIT_STAGE_VERTEX || supplement_mesh(run, error));
}

bool run_load_whole_mesh(struct shading_run *run, enum edit_stage stage, double *scale,
                         struct error *error)
{
    if (run_load_mesh(run, stage, MESH_EVERY_INSTANCE, error))
        return true;
    if (error->code != ERROR_LIMIT || !run_load_mesh(run, stage, 0, error))
        return false;
    error->code = ERROR_NONE;
    *scale = (double)run->mesh->facts.instances;
    return true;
}

enum edit_stage run_earlier_stage(const struct shading_run *run)
{
    uint32_t stages = run->description.facts.stages & ((1U << run->stage) - 1);
    return stages >> EDIT_STAGE_GEOMETRY & 1          ? EDIT_STAGE_GEOMETRY
           : stages >> EDIT_STAGE_TESS_EVALUATION & 1 ? EDIT_STAGE_TESS_EVALUATION
                                                      : EDIT_STAGE_VERTEX;
}

bool run_has(const struct shading_run *run, const char *noun, uint64_t index, uint64_t count,
             struct error *error)
{
    if (index < count)
        return true;
    if (!count)
        return FAIL(error, ERROR_OUT_OF_RANGE, "Event %" PRIu64 " has no %s at all.", run->event,
                    noun);
    return FAIL(error, ERROR_OUT_OF_RANGE,
                "Event %" PRIu64 " has no %s %" PRIu64 ". Choose one from 0 to %" PRIu64 ".",
                run->event, noun, index, count - 1);
}

void run_plan(struct shading_run *run, const struct shading_sample *sample, uint64_t total,
              double threads_each, struct shading_extent *extent)
{
    double fitting = fmax(floor((double)sample->threads / fmax(threads_each, 1)), 1);
    uint64_t wanted = sample->threads && fitting < (double)total ? (uint64_t)fitting : total;
    run->picker = (struct picker){total, wanted, sample->seed, 0};
    extent->threads = (uint64_t)fmin(round((double)total * threads_each * extent->scale), 0x1p63);
    extent->scale *= wanted ? (double)total / (double)wanted : 1;
}

bool run_pick(struct shading_run *run, uint64_t *item)
{
    struct picker *picker = &run->picker;
    if (picker->taken == picker->wanted)
        return false;
    uint64_t taken = picker->taken++;
    uint64_t first = (uint64_t)((unsigned __int128)picker->total * taken / picker->wanted);
    uint64_t count =
        (uint64_t)((unsigned __int128)picker->total * picker->taken / picker->wanted) - first;
    // The ends are where most mistakes of indexing show.
    *item = !taken || count == 1 ? first
            : picker->taken == picker->wanted
                ? picker->total - 1
                : first + hash_bytes((uint64_t[]){picker->seed, taken}, 2 * sizeof(taken)) % count;
    return true;
}
