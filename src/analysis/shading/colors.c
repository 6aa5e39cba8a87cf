// Compares a fragment's outputs with those that the driver gives when the draw is made again.
#include <math.h>
#include <string.h>

#include "analysis/shading/fragment.h"
#include "analysis/state/summary.h"

struct channel {
    const struct port *port; // NULL if the shader leaves it undefined
    uint32_t index;
    double value;
};

struct trial {
    struct shading_run *run;
    struct judge *judge;
    const struct quad *quad;
    const struct standing *standing;
    struct pipeline_summary summary;
    struct channel colors[PIPELINE_COLOR_TARGETS][4];
    bool is_discarded, sets_depth, sets_samples;
    double depth, doubt;
};

int32_t colors_location(const struct shading_run *run, const struct port *port)
{
    const struct module_leaf *leaf = &port->leaf;
    if (leaf->built_in != MODULE_NONE || leaf->index || !strncmp(port->name, "gl_Secondary", 12))
        return -1;
    if (leaf->location >= 0)
        return leaf->location;
    const struct shading_binding *bound =
        description_named(&run->description, SHADING_OUTPUT, 0, leaf->variable->name);
    if (bound && strncmp(port->name, "gl_", 3))
        return bound->element ? -1 : (int32_t)(bound->number + leaf->element);
    return (int32_t)leaf->element;
}

static void read_port(struct trial *trial, const struct port *port)
{
    const struct shading_run *run = trial->run;
    const struct module_leaf *leaf = &port->leaf;
    uint32_t cells[PORT_CELL_LIMIT];
    int32_t location = colors_location(run, port);
    bool goes_everywhere = !strcmp(port->name, "gl_FragColor");
    trial->sets_samples |= leaf->built_in == SpvBuiltInSampleMask;
    for (uint32_t i = 0; leaf->type->bits != 64 && i < leaf->type->cells; i++) {
        if (!machine_read(run->machine, run->chosen_thread, leaf->variable, leaf->cell + i, 1,
                          &cells[i]))
            continue;
        struct channel channel = {port, i, module_number(leaf->type, cells, i)};
        if (leaf->built_in == SpvBuiltInFragDepth) {
            trial->sets_depth = true;
            trial->depth = channel.value;
        }
        for (int32_t target = 0; target < PIPELINE_COLOR_TARGETS && leaf->component + i < 4;
             target++)
            if (target == location || goes_everywhere)
                trial->colors[target][leaf->component + i] = channel;
    }
}

static void read_ours(struct trial *trial)
{
    const struct shading_run *run = trial->run;
    const struct shading_raster *raster = &run->description.facts.raster;
    const struct shading_viewport *viewport = &raster->viewports[trial->quad->shape.viewport];
    double place[2];
    varyings_place(run, run->chosen_thread, place);
    trial->is_discarded = machine_is_discarded(run->machine, run->chosen_thread);
    trial->depth = shape_weights(&trial->quad->shape, raster, place[0], place[1]).depth;
    trial->doubt = fragment_depth_doubt(raster, &trial->quad->shape);
    VECTOR_EACH(port, &run->outputs)
        if (!trial->is_discarded)
            read_port(trial, port);
    if (module_has_mode(run->module, SpvExecutionModeEarlyFragmentTests, NULL)) {
        trial->sets_depth = false;
        trial->depth = shape_weights(&trial->quad->shape, raster, place[0], place[1]).depth;
    }
    if (raster->clamps_depth || trial->standing->is_clipped)
        trial->depth = fmin(fmax(trial->depth, fminf(viewport->near, viewport->far)),
                            fmaxf(viewport->near, viewport->far));
    trial->depth = fmin(fmax(trial->depth, 0), 1);
}

static double excess_of(const struct trial *trial, const struct channel *channel, double drivers)
{
    if (channel->port->leaf.type->number != MODULE_FLOAT)
        // A probe carries integers as floats, and gives them the target's sign.
        return (float)channel->value != (float)drivers &&
               (float)(channel->value + (channel->value < 0 ? 0x1p32 : -0x1p32)) != (float)drivers;
    double excess = judge_excess(trial->judge, channel->value, drivers, 0);
    return trial->run->description.facts.raster.clamps_fragment_colors
               ? fmin(excess,
                      judge_excess(trial->judge, fmin(fmax(channel->value, 0), 1), drivers, 0))
               : excess;
}

static bool is_at_our_depth(const struct trial *trial, const struct probe_fragment *fragment)
{
    return fabs(fragment->depth - trial->depth) <= trial->doubt;
}

// The driver lists the fragments that are not discarded, and does not say whose each is.
static const struct probe_fragment *find_ours(const struct trial *trial,
                                              const struct probed *probed, uint32_t target)
{
    const struct shading_run *run = trial->run;
    bool lists_ours_alone =
        run->mesh_instance == MESH_EVERY_INSTANCE || run->mesh->facts.instances < 2;
    if (probed->fragment_count == trial->standing->count && lists_ours_alone)
        return &probed->fragments[trial->standing->index];
    const struct probe_fragment *best = NULL;
    double least = INFINITY;
    for (size_t i = 0; i < probed->fragment_count; i++) {
        const struct probe_fragment *each = &probed->fragments[i];
        double distance = fabs(each->depth - trial->depth);
        if (!is_at_our_depth(trial, each) && !trial->sets_depth)
            continue;
        for (size_t k = 0; k < 4; k++)
            if (trial->colors[target][k].port)
                distance += excess_of(trial, &trial->colors[target][k], each->color[k]);
        best = distance < least ? each : best;
        least = fmin(distance, least);
    }
    return best;
}

