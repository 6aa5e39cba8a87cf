#include "app/live/quirk.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <uchar.h>
#include <unistd.h>

#include "base/memory.h"

#define ASSERTION "Need a positive DeltaTime"

enum {
    PIECE_SIZE = 1 << 20
};

static bool is_code(const char *start, size_t size)
{
    return size >= 4 && (!memcmp(start, "\177ELF", 4) || !memcmp(start, "MZ", 2));
}

// Microsoft's `assert` keeps its text in UTF-16.
static bool holds_assertion(int file, char *piece)
{
    static const char16_t wide[] = u"" ASSERTION;
    for (off_t at = 0;; at += PIECE_SIZE - (off_t)sizeof(wide)) {
        ssize_t size = pread(file, piece, PIECE_SIZE, at);
        if (size <= 0 || (!at && !is_code(piece, (size_t)size)))
            return false;
        if (memmem(piece, (size_t)size, ASSERTION, strlen(ASSERTION)) ||
            memmem(piece, (size_t)size, wide, sizeof(wide) - sizeof(*wide)))
            return true;
    }
}

// A device's file is mapped too, and must not be opened.
static bool file_holds_assertion(const char *path)
{
    struct stat status;
    int file =
        !stat(path, &status) && S_ISREG(status.st_mode) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (file < 0)
        return false;
    char *piece = memory_resize(NULL, PIECE_SIZE);
    bool holds = holds_assertion(file, piece);
    free(piece);
    close(file);
    return holds;
}

bool quirk_needs_frame_time(pid_t process)
{
    char path[64], *line = NULL;
    (void)snprintf(path, sizeof(path), "/proc/%d/exe", process);
    bool needs = file_holds_assertion(path);
    (void)snprintf(path, sizeof(path), "/proc/%d/maps", process);
    FILE *maps = fopen(path, "re");
    for (size_t size = 0; maps && !needs && getline(&line, &size, maps) > 0;) {
        line[strcspn(line, "\n")] = 0;
        const char *file = strchr(line, '/');
        // Each module maps its start. The system's are hundreds of megabytes of drivers.
        needs = file && strstr(line, "p 00000000 ") && strncmp(file, "/usr/lib", 8) != 0 &&
                file_holds_assertion(file);
    }
    free(line);
    if (maps)
        (void)fclose(maps);
    return needs;
}
