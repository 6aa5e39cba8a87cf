#include "app/live/control.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

#include "app/live/state.h"
#include "capture/disk.h"

enum {
    // Past this many who have yet to ask, the one that has been silent longest is dropped.
    SILENT_LIMIT = 64,
    ANSWER_LIMIT = 64, // at once
    RETRY_MILLISECONDS = 100,
};

struct control {
    struct session *session;
    int listener, stop;
    pthread_t thread;
    bool has_thread;
    atomic_uint answering;
};

struct call_in {
    struct control *control;
    int socket;
    json_t *question;
};

static int file_of(const void *data, size_t size)
{
    int file = memfd_create("drawscope-answer", MFD_CLOEXEC);
    if (file < 0 || disk_write(file, data, size))
        return file;
    close(file);
    return -1;
}

// Takes over the answer and the socket. If this fails, the client is only hung up on.
static void reply(int socket, json_t *answer, int attachment, const struct error *error)
{
    json_t *whole = answer ? JSON_OBJECT_OF({"answer", answer})
                           : JSON_OBJECT_OF({"error", json_from_error(error)});
    char *text = json_dumps(whole, JSON_COMPACT);
    int descriptors[] = {text ? file_of(text, strlen(text)) : -1, attachment};
    if (descriptors[0] >= 0) {
        local_send(socket, "", 1, descriptors, attachment < 0 ? 1 : 2);
        close(descriptors[0]);
    }
    free(text);
    json_decref(whole);
    close(socket);
}

json_t *control_read_question(int socket)
{
    char text[CONTROL_QUESTION_LIMIT];
    ssize_t size = recv(socket, text, sizeof(text), MSG_TRUNC);
    json_t *question = NULL;
    struct error error;
    if (size > CONTROL_QUESTION_LIMIT)
        error_set(&error, ERROR_USAGE, "A live command may have at most %d bytes.",
                  CONTROL_QUESTION_LIMIT);
    else if (size <= 0 || !(question = json_loadb(text, (size_t)size, 0, NULL)))
        error_set(&error, ERROR_USAGE, "The question is not JSON.");
    if (!question)
        reply(socket, NULL, -1, &error);
    return question;
}

void control_answer(struct session *session, int socket, json_t *question)
{
    struct bytes body = {0};
    struct error error;
    int attachment = -1;
    json_t *result =
        session_answer(session, json_string_value(json_object_get(question, "command")) ?: "",
                       json_object_get(question, "words"), &body, &attachment, &error);
    if (body.size)
        attachment = file_of(body.data, body.size);
    reply(socket, result, attachment, &error);
    if (attachment >= 0)
        close(attachment);
    bytes_release(&body);
    json_decref(question);
}

static void *answer(void *argument)
{
    struct call_in *call = argument;
    control_answer(call->control->session, call->socket, call->question);
    call->control->answering--;
    free(call);
    return NULL;
}

// An answer may wait for a frame, so each has a thread.
static void take_question(struct control *control, int socket)
{
    json_t *question = control_read_question(socket);
    if (!question)
        return;
    struct call_in *call = memory_copy(&(struct call_in){control, socket, question}, sizeof(*call));
    pthread_t thread;
    if (++control->answering <= ANSWER_LIMIT && !pthread_create(&thread, NULL, answer, call)) {
        pthread_detach(thread);
        return;
    }
    control->answering--;
    struct error error;
    error_set(&error, ERROR_LIMIT,
              "Too many commands are waiting: the most is %d. Try again when they are done.",
              ANSWER_LIMIT);
    reply(socket, NULL, -1, &error);
    json_decref(question);
    free(call);
}

// -1 if nobody is there, or another user.
static int accept_user(const struct control *control)
{
    int socket = accept4(control->listener, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC);
    if (socket < 0 && (errno == EMFILE || errno == ENFILE))
        poll(NULL, 0, RETRY_MILLISECONDS);
    if (socket < 0 || local_peer(socket) >= 0)
        return socket;
    close(socket);
    return -1;
}

static void *listen_for_questions(void *argument)
{
    struct control *control = argument;
    struct pollfd watched[2 + SILENT_LIMIT] = {{control->stop, POLLIN, 0},
                                               {control->listener, POLLIN, 0}};
    struct pollfd *silent = watched + 2; // oldest first
    size_t count = 0;
    while (TEMP_FAILURE_RETRY(poll(watched, 2 + count, -1)) > 0 && !watched[0].revents) {
        size_t kept = 0;
        for (size_t i = 0; i < count; i++)
            if (silent[i].revents)
                take_question(control, silent[i].fd);
            else
                silent[kept++] = silent[i];
        count = kept;
        int socket = watched[1].revents ? accept_user(control) : -1;
        if (socket >= 0 && count == SILENT_LIMIT) {
            close(silent[0].fd);
            memmove(silent, silent + 1, --count * sizeof(*silent));
        }
        if (socket >= 0)
            silent[count++] = (struct pollfd){socket, POLLIN, 0};
    }
    while (count)
        close(silent[--count].fd);
    return NULL;
}

struct control *control_create(struct session *session, struct error *error)
{
    char name[LOCAL_NAME_SIZE];
    int listener = local_listen(CONTROL_PREFIX, SOCK_SEQPACKET, name, error);
    if (listener < 0)
        return NULL;
    struct control *control = memory_allocate(sizeof(*control));
    *control = (struct control){session, listener, .stop = eventfd(0, EFD_CLOEXEC)};
    int failure = control->stop < 0
                      ? errno
                      : pthread_create(&control->thread, NULL, listen_for_questions, control);
    control->has_thread = !failure;
    if (!failure)
        return control;
    error_set(error, ERROR_LIMIT, "Cannot listen for `drawscope live`: %s.", strerror(failure));
    control_destroy(control);
    return NULL;
}

void control_destroy(struct control *control)
{
    if (!control)
        return;
    if (control->has_thread) {
        eventfd_write(control->stop, 1);
        pthread_join(control->thread, NULL);
    }
    while (control->answering)
        usleep(1000);
    if (control->stop >= 0)
        close(control->stop);
    close(control->listener);
    free(control);
}
