#include "replay/service.h"

#include <string.h>

struct part {
    const void *data;
    size_t size;
};

#define PART_OF(vector)                                          \
    {                                                            \
        (vector).items, (vector).count * sizeof(*(vector).items) \
    }

// Sends the parts, or the error if there are none.
static void reply(const struct service *service, const struct part *parts,
                  const struct error *error)
{
    struct protocol_reply head = {0};
    for (unsigned i = 0; parts && i < PROTOCOL_PARTS; i++)
        head.sizes[i] = parts[i].size;
    if (!parts && error->code)
        head.error = *error;
    else if (!parts)
        error_set(&head.error, ERROR_REPLAY_FAILED, "The replay failed and gave no reason.");
    bool sent = service->send(service, &head, sizeof(head));
    for (unsigned i = 0; sent && parts && i < PROTOCOL_PARTS; i++)
        sent = service->send(service, parts[i].data, parts[i].size);
}

static void answer_probe(const struct service *service, const char *api)
{
    struct error error = {0};
    struct replay_device device = {0};
    const struct replay_backend *backend = service->find_backend(api, &error);
    bool met = backend && backend->probe(api, &device, &error);
    struct part parts[PROTOCOL_PARTS] = {{&device, sizeof(device)}};
    reply(service, met ? parts : NULL, &error);
}

static void answer_resources(const struct service *service)
{
    replay_resources resources = {0};
    bool met = service->backend->resources(service->replay, &resources);
    struct part parts[PROTOCOL_PARTS] = {PART_OF(resources)};
    reply(service, met ? parts : NULL, &service->error);
    VECTOR_RELEASE(&resources);
}

static void answer_inquiry(const struct service *service, const struct protocol_request *request)
{
    struct answer answer = {0};
    bool met =
        service->backend->inquiries[request->inquiry](service->replay, request->extra, &answer);
    struct part parts[PROTOCOL_PARTS];
    for (size_t i = 0; i < PROTOCOL_PARTS; i++)
        parts[i] = (struct part){answer.parts[i].data, answer.parts[i].size};
    reply(service, met ? parts : NULL, &service->error);
    answer_release(&answer);
}

static void answer_edit(struct service *service, const struct protocol_request *request)
{
    struct edit *earlier = service->edits;
    service->edits = memory_copy(request->extra, request->extra_size);
    struct edits edits = {service->edits, request->edit_count,
                          (const char *)(service->edits + request->edit_count)};
    bool met = service->backend->edit(service->replay, edits);
    reply(service, met ? (struct part[PROTOCOL_PARTS]){{0}} : NULL, &service->error);
    free(earlier);
}

static void answer_buffer(const struct service *service, uint64_t event, uint64_t resource)
{
    struct replay_buffer buffer = {0};
    bool met = service->backend->buffer(service->replay, event, resource, &buffer);
    struct part parts[PROTOCOL_PARTS] = {{buffer.contents.data, buffer.contents.size},
                                         PART_OF(buffer.fields),
                                         PART_OF(buffer.unknown)};
    reply(service, met ? parts : NULL, &service->error);
    bytes_release(&buffer.contents);
    VECTOR_RELEASE(&buffer.fields);
    VECTOR_RELEASE(&buffer.unknown);
}

static void answer_verify(const struct service *service)
{
    struct replay_verification found = {0};
    bool met = service->backend->verify(service->replay, &found);
    struct part parts[PROTOCOL_PARTS] = {PART_OF(found.comparisons), PART_OF(found.problems)};
    reply(service, met ? parts : NULL, &service->error);
    VECTOR_RELEASE(&found.comparisons);
    VECTOR_RELEASE(&found.problems);
}

static void answer_catalogue(const struct service *service, const char *api)
{
    struct error error = {0};
    struct bytes packed = {0};
    const struct replay_backend *backend = service->find_backend(api, &error);
    bool met = backend && backend->catalogue(api, &packed, &error);
    struct part parts[PROTOCOL_PARTS] = {{packed.data, packed.size}};
    reply(service, met ? parts : NULL, &error);
    bytes_release(&packed);
}

static void answer_survey(const struct service *service)
{
    struct replay_survey survey = {0};
    bool met = service->backend->survey(service->replay, &survey);
    struct part parts[PROTOCOL_PARTS] = {PART_OF(survey.actions), PART_OF(survey.textures),
                                         PART_OF(survey.traits)};
    reply(service, met ? parts : NULL, &service->error);
    survey_release(&survey);
}

static void answer_measure(const struct service *service, const struct protocol_request *request)
{
    VECTOR(const char *) names = {0};
    const char *texts = request->extra;
    for (size_t at = 0; at < request->extra_size; at += strlen(texts + at) + 1)
        VECTOR_PUSH(&names, texts + at);
    struct replay_question question = {(uint32_t)request->experiment, names.items, names.count,
                                       request->wants_whole};
    struct replay_measurement measurement = {0};
    bool met = service->backend->measure(service->replay, &question, &measurement);
    struct part parts[PROTOCOL_PARTS] = {PART_OF(measurement.values),
                                         {&measurement.totals, sizeof(measurement.totals)}};
    reply(service, met ? parts : NULL, &service->error);
    VECTOR_RELEASE(&measurement.values);
    VECTOR_RELEASE(&names);
}

static void dispatch(struct service *service, const struct protocol_request *request)
{
    if (request->kind == REQUEST_PROBE)
        answer_probe(service, request->api);
    else if (request->kind == REQUEST_CATALOGUE)
        answer_catalogue(service, request->api);
    else if (!service->replay)
        reply(service, NULL, &service->error);
    else if (request->kind == REQUEST_RESOURCES)
        answer_resources(service);
    else if (request->kind == REQUEST_INQUIRY)
        answer_inquiry(service, request);
    else if (request->kind == REQUEST_EDIT)
        answer_edit(service, request);
    else if (request->kind == REQUEST_BUFFER)
        answer_buffer(service, request->event, request->resource);
    else if (request->kind == REQUEST_VERIFY)
        answer_verify(service);
    else if (request->kind == REQUEST_SURVEY)
        answer_survey(service);
    else
        answer_measure(service, request);
}

void service_open(struct service *service, struct capture *capture)
{
    service->backend = service->find_backend(capture_property(capture, "api"), &service->error);
    if (service->backend)
        service->replay = service->backend->open(capture, service->progress, &service->error);
}

void service_answer(struct service *service, const struct protocol_request *request)
{
    service->progress->is_careful = request->is_careful;
    if (service->replay)
        service->error.code = ERROR_NONE;
    dispatch(service, request);
}

void service_close(struct service *service)
{
    if (service->replay)
        service->backend->close(service->replay);
    free(service->edits);
}
