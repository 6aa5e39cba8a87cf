#include "d3d/dxbc.h"

#include <string.h>
#include <strings.h>

#include "calls/call.h"

struct header {
    char magic[4];
    dxbc_word checksum[4], version, size, chunk_count;
};

static uint32_t word_at(const uint8_t *data, size_t offset)
{
    return *(const dxbc_word *)(data + offset);
}

static uint32_t chunk_offset(const struct dxbc *shader, uint32_t index)
{
    return word_at(shader->data, sizeof(struct header) + 4 * (size_t)index);
}

struct dxbc_chunk dxbc_find_chunk(const struct dxbc *shader, const char *tag)
{
    struct dxbc_chunk chunk = {0};
    memcpy(chunk.tag, tag, 4);
    const struct header *header = (const void *)shader->data;
    for (uint32_t i = 0; header && i < header->chunk_count && !chunk.data; i++) {
        const uint8_t *start = shader->data + chunk_offset(shader, i);
        if (!memcmp(start, tag, 4)) {
            chunk.data = start + 8;
            chunk.size = word_at(start, 4);
        }
    }
    return chunk;
}

const char *dxbc_chunk_text(struct dxbc_chunk chunk, uint32_t offset)
{
    bool ends = offset < chunk.size && memchr(chunk.data + offset, 0, chunk.size - offset);
    return ends ? (const char *)chunk.data + offset : NULL;
}

static const char *open_container(struct dxbc *shader, const void *data, size_t size)
{
    const struct header *header = data;
    if (size < sizeof(*header) || memcmp(header->magic, "DXBC", 4))
        return "it is not a DXBC container";
    if (header->size > size || header->size < sizeof(*header) + 4 * (uint64_t)header->chunk_count)
        return "it is cut short";
    shader->data = data;
    shader->size = header->size;
    for (uint32_t i = 0; i < header->chunk_count; i++) {
        uint64_t start = chunk_offset(shader, i) + (uint64_t)8;
        if (start > shader->size || word_at(data, start - 4) > shader->size - start)
            return "a chunk lies outside it";
    }
    return NULL;
}

static const char *open_code(struct dxbc *shader)
{
    struct dxbc_chunk code = dxbc_find_chunk(shader, "SHEX");
    code = code.data ? code : dxbc_find_chunk(shader, "SHDR");
    if (!code.data)
        return dxbc_find_chunk(shader, "DXIL").data ? "it is of shader model 6" : NULL;
    const dxbc_word *tokens = (const void *)code.data;
    if (code.size < 8 || tokens[1] < 2 || tokens[1] > code.size / 4)
        return "its code is cut short";
    shader->tokens = tokens;
    shader->token_count = tokens[1];
    shader->stage = tokens[0] >> 16;
    shader->major = tokens[0] >> 4 & 15;
    shader->minor = tokens[0] & 15;
    if (shader->stage >= DXBC_STAGE_COUNT)
        return "it is for no known stage";
    struct dxbc_instruction instruction = {0};
    uint32_t end = 2;
    while (dxbc_next(shader, &instruction))
        end = instruction.place + instruction.length;
    return end == shader->token_count ? NULL : "an instruction is malformed";
}

bool dxbc_open(struct dxbc *shader, const void *data, size_t size, struct error *error)
{
    *shader = (struct dxbc){0};
    const char *fault = open_container(shader, data, size) ?: open_code(shader);
    if (!fault)
        return true;
    *shader = (struct dxbc){0};
    return FAIL(error, ERROR_BAD_SHADER, "The shader's bytecode cannot be read: %s.", fault);
}

