// `drawscope-start.exe PROGRAM [ARGUMENTS]` runs a program as `wine` would, with our DLL inside. It
// shares its console and standard handles with it, and ends as that does.
#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>

#include "base/memory.h"
#include "calls/channel.h"
#include "hooks/windows/inject.h"
#include "hooks/windows/porch.h"

enum {
    LINE_LIMIT = 32768, // of a path or a command line
    // Wine's own: the low byte of STATUS_DLL_NOT_FOUND.
    EXIT_NOT_FOUND = 0x35,
};

static bool read_porch(void)
{
    (void)snprintf(porch.api, sizeof(porch.api), "%s", getenv(CHANNEL_API_VARIABLE) ?: "");
    WCHAR own[ARRAY_COUNT(porch.starter.text) - 4];
    if (GetModuleFileNameW(NULL, own, ARRAY_COUNT(own)) >= ARRAY_COUNT(own))
        return false;
    // If it is on none of the prefix's drives, Wine leaves out the start of its path.
    (void)swprintf(porch.starter.text, ARRAY_COUNT(porch.starter.text), L"%ls%ls",
                   wcsncmp(own, L"unix\\", 5) ? L"" : L"\\\\?\\", own);
    return door_read_address(getenv(DOOR_VARIABLE), &porch.address);
}

// Wine quotes a word that has a space, and a file's name has no quotes.
static const WCHAR *skip_word(const WCHAR *line)
{
    line += wcsspn(line, L" \t");
    for (bool is_quoted = false; *line && (is_quoted || (*line != ' ' && *line != '\t')); line++)
        is_quoted ^= *line == '"';
    return line;
}

static bool is_file(const WCHAR *path)
{
    DWORD attributes = GetFileAttributesW(path);
    return attributes != INVALID_FILE_ATTRIBUTES && !(attributes & FILE_ATTRIBUTE_DIRECTORY);
}

// For one that is on none of the prefix's drives. The path is left as it is if there is none.
static bool find_unix_file(const WCHAR *name, WCHAR *path)
{
    static WCHAR whole[LINE_LIMIT];
    (void)swprintf(whole, LINE_LIMIT, L"\\\\?\\unix%ls", name);
    for (WCHAR *slash; (slash = wcschr(whole, '/'));)
        *slash = '\\';
    return is_file(whole) && memcpy(path, whole, sizeof(whole));
}

// Wine runs a name that has a folder, or that is a 64-bit program in this one, by itself. It leaves
// all else to start.exe: a search of PATH, a batch file, a shortcut.
static bool runs_directly(const WCHAR *name, WCHAR *path)
{
    DWORD type, size = GetFullPathNameW(name, LINE_LIMIT, path, NULL);
    if (!size || size >= LINE_LIMIT)
        return false;
    bool is_there = is_file(path) || (*name == '/' && find_unix_file(name, path));
    if (!is_there && wcspbrk(name, L"/\\:"))
        return true;
    if (!is_there && !SearchPathW(NULL, name, L".exe", LINE_LIMIT, path, NULL)) {
        const WCHAR *extension = wcsrchr(name, '.');
        if (extension && !_wcsicmp(extension, L".exe"))
            porch_tell(KNOCK_NOT_FOUND, name);
        return false;
    }
    if (!GetBinaryTypeW(path, &type))
        return false;
    if (type != SCS_64BIT_BINARY)
        porch_tell(KNOCK_32_BIT, path);
    return is_there && type == SCS_64BIT_BINARY;
}

static int refuse(const WCHAR *name)
{
    DWORD reason = GetLastError();
    if (reason == ERROR_FILE_NOT_FOUND || reason == ERROR_PATH_NOT_FOUND) {
        porch_tell(KNOCK_NOT_FOUND, name);
        return EXIT_NOT_FOUND;
    }
    (void)fprintf(stderr, "drawscope: Wine cannot start the program: Windows error %u.\n",
                  (unsigned)reason);
    return 1;
}

// If we are killed, so is the program, as whoever killed us meant. What it starts is its own
// affair.
static void tie_to_us(HANDLE process)
{
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                       JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE |
                                                       JOB_OBJECT_LIMIT_BREAKAWAY_OK |
                                                       JOB_OBJECT_LIMIT_SILENT_BREAKAWAY_OK};
    HANDLE job = CreateJobObjectW(NULL, NULL);
    if (job &&
        SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof(limits)))
        AssignProcessToJobObject(job, process);
}

// Ctrl-C reaches the program too, and it decides.
static BOOL WINAPI ignore_interrupt(DWORD event)
{
    return event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
}

// The system's own faults, a breakpoint, or C++'s. Ctrl-C is none.
static bool is_exception(DWORD status)
{
    return status != STATUS_CONTROL_C_EXIT &&
           (status >> 16 == 0xc000 || status == EXCEPTION_BREAKPOINT || status == 0xe06d7363);
}

int wmain(int count, WCHAR **words)
{
    static WCHAR path[LINE_LIMIT], line[2 * LINE_LIMIT + 16];
    if (count < 2 || !read_porch()) {
        (void)fputs("This program is for `drawscope` to run.\n", stderr);
        return 2;
    }
    const WCHAR *from_name = skip_word(GetCommandLineW());
    if (runs_directly(words[1], path)) {
        (void)swprintf(line, ARRAY_COUNT(line), L"\"%ls\"%ls", path, skip_word(from_name));
    } else {
        memcpy(path + GetSystemDirectoryW(path, MAX_PATH), L"\\start.exe", sizeof(L"\\start.exe"));
        (void)swprintf(line, ARRAY_COUNT(line), L"\"%ls\" /exec%ls", path, from_name);
    }

    SetConsoleCtrlHandler(ignore_interrupt, TRUE);
    STARTUPINFOW start;
    GetStartupInfoW(&start);
    start = (STARTUPINFOW){.cb = sizeof(start), .wShowWindow = start.wShowWindow};
    PROCESS_INFORMATION process;
    if (!CreateProcessW(path, line, NULL, NULL, TRUE, CREATE_SUSPENDED, NULL, NULL, &start,
                        &process))
        return refuse(words[1]);
    tie_to_us(process.hProcess);
    inject_into(&process, true);
    ResumeThread(process.hThread);
    DWORD status = 1;
    WaitForSingleObject(process.hProcess, INFINITE);
    GetExitCodeProcess(process.hProcess, &status);
    // Linux gets only the low byte.
    if (is_exception(status))
        porch_knock(&(struct knock){.kind = KNOCK_CRASHED, .exception = status});
    return (int)status;
}
