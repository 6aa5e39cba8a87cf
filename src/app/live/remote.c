#include "app/live/remote.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "app/launch/family.h"
#include "app/launch/local.h"
#include "app/live/control.h"
#include "base/vector.h"

enum {
    ANSWER_SECONDS = 20
};

struct question {
    pid_t process;
    char *text;
    bool may_wait, is_there;
};

static enum error_code code_named(const char *name)
{
#define X(code, text)        \
    if (!strcmp(name, text)) \
        return code;
    ERROR_CODES(X)
#undef X
    return ERROR_IO;
}

static json_t *read_answer(int file, struct error *error)
{
    FILE *stream = fdopen(file, "r");
    json_t *whole = stream && !fseek(stream, 0, SEEK_SET) ? json_loadf(stream, 0, NULL) : NULL;
    stream ? (void)fclose(stream) : (void)close(file);
    json_t *answer = json_incref(json_object_get(whole, "answer"));
    const json_t *failure = json_object_get(whole, "error");
    if (!answer)
        error_set(error, code_named(json_string_value(json_object_get(failure, "code")) ?: ""),
                  "%s",
                  json_string_value(json_object_get(failure, "message"))
                      ?: "The answer of `drawscope run` cannot be read.");
    json_decref(whole);
    return answer;
}

static json_t *take_answer(int socket, int *attachment, struct error *error)
{
    int descriptors[LOCAL_DESCRIPTOR_LIMIT];
    if (!local_receive(socket, descriptors)) {
        error_set(error, ERROR_INTERRUPTED, "`drawscope run` ended before it answered.");
        return NULL;
    }
    *attachment = descriptors[1];
    return read_answer(descriptors[0], error);
}

// Any of the sessions may be another process's. So none holds up the others, and one that ends
// meanwhile is passed over, unless the process is known to be its own.
static json_t *await_answer(struct pollfd *sessions, size_t count, const struct question *question,
                            int *attachment, struct error *error)
{
    int patience = question->may_wait && question->is_there ? -1 : ANSWER_SECONDS * 1000;
    for (size_t left = count; left; left--) {
        bool is_late = TEMP_FAILURE_RETRY(poll(sessions, count, patience)) <= 0;
        struct pollfd *session = sessions;
        while (is_late ? !session->events : !session->revents)
            session++;
        if (is_late) {
            error_set(error, ERROR_IO,
                      "`drawscope run` (process %d) gave no answer in %d s. If it is stopped, let "
                      "it go on with `fg`.",
                      local_peer(session->fd), ANSWER_SECONDS);
            return NULL;
        }
        struct error refusal = {0};
        json_t *answer = take_answer(session->fd, attachment, &refusal);
        close(session->fd);
        *session = (struct pollfd){.fd = -1};
        bool is_others = refusal.code == ERROR_PROGRAM_MISSING ||
                         (refusal.code == ERROR_INTERRUPTED && !question->is_there);
        if (!is_others) {
            *error = refusal;
            return answer;
        }
    }
    error_set(
        error, ERROR_PROGRAM_MISSING,
        question->is_there
            ? "Process %d is not under a `drawscope run` of yours. Start the program with "
              "`drawscope run -- PROGRAM`."
            : "There is no process %d. `drawscope run` prints the id of each that it follows.",
        question->process);
    return NULL;
}

// The name of a session's listening socket in a line of /proc/net/unix, or NULL.
static const char *name_in(char *line)
{
    char *name = strstr(line, " @" CONTROL_PREFIX);
    // These flags mark a socket that listens.
    if (!name || !strstr(line, " 00010000 "))
        return NULL;
    name[strcspn(name, "\n")] = 0;
    return name + 2;
}

// A session is an ancestor of all that it has started. One that has gone may be any session's.
static json_t *ask_sessions(FILE *sockets, const struct question *question, int *attachment,
                            struct error *error)
{
    VECTOR(struct pollfd) sessions = {0};
    char line[512];
    while (fgets(line, sizeof(line), sockets)) {
        const char *name = name_in(line);
        int socket = name ? local_connect(name, SOCK_SEQPACKET) : -1;
        if (socket < 0)
            continue;
        pid_t session = local_peer(socket);
        if (session > 0 && (!question->is_there || family_descends(question->process, session))) {
            send(socket, question->text, strlen(question->text), MSG_NOSIGNAL);
            VECTOR_PUSH(&sessions, (struct pollfd){socket, POLLIN, 0});
        } else {
            close(socket);
        }
    }
    json_t *answer = await_answer(sessions.items, sessions.count, question, attachment, error);
    VECTOR_EACH(session, &sessions)
        if (session->fd >= 0)
            close(session->fd);
    VECTOR_RELEASE(&sessions);
    return answer;
}

json_t *remote_ask(pid_t process, const char *command, json_t *words, bool may_wait,
                   int *attachment, struct error *error)
{
    *attachment = -1;
    json_object_set_new(words, "pid", json_sprintf("%d", process));
    json_t *whole =
        JSON_OBJECT_OF({"command", json_string(command)}, {"words", json_incref(words)});
    struct question question = {process, json_dumps(whole, JSON_COMPACT), may_wait,
                                !kill(process, 0) || errno != ESRCH};
    json_decref(whole);
    json_t *answer = NULL;
    FILE *sockets = fopen("/proc/net/unix", "re");
    if (!sockets)
        error_set(error, ERROR_IO, "Cannot look for `drawscope run` in /proc/net/unix: %s.",
                  strerror(errno));
    else if (!question.text || strlen(question.text) > CONTROL_QUESTION_LIMIT)
        error_set(error, ERROR_USAGE, "A live command may have at most %d bytes.",
                  CONTROL_QUESTION_LIMIT);
    else
        answer = ask_sessions(sockets, &question, attachment, error);
    if (sockets)
        (void)fclose(sockets);
    free(question.text);
    return answer;
}
