#include "replay/messages.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/hash.h"
#include "base/memory.h"

// Its source, id and text follow, each ended by a NUL.
struct journal_record {
    uint64_t event, severity, is_sure, size;
};

enum {
    RECORD_LIMIT = 1 << 24
};

// This process's. In the tool there is none.
static struct {
    bool is_known;
    int descriptor; // or -1
    size_t size;
    // An earlier process failed, and this one only finds out at which event. The messages that both
    // would hear are there already.
    bool is_second_try;
} journal;

static void find_journal(void)
{
    if (journal.is_known)
        return;
    const char *number = getenv(MESSAGES_VARIABLE);
    int descriptor = number ? (int)strtol(number, NULL, 10) : -1;
    off_t end = descriptor > STDERR_FILENO ? lseek(descriptor, 0, SEEK_END) : -1;
    journal.is_known = true;
    journal.descriptor = end < 0 ? -1 : descriptor;
    journal.size = (size_t)MAXIMUM(end, 0);
    journal.is_second_try = end > 0;
}

bool messages_are_wanted(void)
{
    return getenv(MESSAGES_VARIABLE);
}

static uint64_t append_text(struct bytes *texts, const char *text)
{
    size_t start = texts->size;
    bytes_append(texts, text, strlen(text) + 1);
    return start;
}

uint64_t message_log_word(struct message_log *log, struct message message)
{
    struct bytes *texts = &log->answer->parts[MESSAGES_PART_TEXTS];
    struct message_wording wording = {.severity = message.severity};
    wording.source = append_text(texts, message.source);
    wording.id = append_text(texts, message.id);
    wording.text = append_text(texts, message.text);
    uint64_t hash =
        hash_bytes(texts->data + wording.source, texts->size - wording.source) + wording.severity;
    if (map_get(&log->wordings, hash)) {
        texts->size = wording.source;
    } else {
        map_set(
            &log->wordings, hash,
            map_number(ANSWER_COUNT(log->answer, MESSAGES_PART_WORDINGS, struct message_wording)));
        ANSWER_ADD(log->answer, MESSAGES_PART_WORDINGS, wording);
    }
    return map_number_of(map_get(&log->wordings, hash));
}

void message_log_foresee(struct message_log *log, uint64_t event, uint64_t wording, bool is_sure)
{
    find_journal();
    if (journal.descriptor < 0)
        return;
    const struct message_wording *words =
        &ANSWER_ITEMS(log->answer, MESSAGES_PART_WORDINGS, struct message_wording)[wording];
    const char *texts = ANSWER_ITEMS(log->answer, MESSAGES_PART_TEXTS, char);
    struct journal_record head = {event, words->severity, is_sure,
                                  words->text + strlen(texts + words->text) + 1 - words->source};
    struct bytes record = {0};
    bytes_append(&record, &head, sizeof(head));
    bytes_append(&record, texts + words->source, head.size);
    if (lseek(journal.descriptor, (off_t)journal.size, SEEK_SET) >= 0 &&
        write(journal.descriptor, record.data, record.size) == (ssize_t)record.size)
        journal.size += record.size;
    bytes_release(&record);
}

static void add_occurrence(struct message_log *log, struct message_occurrence occurrence)
{
    ANSWER_ADD(log->answer, MESSAGES_PART_OCCURRENCES, occurrence);
}

void message_log_add(struct message_log *log, uint64_t event, uint64_t wording)
{
    add_occurrence(log, (struct message_occurrence){event, wording});
    find_journal();
    if (!journal.is_second_try)
        message_log_foresee(log, event, wording, true);
}

struct message_mark message_log_mark(const struct message_log *log)
{
    find_journal();
    return (struct message_mark){log->answer->parts[MESSAGES_PART_OCCURRENCES].size, journal.size};
}

void message_log_go_back(struct message_log *log, struct message_mark mark)
{
    log->answer->parts[MESSAGES_PART_OCCURRENCES].size = mark.occurrences;
    if (journal.size != mark.journal && !ftruncate(journal.descriptor, (off_t)mark.journal))
        journal.size = mark.journal;
}

// Windows has no pread.
static bool read_at(int descriptor, void *data, size_t size, off_t at)
{
    return lseek(descriptor, at, SEEK_SET) >= 0 && read(descriptor, data, size) == (ssize_t)size;
}

// False at the end, and at a record that is cut short or makes no sense.
static bool read_record(int descriptor, off_t *at, struct journal_record *head, struct bytes *texts,
                        struct message *message)
{
    if (!read_at(descriptor, head, sizeof(*head), *at) || head->size > RECORD_LIMIT ||
        head->severity >= MESSAGE_SEVERITIES)
        return false;
    // Three NULs of our own end the texts, whatever the record holds.
    texts->size = 0;
    char *source = memset(bytes_extend(texts, head->size + 3), 0, head->size + 3);
    if (!read_at(descriptor, source, head->size, *at + (off_t)sizeof(*head)))
        return false;
    *at += (off_t)(sizeof(*head) + head->size);
    const char *id = source + strlen(source) + 1;
    *message =
        (struct message){(enum message_severity)head->severity, source, id, id + strlen(id) + 1};
    return true;
}

void messages_recover(int descriptor, struct answer *answer)
{
    struct message_log log = {.answer = answer};
    struct map unsure = {0}, sure = {0}; // by wording
    struct bytes texts = {0};
    struct journal_record head;
    struct message message;
    for (off_t at = 0; read_record(descriptor, &at, &head, &texts, &message);) {
        uint64_t wording = message_log_word(&log, message);
        map_set(head.is_sure ? &sure : &unsure, wording, map_number(head.event));
        if (head.is_sure)
            add_occurrence(&log, (struct message_occurrence){head.event, wording});
    }
    MAP_EACH(entry, &unsure)
        if (!map_get(&sure, entry->key))
            add_occurrence(&log,
                           (struct message_occurrence){map_number_of(entry->value), entry->key});
    map_release(&unsure);
    map_release(&sure);
    map_release(&log.wordings);
    bytes_release(&texts);
}
