// A hostile capture may have taken over the process, so each answer is checked here.
#include "replay/worker.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <xxhash.h>

#include "replay/recollection.h"
#include "replay/supervisor.h"

struct worker {
    struct supervisor supervisor;
    XXH128_hash_t edits_hash;
    bool remembers;
    struct recollection recollection;
};

#define END_TEXT(array) ((array)[sizeof(array) - 1] = 0)

// Gives a part's memory to an empty vector.
#define ADOPT(vector, part)         \
    ((vector)->items = (part).data, \
     (vector)->count = (vector)->capacity = (part).size / sizeof(*(vector)->items))

struct worker *worker_create(const struct worker_settings *settings)
{
    struct worker *worker = memory_allocate(sizeof(*worker));
    worker->supervisor.settings = *settings;
    return worker;
}

void worker_destroy(struct worker *worker)
{
    if (!worker)
        return;
    supervisor_stop(&worker->supervisor);
    bytes_release(&worker->supervisor.edits);
    recollection_release(&worker->recollection);
    free(worker);
}

void worker_warm_up(struct worker *worker)
{
    supervisor_start(&worker->supervisor, &(struct error){0});
}

bool worker_is_worth_keeping(const struct worker *worker)
{
    return worker->supervisor.process && worker->supervisor.progress->is_worth_keeping;
}

void worker_take_process(struct worker *worker, struct worker *donor)
{
    struct supervisor *to = &worker->supervisor, *from = &donor->supervisor;
    if (to->process)
        return;
    to->process = from->process;
    to->socket = from->socket;
    to->progress = from->progress;
    to->has_answered = from->has_answered;
    to->has_told_edits = from->has_told_edits && !from->edit_count && !to->edit_count;
    from->process = 0;
}

void worker_set_capture(struct worker *worker, const struct capture *capture)
{
    worker->supervisor.capture = capture;
}

const struct capture *worker_capture(const struct worker *worker)
{
    return worker->supervisor.capture;
}

const struct worker_settings *worker_settings(const struct worker *worker)
{
    return &worker->supervisor.settings;
}

// Copies a part that should be one value of this size, and frees it.
static bool take_value(struct supervisor_part *part, void *value, size_t size)
{
    bool fits = part->size == size;
    if (fits)
        memcpy(value, part->data, size);
    free(part->data);
    return fits;
}

static bool ask_of_api(struct worker *worker, enum protocol_request_kind kind, const char *api,
                       struct supervisor_part parts[PROTOCOL_PARTS], struct error *error)
{
    struct protocol_request request = {.kind = kind};
    (void)snprintf(request.api, sizeof(request.api), "%s", api);
    bool answered = supervisor_ask(&worker->supervisor, &request, parts, 1, error);
    // One API's driver may load libraries that do not suit another's.
    if (!worker->supervisor.capture)
        supervisor_stop(&worker->supervisor);
    return answered;
}

bool worker_catalogue(struct worker *worker, const char *api, struct replay_catalogue *catalogue,
                      struct error *error)
{
    struct supervisor_part parts[PROTOCOL_PARTS];
    if (!ask_of_api(worker, REQUEST_CATALOGUE, api, parts, error))
        return false;
    catalogue->packed = (struct bytes){parts[0].data, parts[0].size, parts[0].size};
    return catalogue_unpack(catalogue) || supervisor_reject(&worker->supervisor, error);
}

bool worker_probe(struct worker *worker, const char *api, struct replay_device *device,
                  struct error *error)
{
    struct supervisor_part parts[PROTOCOL_PARTS];
    if (!ask_of_api(worker, REQUEST_PROBE, api, parts, error))
        return false;
    if (!take_value(&parts[0], device, sizeof(*device)))
        return supervisor_reject(&worker->supervisor, error);
    END_TEXT(device->vendor);
    END_TEXT(device->renderer);
    END_TEXT(device->version);
    END_TEXT(device->timing);
    return true;
}

