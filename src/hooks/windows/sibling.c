#include "hooks/live/hud/sibling.h"

#include "hooks/windows/porch.h"

void *sibling_open(const char *name)
{
    return LoadLibraryW(porch_beside(name).text);
}

void *sibling_find(void *module, const char *function)
{
    return GetProcAddress(module, function);
}

const char *sibling_error(void)
{
    return "a DLL of Drawscope's is missing. Install it again, with `make install`.";
}
