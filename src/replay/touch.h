// What the back ends share in answering INQUIRY_TOUCHES.
#pragma once

#include "replay/probe.h"

// Of queries that have not been read, for each of which a driver may keep much.
enum {
    TOUCH_PENDING_LIMIT = 4096
};

// A query counts the samples of every layer, so a layered draw that passes one is then put to the
// back end's `probe`.
static inline bool touch_reaches_layer(struct replay *replay, inquiry_function *probe,
                                       const struct touches_question *asked,
                                       const struct touch *touch, bool *reaches)
{
    struct probe_question question = {touch->event, .changes = PROBE_ALL_PASS,
                                      .layer = touch->layer, .region = {asked->x, asked->y, 1, 1},
                                      .part = touch->part};
    struct answer answer = {0};
    bool worked = probe(replay, &question, &answer);
    *reaches = worked && ANSWER_ITEMS(&answer, PROBE_PART_RESULT, struct probe_result)->passed;
    answer_release(&answer);
    return worked;
}

// Adds a touch to the answer, unless it is layered and misses the layer.
static inline bool touch_add(struct replay *replay, inquiry_function *probe,
                             const struct touches_question *asked, const struct touch *touch,
                             bool is_layered, struct answer *answer)
{
    bool reaches = true;
    bool worked = !is_layered || touch_reaches_layer(replay, probe, asked, touch, &reaches);
    if (reaches)
        ANSWER_ADD(answer, 0, *touch);
    return worked;
}
