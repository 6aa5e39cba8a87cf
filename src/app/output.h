// A file that appears whole or not at all. Until it is committed it has no name, so that nothing is
// left behind however the process ends.
#pragma once

#include "base/error.h"

struct output {
    int descriptor;   // empty at first, and able to seek
    const char *name; // as the user gave it
    char *path;       // with links followed
    bool is_special;  // a device or a pipe, which is written to and never replaced
    bool is_linkable;
};

// Fails if the file could not be put there. The name must outlive the output.
struct output *output_create(const char *name, struct error *error);
bool output_commit(struct output *output, struct error *error);
void output_destroy(struct output *output);

// A file that never gets a name, in $TMPDIR or else /var/tmp. Returns its descriptor, or -1.
int output_create_unnamed(struct error *error);
