/* A DLL that the metronome imports. It looks a clock up as it starts, as Microsoft's C++ library
 * does. */

#include <windows.h>

static BOOL(WINAPI *remembered)(LARGE_INTEGER *count);

__attribute__((constructor)) static void look_up(void)
{
    remembered =
        (void *)GetProcAddress(GetModuleHandleA("kernel32.dll"), "QueryPerformanceCounter");
}

__declspec(dllexport) BOOL WINAPI engine_count(LARGE_INTEGER *count)
{
    return remembered(count);
}
