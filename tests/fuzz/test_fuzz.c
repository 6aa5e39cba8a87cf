// A short seeded run of each fuzz target, and the inputs with which `make fuzz` has found faults.
#include <string.h>

#include "fixture.h"
#include "target.h"

static void run_briefly(void **state)
{
    const struct target *target = *state;
    input_list seeds = {0};
    target->add_seeds(&seeds);
    VECTOR_EACH(seed, &seeds)
        if (!target->run(seed->data, seed->size))
            fail_msg("seed %td is refused", seed - seeds.items);
    unsigned taken = 0;
    for (unsigned run = 0; run < target->short_runs; run++) {
        const struct bytes *seed = &seeds.items[run % seeds.count];
        struct bytes input = {memory_copy(seed->data, seed->size), seed->size, seed->size};
        mutate_seed(run * 2654435761U);
        for (unsigned left = 1 + mutate_random(3); left; left--)
            if (!target->mutate || !mutate_random(4) || !target->mutate(&input))
                mutate_bytes(&input, target->words);
        taken += target->run(input.data, input.size);
        bytes_release(&input);
    }
    assert_in_range(taken, target->short_runs / 20, target->short_runs - 1);
    target_release_inputs(&seeds);
}

TEST(inputs_that_found_faults_find_none)
{
    size_t count = 0;
    for (const struct target *const *target = target_table; *target; target++) {
        input_list inputs = {0};
        struct bytes name = {0};
        bytes_print(&name, "%s-*", (*target)->name);
        target_add_files(&inputs, FUZZ_FOLDER "/faults", (const char *)name.data);
        VECTOR_EACH(input, &inputs)
            (*target)->run(input->data, input->size);
        count += inputs.count;
        target_release_inputs(&inputs);
        bytes_release(&name);
    }
    input_list all = {0};
    assert_true(target_add_files(&all, FUZZ_FOLDER "/faults", "[!.]*"));
    assert_int_equal(count, all.count);
    target_release_inputs(&all);
}

#define BRIEFLY(target)                                                                 \
    {                                                                                   \
#target "_bears_mutated_seeds", run_briefly, .initial_state = (void *)&(target) \
    }

int main(void)
{
    const struct CMUnitTest tests[] = {
        BRIEFLY(capture_target), BRIEFLY(spirv_target),
        BRIEFLY(watch_target),   BRIEFLY(control_target),
        BRIEFLY(dap_target),     cmocka_unit_test(inputs_that_found_faults_find_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
