// Stopping, looking, going back, and counting.
#include <string.h>

#include "rig.h"

enum {
    THREADS = 64
};

static struct rig *begin(struct rig *rig, uint32_t turns)
{
    rig->variant = turns;
    rig->options.checks = FINDING_ALL;
    rig_open(rig, "bodies.comp");
    machine_begin(rig->machine, &(struct machine_group){.is_reversible = true});
    return rig;
}

static enum machine_outcome run_to(struct rig *rig, uint32_t thread, const char *label)
{
    return machine_run(rig->machine,
                       &(struct machine_stop){thread, rig_marks(rig, label), NULL, NULL},
                       &rig->error);
}

static enum machine_outcome run_back_to(struct rig *rig, uint32_t thread, const char *label)
{
    return machine_run_back(rig->machine,
                            &(struct machine_stop){thread, rig_marks(rig, label), NULL, NULL},
                            &rig->error);
}

static struct machine_value value_of(struct rig *rig, uint32_t thread, uint32_t id)
{
    struct machine_value value;
    assert_true(machine_value(rig->machine, thread, id, &value));
    return value;
}

static struct machine_value named(struct rig *rig, uint32_t thread, const char *name)
{
    return value_of(rig, thread, rig_variable(rig, name)->id);
}

static struct machine_value part_of(struct rig *rig, struct machine_value value, uint32_t index)
{
    assert_true(machine_value_part(rig->machine, &value, index, &value));
    return value;
}

static double number_of(struct rig *rig, struct machine_value value)
{
    uint32_t cell;
    assert_int_equal(machine_value_read(rig->machine, &value, &cell), MACHINE_DEFINED);
    return module_number(value.type, &cell, 0);
}

TEST(a_stop_in_a_function_shows_every_thread)
{
    struct rig *rig = begin(rig_fresh(), 1);
    assert_int_equal(run_to(rig, 5, "energy"), MACHINE_STOPPED);
    struct machine_thread thread;
    machine_thread(rig->machine, 5, &thread);
    assert_int_equal(thread.state, MACHINE_ACTIVE);
    assert_int_equal(thread.depth, 2);
    assert_int_equal(rig_line(rig, thread.stack[0]), rig_label(rig, "call"));
    assert_int_equal(rig_line(rig, thread.stack[1]), rig_label(rig, "energy"));

    const struct module_instruction *next = &rig->module->instructions[thread.stack[1]];
    uint32_t parameter = rig->module->functions[next->function].parameters[0];
    assert_true(number_of(rig, part_of(rig, value_of(rig, 7, parameter), 0)) == 7);
    assert_true(number_of(rig, part_of(rig, part_of(rig, value_of(rig, 5, parameter), 1), 1)) == 2);
    assert_true(number_of(rig, part_of(rig, named(rig, 5, "tile"), 62)) == 620);
    struct machine_value value = named(rig, 5, "unset");
    assert_int_equal(machine_value_read(rig->machine, &value, &(uint32_t){0}), MACHINE_UNDEFINED);
    assert_false(machine_value(rig->machine, 5, next[1].result, &value));

    machine_thread(rig->machine, 4, &thread);
    assert_int_equal(thread.state, MACHINE_WAITING);
    assert_int_equal(thread.depth, 1);
    assert_int_equal(rig_line(rig, thread.stack[0]), rig_label(rig, "loop"));

    assert_int_equal(run_to(rig, 5, "energy"), MACHINE_FINISHED);
    assert_true(number_of(rig, value_of(rig, 5, next[1].result)) == 5);
    assert_false(machine_value(rig->machine, 4, next[1].result, &value));
    value = part_of(rig, named(rig, 0, "Data"), 1);
    assert_int_equal(machine_value_count(rig->machine, &value), RIG_WORDS - 1);
    assert_true(number_of(rig, part_of(rig, value, 5)) == 10);
    value = part_of(rig, value, RIG_WORDS);
    assert_int_equal(machine_value_read(rig->machine, &value, &(uint32_t){0}), MACHINE_UNREADABLE);
}

TEST(a_thread_does_not_stop_where_only_others_go)
{
    assert_int_equal(run_to(begin(rig_fresh(), 1), 4, "energy"), MACHINE_FINISHED);
}

static bool is_wanted_turn(void *context, struct machine *machine)
{
    (void)machine;
    return number_of(context, named(context, 3, "turn")) == 1234;
}

