// A fuzz target feeds one untrusted input to a parser, and then uses all that the parser made of
// it. libFuzzer drives the targets for long (fuzzer.c), and a unit test briefly (test_fuzz.c).
#pragma once

#include <stdio.h>

#include "app/json.h"
#include "base/bytes.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/vector.h"

typedef VECTOR(struct bytes) input_list;

struct target {
    const char *name;
    void (*add_seeds)(input_list *seeds);
    // Whether the parser took the input, as it must every seed. A fault ends the process.
    bool (*run)(const uint8_t *data, size_t size);
    // Optional. It makes a change that keeps the input's framing, or returns false.
    bool (*mutate)(struct bytes *input);
    const char *words; // worth putting into an input, with spaces between them
    size_t size_limit;
    unsigned short_runs; // for the unit test
};

extern const struct target capture_target, spirv_target, watch_target, control_target, dap_target;

// Ends with NULL.
extern const struct target *const target_table[];

#define REQUIRE(condition) ((condition) ? (void)0 : target_fail(__FILE__, __LINE__, #condition))
_Noreturn void target_fail(const char *file, int line, const char *condition);
// A refusal has a code and a sentence.
void target_check_error(const struct error *error);
json_t *target_parse_json(const void *text, size_t size);

// The linker sends every other file's calls of a function to its mock, if meson.build lists it.
// NOLINTBEGIN(bugprone-macro-parentheses): it declares its argument
#define MOCK(name) __typeof__(name) __wrap_##name;
// NOLINTEND(bugprone-macro-parentheses)

struct bytes target_read(int descriptor);
// False if the folder has no file whose name matches.
bool target_add_files(input_list *inputs, const char *folder, const char *pattern);
void target_add_input(input_list *inputs, const void *data, size_t size);
void target_release_inputs(input_list *inputs);

// -- mutate.c --

void mutate_seed(unsigned seed);
uint32_t mutate_random(uint32_t limit); // below it; 0 if that is 0
#define ANY_OF(array) (array)[mutate_random(ARRAY_COUNT(array))]

// `with` may point into the input.
void mutate_splice(struct bytes *input, size_t at, size_t size, const void *with, size_t with_size);
// For where there is no libFuzzer.
void mutate_bytes(struct bytes *input, const char *words);
// For an input that is JSON documents, one to a line.
bool mutate_json(struct bytes *input, const char *words);
bool mutate_spirv(struct bytes *input);
