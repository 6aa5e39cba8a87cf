// The list of findings, and the search for NaNs and infinities.
#include <ctype.h>
#include <spirv/unified1/GLSL.std.450.h>
#include <stdarg.h>
#include <stdio.h>

#include "shader/machine/run/state.h"

_Static_assert(FINDING_LIMIT <= 64, "a thread's findings are the bits of one number");

struct findings {
    struct finding items[FINDING_LIMIT];
    size_t count;
    bool is_incomplete;
    bool has_nans;                       // in this group
    uint64_t nans[MACHINE_THREAD_LIMIT]; // the ones that each thread has made
};

enum finiteness {
    FINITE,
    HAS_INFINITY,
    HAS_NAN,
};

const char *finding_kind_name(enum finding_kind kind)
{
    static const char *const names[] = {
#define X(kind, name) name,
        FINDING_KINDS(X)
#undef X
    };
    return names[kind];
}

struct findings *findings_create(void)
{
    return memory_allocate(sizeof(struct findings));
}

void findings_begin(struct machine *machine)
{
    struct findings *findings = machine->findings;
    if (findings->has_nans)
        memset(findings->nans, 0, machine->options.threads * sizeof(*findings->nans));
    findings->has_nans = false;
}

size_t machine_findings(const struct machine *machine, const struct finding **findings)
{
    *findings = machine->findings->items;
    return machine->findings->count;
}

bool machine_findings_are_complete(const struct machine *machine)
{
    return !machine->findings->is_incomplete;
}

void findings_mark_incomplete(struct machine *machine)
{
    machine->findings->is_incomplete = true;
}

struct finding_place findings_place(const struct machine *machine, size_t lane)
{
    const uint32_t *id = machine->group.id;
    return (struct finding_place){machine->instruction, lane, {id[0], id[1], id[2]}};
}

static struct finding *find(struct findings *findings, enum finding_kind kind, uint32_t instruction,
                            const struct finding_place *other)
{
    for (struct finding *each = findings->items; each < findings->items + findings->count; each++) {
        uint32_t first = each->place.instruction, second = each->other.instruction;
        // A race can be met from either side.
        if (each->kind == kind &&
            (first == instruction ||
             (kind == FINDING_RACE && first == other->instruction && second == instruction)))
            return each;
    }
    return NULL;
}

struct finding *findings_add(struct machine *machine, enum finding_kind kind,
                             struct finding_place place, const struct finding_place *other)
{
    struct findings *findings = machine->findings;
    struct finding *finding = find(findings, kind, place.instruction, other);
    if (finding) {
        finding->count++;
        return NULL;
    }
    if (findings->count == FINDING_LIMIT) {
        findings->is_incomplete = true;
        return NULL;
    }
    finding = &findings->items[findings->count++];
    *finding = (struct finding){
        .kind = kind,
        .place = place,
        .other = other ? *other : (struct finding_place){0},
        .has_other = other,
        .count = 1,
        .time = machine->now.time,
    };
    return finding;
}

struct finding *findings_add_here(struct machine *machine, enum finding_kind kind, size_t lane)
{
    if (!machine_looks_for(machine, kind) || machine->now.threads[lane].is_helper)
        return NULL;
    return findings_add(machine, kind, findings_place(machine, lane), NULL);
}

void findings_describe(struct finding *finding, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(finding->message, sizeof(finding->message) - 1, format, arguments);
    va_end(arguments);
    finding->message[0] = toupper((unsigned char)finding->message[0]);
    finding->message[strlen(finding->message)] = '.';
}

static enum finiteness examine(const struct machine *machine, struct operand operand,
                               uint32_t count, size_t lane)
{
    enum finiteness worst = FINITE;
    for (uint32_t i = 0; i < count; i++) {
        double value = operand_read(machine, operand, MODULE_FLOAT, i, lane).real;
        if (!isfinite(value))
            worst = isnan(value) ? HAS_NAN : MAXIMUM(worst, HAS_INFINITY);
    }
    return worst;
}

