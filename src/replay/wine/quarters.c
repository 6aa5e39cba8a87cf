#include "replay/wine/quarters.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

enum {
    QUARTERS_LIMIT = 1000,
    OPEN_FOLDERS = 16,
    ROOM_NEEDED = 512 << 10,
    CANNOT_RUN = 127,
};

// With all that lead to it. Wine runs only in a folder that its user owns.
static bool make_folder(char *path)
{
    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = 0;
        (void)mkdir(path, S_IRWXU);
        *slash = '/';
    }
    struct stat status;
    if ((mkdir(path, S_IRWXU) && errno != EEXIST) || lstat(path, &status))
        return false;
    errno = EACCES;
    return S_ISDIR(status.st_mode) && status.st_uid == getuid() &&
           !(status.st_mode & (S_IWGRP | S_IWOTH)) && !access(path, W_OK);
}

static bool take_under(struct quarters *quarters, const char *base, const char *name)
{
    char parent[PATH_MAX - 16];
    errno = ENAMETOOLONG;
    if (snprintf(parent, sizeof(parent), "%s/%s", base, name) >= (int)sizeof(parent) ||
        !make_folder(parent))
        return false;
    for (unsigned number = 0; number < QUARTERS_LIMIT; number++) {
        (void)snprintf(quarters->path, sizeof(quarters->path), "%s/%u", parent, number);
        if (!make_folder(quarters->path) ||
            (quarters->lock = open(quarters->path, O_RDONLY | O_DIRECTORY | O_CLOEXEC)) < 0)
            return false;
        if (!flock(quarters->lock, LOCK_EX | LOCK_NB))
            return true;
        int failure = errno;
        close(quarters->lock);
        errno = failure;
        if (failure != EWOULDBLOCK)
            return false;
    }
    return false;
}

static const char *absolute_path_in(const char *variable)
{
    const char *path = getenv(variable);
    return path && *path == '/' ? path : NULL;
}

bool quarters_take(struct quarters *quarters, struct error *error)
{
    const char *cache = absolute_path_in("XDG_CACHE_HOME"), *home = absolute_path_in("HOME");
    const char *temporary = absolute_path_in("TMPDIR") ?: "/tmp";
    char name[64];
    (void)snprintf(name, sizeof(name), "drawscope-wine-%u", getuid());
    if (!(cache ? take_under(quarters, cache, "drawscope/wine")
                : home && take_under(quarters, home, ".cache/drawscope/wine")) &&
        !take_under(quarters, temporary, name))
        return FAIL(error, ERROR_IO,
                    "Cannot make a folder for Wine in your cache, nor in %s: %s. Set "
                    "XDG_CACHE_HOME to a folder that you can write to.",
                    temporary, strerror(errno));
    // One that was killed half-way has left its files.
    quarters_empty(quarters);
    // On a full disk Wine would only exit.
    struct statvfs disk;
    return fstatvfs(quarters->lock, &disk) || !disk.f_blocks ||
           disk.f_bavail * disk.f_frsize >= ROOM_NEEDED ||
           FAIL(error, ERROR_NO_SPACE,
                "The disk of %s, Wine's folder, is full. Free some space, or set XDG_CACHE_HOME to "
                "another place.",
                quarters->path);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind;
    if (place->level)
        (void)remove(path);
    return 0;
}

void quarters_empty(const struct quarters *quarters)
{
    // A prefix has a link to the root, which must not be followed.
    (void)nftw(quarters->path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

bool quarters_write(const struct quarters *quarters, const char *name, const void *data,
                    size_t size, struct error *error)
{
    int file =
        openat(quarters->lock, name, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, S_IRUSR | S_IWUSR);
    errno = file < 0 ? errno : ENOSPC;
    bool written = file >= 0 && write(file, data, size) == (ssize_t)size;
    if (!written)
        error_set(error, errno == ENOSPC ? ERROR_NO_SPACE : ERROR_IO,
                  "Cannot write in %s, Wine's folder: %s. Set XDG_CACHE_HOME to another place.",
                  quarters->path, strerror(errno));
    if (file >= 0)
        close(file);
    return written;
}

void quarters_set_path(const struct quarters *quarters, const char *variable, const char *name)
{
    char path[PATH_MAX + 32];
    (void)snprintf(path, sizeof(path), "%s%s", quarters->path, name);
    setenv(variable, path, true);
}

bool quarters_find_program(const char *name, char path[PATH_MAX])
{
    for (const char *folder = getenv("PATH") ?: "/usr/local/bin:/usr/bin"; *folder;
         folder += strspn(folder, ":")) {
        int length = (int)strcspn(folder, ":");
        if (*folder == '/' &&
            snprintf(path, PATH_MAX, "%.*s/%s", length, folder, name) < PATH_MAX &&
            !access(path, X_OK))
            return true;
        folder += length;
    }
    return false;
}

pid_t quarters_run(const struct quarters *quarters, const char *const *arguments, int input,
                   int output, int inherited)
{
    pid_t process = fork();
    if (process)
        return process;
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(input, STDIN_FILENO);
    dup2(output, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
    fcntl(inherited, F_SETFD, 0);
    fcntl(quarters->lock, F_SETFD, 0);
    execv(arguments[0], (char *const *)arguments);
    (void)fprintf(stderr, "Cannot run %s: %s\n", arguments[0], strerror(errno));
    _exit(CANNOT_RUN);
}

bool quarters_cannot(const char *what, struct error *error)
{
    return FAIL(error, ERROR_REPLAY_FAILED, "Cannot %s for the replay: %s.", what, strerror(errno));
}
