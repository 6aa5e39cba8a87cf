#include "analysis/messages/messages.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "calls/print.h"
#include "capture/event.h"

#define OCCURRENCES(answer) \
    ANSWER_ITEMS(answer, MESSAGES_PART_OCCURRENCES, struct message_occurrence)
#define OCCURRENCE_COUNT(answer) \
    ANSWER_COUNT(answer, MESSAGES_PART_OCCURRENCES, struct message_occurrence)
#define WORDINGS(answer) ANSWER_ITEMS(answer, MESSAGES_PART_WORDINGS, struct message_wording)
#define WORDING_COUNT(answer) ANSWER_COUNT(answer, MESSAGES_PART_WORDINGS, struct message_wording)

const char *messages_severity_name(enum message_severity severity)
{
    static const char *const names[MESSAGE_SEVERITIES] = {"error", "warning", "note"};
    return names[severity];
}

static bool is_sound(const struct answer *answer, const struct capture *capture)
{
    const struct bytes *texts = &answer->parts[MESSAGES_PART_TEXTS];
    size_t failure_size = answer->parts[MESSAGES_PART_FAILURE].size;
    bool sound =
        (!texts->size || !texts->data[texts->size - 1]) &&
        (!failure_size || failure_size == sizeof(struct error)) &&
        !(answer->parts[MESSAGES_PART_WORDINGS].size % sizeof(struct message_wording)) &&
        !(answer->parts[MESSAGES_PART_OCCURRENCES].size % sizeof(struct message_occurrence));
    for (size_t i = 0; i < WORDING_COUNT(answer); i++) {
        const struct message_wording *wording = &WORDINGS(answer)[i];
        sound &= wording->severity < MESSAGE_SEVERITIES && wording->source < texts->size &&
                 wording->id < texts->size && wording->text < texts->size;
    }
    for (size_t i = 0; i < OCCURRENCE_COUNT(answer); i++)
        sound &= OCCURRENCES(answer)[i].event <= capture->events.count &&
                 OCCURRENCES(answer)[i].wording < WORDING_COUNT(answer);
    return sound;
}

// For each call that failed in the program, and of which the replay heard no error.
static void add_refusals(struct answer *answer, const struct capture *capture)
{
    bool *is_explained = memory_allocate(capture->events.count + 1);
    for (size_t i = 0; i < OCCURRENCE_COUNT(answer); i++) {
        const struct message_occurrence *each = &OCCURRENCES(answer)[i];
        is_explained[each->event] |= WORDINGS(answer)[each->wording].severity == MESSAGE_ERROR;
    }
    struct message_log log = {.answer = answer};
    struct bytes raised = {0}, text = {0};
    for (uint64_t event = 1; event_exists(capture, event); event++) {
        const struct call *call = event_call(capture, event);
        if (!call->error || is_explained[event])
            continue;
        raised.size = text.size = 0;
        print_raised(&raised, call);
        bytes_print(&text, "%s gave %s when the program ran.", call->signature->name,
                    (const char *)raised.data);
        struct message message = {MESSAGE_ERROR, "capture", (const char *)raised.data,
                                  (const char *)text.data};
        message_log_add(&log, event, message_log_word(&log, message));
    }
    map_release(&log.wordings);
    bytes_release(&raised);
    bytes_release(&text);
    free(is_explained);
}

static int compare_occurrences(const void *first, const void *second)
{
    const struct message_occurrence *a = first, *b = second;
    if (a->event != b->event)
        return a->event < b->event ? -1 : 1;
    return (a->wording > b->wording) - (a->wording < b->wording);
}

static struct message message_of(const struct answer *answer, uint64_t number)
{
    const char *texts = (const char *)answer->parts[MESSAGES_PART_TEXTS].data;
    const struct message_wording *wording = &WORDINGS(answer)[number];
    return (struct message){(enum message_severity)wording->severity, texts + wording->source,
                            texts + wording->id, texts + wording->text};
}

static void fold(struct message_list *list, uint64_t event)
{
    const struct answer *answer = &list->answer;
    size_t count = OCCURRENCE_COUNT(answer);
    if (count)
        qsort(OCCURRENCES(answer), count, sizeof(struct message_occurrence), compare_occurrences);
    size_t *places = memory_allocate((WORDING_COUNT(answer) + 1) * sizeof(*places)); // from 1
    for (size_t i = 0; i < count; i++) {
        const struct message_occurrence *each = &OCCURRENCES(answer)[i];
        if (event && each->event != event)
            continue;
        if (!places[each->wording]) {
            VECTOR_PUSH(&list->all,
                        (struct folded_message){.message = message_of(answer, each->wording)});
            places[each->wording] = list->all.count;
        }
        struct folded_message *folded = &list->all.items[places[each->wording] - 1];
        if (!folded->count++ || each->event != folded->events.items[folded->events.count - 1])
            VECTOR_PUSH(&folded->events, each->event);
    }
    free(places);
}

// What was heard before a crash or a hang is most likely its cause, so that is an answer too.
static bool listen_to(struct worker *worker, struct message_list *list, struct error *error)
{
    int journal = memfd_create("drawscope-messages", MFD_CLOEXEC);
    if (journal < 0)
        return FAIL(error, ERROR_REPLAY_FAILED, "Cannot make a file for the messages: %s.",
                    strerror(errno));
    bool worked = worker_listen(worker, journal, &list->answer, error);
    if (!worked && (error->code == ERROR_REPLAY_CRASHED || error->code == ERROR_REPLAY_HUNG)) {
        list->failure = *error;
        messages_recover(journal, &list->answer);
        worked = true;
    }
    close(journal);
    return worked;
}

bool messages_find(struct message_list *list, struct worker *worker, const struct capture *capture,
                   uint64_t event, struct error *error)
{
    if (!listen_to(worker, list, error))
        return false;
    if (!is_sound(&list->answer, capture))
        return worker_reject(worker, error);
    const struct bytes *failure = &list->answer.parts[MESSAGES_PART_FAILURE];
    if (failure->size)
        error_set(&list->failure, ERROR_REPLAY_FAILED, "%.*s", (int)sizeof(error->message) - 1,
                  ((const struct error *)failure->data)->message);
    if (list->failure.code && !OCCURRENCE_COUNT(&list->answer)) {
        *error = list->failure;
        return false;
    }
    add_refusals(&list->answer, capture);
    fold(list, event);
    return true;
}

void messages_release(struct message_list *list)
{
    VECTOR_EACH(folded, &list->all)
        VECTOR_RELEASE(&folded->events);
    VECTOR_RELEASE(&list->all);
    answer_release(&list->answer);
}
