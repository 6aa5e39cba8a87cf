// The DLL's start, and its way into each process that this one makes.
#include <string.h>

#include "base/memory.h"
#include "hooks/windows/clocks.h"
#include "hooks/windows/inject.h"
#include "hooks/windows/lower.h"
#include "hooks/windows/patch.h"
#include "hooks/windows/porch.h"

static BOOL follow(BOOL is_made, DWORD flags, const PROCESS_INFORMATION *process, bool is_own)
{
    if (!is_made)
        return FALSE;
    inject_into(process, is_own);
    if (!(flags & CREATE_SUSPENDED))
        ResumeThread(process->hThread);
    return is_made;
}

// NOLINTBEGIN(bugprone-macro-parentheses): its arguments are types
#define FOLLOW(letter, Text)                                                                     \
    static __typeof__(CreateProcess##letter) *create_##letter;                                   \
    static __typeof__(CreateProcessAsUser##letter) *create_as_user_##letter;                     \
    static BOOL WINAPI follow_##letter(                                                          \
        const Text *path, Text *line, SECURITY_ATTRIBUTES *of_process,                           \
        SECURITY_ATTRIBUTES *of_thread, BOOL inherits, DWORD flags, void *environment,           \
        const Text *folder, STARTUPINFO##letter *start, PROCESS_INFORMATION *process)            \
    {                                                                                            \
        return follow(create_##letter(path, line, of_process, of_thread, inherits,               \
                                      flags | CREATE_SUSPENDED, environment, folder, start,      \
                                      process),                                                  \
                      flags, process, true);                                                     \
    }                                                                                            \
    static BOOL WINAPI follow_as_user_##letter(                                                  \
        HANDLE user, const Text *path, Text *line, SECURITY_ATTRIBUTES *of_process,              \
        SECURITY_ATTRIBUTES *of_thread, BOOL inherits, DWORD flags, void *environment,           \
        const Text *folder, STARTUPINFO##letter *start, PROCESS_INFORMATION *process)            \
    {                                                                                            \
        return follow(create_as_user_##letter(user, path, line, of_process, of_thread, inherits, \
                                              flags | CREATE_SUSPENDED, environment, folder,     \
                                              start, process),                                   \
                      flags, process, false);                                                    \
    }
// NOLINTEND(bugprone-macro-parentheses)

FOLLOW(A, char)
FOLLOW(W, WCHAR)

// kernel32's functions of these names, WinExec, ShellExecute and the C runtime all import these.
static const struct patch creators[] = {
    {"kernelbase.dll", "CreateProcessA", follow_A, (void **)&create_A},
    {"kernelbase.dll", "CreateProcessW", follow_W, (void **)&create_W},
    {"kernelbase.dll", "CreateProcessAsUserA", follow_as_user_A, (void **)&create_as_user_A},
    {"kernelbase.dll", "CreateProcessAsUserW", follow_as_user_W, (void **)&create_as_user_W},
};

BOOL WINAPI DllMain(HINSTANCE own, DWORD reason, void *reserved)
{
    (void)reserved;
    if (reason != DLL_PROCESS_ATTACH || !inject_receive())
        return TRUE;
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_PIN | GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS,
                       (const WCHAR *)own, &own);
    patch_install(creators, ARRAY_COUNT(creators));
    if (porch.address.is_live)
        clocks_start();
    lower_start();
    if (!door_wants_lower(porch.api))
        direct3d_start();
    patch_remembered();
    return TRUE;
}
