// Modules that glslang would not make: assembled ones, and damaged ones.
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

// Mostly it changes an operand to a nearby id, which gets furthest into the decoder.
static void mutate(uint32_t *words, size_t count)
{
    static const uint32_t edges[] = {0,  1,  2,      3,       4,         8,
                                     16, 64, 0xffff, 1 << 20, INT32_MAX, UINT32_MAX};
    size_t at = 5, wanted = 5 + fixture_random() % (count - 5);
    while (at + (words[at] >> SpvWordCountShift) <= wanted)
        at += words[at] >> SpvWordCountShift;
    SpvOp opcode = words[at] & SpvOpCodeMask;
    uint64_t dice = fixture_random();
    if (opcode == SpvOpSource || opcode == SpvOpLine || opcode == SpvOpName)
        mutate(words, count);
    else if (wanted == at)
        words[at] = (words[at] & ~SpvOpCodeMask) |
                    (dice % 2 ? dice / 2 % 404 : (opcode + dice / 2 % 9 - 4) & SpvOpCodeMask);
    else if (dice % 4 == 0)
        words[wanted] = edges[dice / 4 % ARRAY_COUNT(edges)];
    else if (dice % 4 == 1)
        words[wanted] = dice / 4 % words[3];
    else
        words[wanted] += dice / 4 % 9 - 4;
}

static void look_at_everything(struct rig *rig)
{
    uint32_t cells[256];
    struct arena arena = {0};
    for (uint32_t id = 0; id < rig->module->spirv.bound; id++) {
        struct machine_value value;
        bool exists = machine_value(rig->machine, 0, id, &value);
        for (int depth = 0; exists && depth < 4; depth++) {
            if (value.type->cells <= ARRAY_COUNT(cells))
                machine_value_read(rig->machine, &value, cells);
            machine_value_image(rig->machine, &value, &(struct machine_image){0});
            exists = machine_value_part(rig->machine, &value,
                                        machine_value_count(rig->machine, &value) - 1, &value);
        }
        const struct module_variable *variable = module_variable_of(rig->module, id);
        if (variable && variable->type->cells <= ARRAY_COUNT(cells))
            module_leaves(rig->module, variable, &arena, &(struct module_leaf *){0});
    }
    arena_release(&arena);
}

// True if it ran.
static bool try_damaged(const char *name, const uint32_t *words, size_t count)
{
    static uint8_t pixels[4 * 4 * 4];
    struct image picture = {4, 4, IMAGE_BYTES, 4, "", pixels};
    struct sampling_texture texture = rig_texture(&picture);
    struct sampling_sampler sampler = {0};
    struct rig *rig = rig_fresh();
    ARRAY_EACH(image, rig->images)
        *image = (struct machine_image){&texture, &sampler};
    struct module_specialization variant = {0, fixture_random() % 20};
    rig->module = module_create(
        &(struct module_options){words, count, rig_stage(name), NULL, &variant, 1, NULL, NULL},
        &rig->error);
    struct machine_options options = {rig_host(rig), .step_limit = 100000, .checks = FINDING_ALL};
    if (rig->module)
        rig->machine = machine_create(rig->module, &options, &rig->error);
    if (!rig->machine) {
        assert_true(rig->error.code && *rig->error.message);
        return false;
    }
    machine_begin(rig->machine, &(struct machine_group){.is_reversible = true});
    assert_int_not_equal(machine_run(rig->machine, NULL, &rig->error), MACHINE_STOPPED);
    uint64_t end = machine_time(rig->machine);
    machine_seek(rig->machine, end / 2, &rig->error);
    assert_int_equal(machine_time(rig->machine), end / 2);
    look_at_everything(rig);
    sampling_texture_release(&texture);
    return true;
}

// MACHINE_MUTATIONS asks for a longer search, which is best made under the sanitizers.
TEST(a_damaged_module_is_refused_or_runs_within_its_memory)
{
    static const char *const names[] = {
        "assembled",           "bodies.comp",   "floats.comp.optimized",
        "flow.comp.optimized", "images.frag",   "integers.comp",
        "layouts.comp",        "mistakes.comp", "patch.tesc",
        "plain.vert",          "quad.frag",     "quad.frag.optimized",
        "strips.geom",         "flow.comp",     "subgroups.comp",
    };
    const char *wanted = getenv("MACHINE_MUTATIONS");
    size_t attempts = wanted ? strtoul(wanted, NULL, 10) : 100, runs = 0;
    ARRAY_EACH(name, names) {
        size_t count;
        uint32_t *original = rig_load(*name, &count);
        for (size_t attempt = 0; attempt < attempts; attempt++) {
            uint32_t *words = memory_copy(original, count * sizeof(*words));
            for (size_t i = 0; i <= attempt % 3; i++)
                mutate(words, count);
            runs += try_damaged(*name, words, count);
            free(words);
        }
        free(original);
    }
    assert_in_range(runs, attempts, attempts * (ARRAY_COUNT(names) - 1));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_other_compilers_emit_runs_rightly),
        cmocka_unit_test(a_block_without_offsets_takes_the_drivers),
        cmocka_unit_test(an_instruction_that_it_lacks_is_named_when_it_is_reached),
        cmocka_unit_test(a_malformed_module_is_refused_with_its_cause),
        cmocka_unit_test(a_damaged_module_is_refused_or_runs_within_its_memory),
    };
    return cmocka_run_group_tests(tests, NULL, rig_close);
}
