#include "app/http/answered.h"

#include <string.h>

enum {
    // Of each query that measures. Any other gives the same again, so one result is enough.
    MEASURED_LIMIT = 4
};

const struct question *answered_find(const answered_list *answered, const struct question *question)
{
    VECTOR_EACH(earlier, answered)
        if (question_equals(*earlier, question))
            return *earlier;
    return NULL;
}

static void forget(answered_list *answered, size_t index)
{
    struct question **place = &answered->items[index];
    question_destroy(*place);
    memmove(place, place + 1, (--answered->count - index) * sizeof(struct question *));
}

void answered_add(answered_list *answered, struct question *question,
                  const struct document *document)
{
    size_t alike = 1, limit = question->query->pace == PACE_MEASURING ? MEASURED_LIMIT : 1;
    for (size_t i = answered->count; i--;) {
        const struct question *earlier = answered->items[i];
        if (earlier->query == question->query &&
            (question_equals(earlier, question) || ++alike > limit))
            forget(answered, i);
    }
    question->may_borrow = document->kept.data;
    VECTOR_PUSH(answered, question);
}

void answered_forget_borrowers(answered_list *answered)
{
    for (size_t i = answered->count; i--;)
        if (answered->items[i]->may_borrow)
            forget(answered, i);
}

void answered_release(answered_list *answered)
{
    VECTOR_EACH(question, answered)
        question_destroy(*question);
    VECTOR_RELEASE(answered);
}
