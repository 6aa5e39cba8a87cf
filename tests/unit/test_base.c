#include <string.h>

#include "base/arena.h"
#include "base/map.h"
#include "base/text.h"
#include "fixture.h"

TEST(map_agrees_with_an_array_through_random_changes)
{
    enum {
        KEYS = 500
    };
    void *expected[KEYS] = {0};
    struct map map = {0};
    for (unsigned step = 0; step < 50000; step++) {
        uint64_t slot = fixture_random() % KEYS, key = slot << 40;
        if (fixture_random() >> 63) {
            expected[slot] = map_number(step);
            map_set(&map, key, expected[slot]);
        } else {
            assert_ptr_equal(map_remove(&map, key), expected[slot]);
            expected[slot] = NULL;
        }
    }
    struct map_entry *sorted = map_sorted(&map);
    size_t count = 0;
    for (uint64_t slot = 0; slot < KEYS; slot++) {
        assert_ptr_equal(map_get(&map, slot << 40), expected[slot]);
        if (expected[slot])
            assert_int_equal(sorted[count++].key, slot << 40);
    }
    assert_int_equal(map.count, count);
    free(sorted);
    map_release(&map);
}

TEST(arena_gives_zeroed_aligned_blocks_that_do_not_overlap)
{
    struct arena arena = {0};
    uint8_t *blocks[200];
    size_t sizes[200];
    for (size_t i = 0; i < ARRAY_COUNT(blocks); i++) {
        sizes[i] = i == 100 ? 3 << 20 : 1 + fixture_random() % 3000;
        blocks[i] = arena_allocate(&arena, sizes[i]);
        assert_int_equal((uintptr_t)blocks[i] % 8, 0);
        assert_int_equal(blocks[i][0] | blocks[i][sizes[i] - 1], 0);
        memset(blocks[i], (int)i + 1, sizes[i]);
    }
    for (size_t i = 0; i < ARRAY_COUNT(blocks); i++)
        assert_true(blocks[i][0] == i + 1 && blocks[i][sizes[i] - 1] == i + 1);
    assert_string_equal(arena_copy(&arena, "abcdefghij", 8), "abcdefgh");
    arena_release(&arena);
}

TEST(a_reset_arena_gives_zeroed_memory_and_soon_stops_asking_for_more)
{
    static const uint8_t zeros[1000];
    struct arena arena = {0};
    arena_reset(&arena);
    uint8_t *firsts[8];
    ARRAY_EACH(first, firsts) {
        for (unsigned i = 0; i < 20; i++) {
            uint8_t *block = arena_allocate(&arena, sizeof(zeros));
            assert_memory_equal(block, zeros, sizeof(zeros));
            memset(block, 0xff, sizeof(zeros));
            if (!i)
                *first = block;
        }
        arena_reset(&arena);
    }
    assert_ptr_equal(firsts[6], firsts[7]);

    arena_allocate(&arena, 3 << 20);
    arena_reset(&arena);
    assert_null(arena.newest);
}

TEST(numbers_are_leb128_and_reading_past_the_end_fails_for_good)
{
    struct bytes bytes = {0};
    bytes_append_number(&bytes, 624485);
    assert_memory_equal(bytes.data, "\xe5\x8e\x26", 3);
    bytes_append_number(&bytes, UINT64_MAX);
    struct reader reader = {.next = bytes.data, .left = bytes.size};
    assert_int_equal(reader_number(&reader), 624485);
    assert_int_equal(reader_number(&reader), UINT64_MAX);
    assert_false(reader.failed);
    assert_null(reader_take(&reader, 1));
    assert_null(reader_take(&reader, 0));

    reader = (struct reader){.next = bytes.data, .left = 2};
    assert_int_equal(reader_number(&reader), 0);
    assert_true(reader.failed);
    bytes_release(&bytes);
}

TEST(vector_keeps_order_as_it_grows)
{
    VECTOR(int) numbers = {0};
    for (int i = 0; i < 1000; i++)
        VECTOR_PUSH(&numbers, i);
    int expected = 0;
    VECTOR_EACH(number, &numbers)
        assert_int_equal(*number, expected++);
    assert_int_equal(expected, 1000);
    VECTOR_RELEASE(&numbers);
}

TEST(text_from_a_program_is_escaped_and_repaired)
{
    static const struct {
        const char *text, *escaped, *repaired;
    } cases[] = {
        {"", "", ""},
        {"é 日本 😀", "é 日本 😀", "é 日本 😀"},
        {"\033[2J\n\t\177", "\\x1b[2J\\n\\t\\x7f", "\033[2J\n\t\177"},
        {"\xc2\x9b", "\\u009b", "\xc2\x9b"},
        {"a\xff", "a\\xff", "a\ufffd"},
        {"\xc0\x80", "\\xc0\\x80", "\ufffd\ufffd"},                // overlong
        {"\xed\xa0\x80", "\\xed\\xa0\\x80", "\ufffd\ufffd\ufffd"}, // a surrogate
        {"\xe6\x97", "\\xe6\\x97", "\ufffd\ufffd"},                // cut short
    };
    struct bytes out = {0};
    ARRAY_EACH(one, cases) {
        out.size = 0;
        text_escape(&out, one->text, strlen(one->text), "");
        assert_string_equal(out.data, one->escaped);
        out.size = 0;
        text_repair(&out, one->text, strlen(one->text));
        assert_string_equal(out.data, one->repaired);
    }
    bytes_release(&out);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(map_agrees_with_an_array_through_random_changes),
        cmocka_unit_test(arena_gives_zeroed_aligned_blocks_that_do_not_overlap),
        cmocka_unit_test(a_reset_arena_gives_zeroed_memory_and_soon_stops_asking_for_more),
        cmocka_unit_test(numbers_are_leb128_and_reading_past_the_end_fails_for_good),
        cmocka_unit_test(vector_keeps_order_as_it_grows),
        cmocka_unit_test(text_from_a_program_is_escaped_and_repaired),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
