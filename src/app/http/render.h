// Turns a question's result into the answer to a request.
#pragma once

#include "app/http/question.h"

bool render_answer(const struct question *question, const struct question_form *form,
                   struct request *request, struct error *error);
