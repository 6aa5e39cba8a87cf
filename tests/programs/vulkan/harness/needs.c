#include "needs.h"

#include "require.h"

#include <stddef.h>
#include <string.h>

#define FEATURE(group, flag_member, kind)             \
    .type = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_##kind, \
    .structure = offsetof(struct features, group), .flag = offsetof(struct features, flag_member)
#define VULKAN_1_0(name) .minor = 0, FEATURE(core, core.features.name, FEATURES_2)
#define VULKAN_1_2(name) .minor = 2, FEATURE(vulkan12, vulkan12.name, VULKAN_1_2_FEATURES)
#define VULKAN_1_3(name) .minor = 3, FEATURE(vulkan13, vulkan13.name, VULKAN_1_3_FEATURES)

/* A need may have several rows. */
static const struct row {
    enum need need;
    uint32_t minor;
    const char *extension;
    VkStructureType type;
    size_t structure, flag; /* offsets in `struct features`; a flag of 0 is no feature */
} rows[] = {
    {NEED_VULKAN_1_1, .minor = 1},
    {NEED_DEVICE_GROUP, .minor = 1},
    {NEED_LATER_STAGES, VULKAN_1_0(tessellationShader)},
    {NEED_LATER_STAGES, VULKAN_1_0(geometryShader)},
    {NEED_STORES_AND_CLIPPING, VULKAN_1_0(vertexPipelineStoresAndAtomics)},
    {NEED_STORES_AND_CLIPPING, VULKAN_1_0(fragmentStoresAndAtomics)},
    {NEED_STORES_AND_CLIPPING, VULKAN_1_0(shaderClipDistance)},
    {NEED_BC_TEXTURES, VULKAN_1_0(textureCompressionBC)},
    {NEED_MULTIVIEW, 2, FEATURE(vulkan11, vulkan11.multiview, VULKAN_1_1_FEATURES)},
    {NEED_DRAW_INDIRECT_COUNT, VULKAN_1_0(multiDrawIndirect)},
    {NEED_DRAW_INDIRECT_COUNT, VULKAN_1_0(drawIndirectFirstInstance)},
    {NEED_DRAW_INDIRECT_COUNT, VULKAN_1_2(drawIndirectCount)},
    {NEED_IMAGELESS_FRAMEBUFFER, VULKAN_1_2(imagelessFramebuffer)},
    {NEED_DEVICE_ADDRESS, VULKAN_1_2(bufferDeviceAddress)},
    {NEED_TIMELINE, VULKAN_1_2(timelineSemaphore)},
    {NEED_DESCRIPTOR_INDEXING, VULKAN_1_0(shaderSampledImageArrayDynamicIndexing)},
    {NEED_DESCRIPTOR_INDEXING, VULKAN_1_2(runtimeDescriptorArray)},
    {NEED_DESCRIPTOR_INDEXING, VULKAN_1_2(shaderSampledImageArrayNonUniformIndexing)},
    {NEED_DESCRIPTOR_INDEXING, VULKAN_1_2(descriptorBindingPartiallyBound)},
    {NEED_DESCRIPTOR_INDEXING, VULKAN_1_2(descriptorBindingSampledImageUpdateAfterBind)},
    {NEED_DESCRIPTOR_INDEXING, VULKAN_1_2(descriptorBindingVariableDescriptorCount)},
    {NEED_DYNAMIC_RENDERING, VULKAN_1_3(dynamicRendering)},
    {NEED_SYNCHRONIZATION_2, VULKAN_1_3(synchronization2)},
    {NEED_INLINE_UNIFORMS, VULKAN_1_3(inlineUniformBlock)},
    {NEED_INCREMENTAL_PRESENT, .extension = VK_KHR_INCREMENTAL_PRESENT_EXTENSION_NAME},
    {NEED_PUSH_DESCRIPTORS, 1, .extension = VK_KHR_PUSH_DESCRIPTOR_EXTENSION_NAME},
    {NEED_CONDITIONAL_RENDERING, 1, VK_EXT_CONDITIONAL_RENDERING_EXTENSION_NAME,
     FEATURE(conditional, conditional.conditionalRendering, CONDITIONAL_RENDERING_FEATURES_EXT)},
    {NEED_TRANSFORM_FEEDBACK, 1, VK_EXT_TRANSFORM_FEEDBACK_EXTENSION_NAME,
     FEATURE(feedback, feedback.transformFeedback, TRANSFORM_FEEDBACK_FEATURES_EXT)},
    {NEED_DYNAMIC_STATE, 3, VK_EXT_VERTEX_INPUT_DYNAMIC_STATE_EXTENSION_NAME,
     FEATURE(vertex_input, vertex_input.vertexInputDynamicState,
             VERTEX_INPUT_DYNAMIC_STATE_FEATURES_EXT)},
    {NEED_PIPELINE_LIBRARIES, 1, .extension = VK_KHR_PIPELINE_LIBRARY_EXTENSION_NAME},
    {NEED_PIPELINE_LIBRARIES, 1, VK_EXT_GRAPHICS_PIPELINE_LIBRARY_EXTENSION_NAME,
     FEATURE(libraries, libraries.graphicsPipelineLibrary, GRAPHICS_PIPELINE_LIBRARY_FEATURES_EXT)},
};

