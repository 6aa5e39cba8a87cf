// Finds the fragment of a pixel that is to be debugged. Where our own rasteriser leaves any doubt,
// the driver says which fragments there are, and what became of each.
#include <inttypes.h>
#include <math.h>

#include "analysis/shading/fragment.h"
#include "analysis/state/summary.h"

enum {
    NAMED_DRAW_LIMIT = 8,
    CANDIDATE_LIMIT = 1 << 16,
};

// In pixels: no rasteriser draws a line further off than this.
static const double REACH = 1.5;

struct candidate {
    struct shape shape;
    double margin, depth;
    bool covers;
    enum test failed;
    int64_t drivers_id; // -1 if it is not known
};

struct search {
    struct shading_run *run;
    struct fragments *fragments;
    const struct shading_raster *raster;
    const struct shading_subject *subject;
    int32_t x, y; // in the window
    VECTOR(struct candidate) candidates;
    bool is_doubtful;
    struct error *error;
};

static bool is_within(const struct search *search, const struct shape *shape, bool has_scissor,
                      int32_t x, int32_t y)
{
    int32_t box[4];
    scan_bounds(search->raster, shape, has_scissor, box);
    return x >= box[0] && x < box[2] && y >= box[1] && y < box[3];
}

static bool survives_clipping(struct search *search, const struct shape *shape)
{
    struct shape clipped[SHAPE_PIECE_LIMIT];
    bool survives = false;
    for (uint32_t i =
             rasterizer_shapes(&search->fragments->rasterizer, shape->primitive, true, clipped);
         i--;) {
        search->is_doubtful |= clipped[i].is_cut;
        survives |= shape_coverage(&clipped[i], search->raster, search->x, search->y) != 0;
    }
    return survives;
}

static void consider(struct search *search, const struct shape *shape)
{
    const struct shading_raster *raster = search->raster;
    double x = search->x + 0.5, y = search->y + 0.5, margin = shape_margin(shape, x, y);
    if (margin < -REACH || shape->layer != search->subject->layer)
        return;
    bool covers = shape_coverage(shape, raster, search->x, search->y) &&
                  is_within(search, shape, false, search->x, search->y);
    enum test failed = raster->discards_primitives                             ? TEST_RASTERIZER
                       : covers && !survives_clipping(search, shape)           ? TEST_CLIP
                       : shape->is_culled                                      ? TEST_CULL
                       : !is_within(search, shape, true, search->x, search->y) ? TEST_SCISSOR
                                                                               : TEST_NONE;
    search->is_doubtful |= failed == TEST_CLIP || !shape_is_certain(shape, raster, margin);
    VECTOR_PUSH(&search->candidates,
                (struct candidate){*shape, margin, shape_weights(shape, raster, x, y).depth, covers,
                                   failed, -1});
}

static bool list_candidates(struct search *search)
{
    const struct rasterizer *rasterizer = &search->fragments->rasterizer;
    struct shape shapes[SHAPE_PIECE_LIMIT];
    for (size_t i = 0; i < rasterizer->table->primitives.count; i++) {
        uint32_t count = rasterizer_may_reach(rasterizer, i, search->x + 0.5, search->y + 0.5)
                             ? rasterizer_shapes(rasterizer, i, false, shapes)
                             : 0;
        for (uint32_t k = 0; k < count; k++)
            consider(search, &shapes[k]);
        if (search->candidates.count > CANDIDATE_LIMIT)
            return FAIL(search->error, ERROR_LIMIT,
                        "Event %" PRIu64 " has over %d primitives at that pixel. Choose one "
                        "instance with --instance.",
                        search->run->event, CANDIDATE_LIMIT);
    }
    return true;
}

static bool is_shaded(const struct candidate *candidate)
{
    return candidate->covers && candidate->failed > TEST_SCISSOR;
}

static bool read_tested(const struct search *search, struct picture_place place,
                        enum texels_aspect aspect, struct texel *texel)
{
    const struct shading_subject *subject = search->subject;
    struct image_question question = {
        .place = {place.resource, place.level, place.layer + subject->layer},
        .insists = INSIST_ON_LEVEL | INSIST_ON_LAYER,
        .aspect = aspect,
        .region = {subject->x, subject->y, 1, 1}};
    return !place.resource ||
           texel_read(search->run->shading->worker, question,
                      (struct moment){.event = search->run->event, .is_before = true}, texel,
                      search->error);
}

