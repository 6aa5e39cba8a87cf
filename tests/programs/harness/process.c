#include "process.h"

#include "options.h"
#include "report.h"
#include "require.h"

#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static int wait_for(pid_t child)
{
    int status;
    REQUIRE(child > 0 && waitpid(child, &status, 0) == child && WIFEXITED(status));
    return WEXITSTATUS(status);
}

void process_start(void)
{
    if (options.change_directory)
        REQUIRE(chdir("/") == 0);
    if (options.fork_first) {
        pid_t child = fork();
        if (child != 0)
            exit(wait_for(child));
    }
}

void process_after_set_up(char **argv)
{
    if (!options.exec_after_set_up)
        return;
    char **kept = argv;
    for (char **argument = argv; *argument; argument++)
        if (strcmp(*argument, "--exec-after-set-up") != 0)
            *kept++ = *argument;
    *kept = NULL;
    REQUIRE(execv("/proc/self/exe", argv) == 0);
}

void process_in_frame(int frame)
{
    if (options.fork_each_frame) {
        pid_t child = fork();
        if (child == 0)
            _exit(0);
        REQUIRE(wait_for(child) == 0);
    }
    if (frame == options.wait_in_frame) {
        char line[80];
        report_line("waiting");
        if (fgets(line, sizeof line, stdin))
            fprintf(stderr, "heard %s", line);
    }
    if (frame == options.crash_in_frame) {
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        raise(SIGSEGV);
    }
    if (options.sleep_milliseconds)
        usleep(1000 * options.sleep_milliseconds);
}

void process_finish(void)
{
    report_line("finished");
    if (options.quick_exit)
        _exit(options.exit_status);
    exit(options.exit_status);
}
