#include <math.h>

#include "app/csv.h"
#include "app/json.h"
#include "app/table.h"
#include "fixture.h"

// Collects what is printed.
struct page {
    struct terminal terminal;
    char *text;
    size_t size;
};

static void page_begin(struct page *page)
{
    *page = (struct page){0};
    page->terminal.out = open_memstream(&page->text, &page->size);
}

static void page_assert(struct page *page, const char *expected)
{
    fclose(page->terminal.out);
    assert_string_equal(page->text, expected);
    free(page->text);
}

TEST(a_table_aligns_escapes_and_drops_empty_columns)
{
    struct page page;
    page_begin(&page);
    struct table table = {.alignments = "rlll"};
    TABLE_HEAD(&table, "ID", "NAME", "UNUSED", "NOTE");
    static const char *const cells[] = {"1", "é", "", "x", "100", "a\033", "", ""};
    ARRAY_EACH(cell, cells)
        table_text(&table, STYLE_STRONG, *cell);
    table_flush(&table, &page.terminal);
    page_assert(&page, " ID  NAME   NOTE\n"
                       "  1  é      x\n"
                       "100  a\\x1b\n");
}

TEST(numbers_are_put_for_people)
{
    assert_string_equal(terminal_counted(1002003, "call").text, "1,002,003 calls");
    assert_string_equal(terminal_size(1023).text, "1023 B");
    assert_string_equal(terminal_size(3 << 19).text, "1.5 MiB");
    assert_string_equal(terminal_duration(999).text, "999 ns");
    assert_string_equal(terminal_duration(999990).text, "1.0 ms");
    assert_string_equal(terminal_duration(12340000000).text, "12.3 s");
}

TEST(json_can_hold_any_text_and_any_number)
{
    struct page page;
    page_begin(&page);
    json_print(page.terminal.out,
               json_pack("[oooooo]", json_from_text("a\xff\033"), json_from_real(NAN),
                         json_from_real(-INFINITY), json_from_real(0.2),
                         json_from_unsigned(UINT64_MAX), json_from_measure(0.1 + 0.2)),
               0);
    json_print(page.terminal.out, json_from_real(0.1 + 0.2), 0);
    page_assert(&page, "[\"a\ufffd\\u001B\", \"nan\", \"-inf\", 0.2, \"0xffffffffffffffff\", 0.3]"
                       "0.30000000000000004");
}

TEST(a_csv_field_is_quoted_and_is_never_a_formula)
{
    static const char *const cases[][2] = {
        {"", "\"\""},          {"a,\"b\"\n", "\"a,\"\"b\"\"\\n\""},
        {"=1+1", "\"'=1+1\""}, {" @x", "\"' @x\""},
        {"\t-1", "\"\\t-1\""},
    };
    ARRAY_EACH(one, cases) {
        struct bytes field = {0};
        csv_append_text(&field, (*one)[0]);
        assert_string_equal(field.data, (*one)[1]);
        bytes_release(&field);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_table_aligns_escapes_and_drops_empty_columns),
        cmocka_unit_test(numbers_are_put_for_people),
        cmocka_unit_test(json_can_hold_any_text_and_any_number),
        cmocka_unit_test(a_csv_field_is_quoted_and_is_never_a_formula),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