static VkBool32 *find_flag(struct features *features, const struct row *row)
{
    return (VkBool32 *)((char *)features + row->flag);
}

static void chain_structure(struct features *features, const struct row *row)
{
    /* Copied in and out, because no structure here may be accessed as a VkBaseOutStructure. */
    void *structure = (char *)features + row->structure;
    VkBaseOutStructure head;
    memcpy(&head, structure, sizeof head);
    if (head.sType == row->type)
        return;
    head = (VkBaseOutStructure){row->type, features->core.pNext};
    memcpy(structure, &head, sizeof head);
    features->core.pNext = structure;
}

void needs_fill_request(unsigned needs, struct request *request)
{
    *request = (struct request){
        .version = VK_API_VERSION_1_0,
        .features.core.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,
    };
    for (const struct row *row = rows; row < rows + COUNT(rows); row++) {
        if (!(needs & row->need))
            continue;
        if (row->minor > VK_API_VERSION_MINOR(request->version))
            request->version = VK_MAKE_API_VERSION(0, 1, row->minor, 0);
        if (row->extension)
            request->extensions[request->extension_count++] = row->extension;
        if (row->flag) {
            chain_structure(&request->features, row);
            *find_flag(&request->features, row) = VK_TRUE;
        }
    }
}

static bool has_extension(VkPhysicalDevice physical, const char *name)
{
    static VkExtensionProperties extensions[1024];
    uint32_t count = COUNT(extensions);
    REQUIRE(vkEnumerateDeviceExtensionProperties(physical, NULL, &count, extensions) == VK_SUCCESS);
    for (uint32_t i = 0; i < count; i++)
        if (strcmp(extensions[i].extensionName, name) == 0)
            return true;
    return false;
}

bool needs_are_met(unsigned needs, VkPhysicalDevice physical)
{
    struct request request;
    needs_fill_request(needs, &request);
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(physical, &properties);
    if (properties.apiVersion < request.version)
        return false;
    for (uint32_t i = 0; i < request.extension_count; i++)
        if (!has_extension(physical, request.extensions[i]))
            return false;

    if (request.version == VK_API_VERSION_1_0)
        vkGetPhysicalDeviceFeatures(physical, &request.features.core.features);
    else
        vkGetPhysicalDeviceFeatures2(physical, &request.features.core);
    for (const struct row *row = rows; row < rows + COUNT(rows); row++)
        if (needs & row->need && row->flag && !*find_flag(&request.features, row))
            return false;
    return true;
}
