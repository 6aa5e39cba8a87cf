#include "meter.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum {
    FRAMES_A_REPORT = 1000
};

long long meter_thread_nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec * 1000000000LL + now.tv_nsec;
}

static long resident_bytes(pid_t process)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/statm", process);
    FILE *file = fopen(path, "r");
    long pages;
    if (!file || fscanf(file, "%*d %ld", &pages) != 1) {
        perror(path);
        exit(1);
    }
    fclose(file);
    return pages * sysconf(_SC_PAGESIZE);
}

void meter_report_resident(long frame)
{
    if (frame % FRAMES_A_REPORT == 0)
        printf("resident: %ld %ld %ld\n", frame, resident_bytes(getpid()),
               resident_bytes(getppid()));
}
