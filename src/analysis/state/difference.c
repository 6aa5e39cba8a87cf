#include "analysis/state/difference.h"

#include <string.h>

#include "base/hash.h"
#include "base/map.h"
#include "capture/event.h"

enum {
    // Of draws that are alike, at least one in so many is compared, so there is little to go back
    // over.
    RUN_LIMIT = 64
};

typedef VECTOR(const struct state_node *) node_list;

static struct difference_source source_of(const struct difference *difference, unsigned side,
                                          bool is_before, const struct state_node *node)
{
    return (struct difference_source){difference->frames[side].worker,
                                      {difference->events[side], is_before},
                                      node ? node->resource
                                           : (struct tree_resource){.levels = 1, .layers = 1}};
}

// All of its targets, written or not, or else the other resources that it may write.
static node_list list_outputs(const struct state *state, bool targets)
{
    node_list found = {0};
    for (const struct state_node *node = state->root; node; node = node_after(node, state->root))
        if (node->kind == TREE_RESOURCE && node_is_under(node, "targets") == targets &&
            (targets ? !strcmp(node->name, "resource") : node->flags & TREE_WRITTEN))
            VECTOR_PUSH(&found, node);
    return found;
}

static bool have_same_contents(const struct state_node *first, const struct state_node *second)
{
    return changes_are_equal(node_child(first->parent, "contents"),
                             node_child(second->parent, "contents"), true);
}

static bool read_states(struct difference *difference, struct state states[2],
                        enum pipeline_detail detail, bool is_after, struct error *error)
{
    for (unsigned i = 0; i < 2; i++) {
        struct pipeline_question question = {difference->events[i], .detail = detail,
                                             .is_after = is_after};
        if (!question.event ||
            event_call(difference->frames[i].capture, question.event)->action == ACTION_PRESENT)
            state_release(&states[i]);
        else if (!state_read(difference->frames[i].worker, question, &states[i], error))
            return false;
    }
    return true;
}

// Either node may be NULL. With both NULL, it is the events' default images.
static bool compare_images(struct difference *difference, const struct state_node *first,
                           const struct state_node *second, struct error *error)
{
    difference->output = difference->pictures.node = first ?: second;
    difference->pictures.contrast = (struct contrast){0};
    struct difference_source sources[] = {source_of(difference, 0, false, first),
                                          source_of(difference, 1, false, second)};
    if (!first == !second &&
        !difference_pictures_compare(sources, &difference->pictures, difference->images, error))
        return false;
    difference->differs = !first != !second || difference->pictures.contrast.differing;
    return true;
}

static bool compare_targets(struct difference *difference, struct error *error)
{
    bool worked = true;
    for (unsigned side = 0; side < 2; side++) {
        node_list ours = list_outputs(&difference->states[side], true);
        const struct state_node *theirs = node_child(difference->states[!side].root, "targets");
        VECTOR_EACH(each, &ours) {
            const struct state_node *other =
                node_child(node_child(theirs, (*each)->parent->name), "resource");
            other = other && other->kind == TREE_RESOURCE ? other : NULL;
            bool is_done = side && other && other->flags & TREE_WRITTEN;
            if (worked && !difference->differs && (*each)->flags & TREE_WRITTEN && !is_done)
                worked =
                    compare_images(difference, side ? other : *each, side ? *each : other, error);
        }
        VECTOR_RELEASE(&ours);
    }
    return worked;
}

