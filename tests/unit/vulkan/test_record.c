// Structures as records, and deep copies of them, with Vulkan's own shapes.
#include <string.h>

#include "calls/codec.h"
#include "calls/print.h"
#include "calls/record.h"
#include "fixture.h"
#include "vulkan/commands.h"

#define TYPE(name) VK_STRUCTURE_TYPE_##name
#define ID(type, number) ((type)(uintptr_t)(number))

static struct arena arena;

static const VkPhysicalDeviceVulkan13Features vulkan13 = {TYPE(PHYSICAL_DEVICE_VULKAN_1_3_FEATURES),
                                                          .dynamicRendering = VK_TRUE};
static const VkBaseInStructure unknown = {(VkStructureType)1999999999, (const void *)&vulkan13};
static const VkPhysicalDeviceFeatures2 features = {
    TYPE(PHYSICAL_DEVICE_FEATURES_2), (void *)&unknown, {.wideLines = VK_TRUE}};
static const VkDeviceQueueCreateInfo queues[] = {
    {TYPE(DEVICE_QUEUE_CREATE_INFO), NULL, 0, 3, 2, (const float[]){1, 0.25f}},
    {TYPE(DEVICE_QUEUE_CREATE_INFO), NULL, 0, 5, 1, (const float[]){0.5f}},
};
static const VkDeviceCreateInfo device_info = {
    TYPE(DEVICE_CREATE_INFO),
    &features,
    .queueCreateInfoCount = 2,
    .pQueueCreateInfos = queues,
    .enabledExtensionCount = 3,
    .ppEnabledExtensionNames = (const char *const[]){"VK_first", "", "VK_third"},
};
static const struct vkCreateDevice create_device = {.physicalDevice = ID(VkPhysicalDevice, 2),
                                                    .pCreateInfo = &device_info,
                                                    .pDevice = &(VkDevice){ID(VkDevice, 3)}};

static const VkTimelineSemaphoreSubmitInfo values = {
    TYPE(TIMELINE_SEMAPHORE_SUBMIT_INFO), NULL, 2, (const uint64_t[]){7, UINT64_MAX}, 0, NULL};
static const VkSubmitInfo submit_info = {
    TYPE(SUBMIT_INFO),
    &values,
    .waitSemaphoreCount = 2,
    .pWaitSemaphores = (const VkSemaphore[]){ID(VkSemaphore, 11), ID(VkSemaphore, 12)},
    .pWaitDstStageMask = (const VkPipelineStageFlags[]){1, 2},
};
static const struct vkQueueSubmit submit = {
    .queue = ID(VkQueue, 10), .submitCount = 1, .pSubmits = &submit_info, .fence = ID(VkFence, 13)};

static const VkSpecializationInfo constants = {1, &(const VkSpecializationMapEntry){4, 1, 2}, 3,
                                               "xyz"};
static const VkComputePipelineCreateInfo pipeline_info = {
    TYPE(COMPUTE_PIPELINE_CREATE_INFO),
    .stage = {TYPE(PIPELINE_SHADER_STAGE_CREATE_INFO), .pName = "main",
              .pSpecializationInfo = &constants},
    .basePipelineIndex = -1,
};
static const struct vkCreateComputePipelines create_pipeline = {
    .createInfoCount = 1, .pCreateInfos = &pipeline_info, .pPipelines = &(VkPipeline){0}};

static int release_arena(void **state __attribute__((unused)))
{
    arena_release(&arena);
    return 0;
}

static void *round_trip(const struct shape *shape, const void *source)
{
    struct argument arguments[CALL_ARGUMENT_LIMIT];
    record_to_arguments(shape, source, arguments, &arena);
    return record_from_arguments(shape, arguments, &arena);
}

