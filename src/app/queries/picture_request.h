// The picture that a command's options choose.
#pragma once

#include "app/query.h"
#include "replay/texels.h"

#define PICTURE_PART_OPTIONS OPTION_MIP, OPTION_LAYER, OPTION_FACE, OPTION_SAMPLE, OPTION_ASPECT

struct picture_request {
    struct image_question question;
    struct image_facts facts; // once it has been read
    const char *call;
};

bool picture_request_check(const struct options *options, struct error *error);
// Fills in the question, for the whole picture.
bool picture_request_make(struct document *document, const struct options *options,
                          struct picture_request *request, struct error *error);

// The keys that say what was read.
json_t *picture_request_json(const struct picture_request *request, const struct image *image);
// The same as a line.
void picture_request_print(const struct picture_request *request, const struct image *image,
                           const struct terminal *terminal);
