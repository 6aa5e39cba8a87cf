#include <dirent.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "app/output.h"
#include "capture/disk.h"
#include "fixture.h"

static struct output *begin(const char *name, const char *text)
{
    struct output *output = output_create(name, &(struct error){0});
    assert_true(output && disk_write(output->descriptor, text, strlen(text)));
    return output;
}

static void commit(struct output *output)
{
    assert_true(output_commit(output, &(struct error){0}));
    output_destroy(output);
}

static void assert_holds(const char *name, const char *text)
{
    char found[16] = "";
    int file = open(name, O_RDONLY | O_CLOEXEC);
    assert_true(read(file, found, sizeof(found) - 1) >= 0);
    assert_string_equal(found, text);
    close(file);
}

static int count_files(void)
{
    int count = 0;
    DIR *folder = opendir(".");
    while (readdir(folder))
        count++;
    closedir(folder);
    return count - 2;
}

TEST(a_file_appears_whole_or_not_at_all)
{
    umask(027);
    struct output *output = begin("out", "first");
    assert_int_equal(count_files(), 0);
    commit(output);
    struct stat status;
    assert_true(!stat("out", &status) && (status.st_mode & 0777) == 0640);

    output_destroy(begin("out", "dropped"));
    assert_holds("out", "first");
    commit(begin("out", "second"));
    assert_holds("out", "second");
    assert_int_equal(count_files(), 1);
    unlink("out");
}

TEST(a_file_that_cannot_be_linked_is_copied)
{
    struct output *output = begin("out", "copied");
    output->is_linkable = false;
    commit(output);
    assert_holds("out", "copied");
    assert_int_equal(count_files(), 1);
    unlink("out");
}

TEST(links_and_pipes_are_written_through)
{
    commit(begin("target", "old"));
    assert_false(symlink("target", "link"));
    commit(begin("link", "new"));
    assert_holds("target", "new");

    assert_false(mkfifo("pipe", 0600));
    int reader = open("pipe", O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    commit(begin("pipe", "piped"));
    char found[8] = "";
    assert_int_equal(read(reader, found, sizeof(found)), 5);
    close(reader);
    assert_false(unlink("target") || unlink("link") || unlink("pipe"));
}

TEST(a_bad_path_is_refused_at_once)
{
    static const char *const names[] = {"", ".", "folder/", "missing/out"};
    ARRAY_EACH(name, names) {
        struct error error;
        assert_null(output_create(*name, &error));
        assert_int_equal(error.code, ERROR_IO);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_appears_whole_or_not_at_all),
        cmocka_unit_test(a_file_that_cannot_be_linked_is_copied),
        cmocka_unit_test(links_and_pipes_are_written_through),
        cmocka_unit_test(a_bad_path_is_refused_at_once),
    };
    return cmocka_run_group_tests(tests, fixture_enter_folder, fixture_leave_folder);
}
