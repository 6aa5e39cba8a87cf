#include "app/launch/program.h"

#include <elf.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "app/installation.h"
#include "app/signals.h"
#include "base/bytes.h"
#include "calls/channel.h"
#include "calls/door.h"
#include "capture/disk.h"

// The linker puts this at the start of our own image.
extern const Elf64_Ehdr __ehdr_start;

static bool is_executable(const char *path)
{
    struct stat status;
    return !stat(path, &status) && S_ISREG(status.st_mode) && !access(path, X_OK);
}

// Prefers a file that can be run, but settles for one that cannot, so that the error can say so.
static bool search_path(const char *name, char path[PATH_MAX])
{
    bool found = false;
    for (const char *folder = getenv("PATH") ?: "/bin:/usr/bin"; *name; folder++) {
        int size = (int)strcspn(folder, ":");
        char candidate[PATH_MAX];
        if (snprintf(candidate, PATH_MAX, "%.*s/%s", size ?: 1, size ? folder : ".", name) <
                PATH_MAX &&
            !access(candidate, F_OK)) {
            memcpy(path, candidate, PATH_MAX);
            found = true;
        }
        folder += size;
        if (!*folder || (found && is_executable(path)))
            break;
    }
    return found;
}

static bool has_interpreter(int file, const Elf64_Ehdr *header)
{
    Elf64_Phdr segment;
    for (unsigned i = 0; i < header->e_phnum; i++)
        if (disk_read(file, &segment, sizeof(segment), header->e_phoff + i * sizeof(segment)) &&
            segment.p_type == PT_INTERP)
            return true;
    return false;
}

static bool refuse_windows_program(const char *name, struct error *error)
{
    return FAIL(error, ERROR_PROGRAM_UNSUPPORTED,
                "%s is a Windows program. Run it with Wine: `-- wine %s`.", name, name);
}

static bool is_windows_program(const char *path)
{
    char magic[2];
    int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    bool is = file >= 0 && pread(file, magic, 2, 0) == 2 && !memcmp(magic, "MZ", 2);
    if (file >= 0)
        close(file);
    return is;
}

// Wine's 32-bit loader hands a 64-bit program to its twin, which we can be preloaded into.
static void prefer_wine64(struct program *program)
{
    char path[PATH_MAX + 2];
    Elf64_Ehdr header = {0};
    if (!realpath(program->path, path) || strcmp(basename(path), "wine"))
        return;
    int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0)
        return;
    bool is_32_bit = disk_read(file, &header, EI_NIDENT, 0) &&
                     !memcmp(header.e_ident, ELFMAG, SELFMAG) &&
                     header.e_ident[EI_CLASS] == ELFCLASS32;
    close(file);
    memcpy(path + strlen(path), "64", sizeof("64"));
    if (is_32_bit && is_executable(path))
        memcpy(program->path, path, strlen(path) + 1);
}

static bool refuse_missing(const char *name, struct error *error)
{
    if (is_windows_program(name))
        return refuse_windows_program(name, error);
    if (!strcmp(name, "wine") || !strcmp(name, "wine64"))
        return FAIL(error, ERROR_PROGRAM_MISSING,
                    "The program \"%s\" was not found in PATH. Install Wine (on Debian: wine "
                    "wine64), and run it as `wine`.",
                    name);
    return FAIL(error, ERROR_PROGRAM_MISSING,
                "The program \"%s\" was not found in PATH. Check its name, or give its path%s.",
                name, is_executable(name) ? ", starting with ./" : "");
}

static bool inspect(struct program *program, int file, struct error *error)
{
    const char *name = program->arguments[0];
    Elf64_Ehdr header = {0};
    ssize_t size = pread(file, &header, sizeof(header), 0);
    if (memcmp(header.e_ident, ELFMAG, SELFMAG))
        return size <= 0 || !memcmp(&header, "#!", 2) || !memchr(&header, 0, (size_t)size) ||
               FAIL(error, ERROR_PROGRAM_UNSUPPORTED,
                    "%s is neither a Linux program nor a script, so it cannot be captured.", name);
    if (header.e_ident[EI_CLASS] != ELFCLASS64)
        return FAIL(error, ERROR_PROGRAM_UNSUPPORTED,
                    "%s is a 32-bit program, and only 64-bit ones can be captured. Use a 64-bit "
                    "build of it.",
                    name);
    if (header.e_machine != __ehdr_start.e_machine)
        return FAIL(error, ERROR_PROGRAM_UNSUPPORTED,
                    "%s is built for another kind of processor. Use a build for this machine.",
                    name);

    struct stat status;
    if (!has_interpreter(file, &header))
        program->obstacle = "is statically linked";
    else if (!fstat(file, &status) && ((status.st_mode & S_ISUID && status.st_uid != getuid()) ||
                                       (status.st_mode & S_ISGID && status.st_gid != getgid())))
        program->obstacle = "is setuid or setgid";
    return true;
}

