#include "report.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <windows.h>

#include <psapi.h>
#endif

const char *const report_names[REPORT_COUNTERS] = {"GPUTime", "VerticesIn", "SamplesPassed"};

static double totals[REPORT_COUNTERS];
static long sessions;

void report_require(bool condition, const char *problem)
{
    if (condition)
        return;
    fprintf(stderr, "%s\n", problem);
    exit(EXIT_FAILURE);
}

long report_parse_frames(const char *text)
{
    char *end;
    long frames = strtol(text, &end, 10);
    return *end || frames < 0 ? 0 : frames;
}

static void print_values(const double *values)
{
    printf("%.3f ms, %.0f vertices, %.0f samples\n", values[0], values[1], values[2]);
}

void report_session(long frame, const double *values)
{
    sessions++;
    for (int index = 0; index < REPORT_COUNTERS; index++)
        totals[index] += values[index];
    if (frame <= 4) {
        printf("session %ld: ", frame);
        print_values(values);
    }
}

void report_totals(void)
{
    printf("all %ld sessions: ", sessions);
    print_values(totals);
}

static long resident_kibibytes(void)
{
#ifdef _WIN32
    PROCESS_MEMORY_COUNTERS memory;
    report_require(GetProcessMemoryInfo(GetCurrentProcess(), &memory, sizeof memory),
                   "The process's memory cannot be read");
    return (long)(memory.WorkingSetSize / 1024);
#else
    FILE *status = fopen("/proc/self/status", "r");
    report_require(status, "There is no /proc/self/status");
    static const char key[] = "VmRSS:";
    long resident = 0;
    for (char line[256]; fgets(line, sizeof line, status);)
        if (strncmp(line, key, strlen(key)) == 0)
            resident = strtol(line + strlen(key), NULL, 10);
    fclose(status);
    return resident;
#endif
}

void report_memory(long frame)
{
    if (frame % 10000 == 0)
        printf("frame %ld: %ld KiB resident\n", frame, resident_kibibytes());
}
