#include "shader/debugger/watch.h"

#include <string.h>

#include "base/memory.h"
#include "shader/debugger/expression.h"

enum {
    // Constants are defined by others, so a short watch can stand for much.
    WORK_LIMIT = 1 << 16,
    STACK_LIMIT = WATCH_LENGTH_LIMIT,
};

struct watch {
    const char *text;
    struct expression *whole;
    struct arena tree, values;
};

struct evaluation {
    struct vantage vantage;
    struct arena *tree, *values;
    struct error *error;
    unsigned work, depth;
};

struct watch *watch_create(const char *text, const struct source_map *map, struct error *error)
{
    size_t size = strnlen(text, WATCH_LENGTH_LIMIT + 1);
    struct watch *watch = memory_allocate(sizeof(*watch));
    struct error cause;
    watch->text = arena_copy(&watch->tree, text, size);
    if (size > WATCH_LENGTH_LIMIT)
        error_set(&cause, ERROR_USAGE, "It has more than %d characters.", WATCH_LENGTH_LIMIT);
    else if ((watch->whole = expression_parse(watch->text, (struct source_type){0}, map,
                                              &watch->tree, &cause)))
        return watch;
    error_set(error, ERROR_USAGE, "Cannot work out \"%.60s%s\". %s", text, size > 60 ? "..." : "",
              cause.message);
    watch_destroy(watch);
    return NULL;
}

void watch_destroy(struct watch *watch)
{
    if (!watch)
        return;
    arena_release(&watch->tree);
    arena_release(&watch->values);
    free(watch);
}

const char *watch_text(const struct watch *watch)
{
    return watch->text;
}

static bool evaluate(struct evaluation *evaluation, struct expression *node, struct datum *result);

static bool refuse(struct evaluation *evaluation, const struct datum *datum, const char *complaint,
                   const char *name)
{
    struct bytes type = {0};
    datum_print_type(datum, &type);
    error_set(evaluation->error, ERROR_USAGE, "%.200s %s%.200s.", type.data, complaint, name);
    bytes_release(&type);
    return false;
}

static bool evaluate_bits(struct evaluation *evaluation, struct expression *node,
                          struct datum *result)
{
    return evaluate(evaluation, node, result) &&
           (result->form == DATUM_NUMERIC ||
            refuse(evaluation, result, "is no number, vector or matrix", ""));
}

static bool evaluate_numbers(struct evaluation *evaluation, struct expression *node,
                             struct datum *result)
{
    if (!evaluate_bits(evaluation, node, result))
        return false;
    *result = datum_typed(result);
    return true;
}

static bool evaluate_scalar(struct evaluation *evaluation, struct expression *node,
                            long double *number)
{
    struct datum datum;
    if (!evaluate(evaluation, node, &datum))
        return false;
    *number = datum_get(&datum, 0);
    if (!datum_is_scalar(&datum))
        return refuse(evaluation, &datum, "stands where one number should", "");
    return !(datum.unknown & 1) ||
           FAIL(evaluation->error, ERROR_USAGE, "It depends on a number that is not known.");
}

// A constant's names mean what they did where it was declared.
static bool evaluate_constant(struct evaluation *evaluation, const struct source_variable *constant,
                              struct expression **definition, struct datum *result)
{
    const struct source_instruction *from = evaluation->vantage.at;
    if (!*definition && !(*definition = expression_parse(constant->expression, constant->type,
                                                         evaluation->vantage.map, evaluation->tree,
                                                         evaluation->error)))
        return false;
    const struct source_instruction declaration = {
        UINT32_MAX - 1, {constant->file, constant->first_line}, .function = SOURCE_ANY_FUNCTION};
    evaluation->vantage.at = &declaration;
    bool worked = evaluate(evaluation, *definition, result);
    evaluation->vantage.at = from;
    return worked;
}

static bool evaluate_name(struct evaluation *evaluation, struct expression *node,
                          struct datum *result)
{
    const struct vantage *vantage = &evaluation->vantage;
    if (scope_read_position(vantage, node->text, result))
        return true;
    if (node->looked_from != vantage->at->word) {
        struct meaning meaning;
        if (!scope_find(vantage, node->text, &meaning, evaluation->error))
            return false;
        node->definition = meaning.variable == node->meaning.variable ? node->definition : NULL;
        node->meaning = meaning;
        node->looked_from = vantage->at->word;
    }
    if (node->meaning.id)
        return scope_read(vantage, node->text, node->meaning, result, evaluation->error);
    return evaluate_constant(evaluation, node->meaning.variable, &node->definition, result);
}

