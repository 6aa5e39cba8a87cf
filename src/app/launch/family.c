#include "app/launch/family.h"

#include <dirent.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "app/installation.h"
#include "base/clock.h"
#include "base/vector.h"
#include "calls/door.h"
#include "shader/source/request.h"

enum {
    GRACE_MILLISECONDS = 1000,
    // A process that is stuck in the kernel, or has become another user's, cannot be killed.
    KILL_ATTEMPTS = 50,
    KILL_MILLISECONDS = 100,
    DEPTH_LIMIT = 1000,
};

struct process {
    pid_t id, parent;
};

typedef VECTOR(struct process) processes;

pid_t family_parent_of(pid_t process, char name[FAMILY_NAME_SIZE])
{
    char path[32], line[256];
    *name = 0;
    (void)snprintf(path, sizeof(path), "/proc/%d/stat", process);
    FILE *file = fopen(path, "re");
    if (!file)
        return 0;
    line[fread(line, 1, sizeof(line) - 1, file)] = 0;
    (void)fclose(file);
    // The line is "id (name) state parent ...", and the name may hold anything.
    const char *name_start = strchr(line, '('), *name_end = strrchr(line, ')');
    if (!name_start || !name_end || strlen(name_end) <= 4)
        return 0;
    (void)snprintf(name, FAMILY_NAME_SIZE, "%.*s", (int)(name_end - name_start - 1),
                   name_start + 1);
    return (pid_t)strtol(name_end + 4, NULL, 10);
}

void family_name_of(pid_t process, char name[NAME_MAX + 1])
{
    family_parent_of(process, name);
    char path[32], words[PATH_MAX];
    (void)snprintf(path, sizeof(path), "/proc/%d/cmdline", process);
    FILE *file = strlen(name) == FAMILY_NAME_SIZE - 1 ? fopen(path, "re") : NULL;
    if (!file)
        return;
    words[fread(words, 1, sizeof(words) - 1, file)] = 0;
    (void)fclose(file);
    // Under Wine it is a Windows path.
    const char *last = words + strlen(words);
    while (last > words && last[-1] != '/' && last[-1] != '\\')
        last--;
    if (!strncmp(last, name, FAMILY_NAME_SIZE - 1))
        (void)snprintf(name, NAME_MAX + 1, "%.*s", NAME_MAX, last);
}

bool family_descends(pid_t process, pid_t ancestor)
{
    char name[FAMILY_NAME_SIZE];
    for (int depth = 0; process > 0 && process != ancestor && depth < DEPTH_LIMIT; depth++)
        process = family_parent_of(process, name);
    return process == ancestor;
}

// One that has ended is known by its name alone.
static bool is_worker(pid_t parent, const char *name)
{
    return parent == getpid() &&
           (!strncmp(name, basename(installation_worker()), FAMILY_NAME_SIZE - 1) ||
            !strncmp(name, COMPILER_PROGRAM, FAMILY_NAME_SIZE - 1));
}

// Parents come before their children.
static processes list_members(const struct family *family)
{
    processes all = {0}, members = {0};
    DIR *folder = opendir("/proc");
    for (struct dirent *entry; folder && (entry = readdir(folder));) {
        pid_t id = (pid_t)strtol(entry->d_name, NULL, 10);
        if (id <= 0 || map_get(&family->strangers, (uint64_t)id))
            continue;
        char name[FAMILY_NAME_SIZE];
        pid_t parent = family_parent_of(id, name);
        if (!family->has_workers || !is_worker(parent, name))
            VECTOR_PUSH(&all, (struct process){id, parent});
    }
    if (folder)
        closedir(folder);
    for (size_t next = 0; next <= members.count; next++) {
        pid_t parent = next ? members.items[next - 1].id : getpid();
        VECTOR_EACH(process, &all)
            if (process->parent == parent) {
                VECTOR_PUSH(&members, *process);
                process->parent = 0;
            }
    }
    VECTOR_RELEASE(&all);
    return members;
}

static bool has_children(void)
{
    siginfo_t child;
    return !waitid(P_ALL, 0, &child, WEXITED | WNOHANG | WNOWAIT);
}

void family_begin(struct family *family, bool has_workers)
{
    *family = (struct family){.has_workers = has_workers};
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    if (!has_children())
        return;
    processes earlier = list_members(family);
    VECTOR_EACH(process, &earlier)
        map_set(&family->strangers, (uint64_t)process->id, map_number(0));
    VECTOR_RELEASE(&earlier);
}

void family_release(struct family *family)
{
    map_release(&family->statuses);
    map_release(&family->strangers);
}

