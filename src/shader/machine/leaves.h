#pragma once

#include "shader/machine/module.h"

// Calls `visit` for each leaf that module_leaves would list, until it returns false, and returns
// whether it never did. A leaf's name lasts for that call.
bool leaves_visit(const struct module *module, const struct module_variable *variable,
                  bool (*visit)(void *context, const struct module_leaf *leaf), void *context);