// They are paired in order, since shaders may name them differently. A buffer that neither action
// changed is only an input.
static bool compare_side_effects(struct difference *difference, struct error *error)
{
    node_list before[2], after[2];
    for (unsigned i = 0; i < 2; i++) {
        before[i] = list_outputs(&difference->states[i], false);
        after[i] = list_outputs(&difference->later[i], false);
    }
    bool worked = true;
    for (size_t i = 0;
         worked && !difference->differs && i < MAXIMUM(before[0].count, before[1].count); i++) {
        const struct state_node *was[2] = {0}, *is[2] = {0};
        bool has_changed = false, any_buffer = false;
        for (unsigned side = 0; side < 2; side++) {
            if (i >= before[side].count || i >= after[side].count)
                continue;
            was[side] = before[side].items[i];
            is[side] = after[side].items[i];
            any_buffer |= node_is_buffer(is[side]);
            has_changed |= node_is_buffer(is[side]) && !have_same_contents(was[side], is[side]);
        }
        if (any_buffer) {
            difference->output = was[0] ?: was[1];
            difference->differs =
                has_changed && (!is[0] || !is[1] || !have_same_contents(is[0], is[1]));
        } else if (was[0] || was[1]) {
            worked = compare_images(difference, was[0], was[1], error);
        }
    }
    for (unsigned i = 0; i < 2; i++) {
        VECTOR_RELEASE(&before[i]);
        VECTOR_RELEASE(&after[i]);
    }
    return worked;
}

// An action that only one capture has matters if it changes an image. All are read before it, and
// then all after it, so that the replay need not go back for one that changes nothing.
static bool compare_alone(struct difference *difference, unsigned side, struct error *error)
{
    const struct state_node *root = difference->states[side].root;
    VECTOR(uint64_t) hashes = {0};
    bool worked = true;
    for (int is_before = 1; is_before >= 0; is_before--) {
        size_t index = 0;
        for (const struct state_node *node = root; worked && node && !difference->differs;
             node = node_after(node, root)) {
            if (node->kind != TREE_RESOURCE || !(node->flags & TREE_WRITTEN) ||
                node_is_buffer(node))
                continue;
            struct difference_source sources[] = {source_of(difference, side, true, node),
                                                  source_of(difference, side, false, node)};
            uint64_t hash = 0;
            worked = difference_pictures_hash(&sources[!is_before], &hash, error);
            if (is_before) {
                VECTOR_PUSH(&hashes, hash);
            } else if (worked && index < hashes.count && hash != hashes.items[index++]) {
                difference->output = difference->pictures.node = node;
                worked = difference_pictures_compare(sources, &difference->pictures,
                                                     difference->images, error);
                difference->differs = difference->pictures.contrast.differing;
            }
        }
    }
    VECTOR_RELEASE(&hashes);
    return worked;
}

static void compare_buffers_alone(struct difference *difference, unsigned side)
{
    node_list before = list_outputs(&difference->states[side], false);
    node_list after = list_outputs(&difference->later[side], false);
    for (size_t i = 0; !difference->differs && i < MINIMUM(before.count, after.count); i++) {
        difference->output = before.items[i];
        difference->differs =
            node_is_buffer(before.items[i]) && !have_same_contents(before.items[i], after.items[i]);
    }
    VECTOR_RELEASE(&before);
    VECTOR_RELEASE(&after);
}

// NULL if that capture lacks it.
static const struct frame_action *action_of(const struct difference *difference, size_t pair,
                                            unsigned side)
{
    size_t place = difference->pairs.items[pair].sides[side];
    return place == ALIGNMENT_NONE ? NULL : &difference->frames[side].actions.items[place];
}

static void choose_pair(struct difference *difference, size_t pair)
{
    for (unsigned i = 0; i < 2; i++)
        difference->events[i] =
            action_of(difference, pair, i) ? action_of(difference, pair, i)->event : 0;
}

// Sets `differs`, and what goes with it, if the pair's outputs do.
static bool compare_pair(struct difference *difference, size_t pair, struct error *error)
{
    const struct frame_action *a = action_of(difference, pair, 0),
                              *b = action_of(difference, pair, 1);
    bool has_effects = (a && a->has_side_effects) || (b && b->has_side_effects);
    bool presents = (a && a->kind == ACTION_PRESENT) || (b && b->kind == ACTION_PRESENT);
    if (!presents && !has_effects && !(a && a->targets) && !(b && b->targets))
        return true;
    choose_pair(difference, pair);
    difference->compared++;
    difference->output = NULL;
    difference->pictures = (struct difference_pictures){0};
    if (!read_states(difference, difference->states,
                     has_effects ? DETAIL_BRIEF_CONTENTS : DETAIL_BRIEF, false, error))
        return false;
    if (presents) {
        difference->differs = !a || !b;
        return difference->differs || compare_images(difference, NULL, NULL, error);
    }
    if (!(a && b ? compare_targets(difference, error) : compare_alone(difference, !a, error)))
        return false;
    if (difference->differs || !has_effects)
        return true;
    if (!read_states(difference, difference->later, DETAIL_BRIEF_CONTENTS, true, error))
        return false;
    if (a && b)
        return compare_side_effects(difference, error);
    compare_buffers_alone(difference, !a);
    return true;
}

