// Modules that glslang would not make: assembled ones, and malformed ones.
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "rig.h"

static struct rig *begin_assembled(struct rig *rig, uint32_t variant)
{
    rig->variant = variant;
    for (uint32_t i = 0; i < RIG_WORDS; i++)
        rig->buffers[1].words[i] = 4 * i;
    rig_open(rig, "assembled");
    machine_begin(rig->machine, &(struct machine_group){0});
    return rig;
}

TEST(what_other_compilers_emit_runs_rightly)
{
    struct rig *rig = begin_assembled(rig_fresh(), 0);
    rig_finish(rig);
    // By std140, pairs[1].right.y is at 16 + 16 + 8 + 4.
    const uint32_t expected[] = {44, -1, 1 + 1 + 9 + 4, 2048, 3, 1, 2};
    assert_memory_equal(rig->buffers[0].words, expected, sizeof(expected));
}

static bool place(void *context, const char *block, bool is_storage, const char *member,
                  struct module_placement *placement)
{
    static const struct {
        const char *name;
        uint32_t offset;
    } members[] = {{"pairs[0].left", 100}, {"pairs[0].right", 104}, {"pairs[1].left", 200}};
    assert_true(!context && !strcmp(block, "Loose") && !is_storage);
    ARRAY_EACH(each, members)
        if (!strcmp(each->name, member))
            placement->offset = each->offset;
    return placement->offset;
}

TEST(a_block_without_offsets_takes_the_drivers)
{
    struct rig *rig = rig_fresh();
    rig->decoding.place = place;
    rig_finish(begin_assembled(rig, 0));
    assert_int_equal(rig->buffers[0].words[0], 200 + 4 + 4);
}

TEST(an_instruction_that_it_lacks_is_named_when_it_is_reached)
{
    struct rig *rig = begin_assembled(rig_fresh(), 1);
    assert_int_equal(machine_run(rig->machine, NULL, &rig->error), MACHINE_FAILED);
    assert_int_equal(rig->error.code, ERROR_UNSUPPORTED);
    assert_non_null(strstr(rig->error.message, "OpReadClockKHR"));
    rig = begin_assembled(rig_fresh(), 2);
    assert_int_equal(machine_run(rig->machine, NULL, &rig->error), MACHINE_FAILED);
    assert_non_null(strstr(rig->error.message, "OpUnreachable"));
}

static void expect_refusal(struct module_options options, const char *words)
{
    struct error error;
    assert_null(module_create(&options, &error));
    assert_int_equal(error.code, ERROR_BAD_SHADER);
    if (!strstr(error.message, words))
        fail_msg("%s", error.message);
}

TEST(a_malformed_module_is_refused_with_its_cause)
{
    size_t count, function = 0, call = 0;
    uint32_t *words = rig_load("bodies.comp", &count);
    struct module_options options = {words, count, .stage = SpvExecutionModelGLCompute};
    struct module_options changed = options;
    changed.count--;
    expect_refusal(changed, "has no end");
    changed.count = 0;
    expect_refusal(changed, "header");
    changed = options;
    changed.entry = "other";
    expect_refusal(changed, "no entry point other");
    for (size_t i = 5; !call; i += words[i] >> SpvWordCountShift) {
        function = (words[i] & SpvOpCodeMask) == SpvOpFunction ? i : function;
        call = (words[i] & SpvOpCodeMask) == SpvOpFunctionCall ? i : 0;
    }
    words[call + 4] = words[call + 2];
    expect_refusal(options, "uses a value that is not defined");
    words[call + 3] = words[function + 2];
    expect_refusal(options, "call itself");
    free(words);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_other_compilers_emit_runs_rightly),
        cmocka_unit_test(a_block_without_offsets_takes_the_drivers),
        cmocka_unit_test(an_instruction_that_it_lacks_is_named_when_it_is_reached),
        cmocka_unit_test(a_malformed_module_is_refused_with_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, rig_close);
}
