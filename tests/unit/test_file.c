#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
#include <xxhash.h>
#include <zstd.h>

#include "base/bytes.h"
#include "capture/disk.h"
#include "capture/event.h"
#include "capture/format.h"
#include "fixture.h"

static struct bytes bytes_of(int descriptor)
{
    struct bytes file = {0};
    size_t size = (size_t)lseek(descriptor, 0, SEEK_END);
    assert_true(disk_read(descriptor, bytes_extend(&file, size), size, 0));
    close(descriptor);
    return file;
}

static struct bytes small_file(void)
{
    static char large[5000] = "a large shader";
    struct fixture fixture = fixture_begin();
    writer_set_property(fixture.writer, "api", "opengl");
    writer_add_incomplete(fixture.writer, "Something.");
    FIXTURE_ADD(&fixture, &fixture_source, ARGUMENTS(DATA(large, sizeof(large))),
                .flags = CALL_PROLOGUE);
    FIXTURE_ADD(&fixture, &fixture_draw, ARGUMENTS(SCALAR(3)), .action = ACTION_DRAW);
    FIXTURE_ADD(&fixture, &fixture_presented,
                ARGUMENTS(SCALAR(1), SCALAR(1), SCALAR(1), SCALAR(0), DATA("rgba", 4)),
                .flags = CALL_HIDDEN);
    return bytes_of(fixture_finish(&fixture));
}

// Opens the bytes and reads all their data.
static enum error_code outcome(const void *data, size_t size)
{
    int descriptor = memfd_create("altered", MFD_CLOEXEC);
    assert_true(disk_write(descriptor, data, size));
    struct error error = {0};
    struct capture *capture = capture_open(descriptor, "altered", &error);
    close(descriptor);
    if (capture)
        VECTOR_EACH(call, &capture->prologue)
            for (unsigned i = 0; i < call->signature->parameter_count; i++)
                if (call->arguments[i].form >= FORM_DATA)
                    capture_data(capture, &call->arguments[i], &error);
    capture_close(capture);
    return error.code;
}

TEST(calls_and_notes_come_back_with_the_prologue_apart)
{
    struct fixture fixture = fixture_begin();
    writer_set_property(fixture.writer, "api", "opengl");
    writer_set_property(fixture.writer, "api", "gles");
    writer_add_incomplete(fixture.writer, "One.");
    writer_add_incomplete(fixture.writer, "Two.");
    writer_add_incomplete(fixture.writer, "One.");
    FIXTURE_ADD(&fixture, &fixture_draw, ARGUMENTS(SCALAR(-7)), .cpu_ns = 900, .thread = 2,
                .action = ACTION_DRAW);
    FIXTURE_ADD(&fixture, &fixture_push, ARGUMENTS(DATA("late", 4)), .flags = CALL_PROLOGUE);
    FIXTURE_ADD(&fixture, &fixture_upload, ARGUMENTS(DATA("xyz", 3)), .flags = CALL_HIDDEN);
    FIXTURE_ADD(&fixture, &fixture_draw, ARGUMENTS(SCALAR(8)), .action = ACTION_DRAW);
    struct capture *capture = fixture_open(&fixture);

    assert_int_equal(capture->signatures.count, 3);
    assert_int_equal(capture->prologue.count, 1);
    assert_string_equal(capture->prologue.items[0].arguments[0].value.data, "late");
    assert_int_equal(capture->prologue.items[0].signature->role, ROLE_MARKER_PUSH);
    assert_int_equal(capture->calls.count, 3);
    assert_int_equal(capture->events.count, 2);
    const struct call *first = event_call(capture, 1);
    assert_string_equal(first->signature->parameters[0].name, "count");
    assert_true(first->arguments[0].value.i == -7 && first->cpu_ns == 900 && first->thread == 2);
    assert_int_equal(event_call(capture, 2)->arguments[0].value.i, 8);
    assert_string_equal(capture_property(capture, "api"), "gles");
    assert_string_equal(capture_property(capture, "other"), "");
    assert_int_equal(capture->incomplete.count, 2);
    capture_close(capture);
}