// One step of MD5 (RFC 1321). No library offers it alone, and the container pads in its own way.
static void digest_block(uint32_t state[4], const uint8_t *block)
{
    static const uint8_t turns[4][4] = {
        {7, 12, 17, 22}, {5, 9, 14, 20}, {4, 11, 16, 23}, {6, 10, 15, 21}};
    static const uint32_t sines[64] = {
        0xd76aa478, 0xe8c7b756, 0x242070db, 0xc1bdceee, 0xf57c0faf, 0x4787c62a, 0xa8304613,
        0xfd469501, 0x698098d8, 0x8b44f7af, 0xffff5bb1, 0x895cd7be, 0x6b901122, 0xfd987193,
        0xa679438e, 0x49b40821, 0xf61e2562, 0xc040b340, 0x265e5a51, 0xe9b6c7aa, 0xd62f105d,
        0x02441453, 0xd8a1e681, 0xe7d3fbc8, 0x21e1cde6, 0xc33707d6, 0xf4d50d87, 0x455a14ed,
        0xa9e3e905, 0xfcefa3f8, 0x676f02d9, 0x8d2a4c8a, 0xfffa3942, 0x8771f681, 0x6d9d6122,
        0xfde5380c, 0xa4beea44, 0x4bdecfa9, 0xf6bb4b60, 0xbebfbc70, 0x289b7ec6, 0xeaa127fa,
        0xd4ef3085, 0x04881d05, 0xd9d4d039, 0xe6db99e5, 0x1fa27cf8, 0xc4ac5665, 0xf4292244,
        0x432aff97, 0xab9423a7, 0xfc93a039, 0x655b59c3, 0x8f0ccc92, 0xffeff47d, 0x85845dd1,
        0x6fa87e4f, 0xfe2ce6e0, 0xa3014314, 0x4e0811a1, 0xf7537e82, 0xbd3af235, 0x2ad7d2bb,
        0xeb86d391,
    };
    uint32_t a = state[0], b = state[1], c = state[2], d = state[3];
    for (unsigned step = 0; step < 64; step++) {
        const uint32_t mixed[4] = {(b & c) | (~b & d), (d & b) | (~d & c), b ^ c ^ d, c ^ (b | ~d)};
        const unsigned places[4] = {step, 5 * step + 1, 3 * step + 5, 7 * step};
        unsigned round = step / 16, turn = turns[round][step % 4];
        uint32_t total = a + mixed[round] + sines[step] + word_at(block, places[round] % 16 * 4);
        a = d;
        d = c;
        c = b;
        b += total << turn | total >> (32 - turn);
    }
    state[0] += a;
    state[1] += b;
    state[2] += c;
    state[3] += d;
}

static void sign(struct header *header)
{
    uint32_t state[4] = {0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476};
    const uint8_t *next = (const uint8_t *)&header->version;
    uint32_t left = header->size - offsetof(struct header, version), bits = left * 8;
    for (; left >= 64; left -= 64, next += 64)
        digest_block(state, next);
    // The length stands at the start of the last block, and in another form at its end.
    uint8_t tail[128] = {0}, *last = left < 56 ? tail : tail + 64;
    uint8_t *rest = left < 56 ? tail + 4 : tail;
    memcpy(rest, next, left);
    rest[left] = 0x80;
    ((dxbc_word *)last)[0] = bits;
    ((dxbc_word *)last)[15] = bits >> 2 | 1;
    for (const uint8_t *block = tail; block <= last; block += 64)
        digest_block(state, block);
    memcpy(header->checksum, state, sizeof(state));
}

static void append_word(struct bytes *out, uint32_t word)
{
    bytes_append(out, &word, sizeof(word));
}

static void append_padded(struct bytes *out, const void *data, size_t size)
{
    bytes_append(out, data, size);
    bytes_append(out, "\0\0\0", -size % 4);
}

void dxbc_write(struct bytes *out, const struct dxbc_chunk *chunks, size_t count)
{
    size_t start = out->size;
    struct header header = {"DXBC", .version = 1, .chunk_count = (uint32_t)count};
    bytes_append(out, &header, sizeof(header));
    bytes_extend(out, 4 * count);
    for (size_t i = 0; i < count; i++) {
        ((dxbc_word *)(out->data + start + sizeof(header)))[i] = (uint32_t)(out->size - start);
        bytes_append(out, chunks[i].tag, 4);
        append_word(out, (chunks[i].size + 3) & ~3U);
        append_padded(out, chunks[i].data, chunks[i].size);
    }
    struct header *written = (void *)(out->data + start);
    written->size = (uint32_t)(out->size - start);
    sign(written);
}

