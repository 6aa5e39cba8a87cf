#include "stage.h"

#include <stdio.h>
#include <string.h>

struct stage_log stage_log;

void stage_record(GPA_Logging_Type type, const char *message)
{
    stage_log.messages += type == GPA_LOGGING_MESSAGE;
    stage_log.traces += type == GPA_LOGGING_TRACE;
    if (type == GPA_LOGGING_ERROR) {
        stage_log.errors++;
        (void)snprintf(stage_log.last, sizeof(stage_log.last), "%s", message);
    }
}

void stage_expect_function(const char *call)
{
    size_t length = strcspn(call, "(");
    if (strncmp(stage_log.last, call, length) != 0 || stage_log.last[length] != ':')
        fail_msg("%s logged \"%s\"", call, stage_log.last);
}

void stage_expect_words(const char *words)
{
    if (!strstr(stage_log.last, words))
        fail_msg("\"%s\" is not in \"%s\"", words, stage_log.last);
}

int stage_open(void **state)
{
    *state = stage_create_context();
    OK(GPA_Initialize());
    OK(GPA_OpenContext(*state));
    stage_log = (struct stage_log){0};
    return 0;
}

int stage_close(void **state)
{
    OK(GPA_CloseContext());
    OK(GPA_Destroy());
    stage_destroy_context(*state);
    return 0;
}

void stage_pass(gpa_uint32 samples, int triangles)
{
    OK(GPA_BeginPass());
    for (gpa_uint32 sample = 1; sample <= samples; sample++) {
        OK(GPA_BeginSample(sample));
        stage_draw(sample * triangles);
        OK(GPA_EndSample());
    }
    OK(GPA_EndPass());
}

gpa_uint32 stage_session(gpa_uint32 samples, int triangles)
{
    gpa_uint32 session, passes;
    OK(GPA_GetPassCount(&passes));
    OK(GPA_BeginSession(&session));
    while (passes--)
        stage_pass(samples, triangles);
    OK(GPA_EndSession());
    return session;
}

gpa_uint32 stage_index(const char *name)
{
    gpa_uint32 index;
    OK(GPA_GetCounterIndex(name, &index));
    return index;
}

double stage_read(gpa_uint32 session, gpa_uint32 sample, const char *name)
{
    gpa_uint32 index = stage_index(name);
    gpa_float64 value;
    OK(GPA_GetSampleFloat64(session, sample, index, &value));
    return value;
}

void stage_expect_health(void)
{
    assert_int_equal(stage_read(stage_session(1, 5), 1, "VerticesIn"), 15);
}