TEST(data_of_any_size_comes_back_in_any_order)
{
    static const size_t sizes[] = {0,       4095, 4096,          (1 << 20) - 4096, 1 << 20,
                                   3 << 20, 5000, (1 << 20) + 1, 17 << 20,         4097};
    uint8_t *data = memory_allocate(18 << 20);
    for (size_t i = 0; i < 18 << 20; i++)
        data[i] = (uint8_t)(i % 251 + (i >> 16));
    struct fixture fixture = fixture_begin();
    for (size_t i = 0; i < ARRAY_COUNT(sizes); i++)
        FIXTURE_ADD(&fixture, &fixture_upload, ARGUMENTS(DATA(data + i, sizes[i])), .thread = 1);
    struct capture *capture = fixture_open(&fixture);

    for (unsigned round = 0; round < 40; round++) {
        size_t i = round * 7 % ARRAY_COUNT(sizes);
        const struct argument *argument = event_call(capture, i + 1)->arguments;
        assert_int_equal(argument->form, sizes[i] >= 4096 ? FORM_CONTENT : FORM_DATA);
        const uint8_t *read = capture_data(capture, argument, &(struct error){0});
        assert_true(read && !memcmp(read, data + i, sizes[i]) && !read[sizes[i]]);
        if (round % 3 == 0)
            capture_release_contents(capture);
    }
    capture_close(capture);
    free(data);
}

TEST(calls_span_many_chunks)
{
    struct fixture fixture = fixture_begin();
    for (int i = 0; i < 300000; i++)
        FIXTURE_ADD(&fixture, &fixture_draw, ARGUMENTS(SCALAR(i)), .thread = 1);
    struct capture *capture = fixture_open(&fixture);
    assert_int_equal(capture->events.count, 300000);
    for (uint64_t i = 0; i < 300000; i++)
        assert_int_equal(event_call(capture, i + 1)->arguments[0].value.u, i);
    capture_close(capture);
}

TEST(the_same_data_is_stored_once)
{
    static uint8_t noise[2 << 20];
    fixture_fill(noise, sizeof(noise));
    struct fixture fixture = fixture_begin();
    for (int i = 0; i < 10; i++)
        FIXTURE_ADD(&fixture, &fixture_upload, ARGUMENTS(DATA(noise, sizeof(noise))), .thread = 1);
    struct bytes file = bytes_of(fixture_finish(&fixture));
    assert_in_range(file.size, sizeof(noise), sizeof(noise) + 1000);
    bytes_release(&file);
}

TEST(every_truncation_is_called_that)
{
    struct bytes file = small_file();
    assert_int_equal(outcome(file.data, file.size), ERROR_NONE);
    assert_int_equal(outcome(file.data, 0), ERROR_NOT_A_CAPTURE);
    for (size_t size = 1; size < file.size; size++)
        assert_int_equal(outcome(file.data, size), ERROR_CAPTURE_TRUNCATED);
    bytes_append(&file, "", 1);
    assert_int_equal(outcome(file.data, file.size), ERROR_CAPTURE_DAMAGED);
    bytes_release(&file);
}

TEST(every_flipped_bit_is_refused)
{
    struct bytes file = small_file();
    for (size_t bit = 0; bit < file.size * 8; bit++) {
        enum error_code expected = ERROR_CAPTURE_DAMAGED;
        if (bit < 64)
            expected = ERROR_NOT_A_CAPTURE;
        else if (bit < 96 && (FORMAT_VERSION ^ 1U << (bit - 64)) > FORMAT_VERSION)
            expected = ERROR_CAPTURE_TOO_NEW;
        file.data[bit / 8] ^= 1 << bit % 8;
        assert_int_equal(outcome(file.data, file.size), expected);
        file.data[bit / 8] ^= 1 << bit % 8;
    }
    bytes_release(&file);
}

// Builds a file whose checksums are all right, whatever its index says.
static enum error_code forged_outcome(const void *chunks, size_t chunks_size,
                                      const struct bytes *index, uint32_t stated_size)
{
    uint8_t stored[4096];
    size_t stored_size = ZSTD_compress(stored, sizeof(stored), index->data, index->size, 1);
    struct format_header header = {
        .magic = FORMAT_MAGIC,
        .version = 1,
        .index_size = stated_size,
        .index_offset = sizeof(header) + chunks_size,
        .file_size = sizeof(header) + chunks_size + stored_size,
        .index_checksum = XXH3_64bits(stored, stored_size),
    };
    header.checksum = XXH3_64bits(&header, 40);
    struct bytes file = {0};
    bytes_append(&file, &header, sizeof(header));
    bytes_append(&file, chunks, chunks_size);
    bytes_append(&file, stored, stored_size);
    enum error_code code = outcome(file.data, file.size);
    bytes_release(&file);
    return code;
}

