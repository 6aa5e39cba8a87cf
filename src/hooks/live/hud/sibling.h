// A module that lies beside the hooks, loaded privately and for good.
#pragma once

// Each returns NULL on failure, and `sibling_error` then says why.
void *sibling_open(const char *name);
void *sibling_find(void *module, const char *function);
const char *sibling_error(void);
