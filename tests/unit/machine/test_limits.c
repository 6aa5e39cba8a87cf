// Shaders past the limits of docs/limits.md are refused under a cap on memory, by the limit's name.
#include <fcntl.h>
#include <spirv/unified1/GLSL.std.450.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "rig.h"
#include "shader/source/compile.h"
#include "shader/source/source_map.h"
#include "shader/spirv_limits.h"

// The ids that every module here has.
enum {
    MAIN = 1,
    EXTENDED,
    VOID,
    PROCEDURE,
    WORD,
    FIRST_FREE,
    BOUND_INDEX = 3,
};

static VECTOR(uint32_t) words;

static void put(SpvOp opcode, const uint32_t *operands, uint32_t count)
{
    VECTOR_PUSH(&words, (count + 1) << SpvWordCountShift | opcode);
    for (uint32_t i = 0; i < count; i++)
        VECTOR_PUSH(&words, operands[i]);
}

#define PUT(opcode, ...) \
    put(SpvOp##opcode, (const uint32_t[]){__VA_ARGS__}, sizeof((uint32_t[]){__VA_ARGS__}) / 4)
// These two give the result's id.
#define TYPE(opcode, ...) \
    (PUT(Type##opcode, words.items[BOUND_INDEX], __VA_ARGS__), words.items[BOUND_INDEX]++)
#define VALUE(opcode, type, ...) \
    (PUT(opcode, type, words.items[BOUND_INDEX], ##__VA_ARGS__), words.items[BOUND_INDEX]++)

static void begin_module(uint32_t threads)
{
    static const uint32_t header[] = {SpvMagicNumber, 0x10300, 0, FIRST_FREE, 0};
    uint32_t name[4] = {0};
    memcpy(name, "GLSL.std.450", sizeof("GLSL.std.450"));
    ARRAY_EACH(word, header)
        VECTOR_PUSH(&words, *word);
    PUT(ExtInstImport, EXTENDED, name[0], name[1], name[2], name[3]);
    PUT(EntryPoint, SpvExecutionModelGLCompute, MAIN, 'm');
    PUT(ExecutionMode, MAIN, SpvExecutionModeLocalSize, threads, 1, 1);
    PUT(TypeVoid, VOID);
    PUT(TypeFunction, PROCEDURE, VOID);
    PUT(TypeInt, WORD, 32, 0);
}

static uint32_t array_of(uint32_t type, uint32_t count)
{
    uint32_t length = VALUE(Constant, WORD, count);
    return TYPE(Array, type, length);
}

static void add_variable(SpvStorageClass storage, uint32_t type)
{
    uint32_t pointer = TYPE(Pointer, storage, type);
    (void)VALUE(Variable, pointer, storage);
}

static void begin_function(uint32_t id)
{
    PUT(Function, VOID, id, 0, PROCEDURE);
    uint32_t label = words.items[BOUND_INDEX]++;
    PUT(Label, label);
}

static void end_function(void)
{
    put(SpvOpReturn, NULL, 0);
    put(SpvOpFunctionEnd, NULL, 0);
}

static void expect_limit(const struct error *error, const char *limit)
{
    if (error->code != ERROR_LIMIT || !strstr(error->message, limit))
        fail_msg("%s", error->message);
}

static void expect_refusal(const char *limit)
{
    struct error error = {0};
    struct module *module = module_create(
        &(struct module_options){words.items, words.count, .stage = SpvExecutionModelGLCompute},
        &error);
    VECTOR_RELEASE(&words);
    assert_null(module ? machine_create(module, &(struct machine_options){0}, &error) : NULL);
    module_destroy(module);
    expect_limit(&error, limit);
}

static void finish_and_expect_refusal(const char *limit)
{
    begin_function(MAIN);
    end_function();
    expect_refusal(limit);
}

TEST(too_many_bytes_or_ids_are_refused)
{
    struct error error;
    words.count = SPIRV_SIZE_LIMIT / 4 + 1;
    words.items = memory_allocate(4 * words.count);
    assert_null(source_map_create(words.items, words.count, false, &error));
    expect_limit(&error, "64 MiB");
    expect_refusal("64 MiB");
    begin_module(1);
    words.items[BOUND_INDEX] = SPIRV_BOUND_LIMIT;
    finish_and_expect_refusal("4194303 ids");
}

TEST(too_deep_types_or_calls_are_refused)
{
    begin_module(1);
    for (uint32_t i = 0, type = WORD; i < MODULE_DEPTH_LIMIT; i++)
        type = array_of(type, 1);
    finish_and_expect_refusal("types nest more than 128");

    begin_module(1);
    for (uint32_t i = 0, id = MAIN; i <= MODULE_DEPTH_LIMIT; i++) {
        begin_function(id);
        id = words.items[BOUND_INDEX]++;
        if (i < MODULE_DEPTH_LIMIT)
            (void)VALUE(FunctionCall, VOID, id);
        end_function();
    }
    expect_refusal("calls nest more than 128");
}

TEST(too_many_threads_or_too_large_variables_are_refused)
{
    static const struct {
        uint32_t threads;
        SpvStorageClass storage;
        uint32_t count;
        const char *limit;
    } cases[] = {
        {2049, SpvStorageClassPrivate, 1, "2048 threads"},
        {1, SpvStorageClassPrivate, 1 << 22, "16 MB a thread"},
        {2048, SpvStorageClassPrivate, 1 << 17, "1024 MB"},
        {1, SpvStorageClassWorkgroup, (1 << 20) + 1, "4 MB"},
        {1, SpvStorageClassUniformConstant, (1 << 20) + 1, "4 MB"},
        {1, SpvStorageClassStorageBuffer, (1 << 30) + 1, "4 GB"},
    };
    ARRAY_EACH(each, cases) {
        begin_module(each->threads);
        add_variable(each->storage, array_of(WORD, each->count));
        finish_and_expect_refusal(each->limit);
    }
}

TEST(a_few_words_that_stand_for_too_much_are_refused)
{
    begin_module(1);
    uint32_t type = WORD;
    for (int i = 0; i < 25; i++)
        type = TYPE(Struct, type, type);
    add_variable(SpvStorageClassUniform, type);
    finish_and_expect_refusal("131072 members");

    begin_module(1);
    type = TYPE(Float, 32);
    type = TYPE(Vector, type, 4);
    type = TYPE(Matrix, type, 4);
    uint32_t matrix = VALUE(ConstantNull, type);
    begin_function(MAIN);
    for (int i = 0; i < 20000; i++)
        (void)VALUE(ExtInst, type, EXTENDED, GLSLstd450MatrixInverse, matrix);
    end_function();
    expect_refusal("2097152 operations");
}

// The compiler here ends at once, as ours does when its memory runs out.
TEST(too_much_source_is_refused_before_any_compiler_starts)
{
    int script = open("drawscope-compile", O_WRONLY | O_CREAT | O_CLOEXEC, 0700);
    assert_true(dprintf(script, "#!/bin/sh\nexit 3\n") > 0 && !close(script));
    char *text = memset(memory_allocate(SOURCE_SIZE_LIMIT + 2), ' ', SOURCE_SIZE_LIMIT + 1);
    const char *shaders[SOURCE_SHADER_LIMIT + 1] = {text};
    struct source_request request = {.shaders = shaders, .shader_count = 1};
    struct source_compiler *compiler = source_compiler_create("./worker", NULL);
    struct error error;
    assert_false(source_compile(compiler, &request, &(struct bytes){0}, &error));
    expect_limit(&error, "4194304 bytes");
    shaders[0]++;
    assert_false(source_compile(compiler, &request, &(struct bytes){0}, &error));
    expect_limit(&error, "2 GiB");
    ARRAY_EACH(shader, shaders)
        *shader = "";
    request.shader_count = ARRAY_COUNT(shaders);
    assert_false(source_compile(compiler, &request, &(struct bytes){0}, &error));
    expect_limit(&error, "in 256");
    source_compiler_destroy(compiler);
    free(text);
    unlink("drawscope-compile");
}

int main(void)
{
    // AddressSanitizer reserves terabytes.
#ifndef __SANITIZE_ADDRESS__
    setrlimit(RLIMIT_AS, &(struct rlimit){512 << 20, 512 << 20});
#endif
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(too_many_bytes_or_ids_are_refused),
        cmocka_unit_test(too_deep_types_or_calls_are_refused),
        cmocka_unit_test(too_many_threads_or_too_large_variables_are_refused),
        cmocka_unit_test(a_few_words_that_stand_for_too_much_are_refused),
        cmocka_unit_test_setup_teardown(too_much_source_is_refused_before_any_compiler_starts,
                                        fixture_enter_folder, fixture_leave_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