static void assert_is_a_copy_of_the_device(const struct vkCreateDevice *call)
{
    assert_non_null(call);
    const VkDeviceCreateInfo *info = call->pCreateInfo;
    assert_int_equal(info->sType, TYPE(DEVICE_CREATE_INFO));
    assert_null(info->pEnabledFeatures);
    for (unsigned i = 0; i < 2; i++) {
        const VkDeviceQueueCreateInfo *queue = &info->pQueueCreateInfos[i];
        assert_int_equal(queue->queueFamilyIndex, queues[i].queueFamilyIndex);
        assert_ptr_not_equal(queue->pQueuePriorities, queues[i].pQueuePriorities);
        assert_memory_equal(queue->pQueuePriorities, queues[i].pQueuePriorities,
                            queues[i].queueCount * sizeof(float));
    }
    for (unsigned i = 0; i < 3; i++)
        assert_string_equal(info->ppEnabledExtensionNames[i],
                            device_info.ppEnabledExtensionNames[i]);

    const VkPhysicalDeviceFeatures2 *first = info->pNext;
    assert_int_equal(first->sType, features.sType);
    assert_memory_equal(&first->features, &features.features, sizeof(features.features));
    const VkPhysicalDeviceVulkan13Features *second = first->pNext;
    assert_ptr_not_equal(second, &vulkan13);
    assert_true(second->sType == vulkan13.sType && second->dynamicRendering && !second->pNext);
}

TEST(a_chain_comes_back_without_the_structure_that_has_no_shape)
{
    assert_is_a_copy_of_the_device(round_trip(&shape_vkCreateDevice, &create_device));
    assert_is_a_copy_of_the_device(
        shape_copy(&shape_vkCreateDevice, &create_device, &(struct copier){.arena = &arena}));
}

TEST(a_copy_for_the_driver_keeps_the_structure_that_has_no_shape)
{
    struct copier copier = {&arena, .keeps_unknown = true};
    const VkDeviceCreateInfo *info = shape_copy(&shape_VkDeviceCreateInfo, &device_info, &copier);
    assert_ptr_equal(((const VkBaseInStructure *)info->pNext)->pNext, &unknown);
}

TEST(strings_bytes_and_structures_in_place_come_back)
{
    const struct vkCreateComputePipelines *call =
        round_trip(&shape_vkCreateComputePipelines, &create_pipeline);
    const VkPipelineShaderStageCreateInfo *stage = &call->pCreateInfos->stage;
    assert_int_equal(stage->sType, TYPE(PIPELINE_SHADER_STAGE_CREATE_INFO));
    assert_string_equal(stage->pName, "main");
    assert_memory_equal(stage->pSpecializationInfo->pData, "xyz", 3);
    assert_int_equal(stage->pSpecializationInfo->pMapEntries->size, 2);
    assert_true(call->pCreateInfos->basePipelineIndex == -1);
}

TEST(a_pointer_that_vulkan_ignores_is_not_followed)
{
    VkBufferCreateInfo info = {TYPE(BUFFER_CREATE_INFO), .queueFamilyIndexCount = 99,
                               .pQueueFamilyIndices = ID(const uint32_t *, 0xbad)};
    struct vkCreateBuffer call = {.pCreateInfo = &info, .pBuffer = &(VkBuffer){0}};
    const struct vkCreateBuffer *decoded = round_trip(&shape_vkCreateBuffer, &call);
    assert_null(decoded->pCreateInfo->pQueueFamilyIndices);
    decoded = shape_copy(&shape_vkCreateBuffer, &call, &(struct copier){.arena = &arena});
    assert_null(decoded->pCreateInfo->pQueueFamilyIndices);
}

static uint64_t add_100(struct copier *copier, const struct member *member, uint64_t value)
{
    (void)copier, (void)member;
    return value + 100;
}

static void list_handle(void *text, const struct member *member, uint64_t value)
{
    (void)member;
    bytes_print(text, "%d ", (int)value);
}