// Returns whether it had ended. -1 stands for any.
static bool reap(struct family *family, pid_t process)
{
    int status;
    pid_t id = waitpid(process, &status, WNOHANG);
    if (id > 0 && !map_remove(&family->strangers, (uint64_t)id))
        map_set(&family->statuses, (uint64_t)id, map_number((uintptr_t)status));
    return id > 0;
}

void family_reap(struct family *family)
{
    if (!family->has_workers) {
        while (reap(family, -1))
            continue;
        return;
    }
    processes members = list_members(family);
    VECTOR_EACH(process, &members)
        reap(family, process->id);
    VECTOR_RELEASE(&members);
}

bool family_status(const struct family *family, pid_t process, int *status)
{
    void *known = map_get(&family->statuses, (uint64_t)process);
    if (known)
        *status = (int)map_number_of(known);
    return known;
}

pid_t family_find(const struct family *family, bool (*test)(pid_t process, const void *data),
                  const void *data)
{
    processes members = list_members(family);
    pid_t found = 0;
    VECTOR_EACH(process, &members)
        found = found ?: test(process->id, data) ? process->id : 0;
    VECTOR_RELEASE(&members);
    return found;
}

enum role {
    ROLE_LINUX,
    ROLE_WINDOWS,
    ROLE_WINE
};

static bool is_wine_service(const char *path)
{
    static const char folder[] = "C:\\windows\\system32\\";
    static const char *const names[] = {
        "conhost.exe", "explorer.exe", "plugplay.exe", "rpcss.exe",      "services.exe",
        "svchost.exe", "tabtip.exe",   "wineboot.exe", "winedevice.exe", "winemenubuilder.exe"};
    ARRAY_EACH(name, names)
        if (!strncasecmp(path, folder, strlen(folder)) && !strcasecmp(path + strlen(folder), *name))
            return true;
    return false;
}

// A Windows program's path is its first word, or for a moment its second, after Wine's loader.
static enum role role_of(pid_t process)
{
    char path[32], words[2 * PATH_MAX] = "";
    (void)snprintf(path, sizeof(path), "/proc/%d/cmdline", process);
    FILE *file = fopen(path, "re");
    if (file) {
        (void)!fread(words, 1, sizeof(words) - 2, file);
        (void)fclose(file);
    }
    const char *name = basename(words), *second = words + strlen(words) + 1;
    const char *program = strncmp(name, "wine", 4) || strchr(name, '.') ? words : second;
    if (!strncmp(name, "wineserver", strlen("wineserver")) || is_wine_service(program))
        return ROLE_WINE;
    const char *extension = strrchr(program, '.');
    return strchr(program, '\\') || (extension && !strcasecmp(extension, ".exe")) ? ROLE_WINDOWS
                                                                                  : ROLE_LINUX;
}

bool family_is_starter(pid_t process)
{
    char name[FAMILY_NAME_SIZE];
    family_parent_of(process, name);
    return !strncmp(name, DOOR_STARTER_NAME, FAMILY_NAME_SIZE - 1) || !strcmp(name, "start.exe");
}

static bool is_other_program(pid_t process, const void *besides)
{
    return process != *(const pid_t *)besides && role_of(process) == ROLE_WINDOWS &&
           !family_is_starter(process);
}

bool family_has_windows_program(const struct family *family, pid_t besides)
{
    return family->has_wine && family_find(family, is_other_program, &besides);
}

// Returns how many there were. Signal 0 only counts them.
static size_t signal_all(const struct family *family, int number)
{
    processes members = list_members(family);
    size_t count = 0;
    VECTOR_EACH(process, &members) {
        if (role_of(process->id) == ROLE_WINE)
            continue;
        count++;
        kill(process->id, number);
        // A stopped process acts on nothing but SIGKILL.
        if (number == SIGTERM)
            kill(process->id, SIGCONT);
    }
    VECTOR_RELEASE(&members);
    return count;
}

bool family_is_alive(struct family *family)
{
    family_reap(family);
    return has_children() &&
           ((!family->strangers.count && !family->has_workers && !family->has_wine) ||
            signal_all(family, 0));
}

static bool await_end(struct family *family, uint64_t milliseconds)
{
    uint64_t deadline = clock_now() + milliseconds * 1000000;
    while (family_is_alive(family)) {
        if (clock_now() >= deadline)
            return false;
        usleep(2000);
    }
    return true;
}

void family_end(struct family *family)
{
    if (!family_is_alive(family))
        return;
    signal_all(family, SIGTERM);
    bool ended = await_end(family, GRACE_MILLISECONDS);
    for (int attempt = 0; !ended && attempt < KILL_ATTEMPTS; attempt++) {
        signal_all(family, SIGKILL);
        ended = await_end(family, KILL_MILLISECONDS);
    }
}
