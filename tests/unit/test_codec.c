#include <string.h>

#include "calls/codec.h"
#include "fixture.h"

struct sample {
    struct parameter parameters[CALL_ARGUMENT_LIMIT];
    struct argument arguments[CALL_ARGUMENT_LIMIT];
    uint8_t data[128];
    struct signature signature;
    struct call call;
};

// Of any length, so that every size of encoding is met.
static uint64_t random_number(void)
{
    uint64_t number = fixture_random() >> (fixture_random() >> 58);
    return fixture_random() >> 63 ? number : ~number;
}

static void make_argument(struct sample *sample, unsigned index)
{
    enum value_type type = (enum value_type)((fixture_random() >> 32) % VALUE_TYPE_COUNT);
    bool is_array = type >= VALUE_BYTES || fixture_random() >> 63;
    sample->parameters[index] = (struct parameter){"p", "", type, is_array ? PARAMETER_ARRAY : 0};
    uint64_t number = random_number();
    struct argument *argument = &sample->arguments[index];
    if (!is_array) {
        *argument = (struct argument){.value = value_at(type, &number, 0)};
        return;
    }
    *argument = (struct argument){.value.u = number, .form = 1 + (fixture_random() >> 32) % 3};
    if (argument->form != FORM_ADDRESS)
        argument->size = (fixture_random() >> 61) * value_size(type);
    if (argument->form == FORM_DATA)
        argument->value.data = sample->data + index;
}

static void make_sample(struct sample *sample)
{
    uint8_t count = (fixture_random() >> 32) % (CALL_ARGUMENT_LIMIT + 1);
    fixture_fill(sample->data, sizeof(sample->data));
    sample->signature = (struct signature){"call", sample->parameters, count, ROLE_NONE};
    for (unsigned i = 0; i < count; i++)
        make_argument(sample, i);
    sample->call = (struct call){
        .signature = &sample->signature,
        .arguments = sample->arguments,
        .gap_ns = random_number(),
        .cpu_ns = random_number(),
        .thread = (uint32_t)random_number(),
        .context = (uint32_t)random_number(),
        .error = (uint32_t)random_number(),
        .action = (fixture_random() >> 32) % ACTION_COUNT,
    };
}

static void assert_same_call(const struct call *a, const struct call *b)
{
    assert_true(a->gap_ns == b->gap_ns && a->cpu_ns == b->cpu_ns && a->thread == b->thread &&
                a->context == b->context && a->error == b->error && a->action == b->action);
    for (unsigned i = 0; i < a->signature->parameter_count; i++) {
        const struct argument *x = &a->arguments[i], *y = &b->arguments[i];
        assert_true(x->form == y->form && x->size == y->size);
        if (x->form == FORM_DATA)
            assert_memory_equal(x->value.data, y->value.data, x->size);
        else
            assert_int_equal(x->value.u, y->value.u);
    }
}

// Decodes from a block of just this size, so that a sanitizer sees any read beyond it.
static bool decodes(const struct sample *sample, const uint8_t *data, size_t size)
{
    uint8_t *block = memcpy(memory_allocate(size), data, size);
    struct reader reader = {.next = block, .left = size};
    struct argument arguments[CALL_ARGUMENT_LIMIT];
    struct call call = {.arguments = arguments};
    bool decoded = call_decode(&reader, &sample->signature, 1, &call);
    for (unsigned i = 0; decoded && i < call.signature->parameter_count; i++) {
        const uint8_t *start = arguments[i].value.data;
        if (arguments[i].form == FORM_DATA)
            assert_true(start >= block && start + arguments[i].size <= block + size);
    }
    free(block);
    return decoded;
}

TEST(random_calls_come_back_the_same)
{
    for (unsigned round = 0; round < 5000; round++) {
        struct sample sample;
        struct bytes encoded = {0};
        make_sample(&sample);
        call_encode(&sample.call, 0, &encoded);

        struct argument arguments[CALL_ARGUMENT_LIMIT];
        struct call decoded = {.arguments = arguments};
        struct reader reader = {.next = encoded.data, .left = encoded.size};
        assert_true(call_decode(&reader, &sample.signature, 1, &decoded));
        assert_int_equal(reader.left, 0);
        struct arena arena = {0};
        struct call copy = call_copy(&decoded, &arena);
        bytes_release(&encoded);
        assert_same_call(&sample.call, &copy);
        arena_release(&arena);
    }
}

TEST(a_call_that_is_cut_short_is_refused)
{
    for (unsigned round = 0; round < 200; round++) {
        struct sample sample;
        struct bytes encoded = {0};
        make_sample(&sample);
        call_encode(&sample.call, 0, &encoded);
        for (size_t size = 0; size < encoded.size; size++)
            assert_false(decodes(&sample, encoded.data, size));
        bytes_release(&encoded);
    }
}

TEST(a_mutated_call_never_points_outside_its_bytes)
{
    for (unsigned round = 0; round < 2000; round++) {
        struct sample sample;
        struct bytes encoded = {0};
        make_sample(&sample);
        call_encode(&sample.call, 0, &encoded);
        for (unsigned change = 0; change < 10; change++) {
            fixture_fill(&encoded.data[(fixture_random() >> 32) % encoded.size], 1);
            decodes(&sample, encoded.data, encoded.size);
        }
        bytes_release(&encoded);
    }
}

TEST(a_number_too_large_for_its_type_is_refused)
{
    struct sample sample = {.signature = fixture_draw};
    struct bytes encoded = {0};
    call_encode(&(struct call){.signature = &fixture_draw,
                               .arguments = ARGUMENTS(SCALAR(INT64_C(1) << 32))},
                0, &encoded);
    assert_false(decodes(&sample, encoded.data, encoded.size));
    bytes_release(&encoded);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_calls_come_back_the_same),
        cmocka_unit_test(a_call_that_is_cut_short_is_refused),
        cmocka_unit_test(a_mutated_call_never_points_outside_its_bytes),
        cmocka_unit_test(a_number_too_large_for_its_type_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
