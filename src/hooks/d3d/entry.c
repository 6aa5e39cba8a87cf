#include "hooks/d3d/entry.h"

#include "hooks/d3d/intercept.h"
#include "hooks/d3d/snapshot/sources.h"

void *entry_originals[METHOD_COUNT];

void entry_intercept(enum method_id id, void *given)
{
    static __thread bool is_inside;
    if (!(method_table[id].flags & METHOD_GIVES_OBJECTS)) {
        intercept_function(id, given, entry_originals[id]);
    } else if (is_inside) {
        method_table[id].call(entry_originals[id], given);
    } else {
        is_inside = true;
        intercept_function(id, given, entry_originals[id]);
        is_inside = false;
    }
}

void direct3d_start(void)
{
    patch_install(entry_patches, entry_count);
    sources_start();
}
