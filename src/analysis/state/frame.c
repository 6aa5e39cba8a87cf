#include "analysis/state/frame.h"

#include <pthread.h>
#include <string.h>

#include "analysis/state/changes.h"
#include "analysis/texels/uses.h"
#include "base/hash.h"
#include "base/map.h"
#include "capture/event.h"

enum {
    ACTIONS_AT_A_TIME = 128
};

static uint64_t mix(uint64_t hash, const void *data, size_t size)
{
    return hash_bytes((uint64_t[]){hash, hash_bytes(data, size)}, 2 * sizeof(uint64_t));
}

// A group's members are summed, since a driver may list them in any order.
static uint64_t hash_of(const struct state_node *node)
{
    if (!node || node->flags & (TREE_INCIDENTAL | TREE_IDLE))
        return 0;
    uint64_t hash = node->kind == TREE_RESOURCE ? !node->resource.place.resource
                                                : hash_bytes(node->data, node->size);
    NODE_EACH(child, node)
        hash += hash_of(child);
    return mix(hash, node->name, strlen(node->name));
}

static uint64_t mix_node(uint64_t hash, const struct state_node *node)
{
    return node ? mix(hash, node->data, node->size) : hash;
}

static void add_read(struct frame *frame, const struct state_node *node)
{
    const struct state_node *group = node->parent;
    if (!strcmp(node->name, "client_array"))
        VECTOR_PUSH(&frame->reads, (struct frame_read){0});
    if (node->kind != TREE_RESOURCE || !node->resource.place.resource ||
        !(node_is_buffer(node) ? !node_is_under(node, "blocks") : node->flags & TREE_READ))
        return;
    uint64_t part =
        mix(hash_bytes(group->name, strlen(group->name)), &node->resource, sizeof(node->resource));
    part = mix_node(mix_node(part, node_child(group, "offset")), node_child(group, "size"));
    VECTOR_PUSH(&frame->reads, (struct frame_read){node->resource.place.resource, .part = part});
}

static void add_action(struct frame *frame, uint64_t event, const struct state_node *root)
{
    const struct call *call = event_call(frame->capture, event);
    struct frame_action action = {event, .kind = call->action, .first_read = frame->reads.count};
    uint64_t name = hash_bytes(changes_verb(call), strlen(changes_verb(call))), code = 0;
    for (const struct state_node *node = root; node; node = node_after(node, root)) {
        if (node->kind == TREE_DIGEST && !strcmp(node->name, "source"))
            code += hash_of(node);
        if (node != root)
            add_read(frame, node);
        if (node->kind != TREE_RESOURCE || !(node->flags & TREE_WRITTEN))
            continue;
        if (node_is_under(node, "targets"))
            action.targets = mix(action.targets + node->resource.aspect, &node->resource.place,
                                 sizeof(node->resource.place));
        else
            action.has_side_effects = true;
    }
    action.read_count = frame->reads.count - action.first_read;
    VECTOR_PUSH(&frame->actions, action);
    VECTOR_PUSH(&frame->keys,
                (struct alignment_keys){{name + hash_of(root) + call->error,
                                         name + code + hash_of(node_child(root, "arguments")),
                                         name + code, call->action}});
}

struct survey {
    struct frame *frame;
    void (*progress)(double done, const char *doing);
    struct error error;
    bool worked;
};

static bool add_actions(struct survey *survey, const uint64_t *events, size_t count,
                        struct state *state)
{
    struct frame *frame = survey->frame;
    struct pipeline_question question = {events[0], .detail = DETAIL_BRIEF,
                                         .last_event = events[count - 1]};
    if (!state_read(frame->worker, question, state, &survey->error))
        return false;
    const struct state_node *node = state->root->first;
    for (size_t i = 0; i < count; i++, node = node->next) {
        if (!node)
            return worker_reject(frame->worker, &survey->error);
        add_action(frame, events[i], node);
    }
    return true;
}