TEST(a_copy_converts_every_handle_and_nothing_else)
{
    const struct vkQueueSubmit *call =
        shape_copy(&shape_vkQueueSubmit, round_trip(&shape_vkQueueSubmit, &submit),
                   &(struct copier){&arena, .convert = add_100});
    struct bytes handles = {0};
    shape_visit(&shape_vkQueueSubmit, call, list_handle, &handles);
    assert_string_equal(handles.data, "110 111 112 113 ");
    bytes_release(&handles);
    const VkTimelineSemaphoreSubmitInfo *chained = chain_find(call->pSubmits->pNext, values.sType);
    assert_memory_equal(chained->pWaitSemaphoreValues, values.pWaitSemaphoreValues, 16);
}

TEST(an_array_that_disagrees_with_its_count_is_refused)
{
    struct argument arguments[CALL_ARGUMENT_LIMIT];
    record_to_arguments(&shape_vkQueueSubmit, &submit, arguments, &arena);
    for (unsigned count = 0; count < 3; count++) {
        arguments[1].value.u = count;
        assert_int_equal(!!record_from_arguments(&shape_vkQueueSubmit, arguments, &arena),
                         count == 1);
    }
    arguments[2] = (struct argument){.form = FORM_ADDRESS};
    assert_null(record_from_arguments(&shape_vkQueueSubmit, arguments, &arena));
}

// Prints the arguments, and follows every pointer of what they decode to, if anything.
static bool read_as_a_tool_does(const struct shape *shape, struct argument *arguments)
{
    struct parameter parameters[CALL_ARGUMENT_LIMIT];
    for (unsigned i = 0; i < shape->member_count; i++)
        parameters[i] = shape->members[i].parameter;
    struct signature signature = {shape->name, parameters, shape->member_count, ROLE_NONE};
    struct bytes text = {0};
    print_call(&text, &(struct call){.signature = &signature, .arguments = arguments}, PRINT_WHOLE);

    struct arena own = {0};
    const void *decoded = record_from_arguments(shape, arguments, &own);
    if (decoded) {
        shape_visit(shape, shape_copy(shape, decoded, &(struct copier){&own, .convert = add_100}),
                    list_handle, &text);
        struct argument again[CALL_ARGUMENT_LIMIT];
        record_to_arguments(shape, decoded, again, &own);
    }
    arena_release(&own);
    bytes_release(&text);
    return decoded;
}

// In a block of just its size, so that AddressSanitizer sees a read past its end.
static uint8_t *mutate(struct argument *argument)
{
    size_t size = fixture_random() % 8 ? argument->size : 1 + fixture_random() % argument->size;
    uint8_t *data = memcpy(memory_allocate(size), argument->value.data, size);
    for (uint64_t changes = 1 + fixture_random() % 3; changes; changes--)
        data[fixture_random() % size] = fixture_random() % (fixture_random() % 2 ? 4 : 256);
    *argument = DATA(data, size);
    return data;
}

static void assert_survives_mutation(const struct shape *shape, const void *source, unsigned index)
{
    enum {
        ROUNDS = 10000
    };
    struct argument arguments[CALL_ARGUMENT_LIMIT];
    record_to_arguments(shape, source, arguments, &arena);
    assert_int_equal(shape->members[index].parameter.type, VALUE_RECORDS);
    const struct argument sound = arguments[index];
    unsigned accepted = 0;
    for (unsigned round = 0; round < ROUNDS; round++) {
        arguments[index] = sound;
        uint8_t *data = mutate(&arguments[index]);
        accepted += read_as_a_tool_does(shape, arguments);
        free(data);
    }
    assert_in_range(accepted, 1, ROUNDS - 1);
}

TEST(altered_records_are_refused_or_safe_to_follow)
{
    assert_survives_mutation(&shape_vkCreateDevice, &create_device, 1);
    assert_survives_mutation(&shape_vkQueueSubmit, &submit, 2);
    assert_survives_mutation(&shape_vkCreateComputePipelines, &create_pipeline, 3);
}

