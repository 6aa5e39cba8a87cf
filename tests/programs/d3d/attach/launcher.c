/*
 * launcher.exe wait LINE    runs a command line with an environment of its own, and ends as that
 * does launcher.exe leave LINE   starts it by WinExec, and ends at once launcher.exe echo ...
 * prints its own command line and folder, copies its input to its errors, and ends with status 7
 */

#include "require.h"

#include <string.h>
#include <wchar.h>
#include <windows.h>

static const char *plain(const WCHAR *text, UINT code_page)
{
    static char bytes[4096];
    REQUIRE(WideCharToMultiByte(code_page, 0, text, -1, bytes, sizeof bytes, NULL, NULL));
    return bytes;
}

static int echo(void)
{
    WCHAR folder[MAX_PATH];
    REQUIRE(GetCurrentDirectoryW(MAX_PATH, folder));
    printf("%s\n", plain(GetCommandLineW(), CP_UTF8));
    printf("%s\n", plain(folder, CP_UTF8));
    for (int letter; (letter = getchar()) != EOF;)
        (void)fputc(letter, stderr);
    return 7;
}

static int run(WCHAR *line)
{
    STARTUPINFOW start = {.cb = sizeof start};
    PROCESS_INFORMATION process;
    DWORD status;
    char environment[] = "SystemRoot=C:\\windows\0WINEBOOTSTRAPMODE=1\0";
    /* Only in a prefix that has nothing installed. */
    if (!getenv("WINEBOOTSTRAPMODE"))
        environment[strlen(environment) + 1] = 0;
    REQUIRE(CreateProcessW(NULL, line, NULL, NULL, TRUE, 0, environment, NULL, &start, &process));
    WaitForSingleObject(process.hProcess, INFINITE);
    REQUIRE(GetExitCodeProcess(process.hProcess, &status));
    return (int)status;
}

int wmain(int count, WCHAR **words)
{
    REQUIRE(count >= 3);
    if (wcscmp(words[1], L"echo") == 0)
        return echo();
    if (wcscmp(words[1], L"wait") == 0)
        return run(words[2]);
    REQUIRE(WinExec(plain(words[2], CP_ACP), SW_SHOW) > 31);
    return 0;
}