// Whether it is a draw that is set up alike in both, and writes only to its targets.
static bool is_plain(const struct difference *difference, size_t pair)
{
    if (pair >= difference->pairs.count)
        return false;
    const struct frame_action *a = action_of(difference, pair, 0),
                              *b = action_of(difference, pair, 1);
    const size_t *sides = difference->pairs.items[pair].sides;
    return a && b && a->kind == ACTION_DRAW && !a->has_side_effects && a->inputs && b->inputs &&
           difference->frames[0].keys.items[sides[0]].levels[0] ==
               difference->frames[1].keys.items[sides[1]].levels[0];
}

static bool is_read(const struct state_node *node)
{
    return node && node->kind == TREE_RESOURCE && !node_is_buffer(node) &&
           node->flags & (TREE_READ | TREE_WRITTEN);
}

// Whether pairs of things hold the same, for those that have been compared.
struct likenesses {
    struct map inputs;   // all that two draws read
    struct map pictures; // one image that each reads
};

static uint64_t key_of(uint64_t first, uint64_t second)
{
    return hash_bytes((uint64_t[]){first, second}, 2 * sizeof(uint64_t));
}

static uint64_t key_of_image(const struct difference *difference, size_t pair, unsigned side,
                             const struct state_node *node)
{
    const struct frame_action *action = action_of(difference, pair, side);
    uint64_t changed_at = action->event;
    for (size_t i = 0; i < action->read_count; i++) {
        const struct frame_read *read =
            &difference->frames[side].reads.items[action->first_read + i];
        if (read->resource == node->resource.place.resource)
            changed_at = read->changed_at;
    }
    return key_of(hash_bytes(&node->resource, sizeof(node->resource)), changed_at);
}

static bool compare_read_images(struct difference *difference, size_t pair,
                                const struct change *nodes, struct map *known, bool *are_alike,
                                struct error *error)
{
    uint64_t key = key_of(key_of_image(difference, pair, 0, nodes->old),
                          key_of_image(difference, pair, 1, nodes->new));
    if (!map_get(known, key)) {
        struct difference_pictures found = {0};
        bool worked = difference_pictures_compare(
            (struct difference_source[]){source_of(difference, 0, true, nodes->old),
                                         source_of(difference, 1, true, nodes->new)},
            &found, difference->images, error);
        difference_pictures_drop(difference->images);
        if (!worked)
            return false;
        map_set(known, key, map_number(!found.contrast.differing));
    }
    *are_alike = map_number_of(map_get(known, key));
    return true;
}

// Of a plain pair.
static bool compare_inputs(struct difference *difference, size_t pair, struct likenesses *known,
                           bool *are_alike, struct error *error)
{
    uint64_t key =
        key_of(action_of(difference, pair, 0)->inputs, action_of(difference, pair, 1)->inputs);
    if (map_get(&known->inputs, key)) {
        *are_alike = map_number_of(map_get(&known->inputs, key));
        return true;
    }
    choose_pair(difference, pair);
    if (!read_states(difference, difference->states, DETAIL_BRIEF_CONTENTS, false, error))
        return false;
    change_list pairs = {0};
    changes_pair(difference->states[0].root, difference->states[1].root, &pairs);
    bool worked = *are_alike = true;
    VECTOR_EACH(each, &pairs) {
        const struct state_node *node = change_node(each);
        if (!worked || !*are_alike)
            break;
        if (node->kind == TREE_DIGEST && !strcmp(node->name, "contents"))
            *are_alike = changes_are_equal(each->old, each->new, true);
        else if (is_read(each->old) && is_read(each->new) && node->flags & TREE_READ)
            worked =
                compare_read_images(difference, pair, each, &known->pictures, are_alike, error);
    }
    VECTOR_RELEASE(&pairs);
    map_set(&known->inputs, key, map_number(*are_alike));
    return worked;
}