// A pixel shader's outputs are told by their names alone.
static uint32_t output_meaning(const char *name)
{
    static const char *const names[] = {"SV_Target",         "SV_Depth",
                                        "SV_Coverage",       "SV_DepthGreaterEqual",
                                        "SV_DepthLessEqual", "SV_StencilRef"};
    for (uint32_t i = 0; i < ARRAY_COUNT(names); i++)
        if (!strcasecmp(name, names[i]))
            return DXBC_TARGET + i;
    return DXBC_NO_SYSTEM_VALUE;
}

static bool read_elements(struct dxbc_chunk chunk, bool is_written, struct dxbc_signature *out)
{
    // Those of the tags that end in a digit begin with a stream, and with a 1 end with a precision.
    uint32_t words = chunk.tag[3] == '1' ? 8 : chunk.tag[3] == '5' ? 7 : 6;
    if (chunk.size < 8)
        return false;
    uint32_t count = word_at(chunk.data, 0), start = word_at(chunk.data, 4);
    if (count > DXBC_ELEMENT_LIMIT || (uint64_t)start + count * words * 4 > chunk.size)
        return false;
    for (out->count = 0; out->count < count; out->count++) {
        const dxbc_word *row = (const dxbc_word *)(chunk.data + start) + out->count * words;
        uint32_t stream = words > 6 ? *row++ : 0, mask = row[5] & 15, other = row[5] >> 8 & 15;
        const char *name = dxbc_chunk_text(chunk, row[0]);
        if (!name || !mask || stream > 3)
            return false;
        out->elements[out->count] = (struct dxbc_element){
            .name = name,
            .index = row[1],
            .system_value = row[2] ?: output_meaning(name),
            .type = row[3] == 1   ? VALUE_U32
                    : row[3] == 2 ? VALUE_I32
                                  : VALUE_F32,
            .stream = stream,
            .place = row[4],
            .mask = mask,
            .used = mask & (is_written ? ~other : other),
        };
    }
    return true;
}

void dxbc_read_signature(const struct dxbc *shader, enum dxbc_side side,
                         struct dxbc_signature *signature)
{
    static const char *const tags[][4] = {
        [DXBC_INPUTS] = {"ISG1", "ISGN"},
        [DXBC_OUTPUTS] = {"OSG1", "OSG5", "OSGN"},
        [DXBC_PATCH_CONSTANTS] = {"PSG1", "PCSG"},
    };
    struct dxbc_chunk chunk = {0};
    for (const char *const *tag = tags[side]; *tag && !chunk.data; tag++)
        chunk = dxbc_find_chunk(shader, *tag);
    bool is_written =
        side == DXBC_OUTPUTS || (side == DXBC_PATCH_CONSTANTS && shader->stage == DXBC_HULL);
    if (!chunk.data || !read_elements(chunk, is_written, signature))
        signature->count = 0;
}

void dxbc_write_signature(struct bytes *out, const struct dxbc_signature *signature,
                          bool is_written)
{
    const struct dxbc_element *first = signature->elements, *end = first + signature->count;
    append_word(out, signature->count);
    append_word(out, 8);
    uint32_t name_offset = 8 + 24 * signature->count;
    for (const struct dxbc_element *element = first; element < end; element++) {
        const uint32_t row[] = {
            name_offset,
            element->index,
            element->system_value < DXBC_TARGET ? element->system_value : 0,
            element->type == VALUE_U32   ? 1
            : element->type == VALUE_I32 ? 2
                                         : 3,
            element->place,
            element->mask | (is_written ? ~element->used & 15 : element->used) << 8,
        };
        bytes_append(out, row, sizeof(row));
        name_offset += (uint32_t)(strlen(element->name) + 4) & ~3U;
    }
    for (const struct dxbc_element *element = first; element < end; element++)
        append_padded(out, element->name, strlen(element->name) + 1);
}
