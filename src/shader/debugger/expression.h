// A parsed watch. Private to this folder.
#pragma once

#include "shader/debugger/watch.h"

struct expression {
    enum {
        EXPRESSION_NUMBER,
        EXPRESSION_NAME,
        EXPRESSION_MEMBER, // or a swizzle
        EXPRESSION_INDEX,  // with a third operand, a stretch
        EXPRESSION_LENGTH,
        EXPRESSION_UNARY,
        EXPRESSION_BINARY,
        EXPRESSION_CHOICE,
        EXPRESSION_CONSTRUCTOR,
        EXPRESSION_FUNCTION,
        EXPRESSION_LIST,
    } kind;
    const char *text; // the name or the operator
    struct expression **operands;
    uint32_t count;
    unsigned height;
    struct datum *number;
    struct datum_shape shape;                 // of a constructor
    const struct source_structure *structure; // of a list that is no array
    const struct built_in *built_in;
    // Of a name: what it meant where it was last looked up, and if that is a constant, its value.
    uint32_t looked_from; // a word
    struct meaning meaning;
    struct expression *definition;
};

// parse.c. With a type, the text is a constant's initialiser. Fails with ERROR_USAGE.
struct expression *expression_parse(const char *text, struct source_type type,
                                    const struct source_map *map, struct arena *arena,
                                    struct error *error);

// operators.c. Their operands are numeric, and they fail with ERROR_USAGE.
bool operator_apply_unary(const char *symbol, const struct datum *operand, struct datum *result,
                          struct error *error);
bool operator_apply(const char *symbol, const struct datum *left, const struct datum *right,
                    struct datum *result, struct error *error);
bool operator_construct(struct datum_shape shape, const struct datum *arguments, size_t count,
                        struct datum *result, struct error *error);
// The shape in which two meet number by number: a scalar spreads, and integers become floats.
bool operator_common_shape(struct datum_shape first, struct datum_shape second,
                           struct datum_shape *common);

// built_ins.c
enum {
    BUILT_IN_ARGUMENTS = 3
};

// NULL if there is none that takes so many arguments.
const struct built_in *built_in_find(const char *name, size_t count);
bool built_in_call(const struct built_in *function, const struct datum *arguments,
                   struct datum *result, struct error *error);