// Draws that are alike in all ways give the same, unless their target differed already. So it is
// enough to compare that at the end of their run, and now and then.
static bool may_wait(const struct difference *difference, size_t pair)
{
    return (pair + 1) % MAXIMUM(difference->pairs.count / FRAME_LONG, RUN_LIMIT) &&
           is_plain(difference, pair) && is_plain(difference, pair + 1) &&
           action_of(difference, pair, 0)->targets == action_of(difference, pair + 1, 0)->targets;
}

static bool find_first(struct difference *difference, struct likenesses *known, size_t *found,
                       struct error *error)
{
    size_t unchecked = 0, careful_until = 0;
    for (size_t pair = 0; pair < difference->pairs.count; pair++) {
        bool waits = pair >= careful_until && may_wait(difference, pair);
        if (waits && !compare_inputs(difference, pair, known, &waits, error))
            return false;
        if (waits)
            continue;
        if (difference->progress)
            difference->progress((double)pair / (double)difference->pairs.count, "Comparing");
        if (!compare_pair(difference, pair, error))
            return false;
        *found = pair;
        if (difference->differs && unchecked == pair)
            return true;
        if (difference->differs) { // so go back over those that were passed over
            difference->differs = false;
            difference_pictures_drop(difference->images);
            careful_until = pair + 1;
            pair = unchecked - 1;
        }
        unchecked = pair + 1;
    }
    return true;
}

static bool is_repeated(const change_list *changes, const struct change *change)
{
    // Two stages may share a uniform.
    if (!change->old || !change->new || strcmp(change->new->parent->name, "uniforms"))
        return false;
    VECTOR_EACH(earlier, changes)
        if (earlier->new && earlier->new->parent != change->new->parent &&
            !strcmp(earlier->new->name, change->new->name) &&
            changes_are_equal(earlier->old, change->old, true) &&
            changes_are_equal(earlier->new, change->new, true))
            return true;
    return false;
}

static bool matters(const struct change *pair)
{
    unsigned flags =
        (pair->old ? pair->old->flags : UINT32_MAX) & (pair->new ? pair->new->flags : UINT32_MAX);
    // Where a switch differs, what it governs differs with it.
    unsigned either = (pair->old ? pair->old->flags : 0) | (pair->new ? pair->new->flags : 0);
    return !(flags & TREE_INCIDENTAL) && !(either & TREE_IDLE) &&
           !changes_are_equal(pair->old, pair->new, true);
}

// The output's nodes are in the states that were compared, so these become `later`.
static bool explain(struct difference *difference, struct error *error)
{
    for (unsigned i = 0; i < 2; i++) {
        state_release(&difference->later[i]);
        difference->later[i] = difference->states[i];
        difference->states[i] = (struct state){0};
    }
    difference->changes.count = difference->inputs.count = 0;
    if (!read_states(difference, difference->states, DETAIL_CONTENTS, false, error))
        return false;
    change_list pairs = {0};
    if (difference->states[0].root && difference->states[1].root)
        changes_pair(difference->states[0].root, difference->states[1].root, &pairs);
    bool worked = true;
    VECTOR_EACH(pair, &pairs) {
        if (matters(pair) && !is_repeated(&difference->changes, pair))
            VECTOR_PUSH(&difference->changes, *pair);
        // A clear takes no notice of what was there.
        if (!worked || !is_read(pair->old) || !is_read(pair->new) ||
            event_call(difference->frames[0].capture, difference->events[0])->action ==
                ACTION_CLEAR)
            continue;
        struct difference_pictures found = {.node = pair->old};
        struct image images[2] = {0};
        worked = difference_pictures_compare(
            (struct difference_source[]){source_of(difference, 0, true, pair->old),
                                         source_of(difference, 1, true, pair->new)},
            &found, images, error);
        difference_pictures_drop(images);
        if (found.contrast.differing)
            VECTOR_PUSH(&difference->inputs, found);
    }
    VECTOR_RELEASE(&pairs);
    return worked;
}