bool worker_resources(struct worker *worker, replay_resources *resources, struct error *error)
{
    struct protocol_request request = {.kind = REQUEST_RESOURCES};
    struct supervisor_part parts[PROTOCOL_PARTS];
    if (!supervisor_ask(&worker->supervisor, &request, parts, 1, error))
        return false;
    ADOPT(resources, parts[0]);
    VECTOR_EACH(resource, resources) {
        END_TEXT(resource->kind);
        END_TEXT(resource->label);
        END_TEXT(resource->format);
    }
    return true;
}

void worker_set_edits(struct worker *worker, struct edits edits, size_t sources_size)
{
    struct supervisor *supervisor = &worker->supervisor;
    struct bytes packed = {0};
    if (edits.count)
        bytes_append(&packed, edits.all, edits.count * sizeof(*edits.all));
    if (sources_size)
        bytes_append(&packed, edits.sources, sources_size);
    supervisor->has_told_edits &=
        packed.size == supervisor->edits.size &&
        (!packed.size || !memcmp(packed.data, supervisor->edits.data, packed.size));
    bytes_release(&supervisor->edits);
    supervisor->edits = packed;
    supervisor->edit_count = edits.count;
    worker->edits_hash = XXH3_128bits(packed.data, packed.size);
}

static void resize_edits(struct worker *worker, size_t count, const struct edit *added)
{
    const struct supervisor *supervisor = &worker->supervisor;
    size_t size = supervisor->edit_count * sizeof(struct edit);
    struct edit *all = memory_allocate((count + 1) * sizeof(*all));
    if (size)
        memcpy(all, supervisor->edits.data, size);
    if (added)
        all[count - 1] = *added;
    const char *sources = size ? (const char *)supervisor->edits.data + size : NULL;
    worker_set_edits(worker, (struct edits){all, count, sources}, supervisor->edits.size - size);
    free(all);
}

void worker_push_edit(struct worker *worker, const struct edit *edit)
{
    resize_edits(worker, worker->supervisor.edit_count + 1, edit);
}

uint64_t worker_edits_hash(const struct worker *worker)
{
    return worker->supervisor.edit_count ? worker->edits_hash.low64 : 0;
}

bool worker_skips(const struct worker *worker, uint64_t event)
{
    const struct edit *all = (const struct edit *)worker->supervisor.edits.data;
    for (size_t i = 0; i < worker->supervisor.edit_count; i++)
        if (all[i].kind == EDIT_SKIP && all[i].first <= event && event <= all[i].last)
            return true;
    return false;
}

void worker_pop_edit(struct worker *worker)
{
    resize_edits(worker, worker->supervisor.edit_count - 1, NULL);
}

void worker_remember_answers(struct worker *worker)
{
    worker->remembers = true;
}

bool worker_inquire(struct worker *worker, enum inquiry inquiry, const void *question, size_t size,
                    struct answer *answer, struct error *error)
{
    struct bytes key = {0};
    bytes_append_number(&key, inquiry);
    if (worker->supervisor.edit_count)
        bytes_append(&key, &worker->edits_hash, sizeof(worker->edits_hash));
    bytes_append(&key, question, size);
    struct protocol_request request = {REQUEST_INQUIRY, .inquiry = inquiry, .extra_size = size,
                                       .extra = question};
    struct supervisor_part parts[PROTOCOL_PARTS];
    bool is_known = recollection_find(&worker->recollection, &key, answer);
    bool is_new =
        !is_known && supervisor_ask(&worker->supervisor, &request, parts, ANSWER_PARTS, error);
    for (size_t i = 0; is_new && i < ANSWER_PARTS; i++)
        answer->parts[i] = (struct bytes){parts[i].data, parts[i].size, parts[i].size};
    if (is_new && worker->remembers)
        recollection_add(&worker->recollection, &key, answer);
    bytes_release(&key);
    return is_known || is_new;
}

