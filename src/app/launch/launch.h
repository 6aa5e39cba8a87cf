// Running a program until one of its processes has given the frames that were asked for.
#pragma once

#include "app/launch/settings.h"
#include "capture/writer.h"

struct launch_result {
    struct writer_summary summary;
    char api[32];
    uint64_t first_frame, frames;
    bool is_whole_run;        // the program never presented
    int crash_signal;         // what ended a whole run, or 0
    uint32_t crash_exception; // likewise, of a Windows program
    int exit_status;          // with --keep-running, the program's, as a shell would give it
};

struct launch_request {
    char *const *arguments; // the program's; ends with NULL
    const struct options *options;
    // Called as soon as the file is in place, which may be long before the program ends.
    void (*saved)(const struct launch_request *request, const struct launch_result *result);
    // Called with a sentence when something happens that the user should know of at once.
    void (*warn)(const char *sentence);
    const struct settings *settings;
};

// Makes this process a subreaper, and leaves the signals that ask it to stop blocked.
bool launch_capture(const struct launch_request *request, struct launch_result *result,
                    struct error *error);