static bool swizzle(const struct datum *whole, const char *letters, struct datum *result)
{
    static const char *const sets[] = {"xyzw", "rgba", "stpq"};
    size_t size = strlen(letters);
    if (whole->form != DATUM_NUMERIC || whole->shape.columns > 1 || size > DATUM_SIDE)
        return false;
    struct datum_shape shape = whole->shape;
    shape.rows = (uint8_t)size;
    *result = datum_make(shape);
    result->is_typeless = whole->is_typeless;
    ARRAY_EACH(set, sets) {
        if (strspn(letters, *set) < size)
            continue;
        for (unsigned i = 0; i < size; i++) {
            unsigned source = (unsigned)(strchr(*set, letters[i]) - *set);
            if (source >= whole->shape.rows)
                return false;
            datum_copy_number(result, i, whole, source);
        }
        return true;
    }
    return false;
}

static bool has_elements(const struct datum *datum)
{
    return datum_is_array(datum) || (datum->form == DATUM_NUMERIC && datum->count);
}

static bool evaluate_member(struct evaluation *evaluation, struct expression *node,
                            struct datum *result)
{
    struct datum whole;
    if (!evaluate(evaluation, node->operands[0], &whole))
        return false;
    if (datum_is_stored(&whole, MODULE_POINTER) && whole.count)
        whole = datum_part(&whole, 0);
    if (node->kind == EXPRESSION_LENGTH) {
        if (!has_elements(&whole))
            return refuse(evaluation, &whole, "has no length", "");
        *result = datum_make((struct datum_shape){MODULE_SIGNED, 32, 1, 1});
        datum_set(result, 0, whole.count);
        return true;
    }
    for (uint32_t i = 0; datum_is_struct(&whole) && i < whole.count; i++) {
        char spare[16];
        if (!strcmp(datum_member_name(&whole, i, spare), node->text)) {
            *result = datum_part(&whole, i);
            return true;
        }
    }
    return swizzle(&whole, node->text, result) ||
           refuse(evaluation, &whole, "has no member ", node->text);
}

static bool evaluate_index(struct evaluation *evaluation, struct expression *node,
                           struct datum *result)
{
    struct datum whole;
    long double index, end;
    if (!evaluate(evaluation, node->operands[0], &whole) ||
        !evaluate_scalar(evaluation, node->operands[1], &index))
        return false;
    if (!has_elements(&whole) && !datum_is_stored(&whole, MODULE_POINTER))
        return refuse(evaluation, &whole, "has no elements", "");
    if (!(index >= 0 && index < whole.count))
        return FAIL(evaluation->error, ERROR_OUT_OF_RANGE,
                    "The index %.0Lf is outside a value of %u elements.", index, whole.count);
    if (node->count == 2) {
        *result = datum_part(&whole, (uint32_t)index);
        return true;
    }
    if (!datum_is_array(&whole))
        return refuse(evaluation, &whole, "is no array", "");
    if (!evaluate_scalar(evaluation, node->operands[2], &end))
        return false;
    *result = whole;
    result->first += (uint32_t)index;
    result->count = end > index ? (uint32_t)MINIMUM(end, whole.count) - (uint32_t)index : 0;
    return true;
}

// Adds to a truth whether the two are equal, part by part.
static bool find_equality(struct evaluation *evaluation, const struct datum *left,
                          const struct datum *right, struct datum *truth)
{
    if (left->form == DATUM_NUMERIC && right->form == DATUM_NUMERIC) {
        struct datum part, so_far = *truth, first = datum_typed(left), second = datum_typed(right);
        return operator_apply("==", &first, &second, &part, evaluation->error) &&
               operator_apply("&&", &so_far, &part, truth, evaluation->error);
    }
    if (left->count != right->count || !((datum_is_array(left) && datum_is_array(right)) ||
                                         (datum_is_struct(left) && datum_is_struct(right))))
        return refuse(evaluation, left, "cannot be compared with that", "");
    if (left->count > WORK_LIMIT || (evaluation->work += left->count) > WORK_LIMIT)
        return FAIL(evaluation->error, ERROR_LIMIT, "It compares more than %d values.", WORK_LIMIT);
    for (uint32_t i = 0; i < left->count; i++) {
        struct datum first = datum_part(left, i), second = datum_part(right, i);
        if (!find_equality(evaluation, &first, &second, truth))
            return false;
    }
    return true;
}

static bool evaluate_equality(struct evaluation *evaluation, struct expression *node,
                              struct datum *result)
{
    struct datum left, right;
    *result = datum_make((struct datum_shape){MODULE_BOOLEAN, 32, 1, 1});
    datum_set(result, 0, 1);
    if (!evaluate(evaluation, node->operands[0], &left) ||
        !evaluate(evaluation, node->operands[1], &right) ||
        !find_equality(evaluation, &left, &right, result))
        return false;
    result->numbers[0].integer ^= *node->text == '!';
    return true;
}

