// The frame debugger's requests. Each has a header of its own, with its question and the parts of
// its answer. All is plain data, and a question's padding is zeroed, since answers are remembered
// by their questions' bytes.
#pragma once

#include "base/bytes.h"

enum inquiry {
    INQUIRY_IMAGE,    // texels.h
    INQUIRY_USAGE,    // texels.h
    INQUIRY_PIPELINE, // pipeline.h
    INQUIRY_MESH,     // mesh.h
    INQUIRY_PROBE,    // probe.h
    INQUIRY_TOUCHES,  // probe.h
    INQUIRY_MESSAGES, // messages.h
    INQUIRY_SHADING,  // shading.h
    INQUIRY_BYTES,    // shading.h
    INQUIRY_COUNT,
};

enum {
    ANSWER_PARTS = 4
};

// A zeroed one is empty.
struct answer {
    struct bytes parts[ANSWER_PARTS];
};

void answer_release(struct answer *answer);

// Appends one value to a part.
#define ANSWER_ADD(answer, part, ...) \
    bytes_append(&(answer)->parts[part], &(__VA_ARGS__), sizeof(__VA_ARGS__))
// A part as an array, and its length.
#define ANSWER_ITEMS(answer, part, type) ((type *)(answer)->parts[part].data)
#define ANSWER_COUNT(answer, part, type) ((answer)->parts[part].size / sizeof(type))

struct replay;
typedef bool inquiry_function(struct replay *replay, const void *question, struct answer *answer);

// Just after an event, or just before it. Before an action that runs from a glBegin to a glEnd is
// before the glBegin. Hidden calls that lead up to the event have run by then.
struct moment {
    uint64_t event;
    uint64_t is_before;
};

// Pixels from the top left of the image as it is shown. With no width, all of it.
struct region {
    uint32_t x, y, width, height;
};

// One picture of an image. A cube's layer is 6 * its place in the array + its face, and a volume's
// is its slice.
struct picture_place {
    uint64_t resource;
    uint32_t level, layer;
};
