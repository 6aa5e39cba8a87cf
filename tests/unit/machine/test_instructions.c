// Shaders that check their own results against numbers that were worked out beforehand. Each runs
// as glslang compiles it and as the optimiser rewrites it, with every check for findings on.
#include <stdio.h>

#include "rig.h"

enum {
    PASSED,
    FAILED,
    FIRST_LINE,
};

static struct rig *prepare(void)
{
    struct rig *rig = rig_fresh();
    rig->options.checks = FINDING_ALL & ~(1 << FINDING_NAN);
    for (int binding = 1; binding <= 4; binding++)
        for (int i = 0; i < RIG_WORDS; i++)
            rig->buffers[binding].floats[i] = rig->buffers[RIG_BINDINGS - 1].floats[i] = i;
    return rig;
}

static void run(struct rig *rig, const char *name, bool is_optimized, uint32_t least)
{
    char file[64];
    (void)snprintf(file, sizeof(file), "%s%s", name, is_optimized ? ".optimized" : "");
    rig_open(rig, file);
    rig_dispatch(rig, 2);
    const uint32_t *verdict = rig->buffers[0].words;
    if (verdict[FAILED])
        fail_msg("%s: line %u does not hold", file, verdict[FIRST_LINE]);
    assert_true(verdict[PASSED] >= least);
    const struct finding *findings;
    if (machine_findings(rig->machine, &findings))
        fail_msg("%s: line %u: %s", file, rig_line(rig, findings->place.instruction),
                 findings->message);
}

TEST(floats_vectors_and_matrices_compute_rightly)
{
    for (int optimizes = 0; optimizes < 2; optimizes++)
        run(prepare(), "floats.comp", optimizes, 2 * 3 * 45);
}

TEST(integers_of_every_width_compute_rightly)
{
    for (int optimizes = 0; optimizes < 2; optimizes++)
        run(prepare(), "integers.comp", optimizes, 2 * 2 * 20);
}

TEST(threads_keep_their_own_ways_through_loops_calls_and_barriers)
{
    for (int optimizes = 0; optimizes < 2; optimizes++)
        run(prepare(), "flow.comp", optimizes, 2 * 60 * 7);
}

TEST(subgroups_of_any_size_work_together_and_reconverge)
{
    for (uint32_t size = 8; size <= 128; size *= 2) {
        for (int optimizes = 0; optimizes < 2; optimizes++) {
            struct rig *rig = prepare();
            rig->options.subgroup_size = size;
            rig->variant = optimizes;
            run(rig, "subgroups.comp", optimizes, 2 * 128 * 25);
        }
    }
}

TEST(blocks_of_every_layout_are_read_and_written)
{
    static const uint32_t written[] = {
        0x04030201, 0xfffe0000, 0xc0003c00, 0xf0000000, 0,          0xffffffff, 0x3fc00000,
        0xfffffffd, 0x3f800000, 0x40400000, 0x40000000, 0x40800000, 1,          0,
    };
    for (int optimizes = 0; optimizes < 2; optimizes++) {
        struct rig *rig = prepare();
        run(rig, "layouts.comp", optimizes, 2 * 2 * 7 + 7);
        assert_memory_equal(rig->buffers[5].words, written, sizeof(written));
        assert_int_equal(rig->buffers[6].words[8 + 2], 9);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(floats_vectors_and_matrices_compute_rightly),
        cmocka_unit_test(integers_of_every_width_compute_rightly),
        cmocka_unit_test(threads_keep_their_own_ways_through_loops_calls_and_barriers),
        cmocka_unit_test(subgroups_of_any_size_work_together_and_reconverge),
        cmocka_unit_test(blocks_of_every_layout_are_read_and_written),
    };
    return cmocka_run_group_tests(tests, NULL, rig_close);
}