static bool is_same_image(const struct difference_pictures *first,
                          const struct difference_pictures *second)
{
    return first->facts[0].place.resource == second->facts[0].place.resource &&
           first->facts[1].place.resource == second->facts[1].place.resource;
}

// Two runs may fill their images in different orders, so a copy or a clear of a whole image is
// blamed only once that image is known to matter.
static bool find_copy(struct difference *difference, size_t end, size_t *found, struct error *error)
{
    for (size_t pair = 0; pair < end && *found == end; pair++) {
        const struct frame_action *a = action_of(difference, pair, 0),
                                  *b = action_of(difference, pair, 1);
        if (!a || !b || a->targets || (a->kind != ACTION_COPY && a->kind != ACTION_CLEAR))
            continue;
        struct difference_pictures copied = {0};
        struct image images[2] = {0};
        struct difference_source sources[] = {source_of(difference, 0, false, NULL),
                                              source_of(difference, 1, false, NULL)};
        sources[0].moment.event = a->event;
        sources[1].moment.event = b->event;
        bool worked = difference_pictures_compare(sources, &copied, images, error);
        difference_pictures_drop(images);
        if (!worked)
            return false;
        bool is_needed = !difference->output && is_same_image(&copied, &difference->pictures);
        VECTOR_EACH(input, &difference->inputs)
            is_needed |= is_same_image(&copied, input);
        if (is_needed && copied.contrast.differing)
            *found = pair;
    }
    return true;
}

bool difference_find(struct difference *difference, struct error *error)
{
    struct frame *frames = difference->frames;
    if (!frame_survey(frames, difference->progress, error))
        return false;
    alignment_find(frames[0].keys.items, frames[0].keys.count, frames[1].keys.items,
                   frames[1].keys.count, &difference->pairs);
    VECTOR_EACH(pair, &difference->pairs)
        for (unsigned i = 0; i < 2; i++)
            difference->unpaired[i] += pair->sides[!i] == ALIGNMENT_NONE;

    size_t first = 0;
    struct likenesses known = {0};
    bool worked = find_first(difference, &known, &first, error);
    map_release(&known.inputs);
    map_release(&known.pictures);
    if (!worked || (difference->differs && !explain(difference, error)))
        return false;
    size_t copy = first;
    if (difference->differs && (difference->inputs.count || !difference->output) &&
        !find_copy(difference, first, &copy, error))
        return false;
    if (copy == first)
        return true;
    choose_pair(difference, copy);
    return compare_images(difference, NULL, NULL, error) && explain(difference, error);
}

bool difference_draw(struct difference *difference, struct image *image, struct error *error)
{
    struct image last[2] = {0};
    bool has_images = difference->differs && difference->pictures.contrast.differing, worked = true;
    for (unsigned i = 0; worked && !has_images && i < 2; i++) {
        const struct frame *frame = &difference->frames[i];
        struct image_facts facts;
        if (frame->actions.count)
            worked = difference_pictures_read(
                &(struct difference_source){
                    frame->worker,
                    .moment.event = frame->actions.items[frame->actions.count - 1].event},
                0, 0, &last[i], &facts, error);
    }
    const struct image *images = has_images ? difference->images : last;
    *image = worked ? contrast_draw(&images[0], &images[1]) : (struct image){0};
    difference_pictures_drop(last);
    return worked &&
           (image->pixels ||
            FAIL(error, ERROR_LIMIT, "There is not enough memory for the difference image."));
}

void difference_release(struct difference *difference)
{
    for (unsigned i = 0; i < 2; i++) {
        frame_release(&difference->frames[i]);
        state_release(&difference->states[i]);
        state_release(&difference->later[i]);
    }
    difference_pictures_drop(difference->images);
    VECTOR_RELEASE(&difference->pairs);
    VECTOR_RELEASE(&difference->changes);
    VECTOR_RELEASE(&difference->inputs);
}
