#include "app/http/jobs.h"

#include <poll.h>
#include <string.h>

#include "app/edits.h"
#include "app/http/render.h"
#include "base/clock.h"

enum {
    WATCH_NS = 50000000,
    // Cancelling costs a quick question's lane its replay, so it is first given time to end.
    QUICK_PATIENCE_NS = 2000000000,
};

struct job {
    struct jobs *jobs;
    struct question *question;
    struct question_form form;
    struct request *request;
    const struct query *query;
    struct shelved *shelved;
    int socket;

    // Under the jobs' lock.
    atomic_bool *cancel; // NULL while it waits for its lane
    uint64_t started_at;
    double done;
    char doing[128];

    bool has_device;
};

struct jobs {
    struct shelf *shelf;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    VECTOR(struct job *) all;
    pthread_t watcher;
    bool is_closing, is_over;
    // The device is shared by any replays, or else it is one measuring job's.
    unsigned sharers, waiting_sharers;
    bool is_device_owned;
};

// A document's reports of progress carry no context.
static _Thread_local struct job *current;

static bool is_abandoned(const struct job *job)
{
    return job->jobs->is_closing || poll(&(struct pollfd){job->socket, POLLRDHUP, 0}, 1, 0) > 0;
}

// Needs the lock, and gives it up meanwhile.
static void await_change(struct jobs *jobs)
{
    uint64_t end = clock_now() + WATCH_NS;
    struct timespec deadline = {(time_t)(end / 1000000000), (long)(end % 1000000000)};
    pthread_cond_clockwait(&jobs->changed, &jobs->lock, CLOCK_MONOTONIC, &deadline);
}

static void *watch(void *context)
{
    struct jobs *jobs = context;
    pthread_mutex_lock(&jobs->lock);
    while (!jobs->is_over) {
        VECTOR_EACH(place, &jobs->all) {
            struct job *job = *place;
            bool is_spared = !jobs->is_closing && job->query->pace == PACE_QUICK &&
                             clock_now() - job->started_at < QUICK_PATIENCE_NS;
            if (job->cancel && !is_spared && is_abandoned(job))
                *job->cancel = true;
        }
        if (jobs->all.count)
            await_change(jobs);
        else
            pthread_cond_wait(&jobs->changed, &jobs->lock);
    }
    pthread_mutex_unlock(&jobs->lock);
    return NULL;
}

struct jobs *jobs_create(struct shelf *shelf)
{
    struct jobs *jobs = memory_allocate(sizeof(*jobs));
    *jobs = (struct jobs){
        .shelf = shelf, .lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};
    if (!pthread_create(&jobs->watcher, NULL, watch, jobs))
        return jobs;
    free(jobs);
    return NULL;
}

static void raise_flag(struct jobs *jobs, bool *flag)
{
    pthread_mutex_lock(&jobs->lock);
    *flag = true;
    pthread_cond_broadcast(&jobs->changed);
    pthread_mutex_unlock(&jobs->lock);
}

void jobs_cancel_all(struct jobs *jobs)
{
    raise_flag(jobs, &jobs->is_closing);
}

void jobs_destroy(struct jobs *jobs)
{
    if (!jobs)
        return;
    raise_flag(jobs, &jobs->is_over);
    pthread_join(jobs->watcher, NULL);
    VECTOR_RELEASE(&jobs->all);
    free(jobs);
}

// These two need the lock. Those who share go first, since a user is waiting for each.
static void take_device(struct job *job)
{
    struct jobs *jobs = job->jobs;
    bool shares = job->query->pace != PACE_MEASURING;
    jobs->waiting_sharers += shares;
    while (!*job->cancel &&
           (jobs->is_device_owned || (!shares && (jobs->sharers || jobs->waiting_sharers))))
        await_change(jobs);
    jobs->waiting_sharers -= shares;
    job->has_device = !*job->cancel;
    jobs->sharers += job->has_device && shares;
    jobs->is_device_owned |= job->has_device && !shares;
}

static void leave_device(struct job *job)
{
    struct jobs *jobs = job->jobs;
    if (job->has_device && job->query->pace == PACE_MEASURING)
        jobs->is_device_owned = false;
    else
        jobs->sharers -= job->has_device;
    job->has_device = false;
    pthread_cond_broadcast(&jobs->changed);
}

static void note_progress(double done, const char *doing)
{
    struct job *job = current;
    pthread_mutex_lock(&job->jobs->lock);
    job->done = done;
    (void)snprintf(job->doing, sizeof(job->doing), "%s", doing);
    if (job->query->pace == PACE_MEASURING) {
        leave_device(job);
        take_device(job);
    }
    pthread_mutex_unlock(&job->jobs->lock);
}

json_t *jobs_json(struct jobs *jobs)
{
    json_t *list = json_array();
    pthread_mutex_lock(&jobs->lock);
    VECTOR_EACH(place, &jobs->all) {
        const struct job *job = *place;
        json_array_append_new(
            list,
            JSON_OBJECT_OF(
                {"capture", query_resource_json(job->shelved ? job->shelved->number : 0)},
                {"query", json_string(job->query->usage.name)},
                {"waiting", json_boolean(!job->cancel)}, {"done", json_from_measure(job->done)},
                {"doing", json_from_text(job->doing)}));
    }
    pthread_mutex_unlock(&jobs->lock);
    return list;
}