static const char *choose_name(char *const *arguments)
{
    for (char *const *word = arguments; *word && !strncmp(basename(*arguments), "wine", 4); word++)
        if (!strcasecmp(strrchr(*word, '.') ?: "", ".exe"))
            return *word;
    return *arguments;
}

bool program_find(struct program *program, char *const *arguments, struct error *error)
{
    const char *name = arguments[0];
    *program = (struct program){.arguments = arguments, .name = choose_name(arguments)};
    if (strchr(name, '/'))
        (void)snprintf(program->path, sizeof(program->path), "%s", name);
    else if (!search_path(name, program->path))
        return refuse_missing(name, error);
    if (access(program->path, F_OK))
        return FAIL(error, ERROR_PROGRAM_MISSING,
                    "The program %s was not found: %s. Check its path.", name, strerror(errno));
    if (is_windows_program(program->path))
        return refuse_windows_program(name, error);
    prefer_wine64(program);
    if (!is_executable(program->path))
        return FAIL(error, ERROR_PROGRAM_UNSUPPORTED,
                    "%s is not an executable file. If it is a program, allow it with `chmod +x`.",
                    program->path);

    // A program may be allowed to run and not to be read.
    int file = open(program->path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return true;
    bool supported = inspect(program, file, error);
    close(file);
    return supported;
}

static bool cannot_read(const char *path, struct error *error)
{
    return FAIL(error, ERROR_IO,
                "Cannot read %s: %s. Install Drawscope again, with `make install`.", path,
                strerror(errno));
}

// Lists of paths have no quoting. If the path holds one of the `awkward` characters, our
// descriptor, left open, gives it a plain name, which unlike LD_LIBRARY_PATH survives the scripts
// that set their own.
static bool name_plainly(struct bytes *out, const char *path, const char *awkward,
                         struct error *error)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return cannot_read(path, error);
    if (strpbrk(path, awkward)) {
        bytes_print(out, "/proc/%d/fd/%d", getpid(), descriptor);
    } else {
        bytes_print(out, "%s", path);
        close(descriptor);
    }
    return true;
}

static bool name_preloads(struct bytes *preloads, struct error *error)
{
    // By its folder, since the hooks look there for their other parts.
    if (access(installation_hooks(), R_OK))
        return cannot_read(installation_hooks(), error);
    if (!name_plainly(preloads, installation_folder(), " :$", error))
        return false;
    bytes_print(preloads, "/%s", basename(installation_hooks()));
    const char *others = getenv("LD_PRELOAD");
    if (others && *others)
        bytes_print(preloads, ":%s", others);
    return true;
}

// The Vulkan loader looks for implicit layers under each of these folders. Unlike the variables
// that name layers, this is one that programs and their scripts leave as it is, or add to.
static bool name_data_folders(struct bytes *folders, struct error *error)
{
    if (!name_plainly(folders, installation_folder(), ":$", error))
        return false;
    const char *others = getenv("XDG_DATA_DIRS");
    bytes_print(folders, ":%s", others && *others ? others : "/usr/local/share/:/usr/share/");
    return true;
}

struct variable {
    const char *name, *value;
};

// Returns an errno value, or 0. posix_spawn cannot put back a signal that was ignored.
static int fork_and_exec(const struct program *program, const struct variable *variables,
                         pid_t *process)
{
    int report[2], failure = 0;
    if (pipe2(report, O_CLOEXEC))
        return errno;
    *process = fork();
    if (!*process) {
        signals_restore();
        while (variables->name && !setenv(variables->name, variables->value, true))
            variables++;
        if (!variables->name)
            execvp(program->path, program->arguments);
        failure = errno;
        disk_write(report[1], &failure, sizeof(failure));
        _exit(127);
    }
    if (*process < 0)
        failure = errno;
    close(report[1]);
    if (*process > 0 && TEMP_FAILURE_RETRY(read(report[0], &failure, sizeof(failure))) > 0)
        waitpid(*process, NULL, 0);
    close(report[0]);
    return failure;
}

bool program_start(const struct program *program, struct program_link link, pid_t *process,
                   struct error *error)
{
    struct bytes preloads = {0}, folders = {0};
    bool named = name_preloads(&preloads, error) && name_data_folders(&folders, error);
    const struct variable variables[] = {
        {"LD_PRELOAD", (const char *)preloads.data},
        {"XDG_DATA_DIRS", (const char *)folders.data},
        {CHANNEL_VARIABLE, link.channel},
        {DOOR_VARIABLE, link.door},
        {CHANNEL_API_VARIABLE, link.api ?: ""},
        {0},
    };
    int failure = named ? fork_and_exec(program, variables, process) : 0;
    bytes_release(&preloads);
    bytes_release(&folders);
    if (!named)
        return false;
    if (failure == ENOENT)
        return FAIL(error, ERROR_PROGRAM_MISSING,
                    "Cannot start %s: the interpreter that it names was not found. If it is a "
                    "script, check its first line.",
                    program->path);
    return !failure || FAIL(error, ERROR_PROGRAM_UNSUPPORTED, "Cannot start %s: %s.", program->path,
                            strerror(failure));
}