// No real structure nests without end, but a file can give each link a chain of its own.
static bool read_nested(unsigned depth)
{
    const struct shape *shape = &shape_VkFenceCreateInfo;
    struct bytes inner = {0};
    for (unsigned level = 0; level < depth; level++) {
        struct bytes outer = {0};
        if (level + 1 < depth)
            bytes_append_number(&outer, shape->tag);
        struct argument chain = {.form = FORM_ADDRESS};
        argument_encode(&shape->members[0].parameter,
                        level ? &DATA(inner.data, inner.size) : &chain, &outer);
        argument_encode(&shape->members[1].parameter, &SCALAR(0), &outer);
        bytes_release(&inner);
        inner = outer;
    }
    struct argument arguments[CALL_ARGUMENT_LIMIT];
    struct vkCreateFence call = {.pFence = &(VkFence){0}};
    record_to_arguments(&shape_vkCreateFence, &call, arguments, &arena);
    arguments[1] = DATA(inner.data, inner.size);
    bool accepted = read_as_a_tool_does(&shape_vkCreateFence, arguments);
    bytes_release(&inner);
    return accepted;
}

TEST(records_nested_past_the_limit_are_refused)
{
    assert_true(read_nested(RECORD_DEPTH_LIMIT));
    assert_false(read_nested(RECORD_DEPTH_LIMIT + 1));
    assert_false(read_nested(10000));
}

TEST(a_long_chain_is_not_deep)
{
    enum {
        LINKS = 100000
    };
    VkFenceCreateInfo *links = arena_allocate(&arena, LINKS * sizeof(*links));
    for (unsigned i = 0; i < LINKS; i++)
        links[i] = (VkFenceCreateInfo){TYPE(FENCE_CREATE_INFO), i ? &links[i - 1] : NULL, i};
    struct vkCreateFence call = {.pCreateInfo = &links[LINKS - 1], .pFence = &(VkFence){0}};
    const struct vkCreateFence *copy =
        shape_copy(&shape_vkCreateFence, round_trip(&shape_vkCreateFence, &call),
                   &(struct copier){.arena = &arena});
    unsigned left = LINKS;
    for (const VkFenceCreateInfo *link = copy->pCreateInfo; link; link = link->pNext)
        assert_int_equal(link->flags, --left);
    assert_int_equal(left, 0);
}

TEST(every_shape_is_found_by_its_name_and_its_tag)
{
    for (size_t i = 0; i < shapes_by_name_count; i++)
        assert_ptr_equal(shape_named(shapes_by_name[i]->name), shapes_by_name[i]);
    for (size_t i = 0; i < shapes_by_tag_count; i++)
        assert_ptr_equal(shape_tagged(shapes_by_tag[i]->tag), shapes_by_tag[i]);
    assert_int_equal(shape_tagged(TYPE(IMAGE_CREATE_INFO))->size, sizeof(VkImageCreateInfo));
    assert_null(shape_named("VkUnicorn"));
    assert_null(shape_tagged(unknown.sType));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_chain_comes_back_without_the_structure_that_has_no_shape),
        cmocka_unit_test(a_copy_for_the_driver_keeps_the_structure_that_has_no_shape),
        cmocka_unit_test(strings_bytes_and_structures_in_place_come_back),
        cmocka_unit_test(a_pointer_that_vulkan_ignores_is_not_followed),
        cmocka_unit_test(a_copy_converts_every_handle_and_nothing_else),
        cmocka_unit_test(an_array_that_disagrees_with_its_count_is_refused),
        cmocka_unit_test(altered_records_are_refused_or_safe_to_follow),
        cmocka_unit_test(records_nested_past_the_limit_are_refused),
        cmocka_unit_test(a_long_chain_is_not_deep),
        cmocka_unit_test(every_shape_is_found_by_its_name_and_its_tag),
    };
    return cmocka_run_group_tests(tests, NULL, release_arena);
}
