// What the driver or a validation layer says of the program's calls.
//
// INQUIRY_MESSAGES has no question, and is asked of a process of its own, which has
// MESSAGES_VARIABLE in its environment. So no other request meets a debug context or a layer.
// The variable holds the descriptor of a file, the journal. Each message is written there as it
// comes, so that it outlives a crash or a hang.
#pragma once

#include "base/map.h"
#include "replay/inquiry.h"

#define MESSAGES_VARIABLE "DRAWSCOPE_LISTENS"

enum message_severity {
    MESSAGE_ERROR,
    MESSAGE_WARNING,
    MESSAGE_NOTE,
    MESSAGE_SEVERITIES,
};

// One distinct message. Its source, id and text follow each other in MESSAGES_PART_TEXTS.
struct message_wording {
    uint64_t severity; // enum message_severity
    uint64_t source, id, text;
};

struct message_occurrence {
    uint64_t event; // 0 for what the program did before the capture
    uint64_t wording;
};

enum messages_part {
    MESSAGES_PART_OCCURRENCES, // in no set order
    MESSAGES_PART_WORDINGS,
    MESSAGES_PART_TEXTS,   // each ended by a NUL
    MESSAGES_PART_FAILURE, // a `struct error`, if the replay did not reach the end
};

// Fills an empty answer with the messages in a journal.
void messages_recover(int descriptor, struct answer *answer);

// The rest is for back ends.

struct message {
    enum message_severity severity;
    const char *source, *id, *text;
};

struct message_log {
    struct answer *answer;
    struct map wordings; // their numbers, by hash
};

// Whether this process is one that listens.
bool messages_are_wanted(void);
// Equal messages get one number.
uint64_t message_log_word(struct message_log *log, struct message message);
void message_log_add(struct message_log *log, uint64_t event, uint64_t wording);
// For a message that is to be added later: tells only the journal. One that is not sure of its
// event counts only if the journal has no other with that wording.
void message_log_foresee(struct message_log *log, uint64_t event, uint64_t wording, bool is_sure);

// To take back the messages that were added since.
struct message_mark {
    size_t occurrences, journal; // sizes
};
struct message_mark message_log_mark(const struct message_log *log);
void message_log_go_back(struct message_log *log, struct message_mark mark);
