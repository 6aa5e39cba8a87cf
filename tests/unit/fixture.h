// A small made-up API, and captures of it.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "capture/capture.h"
#include "capture/writer.h"

#define TEST(name) static void name(void **state __attribute__((unused)))

// draw(count), upload(data), source(strings), push(name), pop(), swap(), and the presented image.
extern const struct signature fixture_draw, fixture_upload, fixture_source, fixture_push,
    fixture_pop, fixture_swap, fixture_presented;

#define SCALAR(number) ((struct argument){.value.i = (number)})
#define DATA(pointer, bytes) \
    ((struct argument){.value.data = (pointer), .size = (bytes), .form = FORM_DATA})
#define ARGUMENTS(...) ((struct argument[]){__VA_ARGS__})

// A capture file in memory.
struct fixture {
    int descriptor;
    struct writer *writer;
};

struct fixture fixture_begin(void);
#define FIXTURE_ADD(fixture, ...) fixture_add(fixture, (struct call){__VA_ARGS__})
void fixture_add(struct fixture *fixture, struct call call);
// Returns the descriptor, for the caller to close.
int fixture_finish(struct fixture *fixture);
struct capture *fixture_open(struct fixture *fixture);

// The same numbers on every run.
uint64_t fixture_random(void);
void fixture_fill(void *data, size_t size);

// A group's set-up and tear-down, for tests that run in an empty folder and leave it empty.
int fixture_enter_folder(void **state);
int fixture_leave_folder(void **state);
