#include <string.h>

#include "d3d/dxbc.h"
#include "fixture.h"

extern const uint32_t reflected[], packed[], familiar[];

static struct dxbc open_shader(const uint32_t *container)
{
    struct dxbc shader;
    struct error error;
    assert_true(dxbc_open(&shader, container, dxbc_size(container), &error));
    return shader;
}

TEST(the_assembler_gives_the_tokens_of_microsofts_compiler)
{
    static const uint32_t tokens[] = {
        0x00000040, 0x00000010, 0x04000059, 0x00208e46, 0x00000000, 0x00000001,
        0x03000065, 0x001020f2, 0x00000000, 0x06000036, 0x001020f2, 0x00000000,
        0x00208e46, 0x00000000, 0x00000000, 0x0100003e,
    };
    struct dxbc shader = open_shader(familiar);
    assert_int_equal(shader.token_count, ARRAY_COUNT(tokens));
    assert_memory_equal(shader.tokens, tokens, sizeof(tokens));
}

// The assembler works the checksum out in its own way.
TEST(a_container_is_written_as_the_assembler_writes_it)
{
    const uint32_t *containers[] = {reflected, packed, familiar};
    ARRAY_EACH(container, containers) {
        struct dxbc shader = open_shader(*container);
        struct dxbc_chunk chunks[8];
        uint32_t count = (*container)[7];
        for (uint32_t i = 0; i < count; i++)
            chunks[i] = dxbc_find_chunk(&shader, (const char *)shader.data + (*container)[8 + i]);
        struct bytes written = {0};
        dxbc_write(&written, chunks, count);
        assert_int_equal(written.size, shader.size);
        assert_memory_equal(written.data, shader.data, shader.size);
        bytes_release(&written);
    }
}

TEST(an_operand_has_its_modifiers_indices_and_values)
{
    struct dxbc shader = open_shader(reflected);
    struct dxbc_instruction next = {0};
    while (next.opcode != DXBC_OP_MAD)
        assert_true(dxbc_next(&shader, &next));
    const struct dxbc_operand *operands = next.operands;
    struct dxbc_operand index;
    assert_int_equal(next.operand_count, 4);
    assert_int_equal(operands[0].mask, 2 | 8);
    assert_true(operands[1].is_negated && operands[1].is_absolute);
    assert_memory_equal(operands[1].swizzle, "\3\2\1\0", 4);
    assert_true(operands[1].indices[0] == 2 && operands[1].indices[1] == 3);
    assert_true(dxbc_read_operand(&shader, operands[1].relative[1], &index));
    assert_true(index.type == DXBC_REGISTER_TEMP && index.mask == 1);
    assert_memory_equal(operands[3].values, ((uint32_t[]){0x3f800000, 2, 16, UINT32_MAX}), 16);
}

TEST(declarations_say_how_each_slot_is_used)
{
    struct dxbc shader = open_shader(reflected);
    struct dxbc_declarations all;
    dxbc_read_declarations(&shader, &all);
    assert_memory_equal(all.thread_group, ((uint32_t[]){8, 4, 2}), 12);
    assert_int_equal(all.instruction_count, 6);
    assert_true(all.constant_buffers[2].is_read && all.constant_buffers[2].size == 240);
    assert_true(all.samplers[3].compares && all.resources[5].samplers == 1 << 3);
    assert_int_equal(all.resources[5].dimension, DXBC_TEXTURE_2D_ARRAY);
    assert_true(all.resources[6].is_declared && !all.resources[6].is_read);
    const struct dxbc_slot *views = all.unordered_views;
    assert_true(views[1].is_written && !views[1].is_read && views[1].size == 28);
    assert_true(views[2].uses_counter && !views[2].is_written);
    assert_true(views[3].is_written && views[3].is_read);
}

TEST(a_geometry_shader_has_its_streams)
{
    struct dxbc shader = open_shader(packed);
    struct dxbc_declarations all;
    struct dxbc_signature outputs;
    dxbc_read_declarations(&shader, &all);
    dxbc_read_signature(&shader, DXBC_OUTPUTS, &outputs);
    assert_true(all.input_primitive == 7 && all.most_vertices == 7 && all.instances == 3);
    assert_true(all.output_topologies[0] == 1 && all.output_topologies[1] == 3);
    const struct dxbc_element *color = &outputs.elements[1];
    assert_int_equal(outputs.count, 3);
    assert_int_equal(outputs.elements[0].system_value, DXBC_POSITION);
    assert_string_equal(color->name, "COLOR");
    assert_true(color->index == 3 && color->mask == 6 && color->type == VALUE_I32);
    assert_int_equal(outputs.elements[2].stream, 1);
}