static bool ask_driver(const struct search *search, fragment_list *found)
{
    struct worker *worker = search->run->shading->worker;
    const struct shading_subject *subject = search->subject;
    struct pipeline_summary summary;
    struct fragment_case given = {{.event = search->run->event,
                                   .layer = subject->layer,
                                   .region = {subject->x, subject->y, 1, 1}},
                                  .summary = &summary};
    return state_read_summary(worker, search->run->event, 0, &summary, search->error) &&
           (!summary.tests_depth ||
            read_tested(search, summary.depth_target, ASPECT_DEPTH, &given.depth)) &&
           (!summary.tests_stencil ||
            read_tested(search, summary.stencil_target, ASPECT_STENCIL, &given.stencil)) &&
           probing_find_test(worker, given.question, &given.failed, search->error) &&
           fragments_find(found, worker, &given, search->error);
}

static bool knows_ids(const struct search *search)
{
    return run_earlier_stage(search->run) == EDIT_STAGE_VERTEX;
}

// How unlike one of the driver's fragments a candidate is.
static double mismatch(const struct search *search, const struct candidate *candidate,
                       const struct fragment *fragment)
{
    bool has_other_id =
        knows_ids(search) && fragment->primitive >= 0 &&
        fragment->primitive != fragment_primitive_id(search->fragments, &candidate->shape);
    bool keeps_depth = !module_has_mode(search->run->module, SpvExecutionModeDepthReplacing, NULL);
    double off = fabs(fmin(fmax(candidate->depth, 0), 1) - fragment->depth);
    return 4 * has_other_id + (candidate->covers ? 0 : 0.01 + fmax(-candidate->margin, 0)) +
           (keeps_depth && off > 1e-4 + candidate->shape.depth_slope ? 1 + off : 0);
}

// Both lists are in the order of drawing. Returns false if they cannot be joined.
static bool adopt(struct search *search, const fragment_list *found)
{
    size_t *places = memory_allocate(found->count * sizeof(*places)), next = 0, count = 0;
    for (; count < found->count && search->candidates.count - next >= found->count - count;
         count++) {
        double least = INFINITY;
        for (size_t i = next, end = search->candidates.count - (found->count - count); i <= end;
             i++) {
            double here = mismatch(search, &search->candidates.items[i], &found->items[count]);
            places[count] = here < least ? i : places[count];
            least = fmin(here, least);
        }
        next = MAXIMUM(places[count], next) + 1;
    }
    bool is_joined = count == found->count;
    for (size_t i = 0; is_joined && i < search->candidates.count; i++)
        search->candidates.items[i].covers = false;
    for (size_t i = 0; is_joined && i < count; i++) {
        struct candidate *candidate = &search->candidates.items[places[i]];
        candidate->covers = true;
        candidate->failed = found->items[i].failed;
        candidate->drivers_id = found->items[i].primitive;
    }
    free(places);
    return is_joined;
}

// Where the driver cannot say, the nearest fragment is taken to hide the others.
static bool test_depths(struct search *search)
{
    struct pipeline_summary summary;
    if (!state_read_summary(search->run->shading->worker, search->run->event, 0, &summary,
                            search->error))
        return false;
    const struct candidate *front = NULL;
    VECTOR_EACH(each, &search->candidates) {
        if (!is_shaded(each) || !summary.writes_depth)
            continue;
        uint32_t order = !front                        ? COMPARE_ALWAYS
                         : each->depth < front->depth  ? COMPARE_LESS
                         : each->depth == front->depth ? COMPARE_EQUAL
                                                       : COMPARE_GREATER;
        if (summary.depth_compare & order)
            front = each;
        else
            each->failed = TEST_DEPTH;
    }
    return true;
}

