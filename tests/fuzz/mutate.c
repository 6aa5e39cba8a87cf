// Seeded changes to an input. Those that know its form get further than a change of bytes does.
#include <spirv/unified1/spirv.h>
#include <string.h>

#include "target.h"

enum {
    SPIRV_SETTINGS = 2,
    SPIRV_BOUND = 3,
    SPIRV_HEADER = 5,
};

static const uint32_t edges[] = {
    0,   1,   2,      3,       4,         8,        16,         32,         64,        127,
    128, 255, 0xffff, 1 << 20, INT32_MAX, 1U << 31, UINT32_MAX, 0x7f800000, 0x7fc00000};
static unsigned short state[3];

void mutate_seed(unsigned seed)
{
    memcpy(state, (unsigned short[]){0x330e, seed, seed >> 16}, sizeof(state));
}

uint32_t mutate_random(uint32_t limit)
{
    return (uint32_t)(erand48(state) * limit);
}

void mutate_splice(struct bytes *input, size_t at, size_t size, const void *with, size_t with_size)
{
    struct bytes changed = {0};
    bytes_extend(&changed, 0);
    bytes_append(&changed, input->data, at);
    bytes_append(&changed, with, with_size);
    bytes_append(&changed, input->data + at + size, input->size - at - size);
    bytes_release(input);
    *input = changed;
}

static const char *any_word(const char *words, size_t *size)
{
    const char *word = words + mutate_random(strlen(words));
    while (word > words && word[-1] != ' ')
        word--;
    *size = strcspn(word, " ");
    return word;
}

void mutate_bytes(struct bytes *input, const char *words)
{
    size_t at = mutate_random(input->size), size = mutate_random(MINIMUM(input->size - at, 16));
    uint8_t byte = mutate_random(2) ? ANY_OF(edges) : mutate_random(256);
    const char *word;
    switch (input->size ? mutate_random(5) : 0) {
    case 0:
        word = any_word(words, &size);
        mutate_splice(input, at, 0, word, size);
        break;
    case 1:
        mutate_splice(input, at, size, NULL, 0);
        break;
    case 2:
        mutate_splice(input, mutate_random(input->size), 0, input->data + at, size);
        break;
    case 3:
        input->data[at] = byte;
        break;
    default:
        input->data[at] ^= 1 << byte % 8;
    }
}

static json_t *any_value(json_t *old, const char *words)
{
    size_t size;
    const char *word = any_word(words, &size);
    switch (mutate_random(8)) {
    case 0:
        return json_integer((json_int_t)ANY_OF(edges) * (mutate_random(4) ? 1 : -(1LL << 31)));
    case 1:
        return json_integer(mutate_random(40));
    case 2:
        return json_sprintf("%u", ANY_OF(edges));
    case 3:
        return json_pack("[O?O?]", old, old);
    case 4:
        return json_loads(ANY_OF(((const char *[]){"null", "true", "false", "{}", "[]", "1e300"})),
                          JSON_DECODE_ANY, NULL);
    case 5:
        return json_sprintf("%s%.*s", json_string_value(old) ?: "", (int)size, word);
    default:
        return json_stringn(word, size);
    }
}

// Gives a new reference to what takes the value's place.
static json_t *change_value(json_t *value, const char *words)
{
    size_t size, count = json_array_size(value) + json_object_size(value),
                 index = mutate_random(count);
    const char *word = any_word(words, &size);
    if (json_is_object(value) && !mutate_random(6)) {
        json_object_setn_new(value, word, size, any_value(NULL, words));
    } else if (!count || !mutate_random(12)) {
        return any_value(value, words);
    } else if (json_is_array(value)) {
        json_array_set_new(value, index, change_value(json_array_get(value, index), words));
    } else {
        void *member = json_object_iter(value);
        while (index--)
            member = json_object_iter_next(value, member);
        json_object_iter_set_new(value, member,
                                 change_value(json_object_iter_value(member), words));
    }
    return json_incref(value);
}

static size_t any_line(const struct bytes *input, size_t *size)
{
    size_t start = mutate_random(input->size), end = start;
    while (start && input->data[start - 1] != '\n')
        start--;
    while (end < input->size && input->data[end++] != '\n')
        continue;
    *size = end - start;
    return start;
}

bool mutate_json(struct bytes *input, const char *words)
{
    size_t size, at = any_line(input, &size);
    json_t *old = size ? json_loadb((const char *)input->data + at, size, 0, NULL) : NULL;
    if (!old || !mutate_random(8)) {
        mutate_splice(input, at, size, NULL, 0);
    } else if (!mutate_random(5)) {
        mutate_splice(input, any_line(input, &(size_t){0}), 0, input->data + at, size);
    } else {
        json_t *changed = change_value(old, words);
        char *text = json_dumps(changed, JSON_COMPACT | JSON_ENCODE_ANY);
        if (text)
            mutate_splice(input, at, size - (input->data[at + size - 1] == '\n'), text,
                          strlen(text));
        free(text);
        json_decref(changed);
    }
    json_decref(old);
    return size;
}

static uint32_t length_at(const uint32_t *words, size_t count, size_t at)
{
    return MINIMUM(MAXIMUM(words[at] >> SpvWordCountShift, 1), count - at);
}

// Texts are most of a module's words, and the least of its meaning.
static size_t any_instruction(const uint32_t *words, size_t count)
{
    size_t chosen = SPIRV_HEADER, seen = 0;
    for (size_t at = SPIRV_HEADER; at < count; at += length_at(words, count, at))
        if ((words[at] & SpvOpCodeMask) != SpvOpLine && !mutate_random(++seen))
            chosen = at;
    return chosen;
}

bool mutate_spirv(struct bytes *input)
{
    uint32_t *words = (uint32_t *)input->data;
    size_t count = input->size / 4;
    if (count <= SPIRV_HEADER || words[0] != SpvMagicNumber)
        return false;
    size_t at = any_instruction(words, count), other = any_instruction(words, count);
    uint32_t length = length_at(words, count, at), opcode = words[at] & SpvOpCodeMask;
    uint32_t *operand = &words[length > 1 ? at + 1 + mutate_random(length - 1) : SPIRV_SETTINGS];
    switch (mutate_random(12)) {
    case 0:
        words[SPIRV_SETTINGS] = mutate_random(UINT32_MAX);
        break;
    case 1:
        words[at] += mutate_random(404) - opcode;
        break;
    case 2:
        words[at] += mutate_random(9) - 4;
        break;
    case 3:
        *operand = ANY_OF(edges);
        break;
    case 4:
        *operand = mutate_random(words[SPIRV_BOUND]);
        break;
    case 5:
        mutate_splice(input, 4 * at, 4 * length, NULL, 0);
        break;
    case 6:
        // A copy can stand beside its original only with a result of its own.
        mutate_splice(input, 4 * MAXIMUM(at, other), 0, words + at, 4 * length);
        words = (uint32_t *)input->data;
        if (length > 2 && mutate_random(4))
            words[MAXIMUM(at, other) + 2] = words[SPIRV_BOUND]++;
        break;
    case 7:
        words[at] += 1U << SpvWordCountShift;
        mutate_splice(input, 4 * (at + length), 0, operand, 4);
        break;
    case 8:
        words[at] -= 1U << SpvWordCountShift;
        mutate_splice(input, 4 * (at + length - 1), 4, NULL, 0);
        break;
    default:
        *operand += mutate_random(9) - 4;
    }
    return true;
}
