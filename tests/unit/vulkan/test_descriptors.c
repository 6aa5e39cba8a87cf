#include "base/bytes.h"
#include "fixture.h"
#include "vulkan/descriptors.h"

#define UNIFORM VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER
#define TEXTURE VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER
#define INLINE VK_DESCRIPTOR_TYPE_INLINE_UNIFORM_BLOCK

// Each starts with the test's own reference.
static struct object objects[8];

void object_free(struct object *object)
{
    fail_msg("object %d lost a reference that it was never given", (int)(object - objects));
}

static int set_up(void **state __attribute__((unused)))
{
    ARRAY_EACH(object, objects)
        object->references = 1;
    return 0;
}

static int tear_down(void **state __attribute__((unused)))
{
    ARRAY_EACH(object, objects)
        assert_int_equal(object->references, 1);
    return 0;
}

static struct descriptors *create(const VkDescriptorSetLayoutBinding *bindings, uint32_t count,
                                  const void *chain, uint32_t variable_count)
{
    VkDescriptorSetLayoutCreateInfo info = {
        .pNext = chain, .bindingCount = count, .pBindings = bindings};
    return descriptors_create(&(struct object){.info = &info}, variable_count);
}

// Binding 0 has two descriptors, 1 has one, 2 has none and 3 has two.
static struct descriptors *create_uniforms(void)
{
    const VkDescriptorSetLayoutBinding shuffled[] = {
        {3, UNIFORM, .descriptorCount = 2},
        {2, UNIFORM, .descriptorCount = 0},
        {0, UNIFORM, .descriptorCount = 2},
        {1, UNIFORM, .descriptorCount = 1},
    };
    return create(shuffled, ARRAY_COUNT(shuffled), NULL, 0);
}

// Of objects 0, 1 and so on.
static void write_uniforms(struct descriptors *set, uint32_t binding, uint32_t element,
                           uint32_t count)
{
    VkDescriptorBufferInfo buffers[ARRAY_COUNT(objects)];
    for (unsigned i = 0; i < ARRAY_COUNT(buffers); i++)
        buffers[i] = (VkDescriptorBufferInfo){LINKED(VkBuffer, &objects[i]), 256 * i, 16 + i};
    descriptors_write(set, &(VkWriteDescriptorSet){.dstBinding = binding,
                                                   .dstArrayElement = element,
                                                   .descriptorCount = count,
                                                   .descriptorType = UNIFORM,
                                                   .pBufferInfo = buffers});
}

// Each character is the object in a descriptor, or '-' for none. A space ends a binding.
static void assert_uniforms(const struct descriptors *set, const char *expected)
{
    struct bytes found = {0};
    for (uint32_t number = 0; number < 4; number++) {
        const struct descriptor_binding *binding = descriptors_find(set, number);
        for (uint32_t i = 0; binding && i < binding->count; i++) {
            const struct descriptor *slot = &binding->slots[i];
            int index = slot->is_set ? (int)(slot->resource - objects) : '-' - '0';
            assert_true(!slot->is_set ||
                        (slot->offset == 256u * index && slot->range == 16u + index));
            bytes_print(&found, "%c", '0' + index);
        }
        bytes_print(&found, "%s", number < 3 ? " " : "");
    }
    assert_string_equal(found.data, expected);
    bytes_release(&found);
}

TEST(a_write_spills_into_later_bindings_and_over_empty_ones)
{
    struct descriptors *set = create_uniforms();
    write_uniforms(set, 0, 1, 3);
    assert_uniforms(set, "-0 1  2-");
    write_uniforms(set, 1, 0, 1);
    assert_uniforms(set, "-0 0  2-");
    assert_int_equal(objects[0].references, 3);
    assert_int_equal(objects[1].references, 1);
    descriptors_destroy(set);
}

TEST(what_falls_outside_the_set_is_left_out)
{
    struct descriptors *set = create_uniforms();
    write_uniforms(set, 9, 0, 1);
    write_uniforms(set, 0, UINT32_MAX, 2);
    write_uniforms(NULL, 0, 0, 1);
    write_uniforms(set, 3, 1, 8);
    descriptors_copy(set, set, &(VkCopyDescriptorSet){.srcArrayElement = 77, .descriptorCount = 5});
    descriptors_copy(set, NULL, &(VkCopyDescriptorSet){.descriptorCount = 5});
    assert_uniforms(set, "-- -  -0");
    descriptors_destroy(set);
}

