/* Exported under names that a tool or its libraries might use. Nobody else may end up in them. */

#include "require.h"

#define CLASH(name)                                                  \
    void name(void)                                                  \
    {                                                                \
        fprintf(stderr, "the program's own %s was called\n", #name); \
        abort();                                                     \
    }

CLASH(XXH3_128bits)
CLASH(XXH3_64bits)
CLASH(ZSTD_compress)
CLASH(ZSTD_compressBound)
CLASH(ZSTD_createCCtx)
CLASH(arena_allocate)
CLASH(arena_create)
CLASH(arena_destroy)
CLASH(error_set)
CLASH(json_object)
CLASH(json_string)
CLASH(log_message)
CLASH(map_get)
CLASH(map_put)
CLASH(map_remove)
CLASH(vector_push)
