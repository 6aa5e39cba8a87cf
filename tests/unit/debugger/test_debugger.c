// The debugger on input that no compiler or user would give it. The black-box tests have the rest.
#include <string.h>

#include "rig.h"
#include "shader/debugger/debugger.h"
#include "shader/source/compile.h"

enum {
    HEADER_WORDS = 5,
    ROUNDS = 600,
};

#define ANY_OF(array) (array)[fixture_random() % ARRAY_COUNT(array)]

// A word of text gets a character that shapes GLSL, and any other becomes some id.
static void damage(uint32_t *words, size_t count)
{
    static const char marks[] = "{}()[];#\n=,/*\\:";
    uint32_t *word = &words[HEADER_WORDS + fixture_random() % (count - HEADER_WORDS)];
    if (*word >> 24)
        memset(word, marks[fixture_random() % strlen(marks)], 1);
    else if (!(*word >> SpvWordCountShift))
        *word = (uint32_t)(fixture_random() % words[3]);
}

static void assert_places_exist(const struct source_map *map)
{
    VECTOR_EACH(instruction, &map->instructions) {
        assert_true(instruction->function < map->functions.count);
        assert_true(instruction->place.file < map->files.count);
        assert_true(instruction->place.line <=
                    map->files.items[instruction->place.file].line_count);
        assert_true(instruction->statement <= instruction->place.line);
    }
}

TEST(a_damaged_module_is_refused_or_has_only_lines_that_exist)
{
    size_t count, refused = 0;
    uint32_t *sound = rig_load("bodies.comp", &count);
    for (int round = 0; round < ROUNDS; round++) {
        uint32_t *words = memory_copy(sound, count * sizeof(*words));
        for (int i = 0; i <= round % 8; i++)
            damage(words, count);
        struct error error = {0};
        struct source_map *map = source_map_create(words, count, round % 50 == 0, &error);
        assert_int_equal(error.code, map ? ERROR_NONE : ERROR_BAD_SHADER);
        if (map)
            assert_places_exist(map);
        refused += !map;
        source_map_destroy(map);
        free(words);
    }
    assert_in_range(refused, 1, ROUNDS - 1);
    free(sound);
}

static void make_expression(struct bytes *out, int depth)
{
    static const char *const values[] = {
        "0",  "-1",    "2u",   "0x80000000", "1e30",    "1.5lf",   "-1l", "true",
        "id", "unset", "tile", "energies",   "mat3(2)", "many[3]", "%7",  "ivec2(-1, 64)",
    };
    // Each @ stands for another expression.
    static const char *const forms[] = {
        "(@ + @)",  "(@ * @)",    "(@ / @)",      "(@ % @)",        "(@ << @)",    "(@ < @)",
        "(@ == @)", "(@ && @)",   "(@ ? @ : @)",  "(~@)",           "(@)[@]",      "(@)[@ : @]",
        "(@).yx",   "(@).word",   "(@).length()", "vec3(@, @)",     "mat2(@)",     "int(@)",
        "{@, @}",   "inverse(@)", "cross(@, @)",  "clamp(@, @, @)", "bitCount(@)",
    };
    for (const char *at = depth ? ANY_OF(forms) : ANY_OF(values); *at; at++) {
        if (depth && *at == '@')
            make_expression(out, (int)(fixture_random() % (unsigned)depth));
        else
            bytes_print(out, "%c", *at);
    }
}

TEST(any_expression_has_a_value_or_a_reason)
{
    struct rig *rig = rig_fresh();
    rig->variant = 1;
    rig_open(rig, "bodies.comp");
    machine_begin(rig->machine, &(struct machine_group){.count = {1, 1, 1}, .is_reversible = true});
    const struct spirv *code = &rig->module->spirv;
    struct source_map *map = source_map_create(code->words, code->count, false, &rig->error);
    struct debugger *debugger = debugger_create(rig->module, map, rig->machine, 3);
    assert_non_null(breakpoint_add(debugger, "kinetic", 1, &rig->error));
    debugger_start(debugger, MOTION_CONTINUE);
    struct debugger_stack stack;
    debugger_stack(debugger, 3, &stack);
    assert_int_equal(stack.count, 2);

    int values = 0;
    for (int round = 0; round < 20 * ROUNDS; round++) {
        struct bytes text = {0};
        struct error error = {0};
        struct datum datum;
        make_expression(&text, 1 + round % 3);
        struct watch *watch = watch_create((const char *)text.data, map, &error);
        assert_non_null(watch);
        text.size = 0;
        if (watch_evaluate(watch, &stack.frames[1], &datum, &error))
            datum_print(&datum, 100, &text);
        assert_true((text.size > 0) != (error.code != ERROR_NONE));
        values += text.size > 0;
        watch_destroy(watch);
        bytes_release(&text);
    }
    assert_true(values > ROUNDS);
    debugger_destroy(debugger);
    source_map_destroy(map);
}

TEST(a_source_past_the_limit_is_refused_before_any_compiler_starts)
{
    char *text = memset(memory_allocate(SOURCE_SIZE_LIMIT + 2), ' ', SOURCE_SIZE_LIMIT + 1);
    const char *shaders[] = {text};
    struct source_request request = {.shaders = shaders, .shader_count = 1};
    struct source_compiler *compiler = source_compiler_create("/nonexistent/worker", NULL);
    struct error error;
    assert_false(source_compile(compiler, &request, &(struct bytes){0}, &error));
    assert_int_equal(error.code, ERROR_LIMIT);
    shaders[0]++;
    assert_false(source_compile(compiler, &request, &(struct bytes){0}, &error));
    assert_non_null(strstr(error.message, "/nonexistent/drawscope-compile"));
    source_compiler_destroy(compiler);
    free(text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_damaged_module_is_refused_or_has_only_lines_that_exist),
        cmocka_unit_test(any_expression_has_a_value_or_a_reason),
        cmocka_unit_test(a_source_past_the_limit_is_refused_before_any_compiler_starts),
    };
    return cmocka_run_group_tests(tests, NULL, rig_close);
}
