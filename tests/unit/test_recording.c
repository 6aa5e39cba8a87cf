#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "app/launch/recording.h"
#include "calls/channel.h"
#include "calls/codec.h"
#include "fixture.h"

static void add_message(struct bytes *stream, enum message_kind kind, const void *data, size_t size)
{
    bytes_append_number(stream, kind);
    bytes_append_number(stream, size);
    bytes_append(stream, data, size);
}

// A property, a long reason, and three calls to glFlush.
static struct bytes sample_stream(void)
{
    uint32_t flush = 0;
    while (strcmp(channel_signatures[flush].name, "glFlush"))
        flush++;
    struct bytes stream = {0}, call = {0};
    char reason[300];
    add_message(&stream, MESSAGE_PROPERTY, "api\0gles", 8);
    add_message(&stream, MESSAGE_INCOMPLETE, memset(reason, 'x', sizeof(reason)), sizeof(reason));
    call_encode(&(struct call){&channel_signatures[flush], .thread = 1}, flush, &call);
    for (int i = 0; i < 3; i++)
        add_message(&stream, MESSAGE_CALL, call.data, call.size);
    bytes_release(&call);
    return stream;
}

TEST(a_stream_may_arrive_in_pieces_of_any_size)
{
    struct bytes stream = sample_stream();
    add_message(&stream, MESSAGE_END, NULL, 0);
    for (size_t piece = 1; piece < 20; piece++) {
        struct recording *recording = recording_create("out");
        for (size_t at = 0; at < stream.size; at += piece) {
            assert_false(recording->has_ended);
            assert_true(recording_feed(recording, stream.data + at,
                                       MINIMUM(piece, stream.size - at), &(struct error){0}));
        }
        assert_true(recording->has_ended);
        assert_int_equal(writer_summary(recording->writer)->events, 3);
        assert_string_equal(writer_property(recording->writer, "api"), "gles");
        recording_destroy(recording);
    }
    assert_true(access("out", F_OK));
    bytes_release(&stream);
}

TEST(a_crash_in_mid_message_loses_only_that_message)
{
    struct bytes stream = sample_stream();
    struct recording *recording = recording_create("out");
    struct error error;
    assert_true(recording_feed(recording, stream.data, stream.size - 1, &error));
    assert_true(recording_save(recording, "game", &error));
    recording_destroy(recording);
    bytes_release(&stream);

    int descriptor = open("out", O_RDONLY | O_CLOEXEC);
    unlink("out");
    struct capture *capture = capture_open(descriptor, "out", &error);
    close(descriptor);
    assert_true(capture && capture->events.count == 2);
    assert_string_equal(capture_property(capture, "program"), "game");
    capture_close(capture);
}

TEST(a_stream_that_was_scribbled_on_is_refused_or_harmless)
{
    for (unsigned round = 0; round < 1000; round++) {
        struct bytes stream = sample_stream();
        for (int change = 0; change < 8; change++)
            fixture_fill(&stream.data[(fixture_random() >> 32) % stream.size], 1);
        struct recording *recording = recording_create("out");
        struct error error;
        if (!recording_feed(recording, stream.data, stream.size, &error))
            assert_int_equal(error.code, ERROR_CAPTURE_DAMAGED);
        recording_destroy(recording);
        bytes_release(&stream);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stream_may_arrive_in_pieces_of_any_size),
        cmocka_unit_test(a_crash_in_mid_message_loses_only_that_message),
        cmocka_unit_test(a_stream_that_was_scribbled_on_is_refused_or_harmless),
    };
    return cmocka_run_group_tests(tests, fixture_enter_folder, fixture_leave_folder);
}
