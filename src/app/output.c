#include "app/output.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "capture/disk.h"

enum {
    COPY_SIZE = 64 << 10,
    LINK_LIMIT = 40,
    FILE_MODE = 0666, // less the umask
};

static void folder_of(const char *path, char folder[PATH_MAX])
{
    char copy[PATH_MAX];
    (void)snprintf(copy, sizeof(copy), "%s", path);
    (void)snprintf(folder, PATH_MAX, "%s", dirname(copy));
}

// Captures may be large, and /tmp is often in memory.
static const char *temporary_folder(void)
{
    const char *chosen = getenv("TMPDIR");
    return chosen && *chosen ? chosen : "/var/tmp";
}

// As realpath, but the last link may lead to a file that is not there yet.
static char *follow_links(const char *name)
{
    char *path = strdup(name), target[PATH_MAX], folder[PATH_MAX];
    // stat has found no loop, unless one is being made now.
    for (int links = 0; path && links < LINK_LIMIT; links++) {
        ssize_t size = readlink(path, target, sizeof(target));
        if (size < 0)
            break;
        folder_of(path, folder);
        free(path);
        if (asprintf(&path, "%s/%.*s", *target == '/' ? "" : folder, (int)size, target) < 0)
            return NULL;
    }
    return path;
}

static void name_temporary(const char *folder, char path[PATH_MAX])
{
    (void)snprintf(path, PATH_MAX, "%.*s/.drawscope-%d-%" PRIx64, PATH_MAX - 64, folder, getpid(),
                   clock_now());
}

static bool open_nameless(struct output *output, const char *folder)
{
    output->descriptor = open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, FILE_MODE);
    output->is_linkable = output->descriptor >= 0;
    if (output->is_linkable || (errno != EOPNOTSUPP && errno != EISDIR))
        return output->is_linkable;
    // This file system has no O_TMPFILE. A file that is unlinked at once is as tidy, though it has
    // to be copied in the end.
    char temporary[PATH_MAX];
    name_temporary(folder, temporary);
    output->descriptor = open(temporary, O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, FILE_MODE);
    return output->descriptor >= 0 && !unlink(temporary);
}

// Sets errno on failure, as do the other static functions here.
static bool prepare(struct output *output)
{
    const char *name = output->name;
    struct stat status;
    bool exists = !stat(name, &status);
    if (!*name || (!exists && errno != ENOENT))
        return false;
    if (name[strlen(name) - 1] == '/' || (exists && S_ISDIR(status.st_mode))) {
        errno = EISDIR;
        return false;
    }
    if (exists && access(name, W_OK))
        return false;
    output->is_special = exists && !S_ISREG(status.st_mode);
    output->path = output->is_special ? strdup(name) : follow_links(name);
    if (!output->path)
        return false;

    if (output->is_special)
        return open_nameless(output, temporary_folder());
    char folder[PATH_MAX];
    folder_of(output->path, folder);
    if (!open_nameless(output, folder))
        return false;
    // A file that its user keeps private stays so. Some file systems have no modes.
    if (exists)
        (void)fchmod(output->descriptor, status.st_mode & ACCESSPERMS);
    return true;
}

struct output *output_create(const char *name, struct error *error)
{
    struct output *output = memory_allocate(sizeof(*output));
    *output = (struct output){.descriptor = -1, .name = name};
    if (prepare(output))
        return output;
    disk_write_failed(name, error);
    output_destroy(output);
    return NULL;
}

int output_create_unnamed(struct error *error)
{
    const char *folder = temporary_folder();
    struct output output;
    if (open_nameless(&output, folder))
        return output.descriptor;
    disk_write_failed(folder, error);
    return -1;
}

static bool copy_to(const struct output *output, const char *path, int flags)
{
    struct stat status;
    if (fstat(output->descriptor, &status))
        return false;
    int copy = open(path, flags | O_WRONLY | O_CLOEXEC, status.st_mode & ACCESSPERMS);
    if (copy < 0)
        return false;
    char block[COPY_SIZE];
    ssize_t count;
    off_t offset = 0;
    while ((count = pread(output->descriptor, block, sizeof(block), offset)) > 0 &&
           disk_write(copy, block, (size_t)count))
        offset += count;
    int failure = count ? errno : 0;
    if (close(copy) && !failure)
        return false;
    errno = failure;
    return !failure;
}

static bool link_to(const struct output *output, const char *path)
{
    char source[32];
    (void)snprintf(source, sizeof(source), "/proc/self/fd/%d", output->descriptor);
    return output->is_linkable && !linkat(AT_FDCWD, source, AT_FDCWD, path, AT_SYMLINK_FOLLOW);
}

static bool put_in_place(const struct output *output)
{
    if (output->is_special)
        return copy_to(output, output->path, 0);
    if (link_to(output, output->path))
        return true;
    // Only a rename replaces a file in one step.
    char folder[PATH_MAX], temporary[PATH_MAX];
    folder_of(output->path, folder);
    name_temporary(folder, temporary);
    if ((link_to(output, temporary) || copy_to(output, temporary, O_CREAT | O_EXCL)) &&
        !rename(temporary, output->path))
        return true;
    int failure = errno;
    unlink(temporary);
    errno = failure;
    return false;
}

bool output_commit(struct output *output, struct error *error)
{
    return put_in_place(output) || disk_write_failed(output->name, error);
}

void output_destroy(struct output *output)
{
    if (!output)
        return;
    if (output->descriptor >= 0)
        close(output->descriptor);
    free(output->path);
    free(output);
}