static bool settle(struct search *search)
{
    const struct shading_run *run = search->run;
    size_t shaded = 0, covering = 0;
    VECTOR_EACH(candidate, &search->candidates) {
        shaded += is_shaded(candidate);
        covering += candidate->covers;
    }
    if (!search->candidates.count ||
        (shaded == 1 && !search->is_doubtful && !fragment_lacks_planes(run) && knows_ids(search)))
        return true;
    // The driver lists the fragments of all instances, and only so many.
    if (covering >= PROBE_FRAGMENT_LIMIT ||
        (run->mesh_instance != MESH_EVERY_INSTANCE && run->mesh->facts.instances > 1))
        return test_depths(search);
    fragment_list found = {0};
    bool is_answered = ask_driver(search, &found), is_joined = is_answered && adopt(search, &found);
    VECTOR_RELEASE(&found);
    if (is_joined || (!is_answered && search->error->code != ERROR_UNSUPPORTED))
        return is_joined;
    search->error->code = ERROR_NONE;
    return test_depths(search);
}

static uint32_t id_of(const struct search *search, const struct candidate *candidate)
{
    return candidate->drivers_id >= 0 && !knows_ids(search) &&
                   !search->fragments->rasterizer.primitive_id
               ? (uint32_t)candidate->drivers_id
               : fragment_primitive_id(search->fragments, &candidate->shape);
}

// The last of those that came furthest.
static const struct candidate *find_winner(const struct search *search)
{
    const struct shading_subject *subject = search->subject;
    const struct candidate *winner = NULL;
    VECTOR_EACH(each, &search->candidates)
        if (each->covers && (subject->primitive < 0 || subject->primitive == id_of(search, each)) &&
            (subject->sample < 0 || search->raster->samples == 1 ||
             shape_coverage(&each->shape, search->raster, search->x, search->y) >> subject->sample &
                 1) &&
            (!winner || each->failed >= winner->failed))
            winner = each;
    return winner;
}

static void name_draws(const struct search *search, struct bytes *out)
{
    struct worker *worker = search->run->shading->worker;
    struct pipeline_summary summary;
    struct error ignored;
    struct answer answer = {0};
    if (!state_read_summary(worker, search->run->event, 0, &summary, &ignored))
        return;
    struct touches_question question = {.place = summary.depth_target,
                                        .x = search->subject->x,
                                        .y = search->subject->y,
                                        .last_event = worker_capture(worker)->events.count};
    for (size_t i = PIPELINE_COLOR_TARGETS; i--;)
        question.place =
            summary.colors[i].place.resource ? summary.colors[i].place : question.place;
    question.place.layer += search->subject->layer;
    if (!question.place.resource ||
        !worker_inquire(worker, INQUIRY_TOUCHES, &question, sizeof(question), &answer, &ignored))
        return;
    size_t count = 0;
    uint64_t last = 0;
    for (size_t i = 0; i < ANSWER_COUNT(&answer, 0, struct touch); i++) {
        const struct touch *touch = &ANSWER_ITEMS(&answer, 0, struct touch)[i];
        if (touch->kind != TOUCH_DRAW || touch->event == search->run->event || touch->event == last)
            continue;
        last = touch->event;
        if (count++ < NAMED_DRAW_LIMIT)
            bytes_print(out, "%s%" PRIu64, count > 1 ? ", " : " Draws that cover it: event ", last);
    }
    if (count > NAMED_DRAW_LIMIT)
        bytes_print(out, ", and %zu more up to %" PRIu64, count - NAMED_DRAW_LIMIT, last);
    bytes_print(out, count ? "." : " No other draw to that target covers it.");
    answer_release(&answer);
}