static void excuse(const struct trial *trial, const char *why)
{
    bytes_print(&trial->judge->remarks, " %s", why);
}

// Whether both keep it, or both discard it.
static void judge_fate(const struct trial *trial, const struct probed *probed, bool is_found)
{
    uint32_t there = 0;
    for (size_t i = 0; i < probed->fragment_count; i++)
        there += is_at_our_depth(trial, &probed->fragments[i]);
    bool is_kept = trial->is_discarded ? probed->fragment_count >= trial->standing->count ||
                                             there >= trial->standing->at_its_depth
                                       : is_found;
    if (!is_found && probed->fragment_count == PROBE_FRAGMENT_LIMIT)
        excuse(trial, "The draw has more fragments at the pixel than the driver can list.");
    else if (!is_kept && !trial->is_discarded &&
             (trial->summary.has_alpha_test || trial->sets_samples))
        excuse(trial,
               "Its alpha or its sample mask drops the fragment, so the driver shows nothing "
               "of it.");
    else
        judge_note(trial->judge, is_kept != trial->is_discarded, trial->is_discarded, !is_kept,
                   "whether it is discarded");
}

static void judge_color(const struct trial *trial, uint32_t target,
                        const struct probe_fragment *fragment)
{
    for (size_t i = 0; i < 4; i++) {
        const struct channel *channel = &trial->colors[target][i];
        if (channel->port)
            judge_note(trial->judge, excess_of(trial, channel, fragment->color[i]) == 0,
                       channel->value, fragment->color[i], "%s%s", channel->port->name,
                       judge_suffix(channel->port->leaf.type, channel->index).text);
    }
}

static bool has_color(const struct trial *trial, uint32_t target)
{
    const struct channel *color = trial->colors[target];
    return trial->summary.colors[target].place.resource &&
           (color[0].port || color[1].port || color[2].port || color[3].port);
}

static bool judge_target(const struct trial *trial, uint32_t target, bool is_first,
                         struct error *error)
{
    struct shading_run *run = trial->run;
    struct shading_subject subject = shading_subject_of(run, run->chosen_thread);
    uint32_t tests = PROBE_PLAIN | (trial->quad->shape.is_culled ? 0 : PROBE_NO_CULL) |
                     (trial->standing->is_clipped ? 0 : PROBE_NO_DEPTH_CLIP);
    struct probe_question question = {.event = run->event,
                                      .changes = PROBE_ALL_PASS & ~tests,
                                      .output = PROBE_FRAGMENTS,
                                      .attachment = target,
                                      .layer = subject.layer,
                                      .region = {subject.x, subject.y, 1, 1}};
    struct probed probed = {0};
    bool worked = probing_ask(run->shading->worker, &question, &probed, error);
    const struct probe_fragment *ours =
        worked && !trial->is_discarded ? find_ours(trial, &probed, target) : NULL;
    if (worked && is_first)
        judge_fate(trial, &probed, ours);
    if (ours && is_first && trial->sets_depth)
        judge_note(trial->judge, judge_excess(trial->judge, trial->depth, ours->depth, 0) == 0,
                   trial->depth, ours->depth, "%s",
                   run->provenance.is_bytecode ? "SV_Depth" : "gl_FragDepth");
    if (ours && has_color(trial, target))
        judge_color(trial, target, ours);
    probing_release(&probed);
    return worked;
}

static bool sees_helpers(const struct shading_run *run)
{
    VECTOR_EACH(port, &run->inputs)
        if (port->leaf.built_in == SpvBuiltInHelperInvocation)
            return true;
    return false;
}

bool colors_compare(struct shading_run *run, struct judge *judge, struct error *error)
{
    const struct fragments *fragments = run->state;
    struct trial trial = {run, judge, fragments->quads, .standing = &fragments->standing};
    if (!state_read_summary(run->shading->worker, run->event, 0, &trial.summary, error))
        return false;
    if (trial.quad->sample >= 0 && trial.quad->sample != trial.standing->first_sample) {
        excuse(&trial,
               "Of a fragment that is shaded for each sample, the driver shows only the first.");
        return true;
    }
    read_ours(&trial);
    bool is_first = true;
    for (uint32_t target = 0; target < PIPELINE_COLOR_TARGETS; target++) {
        if (!has_color(&trial, target))
            continue;
        if (!judge_target(&trial, target, is_first, error))
            return false;
        is_first = false;
    }
    if (is_first && !judge_target(&trial, 0, true, error))
        return false;
    if (judge->comparison->differing && sees_helpers(run)) {
        judge->is_excused = true;
        excuse(&trial, "The driver draws the pixel alone, which makes helpers of its neighbours.");
    }
    if (judge->comparison->compared)
        judge_name_compared(judge, trial.is_discarded ? "that the fragment is discarded"
                                                      : "the fragment's outputs");
    return true;
}