// The worst of the present instruction's floats. False if it has none.
static bool examine_operands(const struct machine *machine, size_t lane, enum finiteness *worst)
{
    const struct module *module = machine->module;
    const struct module_instruction *instruction = &module->instructions[machine->instruction];
    const uint32_t *words = module->spirv.words + instruction->word;
    bool has_floats = false;
    *worst = FINITE;
    for (uint32_t i = instruction->opcode == SpvOpExtInst ? 5 : 3;
         i < MINIMUM(*words >> SpvWordCountShift, 9); i++) {
        const struct module_type *type = module_type_of(module, words[i]);
        if (!type || type->number != MODULE_FLOAT || machine->code->values[words[i]].is_type)
            continue;
        struct operand operand = {machine->code->values[words[i]].cell, type->bits == 64 ? 2 : 1,
                                  type->bits};
        enum finiteness own = examine(machine, operand, module_number_count(type), lane);
        *worst = MAXIMUM(*worst, own);
        has_floats = true;
    }
    return has_floats;
}

// Those that are undefined or infinite for some ordinary arguments have names.
static const char *describe_function(uint32_t number)
{
    static const char *const names[] = {
        [GLSLstd450Asin] = "a call of asin()",
        [GLSLstd450Acos] = "a call of acos()",
        [GLSLstd450Sinh] = "a call of sinh()",
        [GLSLstd450Cosh] = "a call of cosh()",
        [GLSLstd450Acosh] = "a call of acosh()",
        [GLSLstd450Atanh] = "a call of atanh()",
        [GLSLstd450Pow] = "a call of pow()",
        [GLSLstd450Exp] = "a call of exp()",
        [GLSLstd450Log] = "a call of log()",
        [GLSLstd450Exp2] = "a call of exp2()",
        [GLSLstd450Log2] = "a call of log2()",
        [GLSLstd450Sqrt] = "a call of sqrt()",
        [GLSLstd450InverseSqrt] = "a call of inversesqrt()",
        [GLSLstd450MatrixInverse] = "a call of inverse()",
        [GLSLstd450Normalize] = "a call of normalize()",
    };
    return number < ARRAY_COUNT(names) && names[number] ? names[number] : "a built-in function";
}

static const char *describe_operation(const struct machine *machine)
{
    const struct module_instruction *instruction =
        &machine->module->instructions[machine->instruction];
    switch (instruction->opcode) {
    case SpvOpFDiv:
        return "a division";
    case SpvOpFMod:
    case SpvOpFRem:
        return "a remainder";
    case SpvOpFConvert:
    case SpvOpQuantizeToF16:
        return "a conversion";
    case SpvOpExtInst:
        return describe_function(machine->module->spirv.words[instruction->word + 4]);
    default:
        return "arithmetic";
    }
}

static bool calls(const struct module *module, uint32_t instruction, enum GLSLstd450 function)
{
    const struct module_instruction *call = &module->instructions[instruction];
    return call->opcode == SpvOpExtInst && module->spirv.words[call->word + 4] == function;
}

// Direct3D's compilers write pow(x, y) as exp2(y * log2(x)), which makes 0 by way of an infinity.
static bool begins_power(const struct module *module, uint32_t instruction)
{
    enum {
        REACH = 128 // a register's loads and stores lie between, and other components' logarithms
    };
    if (!calls(module, instruction, GLSLstd450Log2))
        return false;
    uint32_t end = MINIMUM(instruction + REACH, module->instruction_count);
    for (uint32_t next = instruction + 1; next < end; next++)
        if (module->instructions[next].function == module->instructions[instruction].function &&
            calls(module, next, GLSLstd450Exp2))
            return true;
    return false;
}

