#include <string.h>

#include "base/memory.h"
#include "rig.h"

struct mistake {
    enum finding_kind kind;
    uint32_t thread;
    const char *place, *other, *words;
};

// By the variants of mistakes.comp.
static const struct mistake mistakes[] = {
    {FINDING_RACE, 0, "tile read", "tile write", "reads shared 'tile[1]'"},
    {FINDING_RACE, 0, "late write", "early read", "no barrier"},
    {FINDING_RACE, 1, "add", "reset", "atomically changes shared 'total'"},
    {FINDING_RACE, 0, "each group", "each group", "byte 0 of buffer 'Data'"},
    {FINDING_RACE, 0, "all groups", "first group", "another workgroup"},
    {FINDING_RACE, 0, "other subgroup", "before subgroup barrier", "tile[32]"},
    {FINDING_RACE, 0, "increment", "increment", "writes byte 0"},
    {FINDING_NAN, 6, "root", NULL, "sqrt() gives NaN from finite"},
    {FINDING_NAN, 0, "division", NULL, "A division gives infinity"},
    {FINDING_NAN, 0, "folded", NULL, "constant"},
    {FINDING_OUT_OF_BOUNDS, 4, "local array", NULL, "Index 4 is out of bounds in 'small'"},
    {FINDING_OUT_OF_BOUNDS, 31, "past the end", NULL, "writes bytes 16384 to 16387"},
    {FINDING_OUT_OF_BOUNDS, 0, "negative", NULL, "Index -1"},
    {FINDING_UNINITIALIZED, 9, "maybe unset", "decision", "'unset'"},
    {FINDING_UNINITIALIZED, 0, "shared gap", "gap stored", "'tile'"},
    {FINDING_UNINITIALIZED, 0, "partial", "alpha stored", "A parameter"},
    {FINDING_DIVERGENT_BARRIER, 0, "in a branch", "after the branch", "Only 40 of"},
    {FINDING_DIVERGENT_BARRIER, 0, "after a return", "early return", "returned"},
};

enum {
    BETWEEN_GROUPS = 3,
    ESCAPING_NAN = 7,
    CLAMPED_INFINITY = 8,
    HARMLESS = ARRAY_COUNT(mistakes),
    FILLS_AN_IMAGE,
    NAN_AS_BITS,
};

static struct rig *run(uint32_t variant, uint32_t checks, const struct finding **findings,
                       size_t *count)
{
    struct rig *rig = rig_fresh();
    rig->variant = variant;
    rig->options.checks = checks;
    rig_open(rig, "mistakes.comp");
    rig_dispatch(rig, 2);
    *count = machine_findings(rig->machine, findings);
    return rig;
}

TEST(each_mistake_is_one_finding_with_its_lines_and_thread)
{
    for (uint32_t variant = 0; variant < ARRAY_COUNT(mistakes); variant++) {
        const struct mistake *mistake = &mistakes[variant];
        const struct finding *found;
        size_t count;
        struct rig *rig = run(variant, FINDING_ALL, &found, &count);
        if (count != 1 || found->kind != mistake->kind || !strstr(found->message, mistake->words))
            fail_msg("%s: %zu findings: %s", mistake->place, count, count ? found->message : "");
        assert_int_equal(rig_line(rig, found->place.instruction), rig_label(rig, mistake->place));
        assert_int_equal(found->place.thread, mistake->thread);
        assert_int_equal(found->has_other, mistake->other != NULL);
        if (mistake->other)
            assert_int_equal(rig_line(rig, found->other.instruction),
                             rig_label(rig, mistake->other));
        run(variant, FINDING_ALL & ~(1 << mistake->kind), &found, &count);
        assert_int_equal(count, 0);
    }
}

TEST(a_race_between_groups_names_both)
{
    const struct finding *found;
    size_t count;
    run(BETWEEN_GROUPS, FINDING_ALL, &found, &count);
    assert_int_equal(found->place.group[0], 1);
    assert_int_equal(found->other.group[0], 0);
}

TEST(a_nan_says_whether_it_left_the_shader)
{
    const struct finding *found;
    size_t count;
    run(ESCAPING_NAN, FINDING_ALL, &found, &count);
    assert_true(found->escapes);
    assert_int_equal(found->count, 2 * (64 - 6));
    run(NAN_AS_BITS, FINDING_ALL, &found, &count);
    assert_true(count == 1 && found->escapes);
    run(CLAMPED_INFINITY, FINDING_ALL, &found, &count);
    assert_false(found->escapes);
}

TEST(common_idioms_raise_no_alarm)
{
    const struct finding *found;
    size_t count;
    struct rig *rig = run(HARMLESS, FINDING_ALL, &found, &count);
    if (count)
        fail_msg("line %u: %s", rig_line(rig, found->place.instruction), found->message);
    assert_true(rig->buffers[0].floats[1 + 2] == 2 + 1 + 1 + 2 + 7 + 3);
    assert_int_equal(rig->buffers[3].words[0], 2 * 64);
    assert_true(machine_findings_are_complete(rig->machine));
}

TEST(threads_that_overhang_an_image_are_a_mistake_only_in_a_group_too_many)
{
    for (uint32_t groups = 2; groups <= 3; groups++) {
        uint8_t pixels[70][4] = {0};
        struct image picture = {70, 1, IMAGE_BYTES, 4, "", pixels};
        struct sampling_texture texture = rig_texture(&picture);
        struct rig *rig = rig_fresh();
        rig->variant = FILLS_AN_IMAGE;
        rig->options.checks = FINDING_ALL;
        rig->images[4].texture = &texture;
        rig_open(rig, "mistakes.comp");
        rig_dispatch(rig, groups);
        assert_int_equal(pixels[69][3], 255);
        assert_int_equal(machine_findings(rig->machine, &(const struct finding *){0}), groups - 2);
        sampling_texture_release(&texture);
    }
}

TEST(an_empty_slot_is_named_as_the_cause)
{
    uint8_t pixel[4] = {0};
    struct image picture = {1, 1, IMAGE_BYTES, 4, "", pixel};
    struct sampling_texture texture = rig_texture(&picture);
    texture.is_missing = true;
    struct rig *rig = rig_fresh();
    rig->variant = FILLS_AN_IMAGE;
    rig->options.checks = FINDING_ALL;
    rig->images[4].texture = &texture;
    rig_open(rig, "mistakes.comp");
    rig_dispatch(rig, 2);
    const struct finding *found;
    assert_int_equal(machine_findings(rig->machine, &found), 1);
    assert_non_null(strstr(found->message, "'picture', to which nothing usable is bound"));
    sampling_texture_release(&texture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_mistake_is_one_finding_with_its_lines_and_thread),
        cmocka_unit_test(a_race_between_groups_names_both),
        cmocka_unit_test(a_nan_says_whether_it_left_the_shader),
        cmocka_unit_test(common_idioms_raise_no_alarm),
        cmocka_unit_test(threads_that_overhang_an_image_are_a_mistake_only_in_a_group_too_many),
        cmocka_unit_test(an_empty_slot_is_named_as_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, rig_close);
}