static bool refuse(const struct search *search, const struct candidate *lost)
{
    static const char *const fates[] = {
        [TEST_RASTERIZER] = "rasterisation is off",
        [TEST_CLIP] = "it is clipped",
        [TEST_CULL] = "it is culled",
        [TEST_SCISSOR] = "the pixel is outside the scissor",
    };
    const struct shading_subject *subject = search->subject;
    struct bytes text = {0};
    size_t others = 0;
    if (subject->primitive >= 0)
        bytes_print(&text, "Primitive %" PRId64 " of event", subject->primitive);
    else if (subject->instance >= 0)
        bytes_print(&text, "Instance %" PRId64 " of event", subject->instance);
    else
        bytes_print(&text, "Event");
    bytes_print(&text, " %" PRIu64 " does not cover ", search->run->event);
    if (subject->sample >= 0 && search->raster->samples > 1)
        bytes_print(&text, "sample %d of ", subject->sample);
    bytes_print(&text, "pixel %u,%u.", subject->x, subject->y);
    if (lost)
        bytes_print(&text, " Its primitive %u lies there, but %s; --primitive %u runs it even so.",
                    id_of(search, lost), fates[lost->failed], id_of(search, lost));
    VECTOR_EACH(each, &search->candidates)
        if (subject->primitive >= 0 && each->covers && others++ < NAMED_DRAW_LIMIT)
            bytes_print(&text, "%s%u",
                        others > 1 ? ", " : " Its primitives there: ", id_of(search, each));
    if (others)
        bytes_print(&text, others > NAMED_DRAW_LIMIT ? " and more." : ".");
    else
        name_draws(search, &text);
    error_set(search->error, ERROR_NOT_COVERED, "%s", (const char *)text.data);
    bytes_release(&text);
    return false;
}

static void note_standing(const struct search *search, const struct candidate *winner)
{
    struct standing *standing = &search->fragments->standing;
    *standing =
        (struct standing){.is_drawn = is_shaded(winner), .is_clipped = winner->failed == TEST_CLIP};
    VECTOR_EACH(each, &search->candidates) {
        if (!each->covers || (each->shape.is_culled && !winner->shape.is_culled) ||
            (each->failed == TEST_CLIP && !standing->is_clipped))
            continue;
        standing->index += each < winner;
        standing->count++;
        standing->at_its_depth += fabs(each->depth - winner->depth) <=
                                  fragment_depth_doubt(search->raster, &winner->shape);
    }
}

static uint32_t fill_quad(const struct search *search, const struct candidate *winner)
{
    const struct shading_raster *raster = search->raster;
    struct quad *quad = search->fragments->quads;
    int32_t first_row = (int32_t)raster->first_quad_row;
    *quad = (struct quad){winner->shape, search->x & ~1, ((search->y + first_row) & ~1) - first_row,
                          SHADING_ANY, .primitive_id = id_of(search, winner)};
    uint32_t thread = (uint32_t)(search->x - quad->x + 2 * (search->y - quad->y));
    for (int32_t lane = 0; lane < 4; lane++) {
        int32_t x = quad->x + lane % 2, y = quad->y + lane / 2;
        if (is_within(search, &quad->shape, true, x, y) || (uint32_t)lane == thread)
            quad->coverage[lane] = shape_coverage(&quad->shape, raster, x, y) & raster->sample_mask;
    }
    // The driver has the last word on the pixel itself.
    uint32_t *own = &quad->coverage[thread];
    *own = *own ?: UINT32_MAX >> (32 - raster->samples);
    search->fragments->standing.first_sample = __builtin_ctz(*own);
    if (!search->fragments->shades_samples)
        return thread;
    quad->sample = search->subject->sample >= 0 ? search->subject->sample : __builtin_ctz(*own);
    *own |= 1U << quad->sample;
    ARRAY_EACH(coverage, quad->coverage)
        *coverage &= 1U << quad->sample;
    return thread;
}

bool pixel_find(struct shading_run *run, const struct shading_subject *subject, uint32_t *thread,
                struct error *error)
{
    const struct shading_raster *raster = &run->description.facts.raster;
    struct search search = {
        run,           run->state,          raster,
        subject,       (int32_t)subject->x, fragment_turn(raster, (int32_t)subject->y),
        .error = error};
    bool worked = list_candidates(&search) && settle(&search);
    const struct candidate *winner = worked ? find_winner(&search) : NULL;
    if (winner && (is_shaded(winner) || subject->primitive >= 0)) {
        note_standing(&search, winner);
        *thread = fill_quad(&search, winner);
    } else if (worked) {
        worked = refuse(&search, winner);
    }
    VECTOR_RELEASE(&search.candidates);
    return worked;
}
