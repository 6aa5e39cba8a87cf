// The paged questions that a lane has answered lately, so that the next page costs no more than its
// length, and a profile is exported with the figures that were shown.
#pragma once

#include "app/http/question.h"

typedef VECTOR(struct question *) answered_list; // the oldest first

// One that has the same result, or NULL.
const struct question *answered_find(const answered_list *answered,
                                     const struct question *question);
// Takes the question, which has just run on the document, and forgets those that it replaces.
void answered_add(answered_list *answered, struct question *question,
                  const struct document *document);
// Call it before another query runs on the document, and before that rests.
void answered_forget_borrowers(answered_list *answered);
void answered_release(answered_list *answered);
