#include "app/document.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "analysis/naming.h"
#include "analysis/presented.h"
#include "app/installation.h"
#include "base/text.h"
#include "capture/event.h"

enum {
    DEFAULT_TIMEOUT_SECONDS = 60,
    LISTED_IDS = 20,
};

static void create_worker(struct document *document)
{
    document->worker = worker_create(&(struct worker_settings){
        .program = installation_worker(),
        .capture_name = document->name,
        .capture_descriptor = document->descriptor,
        .timeout_seconds = document->timeout_seconds,
        .cancel = document->cancel,
    });
}

struct document *document_open(const char *name, const struct options *options, bool will_replay,
                               const atomic_bool *cancel, struct error *error)
{
    int descriptor = name ? document_open_file(name, error) : -1;
    return name && descriptor < 0
               ? NULL
               : document_adopt(descriptor, name, options, will_replay, cancel, error);
}

int document_open_file(const char *name, struct error *error)
{
    // Opening a named pipe would otherwise wait for a writer.
    int descriptor = open(name, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0)
        error_set(error, ERROR_IO, "Cannot open %s: %s. Check the path and its permissions.", name,
                  strerror(errno));
    return descriptor;
}

struct document *document_adopt(int descriptor, const char *name, const struct options *options,
                                bool will_replay, const atomic_bool *cancel, struct error *error)
{
    struct document *document = memory_allocate(sizeof(*document));
    document->name = name;
    document->descriptor = descriptor;
    document->cancel = cancel;
    document->timeout_seconds =
        options->given[OPTION_TIMEOUT] ? options->timeout : DEFAULT_TIMEOUT_SECONDS;
    create_worker(document);
    if (will_replay)
        worker_warm_up(document->worker);
    if (!name)
        return document;

    document->capture = capture_open(descriptor, name, error);
    worker_set_capture(document->worker, document->capture);
    if (document->capture)
        return document;
    document_close(document);
    return NULL;
}

// What is kept may hold the worker.
static void release_kept(struct document *document)
{
    if (document->kept.release)
        document->kept.release(document->kept.data);
    document->kept.data = NULL;
    document->kept.release = NULL;
}

void document_rest(struct document *document)
{
    release_kept(document);
    worker_destroy(document->worker);
    create_worker(document);
    worker_set_capture(document->worker, document->capture);
}

void document_close(struct document *document)
{
    if (!document)
        return;
    release_kept(document);
    worker_destroy(document->worker);
    VECTOR_RELEASE(&document->resources);
    markers_release(&document->markers);
    capture_close(document->capture);
    if (document->descriptor >= 0)
        close(document->descriptor);
    free(document);
}

const struct markers *document_markers(struct document *document, struct error *error)
{
    if (document->markers.all.count || markers_find(&document->markers, document->capture, error))
        return &document->markers;
    markers_release(&document->markers);
    return NULL;
}

const replay_resources *document_resources(struct document *document, struct error *error)
{
    if (!document->has_resources)
        document->has_resources = worker_resources(document->worker, &document->resources, error);
    return document->has_resources ? &document->resources : NULL;
}

bool document_device(struct document *document, struct replay_device *device, struct error *error)
{
    return worker_probe(document->worker, capture_property(document->capture, "api"), device,
                        error);
}

static bool exists_after(const struct replay_resource *resource, uint64_t event)
{
    return resource->created_at <= event && (!resource->deleted_at || event < resource->deleted_at);
}

// A program may give one label to many resources in turn, so those that exist at the event come
// first.
static bool find_label(const replay_resources *resources, const char *label, uint64_t event,
                       uint64_t *id, struct error *error)
{
    bool any_exists = false;
    VECTOR_EACH(resource, resources)
        any_exists |= !strcmp(resource->label, label) && exists_after(resource, event);
    struct bytes listed = {0};
    size_t count = 0;
    VECTOR_EACH(resource, resources) {
        if (!*label || strcmp(resource->label, label) ||
            (any_exists && !exists_after(resource, event)))
            continue;
        *id = resource->id;
        if (count++ < LISTED_IDS)
            bytes_print(&listed, "%s%" PRIu64 " (%s)", count > 1 ? ", " : "", *id, resource->kind);
    }
    if (!count)
        error_set(error, ERROR_NO_SUCH_RESOURCE,
                  "No resource has the id or label \"%s\". The capture has %zu resource%s, which "
                  "`drawscope resources` lists.",
                  label, resources->count, text_plural(resources->count));
    if (count > 1)
        error_set(error, ERROR_NO_SUCH_RESOURCE,
                  "%zu resources have the label \"%s\". Name one by its id: %s%s.", count, label,
                  (const char *)listed.data, count > LISTED_IDS ? " and more" : "");
    bytes_release(&listed);
    return count == 1;
}

bool document_find_resource(struct document *document, const struct options *options,
                            uint64_t *event, uint64_t *id, struct error *error)
{
    const char *name = options->resource;
    const replay_resources *resources = document_resources(document, error);
    if (!resources)
        return false;
    *id = name[strspn(name, "0123456789")] ? 0 : strtoull(name, NULL, 10);
    if (!naming_find(resources, *id) && !find_label(resources, name, *event, id, error))
        return false;
    const struct replay_resource *resource = naming_find(resources, *id);
    if (!options->given[OPTION_EVENT] && resource->deleted_at > 1)
        *event = MINIMUM(*event, resource->deleted_at - 1);
    bool is_later = resource->created_at > *event;
    return exists_after(resource, *event) ||
           FAIL(error, ERROR_NO_SUCH_RESOURCE,
                "Resource %" PRIu64 " does not exist at event %" PRIu64
                ": it is %s at event %" PRIu64 ". Choose another with --event.",
                *id, *event, is_later ? "made" : "deleted",
                is_later ? resource->created_at : resource->deleted_at);
}

bool document_find_event(const struct document *document, const struct options *options,
                         uint64_t *event, struct error *error)
{
    const struct capture *capture = document->capture;
    if (!capture->events.count)
        return FAIL(error, ERROR_NO_SUCH_EVENT,
                    "%s has no events: the program made no calls. Capture another frame.",
                    document->name);
    *event = options->given[OPTION_EVENT] ? options->event
                                            : presented_last_event(capture) ?: capture->events.count;
    return event_exists(capture, *event) ||
           FAIL(error, ERROR_NO_SUCH_EVENT,
                "There is no event %" PRIu64 ": %s has events 1 to %zu, which `drawscope trace` "
                "lists.",
                *event, document->name, capture->events.count);
}