static bool evaluate_binary(struct evaluation *evaluation, struct expression *node,
                            struct datum *result)
{
    struct datum right;
    if (strchr("=!", *node->text))
        return evaluate_equality(evaluation, node, result);
    if (!evaluate_numbers(evaluation, node->operands[0], result))
        return false;
    struct datum left = *result;
    if (left.shape.number == MODULE_BOOLEAN && datum_is_scalar(&left) && !left.unknown &&
        !strcmp(node->text, left.numbers[0].integer ? "||" : "&&"))
        return true;
    return evaluate_numbers(evaluation, node->operands[1], &right) &&
           operator_apply(node->text, &left, &right, result, evaluation->error);
}

// A constructor, a function, a list or a unary operator.
static bool evaluate_call(struct evaluation *evaluation, struct expression *node,
                          struct datum *result)
{
    struct datum *arguments = arena_allocate(evaluation->values, node->count * sizeof(*arguments));
    for (uint32_t i = 0; i < node->count; i++)
        if (!(node->kind == EXPRESSION_LIST ? evaluate
              : node->kind == EXPRESSION_FUNCTION
                  ? evaluate_bits
                  : evaluate_numbers)(evaluation, node->operands[i], &arguments[i]))
            return false;
    if (node->kind == EXPRESSION_UNARY)
        return operator_apply_unary(node->text, arguments, result, evaluation->error);
    if (node->kind == EXPRESSION_FUNCTION)
        return built_in_call(node->built_in, arguments, result, evaluation->error);
    if (node->kind == EXPRESSION_CONSTRUCTOR)
        return operator_construct(node->shape, arguments, node->count, result, evaluation->error);
    *result = (struct datum){DATUM_LIST, .items = arguments, .structure = node->structure,
                             .count = node->count};
    return true;
}

static bool evaluate_kind(struct evaluation *evaluation, struct expression *node,
                          struct datum *result)
{
    long double condition;
    switch (node->kind) {
    case EXPRESSION_NUMBER:
        *result = *node->number;
        return true;
    case EXPRESSION_NAME:
        return evaluate_name(evaluation, node, result);
    case EXPRESSION_MEMBER:
    case EXPRESSION_LENGTH:
        return evaluate_member(evaluation, node, result);
    case EXPRESSION_INDEX:
        return evaluate_index(evaluation, node, result);
    case EXPRESSION_BINARY:
        return evaluate_binary(evaluation, node, result);
    case EXPRESSION_CHOICE:
        return evaluate_scalar(evaluation, node->operands[0], &condition) &&
               evaluate(evaluation, node->operands[condition != 0 ? 1 : 2], result);
    default:
        return evaluate_call(evaluation, node, result);
    }
}

static bool evaluate(struct evaluation *evaluation, struct expression *node, struct datum *result)
{
    evaluation->work += 1 + node->count;
    if (evaluation->work > WORK_LIMIT || evaluation->depth > STACK_LIMIT)
        return FAIL(evaluation->error, ERROR_LIMIT,
                    "Its constants take more than %d operations, or nest more than %d deep.",
                    WORK_LIMIT, STACK_LIMIT);
    evaluation->depth++;
    bool worked = evaluate_kind(evaluation, node, result);
    evaluation->depth--;
    return worked;
}

static struct evaluation begin(struct watch *watch, const struct vantage *vantage,
                               struct error *error)
{
    arena_reset(&watch->values);
    return (struct evaluation){*vantage, &watch->tree, &watch->values, .error = error};
}

bool watch_evaluate(struct watch *watch, const struct vantage *vantage, struct datum *datum,
                    struct error *error)
{
    struct evaluation evaluation = begin(watch, vantage, error);
    return evaluate(&evaluation, watch->whole, datum);
}

bool watch_test(struct watch *watch, const struct vantage *vantage, bool *holds,
                struct error *error)
{
    struct evaluation evaluation = begin(watch, vantage, error);
    long double number = 0;
    bool worked = evaluate_scalar(&evaluation, watch->whole, &number);
    *holds = number != 0;
    return worked;
}

bool watch_constant(const struct vantage *vantage, const struct source_variable *constant,
                    struct arena *arena, struct datum *datum)
{
    struct error ignored;
    struct expression *definition = NULL;
    struct evaluation evaluation = {*vantage, arena, arena, .error = &ignored};
    return evaluate_constant(&evaluation, constant, &definition, datum);
}
