// As much of cmocka as the counter library's suites use, since Debian has none for Windows. The
// first failure ends the program.
#pragma once

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define fail_msg(format, ...) \
    (printf("%s:%d: " format "\n", __FILE__, __LINE__, __VA_ARGS__), exit(EXIT_FAILURE))
#define assert_true(condition) ((condition) ? (void)0 : fail_msg("%s", #condition))
#define assert_false(condition) assert_true(!(condition))
#define assert_string_equal(first, second) assert_true(strcmp(first, second) == 0)
#define assert_string_not_equal(first, second) assert_true(strcmp(first, second) != 0)
#define assert_float_equal(value, expected, margin) \
    assert_near((double)(value), (double)(expected), margin, __FILE__, __LINE__)
#define assert_int_equal(value, expected) assert_float_equal(value, expected, 0)
#define assert_in_range(value, least, most) \
    assert_between((double)(value), (double)(least), (double)(most), __FILE__, __LINE__)

static inline void assert_between(double value, double least, double most, const char *file,
                                  int line)
{
    if (value >= least && value <= most)
        return;
    printf("%s:%d: %g is not from %g to %g\n", file, line, value, least, most);
    exit(EXIT_FAILURE);
}

static inline void assert_near(double value, double expected, double margin, const char *file,
                               int line)
{
    assert_between(value, expected - margin, expected + margin, file, line);
}

typedef int fixture_function(void **state);

struct CMUnitTest {
    const char *name;
    void (*run)(void **state);
    fixture_function *set_up, *tear_down;
};

// clang-format off
#define cmocka_unit_test_setup_teardown(name, set_up, tear_down) {#name, name, set_up, tear_down}
// clang-format on
#define cmocka_unit_test(name) cmocka_unit_test_setup_teardown(name, NULL, NULL)
#define cmocka_run_group_tests(tests, set_up, tear_down) \
    run_group(tests, sizeof(tests) / sizeof(*(tests)), set_up, tear_down)

static inline int run_group(const struct CMUnitTest *tests, size_t count, fixture_function *set_up,
                            fixture_function *tear_down)
{
    void *shared = NULL;
    assert_false(set_up && set_up(&shared));
    for (const struct CMUnitTest *test = tests; test < tests + count; test++) {
        void *state = shared;
        printf("test %s\n", test->name);
        assert_false(test->set_up && test->set_up(&state));
        test->run(&state);
        assert_false(test->tear_down && test->tear_down(&state));
    }
    return tear_down ? tear_down(&shared) : 0;
}
