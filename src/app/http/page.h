// The web client's files, which are embedded in the program.
#pragma once

#include "app/http/request.h"

struct page_file {
    const char *name, *type;
    const char *data;
    size_t size;
};

// Written by web/build.mjs. The last has no name.
extern const struct page_file page_files[];

// False if the request's path is none of theirs.
bool page_answer(struct request *request);
