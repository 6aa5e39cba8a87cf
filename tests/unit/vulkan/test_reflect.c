#include <spirv/unified1/spirv.h>
#include <string.h>

#include "fixture.h"
#include "shader/reflect.h"

static const uint32_t access_1_0[] = {
#include "access_1_0.inc"
};
static const uint32_t access_1_3[] = {
#include "access_1_3.inc"
};
static const uint32_t blocks_1_0[] = {
#include "blocks_1_0.inc"
};
static const uint32_t blocks_1_3[] = {
#include "blocks_1_3.inc"
};
static const uint32_t blocks_stripped[] = {
#include "blocks_stripped.inc"
};

struct module {
    const uint32_t *words;
    size_t count;
};

#define MODULE(array) ((struct module){(array), ARRAY_COUNT(array)})
#define HEADER SpvMagicNumber, 0x10000, 0, 100, 0
#define OP(name, ...) \
    (sizeof((uint32_t[]){0, __VA_ARGS__}) / 4 << SpvWordCountShift | SpvOp##name), __VA_ARGS__

struct expected {
    const char *name;
    uint64_t offset;
    enum value_type type;
    unsigned rows, columns, row_stride, column_stride;
    struct field_dimension dimensions[FIELD_DIMENSIONS];
};

static void expect_fields(struct module module, uint32_t set, uint32_t binding, const char *block,
                          const struct expected *expected, size_t count)
{
    field_list fields = {0};
    assert_true(reflect_block_fields(module.words, module.count, set, binding, 256, 999, &fields));
    assert_int_equal(fields.count, count);
    for (size_t i = 0; i < MINIMUM(count, fields.count); i++, expected++) {
        const struct field *field = &fields.items[i];
        assert_string_equal(field->block, block);
        assert_string_equal(field->name, expected->name);
        assert_true(field->start == 256 && field->end == 999);
        assert_int_equal(field->offset, 256 + expected->offset);
        assert_int_equal(field->type, expected->type);
        assert_true(field->rows == expected->rows && field->columns == expected->columns);
        assert_int_equal(field->row_stride, expected->row_stride);
        assert_int_equal(field->column_stride, expected->column_stride);
        assert_memory_equal(field->dimensions, expected->dimensions, sizeof(field->dimensions));
    }
    VECTOR_RELEASE(&fields);
}

TEST(a_uniform_block_follows_std140_and_lists_each_struct)
{
    static const struct expected fields[] = {
        {"time", 0, VALUE_F32, 1, 1, 4, 0, {{0}}},
        {"by_column", 16, VALUE_F32, 3, 2, 4, 16, {{0}}},
        {"by_row", 16 + 2 * 16, VALUE_F32, 3, 2, 16, 4, {{0}}},
        {"lights[0].colour", 48 + 3 * 16, VALUE_F32, 3, 1, 4, 0, {{0}}},
        {"lights[0].weights[]", 96 + 16, VALUE_F32, 1, 1, 4, 0, {{2, 16}}},
        {"lights[1].colour", 96 + 48, VALUE_F32, 3, 1, 4, 0, {{0}}},
        {"lights[1].weights[]", 96 + 48 + 16, VALUE_F32, 1, 1, 4, 0, {{2, 16}}},
        {"grid[0][]", 96 + 2 * 48, VALUE_I32, 2, 1, 4, 0, {{3, 16}}},
        {"grid[1][]", 192 + 3 * 16, VALUE_I32, 2, 1, 4, 0, {{3, 16}}},
    };
    expect_fields(MODULE(blocks_1_0), 1, 2, "Scene", fields, ARRAY_COUNT(fields));
    expect_fields(MODULE(blocks_1_3), 1, 2, "Scene", fields, ARRAY_COUNT(fields));
}

TEST(a_storage_block_follows_std430_and_leaves_its_outer_arrays_open)
{
    enum {
        STRIDE = 16 + 2 * 32 + 3 * 16
    };
    struct expected fields[] = {
        {"table[][]", 0, VALUE_U32, 1, 1, 4, 0, {{2, 12}, {3, 4}}},
        {"particles[].place", 32, VALUE_F32, 2, 1, 4, 0, {{0, STRIDE}}},
        {"particles[].lights[0].colour", 48, VALUE_F32, 3, 1, 4, 0, {{0, STRIDE}}},
        {"particles[].lights[0].weights[]", 60, VALUE_F32, 1, 1, 4, 0, {{0, STRIDE}, {2, 4}}},
        {"particles[].lights[1].colour", 80, VALUE_F32, 3, 1, 4, 0, {{0, STRIDE}}},
        {"particles[].lights[1].weights[]", 92, VALUE_F32, 1, 1, 4, 0, {{0, STRIDE}, {2, 4}}},
        {"particles[].turns[]", 112, VALUE_F32, 2, 2, 8, 4, {{0, STRIDE}, {3, 16}}},
    };
    expect_fields(MODULE(blocks_1_0), 0, 0, "Particles", fields, ARRAY_COUNT(fields));
    expect_fields(MODULE(blocks_1_3), 0, 0, "Particles", fields, ARRAY_COUNT(fields));

    const char *stripped[] = {"at_0[][]", "at_32[]",   "at_48[]",   "at_60[][]",
                              "at_80[]",  "at_92[][]", "at_112[][]"};
    for (size_t i = 0; i < ARRAY_COUNT(fields); i++)
        fields[i].name = stripped[i];
    expect_fields(MODULE(blocks_stripped), 0, 0, "", fields, ARRAY_COUNT(fields));
}

TEST(scalars_of_every_size_have_their_types)
{
    static const struct expected fields[] = {
        {"i8", 0, VALUE_I8, 1, 1, 1, 0, {{0}}},
        {"u8", 2, VALUE_U8, 2, 1, 1, 0, {{0}}},
        {"i16", 4, VALUE_I16, 1, 1, 2, 0, {{0}}},
        {"f16", 6, VALUE_U16, 1, 1, 2, 0, {{0}}},
        {"i64", 8, VALUE_I64, 1, 1, 8, 0, {{0}}},
        {"f64", 16, VALUE_F64, 2, 1, 8, 0, {{0}}},
        {"node", 32, VALUE_U64, 1, 1, 8, 0, {{0}}},
        {"specialized[]", 40, VALUE_F32, 1, 1, 4, 0, {{3, 4}}},
    };
    expect_fields(MODULE(blocks_1_3), 0, 1, "Sizes", fields, ARRAY_COUNT(fields));
}

TEST(a_binding_with_no_block_has_no_fields)
{
    expect_fields(MODULE(blocks_1_3), 1, 0, "", NULL, 0);
    expect_fields(MODULE(access_1_3), 0, 4, "", NULL, 0);
}

TEST(a_binding_is_written_if_a_write_can_reach_it)
{
    const struct module modules[] = {MODULE(access_1_0), MODULE(access_1_3)};
    reflect_bindings bindings = {0};
    ARRAY_EACH(module, modules)
        assert_true(reflect_list_bindings(module->words, module->count, &bindings));
    unsigned seen[2] = {0};
    VECTOR_EACH(one, &bindings) {
        assert_int_equal(one->is_written, one->set);
        seen[one->set] += 1U << one->binding;
    }
    assert_true(seen[0] == 2 * 0x1ff && seen[1] == 2 * 0x7f);
    VECTOR_RELEASE(&bindings);
}

TEST(groups_decorate_and_what_is_not_understood_counts_as_written)
{
    // clang-format off
    static const uint32_t words[] = {
        HEADER,
        OP(Decorate, 1, SpvDecorationDescriptorSet, 3),
        OP(Decorate, 2, SpvDecorationOffset, 12),
        OP(DecorationGroup, 1),
        OP(DecorationGroup, 2),
        OP(GroupDecorate, 1, 6, 7),
        OP(GroupMemberDecorate, 2, 4, 0),
        OP(Decorate, 6, SpvDecorationBinding, 5),
        OP(Decorate, 7, SpvDecorationBinding, 6),
        OP(TypeFloat, 3, 32),
        OP(TypeStruct, 4, 3),
        OP(TypePointer, 5, SpvStorageClassStorageBuffer, 4),
        OP(Variable, 5, 6, SpvStorageClassStorageBuffer),
        3 << SpvWordCountShift | 0xfff0, 5, 7, // defines 7
        OP(Function, 3, 8, 0, 9),
        2 << SpvWordCountShift | 0xfff1, 6,    // uses 6
    };
    // clang-format on
    reflect_bindings bindings = {0};
    assert_true(reflect_list_bindings(words, ARRAY_COUNT(words), &bindings));
    assert_int_equal(bindings.count, 2);
    VECTOR_EACH(one, &bindings)
        assert_true(one->set == 3 && one->is_written);
    VECTOR_RELEASE(&bindings);
    expect_fields(MODULE(words), 3, 5, "",
                  &(struct expected){"at_12", 12, VALUE_F32, 1, 1, 4, 0, {{0}}}, 1);
}

// Lists a block that holds 2^64 of a struct, whose one member is of this type.
static bool list_vast_block(uint32_t innermost, size_t *count)
{
    // clang-format off
    const uint32_t words[] = {
        HEADER,
        OP(Decorate, 9, SpvDecorationBinding, 0),
        OP(Decorate, 7, SpvDecorationBlock),
        OP(MemberDecorate, 4, 0, SpvDecorationOffset, 0),
        OP(MemberDecorate, 7, 0, SpvDecorationOffset, 0),
        OP(TypeInt, 1, 32, 0),
        OP(TypeStruct, 2),
        OP(Constant, 1, 3, UINT32_MAX),
        OP(TypeStruct, 4, innermost),
        OP(TypeArray, 5, 4, 3),
        OP(TypeArray, 6, 5, 3),
        OP(TypeStruct, 7, 6),
        OP(TypePointer, 8, SpvStorageClassUniform, 7),
        OP(Variable, 8, 9, SpvStorageClassUniform),
    };
    // clang-format on
    field_list fields = {0};
    bool worked = reflect_block_fields(words, ARRAY_COUNT(words), 0, 0, 0, UINT64_MAX, &fields);
    *count = fields.count;
    VECTOR_RELEASE(&fields);
    return worked;
}

TEST(vast_empty_and_endless_types_stop_at_the_limits)
{
    size_t count;
    assert_true(list_vast_block(1, &count) && count == REFLECT_FIELD_LIMIT);
    assert_true(list_vast_block(2, &count) && count == 0);
    assert_true(!list_vast_block(7, &count) && count == 0);
}

TEST(broken_framing_is_refused)
{
    const struct module modules[] = {
        {NULL, 0},
        {blocks_1_0 + 1, 50},
        MODULE(((uint32_t[]){HEADER, 0})),
        MODULE(((uint32_t[]){HEADER, 3 << SpvWordCountShift | SpvOpTypeFloat, 1})),
        MODULE(((uint32_t[]){HEADER, OP(TypeVoid, 100)})),
        MODULE(((uint32_t[]){HEADER, OP(TypeVoid, 1), OP(TypeBool, 1)})),
        MODULE(((uint32_t[]){HEADER, OP(Name, 1, 0x61616161)})),
    };
    ARRAY_EACH(module, modules) {
        reflect_bindings bindings = {0};
        assert_false(reflect_list_bindings(module->words, module->count, &bindings));
        assert_int_equal(bindings.count, 0);
    }
}

static void mutate(uint32_t *words, size_t count)
{
    uint32_t *word = &words[fixture_random() % count], random = (uint32_t)fixture_random();
    switch (fixture_random() % 4) {
    case 0:
        *word ^= 1U << random % 32;
        break;
    case 1:
        *word = words[random % count];
        break;
    case 2:
        *word = (*word & 0xffff0000) | random % 80; // another id, or another opcode
        break;
    default:
        *word = random;
    }
}

TEST(damaged_modules_give_sound_results_or_none)
{
    const struct module modules[] = {MODULE(access_1_0), MODULE(blocks_1_0), MODULE(blocks_1_3),
                                     MODULE(blocks_stripped)};
    unsigned accepted = 0, rounds = 20000;
    for (unsigned round = 0; round < rounds; round++) {
        struct module module = modules[round % ARRAY_COUNT(modules)];
        size_t count = round % 7 ? module.count : 1 + fixture_random() % module.count;
        uint32_t *words = memcpy(memory_allocate(count * 4), module.words, count * 4);
        for (unsigned i = 0; i <= round % 3; i++)
            mutate(words, count);
        reflect_bindings bindings = {0};
        accepted += reflect_list_bindings(words, count, &bindings);
        field_list fields = {0};
        for (size_t i = 0; i < MINIMUM(bindings.count, 3); i++)
            reflect_block_fields(words, count, bindings.items[i].set, bindings.items[i].binding, 0,
                                 64, &fields);
        VECTOR_EACH(field, &fields) {
            assert_true(*field->name && memchr(field->name, 0, sizeof(field->name)));
            assert_true(field->type <= VALUE_F64 && field->rows <= 4 && field->columns <= 4);
        }
        VECTOR_RELEASE(&fields);
        VECTOR_RELEASE(&bindings);
        free(words);
    }
    assert_in_range(accepted, rounds / 10, rounds - rounds / 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_uniform_block_follows_std140_and_lists_each_struct),
        cmocka_unit_test(a_storage_block_follows_std430_and_leaves_its_outer_arrays_open),
        cmocka_unit_test(scalars_of_every_size_have_their_types),
        cmocka_unit_test(a_binding_with_no_block_has_no_fields),
        cmocka_unit_test(a_binding_is_written_if_a_write_can_reach_it),
        cmocka_unit_test(groups_decorate_and_what_is_not_understood_counts_as_written),
        cmocka_unit_test(vast_empty_and_endless_types_stop_at_the_limits),
        cmocka_unit_test(broken_framing_is_refused),
        cmocka_unit_test(damaged_modules_give_sound_results_or_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