TEST(going_back_restores_threads_and_buffers_and_counts_nothing_twice)
{
    enum {
        TURNS = 5000 // enough for several checkpoints
    };
    struct rig *rig = begin(rig_fresh(), TURNS);
    const uint32_t *total = &rig->buffers[0].words[0];
    rig_finish(rig);
    uint64_t end = machine_time(rig->machine);
    for (uint32_t turn = TURNS; turn-- > TURNS - 3;) {
        assert_int_equal(run_back_to(rig, 3, "turn"), MACHINE_STOPPED);
        assert_true(number_of(rig, named(rig, 3, "turn")) == turn);
        assert_int_equal(*total, turn * THREADS);
    }
    struct machine_stop stop = {3, rig_marks(rig, "turn"), is_wanted_turn, rig};
    assert_int_equal(machine_run_back(rig->machine, &stop, &rig->error), MACHINE_STOPPED);
    assert_int_equal(*total, 1234 * THREADS);
    assert_int_equal(run_to(rig, 3, "turn"), MACHINE_STOPPED);
    assert_int_equal(*total, 1235 * THREADS);

    assert_int_equal(run_back_to(rig, 3, "energy"), MACHINE_STOPPED);
    assert_true(*total == 0 && rig->buffers[0].floats[1 + 3] == 0);
    assert_int_equal(run_back_to(rig, 3, "energy"), MACHINE_FINISHED);
    assert_int_equal(machine_time(rig->machine), 0);

    assert_int_equal(machine_seek(rig->machine, end, &rig->error), MACHINE_FINISHED);
    assert_true(*total == TURNS * THREADS && rig->buffers[0].floats[1 + 3] == 6);
    const uint8_t *marks = rig_marks(rig, "turn");
    size_t turn = (const uint8_t *)memchr(marks, true, rig->module->instruction_count) - marks;
    assert_int_equal(machine_counts(rig->machine)[turn].threads, TURNS * THREADS);
}

TEST(an_endless_loop_stops_at_the_limit_and_can_be_inspected)
{
    struct rig *rig = rig_fresh();
    rig->options.step_limit = 100000;
    begin(rig, UINT32_MAX);
    assert_int_equal(machine_run(rig->machine, NULL, &rig->error), MACHINE_AT_LIMIT);
    assert_non_null(strstr(rig->error.message, "100,000 steps"));
    assert_in_range(machine_steps(rig->machine), 100000, 100000 + THREADS);
    assert_true(number_of(rig, named(rig, 9, "id")) == 9);
    assert_int_equal(run_back_to(rig, 3, "turn"), MACHINE_STOPPED);
    assert_int_equal(machine_run(rig->machine, NULL, &rig->error), MACHINE_AT_LIMIT);
}

TEST(the_hosts_error_ends_the_run_where_it_was_met)
{
    struct rig *rig = begin(rig_fresh(), 0);
    for (int attempt = 0; attempt < 2; attempt++) {
        assert_int_equal(machine_run(rig->machine, NULL, &rig->error), MACHINE_FAILED);
        assert_string_equal(rig->error.message, "no buffer for Many[12]");
        assert_int_equal(rig_line(rig, machine_instruction(rig->machine)),
                         rig_label(rig, "unbound"));
        assert_int_equal(run_back_to(rig, 3, "energy"), MACHINE_STOPPED);
    }
}

TEST(a_run_that_is_cancelled_can_go_on)
{
    static atomic_bool cancel = true;
    struct rig *rig = rig_fresh();
    rig->options.cancel = &cancel;
    begin(rig, 2);
    assert_int_equal(machine_run(rig->machine, NULL, &rig->error), MACHINE_FAILED);
    assert_int_equal(rig->error.code, ERROR_INTERRUPTED);
    cancel = false;
    rig_finish(rig);
    assert_int_equal(rig->buffers[0].words[0], 2 * THREADS);
}

TEST(instructions_and_divergent_branches_are_counted)
{
    struct rig *rig = rig_fresh();
    rig->variant = 3;
    rig->options.subgroup_size = 16;
    rig_open(rig, "bodies.comp");
    rig_dispatch(rig, 2);
    uint64_t energy = 0, memory = 0, divergent = 0;
    for (uint32_t i = 0; i < rig->module->instruction_count; i++) {
        const struct module_instruction *instruction = &rig->module->instructions[i];
        struct machine_count count = machine_counts(rig->machine)[i];
        if (instruction->cost == MODULE_COST_ALU && rig_line(rig, i) == rig_label(rig, "energy"))
            energy += count.threads;
        if (instruction->cost == MODULE_COST_MEMORY)
            memory += count.threads;
        if (instruction->opcode == SpvOpBranchConditional &&
            rig_line(rig, i) == rig_label(rig, "loop"))
            assert_int_equal(count.branches, 2 * 4 * (3 + 1));
        divergent += count.divergent;
    }
    assert_int_equal(energy, 2 * THREADS / 2 * 3);
    assert_int_equal(memory, 2 * (THREADS + THREADS / 2 + 3 * THREADS));
    assert_int_equal(divergent, 2 * 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stop_in_a_function_shows_every_thread),
        cmocka_unit_test(a_thread_does_not_stop_where_only_others_go),
        cmocka_unit_test(going_back_restores_threads_and_buffers_and_counts_nothing_twice),
        cmocka_unit_test(an_endless_loop_stops_at_the_limit_and_can_be_inspected),
        cmocka_unit_test(the_hosts_error_ends_the_run_where_it_was_met),
        cmocka_unit_test(a_run_that_is_cancelled_can_go_on),
        cmocka_unit_test(instructions_and_divergent_branches_are_counted),
    };
    return cmocka_run_group_tests(tests, NULL, rig_close);
}
