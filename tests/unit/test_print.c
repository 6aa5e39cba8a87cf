#include <math.h>
#include <string.h>

#include "calls/channel.h"
#include "calls/print.h"
#include "fixture.h"

static const struct signature *find(const char *name)
{
    size_t i = 0;
    while (i < channel_signature_count && strcmp(channel_signatures[i].name, name))
        i++;
    assert_true(i < channel_signature_count);
    return &channel_signatures[i];
}

static void assert_prints(const struct signature *signature, struct argument *arguments,
                          enum print_length length, const char *expected)
{
    struct bytes text = {0};
    print_call(&text, &(struct call){signature, .arguments = arguments}, length);
    assert_string_equal(text.data, expected);
    bytes_release(&text);
}

TEST(enumerants_and_masks_have_their_registry_names)
{
    assert_prints(find("glDrawArrays"), ARGUMENTS(SCALAR(4), SCALAR(-1), SCALAR(3)), PRINT_WHOLE,
                  "glDrawArrays(mode = GL_TRIANGLES, first = -1, count = 3)");
    assert_prints(find("glClear"), ARGUMENTS(SCALAR(0x4100)), PRINT_WHOLE,
                  "glClear(mask = GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT)");
    assert_prints(find("glClear"), ARGUMENTS(SCALAR(0x30004000)), PRINT_WHOLE,
                  "glClear(mask = GL_COLOR_BUFFER_BIT | 0x30000000)");
    assert_prints(find("glEnable"), ARGUMENTS(SCALAR(0x7654321)), PRINT_WHOLE,
                  "glEnable(cap = 0x7654321)");
}

TEST(a_result_follows_the_call)
{
    assert_prints(find("glCreateShader"), ARGUMENTS(SCALAR(0x8b31), SCALAR(5)), PRINT_WHOLE,
                  "glCreateShader(type = GL_VERTEX_SHADER) = 5");
}

TEST(long_arrays_are_shortened_only_on_request)
{
    const struct signature list = {
        "list", &(struct parameter){"of", "", VALUE_I16, PARAMETER_ARRAY}, 1, ROLE_NONE};
    const int16_t numbers[18] = {-1, [17] = 9};
    assert_prints(&list, ARGUMENTS(DATA(numbers, sizeof(numbers))), PRINT_SHORTENED,
                  "list(of = {-1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, ... 18 in all})");
    assert_prints(&list, ARGUMENTS(DATA(numbers, sizeof(numbers))), PRINT_WHOLE,
                  "list(of = {-1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 9})");
}

TEST(untyped_data_is_shown_as_its_size_or_address)
{
    assert_prints(&fixture_upload, ARGUMENTS(DATA("abc", 3)), PRINT_WHOLE,
                  "upload(data = <3 bytes>)");
    assert_prints(&fixture_upload, ARGUMENTS({.form = FORM_ADDRESS}), PRINT_WHOLE,
                  "upload(data = NULL)");
    assert_prints(&fixture_upload, ARGUMENTS({.value.u = 32, .form = FORM_ADDRESS}), PRINT_WHOLE,
                  "upload(data = 0x20)");
}

TEST(strings_are_quoted_and_cannot_steer_a_terminal)
{
    assert_prints(&fixture_push, ARGUMENTS(DATA("\"\033\\\0", 4)), PRINT_WHOLE,
                  "push(name = \"\\\"\\x1b\\\\\\x00\")");
    assert_prints(&fixture_source, ARGUMENTS(DATA("a\n\0\0b", 6)), PRINT_WHOLE,
                  "source(strings = {\"a\\n\", \"\", \"b\"})");
}

TEST(reals_have_the_fewest_digits_that_read_back)
{
    char text[PRINT_REAL_SIZE];
    print_real(text, VALUE_F32, (union value){.f = 0.2F});
    assert_string_equal(text, "0.2");
    print_real(text, VALUE_F64, (union value){.d = 0.1 + 0.2});
    assert_string_equal(text, "0.30000000000000004");
    for (unsigned round = 0; round < 20000; round++) {
        union value value = {.u = fixture_random()};
        print_real(text, VALUE_F32, value);
        assert_true(isnan(value.f) || strtof(text, NULL) == value.f);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(enumerants_and_masks_have_their_registry_names),
        cmocka_unit_test(a_result_follows_the_call),
        cmocka_unit_test(long_arrays_are_shortened_only_on_request),
        cmocka_unit_test(untyped_data_is_shown_as_its_size_or_address),
        cmocka_unit_test(strings_are_quoted_and_cannot_steer_a_terminal),
        cmocka_unit_test(reals_have_the_fewest_digits_that_read_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
