// The verdict on a group that has finished. Numbers must lie within a fixed tolerance of the
// driver's. A shader may magnify the errors that the APIs allow a driver, so where some do not, it
// is run again with errors of that size, to see how far those numbers can rightly move.
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "analysis/shading/writes.h"

static const double ABSOLUTE = 1e-4, RELATIVE = 1e-3;
// A filter may work with 8 bits, and a mediump float have only 10.
static const double COARSE = 2.0 / 255;
// The driver may be this many times further off than the trials are apart.
static const double SPREAD_FACTOR = 2;
// A number that moves by more than this part of itself, or of 1, confirms nothing.
static const double MEANINGLESS = 0.25;

enum {
    TRIALS = 12,
    TRIAL_STEP_LIMIT = 100 * 1000 * 1000, // on all of them together
};

// What the trials made of one number.
struct spread {
    double least, most;
    bool has_matched;
};

static bool is_relaxed(const struct module *module)
{
    for (struct spirv_instruction each = {0};
         spirv_next(&module->spirv, &each) && each.opcode != SpvOpFunction;) {
        const struct module_type *type =
            each.opcode == SpvOpDecorate && spirv_word(each, 2) == SpvDecorationRelaxedPrecision
                ? module_type_of(module, spirv_word(each, 1))
                : NULL;
        if ((type && type->number == MODULE_FLOAT) ||
            (each.opcode == SpvOpTypeFloat && spirv_word(each, 2) == 16))
            return true;
    }
    return false;
}

static bool judge_run(struct shading_run *run, struct judge *judge, struct error *error)
{
    return (!run->feeder->compare || run->feeder->compare(run, judge, error)) &&
           writes_compare(run, judge, error);
}

static void widen(struct spread *spreads, const struct judge *first, const struct judge *trial)
{
    for (size_t i = 0; i < MINIMUM(first->pairs.count, trial->pairs.count); i++) {
        const struct judged_pair *pair = &trial->pairs.items[i];
        // A trial that takes another path may have other numbers.
        if (pair->drivers != first->pairs.items[i].drivers && !pair->is_same)
            continue;
        spreads[i].least = fmin(spreads[i].least, pair->ours);
        spreads[i].most = fmax(spreads[i].most, pair->ours);
        spreads[i].has_matched |= pair->is_same;
    }
}

static bool run_trials(const struct shading_run *run, const struct judge *first,
                       struct spread *spreads, struct error *error)
{
    // Each trial asks the driver the same.
    worker_remember_answers(run->shading->worker);
    struct shading_run *other = run_open_beside(run, run->stage, error);
    bool worked = other;
    for (uint64_t seed = 1; worked && seed <= TRIALS; seed++) {
        struct shading_comparison comparison = {.absolute = first->comparison->absolute,
                                                .relative = first->comparison->relative};
        struct judge trial = {.comparison = &comparison};
        uint32_t thread;
        other->jitter = seed;
        worked = shading_choose(other, &run->chosen, &thread, error) &&
                 machine_run(other->machine, NULL, error) == MACHINE_FINISHED &&
                 judge_run(other, &trial, error);
        widen(spreads, first, &trial);
        judge_release(&trial);
        if (seed > 1 && seed * machine_steps(run->machine) > TRIAL_STEP_LIMIT)
            break;
    }
    shading_close(other);
    return worked;
}

static void allow_for_rounding(const struct shading_run *run, struct judge *judge,
                               struct error *error)
{
    struct shading_comparison *comparison = judge->comparison;
    struct spread *spreads = memory_allocate(judge->pairs.count * sizeof(*spreads));
    for (size_t i = 0; i < judge->pairs.count; i++)
        spreads[i] = (struct spread){INFINITY, -INFINITY, false};
    uint64_t explained = 0;
    double widest = 0;
    bool has_meaning = true, has_run = run_trials(run, judge, spreads, error);
    for (size_t i = 0; has_run && i < judge->pairs.count; i++) {
        const struct judged_pair *pair = &judge->pairs.items[i];
        double off = fabs(pair->ours - pair->drivers), width = spreads[i].most - spreads[i].least;
        if (pair->is_same || !(spreads[i].has_matched || off <= SPREAD_FACTOR * width))
            continue;
        explained++;
        widest = fmax(widest, off);
        has_meaning &= spreads[i].has_matched || width <= MEANINGLESS * fmax(fabs(pair->ours), 1);
    }
    free(spreads);
    if (explained < comparison->differing)
        return;
    judge->is_excused = !has_meaning;
    if (!has_meaning) {
        bytes_print(&judge->remarks, " The driver's result is another, but the rounding that a "
                                     "driver is allowed changes this shader's as much.");
        return;
    }
    bytes_print(&judge->remarks,
                " Of those, %s %s off by more, up to %.2g, which the rounding that a driver is "
                "allowed accounts for in this shader.",
                text_count(explained).text, explained == 1 ? "is" : "are", widest);
    comparison->differing = 0;
}