static void report_float(struct machine *machine, const struct step *step, size_t lane)
{
    struct findings *findings = machine->findings;
    enum finiteness result = examine(machine, step->watched, step->watched_count, lane), given;
    bool is_constant = machine->module->instructions[machine->instruction].opcode == SpvOpStore;
    bool is_first_nan = result == HAS_NAN && !findings->nans[lane];
    if (is_constant)
        given = HAS_NAN;
    else if (!examine_operands(machine, lane, &given))
        return;
    // An infinity that the shader was given is meant, and what follows from a finding is not news.
    if (machine->now.threads[lane].is_helper || (given != FINITE && !is_first_nan) ||
        (result == HAS_INFINITY && begins_power(machine->module, machine->instruction)))
        return;
    struct finding *finding = findings_add_here(machine, FINDING_NAN, lane);
    if (finding && is_constant)
        findings_describe(finding, "a constant expression is NaN");
    else if (finding)
        findings_describe(finding, "%s gives %s from %s", describe_operation(machine),
                          result == HAS_NAN ? "NaN" : "infinity",
                          given == FINITE         ? "finite numbers"
                          : given == HAS_INFINITY ? "an infinity that the shader was given"
                                                  : "a NaN that the shader was given");
    finding = find(findings, FINDING_NAN, machine->instruction, NULL);
    if (finding)
        findings->nans[lane] |= UINT64_C(1) << (finding - findings->items);
    findings->has_nans = true;
}

void findings_watch_floats(struct machine *machine, const struct step *step)
{
    struct operand top = step->watched;
    top.cell += top.bits == 64;
    bool are_finite = true;
    for (uint32_t i = 0; i < step->watched_count; i++) {
        const uint32_t *row = operand_row(machine, top, i);
        LANE_EACH(lane, machine)
            are_finite &= number_is_finite(row[lane], top.bits);
    }
    if (are_finite)
        return;
    LANE_EACH(lane, machine) {
        if (!examine(machine, step->watched, step->watched_count, lane))
            continue;
        if (step->hides_watched)
            findings_note_escape(machine, lane);
        else
            report_float(machine, step, lane);
    }
}

void findings_note_escape(struct machine *machine, size_t lane)
{
    for (uint64_t left = machine->findings->nans[lane]; left; left &= left - 1)
        machine->findings->items[__builtin_ctzll(left)].escapes = true;
}

static bool is_all_finite(const struct machine *machine, const struct module_type *type,
                          struct span span)
{
    if (!type->bits) {
        for (uint32_t i = 0; code_is_composite(type) && i < type->count; i++) {
            struct part part = code_part(type, i);
            struct span inner = {span.first + part.cell * span.stride, span.stride};
            if (!is_all_finite(machine, part.type, inner))
                return false;
        }
        return true;
    }
    uint32_t width = type->bits == 64 ? 2 : 1;
    for (uint32_t i = width - 1; type->number == MODULE_FLOAT && i < type->cells; i += width)
        if (!number_is_finite(machine->cells[span.first + i * span.stride], type->bits))
            return false;
    return true;
}

static void check_output(struct machine *machine, const struct module_variable *variable,
                         size_t lane)
{
    struct span span = machine_span(machine, variable, lane, 0);
    if (machine->findings->nans[lane] && !is_all_finite(machine, variable->type, span))
        findings_note_escape(machine, lane);
    for (uint32_t i = 0; machine->has_taint && i < variable->type->cells; i++) {
        uint32_t taint = machine->taints[span.first + i * span.stride];
        // To write some components, a compiler may read them all and write them back.
        if (taint && taint != TAINT_UNWRITTEN &&
            machine->code->steps.items[taint - 1].variable != variable) {
            taint_report(machine, lane, taint, "reaches an output");
            return;
        }
    }
}

void findings_check_outputs(struct machine *machine)
{
    if (!machine->checks || !(machine->has_taint || machine->findings->has_nans))
        return;
    for (uint32_t i = 0; i < machine->code->global_count; i++) {
        const struct module_variable *variable = &machine->module->variables[i];
        if (variable->storage == SpvStorageClassOutput)
            LANE_EACH(lane, machine)
                check_output(machine, variable, lane);
    }
}