static void assert_fields(enum dxbc_register type, uint32_t slot, const char *expected)
{
    struct dxbc shader = open_shader(reflected);
    field_list fields = {0};
    struct bytes text = {0};
    dxbc_slot_fields(&shader, type, slot, 1000, 2000, &fields);
    bytes_print(&text, "%s:", dxbc_slot_name(&shader, type, slot).text);
    VECTOR_EACH(field, &fields) {
        bytes_print(&text, " %s@%d", field->name, (int)field->offset - 1000);
        ARRAY_EACH(dimension, field->dimensions)
            if (dimension->stride)
                bytes_print(&text, "+%d", (int)dimension->stride);
        if (field->columns > 1)
            bytes_print(&text, "(%d,%d)", (int)field->row_stride, (int)field->column_stride);
    }
    assert_string_equal(text.data, expected);
    bytes_release(&text);
    VECTOR_RELEASE(&fields);
}

TEST(members_lie_where_hlsl_packs_them)
{
    assert_fields(DXBC_REGISTER_CONSTANT_BUFFER, 2,
                  "Scene: eye@0 size@16 lit@24 rows@32(4,16) columns@64(16,4) "
                  "lights[].place@112+48 lights[].kind@124+48 lights[].weights[]@128+48+16 "
                  "last@196");
    assert_fields(DXBC_REGISTER_UNORDERED_VIEW, 1,
                  "bodies: bodies[].place@0+28 bodies[].turn@12+28(8,4)");
    assert_fields(DXBC_REGISTER_UNORDERED_VIEW, 2, "u2: u2[][]@0+8+4");
    assert_fields(DXBC_REGISTER_RESOURCE, 6, "t6: t6[]@0+4");
    assert_fields(DXBC_REGISTER_RESOURCE, 5, "shadows:");
}

static void read_everything(const struct dxbc *shader)
{
    struct dxbc_declarations all;
    struct dxbc_signature signature;
    field_list fields = {0};
    dxbc_read_declarations(shader, &all);
    for (enum dxbc_side side = DXBC_INPUTS; side <= DXBC_PATCH_CONSTANTS; side++)
        dxbc_read_signature(shader, side, &signature);
    dxbc_slot_fields(shader, DXBC_REGISTER_CONSTANT_BUFFER, 2, 0, 256, &fields);
    dxbc_slot_fields(shader, DXBC_REGISTER_UNORDERED_VIEW, 1, 0, 256, &fields);
    VECTOR_EACH(field, &fields)
        assert_true(field->rows - 1U < 4 && memchr(field->name, 0, sizeof(field->name)));
    VECTOR_RELEASE(&fields);
}

// The sanitisers watch over the bounds.
TEST(damaged_bytecode_is_refused_or_read_within_its_bounds)
{
    unsigned refused = 0, tries = 4000;
    for (unsigned i = 0; i < tries; i++) {
        const uint32_t *container = i % 4 ? reflected : packed;
        size_t size = dxbc_size(container);
        uint8_t *copy = memcpy(memory_allocate(size), container, size);
        for (unsigned changes = 1 + i % 3; changes; changes--)
            copy[fixture_random() % size] = (uint8_t)fixture_random();
        struct dxbc shader;
        struct error error;
        if (!dxbc_open(&shader, copy, size, &error)) {
            assert_int_equal(error.code, ERROR_BAD_SHADER);
            refused++;
        }
        read_everything(&shader);
        assert_false(dxbc_open(&shader, container, fixture_random() % size, &error));
        free(copy);
    }
    assert_in_range(refused, 1, tries / 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_assembler_gives_the_tokens_of_microsofts_compiler),
        cmocka_unit_test(a_container_is_written_as_the_assembler_writes_it),
        cmocka_unit_test(an_operand_has_its_modifiers_indices_and_values),
        cmocka_unit_test(declarations_say_how_each_slot_is_used),
        cmocka_unit_test(a_geometry_shader_has_its_streams),
        cmocka_unit_test(members_lie_where_hlsl_packs_them),
        cmocka_unit_test(damaged_bytecode_is_refused_or_read_within_its_bounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