struct changes_seen {
    struct map changed_at; // by resource, for each that the capture's uses name
    uint64_t latest;       // of any resource
    bool has_addresses;
};

// What draws and dispatches write is compared as their output.
static bool brings_data(const struct use *use, void *context)
{
    struct changes_seen *seen = context;
    if (use->resource)
        map_set(&seen->changed_at, use->resource, map_number(0));
    seen->has_addresses |= use->role == USE_DEVICE_ADDRESS;
    return use->resource &&
           (use->role == USE_DISPLAY_LIST ||
            (use->access & USE_WRITES && use->role >= USE_CLEAR && use->role <= USE_QUERY));
}

static uint64_t date_reads(struct frame *frame, const struct frame_action *action,
                           const struct changes_seen *seen)
{
    uint64_t hash = 1;
    for (size_t i = 0; i < action->read_count; i++) {
        struct frame_read *read = &frame->reads.items[action->first_read + i];
        // A view's uses are counted for the texture behind it, which is not known here.
        const void *known = read->resource ? map_get(&seen->changed_at, read->resource) : NULL;
        read->changed_at = !read->resource ? action->event
                           : known         ? map_number_of(known)
                                           : seen->latest;
        hash = mix(hash, read, sizeof(*read));
    }
    return hash;
}

// The state shows neither what a display list holds, nor what lies at a device address.
static bool date_inputs(struct frame *frame, struct error *error)
{
    struct changes_seen seen = {0};
    event_uses uses = {0};
    bool worked = uses_select(frame->worker, brings_data, &seen, &uses, error);
    size_t next = 0;
    VECTOR_EACH(action, &frame->actions) {
        bool is_known = !seen.has_addresses;
        for (; next < uses.count && uses.items[next].event <= action->event; next++) {
            const struct event_use *use = &uses.items[next];
            if (use->role == USE_DISPLAY_LIST)
                is_known &= use->event != action->event;
            else
                map_set(&seen.changed_at, use->resource, map_number(seen.latest = use->event));
        }
        action->inputs = is_known ? date_reads(frame, action, &seen) : 0;
    }
    map_release(&seen.changed_at);
    VECTOR_RELEASE(&uses);
    return worked;
}

static void *run_survey(void *data)
{
    struct survey *survey = data;
    const struct capture *capture = survey->frame->capture;
    struct state state = {0};
    uint64_t events[ACTIONS_AT_A_TIME];
    size_t count = 0;
    survey->worked = true;
    for (uint64_t event = 1; survey->worked && event_exists(capture, event); event++) {
        if (event_call(capture, event)->action != ACTION_NONE)
            events[count++] = event;
        if (count < ACTIONS_AT_A_TIME && !(count && event == capture->events.count))
            continue;
        survey->worked = add_actions(survey, events, count, &state);
        count = 0;
        if (survey->progress)
            survey->progress((double)event / (double)capture->events.count, "Reading the actions");
    }
    state_release(&state);
    if (survey->worked && survey->frame->actions.count >= FRAME_LONG)
        survey->worked = date_inputs(survey->frame, &survey->error);
    return NULL;
}

bool frame_survey(struct frame frames[2], void (*progress)(double done, const char *doing),
                  struct error *error)
{
    struct survey surveys[2] = {{&frames[0], .progress = progress}, {.frame = &frames[1]}};
    pthread_t thread;
    bool has_thread = !pthread_create(&thread, NULL, run_survey, &surveys[1]);
    run_survey(&surveys[0]);
    if (has_thread)
        pthread_join(thread, NULL);
    else
        run_survey(&surveys[1]);
    const struct survey *failed = &surveys[surveys[0].worked];
    if (!failed->worked)
        *error = failed->error;
    return failed->worked;
}

void frame_release(struct frame *frame)
{
    VECTOR_RELEASE(&frame->actions);
    VECTOR_RELEASE(&frame->keys);
    VECTOR_RELEASE(&frame->reads);
}