TEST(a_copy_spills_at_both_ends_and_outlives_its_source)
{
    struct descriptors *from = create_uniforms(), *to = create_uniforms();
    write_uniforms(from, 0, 0, 5);
    descriptors_copy(
        to, from,
        &(VkCopyDescriptorSet){.srcArrayElement = 1, .dstBinding = 1, .descriptorCount = 3});
    descriptors_destroy(from);
    assert_uniforms(to, "-- 1  23");
    assert_int_equal(objects[3].references, 2);
    descriptors_destroy(to);
}

TEST(a_set_is_rebuilt_by_the_writes_that_it_gives)
{
    struct descriptors *from = create_uniforms(), *to = create_uniforms();
    struct arena arena = {0};
    write_uniforms(from, 0, 0, 5);
    VkWriteDescriptorSet write = descriptors_to_write(descriptors_find(from, 3), 1, 1, &arena);
    descriptors_write(to, &write);
    assert_uniforms(to, "-- -  -4");
    arena_release(&arena);
    descriptors_destroy(from);
    descriptors_destroy(to);
}

TEST(a_fixed_sampler_overrides_what_is_written_and_is_copied)
{
    VkSampler fixed = LINKED(VkSampler, &objects[1]);
    const VkDescriptorSetLayoutBinding bindings[] = {{0, TEXTURE, 1, .pImmutableSamplers = &fixed},
                                                     {1, TEXTURE, .descriptorCount = 1}};
    struct descriptors *set = create(bindings, 2, NULL, 0);
    VkDescriptorImageInfo image = {LINKED(VkSampler, 0xbad), LINKED(VkImageView, &objects[0]),
                                   VK_IMAGE_LAYOUT_GENERAL};
    descriptors_write(set, &(VkWriteDescriptorSet){.descriptorCount = 1, .pImageInfo = &image});
    descriptors_copy(set, set, &(VkCopyDescriptorSet){.dstBinding = 1, .descriptorCount = 1});
    const struct descriptor *copy = descriptors_find(set, 1)->slots;
    assert_ptr_equal(copy->resource, &objects[0]);
    assert_ptr_equal(copy->sampler, &objects[1]);
    assert_int_equal(copy->layout, VK_IMAGE_LAYOUT_GENERAL);
    descriptors_destroy(set);
}

TEST(an_inline_block_is_written_and_copied_by_the_byte)
{
    const VkDescriptorSetLayoutBinding binding = {0, INLINE, .descriptorCount = 16};
    struct descriptors *set = create(&binding, 1, NULL, 0);
    VkWriteDescriptorSetInlineUniformBlock block = {
        VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET_INLINE_UNIFORM_BLOCK, NULL, 12, "abcdefghijkl"};
    descriptors_write(
        set, &(VkWriteDescriptorSet){.pNext = &block, .dstArrayElement = 4, .descriptorCount = 12});
    descriptors_copy(set, set, &(VkCopyDescriptorSet){.srcArrayElement = 8, .descriptorCount = 4});

    struct arena arena = {0};
    const VkWriteDescriptorSetInlineUniformBlock *whole =
        descriptors_to_write(descriptors_find(set, 0), 0, 4, &arena).pNext;
    assert_int_equal(whole->dataSize, 16);
    assert_memory_equal(whole->pData, "efghabcdefghijkl", 16);
    arena_release(&arena);
    descriptors_destroy(set);
}

TEST(a_variable_binding_has_the_count_that_was_allocated_up_to_a_limit)
{
    const VkDescriptorSetLayoutBinding binding = {0, UNIFORM, .descriptorCount = UINT32_MAX};
    VkDescriptorSetLayoutBindingFlagsCreateInfo flags = {
        VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_BINDING_FLAGS_CREATE_INFO, NULL, 1,
        &(VkDescriptorBindingFlags){VK_DESCRIPTOR_BINDING_VARIABLE_DESCRIPTOR_COUNT_BIT}};
    struct descriptors *set = create(&binding, 1, &flags, 3);
    write_uniforms(set, 0, 1, 8);
    assert_uniforms(set, "-01   ");
    descriptors_destroy(set);
    assert_null(create(&binding, 1, &flags, DESCRIPTOR_LIMIT + 1));
}

#define CASE(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(a_write_spills_into_later_bindings_and_over_empty_ones),
        CASE(what_falls_outside_the_set_is_left_out),
        CASE(a_copy_spills_at_both_ends_and_outlives_its_source),
        CASE(a_set_is_rebuilt_by_the_writes_that_it_gives),
        CASE(a_fixed_sampler_overrides_what_is_written_and_is_copied),
        CASE(an_inline_block_is_written_and_copied_by_the_byte),
        CASE(a_variable_binding_has_the_count_that_was_allocated_up_to_a_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