bool worker_listen(struct worker *worker, int journal, struct answer *answer, struct error *error)
{
    // One that was only started ahead would take its time from this one.
    if (!worker->supervisor.has_answered)
        supervisor_stop(&worker->supervisor);
    struct supervisor usual = worker->supervisor;
    worker->supervisor.process = 0;
    worker->supervisor.journal = journal;
    bool answered = worker_inquire(worker, INQUIRY_MESSAGES, "", 0, answer, error);
    supervisor_stop(&worker->supervisor);
    worker->supervisor = usual;
    return answered;
}

bool worker_reject(struct worker *worker, struct error *error)
{
    recollection_release(&worker->recollection);
    return supervisor_reject(&worker->supervisor, error);
}

bool worker_buffer(struct worker *worker, uint64_t event, uint64_t resource,
                   struct replay_buffer *buffer, struct error *error)
{
    struct protocol_request request = {
        .kind = REQUEST_BUFFER, .event = event, .resource = resource};
    struct supervisor_part parts[PROTOCOL_PARTS];
    if (!supervisor_ask(&worker->supervisor, &request, parts, 3, error))
        return false;
    buffer->contents = (struct bytes){parts[0].data, parts[0].size, parts[0].size};
    ADOPT(&buffer->fields, parts[1]);
    VECTOR_EACH(field, &buffer->fields) {
        END_TEXT(field->block);
        END_TEXT(field->name);
    }
    ADOPT(&buffer->unknown, parts[2]);
    return true;
}

bool worker_verify(struct worker *worker, struct replay_verification *verification,
                   struct error *error)
{
    struct protocol_request request = {.kind = REQUEST_VERIFY};
    struct supervisor_part parts[PROTOCOL_PARTS];
    if (!supervisor_ask(&worker->supervisor, &request, parts, 2, error))
        return false;
    ADOPT(&verification->comparisons, parts[0]);
    ADOPT(&verification->problems, parts[1]);
    VECTOR_EACH(comparison, &verification->comparisons)
        END_TEXT(comparison->what);
    VECTOR_EACH(problem, &verification->problems)
        END_TEXT(problem->message);
    return true;
}

bool worker_survey(struct worker *worker, size_t rows, struct replay_survey *survey,
                   struct error *error)
{
    struct protocol_request request = {.kind = REQUEST_SURVEY};
    struct supervisor_part parts[PROTOCOL_PARTS];
    if (!supervisor_ask(&worker->supervisor, &request, parts, 3, error))
        return false;
    ADOPT(&survey->actions, parts[0]);
    ADOPT(&survey->textures, parts[1]);
    ADOPT(&survey->traits, parts[2]);
    bool sound = survey->actions.count == rows &&
                 survey->traits.count == worker->supervisor.capture->events.count + 1;
    uint32_t end = 0;
    VECTOR_EACH(action, &survey->actions) {
        sound =
            sound && end <= action->textures_end && action->textures_end <= survey->textures.count;
        end = action->textures_end;
    }
    return sound || supervisor_reject(&worker->supervisor, error);
}

bool worker_measure(struct worker *worker, size_t rows, const struct replay_question *question,
                    struct replay_measurement *measurement, struct error *error)
{
    struct bytes names = {0};
    for (size_t i = 0; i < question->counter_count; i++)
        bytes_append(&names, question->counters[i], strlen(question->counters[i]) + 1);
    struct protocol_request request = {.kind = REQUEST_MEASURE,
                                       .experiment = question->experiment,
                                       .wants_whole = question->wants_whole,
                                       .extra_size = names.size,
                                       .extra = names.data};
    struct supervisor_part parts[PROTOCOL_PARTS];
    bool answered = supervisor_ask(&worker->supervisor, &request, parts, 2, error);
    bytes_release(&names);
    if (!answered)
        return false;
    ADOPT(&measurement->values, parts[0]);
    struct replay_measurement_totals *totals = &measurement->totals;
    bool sound = take_value(&parts[1], totals, sizeof(*totals)) &&
                 isfinite(totals->whole_milliseconds) && isfinite(totals->finish_milliseconds) &&
                 measurement->values.count == rows * question->counter_count;
    return sound || supervisor_reject(&worker->supervisor, error);
}
