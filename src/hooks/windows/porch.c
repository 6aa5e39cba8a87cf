#include "hooks/windows/porch.h"

#include <inttypes.h>
#include <stdio.h>
#include <winternl.h>

#include "base/memory.h"

struct porch porch;

HANDLE porch_open(struct door_file file, DWORD access)
{
    // This is how Wine names a file that is on none of its drives.
    char path[80];
    (void)snprintf(path, sizeof(path), "\\\\?\\unix\\proc\\%" PRIu64 "\\fd\\%" PRIu64,
                   porch.address.tool, file.descriptor);
    HANDLE handle =
        CreateFileA(path, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                    OPEN_EXISTING, 0, NULL);
    if (handle == INVALID_HANDLE_VALUE)
        return NULL;
    // GetFileInformationByHandle refuses a pipe.
    uint64_t inode;
    if (!NtQueryInformationFile(handle, &(IO_STATUS_BLOCK){0}, &inode, sizeof(inode),
                                FileInternalInformation) &&
        inode == file.inode)
        return handle;
    CloseHandle(handle);
    return NULL;
}

bool porch_knock(const struct knock *knock)
{
    HANDLE door = porch_open(porch.address.knocks, GENERIC_WRITE);
    if (!door)
        return false;
    bool has_knocked = WriteFile(door, knock, sizeof(*knock), &(DWORD){0}, NULL);
    CloseHandle(door);
    return has_knocked;
}

const WCHAR *porch_file_name(const WCHAR *path)
{
    for (const WCHAR *each = path; *each; each++)
        if (*each == '\\' || *each == '/')
            path = each + 1;
    return path;
}

struct path porch_beside(const char *name)
{
    struct path path = porch.starter;
    WCHAR *place = (WCHAR *)porch_file_name(path.text);
    MultiByteToWideChar(CP_UTF8, 0, name, -1, place,
                        (int)(path.text + ARRAY_COUNT(path.text) - 1 - place));
    return path;
}

void porch_tell(enum knock_kind kind, const WCHAR *path)
{
    struct knock knock = {.kind = kind};
    WideCharToMultiByte(CP_UTF8, 0, porch_file_name(path), -1, knock.program,
                        sizeof(knock.program) - 1, NULL, NULL);
    porch_knock(&knock);
}
