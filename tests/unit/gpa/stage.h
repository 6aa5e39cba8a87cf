// A context to draw in, which gl_stage.c and ../windows/d3d_scene.c each make, and a record of what
// GPUPerfAPI's front logs.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <drawscope/counters.h>
#include <drawscope/gpa.h>

#define TEST(name) static void name(void **state __attribute__((unused)))
// Each such test starts with a context that is current and open, and nothing enabled.
#define STAGED(name) cmocka_unit_test_setup_teardown(name, stage_open, stage_close)

enum {
    STAGE_PIXELS = 8 * 8
};

extern struct stage_log {
    int errors, messages, traces;
    char last[1024]; // of the errors
} stage_log;

// It must succeed, and log no error.
#define OK(call)                               \
    do {                                       \
        stage_log.errors = 0;                  \
        assert_int_equal(call, GPA_STATUS_OK); \
        assert_int_equal(stage_log.errors, 0); \
    } while (0)
// It must give GPA_STATUS_ERROR_name, and log one error that starts with the function's name.
#define FAILS(name, call)                                \
    do {                                                 \
        stage_log.errors = 0;                            \
        assert_int_equal(call, GPA_STATUS_ERROR_##name); \
        assert_int_equal(stage_log.errors, 1);           \
        stage_expect_function(#call);                    \
    } while (0)

void stage_record(GPA_Logging_Type type, const char *message);
void stage_expect_function(const char *call);
// In the last error.
void stage_expect_words(const char *words);

// For a group. The display stays open: once Mesa is unloaded, its globals look like leaks.
int stage_connect(void **state);
int stage_open(void **state);
int stage_close(void **state);

// What GPA_OpenContext takes. The functions below act on the newest.
void *stage_create_context(void);
void stage_destroy_context(void *context);
enum drawscope_status stage_create_counters(drawscope_context *context);

// Each triangle covers all of STAGE_PIXELS.
void stage_draw(int triangles);
// Groups of 8 by 2 threads.
void stage_dispatch(int x, int y);
// A pass with samples of ids 1 to `samples`. Sample N draws N * `triangles`.
void stage_pass(gpa_uint32 samples, int triangles);
// As many such passes as the enabled counters need.
gpa_uint32 stage_session(gpa_uint32 samples, int triangles);
gpa_uint32 stage_index(const char *name);
double stage_read(gpa_uint32 session, gpa_uint32 sample, const char *name);
// A whole session gives the right count. VerticesIn must be enabled.
void stage_expect_health(void);