TEST(a_forged_index_is_refused_or_harmless)
{
    struct bytes file = small_file(), index = {0};
    struct format_header header;
    memcpy(&header, file.data, sizeof(header));
    ZSTD_decompress(bytes_extend(&index, header.index_size), header.index_size,
                    file.data + header.index_offset, file.size - header.index_offset);
    const uint8_t *chunks = file.data + sizeof(header);
    size_t chunks_size = header.index_offset - sizeof(header);
    assert_int_equal(forged_outcome(chunks, chunks_size, &index, index.size), ERROR_NONE);

    static const uint8_t changes[] = {1, 2, 4, 0x10, 0x7f, 0x80, 0xff};
    for (size_t at = 0; at < index.size; at++)
        ARRAY_EACH(change, changes) {
            index.data[at] ^= *change;
            enum error_code code = forged_outcome(chunks, chunks_size, &index, index.size);
            assert_true(code == ERROR_NONE || code == ERROR_CAPTURE_DAMAGED || code == ERROR_LIMIT);
            index.data[at] ^= *change;
        }
    bytes_release(&index);
    bytes_release(&file);
}

TEST(a_file_that_would_swell_past_the_limits_is_refused)
{
    struct bytes index = {0};
    memset(bytes_extend(&index, 16 << 20), 0, 16 << 20);
    assert_int_equal(forged_outcome("", 0, &index, UINT32_MAX), ERROR_LIMIT);
    assert_int_equal(forged_outcome("", 0, &index, 7), ERROR_CAPTURE_DAMAGED);

    index.size = 0;
    bytes_append_number(&index, UINT64_C(1) << 40); // calls
    bytes_append(&index, "\0\0\0\0\0", 6);
    assert_int_equal(forged_outcome("", 0, &index, index.size), ERROR_LIMIT);

    // 3,000 chunks that are each said to hold 2 MiB of calls.
    static const uint8_t chunks[3000];
    index.size = 0;
    bytes_append(&index, "\1", 2);
    bytes_append_number(&index, sizeof(chunks));
    for (size_t i = 0; i < sizeof(chunks); i++)
        bytes_append(&index, "\1\1\x80\x80\x80\1checksum", 14);
    bytes_append(&index, "\0\0\0", 4);
    assert_int_equal(forged_outcome(chunks, sizeof(chunks), &index, index.size), ERROR_LIMIT);
    bytes_release(&index);
}

TEST(calls_that_break_their_promises_are_refused)
{
    const struct signature bare_text = {"bare", &(struct parameter){"text", "", VALUE_TEXT, 0}, 1,
                                        ROLE_NONE};
    const struct signature steering = {.name = "\033[2J"};
    const struct signature no_image = {"presented", .role = ROLE_PRESENTED};
    const struct call calls[] = {
        {&fixture_presented, ARGUMENTS(SCALAR(1), SCALAR(2), SCALAR(1), SCALAR(0), DATA("rgba", 4)),
         .flags = CALL_HIDDEN},
        {&fixture_source, .arguments = ARGUMENTS(DATA("no end", 6))},
        {&fixture_upload, .arguments = ARGUMENTS({.size = 5000, .form = FORM_CONTENT})},
        {&bare_text, .arguments = ARGUMENTS(SCALAR(0))},
        {.signature = &steering},
        {.signature = &no_image},
    };
    ARRAY_EACH(call, calls) {
        struct writer *writer = writer_create(-1, "refused");
        struct error error;
        assert_false(writer_add_call(writer, call, &error));
        assert_int_equal(error.code, ERROR_CAPTURE_DAMAGED);
        writer_destroy(writer);
    }
}

TEST(a_full_disk_is_called_that)
{
    int descriptor = open("/dev/full", O_WRONLY | O_CLOEXEC);
    struct writer *writer = writer_create(descriptor, "full");
    struct error error;
    assert_false(writer_finish(writer, &error));
    assert_int_equal(error.code, ERROR_NO_SPACE);
    writer_destroy(writer);
    close(descriptor);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(calls_and_notes_come_back_with_the_prologue_apart),
        cmocka_unit_test(data_of_any_size_comes_back_in_any_order),
        cmocka_unit_test(calls_span_many_chunks),
        cmocka_unit_test(the_same_data_is_stored_once),
        cmocka_unit_test(every_truncation_is_called_that),
        cmocka_unit_test(every_flipped_bit_is_refused),
        cmocka_unit_test(a_forged_index_is_refused_or_harmless),
        cmocka_unit_test(a_file_that_would_swell_past_the_limits_is_refused),
        cmocka_unit_test(calls_that_break_their_promises_are_refused),
        cmocka_unit_test(a_full_disk_is_called_that),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
