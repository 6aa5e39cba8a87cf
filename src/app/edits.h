// Reads --edit, and hands the edits to a document's worker.
#pragma once

#include "app/document.h"
#include "app/json.h"

// With `files`, an object of texts, a shader's FILE is one of its keys and no path is opened.
bool edits_apply(struct document *document, const struct options *options, const json_t *files,
                 struct error *error);
