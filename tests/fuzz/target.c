#include "target.h"

#include <dirent.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <string.h>
#include <unistd.h>

#include "capture/disk.h"

const struct target *const target_table[] = {&capture_target, &spirv_target, &watch_target,
                                             &control_target, &dap_target,   NULL};

void target_fail(const char *file, int line, const char *condition)
{
    fprintf(stderr, "SUMMARY: %s:%d: not true: %s\n", basename(file), line, condition);
    abort();
}

void target_check_error(const struct error *error)
{
    REQUIRE(error->code != ERROR_NONE && *error->message);
}

json_t *target_parse_json(const void *text, size_t size)
{
    json_t *parsed = json_loadb(text, size, JSON_ALLOW_NUL | JSON_DECODE_INT_AS_REAL, NULL);
    REQUIRE(parsed);
    return parsed;
}

struct bytes target_read(int descriptor)
{
    struct bytes contents = {0};
    off_t size = lseek(descriptor, 0, SEEK_END);
    REQUIRE(size >= 0 && disk_read(descriptor, bytes_extend(&contents, size), size, 0));
    close(descriptor);
    return contents;
}

bool target_add_files(input_list *inputs, const char *folder, const char *pattern)
{
    struct dirent **entries;
    size_t before = inputs->count;
    int parent = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    int count = scandirat(parent, ".", &entries, NULL, alphasort);
    REQUIRE(count >= 0);
    for (int i = 0; i < count; i++) {
        if (!fnmatch(pattern, entries[i]->d_name, 0))
            VECTOR_PUSH(inputs,
                        target_read(openat(parent, entries[i]->d_name, O_RDONLY | O_CLOEXEC)));
        free(entries[i]);
    }
    free(entries);
    close(parent);
    return inputs->count > before;
}

void target_add_input(input_list *inputs, const void *data, size_t size)
{
    VECTOR_PUSH(inputs, (struct bytes){memory_copy(data, size), size, size});
}

void target_release_inputs(input_list *inputs)
{
    VECTOR_EACH(input, inputs)
        bytes_release(input);
    VECTOR_RELEASE(inputs);
}