static bool run_and_render(struct job *job, struct document *document, struct error *error)
{
    struct question *question = job->question;
    question->result = memory_allocate(job->query->result_size);
    document->progress = note_progress;
    return edits_apply(document, &question->options, question->files, error) &&
           job->query->run(document, &question->options, question->result, error) &&
           render_answer(question, &job->form, job->request, error);
}

// The result points into the baseline, so it goes with it.
static bool run_with_baseline(struct job *job, struct document *document, struct error *error)
{
    struct shelf *shelf = job->jobs->shelf;
    struct shelved *other = shelf_take(shelf, job->question->baseline, error);
    document->baseline = other ? shelf_open(shelf, other, true, document->cancel, error) : NULL;
    job->question->options.baseline = other ? other->name : NULL;
    bool worked = document->baseline && run_and_render(job, document, error);
    question_destroy(job->question);
    job->question = NULL;
    document_close(document->baseline);
    document->baseline = NULL;
    shelf_give_back(shelf, other);
    return worked;
}

static bool run_on_lane(struct job *job, struct lane *lane, struct error *error)
{
    bool is_kept = job->form.is_paged && !job->question->baseline;
    const struct question *earlier =
        is_kept && !job->form.is_fresh ? answered_find(&lane->answered, job->question) : NULL;
    if (earlier)
        return render_answer(earlier, &job->form, job->request, error);
    answered_forget_borrowers(&lane->answered);
    if (job->question->baseline)
        return run_with_baseline(job, lane->document, error);
    if (!run_and_render(job, lane->document, error))
        return false;
    if (is_kept) {
        answered_add(&lane->answered, job->question, lane->document);
        job->question = NULL;
    }
    return true;
}

// False if nobody waits for it any more. A connection's thread lasts as long as its job does.
static bool take_turn(struct job *job, struct lane *lane, struct error *error)
{
    for (bool is_wanted = true; is_wanted;) {
        struct timespec deadline;
        clock_gettime(CLOCK_REALTIME, &deadline);
        deadline.tv_sec++;
        if (!pthread_mutex_timedlock(&lane->turn, &deadline))
            return true;
        pthread_mutex_lock(&job->jobs->lock);
        is_wanted = !is_abandoned(job);
        pthread_mutex_unlock(&job->jobs->lock);
    }
    return FAIL(error, ERROR_INTERRUPTED, "The request was cancelled.");
}

// False if nobody waits for it any more.
static bool begin(struct job *job, atomic_bool *cancel, bool replays, struct error *error)
{
    pthread_mutex_lock(&job->jobs->lock);
    job->cancel = cancel;
    job->started_at = clock_now();
    *cancel = is_abandoned(job);
    if (replays)
        take_device(job);
    pthread_mutex_unlock(&job->jobs->lock);
    return !*cancel || FAIL(error, ERROR_INTERRUPTED, "The request was cancelled.");
}

static void end(struct job *job)
{
    question_destroy(job->question);
    pthread_mutex_lock(&job->jobs->lock);
    leave_device(job);
    job->cancel = NULL;
    VECTOR_EACH(place, &job->jobs->all)
        if (*place == job) {
            VECTOR_SWAP_REMOVE(&job->jobs->all, place);
            break;
        }
    pthread_mutex_unlock(&job->jobs->lock);
}

static bool run_with_capture(struct job *job, struct error *error)
{
    enum lane_kind kind = job->query->pace != PACE_QUICK                           ? LANE_LENGTHY
                          : query_will_replay(job->query, &job->question->options) ? LANE_REPLAYING
                                                                                   : LANE_READING;
    struct lane *lane = &job->shelved->lanes[kind];
    if (!take_turn(job, lane, error)) {
        end(job);
        return false;
    }
    bool worked = begin(job, &lane->cancel, kind != LANE_READING, error) &&
                  shelf_check(job->shelved, error) &&
                  shelf_prepare_lane(job->jobs->shelf, job->shelved, kind, error) &&
                  run_on_lane(job, lane, error);
    end(job);
    if (kind == LANE_LENGTHY && lane->document) {
        answered_forget_borrowers(&lane->answered);
        if (!worker_is_worth_keeping(lane->document->worker))
            document_rest(lane->document);
    }
    pthread_mutex_unlock(&lane->turn);
    return worked;
}

static bool run_without_capture(struct job *job, struct error *error)
{
    atomic_bool cancel = false;
    struct document *document =
        document_open(NULL, job->jobs->shelf->options, false, &cancel, error);
    bool worked = begin(job, &cancel, true, error) && run_and_render(job, document, error);
    end(job);
    document_close(document);
    return worked;
}

bool jobs_run(struct jobs *jobs, struct shelved *shelved, const struct query *query,
              struct request *request, struct error *error)
{
    struct job job = {.jobs = jobs,
                      .request = request,
                      .query = query,
                      .shelved = shelved,
                      .socket = request_socket(request)};
    if (!(job.question = question_create(query, request, &job.form, error)))
        return false;
    pthread_mutex_lock(&jobs->lock);
    VECTOR_PUSH(&jobs->all, &job);
    pthread_cond_broadcast(&jobs->changed);
    pthread_mutex_unlock(&jobs->lock);
    current = &job;
    bool worked = shelved ? run_with_capture(&job, error) : run_without_capture(&job, error);
    current = NULL;
    return worked;
}
