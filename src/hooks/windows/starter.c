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
    DWORD room = ARRAY_COUNT(porch.starter.text);
    return GetModuleFileNameW(NULL, porch.starter.text, room) < room &&
           door_read_address(getenv(DOOR_VARIABLE), &porch.address);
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

// Sets the path of what is to be run, and returns the rest of its command line; or NULL.
static const WCHAR *choose(const WCHAR *name, WCHAR *path, const WCHAR **switches)
{
    const WCHAR *from_name = skip_word(GetCommandLineW());
    DWORD type;
    DWORD size = GetFullPathNameW(name, LINE_LIMIT, path, NULL);
    bool is_there = size && size < LINE_LIMIT && is_file(path);
    size = is_there ? size : SearchPathW(NULL, name, L".exe", LINE_LIMIT, path, NULL);
    bool is_binary = size && size < LINE_LIMIT && GetBinaryTypeW(path, &type);
    if (is_binary && type != SCS_64BIT_BINARY)
        porch_tell(KNOCK_32_BIT, path);
    else if (is_binary && is_there)
        return skip_word(from_name);

    const WCHAR *extension = wcsrchr(porch_file_name(name), '.');
    if (!size && extension && !_wcsicmp(extension, L".exe")) {
        porch_tell(KNOCK_NOT_FOUND, name);
        if (porch_file_name(name) != name)
            return NULL;
    }
    // Wine leaves all else to start.exe: a search of PATH, a batch file, a shortcut.
    size = GetSystemDirectoryW(path, MAX_PATH);
    memcpy(path + size, L"\\start.exe", sizeof(L"\\start.exe"));
    *switches = L" /exec";
    return from_name;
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

int wmain(int count, WCHAR **words)
{
    static WCHAR path[LINE_LIMIT], line[2 * LINE_LIMIT + 16];
    if (count < 2 || !read_porch()) {
        (void)fputs("This program is for `drawscope` to run.\n", stderr);
        return 2;
    }
    const WCHAR *switches = L"", *rest = choose(words[1], path, &switches);
    if (!rest)
        return EXIT_NOT_FOUND;
    (void)swprintf(line, ARRAY_COUNT(line), L"\"%ls\"%ls%ls", path, switches, rest);

    SetConsoleCtrlHandler(ignore_interrupt, TRUE);
    STARTUPINFOW start = {.cb = sizeof(start)};
    PROCESS_INFORMATION process;
    if (!CreateProcessW(path, line, NULL, NULL, TRUE, CREATE_SUSPENDED, NULL, NULL, &start,
                        &process)) {
        (void)fprintf(stderr, "drawscope: Wine cannot start the program: Windows error %u.\n",
                      (unsigned)GetLastError());
        return 1;
    }
    tie_to_us(process.hProcess);
    inject_into(&process);
    ResumeThread(process.hThread);
    DWORD status = 1;
    WaitForSingleObject(process.hProcess, INFINITE);
    GetExitCodeProcess(process.hProcess, &status);
    return (int)status;
}