static const struct finding *find_undefined(const struct shading_run *run)
{
    const struct finding *findings;
    for (size_t count = machine_findings(run->machine, &findings); count--; findings++)
        if (findings->kind != FINDING_NAN || findings->escapes)
            return findings;
    return NULL;
}

static const struct port *find_unfed(const struct shading_run *run)
{
    VECTOR_EACH(port, &run->inputs)
        if (run->stage != EDIT_STAGE_VERTEX && port->leaf.built_in == MODULE_NONE &&
            !port->column && strncmp(port->name, "gl_", 3) != 0)
            return port;
    return NULL;
}

static void explain(const struct shading_run *run, struct judge *judge)
{
    const struct finding *undefined = find_undefined(run);
    const struct port *unfed = find_unfed(run);
    if (run->description.facts.is_conditional && run->stage == EDIT_STAGE_COMPUTE) {
        judge->is_excused = true;
        bytes_print(&judge->remarks, " A condition may have kept the driver from running it.");
    } else if (unfed && run->stage != EDIT_STAGE_TESS_EVALUATION) {
        judge->is_excused = true;
        bytes_print(&judge->remarks,
                    " The input %s was taken for 0: no earlier stage writes it, or the driver's "
                    "transform feedback cannot read it.",
                    unfed->name);
    } else if (run->provenance.is_recompiled) {
        bytes_print(&judge->remarks,
                    " This is the HLSL compiled anew, and --bytecode runs what the driver ran.");
    } else if (undefined) {
        bytes_print(&judge->remarks, " With a finding of kind %s, drivers may differ.",
                    finding_kind_name(undefined->kind));
    }
}

static void conclude(struct judge *judge)
{
    struct shading_comparison *comparison = judge->comparison;
    struct bytes message = {0};
    comparison->verdict = !comparison->compared || (comparison->differing && judge->is_excused)
                              ? SHADING_NOT_COMPARED
                          : comparison->differing ? SHADING_DIFFERS
                                                  : SHADING_MATCHES;
    if (comparison->verdict == SHADING_DIFFERS)
        bytes_print(&message, " The driver differs in %s of",
                    text_count(comparison->differing).text);
    if (comparison->verdict == SHADING_MATCHES)
        bytes_print(&message, " The driver agrees on");
    if (message.size)
        bytes_print(&message, " %s number%s: %s. Floats may be off by %.2g plus %.2g%%.",
                    text_count(comparison->compared).text, text_plural(comparison->compared),
                    judge->compared.size ? (const char *)judge->compared.data : "its results",
                    comparison->absolute, 100 * comparison->relative);
    bytes_print(&message, "%s",
                judge->remarks.size ? (const char *)judge->remarks.data
                : message.size      ? ""
                                    : " The shader puts out nothing that the driver shows.");
    (void)snprintf(comparison->message, sizeof(comparison->message), "%s",
                   (const char *)message.data + 1);
    bytes_release(&message);
    if (comparison->verdict == SHADING_MATCHES)
        comparison->difference_count = 0;
}

static bool has_ended(const struct machine *machine)
{
    struct machine_thread thread = {.state = MACHINE_ENDED};
    for (uint32_t i = 0; thread.state == MACHINE_ENDED && i < machine_thread_count(machine); i++)
        machine_thread(machine, i, &thread);
    return thread.state == MACHINE_ENDED;
}

bool shading_compare(struct shading_run *run, struct shading_comparison *comparison,
                     struct error *error)
{
    bool is_coarse = run->store.has_filtered || is_relaxed(run->module);
    *comparison = (struct shading_comparison){
        SHADING_NOT_COMPARED, "The shader has not run to its end.",
        .absolute = is_coarse ? COARSE : ABSOLUTE, .relative = is_coarse ? COARSE : RELATIVE};
    if (!run->is_chosen || !has_ended(run->machine))
        return true;
    struct judge judge = {.comparison = comparison};
    struct error cause = {0};
    if (!judge_run(run, &judge, &cause)) {
        comparison->compared = comparison->differing ? comparison->compared : 0;
        bytes_print(&judge.remarks, " The driver's result cannot be read. %s", cause.message);
    } else if (comparison->differing && !judge.is_excused) {
        allow_for_rounding(run, &judge, &cause);
    }
    if (comparison->differing && !judge.is_excused)
        explain(run, &judge);
    conclude(&judge);
    judge_release(&judge);
    if (cause.code == ERROR_INTERRUPTED)
        *error = cause;
    return cause.code != ERROR_INTERRUPTED;
}
